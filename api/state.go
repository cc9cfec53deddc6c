package api

import (
	"cmp"

	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/internal/text/names"
	"github.com/skald-journal/skald/projections"
)

func stateRoutes() []route {
	return []route{
		get(campaignPath+"/characters", seated, "Every character's sheet.", (*call).listSheets),
		get(campaignPath+"/characters/{character}", seated, "One sheet, by name or id.", (*call).showSheet),
		get(campaignPath+"/scene", seated, "The open scene, or else the last.", (*call).showScene),
		get(campaignPath+"/map", seated, "The map's poles and places.", (*call).showMap),
	}
}

type moment struct {
	At *uint64 `query:"at" doc:"Answer as things stood right after the command that holds this seq."`
}

func (c *call) stateAt(seq *uint64) (*projections.State, error) {
	if seq == nil {
		return c.view.State, nil
	}
	return c.view.At(*seq)
}

// character finds one of the state's characters by the name it had then, the name it has now, or its id.
func (c *call) character(state *projections.State, ref string) (*projections.Character, error) {
	if err := checkName("character", ref); err != nil {
		return nil, err
	}
	found := state.FindCharacter(ref)
	if now := c.view.State.FindCharacter(ref); found == nil && now != nil {
		// Before a merge, it may have been there only as one of the others.
		for _, id := range append([]string{now.ID}, now.Merged...) {
			found = cmp.Or(found, state.FindCharacter(id))
		}
		if found == nil {
			return nil, problem.NotFound.New("no_such_character", "%s was not in the campaign yet at event %d.", now.Name, state.Seq)
		}
	}
	if found != nil {
		return found, nil
	}
	var known []string
	for _, character := range state.Characters {
		known = append(known, character.Name)
	}
	return nil, problem.NotFound.New("no_such_character", "There is no character called %.100q.%s", ref, names.Suggest(ref, known))
}

type sheetList struct {
	Characters []projections.Sheet `json:"characters"`
}

func (c *call) listSheets(query moment) (sheetList, error) {
	state, err := c.stateAt(query.At)
	if err != nil {
		return sheetList{}, err
	}
	return sheetList{Characters: c.view.Sheets(state)}, nil
}

func (c *call) showSheet(query moment) (projections.Sheet, error) {
	state, err := c.stateAt(query.At)
	if err != nil {
		return projections.Sheet{}, err
	}
	character, err := c.character(state, c.param("character"))
	if err != nil {
		return projections.Sheet{}, err
	}
	return c.view.Sheet(state, character), nil
}

func (c *call) showScene(query moment) (projections.Stage, error) {
	state, err := c.stateAt(query.At)
	if err != nil {
		return projections.Stage{}, err
	}
	return c.view.Stage(state), nil
}

func (c *call) showMap(query moment) (projections.Map, error) {
	state, err := c.stateAt(query.At)
	if err != nil {
		return projections.Map{}, err
	}
	return state.Map.Listed(), nil
}

package api

import (
	"encoding/json"
	"slices"
	"sync"

	"github.com/skald-journal/skald/engine"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay"
)

func prepRoutes() []route {
	return []route{get(campaignPath+"/prep", gmOnly, "What the GM has prepared, and the GM's own notes and counters on sheets.", (*call).showPrep)}
}

func (c *call) showPrep(none) (replay.Prep, error) { return replay.ReadPrep(c.view) }

// addPrep gives a GM's moment the preparation that concerns it, and a move to bring in each thing that waits.
func (c *call) addPrep(answer *wholeMoment) error {
	if c.seat.Role != events.GM || c.Archive != nil {
		return nil
	}
	prep, err := replay.ReadPrep(c.view)
	if err != nil {
		return err
	}
	for id := range prep.Sides {
		if id != answer.Scene.ID && !slices.ContainsFunc(answer.Characters, func(sheet projections.Sheet) bool { return sheet.ID == id }) {
			delete(prep.Sides, id)
		}
	}
	answer.Prep = &prep
	for _, waiting := range prep.Waiting {
		move := engine.Move{Label: "Bring in " + waiting.Name, Group: "Prepared"}
		if err := json.Unmarshal(waiting.Command, &move.Command); err != nil {
			return err
		}
		move.Command["prep"] = waiting.ID
		move.Draws = slices.ContainsFunc(commandTypes(), func(each engine.Command) bool {
			_, takesNonce := each.Fields.FieldByName("Nonce")
			return takesNonce && each.Type == move.Command["type"] && each.Ruleset == c.view.State.Ruleset
		})
		answer.Moves = append(answer.Moves, move)
	}
	return nil
}

var commandTypes = sync.OnceValue(engine.Commands)

package projections

import (
	"cmp"
	"slices"

	"github.com/skald-journal/skald/events"
)

// A CreatureSheet is the Pantry's part of a Sheet. It has no Health if that is hidden from the viewer, or not in use.
type CreatureSheet struct {
	events.Build
	*events.Health
	events.Status
	events.Kit
}

// SeesHealth reports whether the viewer may see a creature's hit points.
func (v *View) SeesHealth(c *Creature) bool {
	return c.HealthFrom.Seq != 0 && v.seesSecret(c.HealthFrom.Seq, c.HealthFrom.Audience)
}

func (v *View) creatureSheet(c *Creature) *CreatureSheet {
	if c == nil {
		return nil
	}
	sheet := &CreatureSheet{Build: c.Build, Status: c.Status, Kit: c.Kit}
	if v.SeesHealth(c) && !c.Unused {
		sheet.Health = &c.Health
	}
	return sheet
}

// A PantryStage is the Pantry's part of a Stage.
type PantryStage struct {
	Rules []events.HouseRule `json:"rules"`
	events.World
	Clocks []StageClock   `json:"clocks"`
	Fight  *StageFight    `json:"fight"`
	Prompt *events.Prompt `json:"prompt,omitempty"`
}

// A StageClock is a clock that the viewer may see.
type StageClock struct {
	events.Clock
	Secret bool `json:"secret,omitempty"`
}

// A StageFight is the open fight. Its fighters are in turn order, as far as that is known.
type StageFight struct {
	ID       string         `json:"id"`
	Round    int            `json:"round"`
	Stage    string         `json:"stage"`
	Fighters []StageFighter `json:"fighters"`
	Marks    events.Marks   `json:"marks,omitempty"`
}

// A StageFighter is one character in the open fight. Its intents include the viewer's own blind choices.
type StageFighter struct {
	events.Fighter
	Name string `json:"name"`
	// Up marks those whom the fight waits for, and Out those who are down, dead or gone.
	Up  bool `json:"up,omitempty"`
	Out bool `json:"out,omitempty"`
}

func (v *View) pantryStage(state *State) *PantryStage {
	if state.Ruleset != events.RulesetPantry {
		return nil
	}
	table := state.Pantry
	stage := &PantryStage{Rules: listed(table.Rules), World: table.World, Clocks: []StageClock{}, Prompt: table.Action.Prompt}
	for _, clock := range table.Clocks {
		if v.seesSecret(clock.Seq, clock.Audience) {
			stage.Clocks = append(stage.Clocks, StageClock{Clock: clock.Clock, Secret: len(clock.Audience) > 0})
		}
	}
	if fight := table.Action.Fight; fight != nil {
		stage.Fight = &StageFight{ID: fight.ID, Round: fight.Round, Stage: fight.Stage, Marks: fight.Marks}
		for _, fighter := range fight.Fighters {
			if fighter != nil {
				stage.Fight.Fighters = append(stage.Fight.Fighters, v.stageFighter(state, *fighter))
			}
		}
		slices.SortStableFunc(stage.Fight.Fighters, func(a, b StageFighter) int { return cmp.Compare(b.Rank, a.Rank) })
	}
	return stage
}

func (v *View) stageFighter(state *State, fighter events.Fighter) StageFighter {
	id := fighter.Character
	for _, choice := range state.Pantry.Concealed {
		if choice.Character == id && v.seesSecret(choice.Seq, choice.Audience) {
			fighter.Intents = with(fighter.Intents, choice.Deed)
		}
	}
	c := state.Character(id)
	return StageFighter{
		Fighter: fighter, Name: state.Name(id), Up: slices.Contains(state.Pantry.Action.Fight.Up, id),
		Out: fighter.Fled || c == nil || c.Status != "" || c.Creature == nil || c.Creature.Down,
	}
}

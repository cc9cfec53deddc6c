package pantry

import (
	"strconv"
	"strings"

	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/engine/internal/pantry/game"
	"github.com/skald-journal/skald/projections"
)

// beat names the fight, its round and stage, and any choice that waits. It leaves out whose turn it is,
// or of two players who choose at once the slower would be refused.
func beat(state *projections.State) string {
	var parts []string
	action := state.Pantry.Action
	if fight := action.Fight; fight != nil {
		parts = append(parts, fight.ID)
		if book, err := game.NewBook(state.Pantry.Rules); err == nil && book.Without(game.WithRounds) == "" {
			parts = append(parts, strconv.Itoa(fight.Round), fight.Stage)
		}
	}
	if action.Prompt != nil {
		parts = append(parts, "choice", strconv.FormatUint(action.Prompt.After, 10))
	}
	return strings.Join(parts, "-")
}

// tie makes the moves of a command name what they are meant for: the fight, or the beat within it.
func tie(d *decide.Decision, spec game.Spec, moves []decide.Move) []decide.Move {
	command := spec.New()
	_, wholeFight := command.(interface{ ofFight() })
	_, answers := command.(*makeChoice)
	switch {
	case wholeFight:
		for _, move := range moves {
			move.Command["fight"] = d.State.Pantry.Action.Fight.ID
		}
	case spec.When == game.InAFight, answers:
		return d.InBeat(moves...)
	}
	return moves
}

// OfFight is embedded in the commands that mean the same in any round of one fight.
type OfFight struct {
	Fight string `json:"fight,omitempty" max:"100" form:"-" doc:"The id of the fight that it is meant for. It is refused in any other."`
}

func (OfFight) ofFight() {}

func (o OfFight) vet(g *game.Game) error {
	if o.Fight != "" && o.Fight != g.Fight.ID {
		return decide.ErrMovedOn
	}
	return nil
}

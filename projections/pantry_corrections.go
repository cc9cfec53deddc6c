package projections

import (
	"fmt"
	"slices"
	"strings"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/text/prose"
)

func isRedone(correction *events.Event) bool { return correction.Data.(*events.RollCorrected).Redone }

// replacedBy returns the seq of the rewind after which e's command was played again, or 0. Its roll stays, since those dice did fall.
func (s sight) replacedBy(e *events.Event) (uint64, error) {
	if s.state.Ruleset != events.RulesetPantry || e.First == e.Last || e.Roll() != nil || e.Class() == events.Lasting {
		return 0, nil
	}
	for seq := e.First; seq <= e.Last; seq++ {
		found, err := s.corrections(seq)
		if err != nil {
			return 0, err
		}
		if at := slices.IndexFunc(found, isRedone); at >= 0 {
			return min(found[at].Seq+1, s.state.Seq), nil
		}
	}
	return 0, nil
}

// correctedSteps cannot work a step out again, which takes the house rules. So a step whose dice were wrong gives
// the right faces and no result, and those after it, which may rest on it, say that they are as played.
func (s *State) correctedSteps(roll events.PantryRolled, fix *events.RollCorrected) *events.PantryRolled {
	if len(fix.Dice) != len(roll.Dice) {
		return &roll
	}
	roll.Steps = slices.Clone(roll.Steps)
	from, inDoubt := 0, false
	sequel, formerly := "Its result is not worked out again", "as played: "
	if fix.Redone {
		sequel, formerly = "It was decided again", "at first: "
	}
	for i := range roll.Steps {
		step := &roll.Steps[i]
		to := min(from+max(step.Dice, 0), len(roll.Dice))
		switch right := fix.Dice[from:to]; {
		case !slices.Equal(roll.Dice[from:to], right):
			purpose := strings.ReplaceAll(step.For, "_", " ") + " roll" + prose.When(step.Character != "", " for "+s.Name(step.Character))
			step.Text = fmt.Sprintf("%s, corrected to %s. %s", purpose, facesOf(right), sequel)
			step.Success, inDoubt = nil, true
		case inDoubt && step.For != events.ForStakes:
			step.Text = formerly + step.Text
		}
		from = to
	}
	roll.Dice = fix.Dice
	return &roll
}

func facesOf(dice []events.Die) string {
	faces := make([]string, len(dice))
	for i, die := range dice {
		faces[i] = fmt.Sprintf("d%d = %d", die.Sides, die.Face)
	}
	return strings.Join(faces, ", ")
}

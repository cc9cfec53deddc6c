package projections

import (
	"fmt"
	"slices"
	"strings"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/text/prose"
)

// correctedSteps cannot work a step out again, which takes the house rules. So a step whose dice were wrong gives
// the right faces and no result, and those after it, which may rest on it, say that they are as played.
func (s *State) correctedSteps(roll events.PantryRolled, fix *events.RollCorrected) *events.PantryRolled {
	if len(fix.Dice) != len(roll.Dice) {
		return &roll
	}
	roll.Steps = slices.Clone(roll.Steps)
	from, inDoubt := 0, false
	for i := range roll.Steps {
		step := &roll.Steps[i]
		to := min(from+max(step.Dice, 0), len(roll.Dice))
		switch right := fix.Dice[from:to]; {
		case !slices.Equal(roll.Dice[from:to], right):
			purpose := strings.ReplaceAll(step.For, "_", " ") + " roll" + prose.When(step.Character != "", " for "+s.Name(step.Character))
			step.Text = fmt.Sprintf("%s, corrected to %s. Its result is not worked out again", purpose, facesOf(right))
			step.Success, inDoubt = nil, true
		case inDoubt && step.For != events.ForStakes:
			step.Text = "as played: " + step.Text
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

package engine

import "github.com/skald-journal/skald/engine/internal/core"

// A DiceReading is how the roll command reads some dice.
type DiceReading struct {
	Notation string `json:"notation" doc:"The dice as they will be rolled."`
	For      string `json:"for" doc:"The comment that followed them."`
	Reading  string `json:"reading" doc:"The dice in plain words."`
	Sides    []int  `json:"sides,omitzero" doc:"The sides of each die in draw order, with -1 for a Fate die. Absent if the faces decide which dice are drawn."`
}

// ReadDice reads dice as a person typed them, or returns the roll command's refusal. It rolls nothing.
func ReadDice(typed string) (DiceReading, error) {
	expression, err := core.PreviewDice(RulesVersion, typed)
	if err != nil {
		return DiceReading{}, err
	}
	return DiceReading{Notation: expression.Dice(), For: expression.Comment(), Reading: expression.Reading(), Sides: expression.Sides()}, nil
}

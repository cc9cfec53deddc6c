package api

import (
	"unicode/utf8"

	"github.com/skald-journal/skald/engine"
	"github.com/skald-journal/skald/internal/problem"
)

type notationQuery struct {
	Dice string `query:"dice" required:"true" doc:"Dice as a person typed them, in at most 1,000 characters."`
}

func (c *call) notation(q notationQuery) (engine.DiceReading, error) {
	if !utf8.ValidString(q.Dice) {
		return engine.DiceReading{}, problem.Malformed.New("bad_parameter", `The parameter "dice" must be UTF-8 text.`)
	}
	return engine.ReadDice(q.Dice)
}

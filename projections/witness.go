package projections

import (
	"slices"

	"github.com/skald-journal/skald/events"
)

func (s *State) foldMovement(e *events.Event) {
	if len(e.Audience) > 0 {
		s.LastSecret = e.Seq
	} else if e.BearsOnRolls() {
		s.Moved = e.Seq
	}
}

func (g *Game) foldChoosers(e *events.Event) {
	add := func(seat string) {
		if !slices.Contains(g.Choosers, seat) {
			g.Choosers = with(g.Choosers, seat)
		}
	}
	switch data := e.Data.(type) {
	case *events.ConflictDeclared, *events.ConflictRolled, *events.ConflictCancelled, *events.RoundStarted, *events.FightEnded:
		g.Choosers = nil
	case *events.DiceChosen, *events.ConflictJoined, *events.ConflictLeft:
		add(e.Seat)
	case *events.ActionDeclared:
		// Blind choices are all declared by the command of whoever chose last.
		if add(e.Seat); g.Character(data.Character) != nil {
			add(g.Character(data.Character).Seat)
		}
	}
}

// OthersChose reports whether a choice of any seat but this one waits for the dice.
func (g *Game) OthersChose(seat string) bool {
	return slices.ContainsFunc(g.Choosers, func(chooser string) bool { return chooser != seat })
}

// Overgrades reports whether e, the next event, is a roll stored as witnessed although its nonce does not say what its sender
// had seen and another seat's choice went into it. Version 1 of the rules graded them so.
func (g *Game) Overgrades(e *events.Event) bool {
	switch e.Data.(type) {
	case *events.ConflictRolled, *events.PantryRolled:
		used := e.Roll().Draw
		return used != nil && used.Saw == 0 && used.Witness == used.Seat && g.OthersChose(used.Seat)
	}
	return false
}

// regraded returns a copy of an overgraded roll, as the present rules would have stored it.
func regraded(e *events.Event) *events.Event {
	duplicate := e.Reworded("", "")
	roll := duplicate.Roll()
	roll.Draw = edited(roll.Draw, func(used *events.Draw) { used.Witness, used.Unwitnessed = "", events.OthersChose })
	roll.Dice = slices.Clone(roll.Dice)
	for i := range roll.Dice {
		roll.Dice[i].Grade = events.Weakest(events.GradeHost, roll.Dice[i:i+1])
	}
	roll.Grade = events.Weakest(roll.Grade, roll.Dice)
	return duplicate
}

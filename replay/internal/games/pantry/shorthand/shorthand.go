// Package shorthand reads the notes of an old-school game: adventurers, monsters, checks, hits and wounds.
package shorthand

import (
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/replay/internal/notes"
)

// Game is the game's part in reading notes.
var Game = notes.Game{
	Ruleset: events.RulesetPantry, Sheet: sheet, Read: read, Speaker: "bystander.create", Telltales: "dc",
	Reword: func(e *events.Event, words string) string {
		switch e.Data.(type) {
		case *events.PantryChanged, *events.StakesSet:
			return ""
		}
		return words
	},
	Help: []notes.Help{
		{Write: "Ana = Ash, she. fighter, STR 15, HP 8", Means: "An adventurer. Other scores are 10."},
		{Write: "3 goblins (HP 4, AC 13) leap out", Means: "Monsters."},
		{Write: "Ash str check 5 to force the door", Means: "A check, with the face that fell."},
		{Write: "Ash save 14 vs poison", Means: "A saving throw."},
		{Write: "Ash hits goblin 2 for 4", Means: "A hit, and its damage."},
		{Write: "Ash takes 3 from a pit", Means: "A wound. “Ash heals 2” mends one."},
	},
}

func read(r *notes.Reader, line notes.Phrase) bool {
	line, isMade := makeMonsters(r, line)
	moved := r.Sentences(line, func(sentence notes.Phrase) (notes.Phrase, bool) {
		clauses := sentence.Split(notes.SentenceEnds + " , /")
		if len(clauses) == 0 {
			return sentence, false
		}
		if who, length := r.Named(clauses[0], 0); who != nil && who.Creature != nil {
			deed, rest := clauses[0].From(length).Trim(), sentence.After(clauses[0]).Trim()
			isAttempt := attempt(r, who, deed, rest.At(0))
			if isAttempt && rest.At(0).Is(notes.Verdicts) && rest.At(1).Kind == notes.Mark {
				return rest.From(1), true
			}
			if isAttempt || wound(r, who, deed) || hit(r, who, deed, rest.At(0)) {
				return rest, true
			}
		}
		roll, found := r.RollIn(clauses[0])
		if !found {
			return sentence, false
		}
		if rest := r.Record(roll, clauses[0]); rest.Len() > 0 {
			return sentence.From(sentence.PlaceOf(rest)), true
		}
		return sentence.After(clauses[0]), true
	})
	if isMade && !moved {
		r.DoubtNarration(line)
		r.Narrate(line.Text())
	}
	return isMade || moved
}

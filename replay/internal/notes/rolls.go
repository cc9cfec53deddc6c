package notes

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/skald-journal/skald/internal/text/names"
	"github.com/skald-journal/skald/internal/text/prose"
	"github.com/skald-journal/skald/projections"
)

// The words that any game's rolls are written with.
const (
	Versus   = "v vs versus against"
	Rolled   = "rolls rolled roll nat natural"
	Verdicts = "ok okay success succeeds succeeded pass passes passed fail fails failed failure"
)

// A Roll is a result in a sentence: "Kira sneaks by, d20+5 -> 17 vs 12, and is in".
type Roll struct {
	// Who is the first character named before it, and Deed the other words there.
	Who  *projections.Character
	Deed Phrase
	// HasSubject is set if the words before it say who "rolls".
	HasSubject bool
	// Dice are as they were written, if they were.
	Dice   Word
	Result int
	// Against is such as "vs DC 12", and Rest is all after it.
	Against, Rest Phrase
}

// RollIn finds a sentence's first result: a number after dice and an arrow, after "rolls", or before "vs" and another.
func (r *Reader) RollIn(p Phrase) (roll Roll, found bool) {
	for at, w := range p.Words {
		if w.Kind != Number || p.IsBracketed(at) {
			continue
		}
		start, end := at, at+1
		for p.At(start-1).Is("-> = : a an got") || p.At(start-1).Is(Rolled) {
			start--
		}
		if p.At(start-1).Kind == Dice && (start < at || p.At(end).Kind != Letters || p.At(end).Is(Versus)) {
			for roll.Dice, start = p.At(start-1), start-1; p.At(start - 1).Is(Rolled + " a"); {
				start--
			}
		}
		total, isWhole := totalOf(p, at)
		if !isWhole {
			return Roll{}, false
		}
		at, w, end = total, p.At(total), total+1
		if target := end + 1; p.At(end).Is(Versus) {
			if p.At(target).Kind == Letters {
				target++
			}
			if p.At(target).Kind == Number {
				end = target + 1
			}
		}
		isCount := p.At(end).Kind == Letters && end == at+1 && !p.At(end).Is(Verdicts+" "+FunctionWords)
		isAgainst := end > at+1 && !p.At(at-1).Is("hp ac dc was is") && (p.At(end).Kind == Mark || p.At(end).Is(Verdicts+" to for and but"))
		if roll.Dice.Kind == Dice || isAgainst || p.Cut(start, at).Has(Rolled) && !isCount {
			roll.Result, roll.Against, roll.Rest = w.Value, p.Cut(at+1, end), p.From(end).Trim()
			roll.Who, roll.Deed = r.Doer(p.Cut(0, start))
			roll.HasSubject = p.At(start).Is("rolls rolled")
			r.DoubtRough(w)
			return roll, true
		}
	}
	return roll, false
}

// totalOf returns the place of the total in "4+6 = 10", given that of the 4. Faces or a sum with no total are not whole.
func totalOf(p Phrase, first int) (total int, isWhole bool) {
	at := first + 1
	for p.At(at).Kind == Signed || p.At(at).Is("+ - ,") && p.At(at+1).Kind == Number && p.At(at+2).Kind != Letters {
		if at++; p.At(at-1).Kind == Mark {
			at++
		}
	}
	if at > first+1 && p.At(at).Is("= ->") && p.At(at+1).Kind == Number {
		return at + 1, true
	}
	return first, at == first+1
}

// Doer returns the character whose name begins a phrase or its last clause, and its other words if it begins with that name.
func (r *Reader) Doer(p Phrase) (*projections.Character, Phrase) {
	if who, length := r.Named(p, 0); who != nil && !p.At(length).Is("+ and") {
		return who, p.From(length).Trim()
	}
	last := p.Trim()
	if last = last.From(last.Start(last.Len(), ClauseEnds+" : then")); last.Len() < p.Trim().Len() {
		if who, length := r.Named(last, 0); who != nil && !last.At(length).Is("+ and") {
			return who, p.Trim()
		}
	}
	return nil, p.Trim()
}

// DoubtRough says how a number such as "4ish" is taken.
func (r *Reader) DoubtRough(w Word) {
	if w.Rough {
		r.Doubt(fmt.Sprintf("“%s” is taken as %d.", w.Text, w.Value), r.Mend(fmt.Sprint("It was ", w.Value), w.Text, fmt.Sprint(w.Value)))
	}
}

// Record plays a roll under no rules. A deed of a few words is what it was for, and a longer one is told. It returns the words that are left.
func (r *Reader) Record(roll Roll, sentence Phrase) Phrase {
	const longestLabel = 3
	label := roll.Deed.Text()
	isClause := roll.Deed.Len() > 0 && sentence.After(roll.Deed).At(0).Key == ","
	if r.Begin(); (roll.Deed.Len() > longestLabel || isClause) && !sentence.Cut(0, sentence.PlaceOf(roll.Deed)).Has(Rolled) {
		label = ""
		r.Narrate(sentence.line[sentence.At(0).start:roll.Deed.At(roll.Deed.Len()-1).end])
	}
	if verdict := roll.Rest.At(0); verdict.Is(Verdicts) && roll.Rest.At(1).Kind == Mark {
		roll.Against, roll.Rest = Lex(strings.TrimPrefix(roll.Against.Text()+", "+verdict.Text, ", ")), roll.Rest.From(1).Trim()
	}
	purpose := label + prose.When(roll.Against.Len() > 0, " ("+roll.Against.Text()+")")
	command := Fields{"dice": roll.Dice.Key, "for": cmp.Or(prose.When(label == "", roll.Against.Text()), purpose), "result": roll.Result}
	if sides := roll.Dice.Sides(); sides > 0 && roll.Result >= 1 && roll.Result <= sides {
		delete(command, "result")
		command["faces"] = []int{roll.Result}
	} else if sides > 0 {
		r.Doubt(fmt.Sprintf("A d%d cannot show %d, so this is kept as a total. Write any bonus with the die, as in d%[1]d+5.", sides, roll.Result))
	}
	if roll.Who != nil {
		command["character"] = roll.Who.ID
	} else if first := roll.Deed.At(0); first.IsCapital() && (roll.HasSubject || r.Misspelt(first).Label != "") && !names.IsNarrator(first.Key) {
		r.Doubt("Nobody is called "+first.Text+", so this is the GM's roll.", r.Misspelt(first))
	}
	r.Play("roll", command)
	return roll.Rest
}

// Sentences plays a line a clause at a time. Read is given what is left of a sentence, and returns what it leaves in turn
// if it plays a move from the first clause on. All else is told. It reports whether there was a move.
func (r *Reader) Sentences(line Phrase, read func(Phrase) (rest Phrase, moved bool)) (moved bool) {
	var told []Phrase
	doubts := len(r.line.Doubts)
	flush := func() {
		for _, clause := range told {
			r.DoubtNarration(clause)
		}
		r.untold = nil
		r.Narrate(Join(told))
		told = nil
	}
	for _, sentence := range line.Split(". ; ! ? |") {
		for sentence.Len() > 0 && r.err == nil {
			waiting, rest := told, Phrase{}
			done, refusal := r.Try(func() (done bool) {
				r.untold = flush
				rest, done = read(sentence)
				return done
			})
			if r.untold = nil; done {
				moved, sentence = true, rest.Trim()
				continue
			} else if told = waiting; refusal != "" {
				r.Doubt("Some of this could not be played, and stays as narration. " + refusal)
			}
			clause := sentence.Split(ClauseEnds)
			if len(clause) == 0 {
				break
			}
			told, sentence = append(told, clause[0]), sentence.After(clause[0]).Trim()
		}
	}
	if !moved && len(r.line.Doubts) == doubts {
		return false
	}
	flush()
	return true
}

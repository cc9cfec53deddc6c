package voice

import (
	"hash/fnv"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
)

// A Cue asks for a sentence.
type Cue struct {
	Moment string
	// Has lists the slots that can be filled and the conditions that hold.
	Has []string
	// Needs lists the slots that the sentence must use: they hold what has to be told.
	Needs []string
	// Unsure lists people whose pronouns are not known, and Unwieldy those whose names make a clumsy possessive.
	Unsure, Unwieldy []string
	// Stale lists whoever began the last sentence, and AfterBrief is set if that sentence was short.
	Stale      []string
	AfterBrief bool
	// Awaited lists those whose last sentence would go on, if this one began with them.
	Awaited []string
	// HasWords is set if the sentence is only a frame for the table's words, which no reader minds meeting again.
	HasWords bool
	// Last is that sentence, whose verbs are best not used again.
	Last string
	// Worn lists those who have just been named, and would have to be named again.
	Worn []string
	// AfterQuoted is set if it was the table's, so that "it" could be taken to mean something in it.
	AfterQuoted bool
}

// A Picker chooses sentences for one book. The same seed and cues give the same choices.
type Picker struct {
	voice        *Voice
	chance       *rand.PCG
	bookLines    map[*line]int
	sessionLines map[*line]int
	sessionTexts map[string]int
	// Repeats lists the patterns that had to be used again within a session.
	Repeats []string
}

// NewPicker returns a picker at the start of a session.
func NewPicker(v *Voice, seed string) *Picker {
	hash := fnv.New64a()
	hash.Write([]byte(seed))
	p := &Picker{voice: v, chance: rand.NewPCG(hash.Sum64(), 0), bookLines: map[*line]int{}}
	p.NewSession()
	return p
}

// NewSession lets sentences be used again, though still the least used first.
func (p *Picker) NewSession() {
	p.sessionLines, p.sessionTexts = map[*line]int{}, map[string]int{}
}

// Pick returns a sentence that fits, or nil if none does. It repeats one only when no other fits.
func (p *Picker) Pick(cue Cue) *Pattern {
	best := p.best(cue)
	if best != nil && p.sessionTexts[best.Text] > 0 && !cue.HasWords {
		p.Repeats = append(p.Repeats, best.Text)
	}
	return p.use(best)
}

// PickFresh is for what may go unsaid. It returns nil rather than a second sentence from one line of the file.
func (p *Picker) PickFresh(cue Cue) *Pattern {
	if best := p.best(cue); best != nil && (cue.HasWords || p.sessionLines[best.line] == 0 && p.sessionTexts[best.Text] == 0) {
		return p.use(best)
	}
	return nil
}

// PickPlain is for words such as "says", which a reader does not notice and a narrator should not strain to vary.
func (p *Picker) PickPlain(cue Cue) *Pattern {
	var best *Pattern
	top := math.MinInt
	for _, pattern := range p.voice.moments[cue.Moment] {
		if !pattern.fits(cue) {
			continue
		}
		if score := pattern.aptness()<<2 + int(p.chance.Uint64()%4); score > top {
			best, top = pattern, score
		}
	}
	return best
}

func (p *Picker) use(pattern *Pattern) *Pattern {
	if pattern != nil {
		p.bookLines[pattern.line]++
		p.sessionLines[pattern.line]++
		p.sessionTexts[pattern.Text]++
	}
	return pattern
}

// best takes, in order: a sentence new to the session, a line new to the session,
// and the aptest line that the book has not worn out. Lines early in a file win ties more often.
func (p *Picker) best(cue Cue) *Pattern {
	var best *Pattern
	var lowest [3]int
	var current *line
	place, luck := 0, 0
	for _, pattern := range p.voice.moments[cue.Moment] {
		if !pattern.fits(cue) {
			continue
		}
		if pattern.line != current {
			current, place, luck = pattern.line, place+1, int(p.chance.Uint64()%40)
		}
		wear := 150*p.bookLines[current] - 100*pattern.aptness() + 5*place + luck
		if slices.Contains(cue.Stale, pattern.Opener()) {
			wear += 70
		}
		if slices.Contains(cue.Awaited, pattern.Opener()) {
			wear -= 120
		}
		for _, part := range pattern.Parts {
			if part.Slot != "" && !part.Silent && slices.Contains(cue.Worn, part.Slot) {
				wear += 150
			}
			if len(part.Verb) > len("be") && strings.Contains(cue.Last, " "+part.Verb) {
				wear += 100
			}
		}
		if pattern.colon {
			wear += 80
		}
		if cue.AfterBrief && pattern.IsBrief() {
			wear += 50
		}
		if cue.AfterQuoted && strings.HasPrefix(pattern.Text, "It ") {
			wear += 150
		}
		if current.custom {
			wear -= 1 << 30
		}
		cost := [3]int{p.sessionTexts[pattern.Text], p.sessionLines[current], wear + int(p.chance.Uint64()%4)}
		if cue.HasWords && !current.custom {
			cost = [3]int{0, 0, cost[2] - 150*p.bookLines[current] + 60*min(p.sessionLines[current], 2)}
		}
		if best == nil || slices.Compare(cost[:], lowest[:]) < 0 {
			best, lowest = pattern, cost
		}
	}
	return best
}

// aptness is higher for a sentence that says more about this very moment.
func (p *Pattern) aptness() int {
	apt := 2*len(p.when) + len(p.slots)
	if p.line.custom {
		apt += 100
	}
	return apt
}

func (p *Pattern) fits(cue Cue) bool {
	return holdsAll(cue.Has, p.when) && holdsAll(p.slots, cue.Needs) && holdsAll(cue.Has, p.slots) &&
		!holdsAny(cue.Has, p.unless) && !holdsAny(cue.Unsure, p.pronouns) && !holdsAny(cue.Unwieldy, p.owners)
}

func holdsAny(have, wanted []string) bool {
	return slices.ContainsFunc(wanted, func(name string) bool { return slices.Contains(have, name) })
}

func holdsAll(have, wanted []string) bool {
	for _, name := range wanted {
		if !slices.Contains(have, name) {
			return false
		}
	}
	return true
}

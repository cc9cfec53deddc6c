package story

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/replay/internal/english"
)

// What a stretch weighs in a recap.
const (
	// summaryWeight puts the table's own summary ahead of all else, even of how the session ended.
	summaryWeight = 1000
	endingWeight  = 100
	forHeroLost   = 40
	forThread     = 30
	forBond       = 14
	forGoal       = 12
	forNamedLost  = 12
	forGain       = 6
	forDiscovery  = 4
	// forKeyWord is for each that a title, a goal, a thread or a bond has too. ForSomeone is for anyone with a name who is not of the party.
	forKeyWord, mostForKeyWords = 4, 8
	forSomeone                  = 2
	// mostForDice is all that a fight comes to by its blows alone.
	mostForDice = 6
)

// weighPlot judges stretches by what the table's words say happened. Words are only cues, which is why a player can star a moment.
func (t Teller) weighPlot(stretches []*stretch, parts []part, open []*Entry) {
	turns := make([]english.Turn, len(stretches))
	about := []string{t.State.Title}
	for _, p := range parts {
		about = append(about, p.title)
	}
	for _, e := range open {
		about = append(about, e.Data.(*events.ThreadOpened).Text)
	}
	for i, s := range stretches {
		if turns[i] = english.TurnsIn(s.words); s.has("goal") || s.has(threadClosed) || turns[i]&english.Bond != 0 && !s.isSpeech() {
			about = append(about, s.words)
		}
	}
	keys := t.keyWords(strings.Join(about, " "))
	for i, s := range stretches {
		shared := 0
		for word := range t.keyWords(s.words) {
			shared += forKeyWord * count(keys[word])
		}
		plot := weightOf(turns[i]) + min(shared, mostForKeyWords)
		// People say much that does not happen, and a long passage has more cues by chance.
		if s.isSpeech() {
			plot /= 2
		}
		plot = plot * longParagraph / max(longParagraph, 2*s.length)
		s.weight = plot + t.weightOfFacts(s) + min((s.beat.Weight+1)/2, mostForDice-forSomeone) + forSomeone*count(t.hasSomeone(s) && !s.isSpeech())
	}
	weighEnding(stretches)
}

func count(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

func weightOf(turns english.Turn) int {
	has := func(any english.Turn) int { return count(turns&any != 0) }
	return forBond*has(english.Bond|english.Breach) + forGain*has(english.Gain|english.Loss) + forDiscovery*has(english.Discovery)
}

// weighEnding favours the last thing that happened, or the last few words if nothing did.
func weighEnding(stretches []*stretch) {
	const lastWords = 4
	for _, s := range slices.Backward(stretches) {
		if s.beat.Weight > 0 && !s.isSpeech() {
			s.weight += endingWeight
			return
		}
	}
	for _, s := range stretches[max(len(stretches)-lastWords, 0):] {
		s.weight += endingWeight
	}
}

func (s *stretch) has(moment string) bool {
	return slices.ContainsFunc(s.lines, func(l *Line) bool { return l.Moment == moment })
}

func (s *stretch) isSpeech() bool {
	_, speaks := s.beat.Data.(*events.Said)
	return speaks
}

// keyWords returns the roots of those that could name what a plot is about.
func (t Teller) keyWords(text string) map[string]bool {
	for _, m := range slices.Backward(t.Cast.Names.In(text)) {
		if f := t.Cast.ByID[m.ID]; f != nil && f.isOfParty() {
			text = text[:m.Start] + text[m.End:]
		}
	}
	keys := map[string]bool{}
	for word := range strings.FieldsFuncSeq(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) }) {
		if english.CouldBeTopic(word) {
			keys[english.Singular(word)] = true
		}
	}
	return keys
}

func (f *Figure) isOfParty() bool { return f.Hero || f.Side == events.SideParty }

func (t Teller) hasSomeone(s *stretch) bool {
	isSomeone := func(f *Figure) bool { return f != nil && f.noun == "" && !f.isOfParty() }
	for _, l := range s.lines {
		for _, slot := range l.Slots {
			if slices.ContainsFunc(slot.Party, func(each Share) bool { return isSomeone(each.Figure) }) {
				return true
			}
		}
	}
	return slices.ContainsFunc(t.Cast.Names.In(s.words), func(m english.Mention) bool { return isSomeone(t.Cast.ByID[m.ID]) })
}

// weightOfFacts is for what the journal is sure of.
func (t Teller) weightOfFacts(s *stretch) (weight int) {
	weight = forThread*count(s.has(threadClosed)) + forGoal*count(s.has("goal")) + summaryWeight*count(s.beat.Weight >= summaryWeight)
	lost := 0
	for _, l := range s.lines {
		for _, seq := range append([]uint64{l.At}, l.Cites...) {
			if e := t.Find(seq); e != nil && seq >= s.beat.Seq {
				if f := t.Cast.ByID[Fated(e)]; f != nil {
					lost = max(lost, forHeroLost*count(f.isOfParty()), forNamedLost*count(f.noun == ""))
				}
			}
		}
	}
	return weight + lost
}

// stars are the lines that tell a starred entry, and the beats that hold one.
type stars struct {
	lines map[*Line]bool
	beats map[*Beat]bool
}

// starsIn also gives a plain line to a starred entry that the story has no words for, such as a bare roll.
func (t Teller) starsIn(p *part) stars {
	found := stars{lines: map[*Line]bool{}, beats: map[*Beat]bool{}}
	for i, s := range p.scenes {
		for _, e := range s.entries {
			if len(e.Stars) > 0 && !found.take(e, s, p.passages[i]) && t.Rewrites[e.Seq] == nil {
				l := Say("recap.starred", e.Seq).Must("words", t.Plainly(e))
				l.beat, found.lines[l] = &Beat{Entry: e}, true
				p.passages[i].paragraphs = interleave(p.passages[i].paragraphs, []*Line{l})
			}
		}
	}
	return found
}

// take reports whether anything tells e.
func (found stars) take(e *Entry, s *scene, told passage) (isTold bool) {
	// An entry that is no beat of its own is part of the last action before it.
	var holder *Beat
	for _, b := range slices.Concat(s.beats, s.added) {
		if b.Seq == e.Seq {
			holder = b
			break
		} else if b.Seq < e.Seq && b.Action != nil {
			holder = b
		}
	}
	for _, p := range told.paragraphs {
		for _, l := range p.worded() {
			if l.At == e.Seq || l.At < e.Seq && e.Seq <= l.Until || slices.Contains(l.Cites, e.Seq) && l.At <= e.Seq {
				found.lines[l], isTold = true, true
			}
			if l.beat == holder && !l.Minor {
				found.beats[holder], isTold = true, true
			}
		}
	}
	return isTold
}

// Fated returns the id of the character who dies of an entry, retires in it or returns.
func Fated(e *Entry) string {
	var id string
	switch data := e.Data.(type) {
	case *events.CharacterDied:
		id = data.Character
	case *events.CharacterRetired:
		id = data.Character
	case *events.CharacterReturned:
		id = data.Character
	}
	return cmp.Or(id, gistOf(e).Kills)
}

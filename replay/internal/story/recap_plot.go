package story

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/replay/internal/english"
)

// What a stretch weighs in a recap.
const (
	// summaryWeight puts the table's own summary ahead of all else, even of how the session ended.
	summaryWeight    = 1000
	endingWeight     = 100
	forHeroLost      = 40
	forThread        = 30
	forBond          = 14
	forGoal          = 12
	forNamedLost     = 12
	forEarlierEnding = 10
	forOpening       = 8
	forGain          = 6
	forDiscovery     = 4
	// forKeyWord is for each that a title, a goal, a thread or a bond has too. ForSomeone is for anyone with a name who is not of the party.
	forKeyWord, mostForKeyWords = 4, 8
	forSomeone                  = 2
	// mostForDice is all that a fight comes to by its blows alone.
	mostForDice = 6
)

// weighPlot judges stretches by what the table's words say happened. Words are only cues, which is why a player can star a moment.
func (t Teller) weighPlot(stretches []*stretch, parts []part, open []*Entry) {
	about := []string{t.State.Title}
	for _, p := range parts {
		about = append(about, p.title)
	}
	for _, e := range open {
		about = append(about, e.Data.(*events.ThreadOpened).Text)
	}
	turns, topics := make([]english.Turn, len(stretches)), make([]map[string]bool, len(stretches))
	for i, s := range stretches {
		turns[i], topics[i] = english.TurnsIn(s.words), t.keyWords(s.words)
		if s.has("goal") || s.has(threadClosed) || turns[i]&english.Bond != 0 && !s.isSpeech() {
			about = append(about, s.words)
		}
	}
	keys := t.keyWords(strings.Join(about, " "))
	for _, word := range talkedOf(stretches, topics) {
		keys[word] = true
	}
	for i, s := range stretches {
		shared := 0
		for word := range topics[i] {
			shared += forKeyWord * count(keys[word])
		}
		s.weight = s.weightOfWords(turns[i], min(shared, mostForKeyWords)) + t.weightOfFacts(s) +
			min((s.beat.Weight+1)/2, mostForDice-forSomeone) + forSomeone*count(t.hasSomeone(s) && !s.isSpeech() && !s.isGesture())
	}
	weighOpening(stretches)
	for start, end := 0, 0; start < len(stretches); start = end {
		for end < len(stretches) && stretches[end].session == stretches[start].session {
			end++
		}
		weighEnding(stretches[start:end], cmp.Or(endingWeight*count(end == len(stretches)), forEarlierEnding))
	}
}

// talkedOf returns the things that both the narration and the speeches keep coming back to.
func talkedOf(stretches []*stretch, topics []map[string]bool) []string {
	const most, often = 6, 2
	told, said := map[string]int{}, map[string]int{}
	for i, s := range stretches {
		for word := range topics[i] {
			said[word] += count(s.isSpeech())
			told[word] += count(!s.isSpeech() && !s.isGesture())
		}
	}
	both := func(word string) int { return min(told[word], said[word]) }
	words := slices.DeleteFunc(slices.Sorted(maps.Keys(told)), func(word string) bool { return both(word) < often })
	slices.SortStableFunc(words, func(a, b string) int { return cmp.Compare(both(b), both(a)) })
	return words[:min(len(words), most)]
}

func (s *stretch) weightOfWords(turns english.Turn, forKeys int) int {
	has := func(any english.Turn) int { return count(turns&any != 0) }
	// A jotting is there because it mattered. Prose has people grab their hats, so there a gain must be of something that the plot is about.
	weight := forKeys + forBond*has(english.Bond|english.Breach)
	if !s.isProse || forKeys > 0 {
		weight += forGain*has(english.Gain|english.Loss) + forDiscovery*has(english.Discovery)
	}
	if !s.isProse && forKeys > 0 && turns&(english.Gain|english.Loss) == 0 {
		weight += forGain * has(english.Handover)
	}
	switch {
	case s.isGesture():
		weight /= 3
	case s.isSpeech():
		weight /= 2
	}
	// A long passage has more cues by chance.
	return weight * longParagraph / max(longParagraph, 2*s.length)
}

func count(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

// weighOpening favours the longest of the first few things told, which is where a GM says what the evening is about.
func weighOpening(stretches []*stretch) {
	const firstFew = 3
	var told []*stretch
	for _, s := range stretches {
		if len(told) < firstFew && Narrates(s.beat.Entry) && s.beat.Action == nil && !s.isGesture() {
			told = append(told, s)
		}
	}
	if told != nil {
		slices.MaxFunc(told, func(a, b *stretch) int { return a.length - b.length }).weight += forOpening
	}
}

// weighEnding favours the last thing that happened, and what led to it if that is only a few words. Failing any, it is the last few speeches.
func weighEnding(stretches []*stretch, weight int) {
	const lastWords, enoughWords = 4, 12
	words := 0
	for i := len(stretches) - 1; i >= 0 && words < enoughWords; i-- {
		if s := stretches[i]; s.beat.Weight > 0 && s.length > 1 && !s.isSpeech() && !s.isGesture() || words > 0 && !s.isProse {
			s.weight, words = s.weight+weight, words+max(s.length, 1)
		}
	}
	for _, s := range stretches[max(len(stretches)-lastWords, 0):] {
		s.weight += weight * count(words == 0)
	}
}

// isGesture reports whether it is one character's own small act, in a session that was written out.
func (s *stretch) isGesture() bool {
	return s.isProse && s.beat.Action == nil && !s.isSpeech() && s.lines[0].actor != nil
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
	letters := []byte(text)
	for _, m := range t.Cast.Names.In(text) {
		if f := t.Cast.ByID[m.ID]; f != nil && f.isOfParty() {
			clear(letters[m.Start:m.End])
		}
	}
	keys := map[string]bool{}
	for word := range strings.FieldsFuncSeq(strings.ToLower(string(letters)), func(r rune) bool { return !unicode.IsLetter(r) }) {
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

package story

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/replay/internal/english"
)

// A recap has about a minute of reading aloud for one session, and a little more for each further one.
const recapWords, furtherWords, mostRecapWords = 170, 60, 500

// A stretch is the lines of one beat, or of one paragraph that the table rewrote. A recap takes or leaves them together.
type stretch struct {
	beat  *Beat
	lines []*Line
	// words are the table's own among them.
	words          string
	weight, length int
	session        int
	// isProse is set if its session was written out, and not jotted.
	isProse   bool
	isStarred bool
	isKept    bool
}

// recap tells what mattered most in some sessions, or nil if nothing happened. Unless all are wanted, it takes the last that has anything.
func recap(t Teller, parts []part, options Options) []part {
	var stretches []*stretch
	byLine, from := map[*Line]*stretch{}, len(parts)
	for from > 0 && (stretches == nil || options.Session != "") {
		from--
		stretches = append(t.stretches(&parts[from], byLine), stretches...)
	}
	if stretches == nil {
		return nil
	}
	if options.Session == "" {
		parts = parts[:from+1]
	}
	parts = parts[from:]
	// Only then is the recap of the campaign as it stands, or as it stood when tonight's session began.
	isLatest := options.Scene == "" && (options.Session == "" || parts[len(parts)-1].number >= len(t.State.SessionStarts)-1)
	end := t.State.Seq
	if starts, last := t.State.SessionStarts, parts[len(parts)-1].number; options.Session != "" && last < len(starts) {
		end = starts[last] - 1
	}
	var open []*Entry
	if options.Scene == "" {
		open = t.openThreads(end)
	}
	t.weighPlot(stretches, parts, open)
	choose(stretches, min(recapWords+furtherWords*(len(parts)-1), mostRecapWords))

	previously := Say("recap", stretches[0].lines[0].At).Must("title", t.State.Title)
	passages := []passage{{paragraphs: []*paragraph{{lines: []*Line{previously}, name: "previously"}}}}
	for _, p := range parts {
		for _, whole := range p.passages {
			short := whole.shortened(func(l *Line) bool { return byLine[l] != nil && byLine[l].isKept })
			if last := &passages[len(passages)-1]; short.title == last.title {
				last.paragraphs = append(last.paragraphs, short.paragraphs...)
			} else if short.paragraphs != nil {
				passages = append(passages, short)
			}
		}
	}
	var closing []*paragraph
	if wounds := slices.DeleteFunc(t.woundsCarried(), func(l *Line) bool { return l.At > end }); isLatest && len(wounds) > 0 {
		closing = append(closing, &paragraph{lines: wounds, name: "wounds"})
	}
	if len(open) > 0 {
		closing = append(closing, &paragraph{lines: []*Line{stillOpen(open)}, name: "threads"})
	}
	return []part{{chapter: &chapter{}, passages: append(passages, passage{paragraphs: closing})}}
}

// choose keeps every star, and the weightiest of the rest that fit. Dice alone get a place only if there is too little plot.
func choose(stretches []*stretch, budget int) {
	const enoughPlot = 3
	byWeight := slices.Clone(stretches)
	slices.Reverse(byWeight)
	slices.SortStableFunc(byWeight, func(a, b *stretch) int { return cmp.Compare(b.weight, a.weight) })
	least := 1
	if len(byWeight) > enoughPlot && byWeight[enoughPlot].weight > mostForDice {
		least = mostForDice + 1
	}
	words := 0
	for i, s := range byWeight {
		if s.isStarred || (s.weight >= least || s.weight > 0 && s.isJotted()) && (i < 2 || words+s.length <= budget) {
			s.isKept, words = true, words+s.length
		}
	}
}

// stretches returns what a recap may choose from, in order, and notes whose each line is. It leaves out colour that has no star.
func (t Teller) stretches(p *part, byLine map[*Line]*stretch) (all []*stretch) {
	starred := t.starsIn(p)
	byBeat := map[*Beat]*stretch{}
	for _, passage := range p.passages {
		for _, planned := range passage.paragraphs {
			if planned.rewrite != nil && isCut(planned.rewrite) {
				continue
			}
			lines := planned.worded()
			for _, l := range lines {
				b := l.beat
				if planned.rewrite != nil {
					b = lines[0].beat
				}
				if l.Minor && !starred.lines[l] {
					continue
				}
				if byBeat[b] == nil {
					byBeat[b] = &stretch{beat: b, session: p.number, isProse: p.isProse}
					all = append(all, byBeat[b])
				}
				byLine[l] = byBeat[b]
				byBeat[b].add(l, planned.rewrite, starred.lines[l] || starred.beats[l.beat])
			}
		}
	}
	return all
}

// isJotted reports whether the table thought it worth a line, no dice made it, and it needs no line before to say who is meant.
func (s *stretch) isJotted() bool {
	leans := slices.ContainsFunc([]string{"he", "she", "him", "her"}, func(pronoun string) bool { return english.Mentions(s.words, pronoun) })
	return !s.isProse && s.beat.Action == nil && Narrates(s.beat.Entry) && !leans
}

func (s *stretch) add(l *Line, rewrite *Entry, isStarred bool) {
	words := []string{s.words, l.Text}
	for _, name := range slices.Sorted(maps.Keys(l.Slots)) {
		words = append(words, l.Slots[name].Text)
	}
	if rewrite != nil {
		words = []string{rewrite.Data.(*events.ParagraphRewritten).Text}
	}
	s.lines, s.words, s.length, s.isStarred = append(s.lines, l), strings.Join(words, " "), s.length+l.length(), s.isStarred || isStarred
}

// shortened returns the lines that are wanted, as they can be told without the others.
func (p passage) shortened(isWanted func(*Line) bool) passage {
	short := passage{title: p.title}
	for _, planned := range p.paragraphs {
		cut := *planned
		cut.lines = nil
		for _, l := range planned.lines {
			if !isWanted(l) {
				continue
			}
			alone := *l
			alone.untagged, alone.Holds = false, slices.DeleteFunc(slices.Clone(l.Holds), func(held string) bool { return slices.Contains(l.sequels, held) })
			alone.Optional = l.Optional && l.Moment != threadClosed
			cut.lines = append(cut.lines, &alone)
		}
		if cut.lines != nil {
			short.paragraphs = append(short.paragraphs, &cut)
		}
	}
	return short
}

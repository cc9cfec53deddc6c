package story

import (
	"cmp"
	"slices"

	"github.com/skald-journal/skald/events"
)

// recapWords is about a minute of reading aloud.
const recapWords = 170

// summaryWeight puts the table's own summary ahead of all else, even of how the session ended.
const summaryWeight = 1000

// recap keeps the weightiest beats of the last session that has any, and the last that mattered.
func recap(t Teller, parts []part, upToDate bool) []part {
	for _, p := range slices.Backward(parts) {
		stretches := t.stretches(p)
		if len(stretches) == 0 {
			continue
		}
		stretches[len(stretches)-1].weight += 100
		byWeight := slices.Clone(stretches)
		slices.SortStableFunc(byWeight, func(a, b *stretch) int { return cmp.Compare(b.weight, a.weight) })
		words := 0
		for i, s := range byWeight {
			if i < 2 || words+s.length <= recapWords {
				s.kept, words = true, words+s.length
			}
		}
		previously := Say("recap", stretches[0].paragraphs[0].first).Must("title", t.State.Title)
		passages := []passage{{paragraphs: []*paragraph{{lines: []*Line{previously}, name: "previously"}}}}
		for _, s := range stretches {
			if !s.kept {
				continue
			}
			if s.title != passages[len(passages)-1].title {
				passages = append(passages, passage{title: s.title})
			}
			last := &passages[len(passages)-1]
			last.paragraphs = append(last.paragraphs, s.paragraphs...)
		}
		if wounds := t.woundsCarried(); upToDate && len(wounds) > 0 {
			passages = append(passages, passage{paragraphs: []*paragraph{{lines: wounds, name: "wounds"}}})
		}
		return []part{{chapter: &chapter{}, passages: passages}}
	}
	return nil
}

// A stretch is the paragraphs of one beat, which a recap takes or leaves together.
type stretch struct {
	title          string
	paragraphs     []*paragraph
	weight, length int
	kept           bool
}

// stretches returns what a recap may choose from: what had consequences, or else the narration, or else the last few words.
func (t Teller) stretches(p part) []*stretch {
	var all []*stretch
	heaviest, byBeat := 0, map[*Beat]*stretch{}
	for _, passage := range p.passages {
		for _, planned := range passage.paragraphs {
			short := t.shorten(planned)
			if short == nil {
				continue
			}
			b := short.lines[0].beat
			s := byBeat[b]
			if s == nil {
				s = &stretch{title: passage.title, weight: b.Weight}
				all, byBeat[b] = append(all, s), s
			}
			s.paragraphs, s.length, heaviest = append(s.paragraphs, short), s.length+short.length(), max(heaviest, s.weight)
		}
	}
	const lastWords, consequential = 4, 3
	if heaviest == 0 {
		return all[max(len(all)-lastWords, 0):]
	}
	return slices.DeleteFunc(all, func(s *stretch) bool { return s.weight == 0 || heaviest >= consequential && s.weight == 1 })
}

// shorten returns a paragraph's weightiest beat without its colour, or nil if nothing is left.
func (t Teller) shorten(p *paragraph) *paragraph {
	short := *p
	short.lines = slices.DeleteFunc(p.worded(), func(l *Line) bool { return l.Minor })
	if len(short.lines) == 0 || p.rewrite != nil && p.rewrite.Data.(*events.ParagraphRewritten).Cut {
		return nil
	}
	main := slices.MaxFunc(short.lines, func(a, b *Line) int { return cmp.Compare(a.beat.Weight, b.beat.Weight) }).beat
	short.lines = slices.DeleteFunc(short.lines, func(l *Line) bool { return l.beat != main })
	for i, l := range short.lines {
		alone := *l
		alone.untagged, alone.Holds = false, slices.DeleteFunc(slices.Clone(l.Holds), func(held string) bool { return slices.Contains(l.sequels, held) })
		short.lines[i] = &alone
	}
	return &short
}

package story

import (
	"cmp"
	"slices"

	"github.com/skald-journal/skald/events"
)

// recapWords is about a minute of reading aloud.
const recapWords = 170

// recap keeps the weightiest beats of the last session that has any, and how it ended.
func recap(t teller, parts []part) []part {
	for _, p := range slices.Backward(parts) {
		stretches := t.stretches(p)
		if len(stretches) == 0 {
			continue
		}
		byWeight := slices.Clone(stretches)
		stretches[len(stretches)-1].weight += 100
		slices.SortStableFunc(byWeight, func(a, b *stretch) int { return cmp.Compare(b.weight, a.weight) })
		words := 0
		for _, s := range byWeight {
			if words == 0 || words+s.length <= recapWords {
				s.kept, words = true, words+s.length
			}
		}
		first := stretches[0].paragraphs[0].first
		kept := []*paragraph{{lines: []*line{say("recap", first).must("title", t.state.Title)}, recap: true}}
		for _, s := range stretches {
			if s.kept {
				kept = append(kept, s.paragraphs...)
			}
		}
		return []part{{chapter: &chapter{}, passages: []passage{{paragraphs: kept}}}}
	}
	return nil
}

// A stretch is the paragraphs of one beat, which a recap takes or leaves together.
type stretch struct {
	beat           *beat
	paragraphs     []*paragraph
	weight, length int
	kept           bool
}

func (t teller) stretches(p part) []*stretch {
	var all, talk []*stretch
	for _, passage := range p.passages {
		for _, planned := range passage.paragraphs {
			short := *planned
			short.lines = slices.DeleteFunc(planned.worded(), func(l *line) bool {
				return l.optional || slices.Contains([]string{"source", "bonus", "wants", "reroll"}, l.moment)
			})
			if len(short.lines) == 0 || short.rewrite != nil && short.rewrite.Data.(*events.ParagraphRewritten).Cut {
				continue
			}
			main := slices.MaxFunc(short.lines, func(a, b *line) int { return cmp.Compare(t.drama[a.beat].weight, t.drama[b.beat].weight) }).beat
			s := &stretch{beat: main, paragraphs: []*paragraph{&short}, weight: t.drama[main].weight, length: short.length()}
			switch last := len(all) - 1; {
			case s.weight == 0:
				for _, l := range short.lines {
					l.untagged = false
				}
				talk = append(talk, s)
			case last >= 0 && all[last].beat == main:
				all[last].paragraphs, all[last].length = append(all[last].paragraphs, &short), all[last].length+s.length
			default:
				all = append(all, s)
			}
		}
	}
	if len(all) == 0 {
		const lastWords = 4
		return talk[max(len(talk)-lastWords, 0):]
	}
	return all
}

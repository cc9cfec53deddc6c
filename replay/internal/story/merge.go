package story

import (
	"github.com/skald-journal/skald/replay/internal/english"
)

// mergeEntries runs on one character's speeches, and tells once an attempt that was rolled for again and again.
func mergeEntries(lines []*Line, late gaps) []*Line {
	var kept []*Line
	var last *Line
	for _, l := range lines {
		const longSpeech = 600
		switch {
		case l.Form == Silent:
			kept = append(kept, l)
			continue
		case last == nil || last.actor != l.actor || last.Moment != l.Moment || last.rewrite != l.rewrite || late.between(last.At, l.At):
		case l.Joins != nil && l.Joins(last, l):
			continue
		case l.Moment == "attempt" && last.Slots["aim"].Text == l.Slots["aim"].Text:
			last.When("again", true).Citing(l.At)
			last.Until = l.At
			continue
		case l.Form == Spoken && len(last.Text)+len(l.Text) < longSpeech && english.RunsOn(last.Text):
			last.Text, last.Until = last.Text+" "+l.Text, l.At
			last.Citing(l.At)
			continue
		}
		kept, last = append(kept, l), l
	}
	return kept
}

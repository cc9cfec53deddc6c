package thews

import (
	"strings"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/replay/internal/story"
)

// mergeSpends gathers spends that say the same thing: foes of one group who fall one after another.
func mergeSpends(spends []*story.Entry) [][]*story.Entry {
	var runs [][]*story.Entry
	for _, e := range spends {
		i := -1
		if data, falls := e.Data.(*events.TakenOut); falls && len(runs) > 0 {
			last := runs[len(runs)-1]
			if before, ok := last[len(last)-1].Data.(*events.TakenOut); ok && before.Character == data.Character && before.Killed == data.Killed && before.Text == "" {
				i = len(runs) - 1
			}
		}
		if i < 0 {
			runs = append(runs, []*story.Entry{e})
		} else {
			runs[i] = append(runs[i], e)
		}
	}
	return runs
}

// mergeWounds makes one line of two wounds that one foe takes together.
func mergeWounds(lines []*story.Line) []*story.Line {
	var kept []*story.Line
	for _, l := range lines {
		if last := len(kept) - 1; last >= 0 && l.Moment == "wound" && kept[last].Moment == "wound" {
			before, wound := kept[last].Slots, l.Slots["wound"].Text
			if wound != "" && before["wound"].Text != "" && !strings.Contains(before["wound"].Text, " and ") && before["who"].Party.Same(l.Slots["who"].Party) {
				kept[last].With("wound", before["wound"].Text+" and "+wound).Citing(l.At).Until = l.At
				continue
			}
		}
		kept = append(kept, l)
	}
	return kept
}

// mergeThreat says what the foes try in the sentence that brings them on.
func mergeThreat(opponents, threat []*story.Line) []*story.Line {
	if last := len(opponents) - 1; last >= 0 && len(threat) > 0 && opponents[last].Moment == "face" && threat[0].Slots["threat"].Text != "" {
		opponents[last].Must("threat", threat[0].Slots["threat"].Text)
		return opponents
	}
	return append(opponents, threat...)
}

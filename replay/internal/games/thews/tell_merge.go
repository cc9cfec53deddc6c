package thews

import (
	"strings"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/replay/internal/story"
)

// mergeSpends gathers spends that say the same thing: foes of one group who fall one after another.
func mergeSpends(spends []*story.Entry) (runs [][]*story.Entry) {
	for i, e := range spends {
		if i > 0 && fallsWith(spends[i-1], e) {
			runs[len(runs)-1] = append(runs[len(runs)-1], e)
		} else {
			runs = append(runs, []*story.Entry{e})
		}
	}
	return runs
}

func fallsWith(earlier, later *story.Entry) bool {
	before, fell := earlier.Data.(*events.TakenOut)
	next, falls := later.Data.(*events.TakenOut)
	return fell && falls && before.Character == next.Character && before.Killed == next.Killed && before.Text == ""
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

// mergeBeating has a wound go on from the sentence that says who fought whom, which need not name the foe again.
func mergeBeating(lines []*story.Line) []*story.Line {
	for i, l := range lines[min(1, len(lines)):] {
		if face := lines[i]; face.Moment == "face" && l.Moment == "wound" && l.Slots["wound"].Text != "" && l.Slots["who"].Party.Same(face.Slots["hero"].Party) {
			delete(l.Slots, "hero")
		}
	}
	return lines
}

package thews

import (
	"slices"
	"strings"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/replay/internal/story"
)

// mergeSpends gathers spends that say the same thing: foes of one group who fall one after another, and a bonus bought twice.
func mergeSpends(spends []*story.Entry) [][]*story.Entry {
	var runs [][]*story.Entry
	for _, e := range spends {
		i := -1
		switch data := e.Data.(type) {
		case *events.TakenOut:
			if last := len(runs) - 1; last >= 0 {
				before, ok := runs[last][len(runs[last])-1].Data.(*events.TakenOut)
				if ok && before.Character == data.Character && before.Killed == data.Killed && before.Text == "" {
					i = last
				}
			}
		case *events.BonusGained:
			i = slices.IndexFunc(runs, func(run []*story.Entry) bool {
				before, ok := run[0].Data.(*events.BonusGained)
				return ok && before.Bonus == data.Bonus
			})
		}
		if i < 0 {
			runs = append(runs, []*story.Entry{e})
		} else {
			runs[i] = append(runs[i], e)
		}
	}
	return runs
}

// mergeAims makes one line of heroes who mean to do the same thing.
func mergeAims(aims []*story.Line) []*story.Line {
	var kept []*story.Line
	for _, l := range aims {
		i := slices.IndexFunc(kept, func(k *story.Line) bool {
			return l.Slots["aim"].Text != "" && k.Slots["aim"].Text == l.Slots["aim"].Text
		})
		if i < 0 {
			kept = append(kept, l)
			continue
		}
		delete(kept[i].Slots, "weapon")
		kept[i].Who("hero", slices.Concat(kept[i].Slots["hero"].Party, l.Slots["hero"].Party)).Citing(l.At)
	}
	return kept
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

// mergeTurn joins a re-roll that turned a fight to the fall that came of it, or returns nil.
func mergeTurn(reroll, fall *story.Line) *story.Line {
	if fall.Moment != "fall" || !slices.Contains(reroll.Holds, "turned") || !reroll.Slots["hero"].Party.Same(fall.Slots["hero"].Party) {
		return nil
	}
	both := *fall
	both.Moment, both.Cites = "reroll.fall", append(slices.Clone(fall.Cites), reroll.At)
	return both.Or(reroll, fall)
}

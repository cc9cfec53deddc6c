package story

import (
	"slices"
	"strings"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/replay/internal/english"
)

// mergeSpends gathers spends that say the same thing: foes of one group who fall one after another, and a bonus bought twice.
func mergeSpends(spends []*entry) [][]*entry {
	var runs [][]*entry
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
			i = slices.IndexFunc(runs, func(run []*entry) bool {
				before, ok := run[0].Data.(*events.BonusGained)
				return ok && before.Bonus == data.Bonus
			})
		}
		if i < 0 {
			runs = append(runs, []*entry{e})
		} else {
			runs[i] = append(runs[i], e)
		}
	}
	return runs
}

// mergeAims makes one line of heroes who mean to do the same thing.
func mergeAims(aims []*line) []*line {
	var kept []*line
	for _, l := range aims {
		i := slices.IndexFunc(kept, func(k *line) bool { return l.slots["aim"].text != "" && k.slots["aim"].text == l.slots["aim"].text })
		if i < 0 {
			kept = append(kept, l)
			continue
		}
		delete(kept[i].slots, "weapon")
		kept[i].who("hero", slices.Concat(kept[i].slots["hero"].party, l.slots["hero"].party)).citing(l.at)
	}
	return kept
}

// mergeWounds makes one line of two wounds that one foe takes together.
func mergeWounds(lines []*line) []*line {
	var kept []*line
	for _, l := range lines {
		if last := len(kept) - 1; last >= 0 && l.moment == "wound" && kept[last].moment == "wound" {
			before, wound := kept[last].slots, l.slots["wound"].text
			if wound != "" && before["wound"].text != "" && !strings.Contains(before["wound"].text, " and ") && before["who"].party.same(l.slots["who"].party) {
				kept[last].with("wound", before["wound"].text+" and "+wound).citing(l.at).until = l.at
				continue
			}
		}
		kept = append(kept, l)
	}
	return kept
}

// mergeAlike folds l into the line before it if the same thing befalls both their victims: "two more goblins flee".
func mergeAlike(before, l *line) bool {
	ours, theirs := before.slots["victim"].party, l.slots["victim"].party
	isFate := l.form == reported && !english.Mentions(l.text, "the") || slices.Contains([]string{"slay", "drop", "flee", "harm", "level"}, l.moment)
	if !isFate || before.moment != l.moment || before.text != l.text || len(ours) == 0 || len(theirs) != 1 || !slices.Equal(before.holds, l.holds) ||
		before.slots["thing"].text != l.slots["thing"].text || before.slots["words"].text != l.slots["words"].text {
		return false
	}
	doers, doer := before.slots["hero"].party, l.slots["hero"].party
	i := slices.IndexFunc(ours, func(s share) bool { return s.figure == theirs[0].figure })
	if len(doer) > 0 && (i < 0 || doer[0].count > 0) || i >= 0 && ours[i].count == 0 {
		return false
	}
	if ours = slices.Clone(ours); i < 0 {
		ours = append(ours, theirs[0])
	} else {
		ours[i].count++
	}
	if len(doer) > 0 && !doers.has(doer[0].figure) {
		delete(before.slots, "weapon")
		before.who("hero", slices.Concat(doers, doer))
	}
	for _, other := range l.slots["other"].party {
		if !before.slots["other"].party.has(other.figure) {
			before.who("other", append(slices.Clip(before.slots["other"].party), other))
		}
	}
	before.who("victim", ours).citing(l.at).citing(l.cites...).until = l.at
	return true
}

// mergeTurn joins a re-roll that turned a fight to the fall that came of it, or returns nil.
func mergeTurn(reroll, fall *line) *line {
	if fall.moment != "fall" || !slices.Contains(reroll.holds, "turned") || !reroll.slots["hero"].party.same(fall.slots["hero"].party) {
		return nil
	}
	both := *fall
	both.moment, both.cites = "reroll.fall", append(slices.Clone(fall.cites), reroll.at)
	return both.or(reroll, fall)
}

// mergeEntries runs on one character's speeches, and tells once an attempt that was rolled for again and again.
func mergeEntries(lines []*line) []*line {
	var kept []*line
	var last *line
	for _, l := range lines {
		const longSpeech = 600
		switch {
		case l.form == silent:
			kept = append(kept, l)
			continue
		case last == nil || last.actor != l.actor || last.moment != l.moment || last.rewrite != l.rewrite:
		case l.moment == "level" && mergeAlike(last, l):
			continue
		case l.moment == "attempt" && last.slots["aim"].text == l.slots["aim"].text:
			last.when("again", true).citing(l.at)
			last.until = l.at
			continue
		case l.form == spoken && len(last.text)+len(l.text) < longSpeech && !strings.HasSuffix(last.text, "—"):
			last.text, last.until = last.text+" "+l.text, l.at
			last.citing(l.at)
			continue
		}
		kept, last = append(kept, l), l
	}
	return kept
}

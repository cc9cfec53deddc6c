package freeform

import (
	"cmp"
	"slices"
	"strings"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/replay/internal/encounters"
	"github.com/skald-journal/skald/replay/internal/english"
	"github.com/skald-journal/skald/replay/internal/story"
)

func isOffence(m *encounters.Move) bool {
	return m.Kind == events.ActAttack || m.Kind == events.ActDamage && m.Landed || m.Kind == events.ActUse && m.Spell
}

// offence leaves out cures. It also leaves out the damage of a party's feats, which adds to their blows or wards off others', if they struck any.
func offence(a *encounters.Actor) []*encounters.Move {
	strikes, cures := false, map[string]bool{}
	for _, m := range a.Moves {
		strikes, cures[m.With] = strikes || m.Kind == events.ActAttack, cures[m.With] || m.Kind == events.ActHealing
	}
	return only(a.Moves, func(m *encounters.Move) bool {
		isFeat := m.Kind == events.ActDamage && !m.Spell
		return isOffence(m) && (!isFeat || !strikes || !a.IsFriend()) && (m.Kind != events.ActUse || !cures[m.With])
	})
}

// fighter tells how someone mostly fought, with arms or with spells, and what with besides if there is room.
func (t *telling) fighter(a *encounters.Actor, moves []*encounters.Move, hasRoom bool) []*story.Line {
	spells := only(moves, func(m *encounters.Move) bool { return m.Spell })
	blows := only(moves, func(m *encounters.Move) bool { return !m.Spell })
	if len(spells) > 2*len(blows) {
		return []*story.Line{t.way("melee.spells", a, spells)}
	}
	// What is loosed without an attack, such as a breath, has no hits to count among the others.
	wielded := map[string]bool{}
	for _, m := range blows {
		wielded[m.With] = wielded[m.With] || m.Kind == events.ActAttack || encounters.ArmsOf(m.With) != ""
	}
	others := only(blows, func(m *encounters.Move) bool { return !wielded[m.With] })
	if len(others) == len(blows) {
		others = nil
	} else {
		blows = only(blows, func(m *encounters.Move) bool { return wielded[m.With] })
	}
	l := t.way("melee.arms", a, blows)
	others = append(others, spells...)
	used, _ := commonest(others, withOf)
	if len(used) == 0 || !hasRoom {
		return []*story.Line{l}
	}
	besides := t.say("melee.besides", append(blows[:1:1], others...)...).Must("with", t.arms(a, firstFew(used, 2)))
	return []*story.Line{l, besides.Who("who", t.party(a)).When("spell", len(others) == len(spells))}
}

func withOf(m *encounters.Move) string { return m.With }

func whoOf(m *encounters.Move) string { return m.Who }

// way tells one way of fighting: what with, at whom, and what the log shows came of it.
func (t *telling) way(moment string, a *encounters.Actor, moves []*encounters.Move) *story.Line {
	const mostNamed, mostCounted, often, longList = 3, 6, 3, 45
	used, _ := commonest(moves, withOf)
	// "Back of Halberd" is the halberd again.
	used = slices.DeleteFunc(used, func(with string) bool {
		return slices.ContainsFunc(firstFew(used, 1), func(main string) bool { return with != main && english.Mentions(with, main) })
	})
	attacks := only(moves, func(m *encounters.Move) bool { return m.Kind == events.ActAttack })
	hits, criticals, misses := 0, 0, 0
	for _, m := range attacks {
		result := m.Outcome()
		hits += count(result == events.ActSuccess || result == events.ActCritical)
		criticals += count(result == events.ActCritical)
		misses += count(m.Missed())
	}
	named := firstFew(used, mostNamed)
	if len(strings.Join(named, " ")) > longList {
		named = firstFew(named, mostNamed-1)
	}
	l := t.say(moment, moves...).Who("who", t.party(a)).Must("with", t.arms(a, named))
	l.When("again", len(attacks) >= often).When("vain", misses > 0 && misses == len(moves)).When("loosed", len(attacks) == 0 && len(used) > 0 && encounters.ArmsOf(used[0]) == "")
	l.When("aimed", len(attacks) > 0 && len(used) == 1).When("sure", hits > 1 && hits == len(attacks))
	switch {
	case moment == "melee.spells" && len(used) > 1 && hits < often && criticals == 0:
		// One hit among several spells would read as if the rest had failed.
	case hits == criticals && hits+misses < len(attacks) && hits > 0:
		// A critical hit shows where plain ones do not, so it may not have been the only one.
		return t.dress(l.Must("deep", roughly(criticals)), a, used, attacks)
	case hits > mostCounted:
		l.Must("times", "time after time")
	case hits > 0:
		l.Must("times", english.Times(hits)).When("once", hits == 1)
	}
	if criticals == 1 && hits == 1 {
		l.When("deep_once", true)
	} else if criticals > 1 && criticals == hits {
		l.Must("deep", "each time")
	} else if criticals > 0 {
		l.Must("deep", roughly(criticals))
	}
	return t.dress(l, a, used, attacks)
}

// dress adds to a line the kind of its arms, and their target.
func (t *telling) dress(l *story.Line, a *encounters.Actor, used []string, attacks []*encounters.Move) *story.Line {
	kind, isArms := "", l.Moment == "melee.arms"
	if len(used) > 0 {
		kind = encounters.ArmsOf(used[0])
	}
	if kind != "" && !slices.ContainsFunc(used, func(with string) bool { return encounters.ArmsOf(with) != kind }) {
		l.When(kind, isArms)
	}
	if len(used) == 1 && a.Count == 1 && (kind == "edged" || kind == "blunt") && isArms {
		// The weapon may then be the subject, and need not follow "with" as well.
		l.With("weapon", "the "+encounters.Noun(used[0])).Needs = slices.DeleteFunc(l.Needs, func(slot string) bool { return slot == "with" })
	}
	if target := t.mark(attacks); target != nil && target != a {
		l.Who("target", t.party(target))
	}
	return l
}

func roughly(times int) string {
	if times > 2 {
		return "more than once"
	}
	return english.Times(times)
}

func count(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

// mark returns whom the attacks were aimed at, if the log names one and the same for them all.
func (t *telling) mark(attacks []*encounters.Move) (target *encounters.Actor) {
	for _, m := range attacks {
		if len(m.Targets) != 1 || target != nil && t.Target(m.Targets[0]) != target {
			return nil
		}
		target = t.Target(m.Targets[0])
	}
	return target
}

// bodily is how a creature's own weapons are spoken of.
var bodily = map[string]string{
	"bite": "teeth", "claw": "claws", "talon": "talons", "wing": "wing", "slam": "brute force", "fist": "fists", "punch": "fists", "gore": "horns",
	"horn": "horns", "tusk": "tusks", "hoof": "hooves", "tentacle": "tentacles", "pincer": "pincers", "kick": "kicks", "unarmed": "bare hands",
}

// arms words weapons as they follow "with": "a halberd", "tail and wing", "Frost Brand".
func (t *telling) arms(a *encounters.Actor, used []string) string {
	var words []string
	isCommon := func(with string) bool { return encounters.ArmsOf(with) != "" && !t.isSpell(a, with) }
	allCommon := !slices.ContainsFunc(used, func(with string) bool { return !isCommon(with) })
	for _, with := range used {
		word := encounters.Noun(with)
		if strings.HasPrefix(word, "unarmed") {
			word = "unarmed"
		}
		word = cmp.Or(bodily[word], word)
		switch {
		case !isCommon(with):
			word = encounters.Unshouted(with)
		case len(used) > 1 && allCommon, english.IsPlural(word), word == "brute force":
		case a.Count > 1:
			word = english.Plural(word)
		case encounters.ArmsOf(with) == "natural" && a.Common:
			word = "its " + word
		default:
			word = english.A(word)
		}
		if !slices.Contains(words, word) {
			words = append(words, word)
		}
	}
	return english.List(words)
}

// spelled lists spells or skills by their names.
func spelled(used []string) string {
	listed := make([]string, len(used))
	for i, name := range used {
		listed[i] = encounters.Unshouted(name)
	}
	return english.List(listed)
}

func (t *telling) isSpell(a *encounters.Actor, with string) bool {
	return slices.ContainsFunc(a.Moves, func(m *encounters.Move) bool { return m.With == with && m.Spell })
}

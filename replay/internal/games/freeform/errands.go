package freeform

import (
	"cmp"
	"slices"
	"strings"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/replay/internal/encounters"
	"github.com/skald-journal/skald/replay/internal/story"
)

// errandOf says what a move between fights was for, as a voice's moments name it, or "" if it is not worth telling.
func errandOf(m *encounters.Move, cures map[string]bool) string {
	switch {
	case m.Kind == events.ActCheck && m.Pursuit == "" && m.With != "":
		return "skill"
	case m.Kind == events.ActCheck:
		return cmp.Or(m.Pursuit, "attribute")
	case m.Kind == events.ActSave:
		return "withstand"
	case m.Kind == events.ActHealing:
		return "tend"
	case m.Spell && !cures[m.With]:
		return "spell"
	case m.Kind == events.ActAttack:
		return "attack"
	}
	return ""
}

// errands tells the two or three things that were most done between fights, and a rest.
func (t *telling) errands() {
	const busy = 25
	// Where the party is known, the errands are theirs: a GM often rolls with the wrong token selected.
	hasParty := slices.ContainsFunc(t.Actors, (*encounters.Actor).IsFriend)
	moves := only(t.Moves, func(m *encounters.Move) bool { return t.ActorOf(m) != nil && (!hasParty || t.ActorOf(m).IsFriend()) })
	moves = only(moves, func(m *encounters.Move) bool { return !t.isFiller(m) })
	cures := map[string]bool{}
	for _, m := range t.of(events.ActHealing) {
		cures[m.With] = true
	}
	rests := t.of(events.ActRest)
	errands, done := commonest(moves, func(m *encounters.Move) string { return errandOf(m, cures) })
	// These say little, so they are told only for want of anything else.
	isVague := func(errand string) bool { return errand == "attribute" || errand == "withstand" }
	if telling := slices.DeleteFunc(slices.Clone(errands), isVague); len(telling) > 0 || len(rests) > 0 {
		errands = telling
	} else {
		errands = firstFew(errands, 1)
	}
	for _, errand := range firstFew(errands, 2+min(len(moves)/busy, 1)) {
		t.errand(errand, done[errand])
	}
	if len(rests) > 0 {
		slices.Reverse(rests)
		t.byWhom(t.say("errand.rest", rests...), rests)
	}
}

// isFiller reports whether a live table's roll is better left out: its kind is only a guess at the deed, and the table's own words tell the scene.
func (t *telling) isFiller(m *encounters.Move) bool {
	return m.Source == "" && t.Setting().Jots && !slices.Contains([]string{"", "sneak", "spell", "attack"}, errandOf(m, nil))
}

func (t *telling) errand(errand string, moves []*encounters.Move) {
	const mostNamed = 2
	if errand == "skill" || errand == "spell" || errand == "attack" {
		// Each of these is told by name, so it is one person's.
		doers, byDoer := commonest(moves, whoOf)
		moves = byDoer[doers[0]]
	}
	l := t.say("errand."+errand, moves...)
	t.byWhom(l, moves)
	used, _ := commonest(moves, withOf)
	switch errand {
	case "skill", "spell":
		l.Must("with", spelled(firstFew(used, mostNamed)))
	case "attribute":
		if len(used) == 1 && encounters.PursuitOf(used[0]) == "attribute" && len(used[0]) > len("str") {
			l.Must("with", strings.ToLower(used[0]))
		}
	case "attack":
		l.Must("with", t.arms(t.ActorOf(moves[0]), firstFew(used, 1)))
	}
	if moves[0].Kind == events.ActCheck {
		l.When("well", !slices.ContainsFunc(moves, func(m *encounters.Move) bool { return m.Result == "" || m.Missed() }))
		l.When("badly", !slices.ContainsFunc(moves, func(m *encounters.Move) bool { return !m.Missed() }))
	}
}

// byWhom names a few, and calls more of the party by that word.
func (t *telling) byWhom(l *story.Line, moves []*encounters.Move) {
	const few = 3
	var actors []*encounters.Actor
	doers, byDoer := commonest(moves, whoOf)
	friends := 0
	for _, who := range doers {
		if a := t.ActorOf(byDoer[who][0]); !slices.Contains(actors, a) {
			if actors = append(actors, a); a.Side == events.SideParty {
				friends++
			}
		}
	}
	if friends >= few {
		l.Who("who", story.Party{{Figure: t.companions}})
		return
	}
	l.Who("who", t.party(firstFew(actors, few)...))
}

package freeform

import (
	"slices"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/replay/internal/encounters"
	"github.com/skald-journal/skald/replay/internal/story"
)

// falls returns whom the log shows going down, among the friends or among the rest, with the moves that show it.
func (t *telling) falls(friends bool) (who []*encounters.Actor, moves map[*encounters.Actor][]*encounters.Move) {
	moves = map[*encounters.Actor][]*encounters.Move{}
	for _, m := range t.of(events.ActDeathSave, events.ActDown, events.ActSlain) {
		a := t.ActorOf(m)
		if isFriends := a.IsFriend() || m.Kind == events.ActDeathSave; isFriends != friends {
			continue
		}
		if moves[a] = append(moves[a], m); len(moves[a]) == 1 {
			who = append(who, a)
		}
	}
	return who, moves
}

// fallen tells of the foes who are known to have fallen. Each token falls once, however often the log says so.
func (t *telling) fallen() {
	fallen, falls := t.falls(false)
	if len(fallen) == 0 {
		return
	}
	var told []*encounters.Move
	who, slain := t.party(firstFew(fallen, mostDowns)...), true
	for i, a := range fallen[:len(who)] {
		told, slain = append(told, falls[a]...), slain && falls[a][0].Kind == events.ActSlain
		if tokens, _ := commonest(falls[a], func(m *encounters.Move) string { return m.Who + m.Token }); len(tokens) < a.Count {
			who[i].Count, who[i].Standing = len(tokens), a.Count
		}
	}
	t.atEnd("melee.fall", told...).Who("who", who).When("slain", slain)
}

// downs tells which of the party went down, and who of them fought on.
func (t *telling) downs() {
	dying, falls := t.falls(true)
	for _, a := range firstFew(dying, mostDowns) {
		t.down(a, falls[a])
	}
}

func (t *telling) down(a *encounters.Actor, falls []*encounters.Move) {
	who, fell := t.party(a), falls[0]
	if a.Count > 1 {
		who[0].Count, who[0].Standing = 1, a.Count
	}
	l := t.say("melee.down", falls...).Who("who", who).When("dying", fell.Kind == events.ActDeathSave)
	back := slices.IndexFunc(a.Moves, func(m *encounters.Move) bool { return m.Seq > fell.Seq && isOffence(m) })
	if back < 0 || a.Count > 1 || fell.Kind != events.ActDeathSave {
		return
	}
	l.When("rises", true).Citing(a.Moves[back].Seq)
	// It is told once they are back, which is after their part has been.
	l.At, l.Cites = a.Moves[back].Seq, append(l.Cites, l.At)
	for _, m := range t.of(events.ActHealing) {
		isFor := slices.ContainsFunc(m.Targets, func(target events.ActTarget) bool { return t.Target(target) == a })
		if isFor && m.Seq > fell.Seq && m.Seq < l.At && t.ActorOf(m) != a {
			l.Who("healer", t.party(t.ActorOf(m))).Citing(m.Seq).Needs = []string{"healer"}
		}
	}
}

// healing tells of the busiest healer, if there is room.
func (t *telling) healing() {
	healers, cures := commonest(t.of(events.ActHealing), whoOf)
	isTold := slices.ContainsFunc(t.lines, func(l *story.Line) bool { return slices.Contains(l.Needs, "healer") })
	if len(healers) == 0 || isTold || len(t.lines) >= mostSentences {
		return
	}
	moves := cures[healers[0]]
	used, _ := commonest(moves, withOf)
	slices.Reverse(moves)
	t.say("melee.healing", moves...).Who("who", t.party(t.ActorOf(moves[0]))).Must("with", spelled(firstFew(used, 2))).Minor = true
}

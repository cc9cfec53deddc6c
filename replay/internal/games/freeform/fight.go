package freeform

import (
	"cmp"
	"slices"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/replay/internal/encounters"
	"github.com/skald-journal/skald/replay/internal/english"
)

// What keeps a fight to about 200 words.
const (
	mostSentences = 14
	mostFoesNamed = 4
	mostFates     = 3
)

// fight tells who met what, how each fought, the hardest blow, and who went down.
func (t *telling) fight() {
	foes := t.Foes()
	t.meeting(foes)
	t.fates()
	t.hardestBlow()
	fighters := encounters.Busiest(t.Actors, func(a *encounters.Actor) bool { return len(offence(a)) > 0 })
	// The busiest foes are told even if the whole party was busier.
	rank := func(a *encounters.Actor) int {
		switch {
		case slices.Contains(firstFew(foes, 2), a):
			return 0
		case a.Side == events.SideParty:
			return 1
		}
		return 2
	}
	slices.SortStableFunc(fighters, func(a, b *encounters.Actor) int { return rank(a) - rank(b) })
	fighters = firstFew(fighters, mostSentences-len(t.lines)-2)
	slices.SortStableFunc(fighters, func(a, b *encounters.Actor) int { return cmp.Compare(offence(a)[0].Seq, offence(b)[0].Seq) })
	spare := mostSentences - len(t.lines) - len(fighters) - 2
	for i, a := range fighters {
		lines := t.fighter(a, spare > 0)
		spare -= len(lines) - 1
		isFirst := i == 0 && !slices.ContainsFunc(t.Moves, func(m *encounters.Move) bool { return isOffence(m) && m.Seq < lines[0].At })
		lines[0].Following("first", isFirst && len(fighters) > 1)
		lines[0].Following("answers", i > 0 && a.Side == events.SideFoes && fighters[i-1].IsFriend())
		// A recap keeps what the foes and the busiest of the party did.
		for j, l := range lines {
			l.Minor, l.Hinge = j > 0 || rank(a) == 2, j == 0
		}
	}
	t.healing()
	if friends := encounters.Busiest(t.Actors, func(a *encounters.Actor) bool { return a.Side == events.SideParty && a.Fought() && !t.named[a] }); len(friends) > 0 && len(foes) > 0 {
		t.say("melee.others", t.Moves[len(t.Moves)-1]).Who("who", t.party(firstFew(friends, mostFoesNamed+1)...)).When("alone", len(fighters) == 0).Minor = len(fighters) > 0
	}
}

func (t *telling) meeting(foes []*encounters.Actor) {
	opening := append(t.Moves[:1:1], only(t.Moves[1:], func(m *encounters.Move) bool { return m.Kind == events.ActInitiative })...)
	l := t.say("melee.meeting", opening...)
	if len(foes) == 0 {
		const most = 6
		present := encounters.Busiest(t.Actors, (*encounters.Actor).Fought)
		allFriends := !slices.ContainsFunc(present, func(a *encounters.Actor) bool { return !a.IsFriend() })
		l.Who("who", t.party(firstFew(present, most)...)).When("friends", allFriends).When("sideless", true)
		return
	}
	named := slices.Clone(firstFew(foes, mostFoesNamed))
	for _, a := range t.owed {
		if a.Side == events.SideFoes && !slices.Contains(named, a) {
			named = append(named, a)
		}
	}
	l.Who("foe", t.party(named...)).When("more", len(foes) > len(named)).Needs = []string{"foe"}
}

// hardestBlow tells the most damage that is known to have been dealt, if there is enough to choose from.
func (t *telling) hardestBlow() {
	const enough = 3
	blows := only(t.Moves, func(m *encounters.Move) bool { return m.Kind == events.ActDamage && m.Landed && t.ActorOf(m) != nil })
	if len(blows) < enough {
		return
	}
	hardest := slices.MaxFunc(blows, func(a, b *encounters.Move) int { return cmp.Compare(a.Total, b.Total) })
	by := t.ActorOf(hardest)
	// It comes after its dealer has been brought in.
	l := t.say("melee.hardest", t.Moves[len(t.Moves)-1], hardest).Who("who", t.party(by)).When("spell", hardest.Spell)
	if hardest.With != "" {
		l.With("with", t.arms(by, []string{hardest.With}))
	}
}

// fates tells who went down, and who of them fought on.
func (t *telling) fates() {
	var fallen, dying []*encounters.Actor
	falls := map[*encounters.Actor][]*encounters.Move{}
	for _, m := range t.Moves {
		a := t.ActorOf(m)
		if a == nil || m.Kind != events.ActDeathSave && m.Kind != events.ActDown && m.Kind != events.ActSlain {
			continue
		}
		if falls[a] = append(falls[a], m); len(falls[a]) > 1 {
			continue
		}
		if m.Kind == events.ActDeathSave || a.IsFriend() {
			dying = append(dying, a)
		} else {
			fallen = append(fallen, a)
		}
	}
	for _, a := range firstFew(dying, mostFates) {
		t.down(a, falls[a])
	}
	if len(fallen) == 0 {
		return
	}
	var told []*encounters.Move
	who, slain := t.party(firstFew(fallen, mostFoesNamed)...), true
	for i, a := range fallen[:len(who)] {
		told = append(told, falls[a]...)
		slain = slain && falls[a][0].Kind == events.ActSlain
		if count := min(len(falls[a]), a.Count); a.Count > 1 {
			who[i].Count, who[i].Standing = count, a.Count
		}
	}
	slices.SortFunc(told, func(a, b *encounters.Move) int { return cmp.Compare(b.Seq, a.Seq) })
	t.say("melee.fall", append([]*encounters.Move{t.Moves[len(t.Moves)-1]}, told...)...).Who("who", who).When("slain", slain)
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
	for _, m := range t.Moves {
		isFor := slices.ContainsFunc(m.Targets, func(target events.ActTarget) bool { return t.Target(target) == a })
		if m.Kind == events.ActHealing && isFor && m.Seq > fell.Seq && m.Seq < l.At && t.ActorOf(m) != nil && t.ActorOf(m) != a {
			l.Who("healer", t.party(t.ActorOf(m))).Citing(m.Seq).Needs = []string{"healer"}
		}
	}
}

// healing tells of the busiest healer, if there is room.
func (t *telling) healing() {
	healers, cures := commonest(t.Moves, func(m *encounters.Move) string {
		if m.Kind != events.ActHealing || t.ActorOf(m) == nil {
			return ""
		}
		return m.Who
	})
	if len(healers) == 0 || len(t.lines) >= mostSentences {
		return
	}
	moves := cures[healers[0]]
	used, _ := commonest(moves, func(m *encounters.Move) string { return m.With })
	slices.Reverse(moves)
	t.say("melee.healing", moves...).Who("who", t.party(t.ActorOf(moves[0]))).Must("with", english.List(firstFew(used, 2))).Minor = true
}

package freeform

import (
	"cmp"
	"slices"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/replay/internal/encounters"
	"github.com/skald-journal/skald/replay/internal/story"
)

// What keeps a fight to about 200 words.
const (
	mostSentences = 13
	mostFoesNamed = 4
	mostDowns     = 3
	// closing is the room that is kept for the last few, and a fight with fewer than brief is told in more detail.
	closing, brief = 3, 8
)

// fight tells who met what, how each fought, the hardest blow, and who went down.
func (t *telling) fight() {
	foes := t.Foes()
	t.meeting(foes)
	t.downs()
	deeds := map[*encounters.Actor][]*encounters.Move{}
	for _, a := range t.Actors {
		deeds[a] = offence(a)
	}
	fighters := encounters.Busiest(t.Actors, func(a *encounters.Actor) bool {
		return slices.ContainsFunc(deeds[a], func(m *encounters.Move) bool { return m.With != "" || m.Landed })
	})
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
	fighters = firstFew(fighters, mostSentences-len(t.lines)-closing)
	slices.SortStableFunc(fighters, func(a, b *encounters.Actor) int { return cmp.Compare(deeds[a][0].Seq, deeds[b][0].Seq) })
	spare := mostSentences - len(t.lines) - len(fighters) - closing
	var before *story.Line
	for i, a := range fighters {
		lines := t.fighter(a, deeds[a], spare > 0)
		spare -= len(lines) - 1
		isFirst := i == 0 && !slices.ContainsFunc(t.Moves, func(m *encounters.Move) bool { return isOffence(m) && m.Seq < lines[0].At })
		lines[0].Following("first", isFirst && len(fighters) > 1)
		lines[0].Following("answers", i > 0 && a.Side == events.SideFoes && fighters[i-1].IsFriend() && before.At < lines[0].At)
		before = lines[0]
		// A recap keeps what the foes and the busiest of the party did.
		for j, l := range lines {
			l.Minor, l.Hinge = j > 0 || rank(a) == 2, j == 0
		}
	}
	t.healing()
	if friends := encounters.Busiest(t.Actors, func(a *encounters.Actor) bool { return a.Side == events.SideParty && a.Fought() && !t.hasNamed(a) }); len(friends) > 0 {
		t.atEnd("melee.others").Who("who", t.party(firstFew(friends, mostFoesNamed+1)...)).When("alone", len(fighters) == 0).Minor = len(fighters) > 0
	}
	for _, detail := range []func(){t.brunt, t.saves, t.quickest} {
		if len(t.lines) < brief {
			detail()
		}
	}
	t.hardestBlow()
	t.fallen()
}

// atEnd adds a line that sums up, and so comes after everyone has been brought in.
func (t *telling) atEnd(moment string, moves ...*encounters.Move) *story.Line {
	return t.say(moment, append(t.Moves[len(t.Moves)-1:len(t.Moves):len(t.Moves)], moves...)...)
}

// of returns the moves of one kind that are somebody's.
func (t *telling) of(kinds ...events.ActKind) []*encounters.Move {
	return only(t.Moves, func(m *encounters.Move) bool { return slices.Contains(kinds, m.Kind) && t.ActorOf(m) != nil })
}

func byTotal(a, b *encounters.Move) int { return cmp.Compare(a.Total, b.Total) }

// quickest tells who won the initiative, where that was rolled once and on a d20, so that high is sure to be good.
func (t *telling) quickest() {
	rolls := t.of(events.ActInitiative)
	if len(rolls) < 2 || slices.ContainsFunc(rolls, func(m *encounters.Move) bool {
		return m.Roll() == nil || len(m.Roll().Dice) == 0 || m.Roll().Dice[0].Sides != 20
	}) {
		return
	}
	best := slices.MaxFunc(rolls, byTotal)
	if a := t.ActorOf(best); a.Count == 1 && len(only(rolls, func(m *encounters.Move) bool { return t.ActorOf(m) == a })) == 1 && !slices.ContainsFunc(t.lines, func(l *story.Line) bool { return slices.Contains(l.Holds, "first") }) {
		t.say("melee.quickest", t.Moves[0], best).Who("who", t.party(a)).Minor = true
	}
}

func (t *telling) saves() {
	if saves := only(t.of(events.ActSave), func(m *encounters.Move) bool { return t.ActorOf(m).IsFriend() }); len(saves) > 0 {
		l := t.atEnd("melee.saves", saves...)
		t.byWhom(l, saves)
		l.Minor = true
	}
}

// brunt tells which of the party took the most damage.
func (t *telling) brunt() {
	var worst *encounters.Actor
	taken, wounds := map[*encounters.Actor]int{}, only(t.of(events.ActHurt), func(m *encounters.Move) bool { return len(m.Targets) == 0 })
	for _, m := range wounds {
		a := t.ActorOf(m)
		if taken[a] += m.Amount; a.Side == events.SideParty && taken[a] > taken[worst] {
			worst = a
		}
	}
	if worst != nil {
		t.atEnd("melee.brunt", wounds...).Who("who", t.party(worst)).Minor = true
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
	blows := only(t.of(events.ActDamage), func(m *encounters.Move) bool { return m.Landed })
	if len(blows) < enough {
		return
	}
	hardest := slices.MaxFunc(blows, byTotal)
	by := t.ActorOf(hardest)
	l := t.atEnd("melee.hardest", hardest).Who("who", t.party(by)).When("spell", hardest.Spell)
	if hardest.With != "" {
		l.With("with", t.arms(by, []string{hardest.With}))
	}
}

// unseen tells, for the GM's edition, who fought by secret rolls.
func (t *telling) unseen() {
	hidden := firstFew(encounters.Busiest(t.Actors, func(a *encounters.Actor) bool {
		return slices.ContainsFunc(a.Moves, func(m *encounters.Move) bool { return m.Kind == events.ActAttack || m.Kind == events.ActInitiative })
	}), mostFoesNamed)
	if len(hidden) == 0 {
		return
	}
	t.say("melee.unseen", t.Moves[0]).Who("who", t.party(hidden...))
	for _, a := range hidden {
		if moves := offence(a); len(moves) > 0 {
			t.fighter(a, moves, false)
		}
	}
}

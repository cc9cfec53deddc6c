package game

import (
	"slices"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/internal/text/prose"
)

// declarers returns those who have yet to state an intent, and may now.
func (g *Game) declarers() []*Creature {
	waiting := slices.DeleteFunc(g.Unacted(), func(c *Creature) bool { return len(c.Fighter.Intents) > 0 })
	declaring := g.Declaring()
	switch {
	case declaring.Blind > 0:
		return Those(waiting, func(c *Creature) bool { return c.Fighter.Concealed < declaring.Blind })
	case declaring.Rank != nil:
		return Highest(waiting, declaring.Rank)
	}
	return waiting
}

// MayChoose reports whether a fighter may choose a deed now.
func (g *Game) MayChoose(c *Creature) bool {
	if c.Fighter == nil || g.Prompt != nil {
		return false
	}
	return slices.Contains(g.Fight.Up, c.ID) || g.Fight.Stage == StageDeclare && g.Declaring().Revise && g.Ready(c) && c.Fighter.Actions > 0
}

// VetTurn refuses a fighter who acts out of turn, and names the rule that orders turns.
func (g *Game) VetTurn(c *Creature) error {
	if g.MayChoose(c) {
		return nil
	}
	rule := g.Book.Doing(OrderingTurns)
	defer g.Under(rule)()
	switch {
	case c.Fighter == nil || c.Fighter.Fled:
		return problem.Refuse("not_fighting", "%s is not in the fight. The GM can add a latecomer[[ with fight.join]].", c.Name)
	case c.Fighter.Surprised:
		return problem.Refuse("out_of_turn", "%s is surprised, and loses the first round.", c.Name)
	case len(g.Fight.Up) == 0:
		return g.Refuse("out_of_turn", "It is not %s's turn: the fight waits for the GM[['s fight.next]].", c.Name)
	}
	return g.Refuse("out_of_turn", "It is not %s's turn: the fight waits for %s.%s", c.Name, Names(g.Up()), prose.When(rule == "", " In the base game the party acts first."))
}

// Choose takes a vetted deed as a fighter's choice. Proceed carries it out when its time comes.
func (g *Game) Choose(d *Deed) {
	fighter := d.Actor.Fighter
	if d.Kind.Free {
		g.perform(d)
		return
	}
	declaring := g.Fight.Stage == StageDeclare
	if declaring && g.Declaring().Blind > 0 {
		fighter.Concealed++
		g.concealed = append(g.concealed, d.Deed)
		g.TellOnly(events.Audience{g.Seat.ID}, &events.ActionConcealed{Deed: d.Deed})
		return
	}
	if fighter.Intents = []events.Deed{cloneDeed(d.Deed)}; declaring && g.Recording() {
		g.Tell(&events.ActionDeclared{Deed: d.Deed})
	}
	for rule := range Each[Scheduler](g) {
		rule.Schedule(g, d)
	}
}

// reveal shows every blind choice.
func (g *Game) reveal() {
	choices := g.concealed
	g.revealIntents()
	for _, deed := range choices {
		fighter := g.Creature(deed.Character).Fighter
		fighter.Intents, fighter.Concealed = append(fighter.Intents, cloneDeed(deed)), 0
		g.Tell(&events.ActionDeclared{Deed: deed})
	}
}

// revealIntents opens the events that hold blind choices, so that every archive is whole again.
func (g *Game) revealIntents() {
	if len(g.concealed) == 0 {
		return
	}
	revealed := &events.Revealed{}
	for _, choice := range g.State.Pantry.Concealed {
		revealed.Seqs = append(revealed.Seqs, choice.Seq)
	}
	if len(revealed.Seqs) > 0 {
		g.Tell(revealed)
	}
	g.concealed, g.record.hidden = nil, nil
}

// Resolve ends the stating of intents. Whoever has none loses the round.
func (g *Game) Resolve() {
	g.Fight.Stage = StageAct
	for _, c := range g.fighters {
		if len(c.Fighter.Intents) == 0 || c.Helpless() && g.together() {
			c.Fighter.Actions = 0
		}
	}
	for rule := range Each[DeclarationFollower](g) {
		rule.Declared(g)
	}
}

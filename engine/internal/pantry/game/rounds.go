package game

import (
	"math"
	"slices"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/problem"
)

// Declaring says how a way of ordering turns has intents stated.
type Declaring struct {
	// Off is set if, with its present settings, it has none stated.
	Off bool
	// Revise lets an intent be changed until the round is resolved.
	Revise bool
	// Together has everything in the round happen at once: nobody falls until its end.
	Together bool
	// Blind is how many rounds' deeds are chosen at once, in secret.
	Blind int
	// Rank, if set, has the highest state theirs first.
	Rank func(*Creature) int
}

// Declaring returns how intents are stated under the rules in force.
func (g *Game) Declaring() Declaring {
	if rule, declares := Find[Declarer](g); declares {
		return rule.Declaring()
	}
	return Declaring{Off: true}
}

func (g *Game) together() bool { return g.Fight != nil && g.Declaring().Together }

// Proceed plays on until someone has something to decide.
func (g *Game) Proceed() {
	defer g.Under("")()
	for g.land() && g.Fight != nil {
		for _, c := range g.fighters {
			c.Fighter.Fallen = c.Fighter.Fallen && !c.Standing()
		}
		// What happens all at once is judged only when the round is over.
		if g.Fight.Stage != StageAct && g.Fight.Stage != stageClash || !g.together() {
			if g.decided() {
				continue
			}
			for rule := range Each[Watcher](g) {
				rule.Watch(g)
			}
			if g.decided() {
				continue
			}
		}
		if g.Fight.Up = nil; !g.step() {
			return
		}
	}
}

// step takes the fight one step on, or returns false if it must wait.
func (g *Game) step() bool {
	switch f := g.Fight; f.Stage {
	case StageDeclare:
		if f.Up = IDs(g.declarers()); len(f.Up) == 0 {
			g.reveal()
		}
		return false
	case StageAct:
		return g.act()
	case stageClash:
		g.settleFellings()
		f.Stage = stageClose
	case stageClose:
		g.endRound()
	default:
		if g.awaitsTableDice() {
			return false
		}
		g.beginRound()
	}
	return true
}

// awaitsTableDice lets a table that rolls for its foes roll for each round's order too.
func (g *Game) awaitsTableDice() bool {
	if !g.Recording() || g.State.Settings.FoeDice != events.FoeDiceTable {
		return false
	}
	order := g.Book.find(g.Book.Doing(OrderingTurns))
	return order != nil && len(order.Rolls) > 0 && !g.Typed(ForInitiative) && len(g.dice.cards) == 0
}

func (g *Game) beginRound() {
	f := g.Fight
	f.Round, f.Stage = f.Round+1, StageAct
	Mark(&f.Marks, markHurt, 0)
	if g.Book.Without(WithRounds) == "" {
		g.Tell(&events.RoundStarted{Round: f.Round})
	}
	_, ordered := Find[Orderer](g)
	for _, c := range g.fighters {
		if c.Fighter.Actions, c.Fighter.First = 1, false; !ordered {
			c.Fighter.Rank = count(c.Fighter.Side == events.SideParty)
		}
	}
	for rule := range Each[Orderer](g) {
		rule.Order(g)
	}
	for rule := range Each[RoundStarter](g) {
		rule.StartRound(g)
	}
	switch {
	case g.Declaring().Off:
	case len(g.declarers()) > 0:
		f.Stage = StageDeclare
	default:
		g.Resolve()
	}
}

func (g *Game) endRound() {
	for rule := range Each[RoundEnder](g) {
		rule.EndRound(g)
	}
	for _, c := range g.fighters {
		if !c.Standing() || c.Helpless() {
			c.Fighter.Intents = nil
		}
		g.leaveUnused(c.Fighter.Faces)
		c.Fighter.Surprised, c.Fighter.Faces = false, nil
		g.wearOff(c)
	}
	if g.Fight.Stage = StageBetween; g.Fight.Marks[markEnding] > 0 {
		g.EndFight("", "")
	}
}

func (g *Game) wearOff(c *Creature) {
	for i := len(c.Conditions) - 1; i >= 0; i-- {
		switch held := &c.Conditions[i]; {
		case held.Rounds > 1:
			held.Rounds--
		case held.Rounds == 1:
			if c.Fate == "" {
				g.Log("condition", c, "was no longer %s", held.Name)
			}
			c.Conditions = slices.Delete(c.Conditions, i, i+1)
		}
	}
}

// Highest keeps, in the same slice, the creatures that share the highest rank.
func Highest(creatures []*Creature, rank func(*Creature) int) []*Creature {
	best := math.MinInt
	for _, c := range creatures {
		best = max(best, rank(c))
	}
	return slices.DeleteFunc(creatures, func(c *Creature) bool { return rank(c) != best })
}

// Unacted returns the fighters who are ready and have an action left.
func (g *Game) Unacted() []*Creature {
	return Those(g.fighters, func(c *Creature) bool { return c.Fighter.Actions > 0 && g.Ready(c) })
}

func (g *Game) act() bool {
	const aheadOfAll = 1 << 20
	together := g.together()
	up := Highest(g.Unacted(), func(c *Creature) int {
		// When all happens at once, nobody is gone before the round's blows fall, whichever side is listed first.
		if intents := c.Fighter.Intents; together && len(intents) > 0 && intents[0].Do == DoFlee {
			return -aheadOfAll
		}
		return c.Fighter.Rank + aheadOfAll*count(c.Fighter.First)
	})
	if len(up) > 0 {
		for rule := range Each[Narrower](g) {
			up = rule.Narrow(g, up)
		}
	}
	for _, c := range up {
		if len(c.Fighter.Intents) > 0 {
			g.takeTurn(c)
			return true
		}
	}
	if len(up) > 0 {
		g.Fight.Up = IDs(up)
		return false
	}
	for rule := range Each[TurnGiver](g) {
		if rule.GiveTurn(g) {
			return true
		}
	}
	if !g.nextPhase() {
		g.Fight.Stage = stageClash
		for rule := range Each[Clasher](g) {
			rule.Clash(g)
		}
	}
	return true
}

func (g *Game) takeTurn(c *Creature) {
	d := g.Deed(c.Fighter.Intents[0])
	c.Fighter.Intents = c.Fighter.Intents[1:]
	g.UseAction(c)
	for rule := range Each[Phaser](g) {
		if d.Phase = rule.Phase(d); d.Phase > 0 {
			place := len(g.Fight.Postponed)
			for place > 0 && g.Fight.Postponed[place-1].Phase > d.Phase {
				place--
			}
			g.Fight.Postponed = slices.Insert(g.Fight.Postponed, place, d.Deed)
			if g.Recording() && g.Declaring().Off {
				g.Tell(&events.ActionDeclared{Deed: d.Deed})
			}
			return
		}
	}
	g.perform(d)
}

// UseAction spends one of a fighter's actions.
func (g *Game) UseAction(c *Creature) {
	c.Fighter.Actions, c.Fighter.First, g.Fight.Last = max(c.Fighter.Actions-1, 0), false, c.ID
	for rule := range Each[TurnFollower](g) {
		rule.AfterTurn(g, c)
	}
}

// nextPhase carries out the earliest deed that waits for its phase, if there is one.
func (g *Game) nextPhase() bool {
	if len(g.Fight.Postponed) == 0 {
		return false
	}
	d := g.Deed(g.Fight.Postponed[0])
	g.Fight.Postponed = g.Fight.Postponed[1:]
	if g.CanFinish(d.Actor) {
		g.perform(d)
	}
	return true
}

// Next moves the fight on when it waits for the GM. With skip, those it waits for lose their action.
func (g *Game) Next(skip bool) error {
	f := g.Fight
	switch {
	case f.Stage == StageBetween:
		g.beginRound()
	case len(f.Up) > 0 && !skip:
		waits := problem.Refuse("fighters_waiting", `The fight waits for %s.[[ Send "skip": true to go on without them.]]`, Names(g.Up()))
		return problem.Offer(waits, "Go on without them", map[string]any{"skip": true})
	case f.Stage == StageDeclare:
		g.reveal()
		g.Resolve()
	default:
		for _, c := range g.Up() {
			g.Log("skip", c, "lost the turn")
			g.UseAction(c)
		}
	}
	return nil
}

// Up returns the fighters that the fight waits for.
func (g *Game) Up() []*Creature {
	return Those(g.fighters, func(c *Creature) bool { return slices.Contains(g.Fight.Up, c.ID) })
}

package game

import (
	"cmp"
	"slices"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/text/prose"
)

// The stages of a round.
const (
	StageDeclare = "declare"
	StageAct     = "act"
	stageClash   = "clash"
	stageClose   = "close"
	// StageBetween waits for the table's own dice to order the next round.
	StageBetween = "between"
)

// MaxFighters is the size of the largest fight.
const MaxFighters = 60

const (
	markHurt   = "hurt"
	markEnding = "ending"
)

// SideWords names a side in a sentence.
func SideWords(side string) string { return "the " + side }

// Opposite returns the other side.
func Opposite(side string) string {
	return Either(side == events.SideParty, events.SideFoes, events.SideParty)
}

// Sides lists the two sides.
var Sides = []string{events.SideParty, events.SideFoes}

// Fighters returns everyone who is or was in the fight.
func (g *Game) Fighters() []*Creature { return g.fighters }

// Side returns everyone who is or was on one side.
func (g *Game) Side(side string) []*Creature {
	return Those(g.fighters, func(c *Creature) bool { return c.Fighter.Side == side })
}

// TookPart reports whether a fighter has been able to stand at any time in the fight.
func (c *Creature) TookPart() bool { return !c.Fighter.Fallen || c.Standing() }

// StandingOn returns those of one side who are still in the fight.
func (g *Game) StandingOn(side string) []*Creature {
	return Those(g.fighters, func(c *Creature) bool { return c.Fighter.Side == side && c.Standing() })
}

// Enemies returns those who are still in the fight against a fighter.
func (g *Game) Enemies(c *Creature) []*Creature { return g.StandingOn(Opposite(c.Fighter.Side)) }

// Ready reports whether a fighter could act in this round.
func (g *Game) Ready(c *Creature) bool {
	return !c.Fighter.Surprised && g.CanFinish(c) && (!c.Helpless() || len(c.Fighter.Intents) > 0)
}

// CanFinish reports whether a fighter can carry out a deed that is under way.
// In a round that happens all at once, being made helpless does not stop it.
func (g *Game) CanFinish(c *Creature) bool {
	return c.InReach() && !c.Down && (!c.Helpless() || g.Fight.Stage != StageDeclare && g.together())
}

// Hurt reports whether anyone has taken damage in this round.
func (g *Game) Hurt() bool { return g.Fight.Marks[markHurt] > 0 }

// StartFight opens a fight between characters that have been vetted. Proceed plays it.
func (g *Game) StartFight(started *events.FightStarted) {
	g.Fight = &events.Fight{ID: g.Announce(started), Stage: StageBetween, Planned: started.Planned, Aware: started.Aware}
	for i, side := range [][]string{started.Party, started.Foes} {
		for _, id := range side {
			g.enlist(g.Creature(id), Sides[i])
		}
	}
	g.rescale()
	for rule := range Each[Joiner](g) {
		for _, c := range g.fighters {
			rule.Join(g, c, started.Distance)
		}
	}
	for _, side := range Sides {
		surprised := started.Surprise == side
		if started.Surprise == "roll" {
			face := g.Die(ForSurprise, nil, 6)
			surprised = face <= 2
			g.Say(nil, "Surprise for %s: d6 (%d); 1 or 2 surprises.", SideWords(side), face)
			g.Judged(events.Likelihood{Ways: 4, OutOf: 6}, !surprised)
		}
		if surprised {
			g.Happen("surprise", nil, "%s %s taken by surprise", SideWords(side), Either(side == events.SideParty, "was", "were"))
			for _, c := range g.Side(side) {
				c.Fighter.Surprised = true
			}
		}
	}
	g.beginRound()
}

func (g *Game) enlist(c *Creature, side string) {
	c.Fighter = &events.Fighter{Character: c.ID, Side: side, Fallen: !c.Standing() && g.Since(RulesWithFallen)}
	g.Fight.Fighters, g.fighters = append(g.Fight.Fighters, c.Fighter), append(g.fighters, c)
	if g.Recording() {
		g.decision.Enter(c.ID)
	}
}

// Join adds a latecomer to the fight, or brings back one who fled. It acts from the next round.
func (g *Game) Join(c *Creature, side, distance string) {
	if c.Fighter == nil {
		g.enlist(c, side)
	}
	c.Fighter.Side, c.Fighter.Fled, c.Fighter.Actions, c.Fighter.Intents = side, false, 0, nil
	for rule := range Each[Joiner](g) {
		rule.Join(g, c, distance)
	}
}

// Flee takes a fighter out of the fight.
func (g *Game) Flee(c *Creature, text string) {
	c.Fighter.Fled = true
	g.Tell(&events.CreatureFled{Character: c.ID, Rule: g.rule, Text: text})
}

// rescale puts the rules for the fight's scale in force.
func (g *Game) rescale() {
	rule, scaled := Find[Scaler](g)
	if !scaled {
		return
	}
	usual := g.Book
	name, change := rule.Scale(g)
	if usual.scales[name] == nil {
		book, err := usual.Amend(change)
		if err != nil {
			return // The settings were vetted when they were adopted.
		}
		if book.usual = usual; usual.scales == nil {
			usual.scales = map[string]*Book{}
		}
		usual.scales[name] = book
	}
	g.Book = usual.scales[name]
}

// EndAfterRound has the fight end with the round, and neither side win.
func (g *Game) EndAfterRound() { Mark(&g.Fight.Marks, markEnding, 1) }

// EndFight closes the fight.
func (g *Game) EndFight(winner, text string) {
	g.blows, g.Prompt = nil, nil
	g.settleFellings()
	g.revealIntents()
	g.Tell(&events.FightEnded{Fight: g.Fight.ID, Winner: winner, Rounds: g.Fight.Round, Text: text})
	for rule := range Each[FightEnder](g) {
		rule.EndFight(g, winner)
	}
	g.Outcome = Outcome{Winner: winner, Rounds: g.Fight.Round}
	for _, c := range g.fighters {
		c.Fighter = nil
		c.Conditions = slices.DeleteFunc(c.Conditions, func(held events.Condition) bool { return held.Rounds > 0 })
	}
	g.Book = cmp.Or(g.Book.usual, g.Book)
	g.Fight, g.fighters = nil, nil
}

// An Outcome is how a fight ended.
type Outcome struct {
	Winner string
	Rounds int
}

// decided ends the fight if a side has nobody left.
func (g *Game) decided() bool {
	var party, foes bool
	for _, c := range g.fighters {
		if c.Standing() {
			party, foes = party || c.Fighter.Side == events.SideParty, foes || c.Fighter.Side == events.SideFoes
		}
	}
	if party && foes {
		return false
	}
	g.EndFight(prose.When(party, events.SideParty)+prose.When(foes, events.SideFoes), "")
	return true
}

package rules

import (
	"github.com/skald-journal/skald/engine/internal/pantry/game"
	"github.com/skald-journal/skald/events"
)

// rollsForOrder is embedded in the rules that roll for order, and holds what they add to the dice.
type rollsForOrder struct {
	Bonuses []string `json:"bonuses" max:"8" enum:"dexterity,intelligence,wisdom,light-weapon,reach,plan,awareness,experience" doc:"What adds to the roll: an ability; 1 for a light or a long weapon, the side with a plan or the better view; 1 for every two levels."`
}

func adding(bonuses ...string) rollsForOrder {
	return rollsForOrder{Bonuses: append([]string{}, bonuses...)}
}

var initiativeRolls = list(game.ForInitiative)

func (r rollsForOrder) bonus(g *game.Game, c *game.Creature) (sum game.Sum) {
	for _, name := range r.Bonuses {
		amount := c.Modifier(name)
		switch name {
		case "light-weapon":
			amount = flag(game.Tagged(c.Weapon(), "light"))
		case "reach":
			amount = flag(game.Tagged(c.Weapon(), "long"))
		case "plan":
			amount = flag(g.Fight.Planned == c.Fighter.Side)
		case "awareness":
			amount = flag(g.Fight.Aware == c.Fighter.Side)
		case "experience":
			amount = c.Level / 2
		}
		sum.Add(g, amount, g.Term(name))
	}
	return sum
}

// sideBonus is that of the side's best.
func (r rollsForOrder) sideBonus(g *game.Game, side string) (best game.Sum) {
	for i, c := range g.StandingOn(side) {
		if sum := r.bonus(g, c); i == 0 || sum.Total > best.Total {
			best = sum
		}
	}
	return best
}

// rollFor rolls one fighter's initiative.
func (r rollsForOrder) rollFor(g *game.Game, c *game.Creature, sides int) int {
	sum, face := r.bonus(g, c), g.Die(game.ForInitiative, c, sides)
	g.Say(c, "Initiative of %s: d%d (%d)%s = %d.", c.Name, sides, face, sum.Words, face+sum.Total)
	return face + sum.Total
}

// contest has both sides roll until one is higher, and returns that side and by how much.
func (r rollsForOrder) contest(g *game.Game, sides int) (winner string, by int) {
	party, foes := r.sideBonus(g, events.SideParty), r.sideBonus(g, events.SideFoes)
	for by == 0 {
		ours, theirs := g.Die(game.ForInitiative, nil, sides), g.Die(game.ForInitiative, nil, sides)
		by = ours + party.Total - theirs - foes.Total
		winner = game.Either(by > 0, events.SideParty, events.SideFoes)
		g.Say(nil, "Initiative: the party d%d (%d)%s, the foes d%d (%d)%s: %s.", sides, ours, party.Words, sides, theirs, foes.Words,
			game.Either(by == 0, "a tie, rolled again", game.SideWords(winner)+" first"))
	}
	return winner, max(by, -by)
}

// partyFirst is the mark of which side leads: 1 for the party, and -1 for the foes.
const partyFirst = "party first"

func setLeader(g *game.Game, side string) {
	game.Mark(&g.Fight.Marks, partyFirst, game.Either(side == events.SideParty, 1, -1))
}

func leader(g *game.Game) string {
	return game.Either(g.Fight.Marks[partyFirst] > 0, events.SideParty, events.SideFoes)
}

// rankBySide has the leading side act first.
func rankBySide(g *game.Game) {
	first := leader(g)
	for _, c := range g.Fighters() {
		c.Fighter.Rank = flag(c.Fighter.Side == first)
	}
}

func ready(g *game.Game) []*game.Creature { return game.Those(g.Fighters(), g.Ready) }

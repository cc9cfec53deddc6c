package rules

import (
	"fmt"
	"slices"

	"github.com/skald-journal/skald/engine/internal/pantry/game"
	"github.com/skald-journal/skald/events"
)

func init() {
	game.Register(game.Entry{
		ID: "pooled-combat", Name: "Pooled combat", Chapter: game.Combat, Job: game.ResolvingAttacks, Rolls: list(forPool),
		Uses: uses(game.WithRounds), Removes: uses(game.WithAttackRoll, game.WithDamageRoll),
		Summary: "Everyone who attacks or is attacked puts d6s in their side's pool, unless surprised or helpless, and both pools are thrown as the round ends. The losers share the difference as damage, or take a d6 for each success that they fell short.",
	}, &pooledCombat{Dice: "hit-dice", Count: "sum", Target: 5})
}

type pooledCombat struct {
	Dice   string `json:"dice" enum:"hit-dice,strength" doc:"A die for each hit die, or for every 5 points of strength and each hit die after the first."`
	Count  string `json:"count" enum:"sum,successes" doc:"How a pool is read."`
	Target int    `json:"target" min:"2" max:"6" doc:"This face or higher is a success."`
}

// pooled marks how a fighter came into the round's clash.
const (
	pooled    = "in the pool"
	defending = 1
	attacking = 2
)

func (*pooledCombat) VetDeed(g *game.Game, d *game.Deed) error {
	if d.Kind.Attacks && (d.Edge != events.Edge{} || d.On[0].Fighter.Side == d.Actor.Fighter.Side) {
		return g.Refuse("no_roll", "An attack only adds to the pool against the other side. Nothing else can be put into it.")
	}
	return nil
}

func (*pooledCombat) Strike(g *game.Game, b *game.Blow) bool {
	game.Mark(&b.From.Fighter.Marks, pooled, attacking)
	game.Mark(&b.To.Fighter.Marks, pooled, max(b.To.Fighter.Marks[pooled], defending))
	happened := g.Happen("pool", b.From, "went for")
	happened.Other, happened.Words, happened.Bookkeeping = b.To.ID, b.Text, b.Text == ""
	b.Stopped = true
	return true
}

func (r *pooledCombat) Clash(g *game.Game) {
	inPool := func(c *game.Creature) bool { return c.Fighter.Marks[pooled] > 0 && c.InReach() && !c.Down }
	party, foes := game.Those(g.Side(events.SideParty), inPool), game.Those(g.Side(events.SideFoes), inPool)
	// The surprised and the helpless share the damage, and add no dice.
	able := func(c *game.Creature) bool {
		return g.Ready(c) || c.Fighter.Marks[pooled] == attacking && g.CanFinish(c)
	}
	ours, theirs := game.Those(party, able), game.Those(foes, able)
	for _, c := range g.Fighters() {
		game.Mark(&c.Fighter.Marks, pooled, 0)
	}
	if len(party) == 0 || len(foes) == 0 {
		return
	}
	lead := r.throw(g, ours) - r.throw(g, theirs)
	if lead == 0 {
		g.Happen("clash", nil, "neither side gave ground")
		return
	}
	winners, losers := game.Either(lead > 0, ours, theirs), game.Either(lead > 0, foes, party)
	lead = max(lead, -lead)
	g.Say(nil, "%s by %d.", game.Either(losers[0] == foes[0], "The party wins", "The foes win"), lead)
	g.Happen("clash", nil, "%s had the better of the clash", game.SideWords(winners[0].Fighter.Side))
	for i, share := range game.ShareOut(lead, len(losers)) {
		from := winners[i%len(winners)]
		b := g.Deal("pooled-combat", from, losers[i], "")
		b.Weapon = from.Weapon()
		b.With, b.Harm = b.Weapon.Name, b.Weapon.Harm
		b.SetDamage(game.Either(r.Count == "sum", game.Formula{Plus: share}, game.Formula{Count: share, Sides: 6}))
	}
}

const forPool = "pool"

func (r *pooledCombat) size(c *game.Creature) int {
	return game.Either(r.Dice == "strength", max(c.Score(game.Strength)/5, 1)+c.Level-1, c.Level)
}

func (r *pooledCombat) OwnDice(c *game.Creature) (string, []int) {
	return forPool, slices.Repeat([]int{6}, max(r.size(c), 0))
}

func (r *pooledCombat) throw(g *game.Game, side []*game.Creature) (total int) {
	var faces []int
	for _, c := range side {
		faces = append(faces, g.Dice(forPool, c, r.size(c), 6)...)
	}
	for _, face := range faces {
		total += game.Either(r.Count == "sum", face, flag(face >= r.Target))
	}
	if g.Recording() && len(side) > 0 {
		g.Say(nil, "The pool of %s: %s gives %d.", game.Names(side), game.Faces(faces), total)
	}
	return total
}

func (r *pooledCombat) Figure(c *game.Creature) (label, value string) {
	return "Pool", fmt.Sprint(r.size(c), "d6")
}

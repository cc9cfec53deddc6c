package game

import (
	"slices"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/text/prose"
	"github.com/skald-journal/skald/projections"
)

// shownHitPoints returns a creature's hit points as the table is told them, counting an excess of damage that has yet to tell.
func (g *Game) shownHitPoints(c *Creature, blow *events.Felling) *int {
	if c.Veiled || c.Unused {
		return nil
	}
	if rule, sinks := g.sinker(c); sinks && blow != nil && !blow.Deadly {
		return new(rule.Sunk(c, blow.Excess))
	}
	return new(c.HP)
}

// sinker returns the rule that takes a creature below zero, if one does.
func (g *Game) sinker(c *Creature) (Sinker, bool) {
	rule, sinks := Find[Sinker](g)
	return rule, sinks && !c.IsMonster() && g.Since(RulesWithTrueHealth)
}

// Vigour returns the hit points that a creature has left and can have, with every pool but armour.
func (c *Creature) Vigour() (left, most int) {
	c.useHealth()
	left, most = c.HP, c.MaxHP
	for _, pool := range c.Pools {
		if !pool.Worn {
			left, most = left+pool.Left, most+pool.Max
		}
	}
	return left, most
}

// Wounds returns how many hit points healing could give back.
func (c *Creature) Wounds() int {
	left, most := c.Vigour()
	return most - left
}

// Pool returns the pool with this name, or nil.
func (c *Creature) Pool(name string) *events.Pool {
	for i := range c.Pools {
		if c.Pools[i].Name == name {
			return &c.Pools[i]
		}
	}
	return nil
}

// RemovePool takes a pool off the sheet.
func (c *Creature) RemovePool(name string) {
	c.Pools = slices.DeleteFunc(c.Pools, func(pool events.Pool) bool { return pool.Name == name })
}

// drain takes points from the pools, the last first, and returns what they could not give.
func (c *Creature) drain(points int, worn bool) int {
	for i := len(c.Pools) - 1; i >= 0; i-- {
		if pool := &c.Pools[i]; worn || !pool.Worn {
			taken := min(pool.Left, points)
			pool.Left, points = pool.Left-taken, points-taken
		}
	}
	return points
}

func (g *Game) absorb(b *Blow) (excess int, zero bool) {
	c := b.To
	c.useHealth()
	damage := c.drain(b.Damage, b.Armed())
	if damage == 0 {
		return 0, false
	}
	for rule := range Each[Absorber](g) {
		excess, zero = rule.Absorb(g, b, damage)
		return excess, zero
	}
	taken := min(damage, max(c.HP, 0))
	c.HP -= taken
	return damage - taken, c.HP <= 0
}

// fell decides what becomes of a creature with nothing left.
func (g *Game) fell(c *Creature, blow events.Felling) {
	if !c.IsMonster() && !blow.Deadly {
		for rule := range Each[ZeroRule](g) {
			rule.AtZero(g, c, blow)
			return
		}
	}
	if c.IsMonster() || c.Down || blow.Deadly {
		g.Kill(c, blow.By)
	} else {
		g.KnockDown(c, blow.By)
	}
}

// settleFellings has those fall whose fall waited for the end of the round.
func (g *Game) settleFellings() {
	for _, c := range g.fighters {
		if g.together() {
			c.useHealth()
		}
		if blow := c.Felling; blow != nil {
			if c.Felling = nil; c.Fate == "" {
				g.fell(c, *blow)
				g.Refresh(c)
			}
		}
	}
}

// KnockDown puts a creature out of action until it is healed.
func (g *Game) KnockDown(c *Creature, by string) {
	if !c.Down {
		c.Down = true
		g.Tell(&events.CreatureFell{Character: c.ID, By: by, Rule: g.rule})
	}
}

// Kill takes a creature out of play. If the GM brings it back, it is down until healed.
func (g *Game) Kill(c *Creature, by string) {
	c.Fate, c.Down, c.HP = projections.Dead, true, 0
	g.Tell(&events.CreatureFell{Character: c.ID, By: by, Rule: g.rule, Dead: true})
	g.Tell(&events.CharacterDied{Character: c.ID})
}

// Heal gives back hit points, and then fills the pools. By may be nil.
func (g *Game) Heal(c *Creature, amount int, by *Creature, cause string) {
	c.useHealth()
	left := amount
	if _, sinks := g.sinker(c); sinks && c.Felling != nil {
		made := min(left, c.Felling.Excess)
		c.Felling.Excess, left = c.Felling.Excess-made, left-made
	}
	mended := min(left, c.MaxHP-c.HP)
	c.HP, left = c.HP+mended, left-mended
	for i := range c.Pools {
		if pool := &c.Pools[i]; !pool.Worn {
			given := min(left, pool.Max-pool.Left)
			pool.Left, left = pool.Left+given, left-given
		}
	}
	recovers := amount > 0 && c.HP > 0
	revived := recovers && c.Down
	if recovers && c.Felling != nil && !c.Felling.Deadly {
		c.Felling = nil
	}
	c.Down = c.Down && !revived
	healed := &events.HealingReceived{Cause: cause, Character: c.ID, Rule: g.rule, Amount: amount, Left: g.shownHitPoints(c, c.Felling), Revived: revived}
	if by != nil {
		healed.By = by.ID
	}
	g.Tell(healed)
	for rule := range Each[HealFollower](g) {
		rule.Healed(g, c, revived)
	}
	g.Refresh(c)
}

// CanSpend reports whether a creature could spend hit points and have one left.
func (c *Creature) CanSpend(points int) bool {
	left, _ := c.Vigour()
	return !c.Unused && c.HP > 0 && left > points
}

// SpendHitPoints takes hit points that a creature gives up of its own will, all but the last.
func (g *Game) SpendHitPoints(c *Creature, points int, why string) {
	c.HP -= min(c.drain(points, false), max(c.HP-1, 0))
	g.Log("spend", c, "spent %s %s", prose.Count(points, "hit point"), why)
	g.Refresh(c)
}

// SetHitDice gives a creature new hit dice. Its wounds stay as they were, but do not fell it.
func (g *Game) SetHitDice(c *Creature, dice []int) {
	deep := c.MaxHP - c.HP
	if c.HP > 0 || c.MaxHP == 0 {
		c.HP = max(Total(dice)-c.Wounds(), 1)
	}
	// The rule that split the old hit points into pools splits the new.
	c.Pools = slices.DeleteFunc(c.Pools, func(pool events.Pool) bool { return !pool.Worn })
	c.HitDice, c.MaxHP = dice, Total(dice)
	g.Refresh(c)
	// That takes wounds from the pools first, so those that went deeper are put back.
	for i := range c.Pools {
		if pool := &c.Pools[i]; !pool.Worn {
			moved := max(min(deep-(c.MaxHP-c.HP), c.HP-1, pool.Max-pool.Left), 0)
			c.HP, pool.Left = c.HP-moved, pool.Left+moved
		}
	}
	g.Refresh(c)
}

// ShareOut returns hit dice, one to a level, that come to so many hit points.
func ShareOut(points, level int) []int {
	dice := make([]int, min(max(level, 1), points))
	for i := range dice {
		dice[i] = points/len(dice) + count(i < points%len(dice))
	}
	return dice
}

// GrowHitDice gives a character a hit die for each level that lacks one.
func (g *Game) GrowHitDice(c *Creature) {
	c.useHealth()
	dice, given := slices.Clone(c.HitDice), false
	for rule := range Each[HitDieGiver](g) {
		dice, given = rule.HitDice(g, c), true
	}
	for !given && len(dice) < c.Level {
		dice = append(dice, c.HitDie/2+1)
	}
	g.SetHitDice(c, dice)
}

// maxConditions keeps a sheet, and so every event that holds it, small.
const maxConditions = 30

// Afflict gives a creature a condition, in place of any of the same name.
func (g *Game) Afflict(c *Creature, condition events.Condition) *events.Happened {
	c.Lift(condition.Name)
	c.Conditions = append(c.Conditions[max(len(c.Conditions)+1-maxConditions, 0):], condition)
	happened := g.Happen("condition", c, "was %s", condition.Name)
	g.Refresh(c)
	return happened
}

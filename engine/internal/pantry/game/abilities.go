package game

import "slices"

// The abilities.
const (
	Strength     = "strength"
	Dexterity    = "dexterity"
	Constitution = "constitution"
	Intelligence = "intelligence"
	Wisdom       = "wisdom"
	Charisma     = "charisma"
	Luck         = "luck"
)

// SixAbilities are those that every adventurer starts with, in the order that they are rolled.
var SixAbilities = []string{Strength, Dexterity, Constitution, Intelligence, Wisdom, Charisma}

// AllAbilities adds luck.
var AllAbilities = slices.Concat(SixAbilities, []string{Luck})

// The scales on which abilities are written, besides scores of 3 to 18.
const (
	ScaleBonus   = "bonus"
	ScaleDefence = "defence"
)

// AverageScore is the score of an ability that nobody rolled or chose.
const AverageScore = 10

// ScoreBonus returns what a score of 3 to 18 adds to a roll.
func ScoreBonus(score int) int {
	bonus := -3
	for _, least := range [...]int{4, 6, 9, 13, 16, 18} {
		if score >= least {
			bonus++
		}
	}
	return bonus
}

// ToScale writes a score of 3 to 18 on another scale.
func ToScale(scale string, score int) int {
	switch scale {
	case ScaleBonus:
		return ScoreBonus(score)
	case ScaleDefence:
		return min(max((score-7)/2, 1), 6)
	}
	return score
}

func toScore(scale string, value int) int {
	switch scale {
	case ScaleBonus:
		return [...]int{3, 5, 7, 10, 14, 17, 18}[min(max(value, -3), 3)+3]
	case ScaleDefence:
		return min(max(7+2*value, 3), 18)
	}
	return value
}

// Modifier returns what an ability adds to a roll: nothing, if it is not on the sheet.
func (c *Creature) Modifier(ability string) int {
	value, has := c.Abilities[ability]
	if has && c.Scale == "" {
		return ScoreBonus(value)
	}
	return value
}

// Score returns an ability as a score of 3 to 18, whatever its scale.
func (c *Creature) Score(ability string) int {
	if value, has := c.Abilities[ability]; has {
		return toScore(c.Scale, value)
	}
	return AverageScore
}

// SetAbility writes an ability on the sheet.
func (c *Creature) SetAbility(ability string, value int) { put(&c.Abilities, ability, value) }

// Listed returns the abilities on the sheet, in the usual order.
func (c *Creature) Listed() []string {
	return slices.DeleteFunc(slices.Clone(AllAbilities), func(ability string) bool {
		_, has := c.Abilities[ability]
		return !has
	})
}

// Shelve takes abilities off the sheet, and keeps them for Unshelve.
func (c *Creature) Shelve(abilities ...string) { move(&c.Abilities, &c.Shelved, abilities) }

// Unshelve puts shelved abilities back on the sheet.
func (c *Creature) Unshelve(abilities ...string) { move(&c.Shelved, &c.Abilities, abilities) }

// Rescale rewrites the abilities on another scale. One that has not changed since it was a score gets that score back.
func (c *Creature) Rescale(scale string) {
	if c.Scale == scale {
		return
	}
	var former map[string]int
	for _, values := range []map[string]int{c.Abilities, c.Shelved} {
		for ability, value := range values {
			score, known := c.Former[ability]
			if !known || ToScale(c.Scale, score) != value {
				score = toScore(c.Scale, value)
			}
			if values[ability] = ToScale(scale, score); scale != "" {
				put(&former, ability, score)
			}
		}
	}
	c.Scale, c.Former = scale, former
}

func put(values *map[string]int, key string, value int) {
	if *values == nil {
		*values = map[string]int{}
	}
	(*values)[key] = value
}

func move(from, to *map[string]int, keys []string) {
	for _, key := range keys {
		if value, has := (*from)[key]; has {
			delete(*from, key)
			put(to, key, value)
		}
	}
}

// VetAbility refuses an ability that is not on the sheet. A monster is average in all that it lacks.
func (g *Game) VetAbility(c *Creature, ability string) error {
	if _, has := c.Abilities[ability]; has || ability == "" || c.IsMonster() {
		return nil
	}
	for rule := range Each[Shelver](g) {
		if slices.Contains(rule.Shelves(), ability) {
			return g.Refuse("no_such_ability", "%s has no %s: the table plays without it.", c.Name, ability)
		}
	}
	return g.Refuse("no_such_ability", "%s has no %s.", c.Name, ability)
}

package thews

import (
	"cmp"
	"maps"
	"slices"

	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/internal/text/names"
	"github.com/skald-journal/skald/projections"
)

type createHero struct {
	decide.Persona
	Attributes *events.Attributes `json:"attributes" doc:"4, 8 and 12, one each."`
	Abilities  map[string]int     `json:"abilities" doc:"Two names, with 10 and 6."`
	Trait      string             `json:"trait,omitempty" max:"200" doc:"Needed, unless it is sent as played."`
}

func (c *createHero) Decide(d *decide.Decision) error {
	persona, unnamed := d.NewPersona(c.Persona, true)
	abilities, unable := heroAbilities(d, c.Name, c.Abilities)
	odd := bendDice(d, c.Name, checkAttributes(*c.Attributes), c.Attributes.Warrior, c.Attributes.Sorcerer, c.Attributes.Explorer)
	if err := cmp.Or(d.Needs("hero.create", "trait", c.Trait), unnamed, odd, unable); err != nil {
		return err
	}
	d.Enter(d.Emit(&events.HeroCreated{Persona: persona, Attributes: *c.Attributes, Abilities: abilities, Trait: c.Trait}).ID)
	return nil
}

// bendDice bends a rule on which dice a sheet has, so long as they can be rolled.
func bendDice(d *decide.Decision, name string, refusal error, dice ...int) error {
	if slices.Min(dice) < 2 || slices.Max(dice) > traitDie {
		return refusal
	}
	return d.Bend(refusal, names.Clean(name))
}

func checkAttributes(a events.Attributes) error {
	dice := []int{a.Warrior, a.Sorcerer, a.Explorer}
	if slices.Sort(dice); !slices.Equal(dice, []int{4, 8, 12}) {
		return problem.Refuse("bad_attributes", "Warrior, Sorcerer and Explorer take a d4, a d8 and a d12, one each, not %d, %d and %d.", a.Warrior, a.Sorcerer, a.Explorer)
	}
	return nil
}

func heroAbilities(d *decide.Decision, hero string, typed map[string]int) ([]events.Ability, error) {
	if len(typed) > 2 || len(typed) < 2 && !d.AsPlayed {
		return nil, problem.Refuse("bad_abilities", "A hero has two abilities, a d10 and a d6, not %d.", len(typed))
	}
	return addAbilities(d, hero, nil, typed)
}

// addAbilities returns the abilities with the d10 first.
func addAbilities(d *decide.Decision, holder string, held []events.Ability, typed map[string]int) ([]events.Ability, error) {
	abilities := slices.Clone(held)
	for _, key := range slices.Sorted(maps.Keys(typed)) {
		name, err := decide.CleanName(key)
		if err != nil {
			return nil, err
		}
		die := typed[key]
		if die != 10 && die != 6 {
			odd := problem.Refuse("bad_abilities", "An ability is a d10 or a d6, and %s is a d%d.", name, die)
			if len(abilities) == 2 || bendDice(d, holder, odd, die) != nil {
				return nil, odd
			}
		}
		for _, other := range abilities {
			if other.Die == die || names.Same(other.Name, name) {
				return nil, problem.Refuse("bad_abilities", "%s clashes with %s (d%d). The two abilities have different names, and one is a d10 and the other a d6.", name, other.Name, other.Die)
			}
		}
		abilities = append(abilities, events.Ability{Name: name, Die: die})
	}
	slices.SortFunc(abilities, func(a, b events.Ability) int { return b.Die - a.Die })
	return abilities, nil
}

type createFoe struct {
	decide.Persona
	Rank      string         `json:"rank" enum:"minor,major"`
	Die       *int           `json:"die" doc:"4, 6, 8, 10 or 12."`
	Count     *int           `json:"count,omitempty" min:"1" max:"100" doc:"The size of a group of minors."`
	Abilities map[string]int `json:"abilities,omitempty" doc:"A major's d10 and d6. They may be named later."`
	Wants     string         `json:"wants,omitempty"`
}

func (c *createFoe) Decide(d *decide.Decision) error { return c.create(d, false) }

func (c *createFoe) create(d *decide.Decision, ally bool) error {
	persona, unnamed := d.NewPersona(c.Persona, names.LooksProper(c.Name))
	abilities, unable := addAbilities(d, c.Name, nil, c.Abilities)
	count := *cmp.Or(c.Count, new(1))
	if err := cmp.Or(unnamed, checkRank(c.Rank, count, len(c.Abilities)), bendDice(d, c.Name, checkDie(*c.Die), *c.Die), unable); err != nil {
		return err
	}
	made := d.Emit(&events.FoeCreated{Persona: persona, Rank: c.Rank, Die: *c.Die, Count: count, Abilities: abilities, Wants: c.Wants, Ally: ally})
	if ally {
		d.Enter(made.ID)
	}
	return nil
}

func checkRank(rank string, count, abilities int) error {
	switch {
	case rank == events.KindMajor && count > 1:
		return problem.Refuse("major_group", "A major is always a single character. Only minors come in groups.")
	case rank != events.KindMajor && abilities > 0:
		return problem.Refuse("bad_abilities", "A minor has one die for everything. Only a major has abilities.")
	}
	return nil
}

func checkDie(die int) error {
	if !slices.Contains([]int{4, 6, 8, 10, 12}, die) {
		return problem.Refuse("bad_die", "A GM's character has a d4, d6, d8, d10 or d12, not a d%d.", die)
	}
	return nil
}

type createAlly struct{ createFoe }

func (c *createAlly) Decide(d *decide.Decision) error { return c.create(d, true) }

type nameAbility struct {
	Foe  string `json:"foe"`
	Name string `json:"name" max:"100"`
	Die  *int   `json:"die" doc:"10 or 6."`
}

func (c *nameAbility) Decide(d *decide.Decision) error {
	foe, err := d.Character(c.Foe)
	if err != nil {
		return err
	}
	if foe.Kind != events.KindMajor {
		return problem.Refuse("not_a_major", "%s is not a major. Only a major's abilities are named in play.", foe.Name)
	}
	if _, err := addAbilities(d, foe.Name, foe.Abilities, map[string]int{c.Name: *c.Die}); err != nil {
		return err
	}
	d.Emit(&events.AbilityNamed{Character: foe.ID, Ability: events.Ability{Name: names.Clean(c.Name), Die: *c.Die}})
	return nil
}

// carry brings a hero with their tokens, bonuses and injuries, which last from one session to the next.
func carry(_ *projections.State, c *projections.Character) []map[string]any {
	abilities := map[string]int{}
	for _, ability := range c.Abilities {
		abilities[ability.Name] = ability.Die
	}
	var made map[string]any
	if isHero(c) {
		made = decide.Remake("hero.create", c, map[string]any{"attributes": c.Attributes, "abilities": abilities, "trait": c.Trait})
	} else {
		made = decide.Remake("foe.create", c, map[string]any{"rank": c.Kind, "die": c.Die, "count": max(c.Count, 1), "abilities": abilities, "wants": c.Wants})
		if c.Ally {
			made["type"] = "ally.create"
		}
	}
	made["as_played"] = true // A sheet that came from notes may have gaps, or odd dice.
	if c.Tokens+len(c.Injuries)+len(c.Bonuses) == 0 {
		return []map[string]any{made}
	}
	var injuries []string
	for _, injury := range c.Injuries {
		injuries = append(injuries, injury.Text)
	}
	var bonuses []addedBonus
	for _, bonus := range c.Bonuses {
		bonuses = append(bonuses, addedBonus{For: bonus.For, Amount: bonus.Amount})
	}
	kept := map[string]any{"type": "sheet.correct", "character": c.Name, "reason": "Carried over from an earlier campaign", "add_injuries": injuries, "add_bonuses": bonuses}
	if isHero(c) {
		kept["tokens"] = c.Tokens
	}
	return []map[string]any{made, kept}
}

package thews

import (
	"cmp"
	"slices"

	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/projections"
)

// typedRoll is the input of a roll that was made at the table.
type typedRoll struct {
	Faces  []int `json:"faces,omitempty" doc:"Physical dice: the attribute, the abilities as listed, the d20."`
	Result *int  `json:"result,omitempty" min:"-1000" max:"1000" doc:"The result alone, with its modifiers, when the faces were not kept."`
}

// seen is embedded in the commands that roll in a conflict.
type seen struct {
	meant
	throws
	decide.Entropy
}

type choose struct {
	Hero         string     `json:"hero"`
	Attribute    string     `json:"attribute,omitempty" enum:"warrior,sorcerer,explorer" doc:"Needed, except for lore or a result given alone."`
	Abilities    []string   `json:"abilities,omitempty"`
	AgainstTrait bool       `json:"against_trait,omitempty" doc:"Add the d20: once a scene."`
	Bonuses      []string   `json:"bonuses,omitempty" doc:"Their wording or ids."`
	Hampered     []hampered `json:"hampered,omitempty"`
	Intent       string     `json:"intent,omitempty"`
	Harm         bool       `json:"harm,omitempty" doc:"Whether the hero means harm, in a fight."`
	typedRoll
	seen
}

func (c *choose) Decide(d *decide.Decision) error {
	chosen, err := c.choice(d)
	if err != nil {
		return err
	}
	d.Emit(chosen)
	return fallIfReady(d, chosen.Hero, c.Entropy)
}

// roller returns one of the acting seat's heroes who is in the conflict.
func roller(d *decide.Decision, conflict *projections.Conflict, ref string) (*projections.Character, error) {
	hero, err := asHero(d.Own(ref))
	if err == nil && conflict.Side(hero.ID) == "" {
		return nil, errNotInConflict(hero)
	}
	return hero, err
}

func (c *choose) choice(d *decide.Decision) (*events.DiceChosen, error) {
	conflict, err := c.within(d, unfallen)
	if err != nil {
		return nil, err
	}
	hero, err := roller(d, conflict, c.Hero)
	if err != nil {
		return nil, err
	}
	if conflict.Kind == events.Lore {
		c.Attribute = cmp.Or(c.Attribute, sorcerer)
	}
	abilities, badAbility := abilityDice(hero, c.Abilities)
	bonuses, badBonus := findBonuses(hero, c.Bonuses)
	staked, badInjury := hamperings(hero, c.Hampered)
	if err := cmp.Or(c.checkPool(d, hero), badAbility, badBonus, badInjury); err != nil {
		return nil, err
	}
	if d.AsPlayed && c.Result != nil && *c.Result > bestResult(hero, c.AgainstTrait) {
		_ = d.Bend(problem.Refuse("too_high", "%s's dice cannot give that.", hero.Name), hero.Name) // As played, it is never refused.
	}
	chosen := &events.DiceChosen{
		Conflict: conflict.ID, Hero: hero.ID, Attribute: c.Attribute, Abilities: abilities, AgainstTrait: c.AgainstTrait,
		Bonuses: bonuses, Hampered: staked, Intent: c.Intent, Harm: c.Harm,
		Nonce: d.Nonce(c.Entropy), Faces: c.Faces, Result: c.Result,
	}
	return chosen, c.checkTyped(d, heroHand(hero, *chosen))
}

// bestResult is the most that a hero could roll, with every bonus that they hold.
func bestResult(hero *projections.Character, againstTrait bool) int {
	best := max(hero.Attributes.Warrior, hero.Attributes.Sorcerer, hero.Attributes.Explorer)
	for _, ability := range hero.Abilities {
		best = max(best, ability.Die)
	}
	if againstTrait {
		best = traitDie
	}
	for _, bonus := range hero.Bonuses {
		best += bonus.Amount
	}
	return best
}

func (c *choose) checkPool(d *decide.Decision, hero *projections.Character) error {
	scene := d.State.Scene
	switch isLore := scene.Conflict.Kind == events.Lore; {
	case c.Attribute == "" && (c.Result == nil || c.Abilities != nil):
		return problem.In("attribute", problem.Malformed.New("missing_field", `[[conflict.roll: "attribute"|This]] is needed: warrior, sorcerer or explorer.`))
	case isLore && c.Attribute != sorcerer:
		return problem.Refuse("lore_needs_sorcerer", "Lore is always rolled with Sorcerer.")
	case isLore && (c.AgainstTrait || len(c.Hampered) > 0):
		return problem.Refuse("lore_is_plain", "Neither the d20 nor an injury counts in a lore roll.")
	case c.AgainstTrait && scene.UsedD20(hero.ID):
		return d.Bend(problem.Refuse("d20_used", "%s has already rolled the d20 in this scene. It comes back in the next.", hero.Name), hero.Name)
	}
	return nil
}

func findBonuses(hero *projections.Character, refs []string) ([]string, error) {
	var ids []string
	for _, ref := range refs {
		bonus, found := hero.FindBonus(ref)
		if !found {
			var held []string
			for _, bonus := range hero.Bonuses {
				held = append(held, bonus.For)
			}
			return nil, problem.Refuse("no_such_bonus", "%s has no [[bonus for %.100q|such bonus now]]. %s", hero.Name, ref, sheetHas(held))
		}
		if slices.Contains(ids, bonus.ID) {
			return nil, problem.Refuse("named_twice", "The bonus for %s is listed twice. Naming it once uses its whole stack.", bonus.For)
		}
		ids = append(ids, bonus.ID)
	}
	return ids, nil
}

func (t typedRoll) checkTyped(d *decide.Decision, h hand) error {
	if t.Faces == nil && t.Result == nil {
		return nil
	}
	if err := d.AllowTyped(); err != nil {
		return err
	}
	if t.Result != nil {
		if t.Faces != nil {
			return decide.ErrFacesAndResult
		}
		return nil
	}
	if len(t.Faces) != len(h.dice) {
		return problem.Refuse("wrong_faces", "%s rolls %s. Give one face for each, in that order: %d, not %d.", h.character.Name, h.describe(), len(h.dice), len(t.Faces))
	}
	for i, die := range h.dice {
		if _, err := decide.Typed(die.Sides, t.Faces[i]); err != nil {
			return problem.Within(h.character.Name, err)
		}
	}
	return nil
}

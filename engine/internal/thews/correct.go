package thews

import (
	"cmp"

	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/projections"
)

type addedBonus struct {
	For    string `json:"for"`
	Amount int    `json:"amount,omitempty" min:"1" max:"1000" doc:"1, if absent."`
}

type correct struct {
	decide.Correction
	Tokens         *int               `json:"tokens,omitempty" min:"0" max:"1000000"`
	Attributes     *events.Attributes `json:"attributes,omitempty"`
	Abilities      map[string]int     `json:"abilities,omitempty" doc:"Replaces them all."`
	Trait          string             `json:"trait,omitempty" max:"200"`
	Die            *int               `json:"die,omitempty"`
	Count          *int               `json:"count,omitempty" min:"1" max:"100" doc:"How many of a group are alive."`
	Standing       *int               `json:"standing,omitempty" min:"0" max:"100" doc:"How many of a group can act in the open scene."`
	Out            *bool              `json:"out,omitempty" doc:"Whether the character is out of the open scene."`
	AddInjuries    []string           `json:"add_injuries,omitempty"`
	RemoveInjuries []string           `json:"remove_injuries,omitempty" doc:"Their text or ids."`
	AddBonuses     []addedBonus       `json:"add_bonuses,omitempty"`
	RemoveBonuses  []string           `json:"remove_bonuses,omitempty" doc:"Their wording or ids."`
}

func (c *correct) Decide(d *decide.Decision) error {
	character, fix, err := c.Begin(d)
	if err != nil {
		return err
	}
	if err := cmp.Or(c.checkFields(d, character), c.dice(d, character, fix), c.standing(d, character, fix), c.removals(character, fix)); err != nil {
		return err
	}
	fix.Tokens, fix.Trait, fix.Count = c.Tokens, c.Trait, c.Count
	d.Emit(fix)
	for _, text := range c.AddInjuries {
		if text == "" || len(d.State.Character(character.ID).Injuries) >= maxInjuries {
			return problem.Refuse("bad_injury", "A sheet holds at most %d injuries, and each needs words.", maxInjuries)
		}
		d.Emit(&events.InjuryTaken{Text: text, Character: character.ID})
	}
	for _, added := range c.AddBonuses {
		added.Amount = max(added.Amount, 1)
		gainBonus(d, d.State.Character(character.ID), added, events.Cause{})
	}
	return nil
}

func (c *correct) checkFields(d *decide.Decision, character *projections.Character) error {
	hero, minor, major := isHero(character), character.Kind == events.KindMinor, character.Kind == events.KindMajor
	changes := 0
	for _, field := range []struct {
		name string
		// restakes is set for what an open conflict relies on.
		given, fits, restakes bool
	}{
		{"tokens", c.Tokens != nil, hero, false},
		{"trait", c.Trait != "", hero, false},
		{"add_bonuses", len(c.AddBonuses) > 0, hero, false},
		{"add_injuries", len(c.AddInjuries) > 0, hero || major, false},
		{"attributes", c.Attributes != nil, hero, true},
		{"abilities", len(c.Abilities) > 0, hero || major, true},
		{"die", c.Die != nil, minor || major || d.AsPlayed && !hero, true},
		{"count", c.Count != nil, minor, true},
		{"standing", c.Standing != nil, minor || major, true},
		{"out", c.Out != nil, hero || minor || major, true},
		{"remove_injuries", len(c.RemoveInjuries) > 0, hero || major, true},
		{"remove_bonuses", len(c.RemoveBonuses) > 0, hero, true},
	} {
		if !field.given {
			continue
		}
		if changes++; !field.fits {
			return problem.Refuse("field_unused", "%s is a %s, whose sheet has nothing [[for %q|of that kind]].", character.Name, character.Kind, field.name)
		}
		if err := engaged(d.State, character); err != nil && field.restakes {
			return err
		}
	}
	if changes == 0 {
		return problem.Refuse("no_change", `Say what to correct, such as [["tokens" or "remove_injuries"|tokens or injuries]].`)
	}
	return nil
}

func (c *correct) dice(d *decide.Decision, character *projections.Character, fix *events.SheetCorrected) (err error) {
	if len(c.Abilities) > 0 && isHero(character) {
		fix.Abilities, err = heroAbilities(d, character.Name, c.Abilities)
	} else {
		fix.Abilities, err = addAbilities(d, character.Name, nil, c.Abilities)
	}
	if fix.Attributes = c.Attributes; c.Attributes != nil {
		err = cmp.Or(err, checkAttributes(*c.Attributes))
	}
	if c.Die != nil {
		fix.Die, err = *c.Die, cmp.Or(err, bendDice(d, character.Name, checkDie(*c.Die), *c.Die))
	}
	return err
}

func (c *correct) standing(d *decide.Decision, character *projections.Character, fix *events.SheetCorrected) error {
	if c.Standing == nil && c.Out == nil {
		return nil
	}
	if _, err := d.OpenScene(); err != nil {
		return err
	}
	alive := *cmp.Or(c.Count, &character.Count)
	switch {
	case c.Standing != nil && (c.Out != nil || *c.Standing > alive):
		return problem.In("standing", problem.Refuse("out_of_range", `Give [["out", or else a "standing"|a number]] from 0 to %d.`, alive))
	case c.Standing != nil:
		fix.Down = new(alive - *c.Standing)
	case *c.Out:
		fix.Down = &alive
	default:
		fix.Down = new(0)
	}
	return decide.InPlay(character)
}

func (c *correct) removals(character *projections.Character, fix *events.SheetCorrected) (err error) {
	if fix.Removed, err = findBonuses(character, c.RemoveBonuses); err != nil {
		return err
	}
	for _, ref := range c.RemoveInjuries {
		id, err := findInjury(character, ref, fix.Removed)
		if err != nil {
			return err
		}
		fix.Removed = append(fix.Removed, id)
	}
	return nil
}

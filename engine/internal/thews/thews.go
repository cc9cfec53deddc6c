// Package thews applies the rules of Simon Carryer's On Mighty Thews. docs/thews.md lists the rulings.
package thews

import (
	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/projections"
)

const (
	// fixedTarget is what a dangerous or lore roll must meet.
	fixedTarget = 4
	traitDie    = 20
	hampering   = 2
	maxInjuries = 3
)

// Ruleset returns the thews ruleset.
func Ruleset() *decide.Ruleset {
	return &decide.Ruleset{
		Name: events.RulesetThews, Title: "On Mighty Thews", Summary: "Swords and sorcery, told by everyone at the table.",
		HasFoeDice: true, Preparable: []string{"foe.create", "ally.create"},
		Commands: []decide.Spec{
			decide.Define[createHero]("hero.create", decide.Players, "Make a hero, who joins the open scene."),
			decide.Define[createFoe]("foe.create", decide.GMOnly, "Make a minor or major foe, or a group of minors."),
			decide.Define[createAlly]("ally.create", decide.GMOnly, "Make a GM's character who is the heroes' friend, and joins the open scene."),
			decide.Define[nameAbility]("foe.ability", decide.GMOnly, "Name a major's ability in mid-play."),
			decide.Define[placePole]("map.pole", decide.Players, "Put a trait's pole on the map, or move it."),
			decide.Define[recordLore]("lore.record", decide.GMOnly, "Write down lore that was known before play began."),
			decide.Define[declare]("conflict.declare", decide.Players, "Open a conflict. A player may call only for their own lore roll."),
			decide.Define[join]("conflict.join", decide.Players, "Join a side before the dice fall."),
			decide.Define[leave]("conflict.leave", decide.Players, "Leave a conflict before the dice fall."),
			decide.Define[choose]("conflict.roll", decide.Players, "Choose a hero's dice, or choose again. All dice fall when the last hero has chosen."),
			decide.Define[oppose]("conflict.oppose", decide.GMOnly, "Type in the physical dice of the GM's characters."),
			decide.Define[reroll]("conflict.reroll", decide.Players, "Spend a token to roll a hero's dice again."),
			decide.Define[spend]("conflict.spend", decide.Players, "Spend a degree, or a free pick."),
			decide.Define[closeConflict]("conflict.close", decide.Players, "End the conflict, with any injuries that the GM gives."),
			decide.Define[cancel]("conflict.cancel", decide.Players, "Call a conflict off before the dice fall. A player may cancel only their own lore roll."),
			decide.Define[takeToken]("token.take", decide.Players, "Take the re-roll token offered to a hero who kept to their trait."),
			decide.Define[declineToken]("token.decline", decide.Players, "Turn down the re-roll token offered to a hero who did not keep to their trait."),
			decide.Define[correct]("sheet.correct", decide.GMOnly, "Mend a sheet directly, with a reason that the audit shows."),
		},
		IsHero:     isHero,
		Beat:       beat,
		Busy:       busy,
		Engaged:    engaged,
		Offers:     offers,
		Carry:      carry,
		Moves:      moves,
		MovesAbout: movesAbout,
	}
}

func isHero(c *projections.Character) bool { return c.Kind == events.KindHero }

func busy(state *projections.State) error {
	if state.Conflict() != nil {
		return problem.Refuse("conflict_open", "A conflict is open. Close [[or cancel it|it, or call it off,]] first.")
	}
	return nil
}

func engaged(state *projections.State, c *projections.Character) error {
	if conflict := state.Conflict(); conflict != nil && conflict.Side(c.ID) != "" {
		return problem.Refuse("in_conflict", "%s is in the open conflict. Leave or close it first.", c.Name)
	}
	return nil
}

func offers(state *projections.State, scene *projections.Scene) []string {
	var heroes []string
	for _, id := range scene.Everyone() {
		if c := state.Character(id); c != nil && isHero(c) && c.Status == "" && !scene.UsedD20(id) {
			heroes = append(heroes, id)
		}
	}
	return heroes
}

func asHero(c *projections.Character, err error) (*projections.Character, error) {
	if err != nil {
		return nil, err
	}
	if !isHero(c) {
		return nil, problem.Refuse("not_a_hero", "%s is not a hero.", c.Name)
	}
	return c, nil
}

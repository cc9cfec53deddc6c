// Package pantry is the ruleset for old-school games: the commands of a base
// game, and the house rules that Simon Carryer's The Home-brewer's Pantry catalogues.
package pantry

import (
	"slices"

	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/engine/internal/pantry/game"
	_ "github.com/skald-journal/skald/engine/internal/pantry/rules" // Each rule registers itself.
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/projections"
)

// specs lists the base game's commands and then the rules', in the order that their moves are offered.
func specs() []game.Spec {
	all := slices.Concat(fightCommands, taskCommands, exploringCommands, harmCommands, characterCommands, growthCommands, gearCommands, ruleCommands)
	for _, entry := range game.Catalogue() {
		all = append(all, entry.Commands...)
	}
	return all
}

// Ruleset returns the Pantry as the engine knows it.
func Ruleset() *decide.Ruleset {
	all := specs()
	ruleset := &decide.Ruleset{
		Name: events.RulesetPantry, Title: "The Home-brewer's Pantry", Summary: "Old-school dungeons, with house rules that you can change as you go.",
		// Monsters' hit points, blind choices and secret rolls all bear on what follows.
		SecretsMatter: true, Presets: presetOptions(), Preparable: []string{"monster.create"},
		Begin: begin, Beat: beat, Busy: busy, Engaged: engaged, EndSession: endSession, Carry: carry,
		IsHero:     func(c *projections.Character) bool { return c.Creature != nil && c.Kind != events.KindMonster },
		Moves:      func(d *decide.Decision) []decide.Move { return moves(all, d, "") },
		MovesAbout: func(d *decide.Decision, id string) []decide.Move { return moves(all, d, id) },
	}
	for _, spec := range all {
		ruleset.Commands = append(ruleset.Commands, spec.ForEngine())
	}
	return ruleset
}

// moves returns the main moves, or with a character's id those on its sheet.
func moves(all []game.Spec, d *decide.Decision, about string) (offered []decide.Move) {
	g, err := game.Open(d.State, d.Seat)
	if err != nil {
		return nil
	}
	c := g.Creature(about)
	for _, spec := range all {
		if c != nil {
			offered = append(offered, g.MovesOn(spec, c)...)
		} else if about == "" {
			offered = append(offered, tie(d, spec, g.Moves(spec))...)
		}
	}
	return offered
}

func busy(state *projections.State) error {
	switch action := state.Pantry.Action; {
	case action.Fight != nil:
		return game.OfferToEnd(problem.Refuse("fight_open", "A fight is going on.[[ The GM can end it with fight.end.]]"))
	case action.Prompt != nil:
		return game.Waiting(state)
	}
	return nil
}

func engaged(state *projections.State, c *projections.Character) error {
	action := state.Pantry.Action
	if action.Prompt != nil {
		return game.Waiting(state)
	}
	fighting := func(f *events.Fighter) bool { return f != nil && f.Character == c.ID && !f.Fled }
	if action.Fight != nil && c.Status == "" && slices.ContainsFunc(action.Fight.Fighters, fighting) {
		return problem.Refuse("fight_open", "%s is in the fight. The GM can take a character out of it with [[fight.leave|“Take someone out”]], or kill one with [[damage.deal|“Trap, fall or poison”]].", c.Name)
	}
	return nil
}

func endSession(d *decide.Decision) {
	// This fails only under rules that Skald cannot read, and they must not keep a session from ending.
	_ = game.Run(d, &game.Input{}, func(g *game.Game) error {
		for rule := range game.Each[game.SessionEnder](g) {
			rule.EndSession(g)
		}
		return nil
	})
}

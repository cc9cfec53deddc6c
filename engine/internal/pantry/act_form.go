package pantry

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/engine/internal/pantry/game"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/text/prose"
	"github.com/skald-journal/skald/projections"
)

// Moves gives each fighter who may choose one move, which offers only the deeds that the rules allow.
func (*act) Moves(g *game.Game, _ *game.Creature, plain decide.Move) (moves []decide.Move) {
	for _, c := range g.Fighters() {
		if !g.Holds(c) || !g.MayChoose(c) {
			continue
		}
		up := slices.Contains(g.Fight.Up, c.ID)
		moves = append(moves, decide.Move{
			Label: c.Name + game.Either(g.Fight.Stage == game.StageAct, " acts", game.Either(up, " declares", " thinks again")),
			Group: game.GroupFight, Urgent: up && g.Plays(c), Command: map[string]any{"type": plain.Command["type"], "character": c.ID},
			Seen: plain.Seen, Fields: []decide.Field{deedField(g, c, plain.Fields)},
		})
	}
	return moves
}

func (*act) Seen(g *game.Game, _ *game.Creature) (string, bool) {
	return prose.When(g.Fight.Stage == game.StageDeclare && g.Declaring().Blind > 0, "Only you see this, until everyone has chosen."), false
}

// deedField starts at an attack, or at what leads to one. If there is neither it starts at nothing, so that one tap cannot waste the turn.
func deedField(g *game.Game, c *game.Creature, common []decide.Field) decide.Field {
	deeds := decide.Choice.Ask("do", "Deed").Needed()
	likeliest := cmp.Or(g.Engage(c, g.Enemies(c)), &game.Deed{})
	for _, kind := range g.DeedKinds() {
		if slices.ContainsFunc(g.Book.Entries(), func(rule *game.Entry) bool { return slices.Contains(rule.Supplants, kind.Name) }) {
			continue
		}
		aiming, possible := aimFields(g, c, kind, prose.When(kind == likeliest.Kind, likeliest.With))
		if !possible {
			continue
		}
		option := decide.Option{Value: kind.Name, Label: kind.Label, Fields: slices.Concat(aiming, g.DeedFaceFields(c, kind), extraFields(g, kind, common))}
		if kind == likeliest.Kind {
			deeds.Options, deeds.Default = slices.Insert(deeds.Options, 0, option), kind.Name
		} else {
			deeds.Options = append(deeds.Options, option)
		}
	}
	return deeds
}

// extraFields picks those of the command's own fields that a kind of deed can use.
func extraFields(g *game.Game, kind *game.DeedKind, common []decide.Field) (fields []decide.Field) {
	rolls := kind.Attacks && g.Book.Without(game.WithAttackRoll) == "" || kind.Tests && kind.Name != game.DoCast
	for _, field := range common {
		switch {
		case field.Kind == decide.Faces || field.Name == "cards":
		case field.Name == "text":
			field.More = kind.Aim != game.AtNobody
			fields = append(fields, field)
		case rolls, field.Name == "spend" && (kind.Attacks || kind.Tests):
			fields = append(fields, field)
		}
	}
	return fields
}

// aimFields asks what a deed is done with, and under each answer whom that can be done to.
func aimFields(g *game.Game, c *game.Creature, kind *game.DeedKind, likeliest string) (fields []decide.Field, possible bool) {
	means := g.Options(kind.With, c)
	if len(means) == 0 {
		return targetFields(g, c, kind, "")
	}
	with := decide.Choice.Ask("with", prose.Capitalise(kind.With)).Needed()
	for _, option := range means {
		name := option.Value.(string)
		if option.Fields, possible = targetFields(g, c, kind, name); possible {
			if with.Options = append(with.Options, option); name == likeliest || with.Default == nil && kind.With != "item" {
				with.Default = name
			}
		}
	}
	// The one weapon in hand needs no asking, and the target must stay in view on a phone.
	if len(with.Options) == 1 && kind.Attacks && with.Default == c.Weapon().Name {
		fields = with.Options[0].Fields
		fields[0].Label += " of the " + c.Weapon().Name
		return fields, true
	}
	return []decide.Field{with}, len(with.Options) > 0
}

// targetFields asks whom a deed is done to, out of those that the rules allow.
func targetFields(g *game.Game, c *game.Creature, kind *game.DeedKind, with string) (fields []decide.Field, possible bool) {
	allows := func(on ...string) bool {
		deed := events.Deed{Character: c.ID, Do: kind.Name, With: with, Targets: on, Text: "…"}
		paid := kind.Name == game.DoCast && c.Spell(with) != nil && g.Book.Has("hit-points-as-resource")
		return paid || g.VetDeed(g.Deed(deed)) == nil
	}
	if kind.Aim == game.AtNobody {
		return nil, allows()
	}
	hostile, most := true, 1
	if spell := c.Spell(with); kind.Name == game.DoCast && spell != nil {
		hostile, most = game.Harmful(*spell), spell.Targets
	} else if item := c.Item(with); kind.Name == game.DoUse && item != nil {
		hostile = item.Kind == game.Supply && item.Damage != ""
	}
	targets := game.Those(likeliestFirst(g, c, hostile), func(other *game.Creature) bool { return other.InReach() && allows(other.ID) })
	if len(targets) == 0 {
		return nil, allows() && !hostile
	}
	reachesEnemy := targets[0].Fighter.Side != c.Fighter.Side
	if hostile && !reachesEnemy && (kind.Attacks || !kind.Movement) {
		return nil, false
	}
	field := targetField(targets, most)
	if rule, measures := game.Find[game.Ranger](g); measures {
		for i, target := range targets {
			_, distance := rule.Apart(c, target)
			field.Options[i].Label += prose.When(target != c, " · "+distance)
		}
	}
	return []decide.Field{startingAtFirst(field)}, true
}

// likeliestFirst orders the fighters as targets: for harm the enemies who stand, and for help the actor and then friends.
func likeliestFirst(g *game.Game, c *game.Creature, hostile bool) []*game.Creature {
	rank := func(other *game.Creature) int {
		friend := other.Fighter.Side == c.Fighter.Side
		if hostile {
			return game.Either(friend, 2, game.Either(other.Standing(), 0, 1))
		}
		return game.Either(other == c, 0, game.Either(friend, 1, 2))
	}
	return slices.SortedStableFunc(slices.Values(g.Fighters()), func(a, b *game.Creature) int { return rank(a) - rank(b) })
}

// targetField asks for one of some targets, or for several.
func targetField(targets []*game.Creature, most int) decide.Field {
	if most > 1 {
		return decide.Choices.Ask("targets", fmt.Sprintf("Up to %d targets", most), game.Pick(targets)...).Needed()
	}
	field := decide.Choice.Ask("targets", "Target").Needed()
	for _, c := range targets {
		field.Options = append(field.Options, decide.Option{Value: []string{c.ID}, Label: c.Name})
	}
	return field
}

func startingAtFirst(field decide.Field) decide.Field {
	first := field.Options[0].Value
	return field.From(game.Either[any](field.Kind == decide.Choices, []any{first}, first))
}

// Moves asks for targets under each spell. A harmful one starts with none, and any other with its caster.
func (*castSpell) Moves(g *game.Game, c *game.Creature, plain decide.Move) []decide.Move {
	others := g.Everyone(func(other *projections.Character) bool { return other.ID != c.ID })
	plain.Fields = slices.DeleteFunc(plain.Fields, func(field decide.Field) bool { return field.Name == "targets" })
	spells := plain.Fields[slices.IndexFunc(plain.Fields, func(field decide.Field) bool { return field.Name == "spell" })].Options
	for i, spell := range c.Spells {
		if game.Harmful(spell) {
			spells[i].Fields = decide.Askable(targetField(others, spell.Targets))
		} else {
			spells[i].Fields = []decide.Field{startingAtFirst(targetField(append([]*game.Creature{c}, others...), spell.Targets))}
		}
	}
	return []decide.Move{plain}
}

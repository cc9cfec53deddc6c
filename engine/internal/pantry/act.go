package pantry

import (
	"cmp"
	"slices"
	"strings"

	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/engine/internal/pantry/game"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/text/prose"
)

type act struct {
	game.Input
	Character string   `json:"character" max:"100" form:"-"`
	Do        string   `json:"do,omitempty" max:"40" form:"-" doc:"attack (if left out), cast, use, move, flee, wait, other, or a deed that a rule adds."`
	Target    string   `json:"target,omitempty" max:"100" form:"-"`
	Targets   []string `json:"targets,omitempty" max:"20" form:"-" doc:"For a spell that touches several."`
	With      string   `json:"with,omitempty" max:"100" form:"-" doc:"A weapon, spell, item or ability. Left out, the first weapon."`
	Text      string   `json:"text,omitempty" label:"In your own words"`
	Stunt     string   `json:"stunt,omitempty" max:"200" rule:"stunts" doc:"What you want besides damage."`
	events.Edge
}

func (a *act) Play(g *game.Game) error {
	deed := events.Deed{Do: strings.ToLower(cmp.Or(a.Do, game.DoAttack)), With: a.With, Text: a.Text, Stunt: a.Stunt, Edge: a.Edge}
	d, err := lookUpDeed(g, a.Character, append(given(a.Target), a.Targets...), deed)
	if err != nil {
		return err
	}
	if err := g.VetTurn(d.Actor); err != nil {
		return err
	}
	if err := g.VetDeed(d); err != nil {
		return err
	}
	g.TakeFaces(d)
	g.Choose(d)
	return nil
}

// Moves gives each fighter who may choose one move, which offers only the deeds that the rules allow.
func (*act) Moves(g *game.Game, _ *game.Creature, plain decide.Move) (moves []decide.Move) {
	for _, c := range g.Fighters() {
		if !g.Holds(c) || !g.MayChoose(c) {
			continue
		}
		deeds := decide.Field{Name: "do", Label: "Deed", Kind: decide.Choice, Required: true}
		for _, kind := range g.DeedKinds() {
			if option, possible := deedOption(g, c, kind, plain.Fields); possible {
				deeds.Options = append(deeds.Options, option)
			}
		}
		deeds.Default = deeds.Options[0].Value
		up := slices.Contains(g.Fight.Up, c.ID)
		moves = append(moves, decide.Move{
			Label: c.Name + game.Either(g.Fight.Stage == game.StageAct, " acts", game.Either(up, " declares", " thinks again")),
			Group: game.GroupFight, Urgent: up && g.Plays(c), Command: map[string]any{"type": plain.Command["type"], "character": c.ID},
			Fields: []decide.Field{deeds},
		})
	}
	return moves
}

// deedOption finds the targets and means with which a kind of deed is allowed.
func deedOption(g *game.Game, c *game.Creature, kind *game.DeedKind, common []decide.Field) (option decide.Option, possible bool) {
	means := g.Options(kind.With, c)
	if len(means) == 0 {
		means = game.Plain("")
	}
	// Enemies come first, as the likeliest targets.
	others := slices.Concat(g.Side(game.Opposite(c.Fighter.Side)), g.Side(c.Fighter.Side))
	var targets []*game.Creature
	means = slices.DeleteFunc(means, func(with decide.Option) bool {
		allows := func(on ...string) bool {
			spent := c.Spell(with.Value.(string)) != nil && g.Book.Has("hit-points-as-resource")
			return spent || g.VetDeed(g.Deed(events.Deed{Character: c.ID, Do: kind.Name, With: with.Value.(string), Targets: on, Text: "…"})) == nil
		}
		reached := game.Those(others, func(other *game.Creature) bool {
			return kind.Aim != game.AtNobody && other.InReach() && allows(other.ID)
		})
		targets = append(targets, reached...)
		return len(reached) == 0 && !allows()
	})
	targets = game.Those(others, func(other *game.Creature) bool { return slices.Contains(targets, other) })
	if len(means) == 0 || kind.Attacks && (len(targets) == 0 || targets[0].Fighter.Side == c.Fighter.Side) {
		return option, false
	}
	option = decide.Option{Value: kind.Name, Label: kind.Label}
	switch {
	case kind.Aim == game.AtOne:
		option.Fields = []decide.Field{{Name: "target", Label: "Target", Kind: decide.Choice, Required: true, Options: game.Pick(targets), Default: targets[0].ID}}
	case kind.Aim == game.AtAny && len(targets) > 0:
		option.Fields = []decide.Field{{Name: "targets", Label: "Targets", Kind: decide.Choices, Options: game.Pick(targets)}}
	}
	if means[0].Value != "" {
		with := decide.Field{Name: "with", Label: prose.Capitalise(kind.With), Kind: decide.Choice, Required: true, Options: means, Default: means[0].Value}
		option.Fields = append(option.Fields, with)
	}
	for _, field := range common {
		if field.Name == "text" || kind.Attacks || kind.Tests && (kind.Name != game.DoCast || field.Name == "spend") {
			option.Fields = append(option.Fields, field)
		}
	}
	option.Fields = slices.DeleteFunc(option.Fields, func(field decide.Field) bool { return strings.HasPrefix(field.Name, "faces.") || field.Name == "cards" })
	option.Fields = append(option.Fields, g.FaceFields(true, kind.Rolls...)...)
	return option, true
}

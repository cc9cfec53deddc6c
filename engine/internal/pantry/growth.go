package pantry

import (
	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/engine/internal/pantry/game"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/problem"
)

var growthCommands = []game.Spec{
	game.Define[awardExperience](game.Spec{
		Type: "xp.award", Label: "Award experience", Group: game.GroupRewards, Access: decide.GMOnly,
		Summary: "Give each of some adventurers experience that no rule gives.",
	}),
	game.Define[levelUp](game.Spec{
		Type: "level.up", Label: "Go up a level", When: game.BetweenFights, Rolls: []string{game.ForHitPoints},
		Summary: "Take a level that has been earned. With no rule for levels, the GM grants it.",
	}),
	game.Define[learnSpell](game.Spec{
		Type: "spell.learn", Label: "Learn a spell", Access: decide.GMOnly,
		Summary: "Write a spell on a sheet: its uses a day, and any damage, healing, save and condition.",
	}),
}

type awardExperience struct {
	game.Input
	Points     int      `json:"points" min:"1" doc:"For each."`
	For        string   `json:"for" max:"200"`
	Characters []string `json:"characters,omitempty" pick:"adventurers" doc:"Left out, the party."`
}

func (a *awardExperience) Play(g *game.Game) error {
	if rule := g.Book.Without(game.WithExperience); rule != "" {
		defer g.Under(rule)()
		return g.Refuse("no_experience", "The table plays without experience points.")
	}
	party, err := g.Named(a.Characters)
	for _, c := range party {
		g.Award(c, a.Points, a.For)
	}
	return err
}

func (*awardExperience) Offered(g *game.Game, _ *game.Creature) bool {
	return g.Book.Without(game.WithExperience) == ""
}

type levelUp struct {
	game.Input
	Character string `json:"character" max:"100"`
}

func (l *levelUp) Play(g *game.Game) error {
	c, err := g.Own(l.Character)
	if err != nil {
		return err
	}
	if err := g.VetLevel(c); err != nil {
		return err
	}
	g.LevelUp(c)
	return nil
}

func (*levelUp) Offered(g *game.Game, c *game.Creature) bool { return g.VetLevel(c) == nil }

// Moves asks for the dice of the rule that raises scores, and not for those of one that only makes them.
func (*levelUp) Moves(g *game.Game, _ *game.Creature, plain decide.Move) []decide.Move {
	for _, rule := range g.Book.Entries() {
		if rule.Job == game.RaisingAbilities {
			plain.Fields = append(g.FaceFields(rule.PeaceRolls, nil), plain.Fields...)
		}
	}
	return []decide.Move{plain}
}

func (*levelUp) Urgent(g *game.Game) bool { return g.Book.Doing(game.GainingLevels) != "" }

type learnSpell struct {
	game.Input
	Character string `json:"character" max:"100"`
	events.Spell
}

func (l *learnSpell) Play(g *game.Game) error {
	const most = 30
	c, err := g.Living(l.Character)
	if err != nil {
		return err
	}
	if len(c.Spells) >= most && c.Spell(l.Name) == nil {
		return problem.Refuse("too_many", "A sheet holds %d spells.", most)
	}
	learn(c, l.Spell)
	g.Happen("spell", c, "learned the spell %s", l.Name)
	return nil
}

func (*learnSpell) OnMonsters() {}

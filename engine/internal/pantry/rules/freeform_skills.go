package rules

import "github.com/skald-journal/skald/engine/internal/pantry/game"

func init() {
	game.Register(game.Entry{
		ID: "freeform-skills", Name: "Freeform skills", Chapter: game.Tasks,
		Summary: "A sheet's skills are broad words of the player's own, such as a former trade. A task that one bears on has better odds.",
	}, &freeformSkills{Gives: "advantage", Bonus: 4})
}

type freeformSkills struct {
	Gives string `json:"gives" enum:"advantage,bonus" doc:"What a skill gives."`
	Bonus int    `json:"bonus" min:"1" max:"10" doc:"The bonus, in points of a d20."`
}

func (*freeformSkills) Reads(c *game.Creature, skill string) bool { return game.Knows(c.Skills, skill) }

func (*freeformSkills) Skills(c *game.Creature) []string { return c.Skills }

func (r *freeformSkills) Help(g *game.Game, t *game.Task) {
	switch {
	case !r.Reads(t.Actor, t.Skill):
	case r.Gives == "bonus":
		t.Help.Add(g, r.Bonus, t.Skill)
	default:
		t.Advantage = true
		g.Say(t.Actor, "%s draws on %q, for advantage.", t.Actor.Name, t.Skill)
	}
}

package rules

import (
	"cmp"
	"slices"

	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/engine/internal/pantry/game"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/text/prose"
)

func init() {
	game.Register(game.Entry{
		ID: "milestones", Name: "Milestone advancement", Chapter: game.Experience, Job: game.GainingLevels, Removes: uses(game.WithExperience),
		Summary: "No points are kept. The GM sets out deeds in advance, and whoever does one earns a level.",
		Sheets:  "Experience stays on the sheet, unused. Dropping it forgets open milestones and levels not yet taken.",
		Commands: []game.Spec{
			game.Define[setMilestone](game.Spec{
				Type: "milestone.set", Label: "Set a milestone", Group: game.GroupRewards, Access: decide.GMOnly, Summary: "Say ahead of time what will earn a level.",
			}),
			game.Define[reachMilestone](game.Spec{
				Type: "milestone.reach", Label: "A milestone is reached", Group: game.GroupRewards, Access: decide.GMOnly,
				Summary: "Close a milestone, and let those who reached it go up.",
			}),
		},
	}, &milestones{FirstReturn: true})
}

type milestones struct {
	FirstReturn bool `json:"first_return" doc:"Getting home from a first adventure earns level 2."`
}

const levelEarned = "level earned"

func (*milestones) Earned(c *game.Creature) (int, string) { return c.Marks[levelEarned], "a milestone" }

func (*milestones) Drop(_ *game.Game, c *game.Creature) { game.Mark(&c.Marks, levelEarned, 0) }

func (*milestones) Fit(_ *game.Game, c *game.Creature) {
	if c.Marks[levelEarned] <= c.Level {
		game.Mark(&c.Marks, levelEarned, 0)
	}
}

// earn lets an adventurer rise to a level, or by one if none is given.
func earn(g *game.Game, c *game.Creature, level int) {
	has := max(c.Level, c.Marks[levelEarned])
	if level = cmp.Or(level, has+1); c.IsAdventurer() && level > has {
		game.Mark(&c.Marks, levelEarned, level)
		g.Log("milestone", c, "earned level %d", level)
	}
}

func (r *milestones) Return(g *game.Game, back game.Return) {
	for _, c := range back.Party {
		if r.FirstReturn {
			earn(g, c, 2)
		}
	}
}

type setMilestone struct {
	game.Input
	Name  string `json:"name" max:"200" label:"The deed"`
	Level int    `json:"level,omitempty" min:"2" max:"30" doc:"The level that it brings. Left out, the next."`
}

func (m *setMilestone) Play(g *game.Game) error {
	g.Log("milestone", nil, "a milestone was set").Words = m.Name
	return setGoal(g, events.Goal{Rule: "milestones", Name: m.Name, Level: m.Level})
}

type reachMilestone struct {
	game.Input
	Name       string   `json:"name" max:"200" pick:"own-list"`
	Characters []string `json:"characters,omitempty" pick:"adventurers" doc:"Left out, the party."`
}

func (m *reachMilestone) Play(g *game.Game) error {
	i, err := goal(g, "milestones", m.Name)
	if err != nil {
		return err
	}
	party, err := g.Named(m.Characters)
	g.Happen("milestone", nil, "a milestone was reached").Words = g.World.Goals[i].Name
	for _, c := range party {
		earn(g, c, g.World.Goals[i].Level)
	}
	g.World.Goals = slices.Delete(g.World.Goals, i, i+1)
	return err
}

func (*reachMilestone) Choices(g *game.Game, _ *game.Creature) []decide.Option {
	return goalOptions(g, "milestones")
}

func (*milestones) Figure(c *game.Creature) (label, value string) {
	return "Next level", prose.When(c.IsAdventurer(), game.Either(c.Marks[levelEarned] > c.Level, "earned", "at a milestone"))
}

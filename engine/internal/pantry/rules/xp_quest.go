package rules

import (
	"fmt"
	"slices"

	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/engine/internal/pantry/game"
	"github.com/skald-journal/skald/events"
)

func init() {
	game.Register(game.Entry{
		ID: "xp-quest", Name: "Quest experience", Chapter: game.Experience, Uses: uses(game.WithExperience),
		Summary: "Players name a goal and the GM prices it. Those on the quest split the points, and may score less for all else meanwhile.",
		Sheets:  "Dropping it gives up every open quest.",
		Commands: []game.Spec{
			game.Define[declareQuest](game.Spec{
				Type: "quest.declare", Label: "Declare a quest", Group: game.GroupRewards,
				Summary: "Name a goal. The GM offers its points by declaring it again under the same name.",
			}),
			game.Define[endQuest](game.Spec{
				Type: "quest.end", Label: "End a quest", Group: game.GroupRewards, Access: decide.GMOnly, Summary: "Close a quest as achieved or given up.",
			}),
		},
	}, &xpQuest{OtherAwards: 100})
}

type xpQuest struct {
	OtherAwards int `json:"other_awards" min:"0" max:"200" doc:"The percentage of other awards that one on a quest gets."`
}

func (r *xpQuest) ScaleAward(g *game.Game, c *game.Creature, points int) int {
	onIt := func(held events.Goal) bool { return held.Rule == "xp-quest" && slices.Contains(held.Characters, c.ID) }
	if points == 0 || r.OtherAwards == 100 || !slices.ContainsFunc(g.World.Goals, onIt) {
		return points
	}
	g.Say(c, "%s is on a quest, and gets %d%% of %d.", c.Name, r.OtherAwards, points)
	return points * r.OtherAwards / 100
}

type declareQuest struct {
	game.Input
	Name       string   `json:"name" max:"200" label:"The goal"`
	Characters []string `json:"characters,omitempty" pick:"adventurers" doc:"Left out, the party, or those already on it."`
	Points     int      `json:"points,omitempty" min:"1" doc:"The GM's offer."`
}

func (q *declareQuest) Play(g *game.Game) error {
	i, err := goal(g, "xp-quest", q.Name)
	if !g.IsGM() && (q.Points > 0 || err == nil) {
		return decide.OnlyGM("offer points for a quest, or change one")
	}
	party, err := g.Named(q.Characters)
	if err != nil {
		return err
	}
	quest := events.Goal{Rule: "xp-quest", Name: q.Name, Characters: game.IDs(party), Points: q.Points}
	if i >= 0 && len(q.Characters) == 0 {
		quest.Characters = g.World.Goals[i].Characters
	}
	happened := g.Happen("quest", nil, "%s", game.Either(i < 0, game.Names(party)+" took up a quest", fmt.Sprintf("a quest was priced at %d points", q.Points)))
	happened.Words, happened.Bookkeeping = q.Name, i >= 0
	return setGoal(g, quest)
}

type endQuest struct {
	game.Input
	Name     string `json:"name" max:"200" pick:"own-list"`
	Achieved bool   `json:"achieved,omitempty"`
}

func (q *endQuest) Play(g *game.Game) error {
	i, err := goal(g, "xp-quest", q.Name)
	if err != nil {
		return err
	}
	quest := g.World.Goals[i]
	if q.Achieved && quest.Points == 0 {
		return g.Refuse("quest_unpriced", "No points were offered for that quest. Declare it again with its points.")
	}
	g.World.Goals = slices.Delete(g.World.Goals, i, i+1)
	g.Happen("quest", nil, "the quest was %s", game.Either(q.Achieved, "achieved", "given up")).Words = quest.Name
	var party []*game.Creature
	for _, id := range quest.Characters {
		party = append(party, g.Creature(id))
	}
	g.Share(party, flag(q.Achieved)*quest.Points, "a quest")
	return nil
}

func (*endQuest) Choices(g *game.Game, _ *game.Creature) []decide.Option {
	return goalOptions(g, "xp-quest")
}

package rules

import (
	"github.com/skald-journal/skald/engine/internal/pantry/game"
	"github.com/skald-journal/skald/events"
)

func init() {
	game.Register(game.Entry{
		ID: "luck", Name: "Luck", Chapter: game.AbilityScores, Uses: uses(game.WithAbilities), PeaceRolls: list("luck"),
		Summary: "Adventurers have a seventh score, for whatever nothing else covers. It can aid saving throws, and a point can be burnt for good to help one roll.",
		Sheets:  "Each adventurer rolls 3d6 for it. Dropping it puts the score aside.",
	}, &luck{Spend: "advantage"})
}

type luck struct {
	Saves       bool   `json:"saves" doc:"Luck adds to every saving throw."`
	Consolation bool   `json:"consolation" doc:"It is not rolled, but is 21 less the average of the other scores."`
	Spend       string `json:"spend" enum:"advantage,reroll,never" doc:"What a burnt point buys: advantage, or a failed task rolled again (and burnt only then)."`
}

func (r *luck) Fit(g *game.Game, c *game.Creature) {
	c.Unshelve(game.Luck)
	if _, has := c.Abilities[game.Luck]; has || !c.IsAdventurer() || c.Fate != "" {
		return
	}
	score := 0
	if r.Consolation {
		for _, ability := range game.SixAbilities {
			score += c.Score(ability) + flag(g.Since(game.RulesWithUnhurtScores))*c.Marks[lost(ability)]
		}
		score = min(max(21-score/len(game.SixAbilities), 3), 18)
	} else {
		score = g.Throw("luck", c, "3d6", "Luck of "+c.Name)
	}
	c.SetAbility(game.Luck, game.ToScale(c.Scale, score))
}

func (*luck) Drop(_ *game.Game, c *game.Creature) { c.Shelve(game.Luck) }

func (r *luck) HelpSave(g *game.Game, c *game.Creature, sum *game.Sum) {
	sum.Add(g, flag(r.Saves)*c.Modifier(game.Luck), game.Luck)
}

func (r *luck) VetEdge(g *game.Game, c *game.Creature, edge events.Edge, doing string) error {
	points, has := c.Abilities[game.Luck]
	switch {
	case !edge.Luck:
	case r.Spend == "never", r.Spend == "reroll" && doing != game.ForTask:
		return g.Refuse("cannot_spend", "This table does not burn luck on that.")
	case !has || points <= game.ToScale(c.Scale, 1):
		return g.Refuse("cannot_spend", "%s has no luck left to burn.", c.Name)
	}
	return nil
}

func burnLuck(g *game.Game, c *game.Creature) {
	c.Abilities[game.Luck]--
	g.Happen("luck", c, "trusted to luck")
}

func (*luck) Ready(g *game.Game, b *game.Blow) {
	if b.Luck {
		b.Advantage = true
		burnLuck(g, b.From)
	}
}

func (r *luck) Help(g *game.Game, t *game.Task) {
	if t.Luck && r.Spend == "advantage" {
		t.Advantage = true
		g.Cite("luck")
	}
}

func (r *luck) Retry(g *game.Game, t *game.Task) bool {
	again := t.Luck && r.Spend == "reroll"
	if again {
		g.Say(t.Actor, "A point of luck buys another try.")
		burnLuck(g, t.Actor)
	}
	return again
}

func (r *luck) AfterTask(g *game.Game, t *game.Task, _ bool) {
	if t.Luck && r.Spend == "advantage" {
		burnLuck(g, t.Actor)
	}
}

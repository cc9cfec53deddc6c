package rules

import "github.com/skald-journal/skald/engine/internal/pantry/game"

func init() {
	game.Register(game.Entry{
		ID: "rerolled-hit-points", Name: "Re-rolled hit points", Chapter: game.HitPoints, Uses: uses(game.WithHitPoints),
		Needs: list("rolled-hit-points"), Excludes: list("healing-by-rest"),
		Summary: "Hit points are rolled afresh, for better or worse, on setting out and after a night's rest. Good lodging and a long rest add to them, and exhaustion takes away.",
	}, &rerolledHitPoints{WeekBonus: 2, Exhaustion: 1})
}

type rerolledHitPoints struct {
	WeekBonus  int `json:"week_bonus" min:"0" max:"20" doc:"Added after a week's rest."`
	Exhaustion int `json:"exhaustion" min:"0" max:"20" doc:"Taken off for each condition that hinders."`
}

// hindrances counts the conditions that make a creature worse.
func hindrances(c *game.Creature) (count int) {
	for _, condition := range c.Conditions {
		count += flag(condition.Modifier < 0)
	}
	return count
}

func (r *rerolledHitPoints) Embark(g *game.Game, c *game.Creature, quality int) {
	r.Rest(g, c, game.Rest{Length: game.Night, Quality: quality})
}

func (r *rerolledHitPoints) Rest(g *game.Game, c *game.Creature, rest game.Rest) {
	// A monster keeps its hit points, which an open roll would give away.
	if rest.Nights() == 0 || c.IsMonster() {
		return
	}
	var sum game.Sum
	sum.Add(g, rest.Quality, "for the lodging")
	sum.Add(g, flag(rest.Length == game.Week)*r.WeekBonus, "for the long rest")
	sum.Add(g, -hindrances(c)*r.Exhaustion, "for exhaustion")
	dice := rollHitDice(g, c, c.Level)
	rolled := game.Total(dice)
	total := max(rolled+sum.Total, 1)
	if total != rolled {
		dice = game.ShareOut(total, c.Level)
	}
	g.Say(c, "%s now has %d%s = %d.", c.Name, rolled, sum.Words, total)
	g.SetHitDice(c, dice)
	mendAll(g, c)
}

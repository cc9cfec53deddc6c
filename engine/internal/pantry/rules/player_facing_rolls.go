package rules

import (
	"fmt"

	"github.com/skald-journal/skald/engine/internal/pantry/game"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/text/prose"
)

func init() {
	game.Register(game.Entry{
		ID: "player-facing-rolls", Name: "Player-facing rolls", Chapter: game.Combat, Job: game.ResolvingAttacks, Uses: uses(game.WithAttackRoll), Rolls: list(forDefence),
		Summary: "Monsters do not roll to hit the party. The defender rolls a d20, plus armour class above 10, against 12 plus the attacker's bonus. The odds are the same.",
	}, &playerFacingRolls{Wait: true})
}

type playerFacingRolls struct {
	Wait bool `json:"wait" doc:"Play waits for an adventurer's own player to roll."`
}

func (r *playerFacingRolls) Strike(g *game.Game, b *game.Blow) bool {
	switch {
	case !b.From.IsMonster() || b.To.IsMonster():
		return false
	case r.Wait && b.To.IsAdventurer():
		g.Ask(b.To, g.Words("Defend against %s.", b.From.Name), "defend", "Roll to defend")
	default:
		r.Answer(g, b.To, "defend")
	}
	return true
}

func (*playerFacingRolls) Answer(g *game.Game, c *game.Creature, _ string) {
	b := g.Blow()
	threat, guard := g.AttackBonus(b), g.ArmourClass(c)-10
	edge := events.Edge{Advantage: b.Disadvantage, Disadvantage: b.Advantage}
	face, die := g.D20(forDefence, c, edge)
	// The defender's 1 is the attacker's 20.
	least := b.Least(10 + guard - threat.Total)
	b.Natural = 21 - face
	b.Margin, b.Missed = b.Natural+threat.Total-10-guard, b.Natural < least
	g.Say(c, "%s defends against %s: %s %+d armour = %d against 12%s: %s.", c.Name, b.From.Name, die, guard, face+guard, threat.Words, game.Either(b.Missed, "safe", "hit"))
	g.Judged(game.D20Odds(22-least, edge), b.Missed)
}

func (*playerFacingRolls) Figure(c *game.Creature) (label, value string) {
	return "Defence", prose.When(!c.IsMonster(), fmt.Sprintf("%+d", c.ArmourClass-10))
}

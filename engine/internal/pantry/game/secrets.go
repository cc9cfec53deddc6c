package game

import (
	"slices"

	"github.com/skald-journal/skald/events"
)

// UseSecret notes that what follows may depend on something that a player's archive lacks.
// A verifier holds the host to all that came before the first such call.
func (g *Game) UseSecret() {
	d := g.decision
	if !g.lacksSecrets() || d.Unaffected != nil {
		return
	}
	var payloads []any
	for _, e := range d.Events {
		payloads = append(payloads, e.Data)
	}
	if len(g.dice.fallen) > 0 {
		payloads = append(payloads, &events.PantryRolled{Roll: events.Roll{Dice: g.dice.fallen[:g.dice.told]}, Steps: g.record.steps})
	}
	d.Unaffected = new(append(payloads, Either(g.secret, nil, g.record.told)...))
}

func (g *Game) lacksSecrets() bool { return g.decision != nil && g.decision.LacksSecrets }

// useHealth comes before anything that depends on a creature's Health.
func (c *Creature) useHealth() {
	if c.veiledIn != nil {
		c.veiledIn.UseSecret()
	}
}

// HasSettledSecret reports whether a fighter's Health is unknown here, but was seen by every Watcher at the end of the last command.
// A Watcher that has acted on it already need not look, and so keeps the rest of the command open to a player's check.
func (g *Game) HasSettledSecret(c *Creature) bool {
	before := g.State.Pantry.Action
	if c.veiledIn == nil || !g.lacksSecrets() || before.Fight == nil || before.Prompt != nil || g.together() {
		return false
	}
	at := slices.IndexFunc(before.Fight.Fighters, func(f *events.Fighter) bool { return f.Character == c.ID })
	if at < 0 {
		return false
	}
	was := Creature{PantrySheet: g.State.Character(c.ID).Creature.PantrySheet, Fighter: before.Fight.Fighters[at]}
	return was.Standing() && !was.Helpless()
}

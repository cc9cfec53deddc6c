package rules

import (
	"slices"
	"strings"

	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/engine/internal/pantry/game"
	"github.com/skald-journal/skald/events"
)

func init() {
	game.Register(game.Entry{
		ID: "morale", Name: "Morale", Chapter: game.Combat, Rolls: list("morale"),
		Summary: "Monsters and hirelings flee when 2d6 come up above their morale. Skald notices five of the nine triggers, and the GM calls the rest. Adventurers never check.",
		Commands: []game.Spec{game.Define[checkMorale](game.Spec{
			Type: "morale.check", Label: "Check morale", Group: game.GroupFight, Access: decide.GMOnly, When: game.InAFight, Rolls: list("morale"),
			Summary: "Test the nerve of monsters or hirelings, for a reason that only the table can see.",
		})},
	}, &morale{Triggers: list("leader-down", "first-loss", "half-lost", "magic", "manoeuvre", "badly-hurt", "ambush", "outnumbered", "overwhelming")})
}

type morale struct {
	Triggers []string `json:"triggers" max:"9" enum:"leader-down,first-loss,half-lost,magic,manoeuvre,badly-hurt,ambush,outnumbered,overwhelming" doc:"Those in use. Skald notices a leader down, the first loss, half lost, being badly hurt and being outnumbered, each once a fight."`
}

// A shock is a trigger that Skald can see, with the mark of having been checked for it.
type shock struct {
	trigger, mark string
	struck        bool
}

func (r *morale) Watch(g *game.Game) {
	var began, standing, lost [2]int
	var leaderless [2]bool
	sideOf := func(c *game.Creature) int { return flag(c.Fighter.Side == events.SideFoes) }
	for _, c := range g.Fighters() {
		if !c.TookPart() {
			continue
		}
		side, stands := sideOf(c), c.Standing()
		began[side], standing[side], lost[side] = began[side]+1, standing[side]+flag(stands), lost[side]+flag(!stands && !c.Fighter.Fled)
		leaderless[side] = leaderless[side] || c.Leader && !stands
	}
	var shaken []*game.Creature
	var reasons [][]string
	for _, c := range g.Fighters() {
		if c.IsAdventurer() || !c.Standing() || c.Helpless() {
			continue
		}
		side := sideOf(c)
		var why []string
		for _, s := range [...]shock{
			{"leader-down", "checked: leader down", leaderless[side]}, {"first-loss", "checked: first loss", lost[side] > 0},
			{"half-lost", "checked: half lost", 2*standing[side] <= began[side]}, {"badly-hurt", hurtMark, r.findsBadlyHurt(g, c)},
			{"outnumbered", "checked: outnumbered", standing[1-side] > 2*standing[side]},
		} {
			if s.struck && c.Fighter.Marks[s.mark] == 0 && slices.Contains(r.Triggers, s.trigger) {
				game.Mark(&c.Fighter.Marks, s.mark, 1)
				why = append(why, s.trigger)
			}
		}
		if len(why) > 0 {
			shaken, reasons = append(shaken, c), append(reasons, why)
		}
	}
	testNerve(g, shaken, func(i int) []string { return reasons[i] })
}

const hurtMark = "checked: badly hurt"

// findsBadlyHurt looks at hit points only if it must, since players cannot check what follows from a monster's.
func (r *morale) findsBadlyHurt(g *game.Game, c *game.Creature) bool {
	if c.Fighter.Marks[hurtMark] != 0 || !slices.Contains(r.Triggers, "badly-hurt") || g.HasSettledSecret(c) {
		return false
	}
	left, most := c.Vigour()
	return 2*left < most
}

// testNerve rolls once for each band among the shaken, on the reasons of its first.
func testNerve(g *game.Game, shaken []*game.Creature, why func(i int) []string) {
	for i, first := range shaken {
		band := game.Those(shaken, func(c *game.Creature) bool { return bandOf(c) == bandOf(first) })
		if band[0] != first {
			continue
		}
		faces := g.Dice("morale", first, 2, 6)
		holds := game.Total(faces) <= first.Morale
		if g.Recording() {
			g.Say(first, "Morale of %s (%s): 2d6 (%s) against %d: it %s.", game.Names(band), g.Term(strings.Join(why(i), ", ")), game.Faces(faces), first.Morale, game.Either(holds, "holds", "breaks"))
			g.Judged(twoDiceAtMost(first.Morale), holds)
		}
		for _, c := range band {
			if !holds {
				g.Flee(c, "")
			}
		}
	}
}

func twoDiceAtMost(total int) events.Likelihood {
	odds := events.Likelihood{OutOf: 36}
	for first := 1; first <= 6; first++ {
		odds.Ways += int64(min(max(total-first, 0), 6))
	}
	return odds
}

type checkMorale struct {
	game.Input
	Characters []string `json:"characters" max:"60" pick:"own-list"`
	Trigger    string   `json:"trigger" enum:"magic,manoeuvre,ambush,overwhelming,leader-down,first-loss,half-lost,badly-hurt,outnumbered"`
}

func (m *checkMorale) Play(g *game.Game) error {
	shaken, err := g.Several(m.Characters)
	if err != nil {
		return err
	}
	shaken = game.Those(shaken, func(c *game.Creature) bool { return c.Fighter != nil && c.Standing() && !c.Helpless() })
	switch {
	case !slices.Contains(game.Settings[*morale](g).Triggers, m.Trigger):
		return g.Refuse("trigger_unused", "This table does not check morale for [[%s|%s]].", m.Trigger, game.Spaced(m.Trigger))
	case slices.ContainsFunc(shaken, (*game.Creature).IsAdventurer):
		return g.Refuse("never_checks", "Adventurers never check morale: their players decide when they run.")
	case len(shaken) == 0:
		return g.Refuse("not_fighting", "Nobody named is still in the fight and able to run.")
	}
	testNerve(g, shaken, func(int) []string { return list(m.Trigger) })
	return nil
}

func (*checkMorale) Choices(g *game.Game, _ *game.Creature) []decide.Option {
	return game.Pick(game.Those(g.Fighters(), func(c *game.Creature) bool { return c.Standing() && !c.Helpless() && !c.IsAdventurer() }))
}

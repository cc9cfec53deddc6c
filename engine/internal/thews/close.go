package thews

import (
	"cmp"
	"slices"

	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/projections"
)

type closeConflict struct {
	Text     string `json:"text,omitempty" max:"20000" doc:"How it ends."`
	Injuries []struct {
		Hero string `json:"hero"`
		Text string `json:"text"`
	} `json:"injuries,omitempty" doc:"GM only."`
	meant
}

func (c *closeConflict) Decide(d *decide.Decision) error {
	conflict, err := c.within(d, decided)
	if err != nil {
		return err
	}
	if !d.IsGM() && len(c.Injuries) > 0 {
		return decide.OnlyGM("give injuries")
	}
	if err := mayClose(d.State, d.Seat); err != nil {
		return err
	}
	for _, injury := range c.Injuries {
		hero, err := asHero(d.Character(injury.Hero))
		if err != nil {
			return err
		}
		if err := cmp.Or(d.Bend(checkWoundable(d.State, hero), hero.Name), decide.InPlay(hero)); err != nil {
			return err
		}
		wound(d, hero, injury.Text, events.Cause{Conflict: conflict.ID})
	}
	d.Emit(&events.ConflictClosed{Text: c.Text, Conflict: conflict.ID, Lost: conflict.Degrees + conflict.Free})
	return nil
}

// mayClose keeps a player from closing away the GM's injuries, or another player's degrees.
func mayClose(state *projections.State, seat projections.Seat) error {
	if seat.Role == events.GM {
		return nil
	}
	conflict := state.Conflict()
	holds := func(id string) bool { return state.Character(id).Seat == seat.ID }
	if heroes := woundable(state, conflict); len(heroes) > 0 {
		return decide.OnlyGM("close this conflict, since " + listNames(state, heroes) + " may be injured")
	}
	if !slices.ContainsFunc(conflict.Rollers(), holds) {
		return problem.Forbidden.New("not_your_character", "You have no hero in this conflict, so it is not yours to close.")
	}
	if spender := conflict.Outcome.Spender; conflict.Degrees+conflict.Free > 0 && !holds(spender) {
		return problem.Forbidden.New("not_your_character", "%s still has something to spend. Their player or the GM closes.", state.Name(spender))
	}
	return nil
}

func checkWoundable(state *projections.State, hero *projections.Character) error {
	conflict := state.Conflict()
	switch {
	case slices.Contains(woundable(state, conflict), hero.ID):
		return nil
	case conflict.Side(hero.ID) == "":
		return errNotInConflict(hero)
	case slices.Contains(conflict.Hurt, hero.ID):
		return errInjuredOnce(hero)
	case conflict.Kind == events.Lore:
		return problem.Refuse("no_injury", "A lore roll injures nobody.")
	case conflict.Kind == events.Fighting:
		return problem.Refuse("no_injury", "%s cannot be injured: in a fight, the other side must mean harm and get its intent unblocked.", hero.Name)
	}
	return problem.Refuse("no_injury", "%s did not lose, so cannot be injured.", hero.Name)
}

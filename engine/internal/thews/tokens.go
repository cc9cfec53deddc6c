package thews

import (
	"cmp"

	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/projections"
)

type takeToken struct {
	Hero string `json:"hero"`
}

func (c *takeToken) Decide(d *decide.Decision) error {
	offer, err := offerTo(d, c.Hero)
	if problem.Is(err, "no_offer") {
		hero := d.State.FindCharacter(c.Hero)
		offer.Hero, err = hero.ID, d.Bend(err, hero.Name)
	}
	if err == nil {
		d.Emit(&events.TokenTaken{Hero: offer.Hero, Offer: offer.From})
	}
	return err
}

type declineToken takeToken

func (c *declineToken) Decide(d *decide.Decision) error {
	offer, err := offerTo(d, c.Hero)
	if err == nil {
		d.Emit(&events.TokenDeclined{Hero: offer.Hero, Offer: offer.From})
	}
	return err
}

func offerTo(d *decide.Decision, ref string) (projections.Offer, error) {
	hero, err := asHero(d.Own(ref))
	if err != nil {
		return projections.Offer{}, err
	}
	for _, offer := range d.State.Offers {
		if offer.Hero == hero.ID {
			return offer, decide.InPlay(hero)
		}
	}
	return projections.Offer{}, cmp.Or(decide.InPlay(hero),
		problem.Refuse("no_offer", "%s has no token on offer. One is offered when a scene ends, to each hero in it who did not roll the d20.", hero.Name))
}

func tokenMoves(d *decide.Decision, hero *projections.Character) []decide.Move {
	if !d.Accepts(&takeToken{Hero: hero.ID}) {
		return nil
	}
	answer := func(label, commandType string) decide.Move {
		move := decide.NewMove(hero.Name, label, commandType, decide.Settled{"hero": hero.ID})
		move.Subject = hero.ID
		return move.UrgentIf(waitsFor(d, hero) && d.State.Conflict() == nil)
	}
	return []decide.Move{answer("Take a token: "+hero.Name+" stayed "+cmp.Or(hero.Trait, "true"), "token.take"), answer("No token for "+hero.Name, "token.decline")}
}

package core

import (
	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/internal/text/names"
	"github.com/skald-journal/skald/projections"
)

const maxSeats = 200

var seatCommands = []decide.Spec{
	decide.Define[addSeat]("seat.add", decide.GMOnly, "Add a seat. POST /seats does this and gives its token.").Anytime(),
	decide.Define[renameSeat]("seat.rename", decide.Players, "Rename your seat or, as the GM, any seat.").Anytime(),
	decide.Define[revokeSeat]("seat.revoke", decide.GMOnly, "End a seat's token.").Anytime(),
	decide.Define[reissueSeat]("seat.reissue", decide.GMOnly, "End a seat's token and allow a new one. POST /seats/{seat}/token does this and gives it.").Anytime(),
}

type addSeat struct {
	Name string `json:"name" max:"100"`
	Role string `json:"role" enum:"gm,player,spectator"`
}

func (c *addSeat) Decide(d *decide.Decision) error {
	name, err := freeSeatName(d, c.Name, "")
	if err != nil {
		return err
	}
	if len(d.State.Seats) >= maxSeats {
		return problem.Refuse("too_many", "A campaign may have at most %d seats.", maxSeats)
	}
	seatAt(d, name, events.Role(c.Role))
	return nil
}

func freeSeatName(d *decide.Decision, name, holder string) (string, error) {
	name, err := decide.CleanName(name)
	if other, taken := d.State.FindSeat(name); err == nil && taken && other.ID != holder {
		return "", problem.Refuse("name_taken", "There is already a seat called %s. Choose another name, or give that seat a new link.", other.Name)
	}
	return name, err
}

type renameSeat struct {
	Seat string `json:"seat" doc:"Its name or id."`
	To   string `json:"to" max:"100"`
}

func (c *renameSeat) Decide(d *decide.Decision) error {
	seat, err := findSeat(d, c.Seat)
	if err != nil {
		return err
	}
	if !d.IsGM() && seat.ID != d.Seat.ID {
		return decide.OnlyGM("rename another's seat")
	}
	name, err := freeSeatName(d, c.To, seat.ID)
	if err == nil && name != seat.Name {
		d.Emit(&events.SeatRenamed{Seat: seat.ID, Name: name, Was: seat.Name})
	}
	return err
}

func seatAt(d *decide.Decision, name string, role events.Role) {
	seat := d.Emit(&events.SeatAdded{Name: name, Role: role})
	for _, chain := range chains(role) {
		d.Emit(&events.CommitmentMade{Seat: seat.ID, Chain: chain, Commitment: d.Chance.Commit(1)})
	}
}

func chains(role events.Role) []events.Chain {
	if role == events.Spectator {
		return nil
	}
	return []events.Chain{events.OpenChain, events.SecretChain}
}

func findSeat(d *decide.Decision, ref string) (projections.Seat, error) {
	if seat, found := d.State.FindSeat(ref); found {
		return seat, nil
	}
	var known []string
	for _, seat := range d.State.Seats {
		known = append(known, seat.Name)
	}
	return projections.Seat{}, problem.Refuse("no_such_seat", "There is no [[seat called %.100q|such seat]]. The seats are %s.", ref, names.List(known, "and"))
}

type revokeSeat struct {
	Seat string `json:"seat" doc:"Its name or id."`
}

func (c *revokeSeat) Decide(d *decide.Decision) error {
	seat, err := findSeat(d, c.Seat)
	switch {
	case err != nil:
		return err
	case seat.ID == d.State.GM().ID:
		return problem.Refuse("first_seat", "The first GM's seat cannot be revoked. Reissue it to end its old token.")
	case seat.Revoked:
		return problem.Refuse("seat_revoked", "The seat %s is already revoked.", seat.Name)
	}
	d.Emit(&events.SeatRevoked{Seat: seat.ID})
	return nil
}

type reissueSeat revokeSeat

func (c *reissueSeat) Decide(d *decide.Decision) error {
	seat, err := findSeat(d, c.Seat)
	if err != nil {
		return err
	}
	d.Emit(&events.SeatReissued{Seat: seat.ID})
	return nil
}

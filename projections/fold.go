package projections

import "github.com/skald-journal/skald/events"

// Apply returns the state after e. It runs no rule and cannot fail. It does not
// rewind the game for a retraction, which needs the past: Next does.
func (s *State) Apply(e *events.Event) *State {
	next := *s
	next.Seq = e.Seq
	if e.IsSealed() {
		return &next
	}
	if next.At = e.At; e.Class() == events.Wording {
		next.Worded = with(s.Worded[max(len(s.Worded)+1-mostWorded, 0):], e.Seq)
	}
	if _, world := s.revisedBy(e); world {
		next.Revised = e.Seq
	}
	if e.Source != "" {
		next.LastImported = e.Seq
	}
	if e.Placement().After != 0 {
		next.LastPlaced = e.Seq
	}
	next.foldTable(e)
	next.foldMovement(e)
	next.foldDisputes(e)
	next.foldThreads(e)
	if class := e.Class(); class == events.Change || class == events.Wording {
		next.fold(e)
	}
	return &next
}

func (g *Game) fold(e *events.Event) {
	g.foldCharacters(e)
	g.foldScenes(e)
	g.foldConflict(e)
	g.foldConsequences(e)
	g.foldMap(e)
	g.foldPantry(e)
	g.foldFreeform(e)
	g.foldPrep(e)
	g.foldChoosers(e)
	g.foldWording(e)
	g.foldRevision(e)
}

// foldTable folds what no retraction rewinds.
func (s *State) foldTable(e *events.Event) {
	if roll := e.Roll(); roll != nil && roll.Draw != nil {
		s.commit(roll.Draw.Seat, roll.Draw.Chain, roll.Draw.Next)
	}
	switch data := e.Data.(type) {
	case *events.CampaignCreated:
		s.Origin, s.Title, s.Ruleset, s.Key = data.Origin, data.Title, data.Ruleset, data.Key
		s.Settings = events.Settings{FoeDice: events.FoeDiceServer, TypedDice: true}
	case *events.CampaignArrived:
		s.Key, s.ReadOnly, s.Pending = data.Key, s.ReadOnly || data.ReadOnly, nil
	case *events.CampaignConfigured:
		s.Settings = data.Settings
	case *events.CampaignClosed:
		s.Closed = true
	case *events.CampaignReopened:
		s.Closed = false
	case *events.Amended:
		if data.Seq == 1 {
			s.Title = data.Text
		}
	case *events.SeatAdded:
		s.Seats = with(s.Seats, Seat{ID: e.ID, Name: data.Name, Role: data.Role, Issue: e.ID})
	case *events.SeatRenamed:
		s.editSeat(data.Seat, func(seat *Seat) { seat.Name = data.Name })
	case *events.SeatRevoked:
		s.editSeat(data.Seat, func(seat *Seat) { seat.Revoked = true })
	case *events.SeatReissued:
		s.editSeat(data.Seat, func(seat *Seat) { seat.Revoked, seat.Issue = false, e.ID })
	case *events.CommitmentMade:
		s.commit(data.Seat, data.Chain, data.Commitment)
	case *events.EntriesMarked:
		s.addMarking(e.Seq, data)
	case *events.Retracted:
		s.dropMarkings(data.Struck)
	case *events.RollDeclared:
		if e.Command != nil {
			s.Pending = &Pending{ID: e.ID, At: e.At, Seat: e.Seat, Witness: data.Witness, Input: e.Command.Input}
		}
	case *events.RollWitnessed, *events.WitnessMissed:
		s.Pending = nil
	}
}

func (s *State) commit(seatID string, chain events.Chain, commitment events.Commitment) {
	s.editSeat(seatID, func(seat *Seat) {
		if chain == events.SecretChain {
			seat.Secret = commitment
		} else {
			seat.Open, seat.OpenSince = commitment, s.Seq
		}
	})
}

func (g *Game) foldPrep(e *events.Event) {
	const most = 20
	if used, is := e.Data.(*events.PrepUsed); is {
		g.BroughtIn = with(g.BroughtIn[max(len(g.BroughtIn)+1-most, 0):], used.Prep)
	}
}

func (g *Game) foldMap(e *events.Event) {
	switch data := e.Data.(type) {
	case *events.PolePlaced:
		if data.Pole == "" {
			g.Map.Poles = with(g.Map.Poles, Pole{ID: e.ID, Hero: data.Hero, Trait: data.Trait, Point: data.Point})
			return
		}
		g.Map.Poles = changed(g.Map.Poles, func(p Pole) bool { return p.ID == data.Pole },
			func(p *Pole) { p.Hero, p.Trait, p.Point = data.Hero, data.Trait, data.Point })
	case *events.PlaceMarked:
		g.Map.Places = with(g.Map.Places, Place{ID: e.ID, Name: data.Name, About: data.About, Point: data.Point, Unsited: data.Unsited})
	case *events.PlaceMoved:
		g.editPlace(data.Place, func(p *Place) { p.Point, p.Unsited = data.Point, false })
	case *events.MapErased:
		g.Map.Poles = without(g.Map.Poles, func(p Pole) bool { return p.ID == data.ID })
		g.Map.Places = without(g.Map.Places, func(p Place) bool { return p.ID == data.ID })
	}
}

func (g *Game) editPlace(id string, change func(*Place)) {
	g.Map.Places = changed(g.Map.Places, func(p Place) bool { return p.ID == id }, change)
}

package events

import "slices"

// A Role is what a seat may do in its campaign.
type Role string

// The roles.
const (
	GM        Role = "gm"
	Player    Role = "player"
	Spectator Role = "spectator"
)

// An Audience lists who may see a secret event: seat ids, and "gm" for every GM.
type Audience []string

// Secret returns the usual secret audience: the GMs and the author.
func Secret(author string) Audience { return Audience{string(GM), author} }

// A Viewer is whoever is reading. The zero Viewer sees only what is open to all.
type Viewer struct {
	Seat string
	Role Role
}

// A Mark is what later events have said about an event. Each number is the seq
// of the event that said it, or 0.
type Mark struct {
	Retracted uint64 `json:"retracted,omitempty"`
	Revealed  uint64 `json:"revealed,omitempty"`
	Redacted  uint64 `json:"redacted,omitempty"`
	// Notes are its amendments, corrections, disputes and rulings, in order.
	Notes []uint64 `json:"notes,omitempty"`
	// Overgraded is set on a roll that was stored as witnessed, though OthersChose holds of it.
	Overgraded bool `json:"overgraded,omitempty"`
}

// Sees is Skald's one visibility filter. An event is seen whole or not at all.
func (v Viewer) Sees(e *Event, mark Mark) bool {
	return !e.IsSealed() && v.SeesAudience(e.Audience, mark)
}

// SeesAudience is Sees for state that keeps the audience of the event it came from.
func (v Viewer) SeesAudience(audience Audience, mark Mark) bool {
	switch {
	case mark.Redacted != 0:
		return false
	case len(audience) == 0, mark.Revealed != 0:
		return true
	case v.Role == GM && slices.Contains(audience, string(GM)):
		return true
	}
	return v.Seat != "" && slices.Contains(audience, v.Seat)
}

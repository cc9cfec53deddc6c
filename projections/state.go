// Package projections folds events into sheets, scene state and indexes, and
// keeps them in bbolt. All of it can be rebuilt from the journal.
package projections

import (
	"encoding/json"
	"slices"
	"time"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/text/names"
)

// A State is a campaign after some number of events, secrets included: readers
// get at it through a View. It is immutable. Apply returns a new State that
// shares whatever did not change, so nothing reached from one may be written to.
type State struct {
	Seq uint64 `json:"seq"`
	// At is the time of the last event that was not sealed.
	At      time.Time `json:"at"`
	Origin  string    `json:"origin"`
	Title   string    `json:"title"`
	Ruleset string    `json:"ruleset"`
	// Key is the verifier key that signs checkpoints from here on.
	Key      string          `json:"key"`
	Settings events.Settings `json:"settings"`
	Closed   bool            `json:"closed,omitempty"`
	ReadOnly bool            `json:"read_only,omitempty"`
	Seats    []Seat          `json:"seats"`
	Pending  *Pending        `json:"pending,omitempty"`
	// Moved is the seq of the last open event that bears on rolls, and LastSecret that of the last secret event.
	Moved      uint64 `json:"moved,omitempty"`
	LastSecret uint64 `json:"last_secret,omitempty"`
	// LastImported is the seq of the last event that came from another tool's log.
	LastImported uint64 `json:"last_imported,omitempty"`
	// LastPlaced is the seq of the last entry that was added to the past.
	LastPlaced uint64 `json:"last_placed,omitempty"`
	// Worded has the seqs of the latest Wording events, so that a rewind need not read all else that it passes over.
	Worded []uint64 `json:"worded,omitempty"`
	// Revised is the seq of the last event that changed how earlier ones read, other than by one character's name or description.
	Revised uint64 `json:"revised,omitempty"`
	// Unmade are characters whose making was retracted. Surviving entries may still name them.
	Unmade []*Character `json:"unmade,omitempty"`
	// Markings are the marks on many entries at once that have not been retracted, oldest first.
	Markings []Marking `json:"markings,omitempty"`
	// Disputes are the latest that are open or may open again, oldest first.
	Disputes []Dispute `json:"disputes,omitempty"`
	// Threads has the seqs of the openings that stand, closed since or not: under "" the table's, and under a seat's id those that it opened in secret.
	Threads map[string][]uint64 `json:"threads,omitempty"`
	Game
}

// A Game is the part of a State that a retraction rewinds.
type Game struct {
	Characters []*Character `json:"characters,omitempty"`
	// Merges hold the characters who have become others, in order of id.
	Merges []*Merge `json:"merges,omitempty"`
	// SessionStarts has the first seq of each session, with those split off by a late break.
	SessionStarts []uint64 `json:"session_starts,omitempty"`
	// Session and Scene are the open ones, or else the last.
	Session   *Session `json:"session,omitempty"`
	Scene     *Scene   `json:"scene,omitempty"`
	Suspended []*Scene `json:"suspended,omitempty"`
	// Breaks are the After of each break that was put in late.
	Breaks   []uint64 `json:"breaks,omitempty"`
	Offers   []Offer  `json:"offers,omitempty"`
	Map      Map      `json:"map,omitzero"`
	Pantry   Pantry   `json:"pantry,omitzero"`
	Freeform Freeform `json:"freeform,omitzero"`
	// BroughtIn has the ids of the latest things that were prepared and then used, so that a second tap does not use one again.
	BroughtIn []string `json:"brought_in,omitempty"`
	// Choosers are the seats whose choices wait for the dice of the open conflict or round. "" stands for the GM.
	Choosers []string `json:"choosers,omitempty"`
}

// A Seat is one person's place at the table.
type Seat struct {
	ID      string      `json:"id"`
	Name    string      `json:"name"`
	Role    events.Role `json:"role"`
	Revoked bool        `json:"revoked,omitempty"`
	// Issue is the id of the event that allowed the seat's present token.
	Issue  string            `json:"issue"`
	Open   events.Commitment `json:"open,omitzero"`
	Secret events.Commitment `json:"secret,omitzero"`
	// OpenSince is the seq of the event that made Open.
	OpenSince uint64 `json:"open_since,omitempty"`
}

// Commitment returns the seat's commitment to its next secret on a chain.
func (s Seat) Commitment(chain events.Chain) events.Commitment {
	if chain == events.SecretChain {
		return s.Secret
	}
	return s.Open
}

// Viewer returns the seat as a reader.
func (s Seat) Viewer() events.Viewer { return events.Viewer{Seat: s.ID, Role: s.Role} }

// Pending is a declared roll that waits for its witness.
type Pending struct {
	ID      string          `json:"id"`
	At      time.Time       `json:"at"`
	Seat    string          `json:"seat"`
	Witness string          `json:"witness"`
	Input   json.RawMessage `json:"input"`
}

// An Offer is a re-roll token that a hero may take.
type Offer struct {
	Hero string `json:"hero"`
	// From is the id of the scene, or of the inserted break, that made it.
	From string `json:"from"`
}

// A Map is the world that the table draws.
type Map struct {
	Poles  []Pole  `json:"poles"`
	Places []Place `json:"places"`
}

// A Pole is the point where a trait is strongest.
type Pole struct {
	ID    string `json:"id"`
	Hero  string `json:"hero,omitempty"`
	Trait string `json:"trait"`
	events.Point
}

// A Place is a named point on the map.
type Place struct {
	ID    string `json:"id"`
	Name  string `json:"name"`
	About string `json:"about,omitempty"`
	events.Point
	Unsited bool `json:"unsited,omitempty" doc:"Nobody has said where it is."`
}

// FindPlace returns the place with this id or name.
func (m Map) FindPlace(ref string) (Place, bool) {
	isNamed := names.Like(ref)
	return first(m.Places, func(p Place) bool { return p.ID == ref || isNamed(p.Name) })
}

// FindSeat returns the seat with this id or name.
func (s *State) FindSeat(ref string) (Seat, bool) {
	if seat, found := first(s.Seats, func(seat Seat) bool { return seat.ID == ref }); found || ref == "" {
		return seat, found
	}
	isNamed := names.Like(ref)
	return first(s.Seats, func(seat Seat) bool { return isNamed(seat.Name) })
}

// GM returns the campaign's first seat, in which its owner and scripts act.
func (s *State) GM() Seat {
	seat, _ := first(s.Seats, func(seat Seat) bool { return seat.Role == events.GM })
	return seat
}

// Known is Character for readers of old entries: it knows the unmade too, and who the merged became.
func (s *State) Known(id string) *Character {
	if found := s.Character(s.survivor(id)); found != nil {
		return found
	}
	found, _ := first(s.Unmade, func(c *Character) bool { return c.ID == id })
	return found
}

// Name returns the name of the character with this id, or "someone".
func (s *State) Name(id string) string {
	if found := s.Known(id); found != nil {
		return found.Name
	}
	return "someone"
}

// OpenScene returns the open scene, or nil.
func (g *Game) OpenScene() *Scene {
	if g.Scene == nil || !g.Scene.Open {
		return nil
	}
	return g.Scene
}

// Conflict returns the open conflict, or nil.
func (g *Game) Conflict() *Conflict {
	if g.Scene == nil {
		return nil
	}
	return g.Scene.Conflict
}

// Standing returns how many of a character, or of a group, can still act in the scene.
func (g *Game) Standing(c *Character) int {
	if c.Status != "" {
		return 0
	}
	standing := c.Count
	if g.Scene != nil {
		for _, down := range g.Scene.Down {
			if down.Character == c.ID {
				standing--
			}
		}
	}
	return max(standing, 0)
}

func first[T any](items []T, matches func(T) bool) (T, bool) {
	if i := slices.IndexFunc(items, matches); i >= 0 {
		return items[i], true
	}
	var none T
	return none, false
}

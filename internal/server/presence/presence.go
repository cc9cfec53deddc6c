// Package presence knows whose pages are connected, here and on other instances, and so who can witness a roll.
package presence

import (
	"encoding/json"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/server/stream"
	"github.com/skald-journal/skald/projections"
)

const (
	// SweepInterval is how often Sweep must be called.
	SweepInterval = time.Second
	// Another instance's pages are believed in for this long after it last spoke of them.
	presenceLife = 3 * SweepInterval
	// placesPerNews keeps an announcement well under NATS's limit on a message.
	placesPerNews = 2000
)

// A Roster is who is connected. The zero Roster is that of a server with no other instances.
type Roster struct {
	// shared and instance are set by Share.
	shared   *stream.Stream
	instance string

	mu    sync.Mutex // guards seats, and each attendance in it
	seats map[place]*attendance
}

type place struct {
	Campaign string `json:"campaign"`
	Seat     string `json:"seat"`
}

type attendance struct {
	pages int
	// elsewhere holds when each other instance last spoke of the seat.
	elsewhere map[string]time.Time
	missedAt  time.Time
}

// news is what one instance tells the others.
type news struct {
	Instance string  `json:"instance"`
	Here     []place `json:"here,omitempty"`
	Gone     []place `json:"gone,omitempty"`
}

// Attend records that a seat's page is connected and will witness rolls, until leave is called.
func (r *Roster) Attend(id, seat string) (leave func()) {
	at := place{Campaign: id, Seat: seat}
	if r.count(at, +1) == 1 {
		r.tell(news{Here: []place{at}})
	}
	return sync.OnceFunc(func() {
		if r.count(at, -1) == 0 {
			r.tell(news{Gone: []place{at}})
		}
	})
}

func (r *Roster) at(at place) *attendance {
	if r.seats == nil {
		r.seats = map[place]*attendance{}
	}
	if r.seats[at] == nil {
		r.seats[at] = &attendance{}
	}
	return r.seats[at]
}

func (r *Roster) count(at place, change int) int {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.at(at).pages += change
	return r.at(at).pages
}

// Missed records that a seat gave no nonce in time.
func (r *Roster) Missed(id, seat string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.at(place{Campaign: id, Seat: seat}).missedAt = time.Now()
}

// Witness returns a connected player, or "": the sender, who need then trust nobody else, or whoever has gone longest without missing a roll.
func (r *Roster) Witness(id string, state *projections.State, sender string) (chosen string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	var best *attendance
	for _, seat := range state.Seats {
		a := r.seats[place{Campaign: id, Seat: seat.ID}]
		if a == nil || a.pages+len(a.elsewhere) == 0 || seat.Role != events.Player || seat.Revoked {
			continue
		}
		if seat.ID == sender {
			return sender
		}
		if best == nil || a.missedAt.Before(best.missedAt) {
			best, chosen = a, seat.ID
		}
	}
	return chosen
}

// Sweep forgets those who have gone, and tells other instances who is still here.
func (r *Roster) Sweep() {
	for here := range slices.Chunk(r.stillHere(), placesPerNews) {
		r.tell(news{Here: here})
	}
}

func (r *Roster) stillHere() (here []place) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for at, a := range r.seats {
		maps.DeleteFunc(a.elsewhere, func(_ string, heard time.Time) bool { return time.Since(heard) > presenceLife })
		if a.pages > 0 {
			here = append(here, at)
		} else if len(a.elsewhere) == 0 {
			delete(r.seats, at)
		}
	}
	return here
}

func (r *Roster) hear(text []byte) {
	var heard news
	if json.Unmarshal(text, &heard) != nil || heard.Instance == r.instance {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, at := range heard.Here {
		a := r.at(at)
		if a.elsewhere == nil {
			a.elsewhere = map[string]time.Time{}
		}
		a.elsewhere[heard.Instance] = time.Now()
	}
	for _, at := range heard.Gone {
		delete(r.at(at).elsewhere, heard.Instance)
	}
}

// Share joins the roster to those of the other instances on a stream. It comes before any other call.
func (r *Roster) Share(on *stream.Stream, instance string) error {
	r.shared, r.instance = on, instance
	return r.shared.Listen(r.hear)
}

func (r *Roster) tell(n news) {
	if n.Instance = r.instance; n.Instance != "" {
		text, _ := json.Marshal(n) // Strings always encode.
		r.shared.Announce(text)
	}
}

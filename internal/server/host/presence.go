package host

import (
	"encoding/json"
	"maps"
	"sync"
	"time"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/projections"
)

// Another instance's pages are believed in for this long after it last spoke of them.
const presenceLife = 3 * tendInterval

// presence knows whose pages are connected, here and on other instances.
type presence struct {
	mu sync.Mutex
	// instance is empty unless there may be others.
	instance string
	seats    map[place]*attendance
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
func (h *Host) Attend(id, seat string) (leave func()) {
	at := place{Campaign: id, Seat: seat}
	if h.presence.count(at, +1) == 1 {
		h.tell(news{Here: []place{at}})
	}
	return sync.OnceFunc(func() {
		if h.presence.count(at, -1) == 0 {
			h.tell(news{Gone: []place{at}})
		}
	})
}

func (p *presence) at(at place) *attendance {
	if p.seats == nil {
		p.seats = map[place]*attendance{}
	}
	if p.seats[at] == nil {
		p.seats[at] = &attendance{}
	}
	return p.seats[at]
}

func (p *presence) count(at place, change int) int {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.at(at).pages += change
	return p.at(at).pages
}

func (p *presence) missed(id, seat string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.at(place{Campaign: id, Seat: seat}).missedAt = time.Now()
}

// witness returns the connected player who has gone longest without missing a roll, or "".
func (p *presence) witness(id string, state *projections.State) (chosen string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	var best *attendance
	for _, seat := range state.Seats {
		a := p.seats[place{Campaign: id, Seat: seat.ID}]
		if a == nil || a.pages+len(a.elsewhere) == 0 || seat.Role != events.Player || seat.Revoked {
			continue
		}
		if best == nil || a.missedAt.Before(best.missedAt) {
			best, chosen = a, seat.ID
		}
	}
	return chosen
}

// sweep forgets those who have gone, and returns the seats with a page on this instance.
func (p *presence) sweep() (here []place) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for at, a := range p.seats {
		maps.DeleteFunc(a.elsewhere, func(_ string, heard time.Time) bool { return time.Since(heard) > presenceLife })
		if a.pages > 0 {
			here = append(here, at)
		} else if len(a.elsewhere) == 0 {
			delete(p.seats, at)
		}
	}
	return here
}

func (p *presence) hear(text []byte) {
	var heard news
	if json.Unmarshal(text, &heard) != nil || heard.Instance == p.instance {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, at := range heard.Here {
		a := p.at(at)
		if a.elsewhere == nil {
			a.elsewhere = map[string]time.Time{}
		}
		a.elsewhere[heard.Instance] = time.Now()
	}
	for _, at := range heard.Gone {
		delete(p.at(at).elsewhere, heard.Instance)
	}
}

func (h *Host) sharePresence() error {
	h.presence.instance, _ = h.chance.Identity()
	return h.stream.Listen(h.presence.hear)
}

func (h *Host) tell(n news) {
	if n.Instance = h.presence.instance; n.Instance != "" {
		text, _ := json.Marshal(n) // Strings always encode.
		h.stream.Announce(text)
	}
}

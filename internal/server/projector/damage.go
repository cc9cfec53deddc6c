package projector

import (
	"maps"

	"github.com/skald-journal/skald/internal/problem"
)

// Damage is what is wrong with a campaign. The zero Damage is none.
type Damage struct {
	Reason string
	// Unreadable is set unless the projections are known to hold the whole campaign.
	Unreadable bool
}

// RefuseWrite returns the problem of writing to the campaign, or nil.
func (d Damage) RefuseWrite() error {
	if d.Reason == "" {
		return nil
	}
	return problem.Unavailable.New("campaign_damaged", "This campaign is stopped, because %s. Whoever runs the server can mend it with skald repair.", d.Reason)
}

// RefuseRead returns the problem of reading the campaign, or nil.
func (d Damage) RefuseRead() error {
	if !d.Unreadable {
		return nil
	}
	return d.RefuseWrite()
}

// Damage returns what is known to be wrong with a campaign.
func (p *Projector) Damage(id string) Damage {
	p.mu.Lock()
	defer p.mu.Unlock()
	if misfit := p.misfits[id]; misfit != "" && !p.damage[id].Unreadable {
		return Damage{Reason: misfit, Unreadable: true}
	}
	return p.damage[id]
}

// Damaged returns every damaged campaign, even one of which nothing is left, by id.
func (p *Projector) Damaged() map[string]Damage {
	damaged := map[string]Damage{}
	p.mu.Lock()
	maps.Copy(damaged, p.damage)
	for id := range p.misfits {
		damaged[id] = Damage{}
	}
	p.mu.Unlock()
	for id := range damaged {
		damaged[id] = p.Damage(id)
	}
	return damaged
}

// suspect asks for a scrub, and for a full check at every start until one finds nothing wrong.
func (p *Projector) suspect() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.wantsScrub = true
	p.setNumber(suspectNote, 1)
}

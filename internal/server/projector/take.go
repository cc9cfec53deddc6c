package projector

import (
	"errors"
	"fmt"
	"maps"
	"sync"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/server/stream"
	"github.com/skald-journal/skald/projections"
)

// take applies the stream's next message. Several readers may offer the same one.
func (p *Projector) take(m stream.Message) (err error) {
	p.taking.Lock()
	defer p.taking.Unlock()
	position := p.Progress().Position
	if m.Sequence <= position {
		return nil
	}
	if m.Sequence > position+1 {
		p.skip(m.Sequence - 1)
	}
	switch m.Kind {
	case stream.Commands:
		err = p.takeCommands(m)
	case stream.Token:
		p.takeToken(m.Body)
	case stream.Repair:
		p.suspect()
	}
	if err == nil {
		p.advance(m.Sequence)
	}
	return err
}

func (p *Projector) skip(sequence uint64) {
	p.setNumber(skippedNote, sequence)
	p.suspect()
}

// advance moves the position to a sequence, and on over what this instance wrote next.
func (p *Projector) advance(to uint64) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if to > p.position+1 {
		maps.DeleteFunc(p.ahead, func(sequence uint64, _ bool) bool { return sequence <= to })
	}
	p.position = max(p.position, to)
	p.settle()
}

// wrote records sequences that this instance has stored and applied itself.
func (p *Projector) wrote(sequences ...uint64) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, sequence := range sequences {
		if p.last = max(p.last, sequence); sequence > p.position {
			p.ahead[sequence] = true
		}
	}
	p.settle()
}

func (p *Projector) settle() {
	for p.ahead[p.position+1] {
		p.position++
		delete(p.ahead, p.position)
	}
	p.setNumber(positionNote, p.position)
	if p.advanced != nil {
		close(p.advanced)
		p.advanced = nil
	}
}

// lockOf returns the lock that guards a campaign's head together with its position in the stream.
func (p *Projector) lockOf(id string) *sync.Mutex {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.locks[id] == nil {
		p.locks[id] = &sync.Mutex{}
	}
	return p.locks[id]
}

func (p *Projector) takeCommands(m stream.Message) error {
	lock := p.lockOf(m.Campaign)
	lock.Lock()
	defer lock.Unlock()
	if p.store.Summary(m.Campaign).Position >= m.Sequence {
		return nil
	}
	campaign, err := p.store.Journal(m.Campaign)
	if err != nil {
		return err
	}
	added := projections.NewMemory(campaign)
	misfit, err := fold(added, m)
	if err != nil {
		return err
	}
	if misfit != "" {
		added = projections.NewMemory(campaign)
	}
	if misfit != "" || m.Mends {
		p.setMisfit(m.Campaign, misfit)
	}
	return p.add(m.Campaign, added, m.Sequence)
}

func (p *Projector) setMisfit(id, misfit string) {
	p.suspect()
	p.mu.Lock()
	defer p.mu.Unlock()
	if misfit == "" {
		delete(p.misfits, id)
	} else if p.misfits[id] == "" {
		p.misfits[id] = misfit
	}
}

// fold adds those of m's events that are new, or says why they do not fit.
func fold(to *projections.Memory, m stream.Message) (misfit string, err error) {
	size := to.Head().Tree.Size
	lines, follows := linesAfter(size, m)
	if !follows {
		return fmt.Sprintf("the journal has lost what came after event %d", size), nil
	}
	for _, line := range lines {
		e, unreadable := events.Decode(line)
		if size++; unreadable == nil && e.Seq != size {
			unreadable = errors.New("it is out of place")
		}
		if unreadable != nil {
			return fmt.Sprintf("event %d cannot be read (%v)", size, unreadable), nil
		}
		if err := to.Add(e); err != nil {
			return "", err
		}
	}
	if m.Size == size && to.Head().Tree.Root() != m.Root {
		return fmt.Sprintf("the journal's events up to %d do not match their hash", size), nil
	}
	return "", nil
}

// linesAfter returns m's events past a size, and whether m reaches back that far.
func linesAfter(size uint64, m stream.Message) (lines [][]byte, follows bool) {
	if m.Size <= size && m.Size > 0 {
		return nil, true
	}
	if lines = m.Lines(); m.Broken || m.Size-size > uint64(len(lines)) {
		return nil, false
	}
	return lines[uint64(len(lines))-(m.Size-size):], true
}

// add needs the campaign's lock.
func (p *Projector) add(id string, added *projections.Memory, sequence uint64) error {
	if err := p.store.Add(id, added, sequence); err != nil {
		return err
	}
	p.mu.Lock()
	p.unsigned[id] = true
	p.mu.Unlock()
	p.config.Changed(id)
	return nil
}

package replica

import (
	"errors"
	"fmt"
	"maps"
	"sync"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/journal"
	"github.com/skald-journal/skald/projections"
)

// take applies the stream's next message. Several readers may offer the same one.
func (r *Replica) take(m journal.Message) (err error) {
	r.taking.Lock()
	defer r.taking.Unlock()
	position := r.Progress().Position
	if m.Sequence <= position {
		return nil
	}
	if m.Sequence > position+1 {
		r.skip(m.Sequence - 1)
	}
	switch m.Kind {
	case journal.Commands:
		err = r.takeCommands(m)
	case journal.Token:
		r.takeToken(m.Body)
	case journal.Repair:
		r.suspect()
	}
	if err == nil {
		r.advance(m.Sequence)
	}
	return err
}

func (r *Replica) skip(sequence uint64) {
	r.setNumber(skippedNote, sequence)
	r.suspect()
}

// advance moves the position to a sequence, and on over what this instance wrote next.
func (r *Replica) advance(to uint64) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if to > r.position+1 {
		maps.DeleteFunc(r.ahead, func(sequence uint64, _ bool) bool { return sequence <= to })
	}
	r.position = max(r.position, to)
	r.settle()
}

// wrote records sequences that this instance has stored and applied itself.
func (r *Replica) wrote(sequences ...uint64) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, sequence := range sequences {
		if r.last = max(r.last, sequence); sequence > r.position {
			r.ahead[sequence] = true
		}
	}
	r.settle()
}

func (r *Replica) settle() {
	for r.ahead[r.position+1] {
		r.position++
		delete(r.ahead, r.position)
	}
	r.setNumber(positionNote, r.position)
	if r.advanced != nil {
		close(r.advanced)
		r.advanced = nil
	}
}

// lock is held to change a campaign, or to read its head together with its position.
func (r *Replica) lock(id string) *sync.Mutex {
	r.mu.Lock()
	lock := r.locks[id]
	if lock == nil {
		lock = &sync.Mutex{}
		r.locks[id] = lock
	}
	r.mu.Unlock()
	lock.Lock()
	return lock
}

func (r *Replica) takeCommands(m journal.Message) error {
	defer r.lock(m.Campaign).Unlock()
	if r.store.Summary(m.Campaign).Position >= m.Sequence {
		return nil
	}
	campaign, err := r.store.Journal(m.Campaign)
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
		r.setMisfit(m.Campaign, misfit)
	}
	return r.add(m.Campaign, added, m.Sequence)
}

func (r *Replica) setMisfit(id, misfit string) {
	r.suspect()
	r.mu.Lock()
	defer r.mu.Unlock()
	if misfit == "" {
		delete(r.misfits, id)
	} else if r.misfits[id] == "" {
		r.misfits[id] = misfit
	}
}

// fold adds those of m's events that are new, or says why they do not fit.
func fold(to *projections.Memory, m journal.Message) (misfit string, err error) {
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
func linesAfter(size uint64, m journal.Message) (lines [][]byte, follows bool) {
	if m.Size <= size && m.Size > 0 {
		return nil, true
	}
	if lines = m.Lines(); m.Broken || m.Size-size > uint64(len(lines)) {
		return nil, false
	}
	return lines[uint64(len(lines))-(m.Size-size):], true
}

// add needs the campaign's lock.
func (r *Replica) add(id string, added *projections.Memory, sequence uint64) error {
	if err := r.store.Add(id, added, sequence); err != nil {
		return err
	}
	r.mu.Lock()
	r.unsigned[id] = true
	r.mu.Unlock()
	r.config.Changed(id)
	return nil
}

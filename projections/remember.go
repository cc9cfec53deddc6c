package projections

import (
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/hashicorp/golang-lru/v2/simplelru"

	"github.com/skald-journal/skald/events"
)

const (
	// mostRemembered bounds, roughly, the bytes of all that a Store remembers.
	mostRemembered = 96 << 20
	// A result is taken to hold so many bytes, and so many for each that it read.
	leastWeight, weightPerByte = 4 << 10, 4
)

// A recollection is a result that holds for every head from made to checked.
type recollection struct {
	value   any
	setting []byte
	outside []uint64
	bytes   int
	made    uint64
	checked atomic.Uint64
}

func (r *recollection) weight() int { return leastWeight + weightPerByte*r.bytes }

// recollections forget what has gone longest unused.
type recollections struct {
	mu     sync.Mutex // guards bySlot and weight
	bySlot *simplelru.LRU[string, *recollection]
	weight int
}

func newRecollections() *recollections {
	all := &recollections{}
	all.bySlot, _ = simplelru.NewLRU(math.MaxInt, func(_ string, r *recollection) { all.weight -= r.weight() }) // Only a size below 1 fails.
	return all
}

func (all *recollections) get(slot string) *recollection {
	all.mu.Lock()
	defer all.mu.Unlock()
	r, _ := all.bySlot.Get(slot)
	return r
}

func (all *recollections) put(slot string, r *recollection) {
	all.mu.Lock()
	defer all.mu.Unlock()
	all.bySlot.Remove(slot)
	if r.weight() > mostRemembered {
		return
	}
	all.bySlot.Add(slot, r)
	for all.weight += r.weight(); all.weight > mostRemembered; {
		all.bySlot.RemoveOldest()
	}
}

// Remembered is Kept for the events from the first until a seq, but in memory. Callers share the result, and must not change it.
func Remembered[T any](v *View, name string, until uint64, basis any, derive func(*View) (T, error)) (none T, err error) {
	if v.keeper == nil || until == 0 {
		return derive(v)
	}
	span, all := events.Span{First: 1, Last: until}, v.keeper.store.recollections
	setting := v.setting(span, []any{until, basis})
	for _, secret := range []bool{false, true} {
		r := all.get(v.slot(name, secret))
		if r == nil || r.made > v.State.Seq || !slices.Equal(r.setting, setting) {
			continue
		}
		if holds, err := v.stillHolds(r, until); err != nil {
			return none, err
		} else if holds {
			v.relies.onResult(r.outside, secret, 0)
			return r.value.(T), v.Err()
		}
	}
	watched := v.deriving(span)
	value, err := derive(watched)
	if err != nil {
		return none, err
	}
	r := &recollection{value: value, setting: setting, outside: watched.relies.seqs(), bytes: watched.relies.bytes, made: v.State.Seq}
	r.checked.Store(r.made)
	all.put(v.slot(name, watched.relies.secret), r)
	v.relies.onResult(r.outside, watched.relies.secret, 0)
	return value, nil
}

// remarkTypes are those of the events that may change another's mark.
var remarkTypes = sync.OnceValue(func() []string {
	return slices.DeleteFunc(events.Types(), func(name string) bool {
		switch events.NewPayload(name).(type) {
		case *events.Retracted, *events.Revealed, *events.Redacted, events.Note:
			return false
		}
		return true
	})
})

// stillHolds reads only the events since the result was last checked.
func (v *View) stillHolds(r *recollection, until uint64) (bool, error) {
	holds, checked := true, r.checked.Load()
	for e, err := range v.journal.Scan(Query{After: checked, Until: v.State.Seq, Types: remarkTypes()}) {
		if err != nil {
			return false, err
		}
		Remark(e, func(uint64) events.Mark { return events.Mark{} }, func(seq uint64, _ events.Mark) {
			_, isOutside := slices.BinarySearch(r.outside, seq)
			holds = holds && seq > until && !isOutside
		})
	}
	if holds {
		r.checked.CompareAndSwap(checked, max(checked, v.State.Seq))
	}
	return holds, nil
}

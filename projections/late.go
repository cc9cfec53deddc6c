package projections

import (
	"maps"
	"slices"

	"github.com/skald-journal/skald/events"
)

// A LateEntry is one that was added to the past.
type LateEntry struct {
	Entry
	// Root is the seq that it is read after: the last of the command that its anchors lead back to.
	Root uint64
}

var lateTypes = []string{"narration.added", "speech.added", "scene.headed", "session.summarised"}

// LateEntries returns those that the viewer may see, retracted ones too, in reading order. Callers share them, and must not change them.
// A result that is kept must have those that it uses in its basis.
func (v *View) LateEntries() ([]LateEntry, error) {
	if v.State.LastPlaced == 0 {
		return nil, nil
	}
	return Remembered(v, "late entries", v.State.LastPlaced, nil, (*View).readLate)
}

// A branch is a late entry or a root, with the entries that were placed after it, each list in the order sent.
type branch struct {
	event        *events.Event
	direct, rest []*branch
}

// readLate builds the tree from hidden entries too, so that every viewer finds what follows one in the same place.
func (v *View) readLate() (late []LateEntry, err error) {
	roots, err := v.lateTree()
	if err != nil {
		return nil, err
	}
	for _, key := range slices.Sorted(maps.Keys(roots)) {
		// A chain may be too long to walk by recursion.
		for stack := []*branch{roots[key]}; len(stack) > 0; {
			next := stack[len(stack)-1]
			slices.Reverse(next.rest)
			stack = append(append(stack[:len(stack)-1], next.rest...), next.direct...)
			if next.event == nil || !v.Sees(next.event) {
				continue
			}
			entry, err := v.Entry(next.event)
			if err != nil {
				return nil, err
			}
			late = append(late, LateEntry{Entry: entry, Root: key / 2})
		}
	}
	return late, nil
}

// lateTree keys each root by twice its seq, plus one unless it holds what opens a session.
func (v *View) lateTree() (map[uint64]*branch, error) {
	roots, bySeq := map[uint64]*branch{}, map[uint64]*branch{}
	root := func(key uint64) *branch {
		if roots[key] == nil {
			roots[key] = &branch{}
		}
		return roots[key]
	}
	for e, err := range v.scan(Query{Until: v.State.LastPlaced, Types: lateTypes, Mentions: `"after":`}) {
		if err != nil {
			return nil, err
		}
		placed := e.Placement()
		if placed.After == 0 {
			continue
		}
		// Only a forged event names one that is not before it.
		after := min(placed.After, e.Seq-1)
		parent := bySeq[after]
		if summary, is := e.Data.(*events.SessionSummarised); is && summary.Opens || after == 0 {
			parent = root(2 * after)
		} else if parent == nil {
			anchor, err := v.journal.Event(after)
			if err != nil {
				return nil, err
			}
			if parent = bySeq[anchor.First]; parent == nil {
				parent = root(2*min(anchor.Last, e.Seq-1) + 1)
			}
			bySeq[after] = parent
		}
		// Or anyone could learn where a secret was put, by following it.
		if parent.event != nil && !v.authorKnew(e, parent.event) {
			parent = root(2*parent.event.Seq + 1)
		}
		if bySeq[e.Seq] = (&branch{event: e}); placed.Directly {
			parent.direct = append(parent.direct, bySeq[e.Seq])
		} else {
			parent.rest = append(parent.rest, bySeq[e.Seq])
		}
	}
	return roots, nil
}

// authorKnew reports whether the author of e had been shown an earlier event by then.
func (v *View) authorKnew(e, earlier *events.Event) bool {
	var then events.Mark
	if revealed := v.sight().mark(earlier.Seq).Revealed; revealed < e.Seq {
		then.Revealed = revealed
	}
	author, _ := v.State.FindSeat(e.Seat)
	return author.Viewer().Sees(earlier, then)
}

package moments

import (
	"iter"
	"slices"

	"github.com/skald-journal/skald/projections"
)

// inPlace yields a query's entries in reading order, or its reverse, with each late one at its place.
// If edge is the seq of a late entry, they begin next to that one.
func inPlace(view *projections.View, q projections.Query, edge uint64) iter.Seq2[projections.Entry, error] {
	return func(yield func(projections.Entry, error) bool) {
		late, err := view.LateEntries()
		if err != nil {
			yield(projections.Entry{}, err)
			return
		}
		if at := slices.IndexFunc(late, func(e projections.LateEntry) bool { return e.Seq == edge }); at >= 0 && q.Reverse {
			q.Until, late = late[at].Root, late[:at]
		} else if at >= 0 {
			q.After, late = late[at].Root, late[at+1:]
		}
		waiting := lateWithin(late, q)
		for e, err := range view.Entries(q) {
			if err == nil && e.Placement().After != 0 {
				continue
			}
			for ; err == nil && len(waiting) > 0 && waiting[0].Root < e.Seq != q.Reverse; waiting = waiting[1:] {
				if !yield(waiting[0].Entry, nil) {
					return
				}
			}
			if !yield(e, err) || err != nil {
				return
			}
		}
		for _, e := range waiting {
			if !yield(e.Entry, nil) {
				return
			}
		}
	}
}

// lateWithin returns those that a query takes in, in its order.
func lateWithin(late []projections.LateEntry, q projections.Query) (within []*projections.LateEntry) {
	for i := range late {
		if e := &late[i]; e.Root >= q.After && (q.Until == 0 || e.Root <= q.Until) && (q.Mentions == "" || e.Speaker().Character == q.Mentions) {
			within = append(within, e)
		}
	}
	if q.Reverse {
		slices.Reverse(within)
	}
	return within
}

// giveAfter tells the late lines where they are read.
func giveAfter(view *projections.View, lines []Line) error {
	bySeq := map[uint64]*Line{}
	for i := range lines {
		if lines[i].After != 0 {
			bySeq[lines[i].Seq] = &lines[i]
		}
	}
	if len(bySeq) == 0 {
		return nil
	}
	late, err := view.LateEntries()
	for i := range late {
		if line := bySeq[late[i].Seq]; line != nil {
			line.After = late[i].Root
		}
	}
	return err
}

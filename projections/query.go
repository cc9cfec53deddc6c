package projections

import (
	"bytes"
	"slices"
	"strings"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/text/names"
)

// A Query picks events. The zero Query picks all, oldest first. A stored event
// that a query passes over is not decoded, so a narrow scan is quick.
type Query struct {
	// After and Until bound the seqs: After < seq <= Until. An Until of 0 means the head.
	After, Until uint64
	Reverse      bool
	// Types, and Rolls for every event that holds dice, pick by type. Either will do if both are given.
	Types []string
	Rolls bool
	// Mentions picks events that hold this id. In a View, that of any character merged with it will do.
	Mentions string
	merged   []string
	// Words picks events whose texts hold them all. They must be folded, as Search does.
	Words []string
}

// A row is an event as a query sees it, without decoding it.
type row struct {
	eventType []byte
	isRoll    bool
	text      []byte
	stored    []byte
}

func rowOf(e *events.Event) row {
	return row{eventType: []byte(e.Type), isRoll: e.Roll() != nil, text: searchText(e), stored: e.Stored()}
}

func searchText(e *events.Event) []byte {
	var text []byte
	for _, field := range e.Texts() {
		if field.Value != "" {
			text = append(append(text, names.Fold(field.Value)...), '\n')
		}
	}
	return text
}

func (q Query) matches(r row) bool {
	if q.Rolls || len(q.Types) > 0 {
		wanted := q.Rolls && r.isRoll || slices.ContainsFunc(q.Types, func(t string) bool { return t == string(r.eventType) })
		if !wanted {
			return false
		}
	}
	for _, word := range q.Words {
		if !bytes.Contains(r.text, []byte(word)) {
			return false
		}
	}
	holds := func(id string) bool { return bytes.Contains(r.stored, []byte(id)) }
	return q.Mentions == "" || holds(q.Mentions) || slices.ContainsFunc(q.merged, holds)
}

func (q Query) matchesEvent(e *events.Event) bool {
	r := row{eventType: []byte(e.Type), isRoll: e.Roll() != nil, stored: e.Stored()}
	if len(q.Words) > 0 {
		r.text = searchText(e)
	}
	return q.matches(r)
}

// within returns q with Until no later than head.
func (q Query) within(head uint64) Query {
	if q.Until == 0 || q.Until > head {
		q.Until = head
	}
	return q
}

func searchWords(text string) []string { return strings.Fields(names.Fold(text)) }

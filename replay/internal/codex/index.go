package codex

import (
	"bytes"
	"cmp"
	"compress/flate"
	"encoding/json"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/text/names"
	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay/internal/kept"
)

// An index has a stretch of entries as numbers, and is read from end to end: a million words take a few milliseconds.
// Once made it is shared, and must not be changed.
type index struct {
	secret bool
	// words are folded. Parties are the ids of characters and places.
	words, parties numbering
	docs           []doc
	tokens         []token
	refs           []partyRef
}

// A numbering gives each text its place in a list.
type numbering struct {
	all    []string
	places map[string]uint32
}

func (n *numbering) of(text string) uint32 {
	place, known := n.places[text]
	if !known {
		if n.places == nil {
			n.places = map[string]uint32{}
		}
		// It may be a slice of a long entry, which must not be held.
		text = string([]byte(text))
		place, n.all = uint32(len(n.all)), append(n.all, text)
		n.places[text] = place
	}
	return place
}

// A token is a word's number and its shape.
type token uint32

func (t token) word() uint32 { return uint32(t >> shapeBits) }

func (t token) has(any shape) bool { return shape(t).has(any) }

type partyRef struct {
	party uint32
	role  role
}

// A doc is an entry. Its tokens and refs begin where those of the one before end.
type doc struct {
	seq, first         uint64
	tokensEnd, refsEnd uint32
	traits             trait
}

func (d *doc) is(any trait) bool { return d.traits&any != 0 }

func (x *index) contents(i int) ([]token, []partyRef) {
	var before doc
	if i > 0 {
		before = x.docs[i-1]
	}
	return x.tokens[before.tokensEnd:x.docs[i].tokensEnd], x.refs[before.refsEnd:x.docs[i].refsEnd]
}

func (x *index) add(records ...record) {
	for _, r := range records {
		for w := range wordsOf(r.Text) {
			x.tokens = append(x.tokens, token(x.words.of(names.Fold(w.typed))<<shapeBits)|token(w.shape))
		}
		for _, each := range r.Refs {
			x.refs = append(x.refs, partyRef{x.parties.of(each.ID), each.Role})
		}
		x.docs = append(x.docs, doc{seq: r.Seq, first: r.First, tokensEnd: uint32(len(x.tokens)), refsEnd: uint32(len(x.refs)), traits: r.Traits})
	}
}

// indexesOf returns those of the open entries, in order, which every seat shares, and then those of the viewer's secrets.
func indexesOf(view *projections.View) ([]*index, error) {
	open, err := stretches(view.As(events.Viewer{}), "open words", false)
	if err != nil || view.State.LastSecret == 0 || view.Viewer == (events.Viewer{}) {
		return open, err
	}
	secret, err := stretches(view, "secret words", true)
	return append(open, secret...), err
}

// lately is the most events that a request reads for itself.
const lately = 64

// stretches returns what is kept on disk, what has been remembered since, and the last few entries.
func stretches(view *projections.View, name string, secret bool) ([]*index, error) {
	past, err := kept.Reading[[]byte, index]{
		Name: name, Cuts: kept.Strides(view), Add: unpack,
		Read: func(view *projections.View, span events.Span, _ *kept.Notes) ([]byte, error) {
			records, err := recordsOf(view, span, secret)
			packed, packErr := pack(records)
			return packed, cmp.Or(err, packErr)
		},
		Settle: func(x *index) { x.secret = secret },
	}.Past(view)
	if err != nil {
		return nil, err
	}
	read := func(view *projections.View, span events.Span) (*index, error) {
		x := &index{secret: secret}
		if span.First > span.Last {
			return x, nil
		}
		records, err := recordsOf(view, span, secret)
		x.add(records...)
		return x, err
	}
	rest := past.Rest(view)
	since := events.Span{First: rest.First, Last: max(rest.Last/lately*lately, rest.First-1)}
	remembered, err := projections.Remembered(view, name+" since", since.Last, since.First, func(view *projections.View) (*index, error) { return read(view, since) })
	if err != nil {
		return nil, err
	}
	latest, err := read(view, events.Span{First: since.Last + 1, Last: rest.Last})
	return []*index{&past.Sum, remembered, latest}, err
}

// pack makes a span's records about as large as their index is in memory, by which a store judges what it can remember.
func pack(records []record) ([]byte, error) {
	var packed bytes.Buffer
	w, _ := flate.NewWriter(&packed, flate.BestSpeed) // Only a wrong level fails.
	err := cmp.Or(json.NewEncoder(w).Encode(records), w.Close())
	return packed.Bytes(), err
}

func unpack(_ *projections.View, into *index, packed []byte) error {
	var records []record
	err := json.NewDecoder(flate.NewReader(bytes.NewReader(packed))).Decode(&records)
	into.add(records...)
	return err
}

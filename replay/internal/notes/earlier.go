package notes

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"slices"
	"strings"

	"github.com/skald-journal/skald/internal/text/names"
	"github.com/skald-journal/skald/projections"
)

// A print is the fingerprint of a piece: hashes of its words, and of their start and end, by which it is known when it has been mended.
type print string

const (
	wholeSize, endSize = 10, 3
	printSize          = wholeSize + 2*endSize
)

func printOf(p piece) print {
	const ends = 12
	hash := func(text string, size int) string {
		sum := sha256.Sum256([]byte(text))
		return base64.RawURLEncoding.EncodeToString(sum[:9])[:size]
	}
	text := names.Fold(p.text)
	return print(hash(text, wholeSize) + hash(text[:min(ends, len(text))], endSize) + hash(text[max(len(text)-ends, 0):], endSize))
}

func (p print) isLike(other print) bool {
	return p[wholeSize:wholeSize+endSize] == other[wholeSize:wholeSize+endSize] || p[wholeSize+endSize:] == other[wholeSize+endSize:]
}

// A fate is what an earlier reading of the same notes means for a piece.
type fate struct {
	// had is set if the campaign has it, and changed if in other words.
	had, changed bool
	// belongs is the seq that a new piece follows, if it has been written in among old ones.
	belongs uint64
}

// A trace is a piece that was brought in, with the first seq of its command.
type trace struct {
	print print
	seq   uint64
}

// tracesIn reads even what is redacted, which must not come back.
func tracesIn(journal projections.Journal) (traces []trace, err error) {
	for e, err := range journal.Scan(projections.Query{Mentions: `"jotted":`}) {
		if err != nil {
			return nil, err
		}
		var input struct{ Jotted string }
		if e.Command != nil && json.Unmarshal(e.Command.Input, &input) == nil {
			for each := range strings.FieldsSeq(input.Jotted) {
				if len(each) == printSize {
					traces = append(traces, trace{print(each), e.First})
				}
			}
		}
	}
	return traces, nil
}

// An alignment matches pieces with the traces of earlier readings.
type alignment struct {
	pieces []piece
	traces []trace
	// places has those of the traces with each print. A trace is used once, so a line that is written again is new.
	places map[print][]int
	used   []bool
}

// align gives the pieces their fates, and reports whether the campaign has any of them.
func align(pieces []piece, traces []trace) (isKnown bool) {
	a := alignment{pieces: pieces, traces: traces, places: map[print][]int{}, used: make([]bool, len(traces))}
	for at, t := range traces {
		a.places[t.print] = append(a.places[t.print], at)
	}
	next, lastPiece := 0, -1
	for i := range pieces {
		at := a.match(i, next, isKnown && i-lastPiece <= nearby)
		if at < 0 {
			continue
		}
		if isKnown && at >= next {
			a.fill(pieces[lastPiece+1:i], next, at)
		} else {
			a.findMended(pieces[max(lastPiece+1, i-nearby):i], max(at-nearby, 0), at)
		}
		pieces[i].had, a.used[at], next, lastPiece, isKnown = true, true, at+1, i, true
	}
	if isKnown {
		a.findMended(pieces[lastPiece+1:min(lastPiece+1+nearby, len(pieces))], next, min(next+nearby, len(traces)))
	}
	return isKnown
}

const (
	// nearby is how far a match may be from the last, and need nothing else to vouch for it.
	nearby = 4
	// telling is how many characters in a row must match. Any two evenings may share "tokens Mox".
	telling = 60
	// mostTried bounds the search for a line that is written very often.
	mostTried = 50
)

// match returns the place of a piece's trace, or -1. Next is the place after the last match.
func (a alignment) match(i, next int, followsClosely bool) int {
	places := a.places[a.pieces[i].print]
	from, _ := slices.BinarySearch(places, next)
	for n := range min(len(places), mostTried) {
		at := places[(from+n)%len(places)]
		if !a.used[at] && (followsClosely && at >= next && at < next+nearby || a.isTelling(i, at)) {
			return at
		}
	}
	return -1
}

func (a alignment) isTelling(i, at int) bool {
	length, n := 0, 0
	for ; length < telling && i+n < len(a.pieces) && at+n < len(a.traces) && a.traces[at+n].print == a.pieces[i+n].print; n++ {
		length += len(a.pieces[i+n].text)
	}
	// A page may be shorter than that, and be the latest to have been brought in, or come again whole.
	return length >= telling || i == 0 && (at+n == len(a.traces) || n == len(a.pieces))
}

// fill gives fates to the pieces that lie between two matches, as do the traces from one place up to another.
func (a alignment) fill(between []piece, from, to int) {
	if slices.ContainsFunc(between, func(p piece) bool { return p.role == session }) && len(between) > to-from {
		return
	}
	a.findMended(between, from, min(to, from+mostTried))
	for i := range between {
		if len(between) == to-from {
			between[i].fate = fate{had: true, changed: true}
		} else if !between[i].had {
			between[i].belongs = a.traces[to].seq - 1
		}
	}
}

func (a alignment) findMended(pieces []piece, from, to int) {
	for i := range pieces {
		for at := from; at < to && !pieces[i].had; at++ {
			if !a.used[at] && a.traces[at].print.isLike(pieces[i].print) {
				pieces[i].fate, a.used[at] = fate{had: true, changed: a.traces[at].print != pieces[i].print}, true
			}
		}
	}
}

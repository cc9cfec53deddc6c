package projections

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"sync"

	"github.com/skald-journal/skald/events"
)

// build tells this program from any other, since what another derived may be worded or counted differently.
// Go puts a hash of the whole program near the start of its file.
var build = sync.OnceValue(func() []byte {
	path, _ := os.Executable()
	program, err := os.Open(path)
	if err != nil {
		return []byte(rand.Text())
	}
	defer program.Close()
	digest := sha256.New()
	if _, err := io.CopyN(digest, program, 64<<10); err != nil {
		return []byte(rand.Text())
	}
	return digest.Sum(nil)
})

// A reliance is what a derivation turned out to rest on, besides the events of its span.
type reliance struct {
	span events.Span
	// outside holds the other events whose marks it read.
	outside map[uint64]bool
	// secret is set once it has met a secret, seen or not. Until then it is the same for every viewer.
	secret bool
	// bytes counts what it read, as a measure of what it holds.
	bytes int
}

func (r *reliance) onMark(seq uint64) {
	if r != nil && (seq < r.span.First || seq > r.span.Last) {
		r.outside[seq] = true
	}
}

func (r *reliance) onAudience(audience events.Audience) {
	if r != nil && len(audience) > 0 {
		r.secret = true
	}
}

func (r *reliance) onBytes(bytes int) {
	if r != nil {
		r.bytes += bytes
	}
}

// onResult takes on what another derivation rests on.
func (r *reliance) onResult(outside []uint64, secret bool, bytes int) {
	if r != nil {
		for _, seq := range outside {
			r.onMark(seq)
		}
		r.secret, r.bytes = r.secret || secret, r.bytes+bytes
	}
}

func (r *reliance) seqs() []uint64 { return slices.Sorted(maps.Keys(r.outside)) }

// deriving returns a view that notes what is read through it.
func (v *View) deriving(span events.Span) *View {
	watched := v.As(v.Viewer)
	watched.relies = &reliance{span: span, outside: map[uint64]bool{}}
	return watched
}

// slot names the place of a result: the viewer's own if it met a secret, and otherwise everyone's.
func (v *View) slot(name string, secret bool) string {
	if secret {
		return fmt.Sprintf("kept/%s/%s/%s %s", v.keeper.id, name, v.Viewer.Role, v.Viewer.Seat)
	}
	return fmt.Sprintf("kept/%s/%s", v.keeper.id, name)
}

// Keeps reports whether the view's campaign is in a Store. If not, Kept and Remembered derive every time.
func (v *View) Keeps() bool { return v.keeper != nil }

// A keptResult is the stored form of what Kept keeps.
type keptResult[T any] struct {
	Stamp   []byte   `json:"stamp"`
	Outside []uint64 `json:"outside,omitempty"`
	Value   T        `json:"value"`
}

// Kept returns what derive makes of a span of events, and keeps its JSON on disk until anything is said of them that could change it.
// Derive reads through the view that it is given. Of that view's state it may use names and descriptions; all else that it uses goes in basis.
func Kept[T any](v *View, name string, span events.Span, basis any, derive func(*View) (T, error)) (none T, err error) {
	if v.keeper == nil {
		return derive(v)
	}
	name = fmt.Sprintf("%s/%d-%d", name, span.First, span.Last)
	for _, secret := range []bool{false, true} {
		stored, err := v.keeper.store.Note(v.slot(name, secret))
		if err != nil {
			return none, err
		}
		var kept keptResult[T]
		if json.Unmarshal(stored, &kept) == nil && slices.Equal(kept.Stamp, v.stamp(span, kept.Outside, basis)) {
			v.relies.onResult(kept.Outside, secret, len(stored))
			return kept.Value, v.Err()
		}
	}
	watched := v.deriving(span)
	value, err := derive(watched)
	if err != nil {
		return none, err
	}
	outside := watched.relies.seqs()
	stored, err := json.Marshal(keptResult[T]{Stamp: v.stamp(span, outside, basis), Outside: outside, Value: value})
	if err != nil {
		return none, err
	}
	v.keeper.store.SetNote(v.slot(name, watched.relies.secret), stored)
	v.relies.onResult(outside, watched.relies.secret, len(stored))
	return value, nil
}

// stamp changes with anything that could change how a span, or the events outside it, read.
func (v *View) stamp(span events.Span, outside []uint64, basis any) []byte {
	digest := sha256.New()
	digest.Write(v.setting(span, basis))
	add := func(seq uint64) {
		mark := v.sight().markThen(seq)
		if mark.Retracted != 0 || mark.Revealed != 0 || mark.Redacted != 0 || len(mark.Notes) > 0 {
			fmt.Fprintln(digest, seq, mark)
		}
	}
	for seq := span.First; seq <= span.Last; seq++ {
		add(seq)
	}
	for _, seq := range outside {
		add(seq)
	}
	return digest.Sum(nil)
}

// setting is the part of a stamp that no event's mark shows.
func (v *View) setting(span events.Span, basis any) []byte {
	var markings []uint64
	for _, m := range v.State.Markings {
		if m.After < span.Last && m.Until >= span.First {
			markings = append(markings, m.Seq)
		}
	}
	digest := sha256.New()
	if err := json.NewEncoder(digest).Encode([]any{v.keeper.store.build, v.State.revisions(span.Last), markings, basis}); err != nil {
		panic(err)
	}
	return digest.Sum(nil)
}

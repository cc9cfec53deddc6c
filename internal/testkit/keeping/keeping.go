// Package keeping holds what a store keeps to what one reading of the whole campaign gives.
package keeping

import (
	"encoding/json"
	"fmt"
	"iter"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay"
)

// A Copy is a campaign in a store.
type Copy struct {
	t     testing.TB
	path  string
	store *projections.Store
}

// NewCopy returns an empty one.
func NewCopy(t testing.TB) *Copy {
	c := &Copy{t: t, path: filepath.Join(t.TempDir(), "copy")}
	c.open()
	t.Cleanup(func() { c.must(c.store.Close()) })
	return c
}

func (c *Copy) must(err error) {
	c.t.Helper()
	if err != nil {
		c.t.Fatal(err)
	}
}

func (c *Copy) open() {
	var err error
	c.store, err = projections.OpenStore(c.path)
	c.must(err)
}

// Restart forgets all that is not on disk.
func (c *Copy) Restart() {
	c.must(c.store.Close())
	c.open()
}

// Follow stores the events that the copy lacks, and returns it.
func (c *Copy) Follow(original *projections.Memory) projections.Journal {
	journal, err := c.store.Journal("c")
	c.must(err)
	added := projections.NewMemory(journal)
	c.must(added.Add(original.Added()[journal.Head().State.Seq:]...))
	c.must(c.store.Add("c", added, 0))
	return journal
}

// A Meter counts the events that are read from a journal.
type Meter struct {
	projections.Journal
	Read int
}

// Unwrap lets views keep results as they would without the meter.
func (m *Meter) Unwrap() projections.Journal { return m.Journal }

// Event implements projections.Journal.
func (m *Meter) Event(seq uint64) (*events.Event, error) {
	m.Read++
	return m.Journal.Event(seq)
}

// Scan implements projections.Journal.
func (m *Meter) Scan(q projections.Query) iter.Seq2[*events.Event, error] {
	return func(yield func(*events.Event, error) bool) {
		for e, err := range m.Journal.Scan(q) {
			if m.Read++; !yield(e, err) {
				return
			}
		}
	}
}

// An Ask is one read.
type Ask func(*projections.View) (any, error)

// Story asks for a telling, as JSON.
func Story(options replay.StoryOptions) Ask {
	options.Format = "json"
	return func(view *projections.View) (any, error) {
		story, err := replay.WriteStory(view, options)
		if err != nil {
			return nil, err
		}
		return json.RawMessage(story.Body), nil
	}
}

func brief(session int) Ask {
	return func(view *projections.View) (any, error) {
		retelling, err := replay.OpenRetelling(view, strconv.Itoa(session), 0)
		if err != nil {
			return nil, err
		}
		return retelling.Brief()
	}
}

// inPlace reads every line, and so is not among the Asks, whose cost is bounded.
func inPlace(v *projections.View) (any, error) { return replay.Lines(v, replay.Window{InPlace: true}) }

// Asks are the reads that keep something, by name.
var Asks = map[string]Ask{
	"dice":         func(v *projections.View) (any, error) { return replay.Dice(v) },
	"audit":        func(v *projections.View) (any, error) { return replay.Audit(v) },
	"outline":      func(v *projections.View) (any, error) { return replay.Outline(v, 0, 0) },
	"sessions":     func(v *projections.View) (any, error) { return replay.Sessions(v) },
	"recap":        Story(replay.StoryOptions{Recap: true}),
	"last chapter": Story(replay.StoryOptions{Session: "last"}),
	"questions":    func(v *projections.View) (any, error) { return replay.Ask(v, replay.QuestionOptions{}) },
}

// Check follows the original, and compares their answers for every seat and for a stranger. Variety picks which other chapter is read, and how.
func (c *Copy) Check(original *projections.Memory, variety int) {
	c.t.Helper()
	journal, state := c.Follow(original), original.Head().State
	compare := func(name string, viewer events.Viewer, ask Ask) {
		c.t.Helper()
		kept, fresh := answer(ask(projections.NewView(journal, viewer))), answer(ask(projections.NewView(original, viewer)))
		if kept == fresh {
			return
		}
		same := 0
		for same < min(len(kept), len(fresh)) && kept[same] == fresh[same] {
			same++
		}
		from := max(same-300, 0)
		c.t.Fatalf("at event %d, %s for %v:\nkept:  %.600s\nfresh: %.600s", state.Seq, name, viewer, kept[from:], fresh[from:])
	}
	for _, name := range []string{"dice", "audit"} {
		compare(name, events.Viewer{Role: events.Spectator}, Asks[name])
		for _, seat := range state.Seats {
			compare(name, seat.Viewer(), Asks[name])
		}
	}
	for _, seat := range state.Seats {
		compare("threads", seat.Viewer(), func(v *projections.View) (any, error) { return replay.Threads(v) })
	}
	for _, name := range []string{"outline", "sessions", "recap", "last chapter", "questions"} {
		compare(name, state.Seats[variety%len(state.Seats)].Viewer(), Asks[name])
	}
	compare("codex", state.Seats[variety/3%len(state.Seats)].Viewer(), codex(variety))
	compare("brief", state.Seats[variety%len(state.Seats)].Viewer(), brief(1+variety%(len(state.SessionStarts)+1)))
	compare("in place", state.Seats[variety%len(state.Seats)].Viewer(), inPlace)
	for _, edition := range []string{"players", "gm"} {
		for _, session := range []int{1 + variety%(len(state.SessionStarts)+1), len(state.SessionStarts) - 1} {
			options := replay.StoryOptions{
				Edition: edition, Session: strconv.Itoa(session), Mechanics: []string{"none", "notes", "none", "full"}[variety%4], Recap: variety%5 == 0,
			}
			compare(fmt.Sprintf("%+v", options), state.GM().Viewer(), Story(options))
		}
	}
}

func answer(value any, err error) string {
	if err != nil {
		return err.Error()
	}
	text, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return string(text)
}

package codex

import (
	"bytes"
	"slices"
	"strings"

	"github.com/oklog/ulid/v2"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay/internal/audit"
	"github.com/skald-journal/skald/replay/internal/kept"
	"github.com/skald-journal/skald/replay/internal/moments"
	"github.com/skald-journal/skald/replay/internal/story"
)

// A trait is what sort of entry one is.
type trait uint16

const (
	// typed entries have the table's own words.
	typed trait = 1 << iota
	// inStory ones happen in the game. Those that narrate may frame a scene.
	inStory
	narrates
	frames
	speaks
	// nameless ones are searched, but their words mention nobody: another tool's cards, and what is said of other entries.
	nameless
	// voiced ones are by a character.
	voiced
	// spokenByName ones begin with the name of a speaker who is no character.
	spokenByName
	addedLate
	ofThread
	hasLeads
)

// A role is how an entry concerns a character or a place that it holds the id of.
type role uint8

const (
	referred role = 1 << iota
	present
	acts
	// fated is for one who dies of it, retires or returns.
	fated
	// The rest are found in words. Leading is named at the start of a sentence of narration.
	named
	leading
)

// A record is what the index keeps of an entry.
type record struct {
	Seq    uint64 `json:"s"`
	First  uint64 `json:"c"`
	Traits trait  `json:"f,omitempty"`
	Text   string `json:"t,omitempty"`
	Refs   []ref  `json:"r,omitempty"`
}

type ref struct {
	ID   string `json:"i"`
	Role role   `json:"r"`
}

// recordsOf reads a span's standing entries: those that are secret, or those that are not.
func recordsOf(view *projections.View, span events.Span, secret bool) (records []record, err error) {
	var q projections.Query
	if secret {
		q.Mentions = `"audience":`
	}
	var ids map[string]bool
	for e, err := range view.Entries(kept.Within(span, q)) {
		if err != nil {
			return nil, err
		}
		if _, rewords := e.Data.(*events.Amended); rewords || e.Retraction != nil || e.Secret != secret || !moments.IsLine(e.Event) {
			continue
		}
		if ids == nil {
			ids = idsIn(view.State)
		}
		r := record{Seq: e.Seq, First: e.First, Traits: traitsOf(&e), Text: textOf(&e)}
		if r.Refs = refsOf(&e, ids); r.Text != "" || r.Refs != nil {
			records = append(records, r)
		}
	}
	return records, nil
}

func idsIn(state *projections.State) map[string]bool {
	ids := make(map[string]bool, len(state.Characters)+len(state.Map.Places))
	for _, c := range state.Characters {
		ids[c.ID] = true
	}
	for _, merge := range state.Merges {
		ids[merge.Character.ID] = true
	}
	for _, place := range state.Map.Places {
		ids[place.ID] = true
	}
	return ids
}

func textOf(e *projections.Entry) string {
	var texts []string
	name := e.Speaker().Name
	if name != "" {
		texts = append(texts, name)
	}
	for _, text := range e.Texts() {
		if text.Value != "" && (text.Free || text.Value != name) {
			texts = append(texts, text.Value)
		}
	}
	return strings.Join(texts, "\n")
}

func traitsOf(e *projections.Entry) (t trait) {
	t = sortOf(e)
	hasWords := slices.ContainsFunc(e.Texts(), func(text events.Text) bool { return text.Free && text.Value != "" })
	return t | typed.when(hasWords && t&nameless == 0) | spokenByName.when(e.Speaker().Name != "") | voiced.when(e.Speaker() != events.Speaker{}) |
		addedLate.when(e.Placement().After != 0) | hasLeads.when(leadsOf(e) != nil)
}

func (t trait) when(holds bool) trait {
	if holds {
		return t
	}
	return 0
}

// sortOf returns the traits that come of an entry's type.
func sortOf(e *projections.Entry) (t trait) {
	switch data := e.Data.(type) {
	case *events.ThreadOpened, *events.ThreadClosed:
		return ofThread
	case *events.ParagraphRewritten, *events.RetellingAccepted, *events.NameIgnored, *events.PrepCounted, *events.EntriesMarked:
		return nameless
	case *events.CodexDescribed, *events.CodexNoted, *events.PrepKept, *events.PrepNoted, *events.PlaceMarked, *events.PlaceMoved, *events.PolePlaced,
		*events.NoteAdded, *events.NoteRemoved, *events.SheetCorrected, *events.SessionStarted, *events.SessionEnded, *events.BreakInserted:
		return 0
	case *events.Narrated:
		if data.Card {
			return nameless
		}
	case *events.SceneFramed, *events.SceneHeaded:
		t = frames
	case *events.Said:
		t = speaks
	}
	return t | nameless.when(e.Class() == events.Lasting) | inStory.when(e.Class() >= events.Entry && !e.OOC) | narrates.when(story.Narrates(e))
}

// refsOf finds ids in the stored bytes, so that it need know no game's events.
func refsOf(e *projections.Entry, known map[string]bool) (refs []ref) {
	switch e.Data.(type) {
	case *events.SceneEnded, *events.BreakInserted, *events.EntriesMarked, *events.PrepCounted:
		return nil
	}
	var actors []string
	if e.Roll() != nil {
		actors = audit.RollerIDs(e.Original)
	}
	actors = append(actors, e.Original.Speaker().Character)
	stored := e.Original.Stored()
	// The command's input is of all its events.
	if end := bytes.LastIndex(stored, []byte(`,"command":{"input":`)); end > 0 && e.Command != nil {
		stored = stored[:end]
	}
	for quoted := range bytes.SplitSeq(stored, []byte(`"`)) {
		if len(quoted) != ulid.EncodedSize || !known[string(quoted)] || slices.ContainsFunc(refs, func(r ref) bool { return r.ID == string(quoted) }) {
			continue
		}
		r := ref{ID: string(quoted), Role: referred}
		if r.ID == e.ID || bringsOn(e) {
			r.Role |= present
		}
		if slices.Contains(actors, r.ID) {
			r.Role |= acts
		}
		if r.ID == story.Fated(&projections.Entry{Event: e.Original}) {
			r.Role |= fated
		}
		refs = append(refs, r)
	}
	return refs
}

// bringsOn reports whether those whom an entry concerns are there for it, as they need not be when a sheet is changed.
func bringsOn(e *projections.Entry) bool {
	switch e.Data.(type) {
	case *events.SceneEntered, *events.SceneLeft:
		return true
	}
	return e.Roll() != nil || story.Consequence(e) > 0
}

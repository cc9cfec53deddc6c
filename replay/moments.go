package replay

import (
	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay/internal/moments"
)

type (
	// A Line is an event as it reads now: with its latest wording and names, and what was said of it later.
	Line = moments.Line
	// A Window picks lines.
	Window = moments.Window
	// A Session is one sitting, and its scenes.
	Session = moments.Session
	// A Change is one value that differs between two moments.
	Change = moments.Change
	// A Cause is an event that changed a sheet, and how.
	Cause = moments.Cause
)

// Lines returns the lines in a window, oldest first.
func Lines(view *projections.View, w Window) ([]Line, error) { return moments.Lines(view, w) }

// Search returns the standing lines whose present wording holds every word, newest first.
func Search(view *projections.View, words string, limit int) ([]Line, error) {
	return moments.Search(view, words, limit)
}

// Outline returns the sessions and their scenes, and the conflicts between two seqs.
func Outline(view *projections.View, conflictsAfter, conflictsUntil uint64) ([]Session, error) {
	return moments.Outline(view, conflictsAfter, conflictsUntil)
}

// Sessions is Outline without the scenes.
func Sessions(view *projections.View) ([]Session, error) { return moments.Sessions(view) }

// Changes returns what differs on the sheets, in the scene and on the map, between two states from View.At.
func Changes(view *projections.View, from, to *projections.State) ([]Change, error) {
	return moments.Changes(view, from, to)
}

// History returns the events behind a character's sheet, or behind one field of it, up to a seq.
func History(view *projections.View, character *projections.Character, field string, until uint64) ([]Cause, error) {
	return moments.History(view, character, field, until)
}

package replay

import (
	"context"
	"io"

	"github.com/skald-journal/skald/replay/internal/imports"
	"github.com/skald-journal/skald/replay/internal/notes"
)

// RecordNotes adds to a draft whatever it lacks of some plain notes, and begins a campaign in an empty one.
func RecordNotes(ctx context.Context, into *Draft, file io.Reader, options ImportOptions) (*ImportReport, error) {
	return imports.RecordNotes(ctx, into, file, options)
}

// A ShorthandHelp is one example of the shorthand of notes.
type ShorthandHelp = notes.Help

// Shorthand returns all that notes for a ruleset can say.
func Shorthand(ruleset string) []ShorthandHelp { return notes.HelpFor(ruleset) }

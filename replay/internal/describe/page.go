package describe

import "github.com/skald-journal/skald/internal/plain"

// A Page builds plain text for a terminal.
type Page = plain.Page

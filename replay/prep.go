package replay

import (
	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay/internal/moments"
)

// Prep is what the GM keeps unseen: commands that wait to be brought in, and notes and counters on sheets.
type Prep = moments.Prep

// ReadPrep returns the preparation that the view may see, as it stands.
func ReadPrep(view *projections.View) (Prep, error) { return moments.ReadPrep(view) }

package codex

import (
	"cmp"
	"slices"
	"strings"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/text/names"
	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay/internal/kept"
	"github.com/skald-journal/skald/replay/internal/moments"
	"github.com/skald-journal/skald/replay/internal/wikilink"
)

const mostLinksInText = 100

// A link is a name that was typed as [[Name]].
type link struct {
	name string
	from *projections.Entry
}

// readLinks returns the longest first, so that [[Odo]] can be [[Brother Odo]].
func (r *Roster) readLinks() (links []link, err error) {
	entries, err := kept.Matching(r.view, "links", projections.Query{Words: []string{"[["}})
	for _, e := range entries {
		e, err := r.worded(e)
		if err != nil {
			return nil, err
		}
		if e == nil || sortOf(e)&nameless != 0 {
			continue
		}
		for _, text := range e.Texts() {
			for _, each := range wikilink.In(text.Value, mostLinksInText) {
				if text.Free && each.IsName() {
					links = append(links, link{names.Clean(each.Name), e})
				}
			}
		}
	}
	slices.SortStableFunc(links, func(a, b link) int { return cmp.Compare(strings.Count(b.name, " "), strings.Count(a.name, " ")) })
	return links, err
}

// worded returns the standing entry that e gives words to, or nil. For an amendment, that is the one amended.
func (r *Roster) worded(e *projections.Entry) (*projections.Entry, error) {
	amended, rewords := e.Data.(*events.Amended)
	if !rewords {
		return e, nil
	}
	entry, err := moments.EntryAt(r.view, amended.Seq)
	if err != nil || entry.IsSealed() || entry.Retraction != nil {
		return nil, err
	}
	return &entry, nil
}

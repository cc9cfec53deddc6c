package replay

import (
	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay/internal/codex"
)

type (
	// A CodexEntry is a person, a place or a thing, as a list has it.
	CodexEntry = codex.Summary
	// A CodexPage is all that the campaign has of one entry.
	CodexPage = codex.Page
	// A MentionWindow picks a page's mentions.
	MentionWindow = codex.Window
	// Found is what a search finds.
	Found = codex.Found
)

// A Codex lists a campaign's people, places and things.
type Codex struct {
	Entries   []CodexEntry       `json:"entries"`
	Suggested []codex.Suggestion `json:"suggested,omitempty" doc:"Names that keep coming up. Send codex.add or codex.ignore for each."`
}

// ReadCodex returns the codex as of a state from View.At.
func ReadCodex(view *projections.View, then *projections.State) (list Codex, err error) {
	c, err := codex.Open(view, then)
	if err == nil {
		list.Entries, err = c.List()
	}
	if err == nil {
		list.Suggested, err = c.Suggestions()
	}
	return list, err
}

// CodexNames is ReadCodex with only names and their spellings, which is quick at any size.
func CodexNames(view *projections.View, then *projections.State) (Codex, error) {
	roster, err := codex.ReadRoster(view, then)
	if err != nil {
		return Codex{}, err
	}
	return Codex{Entries: roster.Names()}, nil
}

// ReadCodexPage returns the page of the entry with a name or an id, as of a state from View.At.
func ReadCodexPage(view *projections.View, then *projections.State, name string, w MentionWindow) (*CodexPage, error) {
	c, err := codex.Open(view, then)
	if err != nil {
		return nil, err
	}
	return c.Page(name, w)
}

// Find is Search with the codex's entries and the threads too. Unless exact is set, it forgives a word's form and one slip of
// spelling, and a name finds what its owner said and rolled.
func Find(view *projections.View, words string, limit int, exact bool) (*Found, error) {
	c, err := codex.Open(view, view.State)
	if err != nil {
		return nil, err
	}
	return c.Search(words, limit, exact)
}

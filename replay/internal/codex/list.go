package codex

import (
	"cmp"
	"slices"
	"strings"

	"github.com/skald-journal/skald/internal/text/names"
)

// A Summary is an entry as a list has it.
type Summary struct {
	Entry
	Mentioned int     `json:"mentioned,omitempty" doc:"How many of the journal's commands concern it."`
	Last      *Moment `json:"last,omitempty" doc:"Its last appearance."`
	Unseen    bool    `json:"unseen,omitempty" doc:"Set if it has only been spoken of. Its appearances are then the story's mentions of it."`
	// Spellings are given in place of the rest.
	Spellings []Spelling `json:"spellings,omitempty" doc:"With names: the words that surely mean it."`
}

// A Spelling is how a page knows a name in a text.
type Spelling struct {
	Words   string `json:"words" doc:"In lower case, with one space between each."`
	Capital bool   `json:"capital,omitempty" doc:"Set if they must begin with a capital."`
	Within  bool   `json:"within,omitempty" doc:"Set if they must not begin a sentence."`
}

func (c *Codex) summary(s *subject, t tally) Summary {
	summary := Summary{Entry: s.Entry, Mentioned: t.count}
	if t.last.doc != nil {
		summary.Last, summary.Unseen = new(c.momentOf(t.last.seq)), !t.isSeen
	}
	return summary
}

// List returns every entry, in the order of their names.
func (c *Codex) List() ([]Summary, error) {
	tallies := make([]tally, len(c.subjects))
	err := c.walk(func(s *subject, seen sighting) { tallies[s.number].add(s, seen) })
	all := []Summary{}
	for _, s := range c.inOrder() {
		if t := tallies[s.number]; t.count > 0 || !s.isAhead {
			all = append(all, c.summary(s, t))
		}
	}
	return all, err
}

// inOrder sorts by name, without its article.
func (r *Roster) inOrder() []*subject {
	keys := make([]string, len(r.subjects))
	for i, s := range r.subjects {
		keys[i] = cmp.Or(unaccented(nameOf(s.Name).key), names.Fold(s.Name))
	}
	return slices.SortedStableFunc(slices.Values(r.subjects), func(a, b *subject) int { return cmp.Compare(keys[a.number], keys[b.number]) })
}

// Names returns every entry with its spellings alone.
func (r *Roster) Names() []Summary {
	all := []Summary{}
	for _, s := range r.inOrder() {
		if s.isAhead {
			continue
		}
		summary := Summary{Entry: Entry{ID: s.ID, Kind: s.Kind, Name: s.Name}}
		for _, each := range s.spellings {
			spelling := Spelling{Words: strings.Join(each.words, " "), Capital: each.needs.has(capital), Within: each.isSmall}
			if each.rank != loose && !each.isUnfindable && !each.asSubject && r.meant(each.words, slipped) == s && !slices.Contains(summary.Spellings, spelling) {
				summary.Spellings = append(summary.Spellings, spelling)
			}
		}
		all = append(all, summary)
	}
	return all
}

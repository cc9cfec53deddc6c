package story

import (
	"slices"

	"github.com/skald-journal/skald/replay/internal/english"
)

// A Party is whoever fills one place in a sentence.
type Party []Share

// A Share is a figure, or some of a group.
type Share struct {
	*Figure
	// Count is how many of a group are meant, out of standing. Zero means the figure as a whole.
	Count, Standing int
	// Rest marks those who are left when others have just fallen, and Further one more to fall.
	Rest, Further bool
	// Anyone marks one of a band who need not be told from the others: "a goblin".
	Anyone bool
	// Company marks a party that is every hero in play.
	Company bool
}

// Party gathers characters, and counts the members of one band together.
func (t Troupe) Party(ids ...string) Party {
	var p Party
	for _, id := range ids {
		if id == "" {
			continue
		}
		f := t.Of(id)
		i := slices.IndexFunc(p, func(s Share) bool { return s.Figure == f })
		if i < 0 {
			p, i = append(p, Share{Figure: f}), len(p)
		}
		if f.role.Band != "" {
			p[i].Count, p[i].Standing = p[i].Count+1, f.Size
		}
	}
	for i := range p {
		if p[i].Count == p[i].Size {
			p[i].Count = 0
		}
	}
	return p
}

func (p Party) Has(f *Figure) bool {
	return slices.ContainsFunc(p, func(s Share) bool { return s.Figure == f })
}

func (p Party) Same(other Party) bool {
	return slices.EqualFunc(p, other, func(a, b Share) bool { return a.Figure == b.Figure && a.Count == b.Count && a.Rest == b.Rest })
}

func (p Party) IsPlural() bool {
	return len(p) > 1 || p[0].Count > 1 || p[0].Count == 0 && p[0].Plural
}

// Pronouns reports false if the table has not said which they are.
func (p Party) Pronouns() (english.Pronouns, bool) {
	switch {
	case p.IsPlural():
		return english.Several, true
	case p[0].Count == 1:
		return english.PronounsFor(p[0].Pronouns)
	}
	return p[0].pronouns, !p[0].unsure
}

// shortName names a party to a reader who has met it.
func (p Party) shortName() string {
	listed := make([]string, len(p))
	for i, s := range p {
		listed[i] = s.short
	}
	return english.List(listed)
}

// Called is its short name, or "the companions" if it is all of them.
func (p Party) Called() string {
	if p[0].Company {
		return companions
	}
	return p.shortName()
}

// IsNamedIn reports whether the table's words name anyone in the party.
func (p Party) IsNamedIn(text string) bool {
	return slices.ContainsFunc(p, func(s Share) bool {
		return english.Mentions(text, english.Bare(s.short)) || s.Size > 1 && english.Mentions(text, english.Singular(s.noun))
	})
}

// IsObjectOf reports whether words name p, or have a pronoun for it that could not mean the other.
func (p Party) IsObjectOf(words english.Piece, other Party) bool {
	if len(p) == 0 || p.IsNamedIn(words.Typed) {
		return len(p) > 0
	}
	own, sure := p.Pronouns()
	return sure && !other.answersTo(own) && words.HasObject(own.Them)
}

package story

import (
	"slices"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/replay/internal/english"
)

// A party is whoever fills one place in a sentence.
type party []share

// A share is a figure, or some of a group.
type share struct {
	*figure
	// count is how many of a group are meant, out of standing. Zero means the figure as a whole.
	count, standing int
	// rest marks those who are left when others have just fallen, and further one more to fall.
	rest, further bool
	// anyone marks one of a band who need not be told from the others: "a goblin".
	anyone bool
	// company marks a party that is every hero in play.
	company bool
}

// party gathers characters, and counts the members of one band together.
func (t troupe) party(ids ...string) party {
	var p party
	for _, id := range ids {
		if id == "" {
			continue
		}
		f := t.of(id)
		i := slices.IndexFunc(p, func(s share) bool { return s.figure == f })
		if i < 0 {
			p, i = append(p, share{figure: f}), len(p)
		}
		if f.size > 1 && f.Kind == events.KindMonster {
			p[i].count, p[i].standing = p[i].count+1, f.size
		}
	}
	for i := range p {
		if p[i].count == p[i].size {
			p[i].count = 0
		}
	}
	return p
}

func (p party) has(f *figure) bool {
	return slices.ContainsFunc(p, func(s share) bool { return s.figure == f })
}

func (p party) same(other party) bool {
	return slices.EqualFunc(p, other, func(a, b share) bool { return a.figure == b.figure && a.count == b.count && a.rest == b.rest })
}

func (p party) without(f *figure) party {
	return slices.DeleteFunc(slices.Clone(p), func(s share) bool { return s.figure == f })
}

func (p party) isPlural() bool {
	return len(p) > 1 || p[0].count > 1 || p[0].count == 0 && p[0].plural
}

// pronouns reports false if the table has not said which they are.
func (p party) pronouns() (english.Pronouns, bool) {
	switch {
	case p.isPlural():
		return english.Several, true
	case p[0].count == 1:
		return english.PronounsFor(p[0].Pronouns)
	}
	return p[0].pronouns, !p[0].unsure
}

// shortName names a party to a reader who has met it.
func (p party) shortName() string {
	listed := make([]string, len(p))
	for i, s := range p {
		listed[i] = s.short
	}
	return english.List(listed)
}

// isNamedIn reports whether the table's words name anyone in the party.
func (p party) isNamedIn(text string) bool {
	return slices.ContainsFunc(p, func(s share) bool {
		return english.Mentions(text, english.Bare(s.short)) || s.size > 1 && english.Mentions(text, english.Singular(s.noun))
	})
}

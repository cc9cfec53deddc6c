package retelling

import (
	"maps"
	"slices"
	"strings"
)

// peopleChecker finds paragraphs that cite what someone did, and leave that someone out.
func (c *checker) peopleChecker() func(int) {
	mentioned := make([][]*Person, len(c.Beats))
	for at, b := range c.Beats {
		if b.Speaker == nil && len(b.People) == 0 && b.Needed {
			mentioned[at] = slices.DeleteFunc(namedIn(c.typed[at]), func(p *Person) bool { return !p.Proper })
		}
	}
	// before is the last paragraph that named anyone.
	var before presence
	lastMeant := map[*Person]int{}
	return func(i int) {
		here := c.presenceIn(i, before)
		// Some writers cite an exchange of speeches only at its end.
		if i > 0 && len(c.Paragraphs[i-1].cited) == 0 {
			for p := range before.named {
				here.meant[p] = true
			}
		}
		if len(here.named) > 0 || before.meant == nil {
			before = here
		}
		for p := range here.meant {
			lastMeant[p] = i
		}
		// One whom the heroes face may be "their employer", if the reader has just met them.
		isInView := func(p *Person) bool { at, met := lastMeant[p]; return met && !p.Hero && i-at <= 2 }
		reported := map[*Person]bool{}
		// Some scripts put no spaces between words.
		lacks := func(p *Person) bool {
			return !here.has(p) && (hasCase(p.Name) || !strings.Contains(c.Paragraphs[i].Text, p.Name))
		}
		for _, at := range c.Paragraphs[i].cited {
			b := c.Beats[at]
			// Any word may do for "the mastiffs", so only names are looked for.
			missing := slices.DeleteFunc(slices.Clone(b.People), func(p *Person) bool { return !p.Proper || !lacks(p) })
			// A pronoun may carry a speaker over, but a hero whose beat is needed must have a name.
			if b.Needed && b.Speaker == nil {
				missing = slices.DeleteFunc(slices.Clone(b.People), func(p *Person) bool { return !p.Proper || !lacks(p) && (!p.Hero || !hasCase(p.Name) || here.called[p]) })
			}
			switch {
			case len(mentioned[at]) > 0 && !slices.ContainsFunc(mentioned[at], here.has):
				missing = mentioned[at]
			case len(mentioned[at]) > 0:
				// Others whom narration names may go unsaid, but not those who act in it.
				missing = slices.DeleteFunc(slices.Clone(mentioned[at]), func(p *Person) bool {
					isDeed := func(t token) bool { return t.isVerb && !auxiliaries[t.word] && c.beats[at].at(t.subject).who() == p }
					return !slices.ContainsFunc(c.beats[at], isDeed) || here.called[p] || p.Hero && here.hasAll || !p.Hero && (!lacks(p) || isInView(p)) || !hasCase(p.Name)
				})
			case b.Speaker != nil && slices.Contains(c.quoted[i], at) && len(here.named) == 0 && isUntagged(c.drafted[i], b.Speaker):
				// Speakers who take turns need no tags.
				continue
			case here.hasAll && len(missing) > 0 && missing[0].Hero && (!b.Needed && b.Words == "" || len(heroesOf(b.People)) > 1):
				missing = slices.DeleteFunc(missing, func(p *Person) bool { return p.Hero })
			case !b.Needed && b.Speaker == nil && len(missing) < len(b.People):
				continue
			case len(missing) < len(b.People):
				missing = slices.DeleteFunc(missing, isInView)
			}
			for _, p := range missing {
				// "Orrin was killed" does not tell the writer by whom.
				isInBrief := !hasCase(p.Name) || slices.ContainsFunc(c.beats[at], func(t token) bool { return slices.Contains(t.people, p) })
				if isInBrief && !reported[p] {
					reported[p] = true
					c.find("missing_person", i, b.ID, "It cites %s, but does not name %s.", b.ID, p.Name)
				}
			}
		}
	}
}

// isUntagged reports whether a paragraph is all speech, or gives it to a pronoun that fits.
func isUntagged(tokens []token, speaker *Person) bool {
	return !slices.ContainsFunc(tokens, func(t token) bool { return t.quote == 0 }) ||
		slices.ContainsFunc(tokens, func(t token) bool { return t.quote == 0 && speaker.answersTo(t.word) })
}

func hasCase(name string) bool { return strings.ToLower(name) != strings.ToUpper(name) }

func heroesOf(people []*Person) []*Person {
	return slices.DeleteFunc(slices.Clone(people), func(p *Person) bool { return !p.Hero })
}

// A presence is who is in one paragraph.
type presence struct {
	// named are those whom it names outside its speeches, and meant all whom it may mean.
	named, meant map[*Person]bool
	// called are those for whom it has any word but a pronoun.
	called map[*Person]bool
	// hasAll is set if it speaks of the heroes together.
	hasAll bool
}

func (p presence) has(who *Person) bool { return p.meant[who] }

var company = setOf("they them their party companions heroes friends adventurers pair trio both")

func (c *checker) presenceIn(i int, before presence) presence {
	here, taken := presence{named: map[*Person]bool{}, meant: map[*Person]bool{}, called: map[*Person]bool{}}, set{}
	for _, t := range c.drafted[i] {
		for _, p := range t.people {
			// A description will do only for one who was just named, and is no hero.
			if !t.hint || !p.Hero && before.named[p] || titles[t.word] || t.isCapitalised() && (t.means == p || strings.Contains(p.Name, t.text)) {
				here.meant[p], here.called[p] = true, true
			}
		}
		if t.quote != 0 {
			continue
		}
		here.hasAll = here.hasAll || company[t.word]
		if p := t.who(); p != nil && p.Proper {
			here.named[p] = true
			for pronoun := range pronounsOf[p.Pronouns] {
				taken[pronoun] = true
			}
		}
		// A pronoun carries someone over from the paragraph before, unless one who was named since has a better claim to it.
		if !taken[t.word] && (isPersonal[t.word] || t.word == "his") {
			taken[t.word] = true
			for p := range before.meant {
				if p.answersTo(t.word) && (before.named[p] || len(before.named) == 0 || !p.Hero) {
					here.meant[p] = true
				}
			}
		}
	}
	// "They" is more often the heroes than one who goes by it.
	for p := range before.named {
		here.meant[p] = here.meant[p] || here.hasAll && len(here.named) == 0 && p.answersTo("they")
	}
	maps.DeleteFunc(here.meant, func(_ *Person, isMeant bool) bool { return !isMeant })
	return here
}

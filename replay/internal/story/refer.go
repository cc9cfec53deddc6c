package story

import (
	"cmp"
	"slices"
	"strings"

	"github.com/skald-journal/skald/replay/internal/english"
)

// A reader is what the narrator can count on the reader to have in mind.
type reader struct {
	// introduced are those who have been named in full.
	introduced map[*Figure]bool
	// recent are the paragraph's mentions, and sentence counts its sentences.
	recent   []mention
	sentence int
	// heard is the table's last few passages, which may have brought someone up already.
	heard []string
	// isSolo is set if there is no party for "they" to mean.
	isSolo bool
	// gatherings counts the times that the whole company was named.
	gatherings int
	// subject began the sentence with the number subjectOf. Contested is a pronoun that the sentence in hand has for someone else.
	subject   Party
	subjectOf int
	contested string
	// called is the part of a name by which the table last spoke of someone.
	called map[*Figure]string
	// epithets are for the sentence in hand.
	epithets map[*Figure]string
}

type mention struct {
	party    Party
	sentence int
	// clouded is set once the table's words have brought up someone else whom a pronoun could mean.
	clouded bool
	// pronoun is set if it was not by name, and passing if it was not as a sentence's subject.
	pronoun, passing bool
}

func (r *reader) newParagraph() { r.recent, r.sentence, r.subject = nil, 0, nil }

func (r *reader) note(p Party, pronoun bool) {
	r.recent = append(r.recent, mention{party: p, sentence: r.sentence, pronoun: pronoun})
	if len(p) > 2 && p[0].Company {
		r.gatherings++
	}
	for _, s := range p {
		r.introduced[s.Figure] = true
	}
}

// hear takes in words of the table's. Those that stand alone may have pronouns of their own.
func (r *reader) hear(text string, standsAlone bool) {
	const kept = 6
	r.heard = append(r.heard[max(len(r.heard)-kept, 0):], text)
	for i := range r.recent {
		m := &r.recent[i]
		if m.clouded || m.sentence < r.sentence-2 {
			continue
		}
		pronouns, _ := m.party.Pronouns()
		if !standsAlone {
			pronouns = english.Pronouns{}
		}
		m.clouded = english.MayMeanAnother(text, pronouns, m.party.shortName()) || standsAlone && pronouns.They == "they" && english.HasPlural(text)
	}
}

// knows reports whether a pronoun for p cannot be mistaken: p was named within
// the last two sentences, and nobody else whom the pronoun fits was named since or beside it.
func (r *reader) knows(p Party) bool {
	pronouns, sure := p.Pronouns()
	if !sure || p[0].Count > 0 {
		return false
	}
	since := -1
	for _, m := range slices.Backward(r.recent) {
		if since < 0 && m.party.Same(p) {
			if m.clouded || m.sentence < r.sentence-2 || m.passing && m.sentence < r.sentence-1 {
				return false
			}
			since = m.sentence
		}
	}
	if since == r.sentence {
		since++ // within one sentence, only those in it can be meant
	}
	for _, m := range r.recent {
		theirs, sure := m.party.Pronouns()
		// Singular "they" could take in anyone else who has been named.
		rival := !sure && !p.IsPlural() || theirs.They == pronouns.They || pronouns == english.They
		if m.sentence >= since-1 && !m.party.Same(p) && rival || m.sentence > since && len(m.party) > 1 && len(p) == 1 && m.party.Has(p[0].Figure) {
			return false
		}
	}
	return since >= 0
}

// repeatsItself reports whether p has been a pronoun for so long that the name is due again.
func (r *reader) repeatsItself(p Party) bool {
	const most = 3
	count, sentence := 0, 0
	for _, m := range r.recent {
		if m.party.Same(p) && !m.pronoun {
			count, sentence = 0, m.sentence
		} else if m.party.Same(p) {
			count, sentence = count+1, m.sentence
		}
	}
	return count >= most && sentence < r.sentence
}

// name returns what to call p when a pronoun will not do.
func (r *reader) name(p Party) string {
	unmet := slices.ContainsFunc(p, func(s Share) bool { return !r.introduced[s.Figure] })
	unmet = unmet || r.hasEpithet(p)
	isRecent := slices.ContainsFunc(r.recent, func(m mention) bool { return m.party.Same(p) })
	switch {
	case unmet || len(p) < 2 || !p[0].Company && (!p[0].leads() || !p[len(p)-1].leads()):
	case p[0].Company && (isRecent || len(p) > 3 || r.gatherings%3 != 2):
		return companions
	case isRecent && len(p) > 2:
		return allOf(p)
	}
	listed := make([]string, len(p))
	for i, s := range p {
		listed[i] = r.nameShare(s, len(p) == 1)
	}
	return english.List(listed)
}

func (r *reader) hasEpithet(p Party) bool {
	return slices.ContainsFunc(p, func(s Share) bool { return r.epithets[s.Figure] != "" })
}

const companions = "the companions"

func allOf(p Party) string { return "the " + english.Number(len(p)) + " of them" }

func (r *reader) nameShare(s Share, alone bool) string {
	whole := r.nameWhole(s.Figure)
	switch {
	case s.Count == 0 && s.Standing > 0 && s.Standing < s.Size && s.noun != "":
		return "the " + s.noun
	case s.Count == 0:
		return whole
	case s.Anyone && s.Count == 1 && s.Standing != 1:
		return english.A(english.Singular(s.noun))
	}
	if !r.introduced[s.Figure] && s.noun != "" {
		whole = "the " + english.Bare(whole)
	}
	them := whole
	if alone && r.knows(Party{{Figure: s.Figure}}) && s.Plural {
		them = "them"
	}
	switch {
	case s.Count == 1 && s.Standing == 1 && s.Plural && s.noun != "" && them != "them":
		return "the last " + english.Singular(s.noun)
	case s.Count == 1 && s.Standing == 1:
		return "the last of " + them
	case s.Rest && alone, s.Count >= s.Standing && s.Further && alone:
		return "the rest"
	case s.Rest, s.Count >= s.Standing && s.Further:
		return "the rest of " + whole
	case s.Count >= s.Standing && s.Count == 2 && s.Plural && s.noun != "" && them != "them":
		return "both " + s.noun
	case s.Count >= s.Standing && s.Plural && s.noun != "" && them != "them":
		return "all " + english.Number(s.Count) + " " + s.noun
	case s.Count >= s.Standing && s.Count == 2:
		return "both of " + them
	case s.Count >= s.Standing:
		return "all " + english.Number(s.Count) + " of " + them
	case s.Further && s.Count == 1 && s.Plural && s.noun != "":
		return "another " + english.Singular(s.noun)
	case s.Further && s.Count == 1:
		return "another of " + them
	case s.Further:
		return english.Number(s.Count) + " more of " + them
	}
	return english.Number(s.Count) + " of " + them
}

func (r *reader) nameWhole(f *Figure) string {
	switch {
	case r.epithets[f] != "":
		defer delete(r.epithets, f)
		return "the usually " + r.epithets[f] + " " + english.Bare(f.short)
	case r.introduced[f] && f.short == f.full:
		return cmp.Or(r.called[f], f.short)
	case r.introduced[f]:
		return f.short
	case f.noun != "" && slices.ContainsFunc(r.heard, func(text string) bool { return english.Mentions(text, f.noun) }):
		return "the " + english.Bare(strings.TrimPrefix(f.full, "the "))
	}
	return f.full
}

// refer returns the words for p in one of a voice's forms, and whether they take a plural verb.
func (r *reader) refer(p Party, form string, standsAlone bool) (string, bool) {
	pronouns, _ := p.Pronouns()
	asThey := pronouns.They == "they"
	switch form {
	case "they":
		return pronouns.They, asThey
	case "them":
		return pronouns.Them, asThey
	case "their":
		return pronouns.Their, asThey
	case "self":
		return pronouns.Themself, asThey
	}
	// "It" is the subject of too many sentences to be trusted with a person.
	known := form != "name" && pronouns != english.It && r.knows(p) && !r.repeatsItself(p)
	// Singular "they" is plain only in the sentence that has named them, or in a tale of one, where nobody else has been.
	isAlone := r.isSolo && !slices.ContainsFunc(r.recent, func(m mention) bool { return !m.party.Same(p) })
	known = known && (pronouns != english.They || r.isInSentence(p) || isAlone && form != "obj")
	known = (known || form != "name" && r.goesOnWith(p, form)) && !r.hasEpithet(p) && (form != "" || r.contested != pronouns.Them)
	name := r.name(p)
	r.note(p, known)
	r.recent[len(r.recent)-1].passing = form == "obj"
	switch {
	case !known && form == "poss":
		return english.Possessive(name, p.IsPlural()), p.IsPlural()
	case !known:
		return name, p.IsPlural()
	case form == "obj":
		return pronouns.Them, asThey
	case form == "poss" && standsAlone:
		return pronouns.Theirs, asThey
	case form == "poss":
		return pronouns.Their, asThey
	}
	return pronouns.They, asThey
}

// goesOnWith reports whether p has the same part as in the last clause, which makes a pronoun plain whoever else is about.
func (r *reader) goesOnWith(p Party, form string) bool {
	pronouns, sure := p.Pronouns()
	if !sure || pronouns == english.They || pronouns == english.It || p[0].Count > 0 || r.repeatsItself(p) {
		return false
	}
	if form == "obj" {
		return slices.ContainsFunc(r.recent, func(m mention) bool { return m.sentence == r.sentence && m.passing && m.party.Same(p) })
	}
	return form == "" && r.subject.Same(p) && r.subjectOf == r.sentence-1
}

// isUnrivalled reports whether the paragraph has had p, and no other "they".
func (r *reader) isUnrivalled(p Party) bool {
	isOthers := func(m mention) bool { return !m.party.Same(p) && m.party.IsPlural() }
	return r.hasInMind(p) && !slices.ContainsFunc(r.recent, isOthers) && !slices.ContainsFunc(r.heard[max(len(r.heard)-r.sentence, 0):], english.HasPlural)
}

// hasInMind reports whether the paragraph has had p so far.
func (r *reader) hasInMind(p Party) bool {
	return slices.ContainsFunc(r.recent, func(m mention) bool { return m.party.Has(p[0].Figure) }) || r.sentence > 0 && len(r.heard) > 0 && p.IsNamedIn(r.heard[len(r.heard)-1])
}

func (r *reader) wasJustNamed(p Party) bool {
	return slices.ContainsFunc(r.recent, func(m mention) bool { return m.sentence >= r.sentence-1 && !m.pronoun && m.party.Same(p) })
}

func (r *reader) isInSentence(p Party) bool {
	return slices.ContainsFunc(r.recent, func(m mention) bool { return m.sentence == r.sentence && m.party.Same(p) })
}

// owned gives a thing its owner, or just "the" if that would mean saying a name twice.
func (r *reader) owned(thing Slot) string {
	if pronouns, sure := thing.Owner.Pronouns(); thing.Wielded && r.isInSentence(thing.Owner) && !thing.Owner.IsPlural() {
		if sure && pronouns != english.They {
			return pronouns.Their + " " + thing.Text
		} else if !thing.Plural {
			return english.A(thing.Text)
		}
	}
	if pronouns, _ := thing.Owner.Pronouns(); thing.Owner.IsPlural() || r.isInSentence(thing.Owner) && (!r.knows(thing.Owner) || pronouns == english.It) {
		return "the " + thing.Text
	}
	owner, _ := r.refer(thing.Owner, "poss", false)
	return owner + " " + thing.Text
}

// person is p as the table's "I", "we" or "you" will be retold.
func (r *reader) person(p Party) *english.Person {
	if len(p) == 0 {
		return nil
	}
	pronouns, _ := p.Pronouns()
	person := &english.Person{Name: r.name(p), Plural: p.IsPlural(), Pronouns: pronouns}
	if p[0].Company && !slices.ContainsFunc(p, func(s Share) bool { return !r.introduced[s.Figure] }) {
		person.Name = companions
	}
	person.IsParty = len(p) > 1 && p[0].leads() && r.sentence > 0
	person.Known = r.knows(p) && pronouns != english.It && pronouns != english.They && !r.repeatsItself(p)
	if r.subject.Same(p) && r.subjectOf == r.sentence && !r.repeatsItself(p) && pronouns != english.They && pronouns != english.It {
		_, person.Known = p.Pronouns()
	}
	if len(p) > 1 {
		person.Again = allOf(p)
	}
	return person
}

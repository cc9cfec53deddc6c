package english

import (
	"regexp"
	"slices"
	"strings"
)

// IsDeed reports whether text is a bare verb and what it acts on, as in "pick the lock".
func IsDeed(text string) bool {
	p := parse(text)
	_, isAim := Aim(text)
	return isAim && p.at(0).is(verbs) && p.at(1).is(determiners|objects|prepositions) && !p.at(1).pauses() &&
		!strings.ContainsAny(text, "0123456789!") && !IsFirstPerson(p.at(0).word) && !p.hasFiniteVerb()
}

// DeclaresAction reports whether a line of chat is a move and not speech: "I kick the door".
func DeclaresAction(text string) bool {
	p := parse(text)
	at := p.pastAdverbs(1)
	verb := p.at(at)
	moves := verb.is(actions) || strings.Contains(" look go move turn ", " "+verb.word+" ") && (p.at(at+1).is(prepositions) || p.at(at+1).word == "first")
	habit := at > 1 && p.at(1).is(adverbs) && p.at(1).word != "then" && p.at(1).word != "just"
	return p.at(0).word == "i" && p.at(0).gap == "" && moves && !habit && p.isOneSentence() && !Says(text, "you")
}

// starred is how chat marks a deed: *spits*.
var starred = regexp.MustCompile(`^\*(\p{Ll}[^*]*)\*$`)

// Act gives text the subject that it lacks, or names the "she" that it starts with. It reports whether it did.
func Act(text string, cast Cast) (string, bool) {
	if emote := starred.FindStringSubmatch(text); emote != nil && Predicate(emote[1]) {
		text = emote[1]
	}
	who, p := cast.I, parse(text)
	first := p.at(0)
	subject, plural := who.Name, who.Plural
	switch {
	case first.gap != "" || first.word == "":
		return text, false
	case (first.word == "she" || first.word == "he") && first.word == who.Pronouns.They:
		if !who.Known {
			text = subject + text[len(first.text):]
		}
		return text, true
	case Predicate(text) && (!plural || p.at(p.pastAdverbs(0)).isPast()):
		if who.Known && who.Pronouns.They != "they" {
			subject = who.Pronouns.They
		}
		// Whoever writes "draws my sword" has been named by the time "my" is reached.
		who.Known = true
		return subject + " " + Lower(text), true
	case IsDeed(text) && !first.isCapitalised() && cast.Tense != Past:
		if _, ok := ThirdPerson("I "+text, cast); ok {
			return "I " + text, true
		}
	}
	return text, false
}

// Says reports whether text uses any form of "i", "we" or "you".
func Says(text, pronoun string) bool {
	if !mayBePersonal(text) {
		return false
	}
	p := parse(text)
	for i := range p.tokens {
		if found, ok := p.personalAt(i); ok && found.who == pronoun[0] {
			return !p.isForeign()
		}
	}
	return false
}

// Retense puts a past-tense predicate or clause of Skald's own into a tense, and makes it agree with its subject.
// If it is not sure of every verb, it leaves the text in the past.
func Retense(text string, tense Tense, plural bool) string {
	if rest, found := strings.CutPrefix(text, "was "); found && plural {
		text = "were " + rest
	}
	if tense == Past {
		return text
	}
	p, changed := parse(text), false
	for i, t := range p.tokens {
		before := p.at(i - 1)
		isVerb := t.isPast() || t.is(pasts) || t.word == "could" || t.word == "would"
		if !isVerb || before.is(determiners|auxiliaries|modals|prepositions) || t.quoted || changed && !t.pauses() && !before.is(coordinators|subjects|subordinators) {
			continue
		}
		base := baseOf(t.word)
		if base == "" {
			return text
		}
		plural = plural || t.word == "were" || !changed && i > 0 && IsPlural(before.word)
		p.tokens[i].text, changed = Conjugate(base, Present, plural), true
	}
	return p.from(0)
}

func baseOf(verb string) string {
	if base := map[string]string{"were": "be", "could": "can", "would": "will", "lay": "lie"}[verb]; base != "" {
		return base
	}
	if base := presentOf[verb]; base != "" {
		return base
	}
	if known := inflections()[verb]; known.forms&pastForm != 0 {
		return known.base
	}
	return ""
}

// IsPassive reports whether text starts as "crushed by the gate" or "knocked out" does.
func IsPassive(text string) bool {
	p := parse(text)
	first := p.at(p.pastAdverbs(0))
	return (first.is(participles) || first.isPast() && !first.is(pasts)) && !first.is(verbs) && first.word != "died" && first.word != "fell" &&
		!p.at(p.pastAdverbs(0)+1).is(determiners|objects)
}

// State is an injury as it can follow "is": "knocked out", "bleeding badly".
func State(text string) (string, bool) {
	text = Lower(Unstopped(text))
	p := parse(text)
	at := p.pastAdverbs(0)
	next := p.at(at + 1)
	describes := IsPassive(text) || p.at(at).isGerund() || p.at(at).word == "shot" || p.at(at).word == "hit" ||
		p.at(at).means(afflictions) && !next.isAdverb()
	return text, describes && p.isOneSentence() && p.tail == "" && !p.isForeign() && !IsClause(text) && !p.at(0).isCapitalised() &&
		(next.word == "" || next.is(prepositions) || next.isAdverb())
}

// TellsDeath reports whether text says in so many words that someone dies.
func TellsDeath(text string) bool { return parse(text).has(deaths) }

func (p phrase) has(c class) bool {
	for _, t := range p.tokens {
		if t.is(c) {
			return true
		}
	}
	return false
}

// RefersBack reports whether text has a "him" or "them" that must have been named before it.
func RefersBack(text string) bool {
	for _, t := range parse(text).tokens {
		if t.word == "him" || t.word == "them" || t.word == "he" || t.word == "they" || t.word == "she" || t.word == "it" {
			return true
		}
	}
	return false
}

// Recounts reports whether text is enough to tell how something came out, as "gg" is not.
func Recounts(text string) bool {
	p := parse(text)
	isSentence := func() bool {
		pieces := Mend(text, Setting{})
		return len(pieces) > 0 && pieces[0].Kind == Whole && pieces[0].Verb != ""
	}
	return len(p.tokens) > 3 || IsClause(text) || len(p.tokens) > 1 && isSentence() || len(p.tokens) > 1 && p.at(0).isCapitalised() && IsEnded(text) || len(p.tokens) > 0 && p.isForeign()
}

// HasPlural reports whether text may name several who could act, and whom "they" could then mean.
func HasPlural(text string) bool {
	for _, t := range parse(text).tokens {
		if kind := t.usage().noun(); !t.is(functionWords) && IsPlural(t.word) && (kind == person || kind == beast || t.usage() == "" && !t.isCapitalised() || t.opens && t.usage().cost(nounUses) == 0) {
			return true
		}
	}
	return false
}

// HasOwnTag reports whether speech was typed with its own quotation marks and "I say".
func HasOwnTag(text string) bool {
	p := parse(text)
	if !p.at(0).quoted || !strings.ContainsAny(p.at(0).gap, `"“`) {
		return false
	}
	for i, t := range p.tokens {
		if !t.quoted && (t.is(subjects) || t.isCapitalised()) && !p.at(i+1).quoted && (p.at(i+1).is(verbs|pasts) || p.at(i+1).isThirdPerson() || p.at(i+1).isPast()) {
			return true
		}
	}
	return false
}

// InvolvesSomeone reports whether the words of a deed have another person in them.
func InvolvesSomeone(text string, names Names) bool {
	return slices.ContainsFunc(wordsOf(parse(text), names), func(w word) bool { return w.among(" him her ") || w.isAlive() && !w.isOwner() && !w.plural })
}

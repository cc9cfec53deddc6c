package english

import (
	"regexp"
	"slices"
	"strings"
)

var wish = regexp.MustCompile(`(?i)^((i|we|he|she|it|they)(['’]?(m|s|re)| am| is| are)? )?` +
	`(((wants?|wanted|needs?|needed|try|tries|tried|trying|going|means?|meant|intends?|intended|attempts?|attempted|attempting|hopes?|hoped|aims?) to|wanna|gonna) |to )`)

// Aim is text as it can follow "to": "I want to climb the wall" gives "climb the wall".
func Aim(text string) (string, bool) {
	rest := wish.ReplaceAllString(text, "")
	p := parse(rest)
	start := 0
	if first := p.at(0).word; rest == text && (first == "i" || first == "we") {
		start = 1
	}
	at := p.pastAdverbs(start)
	verb, next := p.at(at), p.at(at+1)
	// "Attack is the best defence" and "fire everywhere" start with nouns.
	isNoun := next.is(auxiliaries|modals) || next.word == "of" || verb.is(things) && !next.is(determiners|objects|prepositions)
	isVerb := verb.is(verbs) && verb.word != "have" || verb.class&^things == 0 && (rest != text || verb.is(things)) && verb.word != "" &&
		!verb.isGerund() && next.is(determiners|objects) && !next.pauses()
	// A word that no list knows is a verb if it acts on someone: "arrest him".
	isVerb = isVerb || verb.class == 0 && verb.text == verb.word && !verb.isGerund() && !verb.isPast() && !IsPlural(verb.word) && !next.pauses() &&
		slices.Contains([]string{"him", "her", "them", "me", "us"}, next.word)
	if !p.isOneSentence() || p.isForeign() || !isVerb || isNoun || IsQuestion(rest) || at > start && p.at(start).word == "no" {
		return "", false
	}
	for i := at + 1; i < len(p.tokens); i++ { // a second main clause cannot hang from "to"
		t := p.tokens[i]
		if !t.pauses() && !p.at(i-1).is(coordinators) {
			continue
		}
		rest := phrase{tokens: p.tokens[i:]}
		if t.is(subjects) && !t.is(objects) && t.word != "there" || (t.is(subjects|determiners) || t.isCapitalised()) && (rest.hasFiniteVerb() || rest.at(1).isThirdPerson() && t.is(subjects) || rest.mayHideVerb()) {
			return "", false
		}
	}
	if p.at(start).text == SentenceCase(p.at(start).word) {
		p.tokens[start].text = p.tokens[start].word
	}
	return strings.TrimRight(p.from(start), ".!,; "), true
}

// Eventuality is stakes that say what may happen, as they can follow "whether": "I fall to my death".
// Such stakes may be what the heroes fear, so they must not be told as an aim.
func Eventuality(text string) (string, bool) {
	p := parse(text)
	first := p.at(0).word
	switch {
	case first == "whether" && len(p.tokens) > 2:
		return Unstopped(p.from(1)), p.isOneSentence() && p.tail == "" && !p.isForeign()
	case wish.MatchString(text), IsQuestion(text), IsCondition(text), Mentions(text, "or") || Mentions(text, "must"):
		return "", false
	case p.at(0).means(mishaps) && !IsClause(text), first == "get" && p.at(1).isPast():
		return Clause("we " + strings.ToLower(text[:1]) + text[1:])
	}
	return Clause(text)
}

// MayBeFeared reports whether stakes name a mishap and no better outcome beside it: "Do I fall?"
func MayBeFeared(text string) bool {
	if _, ok := Eventuality(text); ok {
		return true
	}
	return IsQuestion(text) && !Mentions(text, "or") && slices.ContainsFunc(parse(text).tokens, func(t token) bool { return t.means(mishaps) })
}

// Predicate reports whether text lacks only its subject, as in "draws her sword".
func Predicate(text string) bool {
	p := parse(text)
	at := p.pastAdverbs(0)
	verb, next := p.at(at), p.at(at+1)
	if p.at(0).gap != "" || p.isForeign() || IsQuestion(text) || next.is(auxiliaries|modals) || next.word == "of" {
		return false
	}
	finite := verb.isThirdPerson() || verb.isPast() || verb.word == "is" || verb.word == "has"
	// With a capital it may open a sentence of its own: "Waves break over the bow".
	return finite && (!p.at(0).isCapitalised() || next.is(determiners|objects))
}

// IsClause reports whether text surely has a subject and a verb of its own.
func IsClause(text string) bool {
	p := parse(text)
	isOrder := p.at(0).is(verbs) && p.at(1).is(determiners|objects) && !p.has(auxiliaries|modals) && !strings.Contains(text, ",")
	return p.at(0).is(subjects) && len(p.tokens) > 1 || !isOrder && p.hasFiniteVerb()
}

// hasFiniteVerb looks as far as the first subordinate clause.
func (p phrase) hasFiniteVerb() bool {
	for i, t := range p.tokens {
		before, next := p.at(i-1), p.at(i+1)
		afterNoun := i > 0 && !t.pauses() && !before.is(functionWords|adjectives) && !before.isPast() && !before.is(participles) && !strings.HasSuffix(before.word, "'s")
		switch {
		case i > 0 && t.is(subordinators):
			return false
		case t.is(auxiliaries|modals) && !before.is(determiners),
			afterNoun && t.isThirdPerson() && !next.pauses() && next.word != "of" && classes[Singular(t.word)]&hurts == 0,
			afterNoun && (t.isPast() || t.is(verbs) && IsPlural(before.word)) && next.is(determiners|objects) && !next.pauses(),
			afterNoun && t.is(verbs) && IsPlural(before.word) && !t.is(hurts):
			return true
		}
	}
	return false
}

// Noun is text as a noun phrase that can stand inside a sentence, if it surely is one.
func Noun(text string) (string, bool) {
	text = Unstopped(text)
	p := parse(text)
	first := p.at(0)
	if !p.isOneSentence() || p.isForeign() || IsClause(text) || strings.Contains(p.tail, "!") || len(p.tokens) < 2 || p.mayHideVerb() {
		return "", false
	}
	return Lower(text), first.is(determiners) || strings.HasSuffix(first.word, "'s") && first.isCapitalised()
}

// mayHideVerb spots "the bridge collapses", which no list can tell from "the temple guards".
func (p phrase) mayHideVerb() bool {
	for i, t := range p.tokens {
		before := p.at(i - 1)
		if i > 0 && (t.is(prepositions|subordinators) || t.pauses()) {
			break
		}
		describes := before.is(functionWords|adjectives|participles) || before.isPast() || before.isGerund() || strings.HasSuffix(before.word, "'s")
		if i < 2 || describes || t.isCapitalised() || classes[Singular(t.word)]&hurts != 0 && !t.isThirdPerson() {
			continue
		}
		if strings.HasSuffix(t.word, "s") && IsPlural(t.word) && !strings.Contains(t.word, "-") || t.isPast() && p.at(i+1).opens {
			return true
		}
	}
	return false
}

// Hurt is an injury as it can follow "with": "torn shoulder" gives "a torn shoulder".
func Hurt(text string) (string, bool) {
	if noun, ok := Noun(text); ok {
		// "My leg" is where it hurts, and not something to come away with.
		first, rest, _ := strings.Cut(noun, " ")
		if classes[rest]&limbs != 0 && classes[first]&determiners != 0 {
			return Hurt(rest)
		}
		return noun, !slices.Contains([]string{"my", "your", "his", "her", "its", "their", "our"}, first) && (first != "the" || strings.Count(noun, " ") > 1)
	}
	text = Lower(Unstopped(text))
	p := parse(text)
	first := p.at(0)
	head := classes[Singular(Head(text))]
	isSpoiled := len(p.tokens) == 2 && strings.HasSuffix(first.word, "ed") && IsPlural(text)
	if !p.isOneSentence() || p.isForeign() || IsClause(text) || p.tail != "" || first.isCapitalised() || first.is(functionWords) || head&hurts == 0 && !isSpoiled {
		return "", false
	}
	// Nobody comes away with "a nose".
	if head&limbs != 0 && (len(p.tokens) == 1 || len(p.tokens) == 2 && slices.Contains([]string{"left", "right", "sword", "shield"}, first.word)) {
		text = "injured " + text
	}
	for _, t := range p.tokens[1:] { // "lost an eye", "shot through the arm"
		if t.is(determiners|prepositions) && (first.isPast() || first.is(participles|verbs) && !first.is(hurts) || first.isGerund()) || t.pauses() {
			return "", false
		}
	}
	if IsPlural(text) {
		return text, true
	}
	return A(text), true
}

// Task is text as it can follow "when it comes to": a deed in -ing, or a thing.
func Task(text string) (string, bool) {
	text = Unstopped(strings.TrimPrefix(text, "for "))
	if p := parse(text); p.at(0).isGerund() && p.isOneSentence() && !p.isForeign() && !IsClause(text) && p.tail == "" {
		return Lower(text), true
	}
	return Noun(text)
}

// InPast turns a question about what will happen into one about what would.
func InPast(question string) string {
	p := parse(question)
	would := map[string]string{"do": "would", "does": "would", "will": "would", "can": "could", "is": "was", "are": "were"}
	if would[p.at(0).word] == "" {
		return question
	}
	for i, t := range p.tokens {
		next := p.at(i + 1)
		inverted := t.opens || p.at(i-1).is(coordinators) && (t.word != "do" || !next.is(objects))
		if past := would[t.word]; past != "" && inverted && !t.quoted {
			p.tokens[i].text = past
			if t.isCapitalised() {
				p.tokens[i].text = SentenceCase(past)
			}
		} else if t.is(auxiliaries|subordinators) || t.isThirdPerson() && !p.at(i-1).is(determiners) && !next.pauses() {
			return question // another verb would be left behind in the present
		}
	}
	return p.from(0)
}

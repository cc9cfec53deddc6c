package english

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// IsOneSentence reports whether text has no stop inside it, and none but a full stop at its end.
func IsOneSentence(text string) bool { return parse(text).isOneSentence() }

// IsCondition reports whether text is a sentence about what may happen: "If I fail, I fall".
func IsCondition(text string) bool {
	first := firstWord(text)
	return first == "if" || first == "either" || first == "unless"
}

// LooksWhole reports whether text was typed as a sentence, with a capital and a stop.
func LooksWhole(text string) bool {
	if !IsEnded(text) {
		return false
	}
	p := parse(text)
	return len(p.tokens) > 3 && p.at(0).isCapitalised()
}

// Relative is a description that starts with "who", as it can follow a name and a comma.
func Relative(text string) (string, bool) {
	text = Unstopped(text)
	p := parse(text)
	return text, (p.at(0).text == "who" || p.at(0).text == "whose") && p.isOneSentence() && p.tail == ""
}

// Clause is a whole clause as it can follow "and".
func Clause(text string) (string, bool) {
	text = Lower(Unstopped(text))
	p := parse(text)
	return text, IsClause(text) && p.isOneSentence() && p.tail == "" && !p.isForeign() && !p.at(0).is(subordinators|auxiliaries|modals) && !strings.Contains(text, ",")
}

// Title gives capitals to a name that was typed without any: "Heavy Eyes".
func Title(name string) string {
	if name != strings.ToLower(name) {
		return name
	}
	p := parse(name)
	for i, t := range p.tokens {
		if i == 0 || !t.is(determiners|prepositions|coordinators) {
			p.tokens[i].text = SentenceCase(t.text)
		}
	}
	return p.from(0)
}

// IsTitleCase reports whether every word of text but the little ones has a capital, as a label on a sheet does.
func IsTitleCase(text string) bool {
	return !slices.ContainsFunc(parse(text).tokens, func(t token) bool {
		return strings.IndexFunc(t.text, unicode.IsLower) == 0 && !t.is(determiners|prepositions|coordinators)
	})
}

// IsEnded reports whether text already ends as a sentence does, so that a full stop would double it.
func IsEnded(text string) bool {
	last, _ := utf8.DecodeLastRuneInString(strings.TrimRight(text, `"'”’)]*»`))
	return strings.ContainsRune(".!?…—。！？؟।", last) || unicode.In(last, unicode.So, unicode.Sk, unicode.Variation_Selector)
}

// IsCommonWord reports whether a name is also an everyday word, such as "Guard".
func IsCommonWord(name string) bool { return classes[strings.ToLower(name)] != 0 }

// Rename replaces a name wherever it stands as whole words, spelled just so.
func Rename(text, from, to string) string {
	var out strings.Builder
	for {
		before, after, found := strings.Cut(text, from)
		out.WriteString(before)
		if !found {
			return out.String()
		}
		left, _ := utf8.DecodeLastRuneInString(out.String())
		right, _ := utf8.DecodeRuneInString(after)
		if unicode.IsLetter(left) || unicode.IsLetter(right) || unicode.IsDigit(right) {
			out.WriteString(from)
		} else {
			out.WriteString(to)
		}
		text = after
	}
}

// LowerArticle readies a name that starts with "The" or "A" for the middle of a sentence.
func LowerArticle(name string) string {
	if first, rest, found := strings.Cut(name, " "); found && (first == "The" || first == "A" || first == "An") {
		return strings.ToLower(first) + " " + rest
	}
	return name
}

// The puts "the" before a thing's name, unless it has such a word already.
func The(name string) string {
	if p := parse(name); p.at(0).is(determiners) && p.at(0).word != "my" && len(p.tokens) > 1 || HasDeterminer(name) && p.at(0).isCapitalised() && p.at(0).word != "my" {
		return LowerArticle(name)
	} else if p.at(0).word == "my" {
		return "the " + p.from(min(1, len(p.tokens)-1))
	}
	return "the " + name
}

// IsCollective reports whether a singular noun names many, as "the city watch" does.
func IsCollective(noun string) bool { return classes[Head(noun)]&collectives != 0 }

// Members returns "wolves" for "a pack of wolves".
func Members(noun string) (string, bool) {
	_, members, found := strings.Cut(noun, " of ")
	return members, found && IsCollective(Bare(noun)) && IsPlural(members) && !HasDeterminer(members)
}

// ShortNoun is "clerk" for "harbour clerk". A noun that it is not sure how to cut stays whole.
func ShortNoun(noun string) string {
	before, head, after := splitHead(noun)
	if after == "" && strings.HasSuffix(before, " ") && classes[head]&people != 0 {
		return head
	}
	return noun
}

// isName reports whether p is a few words with no verb, such as "Port Sallow" or "old mine".
func (p phrase) isName(text string) bool {
	first := p.at(0)
	return p.isOneSentence() && p.tail == "" && !IsClause(text) && !p.mayHideVerb() && !p.at(1).is(determiners|objects) && !first.is(functionWords&^determiners) && !IsFirstPerson(text) && !Says(text, "you")
}

// Topic is the subject of a lore roll as it can follow "of".
func Topic(text string) (string, bool) {
	text = strings.TrimPrefix(Unstopped(text), "about ")
	if noun, ok := Noun(text); ok {
		return noun, true
	}
	p := parse(text)
	switch {
	case !p.isName(text) || p.isForeign() && !p.at(0).isCapitalised() || len(p.tokens) > 4:
		return "", false
	case TakesThe(text):
		return "the " + text, true
	case p.at(0).isCapitalised() || IsPlural(text) || p.at(0).is(determiners):
		return LowerArticle(text), true
	}
	return "the " + text, !p.at(0).is(verbs) && !p.at(0).isGerund() && (len(p.tokens) > 1 || p.at(0).isNoun() || !p.at(0).isKnown())
}

// Place is where a scene is set, as it can follow "to".
func Place(text string) (string, bool) {
	for _, preposition := range []string{"in ", "at ", "on ", "In ", "At ", "On "} {
		text = strings.TrimPrefix(text, preposition)
	}
	return Topic(text)
}

// Things is a noun phrase, or a plural that needs no article: "spikes".
func Things(text string) (string, bool) {
	if noun, ok := Noun(text); ok {
		return noun, true
	}
	text = Lower(Unstopped(text))
	p := parse(text)
	if len(p.tokens) == 1 && p.at(0).isMass() && p.isName(text) {
		return text, true
	}
	return text, p.isName(text) && !p.isForeign() && len(p.tokens) <= 2 && IsPlural(text) && strings.HasSuffix(text, "s") && !p.at(0).is(verbs) && !p.at(0).isThirdPerson()
}

// Peril is what someone is hurt by or saves against: "falling rocks", "the poison".
func Peril(text string) (string, bool) {
	if strings.Contains(text, ",") {
		return "", false
	}
	if things, ok := Things(text); ok && usageOf(things).noun() == mass {
		return "the " + things, true
	} else if ok {
		return things, true
	}
	return Topic(text)
}

// Source is how someone came to know a thing, as it can follow "from".
func Source(text string) (string, bool) {
	text = strings.TrimPrefix(strings.TrimPrefix(Unstopped(text), "from "), "From ")
	if noun, ok := Noun(text); ok {
		return noun, true
	}
	p := parse(text)
	return Lower(text), p.isName(text) && !p.isForeign() && !p.at(0).isPast() && !p.at(0).is(verbs) && (IsPlural(text) || p.at(0).isGerund())
}

// Apposition is a description as it can follow a name and a comma, or "is".
func Apposition(text string) (string, bool) {
	if noun, ok := Noun(text); ok && !strings.HasPrefix(noun, "no ") && !parse(noun).at(0).isNumber() {
		return noun, true
	}
	text = Lower(Unstopped(text))
	p := parse(text)
	if p.isName(text) && !p.isForeign() && IsCalling(text) && !strings.Contains(text, ",") && !p.at(0).isCapitalised() &&
		!IsPlural(p.at(0).word) && (len(p.tokens) < 3 || p.at(0).is(adjectives) || p.at(0).isPast()) {
		return A(text), true
	}
	return "", false
}

// IsFragment reports whether a noun phrase is too short to be hiding a verb that no list knows.
func IsFragment(text string) bool {
	p := parse(text)
	first := p.at(0).word
	for _, t := range p.tokens[min(1, len(p.tokens)):] {
		if strings.HasSuffix(t.word, "s") && !t.is(functionWords) || t.isPast() && t.word != p.at(1).word {
			return false
		}
	}
	return (first == "a" || first == "an") && len(p.tokens) <= 7
}

// Trait is a hero's trait as it can follow "is", if it is surely an adjective.
func Trait(text string) (string, bool) {
	p := parse(text)
	word := p.at(0).word
	if len(p.tokens) != 1 || p.tail != "" || p.at(0).gap != "" ||
		!p.at(0).isQuality() && (len(word) < 6 || !endsWith(word, "ful", "ous", "less", "ish", "sive", "ible", "able", "ed")) {
		return "", false
	}
	return word, true
}

// Supposition is a Clause that says what would or might happen, and so suits a story in the past.
func Supposition(text string) (string, bool) {
	clause, ok := Clause(text)
	return clause, ok && (Mentions(text, "would") || Mentions(text, "might") || Mentions(text, "could"))
}

// Subject is Topic, for words that are known to name one even if they could be a sentence: "Gannet Head wrecks".
func Subject(text string) (string, bool) {
	if topic, ok := Topic(text); ok {
		return topic, true
	}
	p := parse(text)
	last := p.at(len(p.tokens) - 1)
	return LowerArticle(text), len(p.tokens) <= 4 && p.isOneSentence() && p.tail == "" && last.isCounted() && IsPlural(last.word) && !p.has(functionWords|questions) && !p.isForeign()
}

package english

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/skald-journal/skald/internal/text/prose"
)

// SentenceCase raises the first letter, unless the first word is an address or has capitals of its own.
func SentenceCase(text string) string {
	start := len(text) - len(strings.TrimLeft(text, `"'“‘(¿¡«`))
	first, _ := utf8.DecodeRuneInString(text[start:])
	word, _, _ := strings.Cut(text[start:], " ")
	if !unicode.IsLower(first) || strings.ContainsAny(word, "/@_") || strings.ContainsFunc(strings.Split(word, "-")[0], unicode.IsUpper) {
		return text
	}
	return text[:start] + prose.Capitalise(text[start:])
}

// Lower lowers the first letter if the first word is surely no name.
func Lower(text string) string {
	p := parse(text)
	first := p.at(0)
	common := first.class&^(foreign|titles|people) != 0 || first.isPast() || first.isGerund() || first.isThirdPerson()
	if !common || first.gap != "" || first.word == "i" || first.text != SentenceCase(first.word) ||
		p.at(1).isCapitalised() && !first.is(functionWords|verbs) {
		return text
	}
	return strings.ToLower(text[:1]) + text[1:]
}

// Unstopped drops a final full stop or comma, so that a sentence can go on.
func Unstopped(text string) string {
	if strings.HasSuffix(text, "..") {
		return text
	}
	return strings.TrimRight(text, ".,; ")
}

// Stopped ends text with a full stop, unless it has an ending, or is in a script with stops of its own.
func Stopped(text string) string {
	text = strings.TrimRight(text, ",; ")
	last, _ := utf8.DecodeLastRuneInString(strings.TrimRight(text, `"'”’)]*»`))
	lastWord := text[strings.LastIndexByte(text, ' ')+1:]
	if strings.Contains(lastWord, "://") || !unicode.IsDigit(last) && last != '%' && !unicode.In(last, unicode.Latin, unicode.Greek, unicode.Cyrillic, unicode.Mn) ||
		unicode.Is(unicode.Variation_Selector, last) {
		return text
	}
	return text + "."
}

// Sentence lets typed words stand alone: capitals where sentences begin and on "i", and a stop.
func Sentence(text string) string {
	text = strings.TrimSpace(text)
	p := parse(text)
	if len(p.tokens) == 0 {
		return text
	}
	english := !p.isForeign()
	for i, t := range p.tokens {
		afterStop := i > 0 && !p.isAbbreviation(i-1) && (t.gap == ". " || strings.HasSuffix(t.gap, "? ") || strings.HasSuffix(t.gap, "! "))
		if english && (afterStop || t.text == "i" && t.gap == " " || strings.HasPrefix(t.word, "i'")) {
			p.tokens[i].text = SentenceCase(t.text)
		}
	}
	text = SentenceCase(p.from(0))
	if IsQuestion(text) && !strings.ContainsAny(p.tail, ".!?…—") {
		return text + "?"
	}
	return Stopped(text)
}

// IsQuestion reports whether text asks something, with or without its question mark.
func IsQuestion(text string) bool {
	if first := firstWord(text); !strings.ContainsAny(first, "'") && classes[first]&(auxiliaries|modals|questions) == 0 && !strings.Contains(text, "?") {
		return false
	}
	p := parse(text)
	if strings.Contains(p.tail, "?") {
		return true
	}
	first, second := p.at(0), p.at(1)
	if !p.isOneSentence() || p.isForeign() || second.pauses() {
		return false
	}
	if subject, _, isContracted := strings.Cut(first.word, "'"); isContracted && classes[subject]&questions != 0 {
		return !p.hasFiniteVerb()
	}
	if strings.HasSuffix(first.word, "'s") || strings.HasSuffix(first.word, "'re") {
		return false
	}
	switch first.word {
	case "do", "have", "don't", "dont", "had", "may":
		return second.is(subjects) && (!second.is(objects) || second.word == "you" && first.word == "do")
	case "does":
		return second.word != "not"
	case "is", "was":
		return second.is(subjects) && second.word != "nothing" || second.word == "that" || second.word == "this"
	case "how":
		return second.is(auxiliaries|modals) || second.word == "many" || second.word == "much"
	case "who":
		return second.isThirdPerson() || second.is(auxiliaries|modals)
	}
	return first.is(auxiliaries|modals) && second.is(subjects) && second.word != "nothing" || first.is(questions) && second.is(auxiliaries|modals)
}

var wrappedInQuotes = regexp.MustCompile(`^["“]([^"“”]+)["”]$`)

// Utterance is speech ready to go between quotation marks.
func Utterance(text string) string {
	text = wrappedInQuotes.ReplaceAllString(strings.TrimSpace(text), "$1")
	// "So who is it" and "how big" lack only their marks.
	if p := parse(text); p.tail == "" && p.isOneSentence() && (p.at(0).among(" how why ") || (p.at(0).among(" so but and okay ok then ") || p.at(0).isCapitalised() && !p.at(0).isKnown()) && IsQuestion(p.from(1))) {
		text += "?"
	}
	return Sentence(text)
}

// Quote puts speech in quotation marks.
func Quote(utterance string) string { return "“" + utterance + "”" }

// BeforeTag is speech in quotation marks, punctuated for "she says" to follow.
func BeforeTag(utterance string) string {
	if strings.HasSuffix(utterance, ".") && !strings.HasSuffix(utterance, "..") {
		utterance = strings.TrimSuffix(utterance, ".") + ","
	} else if last, _ := utf8.DecodeLastRuneInString(utterance); unicode.In(last, unicode.Latin, unicode.Greek, unicode.Cyrillic) && !strings.Contains(utterance, "://") {
		utterance += ","
	}
	return Quote(utterance)
}

var plainSpeech = regexp.MustCompile(`^([\pL ,'’-]*(?:\p{Ll}{2}\pL|\pL{4}| \p{Ll}{2})[.!?]|(?:Yes|No|Now|So|Go|Run)[.!?]) (\p{Lu}[\pL\pN .,;:!?'’—-]+)$`)

// SplitSpeech cuts plain speech after its first sentence, where a book would put "she says".
func SplitSpeech(utterance string) (first, rest string, ok bool) {
	parts := plainSpeech.FindStringSubmatch(utterance)
	if parts == nil {
		return "", "", false
	}
	return parts[1], parts[2], true
}

// RunsOn reports whether more speech can follow an utterance after a space. It cannot after a dash, or in a script that gave it no stop.
func RunsOn(utterance string) bool {
	last, _ := utf8.DecodeLastRuneInString(utterance)
	return last != '—' && !unicode.IsLetter(last)
}

// Tidy trims typed text and gives it plain line ends and single spaces.
func Tidy(text string) string {
	var kept []string
	for line := range strings.Lines(text) {
		if line = strings.Join(strings.Fields(line), " "); line != "" {
			kept = append(kept, line)
		}
	}
	return strings.Join(kept, "\n")
}

// Mentions reports whether text holds a name as whole words, in any letter case.
func Mentions(text, name string) bool {
	text, name = strings.ToLower(text), strings.ToLower(name)
	for at := 0; name != ""; {
		i := strings.Index(text[at:], name)
		if i < 0 {
			break
		}
		before, _ := utf8.DecodeLastRuneInString(text[:at+i])
		at += i + len(name)
		after, _ := utf8.DecodeRuneInString(text[at:])
		if !unicode.IsLetter(before) && !unicode.IsLetter(after) {
			return true
		}
	}
	return false
}

// MayMeanAnother reports whether, after text, "he" or "she" could be someone whom it brings up.
func MayMeanAnother(text string, pronouns Pronouns, own string) bool {
	for _, t := range parse(text).tokens {
		name := strings.TrimSuffix(t.word, "'s")
		isName := t.isCapitalised() && !t.opens && t.word != "i" && !Mentions(own, name)
		if isName || (token{word: name}).isPerson() || pronouns.includes(t.word) && !Mentions(text, own) {
			return true
		}
	}
	return false
}

// Repeats reports whether every word of text that carries meaning is in earlier too, in some form.
func Repeats(text, earlier string) bool {
	stem := func(t token) string {
		if verb := inflections()[t.word]; verb.base != "" {
			return verb.base
		}
		return Singular(strings.TrimSuffix(t.word, "'s"))
	}
	had, carries := map[string]bool{}, false
	for _, t := range parse(earlier).tokens {
		had[stem(t)] = true
	}
	for _, t := range parse(text).tokens {
		if !t.is(functionWords) {
			if carries = true; !had[stem(t)] {
				return false
			}
		}
	}
	return carries
}

// IsChatter reports whether text is nothing but "gg" and the like.
func IsChatter(text string) bool {
	const longest = 20
	if len(text) > longest {
		return false
	}
	tokens := parse(text).tokens
	return len(tokens) > 0 && !slices.ContainsFunc(tokens, func(t token) bool { return !t.means(chatter) }) || slices.Contains([]string{"what", "oh no", "uh oh", "oh dear", "wow"}, strings.ToLower(strings.TrimRight(text, "?!.")))
}

// StandsAlone reports whether text is a sentence that needs no frame.
func StandsAlone(text string) bool { return IsQuestion(text) || IsClause(text) || LooksWhole(text) }

// IsAdjunct reports whether text begins by saying when or where, and has no verb.
func IsAdjunct(text string) bool {
	p := parse(text)
	first := p.at(p.pastAdverbs(0))
	return (first.is(prepositions) || first.word == "after" || first.word == "before") && !IsClause(text)
}

// FirstPhrase cuts text at its first mark of punctuation.
func FirstPhrase(text string) (first, rest string) {
	if at := strings.IndexAny(text, ",.;\n"); at >= 0 {
		return text[:at], strings.TrimLeft(text[at:], ",.;\n ")
	}
	return text, ""
}

// Overlaps reports whether two texts share any word that carries meaning.
func Overlaps(text, other string) bool {
	return slices.ContainsFunc(parse(text).tokens, func(t token) bool { return Repeats(t.text, other) })
}

// IsForeign reports whether text seems to be in another language.
func IsForeign(text string) bool { return parse(text).isForeign() }

// IsOngoing reports whether text begins as "trying to light it" does.
func IsOngoing(text string) bool { return parse(text).at(0).isGerund() }

// LeansOn reports whether text speaks of someone, or of some of a group, as if the reader knew of them.
func LeansOn(text string, who Pronouns, isGroup bool) bool {
	p := parse(text)
	first := p.at(0)
	at := slices.IndexFunc(p.tokens, func(t token) bool {
		return !t.quoted && (who != They && who.includes(t.word) || t.isPerson() && !IsPlural(t.word))
	})
	return isGroup && first.among(" one both each all ") || Predicate(Lower(text)) && (!first.isCapitalised() || !p.at(1).isNoun()) || at >= 0 && !p.at(at).isPerson()
}

// Naming puts a name in place of the first pronoun that is theirs, unless that is an owner or may be someone who was spoken of before it.
func Naming(text string, who Pronouns, name string) string {
	p := parse(text)
	for i, t := range p.tokens {
		next := p.at(i + 1)
		if (t.word == who.Them || t.word == who.They && who.They != "they") && !t.quoted && who != It && (t.word != "her" || next.pauses() || next.is(functionWords) && next.word != "back" || !next.isNoun() && !p.at(i+2).isNoun() || next.usage().cost("a") == 0 && p.at(i+2).pauses()) {
			p.tokens[i].text = name
			return p.from(0)
		} else if who.includes(t.word) || i > 1 && t.isPerson() && !IsPlural(t.word) || i > 0 && t.is(subordinators) || Mentions(name, t.word) && t.isCapitalised() {
			break
		}
	}
	return text
}

// Asks reports whether text is a question by its words, and not by its mark alone.
func Asks(text string) bool {
	first, _, _ := strings.Cut(firstWord(text), "'")
	return IsQuestion(text) && (classes[first]&(questions|auxiliaries|modals) != 0 || first == "whats" || first == "whos" || IsClause(text)) || classes[first]&questions != 0 && !IsEnded(text) || first == "whats" || first == "whos"
}

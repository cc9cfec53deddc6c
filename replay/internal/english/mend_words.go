package english

import (
	"slices"
	"strings"
)

// A word is a token with what the mender makes of it.
type word struct {
	token
	verb inflection
	// use is that of its singular, if it is plural. Frame says whether it takes an object, as a verb.
	use    usage
	plural bool
	frame  byte
	// These say how unlikely each use is.
	noun, adjective, adverb, deed int
	// name is set on each word of a known name, and isName on unknown ones too. A name that takesThe is "the Margrave".
	name             *Name
	isName, takesThe bool
	// idiom is the length of the set phrase that begins here.
	idiom int
}

func (w word) isNoun() bool { return w.noun < never && !w.isName }

func (w word) isQuality() bool { return w.adjective < never }

func (w word) isManner() bool { return w.adverb < never }

func (w word) isAlive() bool {
	return w.isPerson() || w.use.noun() == beast || w.name != nil && w.name.Person
}

func (w word) isOwner() bool { return strings.HasSuffix(w.word, "'s") }

func (w word) followsOwner() bool { return w.gap == "' " || w.gap == "’ " }

// mayOwn reports whether the word may be an owner that lacks its apostrophe.
func (w word) mayOwn() bool {
	return w.name != nil && w.name.Person && w.isName && !w.isOwner() || w.plural && !w.isName && strings.HasSuffix(w.word, "s") && (w.isAlive() || w.isTime() || w.word == "ships")
}

// wordsOf marks the names, verbs and set phrases of p.
func wordsOf(p phrase, names Names) []word {
	const longestIdiom = 4
	words := make([]word, len(p.tokens))
	for i := 0; i < len(words); i++ {
		t := p.tokens[i]
		if s, ok := names.match(p, i); ok && !t.quoted {
			s.spell(p.tokens[i:], true)
			for j := range s.tokens {
				if t := &p.tokens[i+j]; t.opens && !s.Proper && !t.isShouted() {
					t.text = strings.ToLower(t.text)
				}
				w := wordOf(p.tokens[i+j], s.Proper)
				w.name, w.takesThe = s.Name, s.takesThe
				words[i+j] = w
			}
			i += len(s.tokens) - 1
			continue
		}
		if t.opens && t.text == SentenceCase(t.word) && p.opensPlainly(i, names) {
			t.text = t.word
		}
		words[i] = wordOf(t, t.quoted || t.isCapitalised() && t.word != "i" && !t.means(months|weekdays) && (!t.isShouted() || !t.isKnown() || p.isReadOutAt(i)) || t.means(forenames))
		// "Queen is not fooled" lacks its article, but "Father is" does not.
		if w, next := &words[i], p.at(i+1); w.isName && !t.quoted && !t.isShouted() && (token{word: strings.TrimSuffix(t.word, "'s")}).isRank() && (!next.isCapitalised() || next.pauses()) {
			w.takesThe = true
		}
		for set, n := t.word, 1; n < longestIdiom && !p.at(i+n).pauses(); n++ {
			if set += " " + p.at(i+n).word; senses[set]&idioms != 0 && (p.at(i+n+1).word != "of" || t.word != "a") {
				words[i].idiom = n + 1
			}
		}
	}
	return words
}

// opensPlainly reports whether the word at i has a capital only because it begins a sentence.
func (p phrase) opensPlainly(i int, names Names) bool {
	t, next := p.at(i), p.at(i+1)
	if !t.isKnown() {
		return !next.pauses() && (next.is(objects) || next.among(" the a an ") && !t.means(forenames)) || IsPlural(t.word) && t.isCompound()
	}
	_, isNamed := names.match(p, i+1)
	isTitle := next.isCapitalised() && !next.pauses() && (t.is(titles|people) && t.usage().cost(verbUses) > 0 || !isNamed && p.at(i+2).pauses() && !next.isShouted() && (t.isNumber() || t.usage().cost("a") == 0 && !next.isTime() || t.isMass() && next.isTime()))
	return !t.means(months|weekdays) && !isTitle
}

func wordOf(t token, isName bool) word {
	w := noWord
	if w.token, w.isName = t, isName; isName {
		w.class, w.noun, w.plural = 0, 0, IsPlural(t.word)
		return w
	}
	own := usageOf(t.word)
	w.use, w.verb = t.usage(), t.inflection()
	w.plural = IsPlural(t.word) && (own.noun() != mass || t.word == "remains") && (own == "" || own.noun() != 0 || own == "x")
	w.noun, w.adjective, w.adverb = w.use.cost(nounUses), own.cost("a"), own.cost("r")
	switch asVerb := usageOf(w.verb.base); {
	case w.verb.forms == 0:
	case w.verb.guessed && own == "x":
		w.verb = inflection{}
	case w.verb.guessed:
		w.deed, w.frame = 1+when(w.verb.forms&(bareForm|thirdForm) != 0, 4+when(w.use != "", 2)), eitherWay
	case w.verb.forms&(bareForm|thirdForm) == 0:
		w.deed, w.frame = when(own.noun() != 0 && !w.is(auxiliaries), 1), asVerb.frame()
	default:
		w.deed, w.frame = when(!w.is(auxiliaries), min(asVerb.cost(verbUses), 4)), asVerb.frame()
		// Only nouns and verbs end in -s, so an adjective is no rival.
		if w.plural && w.noun == never {
			w.deed = 0
		}
	}
	switch {
	case t.is(adverbs) || t.means(manners) || w.use == "" && t.isAdverb():
		w.adverb = when(own.cost("r") > 0 && own.cost(nounUses+"a") == 0, 1)
	case t.is(functionWords):
		w.adverb = never
	case t.isNumber(), t.isTime():
		w.noun = min(w.noun, 1)
	case w.use == "" && w.verb.forms&(pastForm|gerundForm) == 0 && (w.verb.forms == 0 || w.verb.guessed):
		w.noun = 1
		if t.isQuality() || strings.Contains(t.word, "-") || endsWith(t.word, "y", "en", "al", "ic") {
			w.noun, w.adjective = when(t.isQuality(), 2)+1, 1
		}
	}
	return w
}

// among reports whether the word is in a list, which has a space on either side of each.
func (t token) among(list string) bool {
	for at := 0; t.word != ""; at++ {
		i := strings.Index(list[at:], t.word)
		if at += i; i < 0 {
			break
		} else if end := at + len(t.word); at > 0 && list[at-1] == ' ' && end < len(list) && list[end] == ' ' {
			return true
		}
	}
	return false
}

func (t token) isRank() bool {
	return t.among(" king queen prince princess duke duchess baron baroness count countess emperor empress khan sultan jarl vizier mayor sheriff abbot bishop governor magistrate priest priestess ")
}

func (t token) isShouted() bool {
	return len(t.text) > 1 && t.text != t.word && t.text == strings.ToUpper(t.text)
}

func (t token) isTime() bool {
	return (senses[t.word]|senses[strings.TrimSuffix(t.word, "s")])&(times|months|weekdays) != 0 || t.isClock()
}

func (t token) isClock() bool {
	return t.isNumber() && (endsWith(t.word, "am", "pm") || strings.Contains(t.word, ":") || len(t.word) == 4 && t.word[0] == '0' && t.word[2] < '6')
}

func (t token) isYear() bool {
	return len(t.word) == 4 && strings.Trim(t.word, "0123456789") == "" && t.word > "1100" && t.word < "3000" && !strings.HasSuffix(t.word, "00")
}

var numberWords = func() map[string]bool {
	all := map[string]bool{}
	for _, word := range slices.Concat(smallNumbers[1:], tens[2:], []string{"hundred", "thousand", "dozen"}) {
		all[word] = true
	}
	return all
}()

func (t token) isNumber() bool {
	first, _, _ := strings.Cut(t.word, "-")
	return t.word != "" && (t.word[0] >= '0' && t.word[0] <= '9' && !t.isOrdinal() || numberWords[first]) && !strings.HasSuffix(t.word, "-foot")
}

func (t token) isOrdinal() bool {
	return t.word != "" && t.word[0] <= '9' && endsWith(t.word, "th", "st", "nd", "rd") || t.among(" first second third fourth fifth sixth seventh eighth ninth tenth ")
}

func (t token) isMeasure() bool {
	return t.isTime() || t.among(" feet foot yards miles mile paces metres leagues inches ")
}

package english

import (
	"regexp"
	"strings"
)

// A Tense is the one that a story is told in.
type Tense string

// The tenses.
const (
	Present Tense = "present"
	Past    Tense = "past"
)

// Each is singular and plural present, then singular and plural past.
var unruly = map[string][4]string{
	"be":     {"is", "are", "was", "were"},
	"have":   {"has", "have", "had", "had"},
	"can":    {"can", "can", "could", "could"},
	"cannot": {"cannot", "cannot", "could not", "could not"},
	"will":   {"will", "will", "would", "would"},
	"may":    {"may", "may", "might", "might"},
}

// Conjugate puts a verb in the third person.
func Conjugate(verb string, tense Tense, plural bool) string {
	if forms, found := unruly[verb]; found {
		i := 0
		if plural {
			i++
		}
		if tense == Past {
			i += 2
		}
		return forms[i]
	}
	switch {
	case tense == Past:
		return past(verb)
	case plural:
		return verb
	}
	return thirdPerson(verb)
}

func thirdPerson(verb string) string {
	if strings.HasSuffix(verb, "o") && !strings.HasSuffix(verb, "oo") {
		return verb + "es"
	}
	return withS(verb)
}

func withS(word string) string {
	switch {
	case endsWith(word, "s", "x", "z", "ch", "sh"):
		return word + "es"
	case endsInConsonantY(word):
		return word[:len(word)-1] + "ies"
	}
	return word + "s"
}

var shortSyllable = regexp.MustCompile(`^[^aeiou]*[aeiou][^aeiouwxy]$`)

func past(verb string) string {
	switch {
	case irregular(pastOf, verb) != "":
		return irregular(pastOf, verb)
	case strings.HasSuffix(verb, "e"):
		return verb + "d"
	case endsInConsonantY(verb):
		return verb[:len(verb)-1] + "ied"
	case doubles(verb):
		return verb + verb[len(verb)-1:] + "ed"
	}
	return verb + "ed"
}

// irregular returns a verb's form if it has one of its own, as "rebuild" has that of "build".
func irregular(forms map[string]string, verb string) string {
	if form := forms[verb]; form != "" {
		return form
	}
	for _, prefix := range []string{"re", "un", "out", "over", "under", "fore", "mis", "with", "up"} {
		if rest, has := strings.CutPrefix(verb, prefix); has && forms[rest] != "" && verb != "relay" {
			return prefix + forms[rest]
		}
	}
	return ""
}

func doubles(verb string) bool {
	isLikeTravel := len(verb) > 4 && endsWith(verb, "el", "ol") && !endsWith(verb, "eel", "ool")
	return classes[verb]&doubling != 0 || isLikeTravel || shortSyllable.MatchString(strings.Replace(strings.TrimPrefix(verb, "un"), "qu", "q", 1))
}

func endsInConsonantY(word string) bool {
	return len(word) > 1 && strings.HasSuffix(word, "y") && !endsWith(word, "ay", "ey", "oy", "uy")
}

func endsWith(word string, endings ...string) bool {
	for _, ending := range endings {
		if strings.HasSuffix(word, ending) {
			return true
		}
	}
	return false
}

// Pastness is above zero for narration in the past tense, and below it for the present.
// Only the first telling verb of each sentence counts: "he is a man who rowed" is present.
func Pastness(text string) int {
	p := parse(text)
	score, counted := 0, false
	for i, t := range p.tokens {
		counted = counted && !t.opens
		if counted || t.quoted {
			continue
		}
		// A jotting may open on its verb: "found a key".
		if t.opens {
			if verb := t.inflection(); !t.isCapitalised() && !verb.guessed && !t.isNoun() && !t.isQuality() && !p.at(i+1).opens && (verb.forms == thirdForm || p.at(i+1).is(determiners|objects) || senses[verb.base]&journeys != 0) {
				past, present := verb.forms&finiteForms == pastForm, verb.forms == thirdForm
				score, counted = score+when(past, 1)-when(present, 1), past || present
			}
			continue
		}
		before := p.at(i - 1)
		afterNoun := before.is(subjects) || !before.is(functionWords|adjectives)
		beforePhrase := p.at(i+1).opens || p.at(i+1).is(functionWords)
		// In a jotting, "hatch bolted" and "sold to a galley" say how things are.
		isState := !IsEnded(text) && t.inflection().forms&participleForm != 0 && !before.is(subjects) && !p.at(i+1).is(determiners|objects) && senses[t.inflection().base]&intransitives == 0 && usageOf(t.inflection().base).frame() != intransitive
		switch {
		case isState && t.word != "had":
		case t.word == "was", t.word == "were", t.word == "had", t.isPast() && afterNoun && beforePhrase:
			score, counted = score+1, true
		case t.is(auxiliaries) && t.word != "did", t.is(verbs) && before.is(subjects) && !t.is(pasts), t.isThirdPerson() && afterNoun && beforePhrase && !p.at(i+1).isPast():
			score, counted = score-1, true
		}
	}
	return score
}

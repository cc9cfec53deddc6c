package english

import (
	"strings"
	"sync"
)

// A verbForm is a set of the forms that a word may be.
type verbForm uint8

const (
	bareForm verbForm = 1 << iota
	thirdForm
	pastForm
	participleForm
	gerundForm

	finiteForms = bareForm | thirdForm | pastForm
)

// An inflection is a word as a form of a verb.
type inflection struct {
	base  string
	forms verbForm
	// denied is set for "doesn't", and guessed if no list has the verb.
	denied, guessed bool
}

var inflections = sync.OnceValue(func() map[string]inflection {
	all := map[string]inflection{}
	add := func(word, base string, forms verbForm) {
		if was, found := all[word]; !found || was.base == base {
			all[word] = inflection{base: base, forms: was.forms | forms}
		}
	}
	for word, base := range map[string]string{"am": "be", "are": "be", "lay": "lay"} {
		add(word, base, bareForm)
	}
	add("is", "be", thirdForm)
	add("were", "be", pastForm)
	for word, base := range map[string]string{"burnt": "burn", "dove": "dive", "leant": "lean", "leapt": "leap", "learnt": "learn", "snuck": "sneak", "spilt": "spill"} {
		add(word, base, pastForm|participleForm)
	}
	bases := sortedWords(verbs, deeds)
	for _, base := range bases {
		add(past(base), base, pastForm)
		if participle := participleOf[base]; participle != "" {
			add(participle, base, participleForm)
		} else {
			add(past(base), base, participleForm)
		}
	}
	for _, base := range bases {
		add(base, base, bareForm)
		add(Conjugate(base, Present, false), base, thirdForm)
		add(gerund(base), base, gerundForm)
	}
	add("lied", "lie", pastForm|participleForm)
	return all
})

func gerund(base string) string {
	switch {
	case strings.HasSuffix(base, "ie"):
		return strings.TrimSuffix(base, "ie") + "ying"
	case base == "be" || endsWith(base, "ee", "ye"):
	case strings.HasSuffix(base, "e"):
		base = strings.TrimSuffix(base, "e")
	case doubles(base):
		base += base[len(base)-1:]
	}
	return base + "ing"
}

// isKnown reports whether any list has the word, in any form.
func (t token) isKnown() bool {
	one := Singular(t.word)
	return t.class != 0 || classes[one] != 0 || (senses[t.word]|senses[one])&^forenames != 0 || inflections()[t.word].base != ""
}

// inflection guesses by its ending at a word that no list has.
func (t token) inflection() inflection {
	word, denied := strings.CutSuffix(t.word, "n't")
	if known, found := inflections()[word]; found {
		known.denied = denied
		return known
	}
	guess := inflection{base: word, forms: bareForm, guessed: true}
	switch {
	case t.is(functionWords) || t.isAdverb() || t.text != t.word || strings.ContainsAny(word, "'0123456789") || t.means(qualities|manners) || t.is(adjectives):
		return inflection{}
	case t.isPast():
		guess.base, guess.forms = "", pastForm|participleForm
	case t.isGerund():
		guess.base, guess.forms = "", gerundForm
	case strings.HasSuffix(word, "s") && IsPlural(word):
		guess.base, guess.forms = Singular(word), thirdForm
	}
	return guess
}

// in returns the verb in a tense, or "" if its base is not known.
func (v inflection) in(tense Tense, plural bool) string {
	switch {
	case v.base == "":
		return ""
	case v.denied:
		return Conjugate(v.base, tense, plural) + "n't"
	}
	return Conjugate(v.base, tense, plural)
}

package english

import (
	"cmp"
	"slices"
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
	var bases []string
	for word, use := range usages() {
		if use.first(verbUses) != 0 {
			bases = append(bases, word)
		}
	}
	// "Found" and "saw" are verbs of their own, but seldom.
	slices.SortFunc(bases, func(a, b string) int {
		return cmp.Or(when(classes[b]&verbs != 0, 1)-when(classes[a]&verbs != 0, 1), strings.Compare(a, b))
	})
	for _, base := range bases {
		add(past(base), base, pastForm)
		add(cmp.Or(irregular(participleOf, base), past(base)), base, participleForm)
		if strings.HasSuffix(base, "l") && doubles(base) {
			add(base+"ed", base, pastForm|participleForm)
			add(base+"ing", base, gerundForm)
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

// inflection guesses by its ending at a word that no list has.
func (t token) inflection() inflection {
	word, denied := strings.CutSuffix(t.word, "n't")
	if known, found := inflections()[word]; found {
		known.denied = denied
		return known
	}
	guess := inflection{base: word, forms: bareForm, guessed: true}
	switch {
	case t.is(functionWords) || t.isAdverb() || t.text != t.word || strings.ContainsAny(word, "'0123456789") || t.means(manners) || t.isQuality() || t.isNumber():
		return inflection{}
	case t.isPast() && !t.isNoun():
		guess.base, guess.forms = baseBefore(word, "ed"), pastForm|participleForm
	case t.isGerund() && !t.isNoun():
		guess.base, guess.forms = baseBefore(word, "ing"), gerundForm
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

// baseBefore returns the everyday word that an ending was put on, as in "legged", or "".
func baseBefore(word, ending string) string {
	for _, base := range Bases(word) {
		if usageOf(base) != "" && (ending == "ed" && past(base) == word || gerund(base) == word) {
			return base
		}
	}
	return ""
}

package english

import (
	_ "embed"
	"strings"
	"sync"
)

//go:embed dictionary.txt
var dictionaryFile string

// A usage is a letter for each way in which a word is commonly used, the commonest first. The head of dictionary.txt lists them.
type usage string

const (
	nounUses, verbUses = "nmpblo", "tiv"

	mass, person, beast, inside, surface = 'm', 'p', 'b', 'l', 'o'
	transitive, intransitive, eitherWay  = 't', 'i', 'v'
)

// usages has everyday words in lower case, without their regular endings.
var usages = sync.OnceValue(func() map[string]usage {
	all := make(map[string]usage, len(dictionaryFile)/8)
	var use usage
	for line := range strings.Lines(dictionaryFile) {
		if line[0] == '[' {
			use = usage(strings.Trim(line, "[]\n"))
		} else if line[0] != '#' {
			for word := range strings.FieldsSeq(line) {
				all[word] = use
			}
		}
	}
	return all
})

// usageOf is empty for a word that the dictionary lacks. One with a hyphen is used as its last part is, if that is a noun.
func usageOf(word string) usage {
	use := usages()[word]
	if use != "" || !strings.Contains(word, "-") {
		return use
	} else if _, head, after := splitHead(word); after != "" {
		return usages()[head]
	}
	if at := strings.LastIndexByte(word, '-'); at > 0 && usages()[word[at+1:]].cost(nounUses) == 0 {
		return usage(usages()[word[at+1:]].noun())
	}
	return use
}

// cost says how unlikely it is that a word is used in one of some ways.
func (u usage) cost(ways string) int {
	at := strings.IndexAny(string(u), ways)
	if at < 0 {
		return never
	}
	before := string(u[:at])
	return min(3, 2*(when(strings.ContainsAny(before, nounUses), 1)+when(strings.ContainsAny(before, verbUses), 1)+strings.Count(before, "a")+strings.Count(before, "r")))
}

func (u usage) first(ways string) byte {
	if at := strings.IndexAny(string(u), ways); at >= 0 {
		return u[at]
	}
	return 0
}

// noun is the word's commonest kind of noun, or 0.
func (u usage) noun() byte { return u.first(nounUses) }

func (u usage) frame() byte {
	if frame := u.first(verbUses); frame != 0 && (!strings.Contains(string(u), "t") || !strings.Contains(string(u), "i")) {
		return frame
	}
	return eitherWay
}

// usage is that of the word, or of its singular.
func (t token) usage() usage {
	own := usageOf(t.word)
	if own.noun() != 0 || !IsPlural(t.word) || t.is(auxiliaries) {
		return own
	}
	for _, one := range []string{Singular(t.word), strings.TrimSuffix(t.word, "s"), strings.TrimSuffix(t.word, "es")} {
		if use := usageOf(one); use != "" && use != "x" {
			return use
		}
	}
	return own
}

// isCompound reports whether a word that no list has is two that it does, as "hoofprints" is.
func (t token) isCompound() bool {
	for at := 3; at <= len(t.word)-4; at++ {
		if usages()[t.word[:at]].noun() != 0 && (token{word: t.word[at:]}).isCounted() {
			return true
		}
	}
	return false
}

// isKnown reports whether any list has the word, in any form.
func (t token) isKnown() bool {
	return t.class != 0 || t.usage() != "" || senses[t.word]&^forenames != 0 || inflections()[t.word].base != ""
}

func (t token) isNoun() bool { return t.usage().noun() != 0 || t.isTime() }

func (t token) isCounted() bool { return t.usage().first("npblo") != 0 && !t.isTime() }

func (t token) isMass() bool { return t.usage().first("m") != 0 }

func (t token) isPerson() bool {
	return t.usage().noun() == person || endsWith(Singular(t.word), "man", "woman") && t.usage() == "" && len(t.word) > len("human")
}

func (t token) isPlace() bool { return t.usage().noun() == inside || t.usage().noun() == surface }

func (t token) isVerb() bool { return usageOf(t.word).first(verbUses) != 0 }

func (t token) isQuality() bool {
	use := usageOf(t.word)
	return use.first("a") != 0 || use == "" && len(t.word) > 5 && endsWith(t.word, "ful", "ous", "less", "ish", "sive", "ible", "able")
}

func (t token) isManner() bool {
	return t.is(adverbs) || t.means(manners) || usageOf(t.word).cost("r") == 0 || usageOf(t.word) == "" && t.isAdverb()
}

package retelling

import (
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/skald-journal/skald/replay/internal/english"
)

// A set holds words in lower case.
type set map[string]bool

func setOf(words string) set {
	all := set{}
	for word := range strings.FieldsSeq(words) {
		all[word] = true
	}
	return all
}

// holds reports whether the set has a word, or what it is made from.
func (s set) holds(word string) bool {
	return s[word] || slices.ContainsFunc(english.Bases(word), func(base string) bool { return s[base] })
}

var (
	determiners = setOf("a an the this that these those his her its their my our your some any each every no another both either neither all")
	numbers     = setOf("one two three four five six seven eight nine ten dozen several many first second third last other others rest more most")
	// amounts are what a writer may make of figures.
	amounts = setOf(`one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen
		twenty thirty forty fifty sixty seventy eighty ninety hundred thousand third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth
		thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth thirtieth`)
	prepositions = setOf(`about above across after against along among around at before behind below beneath beside between beyond by down for from in
		inside into like near of off on onto out outside over past round through to toward towards under until up upon with within without`)
	conjunctions = setOf("and but or so then yet when while as because though although if until before after where who which that once since whereupon")
	auxiliaries  = setOf("is are was were be been being am has have had having do does did")
	modals       = setOf("would could might should may must will shall can")
	negations    = setOf("not never no nobody none nothing neither nor cannot cant dont didnt doesnt wont wouldnt couldnt isnt wasnt werent arent hadnt hasnt havent")
	adverbs      = setOf("then now just still already also too even soon again only ever always there here very quite indeed alone himself herself themselves itself")
	pronouns     = setOf("i me we us you he him she it they them im ive id ill weve youre youve youll theyre theyve hes shes thats theres what how why yes well oh")
	isPersonal   = setOf("he she him her")
	// shorthand is what a writer may spell out in a speech.
	shorthand = setOf("u ur r w wo thru tho bc cos b4 n y pls plz ok okay gonna wanna gotta dunno")

	possessives = setOf("his her their its")
)

var small = func() set {
	all := set{}
	for _, class := range []set{determiners, prepositions, conjunctions, auxiliaries, modals, negations, adverbs, pronouns, shorthand} {
		maps.Copy(all, class)
	}
	return all
}()

func isSmall(word string) bool { return small[word] }

func isAdverb(word string) bool {
	return adverbs[word] || len(word) > 4 && strings.HasSuffix(word, "ly")
}

func isPast(word string) bool {
	return len(word) > 4 && strings.HasSuffix(word, "ed") || !strings.HasSuffix(word, "s") && english.IsFinite(word) || word == "lay"
}

func isGerund(word string) bool {
	return len(word) > 4 && strings.HasSuffix(word, "ing") && !strings.HasSuffix(word, "thing")
}

// verbsOf takes verbs in the past tense, and adds the present.
func verbsOf(pasts string) set {
	all := setOf(pasts)
	for word := range strings.FieldsSeq(pasts) {
		if base := english.Root(word); base != word && isPast(word) {
			all[english.Conjugate(base, english.Present, false)] = true
		}
	}
	return all
}

var (
	// creatures are the living whom the dictionary does not mark as people.
	creatures = setOf(`animal ape bat bear beast bird boar bull calf camel cat cow creature crew crow dog donkey dragon drake folk giant goat goblin horse hound
		kobold lamb lion mare mastiff monkey monster mule ogre orc ox parrot pig pony pup rat raven serpent shark sheep snake spider stallion tiger
		troll whale wolf android bot paladin robot dockhand stablehand`)
	// trades end the callings that the dictionary may lack.
	trades = strings.Fields("bearer keeper maker master monger smith wright")
	// noises end as a doer does, and die as people do.
	noises = setOf(`answer banter chatter cheer clatter counter cylinder ember flicker flower glimmer hammer laughter lighter matter number patter prayer
		shimmer shiver shower snigger thunder timber titter water whimper whisper burner boiler power offer order manner corner drawer letter tower`)
)

// isLiving reports whether a noun is one for a person or a beast, or for several.
func isLiving(noun string) bool {
	if len(noun) < 2 || isSmall(noun) {
		return false
	}
	one := english.Root(noun)
	for _, word := range []string{one, strings.TrimSuffix(one, "s"), strings.TrimSuffix(one, "es")} {
		deed, isDoer := strings.CutSuffix(word, "er")
		if !isDoer {
			deed, isDoer = strings.CutSuffix(word, "or")
		}
		if creatures[word] || titles[word] || english.IsOffice(word) && english.IsSomebody(word) || strings.HasSuffix(word, "man") || strings.HasSuffix(word, "men") && len(word) > 5 ||
			strings.HasSuffix(word, "folk") || slices.ContainsFunc(trades, func(trade string) bool { return strings.HasSuffix(word, trade) }) ||
			isDoer && !noises[word] && len(deed) > 3 && (english.IsListed(deed) || english.IsListed(deed+"e")) {
			return true
		}
	}
	return false
}

// stem is the same for most forms of a word.
func stem(word string) string {
	word = english.Root(word)
	if rest, has := strings.CutSuffix(word, "men"); has {
		return rest + "man"
	}
	for _, ending := range []string{"ing", "ed", "es", "s", "ly"} {
		if rest, has := strings.CutSuffix(word, ending); has && len(rest) >= 3 {
			word = rest
			break
		}
	}
	if len(word) == 3 && word[2] == 'i' {
		return word[:2] + "y"
	}
	if n := len(word); n > 3 && (strings.ContainsRune("eyi", rune(word[n-1])) || word[n-1] == word[n-2]) {
		return word[:n-1]
	}
	return word
}

// keyStems returns the stems of the words that carry a text's meaning.
func keyStems(tokens []token) (stems []string) {
	for _, t := range tokens {
		if !isSmall(t.word) && !numbers[t.word] && unicode.IsLetter([]rune(t.text)[0]) && len(t.word) > 1 {
			stems = append(stems, stem(t.word))
		}
	}
	return stems
}

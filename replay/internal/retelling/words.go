package retelling

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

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

func dictionary() set { return english.Dictionary() }

var (
	determiners = setOf("a an the this that these those his her its their my our your some any each every no another both either neither all")
	numbers     = setOf("one two three four five six seven eight nine ten dozen several many first second third last other others rest more most")
	// amounts are what a writer may make of figures.
	amounts = setOf(`one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen
		twenty thirty forty fifty sixty seventy eighty ninety hundred thousand`)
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

	irregularPasts = setOf(`ate became began bent bit blew bore bought broke brought built came caught chose clung crept cut dealt dove drank drew drove dug
		fed felt fled flew flung fought found gave got grew held hid hit kept knelt knew laid leant leapt led left lent let lit made met paid put ran rang
		read rode rose said sang sat saw sent set shook shot shut slid slung spat sped spoke sprang spun stole stood strode struck stuck swam swept swore
		swung threw thrust told took tore went wept woke won wrote`)
	speechVerbs = setOf("say said ask answer reply whisper shout cry mutter call add murmur growl snap hiss yell tell told explain declare offer roar sigh announce")
)

func isSmall(word string) bool {
	return determiners[word] || prepositions[word] || conjunctions[word] || auxiliaries[word] || modals[word] || negations[word] ||
		adverbs[word] || pronouns[word] || shorthand[word]
}

func isAdverb(word string) bool {
	return adverbs[word] || len(word) > 4 && strings.HasSuffix(word, "ly")
}

// stem is the same for most forms of a word.
func stem(word string) string {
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

// A token is one word of a text.
type token struct {
	// text is as it was written, without any 's. word is that in lower case, without accents or apostrophes.
	text, word string
	// start and end are its place in the text, with any 's.
	start, end int
	// owns is set if it ends in 's or s'. opens is set where any word would have a capital, and pauses after any punctuation.
	owns, opens, pauses bool
	// sentence counts from 0, and quote from 1: it is 0 outside quotation marks.
	sentence, quote int
	// people are those whom it may name. If hint is set it only describes them, as "the priest" may.
	people []*Person
	hint   bool
}

func (t token) isCapitalised() bool {
	first, _ := utf8.DecodeRuneInString(t.text)
	return unicode.IsUpper(first)
}

// who returns the one person that the token names, or nil.
func (t token) who() *Person {
	if len(t.people) != 1 || t.hint {
		return nil
	}
	return t.people[0]
}

func isWordRune(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) }

func fold(text string) string {
	return strings.Map(func(r rune) rune {
		if r == '\'' || r == '’' || unicode.IsMark(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFD.String(text))
}

// wordEnd returns where the word that begins at a place ends. An apostrophe between letters is part of it.
func wordEnd(text string, at int) int {
	for at < len(text) {
		r, size := utf8.DecodeRuneInString(text[at:])
		if next, _ := utf8.DecodeRuneInString(text[at+size:]); !isWordRune(r) && (r != '\'' && r != '’' || !unicode.IsLetter(next)) {
			break
		}
		at += size
	}
	return at
}

var (
	closers       = map[rune]string{'“': `”"`, '"': `"”`, '„': `“”"`, '«': "»", '‘': "’'", '\'': "'’"}
	abbreviations = setOf("mr mrs ms dr st mt sgt capt lt")
)

// tokensOf reads a text once, and marks its sentences and quotations.
func tokensOf(text string) (tokens []token) {
	next, closer, quotes, lastSingle := token{opens: true, pauses: true}, "", 0, strings.LastIndexAny(text, "’'")
	for at := 0; at < len(text); {
		r, size := utf8.DecodeRuneInString(text[at:])
		if isWordRune(r) {
			next.start, next.end = at, wordEnd(text, at)
			next.text = text[at:next.end]
			for _, ending := range []string{"'s", "’s", "'d", "’d", "'ll", "’ll"} {
				if rest, has := strings.CutSuffix(next.text, ending); has {
					next.text, next.owns = rest, strings.HasSuffix(ending, "s")
				}
			}
			next.word, at = fold(next.text), next.end
			tokens, next = append(tokens, next), token{sentence: next.sentence, quote: next.quote}
			continue
		}
		var last *token
		if len(tokens) > 0 && tokens[len(tokens)-1].end == at {
			last = &tokens[len(tokens)-1]
		}
		after, _ := utf8.DecodeRuneInString(text[at+size:])
		isSingle := strings.ContainsRune("‘’'", r)
		switch {
		case isSingle && last != nil && strings.HasSuffix(last.word, "s") && (closer == "" || after == ' '):
			last.owns = true
		case closer != "" && strings.ContainsRune(closer, r):
			closer, next.quote, next.pauses = "", 0, true
		case closer == "" && closers[r] != "" && last == nil && (!isSingle || isWordRune(after) && at < lastSingle):
			quotes++
			closer, next.quote, next.opens, next.pauses = closers[r], quotes, true, true
		case r == '.' && last != nil && (abbreviations[last.word] || unicode.IsDigit(after)):
		case strings.ContainsRune(".!?…\n", r):
			if next.opens, next.pauses = true, true; len(tokens) > 0 {
				next.sentence = tokens[len(tokens)-1].sentence + 1
			}
		case strings.ContainsRune(":—–*_(“‘\"", r):
			next.opens, next.pauses = true, true
		case strings.ContainsRune(",;)", r):
			next.pauses = true
		}
		at += size
	}
	return tokens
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

// Package english is as much grammar as a narrator needs to use other people's words safely.
// It works from short word lists, and says so whenever it is not sure.
package english

import (
	_ "embed"
	"iter"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

//go:embed words.txt
var wordsFile string

//go:embed lexicon.txt
var lexiconFile string

// A class is a set of the word classes in words.txt and lexicon.txt.
type class uint64

const (
	verbs class = 1 << iota
	pasts
	participles
	doubling
	things
	reporting
	auxiliaries
	modals
	adverbs
	determiners
	objects
	subjects
	prepositions
	coordinators
	subordinators
	questions
	foreign
	hurts
	adjectives
	weapons
	people
	titles
	deaths
	collectives
	everyday
	actions
	limbs
	afflictions
	masses
	natures
	mishaps
	forenames
	months
	weekdays
	linking
	manners
	idioms
	times
	weather
	intransitives
	finding
	giving
	saying
	yielding
	gaining
	journeys
	efforts
	slaughter
	revealing
	befalling
	bookkeeping
	heights
	crossings
	labels
	chatter
	intending
	ambitions
	goings
	perils
	maiming
	happenings
)

var classNames = map[string]class{
	"verbs": verbs, "pasts": pasts, "doubling": doubling, "things": things, "reporting": reporting,
	"auxiliaries": auxiliaries, "modals": modals, "adverbs": adverbs, "determiners": determiners, "objects": objects,
	"subjects": subjects, "prepositions": prepositions, "coordinators": coordinators, "subordinators": subordinators,
	"questions": questions, "foreign": foreign, "hurts": hurts, "adjectives": adjectives, "weapons": weapons,
	"people": people, "titles": titles, "deaths": deaths, "collectives": collectives, "everyday": everyday,
	"actions": actions, "limbs": limbs, "afflictions": afflictions, "masses": masses, "natures": natures, "mishaps": mishaps,
	"forenames": forenames,
	"months":    months, "weekdays": weekdays, "linking": linking, "manners": manners, "idioms": idioms,
	"times": times, "weather": weather, "intransitives": intransitives, "finding": finding, "giving": giving, "saying": saying,
	"yielding": yielding, "gaining": gaining, "journeys": journeys, "efforts": efforts, "slaughter": slaughter, "revealing": revealing, "befalling": befalling,
	"bookkeeping": bookkeeping, "heights": heights, "crossings": crossings, "labels": labels, "chatter": chatter,
	"ambitions": ambitions, "goings": goings, "perils": perils, "intending": intending, "maiming": maiming, "happenings": happenings,
}

const functionWords = auxiliaries | modals | adverbs | determiners | objects | subjects | prepositions | coordinators | subordinators

// asides are the classes from afflictions on. They are only what a word may be, so they are kept in senses, apart from what is sure.
const asides = ^(afflictions - 1)

var classes, senses, pastOf, pluralOf, singularOf, participleOf, spelledOut = readWords()

var presentOf = func() map[string]string {
	bases := map[string]string{}
	for base, past := range pastOf {
		bases[past] = base
	}
	return bases
}()

func readWords() (classes, senses map[string]class, pastOf, pluralOf, singularOf, participleOf, spelledOut map[string]string) {
	classes, senses = map[string]class{}, map[string]class{}
	pastOf, pluralOf, singularOf = map[string]string{}, map[string]string{}, map[string]string{}
	participleOf, spelledOut = map[string]string{}, map[string]string{}
	heading := ""
	for _, word := range strings.Fields(regexp.MustCompile(`(?m)^#.*`).ReplaceAllString(wordsFile+lexiconFile, "")) {
		word = strings.ReplaceAll(word, "_", " ")
		forms := strings.Split(word, ":")
		switch {
		case word[0] == '[':
			heading = strings.Trim(word, "[]")
		case heading == "irregular":
			pastOf[forms[0]], participleOf[forms[0]] = forms[1], forms[len(forms)-1]
			classes[forms[0]] |= verbs
			classes[forms[1]] |= pasts
			classes[forms[len(forms)-1]] |= participles
		case heading == "irregular deeds":
			pastOf[forms[0]], participleOf[forms[0]] = forms[1], forms[len(forms)-1]
		case heading == "shorthand":
			spelledOut[forms[0]] = forms[1]
		case heading == "plurals":
			pluralOf[forms[0]], singularOf[forms[1]] = forms[1], forms[0]
		case heading == "limbs":
			classes[word] |= limbs | hurts
		case classNames[heading]&asides != 0:
			senses[word] |= classNames[heading]
		default:
			classes[word] |= classNames[heading]
		}
	}
	return classes, senses, pastOf, pluralOf, singularOf, participleOf, spelledOut
}

// A token is a word as typed, with whatever stood between it and the word before.
type token struct {
	gap, text string
	word      string // in lower case, with a plain apostrophe
	class     class
	quoted    bool
	opens     bool // it is the first of a sentence
	// aside is what follows it in brackets, once that has been folded into it.
	aside string
}

func (t token) is(c class) bool { return t.class&c != 0 }

func (t token) means(sense class) bool { return senses[t.word]&sense != 0 }

// pauses reports whether punctuation comes before the word.
func (t token) pauses() bool {
	return t.opens || t.gap != " " && (strings.ContainsAny(t.gap, ",;:—–(") || strings.Contains(t.gap, " - "))
}

func (t token) isAdverb() bool {
	return t.is(adverbs) || strings.HasSuffix(t.word, "ly") && !t.is(verbs)
}

func (t token) isPast() bool {
	return !t.is(verbs) && (t.is(pasts) || len(t.word) > 3 && strings.HasSuffix(t.word, "ed"))
}

// isThirdPerson reports a known verb's -s form, which may yet be a plural noun.
func (t token) isThirdPerson() bool {
	for _, stem := range []string{strings.TrimSuffix(t.word, "s"), strings.TrimSuffix(t.word, "es"), strings.TrimSuffix(t.word, "ies") + "y"} {
		if stem != t.word && classes[stem]&verbs != 0 && thirdPerson(stem) == t.word {
			return true
		}
	}
	return false
}

func (t token) isGerund() bool {
	return len(t.word) > 4 && strings.HasSuffix(t.word, "ing") && !t.is(verbs|objects|titles)
}

func (t token) isCapitalised() bool { return t.text != "" && unicode.IsUpper([]rune(t.text)[0]) }

// leadsOnTo reports whether a full stop after t only shortens it, as in "w. mustard" and "Sir G. sipped".
func (t token) leadsOnTo(next token) bool {
	isInitial := len(t.text) == 1 && t.text != t.word && t.word != "i" && !next.isCapitalised()
	return isInitial || t.among(" no nos ") && next.isNumber() || t.among(" w v vs approx esp incl i.e ") || t.among(" mr mrs ms dr st col capt sgt lt rev prof ") && (t.isCapitalised() || t.word[0] == 'm')
}

// A phrase is text cut into words. Joining it gives the text back.
type phrase struct {
	tokens []token
	tail   string
}

// nextWord returns where the next word starts and ends. A word may have an apostrophe, a hyphen or an address's marks inside it.
func nextWord(text string, from int) (start, end int) {
	start = -1
	for i, r := range text[from:] {
		switch i += from; {
		case unicode.IsLetter(r) || unicode.IsNumber(r) || start >= 0 && end == i && unicode.IsMark(r):
			if start < 0 {
				start = i
			}
			end = i + utf8.RuneLen(r)
		case start >= 0 && (r == ' ' || end != i || !strings.ContainsRune("'’-_/@.", r)):
			return start, end
		}
	}
	return start, end
}

// plainWords yields a text's words in lower case, for a question that can mostly be settled without parsing it.
func plainWords(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for start, end := nextWord(text, 0); start >= 0 && yield(plain(text[start:end])); {
			start, end = nextWord(text, end)
		}
	}
}

func plain(word string) string { return strings.ReplaceAll(strings.ToLower(word), "’", "'") }

func firstWord(text string) string {
	for word := range plainWords(text) {
		return word
	}
	return ""
}

func parse(text string) phrase {
	p := phrase{tokens: make([]token, 0, strings.Count(text, " ")+1)}
	at, quoted, single := 0, false, false
	for start, end := nextWord(text, 0); start >= 0; start, end = nextWord(text, at) {
		t := token{gap: text[at:start], text: text[start:end]}
		t.word = plain(t.text)
		t.class = classes[t.word]
		// Most words follow a plain space, which changes nothing.
		if t.gap == " " && at > 0 {
			t.quoted = quoted || single
			p.tokens, at = append(p.tokens, t), end
			continue
		}
		for _, r := range t.gap {
			quoted = r == '“' || r == '«' || r == '"' && !quoted || quoted && !strings.ContainsRune(`"”»`, r)
		}
		single = strings.HasSuffix(t.gap, "'") || strings.HasSuffix(t.gap, "‘") || single && !strings.ContainsAny(t.gap, "'’")
		t.quoted = quoted || single
		t.opens = at == 0 || strings.ContainsAny(t.gap, ".!?…\n") && (t.gap != ". " || !p.tokens[len(p.tokens)-1].leadsOnTo(t))
		p.tokens = append(p.tokens, t)
		at = end
	}
	p.tail = text[at:]
	return p
}

// at is the word at i. Beyond either end it is an empty word that opens a sentence.
func (p phrase) at(i int) token {
	if i < 0 || i >= len(p.tokens) {
		return token{opens: true}
	}
	return p.tokens[i]
}

// from joins the words from i on.
func (p phrase) from(i int) string {
	var text strings.Builder
	for j, t := range p.tokens[i:] {
		if j > 0 || i == 0 {
			text.WriteString(t.gap)
		}
		text.WriteString(t.text + t.aside)
	}
	return text.String() + p.tail
}

func (p phrase) pastAdverbs(i int) int {
	for p.at(i).isAdverb() {
		i++
	}
	return i
}

// isForeign needs only a hint: leaving English alone does less harm than bending another language.
func (p phrase) isForeign() bool {
	known, strange := 0, 0
	for _, t := range p.tokens {
		switch {
		case t.is(foreign) && t.text == t.word, t.text == t.word && strings.IndexFunc(t.word, func(r rune) bool { return r > unicode.MaxASCII }) >= 0:
			strange++
		case t.class != 0 && len(t.word) > 2:
			known++
		}
	}
	return strange > 0 && strange >= known
}

func (p phrase) isOneSentence() bool {
	for _, t := range p.tokens[min(1, len(p.tokens)):] {
		if t.opens || strings.ContainsAny(t.gap, ";:") {
			return false
		}
	}
	return len(p.tokens) > 0 && p.tokens[0].gap == "" && !strings.ContainsAny(p.tail, "?…:—") && !strings.Contains(p.tail, "..")
}

package english

import (
	"slices"
	"strings"
)

// Pronouns are one third-person set.
type Pronouns struct {
	They, Them, Their, Theirs, Themself string
}

// The sets. Several is for groups, and They for one person.
var (
	She     = Pronouns{"she", "her", "her", "hers", "herself"}
	He      = Pronouns{"he", "him", "his", "his", "himself"}
	It      = Pronouns{"it", "it", "its", "its", "itself"}
	They    = Pronouns{"they", "them", "their", "theirs", "themself"}
	Several = Pronouns{"they", "them", "their", "theirs", "themselves"}
)

// PronounsFor finds a set by its first word. For any other word it gives They and false.
func PronounsFor(word string) (Pronouns, bool) {
	for _, set := range []Pronouns{She, He, It, They} {
		if set.They == word {
			return set, true
		}
	}
	return They, false
}

func (p Pronouns) includes(word string) bool {
	return word == p.They || word == p.Them || word == p.Their || word == p.Theirs || word == p.Themself
}

// A Person is someone whom the table calls "I", "we" or "you".
type Person struct {
	Name     string
	Plural   bool // the name takes a plural verb
	Pronouns Pronouns
	// Known is set when the reader has them in mind already, so that a pronoun will do.
	Known bool
	// IsParty is set for all the heroes, whose "our" can be "their" without a name before it.
	IsParty bool
	// Again is another name for several, for when a pronoun would be unclear.
	Again string
}

// A Cast says who is who in a typed text. A nil Person is nobody in particular.
type Cast struct {
	I, We, You *Person
	// Tense settles whether "I cut" is present or past.
	Tense Tense
}

type grammaticalCase int

const (
	asSubject grammaticalCase = iota + 1
	asObject
	asOwner
	asOwned
	asSelf
	asEither // "you"
)

type personal struct {
	who  byte // 'i', 'w' or 'y'
	form grammaticalCase
	verb string // of a contraction
}

var personals = map[string]personal{
	"i": {'i', asSubject, ""}, "i'm": {'i', asSubject, "be"}, "im": {'i', asSubject, "be"}, "i've": {'i', asSubject, "have"},
	"ive": {'i', asSubject, "have"}, "i'll": {'i', asSubject, "will"}, "i'd": {'i', asSubject, "?"},
	"me": {'i', asObject, ""}, "my": {'i', asOwner, ""}, "mine": {'i', asOwned, ""}, "myself": {'i', asSelf, ""},
	"we": {'w', asSubject, ""}, "we're": {'w', asSubject, "be"}, "we've": {'w', asSubject, "have"}, "we'll": {'w', asSubject, "will"},
	"we'd": {'w', asSubject, "?"}, "us": {'w', asObject, ""}, "our": {'w', asOwner, ""}, "ours": {'w', asOwned, ""}, "ourselves": {'w', asSelf, ""},
	"you": {'y', asEither, ""}, "u": {'y', asEither, ""}, "you're": {'y', asSubject, "be"}, "youre": {'y', asSubject, "be"},
	"you've": {'y', asSubject, "have"}, "you'll": {'y', asSubject, "will"}, "you'd": {'y', asSubject, "?"}, "your": {'y', asOwner, ""},
	"yours": {'y', asOwned, ""}, "yourself": {'y', asSelf, ""}, "yourselves": {'y', asSelf, ""},
}

func (p phrase) personalAt(i int) (personal, bool) {
	t, before := p.tokens[i], p.at(i-1)
	found, ok := personals[t.word]
	isPit := t.word == "mine" && !before.is(auxiliaries|prepositions)
	return found, ok && !t.quoted && !isPit
}

func mayBePersonal(text string) bool {
	for word := range plainWords(text) {
		if _, is := personals[word]; is {
			return true
		}
	}
	return false
}

// IsFirstPerson reports whether text says "I" or "we" outside quotation marks.
func IsFirstPerson(text string) bool {
	if !mayBePersonal(text) {
		return false
	}
	p := parse(text)
	for i := range p.tokens {
		if found, ok := p.personalAt(i); ok && found.who != 'y' {
			return !p.isForeign()
		}
	}
	return false
}

// ThirdPerson retells text without "I", "we" and "you": "I climb the wall" gives "Ochir climbs the wall".
// If it cannot be sure of the whole text, it gives the text as typed, and false.
func ThirdPerson(text string, cast Cast) (string, bool) {
	if !mayBePersonal(text) {
		return text, true
	}
	r := retelling{phrase: parse(text), cast: cast, named: map[*Person]bool{}}
	if r.isForeign() {
		return text, true
	}
	for i := range r.tokens {
		if found, ok := r.personalAt(i); ok && !r.replace(i, found) {
			return text, false
		}
	}
	return r.from(0), true
}

// A retelling changes its tokens' text, and leaves their words and classes as typed.
type retelling struct {
	phrase
	cast  Cast
	named map[*Person]bool
}

func (r *retelling) replace(i int, found personal) bool {
	person := map[byte]*Person{'i': r.cast.I, 'w': r.cast.We, 'y': r.cast.You}[found.who]
	if found.form == asEither {
		found.form = r.caseOfYou(i)
	}
	if person == nil || found.form == asEither || found.verb == "?" {
		return false
	}
	if r.isCounted(i) {
		r.tokens[i].text = person.form(found.form, false)
		return found.who == 'w' && person.Plural
	}
	if found.form == asOwner && !person.Plural && r.says(person.Pronouns.Their) && person.Pronouns != She {
		return false // "I put my hand on his shoulder"
	}
	clash := r.says(person.Pronouns.They) || r.says(person.Pronouns.Them) || r.says(person.Pronouns.Their)
	byName := !person.Known && !r.named[person] || clash && found.form != asOwner
	byName = byName && (found.form != asOwner || !person.IsParty || clash)
	text := person.form(found.form, byName)
	if byName && person.Plural && r.named[person] && found.form != asSelf {
		if person.Again == "" || found.form == asOwned {
			return false // a second list of names would be worse than the words as typed
		}
		text = person.Again
	}
	r.named[person] = true
	plural := byName && person.Plural || !byName && person.Pronouns.They == "they"
	if found.verb != "" {
		text += " " + Conjugate(found.verb, Present, plural)
	}
	// A tag goes on from its speech: "Anyone home?" she asks.
	isTag := r.at(i-1).quoted && strings.ContainsAny(r.at(i).gap, "?!") && slices.Contains([]string{"ask", "asked", "say", "said", "call", "called", "shout", "shouted"}, r.at(i+1).word)
	if r.tokens[i].opens && i > 0 && !isTag {
		text = SentenceCase(text)
	}
	r.tokens[i].text = text
	return found.form != asSubject || r.agree(i, plural, found.verb)
}

func (p *Person) form(form grammaticalCase, byName bool) string {
	switch {
	case form == asSelf:
		return p.Pronouns.Themself
	case byName && (form == asOwner || form == asOwned):
		return Possessive(p.Name, p.Plural)
	case byName:
		return p.Name
	}
	return map[grammaticalCase]string{
		asSubject: p.Pronouns.They, asObject: p.Pronouns.Them, asOwner: p.Pronouns.Their, asOwned: p.Pronouns.Theirs,
	}[form]
}

func (r *retelling) says(word string) bool {
	for _, t := range r.tokens {
		if t.word == word && !t.quoted {
			return true
		}
	}
	return false
}

// isCounted spots "you two", "we all" and "one of you", where a name will not go.
func (r *retelling) isCounted(i int) bool {
	next := r.at(i + 1)
	plural := r.tokens[i].word == "you" || r.tokens[i].word == "we" || r.tokens[i].word == "us"
	return plural && (!next.pauses() && strings.Contains(" all both each two three four guys lot ", " "+next.word+" ") ||
		r.at(i-1).word == "of" && (r.at(i-2).is(determiners) || strings.Contains(" all none most ", " "+r.at(i-2).word+" ")))
}

func (r *retelling) caseOfYou(i int) grammaticalCase {
	before, next := r.at(i-1), r.at(r.pastAdverbs(i+1))
	hasVerb := !r.at(i+1).pauses() && (next.is(verbs|auxiliaries|modals) || next.isPast())
	switch {
	case hasVerb && (r.tokens[i].pauses() || before.is(coordinators|subordinators|adverbs)), r.isInverted(i):
		return asSubject
	case before.word == "but" && r.at(i+1).opens && !before.pauses():
		return asObject
	case r.tokens[i].pauses(), before.is(coordinators):
		return asEither
	case before.is(prepositions), !hasVerb && (before.is(verbs|subordinators) || before.isThirdPerson() || before.isPast() || before.isGerund()),
		r.at(i+1).pauses() && !before.is(auxiliaries), before.word == "than" && !hasVerb:
		return asObject
	}
	return asEither
}

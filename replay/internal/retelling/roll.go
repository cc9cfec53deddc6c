package retelling

import (
	"slices"
	"strings"

	"github.com/skald-journal/skald/replay/internal/english"
)

// A roll knows the words by which each of a session's people may be called.
type roll struct {
	cast []*Person
	// named has the words of names, and hinted those of descriptions, each by its stem if it is an everyday word.
	named, hinted map[string][]*Person
	// callings has the words for what people are, and strangers those who have a name and are not in the cast.
	callings  map[string][]*Person
	strangers map[string]*Person
	living    set
	// names has the words of each one's own.
	names map[*Person][]token
	// inSession has the people of the session's beats.
	inSession map[*Person]bool
}

// titles stand for their bearer even in lower case: "the abbot".
var titles = setOf(`abbess abbot admiral alderman baron baroness bishop brother captain chief colonel commander count countess dame doctor duchess duke elder
	emperor empress father friar general goodwife inspector khan king lady lieutenant lord madam major margrave marshal master mayor miller miss mistress
	mother mr mrs ms officer priest priestess prince princess prior prioress professor queen saint sergeant sheriff sir sister steward`)

// mostAlike bounds the work for a word that a crowd shares.
const mostAlike = 8

func newRoll(s *Session) *roll {
	r := &roll{
		cast: s.Cast, named: map[string][]*Person{}, hinted: map[string][]*Person{}, callings: map[string][]*Person{},
		strangers: map[string]*Person{}, names: map[*Person][]token{}, inSession: map[*Person]bool{}, living: set{},
	}
	for _, b := range s.Beats {
		for _, p := range b.People {
			r.inSession[p] = true
		}
	}
	for _, p := range s.Cast {
		if r.inSession[p] || p.IsNew || p.Hero {
			r.enrol(p, true)
		}
	}
	// Those of other sessions get only the words that are left, and last year's goblins are not this week's.
	for _, p := range slices.Backward(s.Cast) {
		if !r.inSession[p] && !p.IsNew && !p.Hero && p.Proper {
			r.enrol(p, false)
		}
	}
	return r
}

func (r *roll) enrol(p *Person, isNear bool) {
	add := func(index map[string][]*Person, key string) {
		if held := index[key]; !slices.Contains(held, p) && len(held) < mostAlike && (isNear || len(held) == 0) {
			index[key] = append(held, p)
		}
	}
	r.names[p] = tokensOf(p.Name)
	words := slices.DeleteFunc(slices.Clone(r.names[p]), func(t token) bool { return strings.Trim(t.word, "0123456789") == "" })
	if !p.Proper {
		// "The swarm of rats" is a swarm, and rats too.
		for i, t := range words {
			if i == len(words)-1 || words[i+1].word == "of" {
				add(r.named, stem(t.word))
			}
		}
	}
	for _, t := range words {
		switch {
		case !p.Proper, isSmall(t.word) && len(words) > 1 && (!t.isCapitalised() || determiners[t.word]):
		case titles[t.word] && slices.ContainsFunc(words, func(other token) bool { return !titles[other.word] && !isSmall(other.word) }):
			add(r.hinted, stem(t.word))
		default:
			add(r.named, t.word)
			add(r.hinted, stem(t.word))
		}
	}
	if !isNear {
		return
	}
	for _, key := range keyStems(tokensOf(p.Description)) {
		add(r.hinted, key)
	}
	if p.Proper {
		for _, calling := range callingsOf(p) {
			add(r.callings, calling)
		}
	}
}

// mark says whom each token may name.
func (r *roll) mark(tokens []token) []token {
	for i := range tokens {
		t := &tokens[i]
		key := stem(t.word)
		t.people = r.named[t.word]
		if len(t.people) == 0 {
			// Shorthand drops the apostrophe of "Wicks lantern".
			t.people = r.named[key]
			if bare, has := strings.CutSuffix(t.word, "s"); has && len(r.named[bare]) > 0 && len(t.people) == 0 {
				t.people, t.owns = r.named[bare], true
			}
		}
		if len(t.people) > 0 && t.people[0].Proper && english.IsEveryday(t.word) && !isOwnName(*t, r.names[t.people[0]]) {
			t.people = nil
		}
		// The number of "K-9000" or "Unit 7" is part of the name.
		if p := reading(tokens).before(i).who(); p != nil && t.text[0] <= '9' && slices.ContainsFunc(r.names[p], func(own token) bool { return own.word == t.word }) {
			t.people = tokens[i-1].people
		}
		if hinted := r.hinted[key]; len(t.people) == 0 && (t.isCapitalised() || followsArticle(tokens, i)) {
			t.people, t.hint = hinted, true
		}
	}
	return tokens
}

// isOwnName reports whether an everyday word stands for someone whose name has it: "Rook", but not "a rook" or "Old habits".
func isOwnName(t token, name []token) bool {
	if !t.isCapitalised() {
		return titles[t.word] || !name[0].isCapitalised() && !isAdjective(t.word) && !determiners[name[0].word]
	}
	return !t.opens || name[0].word != t.word || len(name) == 1 || name[1].word == "the" || !isAdjective(t.word)
}

var adjectives = setOf("old young big little high low black white red grey gray green blue mad good great dark pale long short fat thin blind iron silver golden")

func isAdjective(word string) bool { return adjectives[word] }

func followsArticle(tokens []token, i int) bool {
	return slices.ContainsFunc(tokens[max(i-3, 0):i], func(t token) bool { return t.word == "the" })
}

// namedIn returns those whom some tokens surely name, each once.
func namedIn(tokens []token) (people []*Person) {
	seen := map[*Person]bool{}
	for _, t := range tokens {
		if p := t.who(); p != nil && !seen[p] {
			people, seen[p] = append(people, p), true
		}
	}
	return people
}

// appearing returns those of the cast who are in some beats, the heroes first.
func (r *roll) appearing(beats []Beat) []*Person {
	in := map[*Person]bool{}
	for _, b := range beats {
		for _, p := range slices.Concat(b.People, namedIn(r.mark(tokensOf(b.Text)))) {
			in[p] = true
		}
	}
	heroes, others := []*Person{}, []*Person{}
	for _, p := range r.cast {
		if in[p] && p.Hero {
			heroes = append(heroes, p)
		} else if in[p] {
			others = append(others, p)
		}
	}
	return append(heroes, others...)
}

var pronounsOf = map[string]set{"he": setOf("he him his"), "she": setOf("she her"), "they": setOf("they them their"), "it": setOf("it its")}

// answersTo reports whether a pronoun could mean the person.
func (p *Person) answersTo(pronoun string) bool {
	if own, known := pronounsOf[p.Pronouns]; known {
		return own[pronoun]
	}
	return pronounsOf["he"][pronoun] || pronounsOf["she"][pronoun] || pronounsOf["they"][pronoun]
}

// callingsOf returns the words for what someone is: "pilot" of "ice pilot, six fingers left", and "friar" of "Friar Ambry".
func callingsOf(p *Person) (callings []string) {
	about, _, _ := strings.Cut(p.About, "wants: ")
	isAside := false
	for _, t := range tokensOf(p.Name + ", " + about) {
		// What follows a verb or a joining word is about another: "owns the inn", but not "failed surveyor".
		isVerb := english.IsFinite(t.word) && (!t.pauses || !isPast(t.word))
		if isAside = isAside && !t.pauses || prepositions[t.word] || conjunctions[t.word] || isVerb; !isAside && !t.owns && isLiving(t.word) && !english.IsPlural(t.word) {
			callings = append(callings, t.word)
		}
	}
	return callings
}

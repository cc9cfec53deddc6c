package english

import "strings"

// A nounPhrase is one way to read some words as naming something.
type nounPhrase struct {
	start, end, cost int
	// isBare is set if it has no word such as "the" or "her".
	isBare bool
	number Count
	// owner is the place of a plural that lacks its apostrophe, as in "bakers girl", or 0 for none. It counts from 1.
	owner int
}

// A Count says what kind of subject a verb agrees with.
type Count uint8

// The counts. AnyCount is that of "went".
const (
	AnyCount Count = iota
	One
	Many
)

// Agrees reports whether a subject may have a verb of this count.
func (c Count) Agrees(plural bool) bool { return c == AnyCount || c == Many == plural }

func countOf(plural bool) Count {
	if plural {
		return Many
	}
	return One
}

// CountOf is that of a noun phrase.
func CountOf(noun string) Count { return countOf(IsPlural(noun)) }

// IsSomebody reports whether a noun phrase names a person, or people.
func IsSomebody(noun string) bool {
	head := parse(Head(noun)).at(0)
	return head.isPerson() || head.word == "he" || head.word == "she"
}

// backParts are what "back" describes, and does not say which way they go.
const backParts = " door gate room entrance stairs wall window yard seat street road way "

const quantifiers = " all half both most many few more much none enough less either neither lots loads plenty "

// nouns returns every noun phrase that could begin at i.
func (p *parser) nouns(i int) []nounPhrase {
	if i >= len(p.words) {
		return nil
	} else if p.nounsAt[i] != nil {
		return p.nounsAt[i]
	}
	const longest = 5
	found, j := p.pronouns(i)
	phrase := nounPhrase{start: i, isBare: j == i}
	for k := j; k < min(len(p.words), j+longest) && phrase.cost < never; k++ {
		w := p.at(k)
		if cost := p.asHead(k, phrase.isBare && k == i); cost < never {
			whole := phrase
			whole.end, whole.cost, whole.number = k+1, phrase.cost+cost, p.numberOf(i, k)
			whole.cost += when(whole.number == Many && p.at(j-1).among(" a an one this that each every another ") && j > i, 5) + when(whole.number == One && j > i && p.countsSeveral(j-1) && !w.isMeasure(), 3)
			found = append(found, whole)
		}
		if phrase.cost += p.asModifier(k, phrase.isBare && k == i); w.mayOwn() && !p.at(k+1).isName && !p.at(k+1).followsOwner() {
			phrase.owner = k + 1
		}
	}
	p.nounsAt[i] = found
	return found
}

// pronouns returns the phrases at i that need no noun, and the end of any words such as "all the" that go before one.
func (p *parser) pronouns(i int) (found []nounPhrase, end int) {
	found, first := []nounPhrase{}, p.at(i)
	switch {
	case first.is(subjects|objects) || first.among(" anyone everybody somebody anybody mine ours theirs hers yours "):
		number := countOf(first.among(" i you we they "))
		if first.word == "there" {
			number = AnyCount
		}
		found = append(found, nounPhrase{start: i, end: i + 1, number: number, cost: when(first.word == "her" && p.at(i+1).noun == 0 && p.at(i+1).adverb > 0, 2)})
		if first.among(" something someone nothing anything ") && p.at(i+1).adjective == 0 {
			found = append(found, nounPhrase{start: i, end: i + 2, number: One})
		}
	case first.among(" this that these those some any each another his " + quantifiers):
		found = append(found, nounPhrase{start: i, end: i + 1, cost: when(p.at(i+1).word != "of", 2), number: Count(when(first.among(" these those both many few lots loads "), int(Many)))})
	}
	j := i + when((first.isOrdinal() || first.among(" last next other about nearly almost only just maybe over ")) && p.at(i+1).isNumber(), 1)
	for ; p.at(j).is(determiners) && (j == i || !p.at(j-1).is(determiners)) || p.at(j).among(quantifiers) && j < i+2 || p.at(j).isNumber(); j++ {
		if p.at(j).isNumber() {
			found = append(found, nounPhrase{start: i, end: j + 1, cost: when(p.at(j+1).word != "of", 2-when(j > i, 1)), number: countOf(p.at(j).word != "one")})
			j += 2 * when(p.at(j+1).word == "or" && p.at(j+2).isNumber(), 1)
		}
	}
	return found, j
}

func (p *parser) countsSeveral(i int) bool {
	return p.at(i).isNumber() && p.at(i).word != "one" && !p.at(i).isClock() && !p.at(i).isYear() || p.at(i).among(" both these those several many few ")
}

func (p *parser) numberOf(start, head int) Count {
	switch w := p.at(head); {
	case w.isName && !w.takesThe, w.isNumber() && (w.word == "one" || p.at(head-1).isNoun()):
		return One
	case w.among(" rest half lot police ") || w.is(collectives), w.isNumber(), w.noun == never && w.verb.forms == 0:
		return AnyCount
	default:
		return countOf(w.plural || w.word == "people" || p.countsSeveral(start) && w.isMass())
	}
}

// asHead says how unlikely it is that a noun phrase ends on the word at i, which may be its only word.
func (p *parser) asHead(i int, isAlone bool) int {
	w, before, next := p.at(i), p.at(i-1), p.at(i+1)
	switch {
	case w.name != nil && next.name == w.name, w.idiom > 0 && isAlone && !w.is(prepositions):
		return never
	case w.isOwner():
		return 4
	case w.isName || w.name != nil:
		return 0
	case w.isNumber():
		return 1
	case w.isOrdinal() || w.among(" ones others other same "):
		return 1 + when(isAlone && !w.plural, 1+when(w.word == "first" && i > 0, 3))
	case w.is(functionWords) && !isAlone && (before.is(determiners) || before.adjective < never || before.isOwner() || before.verb.forms&participleForm != 0):
		return when(w.noun == never, never) + 1
	case w.is(functionWords):
		return w.noun + 4
	case w.noun < never && !isAlone:
		return min(w.noun, 1+when(!before.is(determiners) && !before.isNumber() && !before.isOwner(), 1))
	case w.noun < never:
		return w.noun + when(w.adjective == 0 && !p.seeks, 2) + when(i == 0 && w.verb.forms == thirdForm && (p.Acts || w.deed == 0 && !p.Describes), 2)
	case w.verb.forms&gerundForm != 0:
		return 2 + when(isAlone, 1)
	case isAlone:
		return when(w.adjective < never || w.verb.forms&(bareForm|thirdForm) == 0, never) + 6
	case w.adjective < never:
		return 5 - when(before.word == "the", 3)
	case w.verb.forms&bareForm != 0 || w.verb.forms == thirdForm && (before.is(determiners) || before.isNumber() || before.isOwner()):
		return 5 - when(before.is(determiners) || before.isOwner(), 3)
	}
	return never
}

// asModifier says how unlikely it is that the word at i describes the next.
func (p *parser) asModifier(i int, isFirst bool) int {
	w, next := p.at(i), p.at(i+1)
	switch {
	case w.name != nil && next.name == w.name, w.isName && next.isName && (w.name == nil || next.name == nil), w.isOwner(), w.plural && next.followsOwner():
		return 0
	case w.isName:
		return 4 - when(!isFirst || w.name == nil || !w.name.Person, 2) + when(next.isName, never) + when(!isFirst && p.at(i-1).noun == 0 && !p.at(i-1).isName, 4)
	case w.isOrdinal() || w.among(" very front side top "), w.isNumber() && p.at(i-1).isOwner():
		return 0
	case w.word == "back":
		return when(!next.among(backParts), 5)
	case next.isName && w.adjective == never:
		return w.noun + 1 + when(!w.isPerson() && next.name != nil && next.name.Person || w.plural, 4)
	case next.isNumber() && !w.plural && w.adjective == never:
		return w.noun + 1 + when(!strings.ContainsAny(next.text, "0123456789"), never)
	case next.means(weekdays) && !w.among(" last next "):
		return 4
	case w.word == "just" && isFirst:
		return 1
	case w.word == "only" && isFirst && next.noun == 0 && !next.plural && !next.isName && !next.isMass():
		return 0
	case w.adjective < never && (!w.is(functionWords) || w.word == "only" || w.word == "round"):
		return min(w.adjective, w.noun+1) + when(w.is(prepositions) && isFirst, 2)
	case w.isAdverb() && !w.is(adverbs) && (next.adjective == 0 || next.verb.forms&participleForm != 0):
		return 2
	case w.is(functionWords) || w.word == "":
		return never
	case w.mayOwn():
		return 1 + when(isFirst, 1) + when(next.verb.forms&(bareForm|pastForm) != 0 && next.deed == 0, 2)
	case w.plural && w.noun < never && pluralOf[w.word] != w.word:
		return 6
	case w.noun < never:
		return 1 + w.noun + when(w.isAlive(), 1)
	case w.verb.forms&(participleForm|gerundForm) != 0:
		return 1 + when(isFirst, 1)
	case w.verb.forms == bareForm:
		return 3 + when(isFirst, 2)
	}
	return never
}

// IsSomeoneElse reports whether a subject is one person or beast who has no name: "the khan", "the last one".
func IsSomeoneElse(subject string) bool {
	head := token{word: Head(subject)}
	return strings.HasPrefix(subject, "the ") && (head.isPerson() || head.usage().noun() == beast || head.word == "one")
}

package english

import (
	"slices"
	"strings"
)

// Yields reports whether its verb is one for what a loser does.
func (p Piece) Yields() bool { return senses[p.Verb]&yielding != 0 }

// Gains reports whether its verb is one of getting or finding out.
func (p Piece) Gains() bool { return senses[p.Verb]&gaining != 0 }

// Journeys reports whether its verb is one for what a party does together.
func (p Piece) Journeys() bool { return senses[p.Verb]&journeys != 0 }

// CanBeDoneByPerson is false for verbs, such as "stinks", that are mostly said of things.
func (p Piece) CanBeDoneByPerson() bool { return senses[p.Verb]&happenings == 0 }

// HasObject reports whether its first clause has a pronoun as an object, and not as an owner: "kicks her", but not "turns her back".
func (p Piece) HasObject(pronoun string) bool {
	words := p.parts[0].words
	for i, w := range words {
		if w.word == pronoun && (pronoun != "her" || i == len(words)-1 || words[i+1].is(functionWords) && words[i+1].word != "back") {
			return true
		}
	}
	return false
}

// IsBare reports whether its first verb has no object.
func (p Piece) IsBare() bool {
	c := p.parts[0].clause
	next := c.mainVerb().at + 1
	return next >= len(c.words) || c.words[next].is(prepositions|coordinators) || c.words[next].isManner() || c.words[next].adjective == 0 && !slices.ContainsFunc(c.words[next:min(next+3, len(c.words))], func(w word) bool { return w.noun == 0 })
}

// MayDescribe reports whether its first word may be no verb at all, as in "pressed daisy".
func (p Piece) MayDescribe() bool {
	words := p.parts[0].words
	return p.parts[0].mainVerb().at == 0 && !p.WasSupplied() && (p.Past || words[0].verb.forms&bareForm == 0 || p.Count != Many && !p.setting.Acts) && !p.Journeys() && len(words) > 1 && words[0].verb.forms&participleForm != 0 && !words[1].is(functionWords) && !words[1].isName && !words[1].isManner() && !words[1].isNumber()
}

// OpensOnVerb reports whether its first word is its verb.
func (p Piece) OpensOnVerb() bool { return p.parts[0].mainVerb().at == 0 }

// IsActive reports whether words in the past tense are surely what their subject did, and not what was done to it, as "offered 200 silver" may be.
func (p Piece) IsActive() bool {
	c := p.parts[0].clause
	at := c.mainVerb().at
	if next := c.words[min(at+1, len(c.words)-1)]; c.words[at].verb.forms&participleForm != 0 && !c.mainVerb().supplied && strings.Contains(" ask give hand offer pay promise sell send show teach tell ", " "+p.Verb+" ") {
		return next.isName || next.is(objects) || next.among(" about around round ") || slices.ContainsFunc(c.words[at+1:min(at+3, len(c.words))], word.isPerson)
	}
	return true
}

// HasOthers reports whether anyone but its subject is in the piece.
func (p Piece) HasOthers() bool {
	return slices.ContainsFunc(p.parts, func(each part) bool {
		return slices.ContainsFunc(each.words[min(each.mainVerb().at+1, len(each.words)):], func(w word) bool {
			isPlace := w.name != nil && !w.name.Person
			return w.among(" him her them ") || (w.isName || w.isAlive()) && !isPlace && !strings.HasSuffix(w.word, "'s")
		})
	})
}

// IsSurelyDeed reports whether its first verb can hardly be a noun: "tie him", "bury the dead".
func (p Piece) IsSurelyDeed() bool {
	c := p.parts[0].clause
	at := c.mainVerb().at
	verb, next := c.words[at], c.words[min(at+1, len(c.words)-1)]
	return !verb.verb.guessed && (verb.noun == never && verb.adjective == never && at < len(c.words)-1 && !next.among(" yes no ") || next.is(determiners|objects) && next.word != "every" || next.isName || verb.deed == 0 && next.among(" in up out off down over back through "))
}

// IsConcession reports whether its verb is one of giving or telling, which the loser of an argument does as often as the winner.
func (p Piece) IsConcession() bool {
	return senses[p.Verb]&(giving|saying|yielding) != 0 && !p.Gains() || strings.Contains(" turn step open call name look leave stop start put wave ", " "+p.Verb+" ")
}

// IsPersonal reports whether its verb is one that needs a mind.
func (p Piece) IsPersonal() bool {
	return senses[p.Verb]&(saying|intending|gaining|giving|efforts|revealing|journeys) != 0 && senses[p.Verb]&happenings == 0 && !strings.Contains(" run go lead open show say hold cut get leave make keep take ", " "+p.Verb+" ")
}

// MayBeUndergone reports whether its verb is one that a door does as well as a person: "opens".
func (p Piece) MayBeUndergone() bool {
	return usageOf(p.Verb).frame() == eitherWay && senses[p.Verb]&(goings|efforts|saying|gaining) == 0
}

// HasExtras reports whether it speaks of a person who has no known name.
func (p Piece) HasExtras() bool {
	return slices.ContainsFunc(p.parts, func(each part) bool {
		return slices.ContainsFunc(each.words, func(w word) bool { return (w.name == nil || w.name.ID == "") && (w.isName || w.isAlive() && !w.plural) })
	})
}

// RefersToOne reports whether it has a "his" or "herself" that would be its subject's.
func (p Piece) RefersToOne() bool {
	return slices.ContainsFunc(p.parts[0].words, func(w word) bool { return w.among(" himself herself ") || w.among(" his her ") && !p.HasOthers() })
}

// IsOfTheBody reports whether its subject is a part of somebody who goes unnamed: "hair goes white".
func (p Piece) IsOfTheBody() bool {
	first := Singular(strings.TrimPrefix(p.Subject, "the "))
	return p.Kind == Whole && !HasDeterminer(p.Typed) && (classes[first]&limbs != 0 || first == "hair" || first == "voice")
}

// IsForbidding reports whether it is an order such as "don't open it".
func (p Piece) IsForbidding() bool { return p.Kind == Headless && p.parts[0].first().word == "don't" }

// Dies reports whether its subject does.
func (p Piece) Dies() bool {
	return p.Verb == "die" || p.Verb == "perish" || p.Verb == "drown" && p.IsBare() || (p.WasSupplied() || p.IsBare()) && TellsDeath(p.Typed)
}

// HasSubjectPronoun reports whether it has a "he" or "she", which may be its own subject again.
func (p Piece) HasSubjectPronoun() bool { return Mentions(p.Typed, "he") || Mentions(p.Typed, "she") }

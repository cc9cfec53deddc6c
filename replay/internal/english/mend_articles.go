package english

import "strings"

// A role is where a noun phrase stands, which decides its article.
type role uint8

const (
	isSubject role = iota
	isObject
	// isNews is something that the reader has yet to meet: "there is a chain".
	isNews
)

func (p *parser) nounEdit(n nounPhrase, as role) edit {
	return edit{at: n.start, insert: p.article(n, as), owner: n.owner}
}

// article returns the word that a noun phrase lacks, or "".
func (p *parser) article(n nounPhrase, as role) string {
	first, head := p.at(n.start), p.at(n.end-1)
	isOwned := n.owner > 0
	for i := n.start; i < n.end-1; i++ {
		isOwned = isOwned || p.at(i).isOwner()
	}
	switch {
	case (first.isOrdinal() || first.among(" last next other ")) && p.at(n.start+1).isNumber():
		return prefer(!p.at(n.start-1).is(determiners), "the")
	case !n.isBare || p.standsBare(n, as):
		return ""
	case first.isName && !first.takesThe && (!head.takesThe || first.name != nil || first.usage().cost("a") > 0):
		// "The Karsh road", but "Odo's road".
		return prefer(!head.isName && !isOwned && !head.plural && head.isCounted() && !head.isTime(), "the")
	case head.isName, isOwned:
		return prefer(first.isName || first.noun < never || head.takesThe || isOwned, "the")
	case first.isOrdinal() || first.among(" last next other others same whole main best worst only ") || strings.HasSuffix(first.word, "est") && first.adjective == 0,
		head.among(" rest size sun moon sky ground floor ceiling top bottom middle truth dark ") && n.end == n.start+1, head.name != nil && as != isNews:
		return "the"
	}
	isNew := as == isNews || as == isObject && p.isBroughtIn(n.start)
	isKnown := as != isNews && p.Known != nil && p.Known(head.word) || p.at(n.end).word == "back" && as == isObject
	if n.number == Many || head.isMass() && (!head.isCounted() || head.use.noun() == mass && (first.adjective == never || as != isObject || p.at(n.start-1).is(prepositions)) || p.at(n.start-1).word == "of") {
		return prefer(!isNew && p.isParticular(n, as, isKnown), "the")
	}
	isPart := head.is(limbs) && as == isObject
	if isNew && !isPart && (!isKnown || p.at(n.start-1).among(" like as ")) && (!head.isPerson() || p.at(n.end).word != "of") ||
		isPart && !p.at(n.start-1).is(prepositions) && head.among(" ankle arm ear eye finger foot hand knee leg rib shoulder toe tooth wrist ") {
		return strings.TrimSuffix(A(first.word), " "+first.word)
	}
	return "the"
}

// standsBare reports whether a noun phrase is one of those that English leaves with no article.
func (p *parser) standsBare(n nounPhrase, as role) bool {
	first, head, before, after := p.at(n.start), p.at(n.end-1), p.at(n.start-1), p.at(n.end)
	isAlone, isWithin := n.end == n.start+1, before.among(" in for during through ") && head.among(" morning afternoon evening night day ")
	switch {
	case first.among(" someone's somebody's nobody's everyone's anyone's everybody's lots "), first.word == "own", head.isNumber(), first.word == "number" && p.at(n.start+1).isNumber(), first.among(" last next ") && p.at(n.start+1).isOwner(), isAlone && head.among(" mum dad mom gran granny grandma grandpa home "), isAlone && head.word == "town" && (before.verb.base == "leave" || before.among(" into of ")), first.means(months | weekdays):
		return true
	case head.isTime() && !first.isOrdinal():
		return first.among(" last next ") && as == isObject || isAlone && (as != isSubject || !head.among(" day night week year hour ")) && !isWithin || head.word == "time" ||
			as == isNews && !isAlone && first.isNoun() && !first.among(" last next ")
	case before.word == "of" && p.at(n.start-2).among(" sort kind type piece bit full made smell smells stinks reeks "), before.word == "per", before.word == "by" && head.among(" boat car train bus cart ship horse radio phone letter torchlight candlelight moonlight "):
		return true
	case isAlone && after.among(" to by after for ") && (before.word == "from" || p.at(n.end+1).word == head.word), isAlone && (before.word == "to" && p.at(n.start-3).word == "from" || p.at(n.start-2).word == head.word):
		return true
	case as == isNews && isAlone && head.use == "", first.word == "just", first.word == "zero", first.word == "mid", head.word == "co":
		return true
	case head.noun == never:
		return head.verb.forms&gerundForm != 0 && isAlone && as != isSubject
	}
	return as != isSubject && (before.verb.base == "say" || before.verb.base == "yell" || before.verb.base == "shout")
}

// isBroughtIn reports whether the words before a noun phrase make it new to the reader: "finds a key".
func (p *parser) isBroughtIn(start int) bool {
	before := p.at(start - 1)
	if before.is(coordinators) {
		for i := start - 2; i > 0; i-- {
			if p.at(i).among(" a an ") || p.at(i).word != "the" && (p.at(i-1).is(prepositions) || p.at(i-1).deed == 0) && p.isBroughtIn(i) {
				return true
			} else if p.at(i).is(functionWords) {
				break
			}
		}
		return !p.at(0).is(functionWords) && p.at(0).noun <= p.at(0).deed && !p.at(0).isName && p.at(1).deed > 0
	}
	if before.is(prepositions) || before.word == "as" {
		return before.among(" with like as without ")
	}
	isSought := (p.seeks || before.verb.base == "get" && (p.at(start+1).adverb == 0 || p.at(start+1).is(prepositions) || p.at(start+1).verb.forms&(participleForm|gerundForm) != 0)) && (before.verb.base == "find" || before.verb.base == "get")
	return senses[before.verb.base]&finding != 0 && !isSought || before.is(objects) || before.isName
}

// isParticular reports whether a plural or a mass means certain ones, and so takes "the".
func (p *parser) isParticular(n nounPhrase, as role, isKnown bool) bool {
	head, before, after := p.at(n.end-1), p.at(n.start-1), p.at(n.end)
	switch {
	case p.Timeless:
		return false
	case as == isSubject:
		// "Kids swimming in the market" are seen for the first time.
		return isKnown || after.verb.forms&gerundForm == 0 && before.word == "" || head.plural && head.isPerson() && before.word != ""
	case head.plural && head.isPerson() && p.isTerse && !before.is(functionWords) && !before.isGerund():
		return true
	case !p.isTerse && !head.is(limbs) || before.word == "in" && head.plural || before.among(" of for by with without than about before after like on ") || before.is(coordinators|subordinators):
		return false
	case !head.plural:
		return isKnown && !before.among(" in on ") || before.among(" into under through across over from ") && head.among(" water sand snow mud ice fog smoke grass dark rain ")
	}
	return isKnown || head.isAlive() && !before.isGerund() || head.is(limbs) || before.is(prepositions) && before.word != "in" || p.seeks && !before.isGerund()
}

package english

import (
	"slices"
	"strings"
)

// A Portrait is a jotted description, sorted into what someone is, is like, has and does: "ex cop, fat, one eye, drinks".
type Portrait struct {
	role          string
	states, marks []string
	deeds         []Piece
	tense         Tense
}

// PortraitOf leaves out whatever it cannot place, which the list of the cast has. It reports false if that is everything.
func PortraitOf(text string, setting Setting) (Portrait, bool) {
	portrait := Portrait{tense: setting.Tense}
	p := spellOut(Unstopped(text)).withAsidesFolded().withSignsFolded()
	if len(p.tokens) == 0 || len(p.tokens) > 2*longestClause || p.isForeign() || hasMarkup(text) || IsFirstPerson(text) || p.at(0).gap != "" {
		return portrait, false
	}
	setting.Acts, setting.Timeless, setting.Tense = false, true, Present
	words := wordsOf(p, setting.Names)
	for start, i := 0, 1; i <= len(words); i++ {
		if i == len(words) || words[i].startsClause() {
			portrait.add(newParser(words[start:i:i], setting, !p.hasArticles()))
			start = i
		}
	}
	return portrait, portrait.role != "" || len(portrait.states)+len(portrait.marks)+len(portrait.deeds) > 0
}

func (d *Portrait) add(reader *parser) {
	c, thing := reader.likeliest(), reader.thing(0)
	isSomeone := thing.kind == Thing && (thing.head().isAlive() || thing.head().isName && thing.first().isOwner() || thing.head().use == "" && !thing.head().plural || thing.head().is(collectives) || thing.first().among(" a an the ") ||
		thing.head().among(" computer ship machine ai ") || thing.first().word == "head" && reader.at(1).word == "of" || thing.head().among(" youngest eldest oldest ") ||
		thing.headAt > 0 && thing.head().isNumber() && thing.words[0].isPerson())
	isMarked := c.first().verb.forms&participleForm != 0 && (thing.head().is(limbs) || thing.head().among(" hair beard ")) && thing.headAt <= 2 && !reader.at(1).is(determiners)
	if thing.cost <= min(c.cost+when(isSomeone || isMarked, 4), reader.mostDoubt()+1) && (c.kind != Headless || c.count != One) {
		c = thing
	}
	text := c.write(0, len(c.words), voicing{tense: d.tense})
	switch {
	case c.last().isNumber() && (len(c.words) == 1 || len(c.words) == 2 && c.first().among(" about maybe nearly barely only ")):
		d.states = append(d.states, c.typed()+" years old")
	case c.kind == Thing && isSomeone && d.role == "" && c.first().word != "no":
		if d.role = text; !HasDeterminer(text) && !c.first().isName && !c.head().plural && !c.first().isNumber() {
			d.role = A(text)
		}
	case c.kind == Thing && c.head().isMeasure():
		d.states = append(d.states, text)
	case c.kind == Thing && !isSomeone && c.isPlainThing() && !c.isDefinite() && (c.headAt > c.lead || c.headAt < len(c.words)-1 && c.words[c.headAt+1].word != "of"):
		d.marks = append(d.marks, text)
	case c.kind == Adjunct && c.isState() && c.first().word != "been" && c.lead == 0 && c.first().word != "on":
		d.states = append(d.states, text)
	case c.kind == Headless && c.count != Many && c.lead == 0 && c.mainVerb().verb.base != "say":
		setting := reader.Setting
		setting.Tense, setting.Timeless = d.tense, false
		verb := c.mainVerb().verb
		d.deeds = append(d.deeds, Piece{Kind: Headless, setting: setting, parts: []part{{clause: c, shares: true, keepsTense: verb.forms&pastForm != 0 && verb.forms != finiteForms}}})
	}
}

func (d Portrait) doings(plural bool) (all []string) {
	for _, deed := range d.deeds {
		all = append(all, deed.Text(plural))
	}
	return all
}

// Apposition returns it as it can follow a name and a comma.
func (d Portrait) Apposition(plural bool) string {
	text := strings.Join(slices.DeleteFunc([]string{d.role, List(d.states)}, func(each string) bool { return each == "" }), ", ")
	if d.role == "" {
		return "who " + d.Predicate(plural)
	}
	joint := prefer(len(d.states) > 0, ",") + " "
	if len(d.marks) > 0 {
		text, joint = text+joint+"with "+List(d.marks), ", "
	}
	if strings.Count(d.role, " ") > 2 {
		joint = ", "
	}
	return text + prefer(len(d.deeds) > 0, joint+"who "+List(d.doings(plural)))
}

// Predicate returns it as it can follow a name: "is a cadet, seventeen years old".
func (d Portrait) Predicate(plural bool) string {
	var all []string
	if d.role != "" {
		return Conjugate("be", d.tense, plural) + " " + d.Apposition(plural)
	} else if len(d.states) > 0 {
		all = append(all, Conjugate("be", d.tense, plural)+" "+List(d.states))
	}
	if len(d.marks) > 0 {
		all = append(all, Conjugate("have", d.tense, plural)+" "+List(d.marks))
	}
	if all = append(all, d.doings(plural)...); len(all) == 2 && strings.Contains(all[0], " and ") {
		return all[0] + ", and " + all[1]
	}
	return List(all)
}

// HasRole reports whether it says what someone is.
func (d Portrait) HasRole() bool { return d.role != "" }

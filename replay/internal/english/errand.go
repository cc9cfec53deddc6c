package english

import (
	"slices"
	"strings"
)

// An Errand is something that somebody means to do, which can be told as tried or as done.
type Errand struct {
	piece Piece
}

// ErrandOf reads "pick cellar lock", "i go ahead" or "climbs" as an errand.
func ErrandOf(text string, setting Setting) (Errand, bool) {
	errand, isRead := setting.Errands[text]
	if !isRead {
		if errand, _ = readErrand(text, setting); setting.Errands != nil {
			setting.Errands[text] = errand
		}
	}
	return errand, errand.piece.parts != nil
}

func readErrand(text string, setting Setting) (Errand, bool) {
	text = wish.ReplaceAllString(Unstopped(text), "")
	typed := parse(text)
	if !typed.isOneSentence() || typed.isForeign() || IsQuestion(text) || IsCondition(text) {
		return Errand{}, false
	}
	p := spellOut(text).withAsidesFolded().withSignsFolded()
	words := wordsOf(p, setting.Names)
	if len(words) > 1 && words[0].among(" i we ") {
		words = words[1:]
	}
	for i, w := range words[min(1, len(words)):] {
		if words[i].is(coordinators) && w.is(subjects) && i+2 < len(words) && words[i+2].verb.forms&finiteForms != 0 && !words[i+2].verb.guessed {
			return Errand{}, false // a second main clause cannot hang from "to"
		}
	}
	piece := Piece{Kind: Headless, Typed: text, setting: setting}
	for start, i := 0, 1; i <= len(words) && len(words) <= longestClause; i++ {
		if i < len(words) && !words[i].pauses() {
			continue
		}
		reader := newParser(words[start:i], setting, !p.hasArticles())
		reader.seeks = true
		c := reader.likeliest()
		// What is asked for is a deed, so a word that may be one is.
		if deed := reader.clause(Headless, reader.read(mainPlace(0, atVerb))); start == 0 && deed.cost <= min(c.cost, reader.mostDoubt()-2) {
			c = deed
		}
		verb := c.mainVerb().verb
		isDeed := c.kind == Headless && verb.base != "" && !slices.ContainsFunc(c.edits, func(e edit) bool { return e.main && e.verb.base == "" })
		if start == 0 && (!isDeed || verb.base == "be" || verb.base == "have" || c.lead > 0 || c.mainVerb().at > 0 && !c.first().isAdverb()) || c.kind == Whole && c.lead == 0 && !c.first().is(subordinators) || c.kind == Headless && !isDeed {
			return Errand{}, false
		}
		piece.parts = append(piece.parts, part{joint: prefer(start > 0, c.first().gap), clause: c, shares: isDeed})
		start = i
	}
	if piece.parts == nil {
		return Errand{}, false
	}
	piece.Verb = piece.parts[0].mainVerb().verb.base
	piece.settle()
	return Errand{piece}, true
}

// Aim returns the errand as it follows "to".
func (e Errand) Aim() string {
	var out strings.Builder
	for _, each := range e.piece.parts {
		out.WriteString(each.joint + each.write(0, len(each.words), voicing{tense: e.piece.setting.Tense, bare: true, backshift: e.piece.setting.Tense == Past}))
	}
	return strings.TrimPrefix(out.String(), "just ")
}

// Done returns the errand as it follows a subject.
func (e Errand) Done(plural bool) string { return e.piece.Text(plural) }

// Verb is the base of its first verb.
func (e Errand) Verb() string { return e.piece.Verb }

// IsEffort reports whether it is done even when it fails, as searching is.
func (e Errand) IsEffort() bool { return senses[e.piece.Verb]&efforts != 0 && len(e.verbs()) == 1 }

// IsAmbition reports whether it is surely wanted, even when it is only asked about.
func (e Errand) IsAmbition() bool {
	c := e.piece.parts[0].clause
	next := c.words[min(c.mainVerb().at+1, len(c.words)-1)]
	isSuffered := e.piece.Verb == "get" && next.verb.forms&participleForm != 0 || e.piece.Verb == "make" && !next.among(" it ") || next.among(" wrong lost ")
	return (senses[e.piece.Verb]&ambitions != 0 || e.piece.Verb == "slip" && next.among(" past away ")) && !isSuffered
}

// IsMishap reports whether it is more likely feared than meant.
func (e Errand) IsMishap() bool { return senses[e.piece.Verb]&mishaps != 0 }

// IsDeadly reports whether to have done it might be to have killed or maimed someone.
func (e Errand) IsDeadly() bool {
	words := e.piece.parts[0].words
	hasVictim := len(words) < 2 || words[1].among(" somebody everybody ") || slices.ContainsFunc(words[1:], func(w word) bool {
		return w.is(objects|limbs) && !w.among(" it us ") || w.isPerson() || w.name != nil && w.name.Person || w.isName && w.name == nil
	})
	maims := len(words) > 2 && classes[Singular(words[len(words)-1].word)]&limbs != 0 && senses[e.piece.Verb]&maiming != 0
	imperils := hasVictim && len(words) > 2 && (words[len(words)-1].word == "through" || slices.ContainsFunc(words[2:], func(w word) bool { return senses[Singular(w.word)]&perils != 0 }))
	return TellsDeath(e.piece.Typed) || maims || imperils || hasVictim && slices.ContainsFunc(e.verbs(), func(verb string) bool { return senses[verb]&slaughter != 0 })
}

func (e Errand) verbs() (bases []string) {
	for _, each := range e.piece.parts {
		for _, edit := range each.edits {
			if edit.main {
				bases = append(bases, edit.verb.base)
			}
		}
	}
	return bases
}

// WithObject returns "climb the Ash Stair" for "climb", if the place is one that can be climbed or crossed. Otherwise it returns text.
func WithObject(text, place string) string {
	sense := map[string]class{"climb": heights, "scale": heights, "descend": heights, "cross": crossings, "ford": crossings}[inflections()[strings.ToLower(Unstopped(text))].base]
	if senses[Singular(Head(place))]&sense == 0 {
		return text
	}
	return Unstopped(text) + " " + place
}

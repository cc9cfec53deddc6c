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
	p := spellOut(text)
	words := wordsOf(p, setting.Names)
	if len(words) > 1 && among(words[0], " i we ") {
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
		if deed := reader.clause(Headless, reader.read(place{stage: atVerb, main: true})); start == 0 && deed.cost <= min(c.cost+1, reader.mostDoubt()-2) {
			c = deed
		}
		verb := c.mainVerb().verb
		isDeed := c.kind == Headless && verb.base != "" && !slices.ContainsFunc(c.edits, func(e edit) bool { return e.main && e.verb.base == "" })
		if start == 0 && (!isDeed || verb.base == "be" || verb.base == "have" || c.lead > 0) || c.kind == Whole && c.lead == 0 && !c.first().is(subordinators) || c.kind == Headless && !isDeed {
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
	isSuffered := e.piece.Verb == "get" && next.verb.forms&participleForm != 0 || e.piece.Verb == "make" && !among(next, " it ") || among(next, " wrong lost ")
	return (senses[e.piece.Verb]&ambitions != 0 || e.piece.Verb == "slip" && among(next, " past away ")) && !isSuffered
}

// IsMishap reports whether it is more likely feared than meant.
func (e Errand) IsMishap() bool { return senses[e.piece.Verb]&mishaps != 0 }

// IsDeadly reports whether to have done it might be to have killed or maimed someone.
func (e Errand) IsDeadly() bool {
	words := e.piece.parts[0].words
	hasVictim := len(words) < 2 || among(words[1], " somebody everybody ") || slices.ContainsFunc(words[1:], func(w word) bool {
		return w.is(objects|limbs) && !among(w, " it us ") || w.isPerson() || w.name != nil && w.name.Person || w.isName && w.name == nil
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

// NounPhrase returns text with the articles that it lacks, if it names something and says no more: "a cut across the face".
func NounPhrase(text string, setting Setting) (string, bool) { return nounPhraseOf(text, setting, 3) }

// nounPhraseOf takes words for a thing unless another reading is cheaper by more than the leeway.
func nounPhraseOf(text string, setting Setting, leeway int) (string, bool) {
	text = Unstopped(text)
	if typed := parse(text); !typed.isOneSentence() || typed.isForeign() || typed.tail != "" || len(typed.tokens) > longestClause {
		return "", false
	}
	p := spellOut(text)
	words := wordsOf(p, setting.Names)
	if len(words) == 0 || slices.ContainsFunc(words[1:], word.pauses) {
		return "", false
	}
	if len(words) > 2 && !slices.ContainsFunc(words, func(w word) bool { return w.isKnown() || w.isName }) {
		return "", false
	}
	reader := newParser(words, setting, !p.hasArticles())
	thing, other := reader.thing(0), reader.likeliest()
	verb := other.mainVerb()
	isClause := other.kind == Whole && (!verb.supplied || !reader.at(verb.at).is(prepositions))
	if thing.cost > min(other.cost+leeway, reader.mostDoubt()+1) || isClause && other.cost < thing.cost || other.kind == Headless && reader.at(1).is(determiners|objects) {
		return "", false
	}
	phrase := thing.write(0, len(words), voicing{})
	if head := parse(Head(phrase)).at(0); !HasDeterminer(phrase) && !words[0].isName && !words[0].isNumber() && !IsPlural(phrase) && !head.means(masses) && !head.isGerund() && !head.isTime() {
		phrase = A(phrase)
	}
	return phrase, true
}

// At returns a place with the word that goes before it: "on the Ash Stair".
func At(place string) string {
	switch sense := senses[Singular(Head(place))]; {
	case sense&insides != 0:
		return "in " + place
	case sense&surfaces != 0:
		return "on " + place
	}
	return "at " + place
}

// Whereabouts is the start of a framing as it can follow "they are", if it says where: "in a wine shop".
func Whereabouts(text string, setting Setting) (string, bool) {
	p := parse(text)
	if at := when(p.at(0).word == "back", 1); among(word{token: p.at(at)}, " in at on under inside outside behind below aboard ") && len(p.tokens) > at+1 && !IsClause(text) && p.at(at+1).is(determiners) {
		return Lower(text), true
	}
	head := word{token: parse(Singular(Head(text))).at(0)}
	noun, ok := NounPhrase(text, setting)
	// "Castle in the distance" is not where they are, as "shop in Karsh" is.
	isElsewhere := p.at(0).word == "whole" || slices.ContainsFunc(p.tokens[min(1, len(p.tokens)):], func(t token) bool {
		return t.word != "of" && t.word != "in" && (t.is(prepositions) || t.means(manners) && !t.isNoun()) || t.word == "distance"
	})
	return At(noun), ok && !isElsewhere && (head.means(insides|surfaces) || among(head, " top bottom edge foot gate dock camp crossroad ") && !strings.HasPrefix(noun, "a foot"))
}

// Repeats reports whether every word of text that carries meaning is in earlier too, in some form.
func Repeats(text, earlier string) bool {
	stem := func(t token) string {
		if verb := inflections()[t.word]; verb.base != "" {
			return verb.base
		}
		return Singular(strings.TrimSuffix(t.word, "'s"))
	}
	had, carries := map[string]bool{}, false
	for _, t := range parse(earlier).tokens {
		had[stem(t)] = true
	}
	for _, t := range parse(text).tokens {
		if !t.is(functionWords) {
			if carries = true; !had[stem(t)] {
				return false
			}
		}
	}
	return carries
}

// IsChatter reports whether text is nothing but "gg" and the like.
func IsChatter(text string) bool {
	const longest = 20
	if len(text) > longest {
		return false
	}
	tokens := parse(text).tokens
	return len(tokens) > 0 && !slices.ContainsFunc(tokens, func(t token) bool { return !t.means(chatter) })
}

// Description is a jotted description as it can follow a name and a comma: "a disgraced perfumer". Of a list of jottings, it takes the first.
func Description(text string, setting Setting) (string, bool) {
	if HasDeterminer(text) || LooksWhole(text) {
		return "", false
	}
	first, _ := FirstPhrase(text)
	noun, ok := nounPhraseOf(first, setting, 6)
	head := parse(Head(first)).at(0)
	return noun, ok && (head.isPerson() || !head.isKnown() && (endsWith(head.word, "er", "or", "ist", "ian", "ling") || parse(first).at(0).isPast()))
}

// IsPortrait reports whether a description begins by saying what someone is or does, once it has their name.
func IsPortrait(text string, setting Setting) bool {
	setting.Acts = true
	pieces := Mend(text, setting)
	if len(pieces) == 0 {
		return false
	}
	first, _ := pieces[0].AsState()
	return first.Kind == Headless && first.Verb != "go" && (!first.Past || parse(text).at(parse(text).pastAdverbs(0)+1).is(determiners|prepositions)) || first.Kind == Whole && (first.Polished && StandsWhole(text) || among(word{token: parse(text).at(0)}, " he she they i "))
}

// StandsWhole reports whether text is a sentence that needs no frame.
func StandsWhole(text string) bool { return IsQuestion(text) || IsClause(text) || LooksWhole(text) }

// IsAdjunct reports whether text begins by saying when or where, and has no verb.
func IsAdjunct(text string) bool {
	p := parse(text)
	first := p.at(p.pastAdverbs(0))
	return (first.is(prepositions) || first.word == "after" || first.word == "before") && !IsClause(text)
}

// Alternatives cuts stakes such as "Does Odo get the key, or does the clerk wake?" into the two things that may happen, as statements.
// Subject is that of the first, which is returned without it.
func Alternatives(stakes string, names Names) (subject, first, second string) {
	p := parse(strings.TrimRight(stakes, "?. "))
	if !p.isOneSentence() {
		return "", "", ""
	}
	halves := []phrase{p}
	if or := slices.IndexFunc(p.tokens, func(t token) bool { return t.word == "or" }); or > 0 && or < len(p.tokens)-1 {
		halves = []phrase{{tokens: p.tokens[:or]}, {tokens: p.tokens[or+1:]}}
	}
	subject, first = halves[0].unasked(names)
	if len(halves) == 1 {
		return subject, first, ""
	}
	other, second := halves[1].unasked(names)
	if other == "" || second == "" {
		return subject, first, second
	}
	errand, ok := ErrandOf(second, Setting{Tense: Present, Names: names})
	return subject, first, prefer(ok, other+" "+errand.Done(IsPlural(other) && other == strings.ToLower(other) || among(word{token: parse(other).at(0)}, " i we you they ")))
}

// unasked cuts "does the guard wake" into its subject and the rest. Words that ask nothing are all rest.
func (p phrase) unasked(names Names) (subject, rest string) {
	p.tokens = slices.Clone(p.tokens)
	p.tokens[0].gap = ""
	if !among(word{token: p.at(0)}, " do does did can could will ") {
		return "", prefer(!IsQuestion(p.from(0)), p.from(0))
	}
	reader := newParser(wordsOf(p, names), Setting{}, true)
	for _, n := range reader.nouns(1) {
		if verb := reader.at(n.end).verb; verb.forms&bareForm != 0 && !verb.guessed {
			return phrase{tokens: p.tokens[:n.end]}.from(1), p.from(n.end)
		}
	}
	return "", ""
}

// Befallen is a risk as it is told once it has come about: "the noise would carry" gives "the noise carries".
func Befallen(risk string, tense Tense) string {
	p := parse(risk)
	for i, t := range p.tokens {
		if before, next := p.at(i-1), p.at(i+1); among(word{token: t}, " would will might could may ") && i > 0 && inflections()[next.word].forms&bareForm != 0 {
			p.tokens[i+1].text = Conjugate(next.word, tense, IsPlural(before.word) && !before.isCapitalised() || among(word{token: before}, " i we you they "))
			p.tokens = slices.Delete(p.tokens, i, i+1)
			return p.from(0)
		}
	}
	return risk
}

// KnownThing is NounPhrase, for something that is taken as known: "the poison".
func KnownThing(text string, setting Setting) (string, bool) {
	if p := parse(text); p.at(0).isGerund() && p.at(1).is(prepositions|determiners) {
		return Task(SpelledOut(text, setting.Names))
	}
	noun, ok := NounPhrase(text, setting)
	if ok && !HasDeterminer(text) && !parse(noun).at(0).isCapitalised() && !parse(noun).at(0).isGerund() && !among(word{token: parse(text).at(0)}, quantifiers) {
		noun = "the " + Bare(noun)
	}
	return noun, ok
}

// Injury is NounPhrase, for what someone comes away with. A part of the body alone is left to Hurt.
func Injury(text string, setting Setting) (string, bool) {
	if first := parse(text).at(0); first.text == SentenceCase(first.word) && !strings.HasSuffix(first.word, "'s") && len(setting.Names.In(first.text)) == 0 {
		text = strings.Replace(text, first.text, first.word, 1)
	}
	p := parse(text)
	if first := p.at(0); len(p.tokens) < 2 && first.is(limbs) || first.is(determiners) || among(word{token: first}, " left right sword shield ") ||
		first.inflection().forms&(participleForm|gerundForm) != 0 && !first.is(hurts) && (p.at(1).is(functionWords) || p.at(1).isManner() || len(p.tokens) == 1 || spelledOut[p.at(1).word] != "") {
		return "", false
	}
	// "Hair burnt off" is had as it stands.
	if second := p.at(1); (second.inflection().forms&participleForm != 0 && !second.is(hurts) || second.isQuality()) && len(p.tokens) <= 6 && p.isOneSentence() && (p.at(0).is(limbs) || classes[Singular(p.at(0).word)]&limbs != 0 || p.at(0).word == "hair") && !strings.Contains(text, ",") {
		return "my " + spellOut(Unstopped(text)).from(0), true
	}
	return nounPhraseOf(text, setting, 6)
}

// Condition is a jotting as it can follow "is": "bitten through the calf".
func Condition(text string, setting Setting) (string, bool) {
	pieces := Mend(text, setting)
	if p := parse(text); len(pieces) == 1 && p.isOneSentence() && p.at(0).inflection().forms&participleForm != 0 && !p.at(0).is(hurts) && among(word{token: p.at(1)}, " through thru in by to ") {
		return SpelledOut(Lower(Unstopped(text)), setting.Names), true
	}
	if len(pieces) != 1 || pieces[0].Kind != Adjunct {
		return "", false
	}
	state, ok := pieces[0].AsState()
	return pieces[0].Text(false), ok && state.Verb == "be" && !parse(text).at(1).is(determiners)
}

// AsSentence mends text that has its own subjects, and reports whether all of it could be.
func AsSentence(text string, setting Setting) (string, bool) {
	var sentences []string
	setting.Timeless = true
	for _, piece := range Mend(text, setting) {
		if piece.Kind != Whole {
			return "", false
		} else if piece.parts == nil && len(sentences) == 0 && piece.Typed == text {
			return text, true
		}
		sentences = append(sentences, piece.Finish(piece.Text(false)))
	}
	return strings.Join(sentences, " "), len(sentences) > 0
}

// MayKill reports whether text tells a death, or what is likely to be one.
func MayKill(text string) bool {
	return slices.ContainsFunc(parse(text).tokens, func(t token) bool {
		verb := inflections()[t.word].base
		return t.is(deaths) || senses[verb]&slaughter != 0 || among(word{token: token{word: verb}}, " starve suffocate splat perish ") || t.word == "doom"
	})
}

// PlaceName is a place as it can stand in a sentence, or "": "the Temple of the Tooth".
func PlaceName(text string) string {
	name, ok := Place(text)
	if ok && IsTitleCase(text) && strings.EqualFold(name, text) {
		name = LowerArticle(text)
	}
	if first := parse(name).at(0); ok && first.isCapitalised() && first.isCounted() && Mentions(name, "of") {
		return "the " + name
	}
	return prefer(ok, name)
}

// FirstPhrase cuts text at its first mark of punctuation.
func FirstPhrase(text string) (first, rest string) {
	if at := strings.IndexAny(text, ",.;\n"); at >= 0 {
		return text[:at], strings.TrimLeft(text[at:], ",.;\n ")
	}
	return text, ""
}

// Overlaps reports whether two texts share any word that carries meaning.
func Overlaps(text, other string) bool {
	return slices.ContainsFunc(parse(text).tokens, func(t token) bool { return Repeats(t.text, other) })
}

// Riddle is the subject of a lore roll as it can follow "knows": "where the sea went".
func Riddle(text string) (string, bool) {
	p := spellOut(Unstopped(text))
	return Lower(p.from(0)), p.at(0).is(questions) && len(p.tokens) > 2 && p.isOneSentence() && p.tail == ""
}

// Would turns a clause about what may happen into one about what would: "he would fall". It reports false if it is not sure of the verb.
func Would(text string, names Names) (string, bool) {
	p := parse(text)
	words := wordsOf(p, names)
	c := newParser(words, Setting{}, false).likeliest()
	verb := c.mainVerb()
	if c.kind != Whole || verb.verb == nil || verb.supplied || verb.verb.base == "" || verb.verb.denied || slices.ContainsFunc(c.edits, func(e edit) bool { return e.verb != nil && e.at != verb.at }) {
		return "", false
	}
	p.tokens[verb.at].text = "would " + verb.verb.base
	return p.from(0), true
}

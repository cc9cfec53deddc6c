package english

import (
	"slices"
	"strings"
)

// NounPhrase returns text with the articles that it lacks, if it names something and says no more: "a cut across the face".
func NounPhrase(text string, setting Setting) (string, bool) { return nounPhraseOf(text, setting, 3) }

// nounPhraseOf takes words for a thing unless another reading is cheaper by more than the leeway.
func nounPhraseOf(text string, setting Setting, leeway int) (string, bool) {
	text = Unstopped(text)
	if typed := parse(text); !typed.isOneSentence() || typed.isForeign() || typed.tail != "" || len(typed.tokens) > longestClause {
		return "", false
	}
	p := spellOut(text).withSignsFolded()
	words := wordsOf(p, setting.Names)
	if len(words) == 0 || words[0].is(objects) && !words[0].is(determiners) && !words[0].is(subjects) || slices.ContainsFunc(words[1:], word.pauses) {
		return "", false
	}
	if len(words) > 2 && !words[0].isKnown() && !words[0].isName && !words[0].isNumber() && words[1].use == "" && words[1].class == 0 {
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
	if head := parse(Head(phrase)).at(0); !HasDeterminer(phrase) && !words[0].among(quantifiers) && !words[0].isName && !words[0].isNumber() && !IsPlural(phrase) && !head.isMass() && !head.isGerund() && !head.isTime() {
		phrase = A(phrase)
	}
	return phrase, true
}

// KnownThing is NounPhrase, for something that is taken as known: "the poison".
func KnownThing(text string, setting Setting) (string, bool) {
	if p := parse(text); p.at(0).isGerund() && (p.at(1).is(prepositions|determiners) || len(p.tokens) == 1 && !p.at(0).isCounted()) {
		return Task(SpelledOut(text, setting.Names))
	}
	noun, ok := NounPhrase(text, setting)
	if ok && !HasDeterminer(text) && !parse(noun).at(0).isCapitalised() && !parse(noun).at(0).isGerund() && !parse(text).at(0).among(quantifiers) {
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
	// "Hair burnt off" is had as it stands.
	at := when(p.at(0).among(" left right sword shield both "), 1)
	if part, next := p.at(at), p.at(at+1); (next.inflection().forms&participleForm != 0 && !next.is(hurts) || next.isQuality()) && len(p.tokens) <= 6 && p.isOneSentence() &&
		(classes[Singular(part.word)]&limbs != 0 || part.word == "hair") && !strings.Contains(text, ",") {
		return prefer(p.at(0).word != "both", "my ") + spellOut(Unstopped(text)).from(0), true
	}
	if first, last := p.at(0), p.at(len(p.tokens)-1); len(p.tokens) == 2 && last.usage().cost("a") == 0 && !last.is(limbs|hurts) || len(p.tokens) < 2 && classes[Singular(first.word)]&limbs != 0 || first.is(determiners) || first.isThirdPerson() && !first.isNoun() || first.among(" left right sword shield ") ||
		first.inflection().forms&(participleForm|gerundForm) != 0 && !first.is(hurts) && (p.at(1).is(functionWords) && !p.at(1).is(limbs) || p.at(1).isManner() && !p.at(1).is(limbs) || p.at(1).isNumber() || len(p.tokens) == 1 || spelledOut[p.at(1).word] != "") {
		return "", false
	}
	return nounPhraseOf(text, setting, 6)
}

// Condition is a jotting as it can follow "is": "bitten through the calf".
func Condition(text string, setting Setting) (string, bool) {
	setting.Undergoes = true
	pieces := Mend(text, setting)
	if p := parse(text); len(p.tokens) == 2 && p.at(1).means(afflictions) && p.at(0).isMass() {
		return p.at(0).word + "-" + p.at(1).word, true
	} else if len(pieces) == 1 && p.isOneSentence() && p.at(0).inflection().forms&participleForm != 0 && !p.at(0).is(hurts) && p.at(1).among(" through thru in by to ") {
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
		if piece.Kind != Whole || piece.parts != nil && piece.WasSupplied() && !HasDeterminer(piece.Typed) {
			return "", false
		} else if piece.parts == nil && len(sentences) == 0 && piece.Typed == text {
			return text, true
		}
		sentences = append(sentences, piece.Finish(piece.Text(false)))
	}
	return strings.Join(sentences, " "), len(sentences) > 0
}

// Riddle is the subject of a lore roll as it can follow "knows": "where the sea went".
func Riddle(text string) (string, bool) {
	p := spellOut(Unstopped(text))
	return Lower(p.from(0)), p.at(0).is(questions) && len(p.tokens) > 2 && p.isOneSentence() && p.tail == ""
}

// Informant is NounPhrase, for where someone learned a thing. A bare "grandmother" is their own.
func Informant(text string, setting Setting) (string, bool) {
	if p := parse(text); len(p.tokens) == 1 && p.at(0).among(" mother father mum dad gran granny grandmother grandfather grandma grandpa ") {
		return "my " + p.at(0).word, true
	}
	return NounPhrase(text, setting)
}

package english

import (
	"slices"
	"strings"
)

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
	if at := when(p.at(0).word == "back", 1); p.at(at).among(" in at on under inside outside behind below aboard ") && len(p.tokens) > at+1 && !IsClause(text) && p.at(at+1).is(determiners) {
		return Lower(text), true
	}
	head := parse(Singular(Head(text))).at(0)
	noun, ok := NounPhrase(text, setting)
	// "Castle in the distance" is not where they are, as "shop in Karsh" is.
	isElsewhere := p.at(0).word == "whole" || slices.ContainsFunc(p.tokens[min(1, len(p.tokens)):], func(t token) bool {
		return t.word != "of" && t.word != "in" && (t.is(prepositions) || t.means(manners) && !t.isNoun()) || t.word == "distance"
	})
	return At(noun), ok && !isElsewhere && (head.means(insides|surfaces) || head.among(" top bottom edge foot gate dock camp crossroad ") && !strings.HasPrefix(noun, "a foot"))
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

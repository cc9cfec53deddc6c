package english

import (
	"slices"
	"strings"
)

// At returns a place with the word that goes before it: "on the Ash Stair".
func At(place string) string {
	switch (token{word: Head(place)}).usage().noun() {
	case inside:
		return "in " + place
	case surface:
		if strings.HasSuffix(place, "hills") || strings.HasSuffix(place, "mountains") {
			return "in " + place
		}
		return "on " + place
	}
	return "at " + place
}

// Whereabouts is the start of a framing as it can follow "they are", if it says where: "in a wine shop".
func Whereabouts(text string, setting Setting) (string, bool) {
	p := parse(text)
	if at := when(p.at(0).word == "back", 1); p.at(at).among(" in at on under inside outside behind below aboard ") && len(p.tokens) > at+1 && !IsClause(text) {
		return Lower(text), true
	}
	if len(p.tokens) > 2 && p.at(0).isNumber() && p.at(1).isMeasure() && p.at(2).among(" out from up down north south east west underground ") {
		return Lower(text), true
	}
	// "Whitby" is a town, if it is nobody.
	if first := p.at(0); len(p.tokens) == 1 && first.isCapitalised() && !first.isKnown() && !first.isShouted() && spelledOut[first.word] == "" {
		s, isNamed := setting.Names.match(p, 0)
		return "in " + text, !isNamed || !s.Person
	}
	head := parse(Singular(Head(text))).at(0)
	noun, ok := NounPhrase(text, setting)
	// "Castle in the distance" is not where they are, as "shop in Karsh" is.
	isElsewhere := p.at(0).word == "whole" || slices.ContainsFunc(p.tokens[min(1, len(p.tokens)):], func(t token) bool {
		return !t.among(" of in at outside near above below beneath under by ") && (t.is(prepositions) || t.means(manners) && !t.isNoun()) || t.word == "distance"
	})
	return At(noun), ok && !isElsewhere && (head.isPlace() && !IsPlural(text) || IsPlural(text) && head.among(" dock stable marsh wood hill mountain ruin sewer catacomb dune cell mine ") || head.among(" top bottom edge foot gate dock camp crossroad ") && !strings.HasPrefix(noun, "a foot"))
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

// Whence is text as it can follow "they come".
func Whence(text string, setting Setting) (string, bool) {
	p := parse(text)
	if !p.at(0).among(" from through thru ") && (!p.at(0).among(" out up down off in over ") || !p.at(1).among(" of from the through thru ")) {
		return "", false
	}
	pieces := Mend(text, setting)
	if len(pieces) != 1 || pieces[0].Kind != Adjunct {
		return "", false
	}
	return pieces[0].Text(false), true
}

// IsObstacle reports whether a noun phrase names something that lies in the way: "the thin ice".
func IsObstacle(noun string) bool {
	head := token{word: Singular(Head(noun))}
	return head.means(perils|heights|crossings) || head.among(" avalanche blizzard crevasse current door flood gap gate ice rapid sandstorm storm tide trap ")
}

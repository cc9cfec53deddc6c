package english

import (
	"slices"
	"strings"
)

// IsListed reports whether the dictionary has a word in just that form. It is the only way to tell "Garrick ran" from "Rain ran".
func IsListed(word string) bool { return usages()[word] != "" }

// IsEveryday reports whether a word in lower case is one of the language's own, and so may be no name.
func IsEveryday(word string) bool {
	return IsListed(word) || IsSmall(word) || slices.ContainsFunc(Bases(word), IsListed)
}

// IsSmall reports whether a word in lower case only joins or stands for others, as "the", "will" and "her" do.
func IsSmall(word string) bool { return classes[word]&(functionWords|questions) != 0 }

// Root is "steal" for "stole" and "thief" for "thieves", which no stemmer knows. Other words it may leave as they are.
func Root(word string) string {
	if one := singularOf[word]; one != "" {
		return one
	}
	if verb := inflections()[word]; verb.base != "" {
		return verb.base
	}
	return word
}

var regularEndings = [][2]string{{"s", ""}, {"es", ""}, {"ies", "y"}, {"ed", ""}, {"ed", "e"}, {"ied", "y"}, {"ing", ""}, {"ing", "e"}, {"ly", ""}, {"ily", "y"}, {"ness", ""}}

// Bases returns what a word could be without a regular ending.
func Bases(word string) (all []string) {
	for _, ending := range regularEndings {
		rest, has := strings.CutSuffix(word, ending[0])
		if !has || len(rest) < 3 {
			continue
		}
		if all = append(all, rest+ending[1]); ending[1] == "" && rest[len(rest)-1] == rest[len(rest)-2] {
			all = append(all, rest[:len(rest)-1])
		}
	}
	return all
}

// IsDeterminer reports whether a word in lower case is one such as "the" or "her".
func IsDeterminer(word string) bool { return classes[word]&determiners != 0 }

// IsFinite reports whether a word in lower case is a verb as it follows "she".
func IsFinite(word string) bool { return inflections()[word].forms&(thirdForm|pastForm) != 0 }

// OnlyTellsOf reports whether the two words after a name say what someone is or may do, and not that they are there doing it.
func OnlyTellsOf(verb, next string) bool {
	switch Root(verb) {
	case "be":
		return !strings.HasSuffix(next, "ing") && next != "here" && next != "there" && next != "back"
	case "use":
		return next == "to"
	case "have", "owe", "stay", "remain", "live", "seem":
		return true
	}
	return classes[verb]&modals != 0
}

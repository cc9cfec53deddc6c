package encounters

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/text/names"
	"github.com/skald-journal/skald/replay/internal/english"
)

var kindLists = []string{"other", "death_save", "initiative", "healing", "damage", "attack", "save", "check", "use"}

var (
	labelJoint = regexp.MustCompile(`\s+[-–—|]\s+|\s*[:：]\s*`)
	grip       = regexp.MustCompile(`(?i)\s(?:off[- ]?hand|main[- ]?hand|(?:one|two|1|2)[- ]?h(?:anded)?|thrown|versatile)$`)
	// trimmings are what a sheet adds to a name: "(Slashing)", "[fire]", ", +1" and "#2".
	trimmings = regexp.MustCompile(`\([^()]*\)|\[[^\[\]]*\]|,?\s*(?:[-+#]\s?\d+|\b\d+%)`)
)

// ReadLabel returns what a roll's label says that it was, such as "Halberd +1 - Damage Roll". Its Kind is empty if that says nothing.
func ReadLabel(label string) events.Act {
	const mostWords = 12
	if strings.Count(label, " ") >= mostWords {
		return events.Act{}
	}
	parts := labelJoint.Split(label, -1)
	// A part with nothing but a kind in it is surer than a word of a name, as in "Flame Strike - Damage Roll".
	for i, part := range slices.Backward(parts) {
		if kind := listOf(part, kindLists...); kind != "" && len(parts) > 1 && nameIn(part) == "" {
			others := slices.Delete(slices.Clone(parts), i, i+1)
			return labelled(kind, cmp.Or(bareName(others[0]), bareName(others[len(others)-1])))
		}
	}
	switch kind := listOf(label, kindLists...); {
	case (kind == "" || kind == "check") && listOf(label, "fighting") != "":
		return events.Act{Kind: events.ActAttack}
	case kind != "":
		return labelled(kind, nameIn(parts[0]))
	case PursuitOf(label) != "" && strings.Count(bareName(label), " ") < 3:
		return labelled("check", bareName(label))
	}
	return events.Act{}
}

func labelled(kind, with string) events.Act {
	act := events.Act{Kind: events.ActKind(kind), With: with, Spell: kind == "use"}
	// What is left of a sentence such as "I attack him" is no name.
	isTyped := strings.IndexFunc(with, unicode.IsLower) == 0 || english.IsFirstPerson(with)
	if act.Kind == events.ActInitiative || act.Kind == events.ActDeathSave || isTyped && ArmsOf(with) == "" && PursuitOf(with) == "" {
		act.With = ""
	}
	return act
}

// bareName is a weapon's or a skill's name without its bonus or its notes.
func bareName(name string) string {
	return strings.Trim(names.Clean(trimmings.ReplaceAllString(name, " ")), ` "“”.,:;!-`)
}

// cleanName is bareName for what a story will print. It gives "Wing" for "Wing Attack", and nothing for "8 Bludgeoning".
func cleanName(name string) string {
	const longest = 6
	name = bareName(name)
	// A sheet may list "Crossbow, heavy".
	if noun, kind, isListed := strings.Cut(name, ", "); isListed && ArmsOf(noun) != "" && !strings.ContainsAny(kind, " ,") {
		name = kind + " " + noun
	} else if isListed {
		name = noun
	}
	if weapon := nameIn(grip.ReplaceAllString(name, "")); ArmsOf(weapon) != "" && strings.HasPrefix(name, weapon) {
		return weapon
	}
	name = strings.TrimSuffix(strings.TrimSuffix(name, " DAMAGE"), " Damage")
	if strings.IndexFunc(name, unicode.IsLetter) != 0 || strings.Count(name, " ") >= longest || strings.ContainsAny(name, "{}<>|=@_…") || nameIn(name) == "" && ReadLabel(name).Kind != events.ActHealing {
		return ""
	}
	return name
}

// nameIn returns what a label has between the words for its kind of roll.
func nameIn(label string) string {
	words := strings.Fields(bareName(strings.NewReplacer("to hit", "", "To Hit", "", "d'", "d ").Replace(label)))
	isSpare := func(word string) bool {
		return len(wordsOf(word)) == 0 || listOf(word, "filler") != "" || listOf(word, kindLists...) != ""
	}
	for len(words) > 0 && isSpare(words[0]) {
		words = words[1:]
	}
	for len(words) > 0 && isSpare(words[len(words)-1]) {
		words = words[:len(words)-1]
	}
	return strings.Join(words, " ")
}

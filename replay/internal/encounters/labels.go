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
	itsDamage  = regexp.MustCompile(`(?i) damage$`)
	// trimmings are what a sheet adds to a name: "(Slashing)", "[fire]", ", +1" and "#2".
	trimmings = regexp.MustCompile(`\([^()]*\)|\[[^\[\]]*\]|,?\s*(?:[-+#]\s?\d+|\b\d+%)`)
)

// ReadLabel returns what a roll's label says that it was, such as "Halberd +1 - Damage Roll". Its Kind is empty if that says nothing.
func ReadLabel(label string) events.Act {
	const mostWords = 12
	if strings.Count(label, " ") >= mostWords {
		return events.Act{}
	}
	act := readParts(labelJoint.Split(label, -1))
	if verdict := verdictOfBlow.FindStringSubmatch(label); verdict != nil && (act.Kind == events.ActAttack || act.Kind == events.ActDamage) {
		act.Result = verdicts[strings.ToLower(verdict[1])]
	}
	return act
}

var (
	verdictOfBlow = regexp.MustCompile(`(?i)[(\[:] ?(hit|miss|critical hit|critical miss|critical|crit|fumble)(?: ?[)\]]|$)`)
	verdicts      = map[string]events.ActResult{
		"hit": events.ActSuccess, "miss": events.ActFailure, "critical miss": events.ActFumble, "fumble": events.ActFumble,
		"critical hit": events.ActCritical, "critical": events.ActCritical, "crit": events.ActCritical,
	}
)

func readParts(parts []string) events.Act {
	// A part with nothing but a kind in it is surer than a word of a name, as in "Flame Strike - Damage Roll".
	for i, part := range slices.Backward(parts) {
		if kind := listOf(part, kindLists...); kind != "" && len(parts) > 1 && nameIn(part) == "" {
			others := slices.Delete(slices.Clone(parts), i, i+1)
			if inner := readPart(others[0]); kind == "damage" && inner.Kind == events.ActHealing && strings.Contains(others[0], "(") {
				return inner
			}
			return labelled(kind, cmp.Or(bareName(others[0]), bareName(others[len(others)-1])))
		}
	}
	for _, part := range slices.Backward(parts) {
		if act := readPart(part); act.Kind != "" {
			return act
		}
	}
	return events.Act{}
}

func readPart(part string) events.Act {
	kind, name := listOf(part, kindLists...), nameIn(part)
	// In words that someone typed, such as "a panic attack", the kind's word may mean something else.
	isPhrase := isTyped(name) && !english.IsFirstPerson(part) && (kind == "attack" || kind == "healing" || kind == "use" || strings.Contains(name, " "))
	switch {
	case (kind == "" || kind == "check") && listOf(part, "fighting") != "" && !isPhrase:
		return events.Act{Kind: events.ActAttack}
	case kind == "initiative", kind == "death_save", kind == "other":
		return events.Act{Kind: events.ActKind(kind)}
	case kind == "attack" && listOf(part, "use") != "":
		return events.Act{Kind: events.ActAttack}
	case kind == "use" && listOf(strings.Fields(part)[0], "use") == "":
	case kind != "" && !isPhrase:
		return labelled(kind, name)
	case PursuitOf(part) != "" && strings.Count(bareName(part), " ") < 3:
		return labelled("check", bareName(part))
	}
	return events.Act{}
}

// isTyped reports whether what is left of a label is part of a sentence, and no name.
func isTyped(name string) bool {
	return (strings.IndexFunc(name, unicode.IsLower) == 0 || english.IsFirstPerson(name)) && ArmsOf(name) == "" && PursuitOf(name) == ""
}

func labelled(kind, with string) events.Act {
	act := events.Act{Kind: events.ActKind(kind), With: with, Spell: kind == "use"}
	if act.Kind == events.ActInitiative || act.Kind == events.ActDeathSave || isTyped(with) {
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
	// What follows a dash or a colon is a variant: "Misty Step - Once a Day".
	name = bareName(labelJoint.Split(name, 2)[0])
	// A sheet may list "Crossbow, heavy".
	if noun, kind, isListed := strings.Cut(name, ", "); isListed && ArmsOf(noun) != "" && !strings.ContainsAny(kind, " ,") {
		name = kind + " " + noun
	} else if isListed {
		name = noun
	}
	if weapon := nameIn(grip.ReplaceAllString(name, "")); ArmsOf(weapon) != "" && strings.HasPrefix(name, weapon) {
		return weapon
	}
	name = itsDamage.ReplaceAllString(name, "")
	if strings.IndexFunc(name, unicode.IsLetter) != 0 || strings.Count(name, " ") >= longest || strings.ContainsAny(name, "{}<>|=@_…") || nameIn(name) == "" && !strings.EqualFold(name, "Heal") {
		return ""
	}
	return name
}

var spareParts = strings.NewReplacer("to hit", "", "To Hit", "", "d'", "d ")

// nameIn returns what a label has between the words for its kind of roll.
func nameIn(label string) string {
	words := strings.Fields(bareName(spareParts.Replace(label)))
	isSpare := func(word string) bool {
		return len(wordsOf(word)) == 0 || listOf(word, "filler") != "" || listOf(word, kindLists...) != ""
	}
	for len(words) > 0 && isSpare(words[0]) {
		words = words[1:]
	}
	for len(words) > 0 && isSpare(words[len(words)-1]) && words[len(words)-1] != "Weapon" {
		words = words[:len(words)-1]
	}
	return strings.Join(words, " ")
}

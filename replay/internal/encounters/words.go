package encounters

import (
	_ "embed"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/skald-journal/skald/replay/internal/english"
)

//go:embed words.txt
var wordFile string

// lists maps each word or phrase to the lists that it is in. Those of scripts without spaces are in unspaced too.
var lists, unspaced = readWords()

func readWords() (lists map[string][]string, unspaced []string) {
	lists = map[string][]string{}
	list := ""
	for line := range strings.Lines(wordFile) {
		if strings.HasPrefix(line, "#") {
			continue
		}
		for word := range strings.FieldsSeq(line) {
			if word[0] == '[' {
				list = strings.Trim(word, "[]")
				continue
			}
			word = strings.Join(wordsOf(word), " ")
			if lists[word] = append(lists[word], list); strings.ContainsFunc(word, isUnspaced) {
				unspaced = append(unspaced, word)
			}
		}
	}
	return lists, unspaced
}

func isUnspaced(r rune) bool { return unicode.In(r, unicode.Han, unicode.Katakana, unicode.Hiragana) }

// wordsOf gives a text's words in lower case, without accents.
func wordsOf(text string) []string {
	plain := strings.Map(func(r rune) rune {
		if r >= 0x300 && r <= 0x36F {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFD.String(text))
	return strings.FieldsFunc(plain, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsMark(r) })
}

// listOf returns the first of the wanted lists that has a word or phrase of the text, or "".
func listOf(text string, wanted ...string) string {
	const longestPhrase = 3
	words := wordsOf(text)
	var in []string
	for i, word := range words {
		for end := i + 1; end <= min(i+longestPhrase, len(words)); end++ {
			in = append(in, lists[strings.Join(words[i:end], " ")]...)
		}
		if strings.ContainsFunc(word, isUnspaced) {
			for _, part := range unspaced {
				if strings.Contains(word, part) {
					in = append(in, lists[part]...)
				}
			}
		}
	}
	if at := slices.IndexFunc(wanted, func(list string) bool { return slices.Contains(in, list) }); at >= 0 {
		return wanted[at]
	}
	return ""
}

// PursuitOf returns what a skill is used for, as words.txt names it, or "".
func PursuitOf(skill string) string {
	return listOf(skill, "sneak", "pilfer", "search", "talk", "bluff", "threaten", "read", "lore", "track", "exert", "tumble", "tend", "perform", "nerve", "luck", "attribute")
}

// ArmsOf returns edged, blunt, missile or natural for a common weapon, and "" for anything that goes by its name.
func ArmsOf(weapon string) string {
	if listOf(weapon, "natural") != "" && strings.HasPrefix(strings.ToLower(weapon), "unarmed") {
		return "natural"
	}
	if isOwnName(weapon) {
		return ""
	}
	head := english.Head(weapon)
	for _, common := range []string{"sword", "axe", "hammer", "bow", "spear"} {
		if strings.HasSuffix(head, common) {
			head = common
		}
	}
	return listOf(head, "edged", "blunt", "missile", "natural")
}

// CreatureOf returns beast or folk for a name that is a common noun, such as "Ice Troll", and "" for anyone's own.
func CreatureOf(name string) string {
	name = unnumbered(name)
	if isOwnName(name) && english.Head(name) != "swarm" {
		return ""
	}
	head := english.Head(name)
	return listOf(head+" "+english.Singular(head), "beast", "folk")
}

// isOwnName spots "Vex the Bandit", "Sword of Kings", "Ada's Axe" and "Biter (Zombie)".
func isOwnName(name string) bool {
	lower := strings.ToLower(name)
	return strings.ContainsAny(name, `'’"“(,`) || strings.Contains(lower, " the ") || strings.Contains(lower, " of ") || strings.Count(name, " ") > 3
}

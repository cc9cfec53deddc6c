package english

import "strings"

// unslipped returns the one everyday word that t is with two letters swapped, a double letter typed once or a long word's vowel left out, or else t as it is.
// No other slip is mended, since a made-up word is often one letter from a real one.
func (t token) unslipped() string {
	const shortest = 5
	word := t.word
	if word == "teh" {
		return "the"
	}
	isPlain := strings.Trim(word, "abcdefghijklmnopqrstuvwxyz") == "" && !strings.ContainsAny(word, "'-./@_")
	if t.text != word || len(word) < shortest || !isPlain || t.isKnown() || t.means(forenames) || IsEveryday(word) {
		return t.text
	}
	meant := ""
	// The first letter is seldom wrong.
	for i := 1; i < len(word); i++ {
		candidates := []string{word[:i+1] + word[i:]}
		if i+2 < len(word) && len(word) > shortest || word[i:min(i+2, len(word))] == "ie" || word[i:min(i+2, len(word))] == "ei" {
			candidates = append(candidates, word[:i]+word[i+1:i+2]+word[i:i+1]+word[i+2:])
		}
		for _, vowel := range "aeiou" {
			if len(word) > shortest+1 {
				candidates = append(candidates, word[:i]+string(vowel)+word[i:])
			}
		}
		for _, each := range candidates {
			if each == meant || !IsListed(each) && inflections()[each].base == "" {
				continue
			} else if meant != "" {
				return t.text
			}
			meant = each
		}
	}
	if meant == "" {
		return t.text
	}
	return meant
}

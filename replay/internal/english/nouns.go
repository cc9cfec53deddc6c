package english

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/skald-journal/skald/internal/text/names"
)

var (
	smallNumbers = strings.Fields("no one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen")
	tens         = strings.Fields("- - twenty thirty forty fifty sixty seventy eighty ninety")
)

// Number spells out a count below a thousand.
func Number(n int) string {
	switch {
	case n < 0 || n >= 1000:
		return strconv.Itoa(n)
	case n < 20:
		return smallNumbers[n]
	case n < 100 && n%10 == 0:
		return tens[n/10]
	case n < 100:
		return tens[n/10] + "-" + smallNumbers[n%10]
	case n%100 == 0:
		return smallNumbers[n/100] + " hundred"
	}
	return Number(n-n%100) + " and " + Number(n%100)
}

// Times says how often: "once", "twice", "three times".
func Times(n int) string {
	if n == 1 || n == 2 {
		return []string{"once", "twice"}[n-1]
	}
	return Number(n) + " times"
}

// List joins items as "a, b and c".
func List(items []string) string { return names.List(items, "and") }

var (
	soundsLikeVowel     = regexp.MustCompile(`^([aeiouàáâäåæèéêëìíîïòóôöøùúûü]|hour|hono|honest|heir|8|1[18]\b)`)
	soundsLikeConsonant = regexp.MustCompile(`^(e[uw]|on(e\b|ce\b)|uni([^nmd]|mo)|u[bcfhjkqrst][aeiou])`)
)

// A puts "a" or "an" before a noun phrase.
func A(noun string) string {
	lower := strings.ToLower(noun)
	if soundsLikeVowel.MatchString(lower) && !soundsLikeConsonant.MatchString(lower) {
		return "an " + noun
	}
	return "a " + noun
}

// splitHead cuts a noun phrase round the word that takes its plural: "priests of Set", "men-at-arms".
func splitHead(noun string) (before, head, after string) {
	if strings.IndexByte(noun, ' ') < 0 && strings.IndexByte(noun, '-') < 0 {
		return "", noun, ""
	}
	end := len(noun)
	for _, joint := range []string{" of ", " with ", " in ", " from ", " at ", " on ", " to ", " who ", " that ", "-at-", "-of-", "-in-", ", ", " ("} {
		if i := strings.Index(noun, joint); i > 0 {
			end = min(end, i)
		}
	}
	start := strings.LastIndexAny(noun[:end], " -") + 1
	return noun[:start], noun[start:end], noun[end:]
}

// Head is the word of a noun phrase that says what it is, in lower case.
func Head(noun string) string {
	_, head, _ := splitHead(noun)
	return strings.ToLower(head)
}

// IsPlural reports whether a noun phrase names several.
func IsPlural(noun string) bool {
	head := Head(noun)
	if many, irregular := pluralOf[head]; irregular {
		return many == head
	}
	return singularOf[head] != "" || endsWith(head, "men", "folk", "wolves") ||
		strings.HasSuffix(head, "s") && !endsWith(head, "ss", "us", "is", "'s") && !slices.Contains([]string{"lens", "canvas", "atlas", "gas", "chaos", "news", "alias"}, head)
}

// Plural makes a noun phrase plural, unless it is already or is not in plain Latin letters.
func Plural(noun string) string {
	before, head, after := splitHead(noun)
	lower := strings.ToLower(head)
	switch {
	case IsPlural(noun), head == "", lower[len(lower)-1] < 'a', lower[len(lower)-1] > 'z':
		return noun
	case pluralOf[lower] != "":
		head = head[:1] + pluralOf[lower][1:]
	case endsWith(head, "man") && !endsWith(lower, "human", "shaman", "caiman", "talisman"):
		head = strings.TrimSuffix(head, "an") + "en"
	case endsWith(head, "wolf"):
		head = strings.TrimSuffix(head, "f") + "ves"
	default:
		head = withS(head)
	}
	return before + head + after
}

// Singular is one of a plural noun phrase.
func Singular(noun string) string {
	before, head, after := splitHead(noun)
	lower := strings.ToLower(head)
	switch {
	case !IsPlural(noun), endsWith(lower, "folk"):
		return noun
	case singularOf[lower] != "":
		head = head[:1] + singularOf[lower][1:]
	case endsWith(head, "men"):
		head = strings.TrimSuffix(head, "en") + "an"
	case endsWith(head, "wolves"):
		head = strings.TrimSuffix(head, "ves") + "f"
	case endsWith(head, "ies"):
		head = strings.TrimSuffix(head, "ies") + "y"
	case endsWith(head, "sses", "xes", "ches", "shes"):
		head = strings.TrimSuffix(head, "es")
	default:
		head = strings.TrimSuffix(head, "s")
	}
	return before + head + after
}

// Bare strips a leading article or count: "the five ape-men" are "ape-men".
func Bare(noun string) string {
	for {
		first, rest, found := strings.Cut(noun, " ")
		first = strings.ToLower(first)
		_, notDigits := strconv.Atoi(first)
		if !found || notDigits != nil && !slices.Contains([]string{"a", "an", "the", "some"}, first) && !slices.Contains(smallNumbers[2:], first) {
			return noun
		}
		noun = rest
	}
}

// HasDeterminer reports whether a noun phrase starts with a word such as "the", "her" or "Odo's".
func HasDeterminer(noun string) bool {
	first := parse(noun).at(0)
	return first.is(determiners) && first.word != "one" || first.isCapitalised() && strings.HasSuffix(first.word, "'s")
}

// Possessive is "Hesk's" or "the salt-wights'".
func Possessive(name string, plural bool) string {
	if plural && strings.HasSuffix(name, " of them") {
		return "their"
	}
	if plural && strings.HasSuffix(name, "s") {
		return name + "'"
	}
	return name + "'s"
}

// ShortName is "Ochir" for "Ochir the Reaver". A name that it is not sure how to cut stays whole.
func ShortName(name string) string {
	p := parse(name)
	for i := 1; i < len(p.tokens); i++ {
		if t := p.tokens[i]; t.word == "the" || t.word == "of" || strings.HasPrefix(t.gap, ",") {
			if p.at(0).is(determiners) || p.at(i-1).is(titles|people) || !p.at(i-1).isCapitalised() {
				break
			}
			return phrase{tokens: p.tokens[:i]}.from(0)
		}
	}
	return name
}

// IsForename reports whether a name in lower case is someone's own all the same: "big steve".
func IsForename(name string) bool {
	p := parse(name)
	return !p.at(0).is(determiners) && (p.at(0).means(forenames) || len(p.tokens) == 2 && p.at(1).means(forenames))
}

// GivenName is "Zoya" for "Zoya Ironhand" or "Captain Zoya Ironhand". It is empty unless two words follow any title, the first no epithet.
func GivenName(name string) string {
	p := parse(name)
	if len(p.tokens) == 3 && p.at(0).is(titles) && p.at(1).isCapitalised() {
		p.tokens = p.tokens[1:]
	}
	first, second := p.at(0), p.at(1)
	if len(p.tokens) != 2 || second.gap != " " || first.class != 0 || first.isPerson() || !second.isCapitalised() || len(second.word) < 3 || second.is(people|titles) ||
		len(first.word) < 3 || first.isPast() || first.isGerund() || strings.Contains(first.word, "-") || endsWith(first.word, "y", "'s", "ful", "less") {
		return ""
	}
	return first.text
}

// IsWeapon reports whether an ability's name is that of a weapon.
func IsWeapon(name string) bool {
	return classes[Head(name)]&weapons != 0 && !parse(name).at(0).is(verbs|prepositions)
}

// IsCalling reports whether an ability's name is something that a person can be.
func IsCalling(name string) bool {
	return token{word: Head(name)}.isPerson() && !HasDeterminer(name) && !parse(name).at(0).is(verbs|prepositions)
}

package notation

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// A suspect is something in a comment that was probably meant for the dice. Its pattern's first group is quoted in the refusal.
type suspect struct {
	pattern *regexp.Regexp
	advice  string
}

func suspectIf(advice string, patterns ...string) (all []suspect) {
	for _, pattern := range patterns {
		all = append(all, suspect{regexp.MustCompile(`(?i)` + pattern), advice})
	}
	return all
}

const (
	first      = `^[^\pL\pN]*`
	wholeWord  = `(?:[^\pL\pN]|$)`
	diceWord   = `(?:\b\d*d[\d%]|\b\d+(?:df\b|[wtкд]\d))[^\s,;.)]*`
	numberWord = `(?:\d+|one|two|three|four|five|six|seven|eight|nine|ten)\b`
)

var suspects = sync.OnceValue(func() []suspect {
	return slices.Concat(
		suspectIf("looks like more dice: add them with +, or roll them separately",
			`(`+diceWord+`)`, first+`(df\b|d\s+\d+)`, `\b(\d+\s+d\s+\d+)`),
		suspectIf("looks like arithmetic: put it with the dice, before any words, as in 1d20+5 or (2d6+3)*2",
			`((?:[+±^]|\*+)\s*[-(]?\pN+)`+wholeWord, `(?:^|[^\pL\pN])([-/]\s*\pN+)`+wholeWord, `\pL([-/]\d)`+wholeWord, `\s(\+\s*(?:str|dex|con|int|wis|cha|prof|mod)\b)`,
			`\b(\d+(?:x|\s+times))\b`, `\b((?:plus|minus|times|add|subtract|(?:divided?|multipl(?:y|ied)) by)\s+`+numberWord+`)`,
			`\b(halved|doubled|tripled)\b`, first+`((?:half|double|triple|twice)(?:\s+(?:damage|dmg|it))?)\W*$`, `^\s*((?:x|plus|minus|times)(?:\s+\pL+|\s*$))`),
		suspectIf("looks like a number that has lost its sign: write + or - before it",
			first+`(\pN+)`+wholeWord),
		suspectIf("looks like a modifier: put it straight after its dice with no space, as in 4d6kh3, 2d6r1 or 3d6!",
			`\b((?:kh|kl|dh|dl|ro|rr|cs|cf)[<>=]?\d+|kh|kl)\b`, first+`((?:k|r|e|ie|t|f|mi|ma|min|max|dh|dl|ro|rr)\s*[<>=]*\s*\d+|(?:k|r|dh|dl|ro)\s*$)`+wholeWord, `^\s*([!<>=]\S*)`,
			`\b((?:keep|drop|take)(?:ing|ping)?\s+(?:the\s+)?(?:`+numberWord+`\s+)?(?:high|low)est)\b`,
			`\b((?:keep|drop|take)(?:ing|ping)?\s+(?:the\s+)?(?:high(?:er)?|low(?:er)?|best|worst|top|`+numberWord+`))(?:\s+`+numberWord+`|\W*$)`,
			`\b((?:best|worst|highest|lowest)\s+(?:of\s+)?`+numberWord+`)`, first+`(highest|lowest|explod(?:e|es|ing))\W*$`,
			`\b(re-?roll(?:ing)?\s+(?:on\s+|any\s+|all\s+)?(?:\d+|ones|twos)|explod(?:e|es|ing)\s+(?:on\s+)?(?:\d+|dice|sixes|tens))`),
		suspectIf("may mean advantage or disadvantage: write adv or dis once, straight after the dice, as in d20+5 adv",
			`\b((?:dis)?advantage|adv|dis|disad|disadv|dadv)\b`, first+`(super|elven)\W*$`,
			`\b((?:dis+)?a(?:dv|vd|v)[aen]{1,3}t[a-z]{0,2}g[a-z]?)\b`),
	)
})

// harmless are phrases that hold a suspect, but tell of the story or say that nothing is to be done.
var harmless = regexp.MustCompile(`(?i)\b(?:no|without)\s+` + anyEdge + `|\b(?:dis)?advantage\s+(?:of|over)\b|` +
	`\b(?:creat(?:e|ing)|press(?:ing)?|gain(?:ing)?|seiz(?:e|ing)|secur(?:e|ing))\s+(?:(?:an|the|my|our|his|her|their)\s+)?advantage\b|\d\*\d`)

// diceOfStory finds dice that count something, as in "dodge the 2d6 rocks". They are more dice after a word such as "and".
var (
	diceOfStory = regexp.MustCompile(`(?i)(\pL+)\s+the\s+\d+d\d+\s+\pL+s\b`)
	joinsDice   = regexp.MustCompile(`(?i)^(?:and|or|then|also|plus|minus|less|with|vs|versus|against|add|adding|roll|rolling)$`)
)

// checkComment refuses words after the dice that someone may think were counted. Anything may follow a #.
func checkComment(words string) error {
	if words == "" {
		return nil
	}
	plain := harmless.ReplaceAllString(respell(words).plain, "so")
	plain = diceOfStory.ReplaceAllStringFunc(plain, func(phrase string) string {
		if verb := diceOfStory.FindStringSubmatch(phrase)[1]; !joinsDice.MatchString(verb) {
			return verb
		}
		return phrase
	})
	for _, each := range suspects() {
		if found := each.pattern.FindStringSubmatch(plain); found != nil {
			return fmt.Errorf("“%.30s” %s (if it is only a comment, put # before the words)", strings.TrimSpace(found[1]), each.advice)
		}
	}
	return nil
}

package encounters

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/skald-journal/skald/events"
)

var (
	harmNotice = regexp.MustCompile(`(?i)^(.{1,80}?) (?:takes|took|gets damaged for|loses) (\d+)(?:[ ,\d]*\((\d+) total\))?(?: \w+)? (?:damage|hit points|hp)\b`)
	restNotice = regexp.MustCompile(`(?i)^(?:(?:short|long) rest\b.*\n)?.{1,80} (?:takes a (?:short|long) rest(?:\.| and recovers| spending)|awakens well-rested)`)
)

// ReadNotice returns what a line that a sheet printed records, such as "Nothic takes 9 damage", or nil.
func ReadNotice(text string) *events.Act {
	const longest = 300
	if len(text) > longest {
		return nil
	}
	text = strings.TrimSpace(text)
	if harm := harmNotice.FindStringSubmatch(text); harm != nil && !strings.Contains(text[len(harm[0]):], "?") {
		amount, _ := strconv.Atoi(harm[2])
		if total, err := strconv.Atoi(harm[3]); err == nil {
			amount = total
		}
		return &events.Act{Kind: events.ActHurt, Amount: amount}
	}
	if restNotice.MatchString(text) {
		return &events.Act{Kind: events.ActRest}
	}
	return nil
}

// ReadBareNotice is ReadNotice for a line that a person may have typed. It must say nothing more, and may be about someone else than its sender.
func ReadBareNotice(text, sender string) *events.Act {
	act := ReadNotice(text)
	if act == nil || act.Kind != events.ActHurt {
		return act
	}
	harm := harmNotice.FindStringSubmatch(strings.TrimSpace(text))
	if strings.Trim(strings.TrimSpace(text)[len(harm[0]):], ".!") != "" || strings.Count(harm[1], " ") > 4 {
		return nil
	}
	if harm[1] != sender {
		act.Targets = []events.ActTarget{{Name: harm[1]}}
	}
	return act
}

var (
	// Address matches a link.
	Address = regexp.MustCompile(`(?i)\b(?:https?://|www\.)\S+`)
	// mistyped matches a command that the chat did not take, a macro, and dice or sums with no words.
	mistyped = regexp.MustCompile(`(?i)^[\s.,#'\\?]{0,3}[/\\]\s?[a-z]|^!(?-i:[a-z]).*[^!]$|^//.*//(?:\n|$)|^initiative:? \d+$|^[#%@&]\{|^#[a-z][\w-]*$|^.{0,3}\b(?:r|roll|gmr|gmroll)\s*\d*\s*d\s?\d|` +
		`^[-+*/x=()\[\].,%\s\d]*\d[-+*/x=()\[\].,%\s\d]*$|^[-+*()\[\]\s\d]*d\s?\d+(?:[-+*/()\[\]\s\d!<>d]|k[hl]?)*$`)
	// shorthand matches what is said only to the other players.
	shorthand = regexp.MustCompile(`(?i)^(?:\W*(?:brb|afk|bbl|gtg|g2g|lo+l+|lmf?ao+|rofl|omg|wtf|xd+|gg|rip|ty|thx|np|nvm|idk|test|kk|o\.o|uwu|:[dpo3]|;p)\b)+\W*$|^\W*(?:brb|afk)\b`)
)

// IsNoise reports whether a typed line can be nobody's speech: a link, a bare number, a command, a smiley, "brb".
func IsNoise(text string) bool {
	const fewWords, longest = 8, 400
	if len(text) > longest {
		return Address.FindString(text) == text
	}
	if strings.Contains(text, "://") || strings.Contains(text, "www.") {
		return len(strings.Fields(Address.ReplaceAllString(text, ""))) < fewWords
	}
	// A silence or a look of surprise is dialogue.
	isWordless := !strings.ContainsFunc(text, unicode.IsLetter) && strings.Trim(text, ".…?!？！。・ \"“”—-") != ""
	return isWordless || mistyped.MatchString(text) || shorthand.MatchString(text)
}

package roll20

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/replay/internal/imports/chatlog"
)

// A throw is an inline roll, with what its place in a message says of it.
type throw struct {
	chatlog.Roll
	// field is the template's name for it, row the label of its row, and before the row's words since the last throw.
	field, row, before string
	// natural is set if its d20 is one that Roll20 colours as a critical or a fumble.
	natural events.ActResult
	// relayed is set if Beyond20 threw it elsewhere.
	relayed bool
}

// unshown stands for the field of a throw that no field shows, such as one nested in another.
const unshown = "{unshown}"

func newThrow(roll chatlog.Roll) throw { return throw{Roll: roll, natural: naturalOf(roll)} }

func (t throw) isAct() bool { return t.Act != nil && t.Act.Kind != events.ActOther }

func (t throw) threw(size chatlog.Size) bool {
	return slices.ContainsFunc(t.Dice, func(die chatlog.Die) bool { return die.Size == size })
}

func rollsOf(throws []throw) []chatlog.Roll {
	rolls := slices.Grow([]chatlog.Roll(nil), len(throws))
	for _, t := range throws {
		rolls = append(rolls, t.Roll)
	}
	return rolls
}

var criticalRange = regexp.MustCompile(`d20[a-z\d<>=]*?cs[>=]?\(?(\d+)`)

// naturalOf judges the one d20 that a roll kept.
func naturalOf(roll chatlog.Roll) events.ActResult {
	isKept := func(die chatlog.Die) bool { return die.Size == 20 && !die.Dropped }
	at := slices.IndexFunc(roll.Dice, isKept)
	if at < 0 || slices.ContainsFunc(roll.Dice[at+1:], isKept) {
		return ""
	}
	lowest := 20
	if strings.Contains(roll.Formula, "cs") {
		if match := criticalRange.FindStringSubmatch(roll.Formula); match != nil {
			lowest, _ = strconv.Atoi(match[1])
		}
	}
	switch face := int(roll.Dice[at].Face); {
	case face == 1:
		return events.ActFumble
	case face >= lowest && lowest > 1:
		return events.ActCritical
	}
	return ""
}

// labelRolls gives a roll that still has no purpose the labels in its formula.
func labelRolls(rolls []chatlog.Roll) {
	for i := range rolls {
		if rolls[i].For == "" {
			rolls[i].For = labelsOf(rolls[i].Formula)
		}
	}
}

// tracker sends a roll to the turn order.
const tracker = "&{tracker}"

// markInitiative finds the rolls that went to the turn order. Roll20 often drops the flag, but the 5e sheet's label stays.
func markInitiative(rolls []chatlog.Roll) {
	for i := range rolls {
		roll := &rolls[i]
		if !strings.Contains(roll.Formula, tracker) && !strings.Contains(roll.For, tracker) && !strings.Contains(roll.Formula, "[INIT]") {
			continue
		}
		roll.Formula = strings.ReplaceAll(roll.Formula, tracker, "")
		roll.For = cmp.Or(strings.TrimSpace(strings.ReplaceAll(roll.For, tracker, "")), "Initiative")
		if roll.Act == nil || roll.Act.Kind != events.ActOther {
			roll.Act = &events.Act{Kind: events.ActInitiative}
		}
	}
}

package foundry

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/skald-journal/skald/replay/internal/imports/chatlog"
	"github.com/skald-journal/skald/replay/internal/imports/markup"
)

// withShown adds to a message's stored rolls those that only its HTML shows, if it may.
// Unread is set if that shows dice which are in neither.
func withShown(stored []found, content *markup.Node, mayAdd bool) (rolls []found, unread bool) {
	shown := shownIn(content, nil)
	if len(shown) == 0 {
		return stored, false
	}
	spare, twins := map[chatlog.Die]int{}, map[string][]*found{}
	for i, roll := range stored {
		key := facesKey(roll.Dice)
		twins[key] = append(twins[key], &stored[i])
		for _, die := range roll.Dice {
			spare[thrown(die)]++
		}
	}
	hadDice := len(spare) > 0
	var extra []found
	for _, roll := range shown {
		if key := facesKey(roll.Dice); len(twins[key]) > 0 {
			twins[key][0].place, twins[key] = within(twins[key][0].place, roll.place), twins[key][1:]
		}
		switch matched := take(spare, roll.Dice); {
		case !hasDice(roll):
			unread = unread || !hadDice
		case matched == 0:
			extra = append(extra, roll)
		case matched < len(roll.Dice):
			unread = true
		}
	}
	switch {
	case len(extra) == 0:
		return stored, unread
	// A card that does not show the stored faces as they are may be showing them in another form.
	case !mayAdd || len(spare) > 0:
		return stored, true
	case !hadDice:
		return extra, unread
	}
	return append(stored, extra...), unread
}

func thrown(die chatlog.Die) chatlog.Die { return chatlog.Die{Size: die.Size, Face: die.Face} }

// take removes dice from a count of them, and returns how many were there.
func take(spare map[chatlog.Die]int, dice []chatlog.Die) (taken int) {
	for _, die := range dice {
		if die = thrown(die); spare[die] > 0 {
			taken++
			if spare[die]--; spare[die] == 0 {
				delete(spare, die)
			}
		}
	}
	return taken
}

// shownIn appends each roll that is drawn beneath a node. One whose faces cannot be read has no dice.
func shownIn(parent *markup.Node, rolls []found) []found {
	for _, node := range parent.Children {
		switch {
		case node.Tag == "":
		case node.Is("midi-qol-save-tooltip"):
			// A target's save is shown again here, and is stored with its own roll.
		case node.Is("dice-roll", "beyond20-tooltip") && node.First(markup.Class("dice-roll")) == nil, node.Is("beyond20-tooltip"):
			if roll, isRoll := readShown(node); isRoll {
				roll.place = within(within("", parent.Attr("class")), roll.place)
				rolls = append(rolls, roll)
			}
		default:
			rolls = shownIn(node, rolls)
		}
	}
	return rolls
}

func readShown(node *markup.Node) (roll found, isRoll bool) {
	if total := node.First(markup.Class("dice-total", "beyond20-roll-value")); total != nil {
		roll.Total, roll.place = chatlog.ParseTotal(total.Text()), total.Attr("class")
	}
	if formula := node.First(markup.Class("dice-formula")); formula != nil {
		// Some systems put the total in the formula's bar.
		roll.Formula = cmp.Or(formula.First(markup.Tag("span")).Text(), formula.Text())
	}
	// A tens die is drawn as 00 to 90, and not by its face.
	if node.First(markup.Class("ten-dice")) != nil {
		return found{}, true
	}
	add := func(size chatlog.Size, face *markup.Node) bool {
		value, err := strconv.Atoi(face.Text())
		if size == chatlog.Fate {
			value, err = strings.Count(face.Text(), "+")-strings.Count(face.Text(), "-"), nil
		}
		if isRoll = true; err != nil || !size.Has(value) {
			return false
		}
		dropped := face.Is("discarded", "rerolled", "beyond20-roll-detail-discarded") || strings.Contains(roll.place, "discarded")
		roll.Dice = append(roll.Dice, chatlog.Die{Size: size, Face: int32(value), Dropped: dropped})
		return true
	}
	for _, face := range node.All(func(n *markup.Node) bool { return n.Tag == "li" && n.Is("roll") }) {
		if size := sizeShown(face); size != 0 && !add(size, face) {
			return found{}, true
		}
	}
	for _, group := range node.All(markup.Class("beyond20-roll-dice")) {
		size := sizeIn(group.First(markup.Class("beyond20-roll-dice-formula")).Text())
		for _, face := range group.All(markup.Class("beyond20-roll-die-result")) {
			if !add(size, face) {
				return found{}, true
			}
		}
	}
	return roll, isRoll || roll.Total != nil && throwsDice(roll.Formula)
}

// sizeShown reads a die's size from its classes, and gives 0 for a coin or a d1.
func sizeShown(face *markup.Node) chatlog.Size {
	classes := strings.Fields(face.Attr("class"))
	if slices.Contains(classes, "fatedie") {
		return chatlog.Fate
	}
	for _, class := range classes {
		if size, isDie := chatlog.ParseSize(class); isDie && class[0] == 'd' && !slices.Contains(classes, "coin") {
			return size
		}
	}
	return 0
}

var dieInFormula = regexp.MustCompile(`(?i)(?:^|[^a-z\d])(?:[1-9]\d*)?(d(?:[1-9]\d+|[2-9]))`)

func sizeIn(formula string) (size chatlog.Size) {
	if match := dieInFormula.FindStringSubmatch(formula); match != nil {
		size, _ = chatlog.ParseSize(match[1])
	}
	return size
}

func throwsDice(formula string) bool { return sizeIn(label.ReplaceAllString(formula, "")) != 0 }

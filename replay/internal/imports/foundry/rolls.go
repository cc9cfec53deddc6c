package foundry

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/skald-journal/skald/replay/internal/imports/chatlog"
	"github.com/skald-journal/skald/replay/internal/imports/markup"
)

// A rollFinder collects one message's rolls from wherever they were stored.
type rollFinder struct {
	log *chatlog.Log
	id  string
	// suspects is set once the data has given a bare number for a roll.
	suspects bool
}

// A found roll remembers where it was, which tells a game system's reader what it was for.
type found struct {
	chatlog.Roll
	// stored is its JSON, if it had any.
	stored object
	// place holds the keys that led to it, or the classes of the element that shows it.
	place string
	// moved is set if a module or a system kept it in its own data.
	moved bool
}

func (r found) isIn(words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(r.place, word) })
}

func (r found) options() object { return asObject(r.stored["options"]) }

// within adds a word to a place, which stays short however deep the data goes.
func within(place, word string) string {
	const longest = 200
	place += " " + strings.ToLower(word[:min(len(word), longest)])
	return place[max(len(place)-longest, 0):]
}

// stored returns the message's own rolls. Modules keep copies of these in
// other places, which therefore count only if the message itself has no dice.
func (f *rollFinder) stored(document object, content *markup.Node) []found {
	encoded := document.list("rolls")
	if len(encoded) == 0 && document["roll"] != nil && document["roll"] != "" {
		encoded = []any{document["roll"]}
	}
	var own []found
	for _, value := range encoded {
		if roll, ok := f.decode(value); ok {
			own = append(own, roll)
		}
	}
	if slices.ContainsFunc(own, hasDice) {
		return own
	}
	elsewhere := []any{document["flags"], document["system"]}
	var attributes []any
	for _, node := range content.All(func(n *markup.Node) bool { return n.Attr("data-roll-data") != "" }) {
		attributes = append(attributes, node.Attr("data-roll-data"))
	}
	for _, place := range append(elsewhere, attributes) {
		if moved := f.search(place, nil, found{}); len(moved) > 0 {
			return moved
		}
	}
	return own
}

func hasDice(roll found) bool { return len(roll.Dice) > 0 }

// inline returns the inline rolls that threw dice, and leaves a mark for each. One that only shows a moved roll becomes its total.
func (f *rollFinder) inline(content *markup.Node, stored []found) []chatlog.Roll {
	nodes := content.All(func(n *markup.Node) bool { return n.Is("inline-roll", "inline-result") && n.Attr("data-roll") != "" })
	if len(nodes) == 0 {
		return nil
	}
	copies := map[string]int{}
	for _, roll := range stored {
		if roll.moved {
			copies[facesKey(roll.Dice)]++
		}
	}
	var rolls []chatlog.Roll
	for _, node := range nodes {
		roll, ok := f.decode(node.Attr("data-roll"))
		if !ok || !hasDice(roll) {
			continue
		}
		if key := facesKey(roll.Dice); copies[key] > 0 {
			copies[key]--
			node.Become(chatlog.ShowTotal(roll.Total))
			continue
		}
		rolls = append(rolls, roll.Roll)
		node.Become(chatlog.RollMark)
	}
	return rolls
}

func facesKey(dice []chatlog.Die) string {
	var key []byte
	for _, die := range dice {
		key = fmt.Appendf(key, "%d:%d ", die.Size, die.Face)
	}
	return string(key)
}

func (f *rollFinder) decode(value any) (found, bool) {
	if text, isText := value.(string); isText {
		value, _ = decodeEmbedded(text)
	}
	stored := asObject(value)
	if stored == nil {
		f.log.Skip("rolls that cannot be read; the rest of the message is kept", f.id)
		return found{}, false
	}
	return f.read(stored), true
}

func (f *rollFinder) read(stored object) found {
	roll := chatlog.Roll{
		For:     markup.Parse(stored.at("options").text("flavor")).Text(),
		Formula: stored.text("formula"),
		Total:   cmp.Or(stored.number("total"), poolTotal(stored)),
		Dice:    f.dice(map[string]any(stored), false),
	}
	if roll.For == "" && stored.text("class") == "DamageRoll" {
		roll.For = "Damage"
	}
	// Pathfinder stores taking 10 or 20 as a die that fell so.
	if stored.at("options").number("staticRoll") != nil {
		roll.Dice = slices.DeleteFunc(roll.Dice, func(die chatlog.Die) bool { return die.Size == 20 })
	}
	return found{Roll: roll, stored: stored}
}

// poolTotal adds up a roll that is one pool, which some versions store with no total.
func poolTotal(stored object) *float64 {
	terms := stored.list("terms")
	if len(terms) != 1 || len(asObject(terms[0]).list("rolls")) == 0 {
		return nil
	}
	total := 0.0
	for _, value := range asObject(terms[0]).list("results") {
		result := asObject(value)
		if worth := cmp.Or(result.number("count"), result.number("result")); worth != nil && !isDropped(result) {
			total += *worth
		}
	}
	return chatlog.ParseTotal(chatlog.ShowTotal(&total))
}

// search finds rolls at any depth of a module's data. Such a roll may be only
// the dice of a larger one, whose formula and total are then in outer.
func (f *rollFinder) search(value any, rolls []found, outer found) []found {
	switch value := value.(type) {
	case string:
		if strings.HasPrefix(value, "{") && strings.Contains(value, "faces") {
			decoded, _ := decodeEmbedded(value)
			return f.search(decoded, rolls, outer)
		}
	case []any:
		for _, item := range value {
			rolls = f.search(item, rolls, outer)
		}
	case map[string]any:
		fields := object(value)
		if fields["terms"] != nil || isEarlyRoll(fields) || isDie(fields) {
			roll := f.read(fields)
			if roll.place, roll.moved = outer.place, true; outer.Total != nil && outer.Formula != "" {
				roll.Formula, roll.Total = outer.Formula, outer.Total
			}
			if hasDice(roll) {
				rolls = append(rolls, roll)
			}
			return rolls
		}
		place := within(outer.place, cmp.Or(fields.text("rollType"), fields.text("damageType"), fields.text("type")))
		if fields.is("ignored") {
			place = within(place, "ignored")
		}
		for _, key := range slices.Sorted(maps.Keys(fields)) {
			inner := found{Roll: chatlog.Roll{Formula: cmp.Or(fields.text("formula"), outer.Formula)}, place: within(place, key)}
			if key == "roll" {
				inner.Total = fields.number("total")
			}
			if face, isNumber := fields[key].(float64); isNumber && face > 0 && (key == "roll" || key == "d20AttackRoll") {
				f.suspects = true
			}
			rolls = f.search(fields[key], rolls, inner)
		}
	}
	return rolls
}

func isDie(term object) bool {
	return term["faces"] != nil && (term["results"] != nil || term["rolls"] != nil)
}

// isEarlyRoll spots a roll from before version 0.7, which lists all its dice, and those of a pool again among its parts.
func isEarlyRoll(stored object) bool {
	return stored["parts"] != nil && stored["dice"] != nil && stored["terms"] == nil
}

func isDropped(result object) bool {
	return result["active"] == false || result.is("discarded") || result.is("rerolled")
}

// dice returns every throw beneath a roll or a term, whatever classes hold them.
func (f *rollFinder) dice(value any, dropped bool) []chatlog.Die {
	var dice []chatlog.Die
	list, _ := value.([]any)
	for _, item := range list {
		dice = append(dice, f.dice(item, dropped)...)
	}
	term := asObject(value)
	if isEarlyRoll(term) {
		return f.dice(term["dice"], dropped)
	}
	for _, key := range slices.Sorted(maps.Keys(term)) {
		switch members, results := term.list(key), term.list("results"); {
		case key == "options" || key == "data" || key == "results":
		case key == "rolls" && len(members) == len(results):
			// A pool's results are subtotals, one for each of its rolls.
			for i, member := range members {
				dice = append(dice, f.dice(member, dropped || isDropped(asObject(results[i])))...)
			}
		default:
			dice = append(dice, f.dice(term[key], dropped)...)
		}
	}
	if isDie(term) {
		dice = append(dice, f.faces(term, dropped)...)
	}
	return dice
}

// faces returns all of a die term's throws or none: keeping only the possible ones would skew the statistics.
func (f *rollFinder) faces(term object, dropped bool) []chatlog.Die {
	results := term.list("results")
	if early := term.list("rolls"); len(early) > 0 && asObject(early[0])["roll"] != nil {
		results = early
	}
	size, isDie := sizeOf(term)
	if !isDie && len(results) > 0 {
		f.log.Skip(chatlog.NotADie, f.id)
		return nil
	}
	var dice []chatlog.Die
	for _, value := range results {
		result := asObject(value)
		face, whole := 0, false
		if number := cmp.Or(result.number("result"), result.number("roll")); number != nil {
			face, whole = chatlog.Whole(*number)
		}
		if !whole || !size.Has(face) {
			f.log.Skip(chatlog.ImpossibleFace, f.id)
			return nil
		}
		dice = append(dice, chatlog.Die{Size: size, Face: int32(face), Dropped: dropped || isDropped(result)})
	}
	return dice
}

func sizeOf(term object) (chatlog.Size, bool) {
	// Since version 12 the number of faces may itself be a roll.
	sides := cmp.Or(term.number("faces"), asObject(term["faces"]).number("total"))
	switch class := term.text("class"); {
	case class == "FateDie" || strings.EqualFold(term.text("faces"), "f"):
		return chatlog.Fate, true
	case class == "Coin" || sides == nil:
		return 0, false
	}
	return chatlog.SizeOf(*sides)
}

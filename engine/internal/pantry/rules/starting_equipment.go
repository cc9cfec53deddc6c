package rules

import (
	"fmt"
	"maps"
	"slices"

	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/engine/internal/pantry/game"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/text/names"
)

func init() {
	game.Register(game.Entry{
		ID: "starting-equipment", Name: "Starting equipment", Chapter: game.Equipment, PeaceRolls: list("gear"),
		Summary: "A new adventurer's gear comes by rule: money to shop with, a random haul, picks from the class's list, a ready pack, or the same for all.",
		Sheets:  "Gear that exists stays.",
	}, &startingEquipment{
		Method: "money", Money: "3d6", Times: 10, Basics: list("torches", "rations"), Picks: 4,
		Random: [][]string{
			list("club", "axe", "spear", "mace", "sword", "poleaxe"), list("leather armour", "leather armour", "shield", "mail"),
			list("rope", "crowbar", "iron spikes", "chalk", "flask of oil", "healing draught"),
		},
		Classes: map[string][]string{
			"fighter":    list("sword", "mail", "shield", "rope", "spear", "greatsword", "bow", "arrows"),
			"thief":      list("dagger", "leather armour", "lockpicks", "sling", "rapier", "rope", "chalk"),
			"cleric":     list("mace", "mail", "shield", "holy symbol", "sling", "healing draught"),
			"magic-user": list("staff", "spellbook", "dagger", "flask of oil", "lantern", "chalk"),
			"other":      list("axe", "leather armour", "rope", "crowbar", "spear", "shield"),
		},
		Packs: map[string][]string{
			"delver": list("axe", "leather armour", "shield", "rope", "iron spikes"), "hunter": list("bow", "arrows", "dagger", "leather armour"),
			"scholar": list("staff", "lantern", "chalk", "healing draught"),
		},
	})
}

type startingEquipment struct {
	Method  string              `json:"method" enum:"money,random,class,pack,fixed" doc:"With class or pack, a new adventurer's gear names the picks or the pack."`
	Money   string              `json:"money" max:"20" format:"dice" doc:"Rolled for coins, under every method."`
	Times   int                 `json:"times" min:"1" max:"1000" doc:"What the roll is multiplied by, under the money method."`
	Basics  []string            `json:"basics" max:"10" doc:"What everyone gets, but for the money method. With fixed it is all."`
	Random  [][]string          `json:"random" max:"10" doc:"Lists, from each of which one item is rolled."`
	Classes map[string][]string `json:"classes" doc:"Each class's list, and one for any other. Whoever picks nothing gets the first on it."`
	Picks   int                 `json:"picks" min:"1" max:"10" doc:"How many may be picked."`
	Packs   map[string][]string `json:"packs" doc:"The packs, by name. Whoever names none gets the first in the alphabet."`
}

func (r *startingEquipment) Validate() error {
	const longestList = 20
	lists := slices.Concat(r.Random, slices.Collect(maps.Values(r.Classes)), slices.Collect(maps.Values(r.Packs)))
	badName := func(name string) bool { return name == "" || len(name) > decide.MaxName }
	badList := func(items []string) bool {
		return len(items) == 0 || len(items) > longestList || slices.ContainsFunc(items, badName)
	}
	if len(r.Packs) == 0 || r.Classes["other"] == nil || slices.ContainsFunc(lists, badList) || slices.ContainsFunc(r.Basics, badName) {
		return badSetting(`[[there|There]] must be a pack and a class called [["other"|“other”]], and each list must have 1 to %d short names[[|.]]`, longestList)
	}
	return nil
}

func (r *startingEquipment) classList(class string) []string {
	if items := listNamed(r.Classes, class); items != nil {
		return items
	}
	return r.Classes["other"]
}

func (r *startingEquipment) Advice() string {
	switch r.Method {
	case "class":
		return fmt.Sprintf("Up to %d from your class's list, or leave it out for the usual kit.", r.Picks)
	case "pack":
		return "Name one pack: " + names.List(slices.Sorted(maps.Keys(r.Packs)), "or") + "."
	}
	return game.Either(r.Method == "money", "Leave gear out, and buy it afterwards.", "Leave gear out: it is not yours to choose.")
}

func (r *startingEquipment) PickList(class string) ([]string, int) {
	return game.Either(r.Method == "class", r.classList(class), nil), r.Picks
}

func (r *startingEquipment) Bundles() map[string][]string {
	return game.Either(r.Method == "pack", r.Packs, nil)
}

func (r *startingEquipment) VetOutfit(g *game.Game, class string, chosen []string) error {
	offered := r.classList(class)
	unlisted := slices.ContainsFunc(chosen, func(name string) bool { return !game.Knows(offered, name) && !game.Knows(offered, g.ListedName(name)) })
	switch {
	case len(chosen) == 0, r.Method == "pack" && len(chosen) == 1 && listNamed(r.Packs, chosen[0]) != nil:
		return nil
	case r.Method != "class":
		return g.Refuse("outfit_is_ruled", "%s", r.Advice())
	case unlisted || len(chosen) > r.Picks:
		return g.Refuse("outfit_is_ruled", "Pick up to %d of %s.", r.Picks, names.List(offered, "and"))
	}
	return nil
}

func (r *startingEquipment) Outfit(g *game.Game, c *game.Creature, chosen []string) {
	coins := g.Throw("gear", c, r.Money, "Coins") * game.Either(r.Method == "money", r.Times, 1)
	c.Coins = min(c.Coins+coins, game.MaxTally)
	var items []string
	switch offered := r.classList(c.Class); r.Method {
	case "money":
		return
	case "random":
		for _, table := range r.Random {
			line := 0
			if len(table) > 1 {
				line = g.Die("gear", c, len(table)) - 1
			}
			g.Say(c, "Line %d of %d: %s.", line+1, len(table), table[line])
			items = append(items, table[line])
		}
	case "class":
		items = game.Either(len(chosen) > 0, chosen, offered[:min(len(offered), r.Picks)])
	case "pack":
		items = listNamed(r.Packs, slices.Concat(chosen, slices.Sorted(maps.Keys(r.Packs)))[0])
	}
	for _, name := range slices.Concat(items, r.Basics) {
		g.Gain(c, game.Complete(g.Recognise(events.Item{Name: name})))
	}
}

// listNamed finds a list by its name in any letter case.
func listNamed(lists map[string][]string, name string) []string {
	for _, known := range slices.Sorted(maps.Keys(lists)) {
		if names.Same(known, name) {
			return lists[known]
		}
	}
	return nil
}

package rules

import "github.com/skald-journal/skald/engine/internal/pantry/game"

func init() {
	game.Register(game.Entry{
		ID: "weapon-vs-armour", Name: "Weapon against armour", Chapter: game.Combat, Uses: uses(game.WithAttackRoll),
		Summary: "A table gives each weapon, or each sort of wound, a modifier against each armour.",
	}, &weaponVsArmour{Table: []matchUp{
		{"poleaxe", "plate", 3}, {"dagger", "plate", 1}, {"blunt", "plate", 1}, {"sharp", "plate", -2},
		{"blunt", "mail", 2}, {"piercing", "mail", 1}, {"sharp", "mail", -1}, {"sharp", "none", 1},
	}})
}

type weaponVsArmour struct {
	Table []matchUp `json:"table" hint:"A weapon is a name, or sharp, blunt or piercing. Armour is a name, or none. The first line that fits is used." doc:"Lines of weapon (a name, or sharp, blunt or piercing), armour (a name, or none) and bonus. The first that fits is used."`
}

type matchUp struct {
	Weapon string `json:"weapon" max:"100"`
	Armour string `json:"armour" max:"100"`
	Bonus  int    `json:"bonus" min:"-10" max:"10"`
}

func (r *weaponVsArmour) Aim(g *game.Game, b *game.Blow, sum *game.Sum) {
	worn := game.Either(b.To.Hide > 0, "hide", "none")
	if armour := b.To.Best(game.Armour); armour != nil {
		worn = armour.Name
	}
	armours, weapons := list(worn, g.ListedName(worn)), list(b.Harm, b.With, g.ListedName(b.With))
	for _, line := range r.Table {
		if game.Knows(armours, line.Armour) && game.Knows(weapons, line.Weapon) {
			sum.Add(g, line.Bonus, g.Words("for %s against %s", line.Weapon, worn))
			return
		}
	}
}

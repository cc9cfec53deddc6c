package randomgame

import (
	"slices"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/projections"
)

// able returns the heroes, or else the GM's characters with dice, who can act.
func (t *Table) able(heroes bool) []*projections.Character {
	return t.characters(func(c *projections.Character) bool {
		return t.state.Standing(c) > 0 && (heroes && c.Kind == events.KindHero || !heroes && c.Die > 0)
	})
}

func (t *Table) thews() command {
	heroes := t.able(true)
	switch conflict := t.state.Conflict(); {
	case conflict != nil:
		return t.inConflict(conflict)
	case len(heroes) < 3:
		return t.hero()
	case len(t.able(false)) < 3:
		return t.foe()
	case len(t.state.Offers) > 0 && t.chance(3):
		return command{"type": "token.take", "hero": t.state.Name(pick(t, t.state.Offers).Hero)}
	case t.state.OpenScene() == nil || t.chance(4):
		return t.scene()
	case t.chance(10):
		return t.upkeep(pick(t, heroes))
	}
	return t.declaration(heroes)
}

func (t *Table) hero() command {
	dice := []int{4, 8, 12}
	t.random.Shuffle(3, func(i, j int) { dice[i], dice[j] = dice[j], dice[i] })
	return command{
		"type": "hero.create", "name": t.name(), "trait": oneOf(t, "Proud", "Greedy", "Merciful"), "pronouns": oneOf(t, "she", "he", "they", ""),
		"attributes": command{"warrior": dice[0], "sorcerer": dice[1], "explorer": dice[2]},
		"abilities":  command{oneOf(t, "Long Spear", "Old Sorceries"): 10, oneOf(t, "Quick Hands", "Iron Lungs"): 6},
	}
}

func (t *Table) foe() command {
	made := command{"type": oneOf(t, "foe.create", "foe.create", "foe.create", "ally.create"), "rank": "minor", "die": oneOf(t, 4, 6, 8, 10, 12)}
	switch t.random.IntN(3) {
	case 0:
		made["name"], made["rank"], made["abilities"] = t.name(), "major", command{"Black Whip": 10}
	case 1:
		made["name"], made["count"] = t.text("hounds of %s", "eel-men of %s"), 1+t.face(4)
	default:
		made["name"] = t.text("the archer of %s", "the priest of %s")
	}
	return made
}

func (t *Table) upkeep(hero *projections.Character) command {
	switch t.random.IntN(8) {
	case 0:
		return command{"type": oneOf(t, "character.kill", "character.retire"), "character": hero.Name, "text": t.sentence()}
	case 1:
		return command{"type": "character.return", "character": pick(t, t.state.Characters).Name}
	case 2:
		return command{"type": "rename", "character": hero.Name, "ability": hero.Abilities[1].Name, "to": t.text("Knife of %s")}
	case 3, 4:
		return command{"type": "map.pole", "hero": hero.Name, "x": t.face(100), "y": t.face(100)}
	}
	return command{"type": "sheet.correct", "character": hero.Name, "reason": t.text("forgotten at %s"), "tokens": t.face(3)}
}

func (t *Table) intent() string {
	return t.text("hold the bridge of %s", "I break the seal of %s", "Do I reach %s, or fall?")
}

func (t *Table) declaration(heroes []*projections.Character) command {
	t.random.Shuffle(len(heroes), func(i, j int) { heroes[i], heroes[j] = heroes[j], heroes[i] })
	kind := oneOf(t, events.Dangerous, events.Competing, events.Fighting, events.Fighting, events.Lore)
	declared := command{"type": "conflict.declare", "kind": kind, "heroes": []string{heroes[0].Name}}
	if kind == events.Lore {
		declared["subject"] = t.text("the idol of %s")
		return declared
	}
	if kind != events.Fighting {
		declared["stakes"] = t.intent()
	}
	if t.chance(3) {
		declared["heroes"] = []string{heroes[0].Name, heroes[1].Name}
	}
	others := t.able(false)
	if ally := pick(t, others); ally.Ally {
		declared["allies"] = []command{{"name": ally.Name}}
	}
	declared["foe_dice"] = oneOf(t, "server", "server", "table")
	switch {
	case kind == events.Dangerous:
	case t.chance(5):
		declared["rivals"], declared["direct"] = []string{heroes[2].Name}, oneOf(t, "heroes", "rivals", "both")
	default:
		foe := pick(t, others)
		declared["foes"] = []command{{"name": foe.Name, "abilities": t.someAbilities(foe), "hampered": t.someInjuries(foe)}}
		declared["intent"], declared["harm"] = t.text("drag them off to %s"), !t.chance(4)
	}
	return declared
}

func (t *Table) someAbilities(c *projections.Character) []string {
	var chosen []string
	for _, ability := range c.Abilities {
		if t.chance(2) {
			chosen = append(chosen, ability.Name)
		}
	}
	return chosen
}

func (t *Table) someInjuries(c *projections.Character) []command {
	var chosen []command
	for _, injury := range c.Injuries {
		if t.chance(5) {
			chosen = append(chosen, command{"injury": injury.ID, "text": t.text("It aches as it did at %s.")})
		}
	}
	return chosen
}

func (t *Table) inConflict(conflict *projections.Conflict) command {
	hero := t.state.Character(pick(t, conflict.Rollers()))
	switch {
	case !conflict.Fallen && t.chance(20):
		return command{"type": "conflict.cancel", "reason": t.text("never mind %s")}
	case !conflict.Fallen && t.chance(8):
		return command{"type": oneOf(t, "conflict.join", "conflict.leave"), "character": t.anyone()}
	case !conflict.Fallen:
		return t.choice(conflict, hero)
	case conflict.Outcome == nil:
		return t.opposition(conflict)
	case hero.Tokens > 0 && !conflict.Spent && t.chance(3):
		return command{"type": "conflict.reroll", "hero": hero.Name, "nonce": t.name()}
	case conflict.Degrees+conflict.Free > 0 && !t.chance(8):
		return t.spend(conflict)
	case t.chance(2):
		return command{"type": "conflict.close", "injuries": []command{{"hero": hero.Name, "text": t.wound()}}}
	}
	return command{"type": "conflict.close"}
}

func (t *Table) wound() string { return t.text("a cut from %s", "the brand of %s") }

func (t *Table) choice(conflict *projections.Conflict, hero *projections.Character) command {
	chosen := command{"type": "conflict.roll", "hero": hero.Name, "attribute": "sorcerer", "abilities": t.someAbilities(hero), "nonce": t.name()}
	// Any choice since the declaration makes this out of date.
	if conflict.Seq%2 == 0 {
		chosen["saw"] = conflict.Seq
	}
	if len(hero.Bonuses) > 0 && t.chance(2) {
		chosen["bonuses"] = []string{pick(t, hero.Bonuses).For}
	}
	if conflict.Kind != events.Lore {
		chosen["attribute"], chosen["against_trait"], chosen["hampered"] = oneOf(t, "warrior", "sorcerer", "explorer"), t.chance(6), t.someInjuries(hero)
	}
	if conflict.Kind == events.Fighting {
		chosen["intent"], chosen["harm"] = t.intent(), !t.chance(4)
	}
	switch t.random.IntN(12) {
	case 0:
		chosen["result"] = t.face(12)
	case 1, 2, 3:
		chosen["faces"] = []int{t.face(8), t.face(6)}
	}
	return chosen
}

func (t *Table) opposition(conflict *projections.Conflict) command {
	faces, results := map[string][]int{}, map[string]int{}
	for _, force := range conflict.Forces() {
		c := t.state.Character(force.Character)
		if t.chance(8) {
			results[c.Name] = t.face(c.Die)
			continue
		}
		for _, sides := range append(slices.Repeat([]int{c.Die}, force.Count), force.Abilities...) {
			faces[c.Name] = append(faces[c.Name], t.face(sides))
		}
	}
	return command{"type": "conflict.oppose", "faces": faces, "results": results}
}

func (t *Table) spend(conflict *projections.Conflict) command {
	target := pick(t, conflict.Rollers())
	if forces := conflict.Forces(); len(forces) > 0 {
		target = pick(t, forces).Character
	}
	spent := oneOf(t,
		command{"on": "fact", "text": t.sentence()},
		command{"on": "lore", "text": t.sentence(), "source": t.text("a song from %s")},
		command{"on": "bonus", "for": oneOf(t, "crossing the pass", t.text("finding %s"))},
		command{"on": "take_out", "target": target, "kill": t.chance(2), "text": oneOf(t, "", t.sentence())},
		command{"on": "injure", "target": target, "text": t.wound()},
		command{"on": "block"},
	)
	spent["type"] = "conflict.spend"
	return spent
}

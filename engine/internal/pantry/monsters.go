package pantry

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/engine/internal/pantry/game"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/text/names"
	"github.com/skald-journal/skald/internal/text/prose"
	"github.com/skald-journal/skald/projections"
)

type createMonster struct {
	game.Input
	decide.Persona
	Count       int            `json:"count,omitempty" min:"1" max:"30" doc:"Several are numbered, so name one: goblin, not goblins."`
	HitDice     int            `json:"hit_dice,omitempty" min:"1" max:"30" doc:"1 if left out."`
	HitDie      int            `json:"hit_die,omitempty" min:"2" max:"20" form:"more" doc:"Its sides; 8 if left out."`
	HP          int            `json:"hp,omitempty" min:"1" max:"1000" form:"more" label:"Hit points" doc:"Rolled if left out."`
	ArmourClass int            `json:"armour_class,omitempty" min:"10" max:"30" doc:"Without gear. Higher is better; 10 if left out."`
	Attack      string         `json:"attack,omitempty" max:"100" doc:"Such as bite or rusty spear."`
	Damage      string         `json:"damage,omitempty" max:"20" format:"dice" doc:"Such as d8 or 2d4+1; d6 if left out."`
	Morale      int            `json:"morale,omitempty" min:"2" max:"12" doc:"From 2 to 12, which never breaks; 7 if left out."`
	Save        int            `json:"save,omitempty" min:"2" max:"20" form:"more"`
	Leader      bool           `json:"leader,omitempty" form:"more"`
	Abilities   map[string]int `json:"abilities,omitempty" doc:"Scores of 3 to 18, where it is not average."`
	Open        bool           `json:"open,omitempty" form:"more" label:"Show its hit points to everyone"`
	Outfit
}

func (m *createMonster) Play(g *game.Game) error {
	species, err := decide.CleanName(m.Name)
	if err != nil {
		return err
	}
	items, err := m.knownItems(g)
	if err := cmp.Or(err, vetAbilities(m.Abilities, 1, 30)); err != nil {
		return err
	}
	if m.Attack+m.Damage != "" {
		natural := game.Complete(g.Recognise(events.Item{Name: cmp.Or(m.Attack, "blows"), Kind: game.Weapon, Damage: m.Damage}))
		natural.Damage, natural.Ammunition = cmp.Or(natural.Damage, "d6"), ""
		items = slices.Insert(items, 0, natural)
	}
	var band []*game.Creature
	for i, name := range m.names(g.State, species) {
		asked := m.Persona
		asked.Name = name
		persona, err := g.Decision().NewPersona(asked, names.LooksProper(species))
		if err != nil {
			return err
		}
		made := &events.CreatureCreated{Persona: persona, Kind: events.KindMonster}
		if persona.Name != species {
			made.Species, made.Ordinal, made.Of = species, i+1, max(m.Count, 1)
		}
		band = append(band, g.Make(made))
	}
	for _, c := range band {
		c.Class, c.Band, c.Veiled = species, band[0].ID, !m.Open && !g.State.Pantry.OpenMonsters
		m.fill(g, c, items)
	}
	return nil
}

// names gives each of several, or a second of its kind, the lowest number that is free.
func (m *createMonster) names(state *projections.State, species string) (free []string) {
	namesake := state.FindCharacter(species)
	kin := namesake
	if kin == nil && m.Count <= 1 {
		kin = state.FindCharacter(species + " 1")
	}
	if m.Count <= 1 && (kin == nil || kin.Kind != events.KindMonster) {
		return []string{m.Name}
	}
	count, numberOf := max(m.Count, 1), names.Numbering(species)
	taken := make([]bool, 2+len(state.Characters)+count)
	for _, character := range state.Characters {
		if number := numberOf(character.Name); number < len(taken) {
			taken[number] = true
		}
	}
	for number := game.Either(namesake == nil, 1, 2); len(free) < count; number++ {
		if !taken[number] {
			free = append(free, fmt.Sprintf("%s %d", species, number))
		}
	}
	return free
}

func (m *createMonster) fill(g *game.Game, c *game.Creature, items []events.Item) {
	c.Level, c.HitDie, c.Hide, c.Morale = max(m.HitDice, 1), cmp.Or(m.HitDie, 8), max(m.ArmourClass-10, 0), cmp.Or(m.Morale, 7)
	c.Save, c.Leader, c.Station, c.Abilities = cmp.Or(m.Save, game.SaveAt(15, c.Level)), m.Leader, m.Station, maps.Clone(m.Abilities)
	learn(c, m.Spells...)
	g.Veil(c)
	if m.HP > 0 {
		g.SetHitDice(c, game.ShareOut(m.HP, c.Level))
	} else {
		dice := g.Dice(game.ForHitPoints, c, c.Level, c.HitDie)
		g.Say(c, "Hit points of %s: %dd%d (%s) = %d.", c.Name, c.Level, c.HitDie, game.Faces(dice), game.Total(dice))
		g.SetHitDice(c, dice)
	}
	for _, item := range items {
		g.Gain(c, item)
	}
}

// Moves asks for hit dice under any rules, since a monster always rolls them.
func (*createMonster) Moves(g *game.Game, _ *game.Creature, plain decide.Move) []decide.Move {
	plain.Fields = append(plain.Fields, decide.Askable(g.FaceField(game.ForHitPoints).Folded())...)
	if !g.State.Pantry.OpenMonsters {
		plain.Partly = true
		plain.Seen = "Everyone sees the monsters, with their armour and gear. Only the GM sees their hit points, unless you show them."
	}
	return []decide.Move{plain}
}

func (*correctSheet) Seen(_ *game.Game, c *game.Creature) (string, bool) {
	return prose.When(c.Veiled, "Everyone sees this, but for the hit points, which stay the GM's unless you show them."), c.Veiled
}

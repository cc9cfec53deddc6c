package pantry

import (
	"cmp"

	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/engine/internal/pantry/game"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/text/prose"
)

type correctSheet struct {
	game.Input
	decide.Correction `form:"-"`
	HP                *int               `json:"hp,omitempty" min:"-1000" max:"1000" label:"Hit points"`
	MaxHP             int                `json:"max_hp,omitempty" min:"1" max:"1000" label:"Most hit points"`
	Down              *bool              `json:"down,omitempty" form:"-" doc:"Left out, it follows the hit points."`
	Level             int                `json:"level,omitempty" min:"1" max:"30" form:"more"`
	XP                *int               `json:"xp,omitempty" min:"0" label:"Experience"`
	Coins             *int               `json:"coins,omitempty" min:"0"`
	Haul              *int               `json:"haul,omitempty" min:"0" form:"more" doc:"Gold found since the last safe return."`
	Wealth            *int               `json:"wealth,omitempty" min:"0" max:"20" rule:"abstract-wealth"`
	Class             string             `json:"class,omitempty" max:"100" form:"more"`
	HitDie            int                `json:"hit_die,omitempty" min:"2" max:"20" form:"more"`
	Hide              *int               `json:"hide,omitempty" min:"0" max:"20" form:"more" doc:"Points of armour that are not gear."`
	Save              int                `json:"save,omitempty" min:"2" max:"20" form:"more"`
	Morale            int                `json:"morale,omitempty" min:"2" max:"12" form:"more"`
	Station           *int               `json:"station,omitempty" min:"0" max:"100" form:"more"`
	Abilities         map[string]int     `json:"abilities,omitempty" doc:"On the scale that the sheet has."`
	Traits            []string           `json:"traits,omitempty" max:"12" form:"more"`
	Skills            []string           `json:"skills,omitempty" max:"12" form:"more"`
	Gear              []events.Item      `json:"gear,omitempty" max:"60" doc:"The whole list, as are spells and conditions."`
	Spells            []events.Spell     `json:"spells,omitempty" max:"30"`
	Conditions        []events.Condition `json:"conditions,omitempty" max:"30"`
	Open              bool               `json:"open,omitempty" form:"more" label:"Show its hit points to everyone"`
}

func (s *correctSheet) Play(g *game.Game) error {
	c, err := g.Find(s.Character)
	if err != nil {
		return err
	}
	_, corrected, err := s.Begin(g.Decision())
	if err != nil {
		return err
	}
	gear, err := Outfit{Items: s.Gear}.items()
	err = cmp.Or(err, vetAbilities(s.Abilities, game.Either(c.Scale == "", 0, -10), 30), vetWords("traits", s.Traits), vetWords("skills", s.Skills))
	if err != nil {
		return err
	}
	g.Announce(corrected)
	if c.Veiled = c.Veiled && !s.Open; s.HP != nil || s.MaxHP > 0 {
		g.Veil(c)
	}
	c.Level, c.Class, c.HitDie = cmp.Or(s.Level, c.Level), cmp.Or(s.Class, c.Class), cmp.Or(s.HitDie, c.HitDie)
	c.Save, c.Morale = cmp.Or(s.Save, c.Save), cmp.Or(s.Morale, c.Morale)
	for held, given := range map[*int]*int{&c.XP: s.XP, &c.Coins: s.Coins, &c.Haul: s.Haul, &c.Wealth: s.Wealth, &c.Hide: s.Hide, &c.Station: s.Station} {
		*held = *cmp.Or(given, held)
	}
	for ability, value := range s.Abilities {
		c.SetAbility(ability, value)
	}
	c.Traits, c.Skills = game.Either(s.Traits != nil, s.Traits, c.Traits), game.Either(s.Skills != nil, s.Skills, c.Skills)
	c.Conditions = game.Either(s.Conditions != nil, s.Conditions, c.Conditions)
	if s.Spells != nil {
		c.Spells = nil
		learn(c, s.Spells...)
	}
	if s.Gear != nil {
		c.Gear = nil
		for _, item := range gear {
			g.Gain(c, item)
		}
	}
	s.correctHealth(g, c)
	g.Refresh(c)
	return nil
}

func (s *correctSheet) correctHealth(g *game.Game, c *game.Creature) {
	if s.MaxHP > 0 {
		g.SetHitDice(c, game.ShareOut(s.MaxHP, c.Level))
	}
	if s.HP != nil {
		c.HP, c.Felling, c.Down = min(*s.HP, c.MaxHP), nil, *s.HP <= 0
	}
	c.Down = *cmp.Or(s.Down, &c.Down)
}

func (*correctSheet) OnMonsters() {}

func (*correctSheet) Moves(_ *game.Game, c *game.Creature, plain decide.Move) []decide.Move {
	plain.Command["character"], plain.Fields = c.ID, append(decide.CorrectionFields(), plain.Fields...)
	for _, ability := range c.Listed() {
		plain.Fields = append(plain.Fields, decide.Number.Ask("abilities."+ability, prose.Capitalise(ability)).Folded())
	}
	return []decide.Move{plain}
}

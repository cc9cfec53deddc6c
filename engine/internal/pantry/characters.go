package pantry

import (
	"cmp"
	"maps"
	"slices"

	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/engine/internal/pantry/game"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/internal/text/names"
	"github.com/skald-journal/skald/internal/text/prose"
)

var characterCommands = []game.Spec{
	game.Define[createAdventurer](game.Spec{
		Type: "adventurer.create", Label: "Make an adventurer", Group: decide.GroupCast,
		Summary:   "Make a player character. The rules in force roll whatever they decide.",
		RareRolls: []string{game.ForAbilities, game.ForHitPoints, "gear", "luck"},
	}),
	game.Define[createHireling](game.Spec{
		Type: "hireling.create", Label: "Take on a hireling", Group: decide.GroupCast,
		Summary: "Make a follower who fights for the party, earns no experience, and can lose heart.", RareRolls: []string{game.ForHitPoints},
	}),
	game.Define[createMonster](game.Spec{
		Type: "monster.create", Label: "Make monsters", Group: decide.GroupCast, Access: decide.GMOnly,
		Summary: "Make one monster, or several of a kind. Only the GM sees their hit points.",
	}),
	game.Define[correctSheet](game.Spec{
		Type: "sheet.correct", Label: "Correct the sheet", Access: decide.GMOnly, When: game.AtAnyTime,
		Summary: "Change a sheet directly, with a reason that the audit shows. What is left out stays as it is.",
	}),
}

// Outfit is what any character may start with.
type Outfit struct {
	Gear    []string       `json:"gear,omitempty" max:"30" doc:"Items by name. Those on the price list come with their figures."`
	Items   []events.Item  `json:"items,omitempty" max:"60" doc:"Items with figures of their own."`
	Spells  []events.Spell `json:"spells,omitempty" max:"30" doc:"Left out, those of the class."`
	Station int            `json:"station,omitempty" min:"0" max:"100" form:"more" doc:"Social rank: the higher, the grander."`
}

// knownItems returns the gear and then the items, which may go by other names than the price list's.
func (o Outfit) knownItems(g *game.Game) ([]events.Item, error) {
	var named Outfit
	for _, name := range o.Gear {
		named.Items = append(named.Items, g.Recognise(events.Item{Name: name}))
	}
	for _, item := range o.Items {
		named.Items = append(named.Items, g.Recognise(item))
	}
	return named.items()
}

// items completes the items alone, as they are written.
func (o Outfit) items() (items []events.Item, err error) {
	items = slices.Clone(o.Items)
	if len(items) > game.MaxItems {
		return nil, problem.Refuse("too_many", "A sheet holds %d kinds of item.", game.MaxItems)
	}
	for i, item := range items {
		if _, err := decide.CleanName(item.Name); err != nil {
			return nil, inField("gear", err)
		}
		items[i] = game.Complete(item)
	}
	return items, nil
}

func learn(c *game.Creature, spells ...events.Spell) {
	for _, spell := range spells {
		spell.Uses = max(spell.Uses, 1)
		if known := c.Spell(spell.Name); known != nil {
			*known = spell
		} else {
			c.Spells = append(c.Spells, spell)
		}
	}
}

func vetAbilities(given map[string]int, least, most int) error {
	for _, ability := range slices.Sorted(maps.Keys(given)) {
		if !slices.Contains(game.AllAbilities, ability) {
			return problem.Refuse("no_such_ability", "There is no ability %.40q. They are %s.", ability, names.List(game.AllAbilities, "and"))
		}
		if given[ability] < least || given[ability] > most {
			return problem.Refuse("out_of_range", "[[%q|%s]] must be from %d to %d, not %d.", "abilities."+ability, prose.Capitalise(ability), least, most, given[ability])
		}
	}
	return nil
}

// inField names the field at fault, for a programmer in the sentence and for a person by its label.
func inField(field string, err error) error { return problem.In(field, problem.OfCommand(field, err)) }

func vetWords(field string, listed []string) error {
	for _, word := range listed {
		if _, err := decide.CleanName(word); err != nil {
			return inField(field, err)
		}
	}
	return nil
}

type createAdventurer struct {
	game.Input
	decide.Persona
	Class     string         `json:"class,omitempty" max:"100" doc:"Left out, the one that suits the abilities."`
	Ancestry  string         `json:"ancestry,omitempty" max:"100" form:"more"`
	Level     int            `json:"level,omitempty" min:"1" max:"30" form:"gm"`
	HitDie    int            `json:"hit_die,omitempty" min:"2" max:"20" form:"more" doc:"For a class of your own."`
	Abilities map[string]int `json:"abilities,omitempty" doc:"Scores of 3 to 18, if no rule rolls them. Any left out is 10."`
	Traits    []string       `json:"traits,omitempty" max:"12" form:"more"`
	Skills    []string       `json:"skills,omitempty" max:"12" form:"more" doc:"Skills, or a trade or background."`
	Outfit
	Coins     int  `json:"coins,omitempty" min:"0" form:"more"`
	HP        int  `json:"hp,omitempty" min:"1" max:"1000" form:"gm" label:"Hit points"`
	XP        int  `json:"xp,omitempty" min:"0" form:"gm" label:"Experience"`
	AsWritten bool `json:"as_written,omitempty" form:"gm" doc:"Copy a sheet made elsewhere: no rule rolls its abilities or gear."`
}

func (a *createAdventurer) Play(g *game.Game) error {
	persona, err := g.Decision().NewPersona(a.Persona, true)
	if err != nil {
		return err
	}
	items, err := a.knownItems(g)
	if err := cmp.Or(err, a.vet(g)); err != nil {
		return err
	}
	made := &events.CreatureCreated{Persona: persona, Kind: events.KindAdventurer, Class: game.FindClass(a.Class).Name}
	c := g.Make(made)
	c.Level, c.XP, c.Coins, c.Ancestry, c.Station = max(a.Level, 1), a.XP, a.Coins, a.Ancestry, a.Station
	c.Traits, c.Skills = a.Traits, a.Skills
	a.giveAbilities(g, c)
	class := game.FindClass(a.Class)
	if a.Class == "" {
		class = slices.MaxFunc(game.Classes, func(x, y game.Class) int { return c.Score(x.Prime) - c.Score(y.Prime) })
	}
	c.Class, c.HitDie, c.Save = class.Name, cmp.Or(a.HitDie, class.HitDie), game.SaveAt(class.Save, c.Level)
	learn(c, game.Either(a.Spells != nil, a.Spells, class.Spells)...)
	giveHitPoints(g, c, a.HP)
	if !a.AsWritten {
		for rule := range game.Each[game.Outfitter](g) {
			rule.Outfit(g, c, a.Gear)
			items = items[len(a.Gear):]
		}
	}
	for _, item := range items {
		g.Gain(c, item)
	}
	g.Refresh(c)
	g.Decision().Enter(c.ID)
	return nil
}

func (a *createAdventurer) vet(g *game.Game) error {
	if err := cmp.Or(vetAbilities(a.Abilities, 1, 30), vetWords("traits", a.Traits), vetWords("skills", a.Skills)); err != nil {
		return err
	}
	if !g.IsGM() && (a.AsWritten || a.Level > 1 || a.HP+a.XP > 0) {
		return decide.OnlyGM("copy a sheet as written, or set its level, hit points or experience")
	}
	if a.AsWritten {
		return nil
	}
	for rule := range game.Each[game.Generator](g) {
		if err := rule.VetAbilities(g, a.Abilities); err != nil {
			return err
		}
	}
	for rule := range game.Each[game.Outfitter](g) {
		if !g.IsGM() && (len(a.Items) > 0 || a.Coins > 0) {
			return g.Refuse("outfit_is_ruled", "A new adventurer's items and coins are not the player's to write.")
		}
		if err := rule.VetOutfit(g, a.Class, a.Gear); err != nil {
			return err
		}
	}
	return nil
}

func (a *createAdventurer) giveAbilities(g *game.Game, c *game.Creature) {
	for _, ability := range game.SixAbilities {
		c.SetAbility(ability, game.AverageScore)
	}
	maps.Copy(c.Abilities, a.Abilities)
	if a.AsWritten {
		return
	}
	for rule := range game.Each[game.Generator](g) {
		rule.Generate(g, c, a.Abilities)
	}
	for rule := range game.Each[game.Raiser](g) {
		rule.Raise(g, c)
	}
}

// giveHitPoints gives those that were written, or else has the rules decide.
func giveHitPoints(g *game.Game, c *game.Creature, written int) {
	g.Refresh(c)
	if written > 0 {
		g.SetHitDice(c, game.ShareOut(written, c.Level))
	} else {
		g.GrowHitDice(c)
	}
}

type createHireling struct {
	game.Input
	decide.Persona
	Trade  string `json:"trade,omitempty" max:"100" doc:"Such as porter or torchbearer."`
	Level  int    `json:"level,omitempty" min:"1" max:"30" form:"gm"`
	Morale int    `json:"morale,omitempty" min:"2" max:"12" form:"more" doc:"From 2 to 12; 7 if left out."`
	HP     int    `json:"hp,omitempty" min:"1" max:"1000" form:"gm" label:"Hit points"`
	Outfit
}

func (h *createHireling) Play(g *game.Game) error {
	if !g.IsGM() && (h.Level > 1 || h.HP > 0) {
		return decide.OnlyGM("set a hireling's level or hit points")
	}
	persona, err := g.Decision().NewPersona(h.Persona, names.LooksProper(h.Name))
	if err != nil {
		return err
	}
	items, err := h.knownItems(g)
	if err != nil {
		return err
	}
	c := g.Make(&events.CreatureCreated{Persona: persona, Kind: events.KindHireling, Class: h.Trade})
	c.Class, c.Level, c.HitDie, c.Morale, c.Station = h.Trade, max(h.Level, 1), 6, cmp.Or(h.Morale, 7), h.Station
	c.Save = game.SaveAt(16, c.Level)
	for _, ability := range game.SixAbilities {
		c.SetAbility(ability, game.AverageScore)
	}
	learn(c, h.Spells...)
	giveHitPoints(g, c, h.HP)
	for _, item := range items {
		g.Gain(c, item)
	}
	g.Decision().Enter(c.ID)
	return nil
}

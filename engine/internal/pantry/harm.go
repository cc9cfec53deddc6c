package pantry

import (
	"cmp"

	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/engine/internal/pantry/game"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/problem"
)

var harmCommands = []game.Spec{
	game.Define[dealDamage](game.Spec{
		Type: "damage.deal", Label: "Trap, fall or poison", Group: game.GroupHarm, Access: decide.GMOnly, RareRolls: []string{game.ForDamage, game.ForSave},
		Summary: "Deal damage, a condition or death that no attack causes. It passes through the rules as a hit does.",
	}),
	game.Define[heal](game.Spec{
		Type: "healing.give", Label: "Heal", Group: game.GroupHarm, Access: decide.GMOnly, RareRolls: []string{game.ForHealing},
		Summary: "Give back hit points, and bring round whoever is down.",
	}),
	game.Define[liftCondition](game.Spec{Type: "condition.lift", Label: "Lift a condition", Access: decide.GMOnly, Summary: "Take a condition off a sheet."}),
	game.Define[castSpell](game.Spec{
		Type: "spell.cast", Label: "Cast a spell", When: game.BetweenFights, RareRolls: []string{game.ForDamage, game.ForHealing, game.ForSave},
		Summary: "Cast a spell outside a fight. In one, it is a fighter's deed.",
	}),
}

type dealDamage struct {
	game.Input
	Characters []string          `json:"characters" max:"60" pick:"anyone"`
	Cause      string            `json:"cause" max:"200" doc:"Such as a pit, or the spider's venom."`
	Damage     string            `json:"damage,omitempty" max:"20" format:"dice" doc:"Such as 2d6, or 3."`
	Harm       string            `json:"harm,omitempty" enum:"sharp,blunt,piercing,fire" form:"more"`
	Save       string            `json:"save,omitempty" enum:"negates,halves" label:"A saving throw"`
	Bonus      int               `json:"bonus,omitempty" min:"-20" max:"20" form:"more" doc:"To the saving throw."`
	Condition  *events.Condition `json:"condition,omitempty" form:"more"`
	Deadly     bool              `json:"deadly,omitempty" form:"more" doc:"It kills outright."`
}

func (h *dealDamage) Play(g *game.Game) error {
	if h.Damage == "" && h.Condition == nil && !h.Deadly {
		return decide.Missing("damage", "give damage, a condition, or deadly")
	}
	targets, err := g.Several(h.Characters)
	for _, c := range targets {
		b := g.Deal(game.SourceHazard, nil, c, h.Damage)
		b.Text, b.Harm, b.Save, b.Bonus, b.Condition, b.Deadly = h.Cause, h.Harm, h.Save, h.Bonus, h.Condition, h.Deadly
	}
	return err
}

type heal struct {
	game.Input
	Characters []string `json:"characters" max:"60" pick:"anyone"`
	Amount     string   `json:"amount" max:"20" format:"dice" doc:"Such as d6+1, or 3."`
	Cause      string   `json:"cause,omitempty" max:"200"`
}

func (h *heal) Play(g *game.Game) error {
	targets, err := g.Several(h.Characters)
	for _, c := range targets {
		g.Heal(c, g.Throw(game.ForHealing, c, h.Amount, "Healing for "+c.Name), nil, h.Cause)
	}
	return err
}

type liftCondition struct {
	game.Input
	Character string `json:"character" max:"100"`
	Condition string `json:"condition" max:"100" pick:"condition"`
}

func (l *liftCondition) Play(g *game.Game) error {
	c, err := g.Living(l.Character)
	if err != nil {
		return err
	}
	if !c.Lift(l.Condition) {
		return problem.Refuse("no_such_condition", "%s is not [[%.100q|%.100[2]s]].", c.Name, l.Condition)
	}
	g.Happen("condition", c, "was no longer %s", l.Condition)
	g.Refresh(c)
	return nil
}

func (*liftCondition) OnMonsters() {}

type castSpell struct {
	game.Input
	Character string   `json:"character" max:"100"`
	Spell     string   `json:"spell" max:"100" pick:"spell"`
	Targets   []string `json:"targets,omitempty" max:"20" pick:"anyone" doc:"Left out, the caster, unless the spell is harmful."`
	Spend     int      `json:"spend,omitempty" min:"0" max:"100" rule:"hit-points-as-resource" doc:"Hit points to spend in place of a use."`
	Text      string   `json:"text,omitempty" form:"more"`
}

func (s *castSpell) Play(g *game.Game) error {
	return performNow(g, s.Character, s.Targets, events.Deed{Do: game.DoCast, With: s.Spell, Text: s.Text, Edge: events.Edge{Spend: s.Spend}})
}

// performNow carries out a deed outside a fight.
func performNow(g *game.Game, actor string, targets []string, deed events.Deed) error {
	d, err := lookUpDeed(g, actor, targets, deed)
	if err != nil {
		return err
	}
	if err := g.VetDeed(d); err != nil {
		return err
	}
	g.Perform(d)
	return nil
}

func lookUpDeed(g *game.Game, actor string, targets []string, deed events.Deed) (*game.Deed, error) {
	c, err := g.Able(actor)
	if err != nil {
		return nil, err
	}
	on, err := g.Several(targets)
	if err := cmp.Or(err, g.VetDeedName(deed.Do)); err != nil {
		return nil, err
	}
	deed.Character, deed.Targets, deed.Finishing = c.ID, game.IDs(on), len(on) == 1 && on[0].Down
	return g.Deed(deed), nil
}

package rules

import (
	"errors"
	"strconv"
	"strings"

	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/engine/internal/pantry/game"
)

func init() {
	game.Register(game.Entry{
		ID: "encounter-tables", Name: "Encounter tables", Chapter: game.Simulation, PeaceRolls: list("encounter"),
		Summary: "A die says whether the party meets anything, and a table says what, however dangerous. A line that begins with dice has its number rolled.",
		Commands: []game.Spec{game.Define[checkEncounter](game.Spec{
			Type: "encounter.check", Label: "Check for an encounter", Group: game.GroupExploring, Access: decide.GMOnly, When: game.BetweenFights,
			Summary: "Roll for whether the party meets something, and what.", Rolls: list("encounter"),
		})},
	}, &encounterTables{
		Sides: 6, Chance: 1,
		Dungeon: list("d6 grave rats", "d4 goblin scavengers", "a lost lamplighter", "a cold draught that snuffs flames", "2d4 restless skeletons", "a young cave wyrm"),
		Wilds:   list("d6 lean wolves", "a tinker with a lame mule", "2d4 toll-takers with no bridge", "a sudden fog", "d4 pilgrims", "a hill giant, asleep"),
	})
}

type encounterTables struct {
	Sides   int      `json:"sides" min:"2" max:"20" doc:"The die of the check."`
	Chance  int      `json:"chance" min:"1" max:"20" doc:"This face or lower is an encounter."`
	Dungeon []string `json:"dungeon" doc:"What may be met while exploring."`
	Wilds   []string `json:"wilds" doc:"What may be met while travelling."`
}

func (r *encounterTables) Validate() error {
	if len(r.Dungeon) == 0 || len(r.Wilds) == 0 || r.Chance > r.Sides {
		return errors.New(`each table needs a line, and "chance" may not be above "sides"`)
	}
	return nil
}

// An encounterReader reads more into the die of an encounter check.
type encounterReader interface {
	readEncounterDie(g *game.Game, party []*game.Creature, activity string, face int)
}

// check rolls for an encounter, and reports whether there is one. With no table it uses the one for the activity.
func (r *encounterTables) check(g *game.Game, party []*game.Creature, activity string, table []string) bool {
	defer g.Under("encounter-tables")()
	face := g.Die("encounter", nil, r.Sides)
	g.Say(nil, "Encounter check: d%d (%d), with an encounter on %d or less.", r.Sides, face, r.Chance)
	g.Judged(game.Binomial(1, r.Sides, r.Sides-r.Chance, 1), face > r.Chance)
	for rule := range game.Each[encounterReader](g) {
		rule.readEncounterDie(g, party, activity, face)
	}
	if face <= r.Chance {
		r.meet(g, activity, table)
	}
	return face <= r.Chance
}

func (r *encounterTables) meet(g *game.Game, activity string, table []string) {
	if len(table) == 0 {
		table = game.Either(activity == game.Travel, r.Wilds, r.Dungeon)
	}
	line := 1
	if len(table) > 1 {
		line = g.Die("encounter", nil, len(table))
	}
	met := table[line-1]
	g.Say(nil, "Line %d of %d: %s.", line, len(table), met)
	if dice, what, _ := strings.Cut(met, " "); what != "" && game.VetFormula("", dice) == nil {
		number := max(g.Throw("encounter", nil, dice, "How many"), 1)
		met = game.Either(number == 1, "one of the "+what, strconv.Itoa(number)+" "+what)
	}
	g.Happen("encounter", nil, "the party came upon %s", met)
}

type checkEncounter struct {
	game.Input
	Overland bool     `json:"overland,omitempty" label:"The party is travelling"`
	Certain  bool     `json:"certain,omitempty" label:"Skip the check: something comes"`
	Table    []string `json:"table,omitempty" form:"more" doc:"A table for this place alone."`
	Secret   bool     `json:"secret,omitempty" form:"more"`
}

func (c *checkEncounter) Play(g *game.Game) error {
	rule, activity := game.Settings[*encounterTables](g), game.Either(c.Overland, game.Travel, game.Explore)
	if c.Certain && len(c.Table) == 1 {
		return g.Refuse("no_doubt", "A table of one line leaves nothing to roll.")
	}
	for range game.Each[encounterReader](g) {
		if c.Secret && !c.Certain {
			return g.Refuse("secret_spends", "The check cannot be secret, since its die also uses up supplies.")
		}
	}
	if g.Hide(c.Secret); c.Certain {
		rule.meet(g, activity, c.Table)
	} else {
		rule.check(g, g.Present(), activity, c.Table)
	}
	return nil
}

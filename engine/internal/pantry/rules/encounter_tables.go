package rules

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/engine/internal/pantry/game"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/internal/text/names"
)

func init() {
	game.Register(game.Entry{
		ID: "encounter-tables", Name: "Encounter tables", Chapter: game.Simulation, PeaceRolls: list("encounter"),
		Summary: "A die says whether the party meets anything, and a table says what, however dangerous. A line that begins with dice has its number rolled.",
		Commands: []game.Spec{game.Define[checkEncounter](game.Spec{
			Type: "encounter.check", Label: "Check for an encounter", Group: game.GroupExploring, Access: decide.GMOnly, When: game.BetweenFights,
			Summary: "Roll for whether the party meets something, and what.", Rolls: list("encounter"),
		}), game.Define[keepEncounters](game.Spec{
			Type: "encounter.keep", Label: "Keep a secret table", Group: game.GroupExploring, Access: decide.GMOnly,
			Summary: "Write an encounter table that players cannot read. A check on it shows them only the line that comes up.",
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
	Dungeon []string `json:"dungeon" doc:"What may be met while exploring. Everyone can read these."`
	Wilds   []string `json:"wilds" doc:"What may be met while travelling."`
}

func (r *encounterTables) Validate() error {
	if len(r.Dungeon) == 0 || len(r.Wilds) == 0 || r.Chance > r.Sides {
		return badSetting(`[[each table needs a line, and "chance" may not be above "sides"|Each table needs a line, and the chance may not be above the number of sides.]]`)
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
	Kept     string   `json:"kept,omitempty" max:"100" pick:"own-list" label:"A secret table" doc:"Left out, the table in the rule's settings."`
	Table    []string `json:"table,omitempty" form:"more" doc:"A table for this check alone. Everyone can read it, unless the check is secret."`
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
	table := c.Table
	if g.Hide(c.Secret); c.Kept != "" {
		if len(table) > 0 {
			return g.Refuse("two_tables", "Pick a secret table or write one, not both.")
		}
		kept := keptTable(g, c.Kept)
		if table = kept.Lines; len(table) == 0 {
			return g.Refuse("no_such_table", "There is no such secret table.")
		}
	}
	if c.Certain {
		rule.meet(g, activity, table)
	} else {
		rule.check(g, g.Present(), activity, table)
	}
	return nil
}

func (*checkEncounter) Choices(g *game.Game, _ *game.Creature) (options []decide.Option) {
	for _, kept := range g.State.Pantry.Encounters {
		options = append(options, decide.Option{Value: kept.ID, Label: kept.Name})
	}
	return options
}

// keptTable returns the secret table with this name or id. It has no lines if there is none.
func keptTable(g *game.Game, ref string) events.EncountersKept {
	g.UseSecret()
	for _, kept := range g.State.Pantry.Encounters {
		if kept.ID == ref || names.Same(kept.Name, ref) {
			return kept
		}
	}
	return events.EncountersKept{}
}

type keepEncounters struct {
	game.Input
	Name    string   `json:"name" max:"100" doc:"Such as the flooded crypt."`
	Lines   []string `json:"lines,omitempty" label:"What may be met" doc:"One to a line, such as 2d4 drowned monks."`
	Replace bool     `json:"replace,omitempty" form:"-" doc:"Take the place of the table of this name. With no lines, put it away."`
}

func (k *keepEncounters) Play(g *game.Game) error {
	const most = 20
	kept, d := keptTable(g, k.Name), g.Decision()
	switch exists := kept.ID != ""; {
	case len(k.Lines) == 1, len(k.Lines) == 0 && (!exists || !k.Replace), slices.Contains(k.Lines, ""):
		return g.Refuse("bad_table", "A table needs at least two lines, and none that is empty.")
	case exists && !k.Replace:
		return problem.Offer(g.Refuse("name_taken", "There is already a table called %q.", k.Name), "Replace it", map[string]any{"replace": true})
	case !exists && len(g.State.Pantry.Encounters) >= most:
		return g.Refuse("too_many", "There may be %d secret tables at a time.", most)
	}
	g.TellOnly(d.Audience(true), &events.EncountersKept{ID: cmp.Or(kept.ID, d.NextID()), Name: cmp.Or(kept.Name, k.Name), Lines: k.Lines})
	return nil
}

func (*keepEncounters) Seen(*game.Game, *game.Creature) (string, bool) {
	return "Only the GM sees this table.", false
}

// Moves adds one that opens the tables which are kept.
func (*keepEncounters) Moves(g *game.Game, _ *game.Creature, plain decide.Move) []decide.Move {
	plain.Fields[1].Required = true
	which := decide.Choice.Ask("name", "Table").Needed()
	for _, kept := range g.State.Pantry.Encounters {
		lines := decide.Lines.Ask("lines", plain.Fields[1].Label).Like("Empty it to put the table away.").From(kept.Lines)
		which.Options = append(which.Options, decide.Option{Value: kept.Name, Label: kept.Name, Fields: []decide.Field{lines}})
	}
	change := decide.NewMove(plain.Group, "Change a secret table", "encounter.keep", decide.Settled{"replace": true}, which)
	change.Seen = plain.Seen
	return []decide.Move{plain, change}[:1+flag(len(which.Options) > 0)]
}

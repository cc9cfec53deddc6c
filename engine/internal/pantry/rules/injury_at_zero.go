package rules

import (
	"slices"

	"github.com/skald-journal/skald/engine/internal/pantry/game"
	"github.com/skald-journal/skald/events"
)

func init() {
	game.Register(game.Entry{
		ID: "injury-at-zero", Name: "Injury at zero", Chapter: game.HitPoints, Job: game.ReachingZero, Rolls: list("injury"),
		Summary: "At zero, a die plus the damage just taken picks an injury from a table, by the sort of wound. It stays until the GM lifts it; the worst kill.",
	}, &injuryAtZero{Die: "d6", Table: []injury{
		{UpTo: 5, Name: "badly winded"},
		{UpTo: 8, Harm: "fire", Name: "scarred by fire", Modifier: -1},
		{UpTo: 8, Harm: "blunt", Name: "cracked in the ribs", Modifier: -1},
		{UpTo: 8, Name: "gashed to the bone", Modifier: -1},
		{UpTo: 11, Name: "lamed", Modifier: -2},
		{UpTo: 13, Name: "maimed", Modifier: -3},
		{UpTo: 14, Name: "past all help", Fatal: true},
	}})
}

type injuryAtZero struct {
	Die   string   `json:"die" max:"20" format:"dice" doc:"Added to the damage."`
	Table []injury `json:"table" hint:"The first line that the total and the harm fit is used, or else the last." doc:"Lines of up_to, name, and any harm, modifier and fatal. The first that fits is used, or else the last."`
}

type injury struct {
	UpTo     int    `json:"up_to"`
	Harm     string `json:"harm,omitempty" enum:"sharp,blunt,piercing,fire"`
	Name     string `json:"name" max:"100" label:"Injury"`
	Modifier int    `json:"modifier,omitempty" min:"-20" max:"0"`
	Fatal    bool   `json:"fatal,omitempty"`
}

func (r *injuryAtZero) Validate() error {
	if len(r.Table) == 0 {
		return badSetting(`[["table" needs a line|The table needs a line.]]`)
	}
	return nil
}

func (r *injuryAtZero) AtZero(g *game.Game, c *game.Creature, blow events.Felling) {
	total := g.Throw("injury", c, r.Die, "Injury to "+c.Name) + blow.Damage
	line := r.Table[len(r.Table)-1]
	if i := slices.IndexFunc(r.Table, func(line injury) bool { return total <= line.UpTo && (line.Harm == "" || line.Harm == blow.Harm) }); i >= 0 {
		line = r.Table[i]
	}
	g.Say(c, "With %d damage that is %d: %s.", blow.Damage, total, line.Name)
	if line.Fatal {
		g.Kill(c, blow.By)
		return
	}
	g.KnockDown(c, blow.By)
	g.Afflict(c, events.Condition{Name: line.Name, Modifier: line.Modifier}).Kind = "injury"
}

package pantry

import (
	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/engine/internal/pantry/game"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/internal/text/prose"
)

var exploringCommands = []game.Spec{
	game.Define[passTime](game.Spec{
		Type: "time.pass", Label: "Let time pass", Group: game.GroupExploring, Access: decide.GMOnly, When: game.BetweenFights,
		Summary: "Explore for some turns, or travel for some days. An encounter stops the count.", RareRolls: []string{"encounter", "usage"},
	}),
	game.Define[rest](game.Spec{
		Type: "party.rest", Label: "Rest", Group: game.GroupExploring, Access: decide.GMOnly, When: game.BetweenFights,
		Summary: "Rest for a turn, a night or a week. A night gives back spells.", RareRolls: []string{game.ForHealing, game.ForHitPoints, "encounter", "usage"},
	}),
	game.Define[depart](game.Spec{
		Type: "party.depart", Label: "Set out", Group: game.GroupExploring, Access: decide.GMOnly, When: game.BetweenFights,
		Summary: "Begin an adventure.", RareRolls: []string{game.ForHitPoints},
	}),
	game.Define[comeBack](game.Spec{
		Type: "party.return", Label: "Return to safety", Group: game.GroupExploring, Access: decide.GMOnly, When: game.BetweenFights,
		Summary: "End an adventure. The rules in force score what was found and how far the party went.",
	}),
	game.Define[findTreasure](game.Spec{
		Type: "treasure.find", Label: "Give treasure", Group: game.GroupRewards, Access: decide.GMOnly,
		Summary: "Share out treasure, by its worth in gold. It counts as found until the party returns.",
	}),
}

// Outing is embedded in what the party does together.
type Outing struct {
	game.Input
	Text       string   `json:"text,omitempty" label:"What happens"`
	Characters []string `json:"characters,omitempty" pick:"party" form:"more" doc:"Left out, the party in the scene."`
}

type passTime struct {
	Turns int `json:"turns,omitempty" min:"1" max:"48" doc:"Ten minutes of exploring each; 1 if left out."`
	Days  int `json:"days,omitempty" min:"1" max:"30" doc:"Days of travel, in place of turns."`
	Outing
}

func (p *passTime) Play(g *game.Game) error {
	if p.Turns > 0 && p.Days > 0 {
		return problem.Refuse("turns_or_days", "Give turns or days, not both.")
	}
	party, err := g.Named(p.Characters)
	if err != nil {
		return err
	}
	for rule := range game.Each[game.MarchVetter](g) {
		for _, c := range party {
			if err := rule.VetMarch(g, c); err != nil {
				return err
			}
		}
	}
	g.PassTime(party, game.Either(p.Days > 0, game.Travel, game.Explore), max(p.Turns, p.Days, 1), p.Text)
	return nil
}

type rest struct {
	Length  string `json:"length" enum:"turn,night,week"`
	Quality int    `json:"quality,omitempty" min:"-3" max:"3" form:"more" doc:"From -3, a wet ditch, to 3, the best of beds."`
	Safe    bool   `json:"safe,omitempty" label:"In a safe, civilised place"`
	Outing
}

func (r *rest) Play(g *game.Game) error {
	party, err := g.Named(r.Characters)
	if err == nil {
		g.TakeRest(party, game.Rest{Length: r.Length, Quality: r.Quality, Safe: r.Safe}, r.Text)
	}
	return err
}

type depart struct {
	Outing
	Quality int `json:"quality,omitempty" min:"-3" max:"3" form:"more" doc:"How well they were lodged, from -3 to 3."`
}

func (p *depart) Play(g *game.Game) error {
	party, err := g.Named(p.Characters)
	if err != nil {
		return err
	}
	g.Happen("departure", nil, "the party set out").Words = p.Text
	for rule := range game.Each[game.Embarker](g) {
		for _, c := range party {
			rule.Embark(g, c, p.Quality)
		}
	}
	return nil
}

type comeBack struct {
	Outing
	Depth int `json:"depth,omitempty" min:"0" max:"100" doc:"The deepest dungeon level reached."`
	Hexes int `json:"hexes,omitempty" min:"0" max:"10000" doc:"The farthest from home, in hexes."`
}

func (b *comeBack) Play(g *game.Game) error {
	party, err := g.Named(b.Characters)
	if err != nil {
		return err
	}
	g.Happen("return", nil, "the party came safely home").Words = b.Text
	for rule := range game.Each[game.Returner](g) {
		rule.Return(g, game.Return{Party: party, Depth: b.Depth, Hexes: b.Hexes})
	}
	for _, c := range party {
		c.Haul = 0
	}
	return nil
}

type findTreasure struct {
	game.Input
	Gold       int      `json:"gold" min:"1"`
	Text       string   `json:"text,omitempty" label:"What it is"`
	Characters []string `json:"characters,omitempty" pick:"party" label:"Who carries it" doc:"Left out, the adventurers share it."`
}

func (t *findTreasure) Play(g *game.Game) error {
	party, err := g.Named(t.Characters)
	if err != nil {
		return err
	}
	if finders := game.Those(party, (*game.Creature).IsAdventurer); len(t.Characters) == 0 && len(finders) > 0 {
		party = finders
	}
	g.Happen("treasure", game.Either(len(party) == 1, party[0], nil), "%sfound treasure worth %d gold", prose.When(len(party) > 1, "the party "), t.Gold).Words = t.Text
	for i, share := range game.ShareOut(t.Gold, len(party)) {
		c := party[i]
		c.Coins, c.Haul = min(c.Coins+share, game.MaxTally), min(c.Haul+share, game.MaxTally)
		g.Refresh(c)
	}
	return nil
}

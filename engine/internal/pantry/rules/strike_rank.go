package rules

import "github.com/skald-journal/skald/engine/internal/pantry/game"

func init() {
	game.Register(game.Entry{
		ID: "strike-rank", Name: "Strike rank", Chapter: game.Initiative, Job: game.OrderingTurns,
		Summary: "A round is counted out in segments, and each declared deed comes off when its cost is reached. A cost too great for the round runs on into the next.",
		Deeds:   []*game.DeedKind{{Name: "reload", Label: "Nock or reload", With: "weapon", Fallback: true, Vet: vetReload, Do: reload}},
	}, &strikeRank{Segments: 12, Light: 4, Weapon: 6, Heavy: 8, Nock: 4, Shoot: 6, Loose: 1, Reload: 24, Cast: 10, Other: 6})
}

type strikeRank struct {
	Segments  int  `json:"segments" min:"4" max:"20" doc:"Segments in a round."`
	Again     bool `json:"again" doc:"A fighter whose deed has come off may declare another in the same round."`
	Dexterity bool `json:"dexterity" doc:"Dexterity is taken off every cost, down to 1."`
	Light     int  `json:"light" min:"1" max:"48" doc:"To strike with a light weapon."`
	Weapon    int  `json:"weapon" min:"1" max:"48" doc:"To strike with an ordinary one."`
	Heavy     int  `json:"heavy" min:"1" max:"48" doc:"To strike with a heavy one."`
	Nock      int  `json:"nock" min:"1" max:"48" doc:"To nock an arrow, added to a shot if none is nocked."`
	Shoot     int  `json:"shoot" min:"1" max:"48" doc:"To draw and shoot."`
	Loose     int  `json:"loose" min:"1" max:"48" doc:"To loose a crossbow."`
	Reload    int  `json:"reload" min:"1" max:"48" doc:"To reload one."`
	Cast      int  `json:"cast" min:"1" max:"48" doc:"To cast a spell."`
	Other     int  `json:"other" min:"1" max:"48" doc:"To do anything else."`
}

const (
	segment = "segment"
	// dueAt counts segments from the start of the fight.
	dueAt = "due at"
)

// unloaded is the mark of a weapon that has been shot.
func unloaded(d *game.Deed) string { return "unloaded " + d.Weapon().Name }

func (*strikeRank) Declaring() game.Declaring { return game.Declaring{} }

func (r *strikeRank) cost(d *game.Deed) int {
	weapon := d.Weapon()
	crank := game.Tagged(weapon, "crank")
	switch {
	case d.Do == "reload":
		return game.Either(crank, r.Reload, r.Nock)
	case d.Do == game.DoCast:
		return r.Cast
	case !d.Kind.Attacks:
		return r.Other
	case d.IsShot():
		return game.Either(crank, r.Loose, r.Shoot+d.Actor.Fighter.Marks[unloaded(d)]*r.Nock)
	case game.Tagged(weapon, "heavy"):
		return r.Heavy
	}
	return game.Either(game.Tagged(weapon, "light"), r.Light, r.Weapon)
}

func (r *strikeRank) Order(g *game.Game) {
	game.Mark(&g.Fight.Marks, segment, 0)
	for _, c := range g.Fighters() {
		if c.Fighter.Rank = 0; len(c.Fighter.Intents) > 0 {
			r.place(g, c)
		}
	}
}

// place ranks a fighter by the segment of this round on which its deed comes off, if it does in this one.
func (r *strikeRank) place(g *game.Game, c *game.Creature) {
	due := c.Fighter.Marks[dueAt] - (g.Fight.Round-1)*r.Segments
	c.Fighter.Rank, c.Fighter.Actions = -due, flag(due <= r.Segments)
}

func (r *strikeRank) Schedule(g *game.Game, d *game.Deed) {
	c := d.Actor
	cost := max(r.cost(d)-flag(r.Dexterity)*c.Modifier(game.Dexterity), 1)
	due := (g.Fight.Round-1)*r.Segments + g.Fight.Marks[segment] + cost
	game.Mark(&c.Fighter.Marks, dueAt, due)
	g.Say(c, "%s's %s costs %d, and comes off on segment %d of round %d.", c.Name, g.Term(d.Do), cost, (due-1)%r.Segments+1, (due-1)/r.Segments+1)
	r.place(g, c)
}

func (r *strikeRank) AfterTurn(g *game.Game, c *game.Creature) {
	if c.Fighter.Marks[dueAt] > 0 {
		game.Mark(&c.Fighter.Marks, dueAt, 0)
		game.Mark(&g.Fight.Marks, segment, max(-c.Fighter.Rank, 0))
		c.Fighter.Actions = flag(r.Again && -c.Fighter.Rank < r.Segments)
	}
}

func (*strikeRank) VetDeed(g *game.Game, d *game.Deed) error {
	if d.IsShot() && game.Tagged(d.Weapon(), "crank") && d.Actor.Fighter.Marks[unloaded(d)] > 0 {
		return g.Refuse("unloaded", "%s must reload first.", d.Actor.Name)
	}
	return nil
}

func (*strikeRank) Doing(_ *game.Game, d *game.Deed) {
	if d.IsShot() {
		game.Mark(&d.Actor.Fighter.Marks, unloaded(d), 1)
	}
}

func vetReload(g *game.Game, d *game.Deed) error {
	if !game.Tagged(d.Weapon(), game.Missile) || d.Actor.Fighter.Marks[unloaded(d)] == 0 {
		return g.Refuse("nothing_to_load", "%s has nothing to load.", d.Actor.Name)
	}
	return nil
}

func reload(g *game.Game, d *game.Deed) {
	game.Mark(&d.Actor.Fighter.Marks, unloaded(d), 0)
	g.Happen("reload", d.Actor, "loaded the %s", d.Weapon().Name)
}

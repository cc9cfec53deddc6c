package pantry

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/engine/internal/pantry/game"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/internal/text/names"
	"github.com/skald-journal/skald/internal/text/prose"
)

var fightCommands = []game.Spec{
	game.Define[makeChoice](game.Spec{
		Type: "choice.make", Group: game.GroupFight, When: game.AtAnyTime, Summary: "Answer the choice that play waits for.",
	}),
	game.Define[act](game.Spec{
		Type: "fight.act", Group: game.GroupFight, When: game.InAFight,
		Summary: "Choose a fighter's deed. It is carried out at once, or when the rules in force bring it up.",
	}),
	game.Define[autoplay](game.Spec{
		Type: "fight.auto", Label: "The foes attack", Group: game.GroupFight, Access: decide.GMOnly, When: game.InAFight,
		Summary: "Have every foe whose turn it is act by a simple tactic, until the round ends.", RareRolls: []string{game.ForAttack, game.ForDamage},
	}),
	game.Define[moveOn](game.Spec{
		Type: "fight.next", Label: "Resolve the round", Group: game.GroupFight, Access: decide.GMOnly, When: game.InAFight,
		Summary:   "Resolve the intents that were stated, begin a round that waits for the table's dice, or skip whoever is up.",
		RareRolls: []string{game.ForAttack, game.ForDamage},
	}),
	game.Define[startFight](game.Spec{
		Type: "fight.start", Label: "Start a fight", Group: game.GroupFight, Access: decide.GMOnly, When: game.BetweenFights,
		Summary: "Begin a fight with monsters that have been made.", RareRolls: []string{game.ForSurprise, game.ForInitiative, game.ForCard},
	}),
	game.Define[joinFight](game.Spec{
		Type: "fight.join", Label: "Add latecomers", Group: game.GroupFight, Access: decide.GMOnly, When: game.InAFight,
		Summary: "Add characters to the fight. They act from the next round.",
	}),
	game.Define[leaveFight](game.Spec{
		Type: "fight.leave", Label: "Take someone out", Group: game.GroupFight, Access: decide.GMOnly, When: game.InAFight,
		Summary: "Take characters out of the fight at once, as when they run or yield.",
	}),
	game.Define[endFight](game.Spec{
		Type: "fight.end", Label: "End the fight", Group: game.GroupFight, Access: decide.GMOnly, When: game.AtAnyTime,
		Summary: "End the fight now. It ends by itself when a side has nobody left.",
	}),
}

type startFight struct {
	game.Input
	Foes     []string `json:"foes" max:"60" pick:"monsters" doc:"By name, or all of a kind: goblin."`
	Party    []string `json:"party,omitempty" max:"60" pick:"anyone" form:"more" doc:"Left out, the party in the scene."`
	Text     string   `json:"text,omitempty" label:"How it begins"`
	Surprise string   `json:"surprise,omitempty" enum:"party,foes,roll" doc:"The side that loses the first round, or roll for both."`
	Planned  string   `json:"planned,omitempty" enum:"party,foes" form:"more" doc:"The side that follows a drilled plan."`
	Aware    string   `json:"aware,omitempty" enum:"party,foes" form:"more" doc:"The side with the better view."`
	Distance string   `json:"distance,omitempty" enum:"close,near,far,distant" rule:"relative-distance"`
}

func (s *startFight) Play(g *game.Game) error {
	foes, err := g.Several(s.Foes)
	if err != nil {
		return err
	}
	party, err := g.Named(s.Party)
	if err != nil {
		return err
	}
	party = game.Those(party, func(c *game.Creature) bool { return !slices.Contains(foes, c) })
	switch {
	case !slices.ContainsFunc(party, (*game.Creature).Standing), !slices.ContainsFunc(foes, (*game.Creature).Standing):
		return problem.Refuse("nobody_to_fight", "A fight needs someone on each side who can stand.")
	case len(party)+len(foes) > game.MaxFighters:
		return errCrowded
	}
	g.StartFight(&events.FightStarted{
		Text: s.Text, Party: game.IDs(party), Foes: game.IDs(foes), Surprise: s.Surprise, Planned: s.Planned, Aware: s.Aware, Distance: s.Distance,
	})
	return nil
}

var errCrowded = problem.Refuse("too_many", "A fight holds at most %d fighters.", game.MaxFighters)

type joinFight struct {
	game.Input
	OfFight
	Characters []string `json:"characters" max:"60" pick:"anyone"`
	Side       string   `json:"side,omitempty" enum:"party,foes" doc:"Left out, monsters are foes."`
	Text       string   `json:"text,omitempty"`
	Distance   string   `json:"distance,omitempty" enum:"close,near,far,distant" rule:"relative-distance"`
}

func (j *joinFight) Play(g *game.Game) error {
	named, err := g.Several(j.Characters)
	if err := cmp.Or(j.vet(g), err); err != nil {
		return err
	}
	late := game.Those(named, func(c *game.Creature) bool { return c.Fighter == nil || c.Fighter.Fled })
	switch {
	case len(late) == 0:
		return problem.Refuse("already_fighting", "Everyone named is in the fight already.")
	case len(late)+len(g.Fighters()) > game.MaxFighters:
		return errCrowded
	}
	for i, c := range late {
		g.Happen("join", c, "joined the fight").Words = prose.When(i == 0, j.Text)
		g.Join(c, cmp.Or(j.Side, game.Either(c.IsMonster(), events.SideFoes, events.SideParty)), j.Distance)
	}
	return nil
}

type leaveFight struct {
	game.Input
	OfFight
	Characters []string `json:"characters" max:"60" pick:"fighters"`
	Text       string   `json:"text,omitempty"`
}

func (l *leaveFight) Play(g *game.Game) error {
	named, err := g.Several(l.Characters)
	if err := cmp.Or(l.vet(g), err); err != nil {
		return err
	}
	leaving := game.Those(named, func(c *game.Creature) bool { return c.Fighter != nil && !c.Fighter.Fled })
	if len(leaving) == 0 {
		return problem.Refuse("not_fighting", "Nobody named is in the fight.")
	}
	for i, c := range leaving {
		g.Flee(c, prose.When(i == 0, l.Text))
	}
	return nil
}

type endFight struct {
	game.Input
	OfFight
	Winner string `json:"winner,omitempty" enum:"party,foes"`
	Text   string `json:"text,omitempty"`
}

func (e *endFight) Play(g *game.Game) error {
	if g.Fight == nil {
		return g.Allows(game.Spec{When: game.InAFight})
	}
	if err := e.vet(g); err != nil {
		return err
	}
	g.EndFight(e.Winner, e.Text)
	return nil
}

func (*endFight) Offered(g *game.Game, _ *game.Creature) bool { return g.Fight != nil }

type moveOn struct {
	game.Input
	Skip    bool     `json:"skip,omitempty" form:"-" doc:"Go on without those whom the fight waits for."`
	Without []string `json:"without,omitempty" max:"60" form:"-" doc:"The ids of those to skip. It is refused if the fight waits for anyone else."`
}

func (m *moveOn) Play(g *game.Game) error {
	unmeant := func(id string) bool { return !slices.Contains(m.Without, id) }
	if len(m.Without) > 0 && slices.ContainsFunc(g.Fight.Up, unmeant) {
		return decide.ErrMovedOn
	}
	return g.Next(m.Skip)
}

func (*moveOn) Moves(g *game.Game, _ *game.Creature, plain decide.Move) []decide.Move {
	switch plain.Urgent = len(g.Fight.Up) == 0; {
	case g.Fight.Stage == game.StageBetween:
		plain.Label, plain.Fields = "Begin the next round", g.FaceFields([]string{game.ForInitiative}, g.FightRolls())
	case !plain.Urgent:
		plain.Label, plain.Hint, plain.Command["skip"] = "Skip the turn", "Go on without "+game.Names(g.Up())+".", true
		plain.Command["without"] = g.Fight.Up
	default:
		plain.Hint = "Carry out what was declared." + prose.When(g.State.Settings.TypedDice, " Dice typed in here go to those who typed none, in the order that they are needed.")
	}
	return []decide.Move{plain}
}

type autoplay struct{ game.Input }

func isFoe(c *game.Creature) bool { return c.Fighter != nil && c.Fighter.Side == events.SideFoes }

func (a *autoplay) Play(g *game.Game) error {
	if !a.Offered(g, nil) {
		return problem.Refuse("out_of_turn", "It is no foe's turn.")
	}
	if err := g.HoldFaces(foesUp(g)...); err != nil {
		return err
	}
	for round := g.Fight.Round; g.Autoplay(isFoe) && g.Fight != nil && g.Fight.Round == round; {
	}
	return nil
}

func foesUp(g *game.Game) []*game.Creature {
	return game.Those(g.Up(), func(c *game.Creature) bool { return isFoe(c) && c.Fighter.Actions > 0 })
}

func (*autoplay) Offered(g *game.Game, _ *game.Creature) bool { return len(foesUp(g)) > 0 }

func (*autoplay) Seen(g *game.Game, c *game.Creature) (string, bool) { return new(act).Seen(g, c) }

// Moves asks only for the foes' own dice if their deeds must wait, since any other would be lost before it fell.
func (*autoplay) Moves(g *game.Game, _ *game.Creature, plain decide.Move) []decide.Move {
	own := g.OwnFaceField(foesUp(g)...)
	others := slices.DeleteFunc(plain.Fields, func(field decide.Field) bool { return field.Name == own.Name || g.DeedsWait() })
	plain.Fields = decide.Askable(append([]decide.Field{own}, others...)...)
	return []decide.Move{plain}
}

func (*autoplay) Urgent(*game.Game) bool { return true }

type makeChoice struct {
	game.Input
	Answer string `json:"answer" max:"200" doc:"The value or label of one of the choice's answers."`
}

func (m *makeChoice) Play(g *game.Game) error {
	if g.Prompt == nil {
		return problem.Refuse("no_choice", "No choice is waiting.")
	}
	if c := g.Creature(g.Prompt.Character); !g.Holds(c) {
		return decide.NotYours(g.State.Character(c.ID))
	}
	var values []string
	for _, answer := range g.Prompt.Answers {
		if names.Same(answer.Value, m.Answer) || names.Same(answer.Label, m.Answer) {
			g.Answer(answer)
			return nil
		}
		values = append(values, strconv.Quote(game.Either(g.State.Character(answer.Value) == nil, answer.Value, answer.Label)))
	}
	return problem.Refuse("no_such_answer", "[[The answer is %s, not %.60q. (Rule: %s.)|That is not one of the answers.]]", names.List(values, "or"), m.Answer, g.Prompt.Rule)
}

func (*makeChoice) Moves(g *game.Game, _ *game.Creature, plain decide.Move) (moves []decide.Move) {
	if g.Prompt == nil || !g.Holds(g.Creature(g.Prompt.Character)) {
		return nil
	}
	asker, err := game.Lookup(g.Prompt.Rule)
	if err != nil || len(g.Prompt.Answers) > 1 {
		asker = &game.Entry{} // Its dice are sure to fall only if there is nothing to choose.
	}
	for _, answer := range g.Prompt.Answers {
		moves = append(moves, decide.Move{
			Label: answer.Label, Group: g.State.Name(g.Prompt.Character), Urgent: g.Plays(g.Creature(g.Prompt.Character)), Hint: g.Prompt.Question,
			Command: map[string]any{"type": plain.Command["type"], "answer": answer.Value},
			Fields:  g.FaceFields(asker.Rolls, append([]string{game.ForSave, game.ForDamage}, g.FightRolls()...)),
		})
	}
	return moves
}

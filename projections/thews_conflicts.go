package projections

import (
	"slices"

	"github.com/skald-journal/skald/events"
)

// A Conflict is an open conflict of On Mighty Thews.
type Conflict struct {
	ID  string `json:"id"`
	Seq uint64 `json:"seq"`
	// ConflictDeclared holds the sides as they stand, with latecomers.
	events.ConflictDeclared
	// Choices are in the order they were made.
	Choices []Choice `json:"choices,omitempty"`
	// Fallen is set once the heroes' dice have fallen.
	Fallen  bool            `json:"fallen,omitempty"`
	Results []events.Result `json:"results,omitempty"`
	Outcome *events.Outcome `json:"outcome,omitempty"`

	Rerolled []string `json:"rerolled,omitempty"`
	// Degrees and Free are what is left to spend, and Spent is set by the first spend.
	Degrees int  `json:"degrees,omitempty"`
	Free    int  `json:"free,omitempty"`
	Spent   bool `json:"spent,omitempty"`
	Blocked bool `json:"blocked,omitempty"`
	// Hurt has an entry for each injury or taking-out that it has caused.
	Hurt []string `json:"hurt,omitempty"`
}

// A Choice is a hero's choices for a conflict.
type Choice struct {
	ID string `json:"id"`
	events.DiceChosen
}

// Choice returns the hero's choices, if they are made.
func (c *Conflict) Choice(hero string) (Choice, bool) {
	return first(c.Choices, func(choice Choice) bool { return choice.Hero == hero })
}

// Result returns the character's result, if its dice have fallen.
func (c *Conflict) Result(character string) (events.Result, bool) {
	return first(c.Results, func(result events.Result) bool { return result.Character == character })
}

// Rollers returns the heroes on both sides, as listed.
func (c *Conflict) Rollers() []string { return slices.Concat(c.Heroes, c.Rivals) }

// Forces returns the GM's characters on both sides, as listed.
func (c *Conflict) Forces() []events.Force { return slices.Concat(c.Allies, c.Foes) }

// Side returns the side that the character is on, or "".
func (c *Conflict) Side(character string) string {
	switch {
	case slices.Contains(c.Heroes, character), slices.ContainsFunc(c.Allies, forceOf(character)):
		return events.Heroes
	case slices.Contains(c.Rivals, character), slices.ContainsFunc(c.Foes, forceOf(character)):
		return events.Opposition
	}
	return ""
}

func forceOf(character string) func(events.Force) bool {
	return func(force events.Force) bool { return force.Character == character }
}

func (g *Game) foldConflict(e *events.Event) {
	switch data := e.Data.(type) {
	case *events.ConflictDeclared:
		g.editScene(func(s *Scene) { s.Conflict = &Conflict{ID: e.ID, Seq: e.Seq, ConflictDeclared: *data} })
	case *events.ConflictJoined:
		g.editConflict(func(c *Conflict) { c.join(data) })
	case *events.ConflictLeft:
		g.editConflict(func(c *Conflict) {
			c.Heroes, c.Rivals = withoutID(c.Heroes, data.Character), withoutID(c.Rivals, data.Character)
			c.Allies, c.Foes = without(c.Allies, forceOf(data.Character)), without(c.Foes, forceOf(data.Character))
			c.forgetChoice(data.Character)
		})
	case *events.DiceChosen:
		g.editConflict(func(c *Conflict) {
			c.forgetChoice(data.Hero)
			c.Choices = with(c.Choices, Choice{ID: e.ID, DiceChosen: *data})
		})
	case *events.ConflictRolled:
		g.noteFirstFall(e.Seq)
		g.editConflict(func(c *Conflict) { c.record(data.Throw) })
	case *events.ConflictOpposed:
		g.editConflict(func(c *Conflict) { c.record(data.Throw) })
	case *events.ConflictRerolled:
		g.editConflict(func(c *Conflict) {
			c.Rerolled = with(c.Rerolled, data.Hero)
			c.record(data.Throw)
		})
	case *events.ConflictRecounted:
		g.editConflict(func(c *Conflict) { c.record(events.Throw{Results: data.Results, Outcome: data.Outcome}) })
	case *events.ConflictClosed, *events.ConflictCancelled:
		g.editScene(func(s *Scene) { s.Conflict = nil })
	}
}

func (c *Conflict) forgetChoice(hero string) {
	c.Choices = without(c.Choices, func(choice Choice) bool { return choice.Hero == hero })
}

func (c *Conflict) join(joined *events.ConflictJoined) {
	switch {
	case joined.Force != nil && joined.Side == events.Heroes:
		c.Allies = with(c.Allies, *joined.Force)
	case joined.Force != nil:
		c.Foes = with(c.Foes, *joined.Force)
	case joined.Side == events.Heroes:
		c.Heroes = with(c.Heroes, joined.Character)
	default:
		c.Rivals = with(c.Rivals, joined.Character)
	}
}

// noteFirstFall records what can be done only once: the d20 in a scene, a lore roll on a subject.
func (g *Game) noteFirstFall(seq uint64) {
	conflict := g.Conflict()
	if conflict == nil {
		return
	}
	for _, choice := range conflict.Choices {
		if choice.AgainstTrait {
			g.editScene(func(s *Scene) { s.D20 = with(s.D20, Incident{choice.Hero, seq}) })
		}
		if conflict.Kind == events.Lore {
			g.editCharacter(choice.Hero, func(c *Character) { c.Studied = with(c.Studied, Note{ID: conflict.ID, Text: conflict.Subject}) })
		}
	}
}

func (c *Conflict) record(throw events.Throw) {
	c.Fallen = true
	for _, result := range throw.Results {
		replaced := func(old events.Result) bool { return old.Character == result.Character }
		c.Results = with(without(c.Results, replaced), result)
	}
	if c.Outcome = throw.Outcome; c.Outcome != nil {
		c.Degrees, c.Free = c.Outcome.Degrees, c.Outcome.Free
	}
}

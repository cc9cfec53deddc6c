package pantry

import (
	"fmt"
	"strings"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/text/names"
	"github.com/skald-journal/skald/internal/text/prose"
	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay/internal/story"
)

func isAction(e *story.Entry) bool {
	switch e.Data.(type) {
	case *events.FightStarted, *events.RoundStarted, *events.ActionDeclared, *events.AttackMade, *events.SpellCast, *events.DamageTaken,
		*events.HealingReceived, *events.CreatureFell, *events.CreatureFled, *events.ChoiceOffered, *events.FightEnded,
		*events.StakesSet, *events.PantryRolled, *events.TaskResolved, *events.Happened, *events.TimePassed, *events.ClockChanged,
		*events.ExperienceGained, *events.LevelGained, *events.PantryChanged:
		return true
	}
	return false
}

// An action is a whole fight, or one command outside a fight.
type action struct {
	entries        []*story.Entry
	isFight, ended bool
	// strangers are the foes who have a description, and appear for the first time.
	strangers []*story.Figure
}

func begin(e *story.Entry) story.Action {
	if !isAction(e) {
		return nil
	}
	_, isFight := e.Data.(*events.FightStarted)
	return &action{entries: []*story.Entry{e}, isFight: isFight}
}

// Take takes a death too, which here is the end of a blow.
func (a *action) Take(e *story.Entry) bool {
	_, dies := e.Data.(*events.CharacterDied)
	_, ends := e.Data.(*events.FightEnded)
	if !dies && !isAction(e) {
		return false
	}
	a.entries, a.ended = append(a.entries, e), a.ended || ends
	return true
}

func (a *action) IsOpen() bool { return a.isFight && !a.ended }

func (a *action) Shape(b *story.Beat) story.Shape {
	_, passesTime := b.Data.(*events.TimePassed)
	return story.Shape{SetPiece: a.isFight, Opens: a.isFight, ToAll: a.isFight || passesTime}
}

func weigh(w *story.Weigher) func(*story.Beat) {
	return func(b *story.Beat) {
		a, isOurs := b.Action.(*action)
		if !isOurs {
			return
		}
		for _, e := range a.entries[1:] {
			b.Weight += story.Consequence(e)
		}
		if fight, ok := b.Data.(*events.FightStarted); ok {
			for _, foe := range w.Cast.Party(fight.Foes...) {
				// A band is described by the list of the cast, and would be told of too late after this.
				if w.IsStranger(foe.Figure) && foe.Size == 1 {
					a.strangers = append(a.strangers, foe.Figure)
				}
			}
		}
	}
}

func gist(e *story.Entry) story.Gist {
	switch e.Data.(type) {
	case *events.FightStarted:
		return story.Gist{Weight: 3, Narrates: true}
	case *events.FightEnded:
		return story.Gist{Narrates: true}
	case *events.CreatureFell:
		return story.Gist{Weight: 3}
	case *events.ClockChanged:
		return story.Gist{Weight: 2}
	case *events.TaskResolved:
		return story.Gist{Weight: 1}
	case *events.PantryChanged:
		return story.Gist{Bookkeeping: true}
	}
	return story.Gist{}
}

func role(c *projections.Character, made any) story.Role {
	role := story.Role{Hero: c.Kind == events.KindAdventurer}
	if c.Creature != nil && c.Creature.Class != "" && c.Kind != events.KindMonster {
		role.Epithet, role.Calling = prose.When(role.Hero, c.Creature.Class), strings.TrimSpace(c.Creature.Ancestry+" "+c.Creature.Class)
	}
	if one, ok := made.(*events.CreatureCreated); ok && one.Of > 1 && names.Same(c.Name, fmt.Sprint(one.Species, " ", one.Ordinal)) {
		role.Size, role.Band = one.Of, one.Species
	}
	return role
}

func tellAside(t story.Teller, b *story.Beat) []*story.Line {
	if _, changes := b.Data.(*events.RulesChanged); changes {
		return []*story.Line{t.Footnote(b.Entry)}
	}
	return nil
}

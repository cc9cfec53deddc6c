// Package game is the Pantry's base game, and the seams at which house rules change it.
//
// A Game is a working copy of the table. A command changes it freely, and Run
// journals the difference. The same code plays what-if fights, with no journal.
package game

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/internal/text/names"
	"github.com/skald-journal/skald/projections"
)

// A Game is the table while one command is decided, or one fight rehearsed.
type Game struct {
	// Book holds the rules in force, which in a fight may be those of its scale.
	Book *Book
	// State is the campaign as it was before the command.
	State *projections.State
	Seat  projections.Seat
	World events.World
	// Fight is nil between fights.
	Fight  *events.Fight
	Prompt *events.Prompt
	// Outcome is that of the fight that has just ended, if one has.
	Outcome Outcome

	// decision is nil if nothing will be journalled.
	decision  *decide.Decision
	creatures map[string]*Creature
	fighters  []*Creature
	blows     []*Blow
	concealed []events.Deed
	// rule is the id of the house rule whose code is running.
	rule   string
	secret bool
	dice   tray
	record record
}

// Open returns a working copy of the table, as the seat finds it.
func Open(state *projections.State, seat projections.Seat) (*Game, error) {
	book, err := NewBook(state.Pantry.Rules)
	if err != nil {
		return nil, err
	}
	action := cloneAction(state.Pantry.Action)
	g := &Game{Book: book, State: state, Seat: seat, World: cloneWorld(state.Pantry.World), Fight: action.Fight, Prompt: action.Prompt}
	g.creatures, g.dice.carried = map[string]*Creature{}, action.Faces
	if g.Fight != nil {
		for _, fighter := range g.Fight.Fighters {
			c := g.Creature(fighter.Character)
			if c == nil {
				return nil, fmt.Errorf("the fight holds %s, who has no sheet", fighter.Character)
			}
			c.Fighter, g.fighters = fighter, append(g.fighters, c)
		}
		g.rescale()
	}
	for _, blow := range action.Blows {
		if target := g.Creature(blow.Target); target != nil {
			g.blows = append(g.blows, &Blow{Blow: blow, From: g.Creature(blow.By), To: target})
		}
	}
	for _, choice := range state.Pantry.Concealed {
		g.concealed = append(g.concealed, choice.Deed)
	}
	return g, nil
}

// Rehearse returns a table on which the GM plays with the given dice, and nothing is recorded.
// The book is the state's, which many rehearsals may share, one at a time.
func Rehearse(state *projections.State, book *Book, random *rand.Rand) *Game {
	g := &Game{Book: book, State: state, Seat: projections.Seat{Role: events.GM}, World: cloneWorld(state.Pantry.World)}
	g.creatures, g.dice.random = map[string]*Creature{}, random
	return g
}

// Creature returns the character with this id, or nil if there is none with a sheet.
func (g *Game) Creature(id string) *Creature {
	if c := g.creatures[id]; c != nil || id == "" {
		return c
	}
	character := g.State.Character(id)
	if character == nil || character.Creature == nil {
		return nil
	}
	return g.creatureOf(character)
}

// creatureOf returns the working copy of a character with a sheet.
func (g *Game) creatureOf(character *projections.Character) *Creature {
	if c := g.creatures[character.ID]; c != nil {
		return c
	}
	c := &Creature{
		ID: character.ID, Name: character.Name, Kind: character.Kind, Seat: character.Seat,
		Fate: character.Status, PantrySheet: cloneSheet(character.Creature.PantrySheet),
	}
	if c.Veiled {
		c.veiledIn = g
	}
	g.creatures[c.ID] = c
	return c
}

// Find returns the character with this name or id, living or not.
func (g *Game) Find(ref string) (*Creature, error) {
	character, err := (&decide.Decision{State: g.State}).Character(ref)
	if err != nil {
		return nil, err
	}
	if character.Creature == nil {
		return nil, problem.Refuse("no_sheet", "%s has no sheet. Make an adventurer, a hireling or a monster to play by the rules.", character.Name)
	}
	return g.Creature(character.ID), nil
}

// Living is Find for a character who must be in play.
func (g *Game) Living(ref string) (*Creature, error) {
	c, err := g.Find(ref)
	if err != nil {
		return nil, err
	}
	return c, decide.InPlay(g.State.Character(c.ID))
}

// Own is Living for a character whom the acting seat must hold.
func (g *Game) Own(ref string) (*Creature, error) {
	c, err := g.Living(ref)
	if err == nil && !g.Holds(c) {
		return nil, decide.NotYours(g.State.Character(c.ID))
	}
	return c, err
}

// Able is Own for a character who must be fit to act.
func (g *Game) Able(ref string) (*Creature, error) {
	c, err := g.Own(ref)
	if err == nil && (c.Down || c.Helpless()) {
		return nil, problem.Refuse("cannot_act", "%s is down or helpless, and cannot act.", c.Name)
	}
	return c, err
}

// Several returns the living characters named, each once. A species names all its living monsters.
func (g *Game) Several(refs []string) ([]*Creature, error) {
	var found []*Creature
	isFound := map[*Creature]bool{}
	for _, ref := range refs {
		isSpecies := names.Like(ref)
		group := g.Everyone(func(c *projections.Character) bool {
			return c.Kind == events.KindMonster && isSpecies(c.Creature.Class)
		})
		if named := g.State.FindCharacter(ref); len(group) == 0 || named != nil && named.Status == "" {
			c, err := g.Living(ref)
			if err != nil {
				return nil, err
			}
			group = []*Creature{c}
		}
		for _, c := range group {
			if !isFound[c] {
				found, isFound[c] = append(found, c), true
			}
		}
		if err := g.vetCrowd(found); err != nil {
			return nil, err
		}
	}
	return found, nil
}

// maxAffected bounds the dice and events of a command that names a whole species, or the whole party.
const maxAffected = 200

func (g *Game) vetCrowd(affected []*Creature) error {
	if len(affected) > maxAffected && g.Recording() && g.Since(decide.RulesWithCrowdLimit) {
		return problem.Refuse("too_many", "That would concern %d characters, and one command may concern at most %d. Name them, a few at a time.", len(affected), maxAffected)
	}
	return nil
}

// Everyone returns the living characters that match, in the order that they were made.
func (g *Game) Everyone(matches func(*projections.Character) bool) []*Creature {
	var found []*Creature
	for _, character := range g.State.Characters {
		if character.Creature != nil && character.Status == "" && matches(character) {
			if c := g.creatureOf(character); c.Fate == "" {
				found = append(found, c)
			}
		}
	}
	return found
}

// Party returns the living adventurers and hirelings.
func (g *Game) Party() []*Creature {
	return g.Everyone(func(c *projections.Character) bool { return c.Kind != events.KindMonster })
}

// Present returns the party as far as it is in the open scene, or all of it if none of it is.
func (g *Game) Present() []*Creature {
	party, scene := g.Party(), g.State.OpenScene()
	if here := Those(party, func(c *Creature) bool { return scene != nil && scene.Has(c.ID) }); len(here) > 0 {
		return here
	}
	return party
}

// Named returns the characters named, or those present if none is.
func (g *Game) Named(refs []string) ([]*Creature, error) {
	if len(refs) > 0 {
		return g.Several(refs)
	}
	if present := g.Present(); len(present) > 0 {
		return present, g.vetCrowd(present)
	}
	return nil, problem.Refuse("no_party", "There is no party yet. Make an adventurer first.")
}

// IsGM reports whether a GM is acting.
func (g *Game) IsGM() bool { return g.Seat.Role == events.GM }

// Holds reports whether the acting seat may act for the character.
func (g *Game) Holds(c *Creature) bool { return g.IsGM() || c.Seat == g.Seat.ID }

// errRefused stands for any rule's refusal in a rehearsal, where nobody reads it.
var errRefused = problem.Refuse("refused", "The rules do not allow that.")

// Refuse returns a refusal that names the house rule whose code is running.
func (g *Game) Refuse(code, format string, args ...any) error {
	if g.dice.random != nil {
		return errRefused
	}
	return problem.Refuse(code, format+blame(g.rule), args...)
}

// Those returns the creatures that match.
func Those(creatures []*Creature, matches func(*Creature) bool) []*Creature {
	var kept []*Creature
	for _, c := range creatures {
		if matches(c) {
			if kept == nil {
				kept = make([]*Creature, 0, len(creatures))
			}
			kept = append(kept, c)
		}
	}
	return kept
}

// IDs returns the creatures' ids.
func IDs(creatures []*Creature) []string {
	ids := slices.Grow([]string(nil), len(creatures))
	for _, c := range creatures {
		ids = append(ids, c.ID)
	}
	return ids
}

// Names lists the creatures as a sentence does.
func Names(creatures []*Creature) string {
	var listed []string
	for _, c := range creatures {
		listed = append(listed, c.Name)
	}
	return names.List(listed, "and")
}

// Mark sets one of a rule's own numbers. Zero rubs it out.
func Mark(marks *events.Marks, name string, value int) {
	switch {
	case value == 0:
		delete(*marks, name)
	case *marks == nil:
		*marks = events.Marks{name: value}
	default:
		(*marks)[name] = value
	}
}

// AddMark adds to one of a rule's own numbers.
func AddMark(marks *events.Marks, name string, by int) { Mark(marks, name, (*marks)[name]+by) }

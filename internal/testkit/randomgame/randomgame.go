// Package randomgame plays seeded random games for tests: legal and illegal commands, and a messy evening's corrections.
package randomgame

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/skald-journal/skald/engine"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/dice/chance"
	"github.com/skald-journal/skald/internal/draft"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/projections"
)

type command = map[string]any

// A Table makes up the commands of one game of thews or freeform.
type Table struct {
	// Tidy leaves out corrections, secrets and nonsense.
	Tidy bool

	ruleset string
	random  *rand.Rand
	state   *projections.State
	words   int
	// dispute is the seq of the last dispute, if it was accepted.
	dispute uint64
	// threads has the words of the last few.
	threads []string
	// entered are the latest names that were given to the codex.
	entered []string
}

// NewTable returns a table that makes the same commands for the same seed and states.
func NewTable(seed uint64, ruleset string) *Table {
	return &Table{ruleset: ruleset, random: rand.New(rand.NewPCG(seed, 0))}
}

// Next returns a request for the state, which may be empty. Most are legal.
func (t *Table) Next(state *projections.State) engine.Request {
	t.state = state
	next := t.command()
	input, _ := json.Marshal(next) // Commands hold only plain values.
	r := engine.Request{Seat: state.GM().ID, Input: input}
	if len(state.Seats) > 1 && t.chance(4) {
		r.Seat = t.player(next)
	}
	return r
}

// player returns the seat that holds the command's character, or any seat.
func (t *Table) player(next command) string {
	for _, field := range []string{"hero", "character"} {
		if name, named := next[field].(string); named {
			if c := t.state.FindCharacter(name); c != nil && c.Seat != "" {
				return c.Seat
			}
		}
	}
	return pick(t, t.state.Seats).ID
}

// Play returns a new campaign in which this many commands were accepted.
func Play(seed uint64, ruleset string, commands int) (*draft.Draft, error) {
	campaign := NewDraft(chance.Seeded(seed, "key"))
	return campaign, NewTable(seed, ruleset).Play(campaign, commands)
}

// NewDraft returns an empty campaign whose clock moves on a minute at each command.
func NewDraft(source engine.Chance) *draft.Draft {
	campaign := draft.New(nil, source)
	now := time.Date(2026, time.March, 14, 19, 0, 0, 0, time.UTC)
	campaign.Now = func() time.Time {
		now = now.Add(time.Minute)
		return now
	}
	return campaign
}

// Play plays until this many more commands are accepted. It fails on an error that is no refusal, or if the game sticks.
func (t *Table) Play(campaign *draft.Draft, commands int) error {
	for refused := 0; commands > 0; {
		r := t.Next(campaign.State())
		switch _, err := campaign.Send(r); {
		case err == nil:
			commands, refused = commands-1, 0
		case problem.From(err) == nil || refused > 500:
			return fmt.Errorf("%s: %w", r.Input, err)
		default:
			refused++
		}
	}
	return nil
}

func (t *Table) command() command {
	switch {
	case t.state.Seq == 0:
		return command{"type": "campaign.create", "title": "The " + t.name() + " Affair", "ruleset": t.ruleset}
	case len(t.state.Seats) < 3:
		return command{"type": "seat.add", "name": t.name(), "role": "player"}
	case t.state.Closed:
		return command{"type": "campaign.reopen"}
	case !t.Tidy && t.chance(6):
		return t.mess()
	case !t.Tidy && t.chance(14):
		return t.thread()
	case !t.Tidy && t.chance(14):
		return t.remembrance()
	case t.chance(5):
		return t.entry()
	case !t.Tidy && t.chance(14):
		return t.late()
	case t.ruleset == events.RulesetThews:
		return t.thews()
	}
	return t.freeform()
}

func (t *Table) chance(oneIn int) bool { return t.random.IntN(oneIn) == 0 }

func pick[T any](t *Table, items []T) T {
	if len(items) == 0 {
		var none T
		return none
	}
	return items[t.random.IntN(len(items))]
}

func oneOf[T any](t *Table, items ...T) T { return pick(t, items) }

// name returns a name that the game has not had before, and that is no part of another, so that a test can look for it.
func (t *Table) name() string {
	t.words++
	name := "Z"
	for n := t.words; n > 0; n /= 10 {
		name += []string{"ab", "ed", "ig", "ol", "um", "an", "er", "is", "ot", "uv"}[n%10]
	}
	return name + "ax"
}

// text returns words that hold a fresh name.
func (t *Table) text(patterns ...string) string { return fmt.Sprintf(pick(t, patterns), t.name()) }

func (t *Table) sentence() string {
	return t.text("The wind from %s drops.", "a door opens on %s", "Smoke hangs over %s, and nobody speaks.", "Is that the bell of %s?")
}

func (t *Table) characters(matches func(*projections.Character) bool) []*projections.Character {
	var found []*projections.Character
	for _, c := range t.state.Characters {
		if matches(c) {
			found = append(found, c)
		}
	}
	return found
}

func (t *Table) anyone() string {
	if c := pick(t, t.characters(func(c *projections.Character) bool { return c.Status == "" })); c != nil {
		return c.Name
	}
	return "Nobody"
}

func (t *Table) entry() command {
	secret := !t.Tidy && t.chance(5)
	return oneOf(t,
		command{"type": "narrate", "text": t.sentence(), "secret": secret, "ooc": t.chance(8)},
		command{"type": "say", "character": t.anyone(), "text": t.sentence(), "secret": secret},
		command{"type": "roll", "dice": oneOf(t, "1d20+3", "4d6kh3", "2d6!", "1d6/(1d2-1)", "4dF"), "for": t.text("the omen of %s"), "secret": secret, "nonce": t.name()},
		command{"type": "roll", "dice": "2d6", "faces": []int{t.face(6), t.face(6)}, "character": t.anyone()},
	)
}

func (t *Table) face(sides int) int { return 1 + t.random.IntN(sides) }

func (t *Table) scene() command {
	switch t.random.IntN(12) {
	case 0:
		return command{"type": "session.start", "title": t.text("The Road to %s")}
	case 1:
		return command{"type": "scene.cut", "text": t.sentence()}
	case 2:
		return command{"type": "scene.end"}
	case 3:
		return command{"type": "map.place", "name": t.name(), "x": t.face(100), "y": t.face(100)}
	case 4:
		return command{"type": oneOf(t, "scene.enter", "scene.leave"), "character": t.anyone()}
	}
	return command{"type": "scene.frame", "title": t.text("At %s"), "text": t.sentence(), "where": pick(t, t.state.Map.Places).Name}
}

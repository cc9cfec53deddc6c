// Package whatif plays one fight many times, under the rules that it had and under a change of them.
package whatif

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync/atomic"

	"github.com/skald-journal/skald/engine/internal/pantry"
	"github.com/skald-journal/skald/engine/internal/pantry/game"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/heavy"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/projections"
)

const (
	// DefaultRuns gives a chance of victory to within a point, 19 times in 20.
	DefaultRuns = 10_000
	// maxRounds ends a fight in which neither side can hurt the other.
	maxRounds = 50
	// maxEffort bounds runs × fighters × turns, since each turn looks at every fighter. A few trial runs count the turns.
	maxEffort, trialRuns = 50_000_000, 4
	fewestRuns           = 100
)

// A Question is the change to try, and how hard to try it.
type Question struct {
	pantry.Change
	Runs int    `json:"runs,omitempty" min:"100" max:"100000" doc:"How many times to fight it under each set of rules; 10,000 if left out, or fewer for a very long fight."`
	Seed uint64 `json:"seed,omitempty" doc:"The same seed gives the same answer."`
}

// An Answer compares a fight under two sets of rules.
type Answer struct {
	Runs   int      `json:"runs"`
	Seed   uint64   `json:"seed"`
	Tactic string   `json:"tactic"`
	Party  []string `json:"party"`
	Foes   []string `json:"foes"`
	// Guessed are the monsters whose hit points the asker may not see. Theirs are rolled afresh for each run.
	Guessed []string `json:"guessed,omitempty"`
	Adopted []string `json:"adopted,omitempty"`
	Dropped []string `json:"dropped,omitempty"`
	Played  Figures  `json:"played"`
	// Proposed and Difference, which is Proposed less Played, are absent if no change was asked for.
	Proposed   *Figures `json:"proposed,omitempty"`
	Difference *Figures `json:"difference,omitempty"`
}

// Ask replays a fight from the state just before it began. Hidden says whose hit points must not show in the answer.
func Ask(ctx context.Context, before *projections.State, fight *events.FightStarted, hidden func(*projections.Character) bool, q Question) (*Answer, error) {
	played, err := game.NewBook(before.Pantry.Rules)
	if err != nil {
		return nil, err
	}
	r := rehearsal{state: withFightersFirst(before, fight), fight: fight, book: played, seed: q.Seed}
	answer := &Answer{Seed: q.Seed, Tactic: game.Tactic}
	for i, id := range slices.Concat(fight.Party, fight.Foes) {
		character := before.Character(id)
		if character == nil || character.Creature == nil {
			return nil, problem.Refuse("no_sheet", "One of that fight's fighters has no sheet, so it cannot be fought again.")
		}
		side := game.Either(i < len(fight.Party), &answer.Party, &answer.Foes)
		if *side = append(*side, character.Name); hidden(character) {
			r.guessed, answer.Guessed = append(r.guessed, id), append(answer.Guessed, character.Name)
		}
	}
	books := []*game.Book{played}
	if !q.IsEmpty() {
		proposed, err := q.Apply(played)
		if err != nil {
			return nil, err
		}
		change := game.Rehearse(before, played, nil).ChangeRules(proposed, nil)
		for _, rule := range change.Adopted {
			answer.Adopted = append(answer.Adopted, rule.ID)
		}
		books, answer.Dropped = append(books, proposed), change.Dropped
	}
	if answer.Runs, err = r.affordable(ctx, books, q.Runs); err != nil {
		return nil, err
	}
	results := make([][]result, len(books))
	for i, book := range books {
		if results[i], err = r.playAll(ctx, book, answer.Runs); err != nil {
			return nil, err
		}
	}
	if answer.Played = summarize(results[0]); len(books) > 1 {
		answer.Proposed, answer.Difference = new(summarize(results[1])), new(compare(results[0], results[1]))
	}
	return answer, nil
}

// withFightersFirst spares each run a search among all the other monsters. The party keeps its order.
func withFightersFirst(state *projections.State, fight *events.FightStarted) *projections.State {
	var first, rest []*projections.Character
	for _, c := range state.Characters {
		matters := c.Kind != events.KindMonster || slices.Contains(fight.Party, c.ID) || slices.Contains(fight.Foes, c.ID)
		list := game.Either(matters, &first, &rest)
		*list = append(*list, c)
	}
	sorted := *state
	sorted.Characters = append(first, rest...)
	return &sorted
}

type rehearsal struct {
	state   *projections.State
	fight   *events.FightStarted
	book    *game.Book
	guessed []string
	seed    uint64
}

// affordable returns how many runs to make. It refuses a number that is asked for and is too great.
func (r rehearsal) affordable(ctx context.Context, books []*game.Book, asked int) (int, error) {
	effort := 1
	for _, book := range books {
		trials, err := r.playAll(ctx, book, trialRuns)
		if err != nil {
			return 0, err
		}
		turns := 0
		for _, trial := range trials {
			turns += trial.turns
		}
		effort = max(effort, turns*(len(r.fight.Party)+len(r.fight.Foes))/trialRuns)
	}
	most := max(maxEffort/effort, fewestRuns)
	if asked > most {
		return 0, problem.Refuse("too_many", "That fight is too long to fight %d times. Ask for at most %d runs.", asked, most)
	}
	return cmp.Or(asked, min(DefaultRuns, most)), nil
}

// playAll shares the runs among as many workers as there are cores to spare. Each run has its own dice, so that changes no result.
func (r rehearsal) playAll(ctx context.Context, book *game.Book, runs int) ([]result, error) {
	const mostWorkers = 4
	results, faults := make([]result, runs), make([]error, mostWorkers)
	var taken atomic.Int64
	// Each worker has books of its own, and plays until its context says stop.
	workers := make([]func(context.Context), mostWorkers)
	for i := range workers {
		own := r
		own.book = r.book.Copy()
		tried := game.Either(book == r.book, own.book, book.Copy())
		workers[i] = func(turn context.Context) {
			// An imported journal may hold any sheet at all, and a panic here would end the whole server.
			defer func() {
				if fault := recover(); fault != nil {
					faults[i] = fmt.Errorf("rehearsing a fight: %v", fault)
				}
			}()
			for run := taken.Add(1) - 1; run < int64(runs); run = taken.Add(1) - 1 {
				if results[run] = own.play(tried, int(run)); turn.Err() != nil {
					return
				}
			}
		}
	}
	for taken.Load() < int64(runs) && cmp.Or(faults...) == nil {
		if err := heavy.Share(ctx, workers); err != nil {
			return nil, err
		}
	}
	return results, cmp.Or(faults...)
}

// play fights once. A run has the same dice under both books, so that a change which does nothing shows as nothing.
func (r rehearsal) play(book *game.Book, run int) result {
	source := rand.NewPCG(r.seed, 2*uint64(run))
	g := game.Rehearse(r.state, r.book, rand.New(source))
	var fighters []*game.Creature
	for _, id := range slices.Concat(r.fight.Party, r.fight.Foes) {
		c := g.Creature(id)
		if fighters = append(fighters, c); slices.Contains(r.guessed, id) {
			c.Health = events.Health{}
			g.SetHitDice(c, g.Dice(game.ForHitPoints, c, min(max(c.Level, 1), game.MaxLevel), max(c.HitDie, 1)))
		}
	}
	if book != r.book {
		g.ChangeRules(book, fighters)
	}
	source.Seed(r.seed, 2*uint64(run)+1)
	g.StartFight(r.fight)
	turns := g.PlayOut(maxRounds)
	outcome := result{turns: turns, won: g.Outcome.Winner == events.SideParty, lost: g.Outcome.Winner == events.SideFoes, rounds: min(g.Outcome.Rounds, maxRounds)}
	for _, c := range fighters[:len(r.fight.Party)] {
		if c.Fate == projections.Dead {
			outcome.deaths++
		} else if c.Down {
			outcome.down++
		}
	}
	return outcome
}

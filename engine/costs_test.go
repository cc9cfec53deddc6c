package engine_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/skald-journal/skald/engine"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/dice/chance"
	"github.com/skald-journal/skald/internal/draft"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/internal/testkit/allocated"
	"github.com/skald-journal/skald/projections"
)

// A countedGame counts the events that deciding and folding read from its past.
type countedGame struct {
	*draft.Draft
	t     *testing.T
	reads int
}

func newCountedGame(t *testing.T, ruleset string) *countedGame {
	g := &countedGame{Draft: draft.New(nil, chance.Seeded(1, "key")), t: t}
	g.play(`{"type":"campaign.create","title":"Costs","ruleset":%q}`, ruleset)
	return g
}

func (g *countedGame) Event(seq uint64) (*events.Event, error) {
	g.reads++
	return g.Draft.Event(seq)
}

// try decides a command and folds it, and keeps nothing.
func (g *countedGame) try(command string) ([]*events.Event, error) {
	state := g.State()
	decided, err := engine.Decide(g, state, engine.Request{Seat: state.GM().ID, Input: []byte(command)}, state.At, g.Chance)
	for i := 0; i < len(decided) && err == nil; i++ {
		state, err = projections.Next(g, state, decided[i])
	}
	return decided, err
}

// play returns the seq of the command's last event.
func (g *countedGame) play(format string, args ...any) uint64 {
	g.t.Helper()
	decided, err := g.try(fmt.Sprintf(format, args...))
	if err == nil {
		err = g.Add(decided...)
	}
	if err != nil {
		g.t.Fatal(err)
	}
	return g.State().Seq
}

func amongGoblins(t *testing.T, goblins int) *countedGame {
	g := newCountedGame(t, "pantry")
	g.play(`{"type":"adventurer.create","name":"Ash","class":"fighter","hp":8}`)
	for range goblins / 20 {
		g.play(`{"type":"monster.create","name":"Goblin","count":20,"hp":3}`)
	}
	return g
}

// A state has its cast as one slice, so an event that changes it copies a pointer for each character. Nothing else may follow the cast.
func TestAPantryCommandCostsOnlyAFewCopiesOfTheCast(t *testing.T) {
	const few, many, pointer = 40, 2000, 8
	small, large := amongGoblins(t, few), amongGoblins(t, many)
	for command, copies := range map[string]uint64{
		`{"type":"monster.create","name":"Goblin"}`:                                                       8,
		`{"type":"monster.create","name":"Goblin","count":20}`:                                            48,
		`{"type":"fight.start","foes":["goblin 1","goblin 20","goblin 40"]}`:                              6,
		`{"type":"damage.deal","characters":["goblin 1","goblin 2","goblin 3"],"cause":"x","damage":"1"}`: 4,
	} {
		in := func(g *countedGame) func() {
			return func() {
				if _, err := g.try(command); err != nil {
					t.Fatal(err)
				}
			}
		}
		allocated.AtMost(t, allocated.Bytes(in(small))*5/4+copies*pointer*many, command, in(large))
	}
}

func TestACrowdIsRefusedButAnOldCommandOnOneStands(t *testing.T) {
	g := amongGoblins(t, 200)
	const command = `{"type":"healing.give","characters":["goblin","Ash"],"amount":"1"}`
	if _, err := g.try(strings.Replace(command, `,"Ash"`, "", 1)); err != nil {
		t.Errorf("200 characters: %v", err)
	}
	if _, err := g.try(command); !problem.Is(err, "too_many") {
		t.Errorf("201 characters: %v", err)
	}
	old := &events.Event{Seat: g.State().GM().ID, Command: &events.Command{Input: []byte(command), Rules: 1}}
	if decided, err := engine.Redecide(g, g.State(), []*events.Event{old}); err != nil || len(decided) < 201 {
		t.Errorf("under version 1 of the rules it gave %d events: %v", len(decided), err)
	}
}

func TestUndoingCommandAfterCommandDoesNotReadThemAllAgain(t *testing.T) {
	const commands, sinceSnapshot = 400, 64
	g := newCountedGame(t, "freeform")
	g.play(`{"type":"character.create","name":"Ash","counters":{"HP":1}}`)
	var seqs []uint64
	for range commands {
		seqs = append(seqs, g.play(`{"type":"counter.add","character":"Ash","name":"HP","amount":1}`))
	}
	g.play(`{"type":"rename","character":"Ash","to":"Birch"}`)
	for i := commands - 1; i >= 0; i-- {
		g.reads = 0
		if g.play(`{"type":"retract","seq":%d,"reason":"Undone"}`, seqs[i]); g.reads > sinceSnapshot+10 {
			t.Fatalf("undoing command %d of %d read %d events", i, commands, g.reads)
		}
	}
	if c := g.State().Characters[0]; c.Name != "Birch" || c.Counters[0].Value != 1 {
		t.Errorf("the sheet is %+v", c)
	}
}

func TestAnUndoKeepsMoreRenamesThanTheStateLists(t *testing.T) {
	g := newCountedGame(t, "freeform")
	for i := range 40 {
		g.play(`{"type":"character.create","name":"Old%d"}`, i)
	}
	undone := g.play(`{"type":"counter.add","character":"Old0","name":"HP","amount":1}`)
	for i := range 40 {
		g.play(`{"type":"rename","character":"Old%d","to":"New%d"}`, i, i)
	}
	g.play(`{"type":"retract","seq":%d,"reason":"Undone"}`, undone)
	for i, c := range g.State().Characters {
		if c.Name != fmt.Sprint("New", i) || len(c.Counters) > 0 {
			t.Errorf("the sheet is %+v", c)
		}
	}
}

func TestTheMovesOnASheetDoNotTryEachUnmerge(t *testing.T) {
	const merges = 100
	g := newCountedGame(t, "freeform")
	g.play(`{"type":"character.create","name":"A0"}`)
	for i := range merges {
		g.play(`{"type":"character.create","name":"A%d"}`, i+1)
		g.play(`{"type":"character.merge","character":"A%d","into":"A%d"}`, i, i+1)
	}
	allocated.AtMost(t, 1<<20, "listing the moves", func() {
		moves, err := engine.Moves(g, g.State(), g.State().GM().ID, engine.Topic{Subject: g.State().Characters[0].ID})
		offered := 0
		for _, move := range moves {
			if move.Command["type"] == "character.unmerge" {
				offered = len(move.Fields[0].Options)
			}
		}
		if err != nil || offered != merges {
			t.Errorf("%d merges can be undone: %v", offered, err)
		}
	})
}

func TestANameThatSwellsIsFoldedOnceInACommand(t *testing.T) {
	g := newCountedGame(t, "freeform")
	for i := range 100 {
		g.play(`{"type":"character.create","name":"Zoë %d"}`, i)
		g.play(`{"type":"map.place","name":"Åsa %d","x":1,"y":1}`, i)
		g.play(`{"type":"note.add","character":"Zoë 0","text":"é %d"}`, i)
	}
	for _, command := range []string{
		`{"type":"character.kill","character":%q}`, `{"type":"map.move","place":%q,"x":1,"y":1}`,
		`{"type":"note.remove","character":"Zoë 0","note":%q}`, `{"type":%q}`,
	} {
		allocated.AtMost(t, 4<<20, command, func() {
			if _, err := g.try(fmt.Sprintf(command, strings.Repeat("\ufdfa", 2000))); problem.From(err) == nil {
				t.Errorf("%s: %v", command, err)
			}
		})
	}
}

func TestAFightsMovesCostNoMoreForWeaponsWithAwkwardNames(t *testing.T) {
	listing := func(name string) func() {
		g, weapons := amongGoblins(t, 20), []string{}
		for i := range 30 {
			weapons = append(weapons, fmt.Sprintf(`{"name":"%d%s","kind":"weapon","damage":"1"}`, i, name))
		}
		g.play(`{"type":"rules.set","preset":"base"}`)
		g.play(`{"type":"adventurer.create","name":"Birch","class":"fighter","hp":8,"items":[%s]}`, strings.Join(weapons, ","))
		g.play(`{"type":"fight.start","foes":["goblin"],"surprise":"foes"}`)
		return func() {
			if moves, err := engine.Moves(g, g.State(), g.State().GM().ID, engine.Topic{}); err != nil || moves[0].Command["type"] != "fight.act" {
				t.Fatalf("the moves are %.100v: %v", moves, err)
			}
		}
	}
	allocated.AtMost(t, 2*allocated.Bytes(listing("sword")), "listing the moves", listing(strings.Repeat("\ufdfa", 90)))
}

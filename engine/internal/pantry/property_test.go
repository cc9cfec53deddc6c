package pantry_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/skald-journal/skald/engine"
	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/engine/internal/pantry"
	"github.com/skald-journal/skald/engine/internal/pantry/game"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/dice/chance"
	"github.com/skald-journal/skald/internal/draft"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/internal/testkit/formfill"
	"github.com/skald-journal/skald/internal/testkit/keeping"
	"github.com/skald-journal/skald/internal/testkit/transcript"
	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay"
)

const usualGames = 20

var games = flag.Int("games", usualGames, "how many random campaigns to play")

// A table plays a random campaign as pages would: only by the moves that its seats are offered.
type table struct {
	*testing.T
	*draft.Draft
	random *rand.Rand
	// fought holds the rules that a fight has begun under.
	fought map[string]bool
}

var catalogue = pantry.Describe().Rules

func pick[T any](random *rand.Rand, items []T) T { return items[random.IntN(len(items))] }

// send reports whether a command was accepted. Any error but a refusal is a fault, such as one after dice were drawn.
func (t *table) send(seat projections.Seat, input string) bool {
	t.Helper()
	before := t.State()
	request := engine.Request{Seat: seat.ID, Input: []byte(input)}
	if len(before.Seats) > 1 && t.random.IntN(3) == 0 {
		request.Witness = before.Seats[1].ID
	}
	_, err := t.Send(request)
	if err != nil && problem.From(err) == nil {
		t.Fatalf("%s: %v\nrules: %s", input, err, asJSON(before.Pantry.Rules))
	}
	if pending := t.State().Pending; pending != nil {
		answer := asJSON(map[string]any{"type": "roll.witness", "declaration": pending.ID, "nonce": fmt.Sprint(t.random.Uint64())})
		if _, err := t.Send(engine.Request{Seat: pending.Witness, Input: []byte(answer)}); err != nil {
			t.Fatalf("witnessing %s: %v", input, err)
		}
	}
	return err == nil
}

func (t *table) gm(format string, args ...any) bool {
	return t.send(t.State().GM(), fmt.Sprintf(format, args...))
}

// adopt adopts rules with random settings, in place of any that they exclude.
func (t *table) adopt(rules ...pantry.Rule) {
	for _, rule := range rules {
		settings := map[string]any{}
		for _, field := range rule.Fields {
			var least, most int
			i := slices.IndexFunc(rule.Guide, func(s pantry.Setting) bool { return s.Name == field.Name })
			switch _, err := fmt.Sscanf(rule.Guide[i].Values, "%d to %d", &least, &most); {
			case field.Kind == decide.Flag:
				settings[field.Name] = t.random.IntN(2) == 0
			case field.Kind == decide.Choice:
				settings[field.Name] = pick(t.random, field.Options).Value
			case err == nil && t.random.IntN(3) == 0:
				settings[field.Name] = pick(t.random, []int{least, min(least+2, most), most})
			}
		}
		t.gm(`{"type":"rules.set","adopt":{%q:%s},"replace":true}`, rule.ID, asJSON(settings))
	}
}

// changeRules adopts some rules at random, and drops one.
func (t *table) changeRules(count int) {
	for range count {
		t.adopt(pick(t.random, catalogue))
	}
	if inForce := t.State().Pantry.Rules; len(inForce) > 0 {
		t.gm(`{"type":"rules.set","drop":[%q],"replace":true}`, pick(t.random, inForce).ID)
	}
}

// restock gives what random forms seldom would: a well armed party, and something to fight.
func (t *table) restock() {
	state, gear := t.State(), func() string { return pick(t.random, game.PriceList).Name }
	fit := 0
	for _, c := range state.Characters {
		if c.Kind == events.KindAdventurer && c.Status == "" && !c.Creature.Down {
			fit++
		}
	}
	for ; fit < 2; fit++ {
		name := fmt.Sprint("Hero", t.State().Seq)
		t.gm(`{"type":"adventurer.create","name":%q,"class":%q,"level":%d,"as_written":true,"coins":90,"skills":["sailor"],"gear":[%q,%q,%q,"shield","arrows"]}`,
			name, pick(t.random, game.Classes).Name, 1+t.random.IntN(4), gear(), gear(), gear())
		t.gm(`{"type":"character.assign","character":%q,"seat":%q}`, name, pick(t.random, []string{"Ann", "Bob"}))
	}
	species := fmt.Sprint("beast", state.Seq)
	t.gm(`{"type":"monster.create","name":%q,"count":%d,"hit_dice":%d,"gear":[%q,"bolts"]}`, species, 1+t.random.IntN(4), 1+t.random.IntN(2), gear())
	t.gm(`{"type":"fight.start","foes":[%q],"surprise":"roll"}`, species)
	for _, rule := range state.Pantry.Rules {
		t.fought[rule.ID] = true
	}
}

type offer struct {
	seat projections.Seat
	move engine.Move
}

// offers lists the Pantry's moves for every seat, with those on one character's sheet.
func (t *table) offers() (urgent, others []offer) {
	state := t.State()
	topics := []engine.Topic{{}}
	if len(state.Characters) > 0 {
		topics = append(topics, engine.Topic{Subject: pick(t.random, state.Characters).ID})
	}
	for _, seat := range state.Seats {
		for _, topic := range topics {
			moves, err := engine.Moves(t, state, seat.ID, topic)
			if err != nil {
				t.Fatal(err)
			}
			for _, move := range moves {
				if list := game.Either(move.Urgent, &urgent, &others); pantryCommands[move.Command["type"].(string)] {
					*list = append(*list, offer{seat, move})
				}
			}
		}
	}
	return urgent, others
}

func (t *table) try(o offer) bool {
	input, err := formfill.Fill(o.move, t.random)
	if err != nil {
		t.Fatal(err)
	}
	var command map[string]any
	if err := json.Unmarshal(input, &command); err != nil {
		t.Fatal(err)
	}
	// A form cannot know what dice notation or a face looks like, so these are filled in here.
	for _, field := range []string{"damage", "amount"} {
		if command[field] != nil {
			command[field] = pick(t.random, []string{"d6", "2d8+1", "3"})
		}
	}
	if delete(command, "cards"); t.random.IntN(5) == 0 {
		command["faces"] = map[string][]int{pick(t.random, []string{"attack", "damage", "save", "initiative"}): {1 + t.random.IntN(20), 1 + t.random.IntN(6)}}
	}
	command["nonce"] = fmt.Sprint(t.random.Uint64())
	if behind := t.random.Uint64N(4); behind < 3 {
		command["saw"] = t.State().Seq - behind
	}
	return t.send(o.seat, asJSON(command))
}

func (t *table) step() {
	action := t.State().Pantry.Action
	urgent, others := t.offers()
	switch waits, roll := action.Fight != nil || action.Prompt != nil, t.random.IntN(100); {
	case roll < 1:
		t.gm(`{"type":"retract","seq":%d,"reason":"No.","cascade":true}`, t.State().Seq-t.random.Uint64N(5))
	case waits && roll < 85:
		urgent = slices.DeleteFunc(urgent, func(o offer) bool {
			return !slices.Contains([]any{"fight.act", "fight.auto", "fight.next", "choice.make"}, o.move.Command["type"])
		})
		for try := 0; len(urgent) == 0 || !t.try(pick(t.random, urgent)); try++ {
			if try > 500 {
				t.Fatalf("the fight cannot go on: %s\nrules: %s", asJSON(action), asJSON(t.State().Pantry.Rules))
			}
		}
	case !waits && roll < 8:
		t.restock()
	case !waits && roll < 13:
		t.changeRules(3)
	case !waits && roll < 15:
		t.gm(`{"type":%q}`, pick(t.random, []string{"session.start", "session.end"}))
	case !waits && roll < 30 && len(urgent) > 0:
		t.try(pick(t.random, urgent))
	default:
		t.try(pick(t.random, append(others, urgent...)))
	}
}

func TestRandomCampaigns(t *testing.T) {
	fought, played := map[string]bool{}, 0
	for seed := range uint64(*games) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			table := &table{T: t, Draft: draft.New(nil, chance.Seeded(seed, transcript.Signer.Key())), random: rand.New(rand.NewPCG(seed, 5)), fought: fought}
			table.gm(`{"type":"campaign.create","title":"Random","ruleset":"pantry","preset":%q}`, pick(table.random, pantry.Presets()).Name)
			table.gm(`{"type":"seat.add","name":"Ann","role":"player"}`)
			table.gm(`{"type":"seat.add","name":"Bob","role":"player"}`)
			table.gm(`{"type":"campaign.configure","foe_dice":%q}`, pick(table.random, []string{"server", "server", "table"}))
			table.changeRules(table.random.IntN(60))
			// Between them the games must fight under every rule.
			for i := int(seed) % usualGames; i < len(catalogue); i += usualGames {
				table.adopt(catalogue[i])
			}
			table.restock()
			kept, stored := map[*projections.State]string{}, keeping.NewCopy(t)
			for i := range 100 {
				if table.step(); i%10 == 0 {
					kept[table.State()] = asJSON(table.State())
				}
				if table.checkSheets(); i%33 == 32 {
					stored.Check(table.Memory, i)
					table.gm(`{"type":"session.start"}`)
				}
			}
			table.checkStates(kept)
			table.checkSecrets()
			table.checkArchives()
			table.checkWhatIf()
			table.checkCarry()
			played++
		})
	}
	var missed []string
	for _, rule := range pantry.Describe().Rules {
		if !fought[rule.ID] {
			missed = append(missed, rule.ID)
		}
	}
	if len(missed) > 0 && played == *games && played >= usualGames {
		t.Errorf("these rules were in force for no fight, so the property was not tried on them: %v", missed)
	}
}

func (t *table) checkSheets() {
	for _, character := range t.State().Characters {
		c := character.Creature
		counted := !slices.ContainsFunc(c.Gear, func(item events.Item) bool { return item.Count < 1 })
		if c.MaxHP < 1 || c.HP > c.MaxHP || c.Coins < 0 || c.Haul < 0 || c.XP < 0 || !counted || c.Felling != nil && t.State().Pantry.Action.Fight == nil {
			t.Fatalf("after event %d a sheet makes no sense: %s\nrules: %s", t.State().Seq, asJSON(character), asJSON(t.State().Pantry.Rules))
		}
	}
}

// checkStates requires that later play wrote to no earlier state, and that a snapshot loses nothing.
func (t *table) checkStates(kept map[*projections.State]string) {
	for state, then := range kept {
		var snapshot projections.State
		if err := json.Unmarshal([]byte(then), &snapshot); err != nil || asJSON(state) != then {
			t.Fatalf("the state at event %d was changed by later play: %v", state.Seq, err)
		}
		for i, character := range state.Characters {
			if !reflect.DeepEqual(character.Creature, snapshot.Characters[i].Creature) {
				t.Fatalf("at event %d a snapshot changes %s", state.Seq, asJSON(character))
			}
		}
		if !reflect.DeepEqual(state.Pantry, snapshot.Pantry) {
			t.Fatalf("at event %d a snapshot changes %s", state.Seq, asJSON(state.Pantry))
		}
	}
}

// checkSecrets requires that no open event holds the health of a monster that is veiled.
func (t *table) checkSecrets() {
	veiled := func(id string) bool {
		c := t.State().Character(id)
		return c != nil && c.Creature.Veiled
	}
	for _, e := range t.Added() {
		leaks := false
		switch data := e.Data.(type) {
		case *events.PantryChanged:
			leaks = slices.ContainsFunc(data.Sheets, func(patch events.SheetPatch) bool { return patch.Health != nil && veiled(patch.Character) })
		case *events.DamageTaken:
			leaks = data.Left != nil && veiled(data.Character)
		case *events.HealingReceived:
			leaks = data.Left != nil && veiled(data.Character)
		case *events.PantryRolled:
			leaks = slices.ContainsFunc(data.Dice, func(die events.Die) bool { return die.Why == "hit_points" && veiled(die.Character) })
		}
		if leaks && len(e.Audience) == 0 && t.Mark(e.Seq).Retracted == 0 {
			t.Fatalf("an open event shows hidden hit points: %s", e.Stored())
		}
		if len(e.Stored()) > 200<<10 {
			t.Fatalf("event %d has %d bytes", e.Seq, len(e.Stored()))
		}
	}
}

func (t *table) checkArchives() {
	for _, seat := range t.State().Seats[:2] {
		view := t.View(seat.Viewer())
		var archive bytes.Buffer
		if err := replay.Export(&archive, view, transcript.Signer.Sign(view.Checkpoint())); err != nil {
			t.Fatal(err)
		}
		if report := replay.Verify(io.NewSectionReader(bytes.NewReader(archive.Bytes()), 0, int64(archive.Len())), nil); !report.OK {
			t.Fatalf("%s's archive does not verify: %s", seat.Name, report.Plain())
		}
	}
	// The GM's archive has blind choices sealed, so every command is also decided again here, with nothing hidden.
	rebuilt, all := projections.NewMemory(nil), t.Added()
	for len(all) > 0 {
		command := all[:all[0].Last-all[0].First+1]
		again, err := engine.Redecide(rebuilt, rebuilt.Head().State, command)
		if err != nil || !slices.EqualFunc(again, command, func(a, b *events.Event) bool { return bytes.Equal(a.Stored(), b.Stored()) }) {
			t.Fatalf("deciding %s again gives other events: %v", command[len(command)-1].Command.Input, err)
		}
		for _, e := range command {
			decoded, err := events.Decode(e.Stored())
			if err := cmp.Or(err, rebuilt.Add(decoded)); err != nil {
				t.Fatal(err)
			}
		}
		all = all[len(command):]
	}
}

func (t *table) checkWhatIf() {
	question := engine.WhatIfQuestion{Runs: 20, Change: pantry.Change{Preset: pick(t.random, pantry.Presets()).Name}}
	if _, err := replay.WhatIf(t.Context(), t.View(t.State().Seats[1].Viewer()), "", question); err != nil && !problem.Is(err, "no_such_fight") {
		t.Fatal(err)
	}
}

func (t *table) checkCarry() {
	sequel := draft.New(nil, t.Chance)
	living := slices.DeleteFunc(slices.Clone(t.State().Characters), func(c *projections.Character) bool { return c.Status != "" })
	opening := map[string]any{"type": "campaign.create", "title": "Sequel", "ruleset": "pantry", "preset": pick(t.random, pantry.Presets()).Name}
	for _, command := range append([]map[string]any{opening}, engine.Carry(t.State(), living)...) {
		if _, err := sequel.PlayValue(command); err != nil {
			t.Fatalf("carrying %s: %v", asJSON(command), err)
		}
	}
	for _, c := range living {
		if carried := sequel.State().FindCharacter(c.Name); carried == nil || carried.Creature.Level != c.Creature.Level || len(carried.Creature.Gear) != len(c.Creature.Gear) {
			t.Fatalf("%s was carried as %s", asJSON(c), asJSON(carried))
		}
	}
}

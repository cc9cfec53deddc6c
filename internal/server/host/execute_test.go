package host_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"

	"github.com/skald-journal/skald/engine"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/draft"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/internal/server/commands"
	"github.com/skald-journal/skald/internal/server/host"
	"github.com/skald-journal/skald/internal/server/tokens"
	"github.com/skald-journal/skald/projections"
)

const addAna = `{"type":"seat.add","name":"Ana","role":"player"}`

// external starts a NATS server on loopback, and returns its URL.
func external(t *testing.T, options server.Options) string {
	options.Host, options.Port, options.JetStream, options.StoreDir, options.NoSigs = "127.0.0.1", -1, true, t.TempDir(), true
	nats := must(server.NewServer(&options))
	nats.Start()
	t.Cleanup(func() { nats.Shutdown(); nats.WaitForShutdown() })
	if !nats.ReadyForConnections(time.Minute) {
		t.Fatal("NATS did not start")
	}
	return nats.ClientURL()
}

func instance(t *testing.T, url string) host.Config {
	return host.Config{Data: t.TempDir(), NATS: url, Key: strings.Repeat("ab", 32)}
}

// onOneAndTwoInstances runs a test with one host, and with two that share a journal.
func onOneAndTwoInstances(t *testing.T, test func(t *testing.T, a, b *host.Host)) {
	t.Parallel()
	t.Run("one instance", func(t *testing.T) {
		t.Parallel()
		h := open(t, host.Config{Data: t.TempDir()})
		test(t, h, h)
	})
	t.Run("two instances", func(t *testing.T) {
		t.Parallel()
		url := external(t, server.Options{})
		test(t, open(t, instance(t, url)), open(t, instance(t, url)))
	})
}

func together(calls ...func()) {
	var all sync.WaitGroup
	for _, call := range calls {
		all.Go(call)
	}
	all.Wait()
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for giveUp := time.Now().Add(30 * time.Second); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(giveUp) {
			t.Fatal("it never came about that", what)
		}
	}
}

func TestTwoPeopleSpendTheLastToken(t *testing.T) {
	onOneAndTwoInstances(t, func(t *testing.T, a, b *host.Host) {
		for range 10 {
			g := newGame(t, a, events.RulesetThews, addAna,
				`{"type":"hero.create","name":"Ochir","attributes":{"warrior":12,"sorcerer":4,"explorer":8},"abilities":{"Rider":10,"Bow":6},"trait":"Proud"}`,
				`{"type":"character.assign","character":"Ochir","seat":"Ana"}`,
				`{"type":"scene.frame","title":"The ford"}`, `{"type":"scene.end"}`, `{"type":"token.take","hero":"Ochir"}`,
				`{"type":"scene.frame","title":"The cliff"}`,
				`{"type":"conflict.declare","kind":"dangerous","heroes":["Ochir"],"stakes":"the climb","danger":"a fall"}`,
				`{"type":"conflict.roll","hero":"Ochir","attribute":"explorer","faces":[1]}`)
			if tokens := g.state().FindCharacter("Ochir").Tokens; tokens != 1 {
				t.Fatalf("Ochir has %d tokens", tokens)
			}
			var first, second error
			reroll := `{"type":"conflict.reroll","hero":"Ochir","faces":[2]}`
			together(func() { _, first = g.send("GM", reroll, "") }, func() { _, second = g.on(b).send("Ana", reroll, "") })
			refusal := problem.From(errors.Join(first, second))
			if (first == nil) == (second == nil) || refusal == nil || refusal.Kind != problem.Refused {
				t.Fatalf("the two got %v and %v", first, second)
			}
			if tokens := g.on(b).state().FindCharacter("Ochir").Tokens; tokens != 0 {
				t.Fatalf("Ochir is left with %d tokens", tokens)
			}
		}
	})
}

func TestEachKeyIsAppliedOnce(t *testing.T) {
	onOneAndTwoInstances(t, func(t *testing.T, a, b *host.Host) {
		g := newGame(t, a, events.RulesetFreeform, addAna)
		before := g.state().Seq
		const keys = 40
		var got [4][keys]string
		var senders []func()
		for sender, h := range []*host.Host{a, b, a, b} {
			senders = append(senders, func() {
				for key := range keys {
					receipt, err := g.on(h).send("Ana", `{"type":"roll","dice":"1d20"}`, fmt.Sprint(key))
					if got[sender][key] = stored(receipt.Events); err != nil {
						t.Error(err)
					}
				}
			})
		}
		together(senders...)
		if got[0] != got[1] || got[0] != got[2] || got[0] != got[3] || g.state().Seq != before+keys {
			t.Fatalf("%d keys made %d events, or resends got other events", keys, g.state().Seq-before)
		}
	})
}

func TestKeysLastAndBelongToASeat(t *testing.T) {
	config := host.Config{Data: t.TempDir()}
	h := open(t, config)
	g := newGame(t, h, events.RulesetFreeform, addAna)
	first := must(g.send("Ana", `{"type":"narrate","text":"a < b"}`, "k"))
	g.play(fmt.Sprintf(`{"type":"retract","seq":%d,"reason":"slip"}`, first.Events[0].Seq))
	check(t, h.Close())
	must(host.Rebuild(t.Context(), config))

	g = g.on(open(t, config))
	if again := must(g.send("Ana", `{ "text": "a \u003c b", "type": "narrate" }`, "k")); stored(again.Events) != stored(first.Events) {
		t.Fatalf("a resend got %s", stored(again.Events))
	}
	_, err := g.send("Ana", narration("other"), "k")
	wantProblem(t, err, "idempotency_key_reused")
	if _, err = g.send("Ana", `{"type":"narrate"}`, "refused"); err == nil {
		t.Fatal("a narration needs no text")
	}
	for seat, key := range map[string]string{"GM": "k", "Ana": "refused"} {
		if receipt := must(g.send(seat, narration("other"), key)); receipt.Events[0].Seq != g.state().Seq {
			t.Fatalf("%s's key %s was taken for used", seat, key)
		}
	}
}

func TestReadsAndTheFeedShowOthersWrites(t *testing.T) {
	onOneAndTwoInstances(t, func(t *testing.T, a, b *host.Host) {
		g := newGame(t, a, events.RulesetFreeform, addAna)
		if _, seat, err := b.Tokens.Authenticate(t.Context(), must(a.Tokens.Issue(t.Context(), g.id, g.seat("Ana")))); err != nil || seat.Name != "Ana" {
			t.Fatal(seat, err)
		}
		for range 50 {
			if seq := g.play(narration("read")).Events[0].Seq; g.on(b).state().Seq != seq {
				t.Fatalf("event %d does not show", seq)
			}
		}
		live, changed := g.on(b).journal(), g.on(b).journal().Changed()
		seq := g.play(narration("pushed")).Events[0].Seq
		if <-changed; live.Head().State.Seq != seq {
			t.Fatalf("the feed woke before event %d showed", seq)
		}
	})
}

func TestExtendBuildsAgainWhenOvertaken(t *testing.T) {
	url := external(t, server.Options{})
	a, b := open(t, instance(t, url)), open(t, instance(t, url))
	g := newGame(t, a, events.RulesetFreeform)
	before, builds := g.state().Seq, 0
	extend := func(script string) (commands.Receipt, error) {
		return a.Commands.Extend(t.Context(), g.on(a).journal(), func(base projections.Journal) ([]*events.Event, error) {
			d := draft.New(base, a.Keys.Chance)
			if builds++; builds == 1 {
				g.on(b).play(narration("first"))
			}
			err := d.Script([]byte(script))
			return d.Added(), err
		})
	}
	if receipt := must(extend(narration("second") + "\n" + narration("third"))); builds != 2 || receipt.Events[0].Seq != before+2 {
		t.Fatalf("after %d builds the events are %s", builds, stored(receipt.Events))
	}
	if _, err := extend(narration("fourth") + "\n{}"); err == nil || g.state().Seq != before+3 {
		t.Fatalf("a bad script gave %v, and left %d events", err, g.state().Seq-before)
	}
}

const gmRoll = `{"type":"roll","dice":"1d20"}`

func TestWitnessedRoll(t *testing.T) {
	onOneAndTwoInstances(t, func(t *testing.T, a, b *host.Host) {
		g := newGame(t, a, events.RulesetFreeform, addAna)
		wantRoll := func(receipt commands.Receipt, grade events.Grade, want ...string) {
			t.Helper()
			if !slices.Equal(types(receipt.Events), want) || receipt.Events[len(want)-1].Roll().Grade != grade {
				t.Fatalf("the roll is %s", stored(receipt.Events))
			}
		}
		wantRoll(g.play(gmRoll), events.GradeHost, "dice.rolled")

		leave := b.Presence.Attend(g.id, g.seat("Ana").ID)
		// b's announcement goes out on the connection that this write follows it on.
		g.on(b).play(narration("Ana is here"))
		var roll, meanwhile commands.Receipt
		together(func() { roll = must(g.send("GM", gmRoll, "k")) }, func() {
			eventually(t, "the roll is declared", func() bool { return g.on(b).state().Pending != nil })
			together(func() { meanwhile = g.on(b).play(narration("meanwhile")) }, func() {
				must(g.on(b).send("Ana", fmt.Sprintf(`{"type":"roll.witness","declaration":%q,"nonce":"n"}`, g.state().Pending.ID), ""))
			})
		})
		wantRoll(roll, events.GradeWitnessed, "roll.declared", "roll.witnessed", "dice.rolled")
		if meanwhile.Events[0].Seq != roll.Events[2].Seq+1 {
			t.Fatalf("a command that waited is event %d", meanwhile.Events[0].Seq)
		}
		if again := must(g.on(b).send("GM", gmRoll, "k")); stored(again.Events) != stored(roll.Events) {
			t.Fatalf("a resend got %s", stored(again.Events))
		}
		wantRoll(g.play(gmRoll), events.GradeHost, "roll.declared", "witness.missed", "dice.rolled")

		leave()
		g.on(b).play(narration("Ana has gone"))
		wantRoll(g.play(gmRoll), events.GradeHost, "dice.rolled")
	})
}

func TestAbandonedRollIsMade(t *testing.T) {
	t.Parallel()
	config := host.Config{Data: t.TempDir()}
	h := open(t, config)
	g := newGame(t, h, events.RulesetFreeform, addAna)
	h.Presence.Attend(g.id, g.seat("Ana").ID)
	ctx, hangUp := context.WithCancel(t.Context())
	changed := g.journal().Changed()
	together(func() {
		_, _ = h.Commands.Execute(ctx, g.journal(), tokens.Bearer{Seat: g.seat("GM").ID}, []byte(gmRoll), "")
	}, func() { <-changed; hangUp() })
	check(t, h.Close())

	g = g.on(open(t, config))
	eventually(t, "the roll is made", func() bool { return g.state().Pending == nil })
	roll := must(g.journal().Event(g.state().Seq))
	if declared := must(g.journal().Event(roll.First - 1)); roll.Roll() == nil || roll.At.Sub(declared.At) < engine.WitnessWait {
		t.Fatalf("%s was followed by %s", declared.Stored(), roll.Stored())
	}
}

func TestTokenIsCheckedWhereTheCommandIsDecided(t *testing.T) {
	onOneAndTwoInstances(t, func(t *testing.T, a, b *host.Host) {
		g := newGame(t, a, events.RulesetFreeform, `{"type":"seat.add","name":"Ana","role":"player"}`)
		admitted, ana := g.on(b).journal(), g.seat("Ana")
		last := g.play(`{"type":"seat.reissue","seat":"Ana"}`).Events
		_, err := b.Commands.Execute(t.Context(), admitted, tokens.Bearer{Seat: ana.ID, Issue: ana.Issue}, []byte(narration("Too late.")), "")
		if wantProblem(t, err, "token_revoked"); g.state().Seq != last[len(last)-1].Seq {
			t.Fatal("the command was stored")
		}
	})
}

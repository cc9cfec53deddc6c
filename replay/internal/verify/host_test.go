package verify_test

import (
	"bytes"
	"encoding/json"
	"io"
	"testing"

	"github.com/skald-journal/skald/engine"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/dice/chance"
	"github.com/skald-journal/skald/internal/draft"
	"github.com/skald-journal/skald/internal/merkle"
	"github.com/skald-journal/skald/internal/testkit/randomgame"
	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay"
)

// A host plays a campaign in memory and signs whatever it holds.
type host struct {
	*draft.Draft
	t      testing.TB
	signer *merkle.Signer
}

func newHost(t testing.TB, seed uint64) *host {
	signer := merkle.NewSigner([32]byte{byte(seed)})
	return &host{Draft: randomgame.NewDraft(chance.Seeded(seed, signer.Key())), t: t, signer: signer}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (h *host) seat(name string) projections.Seat {
	seat, _ := h.State().FindSeat(name)
	return seat
}

// send plays a seat's command, and returns its last event.
func (h *host) send(seat, command string) *events.Event {
	h.t.Helper()
	return h.request(engine.Request{Seat: h.seat(seat).ID, Input: []byte(command)})
}

func (h *host) request(r engine.Request) *events.Event {
	h.t.Helper()
	decided, err := h.Send(r)
	if err != nil {
		h.t.Fatalf("%s: %v", r.Input, err)
	}
	return decided[len(decided)-1]
}

func (h *host) checkpoint() string { return h.signer.Sign(h.Head().Checkpoint()) }

func (h *host) archive(seat string) []byte {
	var out bytes.Buffer
	if err := replay.Export(&out, h.View(h.seat(seat).Viewer()), h.checkpoint()); err != nil {
		h.t.Fatal(err)
	}
	return out.Bytes()
}

func (h *host) proof(seat, roll string, kept uint64) []byte {
	return must(json.Marshal(must(replay.Prove(h.View(h.seat(seat).Viewer()), roll, h.checkpoint(), kept))))
}

// rewritten returns a host with the same key, and the history that change makes of a copy of this one's.
func (h *host) rewritten(change func([]*events.Event) []*events.Event) *host {
	var copies []*events.Event
	for _, e := range h.Added() {
		copies = append(copies, must(events.Decode(e.Stored())))
	}
	forger := &host{Draft: randomgame.NewDraft(h.Chance), t: h.t, signer: h.signer}
	for i, e := range change(copies) {
		shift := uint64(i+1) - e.Seq
		e.Seq, e.First, e.Last = e.Seq+shift, e.First+shift, e.Last+shift
		if !e.IsSealed() {
			must(0, e.Encode())
		}
		must(0, forger.Add(e))
	}
	return forger
}

// edited is rewritten for one event.
func (h *host) edited(seq uint64, change func(*events.Event)) *host {
	return h.rewritten(func(all []*events.Event) []*events.Event {
		change(all[seq-1])
		return all
	})
}

// before returns the host as it was before an event's command.
func (h *host) before(e *events.Event) *host {
	return h.rewritten(func(all []*events.Event) []*events.Event { return all[:e.First-1] })
}

func file(text []byte) *io.SectionReader {
	if text == nil {
		return nil
	}
	return io.NewSectionReader(bytes.NewReader(text), 0, int64(len(text)))
}

func verify(text, kept []byte) *replay.Verification { return replay.Verify(file(text), file(kept)) }

func wantOK(t testing.TB, report *replay.Verification) *replay.Verification {
	t.Helper()
	if !report.OK {
		t.Fatalf("an honest file fails: %s: %v", report.Fault.Code, report.Fault)
	}
	return report
}

func wantFault(t testing.TB, report *replay.Verification, code string, seq uint64, words string) {
	t.Helper()
	if report.OK || report.Fault.Code != code || report.Fault.Seq != seq || !bytes.Contains([]byte(report.Fault.Detail), []byte(words)) {
		t.Errorf("want the fault %s at event %d, saying %q; got:\n%s", code, seq, words, report.Plain())
	}
}

func gap(report *replay.Verification, code string) []uint64 {
	for _, gap := range report.Unchecked {
		if gap.Code == code {
			return append([]uint64{}, gap.Seqs...)
		}
	}
	return nil
}

// An evening is a short, honest game with one of everything that a host might tamper with.
type evening struct {
	*host
	aside, declared, conflict, free, second, gms, witnessed, secret *events.Event
}

func playEvening(t testing.TB) evening {
	e := evening{host: newHost(t, 1)}
	e.send("", `{"type":"campaign.create","title":"The Salt Stair","ruleset":"thews"}`)
	e.send("GM", `{"type":"seat.add","name":"Ann","role":"player"}`)
	e.send("Ann", `{"type":"hero.create","name":"Hesk","attributes":{"warrior":12,"sorcerer":4,"explorer":8},"abilities":{"Axe":10,"Oar":6},"trait":"Vengeful"}`)
	e.send("GM", `{"type":"scene.frame","title":"The Stair"}`)
	e.aside = e.send("Ann", `{"type":"narrate","text":"The tide turns."}`)
	e.declared = e.send("GM", `{"type":"conflict.declare","kind":"dangerous","heroes":["Hesk"],"stakes":"reach the top"}`)
	e.conflict = e.send("Ann", `{"type":"conflict.roll","hero":"Hesk","attribute":"warrior","abilities":["Axe"],"nonce":"gull"}`)
	e.send("GM", `{"type":"conflict.close"}`)
	e.free = e.send("Ann", `{"type":"roll","dice":"1d20+2","nonce":"eel"}`)
	e.second = e.send("Ann", `{"type":"roll","dice":"1d20","nonce":"crab"}`)
	e.gms = e.send("GM", `{"type":"roll","dice":"1d20","nonce":"kelp"}`)
	waiting := e.request(engine.Request{Seat: e.seat("GM").ID, Witness: e.seat("Ann").ID, Input: []byte(`{"type":"roll","dice":"2d6","nonce":"reed"}`)})
	e.witnessed = e.send("Ann", `{"type":"roll.witness","declaration":"`+waiting.ID+`","nonce":"tern"}`)
	e.secret = e.send("GM", `{"type":"roll","dice":"1d6","secret":true}`)
	return e
}

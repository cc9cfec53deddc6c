package verify_test

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"golang.org/x/mod/sumdb/note"

	"github.com/skald-journal/skald/engine"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/testkit/transcript"
)

const vectors = "../../../docs/vectors/"

// The vectors stand for every file that has been given out, so a set is written only if it is missing.
func TestPublishedVectorsVerify(t *testing.T) {
	if _, err := os.Stat(vectors + "archive-2.jsonl"); err != nil && transcript.Updating() {
		writeVectors(t, "-2")
	}
	for _, set := range []string{"", "-2"} {
		kept := must(os.ReadFile(vectors + "checkpoint" + set + ".txt"))
		for _, name := range []string{"archive" + set + ".jsonl", "proof" + set + ".json"} {
			report := wantOK(t, verify(must(os.ReadFile(vectors+name)), kept))
			transcript.Golden(t, "testdata/"+name+".txt", report.Plain())
		}
	}
}

func writeVectors(t *testing.T, set string) {
	h := newHost(t, 1)
	answer := func(declared *events.Event, nonce string) *events.Event {
		return h.send("Ann", fmt.Sprintf(`{"type":"roll.witness","declaration":%q,"nonce":%q,"saw":%d}`, declared.ID, nonce, declared.Seq))
	}
	h.send("", `{"type":"campaign.create","title":"Vectors","ruleset":"thews"}`)
	h.send("GM", `{"type":"seat.add","name":"Ann","role":"player"}`)
	answer(h.request(engine.Request{Seat: h.seat("GM").ID, Witness: h.seat("Ann").ID, Input: []byte(`{"type":"roll","dice":"2d6","nonce":"reed"}`)}), "tern")
	h.send("GM", `{"type":"roll","dice":"1d20","secret":true}`)
	h.send("GM", fmt.Sprintf(`{"type":"reveal","seq":%d}`, h.send("GM", `{"type":"roll","dice":"1d8","secret":true}`).Seq))
	typed := h.send("Ann", `{"type":"roll","dice":"1d20+1","faces":[6]}`)
	h.send("Ann", fmt.Sprintf(`{"type":"roll.correct","roll":%d,"faces":[9],"reason":"upside down"}`, typed.Seq))
	h.send("", fmt.Sprintf(`{"type":"campaign.arrive","how":"restored","previous":%q}`, h.checkpoint()))

	h = imported(t, h.archive("GM"), 2)
	h.send("Ann", strings.ReplaceAll(odo, "Odo", "Hesk"))
	h.send("GM", odo)
	h.send("GM", `{"type":"scene.frame","title":"The Ford"}`)
	saw := h.send("GM", `{"type":"conflict.declare","kind":"dangerous","heroes":["Hesk","Odo"],"stakes":"cross"}`).Seq
	h.send("GM", `{"type":"conflict.roll","hero":"Odo","attribute":"explorer","nonce":"eel"}`)
	roll := answer(h.withPageOpen("Ann", heskChooses(saw)), "crab")
	secret, _, err := note.GenerateKey(rand.Reader, "witness.example")
	must(0, err)
	body, _, _ := strings.Cut(h.checkpoint(), "\n\n")
	_, other, _ := strings.Cut(string(must(note.Sign(&note.Note{Text: body + "\n"}, must(note.NewSigner(secret))))), "\n\n")
	transcript.Golden(t, vectors+"checkpoint"+set+".txt", h.checkpoint()+other)
	h.send("GM", `{"type":"conflict.close"}`)

	transcript.Golden(t, vectors+"archive"+set+".jsonl", string(h.archive("Ann")))
	var proof bytes.Buffer
	must(0, json.Indent(&proof, h.proof("Ann", roll.ID, 0), "", " "))
	transcript.Golden(t, vectors+"proof"+set+".json", proof.String()+"\n")
}

package verify_test

import (
	"bytes"
	"encoding/json"
	"os"
	"slices"
	"testing"

	"github.com/skald-journal/skald/engine"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/replay"
)

func TestAnyChangedByteFails(t *testing.T) {
	archive := must(os.ReadFile(vectors + "archive.jsonl"))
	for at := bytes.IndexByte(archive, '\n'); at < len(archive); at++ {
		// The low bit makes a neighbouring digit or letter, and bit 5 the other letter case.
		for _, other := range []byte{archive[at] ^ 1, archive[at] ^ 32, "\r\n "[at%3]} {
			changed := slices.Clone(archive)
			if changed[at] = other; other != archive[at] && verify(changed, nil).OK {
				t.Fatalf("it verifies with byte %d changed from %q to %q", at, archive[at], other)
			}
		}
	}
}

func TestAnyChangedValueFailsAProof(t *testing.T) {
	var proof bytes.Buffer
	must(0, json.Compact(&proof, must(os.ReadFile(vectors+"proof.json"))))
	for at := range proof.Len() {
		changed := slices.Clone(proof.Bytes())
		if changed[at] ^= 1; verify(changed, nil).OK {
			t.Errorf("it verifies with byte %d changed: %s", at, changed[max(0, at-30):at+1])
		}
	}
}

func FuzzFile(f *testing.F) {
	h := playEvening(f)
	kept := []byte(h.checkpoint())
	f.Add(h.archive("Ann"), kept)
	f.Add(h.proof("Ann", h.conflict.ID, 0), h.archive("Ann"))
	f.Add(h.proof("Ann", h.witnessed.ID, 0), []byte(`{"checkpoint":""}`))
	f.Fuzz(func(t *testing.T, text, kept []byte) {
		for _, report := range []*replay.Verification{verify(append([]byte{}, text...), nil), verify(append([]byte{}, text...), kept)} {
			if report.OK == (report.Fault != nil) || report.OK && !report.Signed || report.Plain() == "" {
				t.Errorf("the report contradicts itself: %+v", report)
			}
		}
	})
}

// FuzzSignedEvent gets past the signature, as a host could: it replaces one event, and signs the result.
func FuzzSignedEvent(f *testing.F) {
	h := playEvening(f)
	h.request(engine.Request{Seat: h.seat("GM").ID, Input: []byte(`{"type":"retract","seq":12,"reason":"no","cascade":true}`)})
	for _, e := range h.Added() {
		f.Add(e.Stored())
	}
	f.Fuzz(func(t *testing.T, stored []byte) {
		forged, err := events.Decode(stored)
		if err != nil || forged.Seq > h.State().Seq {
			return
		}
		forger := newHost(t, 1)
		all := slices.Clone(h.Added())
		if all[forged.Seq-1] = forged; forger.Add(all...) != nil {
			return
		}
		verify(forger.archive("GM"), nil).Plain()
		view := forger.View(forger.State().GM().Viewer())
		_, _ = replay.Audit(view)
		_, _ = replay.Dice(view)
		_, _ = replay.Explain(view, forged.ID)
		if proof, err := replay.Prove(view, forged.ID, forger.checkpoint(), 0); err == nil {
			verify(must(json.Marshal(proof)), nil).Plain()
		}
	})
}

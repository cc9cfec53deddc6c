//go:build unix

package faults

import (
	"bytes"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func (s *server) path(name string) string { return filepath.Join(s.data, name) }

func block(number int) string {
	return fmt.Sprintf("journal/jetstream/$G/streams/SKALD/msgs/%d.blk", number)
}

func (s *server) edit(name string, change func([]byte) []byte) {
	check(s.t, os.WriteFile(s.path(name), change(must(os.ReadFile(s.path(name)))), 0o600))
}

func flipping(text string) func([]byte) []byte {
	return func(file []byte) []byte {
		return bytes.ReplaceAll(file, []byte(text), append([]byte{text[0] ^ 1}, text[1:]...))
	}
}

// fill plays about this many megabytes of narration into a new campaign.
func (s *server) fill(megabytes int) (id string) {
	line := fmt.Sprintf(`{"type":"narrate","text":%q}`+"\n", strings.Repeat("And on. ", 500))
	script := filepath.Join(s.t.TempDir(), "long.jsonl")
	check(s.t, os.WriteFile(script, []byte(`{"type":"campaign.create","title":"Long","ruleset":"freeform"}`+"\n"+strings.Repeat(line, megabytes*125)), 0o600))
	out := strings.Fields(s.run(0, "play", script))
	return out[len(out)-1]
}

func TestDamagedStream(t *testing.T) {
	t.Parallel()
	for name, damage := range map[string]func(*server){
		"a flipped bit": func(s *server) { s.edit(block(1), flipping("middle 5")) },
		"a truncated block": func(s *server) {
			s.edit(block(1), func(b []byte) []byte { return b[:bytes.Index(b, []byte("middle 5"))] })
		},
		"a missing block": func(s *server) { check(s.t, os.Remove(s.path(block(2)))) },
	} {
		t.Run(name, func(t *testing.T) {
			s := newServer(t).start()
			c := s.newCampaign()
			// NATS begins a new block every 8 MB.
			for _, part := range []string{"early", "middle", "late"} {
				if c.play(s, part, 10); name == "a missing block" && part != "late" {
					s.fill(9)
				}
			}
			s.stop()
			damage(s)

			wantText(t, s.start().readiness(), "Degraded")
			wantText(t, s.Output(), "a campaign is damaged")
			c.wantRefused(s, "campaign_damaged")
			c.wantWhole(s)
			s.newCampaign().play(s, "elsewhere", 1)
			wantText(t, s.run(0, "campaigns"), "DAMAGED")
			wantText(t, s.run(1, "rebuild"), "Nothing was overwritten")
			wantText(t, s.run(0, "repair"), "from the projections", "Mended", s.path("damaged"))
			wantText(t, s.readiness(), `"OK"`)
			c.play(s, "after", 3)

			s.stop()
			check(t, os.Remove(s.path("projections.db")))
			s.run(0, "rebuild")
			c.wantWhole(s.start())
		})
	}
}

func TestStreamAndProjectionsBothLost(t *testing.T) {
	t.Parallel()
	s := newServer(t).start()
	c := s.newCampaign()
	backup, archive := filepath.Join(t.TempDir(), "backup.zip"), filepath.Join(t.TempDir(), "archive.jsonl")
	c.play(s, "early", 10)
	s.run(0, "backup", "-o", backup)
	c.play(s, "late", 10)
	s.run(0, "export", c.ID, "-o", archive)
	s.stop()
	s.edit(block(1), func(b []byte) []byte { return b[:bytes.Index(b, []byte("early 5"))] })
	check(t, os.Remove(s.path("projections.db")))

	if status, answer, _ := c.at(s.start()).Do(t.Context(), http.MethodGet, "/events", "", ""); status != http.StatusServiceUnavailable {
		t.Fatalf("a campaign that has lost its end was served: %d %s", status, answer)
	}
	lost := c.acknowledged["late 0"].Seq
	wantText(t, s.run(1, "repair", "--from", backup), fmt.Sprintf("Not recovered: events %d to %d", lost, lost+9), "still stopped")
	s.stop()
	wantText(t, s.run(0, "repair", "--from", backup, "--from", archive), "Mended")
	c.wantWhole(s.start())
}

func TestDamagedProjections(t *testing.T) {
	t.Parallel()
	s := newServer(t).start()
	c := s.newCampaign()
	c.play(s, "early", 100)
	s.stop()
	stale := must(os.ReadFile(s.path("projections.db")))
	c.play(s.start(), "late", 100)
	for name, change := range map[string]func([]byte) []byte{
		"stale":         func([]byte) []byte { return stale },
		"empty":         func([]byte) []byte { return nil },
		"cut short":     func(file []byte) []byte { return file[:20_000] },
		"noise":         func(file []byte) []byte { return bytes.Repeat([]byte("noise"), len(file)/5) },
		"noise inside":  func(file []byte) []byte { return append(file[:8192], bytes.Repeat([]byte("nois"), len(file)/4)...) },
		"a flipped bit": flipping("early 50"),
		"missing":       nil,
	} {
		t.Log(name)
		if s.stop(); change == nil {
			check(t, os.Remove(s.path("projections.db")))
		} else {
			s.edit("projections.db", change)
		}
		s.start()
		eventually(t, "the campaign can be read", func() bool {
			status, answer, _ := c.at(s).Do(t.Context(), http.MethodGet, "/events", "", "")
			if status != http.StatusOK && status != http.StatusServiceUnavailable {
				t.Fatalf("a read gave %d %s", status, answer)
			}
			return status == http.StatusOK
		})
		c.send(s, "early 50")
		c.play(s, name, 2)
		c.wantWhole(s)
	}
	wantText(t, s.run(0, "rebuild"), "Rebuilt the projections of 1 campaign")
	c.wantWhole(s)
}

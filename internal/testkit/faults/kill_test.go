//go:build unix

package faults

import (
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

var kills = flag.Int("kills", 10, "how often to kill the server under load")

func TestKillsUnderLoad(t *testing.T) {
	t.Parallel()
	s := newServer(t).start()
	campaigns := []*campaign{s.newCampaign(), s.newCampaign()}
	stop := load(t, 6, func(worker, turn int) {
		c := campaigns[worker%len(campaigns)]
		c.send(s, fmt.Sprint(worker, " ", turn))
		// A page may also resend what was answered long ago.
		if turn%10 == 9 {
			c.send(s, fmt.Sprint(worker, " ", rand.IntN(turn)))
		}
		time.Sleep(time.Millisecond)
	})
	for kill := range *kills {
		// Most kills come under load, some after the projections have been written, and some during the start.
		switch before := campaigns[0].count(); kill % 5 {
		case 3:
			time.Sleep(rand.N(60 * time.Millisecond))
		case 4:
			s.await()
			time.Sleep(950*time.Millisecond + rand.N(100*time.Millisecond))
		default:
			eventually(t, "play goes on", func() bool { return campaigns[0].count() > before })
			time.Sleep(rand.N(100 * time.Millisecond))
		}
		_ = s.End(os.Kill)
		s.launch()
	}
	stop()
	s.await()
	for _, c := range campaigns {
		c.wantWhole(s)
	}
	t.Logf("%d commands were acknowledged across %d kills", campaigns[0].count()+campaigns[1].count(), *kills)

	// The address that a killed server leaves must not mislead other commands.
	_ = s.End(os.Kill)
	wantText(t, s.run(0, "repair"), "all agree")
	archive := filepath.Join(t.TempDir(), "archive.jsonl")
	s.run(0, "export", campaigns[0].ID, "-o", archive)
	s.run(0, "verify", archive)
}

func TestStopFinishesWhatIsUnderWay(t *testing.T) {
	t.Parallel()
	s := newServer(t, "SKALD_LOG_FORMAT=json").start()
	c := s.newCampaign()
	var seat struct{ Token string }
	check(t, c.at(s).Call(t.Context(), http.MethodPost, "/seats", `{"name":"Ana","role":"player"}`, "", &seat))
	page := c.at(s)
	page.Token = seat.Token
	var head struct{ Size uint64 }
	check(t, page.Call(t.Context(), http.MethodGet, "/checkpoint", "", "", &head))

	// Ana's page never answers, so the roll is still waiting for her when the server is told to stop.
	answered, declared := make(chan int, 1), make(chan struct{})
	go func() {
		_ = page.Follow(t.Context(), fmt.Sprint("witness=true&after=", head.Size), func() {
			go func() {
				status, _, _ := c.at(s).Do(t.Context(), http.MethodPost, "/commands", `{"type":"roll","dice":"1d20"}`, "")
				answered <- status
			}()
		}, func(seq uint64) bool {
			if seq == head.Size+1 {
				close(declared)
			}
			return true
		})
	}()
	<-declared
	if s.stop(); <-answered != http.StatusOK {
		t.Fatal("the roll was not answered")
	}
	var logged []string
	for line := range strings.Lines(s.Output()) {
		// NATS warns when the machine is slow.
		var entry struct{ Level, Msg, From string }
		if json.Unmarshal([]byte(line), &entry) == nil && entry.Level+" "+entry.From != "WARN nats" {
			logged = append(logged, entry.Level+" "+entry.Msg)
		}
	}
	if got := strings.Join(logged, ", "); got != "INFO serving, INFO stopping" || strings.Contains(s.Output(), ownerToken) {
		t.Fatalf("the log is %s", s.Output())
	}
	wantText(t, s.run(0, "version"), "skald ", "journal format 1")
}

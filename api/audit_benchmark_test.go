package api_test

import (
	"io"
	"net/http"
	"testing"

	"github.com/skald-journal/skald/internal/testkit/apitest"
	"github.com/skald-journal/skald/internal/testkit/randomgame"
	"github.com/skald-journal/skald/replay"
)

// BenchmarkAudit asks the audit's questions that keep nothing, of a stored game of 100,000 events.
func BenchmarkAudit(b *testing.B) {
	server := apitest.Start(b)
	game, table := randomgame.NewDraft(server.Host.Chance()), randomgame.NewTable(1, "thews")
	for table.Tidy = true; game.State().Seq < 100_000; {
		if err := table.Play(game, 100); err != nil {
			b.Fatal(err)
		}
	}
	rolls, _ := replay.Rolls(game.View(game.State().GM().Viewer()), replay.RollFilter{Grade: "witnessed"})
	id, err := server.Host.Create(b.Context(), game.Added())
	if err != nil {
		b.Fatal(err)
	}
	owner, roll := apitest.Client{Server: server, Token: apitest.OwnerToken, Campaign: id}, "/rolls/"+rolls[len(rolls)/2].ID
	for _, ask := range [][2]string{{"explain", roll}, {"proof", roll + "/proof"}, {"rolls", "/rolls"}, {"archive", "/archive"}} {
		b.Run(ask[0], func(b *testing.B) {
			for b.Loop() {
				response, err := http.DefaultClient.Do(owner.Request(http.MethodGet, ask[1], nil))
				if err != nil {
					b.Fatal(err)
				}
				size, err := io.Copy(io.Discard, response.Body)
				if response.Body.Close(); err != nil || response.StatusCode != http.StatusOK {
					b.Fatal(response.Status, err)
				}
				b.ReportMetric(float64(size)/1e3, "answer-kB")
			}
		})
	}
}

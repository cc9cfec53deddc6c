package host_test

import (
	"crypto/sha256"
	"encoding/json"
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/mod/sumdb/tlog"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/draft"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/internal/server/commands"
	"github.com/skald-journal/skald/internal/server/host"
	"github.com/skald-journal/skald/internal/server/storage"
	"github.com/skald-journal/skald/internal/server/tokens"
	"github.com/skald-journal/skald/projections"
)

var flips = flag.Int("flips", 12, "how many bits to flip in the stream and in the projections, one at a time")

func hashOf(token string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(token))) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantProblem(t *testing.T, err error, code string) {
	t.Helper()
	if !problem.Is(err, code) {
		t.Fatalf("got %v, want the problem %s", err, code)
	}
}

func asJSON(value any) string { return string(must(json.Marshal(value))) }

func open(t *testing.T, c host.Config) *host.Host {
	t.Helper()
	h, err := host.Open(t.Context(), c)
	check(t, err)
	t.Cleanup(func() { check(t, h.Close()) })
	return h
}

// A game is a campaign on one host.
type game struct {
	t    *testing.T
	host *host.Host
	id   string
}

func newGame(t *testing.T, h *host.Host, ruleset string, script ...string) game {
	t.Helper()
	d := draft.New(nil, h.Keys.Chance)
	check(t, d.Script(fmt.Appendf(nil, `{"type":"campaign.create","title":"The Salt Road","ruleset":%q}`+"\n%s", ruleset, strings.Join(script, "\n"))))
	id, err := h.Commands.Create(t.Context(), d.Added())
	check(t, err)
	return game{t: t, host: h, id: id}
}

func (g game) on(h *host.Host) game { return game{t: g.t, host: h, id: g.id} }

func (g game) journal() *storage.Campaign {
	g.t.Helper()
	journal, err := g.host.Storage.Find(g.t.Context(), g.id)
	check(g.t, err)
	return journal
}

func (g game) state() *projections.State { return g.journal().Head().State }

func (g game) seat(name string) projections.Seat {
	if seat, found := g.state().FindSeat(name); found {
		return seat
	}
	return g.state().GM()
}

func (g game) send(seat, input, key string) (commands.Receipt, error) {
	return g.host.Commands.Execute(g.t.Context(), g.journal(), tokens.Bearer{Seat: g.seat(seat).ID}, []byte(input), key)
}

func (g game) play(input string) commands.Receipt {
	g.t.Helper()
	receipt, err := g.send("GM", input, "")
	check(g.t, err)
	return receipt
}

func narration(text string) string { return fmt.Sprintf(`{"type":"narrate","text":%q}`, text) }

func types(all []*events.Event) (names []string) {
	for _, e := range all {
		names = append(names, e.Type)
	}
	return names
}

func stored(all []*events.Event) (text string) {
	for _, e := range all {
		text += string(e.Stored()) + "\n"
	}
	return text
}

// answers asks a journal everything that it can be asked.
func answers(journal projections.Journal) (all []string) {
	head := journal.Head()
	all = append(all, asJSON(head))
	for seq := uint64(1); seq <= head.State.Seq; seq++ {
		e := must(journal.Event(seq))
		all = append(all, fmt.Sprint(seq, string(e.Stored()), journal.Mark(seq), must(journal.Find(e.ID)),
			must(tlog.TreeHash(int64(seq), journal.Hashes())), asJSON(must(projections.At(journal, seq)))))
	}
	for _, q := range []projections.Query{
		{}, {Reverse: true}, {Rolls: true}, {Types: []string{"scene.framed"}, Reverse: true}, {Words: []string{"smoke"}},
		{After: 7, Until: head.State.Seq - 3}, {After: 7, Until: head.State.Seq - 3, Reverse: true}, {Mentions: head.State.GM().ID, After: 50},
	} {
		var seqs []uint64
		for e, err := range journal.Scan(q) {
			seqs = append(seqs, must(e, err).Seq)
		}
		all = append(all, fmt.Sprint(q, seqs))
	}
	return all
}

func wantSameAnswers(t *testing.T, when string, journal projections.Journal, want []string) {
	t.Helper()
	got := answers(journal)
	for i := range min(len(got), len(want)) {
		if got[i] != want[i] {
			t.Fatalf("%s, an answer is\n%s\nand should be\n%s", when, got[i], want[i])
		}
	}
	if !slices.Equal(got, want) {
		t.Fatalf("%s there are %d answers, and should be %d", when, len(got), len(want))
	}
}

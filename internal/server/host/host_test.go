package host_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/draft"
	"github.com/skald-journal/skald/internal/merkle"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/internal/server/folder"
	"github.com/skald-journal/skald/internal/server/host"
	"github.com/skald-journal/skald/internal/server/keys"
	"github.com/skald-journal/skald/internal/server/tokens"
	"github.com/skald-journal/skald/internal/testkit/randomgame"
	"github.com/skald-journal/skald/projections"
)

func TestStoredGamesAgreeWithMemory(t *testing.T) {
	config := host.Config{Data: t.TempDir()}
	h := open(t, config)
	var games []game
	var oracles []*projections.Memory
	var players []*randomgame.Table
	for seed, ruleset := range []string{events.RulesetThews, events.RulesetThews, events.RulesetFreeform} {
		d, random := draft.New(nil, h.Keys.Chance), randomgame.NewTable(uint64(seed), ruleset)
		check(t, random.Play(d, 20))
		games = append(games, game{t: t, host: h, id: must(h.Commands.Create(t.Context(), d.Added()))})
		oracles, players = append(oracles, d.Memory), append(players, random)
	}
	agree := func(when string) {
		for i, g := range games {
			wantSameAnswers(t, when, g.on(h).journal(), answers(oracles[i]))
		}
	}
	// After the restart, retractions and scans reach from memory back into the file.
	for range 2 {
		for turn := range 600 {
			i := turn % len(games)
			request := players[i].Next(oracles[i].Head().State)
			receipt, err := h.Commands.Execute(t.Context(), games[i].on(h).journal(), tokens.Bearer{Seat: request.Seat}, request.Input, fmt.Sprint(oracles[i].Head().State.Seq))
			if err != nil && (problem.From(err) == nil || problem.From(err).Kind == problem.Unavailable) {
				t.Fatalf("%s: %v", request.Input, err)
			}
			check(t, oracles[i].Add(receipt.Events...))
			if err == nil && must(merkle.Open(receipt.Checkpoint, h.Keys.Signer.Key())) != oracles[i].Head().Checkpoint() {
				t.Fatalf("%s has the checkpoint %s", request.Input, receipt.Checkpoint)
			}
		}
		agree("live")
		check(t, h.Close())
		h = open(t, config)
	}
	agree("after a restart")

	held := games[0].on(h).journal()
	if rebuilt := must(h.Upkeep.Rebuild(t.Context())); rebuilt.Campaigns != len(games) {
		t.Fatalf("rebuilt %+v", rebuilt)
	}
	wantSameAnswers(t, "in a journal held across a rebuild", held, answers(oracles[0]))

	check(t, h.Close())
	check(t, os.Remove(filepath.Join(config.Data, "projections.db")))
	h = open(t, config)
	agree("with the projections deleted")
}

func TestOneProcessHasTheFolder(t *testing.T) {
	config := host.Config{Data: t.TempDir()}
	h := open(t, config)
	if _, err := host.Open(t.Context(), config); !errors.Is(err, folder.ErrLocked) {
		t.Fatalf("a second Open gave %v", err)
	}
	check(t, h.Close())
	open(t, config)
}

func TestOnlyTheJournalsKeyOpensIt(t *testing.T) {
	config := host.Config{Data: t.TempDir(), Key: strings.Repeat("ab", 32)}
	h := open(t, config)
	g := newGame(t, h, events.RulesetFreeform)
	check(t, h.Close())
	for _, key := range []string{"", strings.Repeat("cd", 32)} {
		if _, err := host.Open(t.Context(), host.Config{Data: config.Data, Key: key}); !errors.Is(err, keys.ErrWrongKey) {
			t.Errorf("the key %q gave %v", key, err)
		}
	}
	if _, err := host.Open(t.Context(), host.Config{Data: config.Data, Key: "abc"}); err == nil || !strings.Contains(err.Error(), "64 hex digits") {
		t.Errorf("a short key gave %v", err)
	}
	if _, err := os.Stat(filepath.Join(config.Data, "key")); err == nil {
		t.Error("a key was left in the folder")
	}
	g.on(open(t, config)).play(`{"type":"roll","dice":"1d6"}`)
}

func TestUnknownCampaigns(t *testing.T) {
	h := open(t, host.Config{Data: t.TempDir()})
	g := newGame(t, h, events.RulesetFreeform)
	for _, id := range []string{"", "*", ">", g.id + ".x", g.id[:25], "01ARZ3NDEKTSV4RRFFQ69G5FAV"} {
		_, err := h.Storage.Find(t.Context(), id)
		wantProblem(t, err, "no_such_campaign")
	}
	if list := must(h.Storage.List(t.Context())); len(list) != 1 || list[0].ID != g.id || list[0].Title != "The Salt Road" || list[0].Seq != g.state().Seq {
		t.Fatalf("the campaigns are %+v", list)
	}
}

func TestCampaignLongerThanAMessage(t *testing.T) {
	config := host.Config{Data: t.TempDir()}
	h := open(t, config)
	d := draft.New(nil, h.Keys.Chance)
	must(d.Play([]byte(`{"type":"campaign.create","title":"Long","ruleset":"freeform"}`)))
	for i := range 500 {
		must(d.Play([]byte(narration(fmt.Sprint(i, strings.Repeat(" on and", 400))))))
	}
	// An archive that a player exported holds stand-ins.
	all := d.Added()
	all[100] = all[100].Sealed()
	g := game{t: t, host: h, id: must(h.Commands.Create(t.Context(), all))}
	want := answers(g.journal())
	check(t, h.Close())

	check(t, os.Remove(filepath.Join(config.Data, "projections.db")))
	if rebuilt := must(host.Rebuild(t.Context(), config)); rebuilt.Events != uint64(len(all)) {
		t.Fatalf("rebuilt %+v", rebuilt)
	}
	g = g.on(open(t, config))
	wantSameAnswers(t, "after a rebuild", g.journal(), want)
	if g.journal().Head().Checkpoint() != d.Head().Checkpoint() {
		t.Fatal("the root is not the draft's")
	}
}

func TestTokens(t *testing.T) {
	config := host.Config{Data: t.TempDir()}
	h := open(t, config)
	g := newGame(t, h, events.RulesetFreeform, `{"type":"seat.add","name":"Ana","role":"player"}`)
	first := must(h.Tokens.Issue(t.Context(), g.id, g.seat("Ana")))
	wantSeat := func(token, code string) {
		t.Helper()
		found, seat, err := h.Tokens.Authenticate(t.Context(), token)
		if code != "" {
			wantProblem(t, err, code)
		} else if err != nil || found.ID() != g.id || seat.Name != "Ana" {
			t.Fatalf("the token is for %+v, %v", seat, err)
		}
	}
	wantSeat(first, "")
	wantSeat("", "unknown_token")
	wantSeat(first+"x", "unknown_token")
	g.play(`{"type":"seat.revoke","seat":"Ana"}`)
	wantSeat(first, "token_revoked")
	g.play(`{"type":"seat.reissue","seat":"Ana"}`)
	second := must(h.Tokens.Issue(t.Context(), g.id, g.seat("Ana")))
	check(t, h.Close())

	check(t, filepath.WalkDir(config.Data, func(path string, _ os.DirEntry, err error) error {
		if text, _ := os.ReadFile(path); strings.Contains(string(text), second) {
			t.Errorf("%s holds the token itself", path)
		}
		return err
	}))
	check(t, os.Remove(filepath.Join(config.Data, "projections.db")))
	h = open(t, config)
	wantSeat(first, "token_revoked")
	wantSeat(second, "")
}

package api_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"golang.org/x/mod/sumdb/tlog"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/merkle"
	"github.com/skald-journal/skald/internal/testkit/apitest"
)

func labelsOf(seat apitest.Client, path string) (labels []string) {
	var list struct{ Moves []struct{ Label string } }
	seat.Get(path).Into(&list)
	for _, move := range list.Moves {
		labels = append(labels, move.Label)
	}
	return labels
}

func TestMovesFollowTheSeatAndItsSecrets(t *testing.T) {
	gm := apitest.Start(t).Create("thews")
	ann, watcher := gm.Invite("Ann", "player"), gm.Invite("Sam", "spectator")
	open, secret := gm.Send(`{"type":"narrate","text":"Open."}`).Seq, gm.Send(`{"type":"narrate","text":"Hush.","secret":true}`).Seq
	if !slices.Contains(labelsOf(gm, "/moves"), "Frame a scene") || slices.Contains(labelsOf(ann, "/moves"), "Frame a scene") {
		t.Error("the GM alone should be offered a scene to frame")
	}
	if offered := append(labelsOf(watcher, "/moves"), labelsOf(watcher, fmt.Sprint("/moves?entry=", open))...); offered != nil {
		t.Errorf("a spectator was offered %v", offered)
	}
	if offered := labelsOf(ann, fmt.Sprint("/moves?entry=", open)); !slices.Equal(offered, []string{"Star", "Make it a thread", "Add narration", "Add a summary"}) {
		t.Errorf("a player on another's entry was offered %v", offered)
	}
	if offered := labelsOf(gm, fmt.Sprint("/moves?entry=", secret)); !slices.Contains(offered, "Reveal") {
		t.Errorf("a secret's author was offered %v", offered)
	}
	ann.Get(fmt.Sprint("/moves?entry=", secret)).Refused(http.StatusForbidden, "sealed")
}

func TestAMomentLeavesOutTheLongForgotten(t *testing.T) {
	script := `{"type":"campaign.create","title":"A Crowd","ruleset":"thews"}`
	for i := range 40 {
		script += fmt.Sprintf("\n"+`{"type":"foe.create","name":"foe %d","rank":"minor","die":6}`, i)
	}
	gm := apitest.Start(t).Play(script + "\n" + `{"type":"scene.frame","title":"Again","cast":["foe 0"]}`)
	var now, then struct {
		Characters []struct{ Name string }
		Moves      []any
		Omitted    int
	}
	gm.Get("/moment").Into(&now)
	gm.Get("/moment?at=6").Into(&then)
	if len(now.Characters) != 31 || now.Characters[0].Name != "foe 0" || now.Omitted != 9 || len(now.Moves) == 0 {
		t.Errorf("the present has %v, omits %d and offers %d moves", now.Characters, now.Omitted, len(now.Moves))
	}
	if len(then.Characters) != 2 || len(then.Moves) != 0 {
		t.Errorf("event 6 has %v and offers %d moves", then.Characters, len(then.Moves))
	}
}

func TestTheFrontierExtendsAKeptCheckpoint(t *testing.T) {
	gm := apitest.Start(t).Create("freeform")
	ann := gm.Invite("Ann", "player")
	kept := must(merkle.Parse(ann.Send(`{"type":"narrate","text":"One."}`).Checkpoint))
	gm.Send(strings.Repeat(`{"type":"roll","dice":"d6","secret":true}`+"\n", 3))
	var frontier struct {
		merkle.Tree
		Checkpoint, Key string
		Proof           tlog.TreeProof
		Commitments     []events.CommitmentMade
	}
	ann.Get(fmt.Sprint("/frontier?from=", kept.Size)).Into(&frontier)
	head := must(merkle.Open(frontier.Checkpoint, frontier.Key))
	if err := tlog.CheckTree(frontier.Proof, int64(head.Size), head.Root, int64(kept.Size), kept.Root); err != nil || frontier.Root() != head.Root {
		t.Errorf("the proof or the peaks do not lead to the checkpoint: %v", err)
	}
	// The GM's secret commitment would show whose the sealed events are.
	if len(frontier.Commitments) != 3 || slices.ContainsFunc(frontier.Commitments, func(c events.CommitmentMade) bool { return c.Chain == events.SecretChain && c.Seat != ann.Seat }) {
		t.Errorf("a player is shown the commitments %+v", frontier.Commitments)
	}
}

func TestAQRCodeIsASquareWithFinders(t *testing.T) {
	var code struct{ Rows []string }
	apitest.Start(t).Owner().Post("/qr", `{"text":"http://192.168.1.20:7878/join#TOKEN"}`).Into(&code)
	size := len(code.Rows)
	if size != 29 || len(code.Rows[0]) != size || code.Rows[1][:8] != "10000010" || code.Rows[1][size-8:] != "01000001" || code.Rows[size-2][:8] != "10000010" {
		t.Errorf("not a QR code of version 3:\n%s", strings.Join(code.Rows, "\n"))
	}
}

func TestTheFrontierTellsOfPastPlayAndRestores(t *testing.T) {
	server := apitest.Start(t)
	gm := server.Create("freeform")
	ann, ben := gm.Invite("Ann", "player"), gm.Invite("Ben", "player")
	size := ann.Send(`{"type":"narrate","text":"One."}`).Seq
	ann.Server = apitest.Start(t)
	ben.Server = ann.Server
	ann.Server.Owner().Post("/restore", server.Owner().Get("/backup").Body, "Content-Type", "application/zip").Want(http.StatusOK)
	for _, test := range []struct {
		seat        apitest.Client
		query, want string
	}{
		{ann, "", "{true []}"},
		{ben, "", "{false []}"},
		{ann, "?from=99", "{false []}"},
		{ann, "?restores=true&from=99", fmt.Sprintf("{false [%d]}", size+1)},
		{ann, fmt.Sprint("?restores=true&from=", size), "{false []}"},
	} {
		var frontier struct {
			Acted    bool
			Restores []uint64
		}
		if test.seat.Get("/frontier" + test.query).Into(&frontier); fmt.Sprint(frontier) != test.want {
			t.Errorf("%q gave %v, want %s", test.query, frontier, test.want)
		}
	}
}

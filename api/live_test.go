package api_test

import (
	"bufio"
	"encoding/json"
	"net/http"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/mod/sumdb/tlog"

	"github.com/skald-journal/skald/internal/merkle"
	"github.com/skald-journal/skald/internal/testkit/apitest"
)

type liveFeed struct {
	t     *testing.T
	lines *bufio.Scanner
}

func openFeed(t *testing.T, c apitest.Client, query string, headers ...string) liveFeed {
	response, err := http.DefaultClient.Do(c.Request(http.MethodGet, "/live"+query, nil, headers...))
	if err != nil || response.StatusCode != http.StatusOK {
		t.Fatal(response, err)
	}
	t.Cleanup(func() { response.Body.Close() })
	return liveFeed{t, bufio.NewScanner(response.Body)}
}

// batch reads events up to the next checkpoint, which is empty if the feed ends first.
func (f liveFeed) batch() (events []apitest.Event, checkpoint string) {
	var id string
	for f.lines.Scan() {
		switch field, value, _ := strings.Cut(f.lines.Text(), ": "); field {
		case "id":
			id = value
		case "data":
			var message struct {
				apitest.Event
				Checkpoint string
			}
			if err := json.Unmarshal([]byte(value), &message); err != nil {
				f.t.Fatal(err)
			}
			if message.Checkpoint != "" {
				return events, message.Checkpoint
			}
			wantEqual(f.t, "a message's id", id, strconv.FormatUint(message.Seq, 10))
			events = append(events, message.Event)
		}
	}
	return events, ""
}

func TestTheFeedResumesWithNoGapOrRepeat(t *testing.T) {
	gm := apitest.Start(t).Create("freeform")
	ann := gm.Invite("Ann", "player")
	seen := gm.Send(`{"type":"narrate","text":"seen"}`)
	missed := gm.Send(`{"type":"narrate","text":"missed\n\ndata: not a message"}`)
	feed := openFeed(t, ann, "", "Last-Event-ID", strconv.FormatUint(seen.Seq, 10))
	caughtUp, checkpoint := feed.batch()
	wantEqual(t, "the missed events", caughtUp, missed.Events)
	wantEqual(t, "the checkpoint", checkpoint, missed.Checkpoint)

	secret := gm.Send(`{"type":"roll","dice":"1d20","secret":true}`)
	if next, _ := feed.batch(); len(next) != 1 || next[0].Seq != secret.Seq || next[0].Type != "sealed" || next[0].Data != nil {
		t.Errorf("a secret roll reached a player as %+v", next)
	}
	gm.Do(http.MethodDelete, "/seats/Ann", nil).Want(http.StatusOK)
	if next, checkpoint := feed.batch(); next != nil || checkpoint != "" {
		t.Errorf("a revoked seat was sent %+v", next)
	}
	gm.Do(http.MethodGet, "/live", nil, "Last-Event-ID", "999").Refused(http.StatusConflict, "ahead_of_journal")
}

func TestAPlayerCanWorkOutTheSignedRootFromTheFeed(t *testing.T) {
	gm := apitest.Start(t).Create("freeform")
	ann := gm.Invite("Ann", "player")
	gm.Send(`{"type":"narrate","text":"<b>\"é\" & \u2028</b>"}
		{"type":"narrate","text":"hidden","secret":true}`)
	events, signed := openFeed(t, ann, "?stored=true").batch()
	var tree merkle.Tree
	for _, e := range events {
		leaf := tlog.RecordHash([]byte(e.Stored))
		if e.Type == "sealed" {
			leaf = must(tlog.ParseHash(e.Leaf))
		}
		tree, _ = tree.Append(leaf)
	}
	var campaign struct{ Key, Origin string }
	ann.Get("").Into(&campaign)
	wantEqual(t, "the checkpoint", must(merkle.Open(signed, campaign.Key)), merkle.Checkpoint{Origin: campaign.Origin, Size: 9, Root: tree.Root()})
}

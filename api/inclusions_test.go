package api_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/testkit/apitest"
	"github.com/skald-journal/skald/replay"
)

// The pages' tests check the hashes, with the code that reads them.
func TestInclusionsBringRemarksAndSayWhatTheyLeaveOut(t *testing.T) {
	t.Parallel()
	gm := apitest.Start(t).Create("freeform")
	ann := gm.Invite("Ann", "player")
	secret := gm.Send(`{"type":"roll","dice":"d20","secret":true}`).Seq
	roll := ann.Send(`{"type":"roll","dice":"d6","faces":[1],"for":"a lock"}`).Seq
	ann.Send(fmt.Sprintf(`{"type":"roll.correct","roll":%d,"faces":[6],"reason":"a six"}
		{"type":"dispute.open","roll":%[1]d,"text":"cocked"}
		{"type":"amend","seq":%[1]d,"text":"the lock"}`, roll))
	last := gm.Send(fmt.Sprintf(`{"type":"retract","seq":%d,"reason":"wrong game"}`, roll)).Seq
	for query, want := range map[string]string{
		fmt.Sprintf("seq=%d,%[1]d,0,%d", roll, last+1): "[dice.rolled roll.corrected text.amended command.retracted] []",
		fmt.Sprintf("seq=%d&size=%d", roll, roll+1):    fmt.Sprintf("[dice.rolled roll.corrected] [%d]", roll),
		fmt.Sprintf("seq=%d&size=%d", roll, roll-1):    fmt.Sprintf("[] [%d]", roll),
		fmt.Sprintf("seq=%d,1", secret):                fmt.Sprintf("[campaign.created sealed] [%d]", secret),
	} {
		var proof replay.Inclusions
		ann.Get("/inclusions?" + query).Into(&proof)
		var types []string
		for _, stored := range proof.Stored {
			types = append(types, must(events.Decode([]byte(stored))).Type)
		}
		if got := fmt.Sprint(types, proof.Partly); got != want {
			t.Errorf("%s gave %s, want %s", query, got, want)
		}
	}
	ones := func(n int) string { return strings.Join(slices.Repeat([]string{"1"}, n), ",") }
	ann.Get("/inclusions?seq=" + ones(500)).Want(http.StatusOK)
	for _, seqs := range []string{ones(501), "1,,2", "-1", "one"} {
		ann.Get("/inclusions?seq="+seqs).Refused(http.StatusBadRequest, "bad_parameter")
	}
	ann.Get(fmt.Sprint("/inclusions?seq=1&size=", last+1)).Refused(http.StatusNotFound, "no_such_event")
}

func TestAProofFitsTwoKeptCheckpoints(t *testing.T) {
	t.Parallel()
	gm := apitest.Start(t).Create("freeform")
	const chat = `{"type":"narrate","text":"Time passes."}`
	before, roll, after := gm.Send(chat), gm.Send(`{"type":"roll","dice":"d20"}`), gm.Send(chat)
	gm.Send(chat)
	for _, kept := range [][2]apitest.Receipt{{before, after}, {after, roll}, {after, after}} {
		proof := gm.Get(fmt.Sprintf("/rolls/%d/proof?kept=%d&also_kept=%d", roll.Seq, kept[0].Seq, kept[1].Seq))
		wantVerified(t, proof, kept[0].Checkpoint)
		wantVerified(t, proof, kept[1].Checkpoint)
	}
}

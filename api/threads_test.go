package api_test

import (
	"bytes"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/skald-journal/skald/internal/testkit/apitest"
	"github.com/skald-journal/skald/replay"
)

func threadsOf(seat apitest.Client) []replay.Thread {
	var list struct{ Threads []replay.Thread }
	seat.Get("/threads").Into(&list)
	return list.Threads
}

// wantThreads also verifies the seat's archive, in which other seats' secrets and all that is redacted are sealed.
func wantThreads(t *testing.T, seat apitest.Client, want ...string) {
	t.Helper()
	var got []string
	for _, thread := range threadsOf(seat) {
		if got = append(got, thread.Text); !thread.Open {
			got[len(got)-1] += " / " + thread.Outcome
		}
	}
	if fmt.Sprintf("%q", got) != fmt.Sprintf("%q", want) {
		t.Errorf("the threads are %q, want %q", got, want)
	}
	archive := seat.Get("/archive").Body
	if report := replay.Verify(io.NewSectionReader(bytes.NewReader(archive), 0, int64(len(archive))), nil); !report.OK {
		t.Error(report.Plain())
	}
}

func remarkOn(seat apitest.Client, commandType string, seq uint64, fields string) {
	seat.Send(fmt.Sprintf(`{"type":%q,"seq":%d%s}`, commandType, seq, fields))
}

func TestAThreadIsOpenedClosedAndMended(t *testing.T) {
	gm := apitest.Start(t).Create("thews")
	ann := gm.Invite("Ann", "player")
	opened := gm.Send(`{"type":"thread.open","text":"Who paid the ferrymn?"}`).Seq
	remarkOn(gm, "amend", opened, `,"text":"Who paid the ferryman?"`)
	ann.Post("/commands", `{"type":"thread.close","thread":"Who paid the ferrymn?"}`).Refused(422, "no_such_thread")
	closed := ann.Send(`{"type":"thread.close","thread":"who paid  the FERRYMAN?","text":"Odo"}`).Seq
	remarkOn(ann, "amend", closed, `,"text":"Odo did"`)
	wantThreads(t, gm, "Who paid the ferryman? / Odo did")
	wantShown(t, "the journal", gm.Get("/entries").String(), true, "Ann closed the thread “Who paid the ferryman?”: “Odo did”")
	gm.Post("/commands", `{"type":"thread.close","thread":"Who paid the ferryman?"}`).Refused(422, "thread_closed")

	remarkOn(ann, "retract", closed, `,"reason":"he lied"`)
	wantThreads(t, ann, "Who paid the ferryman?")
	ann.Send(fmt.Sprintf(`{"type":"thread.close","thread":%q}`, threadsOf(ann)[0].ID))
	wantThreads(t, ann, "Who paid the ferryman? / ")
	ann.Post("/commands", fmt.Sprintf(`{"type":"retract","seq":%d,"reason":"dull"}`, opened)).Refused(403, "not_your_entry")
	remarkOn(gm, "retract", opened, `,"reason":"dull"`)
	wantThreads(t, ann)
	gm.Post("/commands", `{"type":"thread.close","thread":"Who paid the ferryman?"}`).Refused(422, "no_such_thread")
}

func TestASecretThreadIsUnknownUntilItIsRevealed(t *testing.T) {
	for _, ruleset := range []string{"freeform", "pantry"} {
		gm := apitest.Start(t).Create(ruleset)
		ann := gm.Invite("Ann", "player")
		refusalOf := func(thread string) string {
			return ann.Post("/commands", fmt.Sprintf(`{"type":"thread.close","thread":%q}`, thread)).Refused(422, "no_such_thread")
		}
		const closeIt = `{"type":"thread.close","thread":"Odo is a cultist","text":"unmasked"}`
		before := refusalOf("Odo is a cultist")
		opened := gm.Send(`{"type":"thread.open","text":"Odo is a cultist","secret":true}`).Seq
		refusalOf(threadsOf(gm)[0].ID)
		remarkOn(gm, "retract", gm.Send(closeIt).Seq, `,"reason":"too soon"`)
		closed := gm.Send(closeIt).Seq
		if after := refusalOf("Odo is a cultist"); after != before || closed != opened+3 {
			t.Errorf("Ann was told %q and then %q, and three commands took %d seqs", before, after, closed-opened)
		}
		wantShown(t, "Ann", everything(ann, "Odo", opened, "cult"), false, "cultist", "unmasked", "too soon", "thread.opened", "thread.closed")
		wantThreads(t, ann)

		remarkOn(gm, "reveal", opened, "")
		wantThreads(t, ann, "Odo is a cultist / unmasked")
		remarkOn(gm, "redact", closed, "")
		wantThreads(t, ann, "Odo is a cultist")
		ann.Send(`{"type":"thread.close","thread":"Odo is a cultist","text":"fled"}`)
		wantThreads(t, ann, "Odo is a cultist / fled")
	}
}

func TestThreadsWithTheSameWordsAreToldApart(t *testing.T) {
	gm := apitest.Start(t).Create("freeform")
	ann := gm.Invite("Ann", "player")
	const open, closeIt = `{"type":"thread.open","text":"The debt"}`, `{"type":"thread.close","thread":"The debt","text":"paid"}`
	gm.Send(open + "\n" + open + "\n" + `{"type":"thread.open","text":"The debt","secret":true}` + "\n" + closeIt)
	wantThreads(t, gm, "The debt", "The debt / paid", "The debt")
	wantThreads(t, ann, "The debt", "The debt / paid")
	if refusal := ann.Post("/commands", closeIt).Refused(422, "thread_closed"); !strings.Contains(refusal, threadsOf(ann)[0].ID) {
		t.Errorf("the refusal does not name the one that is open: %s", refusal)
	}
}

func TestRedactingAThreadSealsTheCommandThatClosedIt(t *testing.T) {
	gm := apitest.Start(t).Create("freeform")
	opened := gm.Send(`{"type":"thread.open","text":"password swordfish"}`).Seq
	remarkOn(gm, "amend", gm.Send(`{"type":"thread.close","thread":"password swordfish"}`).Seq, `,"text":"now marlin"`)
	remarkOn(gm, "redact", opened, "")
	wantShown(t, "the GM", everything(gm, "Odo", opened, "pass"), false, "swordfish", "marlin")
	wantThreads(t, gm)
}

func TestSecretThreadsDoNotCountAgainstTheTables(t *testing.T) {
	const open, secret = `{"type":"thread.open","text":"One more"}`, `{"type":"thread.open","text":"One more","secret":true}`
	gm := apitest.Start(t).Create("freeform")
	ann := gm.Invite("Ann", "player")
	gm.Post("/scripts", strings.Repeat(secret+"\n", 2000)).Want(200)
	gm.Post("/commands", secret).Refused(422, "too_many")
	ann.Send(open + "\n" + secret)
	remarkOn(gm, "retract", threadsOf(gm)[0].Seq, `,"reason":"to make room"`)
	gm.Send(secret)
}

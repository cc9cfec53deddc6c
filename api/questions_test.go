package api_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/skald-journal/skald/internal/testkit/apitest"
	"github.com/skald-journal/skald/replay"
)

// questionsOf leaves out fragments, which depend on the narrator.
func questionsOf(seat apitest.Client, query string) (asked replay.Questions, summary string) {
	seat.Get("/questions" + query).Into(&asked)
	var each []string
	for i, q := range slices.Backward(asked.Questions) {
		if q.Kind == "fragment" {
			asked.Questions = slices.Delete(asked.Questions, i, i+1)
		} else {
			each = slices.Insert(each, 0, q.Kind+" for "+q.SeatName)
		}
	}
	return asked, strings.Join(each, ", ")
}

func wantAsked(t *testing.T, seat apitest.Client, query, want string) replay.Questions {
	t.Helper()
	asked, got := questionsOf(seat, query)
	wantEqual(t, "the questions", got, want)
	return asked
}

// answerFirst returns the seq of the answer.
func answerFirst(seat apitest.Client, asked replay.Questions, words string) uint64 {
	var receipt apitest.Receipt
	q := asked.Questions[0]
	q.Command[q.Field] = words
	seat.Post("/commands", q.Command).Into(&receipt)
	return receipt.Seq
}

func TestEachPlayerIsAskedAndAnswersInThePast(t *testing.T) {
	gm := apitest.Start(t).Create("freeform")
	ann, bo := gm.Invite("Ann", "player"), gm.Invite("Bo", "player")
	gm.Send(`{"type":"session.start"}`)
	ann.Send(`{"type":"character.create","name":"Vex","pronouns":"she"}`)
	bo.Send(`{"type":"character.create","name":"Rook"}`)
	gm.Send(`{"type":"scene.frame","title":"The Hold","text":"The hull groans."}
{"type":"character.kill","character":"Vex"}
{"type":"say","character":"Rook","text":"Seal the hatch."}
{"type":"scene.frame","title":"The Bridge"}`)
	const all = "death for Ann, pronouns for Bo, scene for GM"
	wantEqual(t, "playing", wantAsked(t, gm, "", all).Playing, true)
	gm.Send(`{"type":"session.end"}`)
	asked := wantAsked(t, gm, "?limit=1", all)
	wantEqual(t, "playing", asked.Playing, false)
	wantAsked(t, gm, "?skip="+asked.Questions[0].ID, "pronouns for Bo, scene for GM")
	wantAsked(t, gm.Invite("Cy", "spectator"), "", "")

	answer := answerFirst(ann, wantAsked(t, ann, "", "death for Ann"), "The dark takes everything.")
	answerFirst(bo, wantAsked(t, bo, "", "pronouns for Bo"), "they")
	wantEqual(t, "playing", wantAsked(t, gm, "", "scene for GM").Playing, false)
	story := gm.Get("/story").String()
	if at := strings.Index(story, "The dark takes"); at < strings.Index(story, "The hull groans") || at > strings.Index(story, "Seal the hatch") {
		t.Errorf("the answer is out of place:\n%s", story)
	}
	kept := bo.Send(`{"type":"narrate","text":"good game","ooc":true}`).Checkpoint
	wantVerified(t, bo.Get("/archive"), kept)

	gm.Send(`{"type":"session.start"}`)
	ann.Send(fmt.Sprintf(`{"type":"retract","seq":%d,"reason":"too grim"}`, answer))
	wantAsked(t, ann, "", "")
	wantAsked(t, ann, "?session=1", "death for Ann")
	gm.Send(`{"type":"session.end"}` + "\n" + `{"type":"campaign.close"}`)
	wantEqual(t, "locked", wantAsked(t, ann, "?session=1", "death for Ann").Locked, true)
	gm.Get("/questions?session=3").Refused(404, "no_such_session")
}

func TestAnAnswerNeedsItsPlace(t *testing.T) {
	gm := apitest.Start(t).Create("freeform")
	seq := gm.Send(`{"type":"narrate","text":"Rain."}`).Seq
	gm.Post("/commands", fmt.Sprintf(`{"type":"narrate","text":"It rains.","answers":%d}`, seq)).Refused(422, "field_needed")
	gm.Post("/commands", fmt.Sprintf(`{"type":"narrate","text":"It rains.","answers":%d,"after":1}`, seq)).Refused(422, "answer_too_early")
}

func TestSecretsChangeNoQuestion(t *testing.T) {
	gm := apitest.Start(t).Create("freeform")
	ann := gm.Invite("Ann", "player")
	ann.Send(`{"type":"character.create","name":"Vex","pronouns":"she"}`)
	died := gm.Send(`{"type":"scene.frame","title":"The Hold"}` + "\n" + `{"type":"character.kill","character":"Vex"}`).Seq
	before := fmt.Sprint(gm.Get("/questions"), ann.Get("/questions"))
	gm.Send(fmt.Sprintf(`{"type":"narrate","text":"Vex only shams her death.","secret":true}
{"type":"narrate","text":"Vex was poisoned by the cook.","after":%d,"answers":%[1]d,"secret":true}
{"type":"narrate","text":"cook: knife, vial, alibi","secret":true}`, died))
	ann.Send(`{"type":"roll","dice":"1d20","faces":[20],"for":"play dead","character":"Vex","secret":true}`)
	wantEqual(t, "the questions after secrets", fmt.Sprint(gm.Get("/questions"), ann.Get("/questions")), before)
	wantAsked(t, ann, "", "death for Ann")
}

func TestTheFightsOfALogAreAskedAbout(t *testing.T) {
	server := apitest.Start(t)
	gm := server.GM(server.Owner().Post("/imports", string(must(os.ReadFile("../examples/foundry-black-fen.db")))))
	asked, summary := questionsOf(gm, "")
	if strings.Count(summary, "ending") != 2 || asked.Playing {
		t.Fatalf("the log is asked %+v", asked)
	}
	asked.Questions = asked.Questions[strings.Count(summary[:strings.Index(summary, "ending")], ","):]
	answerFirst(gm, asked, "The last of them sinks into the reeds.")
	story := gm.Get("/story").String()
	if at := strings.Index(story, "The last of them sinks"); at < strings.LastIndex(story, "ghoul") || at > strings.Index(story, "### The Black Dragon") {
		t.Errorf("the answer to %q is out of place:\n%s", asked.Questions[0].Text, story)
	}
	if _, summary := questionsOf(gm, ""); strings.Count(summary, "ending") != 1 {
		t.Errorf("it is then asked: %s", summary)
	}
}

package api_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/skald-journal/skald/api"
	"github.com/skald-journal/skald/internal/testkit/apitest"
)

type brief struct {
	Instructions, Text, Writer string
	Beats                      []struct {
		ID, Text string
		Needed   bool
	}
}

type checkedDraft struct {
	Seq      uint64
	Findings []struct {
		Kind      string
		Paragraph int
	}
}

const smallSession = `{"type":"say","character":"Mira","text":"Who drank it all?"}
{"type":"narrate","text":"The bucket has teeth.","secret":true}
{"type":"narrate","text":"pizza is here","ooc":true}
{"type":"narrate","text":"A crow lands."}`

func TestARetellingIsCheckedByAnyoneAndAcceptedByTheGM(t *testing.T) {
	gm := apitest.Start(t).Create("freeform")
	player := gm.Invite("Ann", "player")
	crow := gm.Send(smallSession).Last().Seq
	var told brief
	served := gm.Get("/retelling?session=1").Want(http.StatusOK)
	if served.Into(&told); len(told.Beats) != 2 || !told.Beats[1].Needed || served.String() != player.Get("/retelling?session=1").String() ||
		strings.Contains(served.String(), "teeth") || strings.Contains(served.String(), "pizza") {
		t.Fatalf("the brief is %s", served)
	}
	gm.Get("/retelling?session=2").Refused(http.StatusNotFound, "no_such_session")
	gm.Get("/retelling?session=1&part=2").Refused(http.StatusNotFound, "no_such_part")

	const typed = "<script>alert(1)</script> *a* & Zorbulon"
	draft := map[string]any{"text": fmt.Sprintf("Mira wondered, %s. [%s]\n\nWings settled. [%s]", typed, told.Beats[0].ID, told.Beats[1].ID), "by": "<b>Quill</b>"}
	var checked checkedDraft
	if player.Post("/retelling?session=1&dry_run=true", draft).Want(http.StatusOK).Into(&checked); fmt.Sprint(checked) != "{0 [{unknown_name 1}]}" {
		t.Errorf("the check gives %+v", checked)
	}
	player.Post("/retelling?session=1", draft).Refused(http.StatusForbidden, "gm_only")
	player.Do(http.MethodDelete, "/retelling?session=1", nil).Refused(http.StatusForbidden, "gm_only")
	gm.Do(http.MethodDelete, "/retelling?session=1", nil).Refused(http.StatusNotFound, "no_retelling")

	gm.Post("/retelling?session=1", draft, "Idempotency-Key", "once").Want(http.StatusOK).Into(&checked)
	gm.Post("/retelling?session=1", draft, "Idempotency-Key", "once").Want(http.StatusOK)
	if next := gm.Send(`{"type":"narrate","text":"brb","ooc":true}`).Last().Seq; checked.Seq != crow+3 || next != checked.Seq+1 {
		t.Errorf("after event %d, the retelling ends at %d, and is followed by %d", crow, checked.Seq, next)
	}
	for _, format := range []string{"md", "html", "epub", "docx", "json"} {
		story := storyText(t, player.Get("/story?format="+format).Want(http.StatusOK))
		if !strings.Contains(story, "Wings settled.") || !strings.Contains(story, "Quill") || strings.Contains(story, "crow") ||
			strings.Contains(story, "<script>") || strings.Contains(story, "<b>Quill") {
			t.Errorf("the %s is:\n%s", format, story)
		}
	}
	if story := player.Get("/story?telling=narrator").String(); strings.Contains(story, "Wings") || !strings.Contains(story, "crow") {
		t.Errorf("the narrator's telling is:\n%s", story)
	}
	gm.Do(http.MethodDelete, "/retelling?session=1", nil).Want(http.StatusOK)
	if story := player.Get("/story").String(); strings.Contains(story, "Quill") || !strings.Contains(story, "crow") {
		t.Errorf("once it is withdrawn, the story is:\n%s", story)
	}
}

func TestOnlyTheGMAsksTheServersWriter(t *testing.T) {
	without := apitest.Start(t).Create("freeform")
	without.Post("/retelling/draft", map[string]any{"writer": "cat"}).Refused(http.StatusUnprocessableEntity, "no_writer")

	gm := apitest.StartIn(t, t.TempDir(), api.Config{WriterName: "echo", Writer: func(_ context.Context, brief string) (string, error) {
		if strings.Contains(brief, "storm") {
			return "", errors.New("the writer ran out of ink")
		}
		return brief, nil
	}}).Create("freeform")
	player := gm.Invite("Ann", "player")
	gm.Send(smallSession)
	var told brief
	var draft struct{ Text, By string }
	gm.Get("/retelling").Into(&told)
	if gm.Post("/retelling/draft", nil).Want(http.StatusOK).Into(&draft); draft.Text != told.Text || draft.By != "echo" || told.Writer != "echo" {
		t.Errorf("the writer %q gave %+v", told.Writer, draft)
	}
	player.Post("/retelling/draft", nil).Refused(http.StatusForbidden, "gm_only")
	gm.Send(`{"type":"narrate","text":"A storm."}`)
	if why := gm.Post("/retelling/draft", nil).Refused(http.StatusUnprocessableEntity, "writer_failed"); !strings.Contains(why, "ran out of ink") {
		t.Errorf("the refusal says %q", why)
	}
}

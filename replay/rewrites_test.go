package replay_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/skald-journal/skald/engine"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/dice/chance"
	"github.com/skald-journal/skald/internal/draft"
	"github.com/skald-journal/skald/internal/testkit/randomgame"
	"github.com/skald-journal/skald/replay"
)

// A desk is a campaign in memory whose story is being worked on.
type desk struct {
	t testing.TB
	*draft.Draft
}

func newDesk(t testing.TB, script string) desk {
	d := desk{t, randomgame.NewDraft(chance.Seeded(1, "key"))}
	if err := d.Script([]byte(script)); err != nil {
		t.Fatal(err)
	}
	return d
}

// send returns the seq of the command's last event.
func (d desk) send(format string, args ...any) uint64 {
	d.t.Helper()
	if _, err := d.Play(fmt.Appendf(nil, format, args...)); err != nil {
		d.t.Fatal(err)
	}
	return d.State().Seq
}

func (d desk) story(options replay.StoryOptions) string {
	d.t.Helper()
	story, err := replay.WriteStory(d.View(events.Viewer{Role: events.GM}), options)
	if err != nil {
		d.t.Fatal(err)
	}
	return string(story.Body)
}

// wantOnly looks for each of some words once, in order. Those that begin with "!" must be absent.
func wantOnly(t testing.TB, text string, wanted ...string) {
	t.Helper()
	at := 0
	for _, words := range wanted {
		words, isAbsent := strings.CutPrefix(words, "!")
		switch count := strings.Count(text, words); {
		case isAbsent && count == 0:
		case isAbsent, count != 1, strings.Index(text, words) < at:
			t.Errorf("%q is there %d times, or out of order, in:\n%s", words, count, text)
		default:
			at = strings.Index(text, words)
		}
	}
}

func (d desk) reads(wanted ...string) {
	d.t.Helper()
	wantOnly(d.t, d.story(replay.StoryOptions{}), wanted...)
}

const emptyWell = `{"type":"campaign.create","title":"The Well","ruleset":"freeform"}
{"type":"scene.frame","title":"Noon"}`

func (d desk) edit(command string, seq uint64, text string) {
	d.t.Helper()
	if text != "" {
		text = fmt.Sprintf(`,"text":%q`, text)
	}
	d.send(`{"type":"story.%s","paragraph":"p%d-%[2]d"%s}`, command, seq, text)
}

func TestACutParagraphComesBackAsItWasRewritten(t *testing.T) {
	d := newDesk(t, emptyWell)
	crow := d.send(`{"type":"narrate","text":"A crow lands."}`)
	d.edit("rewrite", crow, "Wings settle.")
	d.edit("cut", crow, "")
	d.edit("cut", crow, "")
	d.reads("!crow", "!Wings")
	d.edit("restore", crow, "")
	d.reads("Wings settle.", "!crow")
	d.edit("restore", crow, "")
	d.reads("crow", "!Wings")
	d.edit("cut", crow, "")
	d.edit("restore", crow, "")
	d.reads("crow", "!Wings")
}

func TestARevealedSecretKeepsItsRewrite(t *testing.T) {
	d := newDesk(t, emptyWell)
	teeth := d.send(`{"type":"narrate","text":"The bucket is full of teeth.","secret":true}`)
	d.edit("rewrite", teeth, "The mayor put them there.")
	dropped := d.State().Seq
	d.edit("rewrite", teeth, "Molars, to the brim.")
	d.send(`{"type":"amend","seq":%d,"text":"Fangs, to the brim."}`, d.State().Seq)
	d.edit("cut", teeth, "")
	d.edit("restore", teeth, "")
	before := d.State()
	reveal := d.send(`{"type":"reveal","seq":%d}`, teeth)
	d.reads("Fangs, to the brim.", "!bucket", "!mayor")
	wantOnly(t, d.story(replay.StoryOptions{Edition: "gm"}), "Fangs, to the brim.", "!bucket", "![Secret]")
	if e, _ := d.View(events.Viewer{}).Event(dropped); !e.IsSealed() {
		t.Error("a wording that the table had dropped was revealed")
	}

	old := *d.Added()[reveal-1]
	old.Command = &events.Command{Input: old.Command.Input, Rules: 2}
	decided, err := engine.Redecide(unrevealed{d.Draft}, before, []*events.Event{&old})
	if err != nil || len(decided[0].Data.(*events.Revealed).Seqs) != 1 {
		t.Errorf("version 2 of the rules must reveal the secret alone: %v, %v", decided, err)
	}
}

// unrevealed is a past in which nothing has been revealed yet.
type unrevealed struct{ *draft.Draft }

func (u unrevealed) Mark(seq uint64) events.Mark {
	mark := u.Draft.Mark(seq)
	mark.Revealed = 0
	return mark
}

package replay_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/dice/chance"
	"github.com/skald-journal/skald/internal/testkit/keeping"
	"github.com/skald-journal/skald/internal/testkit/randomgame"
	"github.com/skald-journal/skald/replay"
)

func (d desk) accept(session string, part int, draft string) {
	d.t.Helper()
	r := d.retelling(session, part)
	report, err := r.Check(draft)
	if err == nil {
		err = r.Accept(d.Draft, d.State().GM().ID, report, "Quill")
	}
	if err != nil {
		d.t.Fatal(err)
	}
}

type toldParagraph struct {
	ID, Text, Note string
	Events         []uint64
	Retold         uint64
	Secret         bool
}

func (d desk) paragraphs(options replay.StoryOptions) []toldParagraph {
	d.t.Helper()
	var told struct{ Paragraphs []toldParagraph }
	options.Format = "json"
	if err := json.Unmarshal([]byte(d.story(options)), &told); err != nil {
		d.t.Fatal(err)
	}
	return told.Paragraphs
}

// retoldWell has three entries, each retold in a paragraph, and one that is left out.
func retoldWell(t *testing.T) (d desk, crow, frog, moon uint64) {
	d = newDesk(t, emptyWell)
	crow, frog = d.send(`{"type":"narrate","text":"The crow lands."}`), d.send(`{"type":"narrate","text":"The frog sings."}`)
	d.send(`{"type":"narrate","text":"The gnat whines."}`)
	d.send(`{"type":"narrate","text":"The bucket has teeth.","secret":true}`)
	d.send(`{"type":"scene.frame","title":"Midnight"}`)
	moon = d.send(`{"type":"narrate","text":"The moon rises."}`)
	d.accept("1", 0, fmt.Sprintf("Wings settled. [b%d]\n\nSomething croaked. [b%d]\n\nSilver light came. [b%d]", crow, frog, moon))
	return d, crow, frog, moon
}

func TestAnAcceptedRetellingIsTheChapter(t *testing.T) {
	d, crow, _, _ := retoldWell(t)
	d.reads("Noon", "Wings settled.", "Something croaked.", "Midnight", "Silver light came.", "Chapter One: retold by Quill.", "!crow", "!gnat", "!bucket")
	wantOnly(t, d.story(replay.StoryOptions{Telling: "narrator"}), "crow", "gnat", "!Wings", "!Quill")
	wantOnly(t, d.story(replay.StoryOptions{Mechanics: "full"}), "crow", "!Wings", "!Quill")
	wantOnly(t, d.story(replay.StoryOptions{Edition: "gm"}), "croaked", "bucket", "Midnight", "!gnat")
	wantOnly(t, d.story(replay.StoryOptions{Scene: "Midnight"}), "Silver", "!Wings", "!moon")
	wantOnly(t, d.story(replay.StoryOptions{Format: "html", Replay: "/replay"}), fmt.Sprintf(`/replay?at=%d"`, crow))

	d.send(`{"type":"narrate","text":"The owl calls.","after":%d}`, crow)
	d.send(`{"type":"narrate","text":"The sun returns."}`)
	d.reads("Wings", "owl", "croaked", "Silver", "sun returns", "partly retold", "!moon", "!gnat")
	d.send(`{"type":"session.start"}`)
	d.send(`{"type":"narrate","text":"The rope frays."}`)
	d.reads("Silver", "Chapter Two", "rope")

	d.accept("1", 0, fmt.Sprintf("A bird alighted. [b%d]", crow))
	d.reads("A bird alighted.", "moon", "!Wings", "!Silver", "!frog")
	if err := d.retelling("1", 0).Withdraw(d.Draft, d.State().GM().ID); err != nil {
		t.Fatal(err)
	}
	d.reads("crow", "frog", "moon", "!bird", "!Quill")
}

func TestARetellingLapsesParagraphByParagraph(t *testing.T) {
	for _, command := range []string{
		`{"type":"retract","seq":%d,"reason":"no"}`, `{"type":"redact","seq":%d}`, `{"type":"entry.mark","seq":%d,"ooc":true}`,
		`{"type":"story.cut","paragraph":"p%d-%[1]d"}`, `{"type":"story.rewrite","paragraph":"p%d-%[1]d","text":"A toad."}`,
	} {
		d, _, frog, _ := retoldWell(t)
		d.send(command, frog)
		d.reads("Wings", "Silver", "!croaked", "!frog", "!gnat")
		wantOnly(t, d.brief("1", 0).Text, "crow", "!frog", "!bucket")
	}

	d, crow, frog, moon := retoldWell(t)
	d.accept("1", 0, fmt.Sprintf("Wings, and a croak. [b%d b%d]\n\nHow it echoed!\n\nSilver light came. [b%d]", crow, frog, moon))
	told := d.paragraphs(replay.StoryOptions{})
	d.send(`{"type":"story.rewrite","paragraph":%q,"text":"Feathers, and a croak."}`, told[0].ID)
	d.send(`{"type":"story.cut","paragraph":%q}`, told[0].ID)
	d.reads("Silver", "!croak", "!crow")
	d.send(`{"type":"story.restore","paragraph":%q}`, told[0].ID)
	d.reads("Feathers, and a croak.", "echoed", "Silver")
	d.send(`{"type":"redact","seq":%d}`, frog)
	d.reads("crow", "Silver", "!croak", "!echoed")
	for e, err := range d.View(events.Viewer{Role: events.GM}).Events(0) {
		if err != nil {
			t.Fatal(err)
		}
		if stored := string(e.Stored()); strings.Contains(stored, "croak") || strings.Contains(stored, "echoed") {
			t.Errorf("the redaction left %s", stored)
		}
	}
}

func TestARetoldChapterKeepsItsFootnotesAndLapsesWithACorrection(t *testing.T) {
	d := newDesk(t, textOf(t, "testdata/retelling/tram.jsonl"))
	d.accept("1", 0, textOf(t, "testdata/retelling/tram.txt"))
	told := d.paragraphs(replay.StoryOptions{Mechanics: "notes"})
	i := slices.IndexFunc(told, func(p toldParagraph) bool { return strings.Contains(p.Text, "hauled on the handbrake") })
	if i < 0 || !strings.Contains(told[i].Note, "handbrake") {
		t.Fatalf("the roll is in no footnote of its paragraph: %+v", told)
	}
	d.send(`{"type":"roll.correct","roll":%q,"faces":[1,1],"reason":"misread","text":"The brake shears off."}`, d.Added()[44].ID)
	d.reads("Thwarted", "The brake shears off.", "!hauled on the handbrake")
}

func TestALongSessionIsRetoldAPartAtATime(t *testing.T) {
	d := newDesk(t, emptyWell)
	for i := range 150 {
		if i == 40 {
			d.send(`{"type":"scene.frame","title":"Dusk"}`)
		}
		d.send(`{"type":"narrate","text":"Wave %d breaks."}`, i)
	}
	whole, second := d.brief("1", 0), d.brief("1", 2)
	if len(whole.Parts) != 3 || whole.Parts[1].Title != "Dusk" || second.Beats[0] != whole.Beats[41] {
		t.Fatalf("the parts are %+v", whole.Parts)
	}
	span := func(part int) string {
		beats := d.brief("1", part).Beats
		return fmt.Sprintf(" [%s-%s]", beats[0].ID, beats[len(beats)-1].ID)
	}
	d.accept("1", 2, "The tide rose."+span(2))
	d.accept("1", 1, "The sea woke."+span(1))
	d.accept("1", 2, "The tide climbed."+span(2))
	d.reads("The sea woke.", "Dusk", "The tide climbed.", "Wave 149 ", "!rose", "!Wave 50 ")
	d.send(`{"type":"narrate","text":"Land."}`)
	if later := d.brief("1", 0); !slices.Equal(later.Beats[:len(whole.Beats)], whole.Beats) {
		t.Error("later play changed the beats")
	}
}

func TestRetellingsOutlastRandomPlay(t *testing.T) {
	retold := 0
	for seed := range uint64(4) {
		d, store := desk{t, randomgame.NewDraft(chance.Seeded(seed, "key"))}, keeping.NewCopy(t)
		table := randomgame.NewTable(seed, []string{events.RulesetThews, events.RulesetFreeform}[seed%2])
		for round := range 5 {
			if err := table.Play(d.Draft, 80); err != nil {
				t.Fatal(err)
			}
			store.Check(d.Memory, round)
			open, ids := d.paragraphs(replay.StoryOptions{}), map[string]bool{}
			gms := slices.DeleteFunc(d.paragraphs(replay.StoryOptions{Edition: "gm"}), func(p toldParagraph) bool { return p.Secret })
			if fmt.Sprint(open) != fmt.Sprint(gms) {
				t.Fatalf("seed %d: the editions differ:\n%v\n%v", seed, open, gms)
			}
			for _, p := range open {
				if ids[p.ID] {
					t.Errorf("seed %d: two paragraphs are %s", seed, p.ID)
				}
				if ids[p.ID] = true; p.Retold != 0 {
					retold++
				}
			}
			if brief := d.brief("last", 0); len(brief.Beats) > 0 && d.State().Pending == nil {
				d.accept("last", 0, echo(brief))
			}
		}
	}
	if retold == 0 {
		t.Error("no retelling stood")
	}
}

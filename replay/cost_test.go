package replay_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"strings"
	"testing"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/dice/chance"
	"github.com/skald-journal/skald/internal/testkit/keeping"
	"github.com/skald-journal/skald/internal/testkit/randomgame"
	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay"
)

// A costed is a campaign whose reads are counted in events.
type costed struct {
	*replay.Draft
	t      *testing.T
	stored *keeping.Copy
}

func newCosted(t *testing.T, ruleset string) costed {
	c := costed{Draft: randomgame.NewDraft(chance.Seeded(1, "key")), t: t, stored: keeping.NewCopy(t)}
	c.play(fields{"type": "campaign.create", "title": "Costs", "ruleset": ruleset})
	return c
}

func (c costed) play(command fields) uint64 {
	c.t.Helper()
	if _, err := c.PlayValue(command); err != nil {
		c.t.Fatalf("%.200v: %v", command, err)
	}
	return c.State().Seq
}

func (c costed) cost(viewer events.Viewer, ask keeping.Ask) (read int, answer string) {
	c.t.Helper()
	meter := &keeping.Meter{Journal: c.stored.Follow(c.Memory)}
	value, err := ask(projections.NewView(meter, viewer))
	text, _ := json.Marshal(value)
	if err != nil {
		c.t.Fatal(err)
	}
	return meter.Read, string(text)
}

func (c costed) gm() events.Viewer { return c.State().GM().Viewer() }

// longCosted has sessions of 25 commands or fewer.
func longCosted(t *testing.T, ruleset string) costed {
	c, table := newCosted(t, ruleset), randomgame.NewTable(1, ruleset)
	for table.Tidy = true; c.State().Seq < 6000 || c.State().Conflict() != nil; {
		if err := table.Play(c.Draft, 25); err != nil {
			t.Fatal(err)
		}
		_, _ = c.PlayValue(fields{"type": "session.start"}) // It is refused during a conflict.
	}
	c.play(fields{"type": "session.start"})
	return c
}

func TestAReadCostsWhatIsNewAndNotTheCampaign(t *testing.T) {
	shortenStride(t)
	for _, ruleset := range []string{events.RulesetThews, events.RulesetFreeform} {
		c := longCosted(t, ruleset)
		asks := maps.Clone(keeping.Asks)
		asks["an early chapter"] = keeping.Story(replay.StoryOptions{Session: "20"})
		check := func(when string, viewer events.Viewer, most int) {
			for name, ask := range asks {
				if read, _ := c.cost(viewer, ask); read > most {
					t.Errorf("%s, %s: %s read %d of %d events", ruleset, when, name, read, c.State().Seq)
				}
			}
		}
		check("at first", c.gm(), 3*int(c.State().Seq))
		said := c.play(fields{"type": "narrate", "text": "The rain stops."})
		check("after a command", c.gm(), 200)
		c.play(fields{"type": "retract", "seq": said, "reason": "not yet"})
		check("after an undo", c.gm(), 200)
		check("from a seat that has never asked", c.State().Seats[1].Viewer(), 200)
		c.play(fields{"type": "retract", "seq": c.play(fields{"type": "map.place", "name": "Nowhere", "x": 1, "y": 1}), "reason": "not there"})
		c.play(fields{"type": "bystander.create", "name": "Odo"})
		c.play(fields{"type": "character.describe", "character": "Odo", "about": "a ferryman"})
		check("after a newcomer is described", c.gm(), 200)

		// These read the makings of the characters again, and the starts and ends of the scenes.
		c.stored.Restart()
		check("after a restart", c.gm(), 2000)
		for _, e := range c.Added()[3000:] {
			if e.Type == events.TypeOf(&events.Said{}) {
				c.play(fields{"type": "amend", "seq": e.Seq, "text": "I said no such thing."})
				break
			}
		}
		check("after an old entry is amended", c.gm(), 2000)
		c.play(fields{"type": "narrate", "text": "It had been raining.", "after": 3000})
		check("after an entry is added to the past", c.gm(), 2000)
		c.play(fields{"type": "narrate", "text": "The rain starts."})
		check("once play goes on", c.gm(), 200)
		c.stored.Check(c.Memory, 1)
	}
}

func TestAnOldSecretOrImportDoesNotSlowWhatFollows(t *testing.T) {
	shortenStride(t)
	log, err := os.ReadFile("../examples/foundry-black-fen.db")
	if err != nil {
		t.Fatal(err)
	}
	c := newCosted(t, events.RulesetFreeform)
	importInto(t, c.Draft, string(log), "")
	for _, character := range c.State().Characters {
		if character.Side != "" {
			c.play(fields{"type": "character.side", "character": character.ID})
		}
	}
	c.play(fields{"type": "seat.add", "name": "Ann", "role": "player"})
	c.play(fields{"type": "roll", "dice": "1d6", "secret": true})
	for range 40 {
		c.play(fields{"type": "session.start"})
		for range 40 {
			c.play(fields{"type": "narrate", "text": "The road goes on."})
		}
	}
	c.stored.Check(c.Memory, 1)
	for _, seat := range c.State().Seats {
		c.stored.Restart()
		for name, ask := range keeping.Asks {
			if read, _ := c.cost(seat.Viewer(), ask); read > 200 {
				t.Errorf("%s read %d events for %s", name, read, seat.Name)
			}
		}
	}
}

func TestReadsStopWhenTheirCallerLeaves(t *testing.T) {
	c := longCosted(t, events.RulesetThews)
	asks := maps.Clone(keeping.Asks)
	asks["book"] = keeping.Story(replay.StoryOptions{})
	asks["archive"] = func(v *projections.View) (any, error) { return nil, replay.Export(io.Discard, v, "") }
	for name, ask := range asks {
		meter := &keeping.Meter{Journal: c.stored.Follow(c.Memory)}
		ctx := leavingAfter{Context: t.Context(), meter: meter, events: 50}
		if _, err := ask(projections.NewView(meter, c.gm()).WithContext(ctx)); !errors.Is(err, context.Canceled) || meter.Read > 60 {
			t.Errorf("%s read %d events, and gave %v", name, meter.Read, err)
		}
	}
	c.stored.Check(c.Memory, 1)
}

type leavingAfter struct {
	context.Context
	meter  *keeping.Meter
	events int
}

func (l leavingAfter) Err() error {
	if l.meter.Read >= l.events {
		return context.Canceled
	}
	return nil
}

func TestRenamesDoNotFeedOnEachOther(t *testing.T) {
	c, names := newCosted(t, events.RulesetFreeform), []string{"Qa", "Qb", "Qc", "Qd", "Qe", "Qf", "Qg"}
	for _, name := range names[:6] {
		c.play(fields{"type": "character.create", "name": name})
	}
	c.play(fields{"type": "narrate", "text": "Qa waits."})
	c.play(fields{"type": "narrate", "text": strings.Repeat("Qa ", 2000)})
	for i, name := range names[:6] {
		c.play(fields{"type": "rename", "character": name, "to": strings.TrimSpace(strings.Repeat(names[i+1]+" ", 20))})
	}
	_, story := c.cost(c.gm(), keeping.Story(replay.StoryOptions{}))
	if len(story) > 10_000 || !strings.Contains(story, `"`+strings.Repeat("Qb ", 20)+"waits.") {
		t.Errorf("the story has %d bytes: %.500s", len(story), story)
	}
}

func TestRenamesFollowAChainAndASwap(t *testing.T) {
	c := newCosted(t, events.RulesetFreeform)
	c.play(fields{"type": "character.create", "name": "Orrin"})
	c.play(fields{"type": "character.create", "name": "Tavish"})
	c.play(fields{"type": "narrate", "text": "Orrin pays Tavish, and Orrinson watches."})
	for _, step := range [][2]string{{"Orrin", "Zed"}, {"Tavish", "Orrin"}, {"Zed", "Tavish"}} {
		c.play(fields{"type": "rename", "character": step[0], "to": step[1]})
	}
	c.play(fields{"type": "narrate", "text": "Orrin counts it."})
	wantTold(t, told(t, c.Draft, replay.StoryOptions{}), "Tavish pays Orrin, and Orrinson watches.", "Orrin counts it.")
}

func TestARetractionIsReadOnceHoweverMuchItStruck(t *testing.T) {
	c := newCosted(t, events.RulesetFreeform)
	first := c.play(fields{"type": "character.create", "name": "Ash"}) + 1
	for range 2400 {
		c.play(fields{"type": "counter.add", "character": "Ash", "name": "HP", "amount": 1})
	}
	c.play(fields{"type": "retract", "seq": first, "reason": "all of it", "cascade": true})
	for name, ask := range map[string]keeping.Ask{
		"audit": keeping.Asks["audit"], "story": keeping.Story(replay.StoryOptions{}),
		"entries": func(v *projections.View) (any, error) { return replay.Lines(v, replay.Window{}) },
	} {
		if read, _ := c.cost(c.gm(), ask); read > 2500 {
			t.Errorf("%s read %d events", name, read)
		}
	}
}

func TestManyNotesOnOneEntryAreReadOnce(t *testing.T) {
	const notes = 1000
	c := newCosted(t, events.RulesetFreeform)
	entry, roll := c.play(fields{"type": "narrate", "text": "The bell rings."}), c.play(fields{"type": "roll", "dice": "1d6"})
	for n := range notes {
		c.play(fields{"type": "amend", "seq": entry, "text": fmt.Sprint("The bell rings ", n, " times.")})
		dispute := c.play(fields{"type": "dispute.open", "roll": roll, "text": "Again?"})
		c.play(fields{"type": "dispute.rule", "dispute": dispute, "text": "It stands."})
	}
	for name, ask := range map[string]keeping.Ask{
		"a search that finds it":       func(v *projections.View) (any, error) { return replay.Search(v, "bell", 50) },
		"a search for its old wording": func(v *projections.View) (any, error) { return replay.Search(v, "rings 1", 50) },
		"the roll":                     func(v *projections.View) (any, error) { return replay.Explain(v, fmt.Sprint(roll)) },
		"the audit":                    keeping.Asks["audit"],
	} {
		if read, _ := c.cost(c.gm(), ask); read > 15*notes {
			t.Errorf("%s read %d events", name, read)
		}
	}
}

func TestHugeDiceDoNotSwellTheStatistics(t *testing.T) {
	c := newCosted(t, events.RulesetFreeform)
	c.play(fields{"type": "roll", "dice": "3d1000"})
	for roll := range 10 {
		var dice []string
		for die := range 160 {
			dice = append(dice, fmt.Sprint("d", 9999-160*roll-die))
		}
		c.play(fields{"type": "roll", "dice": strings.Join(dice, "+")})
	}
	_, answer := c.cost(c.gm(), keeping.Asks["dice"])
	if len(answer) > 150_000 || !strings.Contains(answer, "leaves out 1551 faces") || !strings.Contains(answer, `"sides":1000,"n":3,`) {
		t.Errorf("%d bytes: %.500s", len(answer), answer)
	}
}

func TestBriefAnswersKeepEveryVerdictAndTotal(t *testing.T) {
	c := newCosted(t, events.RulesetFreeform)
	for session := range 6 {
		c.play(fields{"type": "session.start"})
		c.play(fields{"type": "retract", "seq": c.play(fields{"type": "narrate", "text": "No."}), "reason": fmt.Sprint("slip ", session)})
		for n := range 36 + 6*session {
			face := 1 + n%6
			if session == 0 {
				face = 6
			}
			c.play(fields{"type": "roll", "dice": "1d6", "faces": []int{face}, "character": fmt.Sprint("Hero", session)})
		}
	}
	view := c.View(c.gm())
	whole, _ := replay.Dice(view)
	brief, err := replay.DiceInBrief(view, 2)
	var listed []string
	for _, row := range append(brief.BySession, brief.ByCharacter...) {
		listed = append(listed, fmt.Sprint(row.Session, row.Character))
	}
	if got := strings.Join(listed, " "); err != nil || got != "1 5 6 0Hero0 0Hero4 0Hero5" || brief.Unlisted != 6 || brief.Summary != whole.Summary || brief.Tests != whole.Tests {
		t.Errorf("%s, and %d unlisted: %s %v", got, brief.Unlisted, brief.Summary, err)
	}
	report, _ := replay.AuditInBrief(view, 2)
	for _, section := range report.Sections {
		if section.ID == "retractions" && (section.Total != 6 || len(section.Items) != 2 || !strings.Contains(section.Items[1].Text, "slip 5")) {
			t.Errorf("%+v", section)
		}
	}
}

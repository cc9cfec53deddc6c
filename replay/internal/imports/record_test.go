package imports

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/dice/chance"
	"github.com/skald-journal/skald/internal/draft"
	"github.com/skald-journal/skald/internal/text/prose"
	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay/internal/audit"
	"github.com/skald-journal/skald/replay/internal/imports/chatlog"
	"github.com/skald-journal/skald/replay/internal/imports/logtest"
	"github.com/skald-journal/skald/replay/internal/statistics"
)

func newDraft() *draft.Draft {
	d := draft.New(nil, chance.Seeded(1, "key"))
	d.Now = func() time.Time { return time.Date(2026, 1, 2, 3, 4, 5, 0, time.UTC) }
	return d
}

func tryImport(into *draft.Draft, content, query string) (*Report, error) {
	values, _ := url.ParseQuery(query)
	options, err := ParseOptions(values)
	if err != nil {
		return nil, err
	}
	files, err := ReadOne(context.Background(), section(content), options, nil)
	if err != nil {
		return nil, err
	}
	return RecordAll(context.Background(), into, files, options, nil)
}

func mustImport(t *testing.T, into *draft.Draft, content, query string) *Report {
	t.Helper()
	report, err := tryImport(into, content, query)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func mustPlay(t *testing.T, d *draft.Draft, command string) {
	t.Helper()
	if _, err := d.Play([]byte(command)); err != nil {
		t.Fatal(err)
	}
}

// journalLines writes what an import recorded, an event a line.
func journalLines(d *draft.Draft) string {
	var lines []string
	for _, e := range d.Added() {
		speaker, _ := speakerOf(e)
		who, line := "("+speaker.Name+")", ""
		if speaker.Character != "" {
			who = d.State().Name(speaker.Character)
		}
		switch data := e.Data.(type) {
		case *events.SessionStarted:
			line = strings.TrimSpace("session " + data.Date + " " + data.Title)
		case *events.SessionEnded:
			line = "end"
		case *events.CharacterMet:
			line = "meet " + data.Name
		case *events.Said:
			line = fmt.Sprintf("%s says%s %q", who, prose.When(data.OOC, " ooc"), data.Text)
		case *events.Narrated:
			line = fmt.Sprintf("%s tells%s %q", who, prose.When(data.OOC, " ooc"), data.Text)
		case *events.DiceRolled:
			line = fmt.Sprintf("%s rolls %s|%s|%s|", who, data.For, data.Notation, chatlog.ShowTotal(data.Total))
			for _, die := range data.Dice {
				line += fmt.Sprintf(" d%d:%d", die.Sides, die.Face)
			}
		case *events.DiceTallied:
			line = fmt.Sprintf("%s counts d%d %v +%d", who, data.Sides, data.Counts, data.Unrecorded)
		default:
			continue
		}
		lines = append(lines, prose.When(len(e.Audience) > 0, "secret ")+line)
	}
	return strings.Join(lines, "\n")
}

func wantJournal(t *testing.T, d *draft.Draft, lines ...string) {
	t.Helper()
	if got, want := journalLines(d), strings.Join(lines, "\n"); got != want {
		t.Errorf("recorded:\n%s\nwant:\n%s", got, want)
	}
}

func wantWords(t *testing.T, text string, words ...string) {
	t.Helper()
	for _, word := range words {
		if !strings.Contains(text, word) {
			t.Errorf("%q is missing from:\n%s", word, text)
		}
	}
}

func gmView(d *draft.Draft) *projections.View { return d.View(d.State().GM().Viewer()) }

func TestAChatBecomesSessionsCharactersAndEntries(t *testing.T) {
	d := newDraft()
	report := mustImport(t, d, fixture(t, "orchard.html"), "")
	wantJournal(t, d,
		"session 2024-05-03",
		"meet Noor (GM)",
		`Noor (GM) tells "The orchard gate stands open."`,
		`() tells "Every pear on every bough is made of glass."`,
		"meet Zoë Quill",
		`Zoë Quill says "Nobody touch anything <b>at all</b> & I mean it."`,
		"Zoë Quill rolls to tread softly|2d6+1|8| d6:2 d6:5",
		`Zoë Quill tells "Zoë Quill holds her breath."`,
		`secret (The Gardener) says "They have come back."`,
		"secret (The Gardener) rolls |1d20|19| d20:19",
		"end",
		"session 2024-05-10",
		"meet Bram",
		"Bram rolls Sling: Hit|1d20+2|13| d20:11",
		"Bram rolls Sling: Hurt|1d4|3| d4:3",
		`Bram says "I pick up 4 shards."`,
		"Bram rolls I pick up … shards|1d6|4| d6:4",
		"end")
	want := `Campaign  The Glass Orchard
Format    a Roll20 chat archive (roll20-html)
Read      9 messages, 5 rolls, 6 faces; 2 secret messages
Played    2024-05-03 to 2024-05-10
Dice      d6 (3); d20 (2); d4 (1)
Speakers  Bram (2); The Gardener (2); Zoë Quill (2); Noor (GM) (1)
Added     9 messages, 6 faces, 2 sessions, 3 characters
`
	if report.Text != want || d.State().Ruleset != events.RulesetFreeform {
		t.Errorf("a %s campaign, reported as:\n%s", d.State().Ruleset, report.Text)
	}
	for _, e := range d.Added() {
		if roll := e.Roll(); roll != nil && (roll.Grade != events.GradeImported || roll.Dice[0].Grade != events.GradeImported) {
			t.Errorf("event %d is not graded imported", e.Seq)
		}
	}
}

func TestEventsKeepTheirTimesAndSources(t *testing.T) {
	d := newDraft()
	mustImport(t, d, fixture(t, "mill.db"), "")
	var got []string
	for _, e := range d.Added() {
		if e.Source != "" {
			got = append(got, e.Source+" "+e.At.Format(time.DateTime))
		}
	}
	if len(got) != 5 || got[0] != "foundry:a 2024-05-03 18:00:00" || got[3] != "foundry:d 2024-05-03 18:03:00" {
		t.Errorf("recorded %q", got)
	}
}

func TestOnlyAGMSeesWhatWasSecret(t *testing.T) {
	d := newDraft()
	mustImport(t, d, fixture(t, "orchard.html"), "")
	for viewer, sees := range map[events.Viewer]bool{{Seat: "p", Role: events.Player}: false, {Seat: "g", Role: events.GM}: true} {
		var shown bytes.Buffer
		for _, e := range d.Added() {
			shown.Write(d.View(viewer).Filter(e).Stored())
		}
		if err := audit.WriteCSV(&shown, d.View(viewer)); err != nil {
			t.Fatal(err)
		}
		for _, secret := range []string{"Gardener", "come back", `"face":19`, ",d20,19,"} {
			if strings.Contains(shown.String(), secret) != sees {
				t.Errorf("a %s sees %q: %t", viewer.Role, secret, !sees)
			}
		}
	}
}

func TestOptionsMergeSpeakersAndPlaceTimes(t *testing.T) {
	d := newDraft()
	report := mustImport(t, d, fixture(t, "mill.txt"), "speaker=zoë=Zoë Quill&speaker=Gamemaster=&speaker=Gamemastr=Sam&time_zone=America/New_York&title=Mill")
	wantJournal(t, d,
		"session 2024-05-13",
		`() tells "The mill is warm."`,
		"meet Zoë Quill",
		"Zoë Quill rolls Search|1d20 + 2|16| d20:14",
		`Zoë Quill says "Who lit the stove?"`,
		"end")
	if at := d.State().At.Format(time.RFC3339); at != "2024-05-14T04:01:00Z" || report.Title != "Mill" {
		t.Errorf("%q ended at %s", report.Title, at)
	}
	wantWords(t, report.Text, `Nobody in the file is called "Gamemastr". Did you mean "Gamemaster"?`)

	d = newDraft()
	mustImport(t, d, fixture(t, "mill.db"), "speaker=u2=Sam&ooc=Zoë&session_gap=1m")
	wantWords(t, journalLines(d), `Sam says ooc "Who lit the stove?"`, `Sam says ooc "back in five"`)

	d = newDraft()
	mustImport(t, d, strings.Replace(fixture(t, "orchard.html"), `fixture00004"`, `fixture00004" data-playerid="-P1"`, 1), "speaker=-P1=Sam")
	wantWords(t, journalLines(d), `Sam says "Nobody touch`, "Sam rolls to tread softly", `Sam tells "Zoë Quill holds`)

	for _, query := range []string{"die=d1", "time_zone=Mars/Olympus", "dates=ymd", "session_gap=soon", "speaker=Zoë"} {
		_, err := tryImport(newDraft(), fixture(t, "mill.db"), query)
		logtest.WantRefusal(t, err, "bad_option", "")
	}
}

// firstLines returns an earlier export of a game.
func firstLines(content string, count int) string {
	return strings.Join(strings.SplitAfter(content, "\n")[:count], "")
}

func TestALaterExportDoublesNothing(t *testing.T) {
	orchard := fixture(t, "orchard.html")
	for name, test := range map[string]struct{ earlier, later, query string }{
		"Roll20":  {firstLines(orchard, 5) + "</html>", orchard, ""},
		"Foundry": {firstLines(fixture(t, "mill.db"), 3), fixture(t, "mill.db"), ""},
		"text":    {firstLines(fixture(t, "mill.txt"), 8), fixture(t, "mill.txt"), ""},
		"rows":    {firstLines(fixture(t, "rolls.csv"), 3), fixture(t, "rolls.csv"), ""},
		"faces":   {"4\n4\n", "4\n4\n4\n1\n", "die=d6"},
	} {
		t.Run(name, func(t *testing.T) {
			whole, grown := newDraft(), newDraft()
			mustImport(t, whole, test.later, test.query)
			first := mustImport(t, grown, test.earlier, test.query)
			second := mustImport(t, grown, test.later, test.query)
			if second.Already != first.Messages || second.Added.Messages != second.Messages-first.Messages {
				t.Errorf("after %d messages:\n%s", first.Messages, second.Text)
			}
			withoutEnds := func(d *draft.Draft) string { return strings.ReplaceAll(journalLines(d), "\nend", "") }
			if got, want := withoutEnds(grown), withoutEnds(whole); got != want {
				t.Errorf("in two steps:\n%s\nin one:\n%s", got, want)
			}
			for _, again := range []string{test.later, test.earlier} {
				if report := mustImport(t, grown, again, test.query); report.Added != (Added{}) {
					t.Errorf("added again: %+v", report.Added)
				}
			}
		})
	}
}

func TestALaterExportKeepsMergesRenamesAndRetractions(t *testing.T) {
	d, orchard := newDraft(), fixture(t, "orchard.html")
	mustImport(t, d, firstLines(orchard, 5)+"</html>", "speaker=Zoë Quill=Zoë")
	mustPlay(t, d, `{"type":"rename","character":"Zoë","to":"Quill"}`)
	mustPlay(t, d, fmt.Sprintf(`{"type":"retract","seq":%d,"reason":"rude"}`, d.State().Seq-2))
	mustPlay(t, d, `{"type":"session.start"}`)
	report := mustImport(t, d, orchard, "")
	wantWords(t, journalLines(d), "\nQuill rolls to tread softly")
	wantWords(t, report.Text, "session 2 was still open")
	if lines := journalLines(d); strings.Count(lines, "Nobody touch") != 1 || len(d.State().Characters) != 3 {
		t.Errorf("recorded:\n%s", lines)
	}
}

func TestWhatALaterExportCannotMendIsReported(t *testing.T) {
	d, mill := newDraft(), fixture(t, "mill.db")
	mustImport(t, d, mill, "")
	madeSecret := strings.Replace(mill, `"whisper":[]`, `"whisper":["u1"]`, 1)
	wantWords(t, mustImport(t, d, madeSecret, "").Text, "imported earlier as open: 1")
	older := `{"_id":"z","timestamp":1614759200000,"content":"Long ago."}`
	wantWords(t, mustImport(t, d, older, "").Text, "older than the campaign's last: 1")
	_, err := tryImport(d, strings.ReplaceAll(fixture(t, "mill.txt"), "5/13/", "5/3/"), "")
	logtest.WantRefusal(t, err, chatlog.Ambiguous, "other kind of Foundry file")
	mustImport(t, d, fixture(t, "mill.txt"), "")
}

func TestCountsGrowByTheirDifference(t *testing.T) {
	d := newDraft()
	for _, ones := range []string{"5", "7", "7"} {
		mustImport(t, d, "face,count\n1,"+ones+"\n2,4\n3,6\n4,5\n", "")
	}
	wantJournal(t, d, "() counts d4 [5 4 6 5] +0", "() counts d4 [2 0 0 0] +0")
	_, err := tryImport(d, "face,count\n1,6\n2,9\n3,9\n4,9\n", "")
	logtest.WantRefusal(t, err, chatlog.Ambiguous, "already has 7")
}

func TestAnotherListThatStartsAlikeIsAllNew(t *testing.T) {
	d := newDraft()
	mustImport(t, d, "4\n2\n6\n", "die=d6")
	if report := mustImport(t, d, "4\n1\n1\n", "die=d6"); report.Added.Faces != 3 {
		t.Error(report.Text)
	}
	mustImport(t, d, "Who,Face\nAda,4\nAda,2\n", "die=d6")
	wantWords(t, mustImport(t, d, "Who,Face\nAda,4\nAda,5\n", "die=d6").Text, "If this is another sheet")
}

func TestRowsAreGatheredIntoTheirSessions(t *testing.T) {
	d := newDraft()
	mustImport(t, d, "Session,Who,Face,Total\n1,Ada,4,\nFinale,Ada,,9\n1,ADA,2,\n,Bo,?,\n", "die=d6")
	wantJournal(t, d,
		"session", "meet Ada", "Ada rolls |d6|| d6:4", "Ada rolls |d6|| d6:2", "meet Bo", "Bo counts d6 [] +1", "end",
		"session  Finale", "Ada rolls |d6|9|", "Ada counts d6 [] +1", "end")
}

func TestATallyWithGapsIsIncompleteNotBiased(t *testing.T) {
	// A fair d20, whose keeper noted every 1 and 20 but only half of the rest.
	gappy, naive := "Who,Natural\n", "Who,Natural\n"
	for i := range 2000 {
		if face := i%20 + 1; face == 1 || face == 20 || i/20%2 == 0 {
			gappy, naive = gappy+fmt.Sprintln("Ada,", face), naive+fmt.Sprintln("Ada,", face)
		} else {
			gappy += "Ada,Unknown\n"
		}
	}
	fewGaps, manyGaps := naive+strings.Repeat("Ada,?\n", 30), naive+strings.Repeat("Ada,?\n", 100)
	for content, want := range map[string]statistics.Verdict{
		gappy: statistics.Incomplete, naive: statistics.Biased, fewGaps: statistics.Biased, manyGaps: statistics.Incomplete,
	} {
		d := newDraft()
		mustImport(t, d, content, "die=d20")
		if report, err := audit.Dice(gmView(d), 0); err != nil || report.Dice[0].Verdict != want {
			t.Errorf("got %+v, %v; want %s", report.Dice, err, want)
		}
	}
}

func TestOnlyAnOpenFreeformCampaignTakesALog(t *testing.T) {
	thews, closed := newDraft(), newDraft()
	mustPlay(t, thews, `{"type":"campaign.create","title":"Pits","ruleset":"thews"}`)
	mustImport(t, closed, "4\n", "die=d6")
	mustPlay(t, closed, `{"type":"campaign.close"}`)
	for code, d := range map[string]*draft.Draft{"wrong_ruleset": thews, "campaign_closed": closed} {
		_, err := tryImport(d, fixture(t, "mill.db"), "")
		logtest.WantRefusal(t, err, code, "")
	}
}

func TestHugeMessagesAreKeptWholeInEventsThatFit(t *testing.T) {
	text := strings.Repeat("<ë> ", 100_000) + strings.Repeat("ë", 100_000)
	roll := chatlog.Roll{Formula: "30000d6", Total: new(30_000.0)}
	for range 30_000 {
		roll.Dice = append(roll.Dice, chatlog.Die{Size: 6, Face: 1})
	}
	d, log := newDraft(), &chatlog.Log{Messages: []chatlog.Message{{ID: "a", Text: text, Rolls: []chatlog.Roll{roll}}}}
	for i := range maxCharacters + 1 {
		log.Messages = append(log.Messages, chatlog.Message{ID: fmt.Sprint(i), Speaker: fmt.Sprint("Rat ", i), Kind: chatlog.Emote, Text: "."})
	}
	options, _ := ParseOptions(nil)
	report, err := Record(t.Context(), d, log, options, nil)
	if err != nil {
		t.Fatal(err)
	}
	letters, dice, largest := 0, 0, 0
	for _, e := range d.Added() {
		if largest = max(largest, len(e.Stored())); e.Roll() != nil {
			dice += len(e.Roll().Dice)
		}
		letters += bytes.Count(e.Stored(), []byte("ë"))
	}
	if letters != 200_000 || dice != 30_000 || largest > 128<<10 || len(d.State().Characters) != maxCharacters {
		t.Errorf("%d letters, %d dice and %d characters, in events of up to %d bytes", letters, dice, len(d.State().Characters), largest)
	}
	wantWords(t, report.Text, "Only the first 1000 speakers")
}

func TestACancelledRecordStops(t *testing.T) {
	log, _ := read(fixture(t, "mill.db"))
	ctx, cancel := context.WithCancel(t.Context())
	options, _ := ParseOptions(nil)
	if _, err := Record(ctx, newDraft(), log, options, func(int64, int64) { cancel() }); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func FuzzRecord(f *testing.F) {
	for name := range fixtureFormats {
		f.Add(fixture(f, name))
	}
	f.Add("Session,Who,Face,Count\n1,Ada,4,2\n1,Bo,unknown,3\n")
	f.Fuzz(func(t *testing.T, content string) {
		d := newDraft()
		first, err := tryImport(d, content, "die=d6")
		if err != nil {
			logtest.Sound(t, nil, err)
			return
		}
		if first.Added.Faces != first.Faces {
			t.Fatalf("lost faces:\n%s", first.Text)
		}
		for _, e := range d.Added() {
			if _, err := events.Decode(e.Stored()); err != nil {
				t.Fatal(err)
			}
		}
		if again := mustImport(t, d, content, "die=d6"); again.Added != (Added{}) {
			t.Fatalf("doubled:\n%s", again.Text)
		}
	})
}

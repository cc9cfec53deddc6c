package moments_test

import (
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/skald-journal/skald/engine"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/dice/chance"
	"github.com/skald-journal/skald/internal/draft"
	"github.com/skald-journal/skald/internal/testkit/randomgame"
	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay"
	"github.com/skald-journal/skald/replay/internal/describe"
	"github.com/skald-journal/skald/replay/internal/moments"
)

type table struct {
	*draft.Draft
	t *testing.T
}

func newTable(t *testing.T) table {
	g := table{randomgame.NewDraft(chance.Seeded(1, "key")), t}
	g.play(`{"type":"campaign.create","title":"Long Haul","ruleset":"freeform"}`)
	return g
}

// play returns the seq of the command's last event.
func (g table) play(format string, args ...any) uint64 {
	g.t.Helper()
	made, err := g.Send(engine.Request{Seat: g.State().GM().ID, Input: fmt.Appendf(nil, format, args...)})
	if err != nil {
		g.t.Fatal(format, err)
	}
	return made[len(made)-1].Seq
}

var gm, player = events.Viewer{Role: events.GM}, events.Viewer{Role: events.Player, Seat: "another"}

func (g table) lines(viewer events.Viewer) []replay.Line {
	lines, err := replay.Lines(g.View(viewer), replay.Window{})
	if err != nil {
		g.t.Fatal(err)
	}
	return lines
}

func (g table) reads(viewer events.Viewer, seq uint64, want string) {
	g.t.Helper()
	lines := g.lines(viewer)
	if got := lines[slices.IndexFunc(lines, func(line replay.Line) bool { return line.Seq == seq })].Text; got != want {
		g.t.Errorf("entry %d reads %s, want %s", seq, got, want)
	}
}

func TestAnEntryQuotesTheOneThatItSpeaksOf(t *testing.T) {
	g := newTable(t)
	docks := g.play(`{"type":"scene.frame","title":"The doks"}`)
	said := g.play(`{"type":"say","character":"Vex","text":"Cast off, %s"}`, strings.Repeat("now ", 40))
	rolled := g.play(`{"type":"roll","character":"Vex","dice":"1d20","for":"a leap","faces":[3]}`)
	secret := g.play(`{"type":"narrate","text":"The duke is a ghoul.","secret":true}`)
	secretRoll := g.play(`{"type":"roll","character":"Moth","dice":"1d6","faces":[2],"secret":true}`)
	start := "Vex's words “Cast off," + strings.Repeat(" now", 17) + "…”"
	for _, step := range [][2]string{
		{fmt.Sprintf(`"reveal","seq":%d`, secret), "GM revealed a secret: “The duke is a ghoul.”"},
		{fmt.Sprintf(`"reveal","seq":%d`, secretRoll), "GM revealed a secret. Moth rolled 1d6: 2."},
		{fmt.Sprintf(`"amend","seq":%d,"field":"title","text":"The docks"`, docks), "GM reworded the title of a scene: “The docks”"},
		{fmt.Sprintf(`"amend","seq":%d,"field":"for","text":"a dive"`, rolled), "GM reworded the purpose of Vex's roll: “a dive”"},
		{fmt.Sprintf(`"entry.mark","seq":%d,"ooc":true`, said), "GM marked " + start + " as table talk."},
		{fmt.Sprintf(`"dispute.open","roll":%d,"text":"cocked"`, rolled), "GM disputed Vex's roll of 1d20 for “a dive”: “cocked”"},
		{fmt.Sprintf(`"roll.correct","roll":%d,"faces":[8],"reason":"an 8"`, rolled), "GM corrected the typed dice of Vex's roll of 1d20 for “a dive” to d20 = 8: “an 8”"},
		{`"scene.suspend"`, "The scene “The docks” was set aside."},
		{`"scene.resume","scene":"The docks"`, "The scene “The docks” was resumed."},
		{fmt.Sprintf(`"scene.break","after":%d,"title":"At sea"`, said), "GM put a scene break in after " + start + ": “At sea”"},
		{`"scene.suspend"`, "The scene “At sea” was set aside."},
		{fmt.Sprintf(`"retract","seq":%d,"reason":"no"`, g.play(`{"type":"narrate","text":"Rain."}`)), "GM retracted the narration “Rain.”: “no”"},
	} {
		g.reads(player, g.play(`{"type":%s}`, step[0]), step[1])
	}
	noted := g.play(`{"type":"note.add","character":"Vex","text":"Wet."}`)
	g.reads(player, g.play(`{"type":"retract","seq":%d,"reason":"dry"}`, noted), "GM retracted “A note on Vex's sheet: ‘Wet.’”: “dry”")
}

func TestNoEntryQuotesASecretOrWhatWasRedacted(t *testing.T) {
	g := newTable(t)
	g.play(`{"type":"scene.frame","title":"The docks"}`)
	secret := g.play(`{"type":"narrate","text":"The duke is a ghoul.","secret":true}`)
	broken := g.play(`{"type":"scene.break","after":%d}`, g.play(`{"type":"narrate","text":"Rain."}`)-1)
	marked := g.play(`{"type":"entry.mark","seq":%d,"ooc":true}`, secret)
	for _, viewer := range []events.Viewer{gm, player} {
		g.reads(viewer, broken, "GM put a scene break in after an earlier entry: “The docks”")
	}
	g.reads(gm, marked, "GM marked the narration “The duke is a ghoul.” as table talk.")

	g.play(`{"type":"amend","seq":%d,"text":"The duchess is a ghoul."}`, secret)
	revealed := g.play(`{"type":"reveal","seq":%d}`, secret)
	g.reads(player, revealed, "GM revealed a secret: “The duchess is a ghoul.”")
	g.play(`{"type":"retract","seq":%d,"reason":"too soon"}`, secret)
	g.reads(player, revealed, "GM revealed a secret: “The duchess is a ghoul.” It has been retracted.")
	g.reads(player, g.play(`{"type":"redact","seq":%d}`, secret), "GM redacted an earlier entry.")
	for _, viewer := range []events.Viewer{gm, player} {
		for _, line := range g.lines(viewer) {
			if strings.Contains(fmt.Sprint(line.Text, line.Notes, line.Retracted), "ghoul") {
				t.Errorf("a redacted entry is quoted: %+v", line)
			}
		}
	}
}

// forMachines finds an event's number, an id, a paragraph's id, a field's name, a type and JSON.
var forMachines = regexp.MustCompile(`(?i:events? \d)|\b[0-9A-Z]{26}\b|\bp\d+-\d+|[a-z]_[a-z]|\((?:text|title|for)\)|\b[a-z]+\.[a-z]+\b|[{}]|as gm`)

func TestEntriesAndRemarksOfRandomGamesSpeakToAPerson(t *testing.T) {
	for seed, ruleset := range []string{events.RulesetThews, events.RulesetFreeform} {
		game, err := randomgame.Play(uint64(seed), ruleset, 500)
		if err != nil {
			t.Fatal(err)
		}
		g := table{game, t}
		for _, line := range slices.Concat(g.lines(gm), g.lines(player)) {
			said := append([]moments.Remark{{Text: line.Text}}, line.Notes...)
			if line.Retracted != nil {
				said = append(said, *line.Retracted)
			}
			for _, each := range said {
				if found := forMachines.FindString(each.Text); found != "" {
					t.Errorf("%s shows %q: %s", line.Type, found, each.Text)
				}
			}
		}
	}
}

func TestEveryTypeOfEventSpeaksToAPerson(t *testing.T) {
	g := newTable(t)
	g.play(`{"type":"narrate","text":"Rain."}`)
	reader := describe.NewReader(g.View(gm))
	for _, name := range events.Types() {
		e := &events.Event{Seq: g.State().Seq, Type: name, Data: events.NewPayload(name)}
		fillIn(reflect.ValueOf(e.Data).Elem(), g.State().Seq)
		if slices.ContainsFunc(describe.Games, func(game func(describe.Describer) string) bool {
			return game(describe.Describer{State: g.State(), Event: e}) != ""
		}) {
			continue
		}
		for _, text := range []string{reader.Entry(projections.Entry{Event: e}), describe.Event(g.State(), e)} {
			if found := forMachines.FindString(text); found != "" {
				t.Errorf("%s shows %q: %s", name, found, text)
			}
		}
	}
}

// fillIn gives a payload all the ids, seqs and names of fields that it could let slip.
func fillIn(payload reflect.Value, seq uint64) {
	const id = "01KPZ3V5X7Q9W2E4R6T8Y0A1B3"
	samples := map[string]any{
		"Seq": seq, "After": seq, "Until": seq, "Seqs": []uint64{seq}, "Struck": []events.Span{{First: seq, Last: seq}, {}},
		"Field": "session_title", "Paragraph": "p5-1", "Role": events.GM, "Offers": []string{id},
	}
	for _, name := range strings.Fields("Character Seat Scene Session Place Pole Hero Roll Dispute Subject Note Into Witness World") {
		samples[name] = id
	}
	for _, field := range reflect.VisibleFields(payload.Type()) {
		if sample := reflect.ValueOf(samples[field.Name]); sample.IsValid() && sample.Type() == field.Type && field.Tag.Get("text") == "" {
			payload.FieldByIndex(field.Index).Set(sample)
		}
	}
}

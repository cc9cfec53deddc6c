package audit_test

import (
	"encoding/json"
	"regexp"
	"strings"
	"testing"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/internal/testkit/randomgame"
	"github.com/skald-journal/skald/internal/testkit/transcript"
	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay"
)

var idPattern = regexp.MustCompile(`\b[0-9A-HJKMNP-TV-Z]{26}\b`)

func plain[Answer interface{ Plain() string }](answer Answer, err error) (string, error) {
	switch {
	case problem.Is(err, "no_such_roll"):
		return "no_such_roll", nil
	case err != nil:
		return "", err
	}
	return idPattern.ReplaceAllString(answer.Plain(), "ID"), nil
}

var questions = transcript.Questions{
	"roll":  func(view *projections.View, roll string) (string, error) { return plain(replay.Explain(view, roll)) },
	"audit": func(view *projections.View, _ string) (string, error) { return plain(replay.Audit(view)) },
	"dice": func(view *projections.View, _ string) (string, error) {
		tests, err := replay.Dice(view)
		return replay.PlainStatistics(&tests), err
	},
}

func TestTranscripts(t *testing.T) { transcript.RunAll(t, "testdata/*.txt", questions) }

// Every text of a random game holds a word of its own, so a leak shows as a word or an id that no visible event has.
func TestAnswersHoldOnlyWhatTheViewerMaySee(t *testing.T) {
	token := regexp.MustCompile(`Z(ab|ed|ig|ol|um|an|er|is|ot|uv)+ax|\b[0-9A-Z]{26}\b|\b[0-9a-f]{64}\b`)
	for seed := range uint64(4) {
		game, err := randomgame.Play(seed, []string{"thews", "freeform"}[seed%2], 300)
		if err != nil {
			t.Fatal(err)
		}
		view := game.View(game.State().Seats[1].Viewer())
		var visible strings.Builder
		faces, hidden := 0, 0
		for _, e := range game.Added() {
			if !view.Sees(e) {
				hidden++
				continue
			}
			visible.Write(e.Stored())
			if entry, _ := view.Entry(e); entry.Correction != nil {
				faces += len(entry.Correction.Dice)
			} else if e.Roll() != nil {
				faces += len(e.Roll().Dice)
			}
		}
		text, counted := allAnswers(t, view)
		if hidden == 0 || counted != faces {
			t.Errorf("seed %d: %d events are hidden, and the statistics count %d faces of the %d visible", seed, hidden, counted, faces)
		}
		seen := map[string]bool{}
		for _, word := range token.FindAllString(visible.String(), -1) {
			seen[word] = true
		}
		for _, word := range token.FindAllString(text, -1) {
			if !seen[word] {
				t.Fatalf("seed %d: %s leaks", seed, word)
			}
		}
	}
}

// allAnswers returns all that the audit tells a viewer, and how many faces its statistics count.
func allAnswers(t *testing.T, view *projections.View) (text string, faces int) {
	var answers []any
	keep := func(answer any, err error) {
		if err != nil {
			t.Fatal(err)
		}
		answers = append(answers, answer)
	}
	tests, err := replay.Dice(view)
	keep(tests, err)
	keep(replay.Audit(view))
	rolls, err := replay.Rolls(view, replay.RollFilter{})
	keep(rolls, err)
	for _, roll := range rolls {
		keep(replay.Explain(view, roll.ID))
		keep(replay.Prove(view, roll.ID, "", 0))
	}
	for _, histogram := range tests.BySize {
		faces += histogram.N
	}
	encoded, err := json.Marshal(answers)
	keep(nil, err)
	return string(encoded), faces
}

func TestLedgerPages(t *testing.T) {
	game, err := randomgame.Play(1, events.RulesetThews, 200)
	if err != nil {
		t.Fatal(err)
	}
	view := game.View(game.State().GM().Viewer())
	all, _ := replay.Rolls(view, replay.RollFilter{})
	page, _ := replay.Rolls(view, replay.RollFilter{Newest: true, Before: all[5].Seq, Limit: 2})
	if len(page) != 2 || page[0].ID != all[4].ID || page[1].ID != all[3].ID {
		t.Errorf("the two rolls before the sixth are %v", page)
	}
	if page, _ = replay.Rolls(view, replay.RollFilter{After: all[len(all)-2].Seq}); len(page) != 1 || page[0].ID != all[len(all)-1].ID {
		t.Errorf("the rolls after the last but one are %v", page)
	}
}

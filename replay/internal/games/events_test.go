package games_test

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/dice/chance"
	"github.com/skald-journal/skald/internal/draft"
	"github.com/skald-journal/skald/internal/testkit/randomgame"
	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay/internal/describe"
	"github.com/skald-journal/skald/replay/internal/english"
	"github.com/skald-journal/skald/replay/internal/story"
)

func TestEveryEventIsDescribed(t *testing.T) {
	for _, name := range events.Types() {
		e := &events.Event{Type: name, Data: events.NewPayload(name)}
		// These have no words but what they hold.
		switch data := e.Data.(type) {
		case *events.Retracted:
			data.Struck = []events.Span{{First: 1, Last: 1}}
		case *events.PantryRolled:
			data.Steps = []events.Step{{Text: "a step"}}
		case *events.Happened:
			data.Text = "a thing happened"
		}
		if (describe.Describer{State: &projections.State{}, Event: e}).Words() == "" {
			t.Errorf("nothing describes %s", name)
		}
	}
}

// untold are the types of event that need leave no trace in these stories, by the reason.
var untold = map[string][]string{
	"it is of the table, not the tale": {
		"campaign.arrived", "campaign.configured", "campaign.reopened", "seat.added", "seat.renamed", "seat.reissued", "seat.revoked", "character.assigned", "character.sided",
	},
	"it is the GM's preparation":    {"prep.kept", "prep.used", "prep.noted", "prep.counted", "encounters.kept"},
	"it takes the narrator's place": {"retelling.accepted", "retelling.paragraph", "retelling.withdrawn"},
	"the codex or the recap has it": {"thread.ignored", "codex.described", "codex.noted", "codex.ignored", "entry.starred"},
	"it is the audit's": {
		"commitment.made", "roll.declared", "roll.witnessed", "witness.missed", "dice.tallied", "dispute.opened", "dispute.ruled", "rule.bent",
	},
	"it changes how other events read": {
		"command.retracted", "text.amended", "entry.marked", "entries.marked", "text.redacted", "secret.revealed", "paragraph.rewritten",
		"name.changed", "character.merged", "character.unmerged", "character.described", "ability.named", "conflict.cancelled",
	},
	"it only gives a title or a break":       {"round.started", "break.inserted", "scene.suspended", "campaign.created"},
	"the map shows it":                       {"pole.placed", "place.marked", "place.moved", "map.erased"},
	"the event that follows from it is told": {"token.spent", "stakes.set", "action.concealed", "choice.offered"},
	"it only keeps a sheet":                  {"level.gained", "note.removed", "pantry.changed", "roll.kept"},
	"the rolls tell the fight":               {"order.set", "turn.began", "order.ended"},
}

// play returns campaigns that have every event which the story tells.
func play(t *testing.T) (all []*draft.Draft) {
	for seed := range uint64(6) {
		// A rewrite lapses without any one of its events, which would make them all look told.
		game, table := randomgame.NewDraft(chance.Seeded(seed, "key")), randomgame.NewTable(seed, []string{events.RulesetThews, events.RulesetFreeform}[seed%2])
		table.Tidy = true
		if err := table.Play(game, 400); err != nil {
			t.Fatal(err)
		}
		all = append(all, game)
	}
	scripts, _ := filepath.Glob("../../../examples/*.jsonl")
	rare, _ := filepath.Glob("testdata/*.jsonl")
	for _, path := range append(scripts, rare...) {
		game := randomgame.NewDraft(chance.Seeded(1, "key"))
		script, err := os.ReadFile(path)
		if err == nil {
			err = game.Script(script)
		}
		if err != nil {
			t.Fatal(path, err)
		}
		all = append(all, game)
	}
	return all
}

// without is a journal in which no event of one type can be seen.
type without struct {
	*draft.Draft
	eventType string
}

func (w without) Mark(seq uint64) events.Mark {
	mark := w.Draft.Mark(seq)
	if w.Added()[seq-1].Type == w.eventType {
		mark.Redacted = seq
	}
	return mark
}

// words returns all that a story says, footnotes too, in an order that no change of paragraphs alters.
func words(t *testing.T, journal projections.Journal) (all []string) {
	written, err := story.Write(projections.NewView(journal, events.Viewer{Role: events.GM}), story.Options{Secrets: true, Mechanics: story.Notes, Tense: english.Present})
	if err != nil {
		t.Fatal(err)
	}
	for _, chapter := range written.Chapters {
		for _, scene := range chapter.Scenes {
			all = append(all, chapter.Title, scene.Title)
			for _, paragraph := range scene.Paragraphs {
				all = append(all, paragraph.Text, paragraph.Note)
			}
		}
	}
	return slices.Sorted(slices.Values(wordsOf(strings.Join(all, " "))))
}

// tells reports whether a story has words that it lacks without one type of event. If those hold the table's own words, it
// must be some of them, since leaving out any event can change which sentences the narrator picks.
func tells(t *testing.T, game *draft.Draft, whole []string, eventType string) bool {
	var typed []string
	for _, e := range game.Added() {
		for _, text := range e.Texts() {
			if e.Type == eventType && text.Free {
				typed = append(typed, wordsOf(text.Value)...)
			}
		}
	}
	lacking := words(t, without{game, eventType})
	if len(typed) == 0 {
		return !slices.Equal(whole, lacking)
	}
	return slices.ContainsFunc(typed, func(word string) bool { return slices.Contains(whole, word) && !slices.Contains(lacking, word) })
}

func wordsOf(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

func TestEveryEventIsToldOrSkippedOnPurpose(t *testing.T) {
	told := map[string]bool{}
	for _, game := range play(t) {
		tried, whole := map[string]bool{}, words(t, game)
		for _, e := range game.Added() {
			if !told[e.Type] && !tried[e.Type] {
				tried[e.Type], told[e.Type] = true, tells(t, game, whole, e.Type)
			}
		}
	}
	skipped := slices.Concat(slices.Collect(maps.Values(untold))...)
	for _, name := range events.Types() {
		if isSkipped := slices.Contains(skipped, name); told[name] && isSkipped {
			t.Errorf("%s is told, and is listed as untold", name)
		} else if !told[name] && !isSkipped {
			t.Errorf("no story tells %s: tell it and play it in a script in testdata, or list it as untold", name)
		}
	}
}

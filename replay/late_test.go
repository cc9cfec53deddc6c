package replay_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/skald-journal/skald/engine"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/testkit/randomgame"
	"github.com/skald-journal/skald/internal/testkit/transcript"
	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay"
)

func TestLateEntriesAreReadInTheirPlaces(t *testing.T) {
	asked := transcript.Questions{"in-place": askInPlace, "telling": askTelling, "additions": askAdditions, "section": askSection}
	maps.Copy(asked, questions)
	transcript.Run(t, "testdata/late.txt", asked)
}

func askInPlace(view *projections.View, _ string) (out string, err error) {
	lines, err := replay.Lines(view, replay.Window{After: view.State.SessionStarts[0] - 1, InPlace: true})
	for _, line := range lines {
		if out += fmt.Sprint(line.Seq, " ", line.Text); line.After != 0 {
			out += fmt.Sprint(" after ", line.After)
		}
		out += "\n"
	}
	return out, err
}

// askAdditions lists what may be added after an entry, and who may speak there.
func askAdditions(view *projections.View, seq string) (out string, err error) {
	number, _ := strconv.ParseUint(seq, 10, 64)
	moves, err := movesIn(view, engine.Topic{Entry: number})
	for _, move := range moves {
		if move.Command["after"] == nil {
			continue
		}
		out += move.Label
		for _, field := range move.Fields {
			for _, option := range field.Options {
				out += ", as " + option.Label
			}
		}
		out += "\n"
	}
	return out, err
}

// askTelling takes the story's options as JSON.
func askTelling(view *projections.View, asked string) (string, error) {
	var options replay.StoryOptions
	if err := json.Unmarshal([]byte(asked), &options); err != nil {
		return "", err
	}
	story, err := replay.WriteStory(view, options)
	if err != nil {
		return "", err
	}
	return string(story.Body), nil
}

func TestAnImportedSessionTakesScenesAndWords(t *testing.T) {
	log := (&chat{}).say(borin, "We go down into the fen.").initiative(borin, dragon, cass)
	log.attack(borin, "Halberd", 15, 7).attack(dragon, "Tail", 12, 0).attack(cass, "Scorching Ray", 7, 5).attack(borin, "Halberd", 20, 12)
	campaign := imported(t, log.say(cass, "Let us go home now.").say(borin, "I know a good inn."), "")
	add := func(words string, command fields) {
		t.Helper()
		found, err := replay.Search(campaign.View(asGM), words, 1)
		if err != nil || len(found) == 0 {
			t.Fatalf("%q is not found: %v", words, err)
		}
		command["after"] = found[0].Seq
		if _, err := campaign.PlayValue(command); err != nil {
			t.Fatal(err)
		}
	}
	sheets := func() string {
		all, _ := json.Marshal(campaign.State().Characters)
		return string(all)
	}
	before := sheets()
	add("Tail", fields{"type": "say", "character": "The Ferryman", "text": "Mind its tail!"})
	add("home", fields{"type": "scene.break", "title": "Homeward"})
	if got := sceneTitles(t, campaign); got != "[1 The Black Dragon][1 Homeward]" {
		t.Errorf("the scenes are %s", got)
	}
	add("fen", fields{"type": "scene.frame", "title": "The Lair", "text": "Bones lie in the reeds."})
	if got := sceneTitles(t, campaign); got != "[1 The Lair](The Black Dragon)[1 Homeward]" {
		t.Errorf("under a heading, the scenes are %s", got)
	}
	for _, mechanics := range []string{"none", "notes", "full"} {
		story := told(t, campaign, replay.StoryOptions{Mechanics: mechanics})
		wantInOrder(t, story, "into the fen", "### The Lair", "Bones lie in the reeds.", "Mind its tail!", "go home", "### Homeward", "good inn")
		wantTold(t, story, "!### The Black Dragon")
	}
	if sheets() != before {
		t.Errorf("the sheets changed from %s to %s", before, sheets())
	}
}

func wantInOrder(t *testing.T, story string, words ...string) {
	t.Helper()
	rest, found := story, false
	for _, word := range words {
		if _, rest, found = strings.Cut(rest, word); !found {
			t.Fatalf("%q is missing or out of order in:\n%s", word, story)
		}
	}
}

func TestPagesInPlaceHoldEveryEntryOnce(t *testing.T) {
	late := 0
	for seed := range uint64(12) {
		campaign, err := randomgame.Play(seed, events.RulesetFreeform, 150)
		if err != nil {
			t.Fatal(err)
		}
		for _, seat := range campaign.State().Seats {
			read := func(window replay.Window) []replay.Line {
				lines, err := replay.Lines(campaign.View(seat.Viewer()), window)
				if err != nil {
					t.Fatal(err)
				}
				return lines
			}
			whole := seqsOf(read(replay.Window{InPlace: true}))
			if stored := seqsOf(read(replay.Window{})); !slices.Equal(slices.Sorted(slices.Values(whole)), stored) {
				t.Fatalf("seed %d: %s has %v in place, and %v as stored", seed, seat.Name, whole, stored)
			}
			var forwards, backwards []uint64
			for page := read(replay.Window{InPlace: true, Limit: 2}); len(page) > 0 && len(forwards) <= len(whole); {
				forwards = append(forwards, seqsOf(page)...)
				at, edge := spotOf(page[len(page)-1])
				page, late = read(replay.Window{InPlace: true, Limit: 2, After: at, Late: edge}), late+int(min(edge, 1))
			}
			for page := read(replay.Window{InPlace: true, Limit: 2, Before: campaign.State().Seq + 1}); len(page) > 0 && len(backwards) <= len(whole); {
				backwards = append(seqsOf(page), backwards...)
				at, edge := spotOf(page[0])
				page = read(replay.Window{InPlace: true, Limit: 2, Before: at, Late: edge})
			}
			if !slices.Equal(forwards, whole) || !slices.Equal(backwards, whole) {
				t.Fatalf("seed %d: %s has\n%v at once,\n%v forwards and\n%v backwards", seed, seat.Name, whole, forwards, backwards)
			}
		}
	}
	if late < 20 {
		t.Errorf("only %d pages ended on a late entry, too few to prove anything", late)
	}
}

func seqsOf(lines []replay.Line) (seqs []uint64) {
	for _, line := range lines {
		seqs = append(seqs, line.Seq)
	}
	return seqs
}

// spotOf returns what asks for the page next to a line.
func spotOf(line replay.Line) (at, late uint64) {
	if line.After == 0 {
		return line.Seq, 0
	}
	return line.After, line.Seq
}

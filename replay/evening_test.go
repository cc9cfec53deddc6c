package replay_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/skald-journal/skald/internal/dice/chance"
	"github.com/skald-journal/skald/internal/draft"
	"github.com/skald-journal/skald/internal/testkit/transcript"
	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay"
)

var questions = transcript.Questions{
	"outline": askOutline, "search": askSearch, "dice": askDice, "audit": askAudit, "verify": askVerify, "story": askStory, "world": askWorld,
}

func TestMessyEvening(t *testing.T) { transcript.Run(t, "testdata/evening.txt", questions) }

func TestMessyBreaks(t *testing.T) { transcript.Run(t, "testdata/breaks.txt", questions) }

func askOutline(view *projections.View, _ string) (string, error) {
	sessions, err := replay.Outline(view, 0, view.State.Seq)
	var out strings.Builder
	for _, session := range sessions {
		fmt.Fprintf(&out, "session %d, %s, %s: %d-%d\n", session.Number, session.Title, session.Date, session.Start, session.End)
		for _, scene := range session.Scenes {
			fmt.Fprintf(&out, "- %s: %d-%d, resumed %v, %d conflicts\n", scene.Title, scene.Start, scene.End, scene.Resumed, len(scene.Conflicts))
		}
	}
	return out.String(), err
}

func askSearch(view *projections.View, words string) (string, error) {
	lines, err := replay.Search(view, words, 10)
	out := fmt.Sprintln(len(lines), "found")
	for _, line := range lines {
		out += fmt.Sprintln(line.Seq, line.Text)
	}
	return out, err
}

func askDice(view *projections.View, _ string) (string, error) {
	statistics, err := replay.Dice(view)
	var out string
	for _, die := range statistics.Dice {
		out += fmt.Sprintf("d%d %s %v\n", die.Sides, die.Grade, die.Counts)
	}
	return out, err
}

func askAudit(view *projections.View, _ string) (string, error) {
	report, err := replay.Audit(view)
	if err != nil {
		return "", err
	}
	return report.Plain(), nil
}

func askVerify(view *projections.View, _ string) (string, error) {
	var archive bytes.Buffer
	err := replay.Export(&archive, view, transcript.Signer.Sign(view.Checkpoint()))
	report := replay.Verify(io.NewSectionReader(bytes.NewReader(archive.Bytes()), 0, int64(archive.Len())), nil)
	return fmt.Sprintf("ok %v, %d sealed, holds the door code %v", report.OK, report.Sealed, strings.Contains(archive.String(), "door code")), err
}

func askStory(view *projections.View, _ string) (string, error) {
	story, err := replay.WriteStory(view, replay.StoryOptions{})
	if err != nil {
		return "", err
	}
	return string(story.Body), nil
}

// askWorld starts another campaign with one character, and tells what it begins with.
func askWorld(view *projections.View, character string) (string, error) {
	commands, err := replay.World(view, []string{character})
	if err != nil {
		return "", err
	}
	next := draft.New(nil, chance.Seeded(2, "key"))
	if _, err := next.Play([]byte(`{"type":"campaign.create","title":"Next","ruleset":"thews"}`)); err != nil {
		return "", err
	}
	var out string
	for _, command := range commands {
		decided, err := next.PlayValue(command)
		if err != nil {
			return "", err
		}
		for _, e := range decided {
			out += replay.Describe(next.State(), e) + "\n"
		}
	}
	abilities, err := json.Marshal(next.State().Characters[0].Abilities)
	return out + string(abilities), err
}

package replay_test

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/dice/chance"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/internal/testkit/needs"
	"github.com/skald-journal/skald/internal/testkit/randomgame"
	"github.com/skald-journal/skald/internal/testkit/transcript"
	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay"
)

func storyOfScript(t *testing.T, path string, seed uint64, options replay.StoryOptions) []byte {
	t.Helper()
	script, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	campaign := randomgame.NewDraft(chance.Seeded(seed, "key"))
	if err := campaign.Script(script); err != nil {
		t.Fatal(err)
	}
	story, err := replay.WriteStory(campaign.View(events.Viewer{}), options)
	if err != nil {
		t.Fatal(err)
	}
	return story.Body
}

// Each script's story is kept beside it. Run with -update after changing the narrator, and read the difference.
func TestStoriesAreCurrent(t *testing.T) {
	for _, pattern := range []string{"../examples/*.jsonl", "testdata/story/*.jsonl"} {
		paths, _ := filepath.Glob(pattern)
		if len(paths) == 0 {
			t.Fatalf("no script matches %s", pattern)
		}
		for _, path := range paths {
			t.Run(filepath.Base(path), func(t *testing.T) {
				story := string(storyOfScript(t, path, 1, replay.StoryOptions{}))
				transcript.Golden(t, strings.TrimSuffix(path, "jsonl")+"md", story)
				if string(storyOfScript(t, path, 2, replay.StoryOptions{})) != story {
					t.Error("the story depends on ids or on drawn dice")
				}
			})
		}
	}
}

func TestTheReadmeQuotesTheExample(t *testing.T) {
	readme, readmeErr := os.ReadFile("../README.md")
	story, storyErr := os.ReadFile("../examples/thews-drowned-bell.md")
	if readmeErr != nil || storyErr != nil {
		t.Fatal(readmeErr, storyErr)
	}
	var quoted []string
	for line := range strings.Lines(string(readme)) {
		if words, isQuote := strings.CutPrefix(line, "> "); isQuote {
			quoted = append(quoted, strings.TrimSpace(words))
		}
	}
	if quote := strings.Join(quoted, " "); quote == "" || !strings.Contains(string(story), quote) {
		t.Errorf("the example's story does not hold the README's quotation: %q", quote)
	}
}

func TestExampleEPUBPassesEpubcheck(t *testing.T) {
	checker := needs.Program(t, "epubcheck")
	path := filepath.Join(t.TempDir(), "story.epub")
	epub := storyOfScript(t, "../examples/thews-drowned-bell.jsonl", 1, replay.StoryOptions{Format: "epub", Mechanics: "notes"})
	if err := os.WriteFile(path, epub, 0o600); err != nil {
		t.Fatal(err)
	}
	command := []string{checker, "--failonwarnings", path}
	// Debian's epubcheck is the jar itself, which only a kernel with binfmt_misc runs.
	if target, _ := filepath.EvalSymlinks(checker); strings.HasSuffix(target, ".jar") {
		command = append([]string{"java", "-XX:TieredStopAtLevel=1", "-jar"}, command...)
	}
	if report, err := exec.CommandContext(t.Context(), command[0], command[1:]...).CombinedOutput(); err != nil || !strings.Contains(string(report), "0 errors") {
		t.Errorf("%v\n%s", err, report)
	}
}

func TestStoryTranscripts(t *testing.T) {
	transcript.RunAll(t, "testdata/story/*.txt", transcript.Questions{"story": askParagraphs})
}

// askParagraphs answers "? story" with a line for each paragraph. Options follow as JSON.
func askParagraphs(view *projections.View, rest string) (string, error) {
	options := replay.StoryOptions{Format: "json"}
	if rest != "" {
		if err := json.Unmarshal([]byte(rest), &options); err != nil {
			return "", err
		}
	}
	story, err := replay.WriteStory(view, options)
	if refusal := problem.From(err); refusal != nil {
		return refusal.Code + ": " + refusal.Detail, nil //nolint:nilerr // A refusal is an answer.
	} else if err != nil {
		return "", err
	}
	var told struct {
		Chapters []struct {
			Label, Title string
			Scenes       []string
		}
		Paragraphs []struct {
			ID, Text, Note string
			Secret         bool
			Chapter, Scene int
		}
		Cuts []struct{ ID, After string }
	}
	if err := json.Unmarshal(story.Body, &told); err != nil {
		return "", err
	}
	var out strings.Builder
	heading := ""
	for _, p := range told.Paragraphs {
		chapter := told.Chapters[p.Chapter]
		if next := strings.Join(strings.Fields(chapter.Label+" "+chapter.Title+" / "+chapter.Scenes[p.Scene]), " "); next != heading {
			heading = next
			fmt.Fprintln(&out, "==", heading)
		}
		fmt.Fprintf(&out, "[%s]%s %s\n", p.ID, map[bool]string{true: " (secret)"}[p.Secret], p.Text)
		if p.Note != "" {
			fmt.Fprintln(&out, "note:", p.Note)
		}
	}
	for _, cut := range told.Cuts {
		fmt.Fprintf(&out, "cut: %s, after %s\n", cut.ID, cut.After)
	}
	return out.String(), nil
}

// Package transcript runs behaviour tests that are written as readable text.
//
// A line is a command, a question, a comment, or (indented) what the line before it gave:
//
//	> {"type":"narrate","text":"Dusk."} $dusk   the GM's command; $dusk now stands for its seq, and $dusk.id for its id
//	Ann> {"type":"redact","seq":$dusk}          a command from the seat called Ann
//	Ann!> {"type":"scene.end"}                  one that must be refused
//	> play testdata/paper.jsonl                 a script
//	? sheet Ochir                               a question; also "scene", "map" and "journal"
//	Ann? sheet Ochir at $dusk                   as Ann sees it, at an earlier moment
//
// Run the tests with -update to write the indented lines afresh, and read the difference.
package transcript

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/skald-journal/skald/engine"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/dice/chance"
	"github.com/skald-journal/skald/internal/draft"
	"github.com/skald-journal/skald/internal/merkle"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/replay"
)

var update = flag.Bool("update", false, "rewrite expected output instead of checking it")

// Signer has the key of every transcript's campaign.
var Signer = merkle.NewSigner([32]byte{})

// Updating reports whether the tests were run with -update.
func Updating() bool { return *update }

// RunAll checks each file that matches the pattern, as a subtest.
func RunAll(t *testing.T, pattern string, questions Questions) {
	paths, _ := filepath.Glob(pattern)
	if len(paths) == 0 {
		t.Fatalf("no transcript matches %s", pattern)
	}
	for _, path := range paths {
		t.Run(strings.TrimSuffix(filepath.Base(path), ".txt"), func(t *testing.T) { Run(t, path, questions) })
	}
}

// Run checks one file, and returns the campaign that it played.
func Run(t *testing.T, path string, questions Questions) *draft.Draft {
	t.Helper()
	want, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	got, campaign, err := Play(string(want), questions)
	if err != nil {
		t.Fatalf("%s: %v", path, err)
	}
	Golden(t, path, got)
	return campaign
}

// Golden checks that a file holds got, or with -update writes it.
func Golden(t *testing.T, path, got string) {
	t.Helper()
	if *update {
		if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	gotLines, wantLines := strings.Split(got+"\n(the end)", "\n"), strings.Split(string(want)+"\n(the end)", "\n")
	for i := range min(len(gotLines), len(wantLines)) {
		if gotLines[i] != wantLines[i] {
			t.Fatalf("%s:%d differs (-update rewrites it)\n got: %s\nwant: %s", path, i+1, gotLines[i], wantLines[i])
		}
	}
}

var (
	stepPattern  = regexp.MustCompile(`^([^>?!#]*)(>|!>|\?) (.*?)(?: \$(\w+))??$`)
	labelPattern = regexp.MustCompile(`\$\w+(\.id)?`)
)

type player struct {
	*draft.Draft
	questions Questions
	labels    map[string]string
}

// Play returns the transcript with its indented lines as the engine gives them now.
func Play(text string, questions Questions) (string, *draft.Draft, error) {
	p := player{Draft: draft.New(nil, chance.Seeded(1, Signer.Key())), questions: questions, labels: map[string]string{}}
	p.Now = func() time.Time { return time.Date(2026, time.March, 14, 19, 30, 0, 0, time.UTC) }
	var out strings.Builder
	for i, line := range strings.Split(strings.TrimRight(text, "\n"), "\n") {
		if strings.HasPrefix(line, "  ") {
			continue
		}
		out.WriteString(line + "\n")
		if line == "" || line[0] == '#' {
			continue
		}
		answer, err := p.step(line)
		if err != nil {
			return "", nil, fmt.Errorf("line %d: %w", i+1, err)
		}
		for answered := range strings.Lines(answer) {
			if answered = strings.TrimSpace(answered); answered != "" {
				out.WriteString("  " + answered + "\n")
			}
		}
	}
	return out.String(), p.Draft, nil
}

func (p player) step(line string) (string, error) {
	parts := stepPattern.FindStringSubmatch(line)
	if parts == nil {
		return "", fmt.Errorf("%q is neither a command nor a question", line)
	}
	seat, found := p.State().FindSeat(cmp.Or(parts[1], "GM"))
	if !found && parts[1] != "" {
		return "", fmt.Errorf("there is no seat called %q", parts[1])
	}
	if parts[2] == "?" {
		return p.ask(p.View(seat.Viewer()), p.expand(strings.SplitN(line, "? ", 2)[1]))
	}
	decided, err := p.send(seat.ID, p.expand(parts[3]))
	switch refusal, mustFail := problem.From(err), parts[2] == "!>"; {
	case mustFail && refusal != nil:
		return refusal.Code + ": " + p.readable(refusal.Detail), nil //nolint:nilerr // The refusal is the answer.
	case err != nil:
		return "", err
	case mustFail:
		return "", fmt.Errorf("the command was not refused: %s", parts[3])
	}
	if last := decided[len(decided)-1]; parts[4] != "" {
		p.labels["$"+parts[4]], p.labels["$"+parts[4]+".id"] = strconv.FormatUint(last.Seq, 10), last.ID
	}
	var lines []string
	for _, e := range decided {
		if _, isNoise := e.Data.(*events.CommitmentMade); !isNoise {
			lines = append(lines, p.line(e))
		}
	}
	return strings.Join(lines, "\n"), nil
}

func (p player) send(seat, command string) ([]*events.Event, error) {
	path, isScript := strings.CutPrefix(command, "play ")
	if !isScript {
		return p.Send(engine.Request{Seat: seat, Input: []byte(command)})
	}
	script, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	before := len(p.Added())
	err = p.Script(script)
	return p.Added()[before:], err
}

func (p player) expand(text string) string {
	return labelPattern.ReplaceAllStringFunc(text, func(label string) string {
		if value, found := p.labels[label]; found {
			return value
		}
		return label
	})
}

func (p player) line(e *events.Event) string {
	secret := ""
	if len(e.Audience) > 0 {
		secret = "(secret) "
	}
	return fmt.Sprintf("%d %s%s", e.Seq, secret, replay.Describe(p.State(), e))
}

package foundry

import (
	"strings"
	"testing"
	"time"

	"github.com/skald-journal/skald/replay/internal/imports/chatlog"
	"github.com/skald-journal/skald/replay/internal/imports/logtest"
)

func readExport(text string) (*chatlog.Log, error) {
	return ReadExport(strings.NewReader(text), chatlog.Options{Zone: time.FixedZone("", -5*3600)})
}

func TestExport(t *testing.T) {
	closed := fixture(t, "mill.txt")
	for _, text := range []string{closed, strings.TrimRight(closed, "-\n")} {
		log, err := readExport(text)
		logtest.Want(t, log, err, `Gamemaster says "The mill is warm."`, `Zoë <Search|1d20 + 2|16|d20:14>`, `Zoë says "Who lit the stove?"`)
		if got := log.Messages[1].At.Format(time.DateTime); got != "2024-05-14 05:00:30" {
			t.Errorf("half a minute past midnight is %s", got)
		}
		if !strings.Contains(strings.Join(log.Warnings, " "), "whispers") {
			t.Errorf("no warning about secrets in %q", log.Warnings)
		}
	}
}

func TestExportedBodies(t *testing.T) {
	for body, want := range map[string]string{
		"11\n1d8[cold] + 1d4 + 2 = 6 + 3 + 2 = 11":   `<|1d8[cold] + 1d4 + 2|11|d8:6 d4:3>`,
		"12\n2d6 + 1d6 = 7 + 5 = 12":                 `<|2d6 + 1d6|12|d6:5>`,
		"5\n1d6r1 = 5 = 5":                           `<|1d6r1|5|>`,
		"9\n(1d4 + 1) * 3 = 3 * 3 = 9":               `<|(1d4 + 1) * 3|9|>`,
		"<h4><b>Swim</b></h4>\n4\n1d20 = 4 = 4":      `<Swim|1d20|4|d20:4>`,
		"2 + 2 = 2 + 2 = 4\n---\n[1/2/2024, 1:00] x": `says "2 + 2 = 2 + 2 = 4\n---\n[1/2/2024, 1:00] x"`,
		"if a<b, run\n{Game Time: dusk}":             `says "if a<b, run"`,
	} {
		log, err := readExport("[1/2/2024, 9:00:00 PM] \n" + body + "\n" + separator + "\n")
		logtest.Want(t, log, err, want)
	}
}

func TestExportCutInAHeader(t *testing.T) {
	_, err := readExport(fixture(t, "mill.txt") + "[5/14/20")
	logtest.WantRefusal(t, err, chatlog.Truncated, "Line 12")
}

func FuzzExport(f *testing.F) {
	f.Add(fixture(f, "mill.txt"))
	f.Fuzz(func(t *testing.T, text string) {
		log, err := readExport(text)
		logtest.Sound(t, log, err)
	})
}

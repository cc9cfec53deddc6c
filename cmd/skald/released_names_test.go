package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
)

func linesOf(path string) []string {
	return strings.Split(strings.TrimSpace(string(must(os.ReadFile(path)))), "\n")
}

func missing(released, now []string) []string {
	return slices.DeleteFunc(slices.Clone(released), func(line string) bool { return slices.Contains(now, line) })
}

func TestReleasedCommandsAndFlagsAreKept(t *testing.T) {
	eachRelease(t, func(t *testing.T, folder string) {
		released := slices.DeleteFunc(linesOf(filepath.Join(folder, "names.txt")), func(line string) bool { return !strings.HasPrefix(line, "skald ") })
		if gone := missing(released, commandsAndFlags()); len(released) == 0 || len(gone) > 0 {
			t.Errorf("of %d that were released, these are gone: %q", len(released), gone)
		}
	})
}

func commandsAndFlags() (names []string) {
	for _, command := range kong.Must(&commands{}, rulesetHelp()).Model.Children {
		names = append(names, "skald "+command.Name)
		for _, flag := range command.Flags {
			names = append(names, "skald "+command.Name+" --"+flag.Name)
			if flag.Short != 0 {
				names = append(names, "skald "+command.Name+" -"+string(flag.Short))
			}
		}
	}
	return slices.Sorted(slices.Values(names))
}

// goNamesFile holds what goNames lists at a release's commit. The first release's lacks the
// members of api.Config.Host, of which no outside program could get a value.
func goNamesFile(release string) string { return filepath.Join("testdata", "go-names", release+".txt") }

func TestReleasedGoNamesAreKept(t *testing.T) {
	public := publicPackages(t)
	eachRelease(t, func(t *testing.T, folder string) {
		released := linesOf(goNamesFile(filepath.Base(folder)))
		for _, line := range missing(released, goNames(public, released)) {
			t.Errorf("this was released, and is gone or changed: %s", line)
		}
	})
}

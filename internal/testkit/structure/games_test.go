package structure

import (
	"cmp"
	"io/fs"
	"regexp"
	"strings"
	"testing"

	"github.com/skald-journal/skald/engine"
)

func gameNames() *regexp.Regexp {
	var all []string
	for _, ruleset := range engine.Rulesets() {
		all = append(all, ruleset.Name)
	}
	return regexp.MustCompile("(?i)" + strings.Join(all, "|"))
}

// gameEvents matches the payload of any event that one game's file in package events registers.
func gameEvents(t *testing.T) *regexp.Regexp {
	var all []string
	registered := regexp.MustCompile(`register\[(\w+)\]`)
	walk(t, "events", ".go", func(path, text string) {
		for _, match := range registered.FindAllStringSubmatch(text, -1) {
			if gameNames().MatchString(path) {
				all = append(all, match[1])
			}
		}
	})
	return regexp.MustCompile(`\bevents\.(` + strings.Join(all, "|") + `)\b|\.Throw\(\)|\.Creature\b`)
}

func TestSharedReadersNameNoGame(t *testing.T) {
	names, payloads := gameNames(), gameEvents(t)
	if !payloads.MatchString("*events.FightStarted") || payloads.MatchString("*events.SceneFramed") {
		t.Fatalf("the games' events were taken to be %s", payloads)
	}
	for _, shared := range []string{"story", "audit", "describe", "verify", "moments", "voice", "statistics", "notes", "codex"} {
		walk(t, "replay/internal/"+shared, ".go", func(path, text string) {
			if found := cmp.Or(names.FindString(text), payloads.FindString(text)); found != "" && !strings.HasSuffix(path, "_test.go") {
				t.Errorf("%s names %s, which belongs in replay/internal/games", path, found)
			}
		})
	}
}

func TestNoSharedCodeAsksWhichGameItIs(t *testing.T) {
	named := regexp.MustCompile(`events\.Ruleset\w+|"(` + gameNames().String() + `)"`)
	for _, shared := range []string{"engine", "internal/server", "api", "cmd"} {
		walk(t, shared, ".go", func(path, text string) {
			isRoom := gameNames().MatchString(path) || (source{path: path}).isTest()
			if found := named.FindString(text); found != "" && !isRoom {
				t.Errorf("%s names %s: let the ruleset state what sets it apart", path, found)
			}
		})
	}
}

func TestSharedViewsNameNoGame(t *testing.T) {
	const scripts = "api/internal/web/static/js"
	// The API's types hold every game's fields, and a log is imported only as freeform.
	allowed := []string{scripts + "/games", scripts + "/types.js", scripts + "/views/importer.js"}
	walk(t, scripts, ".js", func(path, text string) {
		if found := gameNames().FindString(text); found != "" && !isUnder(path, allowed...) {
			t.Errorf("%s names %s, which belongs in js/games", path, found)
		}
	})
}

func TestEveryRulesetHasItsRooms(t *testing.T) {
	for _, ruleset := range engine.Rulesets() {
		if ruleset.Title == "" || ruleset.Summary == "" {
			t.Errorf("%s has no title or no summary", ruleset.Name)
		}
		for _, layer := range []string{"engine/internal/", "replay/internal/games/"} {
			if _, err := fs.Stat(root, layer+ruleset.Name); err != nil {
				t.Error(err)
			}
		}
	}
}

package engine_test

import (
	"cmp"
	"encoding/json"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/skald-journal/skald/engine"
	"github.com/skald-journal/skald/internal/dice/chance"
	"github.com/skald-journal/skald/internal/draft"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/internal/testkit/formfill"
	"github.com/skald-journal/skald/internal/testkit/randomgame"
	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay"
)

// jargon returns what finds JSON, a quoted field, a type, a rule's id or any other id in words for a person.
func jargon() *regexp.Regexp {
	shapes := []string{`[{}]`, `JSON`, `"[a-z_.]+"`, `\b[a-z]+[._][a-z_]{2,}\b`, `\b[0-9A-Z]{26}\b`, `\bSend "`, `%!`, `\[\[`, `\b[Ee]vent \d`, `\bseq\b`}
	for _, rule := range engine.HouseRules().Rules {
		if strings.Contains(rule.ID, "-") {
			shapes = append(shapes, `\b`+rule.ID+`\b`)
		}
	}
	return regexp.MustCompile(strings.Join(shapes, "|"))
}

// beyondForms are the codes of refusals that only a program can earn.
var beyondForms = []string{"malformed", "unknown_field", "unknown_command", "repeated_field", "host_only", "no_seat"}

func TestEveryRefusalIsWordedForAPerson(t *testing.T) {
	isJargon, verb, seen := jargon(), regexp.MustCompile(`%[.\d+\[\]]*[a-zA-Z]`), 0
	check := func(path string, call *ast.CallExpr) {
		called, isSelector := call.Fun.(*ast.SelectorExpr)
		if !isSelector || len(call.Args) < 2 || !slices.Contains([]string{"Refuse", "New", "Missing"}, called.Sel.Name) {
			return
		}
		words, isText := call.Args[1].(*ast.BasicLit)
		if code, isCoded := call.Args[0].(*ast.BasicLit); !isText || isCoded && slices.Contains(beyondForms, strings.Trim(code.Value, `"`)) {
			return
		}
		format, _ := strconv.Unquote(words.Value)
		refusal := problem.From(problem.Refuse("", verb.ReplaceAllString(format, "1")+"%s", ""))
		if seen++; isJargon.MatchString(cmp.Or(refusal.Plain, refusal.Detail)) {
			t.Errorf("%s: %s", path, format)
		}
	}
	err := filepath.WalkDir(".", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") || strings.Contains(path, "testdata") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
		for node := range ast.Preorder(file) {
			if call, isCall := node.(*ast.CallExpr); isCall {
				check(path, call)
			}
		}
		return err
	})
	if err != nil || seen < 250 {
		t.Fatalf("%d refusals were read: %v", seen, err)
	}
}

// spoil answers one question of a filled form badly, or leaves it out.
func spoil(input []byte, move engine.Move, random *rand.Rand) []byte {
	var command map[string]any
	if json.Unmarshal(input, &command) != nil || len(move.Fields) == 0 {
		return input
	}
	bad := map[string][]any{
		"number": {-7, 0, 1.5, 99, 1e12}, "faces": {[]int{99}, []int{1}, []int{1, 1, 1, 1, 1, 1, 1}},
		"line": {"Word", "2 Words?", "A\a", strings.Repeat("Long ", 500)}, "text": {"A\a", strings.Repeat("Long ", 5000)},
	}
	field := move.Fields[random.IntN(len(move.Fields))]
	if values := bad[string(field.Kind)]; len(values) > 0 && field.Key == "" && !strings.Contains(field.Name, ".") {
		command[field.Name] = values[random.IntN(len(values))]
	} else if !field.Required {
		delete(command, field.Name)
	}
	return must(json.Marshal(command))
}

// Tables of every kind play by forms alone. Some forms are answered badly, and some are sent long after they were opened.
func TestWhatAFormMeetsIsWordedForAPerson(t *testing.T) {
	isJargon, met, faults := jargon(), map[string]bool{}, map[string]string{}
	for seed, settings := range everyKindOfTable() {
		random, game := rand.New(rand.NewPCG(uint64(seed), 1)), randomgame.NewDraft(chance.Seeded(uint64(seed), "key"))
		must(game.PlayValue(settings))
		must(game.Play([]byte(`{"type":"seat.add","name":"Ann","role":"player"}`)))
		var open []openForm
		for range 300 {
			open = append(open[max(len(open)-30, 0):], pickForm(t, game, random))
			form := open[len(open)-1]
			if random.IntN(3) == 0 {
				form = open[random.IntN(len(open))]
				form.move.During = "" // As when the refusal's button is tapped, or the move is of no scene.
			}
			input := must(formfill.Fill(form.move, random))
			if random.IntN(3) == 0 {
				input = spoil(input, form.move, random)
			}
			decided, err := game.Send(engine.Request{Seat: form.seat.ID, Input: input})
			said := map[string]string{}
			if refusal := problem.From(err); refusal != nil {
				met[refusal.Code], said[form.move.Label+": "+refusal.Code] = true, cmp.Or(refusal.Plain, refusal.Detail)
			} else if err != nil {
				t.Fatalf("%s: %v", input, err)
			}
			if len(decided) > 0 {
				for _, line := range must(replay.Lines(game.View(form.seat.Viewer()), replay.Window{After: decided[0].Seq - 1, Limit: 100})) {
					said[line.Type] = line.Text
				}
			}
			for source, words := range said {
				if found := isJargon.FindString(words); found != "" {
					faults[found] = source + ": " + words
				}
			}
		}
	}
	for found, where := range faults {
		t.Errorf("a person is shown %s, in %.300s", found, where)
	}
	if len(met) < 30 {
		t.Errorf("the forms met only these refusals: %v", slices.Sorted(maps.Keys(met)))
	}
}

func everyKindOfTable() (all []map[string]any) {
	for _, ruleset := range engine.Rulesets() {
		presets := []any{"", ""}
		for _, setting := range ruleset.Settings {
			presets = nil
			for _, option := range setting.Options {
				presets = append(presets, option.Value)
			}
		}
		for _, preset := range presets {
			all = append(all, map[string]any{"type": "campaign.create", "title": "A Table", "ruleset": ruleset.Name, "preset": preset})
		}
	}
	return all
}

type openForm struct {
	seat projections.Seat
	move engine.Move
}

// pickForm leans towards what the table waits for, so that conflicts and fights are played through.
func pickForm(t *testing.T, game *draft.Draft, random *rand.Rand) openForm {
	for {
		seat := game.State().Seats[random.IntN(3)/2]
		offered := offeredTo(t, game, seat, random)
		if urgent := slices.DeleteFunc(slices.Clone(offered), func(move engine.Move) bool { return !move.Urgent }); len(urgent) > 0 && random.IntN(2) == 0 {
			offered = urgent
		}
		// A move with a picker of its own is no form.
		offered = slices.DeleteFunc(offered, func(move engine.Move) bool {
			return move.Command["type"] == "rules.set" || move.Command["cascade"] != nil && random.IntN(4) > 0
		})
		if len(offered) > 0 {
			return openForm{seat, offered[random.IntN(len(offered))]}
		}
	}
}

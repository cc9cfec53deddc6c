package pantry_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/skald-journal/skald/engine"
	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/engine/internal/pantry"
	"github.com/skald-journal/skald/engine/internal/pantry/game"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/testkit/transcript"
	"github.com/skald-journal/skald/internal/text/prose"
	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay"
)

var questions = transcript.Questions{"show": askShow, "table": askTable, "roll": askRoll, "carry": askCarry, "form": askForm, "distances": askDistances}

var (
	momentPattern = regexp.MustCompile(`(^| )at (\d+)$`)
	namePattern   = regexp.MustCompile(`^"([^"]*)"|^\S+`)
)

func moment(view *projections.View, rest string) (*projections.State, string, error) {
	at := momentPattern.FindStringSubmatch(rest)
	if at == nil {
		return view.State, rest, nil
	}
	seq, _ := strconv.ParseUint(at[2], 10, 64)
	state, err := view.At(seq)
	return state, strings.TrimSuffix(rest, at[0]), err
}

func asJSON(value any) string {
	text, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return string(text)
}

// askShow gives some fields of a sheet: "show Ash hp gear".
func askShow(view *projections.View, rest string) (string, error) {
	state, rest, err := moment(view, rest)
	if err != nil {
		return "", err
	}
	name := namePattern.FindString(rest)
	character := state.FindCharacter(strings.Trim(name, `"`))
	if character == nil {
		return "", fmt.Errorf("there is no %s", name)
	}
	sheet := view.Sheet(state, character)
	fields := map[string]json.RawMessage{"status": json.RawMessage(sheet.Status)}
	err = json.Unmarshal([]byte(asJSON(sheet.Pantry)), &fields)
	var gear, shown []string
	for _, item := range sheet.Pantry.Gear {
		gear = append(gear, game.ItemWords(item))
	}
	fields["gear"] = json.RawMessage(strings.Join(gear, ", "))
	for field := range strings.FieldsSeq(rest[len(name):]) {
		shown = append(shown, field+": "+cmp.Or(string(fields[field]), "none"))
	}
	return strings.Join(shown, "; "), err
}

// askTable gives the time, clocks, called tasks and turn order.
func askTable(view *projections.View, rest string) (string, error) {
	state, _, err := moment(view, rest)
	if err != nil {
		return "", err
	}
	table := view.Stage(state).Pantry
	shown := []string{fmt.Sprintf("turns %d, days %d", table.Turns, table.Days)}
	for _, clock := range table.Clocks {
		shown = append(shown, fmt.Sprintf("%s at %d", clock.Name, clock.Filled))
	}
	for _, task := range table.Tasks {
		shown = append(shown, "called: "+task.Stakes)
	}
	if fight := table.Fight; fight != nil {
		shown = append(shown, fmt.Sprintf("round %d, %s", fight.Round, fight.Stage))
		for _, f := range fight.Fighters {
			shown = append(shown, fmt.Sprintf("%s rank %d%s%s", f.Name, f.Rank, prose.When(f.Up, " up"), prose.When(len(f.Intents) > 0, " with an intent")))
		}
	}
	return strings.Join(shown, "; "), nil
}

// askRoll explains the last roll up to a seq.
func askRoll(view *projections.View, until string) (string, error) {
	seq, _ := strconv.ParseUint(until, 10, 64)
	rolls, err := replay.Rolls(view, replay.RollFilter{Before: seq + 1, Newest: true, Limit: 1})
	if err != nil {
		return "", err
	}
	explained, err := replay.Explain(view, rolls[0].ID)
	if err != nil {
		return "", err
	}
	return strings.Join(slices.Concat(explained.Stakes, explained.Arithmetic, []string{explained.Odds.Text, string(explained.Grade)}), "\n"), nil
}

func askCarry(view *projections.View, _ string) (string, error) {
	var lines []string
	for _, command := range engine.Carry(view.State, view.State.Characters) {
		lines = append(lines, asJSON(command))
	}
	return strings.Join(lines, "\n"), nil
}

func TestBaseGame(t *testing.T) { transcript.RunAll(t, "testdata/*.txt", questions) }

// Each rule's transcript must also play differently without the rule, and without each setting that it changes.
func TestEveryRule(t *testing.T) {
	for _, rule := range pantry.Describe().Rules {
		t.Run(rule.ID, func(t *testing.T) {
			t.Parallel()
			path := filepath.Join("testdata", "rules", rule.ID+".txt")
			transcript.Run(t, path, questions)
			text, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			lines := strings.Split(string(text), "\n")
			want := effects(string(text))
			if effects(replayed(lines, func(_ int, change *rulesSet) { change.remove(rule.ID) })) == want {
				t.Error("the transcript plays the same with the rule dropped")
			}
			shown := map[string]bool{}
			for i, line := range lines {
				settings := parseRulesSet(line).Adopt[rule.ID]
				for _, name := range slices.Sorted(maps.Keys(settings)) {
					shown[name+"="+string(settings[name])] = true
					unset := func(at int, change *rulesSet) { delete(game.Either(at == i, change.Adopt[rule.ID], nil), name) }
					if effects(replayed(lines, unset)) == want {
						t.Errorf("line %d: the transcript plays the same without the setting %s", i+1, name)
					}
				}
			}
			for _, variant := range variants(rule) {
				if !shown[variant] {
					t.Errorf("the transcript does not show the variant %s", variant)
				}
			}
		})
	}
}

// variants lists every choice and flag that is not a rule's default.
func variants(rule pantry.Rule) (all []string) {
	for _, field := range rule.Fields {
		values := []any{true, false}
		if field.Kind == decide.Choice {
			values = nil
			for _, option := range field.Options {
				values = append(values, option.Value)
			}
		}
		for _, value := range values {
			if (field.Kind == decide.Choice || field.Kind == decide.Flag) && asJSON(value) != string(rule.Settings[field.Name]) {
				all = append(all, field.Name+"="+asJSON(value))
			}
		}
	}
	return all
}

type rulesSet struct {
	Type    string                                `json:"type"`
	Adopt   map[string]map[string]json.RawMessage `json:"adopt,omitempty"`
	Drop    []string                              `json:"drop,omitempty"`
	Replace bool                                  `json:"replace,omitempty"`
	// OpenMonsters keeps the command legal when nothing else is left of it.
	OpenMonsters bool `json:"open_monsters"`
}

func (r *rulesSet) remove(id string) {
	delete(r.Adopt, id)
	r.Drop = slices.DeleteFunc(r.Drop, func(other string) bool { return other == id })
}

const rulesSetStart = `> {"type":"rules.set"`

func parseRulesSet(line string) (change rulesSet) {
	if strings.HasPrefix(line, rulesSetStart) {
		_ = json.Unmarshal([]byte(line[2:]), &change)
	}
	return change
}

// replayed plays a transcript with its changes of rules edited, and with no test of which rules clash.
func replayed(lines []string, edit func(line int, change *rulesSet)) string {
	var edited []string
	for i, line := range lines {
		if change := parseRulesSet(line); change.Type != "" {
			edit(i, &change)
			line = "> " + asJSON(change)
		}
		if !strings.HasPrefix(line, "!"+rulesSetStart) {
			edited = append(edited, line)
		}
	}
	played, _, err := transcript.Play(strings.Join(edited, "\n"), questions)
	if err != nil {
		return "  " + err.Error()
	}
	return played
}

var noisePattern = regexp.MustCompile(`^  \d+ |, under “[^”]*”|The table [^.]*\.|\w+: unchanged\.|Sheets changed: [^.]*\.`)

// effects is what a transcript's commands did, less the naming of rules, which is no effect.
func effects(played string) string {
	var kept []string
	command := ""
	for line := range strings.Lines(played) {
		if !strings.HasPrefix(line, "  ") {
			command = line
		} else if !strings.HasPrefix(command, "!"+rulesSetStart) {
			kept = append(kept, strings.Fields(noisePattern.ReplaceAllString(line, ""))...)
		}
	}
	return strings.Join(kept, " ")
}

var pantryCommands = func() map[string]bool {
	types := map[string]bool{}
	for _, command := range engine.Commands() {
		if command.Ruleset == events.RulesetPantry {
			types[command.Type] = true
		}
	}
	return types
}()

// A page knows no rules, so whatever a transcript does must have been on offer as a move.
func TestEveryCommandPlayedWasOfferedAsAMove(t *testing.T) {
	base, _ := filepath.Glob("testdata/*.txt")
	rules, _ := filepath.Glob("testdata/rules/*.txt")
	unplayed := maps.Clone(pantryCommands)
	for _, path := range slices.Concat(base, rules) {
		campaign := transcript.Run(t, path, questions)
		for _, e := range campaign.Added() {
			var sent map[string]any
			if e.Command == nil || json.Unmarshal(e.Command.Input, &sent) != nil || !pantryCommands[sent["type"].(string)] {
				continue
			}
			delete(unplayed, sent["type"].(string))
			before, err := projections.At(campaign, e.First-1)
			if err != nil {
				t.Fatal(err)
			}
			topics := []engine.Topic{{}}
			if name, named := sent["character"].(string); named {
				topics = append(topics, engine.Topic{Subject: before.FindCharacter(name).ID})
			}
			if !slices.ContainsFunc(topics, func(topic engine.Topic) bool {
				moves, _ := engine.Moves(campaign, before, e.Seat, topic)
				return slices.ContainsFunc(moves, func(move engine.Move) bool { return offers(move, sent) })
			}) {
				t.Errorf("%s: no move offered %s", path, e.Command.Input)
			}
		}
	}
	if len(unplayed) > 0 {
		t.Errorf("no transcript plays %v", slices.Sorted(maps.Keys(unplayed)))
	}
}

func offers(move engine.Move, sent map[string]any) bool {
	if move.Command["type"] != "fight.act" || sent["type"] != "fight.act" {
		return move.Command["type"] == sent["type"]
	}
	return slices.ContainsFunc(move.Fields[0].Options, func(deed decide.Option) bool { return deed.Value == cmp.Or[any](sent["do"], game.DoAttack) })
}

func TestNoTranscriptLacksItsRule(t *testing.T) {
	paths, _ := filepath.Glob("testdata/rules/*.txt")
	if rules := pantry.Describe().Rules; len(paths) != len(rules) {
		t.Errorf("there are %d transcripts for %d rules", len(paths), len(rules))
	}
}

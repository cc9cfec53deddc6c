package pantry_test

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/skald-journal/skald/engine"
	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/engine/internal/pantry/game"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/draft"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/internal/testkit/transcript"
	"github.com/skald-journal/skald/internal/text/prose"
	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay"
)

func findMove(past projections.Past, state *projections.State, label string, topic engine.Topic) (engine.Move, error) {
	moves, err := engine.Moves(past, state, state.GM().ID, topic)
	if i := slices.IndexFunc(moves, func(move engine.Move) bool { return move.Label == label }); i >= 0 {
		return moves[i], err
	}
	return engine.Move{}, cmp.Or(err, fmt.Errorf("there is no move %q", label))
}

// askForm outlines one of the GM's moves: "form Buy on Ash". A star marks a default, and brackets what is folded away.
func askForm(view *projections.View, rest string) (string, error) {
	label, subject, onSheet := strings.Cut(rest, " on ")
	var topic engine.Topic
	if onSheet {
		topic.Subject = view.State.FindCharacter(subject).ID
	}
	move, err := findMove(projections.NewMemory(nil), view.State, label, topic)
	return move.Hint + "\n" + move.Seen + "\n" + outline(move.Fields, ""), err
}

func outline(fields []decide.Field, indent string) string {
	var shown, folded []string
	for _, field := range fields {
		if field.More {
			folded = append(folded, field.Label+prose.When(field.Dice != nil, fmt.Sprint(" ", field.Dice)))
			continue
		}
		var options []string
		var under string
		for _, option := range field.Options {
			starts := asJSON(option.Value) == asJSON(field.Default) || asJSON([]any{option.Value}) == asJSON(field.Default)
			options = append(options, option.Label+prose.When(starts, "*"))
			if inner := outline(option.Fields, indent+"- - "); inner != "" {
				under += indent + "- " + option.Label + "\n" + inner
			}
		}
		shown = append(shown, indent+field.Label+prose.When(options != nil, ": "+strings.Join(options, " | "))+"\n"+under)
	}
	return strings.Join(shown, "") + prose.When(folded != nil, indent+"("+strings.Join(folded, ", ")+")\n")
}

func askDistances(view *projections.View, _ string) (string, error) {
	var said []string
	for _, fighter := range view.Stage(view.State).Pantry.Fight.Fighters {
		said = append(said, fighter.Name+" "+fighter.Distance)
	}
	return strings.Join(said, ", "), nil
}

func TestGearIsKnownByItsOtherNames(t *testing.T) {
	for typed, want := range map[string]string{
		"chain mail": "mail", "Chainmail": "mail", "chain-mail armor": "mail", "plate mail": "plate", "suit of plate": "plate", "steel plate armour": "plate",
		"leather armor": "leather armour", "a wooden shield": "shield", "long sword": "sword", "daggers": "dagger", "Thieves’ tools": "lockpicks",
		"potion of healing": "healing draught", "light crossbow": "crossbow", "iron rations": "rations", "torch": "torches",
		"silver plate": "", "wooden plate": "", "plates": "", "a plate": "", "violin bow": "", "chain": "", "toy sword": "", "old": "", "": "",
	} {
		if got := cmp.Or(new(game.Game).Listed(typed), &events.Item{}).Name; got != want {
			t.Errorf("%q is read as %q, not %q", typed, got, want)
		}
	}
}

// A move that was made for one round, choice or fight must be refused in the next, and must outlast what does not concern it.
func TestAMoveIsTiedToWhatItWasMeantFor(t *testing.T) {
	const opening = `> {"type":"campaign.create","title":"Late","ruleset":"pantry","preset":"base"}
> {"type":"rules.set","adopt":{%s}}
> {"type":"adventurer.create","name":"Ash","hp":90}
> {"type":"adventurer.create","name":"Bel","hp":90}
> {"type":"monster.create","name":"rat","hp":90,"count":2}
> {"type":"fight.start","foes":["rat"]}
`
	const (
		belWaits, skip, bites = `{"type":"fight.act","character":"Bel","do":"wait"}`, `{"type":"fight.next","skip":true}`, `{"type":"fight.auto"}`
		end, start, defend    = `{"type":"fight.end"}`, `{"type":"fight.start","foes":["rat"]}`, `{"type":"choice.make","answer":"defend"}`
	)
	for name, tc := range map[string]struct {
		rules, label     string
		before, meantime []string
		isLate           bool
	}{
		"a deed after another's":       {label: "Ash acts", meantime: []string{belWaits}},
		"a deed in the next round":     {label: "Ash acts", meantime: []string{skip, skip}, isLate: true},
		"a deed in the next fight":     {label: "Ash acts", meantime: []string{end, start}, isLate: true},
		"a deed with no rounds":        {rules: `"no-initiative":{}`, label: "Ash acts", meantime: []string{skip}},
		"a skip of fewer":              {label: "Skip the turn", meantime: []string{belWaits}},
		"a skip of others":             {label: "Skip the turn", meantime: []string{skip}, isLate: true},
		"an end in the next round":     {label: "End the fight", meantime: []string{skip, skip}},
		"an end in the next fight":     {label: "End the fight", meantime: []string{end, start}, isLate: true},
		"an answer in time":            {rules: `"player-facing-rolls":{}`, before: []string{skip, bites}, label: "Roll to defend"},
		"an answer to the next choice": {rules: `"player-facing-rolls":{}`, before: []string{skip, bites}, label: "Roll to defend", meantime: []string{defend, bites}, isLate: true},
	} {
		t.Run(name, func(t *testing.T) {
			_, campaign, err := transcript.Play(fmt.Sprintf(opening, cmp.Or(tc.rules, `"advantage":{}`)), nil)
			if err != nil {
				t.Fatal(err)
			}
			play := func(commands []string) {
				for _, command := range commands {
					if err := sendAsGM(campaign, command); err != nil {
						t.Fatal(err)
					}
				}
			}
			play(tc.before)
			move, err := findMove(campaign, campaign.State(), tc.label, engine.Topic{})
			if err != nil {
				t.Fatal(err)
			}
			play(tc.meantime)
			if move.Command["during"] = move.During; move.Command["type"] == "fight.act" {
				move.Command["do"] = game.DoWait
			}
			if err := sendAsGM(campaign, asJSON(move.Command)); problem.Is(err, "moved_on") != tc.isLate || !tc.isLate && err != nil {
				t.Errorf("%s gave %v", asJSON(move.Command), err)
			}
		})
	}
}

func sendAsGM(campaign *draft.Draft, command string) error {
	_, err := campaign.Send(engine.Request{Seat: campaign.State().GM().ID, Input: []byte(command)})
	return err
}

func TestAPlayersArchiveLacksASecretTableAndVerifies(t *testing.T) {
	played := &table{T: t, Draft: transcript.Run(t, "testdata/secret-tables.txt", questions)}
	played.checkArchives()
	var archive strings.Builder
	view := played.View(played.State().Seats[1].Viewer())
	if err := replay.Export(&archive, view, transcript.Signer.Sign(view.Checkpoint())); err != nil {
		t.Fatal(err)
	}
	if text := archive.String(); strings.Contains(text, "abbot") || strings.Contains(text, "crypt") || !strings.Contains(text, "drowned monks") {
		t.Errorf("the archive should hold the line that came up, and no more of the table: %s", text)
	}
}

func TestNoEntryOrFormSpeaksInCode(t *testing.T) {
	code := []string{`[{}\[\]]`, `\b[a-z]+[_.][a-z]+\b`}
	for _, rule := range catalogue {
		if strings.Contains(rule.ID, "-") {
			code = append(code, rule.ID)
		}
	}
	pattern := regexp.MustCompile(strings.Join(code, "|"))
	check := func(texts ...string) {
		for _, text := range texts {
			if found := pattern.FindString(text); found != "" {
				t.Fatalf("%q is in: %s", found, text)
			}
		}
	}
	var checkFields func([]decide.Field)
	checkFields = func(fields []decide.Field) {
		for _, field := range fields {
			check(field.Label, field.Hint)
			for _, option := range field.Options {
				check(option.Label, option.Hint)
				checkFields(option.Fields)
			}
		}
	}
	for _, rule := range catalogue {
		check(rule.Summary, rule.Sheets)
		checkFields(rule.Fields)
		for _, table := range rule.Tables {
			check(table.Label, table.Hint)
			checkFields(table.Columns)
		}
	}
	base, _ := filepath.Glob("testdata/*.txt")
	rules, _ := filepath.Glob("testdata/rules/*.txt")
	for _, path := range slices.Concat(base, rules) {
		campaign := transcript.Run(t, path, questions)
		state, topics := campaign.State(), []engine.Topic{{}}
		// The first command names the campaign after its rule.
		for _, e := range campaign.Added()[1:] {
			check(replay.Describe(state, e))
		}
		if len(state.Characters) > 0 {
			topics = append(topics, engine.Topic{Subject: state.Characters[0].ID})
		}
		for _, topic := range topics {
			moves, _ := engine.Moves(campaign, state, state.GM().ID, topic)
			for _, move := range moves {
				if pantryCommands[move.Command["type"].(string)] {
					check(move.Label, move.Hint, move.Seen)
					checkFields(move.Fields)
				}
			}
		}
	}
}

// A setting that neither a field nor a table describes could be changed only by a script.
func TestEverySettingCanBeChangedInAPage(t *testing.T) {
	for _, rule := range catalogue {
		for name := range rule.Settings {
			asked := slices.ContainsFunc(rule.Fields, func(field decide.Field) bool { return field.Name == name })
			if !asked && !slices.ContainsFunc(rule.Tables, func(table game.Table) bool { return table.Name == name }) {
				t.Errorf("nothing asks for the %s of %s", name, rule.ID)
			}
		}
	}
}

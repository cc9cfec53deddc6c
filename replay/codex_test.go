package replay_test

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/dice/chance"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/internal/testkit/randomgame"
	"github.com/skald-journal/skald/internal/testkit/transcript"
	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay"
)

func TestTheCodexRemembers(t *testing.T) {
	asked := transcript.Questions{"codex": askCodex, "who": askWho, "find": askFind, "leads": askLeads, "telling": askTelling}
	for word, ask := range asked {
		asked[word] = func(view *projections.View, rest string) (string, error) {
			answer, err := ask(view, rest)
			if refusal := problem.From(err); refusal != nil {
				answer, err = refusal.Code+": "+refusal.Detail, nil
			}
			return answer, err
		}
	}
	transcript.RunAll(t, "testdata/codex/*.txt", asked)
}

// asOf takes " at 12" off the end of a question.
func asOf(view *projections.View, question string) (string, *projections.State, error) {
	rest, at, _ := strings.Cut(" "+question, " at ")
	seq, _ := strconv.ParseUint(at, 10, 64)
	then, err := view.At(cmp.Or(seq, view.State.Seq))
	return strings.TrimSpace(rest), then, err
}

func entryLine(e replay.CodexEntry) string {
	line := fmt.Sprintf("%s, %s %v %s", e.Name, e.Kind, e.Aliases, e.Status)
	if e.Last != nil {
		line += fmt.Sprintf(" last %v unseen=%v", *e.Last, e.Unseen)
	}
	return strings.Join(strings.Fields(strings.NewReplacer("[]", "", "unseen=false", "").Replace(line+" "+e.About)), " ") + "\n"
}

func askCodex(view *projections.View, question string) (out string, _ error) {
	_, then, err := asOf(view, question)
	if err != nil {
		return "", err
	}
	list, err := replay.ReadCodex(view, then)
	for _, e := range list.Entries {
		out += entryLine(e)
	}
	for _, each := range list.Suggested {
		out += fmt.Sprintf("perhaps %s (%d)\n", each.Name, each.Mentioned)
	}
	return out, err
}

func askWho(view *projections.View, question string) (string, error) {
	name, then, err := asOf(view, question)
	if err != nil {
		return "", err
	}
	page, err := replay.ReadCodexPage(view, then, name, replay.MentionWindow{Limit: 100})
	if err != nil {
		return "", err
	}
	out := entryLine(page.Summary)
	if page.Fate != nil {
		out += "fate: " + page.Fate.Text + "\n"
	}
	for _, other := range page.SeenWith {
		out += fmt.Sprintf("with %s (%d)\n", other.Name, other.Scenes)
	}
	for _, note := range page.Notes {
		out += "note: " + note.Text + "\n"
	}
	for _, thread := range page.Threads {
		out += fmt.Sprintf("thread: %s open=%v\n", thread.Text, thread.Open)
	}
	for _, line := range page.Mentions {
		out += fmt.Sprintln(line.Seq, line.Text)
	}
	return out, nil
}

func askFind(view *projections.View, words string) (out string, _ error) {
	found, err := replay.Find(view, words, 50, false)
	if err != nil {
		return "", err
	}
	for _, spelling := range found.Spellings {
		out += "for " + spelling + "\n"
	}
	for _, e := range found.Codex {
		out += "codex: " + e.Name + "\n"
	}
	for _, thread := range found.Threads {
		out += "thread: " + thread.Text + "\n"
	}
	for _, line := range found.Entries {
		out += fmt.Sprintf("%s, %d/%s: %s\n", line.Match, line.Session, line.Scene, line.Text)
	}
	return cmp.Or(out, "nothing"), nil
}

func askLeads(view *projections.View, _ string) (out string, _ error) {
	leads, err := replay.Leads(view, view.State, 20)
	for _, lead := range leads {
		out += fmt.Sprintf("%d.%d %s\n", lead.Seq, lead.Part, lead.Text)
	}
	return cmp.Or(out, "none"), err
}

func TestTheGlassToothIsRememberedByItsPlot(t *testing.T) {
	campaign := randomgame.NewDraft(chance.Seeded(1, "key"))
	if err := campaign.Script(must(os.ReadFile("testdata/story/glass-tooth.jsonl"))); err != nil {
		t.Fatal(err)
	}
	recap := told(t, campaign, replay.StoryOptions{Recap: true})
	wantTold(t, recap, "hires them to get the Glass Tooth", "Mox grabs the tooth", "breaking the promise")
	if strings.Contains(recap, "apes") {
		t.Errorf("the recap has room for the apes:\n%s", recap)
	}
	wantTold(t, must(askWho(campaign.View(events.Viewer{}), "Odo")), "hires them", "PROMISED Odo", "didn't go back to Odo")
}

func sortedSeqs(lines []replay.Line) (seqs []uint64) {
	for _, line := range lines {
		seqs = append(seqs, line.Seq)
	}
	slices.Sort(seqs)
	return seqs
}

// The oracle is the search that reads the journal itself.
func TestAForgivingSearchFindsAllThatAnExactOneDoes(t *testing.T) {
	hits := 0
	for seed := range uint64(4) {
		game, random := must(randomgame.Play(seed, []string{events.RulesetThews, events.RulesetFreeform}[seed%2], 250)), rand.New(rand.NewPCG(seed, 1))
		_, _ = game.PlayValue(fields{"type": "campaign.reopen"}) // It is seldom closed.
		texts := []string{"ＦＵＬＬ width™ Straße", "İzmir’s soft\u00adhyphen cafe\u0301", "東の塔に着いた。", "2d6+3 -- ?? it's x_y", "ΟΔΟΣ ½ ǅ"}
		for _, text := range texts {
			must(game.PlayValue(fields{"type": "narrate", "text": text}))
		}
		for _, e := range game.Added() {
			for _, text := range e.Texts() {
				if text.Value != "" && random.IntN(8) == 0 {
					texts = append(texts, text.Value)
				}
			}
		}
		for i := range 150 {
			letters := []rune(texts[i%len(texts)])
			if i%3 == 0 {
				letters = []rune(texts[i%5])
			}
			from := random.IntN(len(letters))
			words := string(letters[from:min(from+1+random.IntN(12), len(letters))])
			if strings.TrimSpace(strings.Trim(words, "\u00ad")) == "" {
				continue
			}
			view := game.View(game.State().Seats[i%3].Viewer())
			want, found := sortedSeqs(must(replay.Search(view, words, 1000))), must(replay.Find(view, words, 1000, i%2 == 0))
			exact := slices.DeleteFunc(found.Entries, func(line replay.Line) bool {
				// The oracle misses words that a rewording has brought together in two fields.
				return line.Match != "exact" || line.Notes != nil && !slices.Contains(want, line.Seq)
			})
			if hits += len(want); !slices.Equal(sortedSeqs(exact), want) {
				t.Fatalf("seed %d: %q finds %v, want %v", seed, words, sortedSeqs(exact), want)
			}
		}
	}
	if hits < 1000 {
		t.Errorf("only %d entries were found", hits)
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestAStrangerIsIntroducedByTheNarrationAroundTheirFirstWords(t *testing.T) {
	campaign := randomgame.NewDraft(chance.Seeded(1, "key"))
	err := campaign.Script([]byte(`{"type":"campaign.create","title":"Inn","ruleset":"freeform"}
{"type":"narrate","text":"The inn is full."}
{"type":"narrate","text":"An old woman with a raven looks up."}
{"type":"say","character":"Nan Orrel","text":"Sit down."}
{"type":"narrate","text":"She is the miller's ghost.","secret":true}
{"type":"narrate","character":"Vex","text":"Vex sits."}
{"type":"say","character":"Nan Orrel","text":"I am Orrel, and I keep the weir."}`))
	if err != nil {
		t.Fatal(err)
	}
	view := campaign.View(campaign.State().GM().Viewer())
	var got []string
	for _, line := range must(replay.ReadCodexPage(view, view.State, "Orrel", replay.MentionWindow{Limit: 1})).Introduction {
		got = append(got, line.Text)
	}
	if want := []string{"GM wrote: “An old woman with a raven looks up.”", "Nan Orrel said: “I am Orrel, and I keep the weir.”"}; !slices.Equal(got, want) {
		t.Errorf("she is introduced by %q, want %q", got, want)
	}
}

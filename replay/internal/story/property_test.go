package story_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/dice/chance"
	"github.com/skald-journal/skald/internal/draft"
	"github.com/skald-journal/skald/internal/testkit/randomgame"
	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay"
	"github.com/skald-journal/skald/replay/internal/book"
	"github.com/skald-journal/skald/replay/internal/english"
	_ "github.com/skald-journal/skald/replay/internal/games"
	"github.com/skald-journal/skald/replay/internal/story"
)

var (
	gm = events.Viewer{Role: events.GM}
	// Every text of a random game holds a word that no other has.
	uniqueWord = regexp.MustCompile(`Z[a-z]+ax`)
	blemish    = regexp.MustCompile(`[{}<>|$]|  |^ | $| [.,:;]|[.,:;!?][,:;]|[^.]\.\.($|[^.])|[,:;!?]\.|“”|\b[Aa] [aeio]|\b[Aa]n [^aeiouhAEIOU]|` +
		`\b[Tt]he (the|a|an) |\b(to to|of of|them's)\b|^[a-z]|[.?] [a-z]|[a-z]$|\b[Tt]hey (is|was|has|does)\b|\b([Ss]he|[Hh]e) (are|were|have|do) `)
	tablesNote = regexp.MustCompile(`\((The table's note: )?“.*?”\)`)
	deathWord  = regexp.MustCompile(`(?i)\b(dead|death|die[sd]?|kill(s|ed)?|slays?|slew|slain|perish|end of|end for|life|lifeless|survive|live (through|to tell)|again|mortal)`)
)

func TestRandomGames(t *testing.T) {
	told := map[string]int{}
	for seed := range uint64(200) {
		ruleset := events.RulesetThews
		if seed%10 == 9 {
			ruleset = events.RulesetFreeform
		}
		campaign, err := randomgame.Play(seed, ruleset, 130)
		if err != nil {
			t.Fatal(err)
		}
		options := story.Options{Tense: []english.Tense{english.Present, english.Past}[seed%2]}
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			open, repeats, err := story.WriteCounting(campaign.View(gm), options)
			if err != nil {
				t.Fatal(err)
			}
			if len(repeats) > 0 {
				t.Errorf("the narrator repeats itself: %q", repeats)
			}
			checkProse(t, open)
			checkAllIsTold(t, campaign, open, told)
			checkNothingHiddenIsTold(t, campaign, told)
			checkTheDeadAreStill(t, campaign, open, told)
			checkEditionsAgree(t, campaign, open, options)
			checkRewriting(t, campaign, open, options, rand.New(rand.NewPCG(seed, 1)))
		})
	}
	for _, kind := range []string{"fact.stated", "lore.recalled", "injury.taken", "character.died", "character.taken_out", "session.summarised", "hidden", "after a death"} {
		if told[kind] < 10 {
			t.Errorf("the games held only %d of %q, too few to prove anything", told[kind], kind)
		}
	}
}

func tell(t testing.TB, campaign *draft.Draft, options story.Options) *book.Book {
	t.Helper()
	told, err := story.Write(campaign.View(gm), options)
	if err != nil {
		t.Fatal(err)
	}
	return told
}

func entries(t *testing.T, campaign *draft.Draft, viewer events.Viewer) []projections.Entry {
	var all []projections.Entry
	for e, err := range campaign.View(viewer).Entries(projections.Query{}) {
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, e)
	}
	return all
}

func checkProse(t *testing.T, told *book.Book) {
	ids := map[string]bool{}
	for _, p := range told.Paragraphs() {
		if fault := blemish.FindString(tablesNote.ReplaceAllString(p.Text, "Noted.")); fault != "" || strings.ContainsAny(p.Text, "0123456789") {
			t.Errorf("%q or a number in %q", fault, p.Text)
		}
		if ids[p.ID] || len(p.Events) == 0 {
			t.Errorf("paragraph %s is there twice, or cites nothing", p.ID)
		}
		ids[p.ID] = true
	}
}

func checkAllIsTold(t *testing.T, campaign *draft.Draft, told *book.Book, counts map[string]int) {
	citing := map[uint64]string{}
	for _, p := range told.Paragraphs() {
		for _, seq := range p.Events {
			citing[seq] += p.Text + "\n"
		}
	}
	answered := map[uint64]bool{}
	for _, e := range entries(t, campaign, events.Viewer{}) {
		if answer, is := e.Data.(*events.Narrated); is {
			answered[answer.Answers] = true
		}
	}
	for _, e := range entries(t, campaign, events.Viewer{}) {
		dies := false
		switch data := e.Data.(type) {
		case *events.FactStated, *events.LoreRecalled, *events.InjuryTaken, *events.InjuryShed, *events.Narrated, *events.Said,
			*events.SceneCut, *events.IntentBlocked, *events.ConflictClosed, *events.SceneEnded, *events.SessionSummarised:
		case *events.CharacterDied:
			dies = true
		case *events.TakenOut:
			dies = data.Killed
		default:
			continue
		}
		// An answer may take the place of a note.
		if e.Retraction != nil || e.OOC || answered[e.Seq] && !dies {
			continue
		}
		counts[e.Type]++
		for _, text := range e.Texts() {
			for _, word := range uniqueWord.FindAllString(text.Value, -1) {
				if text.Free && !strings.Contains(citing[e.Seq], word) && text.Field != "subject" {
					t.Errorf("the %s of event %d (%s), %q, is not in what cites it: %q", text.Field, e.Seq, e.Type, text.Value, citing[e.Seq])
				}
			}
		}
		if dies && !deathWord.MatchString(citing[e.Seq]) {
			t.Errorf("the death at event %d is not told: %q", e.Seq, citing[e.Seq])
		}
	}
}

// checkNothingHiddenIsTold looks in every telling for words that only retracted, secret, redacted, replaced or idle text holds.
func checkNothingHiddenIsTold(t *testing.T, campaign *draft.Draft, counts map[string]int) {
	hidden := map[string]bool{}
	for _, e := range campaign.Added() {
		for _, text := range e.Texts() {
			for _, word := range uniqueWord.FindAllString(text.Value, -1) {
				hidden[word] = hidden[word] || text.Free
			}
		}
	}
	for _, e := range entries(t, campaign, events.Viewer{}) {
		if _, amends := e.Data.(*events.Amended); e.Retraction == nil && !e.OOC && !amends {
			for _, text := range e.Texts() {
				for _, word := range uniqueWord.FindAllString(text.Value, -1) {
					delete(hidden, word)
				}
			}
		}
	}
	counts["hidden"] += len(hidden)
	for _, options := range []story.Options{{Mechanics: story.Notes}, {Mechanics: story.Full}, {Recap: true}} {
		all, _ := json.Marshal(tell(t, campaign, options))
		for _, word := range uniqueWord.FindAllString(string(all), -1) {
			if hidden[word] && campaign.State().FindCharacter(word) == nil {
				t.Errorf("%+v tells %s", options, word)
			}
		}
	}
}

func checkTheDeadAreStill(t *testing.T, campaign *draft.Draft, told *book.Book, counts map[string]int) {
	lastSeen := map[string]uint64{}
	for _, e := range entries(t, campaign, events.Viewer{}) {
		// The table may still give the dead words of their own, or mend their sheets.
		for _, c := range campaign.State().Characters {
			if e.Retraction == nil && e.Class() != events.Wording && (e.ID == c.ID || strings.Contains(string(e.Stored()), c.ID)) {
				lastSeen[c.ID] = e.Seq
			}
		}
	}
	for _, c := range campaign.State().Characters {
		for _, p := range told.Paragraphs() {
			var first, last uint64
			if _, err := fmt.Sscanf(p.ID, "p%d-%d", &first, &last); err == nil && c.Status == projections.Dead && first > lastSeen[c.ID] {
				if counts["after a death"]++; strings.Contains(p.Text, c.Name) {
					t.Errorf("%s is dead, but: %q", c.Name, p.Text)
				}
			}
		}
	}
}

func checkEditionsAgree(t *testing.T, campaign *draft.Draft, open *book.Book, options story.Options) {
	options.Secrets = true
	whole := tell(t, campaign, options)
	checkProse(t, whole)
	if got := slices.DeleteFunc(whole.Paragraphs(), func(p book.Paragraph) bool { return p.Secret }); len(got)+len(open.Paragraphs()) > 0 && !reflect.DeepEqual(got, open.Paragraphs()) {
		t.Error("the GM's edition differs by more than its secrets")
	}
}

// checkRewriting rewrites one paragraph and cuts another, and finds the rest where they were.
func checkRewriting(t *testing.T, campaign *draft.Draft, before *book.Book, options story.Options, random *rand.Rand) {
	want := before.Paragraphs()
	if len(want) < 3 {
		return
	}
	picked := random.Perm(len(want))
	rewritten, cut := want[picked[0]].ID, want[picked[1]].ID
	// A deed that is told later goes with its intent, if that is cut.
	var first, last uint64
	_, _ = fmt.Sscanf(cut, "p%d-%d", &first, &last) // The ending has no range.
	holdsIntent := func(seq uint64) bool {
		return first <= seq && seq <= last && strings.HasPrefix(campaign.Added()[seq-1].Type, "conflict.")
	}
	if slices.ContainsFunc(want, func(p book.Paragraph) bool { return p.ID != cut && slices.ContainsFunc(p.Events, holdsIntent) }) {
		cut = events.EndingParagraph
	}
	if rewritten == cut {
		return
	}
	play(t, campaign, map[string]any{"type": "story.rewrite", "paragraph": rewritten, "text": "Ours."}, map[string]any{"type": "story.cut", "paragraph": cut})
	want = slices.DeleteFunc(want, func(p book.Paragraph) bool { return p.ID == cut })
	got := tell(t, campaign, options).Paragraphs()
	if !slices.EqualFunc(got, want, func(a, b book.Paragraph) bool { return a.ID == b.ID && (a.Text == "Ours.") == (a.ID == rewritten) }) {
		t.Errorf("after rewriting %s and cutting %s, the paragraphs are %v, not %v", rewritten, cut, ids(got), ids(want))
	}
}

func ids(paragraphs []book.Paragraph) []string {
	var all []string
	for _, p := range paragraphs {
		all = append(all, p.ID)
	}
	return all
}

func play(t testing.TB, campaign *draft.Draft, commands ...any) uint64 {
	t.Helper()
	for _, command := range commands {
		if text, ok := command.(string); ok {
			command = json.RawMessage(text)
		}
		if _, err := campaign.PlayValue(command); err != nil {
			t.Fatalf("%s: %v", command, err)
		}
	}
	return campaign.State().Seq
}

// longGame plays sessions of so many conflicts each.
func longGame(t testing.TB, seed uint64, sessions, conflicts int) *draft.Draft {
	campaign := randomgame.NewDraft(chance.Seeded(seed, "key"))
	table := randomgame.NewTable(seed, events.RulesetThews)
	table.Tidy = true
	for range sessions {
		for closed := 0; closed < conflicts; {
			request := table.Next(campaign.State())
			if strings.Contains(string(request.Input), `"session.start"`) {
				continue
			}
			if added, err := campaign.Send(request); err == nil && added[len(added)-1].Type == "conflict.closed" {
				closed++
			}
		}
		play(t, campaign, `{"type":"session.end"}`)
	}
	return campaign
}

func TestThirtyConflictsRepeatNoSentence(t *testing.T) {
	for seed := range uint64(30) {
		told, repeats, err := story.WriteCounting(longGame(t, seed, 1, 30).View(gm), story.Options{})
		if err != nil || len(told.Chapters) != 1 || len(repeats) > 0 {
			t.Errorf("seed %d: %d chapters, error %v, repeats %q", seed, len(told.Chapters), err, repeats)
		}
	}
}

func BenchmarkHundredSessionsToMarkdown(b *testing.B) {
	campaign := longGame(b, 1, 100, 30)
	for b.Loop() {
		file, err := replay.WriteStory(campaign.View(events.Viewer{}), replay.StoryOptions{})
		if err != nil {
			b.Fatal(err)
		}
		b.ReportMetric(float64(campaign.State().Seq), "events")
		b.ReportMetric(float64(len(strings.Fields(string(file.Body)))), "words")
	}
}

package replay_test

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/dice/chance"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/internal/testkit/transcript"
	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay"
	"github.com/skald-journal/skald/replay/internal/notes"
)

var rulesets = []string{"freeform", "thews", "pantry"}

// A notebook is a campaign that notes go into.
type notebook struct {
	t testing.TB
	*replay.Draft
	options replay.ImportOptions
}

func newNotebook(t testing.TB, ruleset string) *notebook {
	n := &notebook{t: t, Draft: replay.NewDraft(nil, chance.Seeded(1, transcript.Signer.Key()))}
	n.Now = func() time.Time { return time.Date(2026, time.December, 20, 9, 0, 0, 0, time.UTC) }
	n.options.Notes.Ruleset, n.options.DryRun = ruleset, true
	return n
}

func (n *notebook) try(text string) (*replay.ImportReport, error) {
	return replay.RecordNotes(context.Background(), n.Draft, strings.NewReader(text), n.options)
}

func (n *notebook) read(text string) *replay.ImportReport {
	n.t.Helper()
	report, err := n.try(text)
	if err != nil {
		n.t.Fatal(err)
	}
	return report
}

func (n *notebook) gm() *projections.View      { return n.View(n.State().GM().Viewer()) }
func (n *notebook) players() *projections.View { return n.View(events.Viewer{}) }

// stored returns every byte of every event that a view is given, commands too.
func (n *notebook) stored(view *projections.View) string {
	var archive strings.Builder
	if err := replay.Export(&archive, view, transcript.Signer.Sign(view.Checkpoint())); err != nil {
		n.t.Fatal(err)
	}
	return archive.String()
}

func (n *notebook) mustVerify() {
	n.t.Helper()
	for _, view := range []*projections.View{n.gm(), n.players()} {
		if verdict, err := askVerify(view, ""); err != nil || !strings.HasPrefix(verdict, "ok true") {
			n.t.Errorf("its archive gives %s, %v", verdict, err)
		}
	}
}

func (n *notebook) story() string {
	story, err := replay.WriteStory(n.players(), replay.StoryOptions{})
	if err != nil {
		n.t.Fatal(err)
	}
	return string(story.Body)
}

func page(t testing.TB, name string) string {
	text, err := os.ReadFile("testdata/notes/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func eachPage(t *testing.T, check func(t *testing.T, n *notebook, name, text string)) {
	paths, _ := filepath.Glob("testdata/notes/*-*")
	for _, path := range slices.DeleteFunc(paths, func(path string) bool { return filepath.Ext(path) == ".read" }) {
		name := filepath.Base(path)
		ruleset, _, _ := strings.Cut(name, "-")
		t.Run(name, func(t *testing.T) { check(t, newNotebook(t, ruleset), name, page(t, name)) })
	}
}

// shorthandWords mark a line's kind or a move, and are stored as what they mean.
const shorthandWords = "quote keeper note only todo loose playing nat rolls ish highest comes from heals tokens burns kills blocks injured two facts"

func TestEveryPageGoesInWithNoWordLost(t *testing.T) {
	eachPage(t, func(t *testing.T, n *notebook, name, text string) {
		transcript.Golden(t, "testdata/notes/"+strings.TrimSuffix(name, filepath.Ext(name))+".read", n.read(text).Text)
		n.mustVerify()
		stored := strings.ToLower(n.stored(n.gm()))
		for _, word := range regexp.MustCompile(`\pL{3,}`).FindAllString(strings.ToLower(text), -1) {
			if !strings.Contains(stored, word) && !slices.Contains(strings.Fields(shorthandWords), word) {
				t.Errorf("%q is lost", word)
			}
		}
	})
}

func TestTheGlassTooth(t *testing.T) {
	n := newNotebook(t, "thews")
	n.read(page(t, "thews-glass-tooth.txt"))
	var sheets, scenes, open []string
	for _, c := range n.State().Characters {
		sheet := fmt.Sprint(c.Name, " ", c.Attributes, c.Abilities, " ", c.Tokens)
		for _, injury := range c.Injuries {
			sheet += " " + injury.Text
		}
		sheets = append(sheets, sheet)
	}
	sessions, _ := replay.Outline(n.players(), 0, 0)
	for _, scene := range sessions[0].Scenes {
		scenes = append(scenes, scene.Title)
	}
	threads, _ := replay.Threads(n.players())
	for _, thread := range threads {
		open = append(open, thread.Text)
	}
	for want, got := range map[string]any{
		"[Sarn the Unwashed {12 4 8} [{Big Axe 10} {Goatherd 6}] 2 snakebite on the arm Ilvane {4 12 8} [{Star-reader 10} {Liar 6}] 1 twisted ankle " +
			"Mox {8 4 12} [{Thief 10} {Knives 6}] 0]": sheets[:3], "High Priestess Vael {0 0 0} [{Serpent Staff 8}] 0 cut across face": sheets[5],
		"[Wine shop in Karsh, raining Ash Stair, night Temple Docks, dawn]":                                         scenes,
		"[PROMISED Odo they won't look into it who was the child? Odo will come after them Sarn's arm going black]": open,
	} {
		if fmt.Sprint(got) != want {
			t.Errorf("got %v, want %s", got, want)
		}
	}
	story := n.story()
	for words, want := range map[string]bool{"“We gave half": true, "Odo sends children now": true, "sister": false, "pizza": false, "north": false, "d10": false} {
		if strings.Contains(story, words) != want {
			t.Errorf("that the story has %q should be %v", words, want)
		}
	}
}

func TestAnOverruledCheckIsAmongWhatWasPlayedAgainstTheBook(t *testing.T) {
	n := newNotebook(t, "pantry")
	n.read("Ana = Ash, she. fighter, STR 15, HP 8\nAsh str check 2, success\nAsh str check 5, success")
	if report, err := askAudit(n.players(), ""); err != nil || !strings.Contains(report, "Played against the book (1)") {
		t.Errorf("the audit is %s, %v", report, err)
	}
	if _, err := n.PlayValue(fields{"type": "roll", "result": 2, "overruled": true}); !problem.Is(err, "overruled") {
		t.Errorf("a roll that was not sent as played gave %v", err)
	}
}

func TestPlayersAreGivenNothingOfASecret(t *testing.T) {
	for _, secret := range []string{
		"They rest (secret: Zorb lies) and eat", "[GM: Zorb lies]", "%%\nZorb lies\n\nand more\n%%", "<!-- Zorb lies -->", "||Zorb lies||",
		"(secret: first\nZorb: \"I lie\")", "(Secret: never closed\nZorb rolls d20 -> 3", "## Secrets\n### Zorb\nZorb lies", "## Zorb (GM only)\nZorb lies",
		"> [!secret]\n> Zorb lies", "SECRET - Zorb lies", "Zorb lies (GM only)", "🤫 Zorb lies", "Zorb lies. The players don't know", "TODO stat Zorb",
		"- [ ] stat Zorb", "- secret:\n  - Zorb lies", "---\ntitle: One\nvillain: Zorb\n---", "(secret: 3 Zorbs (d6, HP 4) wait)", "## Crypt (secret: Zorb's)",
		"They meet [[Zorb|a stranger]]", "> secret: she lied\n> Zorb has it", "Secrets:\n- one\n\n- Zorb dies", "secret: she lied\nand Zorb has it",
		"<details><summary>GM only</summary>\nZorb lies\n</details>", "(secret: she lied :) Zorb has it)", "She smiles (TODO: make Zorb a traitor)", "She smiles. TODO kill Zorb",
		"Secret 1: Zorb lies", "She smiles (Zorb's sister - secret)", "He goes (he's secretly with Zorb)", "She smiles (secert: Zorb)", "| who | secret |\n|---|---|\n| she | is Zorb |",
		"## Prep for next time\nZorb lies", "~~Zorb lies~~", "> [!quote] He smiles %%Zorb lies%%", "What the players don't know:\n- Zorb lies", "Secret: the abbot\n- is Zorb", "## Behind the scenes\nZorb lies",
		"## Clues they missed\nZorb lies", "Zorb is cursed (players unaware)", "A potion (really a Zorb)", "The maid is secretly Zorb",
		"GM note: the eel-men were sent by the lady, who wants the spoon for\nher brother Zorb",
	} {
		for _, ruleset := range rulesets {
			n := newNotebook(t, ruleset)
			n.read(secret + "\n\n## Dawn\nThey leave.")
			if all, open := n.stored(n.gm()), n.stored(n.players()); !strings.Contains(all, "Zorb") || strings.Contains(open, "Zorb") || !strings.Contains(open, "They leave") {
				t.Errorf("%s, %q: the players have %s", ruleset, secret, open)
			}
		}
	}
}

func TestNotesThatHaveGrownAddOnlyWhatIsNew(t *testing.T) {
	eachPage(t, func(t *testing.T, n *notebook, _, text string) {
		n.read(text)
		if again := n.read(text); again.Added.Events != 0 {
			t.Errorf("the same notes added:\n%s", again.Text)
		}
		if longer := n.read(text + "\n\n# Session 99\nA new day dawns"); longer.Added.Messages != 2 || longer.Added.Sessions != 1 {
			t.Errorf("longer notes added:\n%s", longer.Text)
		}
	})
	whole := page(t, "thews-glass-tooth.txt")
	atOnce := newNotebook(t, "thews")
	atOnce.read(whole)
	byScene := newNotebook(t, "thews")
	for _, end := range []string{"-- 2.", "-- 3.", "Mox grabs", "-- 4."} {
		byScene.read(whole[:strings.Index(whole, end)])
	}
	byScene.read(whole)
	if got, want := byScene.State().Seq, atOnce.State().Seq; got != want {
		t.Errorf("bit by bit there are %d events, and at once %d", got, want)
	}

	report := atOnce.read(strings.NewReplacer("Mox looks into it.", "The incense stings\nMox looks into it.", "took a boat", "stole a boat").Replace(whole))
	story := atOnce.story()
	if at := strings.Index(story, "The incense stings"); at < 0 || at > strings.Index(story, "Mox looks into it") || report.Added.Events != 1 || report.Notes.Doubts != 1 {
		t.Errorf("a line written in, and another mended, gave:\n%s\n%s", report.Text, story)
	}
}

func TestAnotherEveningIsNoEditOfTheLast(t *testing.T) {
	const party, footer = "Ana = Kira, she. elf ranger of the northern woods, HP 20\nBo = Tor, he. dwarf from under the hill, HP 30\n", "\nWritten up from the table's notes by the ever faithful scribe, as always"
	for _, heading := range []string{"The Long Road to Karsh, session 2\n", "# Session 2\n", ""} {
		for _, more := range []string{"", "\nThey dry their boots"} {
			n := newNotebook(t, "freeform")
			n.read("The Long Road to Karsh, session 1\n" + party + "The party travels to the mill.\nThe miller is gone\nKira -2 HP" + footer)
			report := n.read(heading + party + "The party travels by boat.\nThe boat sinks\nTor -9 HP" + more + footer)
			if hp, _ := n.State().FindCharacter("Tor").FindCounter("HP"); hp.Value != 21 || report.Already+report.Notes.Doubts != 0 || report.Added.Sessions != 1 {
				t.Errorf("%q gave:\n%s", heading, report.Text)
			}
		}
	}
}

func TestPlayIsNotHiddenWithoutAWayBack(t *testing.T) {
	for _, text := range []string{
		"Behind the screen they find Zorb", "She tells them her secret: Zorb", "## Prep for the heist\nZorb waits", `GM: "You see Zorb."`, "## GM notes\nplans\nSession 3\nZorb waits",
		"Zorb turns up (he's actually her brother, players don't know yet)", "GM note: the eel-men were sent by the lady, who wants the spoon for herself\nZorb drifts by.",
	} {
		lines := strings.Split("They ride.\n"+text, "\n")
		for i, line := range newNotebook(t, "freeform").read(strings.Join(lines, "\n")).Notes.Lines {
			if len(line.Doubts) > 0 && !strings.Contains(line.Text, "actually") {
				lines[i] = line.Doubts[0].Mends[0].Text
			}
		}
		n := newNotebook(t, "freeform")
		if report := n.read(strings.Join(lines, "\n")); !strings.Contains(n.story(), "Zorb") || strings.Contains(n.story(), "brother") {
			t.Errorf("once mended, it gives:\n%s", report.Text)
		}
	}
}

func TestARunningFileKeepsEachLineInItsSession(t *testing.T) {
	week := func(heading, room string) string {
		return heading + "\nLeft town.\nNo encounters.\n" + room + "\nBack to town.\n"
	}
	for _, headings := range [][2]string{{"3 May", "10 May"}, {"## Session 1: Out", "## Session 2: Out"}, {"Barrow #12 -- Sat 9/14", "Barrow #13 -- Sat 9/28"}} {
		one, two := week(headings[0], "Six skeletons."), week(headings[1], "Four zombies.")
		for _, files := range [][]string{{one, two}, {one, one + two}, {one, two + one}, {two + one}} {
			n := newNotebook(t, "freeform")
			for _, file := range append(files, one+"Odo finds a ring.\n"+two) {
				n.read(file)
			}
			told := regexp.MustCompile(`Chapter \w+|skeletons|zombies|ring\.|Back`).FindAllString(n.story(), -1)
			if got := strings.Join(told, " "); got != "Chapter One skeletons Back ring. Chapter Two zombies Back" {
				t.Errorf("%q gave %s", files, got)
			}
		}
	}
}

func TestNotesThatComeAgainChanged(t *testing.T) {
	const first = "Ana = Kira, she. HP 20\n## Cave\nKira takes 5\nOdo is the traitor\n---"
	for _, again := range []struct {
		from, to, says string
		events         int
	}{
		{"Cave", "Cave", "Would add nothing", 0},
		{"takes 5", "takes 6", "looks like a rewording", 0},
		{"Kira takes 5", "NEW: Kira takes 6", "after", 1},
		{"Odo is the traitor", "(secret: Odo is the traitor)", "players can still read it", 0},
		{"Odo is", "Kira takes 3\nOdo is", "changes no sheet", 1},
		{"Ana =", "# Session 2\nA newer evening, written on top\n# Session 1\nAna =", "2 lines, 1 session", 5},
	} {
		n := newNotebook(t, "freeform")
		n.read(first)
		if report := n.read(strings.Replace(first, again.from, again.to, 1)); !strings.Contains(report.Text, again.says) || report.Added.Events != again.events {
			t.Errorf("%q added %d events:\n%s", again.to, report.Added.Events, report.Text)
		}
	}
}

func TestRetractedNotesComeBackOnlyWhole(t *testing.T) {
	const text = "We ride.\nWe camp.\nWe sleep."
	n := newNotebook(t, "freeform")
	n.read(text)
	last := n.State().Seq
	for back, want := range []int{0, 0, 3} {
		if _, err := n.PlayValue(fields{"type": "retract", "seq": last - uint64(back), "reason": "a slip"}); err != nil {
			t.Fatal(err)
		}
		if report := n.read(text); report.Added.Messages != want {
			t.Errorf("with %d retracted:\n%s", back+1, report.Text)
		}
	}
}

func TestAFingerprintIsHiddenWithItsWords(t *testing.T) {
	n := newNotebook(t, "freeform")
	n.read("(secret: Odo is the traitor)\n---\n(secret: the password is raven)")
	prints := regexp.MustCompile(`jotted\\?":\\?"[^"]*?([\w-]{16})\\?"`).FindAllStringSubmatch(n.stored(n.gm()), -1)
	hidden := slices.DeleteFunc(prints, func(print []string) bool { return strings.Contains(n.stored(n.players()), print[1]) })
	if len(hidden) != 2 {
		t.Errorf("only %v are hidden", hidden)
	}
}

func TestNotesReadTheSameHoweverTheyWereSaved(t *testing.T) {
	text := page(t, "freeform-phone.txt")
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	want := newNotebook(t, "freeform").read(text).Text
	for _, saved := range []string{"\uFEFF" + text, utf16, strings.ReplaceAll(text, "\n", "\r\n"), strings.ReplaceAll(text, "\n", " \r"), strings.ReplaceAll(text, " ", "\u00A0")} {
		if got := newNotebook(t, "freeform").read(saved).Text; got != want {
			t.Errorf("%.40q gave:\n%s", saved, got)
		}
	}
}

func TestOnlyWhatIsNoTextIsRefused(t *testing.T) {
	for text, code := range map[string]string{" \n": "empty_notes", "%PDF-1.7 a": "not_text", strings.Repeat("a\n", 50_001): "too_large", strings.Repeat("a", 4<<20+1): "too_large", strings.Repeat("%%a%% ", 100_001): "too_large"} {
		if _, err := newNotebook(t, "freeform").try(text); problem.From(err) == nil || problem.From(err).Code != code {
			t.Errorf("%.20q gave %v", text, err)
		}
	}
}

func TestEveryExampleInTheHelpIsReadAsItSays(t *testing.T) {
	for _, ruleset := range rulesets {
		var examples []string
		for _, help := range replay.Shorthand(ruleset) {
			examples = append(examples, help.Write)
		}
		for _, line := range newNotebook(t, ruleset).read(strings.Join(examples, "\n")).Notes.Lines {
			isRead := false
			for _, became := range line.Became {
				isRead = isRead || became.Kind != "narration" || became.Secret
			}
			if !isRead || slices.ContainsFunc(line.Doubts, func(d notes.Doubt) bool { return strings.Contains(d.Text, "narration") }) {
				t.Errorf("%s: %+v", ruleset, line)
			}
		}
	}
}

func TestTheReadmesNotesMakeItsStory(t *testing.T) {
	readme, err := os.ReadFile("../README.md")
	row := regexp.MustCompile("(?m)^\\| `(Ana = .*)` \\| (.*) \\|$").FindStringSubmatch(string(readme))
	if err != nil || row == nil {
		t.Fatal("the README has no notes", err)
	}
	n := newNotebook(t, "thews")
	n.read(strings.ReplaceAll(row[1], "`<br>`", "\n"))
	if story := n.story(); !strings.Contains(story, strings.ReplaceAll(row[2], "<br>", "\n\n")) {
		t.Errorf("they make:\n%s", story)
	}
}

func FuzzNotes(f *testing.F) {
	paths, _ := filepath.Glob("testdata/notes/*-*.[tm]*")
	for i, path := range paths {
		f.Add(page(f, filepath.Base(path)), uint8(i), false)
	}
	const party = "Ana = Sarn, she. W12 E8 S4, fighter, HP 8\nBo = Mox, he. E12 W8 S4, thief, HP 4\n4 apes (d6, HP 3)\n"
	for i, ruleset := range rulesets {
		for _, help := range replay.Shorthand(ruleset) {
			f.Add(party+help.Write, uint8(i), true)
		}
	}
	f.Fuzz(mustGoIn)
}

func mustGoIn(t *testing.T, text string, game uint8, isLive bool) {
	n := newNotebook(t, rulesets[int(game)%len(rulesets)])
	n.options.Notes.Live = isLive
	if _, err := n.try(text); err == nil {
		n.mustVerify()
		n.story()
	} else if code := cmp.Or(problem.From(err), &problem.Error{}).Code; !slices.Contains([]string{"empty_notes", "not_text", "too_large", "malformed"}, code) {
		t.Fatalf("%q was refused: %v", text, err)
	}
}

// Splicing real lines reaches more of the grammar than changing bytes does.
func TestSplicedLinesAlwaysGoIn(t *testing.T) {
	for game, name := range []string{"freeform-shorthand.txt", "thews-glass-tooth.txt", "pantry-shorthand.txt"} {
		lines := strings.Split(page(t, name), "\n")
		pool := slices.Concat(lines, strings.Split(page(t, rulesets[game]+[]string{"-obsidian.md", "-two-nights.txt", "-barrow.txt"}[game]), "\n"), lines)
		for seed := range uint64(30) {
			random, text := rand.New(rand.NewPCG(seed, 0)), strings.Join(lines[:4], "\n")
			for range 40 {
				text += "\n"
				for range 1 + random.IntN(3) {
					words := strings.SplitAfter(pool[random.IntN(len(pool))]+" ", " ")
					from := random.IntN(len(words)) * random.IntN(2)
					text += strings.Join(words[from:from+random.IntN(len(words)-from+1)], "")
				}
			}
			mustGoIn(t, text, uint8(game), seed%2 == 0)
		}
	}
}

func BenchmarkTenThousandLinesOfNotes(b *testing.B) {
	for _, name := range []string{"thews-glass-tooth.txt", "pantry-shorthand.txt", "freeform-shorthand.txt", "freeform-obsidian.md"} {
		ruleset, _, _ := strings.Cut(name, "-")
		one := page(b, name)
		text := strings.Repeat(one, 1+10_000/strings.Count(one, "\n"))
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				newNotebook(b, ruleset).read(text)
			}
		})
	}
}

package replay_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/skald-journal/skald/engine"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/dice/chance"
	"github.com/skald-journal/skald/internal/testkit/randomgame"
	"github.com/skald-journal/skald/replay"
)

func (d desk) retelling(session string, part int) *replay.Retelling {
	d.t.Helper()
	r, err := replay.OpenRetelling(d.View(events.Viewer{Role: events.GM}), session, part)
	if err != nil {
		d.t.Fatal(err)
	}
	return r
}

func (d desk) brief(session string, part int) *replay.RetellingBrief {
	d.t.Helper()
	brief, err := d.retelling(session, part).Brief()
	if err != nil {
		d.t.Fatal(err)
	}
	return brief
}

func (d desk) check(session, draft string) *replay.RetellingReport {
	d.t.Helper()
	report, err := d.retelling(session, 0).Check(draft)
	if err != nil {
		d.t.Fatal(err)
	}
	return report
}

// echo is the plainest draft: each beat as the brief has it.
func echo(brief *replay.RetellingBrief) (draft string) {
	for _, b := range brief.Beats {
		draft += fmt.Sprintf("%s [%s]\n\n", b.Text, b.ID)
	}
	return draft
}

func textOf(t testing.TB, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// The games, their retellings and the faults are made up, by a model.
func TestTheCheckPassesHonestRetellingsAndCatchesPlantedFaults(t *testing.T) {
	desks, drafts, before := map[string]desk{}, map[string]string{}, map[string]*replay.RetellingReport{}
	paths, _ := filepath.Glob("testdata/retelling/*.txt")
	for _, path := range paths {
		game := strings.TrimSuffix(filepath.Base(path), ".txt")
		desks[game], drafts[game] = newDesk(t, textOf(t, "testdata/retelling/"+game+".jsonl")), textOf(t, "testdata/retelling/"+game+".txt")
		if before[game] = desks[game].check("1", drafts[game]); len(before[game].Findings) > 1 {
			t.Errorf("%s is honest, and has %+v", game, before[game].Findings)
		}
		t.Logf("%s: %+v", game, before[game].Findings)
	}
	planted, caught := 0, 0
	for line := range strings.Lines(textOf(t, "testdata/retelling/faults.tsv")) {
		fields := strings.Split(strings.TrimSuffix(line, "\n"), "\t")
		if len(fields) < 4 {
			continue
		}
		game, kind := fields[0], fields[1]
		if strings.Count(drafts[game], fields[2]) != 1 {
			t.Fatalf("%s does not have %q once", game, fields[2])
		}
		found := desks[game].check("1", strings.Replace(drafts[game], fields[2], fields[3], 1)).Findings
		planted++
		isCaught := false
		for _, f := range found {
			isCaught = isCaught || f.Kind == kind && !slices.Contains(before[game].Findings, f)
		}
		if isCaught {
			caught++
		} else {
			t.Logf("missed: %s", line)
		}
	}
	if t.Logf("caught %d of %d", caught, planted); planted == 0 || caught*10 < planted*9 {
		t.Errorf("only %d of %d faults were caught", caught, planted)
	}
}

func TestEveryBriefPassesItsOwnCheck(t *testing.T) {
	var desks []desk
	for _, pattern := range []string{"../examples/*.jsonl", "testdata/story/*.jsonl", "testdata/retelling/*.jsonl", "internal/games/testdata/*.jsonl"} {
		paths, _ := filepath.Glob(pattern)
		for _, path := range paths {
			desks = append(desks, newDesk(t, textOf(t, path)))
		}
	}
	for seed := range uint64(6) {
		d := desk{t, randomgame.NewDraft(chance.Seeded(seed, "key"))}
		if err := randomgame.NewTable(seed, []string{events.RulesetThews, events.RulesetFreeform}[seed%2]).Play(d.Draft, 300); err != nil {
			t.Fatal(err)
		}
		desks = append(desks, d)
	}
	for _, d := range desks {
		for session := range d.brief("last", 0).Session {
			number := fmt.Sprint(session + 1)
			brief := d.brief(number, 0)
			if len(brief.Beats) == 0 {
				continue
			}
			report := d.check(number, echo(brief))
			if len(report.Findings) > 0 || len(report.Paragraphs) != len(brief.Beats) {
				t.Errorf("session %s of %s has %d paragraphs for %d beats, and %+v", number, d.State().Title, len(report.Paragraphs), len(brief.Beats), report.Findings)
			}
			d.accept(number, 0, echo(brief))
			for _, p := range d.paragraphs(replay.StoryOptions{Session: number}) {
				if p.Retold == 0 {
					t.Errorf("session %s of %s was retold whole, and still has %+v", number, d.State().Title, p)
				}
			}
		}
	}
}

func TestDraftsAreReadHoweverTheyArePasted(t *testing.T) {
	d := newDesk(t, emptyWell)
	ids := strings.NewReplacer(
		"A1", fmt.Sprint("b", d.send(`{"type":"narrate","text":"Crow lands."}`)),
		"A2", fmt.Sprint("b", d.send(`{"type":"narrate","text":"It drinks."}`)),
		"A3", fmt.Sprint("b", d.send(`{"type":"narrate","text":"It flies."}`)),
		"A4", fmt.Sprint("b", d.send(`{"type":"narrate","text":"Night."}`)))
	const plain = "A crow came, drank and left. [A1 A2 A3]\n\nNight fell. [A4]"
	want := fmt.Sprint(d.check("1", ids.Replace(plain)).Paragraphs)
	for _, draft := range []string{
		"\ufeffA crow came, drank and left. [A1 A2 A3]\r\n\r\nNight fell. [A4]\r\n",
		"A crow came, drank and left [A1, A2, and A3].\nNight fell.[A4].",
		"A crow came, drank and left. [A1][A2], [A3]\n \n\n\nNight fell.\n[A4]",
		"A crow came, drank and left. [A1–A3]\n\nNight fell.\n\n**[A4]**",
		"A crow came, drank and left. [A1]-[A3]\n\nNight fell. \\[A4\\]",
		"A crow came [A1], drank [A2]\nand left. [A3]\n\nNight fell. [Beats: A4]",
		"A crow came,\ndrank and left. [A1\nA2 A3]\n\nNight\nfell. 【A4】",
		"[A1 to A3] A crow came, drank and left.\n[A4] Night fell.",
		"A crow came, drank and left (A1, A2, A3).\n\nNight fell (A4).",
		"<think>\nSo [A1] first.\n\nThen?\n</think>\nSure! Here is the retelling:\n```text\n# The Well\n**Noon**\n" + plain + "\n```\n---\nLet me know if you want more.",
		"Thinking...\nHm. [A4]\n...done thinking.\n\nHere is the story you asked for.\n\nThe Well\n\n" + strings.Replace(plain, "\n\n", "\n\n* * *\n\nScene 2: Night\n", 1),
	} {
		if report := d.check("1", ids.Replace(draft)); fmt.Sprint(report.Paragraphs) != want || len(report.Findings) > 0 {
			t.Errorf("%q is read as %+v, with %+v", draft, report.Paragraphs, report.Findings)
		}
	}
	if got := d.check("1", ids.Replace(plain+"\n\nDawn came. [nope]")).Findings; len(got) != 1 || got[0].Kind != "unknown_beat" || got[0].Paragraph != 3 {
		t.Errorf("an id that is no beat's gives %+v", got)
	}
	for draft, code := range map[string]string{
		" \n```\n```": "empty_draft", "<think>Let me see": "empty_draft", "caf\xe9": "bad_draft", strings.Repeat("word ", 5000): "too_long",
		strings.Repeat("Hm.\n\n", 5001): "too_many", strings.Repeat("x", 1<<20+1): "too_large",
	} {
		if _, err := d.retelling("1", 0).Check(draft); engine.ErrorCode(err) != code {
			t.Errorf("%.30q gives %v, want %s", draft, err, code)
		}
	}
}

func BenchmarkLargestDrafts(b *testing.B) {
	session := newDesk(b, textOf(b, "testdata/retelling/mill.jsonl")).retelling("1", 0)
	for name, words := range map[string]string{"deaths": "Wick died and ", "hearsay": "he told her that ", "quotes": `"Gorse `, "citations": "[b7]", "thoughts": "<think>\n"} {
		draft := strings.Repeat(strings.Repeat(words, 15_000/len(words))+". [b148]\n\n", 66)
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				_, _ = session.Check(draft) // Some are refused, which must be as quick.
			}
		})
	}
}

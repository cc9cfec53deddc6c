package voice

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/skald-journal/skald/internal/testkit/allocated"
)

func inEveryMoment(line string) string {
	return "[" + strings.Join(pulp.Moments(), "]\n"+line+"\n[") + "]\n" + line
}

func TestAVoiceCostsNoMoreThanItsSizeWarrants(t *testing.T) {
	times := strings.Repeat
	for _, c := range []struct{ source, refusal string }{
		{"[win]\n" + times("{/}", 1290) + times("<a|b>", 12), "line 2: a sentence may be at most 500 bytes"},
		{"[win]\n" + times("{/}", 21), "at most 20 {slots}"},
		{"[win]\n" + times("{hero}", 9), "{hero} at most 8 times"},
		{"[win]\n" + times("<a|b>", 16), "more than 500 sentences for [win]"},
		{times("[win]\n"+times("<a|b>", 8)+"\n", 2), "line 4: the choices come to more than 500"},
		{"[win]\n" + times("<a|b>", 8) + times("<>", 1900), "at most 16 <choices>"},
		{"[win]\n" + times("<a|b>", 40), "at most 16 <choices>"},
		{"[win]\nif " + times("hero ", 700) + "hero: Yes.", "at most 12 conditions"},
		{inEveryMoment(times("{/}", 20) + times("<a|b>", 8)), "8 times its size"},
		{"let a = " + times("x", 3900) + "\n" + times("let b = $a\n", 20_000), "8 times its size"},
		{times("[win]\n", 20_000) + "Yes.", ""},
	} {
		var err error
		allocated.AtMost(t, uint64(16<<20+100*len(c.source)), fmt.Sprintf("%.30q", c.source), func() { _, err = pulp.With(c.source) })
		if (err == nil) != (c.refusal == "") || err != nil && !strings.Contains(err.Error(), c.refusal) {
			t.Errorf("%.30q: got %v, want %q", c.source, err, c.refusal)
		}
	}
}

func TestSentencesAreLimitedAcrossMomentsToo(t *testing.T) {
	tally := newTally(MaxSize)
	for i := range 20000 {
		if err := tally.addSentence(fmt.Sprint(i/maxPerMoment), "Yes."); err != nil {
			t.Fatal(err)
		}
	}
	if err := tally.addSentence("another", "Yes."); err == nil || !strings.Contains(err.Error(), "more than 20000") {
		t.Errorf("one more gave %v", err)
	}
}

func TestSkaldsWholeVoiceFitsTwiceInATablesFile(t *testing.T) {
	games, _ := filepath.Glob("../games/*/pulp.voice")
	shared, _ := filepath.Glob("pulp/*.voice")
	var sources []string
	for _, path := range append(games, shared...) {
		source, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		sources = append(sources, string(source)+"\n")
	}
	if _, err := Pulp(sources[:len(games)]...).With(strings.Repeat(strings.Join(sources, ""), 2)); err != nil {
		t.Error(err)
	}
}

package voice

import (
	"strings"
	"testing"
)

var pulp = Pulp()

func TestATablesVoiceComesFirstThenFallsBack(t *testing.T) {
	v, err := pulp.With("\ufeff# ours\r\n[win]\r\nlet yes = <Aye|Yea>\r\n  $yes, {hero+do} it.\r\nif narrow: Phew.\r\n")
	if err != nil {
		t.Fatal(err)
	}
	picker := NewPicker(v, "seed")
	cue := Cue{Moment: "win", Has: []string{"hero"}}
	if got := picker.Pick(cue).Text; !strings.HasSuffix(got, ", {hero+do} it.") {
		t.Errorf("first pick is %q", got)
	}
	for range 10 {
		if got := picker.Pick(cue).Text; got == "Phew." {
			t.Error("picked a sentence whose condition does not hold")
		}
	}
	if len(picker.Repeats) > 0 {
		t.Errorf("repeated %q", picker.Repeats)
	}
	if got := NewPicker(pulp, "seed").Pick(cue).Text; strings.HasPrefix(got, "Aye") || strings.HasPrefix(got, "Yea") {
		t.Error("a table's voice leaked into Skald's own")
	}
}

func TestASentenceThatDropsTheTablesWordsIsNeverPicked(t *testing.T) {
	v, err := pulp.With("[aim]\n{hero} has a go.")
	if err != nil {
		t.Fatal(err)
	}
	got := NewPicker(v, "").Pick(Cue{Moment: "aim", Has: []string{"hero", "aim"}, Needs: []string{"aim"}})
	if !strings.Contains(got.Text, "{aim}") {
		t.Errorf("picked %q", got.Text)
	}
}

func TestRepeatsOnlyWhenNothingElseFits(t *testing.T) {
	picker := NewPicker(pulp, "")
	cue := Cue{Moment: "leave", Has: []string{"who"}}
	all, seen := len(pulp.moments["leave"]), map[string]bool{}
	for range all {
		seen[picker.Pick(cue).Text] = true
	}
	if len(seen) != all || picker.PickFresh(cue) != nil {
		t.Errorf("used %d of %d sentences, or found a fresh one after all of them", len(seen), all)
	}
	if picker.Pick(cue); len(picker.Repeats) != 1 {
		t.Errorf("repeats are %q", picker.Repeats)
	}
}

func TestBadFilesNameTheirFault(t *testing.T) {
	for source, want := range map[string]string{
		"":                         "no sentences",
		"\xff":                     "UTF-8",
		"Hello.":                   "line 1: a sentence must come under a moment",
		"\n[wins]":                 `line 2: there is no moment [wins]. Did you mean "win"?`,
		"[win]\n{villain} wins.":   `no slot "villain": it has foe and hero`,
		"[win]\nif wet: Splash.":   `no condition "wet"`,
		"[win]\n{hero.hers} wins.": "no form .hers",
		"[win]\n{hero wins.":       "stray",
		"[win]\n<a|b wins.":        `has no ">"`,
		"[win]\n{} wins.":          "is not a slot",
		"[win]\n$x":                "$x has no",
		"let a = xxxxxxxx\n" + strings.Repeat("let a = $a$a$a$a$a$a\n", 40): "at most 4000 bytes",
	} {
		if _, err := pulp.With(source); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.30q: got %v, want %q", source, err, want)
		}
	}
}

func TestAVoiceOfTheFirstReleaseStillLoads(t *testing.T) {
	v, err := pulp.With("[pole]\nif near: How {trait} it is.\n[win]\nif after_odds: And yet {leader} wins.\n[aim]\nif also: {hero} lifts {weapon} to {aim}.\n[untold]\nNo more.")
	if err != nil {
		t.Fatal(err)
	}
	if got := NewPicker(v, "").Pick(Cue{Moment: "win", Has: []string{"hero"}}); got.Uses("leader") {
		t.Errorf("picked %q, whose slot cannot be filled", got.Text)
	}
}

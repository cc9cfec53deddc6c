package draft_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/skald-journal/skald/internal/dice/chance"
	"github.com/skald-journal/skald/internal/draft"
	"github.com/skald-journal/skald/internal/problem"
)

const (
	create   = `{"type":"campaign.create","title":"T","ruleset":"freeform"}` + "\n"
	narrate  = `{"type":"narrate","text":"Dusk."}` + "\n"
	endScene = `{"type":"scene.end"}` + "\n"
)

func refusalOf(t *testing.T, d *draft.Draft, script string) *problem.Error {
	t.Helper()
	refusal := problem.From(d.Script([]byte(script)))
	if refusal == nil {
		t.Fatalf("not refused: %.200s", script)
	}
	return refusal
}

func empty() *draft.Draft { return draft.New(nil, chance.Seeded(1, "key")) }

func begun(t *testing.T) *draft.Draft {
	d := empty()
	if err := d.Script([]byte(create)); err != nil {
		t.Fatal(err)
	}
	return d
}

func TestEveryRefusedLineIsReportedAfterTheFirst(t *testing.T) {
	alone := refusalOf(t, empty(), create+endScene)
	all := refusalOf(t, empty(), create+endScene+narrate+"\n{oops\n"+`{"type":"scene.enter","character":"Nobody"}`)
	if all.Kind != alone.Kind || all.Code != alone.Code || !strings.HasPrefix(all.Detail, alone.Detail+"\nline 5: ") || strings.Contains(alone.Detail, "\n") {
		t.Errorf("alone it is %+v, and with others %+v", alone, all)
	}
	var lines []int
	for _, each := range all.Lines {
		lines = append(lines, each.Line)
	}
	if fmt.Sprint(lines) != "[2 5 6]" || !strings.Contains(all.Detail, "may follow") {
		t.Errorf("lines %v: %s", lines, all.Detail)
	}
}

func TestTheListOfErrorsIsBounded(t *testing.T) {
	alike := refusalOf(t, empty(), create+strings.Repeat(endScene, 60)+"{oops")
	if len(alike.Lines) != 4 || alike.Lines[3].Line != 62 || alike.MoreLines != 57 {
		t.Errorf("errors in the same words crowd out another: %s", alike.Detail)
	}
	var script strings.Builder
	for i := range 5000 {
		fmt.Fprintf(&script, "{\"type\":\"dance%d\"}\n", i)
	}
	many := refusalOf(t, empty(), create+script.String())
	if len(many.Lines) != 50 || !strings.HasSuffix(many.Detail, "\nand 950 more.\nNothing after line 1001 was read.") {
		t.Errorf("%d are listed: %s", len(many.Lines), many.Detail)
	}
}

func TestAScriptWithNoCampaignToPlayInStopsAtOnce(t *testing.T) {
	otherGame := strings.Replace(create, "freeform", "thews", 1)
	for _, refusal := range []*problem.Error{
		refusalOf(t, empty(), `{"type":"campaign.create"}`+"\n"+narrate),
		refusalOf(t, begun(t), otherGame+endScene),
	} {
		if len(refusal.Lines) != 1 || !strings.HasSuffix(refusal.Detail, "Nothing after line 1 was read.") {
			t.Error(refusal.Detail)
		}
	}
}

func TestDiceAfterARefusedLineAreNotTheSeatsNext(t *testing.T) {
	const roll = `{"type":"roll","dice":"20d1000","nonce":"n"}`
	faces := func(script string) string {
		d := begun(t)
		_ = d.Script([]byte(script)) // One is refused, and its draft still has the roll.
		return fmt.Sprint(d.Added()[len(d.Added())-1].Roll().Dice)
	}
	if next := faces(roll); faces(narrate+roll) != next || faces(endScene+roll) == next {
		t.Errorf("the dice should be %s after narration, and others after a refusal", next)
	}
}

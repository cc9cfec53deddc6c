package imports

import (
	"encoding/csv"
	"fmt"
	"strings"
	"testing"

	"github.com/skald-journal/skald/internal/draft"
	"github.com/skald-journal/skald/replay/internal/audit"
)

func rollsCSV(t *testing.T, d *draft.Draft) string {
	t.Helper()
	var file strings.Builder
	if err := audit.WriteCSV(&file, gmView(d)); err != nil {
		t.Fatal(err)
	}
	return file.String()
}

func facesOf(t *testing.T, d *draft.Draft) (faces string) {
	t.Helper()
	report, err := audit.Dice(gmView(d), 0)
	if err != nil {
		t.Fatal(err)
	}
	for _, die := range report.Dice {
		faces += fmt.Sprintln(die.Sides, die.Counts, die.Unrecorded)
	}
	return faces
}

func TestNoCellOfTheRollsIsAFormula(t *testing.T) {
	d := newDraft()
	mustPlay(t, d, `{"type":"campaign.create","title":"Cells","ruleset":"freeform"}`)
	texts := []string{"=1+1", "+1", "-1", "@SUM(A1)", "'=1+1", "＝1", `=A1,"x"`}
	for _, text := range texts {
		mustPlay(t, d, fmt.Sprintf(`{"type":"roll","dice":"-1+dF","faces":[-1],"for":%q,"character":%[1]q}`, text))
	}
	file := rollsCSV(t, d)
	rows, err := csv.NewReader(strings.NewReader(file)).ReadAll()
	if err != nil || len(rows) != 1+len(texts) {
		t.Fatalf("%v in:\n%s", err, file)
	}
	for _, row := range rows {
		for _, cell := range row {
			if strings.IndexAny(cell, "=+-@＝") == 0 {
				t.Errorf("the cell %q could run", cell)
			}
		}
	}
	back := newDraft()
	mustImport(t, back, file, "")
	for _, text := range texts {
		wantWords(t, journalLines(back), " rolls "+text+"|-1+dF|-2| d-1:-1")
	}
}

func TestTheRollsReadBackAsTheSameFaces(t *testing.T) {
	for _, content := range []string{
		fixture(t, "orchard.html"), fixture(t, "mill.db"), fixture(t, "rolls.csv"),
		"face,count\n1,5\n2,0\n3,6\n4,5\nunknown,2\n", "[5/14/2024, 12:00:30 AM] Zoë\n2d6 = 7 = 7\n1d4 = 2 = 2\n",
		"Die,Result,Bonus\noak d6,5,1\nd10,0,\n2d4,1 3,\n", "Tens,Units\n30,0\n00,4\n", "Die,Face,Count\nd100,10,1\nd100,7,2\n",
	} {
		d, back := newDraft(), newDraft()
		mustImport(t, d, content, "")
		mustImport(t, back, rollsCSV(t, d), "")
		if got, want := facesOf(t, back), facesOf(t, d); got != want || want == "" {
			t.Errorf("read back as:\n%swant:\n%sfrom:\n%s", got, want, rollsCSV(t, d))
		}
	}
}

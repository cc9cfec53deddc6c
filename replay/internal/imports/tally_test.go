package imports

import (
	"fmt"
	"strings"
	"testing"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/replay/internal/audit"
	"github.com/skald-journal/skald/replay/internal/statistics"
)

func TestATallyThatTheFirstReleaseMisreadIsNotDoubled(t *testing.T) {
	for name, test := range map[string]struct {
		content string
		queries []string
		// unread counts the faces that it left out, and stored are the sources that it wrote.
		unread int
		stored string
	}{
		"words around the die": {
			"Die,Result\noak d6,3\nd6,3\nd20,3\n", []string{"die=d20", ""}, 0,
			"rows:c0c1e57c9800a11bcf478cb8.1 rows:04162e82b35acc5576e6aaa9.1 rows:c0c1e57c9800a11bcf478cb8.2",
		},
		"a zero": {
			"Die,Face\nd10,0\nd10,10\n", []string{""}, 0,
			"rows:df3f619804a92fdb4057192d.1 rows:38b1a189a79856e82fdfb289.1",
		},
		"a tens die": {
			"d100\n0\n10\n40\n40\n90\n", []string{""}, 0,
			"rows:df3f619804a92fdb4057192d.1 rows:65ac01c98153aa5d77c45ea8.1 rows:69d4136f6d78a8ae97bf99ba.1 rows:69d4136f6d78a8ae97bf99ba.2 rows:3618f3e0a690f79a946d40d3.1",
		},
		"a list of tens": {
			"00\n10\n40\n40\n90\n", []string{"die=d100"}, 0,
			"faces:75239a7e42a08e75b53f24d5 faces:fcc50163bdfd127e5c669766 faces:95125fbddb45e0f8d35d24ab faces:78d84fcd4430709a8958e06b faces:f3b3ac496e23bbe3b4185c5e",
		},
		"a set": {
			"Set,Die,Result\nJade,d4,4\nJet,d4,4\n", []string{""}, 0,
			"rows:6807c7cd736bdc14ab06cbdb.1 rows:6807c7cd736bdc14ab06cbdb.2",
		},
		"a modifier": {
			"Die,Result,Modifier\nd20,17,5\nd20,23,5\n", []string{""}, 0,
			"rows:e045df1608bba2f267a3d553.1 rows:df3f619804a92fdb4057192d.1",
		},
		"faces in a cell": {
			"Date,Rolls,Sum\n2025-03-01,2 5,7\n", []string{"die=d6"}, 0,
			"rows:ae2f047869340ab04d09097d.1",
		},
		"a column a size": {
			"d4,d6\n3,5\n1,2\n", []string{""}, 2,
			"rows:aa964708f760f2a4f80ac972.1 rows:5dfb2964291fc9fe974a482f.1",
		},
		"uneven columns": {
			"Jade,Jet\n6,3\n,4\n,2\n", []string{"die=d6"}, 2,
			"faces:0251511067ebcbdec2daf191 faces:c980472c674063e1f9a96542",
		},
		"counts": {
			"Die,Face,Count\noak d4,1,7\noak d4,4,2\n", []string{"die=d20", ""}, 0,
			"counts:2f0265c05e1b886674b198cf.1",
		},
	} {
		for _, query := range test.queries {
			d := newDraft()
			mustPlay(t, d, `{"type":"campaign.create","title":"Old","ruleset":"freeform"}`)
			for source := range strings.FieldsSeq(test.stored) {
				old := &events.DiceTallied{Sides: 20, Counts: append([]int{7, 0, 0, 2}, make([]int, 16)...)}
				if err := d.Record(&events.Event{Data: old, At: d.Now(), Seat: d.State().GM().ID, Source: source}); err != nil {
					t.Fatal(err)
				}
			}
			for _, want := range []int{test.unread, 0} {
				if added := mustImport(t, d, test.content, query).Added; added.Faces != want || added.Messages != want {
					t.Errorf("%s, with %q: added %+v, want %d", name, query, added, want)
				}
			}
		}
	}
}

func TestANeedlessDieOptionDoublesNothing(t *testing.T) {
	const sheet = "Die,Result\noak d6,3\nd6,3\n"
	d := newDraft()
	for _, query := range []string{"", "die=d20", "die=d8"} {
		mustImport(t, d, sheet, query)
	}
	mustImport(t, d, sheet+"oak d6,5\n", "die=d12")
	if got := facesOf(t, d); got != "6 [0 0 2 0 1 0] 0\n" {
		t.Error(got)
	}
}

func TestATensDieIsJudgedByItsTenFaces(t *testing.T) {
	for want, faces := range map[statistics.Verdict]int{statistics.Consistent: 10, statistics.Biased: 9} {
		sheet, d := "Die,Result\n", newDraft()
		for i := range 300 {
			sheet += fmt.Sprintf("d%%,%d0\n", i*7%faces)
		}
		mustImport(t, d, sheet, "")
		report, err := audit.Dice(gmView(d), 0)
		if err != nil || len(report.Dice) != 1 || report.Dice[0].Sides != 10 || report.Dice[0].Verdict != want {
			t.Errorf("got %+v, %v; want %s", report.Dice, err, want)
		}
	}
}

package statistics

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// A table rolls dice of which some are loaded.
type table struct {
	Tally
	random *rand.Rand
}

func newTable() *table { return &table{random: rand.New(rand.NewPCG(7, 8))} }

func (t *table) roll(group Group, sides, times int, loaded bool) *table {
	for range times {
		face := 1 + t.random.IntN(sides)
		if loaded && t.random.IntN(5) > 0 {
			face = sides
		}
		t.AddFaces(Faces{Group: group, Sides: sides, Face: face, Count: 1, InOrder: true})
		t.AddContest(Contest{Sharers: []Group{group}, Dice: []Die{{group, sides}}, Chance: 0.5, Won: face > sides/2})
	}
	return t
}

func drawn(seat string) Group { return Group{Grade: "witnessed", Seat: seat, Session: 1} }
func typed(seat string) Group { return Group{Grade: "entered", Seat: seat, Session: 1} }
func logged(character string) Group {
	return Group{Grade: "imported", Character: character}
}

func bensEvening() *table {
	return newTable().roll(drawn("Ann"), 8, 100, false).roll(drawn("GM"), 6, 100, false).
		roll(typed("Ben"), 8, 100, true).roll(typed("Ben"), 6, 60, false).roll(typed("Cy"), 8, 60, false).roll(typed("Dee"), 20, 3, false)
}

func TestTheSummarySaysWhoseDice(t *testing.T) {
	const accused, patience = " Fewer than 1 fair campaign in 100 is accused like this.", " A slight bias takes many rolls to show."
	crowd := newTable()
	for i := range 9 {
		crowd.roll(typed(fmt.Sprint("P", i)), 6, 60, true)
	}
	favoured := newTable().roll(drawn("Ann"), 6, 6000, false).roll(drawn("Ann"), 8, 60, false)
	favoured.AddFaces(Faces{Group: drawn("GM"), Sides: 6, Face: 6, Count: 30})
	oneBadNight := newTable().roll(drawn("Ann"), 6, 6000, false)
	for _, seat := range []string{"Ann", "Ben", "Cy"} {
		oneBadNight.AddFaces(Faces{Group: Group{Grade: "entered", Seat: seat, Session: 2}, Sides: 6, Face: 6, Count: 12})
	}
	for name, test := range map[string]struct {
		table  *table
		reader Reader
		want   string
	}{
		"nothing": {newTable(), Reader{}, "Too few rolls to judge the dice yet."},
		"an onlooker": {bensEvening(), Reader{},
			"The server's dice look fair. Ben's typed d8s do not look fair. Cy's typed d8s look fair. Dee's typed d20s are too few to judge." + accused},
		"the accused": {bensEvening(), Reader{Seat: "Ben"},
			"Your typed d8s do not look fair. Your typed d6s look fair. The server's dice look fair. Cy's typed d8s look fair. Dee's typed d20s are too few to judge." + accused},
		"only some sizes are tested": {newTable().roll(drawn("Ann"), 6, 60, false).roll(drawn("GM"), 20, 5, false), Reader{Seat: "Ann"},
			"The d6s that the server drew for you look fair. The server's d6s look fair." + patience},
		"a server that favours one seat": {favoured, Reader{},
			"The server's d8s look fair. The d6s that the server drew for GM do not look fair." + accused},
		"a server that is biased for all": {newTable().roll(drawn("Ann"), 6, 60, true).roll(drawn("GM"), 6, 60, true), Reader{},
			"The server's d6s do not look fair." + accused},
		"one bad die in a log": {newTable().roll(logged("Wil"), 20, 200, true).roll(logged("Vex"), 20, 200, false).roll(logged("Vex"), 6, 60, false), Reader{Characters: []string{"Vex"}},
			"Vex's imported dice look fair. Wil's imported d20s do not look fair. The imported d6s look fair." + accused},
		"many bad dice":         {crowd, Reader{}, "P0's typed d6s, P1's typed d6s, P2's typed d6s and 6 other sets of dice do not look fair." + accused},
		"no one person's fault": {oneBadNight, Reader{}, "The server's d6s look fair. All typed d6s taken together do not look fair." + accused},
	} {
		if got := test.table.Report(test.reader, 0).Summary; got != test.want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, test.want)
		}
	}
}

func TestRowsNameTheirDice(t *testing.T) {
	report := bensEvening().Report(Reader{Seat: "Cy"}, 0)
	var luck, streaks []string
	for _, row := range report.Luck {
		name, _, _ := strings.Cut(row.Text, ":")
		luck = append(luck, name)
	}
	for _, row := range report.Streaks {
		if name, _, _ := strings.Cut(row.Text, ":"); row.Sides == 8 {
			streaks = append(streaks, name)
		}
	}
	if want := []string{
		"Cy's typed d8s", "Everyone's d6s, d8s and d20s", "All typed d6s, d8s and d20s", "The server's witnessed d6s and d8s",
		"Ann's drawn d8s", "Ben's typed d6s and d8s", "Dee's typed d20s", "GM's drawn d6s", "Session 1's d6s, d8s and d20s",
	}; !slices.Equal(luck, want) {
		t.Errorf("the rows of luck are %q", luck)
	}
	if want := []string{
		"Cy's typed d8s", "Everyone's d8s", "All typed d8s", "The server's witnessed d8s", "Ann's drawn d8s", "Ben's typed d8s", "Session 1's d8s",
	}; !slices.Equal(streaks, want) {
		t.Errorf("the streaks of d8s are %q", streaks)
	}
	if session := report.BySession[1]; session.Verdict != Biased || !strings.HasSuffix(session.Text, "This takes in Ben's typed d8s, which do not look fair by themselves.") {
		t.Errorf("the session's d8s do not say what spoils them: %s", session.Text)
	}
}

package tally

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/replay/internal/imports/chatlog"
	"github.com/skald-journal/skald/replay/internal/imports/logtest"
)

// numbered writes a header, and rows of a number from 1 and the same other cells.
func numbered(header string, rows int, rest string) string {
	for i := range rows {
		header += fmt.Sprintf("\n%d,%s", i+1, rest)
	}
	return header + "\n"
}

// facesByWho writes each row as its speaker and faces, and then the counts.
func facesByWho(log *chatlog.Log) string {
	var rows []string
	for _, message := range log.Messages {
		row := message.Speaker + " " + logtest.Faces(message.Rolls[0])
		if total := message.Rolls[0].Total; total != nil && log.Format != FormatFaces {
			row += " =" + chatlog.ShowTotal(total)
		}
		rows = append(rows, strings.Join(strings.Fields(row), " "))
	}
	if len(log.Tallies) > 0 {
		rows = append(rows, logtest.Lines(&chatlog.Log{Tallies: log.Tallies}))
	}
	return strings.ReplaceAll(strings.Join(rows, ", "), "\n", ", ")
}

var keptSheets = map[string]struct {
	text          string
	die           chatlog.Size
	want, warning string
}{
	"words around the die": {"Die,Result\nd20,17\noak d6,3\nD8 (blue),8\nW4,2\nsix-sided,5\n", 20, "d20:17, oak d6 d6:3, D8 (blue) d8:8, d4:2, d6:5", ""},
	"a column for the set": {"Set,Die,Roll\nJade,d4,4\nJet,d4,1\n", 0, "Jade d4:4, Jet d4:1", ""},
	"the set under Die":    {"Die,Type,Result\nJade,d8,7\nJet,d6,1\n", 20, "Jade d8:7, Jet d6:1", ""},
	"the size beside it":   {"Die,Sides,Result\n2,8,7\n3,6,1\n", 20, "Die 2 d8:7, Die 3 d6:1", ""},
	"numbered dice":        {"Die,Result\n1,6\n2,5\n", 6, "Die 1 d6:6, Die 2 d6:5", ""},
	"how many dice":        {"Dice,Sides,Result\n2,6,5\n1,6,5\n", 0, "=5, d6:5", ""},
	"a person and a set":   {"Who,Set,Die,Face\nUna,Jade,d4,4\n", 0, "Una d4:4", `"Set"`},
	"dice under Roll":      {"Player,Roll,Result\nUna,d6,5\nUna,1d20+4,6\n", 20, "Una d6:5, Una =6", ""},
	"hit or miss":          {"Player,Roll,Result\nUna,15,hit\nUna,3,miss\n", 20, "Una d20:15, Una d20:3", ""},
	"N numbers the rows":   {"N,Roll\n1,6\n2,2\n3,6\n4,1\n", 6, "d6:6, d6:2, d6:6, d6:1", ""},

	"zeros":                {"Die,Face\nd10,0\nd100,00\nd100,07\nd6,0\n", 0, "d10:10, d100:100, d100:7, d6:?", "0 on a d10"},
	"a tens die":           {"Die,Face\nd%,00\nd%,10\nd%,90\nd%,40\nd%,40\nd%,?\n", 0, "d10:10, d10:1, d10:9, d10:4, d10:4, d10:?", "tens die"},
	"tens by chance":       {"Die,Face\nd%,30\nd%,70\n", 0, "d100:30, d100:70", ""},
	"tens called a d10":    {"00\n10\n20\n20\n70\n", 10, "d10:10, d10:1, d10:2, d10:2, d10:7", "tens die"},
	"twenty on a d10":      {"d10\n3\n20\n10\n", 0, "d10:3, d10:?, d10:10", ""},
	"tens and units":       {"Tens,Units\n30,0\n00,4\n", 0, "tens d10:3, d10:10, tens d10:10, d10:4", "tens die"},
	"counts from zero":     {"Face,Count\n0,9\n1,1\n2,2\n3,3\n4,4\n5,5\n6,6\n7,7\n8,8\n9,0\n", 0, "d10 [1 2 3 4 5 6 7 8 0 9] +0", "0 on a d10"},
	"counts of a tens die": {"Die,00,10,20,30,40,50,60,70,80,90\nJade,9,1,2,3,4,5,6,7,8,0\n", 0, "Jade d10 [1 2 3 4 5 6 7 8 0 9] +0", "tens die"},
	"counts of named dice": {"Die,Face,Count\noak d4,1,7\noak d4,4,2\n", 20, "oak d4 d4 [7 0 0 2] +0", ""},
	"counts of two sizes":  {"Face,d4,d6\n1,9,7\n2,9,7\n3,9,7\n4,9,7\n5,-,7\n6,,7\n", 0, "d4 d4 [9 9 9 9] +0, d6 d6 [7 7 7 7 7 7] +0", ""},

	"a column a die":     {"Our rolls\nJade,Jet\n6,3\n2,?\n,4\n", 6, "Jade d6:6, Jet d6:3, Jade d6:2, Jet d6:?, Jet d6:4", ""},
	"a column a size":    {"Roll,d4,Jade d20\n1,3,19\n2,1,7\n", 6, "d4:3, Jade d20 d20:19, d4:1, Jade d20 d20:7", ""},
	"thrown together":    {"Die 1,Die 2,Result\n6,3,9\n", 6, "d6:6 d6:3 =9", ""},
	"d2 is a second die": {"d1,d2\n6,3\n", 6, "d1 d6:6, d2 d6:3", ""},
	"faces in a cell":    {"Rolls,Sum\n\"2, 5\",7\n[6 6],12\n1/4,5\n", 6, "d6:2 d6:5 =7, d6:6 d6:6 =12, d6:1 d6:4 =5", ""},
	"with no quotes":     {"Who,Rolls\nUna,2,5\n", 6, "Una d6:2 d6:5", ""},
	"mixed dice":         {"Dice,Rolls\n1d8+2d4+1,7 1 4\n", 0, "d8:7 d4:1 d4:4", ""},
	"dice in the cell":   {"Who,Roll\nUna,2d4 (1 3)\nUna,d8: 8\n", 20, "Una d4:1 d4:3, Una d8:8", ""},
	"a face and a bonus": {"Face\n12+5\n3\n", 20, "d20:?, d20:3", ""},
	"runs of faces":      {"3 1 6\n2 2\n", 6, "d6:3, d6:1, d6:6, d6:2, d6:2", ""},

	"a result has its modifier":    {"Die,Result,Modifier\nd20,17,+5\nd20,4,-1\nd20,9,\nd20,9,1d4\n2d6,9,1\n", 0, "d20:12 =17, d20:5 =4, d20:9 =9, =9, =9", "taken for a total"},
	"unless it cannot":             {"Die,Result,Modifier\nd20,2,+5\nd20,14,+5\n", 0, "d20:2, d20:14", "own face"},
	"or the total says not":        {"Result,Mod,Total\n12,5,17\n", 20, "d20:12 =17", ""},
	"a roll is before its bonus":   {"Roll,Bonus\n12,5\n", 20, "d20:12", "own face"},
	"unless it is past the die":    {"Roll,Bonus\n23,5\n12,5\n", 20, "d20:18 =23, d20:7 =12", "taken for a total"},
	"a roll, a modifier, a result": {"Roll,Modifier,Result\n12,5,17\n", 20, "d20:12 =17", ""},
	"two modifiers":                {"Die,Result,Mod,Prof\nd20,17,5,2\n", 0, "=17", "taken for a total"},
}

func TestSheetsAsPeopleKeepThem(t *testing.T) {
	for name, test := range keptSheets {
		t.Run(name, func(t *testing.T) {
			log, err := read(test.text, test.die)
			if err != nil {
				t.Fatal(err)
			}
			logtest.Sound(t, log, nil)
			if got := facesByWho(log); got != test.want || !strings.Contains(strings.Join(log.Warnings, "\n"), test.warning) {
				t.Errorf("read as %s, warning %q\nwant %s, warning %q", got, log.Warnings, test.want, test.warning)
			}
		})
	}
}

func TestSheetsThatCouldBeReadTwoWaysAreRefused(t *testing.T) {
	for text, words := range map[string]string{
		numbered("Roll,Jade,Jet", 6, "3,5"): `head it "Face" or "#"`,
		"Dice,Result,Count\n2d6,5,40\n":     "counts the totals",
		"d6\n3\n4\nd20\n3\n":                "Line 4 names a d20",
		"3\n4\n2\n1\nd20\n3\n":              "Line 5 names a d20",
	} {
		_, err := read(text, 6)
		logtest.WantRefusal(t, err, chatlog.Ambiguous, words)
	}
}

func TestOtherFilesAreNoTallies(t *testing.T) {
	for name, text := range map[string]string{
		"subtitles":         "WEBVTT\n\n" + strings.Repeat("7\n00:00:01.000 --> 00:00:02.000\nWho goes there?\n\n", 90),
		"cut subtitles":     "1\n00:00:01,000 --> 00:00:02,000\nHalt.\n\n2\n",
		"verses":            "Songs\n1\nThe tide is out\n2\nThe tide is in\n3\n",
		"a page number":     strings.Repeat("It rained all day.\n", 5) + "12\n",
		"code":              "return (\n  result,\n  value\n)\nx = 3\n",
		"a log":             "total\n12:00:01 started 3 workers\n12:00:02 stopped\n",
		"years":             "1998\n2004\n2011\n",
		"months":            numbered("month,sales", 12, "310"),
		"months along":      "Shop,1,2,3,4\nQuay,9,8,7,9\n",
		"pupils":            numbered("Roll,Name,Marks", 15, "Ada,12"),
		"a table to roll":   numbered("d6,Weather", 6, "Fog"),
		"readings":          "time,sensor,value\n10:00,a,4\n10:01,b,5\n",
		"tests":             "name,result\nlogin,PASS\nlogout,FAIL\n",
		"an invoice":        "item,price,total\npen,2,4\nink,3,3\n",
		"weapons":           "Name,Damage,Weight,Value\nAxe,1d8,4,5\nBow,1d6,2,6\n",
		"shoes":             "name,size,number\nAda,7,2\nBo,9,1\n",
		"angles":            "roll,pitch,yaw\n-40,3,200\n75,9,10\n88,1,5\n",
		"a league's scores": "team,won,lost\nOwls,4,2\nHares,1,5\n",
	} {
		for _, die := range []chatlog.Size{0, 6, 20} {
			if log, err := read(text, die); !errors.Is(err, ErrNotTally) && !problem.Is(err, chatlog.Unknown) {
				t.Errorf("%s, with die %d: got %+v, %v", name, die, log, err)
			}
		}
	}
	_, err := read("Natural\n14\n19\n3\n11\n", 6)
	logtest.WantRefusal(t, err, chatlog.Unknown, "not faces of the die (see line 2: 14)")
}

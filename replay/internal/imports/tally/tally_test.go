package tally

import (
	"bytes"
	"errors"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"github.com/skald-journal/skald/replay/internal/imports/chatlog"
	"github.com/skald-journal/skald/replay/internal/imports/logtest"
)

func read(text string, die chatlog.Size) (*chatlog.Log, error) {
	return ReadText(text, func() io.Reader { return strings.NewReader(text) }, chatlog.Options{Die: die})
}

var layouts = map[string]struct {
	text string
	die  chatlog.Size
	want string
}{
	"an index, a title and empty rows": {
		"Our rolls;;\n;;\n;Name;Natural Value\n0;Una;20,0\n;;\n1;Bram;Nat1\n2;Una;\n", 20,
		"Una <|d20||d20:20>\nBram <|d20||d20:?>\nUna <|d20||d20:?>",
	},
	"a title that is a heading's word":   {"Rolls\nPlayer\td12\nUna\t12\n", 0, "Una <|d12||d12:12>"},
	"damage has no face to miss":         {"Type,Total,Nat\nDamage,9,\nClimb,9,\n", 20, "<Damage||9|>\n<Climb|d20|9|d20:?>"},
	"a result with a bonus is a total":   {"Dice,Result\n1d20+5,17\n2d6,7\n2d6,3 4\nd8,8\n", 0, "<|1d20+5|17|>\n<|2d6|7|>\n<|2d6||d6:3 d6:4>\n<|d8||d8:8>"},
	"a numbered roll is not a face":      {"Roll,Result\n1,6\n2,2\n3,2\n4,1\n", 6, "<|d6||d6:6>\n<|d6||d6:2>\n<|d6||d6:2>\n<|d6||d6:1>"},
	"numbers as spreadsheets write them": {"d20,Total\n(face),-\n1.2E+01,１４\n", 0, "<|d20|14|d20:12>"},
	"a typed quote":                      {"Face,Notes\n3,a 5\" step\n", 6, `shows "a 5\" step" <|d6||d6:3>`},
	"a cell kept as text":                {"Face,Die,Who\n'-1,dF,'=Una\n", 0, "=Una <|dF||dF:-1>"},
	"counts": {
		"# from a notebook\nface,count\n1,\"1,204\"\n2,1.190\n3,0\n4,7.0\nunknown,12\nTotal,2413\n", 0, "d4 [1204 1190 0 7] +12",
	},
	"counts with faces missing": {"Value;Frequency\n6;2\n1;3\n", 6, "d6 [3 0 0 0 0 2] +0"},
	"counts with no header":     {"1,5\n2,6\n3,7\n4,8\n", 0, "d4 [5 6 7 8] +0"},
	"a column for each die":     {"Face,Red,Blue\n1,5,1\n2,6,2\n3,7,3\n4,8,4\n", 0, "Red d4 [5 6 7 8] +0\nBlue d4 [1 2 3 4] +0"},
	"faces across the top":      {"Die,1,2,3,4\nRed,5,6,7,8\nTotal,5,6,7,8\n", 0, "Red d4 [5 6 7 8] +0"},
	"a face a line":             {"# my d4, 2 of 3\n4\n\n1 # cocked\n?\n4\n# 2 2\n", 0, "<|d4|4|d4:4>\n<|d4|1|d4:1>\n<|d4||d4:?>\n<|d4|4|d4:4>"},
}

func TestLayouts(t *testing.T) {
	for name, test := range layouts {
		t.Run(name, func(t *testing.T) {
			log, err := read(test.text, test.die)
			logtest.Want(t, log, err, test.want)
		})
	}
}

func TestRefusals(t *testing.T) {
	for text, want := range map[string][2]string{
		"Natural\n4\n":                            {chatlog.Ambiguous, "--die"},
		"3\n4\n":                                  {chatlog.Ambiguous, "--die"},
		"Name,Total\nUna,14\n":                    {chatlog.Ambiguous, "no column of faces"},
		"Date,d6\n01/02/2024,4\n":                 {chatlog.Ambiguous, "--dates"},
		"die,face,count\nd6,7,1\n":                {chatlog.Ambiguous, "Line 2: a d6 has no face 7"},
		"face,count\n1,many\n":                    {chatlog.Damaged, `Line 2: the count "many"`},
		"d6,Notes\n1,ok\n2,\"never closed\n3,x\n": {chatlog.Damaged, "line 3"},
		"d6,Who,Notes\n1,Una,\n2,Una,\n3,U":       {chatlog.Truncated, "line 4"},
		"Face,Who\n":                              {chatlog.Unknown, "no rolls"},
	} {
		_, err := read(text, 0)
		logtest.WantRefusal(t, err, want[0], want[1])
	}
}

func TestIdsDoNotDependOnSpelling(t *testing.T) {
	first, _ := read("Date,d6\n2024-05-17,4\n2024-05-17,4\n", 0)
	second, _ := read("d6;Date\n4,0;17.05.2024\n4;45429\n", 0)
	for i := range 2 {
		if a, b := first.Messages[i], second.Messages[i]; a.ID != b.ID || !a.At.Equal(b.At) {
			t.Errorf("row %d is %s at %s, and then %s at %s", i, a.ID, a.At, b.ID, b.At)
		}
	}
}

func workbook(t testing.TB) []byte {
	book := excelize.NewFile()
	_, err := book.NewSheet("Night 2")
	err = errors.Join(err,
		book.SetCellValue("Sheet1", "A1", "Rules of the house"),
		book.SetSheetRow("Night 2", "B2", &[]any{"Our rolls"}),
		book.SetSheetRow("Night 2", "B4", &[]any{"Date", "Who", "d20", "Total"}),
		book.SetSheetRow("Night 2", "B5", &[]any{time.Date(2024, 2, 1, 20, 30, 0, 0, time.UTC), "Una", 14, 16.5}))
	file, failed := book.WriteToBuffer()
	if err = errors.Join(err, failed); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func TestWorkbook(t *testing.T) {
	log, err := ReadWorkbook(bytes.NewReader(workbook(t)), chatlog.Options{})
	logtest.Want(t, log, err, "Una <|d20|16.5|d20:14>")
	logtest.WantSkipped(t, log, "sheets that hold no tally", 1)
	if message := log.Messages[0]; message.At.Format(time.DateTime) != "2024-02-01 20:30:00" || message.Session != "" {
		t.Errorf("rolled at %s in session %q", message.At, message.Session)
	}
}

func FuzzText(f *testing.F) {
	for _, test := range layouts {
		f.Add(test.text, uint8(test.die))
	}
	for _, test := range keptSheets {
		f.Add(test.text, uint8(test.die))
	}
	f.Fuzz(func(t *testing.T, text string, sides uint8) {
		die, _ := chatlog.SizeOf(float64(sides))
		if log, err := read(text, die); !errors.Is(err, ErrNotTally) {
			logtest.Sound(t, log, err)
		}
	})
}

func FuzzWorkbook(f *testing.F) {
	f.Add(workbook(f))
	f.Fuzz(func(t *testing.T, file []byte) {
		log, err := ReadWorkbook(bytes.NewReader(file), chatlog.Options{})
		logtest.Sound(t, log, err)
	})
}

package imports

import (
	"fmt"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
)

// workbook makes an xlsx file whose sheets, Sheet1 and on, hold these lines of comma-separated cells.
func workbook(t *testing.T, sheets ...string) string {
	book := excelize.NewFile()
	for i, sheet := range sheets {
		name := fmt.Sprint("Sheet", i+1)
		_, _ = book.NewSheet(name)
		for number, line := range strings.Split(sheet, "\n") {
			_ = book.SetSheetRow(name, fmt.Sprint("A", number+1), new(strings.Split(line, ",")))
		}
	}
	file, err := book.WriteToBuffer()
	if err != nil {
		t.Fatal(err)
	}
	return file.String()
}

func TestAWorkbookThatGainsASheetAddsOnlyThat(t *testing.T) {
	for _, header := range []string{"Face\n", ""} {
		d := newDraft()
		mustImport(t, d, workbook(t, header+"4\n2"), "die=d6")
		mustImport(t, d, workbook(t, header+"4\n2", "Bring snacks", header+"4"), "die=d6")
		if lines := journalLines(d); strings.Count(lines, " rolls ") != 3 || strings.Count(lines, "session") != 1 || !strings.Contains(lines, "session  Sheet3") {
			t.Errorf("recorded:\n%s", lines)
		}
	}
}

func TestDatesOutrankSheetsInMakingSessions(t *testing.T) {
	d := newDraft()
	mustImport(t, d, workbook(t, "Date,Face\n2024-05-03,1\n2024-05-10,2", "Date,Face\n2024-05-03,3"), "die=d6")
	wantJournal(t, d,
		"session 2024-05-03", "() rolls |d6|| d6:1", "() rolls |d6|| d6:3", "end",
		"session 2024-05-10", "() rolls |d6|| d6:2", "end")
}

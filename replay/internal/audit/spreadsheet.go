package audit

import (
	"cmp"
	"encoding/csv"
	"io"
	"strconv"
	"strings"
	"time"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/text/textfile"
	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay/internal/describe"
	"github.com/skald-journal/skald/replay/internal/kept"
)

// The headings are ones that the importer of tallies knows, so the file can be read back.
var spreadsheetHeadings = []string{
	"Roll ID", "Seq", "Date", "Session", "Character", "For", "Formula", "Total", "Secret", "Retracted", "Die", "Face", "Count", "Dropped", "Grade",
}

// WriteCSV writes every face that the viewer may see, one a row. Like Dice, it
// takes retracted rolls too, and corrected ones as corrected.
func WriteCSV(out io.Writer, view *projections.View) error {
	if _, err := io.WriteString(out, textfile.Mark); err != nil {
		return err
	}
	sheet := csv.NewWriter(out)
	sheet.UseCRLF = true
	_ = sheet.Write(spreadsheetHeadings)
	for entry, err := range view.Entries(projections.Query{Rolls: true, Types: TypesOf(&events.DiceTallied{})}) {
		if err != nil {
			return err
		}
		session := kept.SessionOf(view.State, entry.Seq)
		for _, row := range rowsOf(view.State, entry) {
			cells := []string{
				entry.ID, strconv.FormatUint(entry.Seq, 10), entry.At.UTC().Format(time.RFC3339), unlessZero(session),
				ownerName(view.State, entry.Event, row.character), row.purpose, row.formula, row.total,
				yes(entry.Secret), yes(entry.Retraction != nil), row.die, row.face, unlessZero(row.count), yes(row.dropped), string(row.grade),
			}
			for i, cell := range cells {
				cells[i] = asText(cell)
			}
			if err := sheet.Write(cells); err != nil {
				return err
			}
		}
	}
	sheet.Flush()
	return sheet.Error()
}

// A faceRow is what a row says beyond its event's place in the journal.
type faceRow struct {
	character, purpose, formula, total, die, face string
	// count is set for a tally alone.
	count   int
	dropped bool
	grade   events.Grade
}

func rowsOf(state *projections.State, entry projections.Entry) (rows []faceRow) {
	if tally, ok := entry.Data.(*events.DiceTallied); ok {
		return talliedRows(tally)
	}
	row, dice := faceRow{grade: entry.Roll().Grade}, entry.Roll().Dice
	var total *float64
	if free, ok := entry.Data.(*events.DiceRolled); ok {
		row.purpose, row.formula, total = free.For, free.Notation, free.Total
	} else {
		row.purpose = describe.Event(state, entry.Event)
	}
	if total != nil {
		row.total = describe.Number(*total)
	}
	if len(dice) == 0 {
		return []faceRow{row}
	}
	for _, die := range dice {
		row.character, row.die, row.face = die.Character, describe.Die(die.Sides), strconv.Itoa(die.Face)
		row.dropped, row.grade = die.Dropped || die.Rerolled, die.Grade
		for _, game := range Games {
			if game.Purpose != nil {
				row.purpose = cmp.Or(game.Purpose(entry.Event, die), row.purpose)
			}
		}
		rows = append(rows, row)
	}
	return rows
}

func talliedRows(tally *events.DiceTallied) (rows []faceRow) {
	row, lowest := faceRow{purpose: tally.For, die: describe.Die(tally.Sides), grade: events.GradeImported}, 1
	if tally.Sides == events.FateSides {
		lowest = -1
	}
	for i, count := range tally.Counts {
		if row.face, row.count = strconv.Itoa(lowest+i), count; count > 0 {
			rows = append(rows, row)
		}
	}
	if row.face, row.count = "unknown", tally.Unrecorded; row.count > 0 {
		rows = append(rows, row)
	}
	return rows
}

// asText puts an apostrophe before whatever a spreadsheet could run as a formula.
// It looks past apostrophes too, so that a reader can take exactly one off again.
func asText(cell string) string {
	if strings.IndexAny(strings.TrimLeft(cell, "' \t\r\n"), "=+-@＝＋－＠") == 0 {
		return "'" + cell
	}
	return cell
}

func yes(condition bool) string {
	if condition {
		return "yes"
	}
	return ""
}

func unlessZero(number int) string {
	if number == 0 {
		return ""
	}
	return strconv.Itoa(number)
}

package tally

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/skald-journal/skald/replay/internal/imports/chatlog"
)

// A role is what a column holds.
type role int

const (
	faceColumn role = iota
	countColumn
	dieColumn
	formulaColumn
	totalColumn
	speakerColumn
	purposeColumn
	sessionColumn
	dateColumn
	timeColumn
	notesColumn
	droppedColumn
	secretColumn
	rollIDColumn
	roles
)

// headings lists the names that people give each column, the surest first.
// Rows' ids depend on it, so a new name belongs in a plan.
var headings = [roles][]string{
	faceColumn:    {"naturalvalue", "natural", "naturalroll", "naturalresult", "nat", "natroll", "natvalue", "face", "dieface", "facevalue", "raw", "rawroll", "pips", "dieroll", "diceroll", "dieresult", "result", "rollresult", "rolled", "value", "roll", "rolls", "side", "number", "outcome"},
	countColumn:   {"count", "counts", "frequency", "freq", "times", "timesrolled", "occurrences", "observed", "tally", "throws", "n"},
	dieColumn:     {"die", "sides", "diesize", "dietype", "dicetype", "dicesize", "dice", "size"},
	formulaColumn: {"formula", "notation", "expression"},
	totalColumn:   {"totalvalue", "total", "totalroll", "rolltotal", "sum"},
	speakerColumn: {"character", "charactername", "pc", "speaker", "who", "name", "roller", "player", "playername"},
	purposeColumn: {"for", "typeofroll", "rolltype", "purpose", "reason", "check", "skill", "action", "type"},
	sessionColumn: {"session", "episode", "ep", "game"},
	dateColumn:    {"date", "datetime", "timestamp", "when", "day"},
	timeColumn:    {"time"},
	notesColumn:   {"notes", "note", "comment", "comments"},
	droppedColumn: {"dropped"},
	secretColumn:  {"secret"},
	rollIDColumn:  {"rollid"},
}

// vagueFaces are names for the face column that could as well mean a total.
var vagueFaces = headings[faceColumn][slices.Index(headings[faceColumn], "result"):]

// columns maps roles to a header's columns.
type columns struct {
	// index holds each role's column plus one, so that zero means none.
	index [roles]int
	vague bool
	// size is the die that the face column's heading names, as in "d20 roll".
	size chatlog.Size
}

func (c columns) at(wanted role) int { return c.index[wanted] - 1 }

func (c columns) found() int {
	return len(slices.DeleteFunc(c.index[:], func(column int) bool { return column == 0 }))
}

func normalise(heading string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || r == '#' {
			return unicode.ToLower(r)
		}
		return -1
	}, heading)
}

var sizedHeading = regexp.MustCompile(`^(?:nat|natural|face|roll|result)?d(\d+)(?:roll|rolls|result|face|value)?$`)

func readHeader(line row) columns {
	names := make([]string, len(line.cells))
	for i, cell := range line.cells {
		names[i] = normalise(cell)
	}
	var found columns
	for wanted, known := range headings {
		for _, name := range known {
			if at := slices.Index(names, name); at >= 0 && found.index[wanted] == 0 {
				found.index[wanted] = at + 1
			}
		}
	}
	found.vague = found.at(faceColumn) < 0 || slices.Contains(vagueFaces, names[found.at(faceColumn)])
	if at := slices.IndexFunc(names, sizedHeading.MatchString); at >= 0 && found.vague {
		found.size, _ = chatlog.ParseSize(sizedHeading.FindStringSubmatch(names[at])[1])
		found.index[faceColumn], found.vague = at+1, false
	}
	return found
}

// findHeader returns the row that names the most columns, a face among them,
// or -1. A title may be one such word too.
func findHeader(head []row) (at int, best columns) {
	at = -1
	for i, line := range head {
		if line.isComment() {
			continue
		}
		if found := readHeader(line); found.at(faceColumn) >= 0 && found.found() > best.found() {
			at, best = i, found
		}
		if at >= 0 && slices.ContainsFunc(line.cells, isWhole) {
			break
		}
	}
	return at, best
}

func isYes(cell string) bool {
	return slices.Contains([]string{"yes", "y", "true", "1", "x"}, strings.ToLower(cell))
}

func isTotalsLabel(cell string) bool {
	return slices.Contains([]string{"total", "totals", "grandtotal", "sum", "average", "mean"}, normalise(cell))
}

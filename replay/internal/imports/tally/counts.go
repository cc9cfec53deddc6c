package tally

import (
	"cmp"
	"slices"
	"strings"

	"github.com/skald-journal/skald/replay/internal/imports/chatlog"
)

const (
	totalsRow = "rows of totals or averages"
	// A die's counts are one event, which must fit in a message of the journal.
	maxCountedSides = 10_000
	maxCountedDice  = 1_000
	// maxThrows keeps sums of counts far from overflow.
	maxThrows = 1_000_000_000
)

// counted is how often one face fell.
type counted struct {
	line    row
	face    int
	count   int
	speaker string
	secret  bool
	// unknown is set if the count is of throws whose face was not noted.
	unknown bool
}

func (r *reader) readCount(line row, face, count string) (counted, error) {
	entry := counted{line: row{number: line.number}}
	var ok bool
	if entry.count, ok = parseCount(cmp.Or(count, "0")); !ok {
		return entry, chatlog.Refuse(chatlog.Damaged, "%s: the count %q is not a whole number of throws", r.where(line), chatlog.Label(count))
	}
	entry.face, ok = parseWhole(face)
	if entry.unknown = !ok; !ok && !slices.Contains([]string{"", "unknown", "unrecorded", "missing"}, normalise(face)) {
		return entry, chatlog.Refuse(chatlog.Damaged, "%s: %q is not a face; write a number, or \"unknown\"", r.where(line), chatlog.Label(face))
	}
	return entry, nil
}

// addCounts adds counts to their tallies. With no size, the faces listed tell it.
func (r *reader) addCounts(size chatlog.Size, entries []counted) (err error) {
	if size == 0 && len(entries) > 0 {
		if size, err = r.sizeListed(entries); err != nil {
			return err
		}
	}
	for _, entry := range entries {
		tally, err := r.tally(size, entry.speaker, entry.secret)
		if err != nil {
			return err
		}
		counter := &tally.Unrecorded
		if !entry.unknown && !size.Has(entry.face) {
			return chatlog.Refuse(chatlog.Ambiguous, "%s: a %s has no face %d; check the row, or give the right size with --die", r.where(entry.line), size, entry.face)
		} else if !entry.unknown {
			counter = &tally.Counts[entry.face-size.Lowest()]
		}
		if *counter += entry.count; *counter > maxThrows {
			return chatlog.Refuse(chatlog.TooLarge, "%s: a face is counted over %d times", r.where(entry.line), maxThrows)
		}
	}
	return nil
}

var commonSizes = []int{4, 6, 8, 10, 12, 20, 100}

// sizeListed takes a list of every face of a common die as naming that die.
func (r *reader) sizeListed(entries []counted) (chatlog.Size, error) {
	listed, highest := map[int]bool{}, 0
	for _, entry := range entries {
		if !entry.unknown {
			listed[entry.face], highest = true, max(highest, entry.face)
		}
	}
	if r.options.Die == 0 && r.named == 0 && len(listed) == highest && !listed[0] && slices.Contains(commonSizes, highest) {
		return chatlog.Size(highest), nil
	}
	return r.defaultDie()
}

// A grid has the faces in order down one column, and counts in each of the others.
type grid struct {
	*reader
	header  row
	faces   int
	entries [][]counted
}

// newGrid returns nil unless the rows count up from 1 in the face column, and
// every other column is of whole numbers and has no meaning of its own.
func newGrid(r *reader, header row, faces int, rows []row) *grid {
	rows = slices.DeleteFunc(slices.Clone(rows), func(line row) bool { return line.isComment() || isTotalsLabel(line.cell(faces)) })
	for i, line := range rows {
		if face, _ := parseWhole(line.cell(faces)); face != i+1 || len(line.filled()) < 2 {
			return nil
		}
		if slices.ContainsFunc(line.filled(), func(cell string) bool { _, ok := parseCount(cell); return !ok }) {
			return nil
		}
	}
	// A longer run of numbers is an index, with a face beside it.
	if !slices.Contains(commonSizes, len(rows)) && len(rows) != r.options.Die.Sides() || len(rows) == 0 {
		return nil
	}
	found := readHeader(header)
	if onlyTotal := found.found() == 2 && found.at(totalColumn) >= 0 && len(header.filled()) == 2; found.found() > 1 && !onlyTotal {
		return nil
	}
	return &grid{reader: r, header: header, faces: faces}
}

func (g *grid) take(line row) error {
	if isTotalsLabel(line.cell(g.faces)) {
		g.log.Skip(totalsRow, g.where(line))
		return nil
	}
	for column, cell := range line.cells {
		if len(g.entries) <= column {
			g.entries = append(g.entries, nil)
		}
		if column == g.faces || cell == "" {
			continue
		}
		entry, err := g.readCount(line, line.cell(g.faces), cell)
		if err != nil {
			return err
		}
		if len(g.header.filled()) > 2 {
			entry.speaker = g.header.cell(column)
		}
		g.entries[column] = append(g.entries[column], entry)
	}
	return nil
}

func (g *grid) finish() error {
	return g.addCounts(readHeader(g.header).size, slices.Concat(g.entries...))
}

// across has the faces in order along its header, and a row of counts for each die.
type across struct {
	*reader
	// first is the column of the ones.
	first int
	sides int
}

func newAcross(r *reader, header row, rows []row) *across {
	first := slices.Index(header.cells, "1")
	if first < 0 || len(rows) == 0 {
		return nil
	}
	sides := 0
	for face, _ := parseWhole(header.cell(first)); face == sides+1; face, _ = parseWhole(header.cell(first + sides)) {
		sides++
	}
	if !slices.Contains(commonSizes, sides) {
		return nil
	}
	return &across{reader: r, first: first, sides: sides}
}

func (a *across) take(line row) error {
	name := strings.TrimSpace(strings.Join(line.cells[:min(a.first, len(line.cells))], " "))
	if isTotalsLabel(name) {
		a.log.Skip(totalsRow, a.where(line))
		return nil
	}
	if slices.Contains(headings[countColumn], normalise(name)) {
		name = ""
	}
	entries := make([]counted, a.sides)
	for i := range entries {
		entry, err := a.readCount(line, "1", line.cell(a.first+i))
		if err != nil {
			return err
		}
		entry.face, entry.speaker = i+1, name
		entries[i] = entry
	}
	return a.addCounts(chatlog.Size(a.sides), entries)
}

func (a *across) finish() error { return nil }

package tally

import (
	"cmp"
	"slices"
	"strings"

	"github.com/skald-journal/skald/replay/internal/imports/chatlog"
)

// A grid has the faces in order down one column, and counts in each of the others.
type grid struct {
	*reader
	header row
	faces  int
	// listed is the die whose faces those are.
	listed  chatlog.Size
	entries [][]counted
}

// newGrid returns nil unless the rows go through a die's faces in the face column, and
// every other column is of whole numbers and has no meaning of its own.
func newGrid(r *reader, s sample) *grid {
	found := readHeader(s.header)
	g := &grid{reader: r, header: s.header, faces: max(found.at(faceColumn), 0)}
	if onlyTotal := found.found() == 2 && found.at(totalColumn) >= 0 && len(s.header.filled()) == 2; found.found() > 1 && !onlyTotal ||
		len(s.header.cells) > 0 && found.at(faceColumn) < 0 {
		return nil
	}
	var faces []int
	for _, line := range s.rows {
		face, whole := parseWhole(line.cell(g.faces))
		if !whole || len(line.filled()) < 2 || slices.ContainsFunc(line.filled(), func(cell string) bool { _, ok := parseCount(cell); return !ok }) {
			return nil
		}
		faces = append(faces, face)
	}
	if g.listed = dieWith(faces); len(faces) == r.options.Die.Sides() && countsUp(faces, 1) {
		g.listed = r.options.Die
	}
	// A run of another length is an index, with faces beside it, and so may a "Roll" of any length be.
	switch name := normalise(s.header.cell(g.faces)); {
	case g.listed == 0:
		return nil
	case !slices.Contains([]string{"roll", "rolls", "number", "value"}, name):
	case !g.isGiven() && (r.given() != 0 || !strings.HasPrefix(name, "roll") || slices.ContainsFunc(s.header.cells, oneOfSeveral.MatchString)):
		return nil
	default:
		r.log.Warn(quoted(s.header.cell(g.faces)) + " was taken for the faces of a " + g.listed.String() +
			", and the other columns for how often each fell. If it only numbers the throws, head it \"#\".")
	}
	return g
}

// isGiven reports whether the faces are those of the die that the person or the title names.
func (g *grid) isGiven() bool { return g.listed == g.given() }

func (g *grid) take(line row) error {
	if isTotalsLabel(line.cell(g.faces)) || decoration.MatchString(line.text()) || slices.Equal(line.cells, g.header.cells) {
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
		if entry.label = g.header.cell(column); len(g.header.filled()) > 2 {
			entry.speaker = entry.label
		}
		g.entries[column] = append(g.entries[column], entry)
	}
	return nil
}

func (g *grid) finish() error {
	var entries []counted
	first, size := slices.Concat(g.entries...), readHeader(g.header).size
	for i, entry := range first {
		first[i].size, entry.size = size, cmp.Or(readThrow(entry.label).size(), size)
		// A smaller die's column may be filled out with zeros.
		if entry.count > 0 || entry.size == 0 || canShow(entry.size, entry.face) {
			entries = append(entries, entry)
		}
	}
	return g.addCounts(entries, first)
}

// across has the faces in order along its header, and a row of counts for each die.
type across struct {
	*reader
	// start is the column of the first face.
	start          int
	faces          []int
	entries, first []counted
}

func newAcross(r *reader, s sample) *across {
	a := &across{reader: r, start: slices.IndexFunc(s.header.cells, isWhole)}
	if a.start < 0 || len(s.rows) == 0 {
		return nil
	}
	for _, cell := range s.header.cells[a.start:] {
		face, whole := parseWhole(cell)
		if !whole {
			break
		}
		a.faces = append(a.faces, face)
	}
	size := dieWith(a.faces)
	if size == 0 || !s.mostly(a.start, isWhole) && len(s.values(a.start)) > 0 {
		return nil
	}
	// Months, rounds and questions are numbered along the top too.
	lead := row{cells: s.header.cells[:a.start]}
	if found := readHeader(lead); lead.text() != "" && size != r.given() && found.at(faceColumn) < 0 && found.at(speakerColumn) < 0 &&
		!speaksOfDice(lead) && !setHeading.MatchString(normalise(lead.text())) && readThrow(s.rows[0].text()).size() == 0 {
		r.doubt = errUnsure
		return nil
	}
	return a
}

func (a *across) take(line row) error {
	name := strings.TrimSpace(strings.Join(line.cells[:min(a.start, len(line.cells))], " "))
	if isTotalsLabel(name) {
		a.log.Skip(totalsRow, a.where(line))
		return nil
	}
	if slices.Contains(headings[countColumn], normalise(name)) {
		name = ""
	}
	listed := dieWith(a.faces)
	size := cmp.Or(readThrow(name).size(), listed)
	for i, face := range a.faces {
		entry, err := a.readCount(line, "1", line.cell(a.start+i))
		if err != nil {
			return err
		}
		entry.face, entry.speaker, entry.size = face, name, listed
		a.first = append(a.first, entry)
		if entry.size = size; entry.count > 0 || canShow(size, face) {
			a.entries = append(a.entries, entry)
		}
	}
	if len(a.first) > chatlog.MaxMessages {
		return chatlog.TooMany()
	}
	return nil
}

func (a *across) finish() error { return a.addCounts(a.entries, a.first) }

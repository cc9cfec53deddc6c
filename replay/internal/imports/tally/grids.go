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
	if onlyTotal := found.found() == 2 && found.at(totalColumn) >= 0 && len(s.header.filled()) == 2; found.found() > 1 && !onlyTotal {
		return nil
	}
	var faces []int
	bare := 0
	for _, line := range s.rows {
		face, whole := parseWhole(line.cell(g.faces))
		if !whole || slices.ContainsFunc(line.filled(), func(cell string) bool { _, ok := parseCount(cell); return !ok && !isGap(cell) }) {
			return nil
		}
		if count(line.cells, hasDigit) < 2 {
			bare++
		}
		faces = append(faces, face)
	}
	if g.listed = dieWith(faces); len(faces) == r.options.Die.Sides() && countsUp(faces, 1) {
		g.listed = r.options.Die
	}
	// Under an everyday heading, numbers that count up are more often months or ids than faces.
	name := normalise(s.header.cell(g.faces))
	doubtful := len(s.header.cells) > 0 && found.at(faceColumn) < 0 || name == "number" || name == "value"
	if g.listed == 0 || 4*bare > len(faces) || isIndexHeading(name) || doubtful && !g.isGiven() {
		return nil
	}
	// "Roll" numbers the throws if it does not go through the faces of the die that was thrown.
	largest := chatlog.Size(0)
	for _, heading := range s.header.cells {
		largest = max(largest, readThrow(heading).size())
	}
	if thrown := cmp.Or(largest, r.given(), g.listed); strings.HasPrefix(name, "roll") && thrown != g.listed {
		return nil
	}
	return g
}

func isIndexHeading(heading string) bool {
	return slices.Contains([]string{"#", "n", "no", "nr", "id", "index", "trial", "throw", "toss", "attempt", "round", "turn", "roll#", "rollno", "rollnum", "rollnumber"}, normalise(heading))
}

// couldBeThrows reports whether the faces could as well number the rows, with a throw in every other cell.
func (g *grid) couldBeThrows(s sample) bool {
	if name := normalise(g.header.cell(g.faces)); slices.Contains(headings[faceColumn], name) && !strings.HasPrefix(name, "roll") && name != "number" {
		return false
	}
	return !slices.ContainsFunc(s.rows, func(line row) bool {
		return slices.ContainsFunc(line.filled(), func(cell string) bool { face, _ := parseCount(cell); return !g.listed.Has(face) })
	})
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
		if column == g.faces || isGap(cell) {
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
	found := readHeader(lead)
	ofPeople := found.at(speakerColumn) >= 0 && (size == 6 || size == 20)
	if lead.text() != "" && size != r.given() && found.at(faceColumn) < 0 && !ofPeople &&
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
		entry, err := a.readCount(line, "1", strings.TrimRight(line.cell(a.start+i), "-–—"))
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

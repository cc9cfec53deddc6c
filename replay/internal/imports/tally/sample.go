package tally

import (
	"slices"
	"strings"

	"github.com/skald-journal/skald/replay/internal/imports/chatlog"
)

// A sample is a header and the first rows under it. What a column holds says more than its heading.
type sample struct {
	header row
	rows   []row
}

// maxColumns bounds how many of a sheet's columns are looked into.
const maxColumns = 1_000

func newSample(header row, rows []row) sample {
	return sample{header, slices.DeleteFunc(slices.Clone(rows), func(line row) bool {
		return line.isComment() || isTotalsLabel(line.filled()[0]) || slices.Equal(line.cells, header.cells) || decoration.MatchString(line.text())
	})}
}

// where returns the columns whose normalised headings pass a test.
func (s sample) where(test func(column int, name string) bool) (found []int) {
	for column, heading := range s.header.cells[:min(len(s.header.cells), maxColumns)] {
		if test(column, normalise(heading)) {
			found = append(found, column)
		}
	}
	return found
}

// headed returns the columns with any of these names, in the order of the names.
func (s sample) headed(names ...string) (found []int) {
	for _, wanted := range names {
		found = append(found, s.where(func(_ int, name string) bool { return name == wanted })...)
	}
	return found
}

// values returns a column's cells, without the gaps.
func (s sample) values(column int) (cells []string) {
	for _, line := range s.rows {
		if cell := line.cell(column); !isGap(cell) {
			cells = append(cells, cell)
		}
	}
	return cells
}

func count(cells []string, test func(string) bool) (passed int) {
	for _, cell := range cells {
		if test(cell) {
			passed++
		}
	}
	return passed
}

// mostly reports whether at least half of a column's values pass a test, and one does.
func (s sample) mostly(column int, test func(string) bool) bool {
	cells := s.values(column)
	return len(cells) > 0 && 2*count(cells, test) >= len(cells)
}

// mostlyShows reports whether four in five of a column's numbers are faces of a die.
func (s sample) mostlyShows(column int, size chatlog.Size) bool {
	var faces []string
	for _, cell := range s.values(column) {
		_, cell = splitCell(cell)
		faces = append(faces, splitFaces(cell, false)...)
	}
	return len(faces) > 0 && 5*count(faces, func(cell string) bool { face, whole := parseWhole(cell); return whole && canShow(size, face) }) >= 4*len(faces)
}

func (s sample) repeats(column int) bool {
	cells := s.values(column)
	slices.Sort(cells)
	return len(cells) > len(slices.Compact(cells))
}

// isIndex reports whether a column numbers the rows, perhaps starting again for each die.
func (s sample) isIndex(column int) bool {
	cells := s.values(column)
	if len(cells) == 0 || count(cells, isWhole) < len(cells) {
		return false
	}
	first, _ := parseWhole(cells[0])
	up, down, restarts, last := 0, 0, 0, first
	for _, cell := range cells[1:] {
		number, _ := parseWhole(cell)
		switch number {
		case last + 1:
			up++
		case last - 1:
			down++
		case first:
			restarts++
		}
		last = number
	}
	steps := len(cells) - 1
	return steps >= 4 && 5*max(up, down) >= 4*steps || (first == 0 || first == 1) && up+restarts == steps && up >= 2*restarts
}

// holdsFaces reports whether a cell could be faces of the given die or of any common one.
func holdsFaces(cell string, given chatlog.Size) bool {
	_, cell = splitCell(cell)
	return !slices.ContainsFunc(splitFaces(cell, strings.LastIndex(cell, "+") > 0), func(written string) bool {
		face, whole := parseWhole(written)
		return written != "?" && (!whole || face < -1 || face > max(100, given.Sides()))
	})
}

// fitDie reports whether numbers that nothing else marks as faces look like throws of a die:
// all but the odd slip are its faces, and if there are many, some are high ones.
func fitDie(cells []string, size chatlog.Size) bool {
	highest := size.Lowest()
	fit := count(cells, func(cell string) bool {
		face, whole := parseWhole(cell)
		if whole = whole && canShow(size, face); whole {
			highest = max(highest, face)
		}
		return whole
	})
	// A stray word is a slip however few the numbers, and a stray number only among many.
	numbers := count(cells, isWhole)
	return size != 0 && fit > 0 && 20*fit >= 19*numbers && len(cells)-numbers <= (fit+18)/20 && (fit < 20 || 2*(highest-size.Lowest()+1) > size.Sides())
}

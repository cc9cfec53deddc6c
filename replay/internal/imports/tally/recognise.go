package tally

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/skald-journal/skald/replay/internal/imports/chatlog"
)

var (
	errUnsure = chatlog.Refuse(chatlog.Unknown, "the file's format is unknown: nothing marks its numbers as throws of dice; "+
		"if they are, head their column \"Face\", or each die's column like \"Red d6\", and give the die's size, as in --die d6")
	errCountsOrThrows = chatlog.Refuse(chatlog.Ambiguous, "the column that counts up from 1 may list a die's faces, with how often each fell, or may only number the throws; "+
		"head it \"Face\" or \"#\"")
	errOnlyTotals = chatlog.Refuse(chatlog.Ambiguous, "this sheet has totals but no column of faces; if they are unmodified throws, head the column \"Face\" or \"Natural\"")
)

// maxTitles is how many lines, other than comments, may stand above data that has no known header.
const maxTitles = 8

// recognise finds the layout, how many rows stand above it, and its first row of data.
func (r *reader) recognise(head []row) (sheet layout, above, start int) {
	known, first := findHeader(head)
	for _, at := range headerRows(head, known, first) {
		r.findNamedDie(head[:at])
		s := newSample(head[at], head[at+1:])
		if grid := newGrid(r, s); grid != nil && grid.couldBeThrows(s) {
			r.doubt = errCountsOrThrows
			return nil, 0, 0
		} else if grid != nil {
			return grid, at, at + 1
		}
		// A heading such as "Red d6" or "Results" that stands alone is the title of a list.
		if at != known && len(s.header.filled()) < 2 {
			continue
		}
		if p := newPlan(s, r.given(), speaksOfDice(head[:at]...)); r.isTally(&p, s, head[:at]) {
			return newTable(r, s, p, first), at, at + 1
		}
	}
	titles := 0
	for at, line := range head {
		if line.isComment() {
			continue
		}
		r.findNamedDie(head[:at])
		headed := slices.ContainsFunc(head[:at], func(line row) bool { return !line.isComment() && len(line.filled()) > 1 })
		if grid := newGrid(r, newSample(row{}, head[at:])); grid != nil && (!headed || grid.isGiven() && !isIndexHeading(head[at-1].cell(0))) {
			return grid, at, at
		}
		if across := newAcross(r, newSample(line, head[at+1:])); across != nil {
			return across, at, at + 1
		}
		if list := newFaceList(r, head[at:], titles, headed); list != nil {
			return list, at, at
		}
		if titles++; titles > maxTitles || count(line.cells, isWhole) > 1 || holdsFaces(faceIn(line), 0) && hasDigit(line.text()) {
			break
		}
	}
	return nil, 0, 0
}

// headerRows returns the rows to try as the header: the one with the most known
// headings, after the one just above the numbers if the first may be only a title.
func headerRows(head []row, known int, found columns) (rows []int) {
	last, titles := -1, 0
	for at, line := range head {
		if line.isComment() || decoration.MatchString(line.text()) {
			continue
		}
		if last >= 0 && slices.ContainsFunc(line.cells, func(cell string) bool { return !isGap(cell) && holdsFaces(cell, 0) }) {
			if last > known && found.found() <= 1 && count(head[last].cells, isWhole) == 0 {
				rows = append(rows, last)
			}
			break
		}
		if last, titles = at, titles+1; titles > maxTitles {
			break
		}
	}
	// "d6, 4" is a throw and no header, and nor is a "d6" in the middle of a list.
	if known >= 0 && (found.size == 0 || count(head[known].cells, isWhole) == 0 && (known == 0 || !isWhole(head[known-1].text()) || found.found() > 1)) {
		rows = append(rows, known)
	}
	return rows
}

var (
	// everyday are the names for a face that sheets of anything else have too.
	everyday  = []string{"result", "results", "value", "side", "number", "outcome", "raw", "facevalue"}
	diceWords = regexp.MustCompile(`(?i)(?:\b|_)(?:dice|die|d(?:4|6|8|10|12|20|100)|roll(?:s|ed|er)?|throws?|crit|dc)(?:\b|_)`)
)

// speaksOfDice reports whether a header or the titles above it have a word that only dice would put there.
func speaksOfDice(lines ...row) bool {
	return slices.ContainsFunc(lines, func(line row) bool {
		return diceWords.MatchString(otherDice.ReplaceAllString(line.text(), ""))
	})
}

// isTally reports whether a table is of dice. The less its words say so, the better its numbers must fit.
func (r *reader) isTally(p *plan, s sample, above []row) bool {
	face, foreign := p.at(faceColumn), len(p.foreign(s))
	ofDice := speaksOfDice(append(slices.Clip(above), s.header)...) || len(p.modifiers) > 0 && foreign == 0
	// A list of weapons has dice in it too, but under no heading of a tally's.
	namesDice := slices.ContainsFunc(p.dice, func(column int) bool {
		return (ofDice || column == p.sides || slices.Contains(p.index[:], column+1) || foreign == 0 && len(s.headed("result")) > 0) &&
			s.mostly(column, func(cell string) bool { return readDie(cell).size() != 0 })
	})
	// A register of pupils, or a table to roll on, goes through its numbers once.
	listsOnce := func(column int) bool {
		return p.at(countColumn) < 0 && foreign > 0 && len(s.rows) > 2 && s.isIndex(column) && !s.repeats(column)
	}
	switch {
	case len(p.spread) == 1 && listsOnce(p.spread[0].column):
		return false
	case len(p.spread) > 0:
		return slices.ContainsFunc(p.spread, func(die spreadDie) bool { return 2*len(s.values(die.column)) >= len(s.rows) }) ||
			foreign == 0 && !slices.ContainsFunc(s.rows, func(line row) bool { return count(line.cells, isWhole) == 0 })
	case face < 0 && s.mostly(p.at(totalColumn), isWhole) && (ofDice || foreign == 0):
		r.doubt = errOnlyTotals
		return false
	case face < 0:
		if faces := slices.DeleteFunc(p.foreign(s), func(column int) bool { return !s.mostlyShows(column, cmp.Or(r.given(), 20)) }); len(faces) > 1 {
			r.doubt = errUnsure
		}
		return false
	case len(s.rows) == 0, namesDice && (!p.vague || s.mostly(face, hasDigit)), p.at(rollIDColumn) >= 0 && !p.vague:
		return true
	case len(s.values(face)) == 0:
		return !p.vague && foreign < p.found() && p.found() > 1
	}
	// Under a line of prose or code that happens to be a heading, most lines have no such column at all.
	shaped := slices.DeleteFunc(slices.Clone(s.rows), func(line row) bool { return line.cell(face) == "" && len(line.filled()) == 1 })
	if !s.mostly(face, func(cell string) bool { return holdsFaces(cell, max(r.given(), p.size)) }) || 2*len(shaped) < len(s.rows) || listsOnce(face) {
		return false
	}
	if !r.numbersConvince(p, s, ofDice, foreign) {
		r.doubt = errUnsure
		return false
	}
	return true
}

// numbersConvince weighs a column of small numbers against the columns beside it that mean nothing to a tally.
func (r *reader) numbersConvince(p *plan, s sample, ofDice bool, foreign int) bool {
	face := p.at(faceColumn)
	ofPlay := slices.ContainsFunc(s.headed("character", "player", "pc", "check", "skill"), p.uses)
	fit := s.mostlyShows(face, cmp.Or(r.given(), 20))
	switch {
	case p.size != 0 || len(p.modifiers) > 0 && (ofDice || ofPlay):
		return true
	case ofDice || !slices.Contains(everyday, normalise(s.header.cell(face))):
		return foreign == 0 || fit || !p.vague && foreign < p.found()
	case p.at(countColumn) >= 0:
		return foreign == 0
	case ofPlay:
		return foreign < p.found() && fit
	}
	return foreign == 0 && r.given() != 0 && fit && (len(p.dice) == 0 || p.sides >= 0 || p.set >= 0)
}

func hasDigit(cell string) bool { return strings.ContainsAny(cell, "0123456789") }

var dieMention = regexp.MustCompile(`(?i)\b1?(d\d+)\b`)

func (r *reader) findNamedDie(above []row) {
	mentioned := map[chatlog.Size]bool{}
	for _, line := range above {
		for _, match := range dieMention.FindAllStringSubmatch(line.text(), -1) {
			r.named, _ = chatlog.ParseSize(match[1])
			mentioned[r.named] = true
		}
	}
	if len(mentioned) != 1 {
		r.named, _ = chatlog.ParseSize(dieMention.FindString(r.sheet))
	}
}

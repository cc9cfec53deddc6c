package tally

import (
	"regexp"
	"slices"
	"strings"

	"github.com/skald-journal/skald/replay/internal/imports/chatlog"
)

var (
	errUnsure = chatlog.Refuse(chatlog.Unknown, "the file's format is unknown: nothing marks its numbers as throws of dice; "+
		"if they are, head their column \"Face\", or each die's column like \"Red d6\", or give the size as in --die d6")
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
		if grid := newGrid(r, s); grid != nil {
			return grid, at, at + 1
		}
		// A heading such as "Red d6" or "Results" that stands alone is the title of a list.
		if at != known && len(s.header.filled()) < 2 {
			continue
		}
		if p := newPlan(s, r.given()); r.isTally(&p, s, head[:at]) {
			return newTable(r, s, p, first), at, at + 1
		}
	}
	titles := 0
	for at, line := range head {
		if line.isComment() {
			continue
		}
		r.findNamedDie(head[:at])
		// Numbers that count up under unknown headings are more often months or ids than faces.
		headed := slices.ContainsFunc(head[:at], func(line row) bool { return !line.isComment() && len(line.filled()) > 1 })
		if grid := newGrid(r, newSample(row{}, head[at:])); grid != nil && (!headed || grid.isGiven()) {
			return grid, at, at
		}
		if across := newAcross(r, newSample(line, head[at+1:])); across != nil {
			return across, at, at + 1
		}
		if list := newFaceList(r, head[at:], titles, headed); list != nil {
			return list, at, at
		}
		if titles++; titles > maxTitles || count(line.cells, isWhole) > 1 {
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
	if known >= 0 {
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
	return slices.ContainsFunc(lines, func(line row) bool { return diceWords.MatchString(line.text()) })
}

// isTally reports whether a table is of dice. The less its words say so, the better its numbers must fit.
func (r *reader) isTally(p *plan, s sample, above []row) bool {
	face, foreign := p.at(faceColumn), len(p.foreign(s))
	namesDice := slices.ContainsFunc(p.dice, func(column int) bool {
		return s.mostly(column, func(cell string) bool { return readDie(cell).size() != 0 })
	})
	ofDice := namesDice || speaksOfDice(append(slices.Clip(above), s.header)...) || len(p.modifiers) > 0 && foreign == 0
	switch {
	case len(p.spread) > 0:
		return slices.ContainsFunc(p.spread, func(die spreadDie) bool { return 2*len(s.values(die.column)) >= len(s.rows) }) ||
			foreign == 0 && !slices.ContainsFunc(s.rows, func(line row) bool { return count(line.cells, isWhole) == 0 })
	case face < 0 && s.mostly(p.at(totalColumn), isWhole) && (ofDice || foreign == 0):
		r.doubt = errOnlyTotals
		return false
	case face < 0:
		if foreign > 1 && !slices.ContainsFunc(p.foreign(s), func(column int) bool { return !fitDie(s.values(column), 20) && !fitDie(s.values(column), 6) }) {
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
	if !s.mostly(face, func(cell string) bool { return holdsFaces(cell, max(r.given(), p.size)) }) || 2*len(shaped) < len(s.rows) {
		return false
	}
	counts := p.at(countColumn) >= 0
	switch {
	case p.vague && !counts && foreign > 0 && len(s.rows) > 2 && s.isIndex(face):
	case ofDice, !slices.Contains(everyday, normalise(s.header.cell(face))):
		return true
	case foreign == 0 && (counts || fitDie(s.values(face), r.given())):
		return true
	case foreign <= 1 && slices.ContainsFunc(s.headed("character", "player", "pc", "check", "skill"), p.uses) && (r.given() == 0 && foreign == 0 || fitDie(s.values(face), r.given())):
		return true
	}
	r.doubt = errUnsure
	return false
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

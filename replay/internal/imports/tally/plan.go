package tally

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/skald-journal/skald/replay/internal/imports/chatlog"
)

// A plan says how to read a table, going by its headings and by what is under them.
type plan struct {
	columns
	// dice are the columns that may say what a row threw, and sides the one in which a bare number does.
	dice  []int
	sides int
	// handful is the column of how many dice were thrown, and set that of which die or set it was.
	handful, set int
	modifiers    []int
	// spread holds the columns of faces, if there is one for each die.
	spread []spreadDie
	// spills is set if a row's faces may run on past the last heading.
	spills bool
	// throws remembers labels, of which a long sheet has few.
	throws map[string]throw
}

type spreadDie struct {
	column int
	// size is zero if the heading does not say.
	size    chatlog.Size
	heading throw
}

var (
	modifierHeading = regexp.MustCompile(`^\w*(?:modifiers?|bonus|bonuses)$|^(?:total|roll|skill|ability|stat|attack)?mods?$|^(?:prof|proficiency|penalty|plus|adjustment)$`)
	setHeading      = regexp.MustCompile(`^(?:die|dice)?(?:set|setname|colou?r|brand|material)$|^(?:die|dice)(?:id|name|label|used)$|^which(?:die|dice)$`)
	handfulHeading  = regexp.MustCompile(`^(?:n|#|no|num|number)(?:of)?dice$|^(?:dicecount|qty|quantity)$`)
	sidesHeading    = regexp.MustCompile(`^(?:n|#|no|num|number|die|dice)?(?:of)?sides$|^(?:die|dice)(?:size|type)$`)
	// oneOfSeveral matches "Die 2", "Roll B" and "Red die".
	oneOfSeveral = regexp.MustCompile(`(?i)^(?:die|dice|roll|throw|face)(?:[ ._#-]*\d+|[ ._-]+[a-z])$|^\w+[ ._-]+die$|^(?:first|second|third|\d\w\w)[ ._-]+(?:roll|throw|dice)$`)
	notAFace     = regexp.MustCompile(`total|sum|mod|bonus|count|freq|average|avg|mean|expected`)
)

func firstOf(columns []int) int {
	if len(columns) == 0 {
		return -1
	}
	return columns[0]
}

func (p *plan) put(wanted role, column int) { p.index[wanted] = column + 1 }

// uses reports whether the plan has a meaning for a column.
func (p *plan) uses(column int) bool {
	return slices.Contains(p.index[:], column+1) || slices.Contains(p.dice, column) || column == p.handful || column == p.set ||
		slices.ContainsFunc(p.spread, func(die spreadDie) bool { return die.column == column })
}

// foreign returns the columns that mean nothing to a tally.
func (p *plan) foreign(s sample) []int {
	return s.where(func(column int, name string) bool {
		return name != "" && !p.uses(column) && !slices.Contains(p.modifiers, column) && !s.isIndex(column)
	})
}

// newPlan reads a sample. Titled is set if the lines above it speak of dice.
func newPlan(s sample, given chatlog.Size, titled bool) plan {
	matching := func(heading *regexp.Regexp) []int {
		return s.where(func(_ int, name string) bool { return heading.MatchString(name) })
	}
	p := plan{throws: map[string]throw{}, columns: readHeader(s.header), modifiers: matching(modifierHeading), set: firstOf(matching(setHeading)),
		sides: firstOf(matching(sidesHeading)), handful: firstOf(matching(handfulHeading))}
	if p.at(rollIDColumn) < 0 || p.vague {
		p.findFaces(s, given)
		p.findSpread(s, given, titled)
	}
	p.findDice(s)
	// Counts list each face once, so beside faces that repeat, "N" or "Throws" only numbers the rows.
	if face := p.at(faceColumn); len(s.rows) >= 4 && s.isIndex(p.at(countColumn)) && s.repeats(face) && !s.isIndex(face) {
		p.put(countColumn, -1)
	}
	return p
}

// findFaces chooses among vague headings, as in "Roll, Result": the one may number the rows or
// name the dice, and the other may be a total or "hit".
func (p *plan) findFaces(s sample, given chatlog.Size) {
	p.spills = p.at(faceColumn) == len(s.header.cells)-1 && p.at(countColumn) < 0 && !s.isIndex(p.at(faceColumn))
	if !p.vague || p.at(countColumn) >= 0 && !s.isIndex(p.at(countColumn)) {
		return
	}
	usable := func(names ...string) int {
		return firstOf(slices.DeleteFunc(s.headed(names...), func(column int) bool {
			return s.isIndex(column) && column != p.at(faceColumn) || !s.mostly(column, func(cell string) bool { return holdsFaces(cell, given) })
		}))
	}
	result, rolled := usable("result", "rollresult", "outcome"), usable("rolled", "roll", "rolls", "faces", "results", "throw")
	if rolled >= 0 && rolled != p.at(faceColumn) && (result >= 0 || usable("value") < 0) {
		p.put(faceColumn, rolled)
		if p.spills = false; p.at(totalColumn) < 0 {
			p.put(totalColumn, result)
		}
	}
}

// findSpread looks for a column for each die, whose heading says so or whose numbers fit the given die.
func (p *plan) findSpread(s sample, given chatlog.Size, titled bool) {
	face := p.at(faceColumn)
	if p.at(countColumn) >= 0 && !s.isIndex(p.at(countColumn)) || !p.vague && p.size == 0 && !sizedHeading.MatchString(normalise(s.header.cell(face))) {
		return
	}
	// After a d1, a d2 is the second die.
	numbered, hasTens := len(s.headed("d1")) > 0, slices.ContainsFunc(s.header.cells, tensDie.MatchString)
	var spread []spreadDie
	for _, column := range s.where(func(_ int, name string) bool { return !notAFace.MatchString(name) }) {
		heading := s.header.cell(column)
		die := spreadDie{column: column, heading: readThrow(heading)}
		die.size = die.heading.size()
		_, fallen := splitCell(heading)
		switch name := normalise(heading); {
		case fallen != heading && holdsFaces(fallen, 0):
		case len(s.values(column)) > 0 && !s.mostly(column, func(cell string) bool { return holdsFaces(cell, max(given, die.size)) }):
		case numbered && sizedHeading.MatchString(name):
			spread = append(spread, spreadDie{column: column})
		case hasTens && (name == "units" || name == "ones"):
			spread = append(spread, spreadDie{column, 10, one(10)})
		case die.size != 0 || oneOfSeveral.MatchString(heading):
			spread = append(spread, die)
		}
	}
	if len(spread) == 0 && (face < 0 || s.isIndex(face)) && p.at(speakerColumn) < 0 {
		for _, column := range p.foreign(s) {
			switch cells := s.values(column); {
			case fitDie(cells, given):
				spread = append(spread, spreadDie{column: column})
			case len(cells) > 0 && (!titled || s.mostly(column, isWhole)):
				return
			}
		}
	}
	if len(spread) == 0 || len(spread) == 1 && spread[0].size == 0 {
		return
	}
	if result := firstOf(s.headed("result", "rollresult")); p.at(totalColumn) < 0 && s.mostly(result, isWhole) && !s.isIndex(result) {
		p.put(totalColumn, result)
	}
	p.put(faceColumn, -1)
	p.put(countColumn, -1)
	p.spread, p.size, p.vague, p.spills = spread, 0, false, false
}

// findDice finds the columns that say which die it was, whatever their headings.
func (p *plan) findDice(s sample) {
	named, bare := p.at(dieColumn), func(column int) bool { return s.mostly(column, isWhole) }
	others := s.where(func(column int, _ string) bool {
		return column != p.at(faceColumn) && column != p.at(notesColumn) && column != p.at(sessionColumn) && s.mostly(column, func(cell string) bool {
			size := readThrow(cell).size()
			return size == chatlog.Fate || slices.Contains(commonSizes, size.Sides())
		})
	})
	if p.sides < 0 {
		p.sides = firstOf(slices.DeleteFunc(s.headed("size", "die", "dice"), func(column int) bool {
			// There is no d1, so such numbers tell one die from another, and a "Size" may be a shoe's.
			cells := s.values(column)
			sizes := count(cells, func(cell string) bool { sides, _ := parseWhole(cell); return slices.Contains(commonSizes, sides) })
			return slices.Contains(cells, "1") || len(others) > 0 && !slices.Contains(others, column) || count(cells, isWhole) == 0 ||
				normalise(s.header.cell(column)) == "size" && 5*sizes < 4*count(cells, isWhole)
		}))
	}
	if dice := firstOf(s.headed("dice")); p.sides >= 0 && dice != p.sides && bare(dice) {
		p.handful = dice
	}
	p.dice = slices.DeleteFunc(slices.Concat([]int{p.sides, named, p.at(formulaColumn)}, others), func(column int) bool { return column < 0 })
	if p.set < 0 {
		p.set = firstOf(slices.DeleteFunc(s.headed("die", "dice"), func(column int) bool {
			return column == p.sides || column == p.handful || s.mostly(column, func(cell string) bool { return readDie(cell).size() != 0 })
		}))
	}
	if p.at(rollIDColumn) >= 0 || p.at(speakerColumn) >= 0 {
		p.set = -1
	}
}

func (p *plan) throwIn(label string) throw {
	const remembered = 1_000
	thrown, known := p.throws[label]
	if !known {
		if thrown = readDie(label); len(p.throws) < remembered {
			p.throws[label] = thrown
		}
	}
	return thrown
}

// rowThrow returns what a row says was thrown, and in which words.
func (p *plan) rowThrow(line row) (thrown throw, label string) {
	if label, _ = splitCell(line.cell(p.at(faceColumn))); label != "" {
		return readThrow(label), label
	}
	for _, column := range p.dice {
		label = line.cell(column)
		if sides, whole := parseWhole(label); whole && column == p.sides {
			label = "d" + strconv.Itoa(sides)
		}
		if thrown = p.throwIn(label); thrown.size() == 0 {
			continue
		}
		if handful, _ := parseWhole(line.cell(p.handful)); handful > 1 && len(thrown.sizes) == 1 && strings.IndexAny(label, "dD") == 0 {
			label = strconv.Itoa(handful) + label
			thrown = readThrow(label)
		}
		// "Die" may give the size of what "Formula" adds to.
		if formula := p.throwIn(line.cell(p.at(formulaColumn))); p.at(rollIDColumn) < 0 && p.vague && formula.size() == thrown.size() {
			thrown.modified = thrown.modified || formula.modified
		}
		return thrown, label
	}
	if p.size != 0 {
		return one(p.size), ""
	}
	return throw{}, ""
}

// holdsTotals reports whether a vague column beside a modifier has had it added. The
// numbers decide, if they fit the dice in only one way, and otherwise the headings.
func (p *plan) holdsTotals(s sample, given chatlog.Size) bool {
	evidence := 0
	for _, line := range s.rows {
		size := given
		if thrown, _ := p.rowThrow(line); len(thrown.sizes) > 1 {
			continue
		} else if thrown.size() != 0 {
			size = thrown.size()
		}
		written, whole := parseWhole(line.cell(p.at(faceColumn)))
		modifier, _ := parseWhole(line.cell(p.modifiers[0]))
		total, hasTotal := parseWhole(line.cell(p.at(totalColumn)))
		switch asFace, asTotal := size.Has(written), size.Has(written-modifier); {
		case !whole || modifier == 0:
		case hasTotal && total == written+modifier, asFace && !asTotal:
			evidence--
		case hasTotal && total == written, asTotal && !asFace:
			evidence++
		}
	}
	name := normalise(s.header.cell(p.at(faceColumn)))
	return evidence > 0 || evidence == 0 && p.at(totalColumn) < 0 && !slices.Contains([]string{"roll", "rolls", "rolled", "faces", "throw", "side"}, name)
}

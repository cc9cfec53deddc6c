package tally

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/skald-journal/skald/replay/internal/imports/chatlog"
)

func (t *table) newRoll(line row) chatlog.Roll {
	roll := chatlog.Roll{For: t.get(line, purposeColumn), Formula: t.get(line, formulaColumn), Total: parseNumber(t.get(line, totalColumn))}
	if slices.Contains(t.dice, t.at(purposeColumn)) && t.throwIn(roll.For).size() != 0 && !t.throwIn(roll.For).named {
		roll.For = ""
	}
	if total := t.get(line, totalColumn); total != "" && roll.Total == nil {
		t.log.Skip("totals that are not numbers; the roll is kept", t.where(line)+": "+total)
	}
	return roll
}

func (t *table) message(line row, speaker string, roll chatlog.Roll) chatlog.Message {
	for i := range roll.Dice {
		roll.Dice[i].Dropped = isYes(t.get(line, droppedColumn))
	}
	t.log.Format = FormatRolls
	return chatlog.Message{
		Kind:    chatlog.Card,
		Speaker: speaker,
		Session: chatlog.Label(t.get(line, sessionColumn)),
		Secret:  isYes(t.get(line, secretColumn)),
		Text:    t.get(line, notesColumn),
		Rolls:   []chatlog.Roll{roll},
	}
}

func (t *table) takeRoll(line row) error {
	roll := t.newRoll(line)
	thrown, label := t.rowThrow(line)
	roll.Formula = cmp.Or(roll.Formula, label)
	if err := t.readFaces(line, thrown, &roll); err != nil {
		return err
	}
	message, id := t.message(line, t.who(line, thrown, label), roll), t.identify(line, thrown.size())
	if t.first.at(faceColumn) < 0 {
		id = identityOf(message)
	}
	previous := t.rollID
	if t.rollID = t.get(line, rollIDColumn); t.rollID != "" && t.rollID == previous {
		last := len(t.sources) - 1
		whole := &t.log.Messages[last].Rolls[0]
		whole.Dice, t.sources[last].dice = append(whole.Dice, roll.Dice...), append(t.sources[last].dice, id.dice...)
		return nil
	}
	exact := t.rollID != "" && t.at(secretColumn) >= 0
	return t.addRow(line, message, source{identity: id, stamp: t.readStamp(line), label: label, person: t.at(speakerColumn) >= 0, exact: exact})
}

// takeSpread reads a row with a column for each die. They are one roll if the row has
// a total or says who rolled, and otherwise each column is the record of its own die.
func (t *table) takeSpread(line row, spread []spreadDie) error {
	together := t.at(totalColumn) >= 0 || t.at(speakerColumn) >= 0 || len(t.spread) == 1
	thrown, label := t.rowThrow(line)
	when, notes := t.readStamp(line), t.get(line, notesColumn)
	// The first release read one column, and that one's roll keeps the id.
	heir := max(slices.IndexFunc(spread, func(die spreadDie) bool { return die.column == t.first.at(faceColumn) }), 0)
	groups := slices.Collect(slices.Chunk(spread, 1))
	if together {
		groups, heir = [][]spreadDie{spread}, 0
	}
	for i, dice := range groups {
		roll := t.newRoll(line)
		if err := t.readSpread(line, dice, thrown, &roll); err != nil {
			return err
		}
		heading, speaker := t.header.cell(dice[0].column), t.who(line, thrown, label)
		if !together && (dice[0].size == 0 || dice[0].heading.named) {
			speaker = strings.TrimSpace(speaker + " " + heading)
		}
		if len(roll.Dice) == 0 && roll.Unrecorded == 0 && roll.Total == nil {
			continue
		}
		message := t.message(line, speaker, roll)
		from := source{identity: identityOf(message), stamp: when, label: heading, person: together}
		if i == heir && t.first.at(faceColumn) >= 0 {
			from.identity = t.identify(line, cmp.Or(dice[0].size, thrown.size()))
		}
		message.Text, notes, from.lone = notes, "", t.first.at(faceColumn) < 0 && isWhole(faceIn(line))
		if err := t.addRow(line, message, from); err != nil {
			return err
		}
	}
	return nil
}

func (t *table) readSpread(line row, dice []spreadDie, thrown throw, roll *chatlog.Roll) error {
	var terms []string
	for _, die := range dice {
		cell, its := line.cell(die.column), die.heading
		// Columns are seldom of one length, so a blank is no throw, unless there is no other.
		if cell == "" && (len(t.spread) > 1 || otherDice.MatchString(roll.For) && thrown.size() != 0) {
			continue
		}
		if die.size == 0 {
			its = one(thrown.size())
		}
		size, err := t.addFaces(line, cell, its, its.modified, roll)
		if err != nil {
			return err
		}
		terms = append(terms, size.String())
	}
	roll.Formula = cmp.Or(roll.Formula, strings.Join(terms, "+"))
	return nil
}

// otherDice matches rolls that are made with other dice than a game's main one.
var otherDice = regexp.MustCompile(`(?i)damage|healing|hit dice`)

func (t *table) readFaces(line row, thrown throw, roll *chatlog.Roll) error {
	_, cell := splitCell(t.get(line, faceColumn))
	if rest := (row{cells: line.cells[min(len(t.header.cells), len(line.cells)):]}).filled(); t.spills && len(rest) > 0 && count(rest, isWhole) == len(rest) {
		cell += "," + strings.Join(rest, ",")
	}
	// With a roll's dice in rows of their own, a row that names none has none.
	sumOnly := t.get(line, dieColumn) == "" && t.at(rollIDColumn) >= 0 || thrown.size() == 0 && otherDice.MatchString(roll.For)
	if cell == "" && sumOnly {
		t.log.Skip("rolls of other dice, such as damage, with a total but no face; the total is kept", t.where(line))
		return nil
	}
	isTotal := thrown.modified && t.vague
	if total, whole := parseWhole(cell); whole && t.totals {
		written := line.cell(t.modifiers[0])
		modifier, plain := parseWhole(strings.ReplaceAll(written, " ", ""))
		roll.Total = cmp.Or(roll.Total, new(float64(total)))
		// One of several modifiers may include another, and damage is seldom of the main die.
		isTotal = isTotal || len(thrown.sizes) > 1 || sumOnly || len(t.modifiers) > 1 || !plain && strings.Trim(written, "-–—") != ""
		if !isTotal {
			cell = strconv.Itoa(total - modifier)
		}
	}
	size, err := t.addFaces(line, cell, thrown, isTotal, roll)
	if size != 0 {
		roll.Formula = cmp.Or(roll.Formula, size.String())
	}
	return err
}

// addFaces adds a cell's faces to a roll and returns their die, or else keeps the cell as its total.
func (t *table) addFaces(line row, cell string, thrown throw, isTotal bool, roll *chatlog.Roll) (size chatlog.Size, err error) {
	several := len(thrown.sizes) > 1
	faces := splitFaces(cell, several)
	listed := several && len(faces) == len(thrown.sizes)
	if !listed && (isTotal || several && len(faces) != thrown.lead) {
		roll.Total = cmp.Or(roll.Total, parseNumber(cell))
		t.log.Skip(chatlog.TotalAlone, t.where(line))
		return thrown.size(), nil
	}
	if size = thrown.size(); size == 0 {
		if size, err = t.defaultDie(); err != nil {
			return 0, err
		}
	}
	if len(line.filled()) == 1 {
		if err := t.checkSameDie(line, cell, size); err != nil {
			return 0, err
		}
	}
	for i, written := range faces {
		if listed {
			t.addFace(roll, line, written, thrown.sizes[i])
		} else {
			t.addFace(roll, line, written, size)
		}
	}
	return size, nil
}

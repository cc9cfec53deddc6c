package tally

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/skald-journal/skald/replay/internal/imports/chatlog"
	"github.com/skald-journal/skald/replay/internal/imports/stamp"
)

// A table has a header that names its columns, and a roll or a count in each row.
type table struct {
	*reader
	columns columns
	header  row
	// unsized holds the counts whose die only the list of faces can tell.
	unsized []counted
	// rollID is that of the last row; rows that share one are dice of one roll.
	rollID string
}

func newTable(r *reader, header row, found columns) *table {
	var unused []string
	for i, name := range header.cells {
		if name != "" && !slices.Contains(found.index[:], i+1) {
			unused = append(unused, strconv.Quote(chatlog.Name(name)))
		}
	}
	if len(unused) > 0 {
		r.log.Warn("These columns were not imported: " + chatlog.Shorten(strings.Join(unused, ", "), 400) + ".")
	}
	return &table{reader: r, columns: found, header: header}
}

func (t *table) get(line row, wanted role) string { return line.cell(t.columns.at(wanted)) }

var decoration = regexp.MustCompile(`^(?:[-–—=_ ]|\([^()]*\)|\[[^\]]*\])+$`)

func (t *table) take(line row) error {
	switch first := line.filled()[0]; {
	case t.get(line, faceColumn) == t.get(t.header, faceColumn):
		t.log.Skip("repeats of the header", t.where(line))
	case decoration.MatchString(line.text()) && (len(line.filled()) > 1 || t.get(line, faceColumn) == ""):
		t.log.Skip("rows of dashes or units", t.where(line))
	case isTotalsLabel(first):
		t.log.Skip(totalsRow, t.where(line))
	case t.get(line, countColumn) != "":
		return t.takeCount(line)
	case t.columns.at(countColumn) >= 0 && t.columns.at(rollIDColumn) < 0:
		t.log.Skip("rows with no count", t.where(line))
	case len(line.filled()) == 1 && t.get(line, faceColumn) == "" && t.get(line, totalColumn) == "":
		t.log.Skip("rows that hold a note but no roll", t.where(line))
	default:
		return t.takeRoll(line)
	}
	return nil
}

func (t *table) takeCount(line row) error {
	entry, err := t.readCount(line, t.get(line, faceColumn), t.get(line, countColumn))
	if err != nil {
		return err
	}
	entry.speaker, entry.secret = t.get(line, speakerColumn), isYes(t.get(line, secretColumn))
	if size, _, _ := t.rowDie(line); size != 0 {
		return t.addCounts(size, []counted{entry})
	}
	if t.unsized = append(t.unsized, entry); len(t.unsized) > chatlog.MaxMessages {
		return chatlog.TooMany()
	}
	return nil
}

func (t *table) finish() error { return t.addCounts(0, t.unsized) }

var simpleDice = regexp.MustCompile(`(?i)^(\d{0,3}) ?d(\d+|f|%)(.*)$`)

// rowDie returns the die that a row or its column names, how many were
// thrown, and whether anything modifies them.
func (t *table) rowDie(line row) (size chatlog.Size, thrown int, modified bool) {
	named := t.get(line, dieColumn)
	if sides, whole := parseWhole(named); whole {
		size, _ = chatlog.SizeOf(float64(sides))
		return size, 1, false
	}
	match := simpleDice.FindStringSubmatch(cmp.Or(named, t.get(line, formulaColumn)))
	if match == nil {
		return t.columns.size, 1, false
	}
	size, _ = chatlog.ParseSize(match[2])
	thrown, _ = strconv.Atoi(match[1])
	return size, max(thrown, 1), match[3] != ""
}

func (t *table) takeRoll(line row) error {
	roll := chatlog.Roll{For: t.get(line, purposeColumn), Formula: t.get(line, formulaColumn), Total: parseNumber(t.get(line, totalColumn))}
	if total := t.get(line, totalColumn); total != "" && roll.Total == nil {
		t.log.Skip("totals that are not numbers; the roll is kept", t.where(line)+": "+total)
	}
	if err := t.readFaces(line, &roll); err != nil {
		return err
	}
	previous := t.rollID
	if t.rollID = t.get(line, rollIDColumn); t.rollID != "" && t.rollID == previous {
		whole := &t.log.Messages[len(t.log.Messages)-1].Rolls[0]
		whole.Dice = append(whole.Dice, roll.Dice...)
		return nil
	}
	t.log.Format = FormatRolls
	t.stamps, t.sheets = append(t.stamps, t.readStamp(line)), append(t.sheets, t.sheet)
	return t.log.Add(chatlog.Message{
		Kind:    chatlog.Card,
		Speaker: t.get(line, speakerColumn),
		Session: chatlog.Label(t.get(line, sessionColumn)),
		Secret:  isYes(t.get(line, secretColumn)),
		Text:    t.get(line, notesColumn),
		Rolls:   []chatlog.Roll{roll},
	})
}

// otherDice matches rolls that are made with other dice than a game's main one.
var otherDice = regexp.MustCompile(`(?i)damage|healing|hit dice`)

func (t *table) readFaces(line row, roll *chatlog.Roll) error {
	cell := t.get(line, faceColumn)
	size, thrown, modified := t.rowDie(line)
	named := t.get(line, dieColumn)
	if simpleDice.MatchString(named) {
		roll.Formula = cmp.Or(roll.Formula, named)
	}
	// With a roll's dice in rows of their own, a row that names none has none.
	sumOnly := named == "" && t.columns.at(rollIDColumn) >= 0 || size == 0 && otherDice.MatchString(roll.For)
	if cell == "" && sumOnly {
		t.log.Skip("rolls of other dice, such as damage, with a total but no face; the total is kept", t.where(line))
		return nil
	}
	faces := []string{cell}
	if thrown > 1 {
		faces = strings.FieldsFunc(cell, func(r rune) bool { return strings.ContainsRune(" ,;+/", r) })
	}
	if len(faces) != thrown || modified && t.columns.vague {
		roll.Total = cmp.Or(roll.Total, parseNumber(cell))
		t.log.Skip(chatlog.TotalAlone, t.where(line))
		return nil
	}
	if size == 0 {
		var err error
		if size, err = t.defaultDie(); err != nil {
			return err
		}
	}
	roll.Formula = cmp.Or(roll.Formula, size.String())
	for _, written := range faces {
		if face, ok := t.readFace(line, written, size); ok {
			roll.Dice = append(roll.Dice, chatlog.Die{Size: size, Face: int32(face), Dropped: isYes(t.get(line, droppedColumn))})
		} else {
			roll.Unrecorded = size
		}
	}
	return nil
}

// readFace reads a cell that should hold a face, and reports it if it does not.
func (r *reader) readFace(line row, cell string, size chatlog.Size) (int, bool) {
	face, whole := parseWhole(cell)
	switch {
	case whole && size.Has(face):
		return face, true
	case !strings.ContainsAny(cell, "0123456789"):
		r.log.Skip("faces that were not written down; they count as unrecorded", r.where(line))
	default:
		r.log.Skip("values that are not a face of the die; they count as unrecorded", r.where(line)+": "+cell)
	}
	return 0, false
}

// readCellTime reads a date or a time, which a spreadsheet may have saved as a number of days.
func readCellTime(cell string) stamp.Stamp {
	if written, ok := serialTime(strings.Replace(cell, ",", ".", 1), false); ok {
		cell = written
	}
	parsed, _ := stamp.Parse(cell)
	return parsed
}

func (t *table) readStamp(line row) stamp.Stamp {
	date := readCellTime(t.get(line, dateColumn))
	clock := readCellTime(t.get(line, timeColumn))
	switch {
	case clock.HasDate:
		return clock
	case date.HasDate && clock.HasClock:
		return clock.On(date)
	case date.HasDate:
		return date
	case date.Text != "" && !date.HasClock:
		t.log.Skip("dates that cannot be read; the roll is kept", t.where(line)+": "+date.Text)
	case date.Text != "" || clock.Text != "":
		t.log.Warn("Times with no date were not imported; the rolls keep their order.")
	}
	return stamp.Stamp{}
}

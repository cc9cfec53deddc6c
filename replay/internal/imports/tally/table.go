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
	plan
	header row
	// first are the columns by their headings alone, which is what ids are made from.
	first columns
	// totals is set if the column of faces has had the modifier added.
	totals bool
	// counts wait for the last row, since the faces listed may be what tells the die.
	counts, firstRead []counted
	// rollID is that of the last row; rows that share one are dice of one roll.
	rollID string
}

func newTable(r *reader, s sample, p plan, first columns) *table {
	t := &table{reader: r, plan: p, header: s.header, first: first}
	if p.vague && len(p.modifiers) > 0 && p.at(countColumn) < 0 {
		faces, modifier := quoted(s.header.cell(p.at(faceColumn))), quoted(s.header.cell(p.modifiers[0]))
		if t.totals = p.holdsTotals(s, r.given()); t.totals {
			r.log.Warn(faces + " was taken for a total that includes " + modifier + ". If it is the die's own face, head it \"Face\".")
		} else if p.at(totalColumn) < 0 {
			r.log.Warn(faces + " was taken for the die's own face, before " + modifier + ". If it includes that, add a column \"Face\".")
		}
	}
	var unused []string
	for i, name := range s.header.cells {
		if name != "" && (i >= maxColumns || !p.uses(i) && (!t.totals || !slices.Contains(p.modifiers, i))) {
			unused = append(unused, quoted(name))
		}
	}
	if len(unused) > 0 {
		r.log.Warn("These columns were not imported: " + chatlog.Shorten(strings.Join(unused, ", "), 400) + ".")
	}
	return t
}

func quoted(heading string) string { return strconv.Quote(chatlog.Name(heading)) }

func (t *table) get(line row, wanted role) string { return line.cell(t.at(wanted)) }

var decoration = regexp.MustCompile(`^(?:[-–—=_ ]|\([^()]*\)|\[[^\]]*\])+$`)

func (t *table) take(line row) error {
	if err := t.noteFirstCount(line); err != nil {
		return err
	}
	lead, faces := t.at(faceColumn), t.get(line, faceColumn)
	// A short row has no more dice than cells.
	spread := t.spread[:min(len(t.spread), len(line.cells))]
	for _, die := range slices.Backward(spread) {
		lead, faces = die.column, cmp.Or(line.cell(die.column), faces)
	}
	switch first := line.filled()[0]; {
	case line.cell(lead) == t.header.cell(lead):
		t.log.Skip("repeats of the header", t.where(line))
	case decoration.MatchString(line.text()) && (len(line.filled()) > 1 || faces == "") && !slices.ContainsFunc(splitFaces(faces, false), isWhole):
		t.log.Skip("rows of dashes or units", t.where(line))
	case isTotalsLabel(first):
		t.log.Skip(totalsRow, t.where(line))
	case t.get(line, countColumn) != "":
		return t.takeCount(line)
	case t.at(countColumn) >= 0 && t.at(rollIDColumn) < 0:
		t.log.Skip("rows with no count", t.where(line))
	case len(line.filled()) == 1 && faces == "" && t.get(line, totalColumn) == "":
		t.log.Skip("rows that hold a note but no roll", t.where(line))
	case len(t.spread) > 0:
		return t.takeSpread(line, spread)
	default:
		return t.takeRoll(line)
	}
	return nil
}

// who returns a row's speaker. In a sheet that names no people that is the die, so that each is audited.
func (t *table) who(line row, thrown throw, label string) string {
	if t.at(speakerColumn) >= 0 {
		return t.get(line, speakerColumn)
	}
	set := line.cell(t.set)
	if isWhole(set) {
		set = "Die " + set
	}
	if thrown.named && label != set {
		return strings.TrimSpace(set + " " + label)
	}
	return set
}

func (t *table) takeCount(line row) error {
	entry, err := t.readCount(line, t.get(line, faceColumn), t.get(line, countColumn))
	if err != nil {
		return err
	}
	thrown, label := t.rowThrow(line)
	if len(thrown.sizes) > 1 || thrown.modified && t.vague {
		return chatlog.Refuse(chatlog.Ambiguous, "%s counts the totals of %s, which are not faces; only throws of one die can be counted", t.where(line), quoted(label))
	}
	entry.size, entry.label, entry.exact = thrown.size(), label, t.at(rollIDColumn) >= 0
	entry.speaker, entry.secret = t.who(line, thrown, label), isYes(t.get(line, secretColumn))
	t.counts = append(t.counts, entry)
	return nil
}

// noteFirstCount keeps a row as the first release counted it.
func (t *table) noteFirstCount(line row) error {
	get := func(wanted role) string { return line.cell(t.first.at(wanted)) }
	if get(countColumn) != "" {
		if entry, err := t.readCount(line, get(faceColumn), get(countColumn)); err == nil {
			entry.size, _, _ = t.first.firstDie(line)
			entry.speaker, entry.secret = get(speakerColumn), isYes(get(secretColumn))
			t.firstRead = append(t.firstRead, entry)
		}
	}
	if max(len(t.firstRead), len(t.counts)) > chatlog.MaxMessages {
		return chatlog.TooMany()
	}
	return nil
}

func (t *table) finish() error { return t.addCounts(t.counts, t.firstRead) }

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

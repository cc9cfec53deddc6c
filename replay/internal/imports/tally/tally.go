// Package tally reads dice that people wrote down: a roll a row, counts by
// face, or one face a line, as delimited text or as an xlsx workbook.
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

// The formats that this package reads.
const (
	FormatRolls  = "tally-rolls"
	FormatCounts = "tally-counts"
	FormatFaces  = "tally-faces"
)

// A row is a line of text or of a sheet, with its cells trimmed.
type row struct {
	number int
	cells  []string
}

func newRow(number int, cells []string) row {
	for i, cell := range cells {
		cell = strings.TrimSpace(cell)
		// A leading apostrophe is how a careful writer keeps a cell from being a formula.
		if strings.HasPrefix(cell, "'") && strings.IndexAny(strings.TrimLeft(cell, "'"), "=+-@＝＋－＠") == 0 {
			cell = cell[1:]
		}
		cells[i] = cell
	}
	return row{number: number, cells: cells}
}

func (r row) cell(column int) string {
	if column < 0 || column >= len(r.cells) {
		return ""
	}
	return r.cells[column]
}

func (r row) filled() []string {
	return slices.DeleteFunc(slices.Clone(r.cells), func(cell string) bool { return cell == "" })
}

func (r row) text() string { return strings.Join(r.filled(), " ") }

// isComment leaves room for a header that starts with a column named "#".
func (r row) isComment() bool {
	first := r.cell(0)
	return strings.HasPrefix(first, "# ") || strings.HasPrefix(first, "#") && len(r.filled()) == 1 && !strings.HasSuffix(first, "!") && first != "#N/A"
}

// A reader gathers one file's sheets into a log.
type reader struct {
	log     *chatlog.Log
	options chatlog.Options
	ids     chatlog.Fingerprints
	// stamps holds each message's date as written, until their order can be settled.
	stamps []stamp.Stamp
	// sheets holds the sheet that each message is from.
	sheets  []string
	tallies map[tallyKey]int
	// sheet names the sheet being read, if the file has several.
	sheet string
	// named is the die that the lines above the data mention, if they mention just one.
	named chatlog.Size
}

type tallyKey struct {
	size    chatlog.Size
	speaker string
	secret  bool
}

func newReader(options chatlog.Options) *reader {
	return &reader{log: &chatlog.Log{}, options: options, ids: chatlog.Fingerprints{}, tallies: map[tallyKey]int{}}
}

// A layout reads the rows of one kind of sheet.
type layout interface {
	take(row) error
	finish() error
}

// headRows is how far down a sheet its data may start.
const headRows = 200

// readSheet reads rows until next returns false. It reports whether they were a tally.
func (r *reader) readSheet(next func() (row, bool)) (bool, error) {
	var head []row
	for len(head) < headRows {
		line, more := next()
		if !more {
			break
		}
		if line.text() != "" {
			head = append(head, line)
		}
	}
	sheet, above, start := r.recognise(head)
	if sheet == nil {
		return false, nil
	}
	r.readPreamble(head[:above])
	for head = head[start:]; ; {
		var line row
		var more bool
		if len(head) > 0 {
			line, head = head[0], head[1:]
		} else if line, more = next(); !more {
			return true, sheet.finish()
		}
		if line.isComment() {
			r.log.Skip("comment lines", r.where(line))
		} else if line.text() != "" {
			if err := sheet.take(line); err != nil {
				return true, err
			}
		}
	}
}

// recognise finds the layout, how many rows stand above it, and its first row of data.
func (r *reader) recognise(head []row) (sheet layout, above, start int) {
	if at, columns := findHeader(head); at >= 0 {
		if grid := newGrid(r, head[at], columns.at(faceColumn), head[at+1:]); grid != nil && columns.at(countColumn) < 0 {
			return grid, at, at + 1
		}
		return newTable(r, head[at], columns), at, at + 1
	}
	for at, line := range head {
		if line.isComment() {
			continue
		}
		if grid := newGrid(r, row{}, 0, head[at:]); grid != nil {
			return grid, at, at
		}
		if across := newAcross(r, line, head[at+1:]); across != nil {
			return across, at, at + 1
		}
		if isFaceList(head[at:]) {
			return &faceList{reader: r}, at, at
		}
	}
	return nil, 0, 0
}

var dieMention = regexp.MustCompile(`(?i)\b1?(d\d+)\b`)

func (r *reader) readPreamble(lines []row) {
	mentioned := map[chatlog.Size]bool{}
	for _, line := range lines {
		r.log.Skip("titles and comments above the data", r.where(line))
		for _, match := range dieMention.FindAllStringSubmatch(line.text(), -1) {
			r.named, _ = chatlog.ParseSize(match[1])
			mentioned[r.named] = true
		}
	}
	if len(mentioned) != 1 {
		r.named, _ = chatlog.ParseSize(dieMention.FindString(r.sheet))
	}
}

func (r *reader) where(line row) string {
	if r.sheet != "" {
		return r.sheet + ", row " + strconv.Itoa(line.number)
	}
	return "line " + strconv.Itoa(line.number)
}

// defaultDie sizes faces whose own row and column do not.
func (r *reader) defaultDie() (chatlog.Size, error) {
	switch {
	case r.options.Die != 0:
		return r.options.Die, nil
	case r.named != 0:
		r.log.Warn("The die was taken to be the " + r.named.String() + " that the file's heading names; --die sets another.")
		return r.named, nil
	}
	return 0, chatlog.Refuse(chatlog.Ambiguous, "this tally does not say which die was thrown; give its size, as in --die d20")
}

// tally returns the running tally of a speaker's die.
func (r *reader) tally(size chatlog.Size, speaker string, secret bool) (*chatlog.Tally, error) {
	key := tallyKey{size, chatlog.Name(speaker), secret}
	at, known := r.tallies[key]
	if !known {
		if size.Sides() > maxCountedSides || len(r.tallies) >= maxCountedDice {
			return nil, chatlog.Refuse(chatlog.TooLarge, "counts by face are limited to %d dice of up to %d sides", maxCountedDice, maxCountedSides)
		}
		at, r.tallies[key] = len(r.log.Tallies), len(r.log.Tallies)
		r.log.Tallies = append(r.log.Tallies, chatlog.Tally{Size: size, Speaker: key.speaker, Secret: secret, Counts: make([]int, size.Sides())})
	}
	return &r.log.Tallies[at], nil
}

func (r *reader) finish() (*chatlog.Log, error) {
	dayFirst, err := stamp.DayFirst(r.stamps, r.options.Dates, "")
	if err != nil {
		return nil, err
	}
	for i, written := range r.stamps {
		if !written.HasDate {
			continue
		}
		r.log.Messages[i].At = written.Time(r.options.Zone, dayFirst)
		if r.options.Zone == nil && written.HasClock && !written.Zoned() {
			r.log.Warn(stamp.NoZone)
		}
	}
	if len(r.log.Messages) == 0 && len(r.log.Tallies) == 0 {
		return nil, chatlog.Refuse(chatlog.Unknown, "this tally has a header but no rolls")
	}
	r.nameRows()
	r.nameSessions()
	r.log.Format = cmp.Or(r.log.Format, FormatCounts)
	return r.log, nil
}

// nameRows makes ids from what rows mean rather than how they were spelled,
// so that the same sheet saved another way adds nothing.
func (r *reader) nameRows() {
	for i := range r.log.Messages {
		message := &r.log.Messages[i]
		if message.ID != "" {
			continue
		}
		roll := message.Rolls[0]
		content := []string{message.Session, message.Speaker, roll.For, chatlog.ShowTotal(roll.Total), r.stamps[i].Day()}
		for _, die := range roll.Dice {
			content = append(content, die.Size.String(), strconv.Itoa(int(die.Face)))
		}
		message.ID = r.ids.Next(content...)
	}
}

// nameSessions makes a session of each of several sheets, for rows that have no session or date of their own.
func (r *reader) nameSessions() {
	if len(r.sheets) == 0 || r.sheets[0] == r.sheets[len(r.sheets)-1] {
		return
	}
	for i, sheet := range r.sheets {
		if message := &r.log.Messages[i]; message.Session == "" && message.At.IsZero() {
			message.Session = chatlog.Label(sheet)
		}
	}
}

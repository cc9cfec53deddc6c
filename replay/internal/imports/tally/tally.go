// Package tally reads dice that people wrote down: a roll a row, a column a die,
// counts by face, or a list of faces, as delimited text or as an xlsx workbook.
package tally

import (
	"cmp"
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
	// sources holds where each message is from.
	sources []source
	// firstCounts are the counts as the first release read them, if that was otherwise.
	firstCounts []counted
	tallies     map[tallyKey]int
	// sheet names the sheet being read, if the file has several.
	sheet string
	// named is the die that the lines above the data mention, if they mention just one.
	named chatlog.Size
	// doubt says why a sheet that was nearly a tally was not taken for one.
	doubt error
	// impossible counts the numbers that are no face of their die.
	impossible      int
	firstImpossible string
}

// A source is what is kept of a row until the whole file has been read.
type source struct {
	identity
	// listID is the id of a face in a list, which has no identity but its place.
	listID string
	// stamp is the date as written, whose order of day and month is not yet known.
	stamp stamp.Stamp
	sheet string
	line  int
	// label is what the sheet calls the die.
	label string
	// person is set if the speaker is no name of a die, and exact if Skald wrote the row.
	person, exact bool
	// lone is set for a row of one number under fuller rows, where the first release began to read a list.
	lone bool
}

func (r *reader) addRow(line row, message chatlog.Message, from source) error {
	from.sheet, from.line = r.sheet, line.number
	r.sources = append(r.sources, from)
	return r.log.Add(message)
}

type tallyKey struct {
	size    chatlog.Size
	speaker string
	secret  bool
}

func newReader(options chatlog.Options) *reader {
	return &reader{log: &chatlog.Log{}, options: options, tallies: map[tallyKey]int{}}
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
	for _, line := range head[:above] {
		r.log.Skip("titles and comments above the data", r.where(line))
	}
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

func (r *reader) where(line row) string { return place(r.sheet, line.number) }

func place(sheet string, line int) string {
	if sheet != "" {
		return sheet + ", row " + strconv.Itoa(line)
	}
	return "line " + strconv.Itoa(line)
}

// given is the die that the person or the sheet's title names, if either does.
func (r *reader) given() chatlog.Size { return cmp.Or(r.options.Die, r.named) }

// defaultDie sizes faces whose own row and column do not.
func (r *reader) defaultDie() (chatlog.Size, error) {
	switch {
	case r.options.Die != 0:
		if r.named != 0 && r.named != r.options.Die {
			r.log.Warn("The file's heading names a " + r.named.String() + ", but the die was taken to be the " + r.options.Die.String() + " that --die gives.")
		}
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
	r.settleRolls()
	if err := r.checkFaces(); err != nil {
		return nil, err
	}
	stamps := make([]stamp.Stamp, len(r.sources))
	for i, from := range r.sources {
		stamps[i] = from.stamp
	}
	dayFirst, err := stamp.DayFirst(stamps, r.options.Dates, "")
	if err != nil {
		return nil, err
	}
	for i, written := range stamps {
		if !written.HasDate {
			continue
		}
		r.log.Messages[i].At = written.Time(r.options.Zone, dayFirst)
		r.log.Zone = cmp.Or(r.log.Zone, written.Zone())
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

// nameSessions makes a session of each of several sheets, for rows that have no session or date of their own.
func (r *reader) nameSessions() {
	if len(r.sources) == 0 || r.sources[0].sheet == r.sources[len(r.sources)-1].sheet {
		return
	}
	for i, from := range r.sources {
		if message := &r.log.Messages[i]; message.Session == "" && message.At.IsZero() {
			message.Session = chatlog.Label(from.sheet)
		}
	}
}

package tally

import (
	"cmp"
	"encoding/csv"
	"errors"
	"io"
	"regexp"
	"strings"

	"github.com/skald-journal/skald/replay/internal/imports/chatlog"
)

// ErrNotTally says that a file has the shape of no tally.
var ErrNotTally = errors.New("not a tally")

// ReadText reads CSV, TSV or a list of faces. Each call of open starts the
// text again, and head is its beginning.
func ReadText(head string, open func() io.Reader, options chatlog.Options) (*chatlog.Log, error) {
	delimiter := findDelimiter(head)
	log, err := readDelimited(open(), delimiter, false, options)
	// A typed file may have quotes in the middle of a cell. Being lenient from
	// the start would let one unclosed quote swallow the rest of the file.
	if errors.Is(err, csv.ErrBareQuote) {
		log, err = readDelimited(open(), delimiter, true, options)
	}
	var malformed *csv.ParseError
	if errors.As(err, &malformed) {
		return nil, chatlog.Refuse(chatlog.Damaged, "the quoted cell that starts on line %d is not closed properly: the file is truncated or damaged there", malformed.StartLine)
	}
	return log, err
}

var declaredDelimiter = regexp.MustCompile(`^"?sep=([,;|\t])`)

// findDelimiter picks the delimiter under which the most columns can be named,
// or else the one that the most lines hold.
func findDelimiter(head string) rune {
	if match := declaredDelimiter.FindStringSubmatch(head); match != nil {
		return rune(match[1][0])
	}
	best, bestScore := ',', 0
	for _, delimiter := range "\t;,|" {
		rows := split(head, delimiter)
		_, found := findHeader(rows)
		score := found.found() * headRows
		for _, line := range rows {
			if len(line.cells) > 1 && !line.isComment() {
				score++
			}
		}
		if score > bestScore {
			best, bestScore = delimiter, score
		}
	}
	return best
}

func split(head string, delimiter rune) []row {
	var rows []row
	for line := range strings.Lines(head) {
		records := csv.NewReader(strings.NewReader(line))
		records.Comma, records.LazyQuotes = delimiter, true
		if cells, err := records.Read(); err == nil && len(rows) < headRows {
			rows = append(rows, newRow(0, cells))
		}
	}
	return rows
}

func readDelimited(text io.Reader, delimiter rune, lenient bool, options chatlog.Options) (*chatlog.Log, error) {
	source := &records{text: text}
	source.csv = csv.NewReader(source)
	source.csv.Comma, source.csv.LazyQuotes, source.csv.FieldsPerRecord = delimiter, lenient, -1
	source.csv.TrimLeadingSpace = delimiter != '\t'
	tally := newReader(options)
	found, err := tally.readSheet(source.next)
	switch {
	case errors.Is(source.err, csv.ErrBareQuote):
		return nil, source.err
	case !found && (source.err == nil || errors.Is(source.err, csv.ErrQuote)):
		return nil, cmp.Or(tally.doubt, ErrNotTally)
	case source.err != nil:
		return nil, source.err
	case source.endsMidRow():
		return nil, chatlog.CutShort("part of the way through line %d", source.last.number)
	case err != nil:
		return nil, err
	}
	return tally.finish()
}

// records reads rows, and watches how the text ends.
type records struct {
	text io.Reader
	csv  *csv.Reader
	err  error

	lastByte byte
	// pending counts the bytes read since the last whole row.
	pending int
	ended   bool
	last    row
	// width is that of the rows before the last, and steady how many in a row had it.
	width, steady int
}

func (r *records) Read(into []byte) (int, error) {
	n, err := r.text.Read(into)
	if n > 0 {
		r.lastByte = into[n-1]
	}
	if r.pending += n; r.pending > chatlog.MaxMessageBytes {
		return n, chatlog.TooLong()
	}
	return n, err
}

func (r *records) next() (row, bool) {
	if r.ended || r.err != nil {
		return row{}, false
	}
	cells, err := r.csv.Read()
	if r.ended = errors.Is(err, io.EOF); err != nil {
		if !r.ended {
			r.err = err
		}
		return row{}, false
	}
	number, _ := r.csv.FieldPos(0)
	if r.csv.LazyQuotes && strings.HasSuffix(cells[len(cells)-1], "\n") {
		r.err = &csv.ParseError{StartLine: number, Err: csv.ErrQuote}
		return row{}, false
	}
	if r.steady++; len(r.last.cells) != r.width {
		r.width, r.steady = len(r.last.cells), 1
	}
	r.last, r.pending = newRow(number, cells), 0
	return r.last, true
}

// endsMidRow reports whether the text stops, with no line break, in a row shorter than those before it.
func (r *records) endsMidRow() bool {
	return r.ended && r.lastByte != '\n' && r.steady >= 2 && len(r.last.cells) < r.width && !r.last.isComment() && r.last.text() != ""
}

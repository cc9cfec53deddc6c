package foundry

import (
	"bufio"
	"cmp"
	"errors"
	"io"
	"regexp"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/skald-journal/skald/replay/internal/imports/chatlog"
	"github.com/skald-journal/skald/replay/internal/imports/markup"
	"github.com/skald-journal/skald/replay/internal/imports/stamp"
)

const separator = "---------------------------"

var headerLine = regexp.MustCompile(`^\s*\[([^\]]{8,48})\](?:\s(.*))?$`)

// IsExport reports whether a text starts like an exported chat log.
func IsExport(head string) bool {
	lines := strings.SplitN(head, "\n", 21)
	for _, line := range lines[:min(len(lines), 20)] {
		if _, _, ok := readHeader(line); ok {
			return true
		}
	}
	return false
}

func readHeader(line string) (written stamp.Stamp, speaker string, ok bool) {
	match := headerLine.FindStringSubmatch(line)
	if match == nil {
		return written, "", false
	}
	written, ok = stamp.Parse(match[1])
	return written, match[2], ok && written.HasDate && written.HasClock
}

// ReadExport reads the text that "Export Chat Log" saves.
func ReadExport(text io.Reader, options chatlog.Options) (*chatlog.Log, error) {
	reader := &exportReader{log: &chatlog.Log{Format: FormatText}, between: true}
	if err := eachLine(text, reader.take); err != nil {
		return nil, err
	}
	if err := reader.end(); err != nil {
		return nil, err
	}
	// Foundry writes dates the American way, whatever its language.
	dayFirst, err := stamp.DayFirst(reader.stamps, options.Dates, "mdy")
	if err != nil {
		return nil, err
	}
	log, ids := reader.log, chatlog.Fingerprints{}
	for i, written := range reader.stamps {
		message := &log.Messages[i]
		message.At = written.Time(options.Zone, dayFirst)
		// The id leaves out the zone and the words, either of which may differ in a later import.
		message.ID = ids.Next(written.Time(time.UTC, dayFirst).Format(time.DateTime), message.Speaker)
		log.Zone = cmp.Or(log.Zone, written.Zone())
		if options.Zone == nil && !written.Zoned() {
			log.Warn(stamp.NoZone)
		}
	}
	log.Warn("A text export does not mark whispers or blind rolls, so any that it holds are now open to every seat. The world's own files keep them secret.")
	return log, nil
}

type exportReader struct {
	log    *chatlog.Log
	stamps []stamp.Stamp
	// between is set where a header may come: at the start, and after a separator.
	between bool
	speaker string
	line    int
	body    []string
}

func (r *exportReader) take(number int, line string) error {
	trimmed := strings.TrimSpace(line)
	if r.between {
		if written, speaker, ok := readHeader(line); ok {
			err := r.flush()
			r.stamps, r.speaker, r.line, r.between = append(r.stamps, written), speaker, number, false
			return err
		}
	}
	switch {
	case trimmed == separator:
		r.between = true
	case trimmed == "" && r.between:
	case len(r.stamps) == 0:
		r.log.Skip("lines before the first message", "line "+strconv.Itoa(number))
	case r.between && strings.HasPrefix(trimmed, "["):
		return chatlog.Refuse(chatlog.Truncated, "line %d, %q, is not a whole date and time: the file is truncated or damaged there", number, chatlog.Label(trimmed))
	default:
		r.between, r.body = false, append(r.body, strings.TrimRightFunc(line, unicode.IsSpace))
	}
	return nil
}

// end finishes the last message, which Foundry does not follow with a separator.
func (r *exportReader) end() error {
	if !r.between {
		last := strings.TrimSpace(strings.Join(r.body[max(len(r.body)-1, 0):], ""))
		if len(r.body) == 0 || len(last) > 3 && strings.HasPrefix(separator, last) {
			return chatlog.CutShort("inside the message at line %d", r.line)
		}
		r.log.Warn("A text export has no end mark, so check that it was not cut short. It ends: " + chatlog.Label(last))
	}
	return r.flush()
}

var htmlTag = regexp.MustCompile(`</[a-zA-Z][a-zA-Z0-9]*>|<(?:br|hr|img)\b[^<>]*>`)

func (r *exportReader) flush() error {
	if len(r.stamps) == 0 {
		return nil
	}
	where := "line " + strconv.Itoa(r.line)
	message := chatlog.Message{Speaker: r.speaker}
	var words []string
	for _, line := range r.body {
		if strings.HasPrefix(line, "{Game Time:") {
			r.log.Skip("game-time lines that a calendar module added", where)
		} else if roll, ok := readRollLine(r.log, where, line); ok {
			message.Rolls = append(message.Rolls, roll)
		} else {
			words = append(words, line)
		}
	}
	r.body = r.body[:0]
	if len(message.Rolls) > 0 {
		words = withoutTotals(words, message.Rolls)
	}
	message.Text = strings.Join(words, "\n")
	if htmlTag.MatchString(message.Text) {
		message.Text = markup.Parse(strings.Join(words, "<br>")).Text()
	}
	message.Text = strings.TrimSpace(withoutLinks(message.Text))
	if len(message.Rolls) > 0 {
		purpose, rest, _ := strings.Cut(message.Text, "\n")
		for i := range message.Rolls {
			message.Rolls[i].For = purpose
		}
		if message.Kind = chatlog.Card; rest == "" && chatlog.Label(purpose) == chatlog.OneLine(purpose) {
			message.Text = ""
		}
	} else if r.speaker != "" && strings.HasPrefix(message.Text, r.speaker+" ") {
		message.Kind = chatlog.Emote
	}
	return r.log.Add(message)
}

// eachLine calls visit with every line of text, numbered from 1.
func eachLine(text io.Reader, visit func(number int, line string) error) error {
	scanner := bufio.NewScanner(text)
	scanner.Buffer(nil, chatlog.MaxMessageBytes)
	for number := 1; scanner.Scan(); number++ {
		if err := visit(number, scanner.Text()); err != nil {
			return err
		}
	}
	if errors.Is(scanner.Err(), bufio.ErrTooLong) {
		return chatlog.TooLong()
	}
	return scanner.Err()
}

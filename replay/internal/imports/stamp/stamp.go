// Package stamp reads dates and times as people and programs spell them.
package stamp

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/skald-journal/skald/replay/internal/imports/chatlog"
)

// A Stamp is a date, a time of day or both, as written.
type Stamp struct {
	Text     string
	HasDate  bool
	HasClock bool

	year, month, day int
	// unordered marks a date such as 01/02/2024, held month first.
	unordered bool
	clock     time.Duration
	zone      *time.Location
}

var (
	clockPattern = regexp.MustCompile(`(?i)(?:T|\b)(\d{1,2}):(\d\d)(?::(\d\d)(?:[.,](\d{1,9}))?)?\s*(?:([ap])\.?\s?m\b\.?)?\s*(Z\b|(?:UTC|GMT)?\s*[+-]\d\d(?::?\d\d)?$|UTC|GMT)?`)
	datePart     = regexp.MustCompile(`\d+|\pL+`)
)

// Parse reads a stamp. A date needs a year.
func Parse(text string) (Stamp, bool) {
	stamp := Stamp{Text: text}
	rest := strings.Join(strings.Fields(text), " ")
	if match := clockPattern.FindStringSubmatch(rest); match != nil {
		if !stamp.readClock(match) {
			return stamp, false
		}
		rest = strings.Replace(rest, match[0], " ", 1)
	}
	parts := datePart.FindAllString(rest, -1)
	if len(parts) == 0 {
		return stamp, stamp.HasClock
	}
	stamp.HasDate = stamp.readDate(parts, strings.Count(rest, ".") >= 2)
	return stamp, stamp.HasDate
}

func (s *Stamp) readClock(match []string) bool {
	hour, minute, second := number(match[1]), number(match[2]), number(match[3])
	if half := strings.ToLower(match[5]); half != "" && hour <= 12 {
		hour %= 12
		if half == "p" {
			hour += 12
		}
	}
	nanos := number((match[4] + "000000000")[:9])
	s.clock = time.Duration(hour*3600+minute*60+second)*time.Second + time.Duration(nanos)
	if match[6] != "" {
		s.zone = fixedZone(match[6])
	}
	s.HasClock = hour < 24 && minute < 60 && second < 60
	return s.HasClock
}

func fixedZone(text string) *time.Location {
	sign := strings.IndexAny(text, "+-")
	if sign < 0 {
		return time.UTC
	}
	digits := strings.ReplaceAll(text[sign+1:], ":", "")
	seconds := number(digits[:2])*3600 + number(digits[2:])*60
	if text[sign] == '-' {
		seconds = -seconds
	}
	return time.FixedZone(text, seconds)
}

func (s *Stamp) readDate(parts []string, dotted bool) bool {
	var numbers []string
	for _, part := range parts {
		if part[0] >= '0' && part[0] <= '9' {
			numbers = append(numbers, part)
		} else if month := monthNamed(part); month != 0 {
			s.month = month
		}
	}
	if len(numbers) == 1 && len(numbers[0]) == len("20060102") {
		numbers = []string{numbers[0][:4], numbers[0][4:6], numbers[0][6:]}
	}
	switch named := s.month != 0; {
	case named && len(numbers) == 2 && len(numbers[0]) == 4:
		s.year, s.day = number(numbers[0]), number(numbers[1])
	case named && len(numbers) == 2:
		s.day, s.year = number(numbers[0]), number(numbers[1])
	case named || len(numbers) != 3:
		return false
	case len(numbers[0]) == 4:
		s.year, s.month, s.day = number(numbers[0]), number(numbers[1]), number(numbers[2])
	case dotted:
		s.day, s.month, s.year = number(numbers[0]), number(numbers[1]), number(numbers[2])
	default:
		s.month, s.day, s.year = number(numbers[0]), number(numbers[1]), number(numbers[2])
		s.unordered = true
	}
	if s.year < 70 {
		s.year += 2000
	} else if s.year < 100 {
		s.year += 1900
	}
	return exists(s.year, s.month, s.day) || s.unordered && exists(s.year, s.day, s.month)
}

func monthNamed(word string) int {
	word = strings.ToLower(word)
	for month := time.January; month <= time.December && len(word) >= 3; month++ {
		if strings.HasPrefix(strings.ToLower(month.String()), word) {
			return int(month)
		}
	}
	return 0
}

func exists(year, month, day int) bool {
	return year >= 1970 && year < 2200 && month >= 1 && month <= 12 &&
		time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC).Day() == day
}

// number reads digits; none, or too many, count as 0.
func number(digits string) int {
	value, err := strconv.Atoi(digits)
	if err != nil {
		return 0
	}
	return value
}

// On returns a time of day on the date of another stamp.
func (s Stamp) On(date Stamp) Stamp {
	date.HasClock, date.clock, date.zone = s.HasClock, s.clock, s.zone
	return date
}

// NextDay returns the same time a day later. The date must be in a known order.
func (s Stamp) NextDay() Stamp {
	s.day++
	return s
}

// Zoned reports whether the stamp names its own time zone.
func (s Stamp) Zoned() bool { return s.zone != nil }

// Time returns the instant of a stamp that has a date. The zone, which may be
// nil for UTC, applies unless the stamp names its own.
func (s Stamp) Time(zone *time.Location, dayFirst bool) time.Time {
	if s.zone != nil {
		zone = s.zone
	} else if zone == nil {
		zone = time.UTC
	}
	if s.unordered && dayFirst {
		s.month, s.day = s.day, s.month
	}
	// Seconds go to Date rather than Add, so that a change to summer time moves no clock.
	return time.Date(s.year, time.Month(s.month), s.day, 0, 0, int(s.clock/time.Second), int(s.clock%time.Second), zone).UTC()
}

// DayFirst settles how all the dates of a file are ordered: by those that can
// be read only one way, else by order ("dmy" or "mdy"), else by usual. It
// refuses if they contradict each other or nothing settles it.
func DayFirst(stamps []Stamp, order, usual string) (bool, error) {
	var dayFirst, monthFirst, either string
	for _, stamp := range stamps {
		switch {
		case !stamp.unordered || stamp.month == stamp.day:
		case stamp.month > 12:
			dayFirst = stamp.Text
		case stamp.day > 12:
			monthFirst = stamp.Text
		case either == "":
			either = stamp.Text
		}
	}
	switch {
	case dayFirst != "" && monthFirst != "":
		return false, chatlog.Refuse(chatlog.Ambiguous, "the date %q has the day first and %q has the month first; write them all one way", dayFirst, monthFirst)
	case dayFirst != "" && order == "mdy", monthFirst != "" && order == "dmy":
		return false, chatlog.Refuse(chatlog.Ambiguous, "the date %q cannot be read with --dates %s", dayFirst+monthFirst, order)
	case dayFirst != "" || monthFirst != "":
		return dayFirst != "", nil
	case order != "":
		return order == "dmy", nil
	case either != "" && usual == "":
		return false, chatlog.Refuse(chatlog.Ambiguous, "the date %q could have the day or the month first; say which with --dates dmy or --dates mdy", either)
	}
	return usual == "dmy", nil
}

// Zone returns the offset that the stamp names, or nil. UTC is how programs write any time, and says nothing of the table.
func (s Stamp) Zone() *time.Location {
	if s.zone == time.UTC {
		return nil
	}
	return s.zone
}

// NoZone is the warning for a file whose times had to be taken as UTC.
const NoZone = "The file's times name no time zone and were read as UTC; --time-zone sets another."

// Day identifies the stamp's date however it was spelled, or is "" if it has none.
// It does not tell 1 February from 2 January, which a spelling may not either.
func (s Stamp) Day() string {
	if !s.HasDate {
		return ""
	}
	return fmt.Sprint(s.year, min(s.month, s.day), max(s.month, s.day))
}

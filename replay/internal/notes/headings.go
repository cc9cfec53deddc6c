package notes

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/skald-journal/skald/internal/text/prose"
)

const (
	longestTitle = 80
	// plainLevel is that of a heading without Markdown's hashes.
	plainLevel = 7
	months     = `(jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b\.?`
	weekday    = `(?:\b(?:mon|tues?|wed(?:nes|s)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?\b[.,]? )?`
)

var (
	hashed    = regexp.MustCompile(`^(#{1,6})\s+(.*?)[\s#]*$`)
	fenced    = regexp.MustCompile(`^(?:[-=_–—]{2,}|[*~]{3,})\s*([^\s\-=~*_>].*?)[\s\-=~*_–—]*$`)
	bold      = regexp.MustCompile(`^\*\*([^*]+)\*\*:?$`)
	rule      = regexp.MustCompile(`^(?:[-=~*_#+.•–—] ?){3,}$|^—+$`)
	numbered  = regexp.MustCompile(`(?i)^(?:(?:scene|sc\.?|part) ?#?(?:\d{1,3}|one|two|three|four|five|six|seven)\b\s*[.):\-–—]*|scene ?:|\(?\d{1,3}[.)](?:\s|$))\s*`)
	sessionNo = regexp.MustCompile(`(?i)\b(?:session|sess|sesh|episode|ep)\.? ?#?(?:\d{1,4}|zero|one|two|three|four|five|six|seven|eight|nine|ten)\b|` +
		`\b(?:\d{1,3}(?:st|nd|rd|th)|first|second|third|(?:four|fif|six|seven|eigh|nin|ten)th) (?:session|sesh|evening)\b`)
	clockTime = regexp.MustCompile(`(?i)^\d\d?[:.]\d\d(?: ?[ap]m)?[\s\-–—:]*`)
	placing   = regexp.MustCompile(`\s*@(\d{1,9})\s*$`)
	dayFirst  = regexp.MustCompile(`(?i)` + weekday + `\b(\d{1,2})(?:st|nd|rd|th)?(?: of)? ` + months + `(?:,? (20\d\d))?`)
	dayLast   = regexp.MustCompile(`(?i)` + weekday + `\b` + months + ` (\d{1,2})(?:st|nd|rd|th)?\b(?:,? (20\d\d))?`)
	yearFirst = regexp.MustCompile(`(?i)` + weekday + `\b(20\d\d)[-/.](\d\d?)[-/.](\d\d?)\b`)
	// figures may be read with the day or the month first.
	figures = regexp.MustCompile(`(?i)` + weekday + `\b(\d\d?)[/.](\d\d?)[/.](?:20)?(\d\d)\b`)
	// issueNo and a day make a heading, as in "Barrow #12, Sat 9/14".
	issueNo = regexp.MustCompile(`(?i)^[^.:"]*#(\d{1,4})\b.*(?:\d/\d|` + months + `)`)
	// These two spare most lines a slower search.
	sessionFirst = regexp.MustCompile(`^(?:` + sessionNo.String() + `)`)
	dateFirst    = regexp.MustCompile(`(?i)^\W*` + weekday + `(?:\d|` + months + `)`)
	titleEnds    = regexp.MustCompile(`\s[-–—|/]+\s|[:—|]|[(\[][^)\]]*[)\]]`)
)

// headingOf returns a heading's words and level, which is 0 if the line is none.
func headingOf(line, next string) (title string, level int) {
	if found := hashed.FindStringSubmatch(line); found != nil {
		return found[2], len(found[1])
	}
	if utf8.RuneCountInString(line) > longestTitle || rule.MatchString(line) {
		return line, 0
	}
	for _, pattern := range []*regexp.Regexp{fenced, bold} {
		if found := pattern.FindStringSubmatch(line); found != nil {
			return found[1], plainLevel
		}
	}
	// A phone makes one dash of two.
	if rest := strings.TrimLeft(line, "–— "); rest != line && numbered.MatchString(rest) {
		return rest, plainLevel
	}
	if isShouted(line) || sessionAtStart(line) || strings.HasPrefix(next, "===") && rule.MatchString(next) {
		return line, plainLevel
	}
	return line, 0
}

// isShouted spots a heading in capitals. A shout has a stop or a result, and a heading has none.
func isShouted(line string) bool {
	letters := 0
	for _, r := range line {
		if unicode.IsLower(r) || strings.ContainsRune(`!?"“>=([~`, r) {
			return false
		} else if unicode.IsUpper(r) {
			letters++
		}
	}
	words := Lex(line)
	last := words.At(words.Len() - 1)
	isPlain := words.Len() <= 10 && words.At(0).Kind == Letters && (last.Kind == Letters || last.Key == ":") && !words.Has(": . crit fumble "+Verdicts)
	return letters >= 4 && (isPlain || numbered.MatchString(line))
}

func sessionAtStart(line string) bool {
	if number := sessionFirst.FindString(line); number != "" {
		next := Lex(line[len(number):]).At(0)
		return next.Kind != Letters || next.IsCapital()
	} else if isIssue(line) {
		return true
	} else if !dateFirst.MatchString(line) {
		return false
	}
	rest, _, _ := cutDate(line, time.Time{})
	return rest != line && Lex(rest).IsBlank()
}

func isIssue(line string) bool { return strings.Contains(line, "#") && issueNo.MatchString(line) }

// cutDate takes a day out of a heading. Without a year it is the last such day by today. The day is "" if it could be either of two.
func cutDate(text string, today time.Time) (rest, day string, found bool) {
	for _, form := range []struct {
		pattern          *regexp.Regexp
		year, month, day int
	}{{yearFirst, 1, 2, 3}, {dayFirst, 3, 2, 1}, {dayLast, 3, 1, 2}, {figures, 3, 2, 1}} {
		parts := form.pattern.FindStringSubmatch(text)
		if parts == nil {
			continue
		}
		year, _ := strconv.Atoi(parts[form.year])
		month, _ := strconv.Atoi(parts[form.month])
		number, _ := strconv.Atoi(parts[form.day])
		rest = strings.Replace(text, parts[0], " | ", 1)
		if named, err := time.Parse("Jan", parts[form.month][:min(3, len(parts[form.month]))]); err == nil {
			month = int(named.Month())
		}
		if form.pattern == figures {
			if year += 2000; month != number && max(month, number) <= 12 {
				return rest, "", true
			}
			month, number = min(month, number), max(month, number)
		}
		date := time.Date(cmp.Or(year, today.Year()), time.Month(month), number, 0, 0, 0, 0, time.UTC)
		// The table may be a day ahead of the server.
		if year == 0 && date.After(today.AddDate(0, 0, 1)) {
			date = date.AddDate(-1, 0, 0)
		}
		return rest, prose.When(date.Day() == number && month <= 12, date.Format(time.DateOnly)), true
	}
	return text, "", false
}

// A masthead is what the heading of a session, or of the whole page, says.
type masthead struct {
	campaign, session, date string
	number                  int
	// isSession is set if it has a session's number or a day, and isDoubtful if that day cannot be told.
	isSession, isDoubtful bool
}

func mastheadOf(text string, today time.Time) (m masthead) {
	rest, date, isDated := cutDate(text, today)
	m.date, m.isDoubtful, m.isSession = date, isDated && date == "", isDated
	before, after := "", rest
	if at := sessionNo.FindStringIndex(rest); at != nil {
		before, after, m.isSession = rest[:at[0]], rest[at[1]:], true
		m.number, _ = strconv.Atoi(strings.TrimFunc(rest[at[0]:at[1]], func(r rune) bool { return !unicode.IsDigit(r) }))
	} else if isIssue(text) {
		before, _, _ = strings.Cut(text, "#")
		m.number, _ = strconv.Atoi(issueNo.FindStringSubmatch(text)[1])
		after, m.isSession = "", true
	} else if !isDated {
		return masthead{session: text}
	}
	m.campaign, m.session = lastPart(before), lastPart(after)
	return m
}

func lastPart(text string) (part string) {
	for _, each := range titleEnds.Split(text, -1) {
		if words := Lex(each).Trim(); !words.IsBlank() && !castLabel.MatchString(words.Text()) && utf8.RuneCountInString(each) <= longestTitle {
			part = words.Text()
		}
	}
	return part
}

// cutPlace takes "@123" from the end of a heading.
func cutPlace(title string) (string, uint64) {
	found := placing.FindStringSubmatch(title)
	if found == nil {
		return title, 0
	}
	seq, _ := strconv.ParseUint(found[1], 10, 64)
	return strings.TrimSuffix(title, found[0]), seq
}

// oldestFirst turns the sessions round, if each is headed as earlier than the one above it, and reports whether it did.
func oldestFirst(pieces []piece) bool {
	var starts []int
	for i, p := range pieces {
		if p.masthead.isSession {
			starts = append(starts, i)
		}
	}
	for i := 1; i < len(starts); i++ {
		above, m := pieces[starts[i-1]].masthead, pieces[starts[i]].masthead
		if (m.number == 0 || m.number >= above.number) && (m.number != 0 && above.number != 0 || m.date == "" || m.date >= above.date) {
			return false
		}
	}
	if len(starts) < 2 {
		return false
	}
	for i, start := range starts {
		slices.Reverse(pieces[start:append(starts, len(pieces))[i+1]])
	}
	slices.Reverse(pieces[starts[0]:])
	return true
}

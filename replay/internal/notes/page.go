package notes

import (
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/skald-journal/skald/replay/internal/english"
	"github.com/skald-journal/skald/replay/internal/wikilink"
)

// A piece is a line, or the part of one, that is of one kind whatever the game.
type piece struct {
	line int
	role role
	text string
	// secret is set for words and threads that only the GM is to see.
	secret bool
	links  []wikilink.Link
	// masthead is a session's, and after is the moment that a heading's lines are laid over.
	masthead masthead
	after    uint64
	// print is its fingerprint, and fate says what an earlier reading did with it.
	print print
	// isPlay is set unless it could open any evening, as the party does.
	isPlay, isNew bool
	// isRepeated is set if the same words have been met before.
	isRepeated bool
	fate
}

type role int

const (
	words role = iota
	talk
	thread
	session
	scene
	// gap is a rule across the page.
	gap
)

var (
	bullet      = regexp.MustCompile(`^(?:[-*+•◦▪·–—]\s+|•)(?:\[([ xX])\]\s*)?`)
	callout     = regexp.MustCompile(`^\[!([\w-]+)\]([+-]?)\s*`)
	openCallout = regexp.MustCompile(`(?i)^(?:quote|cite|info|summary|abstract|tldr|example|success|read-?aloud)$`)
	tableRule   = regexp.MustCompile("^(?:[\\s|:-]*\\|[\\s|:-]*|```\\w*)$")
	nextDay     = regexp.MustCompile(`(?i)^next (?:day|morning|night|evening|room|door)\b`)
	talkLabel   = regexp.MustCompile(`(?i)^(?:ooc|table talk|present|absent|players|attendance|date|snacks|admin|housekeeping|scheduling)(?: ?:| -|$)`)
	castLabel   = regexp.MustCompile(`(?i)^(?:the )?(?:party|heroes|characters|pcs|cast|crew|investigators|roster|sheets|npcs|notes|log)\W*$`)
	speechStart = regexp.MustCompile(`(?:^|: *)["“]`)
	aside       = regexp.MustCompile(` ?\(\(([^()]*)\)\)`)
)

// A page cuts notes into pieces.
type page struct {
	// lines are those that were typed, with wrapped ones joined and labels taken off.
	typed, lines []string
	today        time.Time
	pieces       []piece
	// doubts are by line.
	doubts  map[int][]Doubt
	aliases map[string]bool
	hiding  hiding
	section *section
	// at is the line in hand, and h1s counts the page's top headings if it has lesser ones too.
	at, h1s              int
	begun, isNew, isOpen bool
	// secretAt is the line after one that was secret to its end.
	secretAt int
}

func cutPage(lines []string, today time.Time, hasTitle bool) *page {
	p := &page{typed: lines, lines: unwrapped(lines), today: today, doubts: map[int][]Doubt{}, aliases: map[string]bool{}, begun: !hasTitle, secretAt: -1}
	if slices.ContainsFunc(lines, func(line string) bool { return strings.HasPrefix(line, "##") }) {
		p.h1s = len(slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return !strings.HasPrefix(line, "# ") }))
	}
	for p.at = p.frontMatter(); p.at < len(p.lines); p.at++ {
		p.lines[p.at], p.isNew = strings.CutPrefix(p.lines[p.at], newLabel)
		p.lines[p.at], p.isOpen = strings.CutPrefix(p.lines[p.at], openLabel)
		p.cutLine(p.lines[p.at])
		p.keepAliases(p.lines[p.at])
	}
	return p
}

// doubtOpenEnd is for lines typed at the table, whose next will be read afresh.
func (p *page) doubtOpenEnd() {
	if p.at--; p.hiding.closer != "" || p.section != nil && p.section.secret && !p.section.begun {
		p.doubt("This hides nothing that you send after it. Tick Secret for that.")
	}
}

func (p *page) add(made piece) {
	made.line, made.isNew = p.at, p.isNew
	p.pieces = append(p.pieces, made)
}

func (p *page) doubt(text string, mends ...Mend) {
	p.doubts[p.at] = append(p.doubts[p.at], Doubt{Text: text, Mends: mends})
}

func (p *page) neighbour(step int) string {
	if at := p.at + step; at >= 0 && at < len(p.lines) {
		return strings.TrimSpace(p.lines[at])
	}
	return ""
}

var property = regexp.MustCompile(`^([\w -]+):\s*(.*)$`)

// frontMatter keeps a Markdown file's properties for the GM, and returns the first line after them.
func (p *page) frontMatter() int {
	end := slices.Index(p.lines[min(1, len(p.lines)):], "---") + 1
	if p.begun || end < 2 || p.lines[0] != "---" || !property.MatchString(p.lines[1]) {
		return 0
	}
	var m masthead
	for p.at = 1; p.at < end; p.at++ {
		if text, _ := unlink(strings.TrimSpace(p.lines[p.at])); text != "" {
			p.add(piece{role: talk, text: text, secret: true})
			key, value, _ := strings.Cut(text, ":")
			switch value = strings.Trim(value, ` "'`); strings.ToLower(key) {
			case "campaign":
				m.campaign = value
			case "title":
				m.session = value
			case "date", "played":
				_, m.date, _ = cutDate(value, p.today)
			}
		}
	}
	p.add(piece{role: session, masthead: m})
	return end + 1
}

func (p *page) cutLine(raw string) {
	line := strings.TrimLeft(raw, " \t>")
	quoted, indent := strings.Contains(raw[:len(raw)-len(line)], ">"), len(raw)-len(line)
	if line = strings.TrimSpace(line); strings.TrimSpace(raw) == "" {
		if p.hiding.closer != "" && !p.hiding.closesIn(p.lines[p.at:]) {
			p.hiding = hiding{}
		}
		if s := p.section; s != nil && s.level == 0 && s.begun && raw != joined && (!s.isList || !bullet.MatchString(p.neighbour(1))) {
			p.section = nil
		}
		return
	}
	if s := p.section; s != nil && s.level == 0 && (s.quoted && !quoted || s.indent > indent || s.onlyItems && indent == 0 && !bullet.MatchString(line)) {
		p.section = nil
	}
	if p.hiding.closer == "" {
		var isDone bool
		if line, isDone = p.cutBlock(line, quoted); isDone {
			return
		}
	}
	own := section{indent: indent + 1}
	if quoted {
		own = section{quoted: true}
	}
	if item := bullet.FindStringSubmatch(line); item != nil {
		if p.section != nil && p.section.indent == 0 {
			p.section.isList = true
		}
		// A checkbox is on the GM's list of things to do.
		if line, own.secret = line[len(item[0]):], item[1] != ""; item[1] == " " {
			own.role = thread
		} else if own.secret {
			p.add(piece{role: talk, text: line, secret: true})
			return
		}
	}
	p.cutWords(line, own)
}

// cutBlock deals with a line that shapes the page. It returns any of the line that is left.
func (p *page) cutBlock(line string, quoted bool) (rest string, isDone bool) {
	if found := callout.FindStringSubmatch(line); found != nil && quoted {
		rest = line[len(found[0]):]
		if p.section == nil && (!openCallout.MatchString(found[1]) || found[2] == "-" || secretLabel.MatchString(rest+":")) {
			p.section = &section{secret: true, quoted: true, begun: true}
		}
		if rest != "" {
			p.cutWords(rest, section{role: talk, quoted: true})
		}
		return "", true
	}
	switch {
	case line == "" || tableRule.MatchString(line):
		return "", true
	case rule.MatchString(line):
		if p.section != nil && p.section.begun && (p.section.level == 0 || p.section.level == plainLevel) {
			p.section = nil
		}
		if p.section == nil {
			p.add(piece{role: gap})
		}
		return "", true
	case strings.HasPrefix(line, "|") && !strings.HasPrefix(line, "||"):
		line, _ = unlink(line)
		cells := strings.FieldsFunc(strings.ReplaceAll(strings.Trim(line, "| "), " | ", "|"), func(r rune) bool { return r == '|' })
		if p.section == nil && tableRule.MatchString(p.neighbour(1)) && slices.ContainsFunc(cells, secretHeading.MatchString) {
			p.section = &section{secret: true, begun: true}
		}
		return strings.Join(cells, ", "), false
	}
	title, level := headingOf(line, p.neighbour(1))
	if level == 0 && !p.begun && p.isMasthead(line) {
		level = plainLevel
	}
	if s := p.section; level > 0 && s != nil && (s.level == 0 || level <= s.level) {
		p.section = nil
	}
	if p.section != nil && level > 0 && mastheadOf(title, p.today).isSession {
		p.doubt("This is under a heading of the GM's own, so it begins no session.", Mend{Label: "It begins a session", Text: "# " + title})
	}
	switch number := numbered.FindString(line); {
	case p.section != nil && (level > 0 || p.section.level != plainLevel || !strings.HasPrefix(strings.ToLower(number), "sc")):
		return title, false
	case level > 0:
		p.cutHeading(title, level)
		return "", true
	case number != "" && !p.isListItem():
		p.section = nil
		return p.cutNumbered(line[len(number):])
	}
	return line, false
}

// isMasthead guesses whether a page's first line is its title.
func (p *page) isMasthead(line string) bool {
	if utf8.RuneCountInString(line) > 120 || strings.Contains(line, "=") || speechStart.MatchString(line) || numbered.MatchString(line) {
		return false
	}
	isDated := mastheadOf(line, p.today).isSession
	if english.IsEnded(strings.TrimRight(line, `)"”`)) {
		return isDated && sessionNo.MatchString(line) && p.neighbour(1) == ""
	}
	opening := Lex(line).Cut(0, 3).Text()
	isApart := p.neighbour(1) == "" && p.neighbour(2) != "" || sessionAtStart(p.neighbour(1))
	return isDated || isApart && (english.IsTitleCase(line) && len(strings.Fields(line)) <= 8 || isShouted(opening))
}

// isListItem reports whether a numbered line is one of those that follow a colon, or of an indented run.
func (p *page) isListItem() bool {
	if strings.ContainsAny(p.lines[p.at][:1], " \t") && (numbered.MatchString(p.neighbour(-1)) || numbered.MatchString(p.neighbour(1))) {
		return true
	}
	back := -1
	for back > -100 && numbered.MatchString(p.neighbour(back)) {
		back--
	}
	return strings.HasSuffix(p.neighbour(back), ":")
}

// isBareItem reports whether a numbered line is in a run of them, with nothing under it.
func (p *page) isBareItem() bool {
	return numbered.MatchString(p.neighbour(1)) || numbered.MatchString(p.neighbour(-1)) && p.neighbour(1) == ""
}

// cutNumbered begins a scene. A long line gives it no title, and is its first.
func (p *page) cutNumbered(line string) (rest string, isDone bool) {
	p.begun = true
	if said := Lex(line); utf8.RuneCountInString(line) > longestTitle*3/4 || len(said.Split(". ! ?")) > 1 || said.Has(`" “ -> v vs`) || p.isBareItem() {
		p.add(piece{role: scene})
		return line, false
	}
	p.cutHeading(line, plainLevel)
	return "", true
}

func (p *page) cutHeading(title string, level int) {
	title, after := cutPlace(title)
	title, links := unlink(title)
	title = unmark(title)
	isFirst := !p.begun
	p.begun = true
	if p.opensSection(strings.TrimSpace(title), section{level: level}) {
		return
	}
	parts := p.part(title)
	if parts.guessed {
		p.doubtSecret("All that is under this is kept secret.")
	}
	defer p.addSecrets(parts, words)
	if title = parts.open; title == "" && len(parts.secrets) > 0 {
		p.section = &section{level: level, secret: true}
		return
	}
	m := mastheadOf(title, p.today)
	switch number := numbered.FindString(title); {
	case number == "" && (m.isSession || isFirst && level == 1 || isFirst && level == plainLevel && !fenced.MatchString(p.neighbour(0)) || level == 1 && p.h1s > 1):
		if !m.isSession && isFirst && p.h1s <= 1 {
			m.campaign, m.session = m.session, ""
		}
		p.add(piece{role: session, text: title, masthead: m, after: after, links: links})
		if m.isDoubtful {
			p.doubt("This day could be read in two ways, so the session is dated today. Write the month's name, or the year first.")
		}
	case castLabel.MatchString(title):
		p.add(piece{role: talk, text: title})
	default:
		p.add(piece{role: scene, text: strings.TrimRight(title[len(number):], ":. "), after: after, links: links})
	}
}

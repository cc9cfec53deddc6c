package notes

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/skald-journal/skald/replay/internal/english"
)

// A piece is a line, or the part of one, that is of one kind whatever the game.
type piece struct {
	line int
	role role
	text string
	// secret is set for words and threads that only the GM is to see.
	secret bool
	links  []string
	// masthead is a session's, and after is the moment that a heading's lines are laid over.
	masthead masthead
	after    uint64
	// print is its fingerprint, and fate says what an earlier reading did with it.
	print print
	// isPlay is set unless it could open any evening, as the party does.
	isPlay, isNew bool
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
	threadLabel = regexp.MustCompile(`^(?:(NEXT(?: (?i:time|session|week|wk))?|TO ?DO|PROMISED?)\b[\s:\-–—>]*|(?i:(next(?: (?:time|session|sesh|week|wk|game))?|for next \w+|to[ -]?do|threads?|quest|hooks?|promised?|loose ends?|open questions?|remember|follow[ -]up|action items?))(?: ?(?::|->|→| - | – )\s*|$))`)
	nextDay     = regexp.MustCompile(`(?i)^next (?:day|morning|night|evening|room|door)\b`)
	talkLabel   = regexp.MustCompile(`(?i)^(?:ooc|table talk|present|absent|players|attendance|date|snacks|admin|housekeeping|scheduling)(?: ?:| -|$)`)
	castLabel   = regexp.MustCompile(`(?i)^(?:the )?(?:party|heroes|characters|pcs|cast|crew|investigators|roster|sheets|npcs|notes|log)\W*$`)
	speechStart = regexp.MustCompile(`(?:^|: *)["“]`)
	aside       = regexp.MustCompile(` ?\(\(([^()]*)\)\)`)
)

// A section gives its role to the lines under it.
type section struct {
	role   role
	secret bool
	// level is that of its heading. With none it ends with its paragraph, its quote, or whatever is indented beyond indent.
	level, indent int
	quoted, begun bool
	// isList is set once it has had a bullet, and may then go on past an empty line to another.
	isList bool
}

// A page cuts notes into pieces.
type page struct {
	lines  []string
	today  time.Time
	pieces []piece
	// doubts are by line.
	doubts  map[int][]Doubt
	aliases map[string]bool
	hiding  hiding
	section *section
	// at is the line in hand, and h1s counts the page's top headings if it has lesser ones too.
	at, h1s      int
	begun, isNew bool
	// secretAt is the line after one that was secret to its end.
	secretAt int
}

func cutPage(lines []string, today time.Time, hasTitle bool) *page {
	p := &page{lines: unwrapped(lines), today: today, doubts: map[int][]Doubt{}, aliases: map[string]bool{}, begun: !hasTitle, secretAt: -1}
	if slices.ContainsFunc(lines, func(line string) bool { return strings.HasPrefix(line, "##") }) {
		p.h1s = len(slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return !strings.HasPrefix(line, "# ") }))
	}
	for p.at = p.frontMatter(); p.at < len(p.lines); p.at++ {
		p.lines[p.at], p.isNew = strings.CutPrefix(p.lines[p.at], newLabel)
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
		if s := p.section; s != nil && s.level == 0 && s.begun && raw != joined && !(s.isList && bullet.MatchString(p.neighbour(1))) {
			p.section = nil
		}
		return
	}
	if s := p.section; s != nil && s.level == 0 && (s.quoted && !quoted || s.indent > indent) {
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
			p.add(piece{role: talk, text: rest, secret: p.section != nil && p.section.secret})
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
	if said := Lex(line); utf8.RuneCountInString(line) > longestTitle*3/4 || len(said.Split(". ! ?")) > 1 || said.Has(`" “ -> v vs`) || p.isBareItem() {
		p.begun = true
		p.add(piece{role: scene})
		return line, false
	}
	p.begun = true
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
	parts := p.hiding.part(title)
	defer p.addSecrets(parts, words)
	if title = parts.open; title == "" && len(parts.secrets) > 0 {
		p.section = &section{level: level, secret: true}
		return
	}
	m := mastheadOf(title, p.today)
	switch number := numbered.FindString(title); {
	case number == "" && (m.isSession || isFirst && level != plainLevel && level == 1 || isFirst && level == plainLevel && !fenced.MatchString(p.neighbour(0)) || level == 1 && p.h1s > 1):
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

// opensSection reports whether a heading or a lone label says what the lines under it are.
func (p *page) opensSection(label string, s section) bool {
	bare := strings.TrimRight(clockTime.ReplaceAllString(label, ""), ": ")
	found := threadLabel.FindStringSubmatch(bare)
	switch {
	case secretHeading.MatchString(bare):
		s.secret = true
	case found != nil && len(found[0]) == len(bare):
		s.role, s.secret = thread, isPlan(found, true)
	case talkLabel.FindString(bare) == bare && bare != "":
		s.role = talk
	default:
		return false
	}
	p.section = &s
	p.add(piece{role: talk, text: label, secret: s.secret})
	return true
}

// isPlan guesses whether a thread's label marks the GM's own plans.
func isPlan(label []string, isSection bool) bool {
	word := strings.ToLower(label[1] + label[2])
	return containsAny(word, []string{"do", "hook", "remember", "follow", "action"}) || isSection && strings.Contains(word, "next")
}

// cutWords parts an ordinary line. Own is what its checkbox makes it, and has the indent of what would be under it.
func (p *page) cutWords(line string, own section) {
	line, links := unlink(line)
	line = strings.TrimSpace(unmark(line))
	p.begun = true
	if s := p.section; s != nil {
		s.begun, own.role, own.secret = true, max(own.role, s.role), own.secret || s.secret
	} else if p.hiding.closer == "" && len(line) < longestTitle && p.opensSection(line, section{}) {
		return
	}
	parts := p.hiding.part(line)
	if p.secretAt == p.at && parts.open != "" && !own.secret && runsOnward.MatchString(line) {
		own.secret = true
		p.doubt("This seems to go on from the secret above, so it is secret too. If players may read it, put an empty line before it.")
	}
	label := threadLabel.FindStringSubmatch(parts.open)
	if label != nil && len(label[0]) < len(parts.open) && !nextDay.MatchString(parts.open) {
		own.role, own.secret = thread, own.secret || isPlan(label, false)
	}
	if own.secret {
		parts.secrets, parts.open, parts.guessed = slices.Insert(parts.secrets, 0, parts.open), "", false
	}
	if parts.open == "" && !strings.ContainsAny(line[max(len(line)-1, 0):], ")]}>%|") {
		p.secretAt = p.at + 1
	}
	if parts.open == "" && p.section == nil {
		p.section = &section{secret: true, indent: own.indent, quoted: own.quoted, begun: true}
	}
	if parts.guessed {
		p.doubt("This reads like something that the players do not know, so it is kept secret. If they may read it, reword it, or reveal it afterwards.")
	}
	p.cutOpen(parts.open, own.role, links)
	p.addSecrets(parts, own.role)
}

func (p *page) addSecrets(parts parted, as role) {
	for _, text := range parts.secrets {
		if label := threadLabel.FindString(text); label != "" && label != text {
			p.addThreads(text[len(label):], true)
		} else if as == thread {
			p.addThreads(text, true)
		} else if text != "" {
			p.add(piece{role: as, text: text, secret: true})
		}
	}
}

func (p *page) cutOpen(text string, as role, links []string) {
	said := Lex(text)
	switch label := threadLabel.FindString(text); {
	case text == "":
	case as == thread && strings.HasPrefix(strings.ToLower(label), "promise"):
		// A promise is made in the story, and is also left open.
		p.add(piece{text: text, links: links})
		p.add(piece{role: thread, text: said.Split(". ;")[0].Text()})
	case as == thread:
		p.addThreads(text[len(label):], false)
		mend := Mend{Label: "Keep them secret", Text: strings.Replace(p.lines[p.at], text, "(secret: "+text+")", 1)}
		if mend.Text == p.lines[p.at] {
			mend.Text += " (GM only)"
		}
		p.doubt("Players can read these threads. Are they your own plans?", mend)
	case as == talk || talkLabel.MatchString(text) || castLabel.MatchString(text):
		p.add(piece{role: talk, text: text})
	case isBracketed(text):
		p.add(piece{role: talk, text: cmp.Or(strings.Trim(text, "()[]{} "), text)})
	default:
		if kept := strings.TrimSpace(aside.ReplaceAllString(text, "")); kept != "" {
			p.add(piece{text: kept, links: links})
		}
		for _, found := range aside.FindAllStringSubmatch(text, -1) {
			p.add(piece{role: talk, text: found[1]})
		}
	}
}

func (p *page) addThreads(text string, secret bool) {
	whole := Lex(text[len(numbered.FindString(text)):])
	if whole.IsBlank() {
		whole = Lex(text)
	}
	parts := whole.Split(". ; ? ! /")
	// A word by itself is a remark on what went before.
	if len(parts) == 0 || slices.ContainsFunc(parts, func(part Phrase) bool { return !strings.Contains(part.Text(), " ") }) {
		parts = []Phrase{whole}
	}
	for _, each := range parts {
		p.add(piece{role: thread, text: each.Text(), secret: secret})
	}
}

// isBracketed reports whether one pair of brackets holds the whole line.
func isBracketed(line string) bool {
	depth := 0
	for at, r := range strings.TrimRight(line, ".!") {
		switch {
		case strings.ContainsRune("([{", r):
			depth++
		case depth == 0:
			return false
		case strings.ContainsRune(")]}", r):
			if depth--; depth == 0 {
				return strings.Trim(line[at+1:], ".!") == ""
			}
		}
	}
	return false
}

// joined stands for a line that has been run on to the one before.
const joined = "\n"

// unwrapped joins the lines of prose that an editor broke at a margin.
func unwrapped(lines []string) []string {
	lines = slices.Clone(lines)
	for start, end := 0, 0; start < len(lines); start = end + 1 {
		for end = start; end+1 < len(lines) && end-start < 50 && runsOn(lines[end], lines[end+1]); {
			end++
		}
		first, _ := utf8.DecodeRuneInString(strings.TrimLeft(lines[start], `("“[`))
		if end == start || !unicode.IsUpper(first) || !english.IsEnded(strings.TrimRight(lines[end], ")] ")) || !hasMargin(lines[start:end+1]) {
			continue
		}
		for at := start + 1; at <= end; at++ {
			lines[start], lines[at] = strings.TrimRight(lines[start], " ")+" "+strings.TrimSpace(lines[at]), joined
		}
	}
	return lines
}

func runsOn(line, next string) bool {
	length, next := utf8.RuneCountInString(line), strings.TrimSpace(next)
	return length >= 50 && length <= 120 && next != "" && !bullet.MatchString(next) && !strings.ContainsAny(next[:1], "#>|")
}

// hasMargin reports whether each line is broken just where its next word would not fit, and some in mid-sentence.
func hasMargin(lines []string) bool {
	const slack = 6
	width, midSentence := 0, false
	for _, line := range lines {
		width = max(width, utf8.RuneCountInString(line))
	}
	for i, line := range lines[:len(lines)-1] {
		if utf8.RuneCountInString(line+" "+strings.Fields(lines[i+1])[0])+slack <= width {
			return false
		}
		midSentence = midSentence || !english.IsEnded(line)
	}
	return midSentence
}

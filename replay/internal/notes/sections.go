package notes

import (
	"cmp"
	"slices"
	"strings"

	"github.com/skald-journal/skald/replay/internal/english"
	"github.com/skald-journal/skald/replay/internal/wikilink"
)

// A section gives its role to the lines under it.
type section struct {
	role   role
	secret bool
	// level is that of its heading. With none it ends with its paragraph, its quote, or whatever is indented beyond indent.
	level, indent int
	quoted, begun bool
	// isList is set once it has had a bullet, and may then go on past an empty line to another.
	// With onlyItems it is that list, and no more.
	isList, onlyItems bool
}

// opensSection reports whether a heading or a lone label says what the lines under it are.
func (p *page) opensSection(label string, s section) bool {
	bare := strings.TrimRight(clockTime.ReplaceAllString(label, ""), ": ")
	found := english.ThreadLabel.FindStringSubmatch(bare)
	switch {
	case p.isOpen:
		return false
	case secretHeading.MatchString(bare):
		if s.secret = true; !bareLabel.MatchString(bare) {
			p.doubtSecret("All that is under this is kept secret.")
		}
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

// openLabel begins a line that is not to be taken for a secret, unless it has a secret's brackets.
const openLabel = "OPEN: "

func (p *page) part(line string) parted {
	parts := p.hiding.part(line)
	if !p.isOpen {
		parts.search()
	}
	return parts
}

func (p *page) doubtSecret(text string) {
	p.doubt(text, Mend{Label: "Players may read it", Text: openLabel + p.typed[p.at]})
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
	parts := p.part(line)
	if p.secretAt == p.at && parts.open != "" && !own.secret && !p.isOpen && (runsOnward.MatchString(line) || isBrokenBetween(p.neighbour(-1), line)) {
		own.secret = true
		p.doubtSecret("This seems to go on from the secret above, so it is secret too.")
	}
	label := english.ThreadLabel.FindStringSubmatch(parts.open)
	if label != nil && len(label[0]) < len(parts.open) && !nextDay.MatchString(parts.open) {
		own.role, own.secret = thread, own.secret || isPlan(label, false)
	}
	if own.secret {
		parts.secrets, parts.open, parts.guessed = slices.Insert(parts.secrets, 0, parts.open), "", false
	}
	if parts.open == "" {
		p.hideWhatFollows(line, own)
	}
	if parts.guessed {
		p.doubtSecret("This reads like something that the players do not know, so it is kept secret.")
	}
	p.cutOpen(parts.open, own.role, links)
	p.addSecrets(parts, own.role)
}

// hideWhatFollows hides whatever a wholly secret line leads in.
func (p *page) hideWhatFollows(line string, own section) {
	isOpenEnded := !strings.ContainsAny(line[max(len(line)-1, 0):], ")]}>%|")
	if isOpenEnded {
		p.secretAt = p.at + 1
	}
	isLeadIn := isOpenEnded && !own.quoted && !bullet.MatchString(p.neighbour(0))
	switch {
	case p.section != nil:
	case isLeadIn && strings.HasSuffix(line, ":"):
		p.section = &section{secret: true}
	case isLeadIn && bullet.MatchString(p.neighbour(1)):
		p.section = &section{secret: true, begun: true, onlyItems: true}
	default:
		p.section = &section{secret: true, indent: own.indent, quoted: own.quoted, begun: true}
	}
}

func (p *page) addSecrets(parts parted, as role) {
	for _, text := range parts.secrets {
		if label := english.ThreadLabel.FindString(text); label != "" && label != text {
			p.addThreads(text[len(label):], true)
		} else if text != "" && as == thread {
			p.addThreads(text, true)
		} else if text != "" {
			p.add(piece{role: as, text: text, secret: true})
		}
	}
}

func (p *page) cutOpen(text string, as role, links []wikilink.Link) {
	switch label := english.ThreadLabel.FindString(text); {
	case text == "":
	case as == thread && strings.HasPrefix(strings.ToLower(label), "promise"):
		// A promise is made in the story, and is also left open.
		p.add(piece{text: text, links: links})
		p.add(piece{role: thread, text: Lex(text).Split(". ;")[0].Text()})
	case as == thread:
		p.addThreads(text[len(label):], false)
		mend := Mend{Label: "Keep them secret", Text: strings.Replace(p.typed[p.at], text, "(secret: "+text+")", 1)}
		if mend.Text == p.typed[p.at] {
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

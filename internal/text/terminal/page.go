// Package terminal builds text that is safe to print on a terminal.
package terminal

import (
	"strings"
	"unicode"
)

// A Page builds plain text for a terminal. The table's words cannot start a line on it, or send the terminal a command.
type Page struct{ text strings.Builder }

// Line adds a line.
func (p *Page) Line(line string) {
	p.text.WriteString(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp) {
			return ' '
		}
		return r
	}, line))
	p.text.WriteByte('\n')
}

// Lines adds text that another Page made.
func (p *Page) Lines(text string) {
	for line := range strings.Lines(text) {
		p.Line(strings.TrimSuffix(line, "\n"))
	}
}

// Heading adds an empty line and a title.
func (p *Page) Heading(title string) {
	p.Line("")
	p.Line(title)
}

// Item adds an indented line.
func (p *Page) Item(line string) { p.Line("  " + line) }

// List adds a heading and its items, unless there are none.
func (p *Page) List(title string, items []string) {
	if len(items) > 0 {
		p.Heading(title)
	}
	for _, item := range items {
		p.Item(item)
	}
}

func (p *Page) String() string { return p.text.String() }

package book

import "strings"

// A textStyle says how a paragraph is set. Lengths are in points.
type textStyle struct {
	font          string
	size, leading float64
	inset         float64 // from both margins
	first, rest   float64 // the indents of the first line and of the others
	before, after float64
	align         alignment
}

type alignment int

const (
	ragged alignment = iota
	justified
	centred
)

type word struct {
	text  string
	font  string
	width float64
}

type line struct {
	words  []word
	indent float64
	width  float64 // of the words, with one space between each two
	last   bool    // of its paragraph, or before a typed line break: never stretched
}

// A run is text in one font.
type run struct{ text, font string }

func (t *typesetter) measure(text, font string, size float64) float64 {
	t.useFont(font, size)
	return t.pdf.GetStringWidth(text)
}

// breakLines fills lines greedily.
func (t *typesetter) breakLines(style textStyle, runs ...run) []line {
	space := t.measure(" ", style.font, style.size)
	room := textWidth - 2*style.inset
	set := []line{{indent: style.first}}
	for _, r := range runs {
		for i, typed := range lines(t.face.drawable(r.text)) {
			if i > 0 {
				set[len(set)-1].last = true
				set = append(set, line{indent: style.rest})
			}
			for _, w := range t.words(typed, r.font, style.size, room-max(style.first, style.rest)) {
				if now := set[len(set)-1]; len(now.words) > 0 && now.indent+now.width+space+w.width > room {
					set = append(set, line{indent: style.rest})
				}
				set[len(set)-1].add(w, space)
			}
		}
	}
	set[len(set)-1].last = true
	return set
}

func (l *line) add(w word, space float64) {
	if len(l.words) > 0 {
		l.width += space
	}
	l.words = append(l.words, w)
	l.width += w.width
}

// words cuts any word that is wider than the page, as a line of Chinese or an address may be.
func (t *typesetter) words(text, font string, size, widest float64) []word {
	var all []word
	for _, field := range strings.Fields(text) {
		start, width := 0, 0.0
		for i, r := range field {
			next := t.measure(string(r), font, size)
			if width+next > widest && i > start {
				all = append(all, word{field[start:i], font, width})
				start, width = i, 0
			}
			width += next
		}
		all = append(all, word{field[start:], font, width})
	}
	return all
}

// drawLine returns where the line ends.
func (t *typesetter) drawLine(l line, style textStyle, baseline float64) float64 {
	const loosest = 3.5 // spaces; past this a ragged line looks better
	space := t.measure(" ", style.font, style.size)
	x := sideMargin + style.inset + l.indent
	slack := textWidth - 2*style.inset - l.indent - l.width
	if style.align == centred {
		x += slack / 2
	}
	if gaps := float64(len(l.words) - 1); style.align == justified && !l.last && slack < gaps*space*loosest {
		space += slack / gaps
	}
	for _, w := range l.words {
		t.useFont(w.font, style.size)
		t.pdf.Text(x, baseline, w.text+" ") // the space is for readers that copy or search
		x += w.width + space
	}
	return x - space
}

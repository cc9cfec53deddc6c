package book

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"codeberg.org/go-fonts/liberation/liberationserifbold"
	"codeberg.org/go-fonts/liberation/liberationserifitalic"
	"codeberg.org/go-fonts/liberation/liberationserifregular"
	"codeberg.org/go-pdf/fpdf"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/text/unicode/norm"
)

// ErrFont marks a font that cannot be embedded.
var ErrFont = errors.New("the font must be a single TrueType (.ttf) file")

const (
	fontFamily            = "serif"
	regular, italic, bold = "", "I", "B"
)

// A typeface knows which characters its font can draw, and remembers those it could not.
type typeface struct {
	font    *sfnt.Font
	buffer  sfnt.Buffer
	missing map[rune]bool
	// backwards is set by a script that runs right to left, which this typesetter cannot do.
	backwards bool
}

func embedTypeface(pdf *fpdf.Fpdf, custom []byte) (*typeface, error) {
	files := [][]byte{liberationserifregular.TTF, liberationserifitalic.TTF, liberationserifbold.TTF}
	if len(custom) > 0 {
		if !bytes.HasPrefix(custom, []byte{0, 1, 0, 0}) && !bytes.HasPrefix(custom, []byte("true")) {
			return nil, errors.New("this is some other kind of file")
		}
		if err := checkFontCost(custom); err != nil {
			return nil, err
		}
		files = [][]byte{custom, custom, custom}
	}
	font, err := sfnt.Parse(files[0])
	if err != nil {
		return nil, err
	}
	for i, style := range []string{regular, italic, bold} {
		// fpdf writes into the bytes that it is given.
		pdf.AddUTF8FontFromBytes(fontFamily, style, bytes.Clone(files[i]))
	}
	return &typeface{font: font, missing: map[rune]bool{}}, nil
}

func (t *typeface) has(r rune) bool {
	if r > 0xFFFF { // beyond what fpdf can embed
		return false
	}
	glyph, err := t.font.GlyphIndex(&t.buffer, r)
	return err == nil && glyph != 0
}

var apostrophe = regexp.MustCompile(`(\pL)'`)

// drawable is the text with printer's apostrophes, and a box for each character the font lacks.
func (t *typeface) drawable(text string) string {
	if t.has('’') && strings.Contains(text, "'") && !strings.Contains(text, " '") && text[0] != '\'' {
		text = apostrophe.ReplaceAllString(text, "$1’")
	}
	return strings.Map(func(r rune) rune {
		t.backwards = t.backwards || unicode.In(r, unicode.Hebrew, unicode.Arabic)
		switch {
		case r == '\n':
			return r
		case unicode.In(r, unicode.Cf, unicode.Variation_Selector):
			return -1
		case t.has(r):
			return r
		case unicode.IsSpace(r):
			return ' '
		}
		t.missing[r] = true
		if t.has('□') {
			return '□'
		}
		return '?'
	}, norm.NFC.String(text))
}

func (t *typeface) warnings() []string {
	var warnings []string
	if len(t.missing) > 0 {
		const most = 12
		var names []string
		for _, r := range slices.Sorted(maps.Keys(t.missing)) {
			names = append(names, fmt.Sprintf("%#U", r))
		}
		if len(names) > most {
			names = append(names[:most], fmt.Sprintf("and %d more", len(names)-most))
		}
		warnings = append(warnings, "the PDF's font has no glyph for "+strings.Join(names, ", ")+": give another font, or use EPUB or HTML")
	}
	if t.backwards {
		warnings = append(warnings, "the PDF sets right-to-left text in the wrong order: use EPUB, HTML or DOCX")
	}
	return warnings
}

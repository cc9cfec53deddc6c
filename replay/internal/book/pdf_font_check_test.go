package book

import (
	"bytes"
	"encoding/binary"
	"errors"
	"strings"
	"testing"

	"codeberg.org/go-fonts/liberation/liberationmonoregular"
	"codeberg.org/go-fonts/liberation/liberationserifitalic"
	"codeberg.org/go-fonts/liberation/liberationserifregular"

	"github.com/skald-journal/skald/internal/testkit/allocated"
)

func putShorts(at fontBytes, values ...int) {
	for i, value := range values {
		binary.BigEndian.PutUint16(at[2*i:], uint16(value))
	}
}

// compose makes a glyph of the given parts. Glyph 0 is in every PDF, and the letters from 36 on have room for two.
func compose(font fontBytes, glyph int, parts ...int) {
	const more = 1 << 5
	start := font.table("loca").long(4 * glyph)
	if font.table("head").short(50) == 0 {
		start = 2 * font.table("loca").short(2*glyph)
	}
	outline := font.table("glyf").from(start)
	putShorts(outline, -1)
	for i, part := range parts {
		putShorts(outline.from(10+6*i), more*min(len(parts)-1-i, 1), part, 0)
	}
}

func TestADamagedFontIsRefusedBeforeItCostsAnything(t *testing.T) {
	for want, damage := range map[string]func(font fontBytes){
		"made of itself": func(font fontBytes) { compose(font, 0, 0) },
		"more than 1024 parts": func(font fontBytes) {
			compose(font, 0, 36)
			for glyph := 36; glyph < 60; glyph++ {
				compose(font, glyph, glyph+1, glyph+1)
			}
		},
		"overlaps": func(font fontBytes) { putShorts(font.table("loca").from(400), 0, 0) },
		"its names": func(font fontBytes) {
			putShorts(font.table("name").from(6), 3, 1, 0x409, 1, 60_000, 0)
		},
		"again and again": func(font fontBytes) {
			ranges := font.table("cmap").from(font.table("cmap").long(8))
			count := ranges.short(6) / 2
			for i := range count {
				putShorts(ranges.from(14+2*i), 0xFFFF)
				putShorts(ranges.from(16+2*count+2*i), 0)
			}
		},
	} {
		font := bytes.Clone(liberationmonoregular.TTF)
		damage(font)
		allocated.AtMost(t, 4*uint64(len(font)), want, func() {
			if _, err := Write(bookOf("x"), "pdf", Options{Font: font}); !errors.Is(err, ErrFont) || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v, want %q", err, want)
			}
		})
	}
}

func TestSoundFontsAreWithinTheLimits(t *testing.T) {
	for _, font := range [][]byte{liberationmonoregular.TTF, liberationserifregular.TTF, liberationserifitalic.TTF} {
		if err := checkFontCost(font); err != nil {
			t.Error(err)
		}
	}
}

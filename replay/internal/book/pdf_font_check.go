package book

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
)

// fpdf believes what a font says of itself. A glyph made of itself overflows its stack, which no recover
// survives, and a few bytes can ask it for hours of work. These limits are far above those of any sound font.
const (
	maxNameBytes, maxNamesBytes = 1 << 10, 32 << 10
	maxMappedCharacters         = 2 << 16
	// maxGlyphParts counts the parts of parts too.
	maxGlyphParts = 1024
	// maxGlyphCopies is in bytes: fpdf copies a glyph once for each of its parts.
	maxGlyphCopies = 128 << 20
)

// fontBytes run from some place in a font to the end of its file, as fpdf's reads may. Past the end, they are zeros.
type fontBytes []byte

func (f fontBytes) from(at int) fontBytes { return f[min(uint(at), uint(len(f))):] }

func (f fontBytes) short(at int) int {
	if f = f.from(at); len(f) < 2 {
		return 0
	}
	return int(f[0])<<8 | int(f[1])
}

func (f fontBytes) long(at int) int { return f.short(at)<<16 | f.short(at+2) }

// table returns the last table with this tag, as fpdf does.
func (f fontBytes) table(tag string) (found fontBytes) {
	for i := range f.short(4) {
		if record := f.from(12 + 16*i); len(record) >= 16 && string(record[:4]) == tag {
			found = f.from(record.long(8))
		}
	}
	return found
}

// checkFontCost refuses a font that would cost more to embed than its size warrants.
func checkFontCost(font fontBytes) error {
	return cmp.Or(checkFontNames(font.table("name")), checkCharacterMap(font.table("cmap")), checkGlyphs(font))
}

func checkFontNames(table fontBytes) error {
	// The family, style, id, full name and PostScript name. fpdf skips the rest, such as the licence.
	read, total := []int{1, 2, 3, 4, 6}, 0
	for i := range table.short(2) {
		if record := table.from(6 + 12*i); slices.Contains(read, record.short(6)) {
			if total += record.short(8); record.short(8) > maxNameBytes || total > maxNamesBytes {
				return fmt.Errorf("its names are over %d KiB each, or %d KiB in all", maxNameBytes>>10, maxNamesBytes>>10)
			}
		}
	}
	return nil
}

// checkCharacterMap looks at the first map that is of Unicode and of format 4, which is the one that fpdf spells out.
func checkCharacterMap(table fontBytes) error {
	for i := range table.short(2) {
		record := table.from(4 + 8*i)
		isUnicode := record.short(0) == 0 || record.short(0) == 3 && record.short(2) == 1
		if ranges := table.from(record.long(4)); isUnicode && ranges.short(0) == 4 {
			return checkCharacterRanges(ranges)
		}
	}
	return nil
}

func checkCharacterRanges(ranges fontBytes) error {
	count, mapped := ranges.short(6)/2, 0
	ends, starts := ranges.from(14), ranges.from(16+2*count)
	for i := range count {
		if mapped += max(ends.short(2*i)-starts.short(2*i)+1, 0); mapped > maxMappedCharacters {
			return errors.New("it maps the same characters again and again")
		}
	}
	return nil
}

func checkGlyphs(font fontBytes) error {
	places, outlines, isLong := font.table("loca"), font.table("glyf"), font.table("head").short(50) == 1
	place := func(glyph int) int {
		if isLong {
			return places.long(4 * glyph)
		}
		return 2 * places.short(2*glyph)
	}
	parts, copies := make([][]int, font.table("maxp").short(4)), 0
	for glyph := range parts {
		start, end := place(glyph), place(glyph+1)
		if start < 0 || start > end || end > len(outlines) {
			return fmt.Errorf("glyph %d overlaps another, or is cut short", glyph)
		}
		var whole bool
		if parts[glyph], whole = glyphParts(outlines[start:end]); !whole {
			return fmt.Errorf("glyph %d is cut short", glyph)
		}
		if copies += len(parts[glyph]) * (end - start); copies > maxGlyphCopies {
			return errors.New("its glyphs are made of too many parts")
		}
	}
	return checkNesting(parts)
}

// glyphParts returns the glyphs that an outline is made of, and whether it holds the whole list.
func glyphParts(outline fontBytes) (parts []int, whole bool) {
	const wideOffsets, oneScale, more, twoScales, matrix = 1 << 0, 1 << 3, 1 << 5, 1 << 6, 1 << 7
	if isComposite := len(outline) > 0 && outline[0] >= 0x80; !isComposite {
		return nil, true
	}
	for at := 10; at+4 <= len(outline); {
		flags := outline.short(at)
		if parts = append(parts, outline.short(at+2)); flags&more == 0 {
			return parts, true
		}
		if at += 6; flags&wideOffsets != 0 {
			at += 2
		}
		switch {
		case flags&oneScale != 0:
			at += 2
		case flags&twoScales != 0:
			at += 4
		case flags&matrix != 0:
			at += 8
		}
	}
	return nil, false
}

func checkNesting(parts [][]int) error {
	const tooMany = maxGlyphParts + 1
	counted := map[int]int{}
	var count func(glyph int) int
	count = func(glyph int) int {
		if known, met := counted[glyph]; met || glyph >= len(parts) {
			return known
		}
		counted[glyph] = tooMany // Until it is counted, meeting it again means that it is a part of itself.
		total := 0
		for _, part := range parts[glyph] {
			total = min(total+1+count(part), tooMany)
		}
		counted[glyph] = total
		return total
	}
	for glyph := range parts {
		if count(glyph) == tooMany {
			return fmt.Errorf("glyph %d is made of itself, or of more than %d parts", glyph, maxGlyphParts)
		}
	}
	return nil
}

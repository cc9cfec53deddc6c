// Package textfile reads text however it was saved: UTF-8 with or without a
// byte order mark, UTF-16, UTF-32 or Windows-1252, with any line endings.
package textfile

import (
	"bufio"
	"bytes"
	"cmp"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
	"golang.org/x/text/transform"
)

// Mark is the byte order mark, without which Excel reads UTF-8 as a local code page.
const Mark = "\uFEFF"

// Decode is NewReader for a file in memory whose reader cannot be warned of a guess. It refuses text that is not Unicode.
func Decode(raw []byte) ([]byte, error) {
	r := NewReader(bytes.NewReader(raw))
	text, err := io.ReadAll(r)
	if r.Legacy() {
		err = fmt.Errorf("line %d: The text is not UTF-8. Save it as UTF-8", r.mender.legacyLine)
	}
	return text, err
}

// TrimMark is for a reader that must know where in the file each byte is.
func TrimMark(start []byte) []byte { return bytes.TrimPrefix(start, []byte(Mark)) }

// A Reader yields UTF-8 whose lines end in a bare line feed.
type Reader struct {
	*bufio.Reader
	mender *mender
}

// NewReader decodes raw.
func NewReader(raw io.Reader) *Reader {
	buffered := bufio.NewReaderSize(raw, 64<<10)
	head, _ := buffered.Peek(1024)
	var decoded io.Reader = buffered
	if found := marked(head); found != nil {
		decoded = transform.NewReader(buffered, found.NewDecoder())
	}
	mend := &mender{}
	return &Reader{Reader: bufio.NewReaderSize(transform.NewReader(decoded, mend), 64<<10), mender: mend}
}

// LegacyWarning is for the person whose file was Legacy.
const LegacyWarning = "The file is not UTF-8, and was read as Windows-1252. If names look wrong, save it as UTF-8."

// IsBinary reports whether what was decoded has too many zero bytes to be text.
func IsBinary(text string) bool { return strings.Count(text, "\x00") > 1+len(text)/1000 }

// Legacy reports whether any byte so far had to be read as Windows-1252.
func (r *Reader) Legacy() bool { return r.mender.legacyLine > 0 }

// marked recognises the wide encodings, by their mark or by the zero bytes of ASCII letters.
func marked(head []byte) encoding.Encoding {
	switch {
	case bytes.HasPrefix(head, []byte{0xFF, 0xFE, 0, 0}), bytes.HasPrefix(head, []byte{0, 0, 0xFE, 0xFF}):
		return utf32.UTF32(utf32.LittleEndian, utf32.UseBOM)
	case bytes.HasPrefix(head, []byte{0xFF, 0xFE}), bytes.HasPrefix(head, []byte{0xFE, 0xFF}):
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	}
	var zeros [2]int
	for i, b := range head {
		if b == 0 {
			zeros[i%2]++
		}
	}
	switch half := len(head) / 4; {
	case zeros[1] > half && zeros[0] <= half/8:
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case zeros[0] > half && zeros[1] <= half/8:
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	return nil
}

// A mender keeps valid UTF-8, reads any other byte as Windows-1252, and turns CR and CRLF into LF. So it needs
// no first pass over the file. It drops the mark from any line's start, since files that were joined each bring their own.
type mender struct {
	transform.NopResetter
	// lineEnds counts those so far, and legacyLine is the first line with a byte of Windows-1252, or 0.
	lineEnds, legacyLine int
	afterCR              bool
	midLine              bool
}

func (m *mender) Transform(dst, src []byte, atEOF bool) (written, read int, err error) {
	for read < len(src) {
		if len(dst)-written < utf8.UTFMax {
			return written, read, transform.ErrShortDst
		}
		b := src[read]
		if b < utf8.RuneSelf {
			if b == '\r' || b == '\n' && !m.afterCR {
				dst[written] = '\n'
				written++
				m.lineEnds++
			} else if b != '\n' {
				dst[written] = b
				written++
			}
			m.afterCR, m.midLine = b == '\r', b != '\r' && b != '\n'
			read++
			continue
		}
		if !atEOF && !utf8.FullRune(src[read:]) {
			return written, read, transform.ErrShortSrc
		}
		r, size := utf8.DecodeRune(src[read:])
		if size == 1 {
			r, m.legacyLine = charmap.Windows1252.DecodeByte(b), cmp.Or(m.legacyLine, m.lineEnds+1)
		}
		if m.midLine || r != '\uFEFF' {
			written += utf8.EncodeRune(dst[written:], r)
			m.midLine = true
		}
		m.afterCR = false
		read += size
	}
	return written, read, nil
}

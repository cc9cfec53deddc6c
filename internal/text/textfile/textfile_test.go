package textfile

import (
	"bytes"
	"io"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

func read(file []byte) string {
	text, _ := io.ReadAll(NewReader(bytes.NewReader(file)))
	return string(text)
}

func TestDecodeDoesNotGuess(t *testing.T) {
	if _, err := Decode([]byte("one\r\ntwo\r\xcf\xf0\n\xe8")); err == nil || !strings.HasPrefix(err.Error(), "line 3: ") {
		t.Errorf("got %v", err)
	}
}

func TestTextIsTheSameHoweverItWasSaved(t *testing.T) {
	const saved, want = "Zoë’s axe\r\nfalls\rtwice\n", "Zoë’s axe\nfalls\ntwice\n"
	for name, as := range map[string]encoding.Encoding{
		"UTF-8":             unicode.UTF8,
		"UTF-8 with a mark": unicode.UTF8BOM,
		"UTF-16":            unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		"UTF-16, no mark":   unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
		"UTF-32":            utf32.UTF32(utf32.LittleEndian, utf32.UseBOM),
		"Windows-1252":      charmap.Windows1252,
	} {
		file, err := as.NewEncoder().Bytes([]byte(saved))
		if err != nil {
			t.Fatal(err)
		}
		if got := read(file); got != want {
			t.Errorf("%s gives %q", name, got)
		}
		if got := read(append(file, file...)); got != want+want {
			t.Errorf("two files in %s, joined, give %q", name, got)
		}
	}
}

func TestAMarkWithinALineIsTheWritersOwn(t *testing.T) {
	if text := "no" + Mark + "break"; read([]byte(text)) != text {
		t.Errorf("it gives %q", read([]byte(text)))
	}
}

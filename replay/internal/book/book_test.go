package book

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"testing"
	"time"

	"codeberg.org/go-fonts/liberation/liberationmonoregular"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"

	"github.com/skald-journal/skald/internal/testkit/needs"
)

// bookOf puts the same text in every place that a table can type into.
func bookOf(text string) *Book {
	entry := Entry{Name: text, Text: text}
	return &Book{
		ID: "01TEST", Title: text, Subtitle: text, Modified: time.Unix(1e9, 0), Cast: []Entry{entry}, Lore: []Entry{entry},
		Map: Map{Places: []Mark{{entry, 100, 0}}},
		Chapters: []Chapter{{Label: "Chapter One", Title: text, Scenes: []Scene{{Title: text, Paragraphs: []Paragraph{
			{ID: "p1", Kind: Prose, Text: text, Note: text, Events: []uint64{1, 4}},
			{ID: "p5", Kind: Interlude, Text: text, Events: []uint64{5}},
		}}}}},
	}
}

const placesInBookOf = 13

func write(t *testing.T, b *Book, format string, options Options) File {
	t.Helper()
	file, err := Write(b, format, options)
	if err != nil {
		t.Fatalf("%s: %v", format, err)
	}
	return file
}

// shown is the text that a reader sees in a file.
func shown(t *testing.T, format string, body []byte) string {
	t.Helper()
	switch format {
	case "md":
		var rendered bytes.Buffer
		if err := goldmark.New(goldmark.WithExtensions(extension.GFM, extension.Footnote)).Convert(body, &rendered); err != nil {
			t.Fatal(err)
		}
		return characterData(t, &rendered, false)
	case "html":
		return characterData(t, bytes.NewReader(body), true)
	case "pdf":
		command := exec.Command(needs.Program(t, "pdftotext"), "-raw", "-", "-")
		command.Stdin = bytes.NewReader(body)
		text, err := command.Output()
		if err != nil {
			t.Fatal(err)
		}
		return strings.Join(strings.Fields(string(text)), " ")
	}
	archive, err := zip.NewReader(bytes.NewReader(body), int64(len(body)))
	if err != nil {
		t.Fatal(err)
	}
	var text string
	for _, part := range archive.File {
		if strings.HasSuffix(part.Name, "ml") || strings.HasSuffix(part.Name, ".opf") {
			r, err := part.Open()
			if err != nil {
				t.Fatal(err)
			}
			text += characterData(t, r, true)
		}
	}
	return text
}

func characterData(t *testing.T, r io.Reader, strict bool) string {
	t.Helper()
	decoder := xml.NewDecoder(r)
	if !strict {
		decoder.Strict, decoder.AutoClose, decoder.Entity = false, xml.HTMLAutoClose, xml.HTMLEntity
	}
	var text strings.Builder
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return text.String()
		} else if err != nil {
			t.Fatal(err)
		}
		if data, ok := token.(xml.CharData); ok {
			text.Write(data)
		}
		if tag, ok := token.(xml.StartElement); ok && tag.Name.Local == "script" {
			t.Error("typed text became a script element")
		}
	}
}

func TestTypedTextStaysText(t *testing.T) {
	typed := []string{
		"<script>x</script>", "*a* **b** _c_ d_e", "# one #", "R&D &amp; ]]>", "[a](b) [^1] `c`", `1. (a) \ ~~b~~`, "- Þórr > Жук", `"a" {{.ID}}`,
	}
	for _, format := range []string{"md", "html", "epub", "docx", "pdf"} {
		t.Run(format, func(t *testing.T) {
			for _, text := range typed {
				seen := shown(t, format, write(t, bookOf(text), format, Options{}).Body)
				if got := strings.Count(seen, text); got < placesInBookOf {
					t.Errorf("%q shows %d times, want at least %d, in:\n%s", text, got, placesInBookOf, seen)
				}
			}
		})
	}
}

func TestControlCharactersDoNotBreakXML(t *testing.T) {
	for _, format := range []string{"md", "html", "epub", "docx"} {
		if seen := shown(t, format, write(t, bookOf("a\x00\x1bb\uffff\n\n# c"), format, Options{}).Body); !strings.Contains(seen, "ab # c") {
			t.Errorf("%s shows %q", format, seen)
		}
	}
}

func TestSameBookSameBytes(t *testing.T) {
	for _, format := range Formats() {
		for _, b := range []*Book{bookOf("Salt 🐙"), {Title: "Nothing yet"}} {
			if !bytes.Equal(write(t, b, format, Options{}).Body, write(t, b, format, Options{}).Body) {
				t.Errorf("%s of %q differs between two runs", format, b.Title)
			}
		}
	}
}

func TestAnUndatedPDFDoesNotReadTheClock(t *testing.T) {
	if got := bytes.Count(write(t, &Book{Title: "Nothing yet"}, "pdf", Options{}).Body, []byte("D:19700101000000")); got != 2 {
		t.Errorf("%d of its two dates are the epoch", got)
	}
}

func TestJSONCitesEvents(t *testing.T) {
	var got struct {
		Title      string
		Paragraphs []Paragraph
	}
	if err := json.Unmarshal(write(t, bookOf("<b>"), "json", Options{}).Body, &got); err != nil {
		t.Fatal(err)
	}
	if p := got.Paragraphs[0]; got.Title != "<b>" || p.ID != "p1" || p.Text != "<b>" || fmt.Sprint(p.Events) != "[1 4]" {
		t.Errorf("got %+v", got)
	}
}

func TestHTMLLinksToTheMoment(t *testing.T) {
	link := func(seq uint64) string { return fmt.Sprint("/replay?at=", seq) }
	if body := write(t, bookOf("x"), "html", Options{Link: link}).Body; !bytes.Contains(body, []byte(`href="/replay?at=4"`)) {
		t.Errorf("no link in %s", body)
	}
}

func TestPDFWarnsOfMissingGlyphs(t *testing.T) {
	if got := write(t, bookOf("Þórr Жук"), "pdf", Options{}).Warnings; len(got) > 0 {
		t.Errorf("needless warnings: %q", got)
	}
	got := strings.Join(write(t, bookOf("龍 🐙 שלום"), "pdf", Options{}).Warnings, "\n")
	for _, want := range []string{"U+9F8D", "U+1F419", "right-to-left"} {
		if !strings.Contains(got, want) {
			t.Errorf("warnings %q lack %q", got, want)
		}
	}
}

func TestPDFTakesAFont(t *testing.T) {
	mono := liberationmonoregular.TTF
	if bytes.Equal(write(t, bookOf("x"), "pdf", Options{Font: mono}).Body, write(t, bookOf("x"), "pdf", Options{}).Body) {
		t.Error("the font changed nothing")
	}
	for name, font := range map[string][]byte{"text": []byte("hello"), "cut short": mono[:len(mono)/3], "header alone": mono[:12]} {
		if _, err := Write(bookOf("x"), "pdf", Options{Font: font}); !errors.Is(err, ErrFont) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestPDFLosesNothingAcrossPages(t *testing.T) {
	b := bookOf("x")
	b.Chapters[0].Scenes[0].Paragraphs = []Paragraph{
		{Kind: Prose, Text: strings.Repeat("tide ", 2000) + strings.Repeat("z", 500), Note: strings.Repeat("rope ", 3000)},
	}
	seen := shown(t, "pdf", write(t, b, "pdf", Options{}).Body)
	for word, want := range map[string]int{"tide": 2000, "z": 500, "rope": 3000} {
		if got := strings.Count(seen, word); got != want {
			t.Errorf("%q shows %d times, want %d", word, got, want)
		}
	}
}

func TestTheMapSharesAPageWithItsKey(t *testing.T) {
	pages := func(places int) int {
		b := &Book{Title: "Atlas"}
		for i := range places {
			b.Map.Places = append(b.Map.Places, Mark{Entry{Name: fmt.Sprint("Place ", i), Text: "In the north."}, float64(5 * i), 50})
		}
		return bytes.Count(write(t, b, "pdf", Options{}).Body, []byte("/Type /Page\n"))
	}
	if one, full, over := pages(1), pages(13), pages(20); full != one || over != one+1 {
		t.Errorf("1, 13 and 20 places take %d, %d and %d pages", one, full, over)
	}
}

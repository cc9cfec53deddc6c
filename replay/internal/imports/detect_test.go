package imports

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"io"
	"mime/quotedprintable"
	"os"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/skald-journal/skald/replay/internal/imports/chatlog"
	"github.com/skald-journal/skald/replay/internal/imports/logtest"
)

var fixtureFormats = map[string]string{"orchard.html": "roll20-html", "mill.db": "foundry-db", "mill.txt": "foundry-text", "rolls.csv": "tally-rolls"}

func fixture(t testing.TB, name string) string {
	content, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func section(content string) *io.SectionReader {
	return io.NewSectionReader(strings.NewReader(content), 0, int64(len(content)))
}

func read(content string) (*chatlog.Log, error) {
	return Read(context.Background(), section(content), chatlog.Options{}, nil)
}

func zipped(files map[string]string) string {
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	for name, content := range files {
		entry, _ := archive.Create(name)
		_, _ = io.WriteString(entry, content)
	}
	_ = archive.Close()
	return file.String()
}

func gzipped(content string) string {
	var file bytes.Buffer
	packer := gzip.NewWriter(&file)
	_, _ = io.WriteString(packer, content)
	_ = packer.Close()
	return file.String()
}

func encoded(as encoding.Encoding) func(string) string {
	return func(content string) string {
		saved, _ := as.NewEncoder().String(content)
		return saved
	}
}

var waysToSave = map[string]func(string) string{
	"UTF-8 with a mark": encoded(unicode.UTF8BOM),
	"UTF-16":            encoded(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)),
	"UTF-16, no mark":   encoded(unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)),
	"Windows-1252":      encoded(charmap.Windows1252),
	"CRLF":              strings.NewReplacer("\n", "\r\n").Replace,
	"CR":                strings.NewReplacer("\n", "\r").Replace,
	"decomposed":        strings.NewReplacer("ë", "e\u0308").Replace,
	"empty lines":       func(content string) string { return "\n\n" + content + "\n\n" },
	"gzip":              gzipped,
	"zip on a Mac": func(content string) string {
		return zipped(map[string]string{"game/log.txt": content, "__MACOSX/game/._log.txt": "x", "game/log_files/a.html": "x"})
	},
	"single-file web page": func(content string) string {
		var page bytes.Buffer
		quoter := quotedprintable.NewWriter(&page)
		_, _ = io.WriteString(quoter, content)
		_ = quoter.Close()
		return "From: <Saved by a browser>\r\nContent-Type: multipart/related; boundary=B\r\n\r\n--B\r\n" +
			"Content-Transfer-Encoding: quoted-printable\r\n\r\n" + page.String() + "\r\n--B--\r\n"
	},
}

func TestAFileReadsTheSameHoweverItWasSaved(t *testing.T) {
	for name, format := range fixtureFormats {
		clean, err := read(fixture(t, name))
		if err != nil || clean.Format != format || !strings.Contains(logtest.Lines(clean), "Zoë") {
			t.Fatalf("%s read as %+v, %v", name, clean, err)
		}
		for way, save := range waysToSave {
			t.Run(name+"/"+way, func(t *testing.T) {
				log, err := read(save(fixture(t, name)))
				logtest.Want(t, log, err, logtest.Lines(clean))
			})
		}
	}
}

// endless stands in for a file too large to make.
type endless struct{}

func (endless) ReadAt(into []byte, _ int64) (int, error) { return len(into), nil }

func TestRefusedFiles(t *testing.T) {
	mill := fixture(t, "mill.db")
	var claimsTooMuch bytes.Buffer
	archive := zip.NewWriter(&claimsTooMuch)
	_, _ = archive.CreateRaw(&zip.FileHeader{Name: "chat.db", Method: zip.Deflate, UncompressedSize64: chatlog.MaxBytes + 1})
	_ = archive.Close()

	for name, test := range map[string]struct{ content, code, words string }{
		"empty":             {" \n", chatlog.Unknown, "empty"},
		"prose":             {"Dear diary,\nnothing happened.\n", chatlog.Unknown, "format is unknown"},
		"a picture":         {"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", chatlog.Unknown, "format is unknown"},
		"another page":      {"<html><body>Please sign in.</body></html>", chatlog.Unknown, "no Roll20 chat messages"},
		"a script":          {`{"title":"T","type": "campaign.create"}`, chatlog.Unknown, "skald play"},
		"a packed archive":  {gzipped(`{"type":"skald.archive"}`), chatlog.Damaged, "unpack it"},
		"a PDF":             {"%PDF-1.7", chatlog.Unknown, "web page instead"},
		"a cut zip":         {zipped(map[string]string{"chat.db": mill})[:200], chatlog.Truncated, "truncated"},
		"a cut gzip":        {gzipped(mill)[:200], chatlog.Truncated, "truncated"},
		"two logs":          {zipped(map[string]string{"a.csv": "1", "b.csv": "2"}), chatlog.Ambiguous, "more than one log"},
		"packed thrice":     {gzipped(gzipped(gzipped(mill))), chatlog.Unknown, "inside an archive"},
		"too much unpacked": {claimsTooMuch.String(), chatlog.TooLarge, "unpacks to over the limit of 512 MiB"},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := read(test.content)
			logtest.WantRefusal(t, err, test.code, test.words)
		})
	}
	_, err := Read(t.Context(), io.NewSectionReader(endless{}, 0, chatlog.MaxBytes+1), chatlog.Options{}, nil)
	logtest.WantRefusal(t, err, chatlog.TooLarge, "512 MiB")
}

func TestACancelledReadStops(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Read(ctx, section(fixture(t, "mill.db")), chatlog.Options{}, nil); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func FuzzRead(f *testing.F) {
	for name := range fixtureFormats {
		f.Add(fixture(f, name))
	}
	for _, save := range waysToSave {
		f.Add(save(fixture(f, "rolls.csv")))
	}
	f.Fuzz(func(t *testing.T, content string) {
		log, err := read(content)
		logtest.Sound(t, log, err)
	})
}

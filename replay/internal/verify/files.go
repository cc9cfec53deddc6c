package verify

import (
	"bytes"
	"fmt"
	"io"
	"regexp"
	"strings"

	"github.com/skald-journal/skald/internal/text/textfile"
)

var (
	lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")
	// A chat program puts a fence round pasted text.
	fence = regexp.MustCompile("\\A\\s*```\\w*|```\\s*\\z")
)

// fromStart returns a reader of its own on the whole file.
func fromStart(file *io.SectionReader) io.Reader { return io.NewSectionReader(file, 0, file.Size()) }

// asText reads up to limit bytes of a file, and undoes what an editor or a chat program does to it.
func asText(file *io.SectionReader, limit int64) ([]byte, error) {
	text, err := io.ReadAll(textfile.NewReader(io.NewSectionReader(file, 0, limit)))
	text = bytes.TrimSpace(text)
	if bytes.HasPrefix(text, []byte("```")) {
		text = bytes.TrimSpace(fence.ReplaceAll(text, nil))
	}
	return text, err
}

func opening(file *io.SectionReader) []byte {
	start, _ := asText(file, 2048) // A file that cannot be read fails again, with its cause, when it is parsed.
	return start
}

// readWhole reads a proof or a checkpoint.
func readWhole(file *io.SectionReader) ([]byte, error) {
	if file.Size() > maxProofBytes {
		return nil, fmt.Errorf("the file is over %d MiB, which is too large for what it should hold", maxProofBytes>>20)
	}
	return asText(file, maxProofBytes)
}

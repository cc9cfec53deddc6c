package book

import (
	"fmt"
	"strings"
)

// Options are the choices that only some formats have a use for.
type Options struct {
	// Link gives the address of a moment in the journal. With none, HTML has no such links.
	Link func(seq uint64) string
	// Font is a TrueType file that replaces the PDF's own serif.
	Font []byte
	// Err, if set, is asked before each chapter of a PDF, which is slow to set. An error ends the work.
	Err func() error
}

// File is a book in one format.
type File struct {
	Body      []byte
	MediaType string
	Warnings  []string
}

type format struct {
	name      string
	mediaType string
	write     func(*Book, Options) (File, error)
}

var formats = []format{
	{"md", "text/markdown; charset=utf-8", writeMarkdown},
	{"html", "text/html; charset=utf-8", writeHTML},
	{"epub", "application/epub+zip", writeEPUB},
	{"pdf", "application/pdf", writePDF},
	{"docx", "application/vnd.openxmlformats-officedocument.wordprocessingml.document", writeDOCX},
	{"json", "application/json", writeJSON},
}

// Formats lists the formats by name, which is also their file extension.
func Formats() []string {
	names := make([]string, len(formats))
	for i, f := range formats {
		names[i] = f.name
	}
	return names
}

// Write sets the book in the named format. The same book always gives the same bytes.
func Write(b *Book, name string, options Options) (File, error) {
	for _, f := range formats {
		if f.name == name {
			file, err := f.write(b, options)
			file.MediaType = f.mediaType
			return file, err
		}
	}
	return File{}, fmt.Errorf("there is no format %q: use one of %s", name, strings.Join(Formats(), ", "))
}

package book

import (
	"archive/zip"
	"bytes"
	"embed"
	"fmt"
	"hash/crc32"
	"strings"
	"text/template"
)

//go:embed templates
var templateFiles embed.FS

// HTML, EPUB and DOCX share one set of XML-safe templates. html/template would mangle XML
// declarations, so every value goes through x instead; TestTypedTextStaysText holds them to it.
var markup = template.Must(template.New("").Funcs(template.FuncMap{
	"x":     escapeXML,
	"lines": lines,
}).ParseFS(templateFiles, "templates/*"))

var xmlEscaper = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;")

func escapeXML(text string) string { return xmlEscaper.Replace(printable(text)) }

// A page is what a template sees.
type page struct {
	*Book
	Sections []section
	Section  section // the one being set
	Chart    chart
	EPUB     bool
	link     func(seq uint64) string
}

func newPage(b *Book) page { return page{Book: b, Sections: b.sections(), Chart: drawChart(b.Map)} }

// With is the page turned to one section.
func (p page) With(s section) page {
	p.Section = s
	return p
}

// Link is the address of the last moment that a block tells, or nothing.
func (p page) Link(b block) string {
	if p.link == nil || len(b.Events) == 0 {
		return ""
	}
	return p.link(b.Events[len(b.Events)-1])
}

func fill(name string, p page) ([]byte, error) {
	var out bytes.Buffer
	if err := markup.ExecuteTemplate(&out, name, p); err != nil {
		return nil, fmt.Errorf("set %s: %w", name, err)
	}
	return out.Bytes(), nil
}

func writeHTML(b *Book, options Options) (File, error) {
	p := newPage(b)
	p.link = options.Link
	body, err := fill("html", p)
	return File{Body: body}, err
}

// A bundle is a ZIP file without timestamps. It keeps its first error.
type bundle struct {
	out bytes.Buffer
	zip *zip.Writer
	err error
}

const zipEpoch = 1<<5 | 1 // 1 January 1980, in MS-DOS form

func newBundle() *bundle {
	b := &bundle{}
	b.zip = zip.NewWriter(&b.out)
	return b
}

func (b *bundle) fill(path, templateName string, p page) {
	body, err := fill(templateName, p)
	if err != nil {
		b.err = err
	}
	b.add(path, body)
}

func (b *bundle) add(path string, body []byte) {
	if b.err != nil {
		return
	}
	w, err := b.zip.CreateHeader(&zip.FileHeader{Name: path, Method: zip.Deflate, ModifiedDate: zipEpoch}) //nolint:staticcheck // Modified would add an extra field
	if err == nil {
		_, err = w.Write(body)
	}
	b.err = err
}

// store adds a file uncompressed and with no extra field, as EPUB asks of its first.
func (b *bundle) store(path string, body []byte) {
	size := uint64(len(body))
	w, err := b.zip.CreateRaw(&zip.FileHeader{
		Name: path, Method: zip.Store, ReaderVersion: 20, ModifiedDate: zipEpoch, //nolint:staticcheck // as above
		CRC32: crc32.ChecksumIEEE(body), CompressedSize64: size, UncompressedSize64: size,
	})
	if err == nil {
		_, err = w.Write(body)
	}
	b.err = err
}

func (b *bundle) file() (File, error) {
	if b.err == nil {
		b.err = b.zip.Close()
	}
	return File{Body: b.out.Bytes()}, b.err
}

func writeEPUB(b *Book, _ Options) (File, error) {
	p := newPage(b)
	p.EPUB = true
	out := newBundle()
	out.store("mimetype", []byte("application/epub+zip"))
	out.fill("META-INF/container.xml", "epub-container", p)
	out.fill("EPUB/package.opf", "epub-package", p)
	out.fill("EPUB/nav.xhtml", "epub-nav", p)
	out.fill("EPUB/book.css", "book.css", p)
	out.fill("EPUB/title.xhtml", "epub-title", p)
	for _, s := range p.Sections {
		out.fill("EPUB/"+s.ID+".xhtml", "epub-section", p.With(s))
	}
	return out.file()
}

func writeDOCX(b *Book, _ Options) (File, error) {
	p := newPage(b)
	out := newBundle()
	out.fill("[Content_Types].xml", "docx-types", p)
	out.fill("_rels/.rels", "docx-rels", p)
	out.fill("docProps/core.xml", "docx-core", p)
	out.fill("word/_rels/document.xml.rels", "docx-document-rels", p)
	for _, part := range []string{"document", "styles", "settings", "footnotes", "footer"} {
		out.fill("word/"+part+".xml", "docx-"+part, p)
	}
	if len(p.Chart.Labels) > 0 {
		picture, err := chartPNG(p.Chart)
		if err != nil {
			return File{}, err
		}
		out.add("word/media/map.png", picture)
	}
	return out.file()
}

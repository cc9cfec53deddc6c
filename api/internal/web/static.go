package web

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"embed"
	"fmt"
	"io/fs"
	"net/http"
	"path"
	"strings"
	"sync"

	"github.com/labstack/echo/v4"
)

//go:embed static
var static embed.FS

// The system's own table is not asked, since Windows may call a script text/plain.
var contentTypes = map[string]string{
	".css":   "text/css; charset=utf-8",
	".js":    "text/javascript; charset=utf-8",
	".svg":   "image/svg+xml",
	".txt":   "text/plain; charset=utf-8",
	".woff2": "font/woff2",
}

type file struct {
	contentType string
	body        []byte
	zipped      func() []byte
}

// A fileSet's address changes with its contents, so a browser may keep each file for good.
type fileSet struct {
	version string
	address string
	files   map[string]file
}

var staticFiles = sync.OnceValue(func() *fileSet {
	set, digest := &fileSet{files: map[string]file{}}, sha256.New()
	// Embedded files cannot fail to be read.
	_ = fs.WalkDir(static, "static", func(name string, _ fs.DirEntry, _ error) error {
		if contentType, served := contentTypes[path.Ext(name)]; served {
			body, _ := static.ReadFile(name)
			fmt.Fprintf(digest, "%s %d\n%s", name, len(body), body)
			set.files[strings.TrimPrefix(name, "static/")] = file{contentType, body, sync.OnceValue(func() []byte { return zip(body) })}
		}
		return nil
	})
	set.version = fmt.Sprintf("%x", digest.Sum(nil)[:6])
	set.address = "/static/" + set.version
	return set
})

func zip(body []byte) []byte {
	var zipped bytes.Buffer
	writer := gzip.NewWriter(&zipped)
	_, _ = writer.Write(body) // A buffer takes everything.
	_ = writer.Close()
	return zipped.Bytes()
}

func (s *fileSet) serve(c echo.Context) error {
	found, known := s.files[c.Param("*")]
	if !known || c.Param("version") != s.version {
		return echo.ErrNotFound
	}
	header, body := c.Response().Header(), found.body
	header.Set("Cache-Control", "public, max-age=31536000, immutable")
	header.Set("Vary", "Accept-Encoding")
	if strings.Contains(c.Request().Header.Get("Accept-Encoding"), "gzip") {
		header.Set("Content-Encoding", "gzip")
		body = found.zipped()
	}
	return c.Blob(http.StatusOK, found.contentType, body)
}

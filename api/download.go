package api

import (
	"cmp"
	"mime"
	"strings"
	"unicode"
)

// attach has a browser save the answer under this name.
func (c *call) attach(name string) {
	c.Response().Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
}

// fileName makes a name that any system accepts from the campaign's title.
func (c *call) fileName(extension string) string {
	const mostWords, mostLetters = 8, 50
	words := strings.FieldsFunc(strings.ToLower(c.view.State.Title), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r)
	})
	name := []rune(strings.Join(words[:min(len(words), mostWords)], "-"))
	return cmp.Or(string(name[:min(len(name), mostLetters)]), "campaign") + "." + extension
}

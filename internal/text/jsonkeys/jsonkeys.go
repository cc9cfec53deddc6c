// Package jsonkeys finds JSON that two readers could read differently.
package jsonkeys

import (
	"bytes"
	"encoding/json"
	"unicode/utf8"

	"github.com/skald-journal/skald/internal/text/names"
)

// Repeated returns a key that one object has twice, in text that is valid JSON.
// Go's decoder matches a field in any letter case, so case makes no difference here either.
func Repeated(text []byte) (string, bool) {
	var open []map[string]bool
	var latest []byte
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '{':
			open = append(open, map[string]bool{})
		case '}':
			open = open[:len(open)-1]
		case '"':
			start := i
			for i++; text[i] != '"'; i++ {
				if text[i] == '\\' {
					i++
				}
			}
			latest = text[start : i+1]
		case ':':
			key := unquoted(latest)
			seen, folded := open[len(open)-1], names.Fold(key)
			if seen[folded] {
				return key, true
			}
			seen[folded] = true
		}
	}
	return "", false
}

func unquoted(quoted []byte) string {
	if bytes.IndexByte(quoted, '\\') < 0 && utf8.Valid(quoted) {
		return string(quoted[1 : len(quoted)-1])
	}
	var text string
	_ = json.Unmarshal(quoted, &text) // It is a valid string.
	return text
}

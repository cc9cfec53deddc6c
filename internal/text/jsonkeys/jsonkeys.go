// Package jsonkeys finds JSON that two readers could read differently.
package jsonkeys

import (
	"encoding/json"

	"github.com/skald-journal/skald/internal/text/names"
)

// Repeated returns a key that one object has twice, in text that is valid JSON.
// Go's decoder matches a field in any letter case, so case makes no difference here either.
func Repeated(text []byte) (key string, found bool) {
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
			_ = json.Unmarshal(latest, &key) // It is a valid string.
			seen, folded := open[len(open)-1], names.Fold(key)
			if seen[folded] {
				return key, true
			}
			seen[folded] = true
		}
	}
	return "", false
}

// Package inspiration holds tables for a table that is stuck for a name, a place or a trapping.
package inspiration

import (
	_ "embed"
	"strings"
)

//go:embed tables.txt
var text string

// Tables returns each table's entries, by its name.
func Tables() map[string][]string {
	tables := map[string][]string{}
	for block := range strings.SplitSeq(strings.TrimSpace(text), "\n\n") {
		heading, entries, _ := strings.Cut(block, ":\n")
		for entry := range strings.SplitSeq(strings.ReplaceAll(entries, "\n", "|"), "|") {
			tables[heading] = append(tables[heading], strings.TrimSpace(entry))
		}
	}
	return tables
}

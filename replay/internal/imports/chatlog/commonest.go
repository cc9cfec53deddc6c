package chatlog

import (
	"maps"
	"slices"
)

// Commonest returns the key with the highest count, the first in order of those that tie, or "" if none is above 0.
func Commonest(counts map[string]int) string {
	best := ""
	for _, key := range slices.Sorted(maps.Keys(counts)) {
		if counts[key] > counts[best] {
			best = key
		}
	}
	return best
}

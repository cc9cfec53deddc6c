package names

import (
	"crypto/sha256"
	"hash/maphash"
	"strconv"
	"strings"
	"sync/atomic"
)

// Same reports whether two names are the same to a person.
func Same(a, b string) bool { return (&comparand{name: a}).matches(b) }

// Like returns Same for one name and many others. It reads that name once.
func Like(name string) func(other string) bool {
	return (&comparand{name: name}).matches
}

type comparand struct {
	name string
	// folded is zero until it is needed.
	folded digest
}

func (c *comparand) matches(other string) bool {
	switch {
	case c.name == other:
		return true
	case endDifferently(c.name, other):
		return false
	case isPlain(other) && isPlain(c.name):
		return strings.EqualFold(c.name, other)
	case c.folded == digest{}:
		c.folded = foldedDigest(c.name)
	}
	return c.folded == foldedDigest(other)
}

// endDifferently settles most pairs at a glance: folding leaves ASCII from 0 to z at the end, and changes only its case.
func endDifferently(a, b string) bool {
	if a == "" || b == "" {
		return false
	}
	const lowerCase = 'a' - 'A'
	endA, endB := a[len(a)-1], b[len(b)-1]
	return endA|lowerCase != endB|lowerCase && '0' <= min(endA, endB) && max(endA, endB) <= 'z'
}

type digest = [sha256.Size]byte

type folding struct{ text, folded digest }

// foldings remembers recent results, in at most 5 MB. The same names are compared at every command,
// and folding costs up to a thousand times what hashing does: U+FDFA alone folds to 18 characters.
var (
	foldings [1 << 16]atomic.Pointer[folding]
	// slotSeed keeps anyone from choosing names that evict each other.
	slotSeed = maphash.MakeSeed()
)

func foldedDigest(text string) digest {
	key := sha256.Sum256([]byte(text))
	slot := &foldings[maphash.Bytes(slotSeed, key[:])%uint64(len(foldings))]
	known := slot.Load()
	if known == nil || known.text != key {
		known = &folding{text: key, folded: sha256.Sum256([]byte(Fold(text)))}
		slot.Store(known)
	}
	return known.folded
}

// Numbering returns a function that gives the n for which a name is the same as "stem n", or else 0.
func Numbering(stem string) func(name string) int {
	isStem, foldedStem := Like(stem), Fold(stem)
	return func(name string) int {
		if before, number := cutNumber(name); number > 0 && isStem(before) {
			return number
		} else if number > 0 || isPlain(name) {
			return 0
		}
		// Its digits or its space may be of another script.
		if before, number := cutNumber(Fold(name)); before == foldedStem {
			return number
		}
		return 0
	}
}

// cutNumber splits "goblin 12". The number is 0 if the last word is not one, or has a sign or a leading zero.
func cutNumber(name string) (before string, number int) {
	space := strings.LastIndexByte(name, ' ')
	if last := name[space+1:]; space >= 0 && "1" <= last && last[0] <= '9' {
		if number, err := strconv.Atoi(last); err == nil {
			return name[:space], number
		}
	}
	return name, 0
}

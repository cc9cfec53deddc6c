package tally

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/skald-journal/skald/replay/internal/imports/chatlog"
)

var commonSizes = []int{4, 6, 8, 10, 12, 20, 100}

// A throw is what a cell or a heading says was thrown, as in "2d6+1" or "bone d6".
type throw struct {
	// sizes has every die in order, and the first lead of them are one term.
	sizes []chatlog.Size
	lead  int
	// modified is set if the throw's result need not be a face.
	modified bool
	// named is set if other words tell the die from others of its size.
	named bool
}

func (t throw) size() chatlog.Size {
	if len(t.sizes) == 0 {
		return 0
	}
	return t.sizes[0]
}

func one(size chatlog.Size) throw { return throw{sizes: []chatlog.Size{size}, lead: 1} }

var (
	diceTerm   = regexp.MustCompile(`(?:^(\d{1,3}) ?|(?:^|[^\pL\d])(\d{0,3}))d(\d+|f\b|%)`)
	arithmetic = regexp.MustCompile(`^(?:!|[<>]=?\d|[a-rt-z]|s\w)|\+|[-−/x×*] ?\d|\b(?:adv|dis|(?:dis)?advantage|explod\w*|keep|drop|plus|minus)\b`)
	tensDie    = regexp.MustCompile(`(?i)\btens\b|\bd00\b|\bd10 ?(?:%|[x×*] ?10\b)|\b00 ?[-–] ?90\b`)
	// spelledOut matches a size as a die column may have it: "W20", "d-8" or "six-sided".
	spelledOut = regexp.MustCompile(`(\b|\d)(?:w|d[- ])(\d+)\b|\b(\w+)[- ]?side[ds]\b`)
	sizeWords  = strings.NewReplacer("dfour", "d4", "dsix", "d6", "deight", "d8", "dten", "d10", "dtwelve", "d12", "dtwenty", "d20")
)

// maxLabelBytes is far more than any name of a die or heading takes, and saves searching prose.
const maxLabelBytes = 200

// readThrow finds the dice in a cell, among whatever other words.
func readThrow(cell string) (found throw) {
	if len(cell) > maxLabelBytes {
		return found
	}
	if tensDie.MatchString(cell) {
		return one(100)
	}
	cell = strings.ToLower(norm.NFKC.String(cell))
	for i, at := range diceTerm.FindAllStringSubmatchIndex(cell, -1) {
		size, ok := chatlog.ParseSize(cell[at[6]:at[7]])
		if !ok {
			return throw{}
		}
		count, _ := strconv.Atoi(strings.TrimFunc(cell[at[0]:at[6]], func(r rune) bool { return !unicode.IsDigit(r) }))
		found.sizes = append(found.sizes, slices.Repeat([]chatlog.Size{size}, max(count, 1))...)
		if i == 0 {
			found.lead, found.modified = len(found.sizes), arithmetic.MatchString(cell[at[1]:])
			found.named = !found.modified && strings.Trim(cell[:at[0]]+cell[at[1]:], "s ") != ""
		}
	}
	return found
}

// readDie is readThrow for a cell that is known to name a die.
func readDie(cell string) throw {
	if found := readThrow(cell); found.size() != 0 {
		return found
	}
	switch cell = strings.ToLower(cell); {
	case len(cell) > maxLabelBytes:
		return throw{}
	case cell == "%" || strings.Contains(cell, "percent"):
		return one(100)
	case cell == "fate" || cell == "fudge":
		return one(chatlog.Fate)
	}
	return readThrow(sizeWords.Replace(spelledOut.ReplaceAllString(cell, "${1}d${2}${3}")))
}

// thrownAndFallen matches a cell with both, as in "2d6 (3, 4)" or "d8: 5".
var thrownAndFallen = regexp.MustCompile(`(?i)^(\d*d[\d%]+) *(?::|([(\[]))(.*)$`)

// splitCell parts the dice that a cell of faces names, if any, from the faces.
func splitCell(cell string) (dice, faces string) {
	if match := thrownAndFallen.FindStringSubmatch(cell); match != nil {
		return match[1], strings.TrimSpace(match[2] + match[3])
	}
	return "", cell
}

// splitFaces returns the faces in a cell. A plus joins faces only where
// several dice are known to have been thrown, since "12+5" may be a face and its bonus.
func splitFaces(cell string, several bool) []string {
	if !several && isWhole(cell) {
		return []string{cell}
	}
	faces := strings.FieldsFunc(strings.ReplaceAll(cell, " and ", " "), func(r rune) bool {
		return unicode.IsSpace(r) || strings.ContainsRune(",;/|&、，", r) || several && r == '+'
	})
	if len(faces) > 0 && strings.IndexAny(cell, "([{") == 0 {
		faces[0] = faces[0][1:]
		faces[len(faces)-1] = strings.TrimRight(faces[len(faces)-1], ")]}")
		faces = slices.DeleteFunc(faces, func(face string) bool { return face == "" })
	}
	if !slices.ContainsFunc(faces, isWhole) || slices.ContainsFunc(faces, func(face string) bool { return !isWhole(face) && face != "?" }) {
		return []string{cell}
	}
	return faces
}

// isGap reports whether a cell says that a face was not written down.
func isGap(cell string) bool {
	return slices.Contains([]string{"", "x", "na", "#na", "nan", "null", "none", "unknown", "unrecorded", "missing", "cocked"}, normalise(cell))
}

// canShow reports whether a number may be written for a die: a d10 and a d100 have a 0, and either may be a tens die.
func canShow(size chatlog.Size, face int) bool {
	return size.Has(face) || (size == 10 || size == 100) && isTens(face)
}

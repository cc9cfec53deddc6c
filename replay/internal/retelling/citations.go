package retelling

import (
	"regexp"
	"strings"
)

// A citation is a pair of brackets in a draft, with the ids in it. A range is two of them with "-" between.
type citation struct {
	start, end int
	ids        []string
}

const (
	someID     = `b\d+`
	inBrackets = `(?:\*\*)?\\?(?:\[\^?|【)([^\[\]【】]*?)\\?[\]】](?:\*\*|\*\B)?`
)

var (
	brackets    = regexp.MustCompile(inBrackets)
	parentheses = regexp.MustCompile(`\(([^()]*)\)`)
	anyID       = regexp.MustCompile(`(?i)\b` + someID + `\b`)
	// idParts are what may stand between a citation's brackets.
	idParts    = regexp.MustCompile(`(?i)b?\d+|[-–—]+|\.\.+|…|\bto\b|\bthrough\b|[\pL\pN_]+`)
	idLike     = regexp.MustCompile(`^b?\d+$`)
	fillers    = setOf("and beat beats id ids")
	rangeMarks = regexp.MustCompile(`^(?:[-–—]+|\.\.+|…|to|through)$`)
	typedID    = regexp.MustCompile(`(?i)[\[【]([^\[\]【】]*\b` + someID + `\b[^\[\]【】]*)[\]】]`)
)

// Flatten puts the table's words on one line. What would pass for a citation gets round brackets.
func Flatten(text string) string {
	return typedID.ReplaceAllString(strings.Join(strings.Fields(text), " "), "($1)")
}

// A citer finds citations in the one style that a draft uses, so that its other brackets stay text.
type citer struct {
	marks *regexp.Regexp
	// bare is set if it gives numbers without their letter.
	bare bool
}

func citerFor(draft string) citer {
	for _, marks := range []*regexp.Regexp{brackets, parentheses} {
		if c := (citer{marks: marks}); len(c.find(draft)) > 0 {
			return c
		}
	}
	return citer{marks: brackets, bare: true}
}

func (c citer) find(text string) (found []citation) {
	for _, at := range c.marks.FindAllStringSubmatchIndex(text, -1) {
		inside := text[at[2]:at[3]]
		ids, strays := idsIn(inside)
		if len(ids) > strays && (c.bare && strays == 0 || anyID.MatchString(inside) && (strays == 0 || c.marks == brackets)) {
			found = append(found, citation{at[0], at[1], ids})
		}
	}
	return found
}

// mistaken returns brackets that end a paragraph as a citation would, though they hold no id.
func mistaken(text string) []citation {
	const most = 40
	all := brackets.FindAllStringSubmatchIndex(text, -1)
	if len(all) == 0 {
		return nil
	}
	at := all[len(all)-1]
	if ids, _ := idsIn(text[at[2]:at[3]]); at[3]-at[2] <= most && strings.Trim(text[at[1]:], ". ") == "" {
		return []citation{{at[0], at[1], ids}}
	}
	return nil
}

// idsIn also counts the words among them that cannot be ids.
func idsIn(inside string) (ids []string, strays int) {
	for _, part := range idParts.FindAllString(strings.ToLower(inside), -1) {
		switch {
		case fillers[part]:
		case rangeMarks.MatchString(part):
			if len(ids) > 0 && ids[len(ids)-1] != "-" {
				ids = append(ids, "-")
			}
		case idLike.MatchString(part):
			ids = append(ids, "b"+strings.TrimPrefix(part, "b"))
		default:
			ids, strays = append(ids, part), strays+1
		}
	}
	return ids, strays
}

// without returns text less its citations, with no gap left before a full stop.
func without(text string, citations []citation) string {
	var out strings.Builder
	at := 0
	for i, c := range citations {
		before, after := text[at:c.start], text[c.end:]
		if i > 0 && strings.Trim(before, ",;-–— \n") == "" {
			before = ""
		}
		trimmed := strings.TrimRight(before, " \n")
		if at = c.end; after == "" || strings.ContainsRune(".,;:!? \n[", rune(after[0])) {
			before = trimmed
		}
		out.WriteString(before)
		if sofar := strings.TrimRight(out.String(), `”"’'`); strings.HasPrefix(after, ".") && sofar != "" && strings.ContainsRune(".!?", rune(sofar[len(sofar)-1])) {
			at++
		}
	}
	return strings.Join(strings.Fields(out.String()+text[at:]), " ")
}

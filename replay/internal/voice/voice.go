// Package voice reads the files that hold a narrator's sentences, and picks among them without repeating itself.
// docs/story.md describes the file format.
package voice

import (
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
)

//go:embed pulp/*.voice
var pulpFiles embed.FS

//go:embed retired.txt
var retired string

// A Voice is the sentences that a narrator has for each moment. It does not change once read.
type Voice struct {
	moments map[string][]*Pattern
}

// A Pattern is one whole sentence, or a few, with slots to fill.
type Pattern struct {
	Parts []Part
	// Text is the pattern as written, with its choices made.
	Text string
	// line is shared by all the patterns that one line of a file spells out.
	line         *line
	slots        []string
	when, unless []string
	// pronouns are the slots that it must have a pronoun for, and owners those that it makes possessive.
	pronouns, owners []string
	// colon is set if it leans on one, which grows tiresome.
	colon bool
}

// Uses reports whether the pattern has the slot.
func (p *Pattern) Uses(slot string) bool { return slices.Contains(p.slots, slot) }

// Opener returns the slot that the pattern begins with, or "".
func (p *Pattern) Opener() string {
	if len(p.Parts) < 2 || p.Parts[0].Text != "" {
		return ""
	}
	return p.Parts[1].Slot
}

// IsBrief reports whether the pattern makes a short sentence.
func (p *Pattern) IsBrief() bool { return len(p.Text) < 32 }

type line struct{ custom bool }

// A Part is plain text, a slot, a verb, or a slot and then its verb.
type Part struct {
	// Text is plain text, and Past its form in the past tense.
	Text, Past string
	// Slot is filled in the given Form, unless Silent: then it only lends its number to Verb.
	Slot, Form string
	Silent     bool
	Verb       string
	// Plural is for a Verb without a Slot.
	Plural bool
}

// Pulp returns Skald's own voice, with the sentences that the games add to it. It panics on a mistake in any of them.
func Pulp(games ...string) *Voice {
	var sources []string
	paths, _ := fs.Glob(pulpFiles, "pulp/*.voice")
	for _, path := range paths {
		source, _ := pulpFiles.ReadFile(path)
		sources = append(sources, string(source))
	}
	v := &Voice{moments: map[string][]*Pattern{}}
	for _, source := range append(sources, games...) {
		if err := (&reader{into: v}).read(source); err != nil && source != "" {
			panic(fmt.Sprintf("the voice that begins %.60q: %v", source, err))
		}
	}
	return v
}

// With returns the voice with a table's sentences put first.
func (v *Voice) With(source string) (*Voice, error) {
	own := &Voice{moments: maps.Clone(v.moments)}
	for moment, patterns := range own.moments {
		own.moments[moment] = slices.Clip(patterns)
	}
	if err := (&reader{into: own, base: v}).read(source); err != nil {
		return nil, err
	}
	return own, nil
}

// retiredWords returns the slots and conditions that released voices could use for a moment, and that no cue has now.
func retiredWords(moment string) (words []string, isRetired bool) {
	for line := range strings.Lines(retired) {
		if rest, found := strings.CutPrefix(line, moment+":"); found {
			return strings.Fields(rest), true
		}
	}
	return nil, false
}

// Moments lists the moments that a voice can speak of.
func (v *Voice) Moments() []string { return slices.Sorted(maps.Keys(v.moments)) }

// Vocabulary lists the slots and conditions that a moment's sentences use.
func (v *Voice) Vocabulary(moment string) (slots, conditions []string) {
	for _, p := range v.moments[moment] {
		slots = append(slots, p.slots...)
		conditions = append(append(conditions, p.when...), p.unless...)
	}
	slices.Sort(slots)
	slices.Sort(conditions)
	return slices.Compact(slots), slices.Compact(conditions)
}

// OpensOnSubject reports whether the pattern is one sentence that begins with someone and what they do.
func (p *Pattern) OpensOnSubject() bool {
	if p.Opener() == "" || p.Parts[1].Silent || p.Parts[1].Form != "" && p.Parts[1].Form != "name" || strings.Contains(p.Text, ". ") {
		return false
	}
	return p.Parts[1].Verb != "" || len(p.Parts) > 3 && p.Parts[2].Text == " " && p.Parts[3].Slot == "deed"
}

// Subject returns the slot of whoever the pattern's one verb is about, or "" if it may have more.
func (p *Pattern) Subject() (slot string) {
	for i, part := range p.Parts {
		isDeed := i+2 < len(p.Parts) && p.Parts[i+2].Slot == "deed"
		if part.Verb != "" || isDeed && part.Slot != "" {
			if slot != "" && slot != part.Slot || part.Slot == "" {
				return ""
			}
			slot = part.Slot
		}
	}
	return slot
}

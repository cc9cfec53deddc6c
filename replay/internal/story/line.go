package story

import (
	"slices"

	"github.com/skald-journal/skald/replay/internal/english"
)

// A form says whose words a line is.
type form int

const (
	// narrated lines are the narrator's, from a voice.
	narrated form = iota
	// typed lines are the table's, standing alone.
	typed
	spoken
	interlude
	// reported lines are a rule's own words, in the past tense.
	reported
	// silent lines have only a footnote.
	silent
)

// A line is one thing that the story says, before it has words or a paragraph.
type line struct {
	form form
	// at is the event that decides where the line goes, and cites are the others that it tells.
	at    uint64
	cites []uint64
	// until is the last entry that was merged into it.
	until uint64
	// rewrite is the table's version of the paragraph that holds it, or nil.
	rewrite *entry

	moment string
	slots  map[string]slot
	holds  []string
	needs  []string
	// optional lines are colour: they go unsaid rather than repeat themselves.
	optional bool
	// minor lines are left out of a recap.
	minor bool
	// instead is said if the voice has nothing fresh for this line.
	instead []*line

	text    string
	persons persons
	// acts is set if text is what persons.i does, and may lack its subject.
	acts bool
	// untagged speech needs no "she says".
	untagged bool

	// actor is whose paragraph the line belongs in, and beat whose it is if it has no actor.
	actor *figure
	beat  *beat
	// hinge marks a place where a long paragraph may break.
	hinge bool
	note  string
}

// persons are who the table means by "I", "we" and "you".
type persons struct {
	i, we, you party
	// facing is set where a pronoun for "you" cannot be taken for "I".
	facing bool
}

// A slot fills a place in a sentence: with people, or with words.
type slot struct {
	party  party
	text   string
	plural bool
	// owner is whose the thing is, if the text has no article.
	owner party
	// wielded marks a weapon, which belongs to whoever strikes with it.
	wielded bool
}

func say(moment string, at uint64) *line {
	return &line{moment: moment, at: at, slots: map[string]slot{}}
}

func quote(text string, at uint64, who persons) *line {
	return &line{form: typed, text: english.Tidy(text), at: at, persons: who, slots: map[string]slot{}}
}

func (l *line) who(name string, p party) *line {
	if len(p) > 0 {
		l.slots[name] = slot{party: p}
	}
	return l
}

func (l *line) with(name, text string) *line {
	if text != "" {
		l.slots[name] = slot{text: text, plural: english.IsPlural(text) || english.Mentions(text, "and")}
	}
	return l
}

// must is with, for words that the sentence may not leave out.
func (l *line) must(name, text string) *line {
	if text != "" {
		l.needs = append(l.needs, name)
	}
	return l.with(name, text)
}

func (l *line) when(condition string, holds bool) *line {
	if holds {
		l.holds = append(l.holds, condition)
	}
	return l
}

func (l *line) colour() *line {
	l.optional = true
	return l
}

func (l *line) citing(seqs ...uint64) *line {
	l.cites = append(l.cites, seqs...)
	return l
}

func (l *line) or(others ...*line) *line {
	l.instead = others
	return l
}

// said leaves out the lines that have nothing to say.
func said(lines []*line) []*line {
	return slices.DeleteFunc(lines, func(l *line) bool { return l == nil || l.form != narrated && l.form != silent && l.text == "" })
}

// length guesses the line's number of words.
func (l *line) length() int {
	const narratorsWords, lettersPerWord = 7, 5
	letters := len(l.text)
	for _, name := range l.needs {
		letters += len(l.slots[name].text)
	}
	if l.form == narrated {
		return narratorsWords + letters/lettersPerWord
	}
	return letters / lettersPerWord
}

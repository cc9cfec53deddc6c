package story

import (
	"slices"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/replay/internal/english"
)

// A form says whose words a line is.
type form int

const (
	// Narrated lines are the narrator's, from a voice.
	Narrated form = iota
	// Typed lines are the table's, standing alone.
	Typed
	Spoken
	Interlude
	// Reported lines are a rule's own words, in the past tense.
	Reported
	// Silent lines have only a footnote.
	Silent
)

// A Line is one thing that the story says, before it has words or a paragraph.
type Line struct {
	Form form
	// At is the event that decides where the line goes, and Cites are the others that it tells.
	At    uint64
	Cites []uint64
	// Until is the last entry that was merged into it.
	Until uint64
	// rewrite is the table's version of the paragraph that holds it, or nil.
	rewrite *Entry

	Moment string
	Slots  map[string]Slot
	Holds  []string
	// sequels are those of the holds that lean on the line before, which a recap may leave out.
	sequels []string
	Needs   []string
	// Optional lines are colour: they go unsaid rather than repeat themselves.
	Optional bool
	// Joins, if set, may fold the line into one of the same moment just before it, and reports whether it did.
	Joins func(before, l *Line) bool
	// Minor lines are left out of a recap.
	Minor bool

	Text    string
	Persons Persons
	// Acts is set if Text is what Persons.I does, and may lack its subject.
	Acts bool
	// Doer, if set, says whose deed some words of Text are when they lack a subject. Before is the last subject in the scene. It returns nil unless it is sure.
	Doer func(words english.Piece, before Party) Party
	// Undergoes is set if Text may say what was done to someone.
	// Fatal is set if the journal has them die of it.
	Undergoes, Fatal bool
	// Describes is set if Text says what is there. Topic is what it is about, if it is lore.
	Describes bool
	Topic     string
	// Timeless is set if Text is of another time than the scene, and so keeps its tense.
	Timeless bool
	// sentences are Text as mended, and jottings whatever could not be told.
	sentences []sentence
	jottings  []jotting
	// written is set if Text is a journal's finished prose.
	written *events.Written
	// drops is set if those are in the book elsewhere, and so need no note.
	drops bool
	// hangs is set if a fragment of it is to end the sentence before, and opensScene for a framing.
	hangs, opensScene bool
	// introductions are for those whom Text is the first to mention.
	introductions []introduction
	// names are those that Text may mean.
	names    english.Names
	epithets map[*Figure]string
	// Thwarted is set for an attempt that failed, so that what comes of it follows "but".
	Thwarted bool
	// isPost is set for a paragraph of a play-by-post.
	isPost bool
	// untagged speech needs no "she says".
	untagged bool

	// actor is whose paragraph the line belongs in, and beat whose it is if it has no actor.
	actor *Figure
	beat  *Beat
	// Hinge marks a place where a long paragraph may break.
	Hinge bool
	Note  string
}

// Persons are who the table means by "I", "we" and "you".
type Persons struct {
	I, We, You Party
	// Others are those whom "he" or "she" may mean besides.
	Others Party
	// Facing is set where a pronoun for "you" cannot be taken for "I".
	Facing bool
}

// A Slot fills a place in a sentence: with people, or with words.
type Slot struct {
	Party  Party
	Text   string
	Plural bool
	// Several is a deed as it follows a plural subject. Text is then its form for one.
	Several string
	// Owner is whose the thing is, if the text has no article.
	Owner Party
	// Wielded marks a weapon, which belongs to whoever strikes with it.
	Wielded bool
}

// Say begins a line of the narrator's, for one of a voice's moments.
func Say(moment string, at uint64) *Line {
	return &Line{Moment: moment, At: at, Slots: map[string]Slot{}}
}

// Quote is a line in the table's own words.
func Quote(text string, at uint64, who Persons) *Line {
	if english.IsChatter(text) {
		text = ""
	}
	return &Line{Form: Typed, Text: english.Tidy(text), At: at, Persons: who, Slots: map[string]Slot{}}
}

// Who fills a slot with people.
func (l *Line) Who(name string, p Party) *Line {
	if len(p) > 0 {
		l.Slots[name] = Slot{Party: p}
	}
	return l
}

// With fills a slot with words.
func (l *Line) With(name, text string) *Line {
	if text != "" {
		l.Slots[name] = Slot{Text: text, Plural: english.IsPlural(text) || english.Mentions(text, "and")}
	}
	return l
}

// Must is With, for words that the sentence may not leave out.
func (l *Line) Must(name, text string) *Line {
	if text != "" {
		l.Needs = append(l.Needs, name)
	}
	return l.With(name, text)
}

// When sets a condition that a voice's sentences may ask for.
func (l *Line) When(condition string, holds bool) *Line {
	if holds {
		l.Holds = append(l.Holds, condition)
	}
	return l
}

// Following is When, for a condition that makes sense only straight after the line before.
func (l *Line) Following(condition string, holds bool) *Line {
	l.sequels = append(l.sequels, condition)
	return l.When(condition, holds)
}

// Colour makes the line optional and minor.
func (l *Line) Colour() *Line {
	l.Optional, l.Minor = true, true
	return l
}

func (l *Line) Citing(seqs ...uint64) *Line {
	l.Cites = append(l.Cites, seqs...)
	return l
}

// Epithet has the line name someone by a trait that they are defying.
func (l *Line) Epithet(f *Figure, trait string) *Line {
	if l.epithets == nil {
		l.epithets = map[*Figure]string{}
	}
	l.epithets[f], l.Needs = trait, append(l.Needs, "hero")
	return l
}

// Jot keeps words that fit no sentence, as the table's note.
func (l *Line) Jot(text string) *Line {
	isRepeat := len(l.jottings) > 0 && l.jottings[len(l.jottings)-1].text == text
	if !english.IsChatter(text) && !isRepeat {
		l.jottings = append(l.jottings, jotting{text, len(l.sentences)})
	}
	return l
}

// Briefly has the line tell only what makes a sentence. The rest is a label, of use beside a sheet and not in a story.
func (l *Line) Briefly() *Line {
	l.drops = true
	return l
}

// Trailing has a fragment end the sentence before it, and not become a deed.
func (l *Line) Trailing() *Line {
	l.hangs = true
	return l
}

// Sayable leaves out the lines that have nothing to say.
func Sayable(lines []*Line) []*Line {
	return slices.DeleteFunc(lines, func(l *Line) bool { return l == nil || l.Form != Narrated && l.Form != Silent && l.Text == "" })
}

// isUntold reports whether none of its words has yet become a sentence or a note.
func (l *Line) isUntold() bool { return len(l.sentences)+len(l.jottings) == 0 }

// trails reports whether the line begins by ending the sentence before it.
func (l *Line) trails() bool { return len(l.sentences) > 0 && l.sentences[0].joint != "" }

// length guesses the line's number of words.
func (l *Line) length() int {
	const narratorsWords, lettersPerWord = 7, 5
	letters := len(l.Text)
	for _, name := range l.Needs {
		letters += len(l.Slots[name].Text)
	}
	if l.Form == Narrated {
		return narratorsWords + letters/lettersPerWord
	}
	return letters / lettersPerWord
}

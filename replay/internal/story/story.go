// Package story turns a journal into a book, and invents no facts.
//
// It names no game: each takes part as a Game. It works in stages, each of which needs only those before it:
//
//	choose   what the reader may see               choose.go
//	outline  events into beats, scenes, chapters   outline.go
//	weigh    the beats, and notice their drama     weigh.go
//	tell     each beat as lines: what to say       tell*.go
//	merge    repeats                               merge.go
//	plan     paragraphs                            plan.go
//	refer    to people, by name or pronoun         refer.go
//	write    sentences, from a voice               write.go, sentence.go
package story

import (
	"cmp"

	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay/internal/book"
	"github.com/skald-journal/skald/replay/internal/english"
	"github.com/skald-journal/skald/replay/internal/voice"
)

// Mechanics says how much of the game shows through the story.
type Mechanics string

// The levels of mechanics.
const (
	None  Mechanics = "none"
	Notes Mechanics = "notes"
	Full  Mechanics = "full"
)

// Options choose a telling. The zero Options give the players' edition of the whole book.
type Options struct {
	// Secrets adds whatever secrets the view holds.
	Secrets   bool
	Mechanics Mechanics
	// Tense is empty to follow the table's.
	Tense english.Tense
	Voice *voice.Voice
	// Session is a number or "last". Scene is one of those, a title or an id.
	Session, Scene string
	Recap          bool
}

// Write tells the campaign in view.
func Write(view *projections.View, options Options) (*book.Book, error) {
	written, _, err := write(view, options)
	return written, err
}

// write also returns the sentence patterns that had to be used twice in a session.
func write(view *projections.View, options Options) (*book.Book, []string, error) {
	seen, err := choose(view, options.Secrets)
	if err != nil {
		return nil, nil, err
	}
	cast := castOf(seen)
	whole := outline(seen, cast)
	chapters, err := excerpt(whole, options)
	if err != nil {
		return nil, nil, err
	}
	out := titlePage(seen, options)
	if options.Mechanics == Full && !options.Recap {
		out.Chapters = transcript(seen, chapters)
		return out, nil, nil
	}

	weigh(whole, seen, cast)
	t := Teller{Record: seen, Cast: cast, Tense: cmp.Or(options.Tense, tenseOf(seen))}
	planned := plan(t, chapters, options)
	chaptersBefore := 0
	if options.Recap {
		planned = recap(t, planned, options.Session == "" && options.Scene == "")
	} else {
		chaptersBefore = t.chaptersTold(whole[:chapters[0].number-1], options)
	}
	n := newNarrator(cmp.Or(options.Voice, Voice()), seen.seed, t.Tense)
	out.Chapters = n.chapters(planned, chaptersBefore, options.Mechanics == Notes)
	if out.Cuts = n.cuts; len(out.Chapters) == 0 {
		out.Subtitle = "Nothing has been said or done yet, so there is nothing to tell."
	}
	if options.isWholeBook() {
		out.Cast, out.Map, out.Lore = t.castList(n.introduced), t.mapKey(), t.loreAppendix()
	}
	return out, n.picker.Repeats, nil
}

func (o Options) isWholeBook() bool { return o.Session == "" && o.Scene == "" && !o.Recap }

// Package story turns a journal into a book, and invents no facts.
//
// It names no game: each takes part as a Game. It works in stages, each of which needs only those before it:
//
//	survey   what is kept of other sessions        source.go, legs.go
//	choose   what the reader may see               choose.go
//	outline  events into beats, scenes, chapters   outline.go
//	         with late entries in their places     late.go
//	weigh    the beats, and notice their drama     weigh.go
//	tell     each beat as lines: what to say       tell*.go
//	mend     the table's jottings                  mend.go
//	merge    repeats                               merge.go
//	plan     paragraphs                            plan.go
//	refer    to people, by name or pronoun         refer.go
//	write    sentences, from a voice               write.go, sentence.go
//	recap    or only what mattered most            recap*.go
//	retell   accepted retellings, in their places  retold*.go, from the facts of brief*.go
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
	// Session is a number or "last", or a range of those such as "2-3". Scene is a number, "last", a title or an id.
	Session, Scene string
	Recap          bool
	// NarratorOnly leaves out the retellings that the GM has accepted.
	NarratorOnly bool
}

// Write tells the campaign in view.
func Write(view *projections.View, options Options) (*book.Book, error) {
	written, _, err := write(view, options)
	return written, err
}

// write also returns the sentence patterns that had to be used twice in a session.
func write(view *projections.View, options Options) (*book.Book, []string, error) {
	s, err := openSource(view, options.Secrets)
	if err != nil {
		return nil, nil, err
	}
	v, err := s.survey(options)
	if err != nil {
		return nil, nil, err
	}
	first, last := bounds(options.Session)
	out, place := titlePage(v.rest, options), v.legOf(first)
	t, whole, chapters, err := v.outlined(place, max(place, v.legOf(last)), options)
	if err != nil {
		return nil, nil, err
	}
	if options.Mechanics == Full && !options.Recap {
		out.Chapters = transcript(t.Record, chapters)
		return out, nil, s.err
	}

	weigh(whole, t.Record, t.Cast)
	planned, chaptersBefore := plan(t, chapters, options), 0
	if options.Recap {
		if planned, err = v.recapOf(t, planned, options); err != nil {
			return nil, nil, err
		}
	} else {
		chaptersBefore = v.toldBefore(place, options.Mechanics) + t.chaptersTold(whole[:chapters[0].number-whole[0].number], options.Mechanics)
	}
	n := newNarrator(cmp.Or(options.Voice, Voice()), s.seed, t)
	out.Chapters = n.chapters(planned, chaptersBefore, options.Mechanics == Notes, s.isStopped)
	if out.Cuts = n.cuts; len(out.Chapters) == 0 {
		out.Subtitle = "Nothing has been said or done yet, so there is nothing to tell."
	}
	if !options.Recap {
		if err := t.retell(out, whole, options, n.introduced); err != nil {
			return nil, nil, err
		}
	}
	if options.IsWholeBook() {
		out.Cast, out.Map, out.Lore = t.castList(n.introduced), t.mapKey(), t.loreAppendix()
	}
	return out, n.picker.Repeats, s.err
}

// outlined returns all the chapters of some legs, and those that were asked for.
func (v vantage) outlined(from, to int, options Options) (t Teller, whole, asked []*chapter, err error) {
	t = Teller{Cast: v.troupe(nil), Tense: cmp.Or(options.Tense, tenseOf(v.rest))}
	if t.Record, err = v.record(from, to); err != nil {
		return t, nil, nil, err
	}
	whole, _ = outline(t.Record, t.Cast)
	asked, err = excerpt(whole, options)
	return t, whole, asked, err
}

// recapOf looks further back for as long as the latest sessions have nothing to recall.
func (v vantage) recapOf(t Teller, planned []part, options Options) ([]part, error) {
	upToDate, last := options.Session == "" && options.Scene == "", len(v.Spans)
	for back := 1; ; back *= 2 {
		if parts := recap(t, planned, options); parts != nil || !upToDate || t.span.First == 1 {
			return parts, nil
		}
		wider, whole, chapters, err := v.outlined(max(last-back, 0), last, options)
		if err != nil {
			return nil, err
		}
		weigh(whole, wider.Record, wider.Cast)
		t, planned = wider, plan(wider, chapters, options)
	}
}

// IsWholeBook reports whether no part was asked for.
func (o Options) IsWholeBook() bool { return o.Session == "" && o.Scene == "" && !o.Recap }

package story

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/text/names"
	"github.com/skald-journal/skald/replay/internal/book"
	"github.com/skald-journal/skald/replay/internal/english"
)

// A position is where in its chapter an event is read.
type position struct {
	scene int
	spot
}

func (p position) compare(other position) int {
	return cmp.Or(cmp.Compare(p.scene, other.scene), p.spot.compare(other.spot))
}

// places has those of all the chapter's events.
func (c *chapter) places() map[uint64]position {
	places := map[uint64]position{}
	for i, s := range c.scenes {
		for _, e := range s.entries {
			places[e.Seq] = position{i, spot{seq: e.Seq}}
		}
	}
	for i, s := range c.scenes {
		for _, b := range s.beats {
			places[b.Seq] = position{i, spot{seq: b.Seq}}
		}
		for _, b := range s.added {
			places[b.Seq] = position{i, b.late}
		}
	}
	return places
}

// A placed paragraph with no text has been cut.
type placed struct {
	book.Paragraph
	position
}

// A retoldChapter is one whose retellings are being put in place of the narrator's.
type retoldChapter struct {
	*chapter
	at         map[uint64]position
	paragraphs []placed
	writers    []string
	// spoken has each event that a fact or a retelling takes in: true if the narrator is to leave it alone.
	spoken map[uint64]bool
	// retoldAt has the latest retelling of each scene that has one.
	retoldAt map[*scene]uint64
	// silenced are the narrator's lines that have a footnote and are not told.
	silenced []*Line
}

// retell puts the accepted retellings into a finished book. Named are those whom the narrator has introduced.
func (t Teller) retell(out *book.Book, chapters []*chapter, options Options, named map[*Figure]bool) error {
	all, err := retellingsIn(t.source.view)
	if err != nil || len(all) == 0 {
		return err
	}
	shared := byChapter(all, chapters)
	asked, err := excerpt(chapters, options)
	if err != nil {
		return err
	}
	var credits credits
	for _, shown := range asked {
		c := chapters[shown.number-chapters[0].number]
		if len(shared[c]) == 0 {
			continue
		}
		r := t.retoldChapter(c, shared[c])
		if len(r.writers) == 0 {
			continue
		}
		i, isTold := slices.BinarySearchFunc(out.Chapters, c.number, func(told book.Chapter, number int) int { return cmp.Compare(told.Session, number) })
		if !isTold && options.NarratorOnly {
			continue
		} else if !isTold {
			out.Chapters = slices.Insert(out.Chapters, i, book.Chapter{Title: c.title, Session: c.number})
		}
		if out.Chapters[i].RetoldBy = r.writers; !options.NarratorOnly {
			hasNarrator := r.fillGaps(t, options, named)
			r.replace(t, out, i, shown)
			credits = append(credits, credit{cmp.Or(out.Chapters[i].Label, fmt.Sprint("Session ", c.number)), r.writers, hasNarrator})
		}
	}
	out.Colophon += credits.String()
	return nil
}

func (t Teller) retoldChapter(c *chapter, all []*accepted) *retoldChapter {
	r := &retoldChapter{chapter: c, at: c.places(), spoken: map[uint64]bool{}, retoldAt: map[*scene]uint64{}}
	hasFacts := map[int]bool{}
	for _, f := range t.facts(c) {
		hasFacts[f.scene] = true
		for _, seq := range f.Seqs {
			r.spoken[seq] = false
		}
	}
	for _, a := range all {
		paragraphs := t.source.copies(a.paragraphs, func(e *Entry) bool { return !t.hasLapsed(e) })
		if len(paragraphs) == 0 {
			continue
		}
		if !slices.Contains(r.writers, a.By) {
			r.writers = append(r.writers, a.By)
		}
		for i, s := range c.scenes {
			if !hasFacts[i] {
				r.retoldAt[s] = a.seq
			}
		}
		// What the table has rewritten since is told after all.
		r.cover(a, slices.DeleteFunc(slices.Clone(a.Omits), func(seq uint64) bool { return t.Rewrites[seq] != nil && t.Rewrites[seq].Seq > a.seq }))
		rewrites := t.source.rewritesOfRetold(paragraphs)
		var reached position
		for _, e := range paragraphs {
			r.cover(a, toldBy(e))
			// The writer's order stands, though a paragraph may look back.
			if at := r.positionOf(toldBy(e)); at.compare(reached) > 0 {
				reached = at
			}
			p := book.Paragraph{ID: fmt.Sprintf("p%d-%[1]d", e.Seq), Text: e.Data.(*events.ParagraphRetold).Text, Kind: book.Prose, RetoldAt: e.Seq}
			p.Events = slices.DeleteFunc(slices.Clone(toldBy(e)), func(seq uint64) bool { _, isHere := r.at[seq]; return !isHere })
			if rewrite := rewrites[e.Seq]; rewrite != nil {
				p.Text, p.RewriteAt = rewrite.Data.(*events.ParagraphRewritten).Text, rewrite.Seq
			}
			p.Text = english.Tidy(p.Text)
			r.paragraphs = append(r.paragraphs, placed{p, reached})
		}
	}
	return r
}

// rewritesOfRetold returns the table's rewrites and cuts of some retold paragraphs.
func (s *source) rewritesOfRetold(paragraphs []*Entry) map[uint64]*Entry {
	bySeq := map[uint64]*Entry{}
	for _, e := range paragraphs {
		bySeq[e.Seq] = e
	}
	rewrites := s.copies(s.rewrites, func(e *Entry) bool { return bySeq[s.retells(e).First] != nil })
	return standing(rewrites, func(seq uint64) *Entry { return bySeq[seq] })
}

func (r *retoldChapter) cover(a *accepted, seqs []uint64) {
	for _, seq := range seqs {
		if at, isHere := r.at[seq]; isHere {
			r.spoken[seq], r.retoldAt[r.scenes[at.scene]] = true, a.seq
		}
	}
}

// positionOf is the first of some events in the scene that has the middle one.
func (r *retoldChapter) positionOf(seqs []uint64) position {
	var all []position
	for _, seq := range seqs {
		if at, isHere := r.at[seq]; isHere {
			all = append(all, at)
		}
	}
	slices.SortFunc(all, position.compare)
	return all[slices.IndexFunc(all, func(at position) bool { return at.scene == all[len(all)/2].scene })]
}

// leaves returns those of a scene's lines that are still the narrator's: all of them, if there is no retelling.
// What is no fact, such as a mere turn of phrase, goes with the scene as it was when it was retold.
func (r *retoldChapter) leaves(s *scene, lines []*Line) []*Line {
	if r == nil {
		return lines
	}
	return slices.DeleteFunc(lines, func(l *Line) bool {
		isSpoken, isFact := r.spoken[l.At]
		isSecret := l.beat != nil && l.beat.Secret
		drop := !isSecret && (isSpoken || !isFact && l.At < r.retoldAt[s])
		if drop && l.Note != "" {
			r.silenced = append(r.silenced, l)
		}
		return drop
	})
}

// fillGaps has the narrator tell what no retelling does, and reports whether the players are told any of that.
func (r *retoldChapter) fillGaps(t Teller, options Options, named map[*Figure]bool) (hasNarrator bool) {
	t.retold, options.Session = r, fmt.Sprint(r.number)
	n := newNarrator(cmp.Or(options.Voice, Voice()), t.source.seed, t)
	// Those who are new in the chapter need their introduction still, unless a writer has named them.
	var retold strings.Builder
	for _, p := range r.paragraphs {
		retold.WriteString(p.Text + "\n")
	}
	for f := range named {
		_, isNew := r.at[f.Made]
		n.introduced[f] = !isNew || f.Hero || english.Mentions(retold.String(), english.Bare(f.short))
	}
	rest := book.Book{Chapters: n.chapters(plan(t, []*chapter{r.chapter}, options), 0, options.Mechanics == Notes, t.source.isStopped)}
	slices.SortStableFunc(r.paragraphs, func(a, b placed) int { return a.compare(b.position) })
	if options.Mechanics == Notes {
		r.footnote()
	}
	for _, p := range rest.Paragraphs() {
		r.paragraphs, hasNarrator = append(r.paragraphs, placed{p, r.at[p.At]}), hasNarrator || !p.Secret
	}
	return hasNarrator
}

// footnote gives the narrator's notes to the paragraphs that tell their events, or else that come before them.
func (r *retoldChapter) footnote() {
	teller, notes := map[uint64]int{}, map[int][]string{}
	for i, p := range slices.Backward(r.paragraphs) {
		for _, seq := range p.Events {
			teller[seq] = i
		}
	}
	for _, l := range r.silenced {
		i, isTold := teller[l.At]
		if !isTold {
			after, _ := slices.BinarySearchFunc(r.paragraphs, r.at[l.At], func(p placed, at position) int { return p.compare(at) })
			i = max(after-1, 0)
		}
		notes[i] = append(notes[i], l.Note)
	}
	for i, all := range notes {
		r.paragraphs[i].Note = strings.Join(all, " ")
	}
}

// firstOf returns the seq that a paragraph's id begins with, or 0.
func firstOf(id string) (seq uint64) {
	_, _ = fmt.Sscanf(id, "p%d-", &seq) // The ending has none.
	return seq
}

// replace sets the scenes that are shown in place of the book's chapter at i. It keeps the book's ending, and finds each cut its new place.
func (r *retoldChapter) replace(t Teller, out *book.Book, i int, shown *chapter) {
	before, old := "", book.Book{Chapters: out.Chapters[i : i+1]}
	for _, c := range slices.Backward(out.Chapters[:i]) {
		if told := (&book.Book{Chapters: []book.Chapter{c}}).Paragraphs(); len(told) > 0 {
			before = told[len(told)-1].ID
			break
		}
	}
	wasHere := map[string]bool{}
	var ending []book.Scene
	for _, p := range old.Paragraphs() {
		if wasHere[p.ID] = p.ID != events.EndingParagraph; !wasHere[p.ID] {
			ending = []book.Scene{{Paragraphs: []book.Paragraph{p}}}
		}
	}
	out.Cuts = slices.DeleteFunc(out.Cuts, func(cut book.Cut) bool {
		at, isHere := r.at[firstOf(cut.ID)]
		if isHere {
			r.paragraphs = append(r.paragraphs, placed{book.Paragraph{ID: cut.ID, RewriteAt: cut.Seq}, at})
		}
		return isHere
	})
	elsewhere := len(out.Cuts)

	slices.SortStableFunc(r.paragraphs, func(a, b placed) int { return a.compare(b.position) })
	scenes := make([]book.Scene, len(r.scenes))
	for _, p := range r.paragraphs {
		switch {
		case !slices.Contains(shown.scenes, r.scenes[p.scene]):
		case p.Text == "":
			out.Cuts = append(out.Cuts, book.Cut{ID: p.ID, After: before, Seq: p.RewriteAt})
		default:
			scenes[p.scene].Title, before = t.heading(r.scenes[p.scene].title), p.ID
			scenes[p.scene].Paragraphs = append(scenes[p.scene].Paragraphs, p.Paragraph)
		}
	}
	for j, cut := range out.Cuts[:elsewhere] {
		if wasHere[cut.After] {
			out.Cuts[j].After = before
		}
	}
	out.Chapters[i].Scenes = append(slices.DeleteFunc(scenes, func(s book.Scene) bool { return len(s.Paragraphs) == 0 }), ending...)
}

// A credit is the colophon's word on one chapter.
type credit struct {
	chapter string
	writers []string
	isPart  bool
}

type credits []credit

// String gives one sentence to the chapters that have the same writers.
func (all credits) String() string {
	var order []string
	chapters := map[string][]string{}
	for _, c := range all {
		how := "retold by " + names.List(c.writers, "and")
		if c.isPart {
			how = "partly " + how
		}
		if chapters[how] = append(chapters[how], c.chapter); len(chapters[how]) == 1 {
			order = append(order, how)
		}
	}
	var text strings.Builder
	for _, how := range order {
		text.WriteString(" " + english.Stopped(names.List(chapters[how], "and")+": "+how))
	}
	return text.String()
}

package codex

import (
	"slices"

	"github.com/skald-journal/skald/replay/internal/book"
	"github.com/skald-journal/skald/replay/internal/english"
)

// IndexOf returns the names that a book's chapters have, each with the first paragraph that has it in every scene.
func (r *Roster) IndexOf(b *book.Book) (all []book.Name) {
	x, at := &index{}, []book.Place{}
	for i, chapter := range b.Chapters {
		for j, scene := range chapter.Scenes {
			for _, p := range scene.Paragraphs {
				x.add(record{Text: p.Text})
				at = append(at, book.Place{Chapter: i, Scene: j, Paragraph: p.ID})
				x.docs[len(at)-1].seq = slices.Max(append(slices.Clip(p.Events), p.At))
			}
		}
	}
	reader, places := r.newReader(), make([][]book.Place, len(r.subjects))
	reader.turnTo(x)
	// The story's "the ferryman" is the character of the session that made him.
	sessions := sessionFinder{starts: r.view.State.SessionStarts}
	for _, s := range r.subjects {
		if s.character != nil {
			reader.surelyHas(s, sessions.of(s.since))
		}
	}
	for i, here := range at {
		tokens, _ := x.contents(i)
		reader.names(tokens, x.docs[i].seq, b.Chapters[here.Chapter].Session, func(s *subject, _, _ int) {
			if s == nil {
				return
			}
			if own := places[s.number]; own == nil || own[len(own)-1].Chapter != here.Chapter || own[len(own)-1].Scene != here.Scene {
				places[s.number] = append(own, here)
			}
		})
	}
	for _, s := range r.inOrder() {
		if places[s.number] != nil {
			all = append(all, book.Name{Name: english.SentenceCase(s.Name), Aliases: s.Aliases, Places: places[s.number]})
		}
	}
	return all
}

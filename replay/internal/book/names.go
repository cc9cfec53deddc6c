package book

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/skald-journal/skald/internal/text/prose"
)

// Name is one line of the index of names.
type Name struct {
	Name    string   `json:"name"`
	Aliases []string `json:"aliases,omitempty"`
	Places  []Place  `json:"places"`
}

// Place is the first paragraph of a scene to have a name. It points into Chapters, and into that chapter's Scenes, by index.
type Place struct {
	Chapter   int    `json:"chapter"`
	Scene     int    `json:"scene"`
	Paragraph string `json:"paragraph"`
}

// A pointer leads from the index to a paragraph.
type pointer struct{ Text, Section, Paragraph string }

func chapterID(index int) string { return fmt.Sprintf("chapter-%d", index+1) }

func (b *Book) indexSection() section {
	s := section{ID: "names", Title: "Index of Names"}
	for _, name := range b.Index {
		if len(name.Aliases) > 0 {
			name.Name += " (" + strings.Join(name.Aliases, ", ") + ")"
		}
		pointers := b.pointersTo(name.Places)
		texts := make([]string, len(pointers))
		for i, p := range pointers {
			texts[i] = p.Text
		}
		line := entryBlocks([]Entry{{Name: name.Name, Text: strings.Join(texts, "; ")}})[0]
		line.Pointers = pointers
		s.Blocks = append(s.Blocks, line)
	}
	return s
}

// pointersTo gives chapters by their numbers, and a run of them as one. A book of one chapter gives its scenes.
func (b *Book) pointersTo(places []Place) (pointers []pointer) {
	if len(b.Chapters) == 1 {
		for _, at := range places {
			untitled := cmp.Or(prose.When(at.Scene == 0, "the opening"), fmt.Sprint("scene ", at.Scene+1))
			pointers = append(pointers, pointer{cmp.Or(oneLine(b.Chapters[0].Scenes[at.Scene].Title), untitled), chapterID(0), at.Paragraph})
		}
		return slices.CompactFunc(pointers, func(a, b pointer) bool { return a.Text == b.Text })
	}
	for start, end := 0, 1; start < len(places); start, end = end, end+1 {
		for end < len(places) && places[end].Chapter <= places[end-1].Chapter+1 {
			end++
		}
		first, last := places[start], places[end-1]
		text := fmt.Sprint(first.Chapter+1) + prose.When(last.Chapter > first.Chapter, fmt.Sprint("–", last.Chapter+1))
		pointers = append(pointers, pointer{text, chapterID(first.Chapter), first.Paragraph})
	}
	pointers[0].Text = "chapter" + prose.When(places[0].Chapter != places[len(places)-1].Chapter, "s") + " " + pointers[0].Text
	return pointers
}

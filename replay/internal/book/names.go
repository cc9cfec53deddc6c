package book

import (
	"fmt"
	"strings"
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

// pointersTo gives chapters by their numbers. A book of one gives its scenes.
func (b *Book) pointersTo(places []Place) (pointers []pointer) {
	for i, at := range places {
		text := fmt.Sprint(at.Chapter + 1)
		switch title := oneLine(b.Chapters[at.Chapter].Scenes[at.Scene].Title); {
		case len(b.Chapters) == 1 && title != "":
			text = title
		case len(b.Chapters) == 1 && at.Scene == 0:
			text = "the opening"
		case len(b.Chapters) == 1:
			text = fmt.Sprint("scene ", at.Scene+1)
		case i == 0:
			text = "chapter " + text
		case at.Chapter == places[i-1].Chapter:
			continue
		}
		pointers = append(pointers, pointer{text, chapterID(at.Chapter), at.Paragraph})
	}
	return pointers
}

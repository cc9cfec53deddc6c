// Package book holds a finished story and sets it in each of the formats that Skald offers.
// It knows nothing of games. Every string in a Book is plain text, never markup.
package book

import "time"

// Book is a story with its front and back matter. Any part but the title may be empty.
type Book struct {
	// ID names the campaign; readers' apps use it to know the book again.
	ID       string
	Title    string
	Subtitle string
	// Modified comes from the journal and not from a clock, so one journal gives one file.
	Modified time.Time
	Cast     []Entry
	Map      Map
	Chapters []Chapter
	Lore     []Entry
	Index    []Name
	Colophon string
	Cuts     []Cut
}

// Cut is the place of a paragraph that the table has cut, so that a page can offer to restore it.
type Cut struct {
	ID string `json:"id"`
	// After is the id of the paragraph before it, or empty at the start.
	After string `json:"after"`
	Seq   uint64 `json:"seq"`
}

// Entry is one item of the cast, the map's key or the lore.
type Entry struct {
	Name   string   `json:"name"`
	Text   string   `json:"text"`
	Events []uint64 `json:"events"`
}

// Chapter is one session. One with neither label nor title runs on without a heading.
type Chapter struct {
	Label  string // "Chapter Two"
	Title  string
	Date   string
	Scenes []Scene
	// Session is its session's number. RetoldBy are the writers of its accepted retellings, even if the narrator's telling was asked for.
	Session  int
	RetoldBy []string
}

// Scene is a run of paragraphs. One without a title is set off by an ornament.
type Scene struct {
	Title      string
	Paragraphs []Paragraph
}

// Kind says how a paragraph is set.
type Kind string

// The kinds of paragraph.
const (
	Prose      Kind = "prose"
	Interlude  Kind = "interlude"  // a cut scene, in italics
	Transcript Kind = "transcript" // one plain line of mechanics
)

// Paragraph is a passage and the events that it tells.
type Paragraph struct {
	ID        string   `json:"id"`
	Text      string   `json:"text"`
	Events    []uint64 `json:"events"`
	Kind      Kind     `json:"kind"`
	Note      string   `json:"note,omitempty"` // its footnote
	Secret    bool     `json:"secret,omitempty"`
	RewriteAt uint64   `json:"rewrite,omitempty"` // the event in which the table rewrote it
	RetoldAt  uint64   `json:"retold,omitempty"`  // the event that holds it, if it is a retelling's
	// Jottings are the table's notes that could not be made sentences. Text has them in brackets.
	Jottings []Jotting `json:"jottings,omitempty"`
	// Runs, if it has emphasis or notes of the table's, is Text in parts: plain, emphasised, plain, and so on.
	Runs []string `json:"runs,omitempty"`
	// At is the event at which it is read, which for a deed is later than the first that it tells.
	At uint64 `json:"-"`
}

// Jotting is some of an event's words, as they were typed.
type Jotting struct {
	Seq  uint64 `json:"seq"`
	Text string `json:"text"`
}

// Map is the table's map. Coordinates run from 0 to 100, rightwards and downwards.
type Map struct {
	Poles  []Mark `json:"poles"`
	Places []Mark `json:"places"`
}

// Mark is a named point on the map.
type Mark struct {
	Entry
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

func (m Map) empty() bool { return len(m.Poles)+len(m.Places) == 0 }

// Paragraphs lists the story's paragraphs in reading order.
func (b *Book) Paragraphs() []Paragraph {
	var all []Paragraph
	for _, chapter := range b.Chapters {
		for _, scene := range chapter.Scenes {
			all = append(all, scene.Paragraphs...)
		}
	}
	return all
}

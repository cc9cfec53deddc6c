package book

import "encoding/json"

type jsonBook struct {
	Title      string          `json:"title"`
	Subtitle   string          `json:"subtitle,omitempty"`
	Cast       []Entry         `json:"cast"`
	Map        Map             `json:"map"`
	Chapters   []jsonChapter   `json:"chapters"`
	Paragraphs []jsonParagraph `json:"paragraphs"`
	Lore       []Entry         `json:"lore"`
	Index      []Name          `json:"index,omitempty"`
	Cuts       []Cut           `json:"cuts"`
	Colophon   string          `json:"colophon,omitempty"`
}

type jsonChapter struct {
	Label  string   `json:"label"`
	Title  string   `json:"title"`
	Date   string   `json:"date,omitempty"`
	Scenes []string `json:"scenes"`

	Session  int      `json:"session,omitempty"`
	RetoldBy []string `json:"retold_by,omitempty"`
}

// A jsonParagraph points into Chapters, and into that chapter's Scenes, by index.
type jsonParagraph struct {
	Paragraph
	Chapter int `json:"chapter"`
	Scene   int `json:"scene"`
}

func writeJSON(b *Book, _ Options) (File, error) {
	doc := jsonBook{
		Title: b.Title, Subtitle: b.Subtitle, Cast: neverNull(b.Cast), Lore: neverNull(b.Lore), Cuts: neverNull(b.Cuts),
		Map:      Map{Poles: neverNull(b.Map.Poles), Places: neverNull(b.Map.Places)},
		Chapters: []jsonChapter{}, Paragraphs: []jsonParagraph{}, Colophon: b.Colophon, Index: b.Index,
	}
	for i, chapter := range b.Chapters {
		titles := []string{}
		for j, scene := range chapter.Scenes {
			titles = append(titles, scene.Title)
			for _, p := range scene.Paragraphs {
				doc.Paragraphs = append(doc.Paragraphs, jsonParagraph{p, i, j})
			}
		}
		doc.Chapters = append(doc.Chapters, jsonChapter{chapter.Label, chapter.Title, chapter.Date, titles, chapter.Session, chapter.RetoldBy})
	}
	body, err := json.Marshal(doc)
	return File{Body: append(body, '\n')}, err
}

func neverNull[T any](items []T) []T { return append([]T{}, items...) }

package events

func init() {
	register[ParagraphRewritten]("paragraph.rewritten", Entry)
}

// EndingParagraph is the id of a story's closing words, which tell no event.
// Every other paragraph's id is "p", the first seq that it tells, "-" and the last.
const EndingParagraph = "end"

// ParagraphRewritten replaces what the story says of some events. With neither
// Text nor Cut, it gives them back to the narrator.
type ParagraphRewritten struct {
	Text      string `json:"text,omitempty" text:"free"`
	Cut       bool   `json:"cut,omitempty"`
	Paragraph string `json:"paragraph"`
	// Seqs are the events in the paragraph's range that its readers could see then.
	Seqs []uint64 `json:"seqs,omitempty"`
}

package events

func init() {
	register[RetellingAccepted]("retelling.accepted", Entry)
	register[ParagraphRetold]("retelling.paragraph", Entry)
	register[RetellingWithdrawn]("retelling.withdrawn", Entry)
}

// RetellingAccepted begins a retelling of a session, or of part of one. Each of its paragraphs is a command of its own,
// so that sealing one neither takes the others nor leaves its words in a stored input.
type RetellingAccepted struct {
	// Session is the number that it had then. The story goes by the events that are told.
	Session int    `json:"session"`
	By      string `json:"by" text:"name"`
	// Omits are the events that it leaves out, and that the narrator is not to tell either.
	Omits []uint64 `json:"omits,omitempty"`
}

// ParagraphRetold is the next paragraph of a retelling.
type ParagraphRetold struct {
	Text string `json:"text" text:"free"`
	// Retelling is the seq of its RetellingAccepted.
	Retelling uint64 `json:"retelling"`
	// Seqs are the events that it tells.
	Seqs []uint64 `json:"seqs"`
}

// RetellingWithdrawn takes whole retellings, or single paragraphs of them, out of the story.
type RetellingWithdrawn struct {
	Seqs []uint64 `json:"seqs"`
}

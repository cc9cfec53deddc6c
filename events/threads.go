package events

func init() {
	register[ThreadOpened]("thread.opened", Entry)
	register[ThreadClosed]("thread.closed", Entry)
	register[LeadIgnored]("thread.ignored", Entry)
}

// ThreadOpened is a promise, a quest, a debt or a question that the table means to come back to. The thread has the event's id.
type ThreadOpened struct {
	Text string `json:"text" text:"free"`
	// From is the seq of the entry that it was opened from, if any.
	From uint64 `json:"from,omitempty"`
}

// ThreadClosed closes the thread that it is about, until it is retracted or redacted. Text says how the thread ended.
type ThreadClosed struct {
	About
	Text string `json:"text,omitempty" text:"free"`
}

// LeadIgnored says that words which were suggested as a thread are none, or are settled.
type LeadIgnored struct {
	// From is the seq of their entry, and Part tells them from its other suggestions.
	From uint64 `json:"from"`
	Part int    `json:"part,omitempty"`
}

package events

func init() {
	register[ThreadOpened]("thread.opened", Entry)
	register[ThreadClosed]("thread.closed", Entry)
}

// ThreadOpened is a promise, a quest, a debt or a question that the table means to come back to. The thread has the event's id.
type ThreadOpened struct {
	Text string `json:"text" text:"free"`
}

// ThreadClosed closes the thread that it is about, until it is retracted or redacted. Text says how the thread ended.
type ThreadClosed struct {
	About
	Text string `json:"text,omitempty" text:"free"`
}

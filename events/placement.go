package events

func init() {
	register[SceneHeaded]("scene.headed", Entry)
	register[SessionSummarised]("session.summarised", Entry)
}

// A Placement puts a late entry into the past. The zero Placement leaves an entry where it arrived.
type Placement struct {
	// After is the seq that its author gave. The entry is read after that event's command, wherever that is itself read.
	After uint64 `json:"after,omitempty"`
	// Directly puts it ahead of what was placed there before.
	Directly bool `json:"directly,omitempty"`
}

func (p *Placement) placement() Placement { return *p }

// Placement returns where e was put, if it was added to the past.
func (e *Event) Placement() Placement {
	if holder, ok := e.Data.(interface{ placement() Placement }); ok {
		return holder.placement()
	}
	return Placement{}
}

// SceneHeaded is read as the title and opening of a scene that begins at its place. The game knows nothing of that scene.
type SceneHeaded struct {
	Title string `json:"title,omitempty" text:"free"`
	Text  string `json:"text,omitempty" text:"free"`
	Placement
}

// SessionSummarised is the table's own summary of a session.
type SessionSummarised struct {
	Text string `json:"text" text:"free"`
	Placement
	// Opens is set if After is the first seq of a session, and the summary is read at that session's very start.
	Opens bool `json:"opens,omitempty"`
}

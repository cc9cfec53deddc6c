package events

func init() {
	register[CounterSet]("counter.set", Change)
}

// CounterSet gives a named counter a value, or removes it.
type CounterSet struct {
	Character string `json:"character"`
	Name      string `json:"name" text:"name"`
	Was       int    `json:"was"`
	Value     int    `json:"value"`
	Removed   bool   `json:"removed,omitempty"`
	Text      string `json:"text,omitempty" text:"free"`
}

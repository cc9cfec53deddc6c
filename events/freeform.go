package events

func init() {
	register[CounterSet]("counter.set", Change)
	register[RollKept]("roll.kept", Change)
	register[ClockSet]("clock.set", Change)
	register[InitiativeRolled]("initiative.rolled", Change)
	register[OrderSet]("order.set", Change)
	register[TurnBegan]("turn.began", Change)
	register[OrderEnded]("order.ended", Change)
}

// CounterSet gives a named counter a value, or removes it.
type CounterSet struct {
	Character string `json:"character"`
	Name      string `json:"name" text:"name"`
	Was       int    `json:"was"`
	Value     int    `json:"value"`
	// Max is its maximum from now on, or 0 if it has none.
	Max int `json:"max,omitempty"`
	// Excess is how much of a gain or a loss did not fit between 0 and Max.
	Excess  int    `json:"excess,omitempty"`
	Removed bool   `json:"removed,omitempty"`
	Text    string `json:"text,omitempty" text:"free"`
}

// RollKept writes dice on a sheet under a name, or rubs them out.
type RollKept struct {
	Character string `json:"character"`
	Name      string `json:"name" text:"name"`
	Notation  string `json:"notation"`
	Removed   bool   `json:"removed,omitempty"`
}

// ClockSet draws, changes or removes a freeform table's clock. The clock's id is that of the event that drew it.
type ClockSet struct {
	// Clock is empty if this draws a new one.
	Clock    string `json:"clock,omitempty"`
	Name     string `json:"name" text:"name"`
	Segments int    `json:"segments"`
	Was      int    `json:"was"`
	Filled   int    `json:"filled"`
	// Seat is the player who drew it. It is empty for the GM's.
	Seat    string `json:"seat,omitempty"`
	Removed bool   `json:"removed,omitempty"`
	Text    string `json:"text,omitempty" text:"free"`
}

// InitiativeRolled is one draw for all who roll for their places in the turn order. Each die names its character.
type InitiativeRolled struct {
	Initiatives []Initiative `json:"initiatives"`
	Roll
}

// An Initiative is one character's part of an InitiativeRolled.
type Initiative struct {
	Character string `json:"character"`
	Notation  string `json:"notation"`
	// Total is null if the roll failed after its dice were drawn, and Working then says why.
	Total   *float64 `json:"total"`
	Working string   `json:"working"`
}

// OrderSet gives the whole turn order as it now stands. With neither Placed nor Left, it starts one.
type OrderSet struct {
	Order []Turn `json:"order"`
	// Placed are the characters who have joined it, or moved in it.
	Placed []string `json:"placed,omitempty"`
	Left   string   `json:"left,omitempty"`
}

// A Turn is one character's place in the turn order.
type Turn struct {
	Character  string   `json:"character"`
	Initiative *float64 `json:"initiative,omitempty"`
}

// TurnBegan makes it a character's turn.
type TurnBegan struct {
	Character string `json:"character"`
	Round     int    `json:"round"`
}

// OrderEnded puts the turn order away.
type OrderEnded struct {
	Round int `json:"round"`
}

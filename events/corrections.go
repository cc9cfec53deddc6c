package events

func init() {
	register[Retracted]("command.retracted", Lasting)
	register[Amended]("text.amended", Wording)
	register[Revealed]("secret.revealed", Lasting)
	register[Redacted]("text.redacted", Lasting)
	register[EntryMarked]("entry.marked", Lasting)
	register[EntriesMarked]("entries.marked", Entry)
	register[RollCorrected]("roll.corrected", Lasting)
	register[RuleBent]("rule.bent", Change)
	register[DisputeOpened]("dispute.opened", Lasting)
	register[DisputeRuled]("dispute.ruled", Lasting)
}

// A Note is a payload that remarks on one earlier event, and is listed in that event's Mark.
type Note interface{ Concerns() uint64 }

// About is embedded in a payload to make it a Note.
type About struct {
	Seq uint64 `json:"seq"`
}

// Concerns returns the seq of the event remarked on.
func (a About) Concerns() uint64 { return a.Seq }

// A Span is the seqs of one command's events.
type Span struct {
	First uint64 `json:"first"`
	Last  uint64 `json:"last"`
}

// Retracted strikes out commands.
type Retracted struct {
	Reason string `json:"reason" text:"free"`
	// Struck is the command that was named, then those it took with it. After a correction
	// that is Redone it is one empty span, which begins where the command to play again did.
	Struck []Span `json:"struck"`
	// Rewind is set if they changed the game, which then stands as it did before the first of them.
	Rewind  bool   `json:"rewind,omitempty"`
	Dispute string `json:"dispute,omitempty"`
}

// Amended rewords one free text of an earlier event.
type Amended struct {
	About
	// Subject is the id of the thing in the state that holds the text.
	Subject string `json:"subject"`
	Field   string `json:"field"`
	Text    string `json:"text" text:"name"`
}

// Revealed opens secret events to everyone: an entry, and what was said of it in secret.
type Revealed struct {
	Seqs []uint64 `json:"seqs"`
}

// Redacted seals events from everyone: a text entry, and its amendments.
type Redacted struct {
	Seqs []uint64 `json:"seqs"`
}

// EntryMarked marks an entry as table talk, or as not.
type EntryMarked struct {
	About
	OOC bool `json:"ooc"`
}

// EntriesMarked marks earlier speech and narration as table talk, or as not. It holds the rule, and
// so says nothing of the entries that it fits. Retracted, it leaves them as they were.
type EntriesMarked struct {
	// Character is empty for everyone's.
	Character string `json:"character,omitempty"`
	// Session is the number that was given, if any. It then held the seqs After < seq <= Until.
	Session int    `json:"session,omitempty"`
	After   uint64 `json:"after,omitempty"`
	Until   uint64 `json:"until"`
	OOC     bool   `json:"ooc"`
}

// RollCorrected mends typed-in dice. By itself it changes no sheet. Where the roll is decided again, the rest of
// its command does, and retracting that command withdraws the correction too.
type RollCorrected struct {
	About
	Roll    string `json:"roll"`
	Reason  string `json:"reason" text:"free"`
	Dispute string `json:"dispute,omitempty"`
	// Dice are all the roll's dice as they really fell.
	Dice []Die `json:"dice"`
	// Total is the right total of a free roll.
	Total *float64 `json:"total,omitempty"`
	// Winner and Text are the outcome that the GM gives the story in place of the one played.
	Winner string `json:"winner,omitempty"`
	Text   string `json:"text,omitempty" text:"free"`
	// Redone is set if the roll's whole command is played again: a rewind follows, and then the events that take its place.
	// Their roll has the typed dice and any newly drawn ones. Those drawn before are used again, and stay in the roll that drew them.
	Redone bool `json:"redone,omitempty"`
	// More are typed-in dice that only the right faces may call for, by purpose.
	More map[string][]int `json:"more,omitempty"`
}

// RuleBent ends a command that the rules would have refused, had it not been played already.
type RuleBent struct {
	// Rule is the code of that refusal, and Name is who it was about, as they were called then.
	Rule string `json:"rule"`
	Name string `json:"name" text:"name"`
}

// DisputeOpened challenges a roll. The dispute's id is the event's.
type DisputeOpened struct {
	About
	Roll string `json:"roll"`
	Text string `json:"text" text:"free"`
}

// DisputeRuled is the GM's ruling. Its Seq is the roll's.
type DisputeRuled struct {
	About
	Dispute string `json:"dispute"`
	Text    string `json:"text" text:"free"`
}

package events

func init() {
	register[FactStated]("fact.stated", Change)
	register[LoreRecalled]("lore.recalled", Change)
	register[BonusGained]("bonus.gained", Change)
	register[BonusUsed]("bonus.used", Change)
	register[InjuryTaken]("injury.taken", Change)
	register[InjuryShed]("injury.shed", Change)
	register[TakenOut]("character.taken_out", Change)
	register[IntentBlocked]("intent.blocked", Change)
	register[TokenTaken]("token.taken", Change)
	register[TokenDeclined]("token.declined", Change)
	register[TokenSpent]("token.spent", Change)
}

// A Cause says where a consequence came from. All of it is empty for a GM's correction.
type Cause struct {
	Conflict string `json:"conflict,omitempty"`
	// By is the hero who spent a degree or a free pick on it. It is empty for an injury from the GM.
	By   string `json:"by,omitempty"`
	Free bool   `json:"free,omitempty"`
}

func (c *Cause) cause() *Cause { return c }

// Cause returns where e came from, or nil if e is not the consequence of a roll.
func (e *Event) Cause() *Cause {
	if holder, ok := e.Data.(interface{ cause() *Cause }); ok {
		return holder.cause()
	}
	return nil
}

// FactStated is a fact bought with a degree.
type FactStated struct {
	Text string `json:"text" text:"free"`
	Cause
}

// LoreRecalled is an item of lore. One with no cause was known before play began.
type LoreRecalled struct {
	Text string `json:"text" text:"free"`
	// Source is how the hero came to know it.
	Source  string `json:"source,omitempty" text:"free"`
	Subject string `json:"subject" text:"free"`
	Cause
}

// BonusGained adds to a hero's bonus toward one future action.
type BonusGained struct {
	For  string `json:"for" text:"free"`
	Hero string `json:"hero"`
	// Bonus is the id of the stack: that of the event that began it.
	Bonus  string `json:"bonus"`
	Amount int    `json:"amount"`
	Cause
}

// BonusUsed takes a whole stack off the sheet as the dice fall.
type BonusUsed struct {
	Conflict string `json:"conflict"`
	Hero     string `json:"hero"`
	Bonus    string `json:"bonus"`
	Amount   int    `json:"amount"`
}

// InjuryTaken writes an injury on a sheet. Its id is the event's.
type InjuryTaken struct {
	Text      string `json:"text" text:"free"`
	Character string `json:"character"`
	Cause
}

// InjuryShed takes a hampering injury off the sheet as the dice fall.
type InjuryShed struct {
	// Text says how it hampered.
	Text      string `json:"text,omitempty" text:"free"`
	Conflict  string `json:"conflict"`
	Character string `json:"character"`
	Injury    string `json:"injury"`
}

// TakenOut puts a character, or one of a group, out of the scene.
type TakenOut struct {
	// Text is the player's words for it, or the injury that was one too many.
	Text      string `json:"text,omitempty" text:"free"`
	Character string `json:"character"`
	// Overwhelmed marks a hero or major foe who took a fourth injury.
	Overwhelmed bool `json:"overwhelmed,omitempty"`
	Killed      bool `json:"killed,omitempty"`
	Cause
}

// IntentBlocked stops the losing side of a fight from getting its intent.
type IntentBlocked struct {
	Text string `json:"text,omitempty" text:"free"`
	Cause
}

// TokenTaken accepts the offer of a re-roll token.
type TokenTaken struct {
	Hero string `json:"hero"`
	// Offer is the id of the scene, or of the inserted break, that made the offer.
	Offer string `json:"offer"`
}

// TokenDeclined turns down the offer of a re-roll token.
type TokenDeclined struct {
	Hero  string `json:"hero"`
	Offer string `json:"offer"`
}

// TokenSpent pays for the re-roll that follows it.
type TokenSpent struct {
	Hero     string `json:"hero"`
	Conflict string `json:"conflict"`
}

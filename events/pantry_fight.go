package events

func init() {
	register[FightStarted]("fight.started", Change)
	register[RoundStarted]("round.started", Change)
	register[ActionDeclared]("action.declared", Change)
	register[ActionConcealed]("action.concealed", Change)
	register[AttackMade]("attack.made", Change)
	register[SpellCast]("spell.cast", Change)
	register[DamageTaken]("damage.taken", Change)
	register[HealingReceived]("healing.received", Change)
	register[CreatureFell]("creature.fell", Change)
	register[CreatureFled]("creature.fled", Change)
	register[ChoiceOffered]("choice.offered", Change)
	register[FightEnded]("fight.ended", Change)
}

// FightStarted opens a fight, whose id is the event's.
type FightStarted struct {
	Text  string   `json:"text,omitempty" text:"free"`
	Party []string `json:"party"`
	Foes  []string `json:"foes"`
	// Surprise is the side that is surprised, or roll if the dice were asked.
	Surprise string `json:"surprise,omitempty"`
	// Planned and Aware are the sides with a drilled plan and with the better view.
	Planned string `json:"planned,omitempty"`
	Aware   string `json:"aware,omitempty"`
	// Distance is how far apart the sides begin.
	Distance string `json:"distance,omitempty"`
}

// RoundStarted begins a round of the open fight.
type RoundStarted struct {
	Round int `json:"round"`
}

// A Deed is one action in a fight.
type Deed struct {
	Text      string `json:"text,omitempty" text:"free"`
	Character string `json:"character"`
	// Do is attack, cast, move, use, flee, wait or other, or an action that a house rule adds.
	Do      string   `json:"do"`
	Targets []string `json:"targets,omitempty"`
	// With names a weapon, spell, item or ability.
	With string `json:"with,omitempty"`
	// Stunt is what the attacker wants besides damage.
	Stunt string `json:"stunt,omitempty"`
	// Finishing is set if the target was already down when the deed was chosen.
	Finishing bool `json:"finishing,omitempty"`
	Edge
	// Rolled is the d20 that was rolled for it ahead of time.
	Rolled int `json:"rolled,omitempty"`
	// Phase is the phase of the round that it waits for, from 0.
	Phase int `json:"phase,omitempty"`
	// Faces are physical dice that were typed in with it, by what they are for.
	Faces map[string][]int `json:"faces,omitempty"`
}

// An Edge is what helps or hinders one roll.
type Edge struct {
	Bonus        int  `json:"bonus,omitempty" min:"-20" max:"20" doc:"The GM's modifier, in points of a d20."`
	Advantage    bool `json:"advantage,omitempty" rule:"advantage"`
	Disadvantage bool `json:"disadvantage,omitempty" rule:"advantage"`
	Luck         bool `json:"luck,omitempty" rule:"luck" doc:"Spend a point of luck for good."`
	Spend        int  `json:"spend,omitempty" min:"0" max:"100" rule:"hit-points-as-resource" doc:"Hit points to spend on the effort."`
}

// ActionDeclared states an intent that is carried out later in the round.
type ActionDeclared struct{ Deed }

// ActionConcealed is a blind choice, seen by its author alone until all are in.
type ActionConcealed struct{ Deed }

// AttackMade is one blow or shot. Its damage, if any, is a later event.
type AttackMade struct {
	Text     string `json:"text,omitempty" text:"free"`
	Attacker string `json:"attacker"`
	Target   string `json:"target"`
	// Weapon is empty for bare hands, and for a monster whose attack has no name.
	Weapon   string `json:"weapon,omitempty"`
	Missile  bool   `json:"missile,omitempty"`
	Hit      bool   `json:"hit"`
	Critical bool   `json:"critical,omitempty"`
	Fumble   bool   `json:"fumble,omitempty"`
}

// SpellCast is a spell. What it did to each target follows.
type SpellCast struct {
	Text    string   `json:"text,omitempty" text:"free"`
	Caster  string   `json:"caster"`
	Spell   string   `json:"spell" text:"name"`
	Targets []string `json:"targets,omitempty"`
}

// DamageTaken is what got through to a character. Amount is 0 if all of it was stopped.
type DamageTaken struct {
	// Cause is the GM's words for harm that had no attacker.
	Cause     string `json:"cause,omitempty" text:"free"`
	Character string `json:"character"`
	By        string `json:"by,omitempty"`
	With      string `json:"with,omitempty"`
	Amount    int    `json:"amount"`
	// Severity is none, light, serious or grave. It is judged from hit dice, so it tells no secret.
	Severity string `json:"severity"`
	// Left is the hit points that remain, unless they are secret or not in use.
	Left *int `json:"left,omitempty"`
	// Pools are what remains of those that damage takes first, unless they are secret. The pointer keeps the event comparable.
	Pools *[]Pool `json:"pools,omitempty"`
}

// HealingReceived gives back hit points.
type HealingReceived struct {
	Cause     string `json:"cause,omitempty" text:"free"`
	Character string `json:"character"`
	By        string `json:"by,omitempty"`
	Rule      string `json:"rule,omitempty"`
	// Amount is what was offered. Less may have been needed.
	Amount int  `json:"amount"`
	Left   *int `json:"left,omitempty"`
	// Revived is set if it brought the character back into action.
	Revived bool `json:"revived,omitempty"`
}

// CreatureFell puts a character out of action. If Dead is set, a CharacterDied follows it.
type CreatureFell struct {
	Character string `json:"character"`
	By        string `json:"by,omitempty"`
	Rule      string `json:"rule,omitempty"`
	Dead      bool   `json:"dead,omitempty"`
}

// CreatureFled takes a character out of the fight on its own feet.
type CreatureFled struct {
	Text      string `json:"text,omitempty" text:"free"`
	Character string `json:"character"`
	// Rule is morale if its nerve broke, and empty if it chose to go.
	Rule string `json:"rule,omitempty"`
}

// A Prompt is a choice that play waits for.
type Prompt struct {
	Character string   `json:"character"`
	Rule      string   `json:"rule"`
	Question  string   `json:"question"`
	Answers   []Answer `json:"answers"`
	// After is the seq of the last event before the command that asked it, which tells it from a like one.
	After uint64 `json:"after,omitempty"`
}

// An Answer is one way to settle a Prompt.
type Answer struct {
	Value string `json:"value"`
	Label string `json:"label"`
}

// ChoiceOffered stops play until the character's player answers.
type ChoiceOffered struct{ Prompt }

// FightEnded closes the open fight.
type FightEnded struct {
	Text  string `json:"text,omitempty" text:"free"`
	Fight string `json:"fight"`
	// Winner is a side, or empty if neither won.
	Winner string `json:"winner,omitempty"`
	Rounds int    `json:"rounds"`
}

package core

import (
	"cmp"
	"slices"

	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/problem"
)

// rulesWithRedo is the version from which a corrected roll is decided again.
const rulesWithRedo = 2

var disputeCommands = []decide.Spec{
	decide.Define[openDispute]("dispute.open", decide.Players, "Challenge a roll.").Anytime(),
	decide.Define[ruleOnDispute]("dispute.rule", decide.GMOnly, "Rule on a dispute.").Anytime(),
	decide.Define[correctRoll]("roll.correct", decide.Players, "Mend typed-in dice. Where nothing has followed, the roll is decided again.").Anytime(),
}

// findRoll accepts any event of the command that rolled.
func findRoll(d *decide.Decision, ref decide.Ref) (*events.Event, error) {
	e, err := d.Find(ref)
	if err != nil {
		return nil, err
	}
	if e != nil {
		command, err := d.Command(e)
		if err != nil {
			return nil, err
		}
		for _, member := range append([]*events.Event{e}, command...) {
			if member.Roll() != nil && d.Sees(member) {
				return member, nil
			}
		}
	}
	return nil, errNoSuchRoll(ref)
}

func errNoSuchRoll(ref decide.Ref) error {
	return problem.Refuse("no_such_roll", "There is no [[roll %.40q. Give a roll's id or seq|such roll]].", ref)
}

type openDispute struct {
	Roll decide.Ref `json:"roll" doc:"Its id or seq."`
	Text string     `json:"text"`
}

func (c *openDispute) Decide(d *decide.Decision) error {
	e, err := findRoll(d, c.Roll)
	if err != nil {
		return err
	}
	d.EmitTo(d.AudienceOf(e), &events.DisputeOpened{About: events.About{Seq: e.Seq}, Roll: e.ID, Text: c.Text})
	return nil
}

type ruleOnDispute struct {
	Dispute decide.Ref `json:"dispute" doc:"The id or seq of the event that opened it."`
	Text    string     `json:"text"`
}

func (c *ruleOnDispute) Decide(d *decide.Decision) error {
	e, opened, err := d.Dispute(c.Dispute)
	if err != nil {
		return err
	}
	d.EmitTo(d.AudienceOf(e), &events.DisputeRuled{About: opened.About, Dispute: e.ID, Text: c.Text})
	return nil
}

type correctRoll struct {
	Roll      decide.Ref       `json:"roll" doc:"Its id or seq."`
	Reason    string           `json:"reason"`
	Faces     []int            `json:"faces,omitempty" max:"2000" doc:"All the typed-in dice, as they really fell."`
	Character string           `json:"character,omitempty" doc:"The faces are this character's alone."`
	Result    *float64         `json:"result,omitempty" doc:"The right total of a free roll that gave its result alone."`
	Dispute   decide.Ref       `json:"dispute,omitempty" doc:"The dispute that this settles."`
	Winner    string           `json:"winner,omitempty" enum:"heroes,opposition,tie" doc:"GM only: the winner that the story should tell."`
	Text      string           `json:"text,omitempty" doc:"GM only: the outcome in words, for the story."`
	Again     *bool            `json:"again,omitempty" doc:"True is refused if the roll cannot be decided again, and false lets its result stand."`
	MoreFaces map[string][]int `json:"more_faces,omitempty" max:"20" doc:"Physical dice that only the right faces call for, by purpose, such as the damage of a miss that becomes a hit. Skald draws what is not typed in."`
	decide.Entropy
}

func (c *correctRoll) Decide(d *decide.Decision) error {
	e, err := findRoll(d, c.Roll)
	if err != nil {
		return err
	}
	if grade := e.Roll().Grade; grade.Drawn() {
		return problem.Refuse("drawn_dice", "Those dice were drawn, and drawn dice can never be corrected. Dispute the roll, or retract it.")
	} else if grade != events.GradeEntered {
		return problem.Refuse("imported_dice", "Those dice came from another tool's log. Only typed-in dice can be corrected.")
	}
	if !d.IsGM() && (c.Winner != "" || c.Text != "") {
		return decide.OnlyGM("give the story another outcome")
	}
	e, fix, err := standingCorrection(d, e)
	if err != nil {
		return err
	}
	fix.Reason, fix.Winner, fix.Text = c.Reason, cmp.Or(c.Winner, fix.Winner), cmp.Or(c.Text, fix.Text)
	var secret *events.Event
	if len(d.AudienceOf(e)) > 0 {
		secret = e
	}
	if fix.Dispute, err = d.DisputeID(c.Dispute, secret); err != nil {
		return err
	}
	if free, isFree := e.Data.(*events.DiceRolled); isFree {
		err = cmp.Or(own(d, e, "correct"), c.correctFree(free, &fix))
	} else {
		err = c.correctFaces(d, e, &fix)
	}
	if err != nil {
		return err
	}
	return c.apply(d, e, &fix)
}

// apply emits the correction, and decides the roll again where it may.
func (c *correctRoll) apply(d *decide.Decision, roll *events.Event, fix *events.RollCorrected) (err error) {
	var redo *decide.Redo
	// The GM's own words for an outcome are told in place of the one played, which must then be there.
	isRetold := fix.Text != "" && roll.Throw() == nil
	if d.Rules >= rulesWithRedo && len(c.Faces) > 0 && *cmp.Or(c.Again, new(!isRetold)) {
		if redo, err = d.RedoOf(roll); err != nil {
			return err
		}
	}
	switch {
	case redo == nil && (c.Again != nil && *c.Again || len(c.MoreFaces) > 0):
		late := problem.Conflict.New("play_followed", "That roll cannot be decided again: play has followed from it, or it is not of a kind that can.")
		return decide.OfferToLetStand(late)
	case redo == nil:
		d.EmitTo(d.AudienceOf(roll), fix)
		return nil
	case len(c.MoreFaces) > 0 && roll.Throw() != nil:
		return problem.Refuse("field_unused", `A conflict's dice are all in, whatever their faces.[[ Leave out "more_faces".]]`)
	}
	fix.More = c.MoreFaces
	return redo.Decide(fix, c.Entropy)
}

// standingCorrection returns the roll, or the one that has taken its place, and its latest correction or one that changes nothing.
func standingCorrection(d *decide.Decision, e *events.Event) (*events.Event, events.RollCorrected, error) {
	entry, err := d.Entry(e)
	switch {
	case entry.Correction == nil:
		return e, events.RollCorrected{About: events.About{Seq: e.Seq}, Roll: e.ID, Dice: e.Roll().Dice}, err
	case !entry.Correction.Redone:
		return e, *entry.Correction, err
	}
	at := slices.IndexFunc(entry.Notes, func(note *events.Event) bool { return note.Data == entry.Correction })
	next, err := d.RollAfter(entry.Notes[at])
	if err != nil || next == nil {
		return nil, events.RollCorrected{}, cmp.Or(err, errNoSuchRoll(decide.Ref(e.ID)))
	}
	return standingCorrection(d, next)
}

func (c *correctRoll) correctFree(rolled *events.DiceRolled, fix *events.RollCorrected) error {
	switch {
	case c.Winner != "":
		return problem.Refuse("no_winner", "A free roll has no winner. Give the outcome as text.")
	case len(rolled.Dice) == 0 && (c.Result == nil || c.Faces != nil):
		return decide.Missing("result", "that roll gave its result alone, with no faces")
	case len(rolled.Dice) == 0:
		fix.Total = c.Result
		return nil
	case c.Faces == nil || c.Result != nil:
		return decide.Missing("faces", "the total is worked out from them")
	}
	expression, err := parseDice(rolled.Notation)
	if err != nil {
		return err
	}
	result, err := rollTyped(rolled.Notation, expression, c.Faces)
	fix.Dice, fix.Total = graded(result.Dice, events.GradeEntered), &result.Total
	return err
}

func (c *correctRoll) correctFaces(d *decide.Decision, e *events.Event, fix *events.RollCorrected) error {
	if c.Result != nil {
		return problem.Refuse("not_a_free_roll", `Only a free roll takes [["result"|a total]]. Give the faces, or the winner.`)
	}
	if len(c.Faces) == 0 {
		if c.Winner == "" && c.Text == "" {
			return decide.Missing("faces", "they are what is corrected")
		}
		return nil
	}
	typed, err := c.typedDice(d, fix.Dice)
	if err != nil {
		return err
	}
	if len(typed) != len(c.Faces) {
		return problem.Refuse("wrong_faces", "That roll has %d typed-in dice to correct, and %d faces were given. Drawn dice can never be corrected.", len(typed), len(c.Faces))
	}
	if !slices.ContainsFunc(typed, func(i int) bool { return ownDie(d, e, fix.Dice[i]) == nil }) {
		return ownDie(d, e, fix.Dice[typed[0]])
	}
	fix.Dice = slices.Clone(fix.Dice)
	for n, i := range typed {
		die := &fix.Dice[i]
		if die.Face == c.Faces[n] {
			continue
		}
		_, badFace := decide.Typed(die.Sides, c.Faces[n])
		if err := cmp.Or(badFace, ownDie(d, e, *die)); err != nil {
			return err
		}
		die.Face, die.Card = c.Faces[n], ""
	}
	return nil
}

// ownDie refuses a die that is not the acting seat's: its character's, or else its roll's.
func ownDie(d *decide.Decision, roll *events.Event, die events.Die) error {
	holder := d.State.Known(die.Character)
	if holder == nil {
		return own(d, roll, "correct")
	}
	if !d.Holds(holder) {
		return decide.NotYours(holder)
	}
	return nil
}

// typedDice returns the indexes of the dice that the faces are for.
func (c *correctRoll) typedDice(d *decide.Decision, dice []events.Die) ([]int, error) {
	var only string
	if c.Character != "" {
		character, err := d.Character(c.Character)
		if err != nil {
			return nil, err
		}
		only = character.ID
	}
	var typed []int
	for i, die := range dice {
		if die.Grade == events.GradeEntered && (only == "" || die.Character == only) {
			typed = append(typed, i)
		}
	}
	return typed, nil
}

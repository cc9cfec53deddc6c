package audit

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/internal/text/prose"
	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay/internal/describe"
)

// An Explanation is all that a person needs to judge one roll.
type Explanation struct {
	Roll
	// Stakes are in the words that stood when the dice fell. Later rewordings are in History.
	Stakes    []string       `json:"stakes"`
	Dice      []ExplainedDie `json:"dice"`
	Modifiers []Modifier     `json:"modifiers"`
	// Arithmetic leads from the faces to the result, a step to a sentence.
	Arithmetic []string        `json:"arithmetic"`
	Total      *float64        `json:"total,omitempty"`
	Outcome    *events.Outcome `json:"outcome,omitempty"`
	Rules      []RuleThen      `json:"rules,omitempty"`
	Odds       Odds            `json:"odds"`
	Spent      []Line          `json:"spent"`
	Followed   []Line          `json:"followed"`
	Sheets     []SheetChange   `json:"sheets"`
	Trust      Trust           `json:"trust"`
	// History is what was later done to the roll: rewordings, corrections, its revealing or retraction.
	// For a corrected roll it begins with the roll as it was played.
	History  []Line    `json:"history"`
	Disputes []Dispute `json:"disputes"`
}

// An ExplainedDie is one face, and what put its die in the pool.
type ExplainedDie struct {
	events.Die
	Owner string `json:"owner,omitempty"`
	Text  string `json:"text"`
	// Corrected is the face that really fell, if the one typed in was wrong.
	Corrected *int `json:"corrected,omitempty"`
}

// A RuleThen is a house rule that had a say in a roll, with the settings that it had at the time.
type RuleThen struct {
	events.HouseRule
	// Adopted is the seq of the change of rules that gave it them, or 0 if it held for one fight alone.
	Adopted uint64 `json:"adopted,omitempty"`
}

// A Modifier is something added to a result, and the events that earned it.
type Modifier struct {
	Owner  string `json:"owner,omitempty"`
	Amount int    `json:"amount"`
	Text   string `json:"text"`
	Earned []Line `json:"earned"`
}

// Odds are those before the dice fell. Text is always set, if only to say why there are none.
type Odds struct {
	Text string `json:"text"`
	*events.Odds
	*TotalOdds
}

// A Line points to an event and says what it records.
type Line struct {
	Seq       uint64 `json:"seq"`
	Text      string `json:"text"`
	Retracted bool   `json:"retracted,omitempty"`
}

// Explain explains the roll with this id or seq.
func Explain(view *projections.View, id string) (*Explanation, error) {
	entry, err := FindRoll(view, id)
	if err != nil {
		return nil, err
	}
	x := Explainer{View: view, Entry: entry, Until: entry.Last, Involved: RollerIDs(entry.Original), Explanation: &Explanation{
		Roll: rollOf(view.State, entry), Stakes: []string{}, Dice: []ExplainedDie{}, Modifiers: []Modifier{}, Arithmetic: []string{},
		Spent: []Line{}, Followed: []Line{}, Sheets: []SheetChange{}, History: []Line{},
	}}
	if x.Before, err = view.At(entry.First - 1); err != nil {
		return nil, err
	}
	for _, step := range []func() error{x.explainDice, x.explainRules, x.explainRedo, x.explainSheets, x.explainTrust, x.explainHistory} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	return x.Explanation, nil
}

// FindRoll returns the roll with this id or seq. One that is hidden from the viewer gets the same answer as one that does not exist.
func FindRoll(view *projections.View, id string) (projections.Entry, error) {
	e, err := view.Find(strings.ToUpper(id))
	if seq, notNumber := strconv.ParseUint(id, 10, 64); notNumber == nil && seq >= 1 && seq <= view.State.Seq {
		e, err = view.Event(seq)
	}
	if err != nil {
		return projections.Entry{}, err
	}
	if e == nil || e.Roll() == nil {
		return projections.Entry{}, problem.NotFound.New("no_such_roll", "There is no roll with the id or seq %.40q that you may see.", id)
	}
	return view.Entry(e)
}

// An Explainer fills in one Explanation. Before is the state before the roll's command.
type Explainer struct {
	*Explanation
	View   *projections.View
	Entry  projections.Entry
	Before *projections.State
	// Until is the last event that followed from the roll, and Involved are the characters that it touched.
	Until    uint64
	Involved []string
}

func (x *Explainer) Name(character string) string { return x.View.State.Name(character) }

func LineOf(view *projections.View, entry projections.Entry) Line {
	return quoting(describe.NewReader(view), view, entry)
}

// quoting is LineOf for many lines, which may all speak of one entry.
func quoting(reader *describe.Reader, view *projections.View, entry projections.Entry) Line {
	text := reader.Entry(entry)
	// Only its number can say which sealed event was redacted.
	if Is[*events.Redacted](entry.Event) {
		text = describe.Entry(view.State, entry)
	}
	return Line{Seq: entry.Seq, Text: text, Retracted: entry.Retraction != nil}
}

// explainDice lists the dice as they were typed. Each is paired with the next right one of its size, since other faces may explode into more dice or fewer.
func (x *Explainer) explainDice() error {
	right := map[int][]events.Die{}
	for _, die := range x.Entry.Roll().Dice {
		right[die.Sides] = append(right[die.Sides], die)
	}
	for _, die := range x.Entry.Original.Roll().Dice {
		explained := ExplainedDie{Die: die, Owner: ownerName(x.View.State, x.Entry.Event, die.Character), Text: "typed in, but never fell"}
		if left := right[die.Sides]; len(left) > 0 {
			fell := left[0]
			right[die.Sides] = left[1:]
			explained.Text, explained.Grade, explained.Dropped, explained.Rerolled = x.why(fell), fell.Grade, fell.Dropped, fell.Rerolled
			if fell.Face != die.Face {
				explained.Corrected = &fell.Face
			}
		}
		x.Dice = append(x.Dice, explained)
	}
	return nil
}

func (x *Explainer) why(die events.Die) string {
	text := cmp.Or(die.Why, "in the formula")
	if die.Extra {
		text = "added by an explosion"
	}
	for _, game := range Games {
		if game.Why != nil {
			text = cmp.Or(game.Why(x, die), text)
		}
	}
	switch {
	case die.Rerolled:
		return text + "; rolled again"
	case die.Dropped:
		return text + "; dropped"
	}
	return text
}

func (x *Explainer) explainRules() (err error) {
	if free, isFree := x.Entry.Data.(*events.DiceRolled); isFree {
		x.explainFreeRoll(free, x.Entry.Original.Data.(*events.DiceRolled).For)
	}
	for _, game := range Games {
		if game.Explain != nil {
			err = errors.Join(err, game.Explain(x))
		}
	}
	return err
}

// NotePlayed adds to the history how the roll read before a correction.
func (x *Explainer) NotePlayed() {
	x.History = append(x.History, Line{Seq: x.Seq, Text: asTyped(x.View.State, x.Entry)})
}

func asTyped(state *projections.State, entry projections.Entry) string {
	faces := describe.Faces(entry.Original.Roll().Dice)
	return "As first played" + prose.When(faces != "", ", with "+faces) + ": " + describe.Event(state, entry.Original)
}

func (x *Explainer) explainHistory() (err error) {
	if x.Entry.Correction != nil {
		x.NotePlayed()
	}
	later := slices.Clone(x.Entry.Notes)
	if x.Entry.Retraction != nil {
		later = append(later, x.Entry.Retraction)
	}
	if len(x.Entry.Audience) > 0 {
		for e, err := range x.View.Scan(projections.Query{After: x.Seq, Types: TypesOf(&events.Revealed{})}) {
			if err != nil {
				return err
			}
			if slices.Contains(e.Data.(*events.Revealed).Seqs, x.Seq) {
				later = append(later, e)
			}
		}
	}
	for _, e := range later {
		if !Is[*events.DisputeOpened](e) && !Is[*events.DisputeRuled](e) {
			x.History = append(x.History, Line{Seq: e.Seq, Text: describe.Event(x.View.State, e)})
		}
	}
	slices.SortFunc(x.History, func(a, b Line) int { return cmp.Compare(a.Seq, b.Seq) })
	x.Disputes, err = disputesOf(x.View, x.Entry)
	return err
}

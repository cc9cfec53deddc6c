package audit

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/problem"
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
	x := explainer{view: view, entry: entry, last: entry.Last, involved: rollerIDs(entry.Event), Explanation: &Explanation{
		Roll: rollOf(view.State, entry), Stakes: []string{}, Dice: []ExplainedDie{}, Modifiers: []Modifier{}, Arithmetic: []string{},
		Spent: []Line{}, Followed: []Line{}, Sheets: []SheetChange{}, History: []Line{}, Disputes: []Dispute{},
	}}
	if x.before, err = view.At(entry.First - 1); err != nil {
		return nil, err
	}
	for _, step := range []func() error{x.explainDice, x.explainRules, x.explainSheets, x.explainTrust, x.explainHistory} {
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

type explainer struct {
	*Explanation
	view   *projections.View
	entry  projections.Entry
	before *projections.State
	// last is the last event that followed from the roll, and involved are the characters that it touched.
	last     uint64
	involved []string
	// earlierThrows are those of the same conflict that stood when the dice fell.
	earlierThrows []*events.Event
}

func (x *explainer) name(character string) string { return x.view.State.Name(character) }

func lineOf(view *projections.View, entry projections.Entry) Line {
	return Line{Seq: entry.Seq, Text: describe.Event(view.State, entry.Event), Retracted: entry.Retraction != nil}
}

func (x *explainer) explainDice() error {
	dice := x.entry.Roll().Dice
	for i, die := range dice {
		explained := ExplainedDie{Die: die, Owner: ownerName(x.view.State, x.entry.Event, die.Character), Text: x.why(die)}
		if right := x.entry.Correction; right != nil && i < len(right.Dice) && right.Dice[i].Face != die.Face {
			explained.Corrected = new(right.Dice[i].Face)
		}
		x.Dice = append(x.Dice, explained)
	}
	return nil
}

func (x *explainer) why(die events.Die) string {
	text := cmp.Or(die.Why, "in the formula")
	switch {
	case x.entry.Throw() != nil:
		text = x.whyInConflict(die)
	case die.Extra:
		text = "added by an explosion"
	}
	switch {
	case die.Rerolled:
		return text + "; rolled again"
	case die.Dropped:
		return text + "; dropped"
	}
	return text
}

func (x *explainer) explainRules() error {
	if throw := x.entry.Throw(); throw != nil {
		return x.explainConflict(throw)
	}
	if roll, isPantry := x.entry.Original.Data.(*events.PantryRolled); isPantry {
		return x.explainPantry(roll)
	}
	if free, isFree := x.entry.Original.Data.(*events.DiceRolled); isFree {
		x.explainFreeRoll(free)
	}
	return nil
}

func (x *explainer) explainHistory() (err error) {
	later := slices.Clone(x.entry.Notes)
	if x.entry.Retraction != nil {
		later = append(later, x.entry.Retraction)
	}
	if len(x.entry.Audience) > 0 {
		for e, err := range x.view.Scan(projections.Query{After: x.Seq, Types: typesOf(&events.Revealed{})}) {
			if err != nil {
				return err
			}
			if slices.Contains(e.Data.(*events.Revealed).Seqs, x.Seq) {
				later = append(later, e)
			}
		}
	}
	for _, e := range later {
		switch e.Data.(type) {
		case *events.DisputeOpened:
			dispute, err := disputeOf(x.view, e)
			if err != nil {
				return err
			}
			x.Disputes = append(x.Disputes, dispute)
		case *events.DisputeRuled:
		default:
			x.History = append(x.History, Line{Seq: e.Seq, Text: describe.Event(x.view.State, e)})
		}
	}
	slices.SortFunc(x.History, func(a, b Line) int { return cmp.Compare(a.Seq, b.Seq) })
	return nil
}

package thews

import (
	"cmp"
	"slices"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/replay/internal/english"
	"github.com/skald-journal/skald/replay/internal/story"
)

// A conflict is the events of one conflict of On Mighty Thews.
type conflict struct {
	// ConflictDeclared holds the sides as they stood when the dice fell.
	events.ConflictDeclared
	declared *story.Entry
	// choices hold each hero's last word.
	choices map[string]*story.Entry
	throws  []*story.Entry
	// played is the outcome from which play went on.
	played *events.Outcome
	// staked are the bonuses used and the injuries that hampered.
	staked []*story.Entry
	// spends are the winner's, and hurts the injuries that the GM gave.
	spends, hurts []*story.Entry
	end           *story.Entry
	// narrated is what the table narrated between the dice and the close.
	narrated string
	seqs     []uint64
	drama
}

func newConflict(e *story.Entry, declared *events.ConflictDeclared) *conflict {
	return &conflict{ConflictDeclared: *declared, declared: e, choices: map[string]*story.Entry{}, seqs: []uint64{e.Seq}}
}

// Take reports whether e is part of the conflict.
func (c *conflict) Take(e *story.Entry) bool {
	switch data := e.Data.(type) {
	case *events.ConflictJoined:
		c.join(data)
	case *events.ConflictLeft:
		c.leave(data.Character)
	case *events.DiceChosen:
		c.choices[data.Hero] = e
	case *events.ConflictRolled, *events.ConflictOpposed, *events.ConflictRerolled:
		c.throws, c.played = append(c.throws, e), e.Original.Throw().Outcome
	case *events.ConflictRecounted:
		c.played = data.Outcome
	case *events.BonusUsed, *events.InjuryShed:
		c.staked = append(c.staked, e)
	case *events.TokenSpent:
	case *events.ConflictClosed, *events.ConflictCancelled:
		c.end = e
	case *events.Narrated:
		if c.result() != nil && english.Recounts(data.Text) {
			c.narrated += data.Text + "\n"
		}
		return false
	default:
		switch cause := e.Cause(); {
		case cause == nil || cause.Conflict != c.declared.ID:
			return false
		case cause.By == "":
			c.hurts = append(c.hurts, e)
		default:
			c.spends = append(c.spends, e)
		}
	}
	c.seqs = append(c.seqs, e.Seq)
	return true
}

func (c *conflict) IsOpen() bool { return c.end == nil }

func (c *conflict) Shape(b *story.Beat) story.Shape {
	shape := story.Shape{SetPiece: true, Opens: c.Kind == events.Fighting && !c.rematch, CitesUnsaid: true, ToAll: len(c.Heroes) == len(b.Present)}
	if c.end != nil {
		shape.End = c.end.Seq
	}
	return shape
}

func (c *conflict) join(joined *events.ConflictJoined) {
	switch {
	case joined.Force != nil && joined.Side == events.Heroes:
		c.Allies = append(slices.Clip(c.Allies), *joined.Force)
	case joined.Force != nil:
		c.Foes = append(slices.Clip(c.Foes), *joined.Force)
	case joined.Side == events.Heroes:
		c.Heroes = append(slices.Clip(c.Heroes), joined.Character)
	default:
		c.Rivals = append(slices.Clip(c.Rivals), joined.Character)
	}
}

func (c *conflict) leave(id string) {
	isHero := func(hero string) bool { return hero == id }
	isForce := func(force events.Force) bool { return force.Character == id }
	c.Heroes, c.Rivals = slices.DeleteFunc(slices.Clone(c.Heroes), isHero), slices.DeleteFunc(slices.Clone(c.Rivals), isHero)
	c.Allies, c.Foes = slices.DeleteFunc(slices.Clone(c.Allies), isForce), slices.DeleteFunc(slices.Clone(c.Foes), isForce)
	delete(c.choices, id)
}

func (c *conflict) isCancelled() bool {
	if c.end == nil {
		return false
	}
	_, cancelled := c.end.Data.(*events.ConflictCancelled)
	return cancelled
}

func (c *conflict) isBlocked() bool {
	return slices.ContainsFunc(c.spends, func(e *story.Entry) bool { _, ok := e.Data.(*events.IntentBlocked); return ok })
}

// choice returns a hero's choices, which are empty until they are made.
func (c *conflict) choice(hero string) *events.DiceChosen {
	if e := c.choices[hero]; e != nil {
		return e.Data.(*events.DiceChosen)
	}
	return &events.DiceChosen{}
}

// A result is a conflict's outcome as the story has it.
type result struct {
	events.Outcome
	// correction is the event in which the GM gave the story another outcome, or nil.
	correction *events.Event
	// doubtful is set if any die was corrected, so that the margin and the odds no longer hold.
	doubtful bool
}

// result returns nil until all the dice are in.
func (c *conflict) result() *result {
	if len(c.throws) == 0 || c.throws[len(c.throws)-1].Throw().Outcome == nil {
		return nil
	}
	last, corrections := c.throws[len(c.throws)-1], correctionsOf(c.throws)
	r := &result{Outcome: *last.Throw().Outcome, doubtful: len(corrections) > 0}
	namesWinner := false
	for _, note := range corrections {
		if fix := note.Data.(*events.RollCorrected); note.Seq > last.Seq && (fix.Winner != "" || fix.Text != "") {
			r.correction, namesWinner = note, namesWinner || fix.Winner != ""
		}
	}
	switch played := c.played; {
	case !namesWinner && len(c.spends)+len(c.hurts) > 0:
		// A win that was spent, or a loss whose wounds stand, would make no sense told the other way round.
		r.Outcome = *played
	case r.Winner == events.Heroes && played.Winner != events.Heroes:
		// They never had the chance to block the other side's intent.
		r.OppositionAchieves = false
	}
	return r
}

// correctionsOf returns the events that corrected any of a conflict's throws, in order.
func correctionsOf(throws []*story.Entry) (corrections []*events.Event) {
	for _, throw := range throws {
		for _, note := range throw.Notes {
			if _, corrects := note.Data.(*events.RollCorrected); corrects {
				corrections = append(corrections, note)
			}
		}
	}
	slices.SortFunc(corrections, func(a, b *events.Event) int { return cmp.Compare(a.Seq, b.Seq) })
	return corrections
}

// isRecounted reports whether a correction's command went on to decide the conflict again.
func isRecounted(correction *events.Event) bool { return correction.Seq < correction.Last }

func latestResult(throws []*story.Entry, character string) (latest events.Result) {
	for _, throw := range throws {
		for _, result := range throw.Throw().Results {
			if result.Character == character {
				latest = result
			}
		}
	}
	return latest
}

package core

import (
	"cmp"

	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/internal/text/prose"
)

var lateCommands = []decide.Spec{
	decide.Define[summarise]("session.summary", decide.Players, "Add a session's summary, which the story tells as an interlude and the recap favours."),
}

// placing is the fields that put an entry into the past.
type placing struct {
	After    *uint64 `json:"after,omitempty" doc:"Add it to the past: it is read as following the entry with this seq."`
	Directly bool    `json:"directly,omitempty" doc:"Put it ahead of what was added there before."`
}

func (c placing) isLate() bool { return c.After != nil }

// placement does not read the event that is named. An archive may hold that one sealed, and must decide alike.
func (c placing) placement(d *decide.Decision) (events.Placement, error) {
	switch {
	case c == placing{}:
		return events.Placement{}, nil
	case d.Rules < decide.RulesWithLateEntries:
		return events.Placement{}, addsNothingLate(d)
	case !c.isLate():
		return events.Placement{}, decide.Missing("after", "say which entry it directly follows")
	case *c.After == 0 || *c.After > d.State.Seq:
		return events.Placement{}, problem.In("after", d.NoSuchEvent(*c.After))
	}
	return events.Placement{After: *c.After, Directly: c.Directly}, nil
}

// mayAnswer keeps an answer from being read before the event that was asked about. Like placement, it does not read that event.
func (c placing) mayAnswer(seq uint64) error {
	switch {
	case seq == 0:
	case !c.isLate():
		return decide.Missing("after", "say which entry the answer follows")
	case *c.After < seq:
		return problem.In("answers", problem.Refuse("answer_too_early", "An answer about [[event|entry]] %d cannot be read before it.", seq))
	}
	return nil
}

func addsNothingLate(d *decide.Decision) error {
	return problem.Malformed.New("unknown_field", "Version %d of the rules adds nothing to the past.", d.Rules)
}

func isLate(e *events.Event) bool { return e.Placement().After != 0 }

// head gives the past a scene's title and opening.
func (c *frameScene) head(d *decide.Decision) error {
	placement, err := c.placement(d)
	if err != nil {
		return err
	}
	if c.Where != "" || c.Goal != "" || c.Cast != nil {
		refusal := problem.Refuse("heading_only", "A scene that is added to the past has only a title and an opening. Tell its place, goal and cast in the opening.")
		return problem.Offer(refusal, "Leave them out", decide.Settled{"where": nil, "goal": nil, "cast": nil})
	}
	d.Emit(&events.SceneHeaded{Title: c.Title, Text: c.Text, Placement: placement})
	return nil
}

type summarise struct {
	Text    string `json:"text" max:"20000"`
	Session *int   `json:"session,omitempty" min:"1" doc:"The number of the session that it opens. The latest, if this and after are absent."`
	Secret  bool   `json:"secret,omitempty" doc:"Only your seat and the GM see it."`
	placing
}

func (c *summarise) Decide(d *decide.Decision) error {
	if d.Rules < decide.RulesWithLateEntries {
		return addsNothingLate(d)
	}
	placement, err := c.placement(d)
	if err != nil {
		return err
	}
	starts := d.State.SessionStarts
	switch session := *cmp.Or(c.Session, new(len(starts))); {
	case c.isLate() && c.Session != nil:
		return problem.Refuse("two_places", `A summary has one place. [[Give "after" or "session"|Choose an entry or a session]], and not both.`)
	case c.isLate():
	case len(starts) == 0:
		return problem.Refuse("no_such_session", "No session has begun, so there is none to sum up.")
	case session > len(starts):
		return problem.Refuse("no_such_session", "There is no session %d: the campaign has %s.", session, prose.Count(len(starts), "session"))
	default:
		placement.After = starts[session-1]
	}
	d.EmitTo(d.Audience(c.Secret), &events.SessionSummarised{Text: c.Text, Placement: placement, Opens: !c.isLate()})
	return nil
}

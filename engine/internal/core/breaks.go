package core

import (
	"slices"

	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/projections"
)

var breakCommands = []decide.Spec{
	decide.Define[breakScene]("scene.break", decide.GMOnly, "Put a forgotten scene break into the past, and offer the tokens that were missed."),
	decide.Define[breakSession]("session.break", decide.GMOnly, "Put a forgotten session break into the past. It breaks the scene too."),
}

type breakScene struct {
	After uint64 `json:"after" doc:"The seq of the last thing that happened before the break."`
	Title string `json:"title,omitempty" max:"200" doc:"The title of the scene that follows. The old one, if absent."`
}

func (c *breakScene) Decide(d *decide.Decision) error {
	inserted, then, err := c.prepare(d)
	if err != nil {
		return err
	}
	if then.OpenScene() == nil {
		return problem.Refuse("no_open_scene", "No scene was open after event %d, so there is none to break.", c.After)
	}
	d.Emit(inserted)
	return nil
}

// prepare returns the break, with the scene's part filled in, and the game as it stood there.
func (c *breakScene) prepare(d *decide.Decision) (*events.BreakInserted, *projections.State, error) {
	e, err := d.AnyEvent(c.After)
	if err != nil {
		return nil, nil, err
	}
	if slices.Contains(d.State.Breaks, e.Last) {
		return nil, nil, problem.Refuse("break_exists", "There is already a break after event %d. Retract it to put in another.", e.Last)
	}
	then, err := gameAt(d.Past, e.Last)
	if err != nil {
		return nil, nil, err
	}
	inserted := &events.BreakInserted{After: e.Last}
	scene := then.OpenScene()
	if scene == nil {
		return inserted, then, nil
	}
	if d.Ruleset.Busy != nil && d.Ruleset.Busy(then) != nil {
		return nil, nil, problem.Refuse("break_in_conflict", "Event %d is inside a conflict. Put the break before it was declared, or after it closed.", c.After)
	}
	inserted.Scene, inserted.Title = scene.ID, c.Title
	// If the scene has had its offers, each hero gains one: for whichever part they kept to the trait in.
	part := scene.Since(e.Last)
	if now := unfinished(d.State, scene.ID); now != nil && now.Start <= e.Last {
		part, scene = scene.Since(now.Start-1), now
	}
	if inserted.Offers = offers(d, part); inserted.Title == "" {
		inserted.Title = scene.Title
	}
	return inserted, then, nil
}

// gameAt returns the game after seq, leaving out what has been retracted since.
func gameAt(past projections.Past, seq uint64) (*projections.State, error) {
	for ; seq > 1; seq-- {
		e, err := past.Event(seq)
		if err != nil {
			return nil, err
		}
		if e.Class() == events.Change && past.Mark(seq).Retracted == 0 {
			break
		}
	}
	return projections.At(past, seq)
}

func unfinished(state *projections.State, id string) *projections.Scene {
	for _, scene := range append(slices.Clone(state.Suspended), state.OpenScene()) {
		if scene != nil && scene.ID == id {
			return scene
		}
	}
	return nil
}

type breakSession struct {
	After      uint64 `json:"after" doc:"The seq of the last thing that happened before the break."`
	Title      string `json:"title,omitempty" max:"200" doc:"The title of the session that follows."`
	SceneTitle string `json:"scene_title,omitempty" max:"200" doc:"The title of the scene that follows, if one was open."`
	Date       string `json:"date,omitempty" max:"40" doc:"The day of the session that follows. That of its first event, if absent."`
}

func (c *breakSession) Decide(d *decide.Decision) error {
	inserted, then, err := (&breakScene{After: c.After, Title: c.SceneTitle}).prepare(d)
	if err != nil {
		return err
	}
	if !inSession(then) {
		return problem.Refuse("no_open_session", "No session was open after event %d, so there is none to break.", c.After)
	}
	day := d.Now
	// Only an open event gives the day, so that any seat's archive can be checked.
	for e, err := range projections.Range(d.Past, inserted.After+1, d.State.Seq) {
		if err != nil {
			return err
		}
		if e.Class() == events.Change && len(e.Audience) == 0 {
			day = e.At
			break
		}
	}
	if inserted.Date, err = dateOr(c.Date, day); err != nil {
		return err
	}
	inserted.Session, inserted.SessionTitle = then.Session.ID, c.Title
	d.Emit(inserted)
	return nil
}

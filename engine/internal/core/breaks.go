package core

import (
	"cmp"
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
	inserted, then, err := c.prepare(d, false)
	if err != nil {
		return err
	}
	if d.Rules >= decide.RulesWithLateEntries && isUnframed(then) {
		d.Emit(&events.SceneHeaded{Title: c.Title, Placement: events.Placement{After: c.After}})
		return nil
	}
	if then.OpenScene() == nil {
		return problem.Refuse("no_open_scene", "No scene went on after [[event %d|that]], so there is none to break.", c.After)
	}
	d.Emit(inserted)
	return nil
}

// isUnframed reports whether a session is open that has had no scene, as an imported one is.
func isUnframed(state *projections.State) bool {
	return inSession(state) && state.OpenScene() == nil && (state.Scene == nil || state.Scene.Start < state.Session.Start)
}

// refuseLate only refuses, so an archive that holds the entry sealed has nothing to decide otherwise.
func (c *breakScene) refuseLate(d *decide.Decision, endsSession bool) error {
	named, err := d.AnyEvent(c.After)
	if err != nil || !d.Sees(named) || !isLate(named) {
		return err
	}
	refusal := problem.Refuse("break_after_late", "[[Event %d|That]] was added later, and a break must follow something that was played.", c.After)
	if endsSession {
		return refusal
	}
	return problem.Offer(refusal, "Put a scene's title there", decide.Settled{"type": "scene.frame"})
}

// place returns the seq that the break follows. If the scene or session ended
// right there, that is the ending, so that no empty part is made.
func (c *breakScene) place(d *decide.Decision) (uint64, error) {
	named, err := d.AnyEvent(c.After)
	if err != nil {
		return 0, err
	}
	after := named.Last
	for e, err := range projections.Range(d.Past, after+1, d.State.Seq) {
		if err != nil {
			return 0, err
		}
		// Whatever some archive may hold sealed counts as play, so that every archive decides alike.
		_, rewords := e.Data.(*events.Amended)
		mayBeSealed := e.IsSealed() || rewords || len(e.Audience) > 0 || e.Class() == events.Entry
		_, endsScene := e.Data.(*events.SceneEnded)
		_, endsSession := e.Data.(*events.SessionEnded)
		if stands := isChange(e) && d.Past.Mark(e.Seq).Retracted == 0; stands && (endsScene || endsSession) {
			after = e.Seq
		} else if stands || mayBeSealed {
			break
		}
	}
	return after, nil
}

// prepare returns the break, with the scene's part filled in, and the game as it stood there.
func (c *breakScene) prepare(d *decide.Decision, endsSession bool) (*events.BreakInserted, *projections.State, error) {
	if err := c.refuseLate(d, endsSession); err != nil {
		return nil, nil, err
	}
	after, err := c.place(d)
	if err != nil {
		return nil, nil, err
	}
	earlier, err := breakAt(d, after)
	if err != nil {
		return nil, nil, err
	}
	if earlier != nil && (earlier.Session != "" || !endsSession) {
		return nil, nil, problem.Refuse("break_exists", "There is already a break after [[event %d|that]]. Retract it to put in another.", after)
	}
	then, err := gameAt(d.Past, after)
	if err != nil {
		return nil, nil, err
	}
	inserted := &events.BreakInserted{After: after}
	scene := then.OpenScene()
	if scene == nil {
		return inserted, then, nil
	}
	if d.Ruleset.Busy != nil && d.Ruleset.Busy(then) != nil {
		return nil, nil, problem.Refuse("break_in_conflict", "[[Event %d|That]] is inside a conflict. Put the break before it was declared, or after it closed.", c.After)
	}
	inserted.Scene, inserted.Title = scene.ID, c.Title
	if earlier != nil {
		// The scene is broken here already, and has made its offers.
		inserted.Title = cmp.Or(c.Title, earlier.Title)
		return inserted, then, nil
	}
	// If the scene has had its offers, each hero gains one: for whichever part they kept to the trait in.
	part := scene.Since(after)
	if now := unfinished(d.State, scene.ID); now != nil && now.Start <= after {
		part, scene = scene.Since(now.Start-1), now
	}
	if inserted.Offers = offers(d, part); inserted.Title == "" {
		inserted.Title = scene.Title
	}
	return inserted, then, nil
}

// breakAt returns the latest standing break after a seq, as it reads now, or nil.
func breakAt(d *decide.Decision, after uint64) (found *events.BreakInserted, err error) {
	if !slices.Contains(d.State.Breaks, after) {
		return nil, nil
	}
	for e, err := range projections.Range(d.Past, after+1, d.State.Seq) {
		if err != nil {
			return nil, err
		}
		if inserted, ok := e.Data.(*events.BreakInserted); ok && inserted.After == after && d.Past.Mark(e.Seq).Retracted == 0 {
			entry, err := d.Entry(e)
			if err != nil {
				return nil, err
			}
			found = entry.Data.(*events.BreakInserted)
		}
	}
	return found, nil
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
	inserted, then, err := (&breakScene{After: c.After, Title: c.SceneTitle}).prepare(d, true)
	if err != nil {
		return err
	}
	if !inSession(then) {
		return problem.Refuse("no_open_session", "No session went on after [[event %d|that]], so there is none to break.", c.After)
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

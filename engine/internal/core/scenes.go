package core

import (
	"slices"
	"time"

	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/internal/text/names"
	"github.com/skald-journal/skald/projections"
)

var sceneCommands = []decide.Spec{
	decide.Define[startSession]("session.start", decide.GMOnly, "Start a session, and end the open one if need be."),
	decide.Define[endSession]("session.end", decide.GMOnly, "End the session, and its open scene."),
	decide.Define[frameScene]("scene.frame", decide.GMOnly, "Open a scene. Starts a session and ends the open scene, if need be. With `after`, it only gives the past a title and an opening."),
	decide.Define[cutScene]("scene.cut", decide.GMOnly, "End the open scene, and carry the story on with a few lines."),
	decide.Define[endScene]("scene.end", decide.GMOnly, "End the open scene."),
	decide.Define[suspendScene]("scene.suspend", decide.GMOnly, "Set the open scene aside as it stands."),
	decide.Define[resumeScene]("scene.resume", decide.GMOnly, "Go back to a suspended scene, and suspend the open one."),
	decide.Define[enterScene]("scene.enter", decide.Players, "Bring a character into the open scene."),
	decide.Define[leaveScene]("scene.leave", decide.Players, "Take a character out of the open scene."),
}

type startSession struct {
	Title string `json:"title,omitempty" max:"200"`
	Date  string `json:"date,omitempty" max:"40" doc:"The day it was played, such as 2026-03-14. Today if absent."`
}

func (c *startSession) Decide(d *decide.Decision) error {
	date, err := dateOr(c.Date, d.Now)
	if err != nil {
		return err
	}
	if inSession(d.State) {
		if err := (&endSession{}).Decide(d); err != nil {
			return err
		}
	}
	d.Emit(&events.SessionStarted{Title: c.Title, Date: date})
	return nil
}

func dateOr(typed string, otherwise time.Time) (string, error) {
	if typed == "" {
		return otherwise.Format(time.DateOnly), nil
	}
	// Only spellings that cannot be misread: 3/6/2026 is two different days.
	for _, layout := range []string{"2006-1-2", "2006/1/2", "2 Jan 2006", "2 January 2006", "Jan 2, 2006", "January 2, 2006"} {
		if day, err := time.Parse(layout, typed); err == nil {
			return day.Format(time.DateOnly), nil
		}
	}
	return "", problem.Malformed.New("bad_date", "%.40q is not a date that Skald can be sure of. Write the year, month and day, such as 2026-03-14.", typed)
}

func inSession(state *projections.State) bool { return state.Session != nil && state.Session.Open }

func ensureSession(d *decide.Decision) {
	if !inSession(d.State) {
		d.Emit(&events.SessionStarted{Date: d.Now.Format(time.DateOnly)})
	}
}

type endSession struct {
	Title string `json:"title,omitempty" max:"200" doc:"Replaces the title that it began with."`
}

func (c *endSession) Decide(d *decide.Decision) error {
	if !inSession(d.State) {
		return problem.Refuse("no_open_session", "No session is open.")
	}
	if err := endOpenScene(d, ""); err != nil {
		return err
	}
	if d.Ruleset.EndSession != nil {
		d.Ruleset.EndSession(d)
	}
	d.Emit(&events.SessionEnded{Session: d.State.Session.ID, Title: c.Title})
	return nil
}

func busy(d *decide.Decision) error {
	if d.Ruleset.Busy == nil {
		return nil
	}
	return d.Ruleset.Busy(d.State)
}

func engaged(d *decide.Decision, character *projections.Character) error {
	if d.Ruleset.Engaged == nil {
		return nil
	}
	return d.Ruleset.Engaged(d.State, character)
}

func offers(d *decide.Decision, scene *projections.Scene) []string {
	if d.Ruleset.Offers == nil {
		return nil
	}
	return d.Ruleset.Offers(d.State, scene)
}

// endOpenScene does nothing if no scene is open.
func endOpenScene(d *decide.Decision, text string) error {
	scene := d.State.OpenScene()
	if scene == nil {
		return nil
	}
	if err := busy(d); err != nil {
		return err
	}
	d.Emit(&events.SceneEnded{Scene: scene.ID, Text: text, Offers: offers(d, scene)})
	return nil
}

type frameScene struct {
	Title string   `json:"title,omitempty" max:"200" doc:"Needed, unless it is sent as played."`
	Text  string   `json:"text,omitempty" max:"20000"`
	Where string   `json:"where,omitempty" doc:"Any words, or the name of a place on the map."`
	Goal  string   `json:"goal,omitempty"`
	Cast  []string `json:"cast,omitempty" doc:"Every hero in play, if absent."`
	placing
}

func (c *frameScene) Decide(d *decide.Decision) error {
	if err := d.Needs("scene.frame", "title", c.Title); err != nil {
		return err
	}
	if c.placing != (placing{}) {
		return c.head(d)
	}
	if err := endOpenScene(d, ""); err != nil {
		return err
	}
	ensureSession(d)
	cast, err := c.cast(d)
	if err != nil {
		return err
	}
	framed := &events.SceneFramed{Title: c.Title, Text: c.Text, Where: c.Where, Goal: c.Goal, Cast: cast}
	if place, found := d.State.Map.FindPlace(c.Where); found {
		framed.Where, framed.Place = place.Name, place.ID
	}
	d.Emit(framed)
	return nil
}

func (c *frameScene) cast(d *decide.Decision) ([]string, error) {
	cast := []string{}
	if c.Cast == nil && d.Ruleset.IsHero != nil {
		for _, character := range d.State.Characters {
			if character.Status == "" && d.Ruleset.IsHero(character) {
				cast = append(cast, character.ID)
			}
		}
	}
	for _, name := range c.Cast {
		character, err := d.Meet(name)
		if err != nil {
			return nil, err
		}
		if err := decide.InPlay(character); err != nil {
			return nil, err
		}
		if !slices.Contains(cast, character.ID) {
			cast = append(cast, character.ID)
		}
	}
	return cast, nil
}

type cutScene struct {
	Text string `json:"text" max:"20000"`
}

func (c *cutScene) Decide(d *decide.Decision) error {
	if err := endOpenScene(d, ""); err != nil {
		return err
	}
	d.Emit(&events.SceneCut{Text: c.Text})
	return nil
}

type endScene struct {
	Text string `json:"text,omitempty" max:"20000"`
}

func (c *endScene) Decide(d *decide.Decision) error {
	if _, err := d.OpenScene(); err != nil {
		return err
	}
	return endOpenScene(d, c.Text)
}

type suspendScene struct{}

func (*suspendScene) Decide(d *decide.Decision) error {
	scene, err := d.OpenScene()
	if err != nil {
		return err
	}
	if err := busy(d); err != nil {
		return err
	}
	d.Emit(&events.SceneSuspended{Scene: scene.ID})
	return nil
}

type resumeScene struct {
	Scene string `json:"scene" doc:"Its title or id."`
}

func (c *resumeScene) Decide(d *decide.Decision) error {
	scene, err := suspended(d.State, c.Scene)
	if err != nil {
		return err
	}
	if d.State.OpenScene() != nil {
		if err := (&suspendScene{}).Decide(d); err != nil {
			return err
		}
	}
	ensureSession(d)
	d.Emit(&events.SceneResumed{Scene: scene.ID})
	return nil
}

// suspended takes the latest, of several with one title.
func suspended(state *projections.State, ref string) (*projections.Scene, error) {
	var titles []string
	isTitle := names.Like(ref)
	for _, scene := range slices.Backward(state.Suspended) {
		if scene.ID == ref || scene.Heading == ref || isTitle(scene.Title) {
			return scene, nil
		}
		titles = append(titles, `"`+scene.Title+`"`)
	}
	if titles == nil {
		return nil, problem.Refuse("no_such_scene", "No scene is suspended.")
	}
	return nil, problem.Refuse("no_such_scene", "[[No suspended scene is called %.100q|That scene is not set aside]]. You can resume %s.", ref, names.List(titles, "or"))
}

type enterScene struct {
	Character string `json:"character"`
	Text      string `json:"text,omitempty"`
}

func (c *enterScene) Decide(d *decide.Decision) error {
	scene, err := d.OpenScene()
	if err != nil {
		return err
	}
	character, err := d.Meet(c.Character)
	if err != nil {
		return err
	}
	if err := decide.InPlay(character); err != nil {
		return err
	}
	if scene.Has(character.ID) {
		return problem.Refuse("in_scene", "%s is already in the scene.", character.Name)
	}
	d.Emit(&events.SceneEntered{Character: character.ID, Text: c.Text})
	return nil
}

type leaveScene enterScene

func (c *leaveScene) Decide(d *decide.Decision) error {
	scene, err := d.OpenScene()
	if err != nil {
		return err
	}
	character, err := d.Own(c.Character)
	if err != nil {
		return err
	}
	if !scene.Has(character.ID) {
		return problem.Refuse("not_in_scene", "%s is not in the scene.", character.Name)
	}
	if err := engaged(d, character); err != nil {
		return err
	}
	d.Emit(&events.SceneLeft{Character: character.ID, Text: c.Text})
	return nil
}

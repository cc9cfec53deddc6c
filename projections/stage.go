package projections

import "github.com/skald-journal/skald/events"

// A Stage is the open scene, or else the last, as a viewer reads it.
type Stage struct {
	ID    string `json:"id,omitempty"`
	Title string `json:"title"`
	Text  string `json:"text,omitempty"`
	Where string `json:"where,omitempty"`
	Goal  string `json:"goal,omitempty"`
	Open  bool   `json:"open"`
	// Cast holds names, and CastIDs the same characters' ids.
	Cast     []string       `json:"cast"`
	CastIDs  []string       `json:"cast_ids"`
	Conflict *StageConflict `json:"conflict"`
	Session  *Session       `json:"session,omitempty"`
	// Suspended lists the scenes that can be resumed.
	Suspended []Heading      `json:"suspended"`
	Pantry    *PantryStage   `json:"pantry,omitempty"`
	Freeform  *FreeformStage `json:"freeform,omitempty"`
}

// A Heading names a scene.
type Heading struct {
	ID    string `json:"id"`
	Title string `json:"title"`
}

// A StageConflict is the open conflict as a viewer reads it.
type StageConflict struct {
	ID      string `json:"id"`
	Seq     uint64 `json:"seq"`
	Kind    string `json:"kind"`
	Stakes  string `json:"stakes,omitempty"`
	Danger  string `json:"danger,omitempty"`
	Subject string `json:"subject,omitempty"`
	Intent  string `json:"intent,omitempty"`
	Harm    bool   `json:"harm,omitempty"`
	Direct  string `json:"direct,omitempty"`
	FoeDice string `json:"foe_dice,omitempty"`
	// Fallen is set once the heroes' dice have fallen.
	Fallen       bool          `json:"fallen"`
	Blocked      bool          `json:"blocked,omitempty"`
	Participants []Participant `json:"participants"`
	Outcome      *StageOutcome `json:"outcome"`
}

// A Participant is one character in a conflict.
type Participant struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	Side string `json:"side"`
	// Count is set for a GM's character.
	Count int `json:"count,omitempty"`
	// Waiting marks a hero who has yet to choose dice.
	Waiting  bool               `json:"waiting,omitempty"`
	Choice   *events.DiceChosen `json:"choice,omitempty"`
	Total    *int               `json:"total,omitempty"`
	Rerolled bool               `json:"rerolled,omitempty"`
}

// A StageOutcome is an outcome, and the degrees and free picks that are left of it.
type StageOutcome struct {
	events.Outcome
	Unspent int `json:"unspent"`
}

// Stage returns the scene in a state from At, or the head's. Before the first scene it is closed and has no title.
func (v *View) Stage(state *State) Stage {
	stage := Stage{Session: state.Session, Cast: []string{}, CastIDs: []string{}, Suspended: []Heading{}}
	stage.Pantry, stage.Freeform = v.pantryStage(state), freeformStage(state)
	for _, scene := range state.Suspended {
		stage.Suspended = append(stage.Suspended, Heading{ID: scene.ID, Title: scene.Title})
	}
	scene := state.Scene
	if scene == nil {
		return stage
	}
	stage.ID, stage.Title, stage.Text, stage.Goal, stage.Open = scene.ID, scene.Title, scene.Text, scene.Goal, scene.Open
	stage.Where, stage.CastIDs = scene.Where, listed(scene.Cast)
	if place, found := state.Map.FindPlace(scene.Place); found {
		stage.Where = place.Name
	}
	for _, id := range scene.Cast {
		stage.Cast = append(stage.Cast, state.Name(id))
	}
	if scene.Conflict != nil {
		stage.Conflict = stageConflict(state, v.sight().correctedConflict(state))
	}
	return stage
}

func stageConflict(state *State, c *Conflict) *StageConflict {
	shown := &StageConflict{
		ID: c.ID, Seq: c.Seq, Kind: c.Kind, Stakes: c.Stakes, Danger: c.Danger, Subject: c.Subject, Intent: c.Intent,
		Harm: c.Harm, Direct: c.Direct, FoeDice: c.FoeDice, Fallen: c.Fallen, Blocked: c.Blocked,
	}
	participant := func(id string) Participant {
		p := Participant{ID: id, Name: state.Name(id), Side: c.Side(id)}
		if result, rolled := c.Result(id); rolled {
			p.Total = &result.Total
		}
		return p
	}
	for _, hero := range c.Rollers() {
		p := participant(hero)
		choice, chosen := c.Choice(hero)
		if p.Waiting = !chosen; chosen {
			p.Choice = &choice.DiceChosen
		}
		_, p.Rerolled = first(c.Rerolled, func(id string) bool { return id == hero })
		shown.Participants = append(shown.Participants, p)
	}
	for _, force := range c.Forces() {
		p := participant(force.Character)
		p.Count = force.Count
		shown.Participants = append(shown.Participants, p)
	}
	if c.Outcome != nil {
		shown.Outcome = &StageOutcome{Outcome: *c.Outcome, Unspent: c.Degrees + c.Free}
	}
	return shown
}

// Listed returns the map with its lists written as [] when empty.
func (m Map) Listed() Map { return Map{Poles: listed(m.Poles), Places: listed(m.Places)} }

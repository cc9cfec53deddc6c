package projections

import "github.com/skald-journal/skald/events"

// revises reports whether e changes the names or descriptions under which earlier events are read.
func (g *Game) revises(e *events.Event) bool {
	switch data := e.Data.(type) {
	case *events.CharacterMet:
		return false
	case *events.Amended:
		return data.Field == "about"
	case *events.MapErased, *events.AbilityNamed:
		return true
	case *events.SheetCorrected:
		c := g.Character(data.Character)
		return data.Abilities != nil || data.Count != nil && *data.Count > 1 && (c == nil || !c.Group)
	}
	return e.Class() == events.Wording
}

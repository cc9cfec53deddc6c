package thews

import (
	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/projections"
)

// meant is embedded in the commands that may name the conflict that they are for.
type meant struct {
	Declaration string `json:"declaration,omitempty" max:"100" doc:"The id of the conflict that it is meant for. It is refused if another is open."`
}

// within returns the conflict that find does. A late command is told that it is late, whatever else the new conflict would say of it.
func (m meant) within(d *decide.Decision, find func(*decide.Decision) (*projections.Conflict, error)) (*projections.Conflict, error) {
	if open := d.State.Conflict(); open != nil && m.Declaration != "" && m.Declaration != open.ID {
		return nil, problem.Conflict.New("stale_declaration", "That was meant for another conflict than the one that is open, so it was not applied.")
	}
	return find(d)
}

func beat(state *projections.State) string {
	if conflict := state.Conflict(); conflict != nil {
		return conflict.ID
	}
	return ""
}

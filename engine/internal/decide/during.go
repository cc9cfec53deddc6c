package decide

import (
	"strings"

	"github.com/skald-journal/skald/internal/problem"
)

// Any command may say what it was meant for, in "during", so that one held up on bad Wi-Fi does not land in something else.
// That is a scene, or a scene and its beat: the conflict, round or turn that is being played.

// During returns the present scene. Between scenes it names the last one that ended.
func (d *Decision) During() string {
	switch scene := d.State.Scene; {
	case scene == nil:
		return "start"
	case scene.Open:
		return scene.ID
	default:
		return "after-" + scene.ID
	}
}

func (d *Decision) beat() string {
	if d.Ruleset.Beat == nil {
		return d.During() + "/"
	}
	return d.During() + "/" + d.Ruleset.Beat(d.State)
}

// InBeat ties moves to the present beat, or to there being none.
func (d *Decision) InBeat(moves ...Move) []Move {
	for i := range moves {
		moves[i].During = d.beat()
	}
	return moves
}

// InScene ties the moves of play to the present scene, unless they are tied already.
// Those of a sheet, the cast, the map and the table mean the same in any scene.
func (d *Decision) InScene(moves []Move) []Move {
	for i, move := range moves {
		if move.During == "" && move.Subject == "" && move.Group != GroupCast && move.Group != GroupMap && move.Group != GroupTable {
			moves[i].During = d.During()
		}
	}
	return moves
}

// ErrMovedOn refuses a command that was meant for another conflict, fight, round or turn.
var ErrMovedOn = problem.Conflict.New("moved_on", "Play moved on before this arrived, so it was not applied.")

func (d *Decision) checkDuring(during string) error {
	switch {
	case during == "" || during == d.During() || during == d.beat():
		return nil
	case strings.Contains(during, "/"):
		return ErrMovedOn
	}
	late := problem.Conflict.New("moved_on", "The scene changed before this arrived, so it was not applied.")
	return problem.Offer(late, "Send it anyway", map[string]any{"during": nil})
}

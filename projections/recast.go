package projections

import (
	"reflect"
	"slices"

	"github.com/skald-journal/skald/events"
)

// recast returns e, or a copy that names each merged character by who it became. Its stored bytes are still the original's.
// Only characters with no rules behind them are merged, so no game's own events can name one.
func (g *Game) recast(e *events.Event) *events.Event {
	if len(g.Merges) == 0 {
		return e
	}
	r := &recasting{Game: g}
	switch data := e.Data.(type) {
	case *events.Narrated:
		return recastAs(r, e, data, func(d *events.Narrated) { r.speaker(&d.Speaker); r.act(&d.Act) })
	case *events.DiceRolled:
		return recastAs(r, e, data, func(d *events.DiceRolled) { r.speaker(&d.Speaker); r.act(&d.Act) })
	case *events.Said:
		return recastAs(r, e, data, func(d *events.Said) { r.speaker(&d.Speaker) })
	case *events.DiceTallied:
		return recastAs(r, e, data, func(d *events.DiceTallied) { r.speaker(&d.Speaker) })
	case *events.SceneFramed:
		return recastAs(r, e, data, func(d *events.SceneFramed) { r.cast(&d.Cast) })
	case nil, *events.CharacterMerged, *events.CharacterUnmerged:
		return e
	}
	// All the rest keep the one character that they concern under the same name.
	payload := reflect.ValueOf(e.Data)
	field := payload.Elem().FieldByName("Character")
	if field.Kind() != reflect.String || g.survivor(field.String()) == field.String() {
		return e
	}
	duplicate := reflect.New(payload.Type().Elem())
	duplicate.Elem().Set(payload.Elem())
	duplicate.Elem().FieldByName("Character").SetString(g.survivor(field.String()))
	return edited(e, func(e *events.Event) { e.Data = duplicate.Interface() })
}

// A recasting rewrites the ids in a copy of one payload.
type recasting struct {
	*Game
	changed bool
}

func recastAs[T any](r *recasting, e *events.Event, data *T, change func(*T)) *events.Event {
	if data = edited(data, change); !r.changed {
		return e
	}
	return edited(e, func(e *events.Event) { e.Data = data })
}

// who also knows a merged character by name, as a secret entry or a target has it if there was no such character yet.
func (r *recasting) who(id, name string) string {
	now := id
	if id == "" && name != "" {
		if merge := r.FindMerge(name); merge != nil {
			now = merge.Into
		}
	}
	now = r.survivor(now)
	r.changed = r.changed || now != id
	return now
}

func (r *recasting) speaker(speaker *events.Speaker) {
	if now := r.who(speaker.Character, speaker.Name); now != speaker.Character {
		*speaker = events.Speaker{Character: now}
	}
}

func (r *recasting) act(act **events.Act) {
	*act = edited(*act, func(act *events.Act) {
		act.Targets = slices.Clone(act.Targets)
		for i, target := range act.Targets {
			act.Targets[i].Character = r.who(target.Character, target.Name)
		}
	})
}

func (r *recasting) cast(cast *[]string) {
	var now []string
	for _, id := range *cast {
		if id = r.who(id, ""); !slices.Contains(now, id) {
			now = append(now, id)
		}
	}
	*cast = now
}

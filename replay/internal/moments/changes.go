package moments

import (
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/internal/text/names"
	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay/internal/describe"
)

// A Change is one value that differs between two moments.
type Change struct {
	Subject string `json:"subject" doc:"A character's id, or scene, or map."`
	Name    string `json:"name"`
	Field   string `json:"field" doc:"A path into the sheet, scene or map, such as tokens or counters.HP. It is empty if the whole came or went."`
	From    any    `json:"from"`
	To      any    `json:"to"`
}

// Changes returns what differs on the sheets, in the scene and on the map, between two states from View.At.
func Changes(view *projections.View, from, to *projections.State) ([]Change, error) {
	d := differ{changes: []Change{}}
	for _, character := range to.Characters {
		d.sheet(view, from, to, character)
	}
	for _, character := range from.Characters {
		if to.Character(character.ID) == nil {
			d.sheet(view, from, to, character)
		}
	}
	d.compare(Change{Subject: "scene", Name: "Scene"}, view.Stage(from), view.Stage(to))
	d.compare(Change{Subject: "map", Name: "Map"}, from.Map.Listed(), to.Map.Listed())
	return d.changes, d.err
}

type differ struct {
	changes []Change
	err     error
}

func (d *differ) sheet(view *projections.View, from, to *projections.State, character *projections.Character) {
	in := func(state *projections.State) any {
		if then := state.Character(character.ID); then != nil {
			return view.Sheet(state, then)
		}
		return nil
	}
	d.compare(Change{Subject: character.ID, Name: character.Name}, in(from), in(to))
}

// compare works on the JSON that the API serves, so that a field's path is the same in both.
func (d *differ) compare(change Change, from, to any) {
	if !reflect.DeepEqual(from, to) {
		change.From, change.To = d.asJSON(from), d.asJSON(to)
		d.walk(change)
	}
}

func (d *differ) asJSON(value any) (decoded any) {
	encoded, err := json.Marshal(value)
	if err == nil {
		err = json.Unmarshal(encoded, &decoded)
	}
	if err != nil {
		d.err = err
	}
	return decoded
}

func (d *differ) walk(change Change) {
	from, wasObject := change.From.(map[string]any)
	to, isObject := change.To.(map[string]any)
	if !wasObject || !isObject {
		if !reflect.DeepEqual(change.From, change.To) {
			d.changes = append(d.changes, change)
		}
		return
	}
	both := maps.Clone(from)
	maps.Copy(both, to)
	for _, key := range slices.Sorted(maps.Keys(both)) {
		inner := change
		inner.Field, inner.From, inner.To = strings.TrimPrefix(change.Field+"."+key, "."), from[key], to[key]
		d.walk(inner)
	}
}

// A Cause is an event that changed a sheet, and how.
type Cause struct {
	Line
	Changes []Change `json:"changes"`
}

// History returns the events behind a character's sheet, or behind one field of it, up to a seq.
// The sheets that were merged into it count too.
func History(view *projections.View, character *projections.Character, field string, until uint64) ([]Cause, error) {
	state, err := beforeFirstMention(view, character.ID)
	if err != nil {
		return nil, err
	}
	sheets := []*projections.Character{character}
	for _, merge := range view.State.MergesInto(character) {
		sheets = append(sheets, merge.Character)
	}
	causes, held, wanted := []Cause{}, map[string]bool{}, names.Fold(field)
	for step, err := range view.Steps(state) {
		if err != nil {
			return nil, err
		}
		if step.Event.Seq > until {
			break
		}
		var d differ
		for _, each := range sheets {
			d.sheet(view, state, step.State, each)
		}
		state = step.State
		for _, change := range d.changes {
			addPaths(held, change.Field, change.To)
		}
		changes := slices.DeleteFunc(d.changes, func(c Change) bool { return !concerns(c, wanted) })
		if len(changes) == 0 || step.Event.IsSealed() {
			continue
		}
		entry, err := view.Entry(step.Event)
		if err != nil {
			return nil, err
		}
		causes = append(causes, Cause{Line: lineOf(view.State, describe.NewReader(view), entry), Changes: changes})
	}
	return causes, checkField(character, field, slices.Sorted(maps.Keys(held)))
}

// addPaths adds the path of a value, and those of its parts.
func addPaths(paths map[string]bool, path string, value any) {
	paths[path] = true
	object, _ := value.(map[string]any)
	for key, part := range object {
		addPaths(paths, strings.TrimPrefix(path+"."+key, "."), part)
	}
}

// checkField refuses a field that the sheet has never had, whose history would only say that the character was made.
func checkField(character *projections.Character, field string, held []string) error {
	if field == "" || slices.ContainsFunc(held, func(path string) bool { return names.Same(path, field) }) {
		return nil
	}
	hint, ending := names.Suggest(field, held), "."+names.Fold(field)
	for _, path := range held {
		if strings.HasSuffix(names.Fold(path), ending) {
			hint = names.Suggest(path, []string{path})
		}
	}
	return problem.NotFound.New("no_such_field", "%s's sheet has had no %.100q.%s", character.Name, field, hint)
}

func beforeFirstMention(view *projections.View, id string) (*projections.State, error) {
	first := &events.Event{First: 1}
	for e, err := range view.Scan(projections.Query{Mentions: id}) {
		if err != nil {
			return nil, err
		}
		first = e
		break
	}
	return view.At(first.First - 1)
}

// concerns reports whether the change is to a folded field, to a part of it, or to what holds it.
func concerns(change Change, field string) bool {
	changed, wanted := names.Fold(change.Field)+".", field+"."
	return field == "" || change.Field == "" || strings.HasPrefix(changed, wanted) || strings.HasPrefix(wanted, changed)
}

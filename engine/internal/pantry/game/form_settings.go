package game

import (
	"cmp"
	"encoding/json"
	"reflect"
	"slices"
	"strings"

	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/internal/text/prose"
)

// SettingFields asks for those of a rule's settings that a form can hold: all but its tables of several columns.
func (e *Entry) SettingFields() []decide.Field {
	fields := new(Game).formFields(reflect.TypeOf(e.defaults).Elem(), "", nil, nil)
	defaults := e.DefaultSettings()
	for i := range fields {
		fields[i].Default, fields[i].Required = defaults[fields[i].Name], false
	}
	return fields
}

// A Table describes a setting that holds many values, for a page to lay out.
type Table struct {
	Name  string `json:"name"`
	Label string `json:"label"`
	Hint  string `json:"hint"`
	Shape string `json:"shape" doc:"lines: texts. ranking: all the options, in an order. order: some of them, in an order. rows: objects with the columns. lists: lists of texts. named-lists: such lists by name. rules: the settings of some of the options, by rule."`
	// Columns are those of rows, and Options the values of a ranking, an order or rules.
	Columns []decide.Field  `json:"columns,omitempty"`
	Options []decide.Option `json:"options,omitempty"`
}

// Tables describes a rule's settings that hold many values, but for plain sets of choices. A `shape` tag marks one whose order matters,
// and a `hint` tag has words for a person where `doc` speaks of JSON.
func (e *Entry) Tables() (tables []Table) {
	for _, field := range reflect.VisibleFields(reflect.TypeOf(e.defaults).Elem()) {
		name := jsonName(field)
		table := Table{Name: name, Label: prose.Capitalise(Spaced(name)), Hint: cmp.Or(field.Tag.Get("hint"), field.Tag.Get("doc")), Shape: field.Tag.Get("shape")}
		switch held := field.Type; {
		case field.Tag.Get("enum") != "":
			table.Options = Plain(strings.Split(field.Tag.Get("enum"), ",")...)
		case held == reflect.TypeFor[[]string]():
			table.Shape = "lines"
		case held == reflect.TypeFor[[][]string]():
			table.Shape = "lists"
		case held == reflect.TypeFor[map[string][]string]():
			table.Shape = "named-lists"
		case held == reflect.TypeFor[map[string]json.RawMessage]():
			table.Shape = "rules"
			for _, other := range slices.DeleteFunc(Catalogue(), func(other *Entry) bool { return !other.FitsOneFight() }) {
				table.Options = append(table.Options, decide.Option{Value: other.ID, Label: other.Name})
			}
		case held.Kind() == reflect.Slice:
			table.Shape, table.Columns = "rows", new(Game).formFields(held.Elem(), "", nil, nil)
		}
		if table.Shape != "" {
			tables = append(tables, table)
		}
	}
	return tables
}

// FitsOneFight reports whether a rule can be in force for one fight alone.
func (e *Entry) FitsOneFight() bool {
	_, refits := e.defaults.(Fitter)
	_, scales := e.defaults.(Scaler)
	return !refits && !scales && (e.Chapter == Initiative || e.Chapter == Combat)
}

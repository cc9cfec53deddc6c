package pantry

import (
	"encoding/json"
	"reflect"
	"strings"

	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/engine/internal/pantry/game"
	"github.com/skald-journal/skald/internal/text/names"
	"github.com/skald-journal/skald/internal/text/prose"
)

// A Catalogue describes every house rule, and the presets.
type Catalogue struct {
	Rules   []Rule   `json:"rules"`
	Presets []Preset `json:"presets"`
}

// A Rule describes one house rule.
type Rule struct {
	ID      string `json:"id"`
	Name    string `json:"name"`
	Chapter string `json:"chapter"`
	Summary string `json:"summary"`
	// Settings holds every setting with its default. Guide says what each means, in order.
	Settings map[string]json.RawMessage `json:"settings"`
	Guide    []Setting                  `json:"guide"`
	Needs    []string                   `json:"needs"`
	Excludes []string                   `json:"excludes"`
	// Sheets says what adopting and dropping it does to characters that exist.
	Sheets string `json:"sheets,omitempty"`
	// Commands and Deeds are those that it adds, and Dice the names under which its own dice are typed in.
	Commands []string `json:"commands,omitempty"`
	Deeds    []string `json:"deeds,omitempty"`
	Dice     []string `json:"dice,omitempty"`
	// Fields asks for the settings that a form can hold.
	Fields []decide.Field `json:"fields,omitempty"`
	// Tables describes the settings that hold many values. It takes the place of any field of the same name.
	Tables []game.Table `json:"tables,omitempty"`
}

// A Setting describes one setting of a rule.
type Setting struct {
	Name    string `json:"name"`
	Meaning string `json:"meaning"`
	// Values says what it may be, where its default does not show.
	Values string `json:"values,omitempty"`
}

// Describe returns the catalogue.
func Describe() Catalogue {
	catalogue := Catalogue{Presets: Presets()}
	for _, entry := range game.Catalogue() {
		rule := Rule{
			ID: entry.ID, Name: entry.Name, Chapter: entry.Chapter, Summary: entry.Summary, Sheets: entry.Sheets,
			Settings: entry.DefaultSettings(), Guide: guide(entry), Needs: append([]string{}, entry.Needs...), Excludes: entry.Clashes(),
			Dice: entry.Dice(), Fields: entry.SettingFields(), Tables: entry.Tables(),
		}
		for _, command := range entry.Commands {
			rule.Commands = append(rule.Commands, command.Type)
		}
		for _, deed := range entry.Deeds {
			rule.Deeds = append(rule.Deeds, deed.Name)
		}
		catalogue.Rules = append(catalogue.Rules, rule)
	}
	return catalogue
}

func guide(entry *game.Entry) []Setting {
	settings := []Setting{}
	for _, field := range reflect.VisibleFields(reflect.TypeOf(entry.Defaults()).Elem()) {
		setting := Setting{Name: field.Tag.Get("json"), Meaning: field.Tag.Get("doc")}
		switch enum := field.Tag.Get("enum"); {
		case setting.Name == "":
			continue
		case enum != "":
			setting.Values = prose.When(field.Type.Kind() == reflect.Slice, "a list of ") + names.List(strings.Split(enum, ","), "or")
		case field.Type.Kind() == reflect.Int:
			setting.Values = field.Tag.Get("min") + " to " + field.Tag.Get("max")
		case field.Tag.Get("format") == "dice":
			setting.Values = "dice, or a number in quotes"
		}
		settings = append(settings, setting)
	}
	return settings
}

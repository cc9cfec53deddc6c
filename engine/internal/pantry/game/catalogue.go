package game

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/internal/text/names"
	"github.com/skald-journal/skald/internal/text/prose"
)

// The chapters of the catalogue.
const (
	Simulation    = "simulation"
	Experience    = "experience"
	Initiative    = "initiative"
	HitPoints     = "hit-points"
	AbilityScores = "ability-scores"
	Tasks         = "tasks"
	Combat        = "combat"
	Equipment     = "equipment"
)

// Chapters lists the chapters in the book's order.
var Chapters = []string{Simulation, Experience, Initiative, HitPoints, AbilityScores, Tasks, Combat, Equipment}

// A Job is something that only one rule at a time can do.
type Job string

// The jobs.
const (
	OrderingTurns    Job = "ordering turns"
	ResolvingTasks   Job = "resolving a task"
	ResolvingAttacks Job = "resolving an attack"
	SizingDamage     Job = "deciding damage"
	TakingDamage     Job = "taking damage"
	ReachingZero     Job = "deciding what happens at zero"
	GivingHitPoints  Job = "giving hit points"
	MakingAbilities  Job = "making ability scores"
	RaisingAbilities Job = "raising ability scores"
	GainingLevels    Job = "gaining levels"
	TrackingSupplies Job = "tracking supplies"
)

// A Feature is a part of the base game that one rule may need and another do away with.
type Feature string

// The features.
const (
	WithRounds     Feature = "rounds"
	WithHitPoints  Feature = "hit points"
	WithAbilities  Feature = "ability scores"
	WithFullScores Feature = "scores of 3 to 18"
	WithAttackRoll Feature = "an attack roll"
	WithDamageRoll Feature = "a damage roll"
	WithExperience Feature = "experience points"
)

// An Entry describes one house rule.
type Entry struct {
	ID, Name, Chapter, Summary string
	// Sheets says what adopting and dropping it does to characters that exist, if anything.
	Sheets        string
	Job           Job
	Uses, Removes []Feature
	// Needs are the rules that it builds on. Excludes need be stated by only one of two rules.
	Needs, Excludes []string
	// DeedRolls names its dice that fall as a deed comes off, Rolls the others that can fall in a fight,
	// and PeaceRolls the rest, as a command's faces do.
	DeedRolls, Rolls, PeaceRolls []string
	// Supplants names the deeds of the base game that do nothing beside its own, and so are not offered.
	Supplants []string
	Commands  []Spec
	Deeds     []*DeedKind

	defaults any
}

var catalogue = map[string]*Entry{}

// Register adds a rule to the catalogue. Its value points to a struct whose
// fields are its settings, set to their defaults and tagged as a command's are.
// The struct joins the game by the interfaces of seams.go that it implements.
func Register(entry Entry, defaults any) {
	if catalogue[entry.ID] != nil {
		panic("game: two rules are called " + entry.ID)
	}
	entry.defaults = defaults
	for i := range entry.Commands {
		entry.Commands[i].Rule = entry.ID
	}
	for _, kind := range entry.Deeds {
		kind.Rule = entry.ID
	}
	catalogue[entry.ID] = &entry
}

// Catalogue lists every rule, by chapter and then by id.
func Catalogue() []*Entry {
	return slices.SortedFunc(maps.Values(catalogue), func(a, b *Entry) int {
		return cmp.Or(slices.Index(Chapters, a.Chapter)-slices.Index(Chapters, b.Chapter), strings.Compare(a.ID, b.ID))
	})
}

// Lookup returns the rule with this id, or a refusal that suggests the nearest.
func Lookup(id string) (*Entry, error) {
	if entry := catalogue[id]; entry != nil {
		return entry, nil
	}
	hint := cmp.Or(names.Suggest(id, slices.Sorted(maps.Keys(catalogue))), " `skald rules` lists them all.")
	return nil, problem.Refuse("no_such_rule", "There is no [[rule %.60q.%s|such rule.]]", id, hint)
}

// Dice names all the dice that the rule rolls.
func (e *Entry) Dice() []string { return slices.Concat(e.DeedRolls, e.Rolls, e.PeaceRolls) }

// Defaults returns the rule's settings as they are unless a table changes them.
func (e *Entry) Defaults() any { return e.defaults }

// DefaultSettings returns the defaults by name.
func (e *Entry) DefaultSettings() (settings map[string]json.RawMessage) {
	_ = json.Unmarshal(encode(e.defaults), &settings) // It was just encoded.
	return settings
}

// Clash says why two rules cannot hold together, or returns "" if they can.
func (e *Entry) Clash(other *Entry) string { return e.clash(other, byID) }

func byID(e *Entry) string   { return e.ID }
func byName(e *Entry) string { return Quoted(e.Name) }

func (e *Entry) clash(other *Entry, call func(*Entry) string) string {
	if e == other {
		return ""
	}
	for _, pair := range [][2]*Entry{{e, other}, {other, e}} {
		for _, feature := range pair[0].Uses {
			if slices.Contains(pair[1].Removes, feature) {
				return fmt.Sprintf("%s needs %s, which %s does away with", call(pair[0]), feature, call(pair[1]))
			}
		}
	}
	switch {
	case e.Job != "" && e.Job == other.Job:
		return fmt.Sprintf("%s and %s are two ways of %s", call(e), call(other), e.Job)
	case slices.Contains(e.Excludes, other.ID), slices.Contains(other.Excludes, e.ID):
		return fmt.Sprintf("%s and %s cannot hold together", call(e), call(other))
	}
	return ""
}

// Clashes lists the ids of every rule that cannot hold together with this one.
func (e *Entry) Clashes() []string {
	ids := []string{}
	for _, other := range Catalogue() {
		if e.Clash(other) != "" {
			ids = append(ids, other.ID)
		}
	}
	return ids
}

// configure returns the rule with the given settings, and its defaults for the rest.
func (e *Entry) configure(given json.RawMessage) (*rule, error) {
	merged := e.DefaultSettings()
	known := slices.Sorted(maps.Keys(merged))
	if len(given) > 0 && string(given) != "null" && json.Unmarshal(given, &merged) != nil {
		return nil, problem.Refuse("bad_setting", "[[%s: the settings must be an object, such as {}|The settings of “%s” cannot be read]].", e.ID, e.Name)
	}
	for _, name := range slices.Sorted(maps.Keys(merged)) {
		if !slices.Contains(known, name) {
			hint := " It has no settings."
			if len(known) > 0 {
				hint = cmp.Or(names.Suggest(name, known), " It has "+names.List(known, "and")+".")
			}
			return nil, problem.Refuse("bad_setting", "[[%s has no setting %.60q.%s|“%s” has no such setting.]]", e.ID, name, hint, e.Name)
		}
		if string(merged[name]) == "null" {
			return nil, problem.Refuse("bad_setting", "[[%s: %q may not be null. Leave it out for its default|“%s” needs an answer]].", e.ID, name, prose.Capitalise(Spaced(name)))
		}
	}
	value := e.blank()
	err := decide.Read(encode(merged), value)
	if err == nil {
		err = cmp.Or(vetFields(nil, reflect.ValueOf(value), ""), vetLists(reflect.ValueOf(value).Elem()))
	}
	if checked, ok := value.(Validator); ok && err == nil {
		err = checked.Validate()
	}
	if err != nil {
		return nil, e.badSetting(err)
	}
	return &rule{Entry: e, value: value, settings: encode(value)}, nil
}

// badSetting puts a fault in the settings down to the rule, and for a person to the setting too.
func (e *Entry) badSetting(err error) error {
	place := e.Name
	if found := problem.From(err); found != nil && found.Field != "" {
		place += ", " + strings.ReplaceAll(Spaced(found.Field), ".", ", ")
	}
	return problem.Refuse("bad_setting", "[[%s: %v|%s: %s]]", e.ID, err, place, plainly(err))
}

// vetLists refuses an empty line in a setting that is a list, and a choice made twice, which would count twice.
func vetLists(settings reflect.Value) error {
	for _, field := range reflect.VisibleFields(settings.Type()) {
		if field.Type != reflect.TypeFor[[]string]() {
			continue
		}
		lines := settings.FieldByIndex(field.Index).Interface().([]string)
		for i, line := range lines {
			if line == "" {
				return problem.In(jsonName(field), problem.Refuse("bad_setting", "[[%q may not hold an empty line|No line may be empty.]]", jsonName(field)))
			}
			if field.Tag.Get("enum") != "" && slices.Index(lines, line) < i {
				return problem.In(jsonName(field), problem.Refuse("bad_setting", "[[%q names %s twice|This names %s twice.]]", jsonName(field), line, Spaced(line)))
			}
		}
	}
	return nil
}

func (e *Entry) blank() any { return reflect.New(reflect.TypeOf(e.defaults).Elem()).Interface() }

// encode is for values of Skald's own, which always have a JSON form.
func encode(value any) json.RawMessage {
	text, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return text
}

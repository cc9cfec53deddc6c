package pantry

import (
	"cmp"
	"encoding/json"
	"strings"

	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/engine/internal/pantry/game"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/internal/text/names"
	"github.com/skald-journal/skald/internal/text/prose"
)

// A Preset is a set of rules that is playable at once.
type Preset struct {
	Name    string `json:"name"`
	Summary string `json:"summary"`
	// Rules holds each rule's id, with the settings that are not its defaults.
	Rules map[string]json.RawMessage `json:"rules"`
}

// preset reads rules written as ids, each followed by its settings if it has any, with no spaces in them.
func preset(name, summary, rules string) Preset {
	p := Preset{Name: name, Summary: summary, Rules: map[string]json.RawMessage{}}
	for rule := range strings.FieldsSeq(rules) {
		id, settings, _ := strings.Cut(rule, "=")
		p.Rules[id] = json.RawMessage(cmp.Or(settings, "{}"))
	}
	return p
}

// Presets lists the presets. A campaign starts from the first unless it names another.
func Presets() []Preset {
	return []Preset{
		preset("classic", "Roll 3d6 in order, count torches and turns, roll to hit, die at zero, and score for the gold that gets home.",
			`ability-generation baseline-combat dead-at-zero die-of-fate encounter-tables fixed-chances healing-by-rest={"scheme":"point-a-night"}
			level-thresholds morale reaction-rolls rolled-hit-points side-initiative={"each_round":true} starting-equipment={"method":"class"}
			time-tracking xp-combat xp-gold`),
		preset("swift", "Every attack lands, armour soaks it, wounds eat into the body, and a pack has ten slots.",
			`ability-damage ability-generation={"method":"swap"} armour-reduction die-of-fate doom-clock healing-by-rest={"scheme":"night"}
			milestones morale no-attack-roll physical-abilities reaction-rolls roll-over-advancement roll-under={"equal":true}
			rolled-hit-points slot-encumbrance starting-equipment={"method":"random"}`),
		preset("thrifty", "Players roll everything and roll under their scores, while supplies dwindle on usage dice and shields splinter.",
			`ability-generation={"method":"4d6-drop-lowest"} advantage baseline-combat critical-hits die-of-fate encounter-tables freeform-skills
			healing-after-battle healing-by-rest={"scheme":"die-a-night"} hit-die-damage individual-initiative={"method":"before-or-after"}
			injury-at-zero level-thresholds player-facing-rolls relative-distance roll-over-advancement roll-under rolled-hit-points
			splintered-shields starting-equipment={"method":"pack"} time-tracking usage-die xp-attendance xp-danger`),
		preset("wargame", "Everyone declares, both sides throw their dice together, and morale decides the day. Tasks are dice pools, and money is a score.",
			`abstract-wealth armour-reduction={"mode":"hit-points"} dice-pool die-of-fate fixed-hit-points healing-by-rest level-thresholds
			morale negative-hit-points={"death":"constitution"} only-bonuses pooled-combat round-phases simultaneous
			starting-equipment={"method":"class"} xp-combat xp-exploration`),
		preset("base", "The base game with no house rule, to build on.", ""),
	}
}

func presetOptions() (options []decide.Option) {
	for _, p := range Presets() {
		options = append(options, decide.Option{Value: p.Name, Label: prose.Capitalise(p.Name), Hint: p.Summary})
	}
	return options
}

// A Change is a change of rules, from those in force or from a preset.
type Change struct {
	game.Amendment
	Preset string `json:"preset,omitempty" max:"100" doc:"Start from this preset, in place of the rules in force."`
}

// IsEmpty reports whether the change names nothing.
func (c Change) IsEmpty() bool { return c.Preset == "" && len(c.Adopt)+len(c.Drop) == 0 }

// Apply returns the book after the change.
func (c Change) Apply(book *game.Book) (*game.Book, error) {
	if c.Preset == "" {
		return book.Amend(c.Amendment)
	}
	var known []string
	for _, p := range Presets() {
		if known = append(known, p.Name); names.Same(p.Name, c.Preset) {
			start, err := new(game.Book).Amend(game.Amendment{Adopt: p.Rules})
			if err != nil {
				return nil, err
			}
			return start.Amend(c.Amendment)
		}
	}
	return nil, problem.Refuse("no_such_preset", "There is no preset %.60q. The presets are %s.", c.Preset, names.List(known, "and"))
}

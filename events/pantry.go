package events

import "encoding/json"

// A Pantry command is journalled in this order: who was made and what is at
// stake, then its dice (PantryRolled), then what happened, then what the sheets
// and the table became (PantryChanged). Whatever is secret comes last.
func init() {
	register[RulesChanged]("rules.changed", Change)
	register[CreatureCreated]("creature.created", Change)
	register[StakesSet]("stakes.set", Entry)
	register[PantryRolled]("pantry.rolled", Entry)
	register[TaskResolved]("task.resolved", Entry)
	register[Happened]("happening.noted", Entry)
	register[TimePassed]("time.passed", Change)
	register[ClockChanged]("clock.changed", Change)
	register[EncountersKept]("encounters.kept", Change)
	register[ExperienceGained]("experience.gained", Change)
	register[LevelGained]("level.gained", Change)
	register[PantryChanged]("pantry.changed", Change)
}

// The kinds of character in a Pantry campaign.
const (
	KindAdventurer = "adventurer"
	KindHireling   = "hireling"
	KindMonster    = "monster"
)

// A HouseRule is a rule of the catalogue with every one of its settings.
type HouseRule struct {
	ID       string          `json:"id"`
	Settings json.RawMessage `json:"settings"`
}

// RulesChanged adopts and drops house rules. Adopting one that is in force replaces its settings.
type RulesChanged struct {
	Reason  string      `json:"reason,omitempty" text:"free"`
	Preset  string      `json:"preset,omitempty"`
	Adopted []HouseRule `json:"adopted,omitempty"`
	Dropped []string    `json:"dropped,omitempty"`
	// OpenMonsters, if present, says whether monsters made from now on show their hit points to everyone.
	OpenMonsters *bool `json:"open_monsters,omitempty"`
	// Sheets says what became of each living character's sheet.
	Sheets []Refit `json:"sheets,omitempty"`
}

// A Refit is what a change of rules did to one sheet.
type Refit struct {
	Character string `json:"character"`
	Text      string `json:"text"`
}

// CreatureCreated makes an adventurer, a hireling or one monster. Its sheet follows in the same command.
type CreatureCreated struct {
	Persona
	Kind  string `json:"kind"`
	Class string `json:"class,omitempty"`
	// Species, Ordinal and Of are set for monsters made together: "goblin 2" is goblin, 2, of 6.
	Species string `json:"species,omitempty"`
	Ordinal int    `json:"ordinal,omitempty"`
	Of      int    `json:"of,omitempty"`
}

// A Likelihood is an exact chance: so many ways out of so many that are equally likely.
type Likelihood struct {
	Ways  int64 `json:"ways"`
	OutOf int64 `json:"out_of"`
}

// Chance returns the odds as a probability.
func (o Likelihood) Chance() float64 { return float64(o.Ways) / float64(max(o.OutOf, 1)) }

// StakesSet says what a roll will decide, and its odds, before the die.
type StakesSet struct {
	// Stakes is what is attempted, or the question put to the die of fate.
	Stakes string `json:"stakes" text:"free"`
	// Risk is what follows from failure.
	Risk      string `json:"risk,omitempty" text:"free"`
	Character string `json:"character,omitempty"`
	// Rule is empty for the base game.
	Rule string `json:"rule,omitempty"`
	// Needs says what must be rolled.
	Needs string     `json:"needs"`
	Odds  Likelihood `json:"odds"`
}

// ForStakes is the For of a Step that states stakes and odds.
const ForStakes = "stakes"

// A Step is one line in the working of a Pantry command.
type Step struct {
	// For names the step: attack, damage, initiative, morale, task, save and so on.
	For       string `json:"for"`
	Character string `json:"character,omitempty"`
	// Rule is the house rule that the step follows, or empty for the base game.
	Rule string `json:"rule,omitempty"`
	// Text is the working, in the rule's own words.
	Text string `json:"text"`
	// Dice counts the roll's dice that this step used. Steps take them in order.
	Dice int `json:"dice,omitempty"`
	// Odds are those of Success, worked out before the dice fell.
	Odds    *Likelihood `json:"odds,omitempty"`
	Success *bool       `json:"success,omitempty"`
}

// PantryRolled holds all the dice and cards of one command. A wholly secret roll has no other event.
type PantryRolled struct {
	// Stakes is what the command attempted, in the table's words, if it said.
	Stakes string `json:"stakes,omitempty" text:"free"`
	// For and Character are those of the first step that has dice.
	For       string `json:"for"`
	Character string `json:"character,omitempty"`
	Steps     []Step `json:"steps"`
	// Rules are those that the steps name, with the settings in force then.
	Rules []HouseRule `json:"rules,omitempty"`
	Roll
}

// The kinds of TaskResolved.
const (
	TaskCheck = "task"
	TaskSave  = "save"
	TaskFate  = "fate"
)

// TaskResolved is the outcome of a task, a saving throw or a question put to the die of fate.
type TaskResolved struct {
	// Stakes is what was attempted, saved against or asked.
	Stakes    string `json:"stakes" text:"free"`
	Risk      string `json:"risk,omitempty" text:"free"`
	Kind      string `json:"kind"`
	Character string `json:"character,omitempty"`
	Success   bool   `json:"success"`
	// Degree counts a dice pool's successes beyond those needed.
	Degree int `json:"degree,omitempty"`
}

// Happened is anything worth telling that has no event of its own.
type Happened struct {
	// Words are the table's own, if it gave any.
	Words string `json:"words,omitempty" text:"free"`
	// Kind is a stable word for programs, such as treasure, encounter or splinter.
	Kind      string `json:"kind"`
	Rule      string `json:"rule,omitempty"`
	Character string `json:"character,omitempty"`
	// Text is in the past tense. It follows Character's name ("found 40 gold"), and Other's name
	// follows it ("charged"). With no Character it is a whole clause ("the party rested").
	Text  string `json:"text" text:"name"`
	Other string `json:"other,omitempty"`
	// Bookkeeping marks what a log should show and a story should not.
	Bookkeeping bool `json:"bookkeeping,omitempty"`
}

// TimePassed is exploring, travelling or resting.
type TimePassed struct {
	Text string `json:"text,omitempty" text:"free"`
	// Activity is explore, travel or rest.
	Activity string `json:"activity"`
	// Unit is turn, day, night or week.
	Unit  string `json:"unit"`
	Count int    `json:"count"`
}

// A Clock tracks a threat. Each segment says what changes in the world when it is filled.
type Clock struct {
	ID       string   `json:"id"`
	Name     string   `json:"name" text:"name"`
	Segments []string `json:"segments"`
	Filled   int      `json:"filled"`
}

// ClockChanged makes, moves, shows or removes a clock. The clock is as secret as its latest event.
type ClockChanged struct {
	Text string `json:"text,omitempty" text:"free"`
	Clock
	Was     int  `json:"was"`
	Removed bool `json:"removed,omitempty"`
}

// EncountersKept writes one of the GM's secret encounter tables, or with no lines puts it away.
type EncountersKept struct {
	ID    string   `json:"id"`
	Name  string   `json:"name" text:"name"`
	Lines []string `json:"lines,omitempty"`
}

// ExperienceGained awards points to one character.
type ExperienceGained struct {
	For       string `json:"for" text:"free"`
	Character string `json:"character"`
	Rule      string `json:"rule,omitempty"`
	Points    int    `json:"points"`
	Total     int    `json:"total"`
}

// LevelGained raises a character by one level.
type LevelGained struct {
	Character string `json:"character"`
	Level     int    `json:"level"`
}

// PantryChanged is what the sheets and the table became. Absent parts are unchanged.
type PantryChanged struct {
	Sheets []SheetPatch `json:"sheets,omitempty"`
	World  *World       `json:"world,omitempty"`
	Action *Action      `json:"action,omitempty"`
	// Steps is the working of a command that rolled no dice.
	Steps []Step `json:"steps,omitempty"`
}

// A SheetPatch replaces parts of a sheet.
type SheetPatch struct {
	Character string  `json:"character"`
	Build     *Build  `json:"build,omitempty"`
	Health    *Health `json:"health,omitempty"`
	Status    *Status `json:"status,omitempty"`
	Kit       *Kit    `json:"kit,omitempty"`
}

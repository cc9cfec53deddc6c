package events

// An Act is what another tool's log says that a roll or a card was. It holds only what the log shows.
type Act struct {
	Kind ActKind `json:"kind"`
	// With is the weapon, spell, skill or ability, as the log names it.
	With string `json:"with,omitempty"`
	// Spell is set if With is one.
	Spell bool `json:"spell,omitempty"`
	// Result is empty where the log does not say how it came out.
	Result  ActResult   `json:"result,omitempty"`
	Targets []ActTarget `json:"targets,omitempty"`
	// Amount is the damage that an ActHurt took.
	Amount int `json:"amount,omitempty"`
	// Token tells apart several who go by one name. It is the other tool's ids for the map and the piece, with a dot between.
	Token string `json:"token,omitempty"`
}

// An ActTarget is whom an act was aimed at, by the name that the log gives them.
type ActTarget struct {
	// Character is set if the campaign had one of that name.
	Character string    `json:"character,omitempty"`
	Name      string    `json:"name"`
	Result    ActResult `json:"result,omitempty"`
}

// An ActKind says what sort of thing was done.
type ActKind string

// The kinds of act. The entry's speaker does them, but for the last four, which befall their target or else the speaker.
const (
	ActInitiative ActKind = "initiative"
	ActAttack     ActKind = "attack"
	ActDamage     ActKind = "damage"
	ActHealing    ActKind = "healing"
	ActSave       ActKind = "save"
	ActCheck      ActKind = "check"
	ActDeathSave  ActKind = "death_save"
	// ActUse is a spell that is cast, or a feat or thing that is used.
	ActUse  ActKind = "use"
	ActRest ActKind = "rest"
	// ActOther is a roll that is known to be no act, such as a draw from a table, whatever its label suggests.
	ActOther ActKind = "other"

	ActHurt   ActKind = "hurt"
	ActHealed ActKind = "healed"
	ActDown   ActKind = "down"
	ActSlain  ActKind = "slain"
)

// An ActResult is how an act came out. An attack that succeeds is a hit.
type ActResult string

// The results.
const (
	ActCritical ActResult = "critical"
	ActSuccess  ActResult = "success"
	ActFailure  ActResult = "failure"
	ActFumble   ActResult = "fumble"
)

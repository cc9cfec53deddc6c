package events

func init() {
	register[HeroCreated]("hero.created", Change)
	register[FoeCreated]("foe.created", Change)
	register[AbilityNamed]("ability.named", Change)
}

// The kinds of character in On Mighty Thews.
const (
	KindHero  = "hero"
	KindMinor = "minor"
	KindMajor = "major"
)

// Attributes are the sides of a hero's three fixed dice.
type Attributes struct {
	Warrior  int `json:"warrior"`
	Sorcerer int `json:"sorcerer"`
	Explorer int `json:"explorer"`
}

// An Ability is a named die. A character has one d10 and one d6 at most, so events refer to an ability by its die.
type Ability struct {
	Name string `json:"name"`
	Die  int    `json:"die"`
}

// HeroCreated makes a hero of On Mighty Thews.
type HeroCreated struct {
	Persona
	Attributes Attributes `json:"attributes"`
	Abilities  []Ability  `json:"abilities"`
	Trait      string     `json:"trait" text:"free"`
}

// FoeCreated makes a GM's character with a die.
type FoeCreated struct {
	Persona
	// Rank is KindMinor or KindMajor.
	Rank      string    `json:"rank"`
	Die       int       `json:"die"`
	Count     int       `json:"count"`
	Abilities []Ability `json:"abilities,omitempty"`
	Wants     string    `json:"wants,omitempty" text:"free"`
	// Ally marks one who was made as the heroes' friend.
	Ally bool `json:"ally,omitempty"`
}

// AbilityNamed gives a major foe an ability in mid-play.
type AbilityNamed struct {
	Character string `json:"character"`
	Ability
}

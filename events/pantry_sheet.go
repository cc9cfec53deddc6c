package events

// Marks are numbers that house rules keep for themselves, each under a name of its own.
type Marks map[string]int

// A PantrySheet is a character's sheet, in four parts that change at different rates.
type PantrySheet struct {
	Build
	Health
	Status
	Kit
}

// A Build is what a character is.
type Build struct {
	// Class is a monster's species.
	Class    string `json:"class,omitempty"`
	Ancestry string `json:"ancestry,omitempty"`
	// Level is a monster's number of hit dice.
	Level  int `json:"level"`
	HitDie int `json:"hit_die"`
	// Scale says how to read Abilities: empty for scores of 3 to 18, or else bonus or defence.
	Scale     string         `json:"scale,omitempty"`
	Abilities map[string]int `json:"abilities,omitempty"`
	// Shelved holds the scores that the rules in force have no use for.
	Shelved map[string]int `json:"shelved,omitempty"`
	// Former holds the scores of 3 to 18 that were turned into another scale.
	Former map[string]int `json:"former,omitempty"`
	// Defences are what others must roll against each ability.
	Defences map[string]int `json:"defences,omitempty"`
	Traits   []string       `json:"traits,omitempty"`
	Skills   []string       `json:"skills,omitempty"`
	// Hide is armour that is not gear, in points.
	Hide int `json:"hide,omitempty"`
	// Save is the least that a d20 must show for a saving throw.
	Save   int  `json:"save"`
	Morale int  `json:"morale,omitempty"`
	Leader bool `json:"leader,omitempty"`
	// Station is social rank: the higher, the grander.
	Station int `json:"station,omitempty"`
	// Band is shared by monsters made together.
	Band string `json:"band,omitempty"`
	// Veiled is set if the character's Health is the GM's secret.
	Veiled bool `json:"veiled,omitempty"`
}

// Health is how much more a character can take.
type Health struct {
	HP    int `json:"hp"`
	MaxHP int `json:"max_hp"`
	// HitDice holds what each hit die gave.
	HitDice []int `json:"hit_dice,omitempty"`
	// Pools are lost before hit points, the last first.
	Pools []Pool `json:"pools,omitempty"`
	// Intact holds the hit dice that banked damage has not removed.
	Intact []int `json:"intact,omitempty"`
	// Unused is set while the table plays without hit points.
	Unused bool `json:"unused,omitempty"`
	// Felling is a blow whose effect waits for the end of the round.
	Felling *Felling `json:"felling,omitempty"`
}

// A Pool is a named store of points that damage takes first.
type Pool struct {
	Name string `json:"name"`
	Left int    `json:"left"`
	Max  int    `json:"max"`
	// Worn marks armour, which healing does not mend.
	Worn bool `json:"worn,omitempty"`
}

// A Felling is a blow that left a character with no hit points.
type Felling struct {
	By     string `json:"by,omitempty"`
	Harm   string `json:"harm,omitempty"`
	Damage int    `json:"damage"`
	// Excess is the damage that there were no hit points left to take.
	Excess int `json:"excess"`
	// Deadly is set if it kills whatever the rules at zero say.
	Deadly bool `json:"deadly,omitempty"`
}

// Status is the part of a sheet that everyday play changes.
type Status struct {
	ArmourClass int `json:"armour_class"`
	XP          int `json:"xp,omitempty"`
	// NextLevel is the experience that the next level takes, if a rule says.
	NextLevel int `json:"next_level,omitempty"`
	// Down is set for one who is alive but out of action until healed.
	Down       bool        `json:"down,omitempty"`
	Conditions []Condition `json:"conditions,omitempty"`
	Spells     []Spell     `json:"spells,omitempty"`
	// Banked holds the sides of damage dice that will be rolled again.
	Banked []int `json:"banked,omitempty"`
	Marks  Marks `json:"marks,omitempty"`
	// Figures are what the rules in force make of the sheet, for people to read. No rule reads them.
	Figures []Figure `json:"figures,omitempty"`
}

// A Figure is one thing that a house rule makes of a sheet, such as what armour stops.
type Figure struct {
	Label string `json:"label"`
	Value string `json:"value"`
}

// A Condition is something that ails or helps a character.
type Condition struct {
	Name string `json:"name" max:"100"`
	// Rounds is how long it has left, or 0 if it lasts until it is lifted.
	Rounds int `json:"rounds,omitempty" min:"0" max:"100"`
	// Helpless characters cannot act.
	Helpless bool `json:"helpless,omitempty"`
	// Modifier is added to the character's attacks and tasks.
	Modifier int `json:"modifier,omitempty" min:"-20" max:"20"`
}

// A Spell is magic in general form.
type Spell struct {
	Name string `json:"name" max:"100"`
	// Uses is per day.
	Uses int `json:"uses,omitempty" min:"1" max:"100"`
	Used int `json:"used,omitempty" min:"0" max:"100" form:"-"`
	// Damage and Healing are dice, such as 2d6+1.
	Damage  string `json:"damage,omitempty" max:"20" format:"dice"`
	Healing string `json:"healing,omitempty" max:"20" format:"dice"`
	// Save is what a saving throw does, if one is allowed.
	Save      string     `json:"save,omitempty" enum:"negates,halves"`
	Condition *Condition `json:"condition,omitempty"`
	// Targets is the most that it can touch at once, if more than one.
	Targets int `json:"targets,omitempty" min:"1" max:"20"`
}

// A Kit is what a character owns.
type Kit struct {
	Gear  []Item `json:"gear,omitempty"`
	Coins int    `json:"coins"`
	// Haul is the gold found since the last safe return.
	Haul int `json:"haul,omitempty"`
	// Wealth stands in for coins, and Windfall is points to add to one roll of it.
	Wealth   int `json:"wealth,omitempty"`
	Windfall int `json:"windfall,omitempty"`
	// Slots is how much can be carried and Load how much is, if a rule counts.
	Slots int `json:"slots,omitempty"`
	Load  int `json:"load,omitempty"`
}

// An Item is a piece of gear, or a monster's natural weapon.
type Item struct {
	Name  string `json:"name" max:"100" pick:"any-gear"`
	Kind  string `json:"kind,omitempty" enum:"weapon,armour,shield,light,food,ammunition,supply,gear" form:"more"`
	Count int    `json:"count,omitempty" min:"1" max:"1000"`
	Slots int    `json:"slots,omitempty" min:"1" max:"20" form:"more"`
	Cost  int    `json:"cost,omitempty" min:"0"`
	// Damage and Healing are dice, such as d8. Harm is the sort of wound.
	Damage  string   `json:"damage,omitempty" max:"20" format:"dice" form:"more"`
	Healing string   `json:"healing,omitempty" max:"20" format:"dice" form:"more"`
	Harm    string   `json:"harm,omitempty" enum:"sharp,blunt,piercing,fire" form:"more"`
	Tags    []string `json:"tags,omitempty" enum:"heavy,crushing,elegant,long,versatile,light,keen,missile,crank" form:"more"`
	Reach   int      `json:"reach,omitempty" min:"0" max:"1000" form:"more"`
	// Ammunition names the item that each shot uses.
	Ammunition string `json:"ammunition,omitempty" max:"100" form:"more"`
	// Armour is in points of armour class.
	Armour int `json:"armour,omitempty" min:"0" max:"20" form:"more"`
	// Usage is the sides of its usage die, and Points what depletion has left of it.
	Usage  int `json:"usage,omitempty" min:"4" max:"20" rule:"usage-die"`
	Points int `json:"points,omitempty" min:"1" max:"100" rule:"depletion"`
}

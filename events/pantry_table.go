package events

// A World is the slow-moving part of a Pantry table.
type World struct {
	// Turns counts turns of exploring, and Days the days gone by.
	Turns int    `json:"turns"`
	Days  int    `json:"days"`
	Goals []Goal `json:"goals,omitempty"`
	// Tasks are those that the GM has called for, and that wait for a player's die.
	Tasks []Task `json:"tasks,omitempty"`
	Marks Marks  `json:"marks,omitempty"`
}

// A Goal is a quest or a milestone that has yet to be reached.
type Goal struct {
	Rule       string   `json:"rule"`
	Name       string   `json:"name"`
	Characters []string `json:"characters,omitempty"`
	Points     int      `json:"points,omitempty"`
	Level      int      `json:"level,omitempty"`
}

// A Task is something attempted, with its stakes.
type Task struct {
	Character  string `json:"character" max:"100" pick:"own"`
	Stakes     string `json:"stakes" doc:"What success achieves."`
	Risk       string `json:"risk,omitempty" doc:"What failure brings."`
	Ability    string `json:"ability,omitempty" enum:"strength,dexterity,constitution,intelligence,wisdom,charisma,luck" pick:"ability"`
	Skill      string `json:"skill,omitempty" max:"100" pick:"skill" doc:"A skill, trait or background on the sheet, or a task with a fixed chance."`
	Difficulty int    `json:"difficulty,omitempty" min:"-20" max:"40" doc:"A penalty, a target number or the successes needed, as the rule in force has it."`
	Against    string `json:"against,omitempty" max:"100" rule:"bonus-and-defence" pick:"anyone" doc:"A character whose defence is the difficulty."`
	Push       bool   `json:"push,omitempty" rule:"pushing"`
	Edge
}

// An Action is the fast-moving part of a Pantry table: the fight, and whatever is half resolved.
type Action struct {
	Fight *Fight `json:"fight,omitempty"`
	// Blows are on their way through the steps of a hit. The first waits for Prompt.
	Blows  []Blow  `json:"blows,omitempty"`
	Prompt *Prompt `json:"prompt,omitempty"`
	// Faces are typed-in dice that wait for Prompt too.
	Faces map[string][]int `json:"faces,omitempty"`
}

// A Fight is a fight in progress.
type Fight struct {
	ID    string `json:"id"`
	Round int    `json:"round"`
	// Stage is declare or act; then clash, close and between as the round ends.
	Stage    string     `json:"stage"`
	Fighters []*Fighter `json:"fighters"`
	// Up are those who may act or declare now, and Last is who acted last.
	Up   []string `json:"up,omitempty"`
	Last string   `json:"last,omitempty"`
	// Postponed are deeds that wait for their phase of the round, the earliest first.
	Postponed []Deed `json:"postponed,omitempty"`
	Planned   string `json:"planned,omitempty"`
	Aware     string `json:"aware,omitempty"`
	Marks     Marks  `json:"marks,omitempty"`
}

// A Fighter is one character's place in a fight.
type Fighter struct {
	Character string `json:"character"`
	Side      string `json:"side"`
	// Rank orders the round, highest first. Actions is how many are left in it.
	Rank    int `json:"rank,omitempty"`
	Actions int `json:"actions,omitempty"`
	// First puts the fighter's next action ahead of every rank.
	First     bool   `json:"first,omitempty"`
	Surprised bool   `json:"surprised,omitempty"`
	Fled      bool   `json:"fled,omitempty"`
	Intents   []Deed `json:"intents,omitempty"`
	// Concealed counts blind choices made.
	Concealed int `json:"concealed,omitempty"`
	// Fallen is set for one who was out of action on joining the fight, and has not stood since.
	Fallen bool `json:"fallen,omitempty"`
	// Distance is how far off the nearest enemy is, if a rule measures it.
	Distance string `json:"distance,omitempty"`
	// Faces are the fighter's own physical dice, which wait for the end of the round.
	Faces map[string][]int `json:"faces,omitempty"`
	Marks Marks            `json:"marks,omitempty"`
}

// A Blow is an attack, a spell or a hazard on its way to one target.
type Blow struct {
	// Source is attack, spell or hazard, or the id of the house rule that dealt it.
	Source string `json:"source"`
	By     string `json:"by,omitempty"`
	Target string `json:"target"`
	With   string `json:"with,omitempty"`
	Text   string `json:"text,omitempty"`
	Stunt  string `json:"stunt,omitempty"`
	Harm   string `json:"harm,omitempty"`
	Edge
	// Step names the step of the hit that it has reached, and After the last rule that has had its say in that step.
	Step   string `json:"step,omitempty"`
	After  string `json:"after,omitempty"`
	Weapon Item   `json:"weapon,omitzero"`
	// Ability aids the attack, and Pierce is the points of armour that it ignores.
	Ability string `json:"ability,omitempty"`
	Pierce  int    `json:"pierce,omitempty"`
	// Sure is set if a 20 always hits and a 1 always misses, and Twice if the better of two damage rolls counts.
	Sure  bool `json:"sure,omitempty"`
	Twice bool `json:"twice,omitempty"`
	// Stopped is set once nothing more comes of it.
	Stopped bool `json:"stopped,omitempty"`
	// Natural is the attack die, and Margin how far the attack was above what it needed.
	Natural  int  `json:"natural,omitempty"`
	Margin   int  `json:"margin,omitempty"`
	Missed   bool `json:"missed,omitempty"`
	Critical bool `json:"critical,omitempty"`
	Fumble   bool `json:"fumble,omitempty"`
	// Dice holds the sides of the damage dice, Faces how they fell, and Plus what is added.
	Dice   []int `json:"dice,omitempty"`
	Faces  []int `json:"faces,omitempty"`
	Plus   int   `json:"plus,omitempty"`
	Damage int   `json:"damage,omitempty"`
	// Save is what a saving throw does, if one is allowed.
	Save      string     `json:"save,omitempty"`
	Condition *Condition `json:"condition,omitempty"`
	Deadly    bool       `json:"deadly,omitempty"`
	Marks     Marks      `json:"marks,omitempty"`
}

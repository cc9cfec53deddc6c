package events

func init() {
	register[ConflictDeclared]("conflict.declared", Change)
	register[ConflictJoined]("conflict.joined", Change)
	register[ConflictLeft]("conflict.left", Change)
	register[DiceChosen]("conflict.chosen", Change)
	register[ConflictRolled]("conflict.rolled", Change)
	register[ConflictOpposed]("conflict.opposed", Change)
	register[ConflictRerolled]("conflict.rerolled", Change)
	register[ConflictRecounted]("conflict.recounted", Change)
	register[ConflictClosed]("conflict.closed", Change)
	register[ConflictCancelled]("conflict.cancelled", Change)
}

// The kinds of conflict in On Mighty Thews.
const (
	Dangerous = "dangerous"
	Competing = "competing"
	Fighting  = "fighting"
	Lore      = "lore"
)

// The winners of a conflict. The first two also name its sides.
const (
	Heroes     = "heroes"
	Opposition = "opposition"
	Tie        = "tie"
)

// Why a die is in a pool, besides an attribute's name: "warrior", "sorcerer" or "explorer".
const (
	WhyAbility = "ability"
	WhyTrait   = "trait"
	// WhyOwn is the one die of a GM's character, or of one member of a group.
	WhyOwn = "own"
)

// A Hampering is an injury that is staked on a roll, and how it gets in the way.
type Hampering struct {
	Injury string `json:"injury"`
	Text   string `json:"text,omitempty"`
}

// A Force is a GM's character, or part of a group, in a conflict.
type Force struct {
	Character string `json:"character"`
	Count     int    `json:"count"`
	// Abilities are named by their dice.
	Abilities []int       `json:"abilities,omitempty"`
	Hampered  []Hampering `json:"hampered,omitempty"`
}

// ConflictDeclared opens a conflict, whose id is the event's.
type ConflictDeclared struct {
	Stakes  string `json:"stakes,omitempty" text:"free"`
	Danger  string `json:"danger,omitempty" text:"free"`
	Subject string `json:"subject,omitempty" text:"free"`
	// Intent and Harm are the foes'.
	Intent string   `json:"intent,omitempty" text:"free"`
	Harm   bool     `json:"harm,omitempty"`
	Kind   string   `json:"kind"`
	Heroes []string `json:"heroes"`
	Allies []Force  `json:"allies,omitempty"`
	Foes   []Force  `json:"foes,omitempty"`
	Rivals []string `json:"rivals,omitempty"`
	// Direct is who wins a tie between heroes: "heroes", "rivals" or "both" (nobody).
	Direct  string `json:"direct,omitempty"`
	FoeDice string `json:"foe_dice,omitempty"`
}

// ConflictJoined adds a latecomer to a side before the dice fall.
type ConflictJoined struct {
	Conflict  string `json:"conflict"`
	Character string `json:"character"`
	Side      string `json:"side"`
	// Force is set for a GM's character.
	Force *Force `json:"force,omitempty"`
}

// ConflictLeft takes someone out of a conflict before the dice fall.
type ConflictLeft struct {
	Conflict  string `json:"conflict"`
	Character string `json:"character"`
}

// DiceChosen is a hero's choices. It replaces that hero's earlier ones in the conflict.
type DiceChosen struct {
	Intent    string `json:"intent,omitempty" text:"free"`
	Harm      bool   `json:"harm,omitempty"`
	Conflict  string `json:"conflict"`
	Hero      string `json:"hero"`
	Attribute string `json:"attribute,omitempty"`
	// Abilities are named by their dice.
	Abilities    []int       `json:"abilities,omitempty"`
	AgainstTrait bool        `json:"against_trait,omitempty"`
	Bonuses      []string    `json:"bonuses,omitempty"`
	Hampered     []Hampering `json:"hampered,omitempty"`
	Nonce        *Nonce      `json:"nonce,omitempty"`
	// Faces are typed-in dice, and Result a result given alone.
	Faces  []int `json:"faces,omitempty"`
	Result *int  `json:"result,omitempty"`
}

// A Result is one character's part in a conflict's roll.
type Result struct {
	Character string `json:"character"`
	Side      string `json:"side"`
	// Pool holds the sides of its dice. It is empty for a result given alone.
	Pool []int `json:"pool,omitempty"`
	// Modifier is the bonuses used, less 2 for each hampering injury.
	Modifier int `json:"modifier,omitempty"`
	// Total is the highest face plus Modifier.
	Total int `json:"total"`
}

// An Outcome is what the rules made of a conflict's dice.
type Outcome struct {
	Winner string `json:"winner"`
	// Total is the heroes' result, and Target the other side's, or 4.
	Total   int `json:"total"`
	Target  int `json:"target"`
	Degrees int `json:"degrees"`
	// Free counts free picks: an injury in a fight, an item in a lore roll.
	Free int `json:"free,omitempty"`
	// Spender is the hero who spends the degrees and free picks.
	Spender string `json:"spender,omitempty"`
	// Leader is the best of the heroes on the heroes' side, and Opponent the best of the other side.
	Leader   string `json:"leader"`
	Opponent string `json:"opponent,omitempty"`
	// HeroesAchieve and OppositionAchieves say who gets their stakes or intent, before any block.
	HeroesAchieve      bool `json:"heroes_achieve"`
	OppositionAchieves bool `json:"opposition_achieves"`
}

// Odds are exact chances, for the heroes' side.
type Odds struct {
	Win float64 `json:"win"`
	// Tie is the chance that nobody wins.
	Tie float64 `json:"tie,omitempty"`
	// Achieve is the chance that the heroes get their stakes or intent.
	Achieve float64 `json:"achieve"`
	// Degrees is the mean of the heroes' degrees, counting none for a loss.
	Degrees float64 `json:"degrees"`
}

// A Throw is what every roll in a conflict records.
type Throw struct {
	Conflict string `json:"conflict"`
	// Results are those that these dice gave.
	Results []Result `json:"results"`
	// Odds are those before the conflict's first die fell, or before a re-roll.
	// They come with the outcome, unless a result was given alone.
	Odds *Odds `json:"odds,omitempty"`
	// Outcome is absent until all dice are in.
	Outcome *Outcome `json:"outcome,omitempty"`
	Roll
}

func (t *Throw) throw() *Throw { return t }

// Throw returns the conflict's dice that e holds, or nil.
func (e *Event) Throw() *Throw {
	if holder, ok := e.Data.(interface{ throw() *Throw }); ok {
		return holder.throw()
	}
	return nil
}

// ConflictRolled is the fall of a conflict's dice, all together.
type ConflictRolled struct{ Throw }

// ConflictOpposed is the physical dice of the GM's characters.
type ConflictOpposed struct{ Throw }

// ConflictRerolled replaces one hero's dice.
type ConflictRerolled struct {
	Hero string `json:"hero"`
	Throw
}

// ConflictRecounted decides an open conflict again. The correction of its typed dice comes before it in the same command.
type ConflictRecounted struct {
	Conflict string `json:"conflict"`
	// Results are everyone's so far, and Outcome is absent until all dice are in.
	Results []Result `json:"results"`
	Outcome *Outcome `json:"outcome,omitempty"`
}

// ConflictClosed ends a conflict. The GM's injuries come before it in the same command.
type ConflictClosed struct {
	Text     string `json:"text,omitempty" text:"free"`
	Conflict string `json:"conflict"`
	// Lost counts the degrees and free picks that went unspent.
	Lost int `json:"lost,omitempty"`
}

// ConflictCancelled calls a conflict off before its dice fall.
type ConflictCancelled struct {
	Reason   string `json:"reason" text:"free"`
	Conflict string `json:"conflict"`
}

package game

// The versions of the rules from which things changed.
const (
	// RulesWithHeldDice has typed dice wait with the fighter or the deed that they were typed for.
	RulesWithHeldDice = 2
	// RulesWithTrueHealth tells of hit points below zero, and of pools, as each blow lands.
	RulesWithTrueHealth = 2
	// RulesWithUnhurtScores works out whatever lasts from scores as they will be once healed.
	RulesWithUnhurtScores = 2
	// RulesWithFallen leaves those who were out of action when they joined a fight out of its reckoning.
	RulesWithFallen = 2
	// RulesWithAimedSpells has every harmful spell need a target.
	RulesWithAimedSpells = 2
	// RulesWithGearNames knows the price list's items by their other names.
	RulesWithGearNames = 2
	// RulesWithFigures writes down figures, distances and when a choice was asked.
	RulesWithFigures = 2
	// RulesWithPlainWords keeps ids and the names of fields out of the working.
	RulesWithPlainWords = 2
)

// Since reports whether the game is played by this version of the rules or a later one. Only a stored command is not.
func (g *Game) Since(version int) bool { return g.decision == nil || g.decision.Rules >= version }

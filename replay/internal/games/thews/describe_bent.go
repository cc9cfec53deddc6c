package thews

import "github.com/skald-journal/skald/events"

// bends are by the code of the refusal that was waived. Each follows a name.
var bends = map[string]string{
	"bad_attributes":   "does not have a d4, a d8 and a d12 for Warrior, Sorcerer and Explorer",
	"bad_abilities":    "has an ability that is neither a d10 nor a d6",
	"bad_die":          "has a die that no GM's character can have",
	"lore_repeated":    "rolled for lore on the same subject twice",
	"d20_used":         "rolled the d20 twice in one scene",
	"too_high":         "had a result that their dice could not give",
	"no_token":         "re-rolled with no token to spend",
	"already_rerolled": "re-rolled twice in one conflict",
	"no_offer":         "took a token that no scene's end had offered",
	"nothing_to_spend": "got more than the degrees bought",
	"wrong_spend":      "got something that this kind of roll does not buy",
	"not_a_minor":      "is no minor, and was taken out by one spend",
	"no_injury":        "was injured, though the roll did not allow it",
	"one_injury":       "was injured twice in one conflict",
	"not_in_conflict":  "was injured in a conflict that was not theirs",
}

func (d describer) bent() string {
	if bent, is := d.Event.Data.(*events.RuleBent); is && bends[bent.Rule] != "" {
		return "against the book, " + bent.Name + " " + bends[bent.Rule]
	}
	return ""
}

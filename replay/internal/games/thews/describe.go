package thews

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/text/prose"
	"github.com/skald-journal/skald/replay/internal/describe"
)

type describer struct{ describe.Describer }

// Describe is the game's part in package describe.
func Describe(shared describe.Describer) string {
	d := describer{shared}
	return cmp.Or(d.conflict(), d.consequence(), d.character(), d.bent())
}

func (d describer) character() string {
	switch data := d.Event.Data.(type) {
	case *events.HeroCreated:
		return d.Actor() + " made the hero " + d.Named(data.Name)
	case *events.FoeCreated:
		return fmt.Sprintf("%s made %s, a %s %s with a %s", d.Actor(), d.Named(data.Name), data.Rank, cmp.Or(prose.When(data.Ally, "ally"), "foe"), describe.Die(data.Die))
	case *events.AbilityNamed:
		return d.Name(data.Character) + " showed a " + describe.Die(data.Die) + " ability" + describe.Because(data.Name)
	case *events.SheetCorrected:
		return d.Corrected(data, sheetChanges(data))
	}
	return ""
}

func (d describer) conflict() string {
	switch data := d.Event.Data.(type) {
	case *events.ConflictDeclared:
		against := append([]string{}, data.Rivals...)
		for _, foe := range data.Foes {
			against = append(against, foe.Character)
		}
		text := fmt.Sprintf("a %s conflict was declared for %s", data.Kind, d.Names(data.Heroes))
		for _, ally := range data.Allies {
			text += ", helped by " + d.Name(ally.Character)
		}
		return text + prose.When(len(against) > 0, " against "+d.Names(against)) + describe.Because(cmp.Or(data.Stakes, data.Subject, data.Intent))
	case *events.ConflictJoined:
		return d.Name(data.Character) + " joined the conflict, with the " + data.Side
	case *events.ConflictLeft:
		return d.Name(data.Character) + " left the conflict"
	case *events.DiceChosen:
		if data.Attribute == "" && data.Intent != "" {
			return d.Name(data.Hero) + " acted" + prose.When(data.AgainstTrait, " with the d20") + describe.Because(data.Intent)
		}
		return d.Name(data.Hero) + " chose " + d.choice(data) + describe.Because(data.Intent)
	case *events.ConflictRolled:
		return d.throw("the dice fell for ", data.Throw)
	case *events.ConflictOpposed:
		return d.throw("the GM's dice fell for ", data.Throw)
	case *events.ConflictRerolled:
		return d.throw("a re-roll for ", data.Throw)
	case *events.ConflictRecounted:
		return d.throw("it was decided again for ", events.Throw{Results: data.Results, Outcome: data.Outcome})
	case *events.ConflictClosed:
		return "the conflict closed" + prose.When(data.Lost > 0, fmt.Sprintf(" with %d unspent", data.Lost)) + describe.Because(data.Text)
	case *events.ConflictCancelled:
		return d.Actor() + " cancelled the conflict" + describe.Because(data.Reason)
	}
	return ""
}

func (d describer) choice(chosen *events.DiceChosen) string {
	parts := []string{cmp.Or(prose.Capitalise(chosen.Attribute), "a result given alone")}
	if hero := d.Known(chosen.Hero); hero != nil {
		for _, die := range chosen.Abilities {
			parts = append(parts, cmp.Or(hero.AbilityName(die), describe.Die(die)))
		}
	}
	if chosen.AgainstTrait {
		parts = append(parts, "the d20")
	}
	return describe.List(parts) + prose.When(len(chosen.Bonuses) > 0, ", with a bonus") + prose.When(len(chosen.Hampered) > 0, ", hampered") + prose.When(chosen.Harm, ", meaning harm")
}

func (d describer) throw(opening string, throw events.Throw) string {
	var results []string
	for _, result := range throw.Results {
		results = append(results, fmt.Sprintf("%s (%d)", d.Name(result.Character), result.Total))
	}
	if throw.Outcome == nil {
		return opening + describe.List(results)
	}
	return opening + describe.List(results) + ": " + d.outcome(throw)
}

// outcome says who won a conflict, and by how much.
func (d describer) outcome(throw events.Throw) string {
	o := throw.Outcome
	degrees := prose.When(o.Degrees > 0, ", by "+prose.Count(o.Degrees, "degree"))
	// Only a rival hero spends from the other side.
	if o.Spender != "" && o.Spender == o.Opponent {
		return fmt.Sprintf("%s won, %d against %d%s", d.Name(o.Opponent), o.Target, o.Total, degrees)
	}
	// "Won" and "lost" are the heroes', which is plain only if nobody else rolled.
	unclear := slices.ContainsFunc(throw.Results, func(r events.Result) bool { return r.Side != events.Heroes })
	verdict := cmp.Or(map[string]string{events.Heroes: "won", events.Opposition: "lost"}[o.Winner], "tied")
	return prose.When(unclear, d.Name(o.Leader)+" ") + verdict + prose.When(isAgainstTheDice(o), " by the GM's word") +
		fmt.Sprintf(", %d against %d", o.Total, o.Target) + degrees +
		prose.When(o.Winner == events.Opposition && o.HeroesAchieve, ", but the heroes still get their intent")
}

// isAgainstTheDice reports whether the winner, whom the GM named in a correction, is not the side with the higher result.
func isAgainstTheDice(outcome *events.Outcome) bool {
	return outcome.Total > outcome.Target && outcome.Winner != events.Heroes || outcome.Total < outcome.Target && outcome.Winner != events.Opposition
}

func (d describer) consequence() string {
	text := d.effect()
	cause := d.Event.Cause()
	switch {
	case text == "" || cause == nil || cause.By == "":
		return text
	case cause.Free:
		return "with " + d.Name(cause.By) + "'s free pick, " + text
	}
	return "for one of " + d.Name(cause.By) + "'s degrees, " + text
}

func (d describer) effect() string {
	switch data := d.Event.Data.(type) {
	case *events.FactStated:
		return "a fact was stated" + describe.Because(data.Text)
	case *events.LoreRecalled:
		return "lore of " + data.Subject + " was recalled" + describe.Because(data.Text)
	case *events.BonusGained:
		return fmt.Sprintf("%s gained %+d for %s", d.Name(data.Hero), data.Amount, describe.Quote(data.For))
	case *events.BonusUsed:
		return fmt.Sprintf("%s used up a bonus of %+d", d.Name(data.Hero), data.Amount)
	case *events.InjuryTaken:
		return d.Name(data.Character) + " took an injury" + describe.Because(data.Text)
	case *events.InjuryShed:
		return d.Name(data.Character) + " was hampered by an injury, and shed it" + describe.Because(data.Text)
	case *events.TakenOut:
		if data.Killed {
			return d.oneOf(data.Character) + " was killed" + describe.Because(data.Text)
		}
		return d.oneOf(data.Character) + " was taken out" + prose.When(data.Overwhelmed, " by one injury too many") + describe.Because(data.Text)
	case *events.IntentBlocked:
		return "the other side's intent was blocked" + describe.Because(data.Text)
	case *events.TokenTaken:
		return d.Name(data.Hero) + " took a re-roll token"
	case *events.TokenDeclined:
		return d.Name(data.Hero) + " turned down a re-roll token"
	case *events.TokenSpent:
		return d.Name(data.Hero) + " spent a re-roll token"
	}
	return ""
}

func (d describer) oneOf(id string) string {
	character := d.Known(id)
	return prose.When(character != nil && character.Group, "one of the ") + d.Name(id)
}

func sheetChanges(corrected *events.SheetCorrected) string {
	var changes []string
	add := func(changed bool, text string) {
		if changed {
			changes = append(changes, text)
		}
	}
	number := func(name string, value *int) {
		if value != nil {
			changes = append(changes, fmt.Sprintf("%s to %d", name, *value))
		}
	}
	number("tokens", corrected.Tokens)
	number("number alive", corrected.Count)
	number("number out", corrected.Down)
	if dice := corrected.Attributes; dice != nil {
		add(true, fmt.Sprintf("Warrior d%d, Sorcerer d%d, Explorer d%d", dice.Warrior, dice.Sorcerer, dice.Explorer))
	}
	for _, ability := range corrected.Abilities {
		add(true, ability.Name+" "+describe.Die(ability.Die))
	}
	add(corrected.Trait != "", "trait to "+describe.Quote(corrected.Trait))
	add(corrected.Die != 0, "die to "+describe.Die(corrected.Die))
	add(len(corrected.Removed) > 0, fmt.Sprintf("%d of its injuries and bonuses removed", len(corrected.Removed)))
	return prose.When(len(changes) > 0, " ("+strings.Join(changes, "; ")+")")
}

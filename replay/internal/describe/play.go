package describe

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/text/prose"
)

func (d describer) dice() string {
	switch data := d.event.Data.(type) {
	case *events.DiceRolled:
		text := d.speaker(data.Speaker) + " rolled " + cmp.Or(data.Notation, "dice") + prose.When(!strings.HasSuffix(data.Notation, data.For), " for "+Quote(data.For))
		switch {
		case data.Total != nil:
			return text + ": " + Number(*data.Total)
		case data.Failure != "":
			return text + ", which failed: " + data.Failure
		}
		return text + prose.When(len(data.Dice) > 0, ": "+Faces(data.Dice))
	case *events.DiceTallied:
		rolls := data.Unrecorded
		for _, count := range data.Counts {
			rolls += count
		}
		return fmt.Sprintf("a tally of %s of a %s", prose.Count(rolls, "roll"), Die(data.Sides)) +
			prose.When(data.Unrecorded > 0, fmt.Sprintf(", %d of them unrecorded", data.Unrecorded))
	case *events.CommitmentMade:
		return fmt.Sprintf("the host committed to secret %d for %s's %s rolls", data.Number, Seat(d.State, data.Seat), data.Chain) +
			prose.When(data.Retired != "", ", and showed the unused one that it replaces")
	case *events.RollDeclared:
		return d.actor() + " declared a roll, for " + Seat(d.State, data.Witness) + " to witness"
	case *events.RollWitnessed:
		return "the declared roll got its witness's nonce"
	case *events.WitnessMissed:
		return Seat(d.State, data.Witness) + "'s page gave no nonce in time, so the declared roll went ahead unwitnessed"
	}
	return ""
}

func (d describer) conflict() string {
	switch data := d.event.Data.(type) {
	case *events.ConflictDeclared:
		against := append([]string{}, data.Rivals...)
		for _, foe := range data.Foes {
			against = append(against, foe.Character)
		}
		text := fmt.Sprintf("a %s conflict was declared for %s", data.Kind, d.names(data.Heroes))
		for _, ally := range data.Allies {
			text += ", helped by " + d.Name(ally.Character)
		}
		return text + prose.When(len(against) > 0, " against "+d.names(against)) + because(cmp.Or(data.Stakes, data.Subject, data.Intent))
	case *events.ConflictJoined:
		return d.Name(data.Character) + " joined the conflict, with the " + data.Side
	case *events.ConflictLeft:
		return d.Name(data.Character) + " left the conflict"
	case *events.DiceChosen:
		return d.Name(data.Hero) + " chose " + d.choice(data) + because(data.Intent)
	case *events.ConflictRolled:
		return d.throw("the dice fell for ", data.Throw)
	case *events.ConflictOpposed:
		return d.throw("the GM's dice fell for ", data.Throw)
	case *events.ConflictRerolled:
		return d.throw("a re-roll for ", data.Throw)
	case *events.ConflictClosed:
		return "the conflict closed" + prose.When(data.Lost > 0, fmt.Sprintf(" with %d unspent", data.Lost)) + because(data.Text)
	case *events.ConflictCancelled:
		return d.actor() + " cancelled the conflict" + because(data.Reason)
	}
	return ""
}

func (d describer) choice(chosen *events.DiceChosen) string {
	parts := []string{cmp.Or(prose.Capitalise(chosen.Attribute), "a result given alone")}
	if hero := d.Known(chosen.Hero); hero != nil {
		for _, die := range chosen.Abilities {
			parts = append(parts, cmp.Or(hero.AbilityName(die), Die(die)))
		}
	}
	if chosen.AgainstTrait {
		parts = append(parts, "the d20")
	}
	return List(parts) + prose.When(len(chosen.Bonuses) > 0, ", with a bonus") + prose.When(len(chosen.Hampered) > 0, ", hampered") + prose.When(chosen.Harm, ", meaning harm")
}

func (d describer) throw(opening string, throw events.Throw) string {
	var results []string
	for _, result := range throw.Results {
		results = append(results, fmt.Sprintf("%s (%d)", d.Name(result.Character), result.Total))
	}
	if throw.Outcome == nil {
		return opening + List(results)
	}
	// "Won" and "lost" are the heroes', which is plain only if nobody else rolled.
	unclear := slices.ContainsFunc(throw.Results, func(r events.Result) bool { return r.Side != events.Heroes })
	return opening + List(results) + ": " + prose.When(unclear, d.Name(throw.Outcome.Leader)+" ") + Outcome(throw.Outcome)
}

// Outcome says who won a conflict, and by how much.
func Outcome(outcome *events.Outcome) string {
	text := map[string]string{events.Heroes: "won", events.Opposition: "lost"}[outcome.Winner]
	return fmt.Sprintf("%s, %d against %d", cmp.Or(text, "tied"), outcome.Total, outcome.Target) +
		prose.When(outcome.Degrees > 0, ", by "+prose.Count(outcome.Degrees, "degree"))
}

func (d describer) consequence() string {
	text := d.effect()
	cause := d.event.Cause()
	switch {
	case text == "" || cause == nil || cause.By == "":
		return text
	case cause.Free:
		return "with " + d.Name(cause.By) + "'s free pick, " + text
	}
	return "for one of " + d.Name(cause.By) + "'s degrees, " + text
}

func (d describer) effect() string {
	switch data := d.event.Data.(type) {
	case *events.FactStated:
		return "a fact was stated" + because(data.Text)
	case *events.LoreRecalled:
		return "lore of " + data.Subject + " was recalled" + because(data.Text)
	case *events.BonusGained:
		return fmt.Sprintf("%s gained %+d for %s", d.Name(data.Hero), data.Amount, Quote(data.For))
	case *events.BonusUsed:
		return fmt.Sprintf("%s used up a bonus of %+d", d.Name(data.Hero), data.Amount)
	case *events.InjuryTaken:
		return d.Name(data.Character) + " took an injury" + because(data.Text)
	case *events.InjuryShed:
		return d.Name(data.Character) + " was hampered by an injury, and shed it" + because(data.Text)
	case *events.TakenOut:
		if data.Killed {
			return d.oneOf(data.Character) + " was killed" + because(data.Text)
		}
		return d.oneOf(data.Character) + " was taken out" + prose.When(data.Overwhelmed, " by one injury too many") + because(data.Text)
	case *events.IntentBlocked:
		return "the other side's intent was blocked" + because(data.Text)
	case *events.TokenTaken:
		return d.Name(data.Hero) + " took a re-roll token"
	case *events.TokenSpent:
		return d.Name(data.Hero) + " spent a re-roll token"
	}
	return ""
}

func (d describer) oneOf(id string) string {
	character := d.Known(id)
	return prose.When(character != nil && character.Group, "one of the ") + d.Name(id)
}

func (d describer) scene() string {
	switch data := d.event.Data.(type) {
	case *events.SessionStarted:
		return "a session began" + prose.When(data.Date != "", " on "+data.Date) + because(data.Title)
	case *events.SessionEnded:
		return "the session ended" + because(data.Title)
	case *events.SceneFramed:
		return "a scene opened" + because(data.Title)
	case *events.SceneEnded:
		return "the scene ended" + d.offers(data.Offers) + because(data.Text)
	case *events.SceneSuspended:
		return "the scene was set aside"
	case *events.SceneResumed:
		return "a scene that was set aside was resumed"
	case *events.SceneEntered:
		return d.Name(data.Character) + " entered the scene" + because(data.Text)
	case *events.SceneLeft:
		return d.Name(data.Character) + " left the scene" + because(data.Text)
	case *events.BreakInserted:
		return fmt.Sprintf("%s put a %s break in after event %d", d.actor(), cmp.Or(prose.When(data.Session != "", "session"), "scene"), data.After) +
			d.offers(data.Offers) + because(data.Title)
	case *events.SceneCut:
		return "a cut scene" + because(data.Text)
	case *events.Narrated:
		return d.speaker(data.Speaker) + " wrote" + prose.When(data.OOC, ", out of character") + because(data.Text)
	case *events.Said:
		return d.speaker(data.Speaker) + " said" + prose.When(data.OOC, ", out of character") + because(data.Text)
	}
	return ""
}

func (d describer) offers(heroes []string) string {
	return prose.When(len(heroes) > 0, ", with a token offered to "+d.names(heroes))
}

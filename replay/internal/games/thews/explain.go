package thews

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/text/prose"
	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay/internal/audit"
	"github.com/skald-journal/skald/replay/internal/describe"
)

// hamperingPenalty is what one injury adds to a result.
const hamperingPenalty = -2

type explainer struct {
	*audit.Explainer
	// earlierThrows are those of the same conflict that stood when the dice fell.
	earlierThrows []projections.Entry
}

func explain(shared *audit.Explainer) error {
	if throw := shared.Entry.Throw(); throw != nil {
		return (&explainer{Explainer: shared}).explainConflict(throw)
	}
	return nil
}

func why(x *audit.Explainer, die events.Die) string {
	if x.Entry.Throw() == nil {
		return ""
	}
	owner := cmp.Or(x.Before.Known(die.Character), &projections.Character{})
	switch die.Why {
	case events.WhyAbility:
		return "the ability " + describe.Quote(owner.AbilityName(die.Sides))
	case events.WhyTrait:
		return "acting against the trait " + describe.Quote(owner.Trait)
	case events.WhyOwn:
		if owner.Group {
			return "one die for each of the group"
		}
		return "their own die"
	}
	return "the " + prose.Capitalise(die.Why) + " attribute"
}

func (x *explainer) explainConflict(throw *events.Throw) error {
	after, err := x.View.At(x.Seq)
	if err != nil {
		return err
	}
	conflict := after.Conflict()
	if conflict == nil {
		return fmt.Errorf("roll %s belongs to no open conflict", x.ID)
	}
	x.Outcome, x.Odds = throw.Outcome, conflictOdds(conflict.Kind, throw)
	if throw.Odds == nil && x.Entry.Original.Throw().Odds != nil {
		x.Odds.Text = "There are no odds: they were worked out against dice that have since been corrected."
	}
	x.explainStakes(conflict)
	if err := x.followConflict(conflict); err != nil {
		return err
	}
	for _, result := range conflict.Results {
		x.Involved = append(x.Involved, result.Character)
		x.Arithmetic = append(x.Arithmetic, x.resultWords(latestResult(x.throws(), result.Character), throw))
	}
	x.Arithmetic = append(x.Arithmetic, x.outcomeWords(conflict, throw.Outcome)...)
	x.explainCorrections()
	return nil
}

func (x *explainer) throws() (all []*projections.Entry) {
	for i := range x.earlierThrows {
		all = append(all, &x.earlierThrows[i])
	}
	return append(all, &x.Entry)
}

// explainCorrections adds those of the earlier throws, on which this one's outcome rests too.
func (x *explainer) explainCorrections() {
	corrections := correctionsOf(x.throws())
	if len(corrections) == 0 {
		return
	}
	effect := audit.StandsAsPlayed
	if isRecounted(corrections[len(corrections)-1]) {
		effect = "Nothing had followed, so the conflict was decided again with the right faces."
	}
	x.Arithmetic = append(x.Arithmetic, effect)
	if x.Entry.Correction == nil {
		x.NotePlayed()
	}
	for _, note := range corrections {
		if note.Data.(*events.RollCorrected).Seq != x.Seq {
			x.History = append(x.History, audit.Line{Seq: note.Seq, Text: describe.Event(x.View.State, note)})
		}
	}
}

func (x *explainer) explainStakes(conflict *projections.Conflict) {
	declared := &events.Event{Data: &conflict.ConflictDeclared}
	x.Stakes = append(x.Stakes, describe.Event(x.View.State, declared))
	intent := func(who, text string, harm bool) {
		switch who = prose.Capitalise(who); {
		case text != "" && harm:
			x.Stakes = append(x.Stakes, who+", meaning harm, intended "+describe.Quote(text))
		case text != "":
			x.Stakes = append(x.Stakes, who+" intended "+describe.Quote(text))
		case harm:
			x.Stakes = append(x.Stakes, who+" meant harm.")
		}
	}
	if conflict.Danger != "" {
		x.Stakes = append(x.Stakes, "The danger was "+describe.Quote(conflict.Danger))
	}
	for _, choice := range conflict.Choices {
		intent(x.Name(choice.Hero), choice.Intent, choice.Harm)
	}
	intent("the foes", conflict.Intent, conflict.Harm)
}

func conflictOdds(kind string, throw *events.Throw) audit.Odds {
	switch {
	case throw.Outcome == nil:
		return audit.Odds{Text: "The odds are given with the roll that completes the conflict."}
	case throw.Odds == nil:
		return audit.Odds{Text: "There are no odds, because a result was given without its dice."}
	}
	text := "Before the dice fell, the heroes' chance to win was " + audit.Percent(throw.Odds.Win)
	if throw.Odds.Tie > 0 {
		text += ", and that nobody would " + audit.Percent(throw.Odds.Tie)
	}
	if kind == events.Fighting {
		text += "; their chance to get their intent was " + audit.Percent(throw.Odds.Achieve)
	}
	return audit.Odds{Odds: throw.Odds, Text: fmt.Sprintf("%s. They could expect %.2f degrees.", text, throw.Odds.Degrees)}
}

func (x *explainer) resultWords(result events.Result, throw *events.Throw) string {
	who := prose.Capitalise(x.Name(result.Character))
	if len(result.Pool) == 0 {
		return fmt.Sprintf("%s: a result of %d, given without dice.", who, result.Total)
	}
	dice, remark := diceOf(throw, result.Character), ""
	for _, earlier := range slices.Backward(x.earlierThrows) {
		switch then := diceOf(earlier.Throw(), result.Character); {
		case len(then) == 0 || remark != "":
		case len(dice) == 0:
			dice, remark = then, fmt.Sprintf(" Those dice stand from event %d.", earlier.Seq)
		default:
			remark = fmt.Sprintf(" The re-roll replaces %s, from event %d.", describe.Faces(then), earlier.Seq)
		}
	}
	text := fmt.Sprintf("%s: the highest of %s is %d", who, describe.Faces(dice), result.Total-result.Modifier)
	if slices.ContainsFunc(x.Modifiers, func(m audit.Modifier) bool { return m.Owner == x.Name(result.Character) }) {
		text += fmt.Sprintf(", and modifiers of %+d in all make %d", result.Modifier, result.Total)
	}
	return text + "." + remark
}

func diceOf(throw *events.Throw, character string) []events.Die {
	return slices.DeleteFunc(slices.Clone(throw.Dice), func(die events.Die) bool { return die.Character != character })
}

func (x *explainer) outcomeWords(conflict *projections.Conflict, outcome *events.Outcome) []string {
	if outcome == nil {
		return []string{"The outcome waits for the GM's dice."}
	}
	target := "the fixed target of"
	if outcome.Opponent != "" {
		target = "the other side's best,"
	}
	verdict := map[string]string{events.Heroes: "the heroes win", events.Opposition: "the heroes lose", events.Tie: "nobody wins"}[outcome.Winner]
	namesWinner := func(note *events.Event) bool {
		return note.Seq > x.Seq && note.Data.(*events.RollCorrected).Winner != ""
	}
	isOddTie := outcome.Total == outcome.Target && (len(conflict.Rivals) > 0 || outcome.Winner != events.Heroes)
	if len(conflict.Rivals) > 0 && outcome.Winner != events.Tie {
		verdict = x.Name(map[string]string{events.Heroes: outcome.Leader, events.Opposition: outcome.Opponent}[outcome.Winner]) + " wins"
	}
	switch {
	case isAgainstTheDice(outcome), isOddTie && slices.ContainsFunc(correctionsOf(x.throws()), namesWinner):
		return []string{fmt.Sprintf("The heroes' best, %d, stands against %s %d. By the GM's word, %s.", outcome.Total, target, outcome.Target, verdict)}
	case outcome.Total != outcome.Target:
	case len(conflict.Rivals) > 0:
		verdict += ", since a tie between heroes goes to the side acting more directly"
	default:
		verdict += ", since meeting the target is enough"
	}
	words := []string{fmt.Sprintf("The heroes' best, %d, stands against %s %d: %s.", outcome.Total, target, outcome.Target, verdict)}
	high, low := max(outcome.Total, outcome.Target), min(outcome.Total, outcome.Target)
	if outcome.Winner == events.Heroes || outcome.Degrees > 0 {
		words = append(words, fmt.Sprintf("Degrees are half the margin, rounded down: (%d − %d) ÷ 2 gives %d.", high, low, outcome.Degrees))
	}
	if conflict.Kind == events.Fighting {
		words = append(words, intentWords(outcome, len(conflict.Rivals) > 0))
	}
	switch {
	case outcome.Free > 0 && conflict.Kind == events.Lore:
		words = append(words, "Success gives "+x.Name(outcome.Spender)+" one item of lore free.")
	case outcome.Free > 0:
		words = append(words, "For meaning harm and achieving it, "+x.Name(outcome.Spender)+" gets one injury or taking-out free.")
	}
	return words
}

func intentWords(outcome *events.Outcome, betweenHeroes bool) string {
	switch {
	case outcome.Winner == events.Tie:
		return "Both sides get their intent."
	case betweenHeroes:
		return "Both sides get their intent, unless the winner spends a degree to block the loser's."
	case outcome.Winner == events.Heroes:
		return "The heroes get their intent. So do the foes, unless a degree is spent to block them."
	case outcome.HeroesAchieve:
		return "Having lost by only 1, the heroes still get their intent. So do the foes."
	}
	return "Having lost by 2 or more, the heroes fail in their intent. The foes get theirs."
}

// stoodAtRoll reports whether an earlier entry had not yet been retracted when the dice fell.
func (x *explainer) stoodAtRoll(entry projections.Entry) bool {
	return entry.Retraction == nil || entry.Retraction.Seq > x.Seq
}

// followConflict sorts the conflict's other events into what went into the roll and what came of it.
func (x *explainer) followConflict(conflict *projections.Conflict) error {
	query := projections.Query{After: conflict.Seq - 1, Mentions: conflict.ID}
	if x.Entry.Retraction != nil {
		query.Until = x.Entry.Retraction.Seq
	}
	for entry, err := range x.View.Entries(query) {
		switch {
		case err != nil:
			return err
		case entry.Seq == x.Seq || entry.Class() != events.Change || !x.stoodAtRoll(entry):
		case entry.Seq <= x.Entry.Last:
			if err := x.noteInput(entry); err != nil {
				return err
			}
		default:
			x.noteConsequence(entry)
			if audit.Is[*events.ConflictClosed](entry.Event) && entry.Retraction == nil {
				return nil
			}
		}
	}
	return nil
}

func (x *explainer) noteConsequence(entry projections.Entry) {
	x.Followed = append(x.Followed, audit.LineOf(x.View, entry))
	if entry.Retraction == nil || x.Entry.Retraction != nil {
		x.Until = entry.Seq
	}
	if gained, isBonus := entry.Data.(*events.BonusGained); isBonus {
		x.Involved = append(x.Involved, gained.Hero)
	}
}

func (x *explainer) noteInput(entry projections.Entry) (err error) {
	switch data := entry.Data.(type) {
	case *events.ConflictDeclared, *events.DiceChosen:
		for _, note := range entry.Notes {
			if note.Seq > x.Seq {
				x.History = append(x.History, audit.Line{Seq: note.Seq, Text: describe.Event(x.View.State, note)})
			}
		}
		return nil
	case *events.BonusUsed:
		err = x.addModifier(data.Hero, data.Amount, "the bonus for ", data.Bonus)
	case *events.InjuryShed:
		err = x.addModifier(data.Character, hamperingPenalty, "hampered by the injury ", data.Injury)
	case *events.TokenSpent:
	default:
		if entry.Throw() != nil {
			x.earlierThrows = append(x.earlierThrows, entry)
		}
		return nil
	}
	if entry.Seq >= x.Entry.First {
		x.Spent = append(x.Spent, audit.LineOf(x.View, entry))
	}
	return err
}

// addModifier traces a bonus or injury back to the event that has its id.
func (x *explainer) addModifier(character string, amount int, text, id string) error {
	modifier := audit.Modifier{Owner: x.Name(character), Amount: amount, Earned: []audit.Line{}}
	query := projections.Query{Until: x.Seq, Reverse: true, Mentions: id, Types: audit.TypesOf(&events.BonusGained{}, &events.InjuryTaken{})}
	for entry, err := range x.View.Entries(query) {
		if err != nil {
			return err
		}
		if !x.stoodAtRoll(entry) {
			continue
		}
		line, err := x.earnedLine(entry)
		if err != nil {
			return err
		}
		modifier.Earned = append([]audit.Line{line}, modifier.Earned...)
		if modifier.Text = text + describe.Quote(entry.Texts()[0].Value); entry.ID == id {
			break
		}
	}
	x.Modifiers = append(x.Modifiers, modifier)
	return nil
}

func (x *explainer) earnedLine(entry projections.Entry) (audit.Line, error) {
	line := audit.LineOf(x.View, entry)
	if entry.Cause().Conflict == "" {
		line.Text = "By the GM's correction: " + line.Text
		return line, nil
	}
	then, err := x.View.At(entry.First - 1)
	if err == nil && then.Conflict() != nil {
		conflict := then.Conflict()
		line.Text = fmt.Sprintf("In the %s conflict at event %d, in the scene %s: %s", conflict.Kind, conflict.Seq, describe.Quote(then.Scene.Title), line.Text)
	}
	return line, err
}

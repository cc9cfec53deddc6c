package story

import "github.com/skald-journal/skald/replay/internal/english"

// AtStake tells what the heroes are trying for, and what they risk.
func (t Teller) AtStake(at uint64, heroes Party, stakes, danger string, who Persons) []*Line {
	var lines []*Line
	aim, isAim := t.Fitted(stakes, who, AsAim)
	whether, mayHappen := t.eventuality(stakes, heroes, who)
	switch {
	case stakes == "":
	case mayHappen && t.Tense == english.Present:
		lines = append(lines, Say("stakes", at).Who("hero", heroes).Must("clause", whether))
	case mayHappen:
		lines = append(lines, t.Fit(Say("stakes", at).Who("hero", heroes), stakes, who))
	case isAim && !english.Mentions(aim, "or") && len(heroes) > 0:
		lines = append(lines, Say("aim", at).Who("hero", heroes).Must("aim", aim))
	case isAim && len(heroes) > 0:
		lines = append(lines, Say("stakes", at).Who("hero", heroes).Must("either", aim))
	case english.IsQuestion(stakes), english.IsCondition(stakes):
		lines = append(lines, Quote(t.Asked(stakes), at, who))
	default:
		lines = append(lines, t.Fit(Say("stakes", at).Who("hero", heroes), stakes, who, AsThing))
	}
	// A danger is what may happen, so even a whole sentence needs its frame.
	if danger != "" && english.IsQuestion(danger) {
		lines = append(lines, Quote(t.Asked(danger), at, who))
	} else if danger != "" {
		asClause := Fitting{"clause", english.Clause}
		if t.Tense == english.Past {
			asClause.Fit = english.Supposition
		}
		lines = append(lines, t.Fit(Say("danger", at).Who("hero", heroes), danger, who, AsThing, asClause))
	}
	return lines
}

// eventuality returns stakes that say what may happen, as they follow "whether".
func (t Teller) eventuality(stakes string, heroes Party, who Persons) (string, bool) {
	clause, ok := english.Eventuality(english.Tidy(stakes))
	if !ok {
		return "", false
	}
	if !english.Says(stakes, "we") {
		who.We = heroes
	}
	return english.ThirdPerson(clause, t.Within(who, false))
}

// NameHeroes sees that the outcome says whose it is, if nothing before it is sure to.
func NameHeroes(lines []*Line, heroes Party) {
	for _, l := range lines {
		switch {
		case l.Moment == "win" || l.Moment == "lose":
			l.Needs = append(l.Needs, "hero")
			return
		case l.Moment == "aim", l.Moment == "clash", l.Moment == "face",
			l.Form == Typed && (heroes.IsNamedIn(l.Text) || len(l.Persons.I) > 0 && english.Says(l.Text, "i") || english.Says(l.Text, "we") || english.Says(l.Text, "you")):
			return
		}
	}
}

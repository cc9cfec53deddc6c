package story

import (
	"slices"
	"strings"

	"github.com/skald-journal/skald/replay/internal/english"
)

// An Attempt is something that heroes try, with all that was said of it.
type Attempt struct {
	// At is where it is set up, and Decided where its outcome is told.
	At, Decided    uint64
	Heroes         Party
	Who            Persons
	Stakes, Danger string
	// Where is the place of the scene.
	Where   string
	Intents []Intent
	// Won and Lost are both unset until it is decided, and for a tie.
	Won, Lost bool
	// Turned is set if it took a second try.
	Turned bool
	// Told is the table's own account of the outcome, if it gave one. Followed is set if anything that is told came of it.
	Told     string
	Followed bool
}

// An Intent is what one of them means to do.
type Intent struct {
	Who  Party
	Text string
	At   uint64
	// Persons are those of Text.
	Persons Persons
	// Won and Lost are as for an Attempt.
	Won, Lost bool
}

// Attempted tells an attempt as deeds. It reports whether they show how it came out, so that it needs no verdict.
func (t Teller) Attempted(a Attempt) (setUp, outcome []*Line, isShown bool) {
	aim, otherwise := t.stakesOf(a)
	intents, hasDeed := a.Intents, false
	for _, each := range intents {
		if aim != "" && (english.Repeats(aim, each.Text) || english.Repeats(each.Text, aim) && len(intents) == 1) {
			if english.Repeats(each.Text, aim) && len(intents) == 1 && each.Who.Same(a.Heroes) {
				intents = nil
			} else {
				aim, a.Stakes = "", ""
			}
		}
	}
	// A question that the table has written out, and goes on to answer, is the best start.
	switch {
	case aim == "" || english.IsQuestion(a.Stakes) && (a.Told != "" && !t.isJotted || !a.Won && !a.Lost):
	case len(intents) > 0 && !a.Won:
		setUp, a.Stakes = append(setUp, t.Fit(Say("goal", a.At).Who("hero", a.Heroes), aim, a.Who, AsAim)), ""
	default:
		intents, a.Stakes = append(slices.Clip(intents), Intent{Who: a.Heroes, Text: aim, At: a.At, Persons: a.Who, Won: a.Won, Lost: a.Lost}), ""
	}
	var risk *Line
	if !t.IsSetAside(a.At, a.Decided) {
		risk = t.befallen(a, otherwise)
	}
	for i, each := range intents {
		l := t.intended(a, each)
		if t.IsSetAside(each.At, a.Decided) {
			setUp = append(setUp, l)
			continue
		}
		if l.Moment == "deed" {
			l.At, hasDeed, a.Turned = max(l.At, a.Decided), true, false
			outcome = append(outcome, l.Citing(each.At))
			continue
		}
		l.Thwarted = each.Lost && l.IsTry()
		if l.Thwarted && risk == nil {
			if peril, ok := t.Fitted(a.Danger, a.Who, AsPeril); ok {
				l.Must("thing", peril)
				a.Danger = ""
			}
		}
		if l.Thwarted && i == len(intents)-1 && a.Told == "" && !a.Followed && risk == nil {
			l.Needs, isShown = append(l.Needs, "hero"), true
			l.Moment, l.At = "failure", max(l.At, a.Decided)
			outcome = append(outcome, l.Citing(each.At))
			continue
		}
		setUp = append(setUp, l)
	}
	if hasDeed && a.Won && english.IsQuestion(a.Stakes) && (!english.LooksWhole(a.Stakes) || a.Followed && !english.Mentions(a.Stakes, "or")) {
		a.Stakes = ""
	}
	before := t.atStake(a, len(intents) > 0)
	if risk == nil && !a.Won && a.Told == "" {
		before = append(before, t.danger(a))
	}
	isShown = isShown || hasDeed && a.Won || risk != nil || a.Told != "" || a.Followed && (len(intents) > 0 || a.Stakes == "" || a.Won)
	return append(before, setUp...), append(outcome, risk), isShown
}

// IsSetAside reports whether the table has cut or rewritten an event's words apart from a later one, which must then not repeat them.
func (t Teller) IsSetAside(words, later uint64) bool {
	return t.Rewrites[words] != nil && t.Rewrites[words] != t.Rewrites[later]
}

// IsTry reports whether l tells an intent that is not known to have been achieved.
func (l *Line) IsTry() bool { return l.Moment == "aim" && l.Slots["aim"].Text != "" }

// stakesOf returns what the stakes show the heroes to be trying, and what happens if they fail. Either may be empty.
func (t Teller) stakesOf(a Attempt) (aim, otherwise string) {
	if a.Stakes == "" {
		return "", ""
	}
	subject, first, second := english.Alternatives(english.Tidy(a.Stakes), t.Cast.Names)
	pronouns, sure := a.Heroes.Pronouns()
	isTheirs := subject == "" && !english.IsClause(first) || strings.EqualFold(subject, "i") || strings.EqualFold(subject, "we") || strings.EqualFold(subject, "you") ||
		len(a.Heroes) == 1 && a.Heroes.IsNamedIn(subject) && !strings.Contains(subject, "'") || sure && strings.EqualFold(subject, pronouns.They) && !a.Who.Others.answersTo(pronouns)
	errand, ok := english.ErrandOf(first, t.Setting())
	// Stakes may be asked either way round.
	isOpen := english.IsQuestion(a.Stakes) || second != ""
	if _, isFeared := english.Eventuality(first); !isTheirs || !ok || errand.IsMishap() || isFeared || isOpen && !errand.IsAmbition() {
		return "", ""
	}
	return english.WithObject(first, a.Where), second
}

// answersTo reports whether a pronoun could mean p.
func (p Party) answersTo(pronouns english.Pronouns) bool {
	if len(p) == 0 {
		return false
	}
	own, sure := p.Pronouns()
	return own.They == pronouns.They || !sure
}

// intended tells an intent as done, where that is so and claims no death, and otherwise as tried.
func (t Teller) intended(a Attempt, each Intent) *Line {
	text := english.WithObject(each.Text, a.Where)
	errand, ok := english.ErrandOf(english.Tidy(text), t.Setting())
	aim, isAim := t.Fitted(text, each.Persons, AsAim)
	switch {
	case english.IsQuestion(text) && english.Says(text, "you") && len(each.Who) == 1 && t.isJotted:
		l := Say("speech", each.At).Who("who", each.Who)
		l.Form, l.Text = Spoken, english.Utterance(english.Speech(english.Tidy(text), t.Cast.Names))
		return l
	case !isAim && (english.IsQuestion(text) || english.IsFirstPerson(text) && english.IsClause(text)):
		return Quote(t.Asked(text), each.At, each.Persons)
	case !isAim:
		return t.Fit(Say("aim", each.At).Who("hero", each.Who), text, each.Persons)
	case ok && !errand.IsDeadly() && (each.Won && !english.Repeats(errand.Verb(), a.Told) || errand.IsEffort() && (!each.Lost || a.Followed || a.Told != "")):
		if deed, ok := t.Done(errand, each.Persons); ok {
			l := Say("deed", each.At).Who("hero", each.Who).When("turned", a.Turned && each.Won)
			l.Slots["deed"], l.Needs = deed, []string{"deed"}
			return l
		}
	}
	return Say("aim", each.At).Who("hero", each.Who).Must("aim", strings.TrimPrefix(aim, "try to "))
}

// Done returns an errand as a deed, to follow its subject.
func (t Teller) Done(errand english.Errand, who Persons) (Slot, bool) {
	one, ok := english.ThirdPerson(errand.Done(false), t.Within(who, true))
	several, _ := english.ThirdPerson(errand.Done(true), t.Within(who, true))
	return Slot{Text: one, Several: several}, ok
}

// befallen tells the stated risk of an attempt that failed, or returns nil. Only the table can tell a death.
func (t Teller) befallen(a Attempt, otherwise string) *Line {
	for _, risk := range []string{otherwise, a.Danger} {
		if !a.Lost || a.Told != "" || risk == "" || english.IsQuestion(risk) || english.IsCondition(risk) || english.MayKill(risk) {
			continue
		}
		l := Quote(english.Befallen(english.Tidy(risk), t.Tense), a.Decided, a.Who)
		if pieces := english.Mend(l.Text, t.Setting()); len(pieces) > 0 && (pieces[0].Kind == english.Whole && english.IsClause(l.Text) || pieces[0].Kind == english.Headless && (pieces[0].Yields() && pieces[0].OpensOnVerb() || pieces[0].Count == english.One) || pieces[0].Kind == english.Whole && !pieces[0].Polished) {
			l.Doer = func(english.Piece, Party) Party { return a.Heroes }
			return l
		}
	}
	return nil
}

// atStake tells stakes that are no deed of the heroes'.
func (t Teller) atStake(a Attempt, hasIntent bool) []*Line {
	if a.Stakes == "" {
		return nil
	}
	l := Say("stakes", a.At).Who("hero", a.Heroes)
	if english.Asks(a.Stakes) || english.IsCondition(a.Stakes) || english.IsQuestion(a.Stakes) && !t.isJotted {
		return []*Line{Quote(t.Asked(a.Stakes), a.At, a.Who)}
	}
	a.Stakes = strings.TrimRight(a.Stakes, "? ")
	whether, mayHappen := t.eventuality(a.Stakes, a.Heroes, a.Who)
	thing, isThing := t.Fitted(a.Stakes, a.Who, AsThing)
	peril, isPeril := t.Fitted(a.Stakes, a.Who, AsPeril)
	aim, isAim := t.Fitted(a.Stakes, a.Who, AsAim)
	switch {
	case mayHappen:
		l.Must("clause", whether)
	case isThing && english.HasDeterminer(a.Stakes):
		l.Must("thing", thing)
	case isAim && english.Mentions(aim, "or"):
		l.Must("either", aim)
	case english.StandsAlone(a.Stakes) || english.IsForeign(a.Stakes):
		t.Fit(l, a.Stakes, a.Who)
	case hasIntent:
		// They are a label for the roll, which the intent tells better.
		return nil
	case isPeril && !strings.Contains(a.Stakes, ",") && english.IsObstacle(peril):
		l.Must("peril", peril)
	default:
		l.Jot(english.Tidy(a.Stakes))
	}
	return []*Line{l}
}

// danger tells what may happen, so even a whole sentence needs its frame.
func (t Teller) danger(a Attempt) *Line {
	asClause := Fitting{Slot: "clause", Fit: english.Clause}
	if t.Tense == english.Past {
		asClause.Fit = english.Supposition
	}
	switch {
	case a.Danger == "":
		return nil
	case english.IsQuestion(a.Danger):
		return Quote(t.Asked(a.Danger), a.At, a.Who)
	}
	l := t.Fit(Say("danger", a.At).Who("hero", a.Heroes), a.Danger, a.Who, AsPeril, asClause)
	l.Minor = true
	return l
}

// eventuality returns stakes that say what may happen, as they follow "whether".
func (t Teller) eventuality(stakes string, heroes Party, who Persons) (string, bool) {
	clause, ok := english.Eventuality(english.Tidy(stakes))
	if !ok {
		return "", false
	}
	if mended, ok := english.AsSentence(clause, t.Setting()); ok {
		clause = english.Lower(english.Unstopped(mended))
	}
	if !english.Says(stakes, "we") {
		who.We = heroes
	}
	if t.Tense == english.Past {
		if clause, ok = english.Would(clause, t.Cast.Names); !ok {
			return "", false
		}
	}
	return english.ThirdPerson(clause, t.Within(who, false))
}

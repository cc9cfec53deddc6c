package thews

import (
	"math"
	"slices"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/replay/internal/english"
	"github.com/skald-journal/skald/replay/internal/story"
)

// spent tells what the winner bought, in the order it was bought.
func (c contest) spent() []*story.Line {
	var lines []*story.Line
	down, sourced := map[string]int{}, ""
	for _, run := range mergeSpends(c.spends) {
		e := run[0]
		hero := c.Cast.Party(e.Cause().By)
		own := story.By(hero, c.beat)
		own.Others = c.foes
		switch data := e.Data.(type) {
		case *events.FactStated:
			lines = append(lines, c.fact(e, data.Text, own))
		case *events.LoreRecalled:
			lore := story.Quote(data.Text, e.Seq, own)
			if lore.Topic, _ = english.Topic(data.Subject); lore.Topic == "" {
				lore.Topic = "it"
			}
			lines = append(lines, lore)
			if data.Source != "" && data.Source != sourced && !english.Mentions(data.Source, "same") {
				if l := c.source(e, data.Source, hero); l != nil {
					lines = append(lines, l.When("another", sourced != ""))
				}
			}
			sourced = data.Source
		case *events.IntentBlocked:
			lines = append(lines, c.block(e, data, own))
		case *events.InjuryTaken:
			lines = append(lines, c.armed(wound(c.Teller, e, data, hero), data.By))
		case *events.TakenOut:
			lines = append(lines, c.takenOut(run, down[data.Character])...)
			down[data.Character] += len(run)
		}
	}
	return mergeWounds(story.Sayable(lines))
}

func (c contest) fact(e *story.Entry, text string, own story.Persons) *story.Line {
	if thing, ok := c.Fitted(text, own, story.Fitting{Slot: "thing", Fit: english.Noun}); ok && english.IsFragment(text) {
		return story.Say("fact", e.Seq).Must("thing", thing)
	}
	l := story.Quote(text, e.Seq, own)
	l.Doer, l.Describes = c.doer(own.I, true, true), true
	return l
}

// source tells how a hero knows. What fits no sentence is left to the transcript.
func (c contest) source(e *story.Entry, text string, hero story.Party) *story.Line {
	own, l := story.Persons{I: hero}, story.Say("source", e.Seq).Who("hero", hero)
	source, isThing := c.Fitted(text, own, story.AsSource)
	if first, isDeed := c.Headless(text); english.IsClause(text) && first.Kind == english.Whole || isDeed && first.Verb != "say" && (!isThing || english.Predicate(text) && !first.MayDescribe()) {
		alone := story.Quote(text, e.Seq, own).Briefly()
		alone.Acts, alone.Timeless = true, true
		return alone
	} else if !isThing {
		return nil
	}
	l.Minor = true
	return l.Must("source", source)
}

func (c contest) block(e *story.Entry, blocked *events.IntentBlocked, own story.Persons) *story.Line {
	if blocked.Text != "" {
		return c.deed(e, blocked.Text, own)
	}
	// Where nobody said what was stopped, the rest of the win tells it better.
	if c.Intent == "" && len(c.Rivals) == 0 && len(c.spends) > 1 {
		return nil
	}
	foe := c.foes
	if slices.Contains(c.Rivals, blocked.By) {
		foe = c.heroes
	}
	if foe = c.survivors(foe, e.Seq); len(foe) == 0 {
		return nil
	}
	return story.Say("block", e.Seq).Who("hero", own.I).Who("foe", foe)
}

// deed is a player's words for what their hero does, unless they say only what happens.
func (c contest) deed(e *story.Entry, text string, own story.Persons) *story.Line {
	l := story.Quote(text, e.Seq, own)
	l.Acts, l.Doer = english.IsDeed(text), c.doer(own.I, true, true)
	return l
}

// takenOut tells a run of foes from one group who fall together, after some have already.
func (c contest) takenOut(run []*story.Entry, already int) []*story.Line {
	first := run[0].Data.(*events.TakenOut)
	victim, hero := c.Cast.Party(first.Character), c.Cast.Party(first.By)
	if first.Overwhelmed {
		return c.overwhelmed(run[0], first)
	}
	if victim[0].Size > 1 {
		victim[0].Count, victim[0].Further = len(run), already > 0
		victim[0].Standing = max(c.standing[first.Character], c.engaged(first.Character)) - already
	}
	fall := c.armed(story.Say("fall", run[0].Seq), first.By).Who("victim", victim).Who("hero", hero)
	if fall.Needs = []string{"victim"}; len(hero) > 0 {
		fall.Needs = append(fall.Needs, "hero")
	}
	lines := []*story.Line{fall.When("killed", first.Killed).When("fight", c.Kind == events.Fighting).When("several", len(run) > 1)}
	for _, e := range run {
		fall.Citing(e.Seq)
		how := c.deed(e, e.Data.(*events.TakenOut).Text, story.By(hero, c.beat))
		how.Fatal = first.Killed
		how.Undergoes, how.Doer = true, func(words english.Piece, _ story.Party) story.Party {
			if words.IsBare() && words.Count.Agrees(victim.IsPlural()) {
				return victim
			}
			return hero
		}
		lines = append(lines, how)
	}
	if len(run) == 1 && victim.IsNamedIn(first.Text) && english.IsClause(first.Text) && (!first.Killed || english.TellsDeath(first.Text)) {
		return lines[1:]
	}
	return lines
}

func (c contest) overwhelmed(e *story.Entry, out *events.TakenOut) []*story.Line {
	who := c.Cast.Party(out.Character)
	l := story.Say("overwhelmed", e.Seq).Who("who", who)
	if out.Text != "" {
		c.Fit(l, out.Text, byWounded(c.Teller, who, out.By), story.AsWound)
	}
	if out.Killed {
		return []*story.Line{l, story.Say("death", e.Seq).Who("who", who)}
	}
	return []*story.Line{l}
}

// byWounded is for the words of an injury, which the GM or the winner typed.
func byWounded(t story.Teller, who story.Party, giver string) story.Persons {
	if giver != "" {
		return story.Persons{I: t.Cast.Party(giver), You: who}
	}
	return story.Persons{I: who, You: who}
}

func (c contest) injuries() []*story.Line {
	var lines []*story.Line
	for _, e := range c.hurts {
		var told []*story.Line
		switch data := e.Data.(type) {
		case *events.InjuryTaken:
			if !english.Repeats(data.Text, c.account()) {
				told = []*story.Line{wound(c.Teller, e, data, c.giver(data.Character)).When("also", len(lines) > 0)}
			}
		case *events.TakenOut:
			told = c.overwhelmed(e, data)
		}
		lines = append(lines, told...)
	}
	return lines
}

func wound(t story.Teller, e *story.Entry, taken *events.InjuryTaken, giver story.Party) *story.Line {
	who := t.Cast.Party(taken.Character)
	own := byWounded(t, who, taken.By)
	if english.IsClause(taken.Text) && (who.IsNamedIn(taken.Text) || taken.By == "" && english.IsFirstPerson(taken.Text)) {
		return story.Quote(taken.Text, e.Seq, own)
	}
	l := story.Say("wound", e.Seq).Who("who", who).Who("hero", giver)
	if l.Needs = []string{"who"}; !english.IsFirstPerson(taken.Text) {
		own.I = who
	}
	for _, way := range []story.Fitting{story.AsWound, story.AsState} {
		if fitted, ok := t.Fitted(taken.Text, own, way); ok {
			return l.Must(way.Slot, fitted)
		}
	}
	if first, _ := t.Headless(taken.Text); first.IsOfTheBody() {
		l = story.Quote(english.Possessive(who.Called(), who.IsPlural())+" "+english.Lower(taken.Text), e.Seq, own)
		l.Doer = func(english.Piece, story.Party) story.Party { return who }
		return l
	}
	// "Broke his knee" is what the giver does, and "lost an eye" what the wounded one does.
	if deed, ok := t.Headless(taken.Text); ok && (deed.Yields() || taken.By != "") {
		l = story.Quote(taken.Text, e.Seq, own)
		l.Doer = func(words english.Piece, _ story.Party) story.Party {
			if words.Yields() {
				return who
			}
			return giver
		}
		return l
	}
	return t.Fit(l, taken.Text, own)
}

// giver returns the foes who have beaten a hero in a fight, if nothing else tells that they did.
func (c contest) giver(hero string) story.Party {
	if _, isTold := c.foesDeed(); isTold || c.Kind != events.Fighting || c.outcome == nil || c.account() != "" || len(c.Rivals) > 0 || !slices.Contains(c.Heroes, hero) {
		return nil
	}
	return c.survivors(c.foes, math.MaxUint64)
}

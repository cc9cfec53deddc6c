package story

import (
	"slices"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/replay/internal/english"
)

// spent tells what the winner bought, in the order it was bought.
func (c contest) spent() []*line {
	var lines []*line
	down, sourced := map[string]int{}, ""
	for _, run := range mergeSpends(c.spends) {
		e := run[0]
		hero := c.cast.party(e.Cause().By)
		own := by(hero, c.beat)
		switch data := e.Data.(type) {
		case *events.FactStated:
			lines = append(lines, c.fact(e, data.Text, own))
		case *events.LoreRecalled:
			lines = append(lines, quote(data.Text, e.Seq, own))
			if data.Source != "" && data.Source != sourced {
				lines = append(lines, c.source(e, data.Source, hero).when("another", sourced != ""))
			}
			sourced = data.Source
		case *events.BonusGained:
			lines = append(lines, c.bonus(run, data))
		case *events.IntentBlocked:
			lines = append(lines, c.block(e, data, own))
		case *events.InjuryTaken:
			lines = append(lines, c.armed(c.wound(e, data, hero), data.By))
		case *events.TakenOut:
			lines = append(lines, c.takenOut(run, down[data.Character])...)
			down[data.Character] += len(run)
		}
	}
	return mergeWounds(said(lines))
}

func (c contest) fact(e *entry, text string, own persons) *line {
	if thing, ok := c.fitted(text, own, fitting{"thing", english.Noun}); ok && english.IsFragment(text) {
		return say("fact", e.Seq).must("thing", thing)
	}
	return quote(text, e.Seq, own)
}

func (c contest) source(e *entry, text string, hero party) *line {
	own, l := persons{i: hero}, say("source", e.Seq).who("hero", hero)
	if english.IsClause(text) || english.Predicate(text) {
		alone := quote(text, e.Seq, own)
		alone.acts = true
		return alone
	}
	return c.fit(l, text, own, fitting{"source", english.Source})
}

func (c contest) bonus(run []*entry, gained *events.BonusGained) *line {
	hero := c.cast.party(gained.Hero)
	l := say("bonus", run[0].Seq).who("hero", hero).when("much", len(run) > 1).when("more", gained.Bonus != run[0].ID)
	if gained.By != gained.Hero {
		l.who("giver", c.cast.party(gained.By))
	}
	for _, e := range run[1:] {
		l.citing(e.Seq)
	}
	return c.fit(l, gained.For, persons{i: hero, you: hero}, asAim, asTask, fitting{"occasion", english.Occasion})
}

func (c contest) block(e *entry, blocked *events.IntentBlocked, own persons) *line {
	if blocked.Text != "" {
		return c.deed(e, blocked.Text, own)
	}
	foe := c.foes
	if slices.Contains(c.Rivals, blocked.By) {
		foe = c.heroes
	}
	if foe = c.survivors(foe, e.Seq); len(foe) == 0 {
		return nil
	}
	return say("block", e.Seq).who("hero", own.i).who("foe", foe)
}

// deed is a player's words for what their hero does, unless they say only what happens.
func (c contest) deed(e *entry, text string, own persons) *line {
	l := quote(text, e.Seq, own)
	l.acts = english.IsDeed(text)
	return l
}

// takenOut tells a run of foes from one group who fall together, after some have already.
func (c contest) takenOut(run []*entry, already int) []*line {
	first := run[0].Data.(*events.TakenOut)
	victim, hero := c.cast.party(first.Character), c.cast.party(first.By)
	if first.Overwhelmed {
		return c.overwhelmed(run[0], first)
	}
	if victim[0].size > 1 {
		victim[0].count, victim[0].further = len(run), already > 0
		victim[0].standing = max(c.standing[first.Character], c.engaged(first.Character)) - already
	}
	fall := c.armed(say("fall", run[0].Seq), first.By).who("victim", victim).who("hero", hero)
	fall.needs = []string{"victim"}
	lines := []*line{fall.when("killed", first.Killed).when("fight", c.Kind == events.Fighting).when("several", len(run) > 1)}
	for _, e := range run {
		fall.citing(e.Seq)
		lines = append(lines, c.deed(e, e.Data.(*events.TakenOut).Text, by(hero, c.beat)))
	}
	if len(run) == 1 && victim.isNamedIn(first.Text) && english.IsClause(first.Text) && (!first.Killed || english.TellsDeath(first.Text)) {
		return lines[1:]
	}
	return lines
}

func (c contest) overwhelmed(e *entry, out *events.TakenOut) []*line {
	who := c.cast.party(out.Character)
	l := say("overwhelmed", e.Seq).who("who", who)
	if out.Text != "" {
		c.fit(l, out.Text, c.byWounded(who, out.By), asWound)
	}
	if out.Killed {
		return []*line{l, say("death", e.Seq).who("who", who)}
	}
	return []*line{l}
}

// byWounded is for the words of an injury, which the GM or the winner typed.
func (t teller) byWounded(who party, giver string) persons {
	if giver != "" {
		return persons{i: t.cast.party(giver), you: who}
	}
	return persons{i: who, you: who}
}

func (c contest) injuries() []*line {
	var lines []*line
	for _, e := range c.hurts {
		var told []*line
		switch data := e.Data.(type) {
		case *events.InjuryTaken:
			told = []*line{c.wound(e, data, nil).when("also", len(lines) > 0)}
		case *events.TakenOut:
			told = c.overwhelmed(e, data)
		}
		lines = append(lines, told...)
	}
	return lines
}

func (t teller) wound(e *entry, taken *events.InjuryTaken, giver party) *line {
	who := t.cast.party(taken.Character)
	own := t.byWounded(who, taken.By)
	if english.IsClause(taken.Text) && (who.isNamedIn(taken.Text) || taken.By == "" && english.IsFirstPerson(taken.Text)) {
		return quote(taken.Text, e.Seq, own)
	}
	l := say("wound", e.Seq).who("who", who).who("hero", giver)
	l.needs = []string{"who"}
	return t.fit(l, taken.Text, own, asWound, fitting{"state", english.State})
}

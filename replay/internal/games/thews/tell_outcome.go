package thews

import (
	"math"
	"slices"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/replay/internal/english"
	"github.com/skald-journal/skald/replay/internal/story"
)

// ending tells how a conflict fell out.
func (c contest) ending() []*story.Line {
	if c.outcome == nil {
		return nil
	}
	rerolls, spent := c.rerolls(), c.spent()
	var lines []*story.Line
	if c.Kind == events.Fighting {
		lines = c.fightEnding(rerolls, spent)
	} else {
		lines = slices.Concat(rerolls, []*story.Line{c.verdict()}, c.correction(), spent, c.closing(), c.injuries())
	}
	lines = story.Sayable(lines)
	if len(lines) > 0 {
		lines[0].Hinge = true
	}
	return lines
}

// isNarrated reports whether the table has told the outcome itself.
func (c contest) isNarrated() bool {
	if fix := c.outcome.correction; fix != nil {
		return fix.Data.(*events.RollCorrected).Text != ""
	}
	return c.narrated || slices.ContainsFunc(c.closing(), func(l *story.Line) bool { return english.Recounts(l.Text) })
}

func (c contest) closing() []*story.Line {
	if c.end == nil || c.end.Data.(*events.ConflictClosed).Text == "" {
		return nil
	}
	return []*story.Line{story.Quote(c.end.Data.(*events.ConflictClosed).Text, c.end.Seq, c.byHeroes())}
}

func (c contest) correction() []*story.Line {
	if c.outcome == nil || c.outcome.correction == nil {
		return nil
	}
	fix := c.outcome.correction
	if mended := c.Find(fix.Seq); mended != nil {
		fix = mended.Event
	}
	return []*story.Line{story.Quote(fix.Data.(*events.RollCorrected).Text, c.decided(), c.byHeroes()).Citing(fix.Seq)}
}

func (c contest) rerolls() []*story.Line {
	var lines []*story.Line
	for i, e := range c.throws {
		again, ok := e.Data.(*events.ConflictRerolled)
		if !ok || i == 0 || again.Outcome == nil || c.throws[i-1].Throw().Outcome == nil || c.outcome.doubtful {
			continue
		}
		side := events.Heroes
		if slices.Contains(c.Rivals, again.Hero) {
			side = events.Opposition
		}
		was, is := c.throws[i-1].Throw().Outcome.Winner == side, again.Outcome.Winner == side
		l := c.armed(story.Say("reroll", e.Seq), again.Hero).Who("hero", c.Cast.Party(again.Hero))
		l.When("turned", !was && is).When("failed", !was && !is).When("spoiled", was && !is)
		l.Optional, l.Minor = was == is, true
		lines = append(lines, l)
	}
	return lines
}

// sides returns who won or lost, and against whom. Between heroes, the story follows the winner.
func (c contest) sides() (hero, foe story.Party, won bool) {
	if len(c.Rivals) > 0 && c.outcome.Winner == events.Opposition {
		return c.foes, c.heroes, true
	}
	return c.heroes, c.foes, c.outcome.Winner == events.Heroes
}

// judge begins a sentence about the outcome, with its margin.
func (c contest) judge(moment string, at uint64) *story.Line {
	const easy, rout = 6, 5
	hero, foe, won := c.sides()
	l := story.Say(moment, at).Who("hero", hero).Who("foe", foe).When("feared", english.MayBeFeared(c.Stakes))
	l.When("deadly", c.isDeadly())
	if fix := c.outcome.correction; fix != nil {
		l.Citing(fix.Seq)
	}
	if c.outcome.doubtful {
		return l
	}
	if leader := c.outcome.Leader; won && len(c.Heroes) > 1 && c.outcome.Winner == events.Heroes && c.total(leader) == c.outcome.Total {
		l.Who("leader", c.Cast.Party(leader))
	}
	margin := max(c.outcome.Total-c.outcome.Target, c.outcome.Target-c.outcome.Total)
	struggled := len(c.rerolls()) > 0
	return l.When("narrow", margin <= 1 && (len(foe) > 0 || margin == 0)).When("easy", won && margin >= easy && !c.upset && !struggled).
		When("rout", !won && margin >= rout && !c.upset).When("upset", c.upset && c.outcome.Winner == events.Heroes == won)
}

// isDeadly reports whether anyone means to kill. To say that they have their way would tell a death that the journal may not hold.
func (c contest) isDeadly() bool {
	return english.TellsDeath(c.Intent) ||
		slices.ContainsFunc(slices.Concat(c.Heroes, c.Rivals), func(id string) bool { return english.TellsDeath(c.choice(id).Intent) })
}

func (c contest) verdict() *story.Line {
	_, _, won := c.sides()
	switch {
	case c.isNarrated():
		return nil
	case c.outcome.Winner == events.Tie:
		return c.judge("tie", c.decided())
	case won && len(c.Rivals) > 0:
		over := c.judge("win", c.decided())
		over.Needs = []string{"foe"}
		return over.Or(c.judge("win", c.decided()))
	case won:
		return c.judge("win", c.decided())
	}
	return c.judge("lose", c.decided())
}

func (c contest) fightEnding(rerolls, spent []*story.Line) []*story.Line {
	if len(rerolls) == 1 && len(spent) > 0 {
		if both := mergeTurn(rerolls[0], spent[0]); both != nil {
			rerolls, spent = []*story.Line{both}, spent[1:]
		}
	}
	hero, foe, won := c.sides()
	left, last := c.survivors(foe, math.MaxUint64), c.seqs[len(c.seqs)-1]
	// Between heroes the loser has their intent too, unless it is blocked.
	theirs := c.outcome.OppositionAchieves && c.outcome.Winner != events.Opposition || len(c.Rivals) > 0 && c.outcome.HeroesAchieve
	costly := theirs && !c.isBlocked() && len(left) > 0 && (c.Intent != "" || slices.ContainsFunc(left, func(s story.Share) bool { return c.choice(s.ID).Intent != "" }))
	var moment string
	switch {
	case c.isNarrated():
		return slices.Concat(rerolls, spent, c.correction(), c.closing(), c.injuries())
	case won && !costly:
		return slices.Concat(rerolls, c.cleanWin(spent, len(left) == 0), c.closing(), c.injuries())
	case won:
		moment = "fight.cost"
	case c.outcome.HeroesAchieve:
		moment = "fight.even"
	default:
		moment = "fight.lose"
	}
	if len(left) == 0 {
		left = foe
	}
	sum := func() *story.Line {
		if c.isDeadly() {
			return c.judge("fight.deadly", last).Who("foe", left).When("won", won).When("even", !won && c.outcome.HeroesAchieve)
		}
		deed, _ := english.Deed(c.threat(), c.Tense, left.IsPlural())
		return c.judge(moment, last).Who("foe", left).Must("deed", deed)
	}
	// The wound joins the sentence if it is the one hero's, and fits.
	if pronouns, sure := hero.Pronouns(); len(c.hurts) == 1 && len(hero) == 1 && sure && pronouns.They != "they" {
		if taken, ok := c.hurts[0].Data.(*events.InjuryTaken); ok && taken.Character == hero[0].ID {
			if wound, ok := c.Fitted(taken.Text, story.Persons{I: hero, You: hero}, story.AsWound); ok {
				whole := sum().Must("wound", wound).Citing(c.hurts[0].Seq).Or(append([]*story.Line{sum()}, c.injuries()...)...)
				return slices.Concat(rerolls, spent, []*story.Line{whole}, c.closing())
			}
		}
	}
	return slices.Concat(rerolls, spent, []*story.Line{sum()}, c.closing(), c.injuries())
}

// cleanWin says that the fight is won, unless what was bought with it says so already.
func (c contest) cleanWin(spent []*story.Line, routed bool) []*story.Line {
	hasOwnWords := slices.ContainsFunc(spent, func(l *story.Line) bool { return l.Form == story.Typed })
	// A fact bought with the win does not say that there was one.
	tellsBlow := slices.ContainsFunc(c.spends, func(e *story.Entry) bool {
		_, isFact := e.Data.(*events.FactStated)
		return !isFact && slices.ContainsFunc(spent, func(l *story.Line) bool { return l.Form == story.Typed && l.At == e.Seq })
	})
	switch {
	case c.outcome.correction == nil && tellsBlow && (routed || c.isBlocked()):
		return spent
	case hasOwnWords || len(spent) == 0 || spent[len(spent)-1].Moment == "bonus":
		return append([]*story.Line{c.judge("fight.win", c.decided())}, spent...)
	}
	return append(spent, c.judge("fight.win", c.spends[len(c.spends)-1].Seq))
}

// survivors are those of a side who had not been taken out before an event.
func (c contest) survivors(side story.Party, before uint64) story.Party {
	var left story.Party
	for _, s := range side {
		down := 0
		for _, e := range slices.Concat(c.spends, c.hurts) {
			if out, ok := e.Data.(*events.TakenOut); ok && out.Character == s.ID && e.Seq < before {
				down++
			}
		}
		if engaged := c.engaged(s.ID); down > 0 && down < engaged {
			left = append(left, story.Share{Figure: s.Figure, Count: engaged - down, Standing: engaged - down, Rest: true})
		} else if down == 0 {
			left = append(left, s)
		}
	}
	return left
}

// engaged is how many of a character or group are in the conflict.
func (c contest) engaged(id string) int {
	for _, force := range slices.Concat(c.Foes, c.Allies) {
		if force.Character == id {
			return force.Count
		}
	}
	return 1
}

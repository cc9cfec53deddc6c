package story

import (
	"math"
	"slices"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/replay/internal/english"
)

// ending tells how a conflict fell out.
func (c contest) ending() []*line {
	if c.outcome == nil {
		return nil
	}
	rerolls, spent := c.rerolls(), c.spent()
	var lines []*line
	if c.Kind == events.Fighting {
		lines = c.fightEnding(rerolls, spent)
	} else {
		lines = slices.Concat(rerolls, []*line{c.verdict()}, c.correction(), spent, c.closing(), c.injuries())
	}
	lines = said(lines)
	if len(lines) > 0 {
		lines[0].hinge = true
	}
	return lines
}

// isNarrated reports whether the table has told the outcome itself.
func (c contest) isNarrated() bool {
	if fix := c.outcome.correction; fix != nil {
		return fix.Data.(*events.RollCorrected).Text != ""
	}
	return c.narrated || slices.ContainsFunc(c.closing(), func(l *line) bool { return english.Recounts(l.text) })
}

func (c contest) closing() []*line {
	if c.end == nil || c.end.Data.(*events.ConflictClosed).Text == "" {
		return nil
	}
	return []*line{quote(c.end.Data.(*events.ConflictClosed).Text, c.end.Seq, c.byHeroes())}
}

func (c contest) correction() []*line {
	if c.outcome == nil || c.outcome.correction == nil {
		return nil
	}
	fix := c.outcome.correction
	if mended := c.find(fix.Seq); mended != nil {
		fix = mended.Event
	}
	return []*line{quote(fix.Data.(*events.RollCorrected).Text, c.decided(), c.byHeroes()).citing(fix.Seq)}
}

func (c contest) rerolls() []*line {
	var lines []*line
	for i, e := range c.throws {
		again, ok := e.Data.(*events.ConflictRerolled)
		if !ok || i == 0 || again.Outcome == nil || throwOf(c.throws[i-1]).Outcome == nil || c.outcome.doubtful {
			continue
		}
		side := events.Heroes
		if slices.Contains(c.Rivals, again.Hero) {
			side = events.Opposition
		}
		was, is := throwOf(c.throws[i-1]).Outcome.Winner == side, again.Outcome.Winner == side
		l := c.armed(say("reroll", e.Seq), again.Hero).who("hero", c.cast.party(again.Hero))
		l.when("turned", !was && is).when("failed", !was && !is).when("spoiled", was && !is)
		l.optional = was == is
		lines = append(lines, l)
	}
	return lines
}

// sides returns who won or lost, and against whom. Between heroes, the story follows the winner.
func (c contest) sides() (hero, foe party, won bool) {
	if len(c.Rivals) > 0 && c.outcome.Winner == events.Opposition {
		return c.foes, c.heroes, true
	}
	return c.heroes, c.foes, c.outcome.Winner == events.Heroes
}

// judge begins a sentence about the outcome, with its margin.
func (c contest) judge(moment string, at uint64) *line {
	const easy, rout = 6, 5
	hero, foe, won := c.sides()
	l := say(moment, at).who("hero", hero).who("foe", foe).when("feared", english.MayBeFeared(c.Stakes))
	l.when("deadly", c.isDeadly())
	if fix := c.outcome.correction; fix != nil {
		l.citing(fix.Seq)
	}
	if c.outcome.doubtful {
		return l
	}
	if leader := c.outcome.Leader; won && len(c.Heroes) > 1 && c.outcome.Winner == events.Heroes && c.total(leader) == c.outcome.Total {
		l.who("leader", c.cast.party(leader))
	}
	margin := max(c.outcome.Total-c.outcome.Target, c.outcome.Target-c.outcome.Total)
	struggled := len(c.rerolls()) > 0
	return l.when("narrow", margin <= 1 && (len(foe) > 0 || margin == 0)).when("easy", won && margin >= easy && !c.upset && !struggled).
		when("rout", !won && margin >= rout && !c.upset).when("upset", c.upset && c.outcome.Winner == events.Heroes == won)
}

// isDeadly reports whether anyone means to kill. To say that they have their way would tell a death that the journal may not hold.
func (c contest) isDeadly() bool {
	return english.TellsDeath(c.Intent) ||
		slices.ContainsFunc(slices.Concat(c.Heroes, c.Rivals), func(id string) bool { return english.TellsDeath(c.choice(id).Intent) })
}

func (c contest) verdict() *line {
	_, _, won := c.sides()
	switch {
	case c.isNarrated():
		return nil
	case c.outcome.Winner == events.Tie:
		return c.judge("tie", c.decided())
	case won && len(c.Rivals) > 0:
		over := c.judge("win", c.decided())
		over.needs = []string{"foe"}
		return over.or(c.judge("win", c.decided()))
	case won:
		return c.judge("win", c.decided())
	}
	return c.judge("lose", c.decided())
}

func (c contest) fightEnding(rerolls, spent []*line) []*line {
	if len(rerolls) == 1 && len(spent) > 0 {
		if both := mergeTurn(rerolls[0], spent[0]); both != nil {
			rerolls, spent = []*line{both}, spent[1:]
		}
	}
	hero, foe, won := c.sides()
	left, last := c.survivors(foe, math.MaxUint64), c.seqs[len(c.seqs)-1]
	// Between heroes the loser has their intent too, unless it is blocked.
	theirs := c.outcome.OppositionAchieves && c.outcome.Winner != events.Opposition || len(c.Rivals) > 0 && c.outcome.HeroesAchieve
	costly := theirs && !c.isBlocked() && len(left) > 0 && (c.Intent != "" || slices.ContainsFunc(left, func(s share) bool { return c.choice(s.ID).Intent != "" }))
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
	sum := func() *line {
		if c.isDeadly() {
			return c.judge("fight.deadly", last).who("foe", left).when("won", won).when("even", !won && c.outcome.HeroesAchieve)
		}
		deed, _ := english.Deed(c.threat(), c.tense, left.isPlural())
		return c.judge(moment, last).who("foe", left).must("deed", deed)
	}
	// The wound joins the sentence if it is the one hero's, and fits.
	if pronouns, sure := hero.pronouns(); len(c.hurts) == 1 && len(hero) == 1 && sure && pronouns.They != "they" {
		if taken, ok := c.hurts[0].Data.(*events.InjuryTaken); ok && taken.Character == hero[0].ID {
			if wound, ok := c.fitted(taken.Text, persons{i: hero, you: hero}, asWound); ok {
				whole := sum().must("wound", wound).citing(c.hurts[0].Seq).or(append([]*line{sum()}, c.injuries()...)...)
				return slices.Concat(rerolls, spent, []*line{whole}, c.closing())
			}
		}
	}
	return slices.Concat(rerolls, spent, []*line{sum()}, c.closing(), c.injuries())
}

// cleanWin says that the fight is won, unless what was bought with it says so already.
func (c contest) cleanWin(spent []*line, routed bool) []*line {
	hasOwnWords := slices.ContainsFunc(spent, func(l *line) bool { return l.form == typed })
	// A fact bought with the win does not say that there was one.
	tellsBlow := slices.ContainsFunc(c.spends, func(e *entry) bool {
		_, isFact := e.Data.(*events.FactStated)
		return !isFact && slices.ContainsFunc(spent, func(l *line) bool { return l.form == typed && l.at == e.Seq })
	})
	switch {
	case c.outcome.correction == nil && tellsBlow && (routed || c.isBlocked()):
		return spent
	case hasOwnWords || len(spent) == 0 || spent[len(spent)-1].moment == "bonus":
		return append([]*line{c.judge("fight.win", c.decided())}, spent...)
	}
	return append(spent, c.judge("fight.win", c.spends[len(c.spends)-1].Seq))
}

// survivors are those of a side who had not been taken out before an event.
func (c contest) survivors(side party, before uint64) party {
	var left party
	for _, s := range side {
		down := 0
		for _, e := range slices.Concat(c.spends, c.hurts) {
			if out, ok := e.Data.(*events.TakenOut); ok && out.Character == s.ID && e.Seq < before {
				down++
			}
		}
		if engaged := c.engaged(s.ID); down > 0 && down < engaged {
			left = append(left, share{figure: s.figure, count: engaged - down, standing: engaged - down, rest: true})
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

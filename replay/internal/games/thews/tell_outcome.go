package thews

import (
	"math"
	"slices"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/replay/internal/english"
	"github.com/skald-journal/skald/replay/internal/story"
)

// ending tells how a conflict fell out: the heroes' deeds and what came of them. It gives a verdict only where those show none.
func (c contest) ending(deeds, spent []*story.Line, isShown bool) []*story.Line {
	if c.outcome == nil {
		return deeds
	}
	theirs := c.answer()
	var verdict *story.Line
	switch _, _, won := c.sides(); {
	case c.account() != "":
	case c.outcome.Winner == events.Tie && c.Kind != events.Fighting:
		verdict = c.judge("tie")
	case c.Kind == events.Fighting && won && len(deeds)+len(spent) == 0:
		verdict = c.judge("fight.win")
	case c.Kind == events.Fighting && !won && theirs == nil && len(c.hurts)+len(story.Sayable(c.closing())) == 0:
		verdict = c.judge("fight.lose").When("even", c.outcome.HeroesAchieve)
	case c.Kind == events.Fighting, isShown && len(c.Rivals) == 0, len(deeds) > 0 && len(c.Rivals) > 0:
	case won:
		verdict = c.judge("win")
	case theirs == nil:
		verdict = c.judge("lose")
	}
	lines := story.Sayable(slices.Concat(deeds, []*story.Line{verdict}, c.correction(), spent, []*story.Line{theirs}, c.closing(), c.injuries()))
	if len(lines) > 0 {
		lines[0].Hinge = true
	}
	return lines
}

// answer tells the foes' intent as done, or returns nil.
func (c contest) answer() *story.Line {
	deed, ok := c.foesDeed()
	if !ok {
		return nil
	}
	at := c.decided()
	if len(c.spends) > 0 {
		at = c.spends[len(c.spends)-1].Seq
	}
	l := story.Say("fight.cost", at).Who("foe", c.survivors(c.foes, math.MaxUint64)).When("won", c.outcome.HeroesAchieve).Citing(c.start())
	if len(c.spends) == 0 && c.Stakes == "" && !slices.ContainsFunc(c.Heroes, func(id string) bool { return c.choice(id).Intent != "" }) {
		l.When("alone", true).Who("hero", c.heroes)
	}
	l.Slots["deed"], l.Needs = deed, []string{"deed"}
	return l
}

// account returns the table's own telling of the outcome, or "".
func (c contest) account() string {
	if fix := c.outcome.correction; fix != nil {
		return fix.Data.(*events.RollCorrected).Text
	}
	if closing := c.closing(); len(closing) > 0 && english.Recounts(closing[0].Text) {
		return c.narrated + closing[0].Text
	}
	if c.end != nil && c.IsAnswered(c.end.Seq) {
		return c.narrated + "\n"
	}
	return c.narrated
}

func (c contest) closing() []*story.Line {
	if c.end == nil || c.end.Data.(*events.ConflictClosed).Text == "" {
		return nil
	}
	l := story.Quote(c.end.Data.(*events.ConflictClosed).Text, c.end.Seq, c.byHeroes())
	if c.outcome != nil {
		l.Doer, l.Undergoes = c.doer(c.heroes, c.outcome.HeroesAchieve, false), !c.outcome.HeroesAchieve
	}
	return []*story.Line{l}
}

// doer chooses between the two sides for words that have no subject. Bought is set for what a hero has spent a win on.
func (c contest) doer(hero story.Party, won, bought bool) func(english.Piece, story.Party) story.Party {
	foe := c.foes
	if len(hero) > 0 && slices.Contains(c.Rivals, hero[0].ID) {
		foe = c.heroes
	}
	return func(words english.Piece, before story.Party) story.Party {
		left := c.survivors(foe, math.MaxUint64)
		winner, loser := hero, left
		if !won {
			winner, loser = left, hero
		}
		sure := winner
		switch {
		case !words.CanBeDoneByPerson():
			return nil
		case words.WasSupplied() && won && (bought || len(foe) == 0) && words.Verb != "go":
			// "Stamped with a crown" may be said of anything.
			return nil
		case len(foe) == 0 && !won && !words.Yields() && words.IsBare() && words.MayBeUndergone():
			return nil
		case len(foe) == 0 && won && words.IsBare() && len(hero) == 1 && (words.Verb == "come" || english.InvolvesSomeone(c.Stakes+" "+c.choice(hero[0].ID).Intent, c.Cast.Names)):
			// It may be whoever or whatever was hauled on that "comes up".
			return nil
		case len(foe) == 0, foe.IsObjectOf(words, hero):
			sure = hero
		case hero.IsObjectOf(words, foe) && bought && c.Kind == events.Fighting && !hero.IsNamedIn(words.Typed):
			// A winner does not buy a foe's blow, so "him" is someone else.
			return nil
		case hero.IsObjectOf(words, foe) || english.Mentions(words.Typed, "us") || english.Mentions(words.Typed, "me"):
			sure = left
		case bought && len(before) > 0 && foe.Has(before[0].Figure) && !words.Gains():
			sure = before
		case words.Yields() && (words.IsBare() || !won || c.Kind != events.Fighting), words.IsPassive(), words.WasSupplied() && !won:
			sure = loser
		case words.Yields():
			// Either side may drop a lamp.
			return nil
		case !won && c.Kind != events.Fighting && len(left) == 1 && !words.IsBare() && !words.Gains() && words.Count == english.One:
		case !won && words.Count == english.One && len(left) > 0 && left.IsPlural() && !hero.IsPlural():
			sure = hero
		case !won && !bought, c.Kind != events.Fighting && (words.IsConcession() || words.IsBare()):
			return nil
		}
		if len(sure) == 0 || !words.Count.Agrees(sure.IsPlural()) && (!bought || sure.IsPlural() || !words.IsSurelyDeed()) {
			return nil
		}
		return sure
	}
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

// isTurned reports whether a second try won what the first had lost.
func (c contest) isTurned() bool {
	first := slices.IndexFunc(c.throws, func(e *story.Entry) bool { return e.Throw().Outcome != nil })
	return !c.outcome.doubtful && c.outcome.HeroesAchieve && first >= 0 && !c.throws[first].Throw().Outcome.HeroesAchieve
}

// sides returns who won or lost, and against whom. Between heroes, the story follows the winner.
func (c contest) sides() (hero, foe story.Party, won bool) {
	if len(c.Rivals) > 0 && c.outcome.Winner == events.Opposition {
		return c.foes, c.heroes, true
	}
	return c.heroes, c.foes, c.outcome.Winner == events.Heroes
}

// judge is a verdict, with its margin.
func (c contest) judge(moment string) *story.Line {
	const easy = 6
	hero, foe, won := c.sides()
	l := story.Say(moment, c.decided()).Who("hero", hero).Who("foe", foe).When("feared", english.MayBeFeared(c.Stakes) || english.IsQuestion(c.Stakes))
	l.Needs = []string{"hero"}
	if fix := c.outcome.correction; fix != nil {
		l.Citing(fix.Seq)
	}
	if c.outcome.doubtful {
		return l
	}
	margin := max(c.outcome.Total-c.outcome.Target, c.outcome.Target-c.outcome.Total)
	return l.When("narrow", margin <= 1 && (len(foe) > 0 || margin == 0)).When("easy", won && margin >= easy && !c.upset && !c.isTurned()).
		When("upset", c.upset && c.outcome.Winner == events.Heroes == won)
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

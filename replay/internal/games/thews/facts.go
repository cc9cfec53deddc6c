package thews

import (
	"cmp"
	"slices"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/text/prose"
	"github.com/skald-journal/skald/replay/internal/english"
	"github.com/skald-journal/skald/replay/internal/story"
)

// Facts is the game's part in a brief: a conflict with its outcome, then each thing that came of it.
func Facts(t story.Teller, b *story.Beat) []story.Fact {
	c, isConflict := b.Action.(*conflict)
	if !isConflict {
		return []story.Fact{consequenceFact(t, b.Entry)}
	}
	if c.isCancelled() {
		return nil
	}
	facts, own := []story.Fact{c.fact(t)}, map[uint64]bool{}
	for _, e := range slices.Concat(c.spends, c.hurts) {
		facts, own[e.Seq] = append(facts, consequenceFact(t, e)), true
	}
	if c.end != nil {
		if text := c.end.Data.(*events.ConflictClosed).Text; text != "" {
			facts, own[c.end.Seq] = append(facts, story.State(c.end, true).Quoting("How it ended", text)), true
		}
	}
	facts[0].Seqs = slices.DeleteFunc(slices.Clone(c.seqs), func(seq uint64) bool { return own[seq] })
	return facts
}

func forceFigures(t story.Teller, forces []events.Force) (figures []*story.Figure) {
	for _, force := range forces {
		figures = append(figures, t.Cast.Of(force.Character))
	}
	return figures
}

func (c *conflict) fact(t story.Teller) story.Fact {
	heroes, others := t.Figures(c.Heroes...), append(t.Figures(c.Rivals...), forceFigures(t, c.Foes)...)
	us, them := story.Labels(heroes), story.Labels(others)
	f := story.State(c.declared, true, slices.Concat(heroes, others)...)
	switch {
	case c.Kind == events.Lore:
		f = f.Quoting(us+" tried to recall something. About", c.Subject)
	case len(others) == 0:
		f = f.Saying("%s took a risk", us)
	case c.Kind == events.Fighting:
		f = f.Saying("%s fought %s", us, them)
	default:
		f = f.Saying("%s contended with %s", us, them)
	}
	if len(c.Allies) > 0 {
		f = f.Saying("%s helped", story.Labels(forceFigures(t, c.Allies)))
	}
	f = f.Quoting("At stake", c.Stakes).Quoting("The danger", c.Danger)
	for _, id := range slices.Concat(c.Heroes, c.Rivals) {
		hero := t.Cast.Of(id)
		if f = f.Quoting("The aim of "+hero.Label(), c.choice(id).Intent); c.choice(id).AgainstTrait {
			f = f.Quoting(hero.Label()+" went against a lifelong trait", hero.Trait)
		}
	}
	f = f.Quoting("The aim of "+cmp.Or(them, "the other side"), c.Intent)
	for _, e := range c.staked {
		if shed, hampers := e.Data.(*events.InjuryShed); hampers {
			f = f.Saying("an earlier injury hampered %s", t.Called(shed.Character)).Quoting("How", shed.Text)
		}
	}
	return c.withOutcome(t, f, us, them)
}

func (c *conflict) withOutcome(t story.Teller, f story.Fact, us, them string) story.Fact {
	r := c.result()
	if r == nil {
		return f.Saying("it is not yet settled")
	}
	if first := c.throws[0].Throw().Outcome; first != nil && first.Winner != r.Winner && !r.doubtful {
		f = f.Saying("at first it went the other way")
	}
	switch won := r.Winner == events.Heroes; {
	case c.Kind == events.Lore:
		f = f.Saying("%s recalled %s", us, cmp.Or(prose.When(r.HeroesAchieve, "something"), "nothing"))
	case r.Winner == events.Tie:
		f = f.Saying("neither side won")
	case them == "":
		f = f.Saying("%s %s", us, cmp.Or(prose.When(won, "succeeded"), "failed"))
	case won:
		f = f.Saying("%s won", us)
	default:
		f = f.Saying("%s won", them)
	}
	if loser := c.loserWithTheirWay(r, us, them); loser != "" {
		f = f.Saying("even so, %s achieved that aim", loser)
	}
	if r.correction != nil {
		f = t.Mended(f, c.throws[len(c.throws)-1])
	}
	return f
}

// loserWithTheirWay returns the side that lost a fight and still had its intent, or "". An intent to kill is never told as achieved.
func (c *conflict) loserWithTheirWay(r *result, us, them string) string {
	loser, intent := them, c.Intent
	if r.Winner == events.Opposition {
		loser, intent = us, ""
		for _, id := range c.Heroes {
			intent += prose.When(c.choice(id).Intent != "", " "+c.choice(id).Intent)
		}
	}
	isStopped := c.IsOpen() || c.isBlocked() || slices.ContainsFunc(c.spends, func(e *story.Entry) bool { _, out := e.Data.(*events.TakenOut); return out })
	bothAchieve := c.Kind == events.Fighting && len(c.Rivals) == 0 && r.Winner != events.Tie && r.HeroesAchieve && r.OppositionAchieves
	return prose.When(bothAchieve && !isStopped && intent != "" && !english.TellsDeath(intent), loser)
}

// consequenceFact has no sentences for an event that is no consequence.
func consequenceFact(t story.Teller, e *story.Entry) story.Fact {
	cause := e.Cause()
	if cause == nil {
		return story.Fact{}
	}
	spender := t.Figures(cause.By)
	by := story.Labels(spender)
	switch data := e.Data.(type) {
	case *events.FactStated:
		return story.State(e, true).Quoting("It followed"+prose.When(by != "", ", thanks to "+by), data.Text)
	case *events.LoreRecalled:
		f := story.State(e, by != "", spender...).Quoting(cmp.Or(prose.When(by != "", by+" knew"), "It was known")+" this of "+data.Subject, data.Text)
		return f.Quoting("Learned from", data.Source)
	case *events.BonusGained:
		return story.State(e, false, t.Cast.Of(data.Hero)).Quoting(t.Called(data.Hero)+" gained an edge for later", data.For)
	case *events.InjuryTaken:
		f := story.State(e, true, t.Cast.Of(data.Character))
		return f.Quoting(t.Called(data.Character)+" was hurt"+prose.When(by != "", " by "+by), data.Text)
	case *events.TakenOut:
		f := story.State(e, true, t.Cast.Of(data.Character))
		if data.Killed {
			f.Dead = f.People
		}
		how := cmp.Or(prose.When(data.Killed, "killed"), "put out of the fight")
		return f.Saying("%s was %s%s", t.Called(data.Character), how, prose.When(by != "", " by "+by)).Quoting("How", data.Text)
	case *events.IntentBlocked:
		return story.State(e, data.Text != "").Saying("%s kept the other side from its aim", cmp.Or(by, "the winner")).Quoting("How", data.Text)
	}
	return story.Fact{}
}

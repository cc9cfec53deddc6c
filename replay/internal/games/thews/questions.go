package thews

import (
	"cmp"
	"slices"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/replay/internal/describe"
	"github.com/skald-journal/skald/replay/internal/story"
)

func doerOf(e *story.Entry) string {
	switch data := e.Data.(type) {
	case *events.DiceChosen:
		return data.Hero
	case *events.InjuryTaken:
		return cmp.Or(data.By, data.Character)
	}
	if cause := e.Cause(); cause != nil {
		return cause.By
	}
	return ""
}

// ask returns what a finished conflict lacks. Its ending and its outcome are asked about at its closing.
func ask(a story.Asker, b *story.Beat) []story.Lack {
	c, isConflict := b.Action.(*conflict)
	if !isConflict || c.IsOpen() || c.isCancelled() || c.Kind == events.Lore || len(c.Heroes) == 0 || c.result() == nil {
		return nil
	}
	lacks := c.askOfDeaths(a)
	if fix := c.result().correction; fix != nil && fix.Data.(*events.RollCorrected).Text != "" || a.IsRecounted(c.throws[len(c.throws)-1]) {
		return lacks
	}
	return append(lacks, c.askOfOutcome(a, b)...)
}

// askOfDeaths asks once about all of a group who were killed, unless one of them had words.
func (c *conflict) askOfDeaths(a story.Asker) (lacks []story.Lack) {
	var victims []string
	deaths, worded := map[string][]*story.Entry{}, map[string]bool{}
	for _, e := range slices.Concat(c.spends, c.hurts) {
		if out, is := e.Data.(*events.TakenOut); is && out.Killed {
			// The text of one who is overwhelmed is only the last injury.
			worded[out.Character] = worded[out.Character] || out.Text != "" && !out.Overwhelmed
			if deaths[out.Character] = append(deaths[out.Character], e); len(deaths[out.Character]) == 1 {
				victims = append(victims, out.Character)
			}
		}
	}
	for _, id := range slices.DeleteFunc(victims, func(id string) bool { return worded[id] }) {
		victim, last := a.Cast.Party(id), deaths[id][len(deaths[id])-1]
		victim[0].Count = len(deaths[id])
		lacks = append(lacks, a.Death(last, victim, a.Cast.Party(last.Cause().By))...)
	}
	return lacks
}

func (c *conflict) askOfOutcome(a story.Asker, b *story.Beat) []story.Lack {
	outcome, heroes, foes := c.result(), a.Cast.Party(c.Heroes...), a.Cast.Party(c.opposition()...)
	if c.Kind == events.Fighting && !c.isFoughtOn(a.Later) {
		winner := map[string]string{events.Heroes: events.SideParty, events.Opposition: events.SideFoes}[outcome.Winner]
		l := a.Ending(b, c.end, heroes, foes, winner)
		l.Hero = cmp.Or(outcome.Spender, outcome.Leader, l.Hero)
		return []story.Lack{l}
	}
	fact := cmp.Or(map[string]string{events.Heroes: "won", events.Opposition: "lost"}[outcome.Winner], "tied") + " a roll"
	if len(foes) > 0 {
		fact += " against " + story.Called(foes)
	}
	purpose, wanted := cmp.Or(c.choice(c.Heroes[0]).Intent, c.Stakes, c.Danger), "What went wrong?"
	switch {
	case purpose == "" && c.Kind == events.Fighting:
		wanted = "What happened in that clash?"
	case purpose == "":
		wanted = "What was it for, and what came of it?"
	case outcome.Winner == events.Heroes:
		// The story can tell an intent as done.
		return nil
	default:
		fact += " for " + describe.Excerpt(purpose)
	}
	return []story.Lack{a.Outcome(b, c.end, heroes, fact, wanted)}
}

func (c *conflict) opposition() []string {
	ids := slices.Clone(c.Rivals)
	for _, foe := range c.Foes {
		ids = append(ids, foe.Character)
	}
	return ids
}

// isFoughtOn reports whether the scene's next conflict is more of the same fight.
func (c *conflict) isFoughtOn(later []*story.Beat) bool {
	for _, b := range later {
		if next, is := b.Action.(*conflict); is && !next.isCancelled() {
			return next.Kind == events.Fighting && slices.ContainsFunc(next.opposition(), func(id string) bool { return slices.Contains(c.opposition(), id) })
		}
	}
	return false
}

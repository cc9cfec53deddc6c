package thews

import (
	"slices"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/replay/internal/english"
	"github.com/skald-journal/skald/replay/internal/story"
)

// omens are what bears on the roll. Wounds are always told; of the rest, only the best.
func (c contest) omens() []*story.Line {
	if len(c.throws) == 0 {
		return nil
	}
	at := c.throws[0].Seq
	var colour, wounds []*story.Line
	for _, id := range slices.Concat(c.Heroes, c.Rivals) {
		if hero := c.Cast.Party(id); c.choice(id).AgainstTrait {
			trait, _ := english.Trait(hero[0].Trait)
			defied := story.Say("trait", at).Who("hero", hero).With("trait", trait).When("first", slices.Contains(c.firstAgainstTrait, id))
			// Unlike other colour it is not minor, since a recap keeps a trait defied.
			defied.Optional = true
			colour = append(colour, defied)
		}
	}
	for _, e := range c.staked {
		switch data := e.Data.(type) {
		case *events.BonusUsed:
			colour = append(colour, c.payOff(at, e, data))
		case *events.InjuryShed:
			wounds = append(wounds, c.hampering(at, e, data)...)
		}
	}
	if c.lore != nil {
		lore := c.lore.Data.(*events.LoreRecalled)
		if subject, ok := english.Topic(lore.Subject); ok {
			colour = append(colour, story.Say("lore.used", at).Who("hero", c.Cast.Party(lore.By)).Must("subject", subject).Citing(c.lore.Seq).Colour())
		}
	}
	const most = 2
	colour = colour[:min(len(colour), most)]
	if len(colour)+len(wounds) == 0 {
		colour = append(colour, c.showFlair(at))
	}
	if c.upset && len(c.Rivals) == 0 {
		wounds = append(wounds, story.Say("odds", at).Who("hero", c.heroes).When("won", c.outcome.Winner == events.Heroes).Colour())
	}
	return append(colour, wounds...)
}

func (c contest) showFlair(at uint64) *story.Line {
	id := c.Heroes[0]
	name := c.flair[id]
	switch {
	case len(c.Heroes) > 1 || name == "" || c.weapon(id) != "":
	case english.IsCalling(name):
		return story.Say("calling", at).Who("hero", c.heroes).Must("calling", english.A(english.Plain(name))).Colour()
	case english.IsGift(name):
		return story.Say("calling", at).Who("hero", c.heroes).Must("gift", english.Plain(name)).Colour()
	}
	return nil
}

func (c contest) payOff(at uint64, e *story.Entry, used *events.BonusUsed) *story.Line {
	from, hero := c.origins[used.Bonus], c.Cast.Party(used.Hero)
	l := story.Say("bonus.used", at).Who("hero", hero).When("later", from.earlier).Citing(e.Seq).Colour()
	if from.Entry == nil {
		return l
	}
	gained := from.Data.(*events.BonusGained)
	if giver := c.Cast.Party(gained.By); gained.By != used.Hero && len(giver) > 0 && !c.beat.IsDead(giver[0].Figure) {
		l.Who("giver", giver)
	}
	if place, ok := english.Place(from.where); ok && from.elsewhere {
		l.With("place", place)
	}
	task, _ := c.Fitted(gained.For, story.Persons{I: hero}, story.AsTask)
	return l.With("task", task).Citing(from.Seq)
}

func (c contest) hampering(at uint64, e *story.Entry, shed *events.InjuryShed) []*story.Line {
	who := c.Cast.Party(shed.Character)
	l := story.Say("hamper", at).Who("who", who).Citing(e.Seq)
	how := story.Quote(shed.Text, at, story.Persons{I: who})
	how.Acts = english.Predicate(shed.Text)
	if state, ok := c.Fitted(shed.Text, story.Persons{I: who}, story.Fitting{Slot: "state", Fit: english.State}); ok {
		how = story.Say("hamper.state", at).Who("who", who).Must("state", state)
	}
	from := c.origins[shed.Injury]
	if from.Entry == nil {
		return []*story.Line{how}
	}
	injury := from.Data.(*events.InjuryTaken).Text
	if wound, ok := c.Fitted(injury, story.Persons{I: who}, story.AsWound); ok {
		l.Must("wound", wound).Slots["wound"] = story.Belonging(wound, who)
	} else {
		c.Fit(l, injury, story.Persons{I: who})
	}
	l.Minor, how.Minor = true, true
	return []*story.Line{l.Citing(from.Seq), how}
}

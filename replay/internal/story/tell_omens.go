package story

import (
	"slices"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/replay/internal/english"
)

// omens are what bears on the roll. Wounds are always told; of the rest, only the best.
func (c contest) omens() []*line {
	if len(c.throws) == 0 {
		return nil
	}
	at := c.throws[0].Seq
	var colour, wounds []*line
	for _, id := range slices.Concat(c.Heroes, c.Rivals) {
		if hero := c.cast.party(id); c.choice(id).AgainstTrait {
			trait, _ := english.Trait(hero[0].Trait)
			colour = append(colour, say("trait", at).who("hero", hero).with("trait", trait).when("first", slices.Contains(c.firstAgainstTrait, id)).colour())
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
			colour = append(colour, say("lore.used", at).who("hero", c.cast.party(lore.By)).must("subject", subject).citing(c.lore.Seq).colour())
		}
	}
	const most = 2
	colour = colour[:min(len(colour), most)]
	if len(colour)+len(wounds) == 0 {
		colour = append(colour, c.showFlair(at))
	}
	if c.upset && len(c.Rivals) == 0 {
		wounds = append(wounds, say("odds", at).who("hero", c.heroes).when("won", c.outcome.Winner == events.Heroes).colour())
	}
	return append(colour, wounds...)
}

func (c contest) showFlair(at uint64) *line {
	id := c.Heroes[0]
	name := c.flair[id]
	switch {
	case len(c.Heroes) > 1 || name == "" || c.weapon(id) != "":
	case english.IsCalling(name):
		return say("calling", at).who("hero", c.heroes).must("calling", english.A(english.Plain(name))).colour()
	case english.IsGift(name):
		return say("calling", at).who("hero", c.heroes).must("gift", english.Plain(name)).colour()
	}
	return nil
}

func (c contest) payOff(at uint64, e *entry, used *events.BonusUsed) *line {
	from, hero := c.origins[used.Bonus], c.cast.party(used.Hero)
	l := say("bonus.used", at).who("hero", hero).when("later", from.earlier).citing(e.Seq).colour()
	if from.entry == nil {
		return l
	}
	gained := from.Data.(*events.BonusGained)
	if giver := c.cast.party(gained.By); gained.By != used.Hero && len(giver) > 0 && !c.beat.dead[giver[0].figure] {
		l.who("giver", giver)
	}
	if place, ok := english.Place(from.where); ok && from.elsewhere {
		l.with("place", place)
	}
	task, _ := c.fitted(gained.For, persons{i: hero}, asTask)
	return l.with("task", task).citing(from.Seq)
}

func (c contest) hampering(at uint64, e *entry, shed *events.InjuryShed) []*line {
	who := c.cast.party(shed.Character)
	l := say("hamper", at).who("who", who).citing(e.Seq)
	how := quote(shed.Text, at, persons{i: who})
	how.acts = english.Predicate(shed.Text)
	if state, ok := c.fitted(shed.Text, persons{i: who}, fitting{"state", english.State}); ok {
		how = say("hamper.state", at).who("who", who).must("state", state)
	}
	from := c.origins[shed.Injury]
	if from.entry == nil {
		return []*line{how}
	}
	injury := from.Data.(*events.InjuryTaken).Text
	if wound, ok := c.fitted(injury, persons{i: who}, asWound); ok {
		l.must("wound", wound).slots["wound"] = belonging(wound, who)
	} else {
		c.fit(l, injury, persons{i: who})
	}
	l.minor, how.minor = true, true
	return []*line{l.citing(from.Seq), how}
}

package thews

import (
	"slices"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/replay/internal/english"
	"github.com/skald-journal/skald/replay/internal/story"
)

// omens are what bears on the roll: wounds, and a bonus that pays.
func (c contest) omens() (lines []*story.Line) {
	for _, e := range c.staked {
		switch data := e.Data.(type) {
		case *events.BonusUsed:
			if c.outcome != nil && c.outcome.HeroesAchieve != slices.Contains(c.Rivals, data.Hero) {
				lines = append(lines, c.payOff(c.start(), e, data))
			}
		case *events.InjuryShed:
			lines = append(lines, c.hampering(c.start(), e, data))
		}
	}
	return lines
}

// defiance gives a hero who acts against a trait its epithet, where they are first told to act.
func (c contest) defiance(lines []*story.Line) []*story.Line {
	for _, id := range slices.Concat(c.Heroes, c.Rivals) {
		hero := c.Cast.Of(id)
		trait, ok := english.Trait(hero.Trait)
		if !c.choice(id).AgainstTrait || !ok {
			continue
		}
		for _, moments := range [][]string{{"deed", "aim", "failure"}, {"face", "win", "lose", "fight.win", "fall", "block"}} {
			if at := slices.IndexFunc(lines, func(l *story.Line) bool { return slices.Contains(moments, l.Moment) && l.Slots["hero"].Party.Has(hero) }); at >= 0 {
				lines[at].Epithet(hero, trait).Citing(c.choices[id].Seq)
				break
			}
		}
	}
	return lines
}

// payOff says what a bonus was got for, and from whom. With neither to say, it says nothing.
func (c contest) payOff(at uint64, e *story.Entry, used *events.BonusUsed) *story.Line {
	from, hero := c.origins[used.Bonus], c.Cast.Party(used.Hero)
	if from.Entry == nil {
		return nil
	}
	l := story.Say("bonus.used", at).Who("hero", hero).Citing(e.Seq, from.Seq).Colour()
	gained := from.Data.(*events.BonusGained)
	if giver := c.Cast.Party(gained.By); gained.By != used.Hero && len(giver) > 0 && !c.beat.IsDead(giver[0].Figure) {
		l.Who("giver", giver)
	}
	if from.elsewhere {
		l.With("place", english.PlaceName(from.where))
	}
	if english.Repeats(gained.For, c.Stakes+" "+c.choice(used.Hero).Intent) {
		return l
	}
	for _, way := range []story.Fitting{story.AsTask, story.AsAim, story.AsPeril} {
		if fitted, ok := c.Fitted(gained.For, story.Persons{I: hero}, way); ok {
			return l.With(way.Slot, fitted)
		}
	}
	return l
}

// hampering is one sentence for a wound that tells: in the table's words, if it gave any.
func (c contest) hampering(at uint64, e *story.Entry, shed *events.InjuryShed) *story.Line {
	who := c.Cast.Party(shed.Character)
	l := story.Say("hamper", at).Who("who", who).Citing(e.Seq)
	if from := c.origins[shed.Injury]; from.Entry != nil {
		if wound, ok := c.Fitted(from.Data.(*events.InjuryTaken).Text, story.Persons{I: who}, story.AsWound); ok {
			l.Must("wound", wound).Citing(from.Seq).Slots["wound"] = story.Belonging(wound, who)
		}
	}
	if state, ok := c.Fitted(shed.Text, story.Persons{I: who}, story.AsState); ok {
		l.Moment = "hamper.state"
		l.Must("state", state)
	} else if shed.Text != "" {
		l = story.Quote(shed.Text, at, story.Persons{I: who}).Citing(l.Cites...)
		l.Acts = true
	}
	l.Minor = true
	return l
}

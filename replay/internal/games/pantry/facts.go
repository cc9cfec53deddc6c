package pantry

import (
	"cmp"
	"slices"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/text/prose"
	"github.com/skald-journal/skald/replay/internal/story"
)

// Facts is the game's part in a brief. Every blow is a fact, but only those that fell someone are needed.
func Facts(t story.Teller, b *story.Beat) (facts []story.Fact) {
	a, isOurs := b.Action.(*action)
	if !isOurs {
		return nil
	}
	blows := joinBlows(a.entries)
	for i, e := range a.entries {
		if struck, found := blows[e]; !found {
			facts = append(facts, happeningFact(t, e, a.entries[:i], a.entries[i+1:]))
		} else if struck != nil {
			facts = append(facts, blowFact(t, struck))
		}
	}
	return facts
}

func blowFact(t story.Teller, b *blow) story.Fact {
	attacker, target := t.Called(b.Attacker), t.Called(b.Target)
	f := story.State(b.Entry, b.fell || b.harm != "", t.Figures(b.Attacker, b.Target)...)
	f.Seqs = append(f.Seqs, b.seqs...)
	switch weapon := prose.When(b.Weapon != "", " ("+b.Weapon+")"); {
	case b.isAttack && b.Hit:
		f = f.Saying("%s hit %s%s%s", attacker, target, weapon, prose.When(b.Critical, ", with a telling blow"))
	case b.isAttack:
		f = f.Saying("%s missed %s%s%s", attacker, target, weapon, prose.When(b.Fumble, ", and fumbled"))
	case b.severity != "":
		f = f.Saying("%s %s", target, cmp.Or(prose.When(b.hurts(), "was hurt"), "was not hurt")).Quoting("The cause", b.harm)
	}
	if f = f.Quoting("How", b.Text); b.isAttack && b.Hit && b.severity == "none" {
		f = f.Saying("it did no harm")
	}
	switch {
	case b.dead:
		// A death that has words of its own is the next fact.
		if last := t.Find(f.Seqs[len(f.Seqs)-1]); last != nil && isDeath(last) {
			f.Dead = t.Figures(b.Target)
		}
		return f.Saying("%s was killed", target)
	case b.fell:
		return f.Saying("%s went down, out of the fight but not dead", target)
	}
	return f
}

func isDeath(e *story.Entry) bool {
	_, is := e.Data.(*events.CharacterDied)
	return is
}

func happeningFact(t story.Teller, e *story.Entry, earlier, later []*story.Entry) story.Fact {
	about := func(needed bool, ids ...string) story.Fact { return story.State(e, needed, t.Figures(ids...)...) }
	switch data := e.Data.(type) {
	case *events.FightStarted:
		f := about(true, data.Foes...).Saying("a fight began: %s against %s", story.Labels(t.Figures(data.Party...)), story.Labels(t.Figures(data.Foes...)))
		return f.Quoting("How", data.Text)
	case *events.ActionDeclared:
		if !slices.ContainsFunc(later, func(done *story.Entry) bool { return holdsText(done, data.Text) }) {
			return about(false, data.Character).Quoting("The aim of "+t.Called(data.Character), data.Text)
		}
	case *events.SpellCast:
		on := prose.When(len(data.Targets) > 0, " on "+story.Labels(t.Figures(data.Targets...)))
		return about(true, data.Caster).Saying("%s cast %s%s", t.Called(data.Caster), data.Spell, on).Quoting("How", data.Text)
	case *events.HealingReceived:
		if data.Revived || data.By != "" || data.Cause != "" {
			by := prose.When(data.By != "" && data.By != data.Character, " by "+t.Called(data.By))
			f := about(data.Revived, data.Character).Saying("%s was healed%s%s", t.Called(data.Character), by, prose.When(data.Revived, ", and came round"))
			return f.Quoting("How", data.Cause)
		}
	case *events.CreatureFled:
		return about(true, data.Character).Saying("%s fled", t.Called(data.Character)).Quoting("How", data.Text)
	case *events.CharacterDied:
		return t.Death(e, data.Character, data.Text)
	case *events.FightEnded:
		winner := map[string]string{events.SideParty: ", and the heroes had won", events.SideFoes: ", and the heroes had lost"}[data.Winner]
		return about(data.Text != "").Saying("the fight ended%s", winner).Quoting("How", data.Text)
	case *events.TaskResolved:
		return taskFact(t, e, data, earlier)
	case *events.Happened:
		f := about(data.Words != "", data.Character)
		if data.Bookkeeping {
			return f.Quoting(cmp.Or(prose.When(data.Character != "", "What "+t.Called(data.Character)+" did"), "Narration"), data.Words)
		}
		f = f.Saying("%s%s%s", prose.When(data.Character != "", t.Called(data.Character)+" "), data.Text, prose.When(data.Other != "", " "+t.Called(data.Other)))
		return f.Quoting("How", data.Words)
	case *events.TimePassed:
		if data.Activity == "explore" {
			return about(true).Quoting("The party explored", data.Text)
		}
		span := cmp.Or(prose.When(data.Unit == "turn", "a while"), prose.Count(data.Count, data.Unit))
		return about(data.Text != "").Saying("the party %s for %s", cmp.Or(prose.When(data.Activity == "travel", "travelled"), "rested"), span).Quoting("How", data.Text)
	case *events.ClockChanged:
		f := about(true).Quoting("Narration", data.Text)
		for i := max(data.Was, 0); i < min(data.Filled, len(data.Segments)) && !data.Removed; i++ {
			f = f.Quoting("A threat grew", data.Segments[i])
		}
		return f
	case *events.LevelGained:
		return about(false, data.Character).Saying("%s grew more skilled", t.Called(data.Character))
	case *events.PantryRolled:
		if !slices.ContainsFunc(later, func(next *story.Entry) bool { return next.First == e.First && isTask(next) }) {
			return t.Mended(about(true), e)
		}
	}
	return story.Fact{}
}

func taskFact(t story.Teller, e *story.Entry, task *events.TaskResolved, earlier []*story.Entry) story.Fact {
	who := t.Called(task.Character)
	f, outcome := story.State(e, task.Kind != events.TaskSave, t.Figures(task.Character)...), [2]string{who + " failed", who + " succeeded"}
	switch {
	case task.Kind == events.TaskFate || task.Character == "":
		f, outcome = f.Quoting("It was in doubt", task.Stakes), [2]string{"the answer was no", "the answer was yes"}
	case task.Kind == events.TaskSave:
		f = f.Quoting(who+" had to withstand", task.Stakes)
	default:
		f = f.Quoting(who+" tried", task.Stakes).Quoting("The danger", task.Risk)
	}
	// The roll goes with it, so that a later correction makes a retelling lapse.
	for _, roll := range slices.Backward(earlier) {
		if roll.First != e.First || isTask(roll) {
			break
		}
		if roll.Roll() == nil {
			continue
		}
		if f.Seqs = append(f.Seqs, roll.Seq); roll.Correction != nil && roll.Correction.Text != "" && e.AsPlayed {
			return t.Mended(f, roll)
		}
	}
	if task.Success {
		return f.Saying("%s", outcome[1])
	}
	return f.Saying("%s", outcome[0])
}

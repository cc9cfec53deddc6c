package pantry

import (
	"cmp"
	"slices"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/replay/internal/describe"
	"github.com/skald-journal/skald/replay/internal/english"
	"github.com/skald-journal/skald/replay/internal/story"
)

func doerOf(e *story.Entry) string {
	switch data := e.Data.(type) {
	case *events.ActionDeclared:
		return data.Character
	case *events.AttackMade:
		return data.Attacker
	case *events.SpellCast:
		return data.Caster
	case *events.CreatureFled:
		return data.Character
	case *events.CharacterDied:
		return data.Character
	case *events.TaskResolved:
		return data.Character
	case *events.Happened:
		return data.Character
	}
	return ""
}

// ask returns what a fight, or one command outside a fight, lacks.
func ask(a story.Asker, b *story.Beat) (lacks []story.Lack) {
	act, isOurs := b.Action.(*action)
	if !isOurs {
		return nil
	}
	// Of a band, only the last to die is asked about.
	mourned := map[*story.Figure]bool{}
	for i, e := range slices.Backward(act.entries) {
		switch data := e.Data.(type) {
		case *events.CharacterDied:
			victim := a.Cast.Party(data.Character)
			killer, words := lastBlow(act.entries[:i], data.Character, e.First)
			if !mourned[victim[0].Figure] && data.Text == "" && !english.Recounts(words) {
				lacks = append(lacks, a.Death(e, victim, a.Cast.Party(killer))...)
			}
			mourned[victim[0].Figure] = true
		case *events.FightEnded:
			if began, is := b.Data.(*events.FightStarted); is && !english.Recounts(data.Text) && !a.IsRecounted(e) {
				lacks = append(lacks, a.Ending(b, e, a.Cast.Party(began.Party...), a.Cast.Party(began.Foes...), data.Winner))
			}
		case *events.TaskResolved:
			// The story can tell stakes as won, and a risk as suffered.
			who := a.Cast.Party(data.Character)
			if data.Kind == events.TaskCheck && !data.Success && data.Risk == "" && len(who) > 0 && !e.AsPlayed && !a.IsRecounted(e) {
				lacks = append(lacks, a.Outcome(b, e, who, "failed a roll for "+describe.Excerpt(data.Stakes), "What went wrong?"))
			}
		}
	}
	return lacks
}

// lastBlow returns who struck someone down in the command that begins at a seq, and the table's words for that.
func lastBlow(before []*story.Entry, victim string, command uint64) (by, words string) {
	for _, e := range slices.Backward(before) {
		if e.First != command {
			break
		}
		switch data := e.Data.(type) {
		case *events.DamageTaken:
			if data.Character == victim {
				by, words = cmp.Or(by, data.By), cmp.Or(words, data.Cause)
			}
		case *events.AttackMade:
			if data.Target == victim && data.Hit {
				return cmp.Or(by, data.Attacker), cmp.Or(data.Text, words)
			}
		case *events.SpellCast:
			if data.Caster == by {
				return by, cmp.Or(data.Text, words)
			}
		}
	}
	return by, words
}

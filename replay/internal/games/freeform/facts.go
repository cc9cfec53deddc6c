package freeform

import (
	"cmp"
	"slices"
	"strings"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/text/names"
	"github.com/skald-journal/skald/internal/text/prose"
	"github.com/skald-journal/skald/replay/internal/encounters"
	"github.com/skald-journal/skald/replay/internal/english"
	"github.com/skald-journal/skald/replay/internal/story"
)

// Facts is the game's part in a brief. A stretch of rolls gives a few facts for each who took part, however many rolls it had.
func Facts(t story.Teller, b *story.Beat) []story.Fact {
	s, isFound := b.Action.(*stretch)
	if !isFound {
		return []story.Fact{tallyFact(t, b.Entry)}
	}
	// A move that is told in the table's own words is a fact by itself.
	moves := only(s.Moves, func(m *encounters.Move) bool {
		isWorded := m.Kind == "" || m.Kind == events.ActCheck && m.Source == "" || m.Roll() == nil && !m.OOC || m.Correction != nil && m.Correction.Text != ""
		return s.ActorOf(m) != nil && !isWorded
	})
	tell := &telling{Teller: t, stretch: s, figures: map[*encounters.Actor]*story.Figure{}}
	var facts []story.Fact
	keys, groups := commonest(moves, func(m *encounters.Move) string { return s.ActorOf(m).Name + "\n" + string(s.topic(m)) })
	for _, key := range keys {
		if topic := s.topic(groups[key][0]); topic != events.ActInitiative {
			facts = append(facts, tell.deedFact(topic, groups[key]))
		}
	}
	if s.IsFight {
		facts = tell.withMeeting(facts, moves)
	}
	return facts
}

// tallyFact gives the table's words for why a counter or a clock moved, without its numbers.
func tallyFact(t story.Teller, e *story.Entry) story.Fact {
	switch data := e.Data.(type) {
	case *events.CounterSet:
		if data.Value != data.Was && !data.Removed {
			way := cmp.Or(prose.When(data.Value < data.Was, "lost"), "gained")
			return story.State(e, false, t.Cast.Of(data.Character)).Quoting(t.Called(data.Character)+" "+way+" some "+data.Name+". The cause", data.Text)
		}
	case *events.ClockSet:
		if isFull := data.Filled == data.Segments; data.Filled > data.Was && !data.Removed && (isFull || data.Text != "") {
			return story.State(e, isFull).Quoting(cmp.Or(prose.When(isFull, "This came to pass"), "This drew nearer"), data.Name).Quoting("How", data.Text)
		}
	}
	return story.Fact{}
}

// topic is the kind of fact that a move belongs to.
func (s *stretch) topic(m *encounters.Move) events.ActKind {
	switch {
	case m.Kind == events.ActDeathSave:
		return events.ActDown
	case m.Kind == events.ActUse && slices.ContainsFunc(s.ActorOf(m).Moves, func(other *encounters.Move) bool { return other.Kind == events.ActHealing && other.With == m.With }):
		return events.ActHealing
	case m.Kind == events.ActDamage, s.IsFight && m.Kind == events.ActUse:
		return events.ActAttack
	}
	return m.Kind
}

func (t *telling) figuresOf(actors ...*encounters.Actor) (figures []*story.Figure) {
	for _, share := range t.party(actors...) {
		figures = append(figures, share.Figure)
	}
	return figures
}

// withMeeting opens a fight. If its first move is someone's deed, that fact does it.
func (t *telling) withMeeting(facts []story.Fact, moves []*encounters.Move) []story.Fact {
	const most = 8
	foes := t.figuresOf(firstFew(t.Foes(), most)...)
	others := t.figuresOf(firstFew(encounters.Busiest(t.Actors, func(a *encounters.Actor) bool { return a.Side != events.SideFoes && a.Fought() }), most)...)
	sides := story.Labels(others) + prose.When(len(foes) > 0 && len(others) > 0, " against ") + story.Labels(foes)
	if len(moves) == 0 {
		return facts
	}
	f := story.State(moves[0].Entry, true, foes...).Saying("there was a fight: %s", sides)
	if i := slices.IndexFunc(facts, func(deed story.Fact) bool { return deed.Seqs[0] == moves[0].Seq }); i >= 0 {
		facts[i] = f.And(facts[i])
		return facts
	}
	for _, m := range only(moves[1:], func(m *encounters.Move) bool { return m.Kind == events.ActInitiative }) {
		f.Seqs = append(f.Seqs, m.Seq)
	}
	return append(facts, f)
}

// deedFact sums up one actor's moves on one topic.
func (t *telling) deedFact(topic events.ActKind, moves []*encounters.Move) story.Fact {
	const most = 4
	actor := t.ActorOf(moves[0])
	f := story.State(moves[0].Entry, topic == events.ActDown || topic == events.ActSlain, t.figuresOf(actor)...)
	for _, m := range moves[1:] {
		f.Seqs = append(f.Seqs, m.Seq)
	}
	who := story.Labels(f.People)
	used, _ := commonest(moves, withOf)
	with, at := prose.When(len(used) > 0, " ("+strings.Join(firstFew(used, most), ", ")+")"), names.List(firstFew(t.targetsOf(moves), most), "and")
	// These befall their target if they have one, and befall a group one at a time.
	victim := cmp.Or(at, prose.When(actor.Count > 1, "at least one of ")+who)
	switch topic {
	case events.ActAttack:
		return f.Saying("%s attacked%s%s%s", who, prose.When(at != "", " "+at), with, results(moves, "hit", "missed"))
	case events.ActHealing:
		return f.Saying("%s gave healing%s%s", who, prose.When(at != "", " to "+at), with)
	case events.ActSave:
		return f.Saying("%s had to withstand something%s%s", who, with, results(moves, "succeeded", "failed"))
	case events.ActCheck:
		return f.Saying("%s tried a skill%s%s", who, with, results(moves, "succeeded", "failed"))
	case events.ActUse:
		return f.Quoting(who+" used", strings.Join(firstFew(used, most), ", "))
	case events.ActRest:
		return f.Saying("%s rested", who)
	case events.ActHurt, events.ActHealed:
		return f.Saying("%s was %s", victim, string(topic))
	case events.ActDown:
		return f.Saying("%s went down", victim)
	case events.ActSlain:
		if at == "" {
			f.Dead = f.People
		}
		return f.Saying("%s was killed", victim)
	}
	return f
}

func (t *telling) targetsOf(moves []*encounters.Move) (labels []string) {
	for _, m := range moves {
		for _, target := range m.Targets {
			if label := story.Labels(t.figuresOf(t.Target(target))); label != "" && !slices.Contains(labels, label) {
				labels = append(labels, label)
			}
		}
	}
	return labels
}

// results counts only what the log shows.
func results(moves []*encounters.Move, well, badly string) string {
	tries := only(moves, func(m *encounters.Move) bool { return m.Kind != events.ActDamage && m.Outcome() != "" })
	failed := len(only(tries, (*encounters.Move).Missed))
	var counts []string
	if len(tries) > failed {
		counts = append(counts, well+" "+english.Times(len(tries)-failed))
	}
	if failed > 0 {
		counts = append(counts, badly+" "+english.Times(failed))
	}
	return prose.When(len(counts) > 0, ", and "+strings.Join(counts, " and "))
}

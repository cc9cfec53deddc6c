package freeform

import (
	"slices"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/replay/internal/encounters"
	"github.com/skald-journal/skald/replay/internal/story"
)

// ask returns what a found fight lacks: the rolls never show who won, nor how anyone died.
func ask(a story.Asker, b *story.Beat) (lacks []story.Lack) {
	s, isFound := b.Action.(*stretch)
	if !isFound || !s.IsFight {
		return nil
	}
	t := &telling{Teller: a.Teller, stretch: s, figures: map[*encounters.Actor]*story.Figure{}}
	var slain []*encounters.Actor
	for _, m := range t.of(events.ActSlain) {
		// Nobody remembers which goblin it was.
		if who := t.ActorOf(m); who.Count == 1 && !slices.Contains(slain, who) {
			slain, lacks = append(slain, who), append(lacks, a.Death(m.Entry, t.party(who), nil)...)
		}
	}
	if a.IsRecounted(s.Moves[len(s.Moves)-1].Entry) {
		return lacks
	}
	foes := s.Foes()
	party := encounters.Busiest(s.Actors, func(who *encounters.Actor) bool { return who.Fought() && (who.IsFriend() || len(foes) == 0) })
	// It is known by its first move, which more play does not change.
	ending := a.Ending(b, b.Entry, t.party(party...), t.party(foes...), "")
	ending.After = s.End()
	return append(lacks, ending)
}

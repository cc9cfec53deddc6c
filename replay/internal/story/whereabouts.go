package story

import (
	"slices"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/replay/internal/kept"
)

// A fate is how many of a figure have been killed, and each time that it died or returned.
type fate struct {
	Killed int
	Turns  []turn
}

type turn struct {
	Seq  uint64
	Dead bool
}

const fates kept.Table[*fate] = "fate"

// IsDead reports whether someone is dead as the beat begins.
func (b *Beat) IsDead(f *Figure) bool {
	if known := fates.Get(b.notes, f.ID); known != nil && f.ID != "" {
		for _, each := range slices.Backward(known.Turns) {
			if each.Seq < b.Seq && each.Seq <= b.place() {
				return each.Dead
			}
		}
	}
	return false
}

func (o *outliner) present() (here Party) {
	ids := o.InPlay
	if o.Open != "" {
		ids = slices.DeleteFunc(slices.Clone(*o.here()), func(id string) bool { return !slices.Contains(o.InPlay, id) })
	}
	for _, id := range ids {
		here = append(here, Share{Figure: o.cast.Of(id)})
	}
	if len(here) > 2 && len(here) == len(o.InPlay) {
		here[0].Company = true
	}
	return here
}

func without(ids []string, id string) []string {
	return slices.DeleteFunc(ids, func(other string) bool { return other == id })
}

// follow keeps track of who is where, and who lives.
func (o *outliner) follow(e *Entry) {
	if o.isHero(e.ID) {
		o.InPlay = append(o.InPlay, e.ID)
	}
	if killed := gistOf(e).Kills; killed != "" {
		o.kill(e, o.cast.Of(killed), false)
	}
	switch data := e.Data.(type) {
	case *events.SceneEnded, *events.SceneSuspended:
		o.Open = ""
	case *events.SceneEntered:
		if o.isHero(data.Character) {
			*o.here() = append(without(*o.here(), data.Character), data.Character)
		}
	case *events.SceneLeft:
		*o.here() = without(*o.here(), data.Character)
	case *events.CharacterRetired:
		o.InPlay = without(o.InPlay, data.Character)
	case *events.CharacterDied:
		f := o.cast.Of(data.Character)
		o.kill(e, f, f.role.Band == "")
	case *events.CharacterReturned:
		f := o.cast.Of(data.Character)
		its := kept.Open(fates, o.notes, f.ID)
		if its.Killed, its.Turns = 0, append(its.Turns, turn{Seq: e.Seq}); f.leads() {
			o.InPlay = append(without(o.InPlay, f.ID), f.ID)
		}
	}
}

func (o *outliner) kill(e *Entry, f *Figure, all bool) {
	its := kept.Open(fates, o.notes, f.ID)
	if its.Killed++; all || its.Killed >= f.Size {
		o.InPlay, its.Turns = without(o.InPlay, f.ID), append(its.Turns, turn{Seq: e.Seq, Dead: true})
	}
}

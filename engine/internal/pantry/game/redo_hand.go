package game

import (
	"encoding/json"
	"slices"

	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/projections"
)

// A hand is a copy of every typed face that a command could use: its own, and those that waited with a prompt, a fighter or a deed.
type hand struct {
	sent      map[string][]int
	action    events.Action
	concealed []projections.Concealed
}

func newHand(then *projections.State, input []byte) *hand {
	var given struct{ Faces map[string][]int }
	_ = json.Unmarshal(input, &given) // It was accepted once.
	h := &hand{sent: given.Faces, action: cloneAction(then.Pantry.Action), concealed: cloneList(then.Pantry.Concealed)}
	for i := range h.concealed {
		h.concealed[i].Deed = cloneDeed(h.concealed[i].Deed)
	}
	return h
}

// heaps returns the faces by where they wait, the likeliest first for a die of this character's.
func (h *hand) heaps(character string) []map[string][]int {
	own, others := []map[string][]int{h.action.Faces}, []map[string][]int{h.sent}
	add := func(whose string, faces map[string][]int) {
		if whose == character {
			own = append(own, faces)
		} else {
			others = append(others, faces)
		}
	}
	var deeds []events.Deed
	if fight := h.action.Fight; fight != nil {
		deeds = cloneList(fight.Postponed)
		for _, fighter := range fight.Fighters {
			add(fighter.Character, fighter.Faces)
			deeds = append(deeds, fighter.Intents...)
		}
	}
	for _, choice := range h.concealed {
		deeds = append(deeds, choice.Deed)
	}
	for _, deed := range deeds {
		add(deed.Character, deed.Faces)
	}
	return append(own, others...)
}

// of returns the faces among which a die that was typed in waited.
func (h *hand) of(die events.Die) map[string][]int {
	for _, heap := range h.heaps(die.Character) {
		if slices.Contains(heap[die.Why], die.Face) {
			return heap
		}
	}
	return nil
}

// find returns where each typed die's face waits. It is nil for a drawn die, and whole if for no other.
func (h *hand) find(dice []events.Die) (faces []*int, whole bool) {
	faces, whole = make([]*int, len(dice)), true
	for n, die := range dice {
		if !isTyped(die) {
			continue
		}
		for _, heap := range h.heaps(die.Character) {
			for i, face := range heap[die.Why] {
				if place := &heap[die.Why][i]; faces[n] == nil && face == die.Face && !slices.Contains(faces, place) {
					faces[n] = place
				}
			}
		}
		whole = whole && faces[n] != nil
	}
	return faces, whole
}

// correct puts the right faces where the wrong ones waited, and any more beside the first of them.
func (h *hand) correct(wrong []events.Die, fix *events.RollCorrected) {
	heap := h.of(wrong[firstChanged(wrong, fix.Dice)])
	faces, _ := h.find(wrong)
	for i, face := range faces {
		if face != nil {
			*face = fix.Dice[i].Face
		}
	}
	for purpose, more := range fix.More {
		heap[purpose] = append(heap[purpose], more...)
	}
}

// follow makes the earlier corrections, and reports whether the hand then holds every typed die of the standing roll. It holds no card.
func (h *hand) follow(played decide.Played) bool {
	for i, fix := range played.Fixes {
		h.correct(played.Rolls[i].Roll().Dice, fix)
	}
	_, whole := h.find(played.Roll().Roll().Dice)
	return whole
}

func typedAmong(dice []events.Die) []events.Die {
	return slices.DeleteFunc(slices.Clone(dice), func(die events.Die) bool { return !isTyped(die) })
}

// firstChanged needs two lists of one length that differ.
func firstChanged(wrong, right []events.Die) (at int) {
	for wrong[at] == right[at] {
		at++
	}
	return at
}

package projections

import "slices"

// These change a slice by copying it, since earlier states share its array.

func with[T any](items []T, added ...T) []T {
	if len(added) == 0 {
		return items
	}
	return slices.Concat(items, added)
}

// without returns nil for an empty result, as a state read from a snapshot has.
func without[T any](items []T, matches func(T) bool) []T {
	if !slices.ContainsFunc(items, matches) {
		return items
	}
	if kept := slices.DeleteFunc(slices.Clone(items), matches); len(kept) > 0 {
		return kept
	}
	return nil
}

func withoutID(ids []string, id string) []string {
	return without(ids, func(other string) bool { return other == id })
}

// changed applies change to a copy of the first item that matches.
func changed[T any](items []T, matches func(T) bool, change func(*T)) []T {
	i := slices.IndexFunc(items, matches)
	if i < 0 {
		return items
	}
	items = slices.Clone(items)
	change(&items[i])
	return items
}

// edited applies change to a copy of *item, if there is one.
func edited[T any](item *T, change func(*T)) *T {
	if item == nil {
		return nil
	}
	duplicate := *item
	change(&duplicate)
	return &duplicate
}

func (g *Game) editScene(change func(*Scene)) { g.Scene = edited(g.Scene, change) }

// editScenes changes the current scene and the suspended ones, where they match.
func (g *Game) editScenes(matches func(*Scene) bool, change func(*Scene)) {
	if g.Scene != nil && matches(g.Scene) {
		g.editScene(change)
	}
	g.Suspended = changed(g.Suspended, matches, func(scene **Scene) { *scene = edited(*scene, change) })
}

func (g *Game) editConflict(change func(*Conflict)) {
	g.editScene(func(scene *Scene) { scene.Conflict = edited(scene.Conflict, change) })
}

func (s *State) editSeat(id string, change func(*Seat)) {
	s.Seats = changed(s.Seats, func(seat Seat) bool { return seat.ID == id }, change)
}

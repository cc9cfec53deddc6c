package core

import (
	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/internal/text/names"
	"github.com/skald-journal/skald/projections"
)

const maxPlaces = 2000

var mapCommands = []decide.Spec{
	decide.Define[markPlace]("map.place", decide.Players, "Add a named place to the map."),
	decide.Define[movePlace]("map.move", decide.Players, "Move a place."),
	decide.Define[erase]("map.erase", decide.GMOnly, "Take a place or a pole off the map."),
}

type markPlace struct {
	Name  string `json:"name" max:"100"`
	About string `json:"about,omitempty"`
	decide.Spot
	Unsited bool `json:"unsited,omitempty" doc:"Nobody has said where it is. The story gives it no bearing until it is moved."`
}

func (c *markPlace) Decide(d *decide.Decision) error {
	name, err := freePlaceName(d, c.Name, "")
	if err != nil {
		return err
	}
	if len(d.State.Map.Places) >= maxPlaces {
		return problem.Refuse("too_many", "A map may have at most %d places.", maxPlaces)
	}
	d.Emit(&events.PlaceMarked{Name: name, About: c.About, Point: c.Point(), Unsited: c.Unsited})
	return nil
}

func freePlaceName(d *decide.Decision, name, holder string) (string, error) {
	name, err := decide.CleanName(name)
	if other, taken := d.State.Map.FindPlace(name); err == nil && taken && other.ID != holder {
		return "", problem.Refuse("name_taken", "There is already a place called %s. Choose another name.", other.Name)
	}
	return name, err
}

func findPlace(d *decide.Decision, ref string) (projections.Place, error) {
	if place, found := d.State.Map.FindPlace(ref); found {
		return place, nil
	}
	var known []string
	for _, place := range d.State.Map.Places {
		known = append(known, place.Name)
	}
	return projections.Place{}, problem.Refuse("no_such_place", "The map has no [[place called %.100q|such place]].%s", ref, names.Suggest(ref, known))
}

type movePlace struct {
	Place string `json:"place"`
	decide.Spot
}

func (c *movePlace) Decide(d *decide.Decision) error {
	place, err := findPlace(d, c.Place)
	if err != nil {
		return err
	}
	d.Emit(&events.PlaceMoved{Place: place.ID, Point: c.Point()})
	return nil
}

type erase struct {
	Name string `json:"name" doc:"A place's name or id, or a pole's trait or id."`
}

func (c *erase) Decide(d *decide.Decision) error {
	place, err := findPlace(d, c.Name)
	if err == nil {
		d.Emit(&events.MapErased{ID: place.ID, Name: place.Name})
		return nil
	}
	for _, pole := range d.State.Map.Poles {
		if pole.ID == c.Name || names.Same(pole.Trait, c.Name) {
			d.Emit(&events.MapErased{ID: pole.ID, Name: pole.Trait})
			return nil
		}
	}
	return err
}

package thews

import (
	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/internal/text/names"
)

type placePole struct {
	Hero  string `json:"hero,omitempty" doc:"Whose trait it is."`
	Trait string `json:"trait,omitempty" doc:"GM only: a pole that is no present hero's."`
	decide.Spot
}

func (c *placePole) Decide(d *decide.Decision) error {
	placed := &events.PolePlaced{Trait: c.Trait, Point: c.Point()}
	switch {
	case (c.Hero == "") == (c.Trait == ""):
		return problem.Malformed.New("missing_field", `[[map.pole: give "hero", or else "trait"|A pole needs a hero, or else a trait]].`)
	case c.Hero != "":
		hero, err := asHero(d.Own(c.Hero))
		if err != nil {
			return err
		} else if hero.Trait == "" {
			return problem.Refuse("no_trait", "%s has no trait for a pole to stand for. Correct the sheet first.", hero.Name)
		}
		placed.Hero, placed.Trait = hero.ID, hero.Trait
	case !d.IsGM():
		return decide.OnlyGM("place a pole that is no hero's")
	}
	for _, pole := range d.State.Map.Poles {
		if pole.Hero == placed.Hero && (placed.Hero != "" || names.Same(pole.Trait, placed.Trait)) {
			placed.Pole = pole.ID
		}
	}
	d.Emit(placed)
	return nil
}

type recordLore struct {
	Subject string `json:"subject"`
	Text    string `json:"text" max:"20000"`
	Source  string `json:"source,omitempty"`
}

func (c *recordLore) Decide(d *decide.Decision) error {
	d.Emit(&events.LoreRecalled{Text: c.Text, Source: c.Source, Subject: c.Subject})
	return nil
}

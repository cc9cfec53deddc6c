package story

import (
	"slices"
	"strings"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/text/names"
	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay/internal/english"
)

// A Figure is a character, or a group, as the narrator speaks of it.
type Figure struct {
	*projections.Character
	role Role
	// Made is the seq of the event that made it.
	Made uint64
	// full is its name at first, and short afterwards: "Hesk the Unransomed" and "Hesk", "a harbour clerk" and "the clerk".
	full, short string
	// noun is a common name without its article: "salt-wights". It is empty for a proper one.
	noun string
	// Size is how many it was made as.
	Size   int
	Plural bool
	// pronouns are They, and unsure is set, if the table has not said.
	pronouns english.Pronouns
	unsure   bool
	Hero     bool
	// opens is set for those whom the story's opening introduces.
	opens bool
}

// leads reports whether f is a hero, or in a game that has none, one of those whom the story opens with.
func (f *Figure) leads() bool { return f.Hero || f.opens }

// A Troupe holds the figures in the order they were made. Those of a band share one.
type Troupe struct {
	All  []*Figure
	ByID map[string]*Figure
	// portraits are those that had to be drawn.
	portraits portraits
	// playBegins is the seq before which the openers were made.
	playBegins uint64
	// Names has theirs, and those of the places on the map.
	Names english.Names
}

// portraits are figures as they were first drawn, which is slow. A character that has not changed is the same pointer.
type portraits map[*projections.Character]Figure

func castOf(state *projections.State, makings []*Entry, known portraits) Troupe {
	cast := Troupe{ByID: make(map[string]*Figure, len(makings)), portraits: portraits{}}
	characters := make(map[string]*projections.Character, len(makings))
	for _, c := range slices.Concat(state.Unmade, state.Characters) {
		characters[c.ID] = c
	}
	draw := func(c *projections.Character, made uint64, role Role) *Figure {
		if f, found := known[c]; found && f.Made == made {
			return &f
		}
		drawn := c
		if role.Band != "" && made != 0 {
			drawn = new(*c)
			drawn.Name, drawn.Proper = role.Band, false
		}
		f := newFigure(drawn, made, role)
		cast.portraits[c] = *f
		return f
	}
	var band *Figure
	for _, e := range makings {
		c := characters[e.ID]
		if c == nil {
			continue
		}
		role := roleOf(c, e.Data)
		if role.Band == "" {
			cast.add(draw(c, e.Seq, role))
			continue
		}
		if band == nil || band.Made < e.First || !names.Same(band.Name, role.Band) {
			band = cast.add(draw(c, e.Seq, role))
		}
		cast.ByID[c.ID] = band
	}
	for _, c := range state.Unmade {
		if cast.ByID[c.ID] == nil {
			cast.ByID[c.ID] = draw(c, 0, roleOf(c, nil))
		}
	}
	cast.Names = namesOf(cast.All, state.Map.Places)
	return cast
}

func namesOf(figures []*Figure, places []projections.Place) english.Names {
	all := make([]english.Name, 0, len(figures)+len(places))
	for _, f := range figures {
		name := english.Name{ID: f.ID, Text: f.noun, Person: true, Hero: f.Hero || f.Kind == events.KindCharacter, Since: f.Made}
		if f.noun == "" {
			if name.Text, name.Proper = english.Title(f.Name), true; f.full == "the "+name.Text {
				name.Text = f.full
			}
		}
		all = append(all, name)
	}
	for _, place := range places {
		all = append(all, english.Name{ID: place.ID, Text: place.Name, Proper: place.Name != strings.ToLower(place.Name)})
	}
	return english.NamesOf(all)
}

func (t *Troupe) add(f *Figure) *Figure {
	t.All, t.ByID[f.ID] = append(t.All, f), f
	return f
}

func newFigure(c *projections.Character, made uint64, role Role) *Figure {
	size := max(role.Size, 1)
	f := &Figure{Character: c, role: role, Made: made, Size: size, Hero: role.Hero || c.Kind == events.KindCharacter && c.Seat != ""}
	pronouns, known := english.PronounsFor(c.Pronouns)
	f.pronouns, f.unsure = pronouns, !known
	name := c.Name
	if members, ok := english.Members(name); ok && size > 1 {
		name = members
	}
	// A sheet gives capitals to "Ice Troll".
	if !c.Proper && c.Side != "" && english.IsTitleCase(name) {
		name = strings.ToLower(name)
	}
	noun := english.Bare(name)
	isOwn := c.Proper || size == 1 && english.IsForename(name)
	isProper := isOwn && size == 1 || english.HasDeterminer(noun) || size > 1 && !english.IsPlural(noun) && c.Proper && noun != name
	switch {
	case isProper:
		if isOwn && !english.HasDeterminer(name) {
			name = english.Title(name)
		}
		if !f.Hero && c.Kind != events.KindCharacter && english.TakesThe(name) {
			name = "the " + name
		}
		f.full, f.short = english.LowerArticle(name), english.LowerArticle(english.ShortName(name))
		f.Plural = english.IsPlural(noun) && (size > 1 || !isOwn)
	case size > 1 && !english.IsCollective(noun):
		f.noun, f.Plural = english.Plural(noun), true
		f.full, f.short = english.Number(size)+" "+f.noun, "the "+f.noun
	default:
		f.noun, f.Plural = noun, english.IsPlural(noun) && (!known || pronouns == english.They)
		f.full, f.short = english.LowerArticle(name), "the "+english.ShortNoun(noun)
		if noun == name && (f.Plural || f.Hero || role.Notable) {
			f.full = "the " + noun
		} else if noun == name {
			f.full = english.A(noun)
		}
	}
	if role.Epithet != "" && c.About == "" && f.full == f.short && f.noun == "" {
		f.full += " the " + role.Epithet
	}
	if f.Plural {
		f.pronouns, f.unsure = english.Several, false
	}
	return f
}

// Of returns the figure with this id. A journal from elsewhere may name one that it never made.
func (t Troupe) Of(id string) *Figure {
	if f := t.ByID[id]; f != nil {
		return f
	}
	return stranger("someone", false)
}

// Some are so many of a kind, whom the reader has yet to meet. Their pronouns may be empty, and their short name is "the" and so much of the noun.
func Some(noun, short, pronouns string, count int) *Figure {
	if count > 1 {
		pronouns = ""
	}
	f := newFigure(&projections.Character{Persona: events.Persona{Name: noun, Pronouns: pronouns}}, 0, Role{Size: count})
	if f.Plural && count == 1 && !english.HasDeterminer(noun) {
		f.full = noun
	}
	if f.noun != "" && f.Plural {
		f.short = "the " + english.Plural(short)
	} else if f.noun != "" {
		f.short = "the " + short
	}
	return f
}

// Named is someone who has a name of their own, and is no character.
func Named(name string) *Figure { return stranger(name, true) }

func stranger(name string, proper bool) *Figure {
	f := newFigure(&projections.Character{Persona: events.Persona{Name: name, Proper: proper}}, 0, Role{})
	if name == "someone" {
		f.full, f.short, f.noun = name, name, ""
	}
	return f
}

func (t Troupe) speaker(who events.Speaker) Party {
	switch {
	case who.Character != "":
		return t.Party(who.Character)
	case who.Name != "":
		return Party{{Figure: stranger(who.Name, names.LooksProper(who.Name))}}
	}
	return nil
}

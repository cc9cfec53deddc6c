package story

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/text/names"
	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay/internal/english"
)

// A figure is a character, or a group, as the narrator speaks of it.
type figure struct {
	*projections.Character
	// made is the seq of the event that made it.
	made uint64
	// full is its name at first, and short afterwards: "Hesk the Unransomed" and "Hesk", "a harbour clerk" and "the clerk".
	full, short string
	// noun is a common name without its article: "salt-wights". It is empty for a proper one.
	noun string
	// size is how many it was made as.
	size   int
	plural bool
	// pronouns are They, and unsure is set, if the table has not said.
	pronouns english.Pronouns
	unsure   bool
	hero     bool
	// opens is set for those whom the story's opening introduces.
	opens bool
}

// A troupe holds the figures in the order they were made. Monsters made together share one.
type troupe struct {
	all  []*figure
	byID map[string]*figure
}

func castOf(seen record) troupe {
	cast := troupe{byID: map[string]*figure{}}
	characters := map[string]*projections.Character{}
	for _, c := range slices.Concat(seen.state.Unmade, seen.state.Characters) {
		characters[c.ID] = c
	}
	var band *figure
	for _, e := range seen.entries {
		c := characters[e.ID]
		if c == nil {
			continue
		}
		size := 1
		switch data := e.Data.(type) {
		case *events.FoeCreated:
			size = data.Count
		case *events.CreatureCreated:
			if data.Of > 1 && names.Same(c.Name, fmt.Sprint(data.Species, " ", data.Ordinal)) {
				if band == nil || band.made < e.First || !names.Same(band.Name, data.Species) {
					together := *c
					together.Name, together.Proper = data.Species, false
					band = cast.add(newFigure(&together, e.Seq, data.Of))
				}
				cast.byID[c.ID] = band
				continue
			}
		}
		cast.add(newFigure(c, e.Seq, size))
	}
	for _, c := range seen.state.Unmade {
		if cast.byID[c.ID] == nil {
			cast.byID[c.ID] = newFigure(c, 0, 1)
		}
	}
	cast.learnNicknames(seen)
	cast.keepNamesApart()
	cast.chooseOpeners(seen)
	return cast
}

func (t *troupe) add(f *figure) *figure {
	t.all, t.byID[f.ID] = append(t.all, f), f
	return f
}

// chooseOpeners marks the heroes who were made before anything happened, or else whoever was made on purpose then.
func (t troupe) chooseOpeners(seen record) {
	const most = 6
	var heroes, others []*figure
	for _, e := range seen.entries {
		if begins(e) {
			break
		}
		f := t.byID[e.ID]
		if _, deliberate := e.Data.(*events.CharacterCreated); f != nil && f.hero {
			heroes = append(heroes, f)
		} else if f != nil && deliberate && f.Kind == events.KindCharacter {
			others = append(others, f)
		}
	}
	if len(heroes) == 0 && len(others) <= most {
		heroes = others
	}
	for _, f := range heroes {
		f.opens = true
	}
}

// learnNicknames calls a hero by a first name, where that is surely what it is or the table's narration does so.
func (t troupe) learnNicknames(seen record) {
	for _, f := range t.all {
		first, _, twoWords := strings.Cut(f.short, " ")
		first = cmp.Or(english.GivenName(f.short), first)
		if !f.hero || !twoWords || !f.Proper || english.IsCommonWord(first) ||
			slices.ContainsFunc(t.all, func(other *figure) bool { return other != f && strings.Contains(other.Name, first) }) {
			continue
		}
		if english.GivenName(f.short) != "" && strings.Contains(f.Name, first) || slices.ContainsFunc(seen.entries, func(e *entry) bool {
			told, ok := e.Data.(*events.Narrated)
			if !ok || e.Secret || !strings.Contains(told.Text, first) {
				return false
			}
			rest := strings.ReplaceAll(told.Text, f.short, "")
			return english.Rename(rest, first, "") != rest && !english.Mentions(rest, "the "+first)
		}) {
			f.short = first
		}
	}
}

// keepNamesApart gives up any short name that could mean two people.
func (t troupe) keepNamesApart() {
	holders := map[string]int{}
	for _, f := range t.all {
		holders[f.short]++
	}
	for _, f := range t.all {
		if holders[f.short] > 1 && f.noun != "" {
			f.short = "the " + f.noun
		} else if holders[f.short] > 1 {
			f.short = f.full
		}
	}
}

func newFigure(c *projections.Character, made uint64, size int) *figure {
	f := &figure{Character: c, made: made, size: size, hero: c.Kind == events.KindHero || c.Kind == events.KindAdventurer}
	f.hero = f.hero || c.Kind == events.KindCharacter && c.Seat != ""
	pronouns, known := english.PronounsFor(c.Pronouns)
	f.pronouns, f.unsure = pronouns, !known
	name := c.Name
	if members, ok := english.Members(name); ok && size > 1 {
		name = members
	}
	noun := english.Bare(name)
	isOwn := c.Proper || size == 1 && english.IsForename(name)
	isProper := isOwn && size == 1 || english.HasDeterminer(noun) || size > 1 && !english.IsPlural(noun) && c.Proper && noun != name
	switch {
	case isProper:
		if isOwn && !english.HasDeterminer(name) {
			name = english.Title(name)
		}
		f.full, f.short = english.LowerArticle(name), english.LowerArticle(english.ShortName(name))
		f.plural = english.IsPlural(noun) && (size > 1 || !isOwn)
	case size > 1 && !english.IsCollective(noun):
		f.noun, f.plural = english.Plural(noun), true
		f.full, f.short = english.Number(size)+" "+f.noun, "the "+f.noun
	default:
		f.noun, f.plural = noun, english.IsPlural(noun) && (!known || pronouns == english.They)
		f.full, f.short = english.LowerArticle(name), "the "+english.ShortNoun(noun)
		if noun == name && (f.plural || f.hero || c.Kind == events.KindMajor) {
			f.full = "the " + noun
		} else if noun == name {
			f.full = english.A(noun)
		}
	}
	if c.Kind == events.KindAdventurer && c.About == "" && f.full == f.short && f.noun == "" && c.Creature != nil && c.Creature.Class != "" {
		f.full += " the " + c.Creature.Class
	}
	if f.plural {
		f.pronouns, f.unsure = english.Several, false
	}
	return f
}

// of returns the figure with this id. A journal from elsewhere may name one that it never made.
func (t troupe) of(id string) *figure {
	if f := t.byID[id]; f != nil {
		return f
	}
	return stranger("someone", false)
}

func stranger(name string, proper bool) *figure {
	f := newFigure(&projections.Character{Persona: events.Persona{Name: name, Proper: proper}}, 0, 1)
	if name == "someone" {
		f.full, f.short, f.noun = name, name, ""
	}
	return f
}

func (t troupe) speaker(who events.Speaker) party {
	switch {
	case who.Character != "":
		return t.party(who.Character)
	case who.Name != "":
		return party{{figure: stranger(who.Name, names.LooksProper(who.Name))}}
	}
	return nil
}

package story

import (
	"cmp"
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

// A Troupe holds the figures in the order they were made. Those of a band share one.
type Troupe struct {
	All  []*Figure
	ByID map[string]*Figure
}

func castOf(seen Record) Troupe {
	cast := Troupe{ByID: map[string]*Figure{}}
	characters := map[string]*projections.Character{}
	for _, c := range slices.Concat(seen.State.Unmade, seen.State.Characters) {
		characters[c.ID] = c
	}
	var band *Figure
	for _, e := range seen.Entries {
		c := characters[e.ID]
		if c == nil {
			continue
		}
		role := roleOf(c, e.Data)
		if role.Band == "" {
			cast.add(newFigure(c, e.Seq, role))
			continue
		}
		if band == nil || band.Made < e.First || !names.Same(band.Name, role.Band) {
			together := *c
			together.Name, together.Proper = role.Band, false
			band = cast.add(newFigure(&together, e.Seq, role))
		}
		cast.ByID[c.ID] = band
	}
	for _, c := range seen.State.Unmade {
		if cast.ByID[c.ID] == nil {
			cast.ByID[c.ID] = newFigure(c, 0, roleOf(c, nil))
		}
	}
	cast.learnNicknames(seen)
	cast.keepNamesApart()
	cast.chooseOpeners(seen)
	return cast
}

func (t *Troupe) add(f *Figure) *Figure {
	t.All, t.ByID[f.ID] = append(t.All, f), f
	return f
}

// chooseOpeners marks the heroes who were made before anything happened, or else whoever was made on purpose then.
func (t Troupe) chooseOpeners(seen Record) {
	const most = 6
	var heroes, others []*Figure
	for _, e := range seen.Entries {
		if begins(e) {
			break
		}
		f := t.ByID[e.ID]
		if _, deliberate := e.Data.(*events.CharacterCreated); f != nil && f.Hero {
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
func (t Troupe) learnNicknames(seen Record) {
	for _, f := range t.All {
		first, _, twoWords := strings.Cut(f.short, " ")
		first = cmp.Or(english.GivenName(f.short), first)
		if !f.Hero && f.Side != events.SideParty || !twoWords || !f.Proper || english.IsCommonWord(first) ||
			slices.ContainsFunc(t.All, func(other *Figure) bool { return other != f && strings.Contains(other.Name, first) }) {
			continue
		}
		if english.GivenName(f.short) != "" && strings.Contains(f.Name, first) || slices.ContainsFunc(seen.Entries, func(e *Entry) bool {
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
func (t Troupe) keepNamesApart() {
	holders := map[string]int{}
	for _, f := range t.All {
		holders[f.short]++
	}
	for _, f := range t.All {
		if holders[f.short] > 1 && f.noun != "" {
			f.short = "the " + f.noun
		} else if holders[f.short] > 1 {
			f.short = f.full
		}
	}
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

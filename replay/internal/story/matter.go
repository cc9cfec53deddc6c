package story

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/text/names"
	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay/internal/book"
	"github.com/skald-journal/skald/replay/internal/english"
)

func titlePage(seen record, options Options) *book.Book {
	b := &book.Book{ID: seen.state.Origin, Title: seen.state.Title, Colophon: "Set down by Skald from the table's journal."}
	if len(seen.entries) > 0 {
		b.Modified = seen.entries[len(seen.entries)-1].At
	}
	var subtitles []string
	switch {
	case options.Recap:
		subtitles, b.Colophon = append(subtitles, "The story so far"), ""
	case options.Mechanics == Full:
		subtitles = append(subtitles, "A transcript")
	case seen.state.Ruleset == events.RulesetThews:
		subtitles = append(subtitles, "A tale of swords and sorcery")
	}
	if options.Secrets {
		subtitles = append(subtitles, "The GM's edition, with its secrets")
	}
	b.Subtitle = strings.Join(subtitles, ". ")
	return b
}

func chapterHeading(c *chapter) book.Chapter {
	if c.number == 0 {
		return book.Chapter{}
	}
	heading := book.Chapter{Label: "Chapter " + english.SentenceCase(english.Number(c.number)), Title: c.title, Date: c.date}
	if day, err := time.Parse(time.DateOnly, c.date); err == nil {
		heading.Date = day.Format("2 January 2006")
	}
	return heading
}

// opening introduces the heroes who were made before anything happened.
func (t teller) opening() []*line {
	var heroes party
	for _, f := range t.cast.all {
		if f.opens {
			heroes = append(heroes, share{figure: f})
		}
	}
	if len(heroes) == 0 {
		return nil
	}
	last := heroes[len(heroes)-1].made
	if len(heroes) == 1 {
		l := say("opening", last).when("alone", true)
		if trait, ok := english.Trait(heroes[0].Trait); ok && heroes[0].About == "" {
			l.must("trait", trait)
		}
		return t.introduce(l, heroes[0].figure)
	}
	var each []*line
	inTurn := true
	for i, hero := range heroes {
		l := say("introduce", hero.made).when("first", i == 0).when("last", i == len(heroes)-1)
		told := t.introduce(l, hero.figure)
		inTurn = inTurn && len(told) == 1
		switch {
		case len(told) == 1:
			each = append(each, l)
		case hero.About == "":
			if trait, ok := english.Trait(hero.Trait); ok {
				each = append(each, l.must("trait", trait).colour())
			}
		case isAbout(hero.About, heroes[i:i+1]) && standsAlone(hero.About) || told[1].acts:
			each = append(each, told[1])
		default:
			each = append(each, t.fit(l, hero.About, persons{i: heroes[i : i+1]}))
		}
	}
	l := say("opening", heroes[0].made)
	if inTurn {
		l.must("count", english.Number(len(heroes)))
	} else {
		l.who("who", heroes).needs = []string{"who"}
		for _, other := range each {
			other.holds = append(slices.DeleteFunc(other.holds, func(held string) bool { return held != "relative" }), "named")
		}
	}
	for _, hero := range heroes {
		l.citing(hero.made)
	}
	l.until = last
	return append([]*line{l}, each...)
}

// ending closes a book that has told anything.
func (t teller) ending(parts []part) *paragraph {
	var last uint64
	for _, p := range parts {
		for _, passage := range p.passages {
			for _, planned := range passage.paragraphs {
				if !planned.secret && len(planned.worded()) > 0 {
					last = max(last, planned.last)
				}
			}
		}
	}
	if last == 0 {
		return nil
	}
	var fallen, living party
	for _, f := range t.cast.all {
		if f.hero && f.Status == projections.Dead {
			fallen = append(fallen, share{figure: f})
		} else if f.hero {
			living = append(living, share{figure: f})
		}
	}
	p := &paragraph{name: events.EndingParagraph}
	const fewEnough, fewToName, fewWounds = 8, 4, 2
	if len(fallen) > 0 && len(fallen)+len(living) <= fewEnough && (len(living) > 0 || len(fallen) > 1) {
		p.add(say("ending.dead", last).who("who", fallen).who("living", living).when("all", len(living) == 0))
	}
	wounds := slices.DeleteFunc(t.woundsCarried(), func(l *line) bool { return l.slots["wound"].text == "" })
	wounds = slices.CompactFunc(wounds, func(a, b *line) bool { return a.slots["who"].party.same(b.slots["who"].party) })
	for _, l := range wounds[max(len(wounds)-fewWounds, 0):] {
		p.add(l.colour())
	}
	// A tale with nobody left alive does not rest "for now".
	l := say("ending", last).when("closed", t.state.Closed || len(living) == 0 && len(fallen) > 0)
	if all := slices.Concat(living, fallen); len(all) <= fewToName && (len(fallen) == 0 || len(all) == 1) {
		l.who("who", all)
	}
	p.add(l)
	p.rewrite = t.rewrites[0]
	return p
}

// castList lists the heroes, and then everyone else whom the story names. It gives away no ending.
func (t teller) castList(named map[*figure]bool) []book.Entry {
	var heroes, others []book.Entry
	for _, f := range t.cast.all {
		if !f.hero && !named[f] {
			continue
		}
		who := persons{i: party{{figure: f}}}
		about, _ := english.ThirdPerson(english.Tidy(f.About), t.within(who, false))
		if clause, ok := english.Relative(about); ok {
			about = "one " + clause
		}
		facts := []string{english.Sentence(about), english.Sentence(f.Trait)}
		if f.size > 1 {
			facts = slices.Insert(facts, 0, english.Sentence(english.Number(f.size)+" of them"))
		}
		if f.Creature != nil && f.Creature.Class != "" && f.Kind != events.KindMonster {
			facts = append(facts, english.Sentence(strings.TrimSpace(f.Creature.Ancestry+" "+f.Creature.Class)))
		}
		wants := "Wants "
		if f.plural {
			wants = "They want "
		}
		if aim, ok := t.fitted(f.Wants, who, asAim); ok {
			facts = append(facts, english.Sentence(wants+"to "+aim))
		} else if thing, ok := t.fitted(f.Wants, who, asThing); ok {
			facts = append(facts, english.Sentence(wants+thing))
		} else if f.Wants != "" {
			facts = append(facts, english.Stopped("Motive: "+english.Tidy(f.Wants)))
		}
		name := f.Name
		if f.noun != "" {
			name = "the " + f.noun
		} else if strings.EqualFold(name, f.full) {
			name = f.full
		}
		e := book.Entry{Name: english.SentenceCase(name), Text: strings.Join(strings.Fields(strings.Join(facts, " ")), " "), Events: []uint64{f.made}}
		if f.hero {
			heroes = append(heroes, e)
		} else if !slices.ContainsFunc(others, func(other book.Entry) bool { return other.Name == e.Name && other.Text == e.Text }) {
			others = append(others, e)
		}
	}
	return append(heroes, others...)
}

func (t teller) mapKey() book.Map {
	made := map[string]uint64{}
	for _, e := range t.entries {
		switch e.Data.(type) {
		case *events.PolePlaced, *events.PlaceMarked:
			made[e.ID] = e.Seq
		}
	}
	mark := func(id, name, text string, at events.Point) book.Mark {
		return book.Mark{Entry: book.Entry{Name: english.SentenceCase(name), Text: text, Events: []uint64{made[id]}}, X: at.X, Y: at.Y}
	}
	var key book.Map
	for _, pole := range t.state.Map.Poles {
		text := "A pole of the world, " + bearing(pole.Point) + "."
		if hero := t.cast.byID[pole.Hero]; hero != nil {
			text = english.SentenceCase(english.Possessive(hero.short, false)) + " pole, " + bearing(pole.Point) + "."
		}
		key.Poles = append(key.Poles, mark(pole.ID, pole.Trait, text, pole.Point))
	}
	for _, place := range t.state.Map.Places {
		where := bearing(place.Point)
		if pole, near := t.nearestPole(place.Point); near {
			where = "near the " + english.SentenceCase(pole.Trait) + " pole"
		}
		key.Places = append(key.Places, mark(place.ID, place.Name, strings.TrimSpace(english.Sentence(english.Tidy(place.About))+" "+english.Sentence(where)), place.Point))
	}
	return key
}

func bearing(at events.Point) string {
	third := func(value float64, low, high string) string {
		return []string{low, "", high}[min(max(int(value*3/100), 0), 2)]
	}
	return "in the " + cmp.Or(strings.Trim(third(at.Y, "north", "south")+"-"+third(at.X, "west", "east"), "-"), "centre")
}

// loreAppendix gathers lore by its subject.
func (t teller) loreAppendix() []book.Entry {
	var all []book.Entry
	bySubject := map[string]int{}
	for _, e := range t.entries {
		lore, ok := e.Data.(*events.LoreRecalled)
		if !ok || t.rewrites[e.Seq] != nil && t.rewrites[e.Seq].Data.(*events.ParagraphRewritten).Cut {
			continue
		}
		key := names.Fold(lore.Subject)
		if _, found := bySubject[key]; !found {
			bySubject[key] = len(all)
			all = append(all, book.Entry{Name: english.SentenceCase(lore.Subject)})
		}
		item := &all[bySubject[key]]
		text, _ := english.ThirdPerson(english.Tidy(lore.Text), t.within(persons{i: t.cast.party(lore.By)}, false))
		item.Text, item.Events = strings.TrimSpace(item.Text+" "+english.Sentence(text)), append(item.Events, e.Seq)
	}
	return all
}

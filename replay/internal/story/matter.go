package story

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay/internal/book"
	"github.com/skald-journal/skald/replay/internal/english"
)

// SecretEdition is on the title page of a book that has secrets.
const SecretEdition = "The GM's edition, with its secrets"

func titlePage(seen Record, options Options) *book.Book {
	b := &book.Book{ID: seen.State.Origin, Title: english.Heading(seen.State.Title, english.Names{}), Colophon: "Set down by Skald from the table's journal."}
	if len(seen.Entries) > 0 {
		b.Modified = seen.Entries[len(seen.Entries)-1].At
	}
	var subtitles []string
	switch {
	case options.Recap:
		subtitles, b.Colophon = append(subtitles, "The story so far"), ""
	case options.Mechanics == Full:
		subtitles = append(subtitles, "A transcript")
	default:
		for _, game := range Games {
			if game.Subtitle != "" && game.Ruleset == seen.State.Ruleset {
				subtitles = append(subtitles, game.Subtitle)
			}
		}
	}
	if options.Secrets {
		subtitles = append(subtitles, SecretEdition)
	}
	b.Subtitle = strings.Join(subtitles, ". ")
	return b
}

func chapterHeading(c *chapter, number int) book.Chapter {
	if c.number == 0 {
		return book.Chapter{}
	}
	heading := book.Chapter{Label: "Chapter " + english.SentenceCase(english.Number(number)), Title: english.Heading(c.title, english.Names{}), Date: c.date, Session: c.number}
	if day, err := time.Parse(time.DateOnly, c.date); err == nil {
		heading.Date = day.Format("2 January 2006")
	}
	return heading
}

// opening introduces the heroes who were made before anything happened.
func (t Teller) opening() []*Line {
	var heroes Party
	for _, f := range t.Cast.All {
		if f.opens {
			heroes = append(heroes, Share{Figure: f})
		}
	}
	if len(heroes) == 0 {
		return nil
	}
	last := heroes[len(heroes)-1].Made
	l := Say("opening", heroes[0].Made)
	if len(heroes) == 1 {
		return t.Introduce(l.When("alone", true), heroes[0].Figure)
	}
	var each []*Line
	inTurn := true
	for i, hero := range heroes {
		own := Say("introduce", hero.Made).When("first", i == 0).When("last", i == len(heroes)-1)
		told := t.Introduce(own, hero.Figure)
		if own.Slots["about"].Text == "" {
			told, inTurn = told[1:], false
		}
		each = append(each, told...)
		l.Citing(hero.Made)
	}
	if inTurn {
		l.Must("count", english.Number(len(heroes)))
	} else {
		l.Who("who", heroes).Needs = []string{"who"}
		for _, other := range each {
			other.Holds = append(slices.DeleteFunc(other.Holds, func(held string) bool { return held != "relative" }), "named")
		}
	}
	l.Until = last
	return append([]*Line{l}, each...)
}

// ending closes a book that has told anything.
func (t Teller) ending(parts []part) *paragraph {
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
	var fallen, living Party
	for _, f := range t.Cast.All {
		if f.Hero && f.Status == projections.Dead {
			fallen = append(fallen, Share{Figure: f})
		} else if f.Hero {
			living = append(living, Share{Figure: f})
		}
	}
	p := &paragraph{name: events.EndingParagraph}
	const fewEnough, fewToName = 8, 4
	if len(fallen) > 0 && len(fallen)+len(living) <= fewEnough && (len(living) > 0 || len(fallen) > 1) {
		p.add(Say("ending.dead", last).Who("who", fallen).Who("living", living).When("all", len(living) == 0))
	}
	// A tale with nobody left alive does not rest "for now".
	l := Say("ending", last).When("closed", t.State.Closed || len(living) == 0 && len(fallen) > 0)
	if all := slices.Concat(living, fallen); len(all) <= fewToName && (len(fallen) == 0 || len(all) == 1) {
		l.Who("who", all)
	}
	p.add(l)
	p.rewrite = t.Rewrites[0]
	return p
}

// castList lists the heroes, and then everyone else whom the story names. It gives away no ending.
func (t Teller) castList(named map[*Figure]bool) []book.Entry {
	var heroes, others []book.Entry
	for _, f := range t.Cast.All {
		if !f.Hero && !named[f] {
			continue
		}
		who := Persons{I: Party{{Figure: f}}}
		about, _ := english.ThirdPerson(english.SpelledOut(english.Tidy(f.About), t.Cast.Names), t.Within(who, false))
		if noun, ok := english.NounPhrase(about, t.Setting()); ok && !english.HasDeterminer(about) {
			about = noun
		} else if clause, ok := english.Relative(about); ok {
			about = "one " + clause
		}
		facts := []string{english.Sentence(about), english.Sentence(f.Trait)}
		if f.Size > 1 {
			facts = slices.Insert(facts, 0, english.Sentence(english.Number(f.Size)+" of them"))
		}
		facts = append(facts, english.Sentence(f.role.Calling))
		wants := "Wants "
		if f.Plural {
			wants = "They want "
		}
		_, isSure := english.Aim(f.Wants)
		if aim, ok := t.Fitted(f.Wants, who, AsAim); ok && (isSure || strings.Contains(f.Wants, " ")) {
			facts = append(facts, english.Sentence(wants+"to "+aim))
		} else if thing, ok := t.Fitted(f.Wants, who, AsThing); ok {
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
		e := book.Entry{Name: english.SentenceCase(name), Text: strings.Join(strings.Fields(strings.Join(facts, " ")), " "), Events: []uint64{f.Made}}
		if f.isOfParty() {
			heroes = append(heroes, e)
		} else if !slices.ContainsFunc(others, func(other book.Entry) bool { return other.Name == e.Name && other.Text == e.Text }) {
			others = append(others, e)
		}
	}
	return append(heroes, others...)
}

func (t Teller) mapKey() book.Map {
	made := map[string]uint64{}
	for _, e := range t.Entries {
		switch e.Data.(type) {
		case *events.PolePlaced, *events.PlaceMarked:
			made[e.ID] = e.Seq
		}
	}
	mark := func(id, name, text string, at events.Point) book.Mark {
		return book.Mark{Entry: book.Entry{Name: english.SentenceCase(name), Text: text, Events: []uint64{made[id]}}, X: at.X, Y: at.Y}
	}
	var key book.Map
	for _, pole := range t.State.Map.Poles {
		text := "A pole of the world, " + bearing(pole.Point) + "."
		if hero := t.Cast.ByID[pole.Hero]; hero != nil {
			text = english.SentenceCase(english.Possessive(hero.short, false)) + " pole, " + bearing(pole.Point) + "."
		}
		key.Poles = append(key.Poles, mark(pole.ID, pole.Trait, text, pole.Point))
	}
	for _, place := range t.State.Map.Places {
		where := bearing(place.Point)
		if pole, near := t.nearestPole(place.Point); place.Unsited {
			where = ""
		} else if near {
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

package story

import (
	"cmp"
	"math"
	"slices"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay/internal/english"
)

func (t Teller) tellScene(b *Beat) []*Line {
	switch data := b.Data.(type) {
	case *events.SceneFramed:
		return t.tellFraming(b, data)
	case *events.SceneResumed:
		return []*Line{Say("resume", b.Seq).Who("hero", b.Present)}
	case *events.SceneEnded:
		return []*Line{Quote(data.Text, b.Seq, ByAll(b))}
	case *events.CampaignClosed:
		return []*Line{Quote(data.Text, b.Seq, ByAll(b))}
	case *events.SceneCut:
		l := Quote(data.Text, b.Seq, ByAll(b))
		l.Form = Interlude
		return []*Line{l}
	case *events.SceneEntered:
		// Whoever enters only by being named in a command is told of there.
		if data.Text != "" || b.First == b.Last {
			return t.movement(b, "enter", data.Character, data.Text)
		}
	case *events.SceneLeft:
		if data.Text != "" || b.First == b.Last {
			return t.movement(b, "leave", data.Character, data.Text)
		}
	}
	return nil
}

// passOver is for a scene that is over and has only a title, lest one heading stand on another.
func passOver(s *scene) []*Line {
	if !s.isFramed() || s.title == "" {
		return nil
	}
	for _, b := range s.beats {
		switch b.Data.(type) {
		case *events.SceneEnded, *events.SceneSuspended:
			l := Say("untold", b.Seq)
			l.beat, l.Minor = b, true
			return []*Line{l}
		}
	}
	return nil
}

// movement is the narrator's word that someone comes or goes, unless the table's own words say it.
func (t Teller) movement(b *Beat, moment, id, text string) []*Line {
	who := t.Cast.Party(id)
	own := Quote(text, b.Seq, By(who, b))
	own.Acts = !b.IsDead(who[0].Figure) || moment == "return"
	if !own.Acts || IsAbout(text, who) {
		return []*Line{own}
	}
	return []*Line{Say(moment, b.Seq).Who("who", who), own}
}

// IsAbout reports whether text, told as someone's act, will name them.
func IsAbout(text string, who Party) bool {
	return text != "" && (who.IsNamedIn(text) || english.IsFirstPerson(text) || english.Predicate(text) || english.IsDeed(text))
}

func (t Teller) tellFraming(b *Beat, framed *events.SceneFramed) []*Line {
	var lines []*Line
	where := t.placeName(framed)
	place, onMap := t.State.Map.FindPlace(framed.Place)
	if where != "" && !b.stays {
		lines = t.tellPlace(b, where, place, framed.Title+"\n"+framed.Text)
	}
	if onMap && !b.revisit {
		lines = append(lines, t.tellPole(b, place))
	}
	text := Quote(framed.Text, b.Seq, ByAll(b))
	lines = append(lines, text)
	switch {
	case framed.Goal == "":
	case len(b.Present) == 0 && !english.IsQuestion(framed.Goal):
		lines = append(lines, t.Fit(Say("goal", b.Seq), framed.Goal, Persons{}, AsAim, AsThing))
	default:
		lines = append(lines, t.Purpose(Say("goal", b.Seq).Who("hero", b.Present), framed.Goal, Persons{I: Alone(b.Present), We: b.Present, You: b.Present}))
	}
	return lines
}

func Alone(p Party) Party {
	if len(p) == 1 {
		return p
	}
	return nil
}

// Purpose tells a goal or an intent: which needs l's frame lest it be read as done. A question needs none.
func (t Teller) Purpose(l *Line, text string, who Persons) *Line {
	if english.IsQuestion(text) {
		return Quote(t.Asked(text), l.At, who)
	}
	if l.Moment == "aim" {
		return t.Fit(l, text, who, asIntent, AsThing)
	}
	return t.Fit(l, text, who, AsAim, AsThing)
}

func (t Teller) Asked(text string) string {
	if t.Tense == english.Past && english.IsQuestion(text) {
		return english.InPast(text)
	}
	return text
}

func (t Teller) tellPlace(b *Beat, where string, place projections.Place, text string) []*Line {
	about := place.About
	if b.revisit {
		about = ""
	}
	name, isName := english.Place(where)
	if about == "" && english.Mentions(text, english.Bare(cmp.Or(name, where))) {
		return nil
	}
	if !isName {
		return []*Line{Quote(where, b.Seq, ByAll(b)), Quote(about, b.Seq, Persons{})}
	}
	l := Say("place", b.Seq).Must("place", name).When("again", b.revisit).When("opening", b.opens)
	l.Minor = about == ""
	if apposed, ok := english.Apposition(about); ok {
		return []*Line{l.Must("about", apposed)}
	}
	if english.IsOneSentence(about) && !StandsAlone(about) {
		return []*Line{t.Fit(l, about, Persons{})}
	}
	return []*Line{l, Quote(about, b.Seq, Persons{})}
}

// Distances on a map that is 100 wide.
const (
	nearPole = 20
	farPole  = 75
)

func distance(a, b events.Point) float64 { return math.Hypot(a.X-b.X, a.Y-b.Y) }

func (t Teller) nearestPole(to events.Point) (projections.Pole, bool) {
	if len(t.State.Map.Poles) == 0 {
		return projections.Pole{}, false
	}
	nearest := slices.MinFunc(t.State.Map.Poles, func(a, b projections.Pole) int {
		return int(100 * (distance(a.Point, to) - distance(b.Point, to)))
	})
	return nearest, distance(nearest.Point, to) <= nearPole
}

func (t Teller) tellPole(b *Beat, place projections.Place) *Line {
	tell := func(pole projections.Pole, how string) *Line {
		trait, _ := english.Trait(pole.Trait)
		l := Say("pole", b.Seq).Must("trait", trait).When(how, true).Colour()
		if hero := t.Cast.ByID[pole.Hero]; hero != nil && b.Present.Has(hero) {
			l.Who("hero", Party{{Figure: hero}})
		}
		return l
	}
	if pole, near := t.nearestPole(place.Point); place.Unsited {
		return nil
	} else if near {
		return tell(pole, "near")
	}
	for _, pole := range t.State.Map.Poles {
		if distance(pole.Point, place.Point) >= farPole && b.Present.Has(t.Cast.ByID[pole.Hero]) {
			return tell(pole, "far")
		}
	}
	return nil
}

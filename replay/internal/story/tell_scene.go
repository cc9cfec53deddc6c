package story

import (
	"cmp"
	"math"
	"slices"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay/internal/english"
)

func (t teller) tellScene(b *beat) []*line {
	switch data := b.Data.(type) {
	case *events.SceneFramed:
		return t.tellFraming(b, data)
	case *events.SceneResumed:
		return []*line{say("resume", b.Seq).who("hero", b.present)}
	case *events.SceneEnded:
		return []*line{quote(data.Text, b.Seq, byAll(b))}
	case *events.CampaignClosed:
		return []*line{quote(data.Text, b.Seq, byAll(b))}
	case *events.SceneCut:
		l := quote(data.Text, b.Seq, byAll(b))
		l.form = interlude
		return []*line{l}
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
func passOver(s *scene) []*line {
	if !s.isFramed() || s.title == "" {
		return nil
	}
	for _, b := range s.beats {
		switch b.Data.(type) {
		case *events.SceneEnded, *events.SceneSuspended:
			l := say("untold", b.Seq)
			l.beat, l.minor = b, true
			return []*line{l}
		}
	}
	return nil
}

// movement is the narrator's word that someone comes or goes, unless the table's own words say it.
func (t teller) movement(b *beat, moment, id, text string) []*line {
	who := t.cast.party(id)
	own := quote(text, b.Seq, by(who, b))
	own.acts = !b.dead[who[0].figure] || moment == "return"
	if !own.acts || isAbout(text, who) {
		return []*line{own}
	}
	return []*line{say(moment, b.Seq).who("who", who), own}
}

// isAbout reports whether text, told as someone's act, will name them.
func isAbout(text string, who party) bool {
	return text != "" && (who.isNamedIn(text) || english.IsFirstPerson(text) || english.Predicate(text) || english.IsDeed(text))
}

func (t teller) tellFraming(b *beat, framed *events.SceneFramed) []*line {
	var lines []*line
	d, where := t.drama[b], t.placeName(framed)
	place, onMap := t.state.Map.FindPlace(framed.Place)
	if where != "" && !d.stays {
		lines = t.tellPlace(b, where, place, framed.Title+"\n"+framed.Text)
	}
	if onMap && !d.revisit {
		lines = append(lines, t.tellPole(b, place))
	}
	text := quote(framed.Text, b.Seq, byAll(b))
	lines = append(lines, text)
	switch {
	case framed.Goal == "":
	case len(b.present) == 0 && !english.IsQuestion(framed.Goal):
		lines = append(lines, t.fit(say("goal", b.Seq), framed.Goal, persons{}, asAim, asThing))
	default:
		lines = append(lines, t.purpose(say("goal", b.Seq).who("hero", b.present), framed.Goal, persons{i: alone(b.present), we: b.present, you: b.present}))
	}
	return lines
}

func alone(p party) party {
	if len(p) == 1 {
		return p
	}
	return nil
}

// purpose tells a goal or an intent: which needs l's frame lest it be read as done. A question needs none.
func (t teller) purpose(l *line, text string, who persons) *line {
	if english.IsQuestion(text) {
		return quote(t.asked(text), l.at, who)
	}
	if l.moment == "aim" {
		return t.fit(l, text, who, asIntent, asThing)
	}
	return t.fit(l, text, who, asAim, asThing)
}

func (t teller) asked(text string) string {
	if t.tense == english.Past && english.IsQuestion(text) {
		return english.InPast(text)
	}
	return text
}

func (t teller) tellPlace(b *beat, where string, place projections.Place, text string) []*line {
	d := t.drama[b]
	about := place.About
	if d.revisit {
		about = ""
	}
	name, isName := english.Place(where)
	if about == "" && english.Mentions(text, english.Bare(cmp.Or(name, where))) {
		return nil
	}
	if !isName {
		return []*line{quote(where, b.Seq, byAll(b)), quote(about, b.Seq, persons{})}
	}
	l := say("place", b.Seq).must("place", name).when("again", d.revisit).when("opening", d.opens)
	l.minor = about == ""
	if apposed, ok := english.Apposition(about); ok {
		return []*line{l.must("about", apposed)}
	}
	if english.IsOneSentence(about) && !standsAlone(about) {
		return []*line{t.fit(l, about, persons{})}
	}
	return []*line{l, quote(about, b.Seq, persons{})}
}

// Distances on a map that is 100 wide.
const (
	nearPole = 20
	farPole  = 75
)

func distance(a, b events.Point) float64 { return math.Hypot(a.X-b.X, a.Y-b.Y) }

func (t teller) nearestPole(to events.Point) (projections.Pole, bool) {
	if len(t.state.Map.Poles) == 0 {
		return projections.Pole{}, false
	}
	nearest := slices.MinFunc(t.state.Map.Poles, func(a, b projections.Pole) int {
		return int(100 * (distance(a.Point, to) - distance(b.Point, to)))
	})
	return nearest, distance(nearest.Point, to) <= nearPole
}

func (t teller) tellPole(b *beat, place projections.Place) *line {
	tell := func(pole projections.Pole, how string) *line {
		trait, _ := english.Trait(pole.Trait)
		l := say("pole", b.Seq).must("trait", trait).when(how, true).colour()
		if hero := t.cast.byID[pole.Hero]; hero != nil && b.present.has(hero) {
			l.who("hero", party{{figure: hero}})
		}
		return l
	}
	if pole, near := t.nearestPole(place.Point); near {
		return tell(pole, "near")
	}
	for _, pole := range t.state.Map.Poles {
		if distance(pole.Point, place.Point) >= farPole && b.present.has(t.cast.byID[pole.Hero]) {
			return tell(pole, "far")
		}
	}
	return nil
}

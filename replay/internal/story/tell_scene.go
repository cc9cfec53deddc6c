package story

import (
	"math"
	"slices"
	"strings"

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

// movement is the narrator's word that someone comes or goes, unless the table's own words say it.
func (t Teller) movement(b *Beat, moment, id, text string) []*Line {
	who := t.Cast.Party(id)
	own := Quote(text, b.Seq, By(who, b))
	own.Acts = !b.IsDead(who[0].Figure) || moment == "return"
	if first, isDeed := t.Headless(text); !own.Acts || isDeed || IsAbout(text, who) || moment == "retire" && first.IsNature() {
		return []*Line{own}
	}
	return []*Line{Say(moment, b.Seq).Who("who", who), own}
}

// IsTold reports whether text, told as someone's act, makes a sentence about them.
func (t Teller) IsTold(text string, who Party) bool {
	_, isDeed := t.Headless(text)
	return isDeed || IsAbout(text, who)
}

// Headless returns the first words of text, if they are a deed that lacks only its subject.
func (t Teller) Headless(text string) (english.Piece, bool) {
	setting := t.Setting()
	setting.Acts = true
	if pieces := english.Mend(english.Tidy(text), setting); len(pieces) > 0 {
		if pieces[0].Kind == english.Adjunct && english.IsOngoing(text) {
			return pieces[0].AsState()
		}
		return pieces[0], pieces[0].Kind == english.Headless
	}
	return english.Piece{}, false
}

// IsAbout reports whether text, told as someone's act, will name them.
func IsAbout(text string, who Party) bool {
	return text != "" && (who.IsNamedIn(text) || english.IsFirstPerson(text) || english.Predicate(text) || english.IsDeed(text))
}

// tellFraming opens a scene on the table's own words, and adds only what they leave out.
func (t Teller) tellFraming(b *Beat, framed *events.SceneFramed) []*Line {
	where, text := b.Place(), english.Tidy(framed.Text)
	var lines []*Line
	// "Wine shop in Karsh" says where the heroes are.
	if first, rest := english.FirstPhrase(text); !t.isProse && (t.isJotted || !english.LooksWhole(text)) && len(ByAll(b).We) > 0 &&
		!english.Overlaps("meanwhile elsewhere", framed.Title+" "+text) {
		if at, ok := english.Whereabouts(first, t.Setting()); ok {
			text = strings.TrimSuffix("we are "+at+". "+rest, ". ")
		}
	}
	own := Quote(text, b.Seq, ByAll(b))
	own.Describes, own.opensScene = true, true
	lines = t.introducing(b, own)
	place, _ := t.State.Map.FindPlace(framed.Place)
	isNamed := where == "" || framed.Title != "" && framed.Text != "" || english.Overlaps(where, framed.Title+" "+framed.Text)
	about, fits := t.Fitted(place.About, Persons{}, Fitting{Fit: english.Apposition, mend: english.NounPhrase})
	switch l := Say("place", b.Seq).Must("place", where); {
	case where == "" && framed.Where != "" && !b.stays:
		lines = append(lines, Quote(framed.Where, b.Seq, ByAll(b)))
	case b.stays, isNamed && (b.revisit || place.About == ""):
	case b.revisit || place.About == "":
		l.With("at", english.At(where)).Who("hero", b.Present).When("again", b.revisit).Minor = true
		l.Needs = []string{"at"}
		lines = append(lines, l)
	case fits && english.Mentions(own.Text, english.Bare(where)) && (t.isJotted || !english.LooksWhole(own.Text)):
		own.introductions = append(own.introductions, introduction{place.ID, about})
	case fits && (!t.isJotted || english.NamesSomewhere(about)):
		lines = append(lines, l.Must("about", about))
	case english.LooksWhole(place.About) || english.IsClause(place.About):
		lines = append(lines, l.Must("words", english.Lower(english.Unstopped(english.Tidy(place.About)))))
	}
	if framed.Goal != "" && !english.Repeats(framed.Goal, framed.Text) {
		goal := t.Purpose(Say("goal", b.Seq).Who("hero", b.Present), framed.Goal, Persons{I: Alone(b.Present), We: b.Present, You: b.Present})
		lines = append(lines, goal)
	}
	return lines
}

// Place returns that of a beat's scene as it can stand in a sentence, or "".
func (b *Beat) Place() string { return english.PlaceName(b.where) }

// Purpose tells a goal or a want: which needs l's frame lest it be read as done. A question needs none.
func (t Teller) Purpose(l *Line, text string, who Persons) *Line {
	if english.IsQuestion(text) {
		return Quote(t.Asked(text), l.At, who)
	}
	if _, isSure := english.Aim(text); !isSure && !strings.Contains(text, " ") {
		return t.Fit(l, text, who, AsThing, AsAim)
	}
	return t.Fit(l, text, who, AsAim, AsThing)
}

func Alone(p Party) Party {
	if len(p) == 1 {
		return p
	}
	return nil
}

func (t Teller) Asked(text string) string {
	if t.Tense == english.Past && english.IsQuestion(text) {
		return english.InPast(text)
	}
	return text
}

// nearPole is a distance on a map that is 100 wide.
const nearPole = 20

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

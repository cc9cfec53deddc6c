package story

import (
	"cmp"
	"math"
	"slices"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay/internal/english"
)

// A teller decides what is said of each beat.
type teller struct {
	record
	cast  troupe
	drama map[*beat]*drama
	tense english.Tense
}

// tell returns a beat's lines. Before is the last beat in the scene that had any, or nil.
func (t teller) tell(b, before *beat) []*line {
	var lines []*line
	switch {
	case b.conflict != nil:
		lines = t.tellConflict(b)
	case isPantryAction(b.entry):
		lines = t.tellPantry(b)
	default:
		lines = slices.Concat(t.debut(b), t.tellEntry(b, before), t.tellScene(b), t.tellCharacter(b))
	}
	lines = said(lines)
	for _, l := range lines {
		l.beat = b
	}
	return lines
}

// byAll is for the GM's words to everyone present.
func byAll(b *beat) persons { return persons{we: b.present, you: b.present} }

// by is for the words of one character's player.
func by(who party, b *beat) persons {
	if len(who) == 1 && who[0].hero && b.present.has(who[0].figure) && len(b.present) > 1 {
		return persons{i: who, we: b.present}
	}
	if len(who) == 1 && !who[0].hero && len(b.present) == 1 {
		return persons{i: who, you: b.present}
	}
	return persons{i: who}
}

func (t teller) tellEntry(b, before *beat) []*line {
	switch data := b.Data.(type) {
	case *events.Narrated:
		return []*line{t.narration(b, before, data)}
	case *events.Said:
		who := t.cast.speaker(data.Speaker)
		if len(who) == 0 || english.HasOwnTag(data.Text) || t.isMoveInChat(b, who, data.Text) {
			return []*line{t.narration(b, before, &events.Narrated{Text: data.Text, Speaker: data.Speaker})}
		}
		l := say("speech", b.Seq).who("who", who).when("dead", b.dead[who[0].figure])
		l.form, l.text, l.actor = spoken, english.Utterance(english.Tidy(data.Text)), who[0].figure
		return []*line{l}
	case *events.DiceRolled:
		return []*line{t.attempt(b, data), t.footnote(b.entry)}
	case *events.CounterSet, *events.NoteAdded, *events.TokenTaken, *events.SheetCorrected, *events.RulesChanged:
		return []*line{t.footnote(b.entry)}
	}
	return nil
}

// isMoveInChat spots an action in an imported log, which has only one kind of message for deeds and words.
func (t teller) isMoveInChat(b *beat, who party, text string) bool {
	if b.Source == "" || !english.DeclaresAction(text) {
		return false
	}
	_, sure := english.ThirdPerson(text, t.within(by(who, b), false))
	return sure
}

func (t teller) narration(b, before *beat, data *events.Narrated) *line {
	who := t.cast.speaker(data.Speaker)
	if len(who) == 0 && english.IsFirstPerson(data.Text) {
		who = t.playedBy(b)
	}
	if len(who) > 0 {
		l := quote(data.Text, b.Seq, by(who, b))
		l.actor, l.acts = who[0].figure, !b.dead[who[0].figure]
		return l
	}
	// Straight after one hero's turn, "you" may be that hero or all of them.
	if len(b.present) > 1 && before != nil && !addressesAll(before) {
		return quote(data.Text, b.Seq, persons{we: b.present})
	}
	return quote(data.Text, b.Seq, byAll(b))
}

func addressesAll(b *beat) bool {
	switch data := b.Data.(type) {
	case *events.SceneFramed, *events.SceneCut, *events.SceneResumed, *events.TimePassed, *events.FightStarted:
		return true
	case *events.Narrated:
		return data.Speaker == events.Speaker{} && !english.Mentions(data.Text, "you")
	}
	return b.conflict != nil && len(b.conflict.Heroes) == len(b.present)
}

// playedBy returns the one living character that the entry's author holds, if there is just one.
func (t teller) playedBy(b *beat) party {
	var held party
	for _, f := range t.cast.all {
		if f.Seat != "" && f.Seat == b.Seat && f.made < b.Seq && !b.dead[f] {
			held = append(held, share{figure: f})
		}
	}
	if len(held) > 1 {
		return nil
	}
	return held
}

// attempt tells what a free roll was for. Only the table knows how it came out.
func (t teller) attempt(b *beat, roll *events.DiceRolled) *line {
	who := t.cast.speaker(roll.Speaker)
	if len(who) == 0 || b.dead[who[0].figure] || !english.IsDeed(roll.For) {
		return nil
	}
	aim, ok := t.fitted(roll.For, by(who, b), asAim)
	if !ok {
		return nil
	}
	l := say("attempt", b.Seq).who("hero", who).must("aim", aim)
	l.actor = who[0].figure
	return l
}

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
		lines = t.tellPlace(b, where, place, framed.Text)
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
		trait, ok := english.Trait(pole.Trait)
		if !ok {
			return nil
		}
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

func (t teller) tellCharacter(b *beat) []*line {
	if made := t.cast.byID[b.ID]; made != nil && made.hero {
		// One who is made only by speaking needs no other entrance.
		if _, met := b.Data.(*events.CharacterMet); made.opens || met {
			return nil
		}
		return t.introduce(say("newcomer", b.Seq), made)
	}
	switch data := b.Data.(type) {
	case *events.CharacterDied:
		return t.tellDeath(b, b.entry, t.cast.party(data.Character), data.Text)
	case *events.CharacterRetired:
		return t.movement(b, "retire", data.Character, data.Text)
	case *events.CharacterReturned:
		return t.movement(b, "return", data.Character, data.Text)
	case *events.InjuryTaken:
		return []*line{t.wound(b.entry, data, nil).when("aside", true)}
	case *events.BonusGained:
		return []*line{t.footnote(b.entry)}
	}
	return nil
}

// debut says who someone is as they first speak or act.
func (t teller) debut(b *beat) []*line {
	if f := t.drama[b].debut; f != nil {
		lines := t.introduce(say("stranger", b.Seq).citing(f.made), f)
		for _, l := range lines {
			l.actor = f
		}
		return lines
	}
	return nil
}

// introduce puts what is known of someone into l, or after it.
func (t teller) introduce(l *line, f *figure) []*line {
	who := party{{figure: f}}
	l.who("who", who)
	if about, ok := t.fitted(f.about, persons{i: who}, fitting{"about", english.Apposition}); ok {
		return []*line{l.must("about", about)}
	}
	if about, ok := english.Relative(f.about); ok {
		return []*line{l.must("about", about).when("relative", true)}
	}
	if english.IsOneSentence(f.about) && !standsAlone(f.about) && !english.Predicate(f.about) && l.moment != "opening" && l.moment != "introduce" {
		return []*line{t.fit(l, f.about, persons{i: who})}
	}
	about := quote(f.about, l.at, persons{i: who})
	about.acts = english.Predicate(f.about)
	return []*line{l, about}
}

func (t teller) tellDeath(b *beat, e *entry, who party, text string) []*line {
	death := say("death", e.Seq).who("who", who)
	own := quote(text, e.Seq, by(who, b))
	own.acts = english.Predicate(text) && !english.IsPassive(text)
	switch {
	case text == "":
		return []*line{death}
	case !own.acts && !standsAlone(text):
		return []*line{t.fit(death, text, persons{i: who})}
	case isAbout(text, who) && english.TellsDeath(text):
		return []*line{own}
	}
	return []*line{own, death}
}

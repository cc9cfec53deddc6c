package story

import (
	"slices"
	"strings"

	"github.com/skald-journal/skald/events"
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
		if len(who) == 0 {
			return []*line{quote(data.Text, b.Seq, persons{})}
		}
		if english.HasOwnTag(data.Text) || t.isMoveInChat(b, who, data.Text) {
			return []*line{act(b, who, data.Text)}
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
	// An imported entry names its sender, who acts only in an emote.
	if b.Source != "" && !isEmote(who, data.Text) {
		return quote(data.Text, b.Seq, persons{})
	}
	if len(who) == 0 && english.IsFirstPerson(data.Text) {
		who = t.playedBy(b)
	}
	if len(who) > 0 {
		return act(b, who, data.Text)
	}
	// Straight after one hero's turn, "you" may be that hero or all of them.
	if len(b.present) > 1 && before != nil && !addressesAll(before) {
		return quote(data.Text, b.Seq, persons{we: b.present})
	}
	return quote(data.Text, b.Seq, byAll(b))
}

func isEmote(who party, text string) bool {
	return len(who) > 0 && strings.HasPrefix(text, who[0].Name)
}

func act(b *beat, who party, text string) *line {
	l := quote(text, b.Seq, by(who, b))
	l.actor, l.acts = who[0].figure, !b.dead[who[0].figure]
	return l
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

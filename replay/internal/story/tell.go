package story

import (
	"slices"
	"strings"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/replay/internal/encounters"
	"github.com/skald-journal/skald/replay/internal/english"
)

// A Teller decides what is said of each beat.
type Teller struct {
	Record
	Cast  Troupe
	Tense english.Tense
	// errands are those of the chapter in hand, each of which is asked about several times.
	errands           map[string]english.Errand
	isProse, isJotted bool
}

// tell returns a beat's lines. Before is the last beat in the scene that had any, or nil.
func (t Teller) tell(b, before *Beat) []*Line {
	var lines []*Line
	if b.Action != nil {
		lines = b.Action.Tell(t, b)
	} else {
		lines = slices.Concat(t.debut(b), t.tellEntry(b, before), t.tellScene(b), t.tellLate(b), t.tellThread(b), t.tellCharacter(b), t.tellForGames(b))
	}
	lines = Sayable(lines)
	for _, l := range lines {
		l.beat = b
	}
	return lines
}

// ByAll is for the GM's words to everyone present.
func ByAll(b *Beat) Persons { return Persons{We: b.Present, You: b.Present} }

// By is for the words of one character's player.
func By(who Party, b *Beat) Persons {
	if len(who) == 1 && b.Present.Has(who[0].Figure) && len(b.Present) > 1 {
		return Persons{I: who, We: b.Present}
	}
	if len(who) == 1 && !who[0].leads() && len(b.Present) == 1 {
		return Persons{I: who, You: b.Present}
	}
	return Persons{I: who}
}

// TellEntry tells a beat's own entry, for a found action that begins with it.
func (t Teller) TellEntry(b *Beat) []*Line { return t.tellEntry(b, nil) }

func (t Teller) tellEntry(b, before *Beat) []*Line {
	if b.OOC {
		return nil
	}
	switch data := b.Data.(type) {
	case *events.Narrated:
		if data.Written != nil {
			return []*Line{asWritten(b, data)}
		}
		return t.introducing(b, t.narration(b, before, data))
	case *events.Said:
		who := t.Cast.speaker(data.Speaker)
		if len(who) == 0 {
			return []*Line{Quote(data.Text, b.Seq, Persons{})}
		}
		if english.HasOwnTag(data.Text) || t.isMoveInChat(b, who, data.Text) {
			return []*Line{act(b, who, data.Text)}
		}
		l := Say("speech", b.Seq).Who("who", who).When("dead", b.IsDead(who[0].Figure))
		l.Form, l.Text, l.actor = Spoken, english.Utterance(english.Speech(english.Tidy(data.Text), t.Cast.Names)), who[0].Figure
		if about := t.tagged(b); about != "" {
			l.Must("about", about).Citing(who[0].Made)
		}
		return []*Line{l}
	case *events.DiceRolled:
		return []*Line{t.attempt(b, data), t.CorrectedOutcome(b.Entry, b), t.Footnote(b.Entry)}
	case *events.NoteAdded, *events.SheetCorrected:
		return []*Line{t.Footnote(b.Entry)}
	}
	return nil
}

// CorrectedOutcome is the GM's words for how a corrected roll came out, or nil.
func (t Teller) CorrectedOutcome(roll *Entry, b *Beat) *Line {
	for _, note := range slices.Backward(roll.Notes) {
		if mended := t.Find(note.Seq); mended != nil {
			note = mended.Event
		}
		if fix, corrects := note.Data.(*events.RollCorrected); corrects && fix.Text != "" {
			return Quote(fix.Text, roll.Seq, ByAll(b)).Citing(note.Seq)
		}
	}
	return nil
}

// isMoveInChat spots an action in an imported log, which has only one kind of message for deeds and words.
func (t Teller) isMoveInChat(b *Beat, who Party, text string) bool {
	if b.Source == "" || !english.DeclaresAction(text) {
		return false
	}
	_, sure := english.ThirdPerson(text, t.Within(By(who, b), false))
	return sure
}

func (t Teller) narration(b, before *Beat, data *events.Narrated) *Line {
	if encounters.IsByPost(b.Event) {
		return t.post(b, data)
	}
	who := t.Cast.speaker(data.Speaker)
	if b.entrant != nil && t.isJotted && !b.entrant.Plural {
		return Quote(t.Naming(data.Text, Party{{Figure: b.entrant}}), b.Seq, Persons{We: b.Present})
	}
	// An imported entry names its sender, who acts only in an emote.
	if b.Source != "" && !isEmote(who, data.Text) {
		return Quote(data.Text, b.Seq, Persons{})
	}
	if len(who) == 0 && english.IsFirstPerson(data.Text) {
		who = t.playedBy(b)
	}
	if len(who) > 0 {
		return act(b, who, data.Text)
	}
	// Straight after one hero's turn, "you" may be that hero or all of them.
	if len(b.Present) > 1 && before != nil && !addressesAll(before) {
		return Quote(data.Text, b.Seq, Persons{We: b.Present})
	}
	return Quote(data.Text, b.Seq, ByAll(b))
}

func isEmote(who Party, text string) bool {
	return len(who) > 0 && strings.HasPrefix(text, who[0].Name)
}

func act(b *Beat, who Party, text string) *Line {
	l := Quote(text, b.Seq, By(who, b))
	l.actor, l.Acts = who[0].Figure, !b.IsDead(who[0].Figure)
	return l
}

func addressesAll(b *Beat) bool {
	switch data := b.Data.(type) {
	case *events.SceneFramed, *events.SceneCut, *events.SceneResumed:
		return true
	case *events.Narrated:
		return data.Speaker == events.Speaker{} && !english.Mentions(data.Text, "you")
	}
	return b.shape().ToAll
}

// playedBy returns the one living character that the entry's author holds, if there is just one.
func (t Teller) playedBy(b *Beat) Party {
	var held Party
	for _, f := range t.Cast.All {
		if f.Seat != "" && f.Seat == b.Seat && f.Made < b.Seq && !b.IsDead(f) {
			held = append(held, Share{Figure: f})
		}
	}
	if len(held) > 1 {
		return nil
	}
	return held
}

// attempt tells what a free roll was for. Only the table knows how it came out.
func (t Teller) attempt(b *Beat, roll *events.DiceRolled) *Line {
	who := t.Cast.speaker(roll.Speaker)
	if len(who) == 0 || b.IsDead(who[0].Figure) || !encounters.IsAttempt(b.Entry) {
		return nil
	}
	label := encounters.WithoutScore(roll.For)
	aim, ok := t.Fitted(english.WithObject(label, b.Place()), By(who, b), AsAim)
	// "Stealth" and "Fire Bolt" are names on a sheet, whatever else they may be.
	if _, isSure := english.Aim(label); !ok || !isSure && label == english.SentenceCase(label) {
		return nil
	}
	l := Say("attempt", b.Seq).Who("hero", who).Must("aim", aim)
	l.actor = who[0].Figure
	return l
}

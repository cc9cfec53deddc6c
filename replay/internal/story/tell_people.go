package story

import (
	"strings"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/replay/internal/english"
)

func (t Teller) tellCharacter(b *Beat) []*Line {
	if made := t.Cast.ByID[b.ID]; made != nil && made.Hero {
		// One who is made only by speaking needs no other entrance.
		if _, met := b.Data.(*events.CharacterMet); made.opens || met {
			return nil
		}
		return t.Introduce(Say("newcomer", b.Seq), made)
	}
	switch data := b.Data.(type) {
	case *events.CharacterDied:
		return t.TellDeath(b, b.Entry, t.Cast.Party(data.Character), data.Text)
	case *events.CharacterRetired:
		return t.movement(b, "retire", data.Character, data.Text)
	case *events.CharacterReturned:
		return t.movement(b, "return", data.Character, data.Text)
	}
	return nil
}

// debut says who someone is as they first speak or act.
func (t Teller) debut(b *Beat) []*Line {
	if f := b.debut; f != nil {
		lines := t.Introduce(Say("stranger", b.Seq).Citing(f.Made), f)
		for _, l := range lines {
			l.actor = f
		}
		return lines
	}
	return nil
}

// Introduce puts what is known of someone into l, or after it.
func (t Teller) Introduce(l *Line, f *Figure) []*Line {
	who := Party{{Figure: f}}
	l.Who("who", who)
	if about, ok := t.Fitted(f.About, Persons{I: who}, Fitting{"about", english.Apposition}); ok {
		return []*Line{l.Must("about", about)}
	}
	if about, ok := english.Relative(f.About); ok {
		return []*Line{l.Must("about", about).When("relative", true)}
	}
	if english.IsOneSentence(f.About) && !StandsAlone(f.About) && !english.Predicate(f.About) && l.Moment != "opening" && l.Moment != "introduce" {
		return []*Line{t.Fit(l, f.About, Persons{I: who})}
	}
	about := Quote(f.About, l.At, Persons{I: who})
	about.Acts = english.Predicate(f.About) || strings.HasPrefix(strings.ToLower(f.About), f.pronouns.They+" ") && f.pronouns.They != "they"
	return []*Line{l, about}
}

func (t Teller) TellDeath(b *Beat, e *Entry, who Party, text string) []*Line {
	death := Say("death", e.Seq).Who("who", who)
	own := Quote(text, e.Seq, By(who, b))
	own.Acts = english.Predicate(text) && !english.IsPassive(text)
	switch {
	case text == "":
		return []*Line{death}
	case !own.Acts && !StandsAlone(text) && !who.IsNamedIn(text):
		return []*Line{t.Fit(death, text, Persons{I: who})}
	case IsAbout(text, who) && english.TellsDeath(text):
		return []*Line{own}
	}
	return []*Line{own, death}
}

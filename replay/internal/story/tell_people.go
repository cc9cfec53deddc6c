package story

import (
	"strings"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/replay/internal/english"
)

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
	if about, ok := t.fitted(f.About, persons{i: who}, fitting{"about", english.Apposition}); ok {
		return []*line{l.must("about", about)}
	}
	if about, ok := english.Relative(f.About); ok {
		return []*line{l.must("about", about).when("relative", true)}
	}
	if english.IsOneSentence(f.About) && !standsAlone(f.About) && !english.Predicate(f.About) && l.moment != "opening" && l.moment != "introduce" {
		return []*line{t.fit(l, f.About, persons{i: who})}
	}
	about := quote(f.About, l.at, persons{i: who})
	about.acts = english.Predicate(f.About) || strings.HasPrefix(strings.ToLower(f.About), f.pronouns.They+" ") && f.pronouns.They != "they"
	return []*line{l, about}
}

func (t teller) tellDeath(b *beat, e *entry, who party, text string) []*line {
	death := say("death", e.Seq).who("who", who)
	own := quote(text, e.Seq, by(who, b))
	own.acts = english.Predicate(text) && !english.IsPassive(text)
	switch {
	case text == "":
		return []*line{death}
	case !own.acts && !standsAlone(text) && !who.isNamedIn(text):
		return []*line{t.fit(death, text, persons{i: who})}
	case isAbout(text, who) && english.TellsDeath(text):
		return []*line{own}
	}
	return []*line{own, death}
}

package story

import (
	"slices"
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

// Befell tells a table's words for why a number changed, as far as they make sentences. What has no subject befell the character, if there is one.
func (t Teller) Befell(b *Beat, id, text string) *Line {
	if b.Source != "" {
		return nil
	}
	who := t.Cast.Party(id)
	if len(who) == 0 {
		l := Quote(text, b.Seq, ByAll(b)).Briefly()
		// "Blows a seal" may be what the engine does.
		l.Doer = func(words english.Piece, before Party) Party {
			if words.IsPersonal() {
				return Alone(before)
			}
			return nil
		}
		return l
	}
	l := Quote(t.namingSufferer(text, who), b.Seq, By(who, b)).Briefly()
	l.Undergoes, l.Doer = true, func(words english.Piece, _ Party) Party {
		// "Through the ribs" is where the blow went.
		if words.WasSupplied() && words.Verb == "go" {
			return nil
		}
		return who
	}
	return l
}

// Naming says who is meant by the "him" or "her" of some words that are known to be aimed at them.
func (t Teller) Naming(text string, who Party) string {
	pronouns, sure := who.Pronouns()
	if !sure || who[0].Count > 0 {
		return text
	}
	return english.Naming(text, pronouns, who.Called())
}

// namingSufferer is Naming, for a jotting of what another does to someone: "eel took him under".
func (t Teller) namingSufferer(text string, who Party) string {
	if !t.isJotted {
		return text
	}
	if first, _ := t.Headless(text); first.Kind != english.Whole || first.HasSubjectPronoun() {
		return text
	}
	return t.Naming(text, who)
}

// debut says who someone is as they first speak or act.
func (t Teller) debut(b *Beat) []*Line {
	if f := b.debut; f != nil && t.tagged(b) == "" {
		lines := t.Introduce(Say("stranger", b.Seq).Citing(f.Made), f)
		for _, l := range lines {
			l.actor = f
		}
		return lines
	}
	return nil
}

// longestAside is in bytes. A longer description gets a sentence of its own.
const longestAside = 64

// tagged returns what the tag of someone's first speech says of them, or "".
func (t Teller) tagged(b *Beat) string {
	said, speaks := b.Data.(*events.Said)
	if b.debut == nil || !speaks || b.OOC || english.HasOwnTag(said.Text) || t.isMoveInChat(b, Party{{Figure: b.debut}}, said.Text) {
		return ""
	}
	if about, fits := t.described(b.debut); fits && len(about) <= longestAside {
		return about
	}
	return ""
}

// portrait reads a description that was jotted, and not written out.
func (t Teller) portrait(f *Figure) (english.Portrait, bool) {
	if english.LooksWhole(f.About) && !t.isJotted {
		return english.Portrait{}, false
	}
	return english.PortraitOf(english.Tidy(f.About), t.Setting())
}

// described returns what is known of someone, as it can follow their name and a comma.
func (t Teller) described(f *Figure) (string, bool) {
	about, fits := t.Fitted(f.About, Persons{I: Party{{Figure: f}}}, Fitting{Fit: english.Apposition})
	if fits && english.HasDeterminer(f.About) && !t.isJotted {
		return about, true
	}
	if portrait, isJotted := t.portrait(f); isJotted {
		return portrait.Apposition(f.Plural), true
	}
	return about, fits
}

// introducing has l say who its strangers are as it names them. A finished sentence is left alone, and they follow it.
func (t Teller) introducing(b *Beat, l *Line) []*Line {
	lines := []*Line{l}
	for _, f := range b.mentioned {
		about, fits := t.described(f)
		isNamed := slices.ContainsFunc(t.Cast.Names.In(l.Text), func(m english.Mention) bool { return m.ID == f.ID && !m.Owns })
		switch {
		case english.Repeats(f.About, l.Text), t.isJotted && english.IsSomebody(f.About) && strings.Count(f.About, " ") < 3 && english.Mentions(l.Text, english.Head(f.About)):
		case fits && isNamed && len(about) <= longestAside && (t.isJotted || !english.LooksWhole(l.Text)):
			l.Citing(f.Made).introductions = append(l.introductions, introduction{f.ID, about})
		default:
			lines = append(lines, t.Introduce(Say("stranger", b.Seq).Citing(f.Made), f)...)
		}
	}
	return lines
}

// Introduce puts what is known of someone into l, or after it. What makes no sentence is left to the list of the cast.
func (t Teller) Introduce(l *Line, f *Figure) []*Line {
	who := Party{{Figure: f}}
	l.Who("who", who)
	portrait, isJotted := t.portrait(f)
	if about, ok := t.described(f); ok && (!isJotted || portrait.HasRole() || english.HasDeterminer(f.About)) && !strings.HasPrefix(about, "who ") {
		return []*Line{l.Must("about", about)}
	}
	if about, ok := english.Relative(f.About); ok {
		return []*Line{l.Must("about", about).When("relative", true)}
	}
	var about *Line
	switch {
	case isJotted:
		about = Say("portrait", l.At).Who("who", who).Citing(l.Cites...)
		about.Slots["deed"], about.Needs = Slot{Text: portrait.Predicate(f.Plural)}, []string{"deed"}
	case english.LooksWhole(f.About) || english.IsFirstPerson(f.About):
		about = Quote(f.About, l.At, Persons{I: who}).Citing(l.Cites...)
		about.Acts, about.Timeless, about.drops = true, true, true
	}
	if l.Moment == "stranger" && (isJotted || about == nil || IsAbout(f.About, who)) {
		return Sayable([]*Line{about})
	}
	return Sayable([]*Line{l, about})
}

func (t Teller) TellDeath(b *Beat, e *Entry, who Party, text string) []*Line {
	death := Say("death", e.Seq).Who("who", who)
	own := Quote(text, e.Seq, By(who, b))
	own.Acts, own.Undergoes = !english.IsPassive(text), true
	own.Text = t.namingSufferer(own.Text, who)
	state, isState := t.Fitted(text, Persons{I: who}, AsState)
	switch {
	case text == "":
		return []*Line{death}
	case isState:
		return []*Line{death.Must("words", state)}
	case english.TellsDeath(text) && t.IsTold(text, who):
		return []*Line{own}
	case t.IsTold(text, who) || english.StandsAlone(text) && !english.IsAdjunct(text):
		return []*Line{own, death}
	}
	return []*Line{death, own}
}

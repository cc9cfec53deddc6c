package story

import (
	"slices"
	"strings"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/replay/internal/english"
)

// A sentence is some of the table's words, with whoever the journal shows to be their subject.
type sentence struct {
	english.Piece
	// doer is that subject, if it is in the cast. Otherwise the piece's own Subject stands for it.
	doer Party
	// joint is set for words, such as "over the side", that end the sentence before.
	joint string
	// instead is the narrator's sentence for words such as "nothing".
	instead *Line
}

// A jotting is words that make no sentence. It comes after so many of its line's sentences.
type jotting struct {
	text  string
	after int
}

// An introduction says who or what a name is, where it is first mentioned.
type introduction struct{ id, about string }

// A mender goes through a scene's lines in order.
type mender struct {
	Teller
	// heard holds the scene's words so far.
	heard map[string]bool
	// subject is that of the last thing done, if it is in the cast. othersAct is set once one who is no hero has been a subject.
	subject   Party
	othersAct bool
	// isCrowded is set if the last sentence had someone else in it too, and hasRolled if its subject has just tried something.
	isCrowded, hasRolled bool
	// onStage are those who have been named in the scene, and hasExtras is set once it has had a person who is not in the cast.
	onStage   Party
	hasExtras bool
	// extra is the last subject, if that is a person who is not in the cast. Tried is what the last free roll was for.
	extra, tried string
	// asker is the last beat that asked a question.
	asker *Beat
	last  *Line
}

// Setting is what the story knows of any typed words.
func (t Teller) Setting() english.Setting {
	return english.Setting{Tense: t.Tense, Names: t.Cast.Names, Errands: t.errands, Writes: t.isProse, Jots: t.isJotted}
}

// mend makes sentences of the table's words, and notes of the rest.
func (t Teller) mend(lines []*Line) {
	m := mender{Teller: t, heard: map[string]bool{}}
	for _, l := range lines {
		switch l.Form {
		case Silent:
			m.noticeRoll(l)
			continue
		case Typed, Interlude:
			if l.written == nil {
				m.mend(l)
			}
			if l.isUntold() && l.written == nil {
				continue
			}
		case Spoken:
			m.isCrowded, m.hasRolled, m.extra = false, false, ""
			// What follows a hero's speech may be the answer to it.
			if m.subject = l.Slots["who"].Party; m.subject[0].leads() {
				m.subject = nil
			}
		default:
			if m.isToldAlready(l) {
				m.last.Citing(l.At).Citing(l.Cites...).Until, l.Form = l.At, Silent
				continue
			}
			m.noticeNarrated(l)
		}
		for _, slot := range []string{"who", "hero", "foe", "victim"} {
			m.bringOn(l.Slots[slot].Party)
		}
		m.last = l
	}
}

// isToldAlready reports whether l is a bare death that the table's last sentence has told by name.
func (m *mender) isToldAlready(l *Line) bool {
	if l.Moment != "death" || l.Slots["words"].Text != "" || m.last == nil || len(m.last.sentences) == 0 || m.last.rewrite != l.rewrite || m.last.At > l.At {
		return false
	}
	s := m.last.sentences[len(m.last.sentences)-1]
	return !s.Polished && s.Verb == "die" && s.doer.Same(l.Slots["who"].Party)
}

// noticeRoll makes whoever has thrown a free roll the likely subject of what comes of it.
func (m *mender) noticeRoll(l *Line) {
	if l.beat == nil || l.beat.Source != "" && !l.beat.AsPlayed {
		return
	}
	if roll, isRoll := l.beat.Data.(*events.DiceRolled); isRoll && roll.Character != "" {
		m.subject, m.hasRolled, m.extra, m.tried = m.Cast.Party(roll.Character), true, "", roll.For
		m.isCrowded = english.InvolvesSomeone(roll.For, m.Cast.Names)
	}
}

func (m *mender) noticeNarrated(l *Line) {
	m.isCrowded, m.hasRolled = false, slices.Contains([]string{"aim", "attempt", "deed", "failure", "win", "lose"}, l.Moment)
	m.extra = ""
	switch who := l.Slots["who"].Party; {
	case slices.Contains([]string{"stranger", "portrait", "enter"}, l.Moment):
		m.subject, m.othersAct = who, m.othersAct || !who[0].leads()
	case len(l.Slots["foe"].Party)+len(l.Slots["victim"].Party) > 0, l.Moment == "death":
		m.subject = nil
	case len(who) > 0:
		m.subject = who
	default:
		m.subject = l.Slots["hero"].Party
		m.isCrowded = m.hasRolled && english.InvolvesSomeone(l.Slots["deed"].Text+" "+l.Slots["aim"].Text, m.Cast.Names)
	}
}

func (m *mender) bringOn(p Party) {
	for _, s := range p {
		if !m.onStage.Has(s.Figure) {
			m.onStage = append(m.onStage, Share{Figure: s.Figure})
		}
	}
}

// mendApart is for lines that must not bear on one another: secrets, and what was added later.
func (t Teller) mendApart(lines []*Line) {
	for _, run := range runsOf(lines) {
		t.mend(run)
	}
}

func (m *mender) mend(l *Line) {
	setting := m.Setting()
	if l.names = m.Cast.Names; l.isPost && (!l.Acts || english.IsEnded(l.Text)) {
		l.sentences, m.subject = []sentence{{Piece: english.Piece{Kind: english.Whole, Typed: l.Text, Polished: true}}}, nil
		return
	}
	if l.beat != nil && l.beat.entrant != nil && l.At == l.beat.Seq {
		m.subject, m.isCrowded, m.hasRolled = Party{{Figure: l.beat.entrant}}, false, false
	}
	setting.Acts, setting.Describes, setting.Timeless = l.Acts || l.Doer != nil || l.Topic != "", l.Describes, l.Topic != "" || l.Timeless
	setting.Narrates = !setting.Acts && l.beat != nil && (l.beat.Source == "" || m.isJotted) && !l.drops
	// After "light the drive", "lights" is a verb.
	if first, _, _ := strings.Cut(l.Text, " "); m.hasRolled && english.Repeats(first, m.tried) {
		setting.Acts = true
	}
	setting.Undergoes = l.Undergoes
	setting.Known = func(noun string) bool { return m.heard[noun] }
	for _, piece := range english.Mend(l.Text, setting) {
		if s, ok := m.sentence(piece, l); ok {
			l.sentences = append(l.sentences, s)
			m.notice(s, l)
		} else if l.Jot(piece.Raw); piece.Kind == english.Headless || piece.Kind == english.Adjunct && english.IsPassive(piece.Typed) || len(m.Cast.Names.In(piece.Typed)) > 0 {
			m.subject, m.hasExtras, m.extra = nil, true, ""
		}
	}
	if len(l.jottings) > 0 && (l.drops || m.IsAnswered(l.At)) {
		l.jottings = nil
	}
	for word := range strings.FieldsFuncSeq(strings.ToLower(l.Text), func(r rune) bool { return r < 'a' || r > 'z' }) {
		m.heard[word] = true
	}
}

// sentence finds a way to tell a piece, and reports whether there is one.
func (m *mender) sentence(piece english.Piece, l *Line) (sentence, bool) {
	s, isFirst := sentence{Piece: piece}, l.isUntold()
	canTrail := piece.Joint() != "" && isFirst && m.canTrail(l)
	switch {
	case m.isJotted && !s.Polished && !m.canRetell(piece, l):
		return s, false
	case s.Kind == english.Whole:
		s.doer = m.named(s.Subject, l)
	case piece.Answer() != "" && m.asker != nil && m.asker == l.beat:
		s.instead = Say("answer", l.At).Must("words", piece.Answer())
	case piece.IsNothing():
		// After a roll that goes untold, there is nothing for it to be said of.
		if s.instead = Say("nothing", l.At); isFirst && (m.last == nil || m.hasRolled && m.last.Moment != "attempt" && m.last.beat != l.beat) {
			s.instead.Form = Silent
		}
	case piece.IsSum() && m.isBargaining(l):
		s.instead = Say("terms", l.At).Must("words", piece.Text(false))
	case canTrail && (l.Describes || l.hangs || slices.Contains([]string{"spell", "fall", "death", "flee", "leave", "enter", "happened"}, m.last.Moment)):
		s.joint = piece.Joint()
	case m.supply(&s, l):
	case canTrail && piece.Joint() != english.Dash:
		s = sentence{Piece: piece, joint: piece.Joint()}
	case piece.Kind == english.Thing && isFirst && m.canTrail(l) && m.last.Form == Reported:
		// What a rule says was found is then named.
		s = sentence{Piece: piece, joint: ": "}
	case isFirst && l.opensScene && piece.IsDefinite():
		s.instead = Say("setting", l.At).Must("words", piece.Text(false))
	default:
		presence, isThere := piece.AsPresence()
		return sentence{Piece: presence}, isThere && m.isJotted && !l.drops && !l.Undergoes && !l.hangs && l.Topic == "" && !piece.IsSum() && (isFirst || piece.Opens())
	}
	return s, true
}

// canRetell reports whether the narrator has a name for any "I" or "we" in a piece.
func (m *mender) canRetell(piece english.Piece, l *Line) bool {
	return (len(l.Persons.I) > 0 || !english.Says(piece.Typed, "i")) && (len(l.Persons.We) > 0 || !english.Says(piece.Typed, "we"))
}

func (m *mender) notice(s sentence, l *Line) {
	if s.Asks() {
		m.asker = l.beat
	}
	if !s.Polished {
		for _, mention := range m.Cast.Names.In(s.Typed) {
			if f := m.Cast.ByID[mention.ID]; f != nil {
				m.bringOn(Party{{Figure: f}})
			}
		}
	}
	isExtra := len(s.doer) == 0 && english.IsSomebody(s.Subject)
	m.hasExtras = m.hasExtras || isExtra || s.Polished || s.HasExtras()
	if s.joint != "" && s.Kind == english.Adjunct && m.hasRolled && english.IsPassive(s.Typed) {
		m.subject = nil
	}
	if s.joint != "" || s.instead != nil || s.IsScenery() {
		return
	}
	if m.extra = ""; s.doer == nil && !s.Polished && s.Count == english.One && english.IsSomeoneElse(s.Subject) {
		m.extra = s.Subject
	}
	m.subject, m.isCrowded = s.doer, s.HasOthers() && (l.beat == nil || l.beat.Action == nil)
	m.othersAct, m.hasRolled = m.othersAct || len(s.doer) > 0 && !s.doer[0].leads() || isExtra, false
}

// canTrail reports whether l comes straight after a sentence that it may say more of.
func (m *mender) canTrail(l *Line) bool {
	last := m.last
	if last == nil || last.beat == nil || l.Form != Typed || last.Form != Typed && last.Form != Narrated && last.Form != Reported || last.Optional || last.written != nil {
		return false
	}
	endsOnNote := len(last.jottings) > 0 && last.jottings[len(last.jottings)-1].after == len(last.sentences)
	isLaden := slices.ContainsFunc(last.sentences[max(len(last.sentences)-1, 0):], func(s sentence) bool { return s.joint != "" || strings.Contains(s.Text(false), english.Dash) })
	return !endsOnNote && !isLaden && !english.IsQuestion(last.Text) && last.beat == l.beat && !l.drops
}

// isBargaining reports whether a sum of money is likely to be what someone is offered.
func (m *mender) isBargaining(l *Line) bool {
	return english.Overlaps("hire offer promise job deal reward bounty each advance delivery", l.Text) || strings.Contains(l.Text, " to ") || m.heard["hires"] || m.heard["job"]
}

// heading gives a title the capitals that it was typed without.
func (t Teller) heading(title string) string {
	return english.Heading(title, t.Cast.Names)
}

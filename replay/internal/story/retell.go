package story

import (
	"slices"
	"strings"

	"github.com/skald-journal/skald/replay/internal/english"
)

// retell adds a sentence in the table's words, in the third person where that is sure.
func (n *narrator) retell(l *Line, s sentence) {
	switch {
	case s.joint != "":
		n.trail(l, s)
	case s.instead != nil:
		n.line(s.instead)
	case s.Kind == english.Headless:
		n.deed(l, s)
	default:
		n.statement(l, s)
	}
}

// trail hangs a fragment on the sentence before. If a cut or a late entry has taken that away, it is a note after all.
func (n *narrator) trail(l *Line, s sentence) {
	last := len(n.said) - 1
	if last < 0 || !strings.HasSuffix(n.said[last], ".") {
		n.noteApart(s.Raw)
		return
	}
	if strings.ContainsAny(n.said[last], english.Dash+":") {
		s.joint = ", "
	}
	text, _ := english.ThirdPerson(s.Text(false), n.persons(l))
	n.hear(text, true)
	n.said[last], n.open, n.isThere = english.Stopped(english.Unstopped(n.said[last])+s.joint+n.introduce(l, s, text)), nil, false
}

func (n *narrator) persons(l *Line) english.Cast {
	return english.Cast{I: n.person(l.Persons.I), We: n.person(l.Persons.We), You: n.person(l.Persons.You), Tense: n.tense}
}

// deed gives words the subject that they lack.
func (n *narrator) deed(l *Line, s sentence) {
	began := &opening{subject: s.doer, line: l, plural: s.Count == english.Many}
	if s.doer == nil {
		began.words = s.Subject
	}
	subject := began.words
	if n.runsOn = n.joins(l, s.doer, began.words) && s.Lead() == "" && (!n.open.line.Thwarted || s.Yields()) && !strings.Contains(s.Typed, ","); n.runsOn {
		subject, began.plural = "", n.open.plural
	} else if n.sentence++; s.doer != nil {
		subject, began.plural = n.refer(s.doer, "", false)
	} else if isSame := n.topic == subject; began.plural && (l.Topic == "" || isSame) && !english.IsFirstPerson(subject) && subject != "you" {
		subject = "they"
	} else if isSame && !english.IsSomebody(subject) && subject == strings.ToLower(subject) && !english.IsFirstPerson(subject) && subject != "you" {
		subject = "it"
	}
	cast := n.persons(l)
	if cast.I != nil && l.Persons.I.Same(s.doer) {
		cast.I.Known = true
	}
	text, _ := english.ThirdPerson(strings.Join(strings.Fields(s.Lead()+" "+subject+" "+s.Text(began.plural)), " "), cast)
	text = n.introduce(l, s, text)
	if finished := s.Finish(text); n.runsOn {
		text = text[:1] + finished[1:]
	} else {
		text = finished
	}
	n.began(s.doer, false, true)
	n.topic = began.words
	n.hear(s.Typed, true)
	n.put(text, began)
}

// repeatsSubject reports whether a jotting names again whoever the last sentence was about, where a pronoun is as clear.
func (n *narrator) repeatsSubject(s sentence) bool {
	if s.Polished || len(s.doer) != 1 || s.doer.IsPlural() || !s.doer.IsNamedIn(s.Subject) || !n.subject.Same(s.doer) || n.subjectOf != n.sentence || n.repeatsItself(s.doer) {
		return false
	}
	pronouns, sure := s.doer.Pronouns()
	return sure && (pronouns == english.He || pronouns == english.She) && !s.HasOthers() && n.knows(s.doer)
}

func (n *narrator) statement(l *Line, s sentence) {
	who, cast := l.Persons, n.persons(l)
	typed := s.Text(false)
	text, acted := typed, false
	if pronoun, rest, _ := strings.Cut(text, " "); (pronoun == "he" || pronoun == "she") && s.doer != nil && !n.hasInMind(s.doer) {
		text, s.Subject = n.name(s.doer)+" "+rest, s.doer.shortName()
	} else if rest, opens := strings.CutPrefix(text, s.Subject+" "); opens && n.repeatsSubject(s) {
		s.Subject = s.doer[0].pronouns.They
		text = s.Subject + " " + rest
	}
	if english.IsQuestion(text) {
		text = english.Sentence(text) // its question mark may be missing, and retelling hides its shape
	}
	if l.Acts && s.Polished && s.Typed == l.sentences[0].Typed {
		text, acted = english.Act(text, cast)
	}
	retold, ok := english.ThirdPerson(text, cast)
	if !ok && len(who.I) > 0 && english.IsFirstPerson(typed) && !english.IsQuestion(typed) {
		n.line(Say("own_words", l.At).Who("who", who.I).Must("words", english.Quote(english.Utterance(typed))))
		return
	}
	if strings.HasSuffix(text, "?") {
		retold = strings.TrimSuffix(retold, "?")
		if s.Polished {
			retold += "?"
		}
	}
	retold = s.Finish(n.introduce(l, s, retold))
	n.sentence++
	var began *opening
	var opener Party
	switch {
	case acted || ok && english.Says(text, "i") && len(who.I) > 0:
		n.note(who.I, cast.I.Known && !strings.Contains(retold, cast.I.Name))
		opener = who.I
	case l.Acts && strings.HasPrefix(text, who.I[0].Name):
		n.note(who.I, false)
	case ok && english.Says(text, "we") && len(who.We) > 0:
		n.note(who.We, cast.We.Known)
	case ok && english.Says(text, "you") && len(who.You) > 0:
		n.note(who.You, cast.You.Known)
	case s.Polished || s.Subject == "" || s.Subject == "it":
	case s.doer != nil:
		n.note(s.doer, !s.doer.IsNamedIn(s.Subject))
		began = &opening{subject: s.doer, line: l, plural: s.Count == english.Many}
	default:
		began = &opening{words: s.Subject, line: l, plural: s.Count == english.Many}
	}
	if n.began(opener, len(retold) < 30, true); s.doer == nil && !s.HasOthers() {
		n.topic = s.Subject
	}
	if n.subject = nil; s.Kind == english.Whole && !s.Polished && s.IsSimple() {
		n.subject = s.doer
	}
	n.hear(retold, true)
	if !s.Polished && s.doer != nil && english.Mentions(retold, "them") && len(who.We) > 1 && n.isUnrivalled(who.We) {
		n.note(who.We, true)
	}
	if s.Past && n.tense != english.Past {
		began = nil
	}
	n.isMended = !s.Polished
	n.put(retold, began)
	n.isMended = false
}

// introduce gives those whom a jotting is the first to mention their whole names, and says who they are.
func (n *narrator) introduce(l *Line, s sentence, text string) string {
	mentions := l.names.In(text)
	for i, mention := range slices.Backward(mentions) {
		name, f := text[mention.Start:mention.End], n.cast.ByID[mention.ID]
		if mention.Quoted || mention.Owns || slices.ContainsFunc(mentions[:i], func(m english.Mention) bool { return m.ID == mention.ID && !m.Owns }) {
			continue
		}
		if f != nil && f.noun == "" && name != f.short && !english.IsCommonWord(name) && !english.IsSomebody(name) && slices.Contains(strings.Fields(f.short), name) && !english.HasDeterminer(f.short) {
			n.called[f] = name
		}
		if f != nil && f.noun == "" && !n.introduced[f] && !s.Polished && !english.HasDeterminer(f.full) && strings.Contains(f.full, name) {
			name = f.full
		}
		if f != nil && (f.noun == "" || f.Size == 1) {
			n.introduced[f] = true
		}
		about := ""
		if at := slices.IndexFunc(l.introductions, func(each introduction) bool { return each.id == mention.ID }); at >= 0 {
			about, l.introductions = l.introductions[at].about, slices.Delete(slices.Clone(l.introductions), at, at+1)
		}
		text = english.Apposed(text[:mention.Start], name, about, text[mention.End:])
	}
	return text
}

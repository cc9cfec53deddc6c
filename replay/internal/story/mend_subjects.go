package story

import (
	"slices"
	"strings"

	"github.com/skald-journal/skald/replay/internal/english"
)

// named returns whom a typed subject means, if that is sure.
func (m *mender) named(subject string, l *Line) Party {
	switch lower := strings.ToLower(subject); lower {
	case "":
		return nil
	case "i":
		return l.Persons.I
	case "we":
		return l.Persons.We
	case "he", "she":
		if l.Topic != "" {
			return nil
		}
		fitting := answering(lower, slices.Concat(m.subject, l.Persons.I, l.Persons.Others))
		if len(fitting) == 0 && !m.hasExtras {
			fitting = answering(lower, m.onStage)
		}
		return Alone(fitting)
	}
	mentions := m.Cast.Names.In(subject)
	if len(mentions) != 1 || m.Cast.ByID[mentions[0].ID] == nil || mentions[0].Owns || mentions[0].End != len(subject) || strings.Contains(subject[:mentions[0].Start], " of ") || english.Mentions(subject, "and") {
		return nil
	}
	if f := m.Cast.ByID[mentions[0].ID]; f.Size == 1 {
		return Party{{Figure: f}}
	}
	return nil
}

// answering returns those whom "he" or "she" could mean.
func answering(pronoun string, all Party) (fitting Party) {
	for _, s := range all {
		if s.pronouns.They == pronoun && !fitting.Has(s.Figure) {
			fitting = append(fitting, Share{Figure: s.Figure})
		}
	}
	return fitting
}

// supply finds the subject that some words lack, and reports whether it is sure.
func (m *mender) supply(s *sentence, l *Line) bool {
	isFirst, isOwn := l.isUntold(), l.Acts || l.Doer != nil || l.Topic != ""
	switch {
	case s.Doubtful:
		return false
	case s.Kind == english.Thing && (l.Topic != "" || l.Acts && s.IsNature()):
		s.Piece, _ = s.AsNature()
	case s.Kind == english.Adjunct && l.opensScene && isFirst && !s.IsSituation() && l.beat.Place() != "":
		s.Piece, _ = s.AsState()
		s.Subject, s.Count = l.beat.Place(), english.CountOf(l.beat.Place())
		return s.IsPassive()
	case s.Kind == english.Adjunct && (isOwn || s.Subject != "" || isFirst && (s.IsSituation() || !l.Describes) || s.IsBound()):
		s.Piece, _ = s.AsState()
	}
	if s.Kind != english.Headless || s.MayDescribe() && m.Tense == english.Present && !isOwn && s.Subject == "" && !m.hasRolled {
		return false
	}
	// Only the journal can kill someone who is in the cast.
	if s.Dies() && l.Doer != nil && !l.Fatal {
		return false
	}
	before := l.sentences[max(len(l.sentences)-1, 0):]
	switch {
	case s.Subject != "":
		s.doer = m.named(s.Subject, l)
		return true
	case l.Topic == "" && s.Count == english.One && (!s.CanBeDoneByPerson() && !s.HasObject("it") || isFirst && m.hasRolled && s.IsBare() && strings.HasPrefix(m.tried, s.Verb+" ") && s.MayBeUndergone()):
		s.Subject = "it"
		return true
	case l.Topic != "":
		s.Subject, s.doer = l.Topic, m.named(l.Topic, l)
		if s.Count == english.AnyCount {
			s.Count = english.CountOf(l.Topic)
		}
		return s.Count.Agrees(english.IsPlural(l.Topic)) || s.doer != nil
	case len(before) > 0 && before[0].Kind == english.Headless && before[0].doer != nil && len(l.jottings) == 0 && !before[0].doer.IsNamedIn(s.Typed) &&
		s.Count.Agrees(before[0].doer.IsPlural()) && (s.Count != english.Many || !before[0].Past) && (!s.WasSupplied() || !before[0].HasOthers()):
		s.doer = before[0].doer
	case l.Doer != nil:
		s.doer = l.Doer(s.Piece, m.subject)
	case l.Acts:
		s.doer = l.Persons.I
	case m.extra != "" && !m.isCrowded && s.Count == english.One && isFirst && !s.WasSupplied() && !english.Mentions(s.Typed, english.Head(m.extra)):
		s.Subject = m.extra
		return true
	default:
		s.doer = m.likeliest(s.Piece, l)
	}
	return len(s.doer) > 0 && !s.doer.IsNamedIn(s.Typed) && (l.beat == nil || !l.beat.IsDead(s.doer[0].Figure))
}

// likeliest is the subject of narration that has none: whoever has just acted, or else the party, as in a diary.
func (m *mender) likeliest(words english.Piece, l *Line) Party {
	party, isFirst := l.Persons.We, l.isUntold()
	isOne := len(m.subject) > 0 && !m.subject.IsPlural()
	isOthers := len(m.subject) > 0 && !m.subject[0].leads() && !m.subject.IsNamedIn(words.Typed)
	switch {
	case len(l.jottings) > 0 && len(m.Cast.Names.In(l.jottings[len(l.jottings)-1].text)) > 0:
		// The note before it may have named its subject.
		return nil
	case words.HasObject("us") && words.Count != english.One, words.Past && !words.IsActive(), !words.CanBeDoneByPerson() && !words.WasSupplied():
		// "Billed us" is not our own deed.
		return nil
	case words.Count == english.One:
		// After "tries to open the seal", it may be the seal that "opens".
		if words.HasObject("its") && (!isOne || m.subject[0].pronouns != english.It) {
			return nil
		} else if isOne && (!m.isCrowded || words.HasObject("him") || words.HasObject("her") || m.hasRolled && len(m.Cast.Names.In(words.Typed)) > 0) &&
			(!m.hasRolled || !isFirst || !words.IsBare() || !words.MayBeUndergone() || english.Repeats(words.Verb, m.tried)) {
			return m.subject
		} else if !m.othersAct && words.Journeys() {
			return Alone(party)
		}
		return nil
	case words.WasSupplied() && words.Verb != "go":
		return m.undergoing(words, l)
	case words.Count == english.Many && !words.Past:
		// After other words, "fetch the star" may be what someone asks.
		isAsked := !isFirst && (strings.Contains(l.Text, ":") || english.Overlaps("job plan hire want order offer ask need deal mission", l.Text))
		if isAsked || !words.Journeys() && (!words.IsSurelyDeed() || !isFirst && len(m.subject) < 2) {
			return nil
		}
		return party
	case m.hasRolled && isOne && words.Verb == "" && isFirst:
		// "Won't budge" may be said of the door.
		return nil
	case m.hasRolled && isOne && !m.isCrowded && isFirst && (!words.IsBare() || !words.MayBeUndergone()):
		return m.subject
	case l.beat != nil && l.beat.entrant != nil && isFirst:
		return m.subject
	case isOthers && !words.Journeys(), !isFirst && !words.Journeys() && len(m.subject) < 2 && (!words.IsPersonal() && !words.Gains() || len(l.jottings) > 0 || slices.ContainsFunc(l.sentences, sentence.hasPerson)), m.hasRolled && m.isCrowded, words.RefersToOne() && len(party) > 1:
		return nil
	case words.Journeys() || words.Verb == "" && !isOne || words.Past && (m.last == nil || m.last.Form != Spoken || !m.othersAct) || words.WasSupplied():
		return party
	}
	return nil
}

// undergoing is whom a state such as "arrested at the gate" is said of.
func (m *mender) undergoing(words english.Piece, l *Line) Party {
	isOne := len(m.subject) > 0 && !m.subject.IsPlural() && !m.isCrowded
	switch {
	case !l.isUntold():
		return nil
	case l.beat != nil && l.beat.entrant != nil:
		return m.subject
	case m.last == nil || l.Describes || words.IsBound():
		if words.IsSituation() {
			return l.Persons.We
		}
	case isOne && words.Verb == "have" && m.last.Form != Spoken:
		return m.subject
	}
	return nil
}

func (s sentence) hasPerson() bool {
	return s.doer != nil || s.HasOthers() || english.IsSomebody(s.Subject)
}

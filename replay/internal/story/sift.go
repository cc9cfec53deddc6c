package story

import (
	"slices"
	"strings"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/replay/internal/encounters"
)

// recordsAct reports whether e is a card that a fight may draw on, though it is table talk.
func recordsAct(e *Entry) bool {
	card, isNarrated := e.Data.(*events.Narrated)
	return isNarrated && card.Act != nil
}

// importedWords returns the words of an imported line that is in the story, unless somebody put it there by hand.
func importedWords(e *Entry) string {
	if e.Source == "" || e.OOC || e.MarkedAlone {
		return ""
	}
	switch data := e.Data.(type) {
	case *events.Narrated:
		return data.Text
	case *events.Said:
		return data.Text
	}
	return ""
}

// sift keeps noise and links out of the story, even when a whole session's lines are turned in.
func sift(entries []*Entry) []*Entry {
	if !slices.ContainsFunc(entries, isSorted) {
		entries = sortOut(entries)
	}
	return slices.DeleteFunc(entries, func(e *Entry) bool {
		text := importedWords(e)
		if text != "" && encounters.IsNoise(text) {
			return true
		}
		if strings.Contains(text, "://") {
			e.Event = e.Reworded("text", strings.TrimSpace(encounters.Address.ReplaceAllString(text, "")))
		}
		return false
	})
}

// isSorted spots the work of an import that told play from interface, as the first release's did not.
func isSorted(e *Entry) bool {
	switch data := e.Original.Data.(type) {
	case *events.DiceRolled:
		return data.Act != nil
	case *events.CharacterMet:
		return data.Side != ""
	}
	return recordsAct(e)
}

// sortOut drops what an import would now mark as table talk, so far as the words alone show it:
// asides in sessions played by voice, notices of damage, and cards, which are known by a heading that keeps coming back.
func sortOut(entries []*Entry) []*Entry {
	const often = 10
	sessions, sessionOf, headings, lastRoll := []encounters.Typing{{}}, map[*Entry]int{}, map[string]int{}, ""
	heading := func(text string) string {
		first, _, isSeveral := strings.Cut(text, "\n")
		if !isSeveral {
			return ""
		}
		return first
	}
	for _, e := range entries {
		if _, starts := e.Data.(*events.SessionStarted); starts {
			sessions = append(sessions, encounters.Typing{})
		}
		session, text := &sessions[len(sessions)-1], importedWords(e)
		if e.Roll() != nil && e.Source != lastRoll && e.Source != "" && !e.Secret {
			session.Rolls, lastRoll = session.Rolls+1, e.Source
		}
		if _, isSaid := e.Data.(*events.Said); text != "" && !e.MarkedInBulk {
			if sessionOf[e] = len(sessions) - 1; !e.Secret {
				headings[heading(text)]++
			}
			if isSaid && !e.Secret && heading(text) == "" {
				session.Hear(text)
			}
		}
	}
	byVoice := encounters.ByVoice(sessions)
	return slices.DeleteFunc(entries, func(e *Entry) bool {
		session, isLine := sessionOf[e]
		if !isLine {
			return false
		}
		text := importedWords(e)
		_, isSaid := e.Data.(*events.Said)
		harm := encounters.ReadBareNotice(text, "")
		return byVoice[session] && (encounters.IsAside(text, isSaid) || heading(text) != "") ||
			heading(text) != "" && headings[heading(text)] >= often || !isSaid && harm != nil && harm.Kind == events.ActHurt
	})
}

package story

import (
	"regexp"
	"slices"
	"strings"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/replay/internal/encounters"
	"github.com/skald-journal/skald/replay/internal/kept"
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

// loosePossessive matches the space that a chat puts after the name in "/me 's eyes narrow".
var loosePossessive = regexp.MustCompile(`^(.{1,60}?) (['’]s )`)

// sift keeps noise and links out of the story, even when a whole session's lines are turned in. What the table has rewritten stays.
// It reports whether any of that was judged by what other sessions hold.
func (r *Record) sift() (needsWholeLog bool) {
	unsorted := unsortedIn(r.Entries, kept.Open(oldSession, r.Notes, ""))
	r.Entries = slices.DeleteFunc(r.Entries, func(e *Entry) bool {
		text := importedWords(e)
		if text != "" && r.Rewrites[e.Seq] == nil && (unsorted[e] || encounters.IsNoise(text)) {
			return true
		}
		if strings.Contains(text, "://") {
			e.Event = e.Reworded("text", strings.TrimSpace(encounters.Address.ReplaceAllString(text, "")))
		}
		if _, isNarrated := e.Data.(*events.Narrated); isNarrated && loosePossessive.MatchString(text) {
			e.Event = e.Reworded("text", loosePossessive.ReplaceAllString(importedWords(e), "$1$2"))
		}
		return false
	})
	return len(unsorted) > 0
}

// oldSession is set while the session is one that no import has sorted.
const oldSession kept.Table[*bool] = "old session"

// unsortedIn finds, in sessions that the first release imported, what an import would now mark as table talk, so far as the words
// alone show it: asides in sessions played by voice, notices of damage, and cards, which are known by a heading that keeps coming back.
func unsortedIn(entries []*Entry, isOld *bool) map[*Entry]bool {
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
		if started, starts := e.Data.(*events.SessionStarted); starts {
			sessions, *isOld = append(sessions, encounters.Typing{}), started.ByVoice == nil
		}
		if !*isOld {
			continue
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
	unsorted := map[*Entry]bool{}
	for e, session := range sessionOf {
		text := importedWords(e)
		_, isSaid := e.Data.(*events.Said)
		harm, isCard := encounters.ReadBareNotice(text, ""), heading(text) != "" && (byVoice[session] || headings[heading(text)] >= often)
		unsorted[e] = isCard || byVoice[session] && encounters.IsAside(text, isSaid) || harm != nil && harm.Kind == events.ActHurt
	}
	return unsorted
}

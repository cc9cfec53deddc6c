package story

import (
	"strings"

	"github.com/skald-journal/skald/replay/internal/english"
)

// A chapter's first note says what it is. The rest are known by their brackets and italics.
const noteLabel, noteOpens, noteCloses = "(The table's note: “", "(“", "”)"

func isNote(said string) bool {
	return strings.HasSuffix(said, noteCloses) && (strings.HasPrefix(said, noteLabel) || strings.HasPrefix(said, noteOpens))
}

// setApart gives the table's notes that come after so many of a line's sentences.
func (n *narrator) setApart(l *Line, after int) {
	for _, each := range l.jottings {
		if each.after == after {
			n.noteApart(each.text)
		}
	}
}

// noteApart adds a note to the paragraph. Notes in a row share their brackets.
func (n *narrator) noteApart(typed string) {
	text := strings.Join(strings.Fields(english.SpelledOut(typed, n.cast.Names)), " ")
	if last := len(n.said) - 1; last >= 0 && isNote(n.said[last]) {
		n.said[last] = strings.TrimSuffix(n.said[last], noteCloses) + "; " + text + noteCloses
	} else if n.hasNoted {
		n.said = append(n.said, noteOpens+text+noteCloses)
	} else {
		n.said, n.hasNoted = append(n.said, noteLabel+text+noteCloses), true
	}
	n.open, n.subject, n.isThere, n.topic = nil, nil, false, ""
	n.hear(text, true)
}

// runsOfNotes cuts the paragraph's text so that its notes are in italics. It returns nil if it has none.
func (n *narrator) runsOfNotes(text string) (runs []string) {
	for _, said := range n.said {
		if before, after, found := strings.Cut(text, said); found && isNote(said) {
			runs, text = append(runs, before, said), after
		}
	}
	if runs == nil {
		return nil
	}
	return append(runs, text)
}

package imports

import (
	"cmp"
	"slices"
	"time"

	"github.com/skald-journal/skald/replay/internal/encounters"
	"github.com/skald-journal/skald/replay/internal/imports/chatlog"
)

// A sitting is the messages from index start up to end, with no long silence among them.
type sitting struct {
	start, end int
	// name is the session's, if a tally gives one.
	name string
	// byVoice is set if the table was talking aloud, and typed only asides.
	byVoice bool
}

// orderRows sorts a tally, which its keeper may have left sorted by character or newest first.
func orderRows(rows []chatlog.Message) {
	if !slices.ContainsFunc(rows, func(row chatlog.Message) bool { return row.At.IsZero() }) {
		slices.SortStableFunc(rows, func(a, b chatlog.Message) int { return a.At.Compare(b.At) })
	}
	// A session is often named on its first row alone.
	rank, session := map[string]int{}, ""
	for i := range rows {
		session = cmp.Or(rows[i].Session, session)
		if rows[i].Session = session; rank[session] == 0 {
			rank[session] = len(rank) + 1
		}
	}
	slices.SortStableFunc(rows, func(a, b chatlog.Message) int { return rank[a.Session] - rank[b.Session] })
}

// sittingsOf splits messages where the session's name changes or, with no name, at a gap.
func sittingsOf(messages []chatlog.Message, gap time.Duration) (sittings []sitting) {
	var last time.Time
	for i, message := range messages {
		apart := message.Session == "" && !message.At.IsZero() && !last.IsZero() && message.At.Sub(last).Abs() > gap
		if i == 0 || apart || message.Session != messages[i-1].Session {
			sittings = append(sittings, sitting{start: i, name: message.Session})
		}
		sittings[len(sittings)-1].end, last = i+1, cmp.Or(message.At, last)
	}
	typing := make([]encounters.Typing, len(sittings))
	for i, each := range sittings {
		typing[i] = typingIn(messages[each.start:each.end])
	}
	for i, byVoice := range encounters.ByVoice(typing) {
		sittings[i].byVoice = byVoice
	}
	return sittings
}

func typingIn(messages []chatlog.Message) (typing encounters.Typing) {
	for i := range messages {
		switch message := &messages[i]; {
		case message.Secret:
		case len(message.Rolls) > 0 && (message.Kind == chatlog.Card || message.Text == ""):
			typing.Rolls++
		case message.Kind <= chatlog.Description && !aside.MatchString(message.Text):
			typing.Hear(message.Text)
		}
	}
	return typing
}

// firstTime returns the time of the first message that has one, or the zero time.
func firstTime(messages []chatlog.Message) time.Time {
	for _, message := range messages {
		if !message.At.IsZero() {
			return message.At
		}
	}
	return time.Time{}
}

package story

import (
	"cmp"
	"slices"
	"strings"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/replay/internal/english"
	"github.com/skald-journal/skald/replay/internal/moments"
)

const threadClosed = "thread.closed"

// threadOf returns the opening that a beat closes, or nil.
func (t Teller) threadOf(b *Beat) (*Entry, *events.ThreadClosed) {
	closed, closes := b.Data.(*events.ThreadClosed)
	if !closes {
		return nil, nil
	}
	if opening := t.Find(closed.Seq); opening != nil {
		if _, opens := opening.Data.(*events.ThreadOpened); opens {
			return opening, closed
		}
	}
	return nil, nil
}

// tellThread recalls a thread as it closes. Only the table's words say whether it was kept, paid or answered.
func (t Teller) tellThread(b *Beat) []*Line {
	opening, closed := t.threadOf(b)
	if opening == nil {
		return nil
	}
	text := opening.Data.(*events.ThreadOpened).Text
	l := Say(threadClosed, b.Seq).Must("words", threadWords(opening)).When("asks", english.IsQuestion(text)).Citing(opening.Seq)
	// A table that tidies its list closes many at once.
	l.Optional = closed.Text == ""
	return []*Line{l, Quote(closed.Text, b.Seq, ByAll(b))}
}

func threadWords(opening *Entry) string {
	return english.Quote(english.Sentence(strings.Join(strings.Fields(opening.Data.(*events.ThreadOpened).Text), " ")))
}

// openThreads returns the openings of the latest few that were open at a seq.
func (t Teller) openThreads(end uint64) (open []*Entry) {
	const most = 5
	threads, err := moments.Threads(t.view, end)
	t.source.err = cmp.Or(t.source.err, err)
	for _, thread := range slices.Backward(threads) {
		// A secret one would be read aloud among the rest.
		if len(open) == most || !thread.Open || thread.Secret {
			continue
		}
		if e := t.Find(thread.Seq); e != nil {
			open = slices.Insert(open, 0, e)
		}
	}
	return open
}

func stillOpen(open []*Entry) *Line {
	l := Say("recap.open", open[0].Seq)
	words := make([]string, len(open))
	for i, e := range open {
		words[i] = threadWords(e)
		l.Citing(e.Seq)
	}
	return l.Must("words", strings.Join(words, " "))
}

package core

import (
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/internal/text/names"
	"github.com/skald-journal/skald/projections"
)

// maxThreads bounds what closing a thread by its words must read. The table's threads and each seat's secret ones are
// counted apart, so that a refusal tells of no secret. Closed ones count, since an archive cannot show a redacted closing.
const maxThreads = 2000

var threadCommands = []decide.Spec{
	decide.Define[openThread]("thread.open", decide.Players, "Note a promise, a quest, a debt or a question to come back to."),
	decide.Define[closeThread]("thread.close", decide.Players, "Close a thread. This is as secret as the thread is."),
	decide.Define[ignoreLead]("thread.ignore", decide.Players, "Drop a suggested thread. This is as secret as its entry is.").Anytime(),
}

type openThread struct {
	Text   string `json:"text"`
	Secret bool   `json:"secret,omitempty" doc:"Only your seat and the GM see it."`
	From   uint64 `json:"from,omitempty" doc:"The seq of the entry that it comes from."`
}

// Decide does not read the entry, which an archive may hold sealed.
func (c *openThread) Decide(d *decide.Decision) error {
	if c.From > d.State.Seq {
		return problem.In("from", d.NoSuchEvent(c.From))
	}
	keeper, which := "", "The table"
	if c.Secret {
		keeper, which = d.Seat.ID, "In secret, a seat"
	}
	if len(d.State.Threads[keeper]) >= maxThreads {
		return problem.Refuse("too_many", "%s may have at most %d threads, closed ones included. Retract one that is not needed.", which, maxThreads)
	}
	d.EmitTo(d.Audience(c.Secret), &events.ThreadOpened{Text: c.Text, From: c.From})
	return nil
}

type ignoreLead struct {
	From uint64 `json:"from" doc:"The seq of its entry."`
	Part int    `json:"part,omitempty" min:"0" max:"65535" doc:"As the suggestion gives it."`
}

func (c *ignoreLead) Decide(d *decide.Decision) error {
	e, err := d.Event(c.From)
	if err == nil {
		d.EmitTo(d.AudienceOf(e), &events.LeadIgnored{From: e.Seq, Part: c.Part})
	}
	return err
}

type closeThread struct {
	Thread string `json:"thread" doc:"Its id, or its text as it now reads."`
	Text   string `json:"text,omitempty" doc:"How it ended."`
}

func (c *closeThread) Decide(d *decide.Decision) error {
	meant, err := threadsCalled(d, c.Thread)
	if err != nil {
		return err
	}
	if len(meant) == 0 {
		return problem.Refuse("no_such_thread", "There is no [[thread %.100q. Give its id, or its whole text as it now reads|such thread]].", c.Thread)
	}
	// The choice must not hang on which are closed: where a closing is redacted, verify would choose otherwise.
	for i, thread := range meant {
		closed, err := isClosed(d, thread)
		switch {
		case err != nil:
			return err
		case closed:
			continue
		case i > 0:
			twin := problem.Refuse("thread_closed", "That thread is already closed, but another with the same words is open.[[ Close it by its id, %s.]]", thread.ID)
			return problem.Offer(twin, "Close the other one", decide.Settled{"thread": thread.ID})
		}
		d.EmitTo(d.AudienceOf(thread), &events.ThreadClosed{About: events.About{Seq: thread.Seq}, Text: c.Text})
		return nil
	}
	return problem.Refuse("thread_closed", "That thread is already closed. Retract its closing to open it again.")
}

// threadsCalled returns the threads with this id or text that the acting seat may see, the latest first.
// The table's come before any that is secret, so that no secret bears on an open command.
func threadsCalled(d *decide.Decision, ref string) ([]*events.Event, error) {
	standing := slices.Concat(slices.Collect(maps.Values(d.State.Threads))...)
	slices.Sort(standing)
	byID, err := d.Past.Find(ref)
	if err != nil {
		return nil, err
	}
	if _, isThread := slices.BinarySearch(standing, byID); isThread {
		if thread, err := d.Past.Event(byID); err != nil || d.Sees(thread) {
			return []*events.Event{thread}, err
		}
	}
	var open, secret []*events.Event
	isCalled := names.Like(ref)
	for _, seq := range slices.Backward(standing) {
		thread, err := d.Past.Event(seq)
		if err != nil {
			return nil, err
		}
		if !d.Sees(thread) {
			continue
		}
		switch reads, err := d.Entry(thread); {
		case err != nil:
			return nil, err
		case !isCalled(reads.Data.(*events.ThreadOpened).Text):
		case reads.Secret:
			secret = append(secret, thread)
		default:
			open = append(open, thread)
		}
	}
	return append(open, secret...), nil
}

func isClosed(d *decide.Decision, thread *events.Event) (bool, error) {
	reads, err := d.Entry(thread)
	return slices.ContainsFunc(reads.Notes, closesThread), err
}

func closesThread(e *events.Event) bool {
	_, closes := e.Data.(*events.ThreadClosed)
	return closes
}

func isOfThread(e *events.Event) bool {
	_, opens := e.Data.(*events.ThreadOpened)
	return opens || closesThread(e)
}

// repeats reports whether a thread's text has three words in a row of any wording of an entry, or is wholly in one.
func repeats(thread string, source projections.Entry) bool {
	const run = 3
	wordsOf := func(text string) []string {
		return strings.FieldsFunc(names.Fold(text), func(r rune) bool { return unicode.IsSpace(r) || unicode.IsPunct(r) })
	}
	own := wordsOf(thread)
	for _, wording := range append([]*events.Event{source.Original}, source.Notes...) {
		for _, text := range wording.Texts() {
			theirs := strings.Join(wordsOf(text.Value), " ")
			if theirs != "" && strings.Contains(strings.Join(own, " "), theirs) {
				return true
			}
			for i := range max(len(own)-run+1, 1) {
				if strings.Contains(theirs, strings.Join(own[i:min(i+run, len(own))], " ")) {
					return true
				}
			}
		}
	}
	return false
}

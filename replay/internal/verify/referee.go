package verify

import (
	"io"
	"slices"

	"github.com/skald-journal/skald/events"
)

// maxCommandBytes is more than one journal message, and so one command, can hold.
const maxCommandBytes = 4 << 20

// A referee follows the play: it gathers events into commands, and checks each against the state before it.
type referee struct {
	report  *Report
	past    *filePast
	secrets secretLedger
	// command holds the events of the command being gathered, after any sealed ones that may or may not belong to it.
	command []located
	bytes   int
	// hidden lists the sealed events, and owed those that only a redaction can excuse.
	hidden []uint64
	owed   []owedEvent
	unseen []unseenGap
	// doubt is the first command that came out otherwise, where a sealed event may be the cause.
	doubt *Fault
}

// An owedEvent is a sealed event that should have been open, and why.
type owedEvent struct {
	seq uint64
	why string
}

func newReferee(report *Report, file *io.SectionReader) *referee {
	return &referee{report: report, past: newFilePast(file), secrets: secretLedger{}}
}

// add takes the event that is next in order.
func (r *referee) add(e located) error {
	if e.IsSealed() {
		r.report.Sealed++
		r.report.skip(gapSealed, e.Seq)
		r.hidden = append(r.hidden, e.Seq)
	}
	if len(r.command) == 0 {
		if err := checkAnswers(r.past.state, e.Event); err != nil {
			return err
		}
	}
	switch begun := len(r.command) > 0; {
	case !begun && e.IsSealed():
		return r.past.add(e)
	case !begun && !r.allSealed(e.First, e.Seq),
		begun && !e.IsSealed() && (e.First != r.command[0].First || e.Last != r.command[0].Last):
		return fault(e.Seq, outOfOrder, "it claims to be of the command at events %d to %d, which its neighbours deny", e.First, e.Last)
	}
	if r.command, r.bytes = append(r.command, e), r.bytes+len(e.Stored()); r.bytes > maxCommandBytes {
		return fault(e.Seq, malformed, "its command is larger than any can be")
	}
	if e.Seq < r.command[0].Last {
		return nil
	}
	command := r.command
	r.command, r.bytes = nil, 0
	return r.checkCommand(command)
}

// allSealed reports whether the events from first up to, but without, end are sealed.
func (r *referee) allSealed(first, end uint64) bool {
	for seq := first; seq < end; seq++ {
		if !r.past.isSealed(seq) {
			return false
		}
	}
	return true
}

// checkCommand checks the dice first, since they say most exactly what is wrong, and hold under any rules.
func (r *referee) checkCommand(command []located) error {
	stored := make([]*events.Event, len(command))
	for i, e := range command {
		stored[i] = e.Event
	}
	state, err := r.checkDraws(stored)
	if err == nil {
		err = r.checkRules(state, stored)
	}
	if err != nil {
		return err
	}
	for _, e := range command {
		if revealed, reveals := e.Data.(*events.Revealed); reveals {
			for _, seq := range revealed.Seqs {
				if r.past.isSealed(seq) {
					r.owed = append(r.owed, owedEvent{seq, "it was revealed"})
				}
			}
		}
		if err := r.past.add(e); err != nil {
			return err
		}
	}
	return nil
}

// finish makes the checks that wait on redactions, which may come at any later time.
func (r *referee) finish() error {
	if len(r.command) > 0 {
		return fault(r.past.state.Seq+uint64(len(r.command))+1, outOfOrder, "it is missing: the last command is cut short")
	}
	unredacted := func(seq uint64) bool { return r.past.Mark(seq).Redacted == 0 }
	for _, owed := range r.owed {
		if unredacted(owed.seq) {
			return fault(owed.seq, wronglySealed, "it is sealed, though %s and was never redacted", owed.why)
		}
	}
	secrets := slices.DeleteFunc(r.hidden, func(seq uint64) bool { return !unredacted(seq) })
	if r.doubt != nil && (len(secrets) == 0 || secrets[0] > r.doubt.Seq) {
		return r.doubt
	}
	for _, gap := range r.unseen {
		if err := gap.check(secrets); err != nil {
			return err
		}
	}
	r.report.ReadOnly = r.past.state.ReadOnly || len(secrets) > 0 && secretsMatter(r.past.state)
	return nil
}

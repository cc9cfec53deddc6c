package core

import (
	"slices"

	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/problem"
)

var secrecyCommands = []decide.Spec{
	decide.Define[reveal]("reveal", decide.Players, "Open a secret to the whole table.").Anytime(),
	decide.Define[redact]("redact", decide.Players, "Seal a text entry from everyone, for good. Its bytes stay on the host's disk.").Anytime(),
}

type reveal struct {
	Seq uint64 `json:"seq"`
}

func (c *reveal) Decide(d *decide.Decision) error {
	e, err := ownEvent(d, c.Seq, "reveal")
	if err != nil {
		return err
	}
	if secret := remarkedOn(e); secret != 0 && len(d.AudienceOf(e)) > 0 {
		return problem.Refuse("part_of_secret", "[[Event %d remarks on the secret event %d|That remarks on another secret]], and is revealed only with that one.", e.Seq, secret)
	}
	var related []uint64
	for seq := e.First; seq <= e.Last; seq++ {
		mark := d.Past.Mark(seq)
		related = append(append(related, seq), mark.Notes...)
		if mark.Retracted != 0 {
			related = append(related, mark.Retracted)
		}
	}
	if d.Rules >= decide.RulesWithRevealedRewrites && len(d.AudienceOf(e)) > 0 {
		rewrites, err := rewritesOpenedWith(d, e)
		if err != nil {
			return err
		}
		related = append(related, rewrites...)
	}
	// What was said of those remarks goes too: a reworded reason, say, or that a thread's closing was retracted.
	for i := 0; i < len(related); i++ {
		if mark := d.Past.Mark(related[i]); related[i] > e.Last {
			related = append(related, mark.Notes...)
			if isOfThread(e) && mark.Retracted != 0 && mark.Redacted == 0 {
				related = append(related, mark.Retracted)
			}
		}
	}
	slices.Sort(related)
	revealed := &events.Revealed{}
	for _, seq := range slices.Compact(related) {
		member, err := d.Past.Event(seq)
		if err != nil {
			return err
		}
		if d.Sees(member) && len(d.AudienceOf(member)) > 0 {
			revealed.Seqs = append(revealed.Seqs, seq)
		}
	}
	if revealed.Seqs == nil {
		return problem.Refuse("not_secret", "[[Event %d|That]] is not secret: the whole table can see it.", e.Seq)
	}
	d.Emit(revealed)
	return nil
}

// remarkedOn returns the seq of the event that e speaks of, or 0.
func remarkedOn(e *events.Event) uint64 {
	switch data := e.Data.(type) {
	case events.Note:
		return data.Concerns()
	case *events.Retracted:
		if len(data.Struck) > 0 {
			return data.Struck[0].Last
		}
	case *events.Redacted:
		if len(data.Seqs) > 0 {
			return data.Seqs[0]
		}
	}
	return 0
}

type redact struct {
	Seq uint64 `json:"seq"`
}

func (c *redact) Decide(d *decide.Decision) error {
	e, err := ownEvent(d, c.Seq, "redact")
	if err != nil {
		return err
	}
	if !isText(e) && !isReminder(e) {
		return problem.Refuse("not_an_entry", "[[Event %d is %s. ]]Only narration, speech, cut scenes, threads and what was written in the codex can be redacted; other text can be amended.", e.Seq, e.Type)
	}
	seqs, err := withRepeats(d, e.Seq)
	if err != nil {
		return err
	}
	d.EmitTo(d.AudienceOf(e), &events.Redacted{Seqs: seqs})
	return nil
}

// withRepeats returns an entry's seq, and those of the events that may repeat its words. The command that closed a thread may.
func withRepeats(d *decide.Decision, entry uint64) ([]uint64, error) {
	seqs := []uint64{entry}
	for _, seq := range d.Past.Mark(entry).Notes {
		note, err := d.Past.Event(seq)
		if err != nil {
			return nil, err
		}
		if _, rewords := note.Data.(*events.Amended); rewords {
			seqs = append(seqs, seq)
		}
		if closesThread(note) && d.Sees(note) {
			closing, err := withRepeats(d, seq)
			if err != nil {
				return nil, err
			}
			seqs = append(seqs, closing...)
		}
	}
	retold, err := retellings(d, entry)
	return append(seqs, retold...), err
}

package core

import (
	"slices"

	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/internal/text/names"
)

var retellingCommands = []decide.Spec{
	decide.Define[acceptRetelling]("retelling.accept", decide.GMOnly, "Begin an accepted retelling. POST /retelling sends this and its paragraphs.").Anytime(),
	decide.Define[retellParagraph]("retelling.paragraph", decide.GMOnly, "Add a paragraph to an accepted retelling.").Anytime(),
	decide.Define[withdrawRetelling]("retelling.withdraw", decide.GMOnly, "Give retellings, or paragraphs of them, back to the narrator.").Anytime(),
}

type acceptRetelling struct {
	Session int      `json:"session" min:"1"`
	By      string   `json:"by" max:"100" doc:"Who or what wrote it."`
	Omits   []uint64 `json:"omits,omitempty" max:"10000" doc:"The events that it leaves out on purpose."`
}

func (c *acceptRetelling) Decide(d *decide.Decision) error {
	omits, err := openEvents(d, c.Omits)
	if err != nil {
		return err
	}
	d.Emit(&events.RetellingAccepted{Session: c.Session, By: names.Clean(c.By), Omits: omits})
	return nil
}

type retellParagraph struct {
	Retelling uint64   `json:"retelling" doc:"The seq of its retelling.accepted event."`
	Text      string   `json:"text" max:"20000"`
	Seqs      []uint64 `json:"seqs" max:"10000" doc:"The events that it tells."`
}

func (c *retellParagraph) Decide(d *decide.Decision) error {
	accepted, err := d.Event(c.Retelling)
	if err != nil {
		return err
	}
	if _, isRetelling := accepted.Data.(*events.RetellingAccepted); !isRetelling {
		return notARetelling(accepted)
	}
	seqs, err := openEvents(d, c.Seqs)
	if err != nil {
		return err
	}
	if len(seqs) == 0 {
		return problem.Malformed.New("missing_field", `[["seqs" is needed: a|A]] paragraph must tell something.`)
	}
	d.Emit(&events.ParagraphRetold{Text: c.Text, Retelling: c.Retelling, Seqs: seqs})
	return nil
}

type withdrawRetelling struct {
	Seqs []uint64 `json:"seqs" max:"10000" doc:"Those of retelling.accepted or retelling.paragraph events."`
}

func (c *withdrawRetelling) Decide(d *decide.Decision) error {
	for _, seq := range c.Seqs {
		e, err := d.Event(seq)
		if err != nil {
			return err
		}
		if _, isWhole := e.Data.(*events.RetellingAccepted); !isWhole && !isRetold(e) {
			return notARetelling(e)
		}
	}
	if len(c.Seqs) > 0 {
		d.Emit(&events.RetellingWithdrawn{Seqs: c.Seqs})
	}
	return nil
}

func notARetelling(e *events.Event) error {
	return problem.Refuse("not_a_retelling", "[[Event %d is %s, which|That]] is no retelling.", e.Seq, e.Type)
}

// openEvents puts seqs in order. A retelling is for the whole table, so it may rest on no secret.
func openEvents(d *decide.Decision, seqs []uint64) ([]uint64, error) {
	seqs = slices.Compact(slices.Sorted(slices.Values(seqs)))
	for _, seq := range seqs {
		e, err := d.Event(seq)
		if err != nil {
			return nil, err
		}
		if len(d.AudienceOf(e)) > 0 {
			return nil, problem.Refuse("secret", "[[Event %d|That]] is secret, and a retelling is for the whole table.", seq)
		}
	}
	return seqs, nil
}

func isRetold(e *events.Event) bool {
	_, is := e.Data.(*events.ParagraphRetold)
	return is
}

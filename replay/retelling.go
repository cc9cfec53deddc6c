package replay

import (
	"encoding/json"

	"github.com/skald-journal/skald/engine"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay/internal/retelling"
	"github.com/skald-journal/skald/replay/internal/story"
)

// A RetellingBrief is what a writer needs to retell a session.
type RetellingBrief = retelling.Brief

// A RetellingReport is a draft as it was read, and what the journal does not bear out in it.
type RetellingReport = retelling.Report

// A Retelling is one session, or a part of one, as the players' edition had it at one moment.
type Retelling struct {
	view    *projections.View
	session *retelling.Session
	part    int
}

// OpenRetelling reads only what is open to all, whoever's view it is. The session is a number or "last", and part 0 is all of it.
func OpenRetelling(view *projections.View, session string, part int) (*Retelling, error) {
	told, err := story.Session(view, session)
	if err != nil {
		return nil, err
	}
	return &Retelling{view: view.As(events.Viewer{}), session: told, part: part}, nil
}

// Brief returns what a writer needs.
func (r *Retelling) Brief() (*RetellingBrief, error) { return r.session.Brief(r.part) }

// Check compares a draft with the journal.
func (r *Retelling) Check(text string) (*RetellingReport, error) {
	return r.session.Check(text, r.part, retelling.Journal{Err: r.view.Err, Texts: r.texts})
}

func (r *Retelling) texts(yield func(string, error) bool) {
	for e, err := range r.view.Entries(projections.Query{}) {
		if err != nil {
			yield("", err)
			return
		}
		// One retelling's inventions must not vouch for the next.
		if _, isRetold := e.Data.(*events.ParagraphRetold); isRetold || e.Retraction != nil || e.OOC {
			continue
		}
		for _, text := range e.Texts() {
			if !yield(text.Value, nil) {
				return
			}
		}
	}
}

// Accept plays a draft that Check has read into the campaign, from a GM's seat, whatever was found. By says who or what wrote it.
func (r *Retelling) Accept(campaign *Draft, seat string, checked *RetellingReport, by string) error {
	earlier, err := story.Accepted(campaign.View(events.Viewer{}))
	if err != nil {
		return err
	}
	return retelling.Accept(checked, by, earlier, func(command retelling.Command) (uint64, error) { return playAs(campaign, seat, command) })
}

// Withdraw gives the whole session back to the narrator.
func (r *Retelling) Withdraw(campaign *Draft, seat string) error {
	earlier, err := story.Accepted(campaign.View(events.Viewer{}))
	if err != nil {
		return err
	}
	withdrawal := retelling.Withdrawal(earlier, r.session.Events)
	if withdrawal == nil {
		return problem.NotFound.New("no_retelling", "Session %d has no retelling.", r.session.Number)
	}
	_, err = playAs(campaign, seat, withdrawal)
	return err
}

func playAs(campaign *Draft, seat string, command retelling.Command) (seq uint64, err error) {
	input, err := json.Marshal(command)
	if err == nil {
		_, err = campaign.Send(engine.Request{Seat: seat, Input: input})
	}
	return campaign.State().Seq, err
}

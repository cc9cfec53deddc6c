package core

import (
	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/problem"
)

var entryCommands = []decide.Spec{
	decide.Define[narrate]("narrate", decide.Players, "Add narration, a secret note, or table talk."),
	decide.Define[say]("say", decide.Players, "Add a character's speech."),
	decide.Define[markEntry]("entry.mark", decide.Players, "Mark an earlier entry as table talk, or as part of the story.").Anytime(),
}

type entry struct {
	Text   string `json:"text" max:"20000"`
	Secret bool   `json:"secret,omitempty" doc:"Only your seat and the GM see it."`
	OOC    bool   `json:"ooc,omitempty" doc:"Table talk, which the story leaves out."`
}

type narrate struct {
	entry
	Character string `json:"character,omitempty"`
}

func (c *narrate) Decide(d *decide.Decision) error {
	who, err := speaker(d, c.Character, c.Secret)
	if err != nil {
		return err
	}
	d.EmitTo(d.Audience(c.Secret), &events.Narrated{Text: c.Text, Speaker: who, OOC: c.OOC})
	return nil
}

type say struct {
	Character string `json:"character"`
	entry
}

func (c *say) Decide(d *decide.Decision) error {
	who, err := speaker(d, c.Character, c.Secret)
	if err != nil {
		return err
	}
	d.EmitTo(d.Audience(c.Secret), &events.Said{Text: c.Text, Speaker: who, OOC: c.OOC})
	return nil
}

func speaker(d *decide.Decision, ref string, secret bool) (events.Speaker, error) {
	if ref == "" {
		return events.Speaker{}, nil
	}
	if secret && d.IsNewName(ref) {
		name, err := decide.CleanName(ref)
		return events.Speaker{Name: name}, err
	}
	character, err := d.Meet(ref)
	if err != nil {
		return events.Speaker{}, err
	}
	return events.Speaker{Character: character.ID}, nil
}

type markEntry struct {
	Seq uint64 `json:"seq"`
	OOC *bool  `json:"ooc"`
}

func (c *markEntry) Decide(d *decide.Decision) error {
	e, err := ownEvent(d, c.Seq, "mark")
	if err != nil {
		return err
	}
	if e.Class() != events.Entry {
		return problem.Refuse("not_an_entry", "Event %d is %s. Only narration, speech and free rolls can be table talk.", e.Seq, e.Type)
	}
	d.EmitTo(d.AudienceOf(e), &events.EntryMarked{About: events.About{Seq: e.Seq}, OOC: *c.OOC})
	return nil
}

// ownEvent returns the event with this seq, if the acting seat wrote it or is a GM.
func ownEvent(d *decide.Decision, seq uint64, verb string) (*events.Event, error) {
	e, err := d.Event(seq)
	if err != nil {
		return nil, err
	}
	return e, own(d, e, verb)
}

func own(d *decide.Decision, e *events.Event, verb string) error {
	if !d.IsGM() && e.Seat != d.Seat.ID {
		return problem.Forbidden.New("not_your_entry", "Event %d is not yours to %s. Ask its author or the GM.", e.Seq, verb)
	}
	return nil
}

func isText(e *events.Event) bool {
	switch e.Data.(type) {
	case *events.Narrated, *events.Said, *events.SceneCut, *events.ParagraphRewritten:
		return true
	}
	return false
}

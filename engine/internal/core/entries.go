package core

import (
	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/internal/text/prose"
)

var entryCommands = []decide.Spec{
	decide.Define[narrate]("narrate", decide.Players, "Add narration, a secret note, or table talk."),
	decide.Define[say]("say", decide.Players, "Add a character's speech."),
	decide.Define[markEntry]("entry.mark", decide.Players, "Mark an earlier entry as table talk, or as part of the story.").Anytime(),
	decide.Define[markEntries]("entries.mark", decide.GMOnly, "Mark a speaker's or a session's speech and narration so far as table talk, or as part of the story.").Anytime(),
}

type entry struct {
	Text   string `json:"text" max:"20000"`
	Secret bool   `json:"secret,omitempty" doc:"Only your seat and the GM see it."`
	OOC    bool   `json:"ooc,omitempty" doc:"Table talk, which the story leaves out."`
	placing
}

type narrate struct {
	entry
	Character string `json:"character,omitempty"`
	Answers   uint64 `json:"answers,omitempty" doc:"The seq of the story's question that this answers. It needs after."`
}

func (c *narrate) Decide(d *decide.Decision) error {
	if err := c.mayAnswer(c.Answers); err != nil {
		return err
	}
	who, placement, err := c.settle(d, c.Character)
	if err != nil {
		return err
	}
	d.EmitTo(d.Audience(c.Secret), &events.Narrated{Text: c.Text, Speaker: who, OOC: c.OOC, Placement: placement, Answers: c.Answers})
	return nil
}

type say struct {
	Character string `json:"character"`
	entry
}

func (c *say) Decide(d *decide.Decision) error {
	who, placement, err := c.settle(d, c.Character)
	if err != nil {
		return err
	}
	d.EmitTo(d.Audience(c.Secret), &events.Said{Text: c.Text, Speaker: who, OOC: c.OOC, Placement: placement})
	return nil
}

// settle finds who the entry is by, and where it goes.
func (c entry) settle(d *decide.Decision, ref string) (who events.Speaker, placement events.Placement, err error) {
	if placement, err = c.placement(d); err != nil {
		return who, placement, err
	}
	// Notes may quote someone whom the game has no sheet for.
	if c.isLate() && d.AsPlayed && !d.Ruleset.NewNames && ref != "" && d.State.FindCharacter(ref) == nil && d.State.Known(ref) == nil {
		who.Name, err = decide.CleanName(ref)
		return who, placement, err
	}
	who, err = speaker(d, ref, c.Secret || c.isLate())
	return who, placement, err
}

// speaker makes a character of a new name, unless the entry must leave the cast as it is.
func speaker(d *decide.Decision, ref string, nameOnly bool) (events.Speaker, error) {
	if ref == "" {
		return events.Speaker{}, nil
	}
	if err := d.MayMeet(ref); err != nil {
		return events.Speaker{}, err
	}
	if nameOnly && d.IsNewName(ref) {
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
	if _, isMark := e.Data.(*events.EntriesMarked); isMark || e.Class() != events.Entry {
		return problem.Refuse("not_an_entry", "[[Event %d is %s. ]]Only narration, speech and free rolls can be table talk.", e.Seq, e.Type)
	}
	d.EmitTo(d.AudienceOf(e), &events.EntryMarked{About: events.About{Seq: e.Seq}, OOC: *c.OOC})
	return nil
}

// maxMarkings bounds what the reading of each entry must look through.
const maxMarkings = 1000

type markEntries struct {
	Character string `json:"character,omitempty" doc:"Only this speaker's lines."`
	Session   *int   `json:"session,omitempty" min:"1" doc:"Only the lines of the session with this number."`
	OOC       *bool  `json:"ooc"`
}

// Decide reads no entry, so neither its event nor a refusal can tell of a secret one.
func (c *markEntries) Decide(d *decide.Decision) error {
	if c.Character == "" && c.Session == nil {
		return problem.Malformed.New("missing_field", `[[entries.mark: give "character", "session" or both|Choose a speaker or a session]].`)
	}
	marked := &events.EntriesMarked{Until: d.State.Seq, OOC: *c.OOC}
	if c.Character != "" {
		character, err := d.Character(c.Character)
		if err != nil {
			return err
		}
		marked.Character = character.ID
	}
	if starts := d.State.SessionStarts; c.Session != nil {
		if marked.Session = *c.Session; marked.Session > len(starts) {
			return problem.Refuse("no_such_session", "There is no session %d: the campaign has %s.", marked.Session, prose.Count(len(starts), "session"))
		}
		// As in the story, the first has what came before it, and each runs until the next begins.
		if marked.Session > 1 {
			marked.After = starts[marked.Session-1] - 1
		}
		if marked.Session < len(starts) {
			marked.Until = starts[marked.Session] - 1
		}
	}
	if len(d.State.Markings) >= maxMarkings {
		return problem.Refuse("too_many", "At most %d such marks may stand at once. Retract one that is not needed: the audit lists them.", maxMarkings)
	}
	d.Emit(marked)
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
		return problem.Forbidden.New("not_your_entry", "[[Event %d|That]] is not yours to %s. Ask its author or the GM.", e.Seq, verb)
	}
	return nil
}

func isText(e *events.Event) bool {
	switch e.Data.(type) {
	case *events.Narrated, *events.Said, *events.SceneCut, *events.ParagraphRewritten, *events.ParagraphRetold, *events.SceneHeaded, *events.SessionSummarised:
		return true
	}
	return false
}

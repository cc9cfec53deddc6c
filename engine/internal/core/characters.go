package core

import (
	"cmp"

	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/internal/text/names"
	"github.com/skald-journal/skald/projections"
)

const maxNotes = 500

var characterCommands = []decide.Spec{
	decide.Define[createBystander]("bystander.create", decide.GMOnly, "Make a named character with no dice, who joins the open scene."),
	decide.Define[assign]("character.assign", decide.Players, "Hand a character to a seat."),
	decide.Define[describe]("character.describe", decide.Players, "Change how the story speaks of a character.").Anytime(),
	decide.Define[kill]("character.kill", decide.Players, "Say that a character has died."),
	decide.Define[retire]("character.retire", decide.Players, "Take a living character out of play."),
	decide.Define[bringBack]("character.return", decide.GMOnly, "Bring a dead or retired character back into play."),
	decide.Define[addNote]("note.add", decide.Players, "Write a note on a sheet, for all to see."),
	decide.Define[removeNote]("note.remove", decide.Players, "Rub a note out."),
}

type createBystander struct{ decide.Persona }

func (c *createBystander) Decide(d *decide.Decision) error {
	persona, err := d.NewPersona(c.Persona, names.LooksProper(c.Name))
	if err != nil {
		return err
	}
	d.Enter(d.Emit(&events.CharacterCreated{Persona: persona, Kind: events.KindBystander}).ID)
	return nil
}

type assign struct {
	Character string `json:"character"`
	Seat      string `json:"seat" doc:"Its name or id."`
}

func (c *assign) Decide(d *decide.Decision) error {
	character, err := d.Own(c.Character)
	if err != nil {
		return err
	}
	seat, err := findSeat(d, c.Seat)
	if err != nil {
		return err
	}
	if seat.Role == events.Spectator {
		return problem.Refuse("spectator", "%s is a spectator, and cannot hold a character.", seat.Name)
	}
	d.Emit(&events.CharacterAssigned{Character: character.ID, Seat: seat.ID})
	return nil
}

type describe struct {
	Character string  `json:"character"`
	About     *string `json:"about,omitempty"`
	Pronouns  string  `json:"pronouns,omitempty" enum:"she,he,they,it"`
	Proper    *bool   `json:"proper,omitempty" doc:"Whether the name is someone's own (Chuul) or a description (the priest)."`
}

func (c *describe) Decide(d *decide.Decision) error {
	character, err := d.Own(c.Character)
	if err != nil {
		return err
	}
	d.Emit(&events.CharacterDescribed{
		Character: character.ID, About: *cmp.Or(c.About, &character.About),
		Pronouns: cmp.Or(c.Pronouns, character.Pronouns), Proper: *cmp.Or(c.Proper, &character.Proper),
	})
	return nil
}

// A parting is a character's going out of play, or coming back.
type parting struct {
	Character string `json:"character"`
	Text      string `json:"text,omitempty" doc:"How it came about."`
}

func (c *parting) leaver(d *decide.Decision) (*projections.Character, error) {
	character, err := d.Own(c.Character)
	if err != nil {
		return nil, err
	}
	return character, cmp.Or(decide.InPlay(character), engaged(d, character))
}

type kill struct{ parting }

func (c *kill) Decide(d *decide.Decision) error {
	character, err := c.leaver(d)
	if err != nil {
		return err
	}
	d.Emit(&events.CharacterDied{Character: character.ID, Text: c.Text})
	return nil
}

type retire struct{ parting }

func (c *retire) Decide(d *decide.Decision) error {
	character, err := c.leaver(d)
	if err != nil {
		return err
	}
	d.Emit(&events.CharacterRetired{Character: character.ID, Text: c.Text})
	return nil
}

type bringBack struct{ parting }

func (c *bringBack) Decide(d *decide.Decision) error {
	character, err := d.Character(c.Character)
	if err != nil {
		return err
	}
	if character.Status == "" {
		return problem.Refuse("in_play", "%s is neither dead nor retired.", character.Name)
	}
	d.Emit(&events.CharacterReturned{Character: character.ID, Text: c.Text})
	return nil
}

type addNote struct {
	Character string `json:"character"`
	Text      string `json:"text"`
}

func (c *addNote) Decide(d *decide.Decision) error {
	character, err := d.Meet(c.Character)
	if err != nil {
		return err
	}
	if len(character.Notes) >= maxNotes {
		return problem.Refuse("too_many", "%s has %d notes, the most that a sheet holds. Remove one first.", character.Name, maxNotes)
	}
	d.Emit(&events.NoteAdded{Character: character.ID, Text: c.Text})
	return nil
}

type removeNote struct {
	Character string `json:"character"`
	Note      string `json:"note" doc:"Its text or id."`
}

func (c *removeNote) Decide(d *decide.Decision) error {
	character, err := d.Own(c.Character)
	if err != nil {
		return err
	}
	for _, note := range character.Notes {
		if note.ID == c.Note || names.Same(note.Text, c.Note) {
			d.Emit(&events.NoteRemoved{Character: character.ID, Note: note.ID})
			return nil
		}
	}
	return problem.Refuse("no_such_note", "%s has no [[note %.100q|such note any more]].", character.Name, c.Note)
}

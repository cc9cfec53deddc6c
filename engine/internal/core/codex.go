package core

import (
	"slices"
	"strings"
	"unicode"

	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/internal/text/names"
)

var codexCommands = []decide.Spec{
	decide.Define[addToCodex]("codex.add", decide.Players, "Make an entry of the codex, or give one a kind, a description or another name. Retract it to undo that.").Anytime(),
	decide.Define[noteInCodex]("codex.note", decide.Players, "Write a note on an entry of the codex.").Anytime(),
	decide.Define[ignoreName]("codex.ignore", decide.Players, "Drop a name that the codex suggested, or took from a link or from lore.").Anytime(),
	decide.Define[star]("star", decide.Players, "Star a moment, so that the recap keeps it. This is as secret as the moment is.").Anytime(),
}

type codexName struct {
	Name   string `json:"name" max:"100" doc:"The entry's name, or the id of a character or a place."`
	Secret bool   `json:"secret,omitempty" doc:"Only your seat and the GM see it."`
}

func (c codexName) ref(d *decide.Decision) (events.CodexRef, error) {
	if character := d.State.FindCharacter(c.Name); character != nil {
		return events.CodexRef{Name: character.Name, Subject: character.ID}, nil
	}
	if place, found := d.State.Map.FindPlace(c.Name); found {
		return events.CodexRef{Name: place.Name, Subject: place.ID}, nil
	}
	name, err := findableName("name", c.Name)
	return events.CodexRef{Name: name}, err
}

func findableName(field, name string) (string, error) {
	if !strings.ContainsFunc(names.Clean(name), func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }) {
		return "", problem.In(field, problem.Refuse("bad_name", "A name needs a letter or a digit, or it cannot be found in the journal."))
	}
	return decide.CleanName(name)
}

type addToCodex struct {
	codexName
	Kind  string `json:"kind,omitempty" enum:"person,place,thing"`
	About string `json:"about,omitempty"`
	Alias string `json:"alias,omitempty" max:"100" doc:"Another name that it goes by. An entry of that name becomes part of this one, unless it is a character or on the map."`
	New   bool   `json:"new,omitempty" doc:"It is not the character who has this word in their name."`
}

func (c *addToCodex) Decide(d *decide.Decision) (err error) {
	described := &events.CodexDescribed{Kind: c.Kind, About: c.About}
	if described.CodexRef, err = c.ref(d); err != nil {
		return err
	}
	if err := c.checkNamesake(d, described); err != nil {
		return err
	}
	if c.Alias != "" {
		other, err := codexName{Name: c.Alias}.ref(d)
		if err != nil {
			return problem.In("alias", err)
		}
		if other.Subject != "" && other.Subject != described.Subject {
			return problem.In("alias", problem.Refuse("name_taken",
				"%s is in the game already. Give that one the other name instead, or if they are both characters, merge them.", other.Name))
		}
		described.Alias = other.Name
	}
	d.EmitTo(d.Audience(c.Secret), described)
	return nil
}

// checkNamesake asks whether "Voss" is Mara Voss, or someone else, before either is described.
func (c *addToCodex) checkNamesake(d *decide.Decision, described *events.CodexDescribed) error {
	if c.New || described.Subject != "" || c.Kind == "" && c.About == "" {
		return nil
	}
	for _, character := range d.State.Characters {
		if slices.ContainsFunc(strings.Fields(character.Name), names.Like(described.Name)) {
			refusal := problem.Refuse("has_namesake", `%s may be %s, or something new.[[ Give the whole name, or send "new": true.]]`, described.Name, character.Name)
			return problem.Offer(problem.Offer(refusal, "It is "+character.Name, decide.Settled{"name": character.ID}), "It is new", decide.Settled{"new": true})
		}
	}
	return nil
}

type noteInCodex struct {
	codexName
	Text string `json:"text"`
}

func (c *noteInCodex) Decide(d *decide.Decision) error {
	ref, err := c.ref(d)
	if err == nil {
		d.EmitTo(d.Audience(c.Secret), &events.CodexNoted{Text: c.Text, CodexRef: ref})
	}
	return err
}

type ignoreName codexName

func (c *ignoreName) Decide(d *decide.Decision) error {
	name, err := findableName("name", c.Name)
	if err == nil {
		d.EmitTo(d.Audience(c.Secret), &events.NameIgnored{Name: name})
	}
	return err
}

// isReminder reports whether e is of a thread or the codex, and so is its author's to retract or redact, as text is.
func isReminder(e *events.Event) bool {
	switch e.Data.(type) {
	case *events.CodexDescribed, *events.CodexNoted, *events.NameIgnored, *events.LeadIgnored:
		return true
	}
	return isOfThread(e)
}

type star struct {
	Seq uint64 `json:"seq"`
	Off bool   `json:"off,omitempty" doc:"Take your star off again."`
}

func (c *star) Decide(d *decide.Decision) error {
	e, err := d.Event(c.Seq)
	if err != nil {
		return err
	}
	if !mayBeStarred(e) {
		return problem.Refuse("not_a_moment", "[[Event %d is %s. ]]Only a moment of play can be starred.", e.Seq, e.Type)
	}
	d.EmitTo(d.AudienceOf(e), &events.Starred{About: events.About{Seq: e.Seq}, Off: c.Off})
	return nil
}

func mayBeStarred(e *events.Event) bool { return e.Class() >= events.Entry && !isReminder(e) }

func (m entryMoves) stars() []decide.Move {
	if !mayBeStarred(m.event) || m.reads.Retraction != nil {
		return nil
	}
	if slices.Contains(m.reads.Stars, m.Seat.ID) {
		return []decide.Move{decide.NewMove(groupJournal, "Take my star off", "star", decide.Settled{"seq": m.event.Seq, "off": true})}
	}
	return []decide.Move{m.move("Star", "star").Advised("The recap keeps a moment that has a star.")}
}

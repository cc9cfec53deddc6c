package core

import (
	"cmp"
	"slices"
	"unicode/utf8"

	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/internal/text/names"
	"github.com/skald-journal/skald/projections"
)

var wordingCommands = []decide.Spec{
	decide.Define[amend]("amend", decide.Players, "Reword any free text. The first wording stays in the audit.").Anytime(),
	decide.Define[rename]("rename", decide.Players, "Rename a character, one of its abilities, or a place. The whole story follows.").Anytime(),
}

type amend struct {
	Seq   uint64 `json:"seq"`
	Text  string `json:"text" max:"20000"`
	Field string `json:"field,omitempty" max:"40" doc:"Which text, such as title, stakes or intent. The main one, if absent."`
}

// A wording is one free text of one event.
type wording struct {
	event *events.Event
	events.Text
}

func (c *amend) Decide(d *decide.Decision) error {
	e, err := d.Event(c.Seq)
	if err != nil {
		return err
	}
	if d.Past.Mark(e.Seq).Retracted != 0 {
		return problem.Refuse("already_retracted", "[[Event %d|That]] is retracted, so there is nothing to reword.", e.Seq)
	}
	found, err := c.find(d, e)
	if err != nil {
		return err
	}
	if err := own(d, found.event, "reword"); err != nil {
		return err
	}
	text, err := c.fit(d, found)
	if err != nil {
		return err
	}
	d.EmitTo(d.AudienceOf(found.event), &events.Amended{
		About: events.About{Seq: found.event.Seq}, Subject: subjectOf(found.event), Field: found.Field, Text: text,
	})
	return nil
}

// find looks in e, then in the rest of its command, since an acknowledgement names only a command's last event.
func (c *amend) find(d *decide.Decision, e *events.Event) (wording, error) {
	command, err := d.Command(e)
	if err != nil {
		return wording{}, err
	}
	slices.Reverse(command)
	var candidates []wording
	var fields []string
	for _, member := range append([]*events.Event{e}, command...) {
		for _, text := range member.Texts() {
			if text.Free && d.Sees(member) {
				candidates = append(candidates, wording{member, text})
				if !slices.Contains(fields, text.Field) {
					fields = append(fields, text.Field)
				}
			}
		}
	}
	preferences := []func(wording) bool{func(w wording) bool { return names.Same(w.Field, c.Field) }}
	if c.Field == "" {
		preferences = []func(wording) bool{
			func(w wording) bool { return w.event == e && w.Field == "text" && w.Value != "" },
			func(w wording) bool { return w.Value != "" && w.Field != "date" },
			func(wording) bool { return true },
		}
	}
	for _, prefers := range preferences {
		if i := slices.IndexFunc(candidates, prefers); i >= 0 {
			return candidates[i], nil
		}
	}
	if fields == nil {
		return wording{}, problem.Refuse("no_free_text", "[[Event %d is %s, which|That]] has no text to reword.[[ For a name, use rename.]]", e.Seq, e.Type)
	}
	return wording{}, problem.Refuse("no_free_text", "[[Event %d has no text called %q. You can reword %s|That has no such words to change]].", e.Seq, c.Field, names.List(fields, "or"))
}

func (c *amend) fit(d *decide.Decision, old wording) (string, error) {
	if old.Field == "date" {
		return dateOr(c.Text, d.Now)
	}
	// An imported text may already be longer.
	most := max(old.limit(), utf8.RuneCountInString(old.Value))
	if length := utf8.RuneCountInString(c.Text); length > most {
		return "", problem.In("text", problem.Refuse("too_long", "[[%q|This]] has %d characters, and may have at most %d.", old.Field, length, most))
	}
	if _, isCampaign := old.event.Data.(*events.CampaignCreated); isCampaign {
		return names.Clean(c.Text), nil
	}
	return c.Text, nil
}

// limit is that of the command that first gives the text, which Carry relies on.
func (w wording) limit() int {
	const title, short, long = 200, 2000, 20000
	switch w.Field {
	case "title", "session_title", "trait":
		return title
	case "text":
		switch w.event.Data.(type) {
		case *events.SceneFramed, *events.SceneEnded, *events.ConflictClosed, *events.LoreRecalled:
			return long
		}
		if isText(w.event) {
			return long
		}
	}
	return short
}

// subjectOf returns the id of the thing in the state that holds e's texts.
func subjectOf(e *events.Event) string {
	if gained, ok := e.Data.(*events.BonusGained); ok {
		return gained.Bonus
	}
	return e.ID
}

type rename struct {
	Character string `json:"character,omitempty" doc:"Needed unless place is given."`
	Ability   string `json:"ability,omitempty" doc:"Rename this ability of the character's."`
	Place     string `json:"place,omitempty"`
	To        string `json:"to" max:"100"`
}

func (c *rename) Decide(d *decide.Decision) error {
	if (c.Character == "") == (c.Place == "") || c.Place != "" && c.Ability != "" {
		return problem.Malformed.New("missing_field", `[[rename: give "character" (with "ability" to rename that), or else "place"|Choose what to rename]].`)
	}
	if c.Place != "" {
		return c.renamePlace(d)
	}
	character, err := d.Own(c.Character)
	if err != nil {
		return err
	}
	if c.Ability != "" {
		return c.renameAbility(d, character)
	}
	name, err := d.FreeName(c.To, character.ID)
	if err != nil {
		return err
	}
	// "the priest" may turn out to be Chuul.
	if proper := names.LooksProper(name); character.Proper == names.LooksProper(character.Name) && proper != character.Proper && character.Kind != events.KindHero {
		d.Emit(&events.CharacterDescribed{Character: character.ID, About: character.About, Pronouns: character.Pronouns, Proper: proper})
	}
	d.Emit(&events.Renamed{Character: character.ID, From: character.Name, To: name})
	return nil
}

func (c *rename) renamePlace(d *decide.Decision) error {
	place, missing := findPlace(d, c.Place)
	name, taken := freePlaceName(d, c.To, place.ID)
	if err := cmp.Or(missing, taken); err != nil {
		return err
	}
	d.Emit(&events.Renamed{Place: place.ID, From: place.Name, To: name})
	return nil
}

func (c *rename) renameAbility(d *decide.Decision, character *projections.Character) error {
	ability, missing := decide.Ability(character, c.Ability)
	name, unfit := decide.CleanName(c.To)
	if err := cmp.Or(missing, unfit); err != nil {
		return err
	}
	if other, taken := character.FindAbility(name); taken && other != ability {
		return problem.Refuse("name_taken", "%s already has an ability called %s.", character.Name, other.Name)
	}
	d.Emit(&events.Renamed{Character: character.ID, Ability: ability.Die, From: ability.Name, To: name})
	return nil
}

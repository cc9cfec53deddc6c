package decide

import (
	"cmp"
	"encoding/json"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/internal/text/names"
	"github.com/skald-journal/skald/projections"
)

// Character returns the character with this name or id.
func (d *Decision) Character(ref string) (*projections.Character, error) {
	if found := d.State.FindCharacter(ref); found != nil {
		return found, nil
	}
	if d.State.Known(ref) != nil {
		return nil, problem.Refuse("no_such_character", "[[There is no character called %.100q|That character's making has been undone]].", ref)
	}
	var known []string
	for _, character := range d.State.Characters {
		known = append(known, character.Name)
	}
	return nil, problem.Refuse("no_such_character", "There is no character called %.100q.%s", ref, names.Suggest(ref, known))
}

// Own returns the character with this name or id, if the acting seat may act for it.
func (d *Decision) Own(ref string) (*projections.Character, error) {
	character, err := d.Character(ref)
	if err == nil && !d.Holds(character) {
		return nil, NotYours(character)
	}
	return character, err
}

// NotYours is the problem of acting for another's character.
func NotYours(c *projections.Character) error {
	return problem.Forbidden.New("not_your_character", "%s is not yours to play. The GM can hand a character to your seat.", c.Name)
}

// InPlay refuses a character who is dead or retired.
func InPlay(c *projections.Character) error {
	if c.Status != "" {
		return problem.Refuse("out_of_play", "%s is %s. The GM can bring a character back [[with character.return|from the sheet's ⋯]].", c.Name, c.Status)
	}
	return nil
}

// OpenScene returns the open scene.
func (d *Decision) OpenScene() (*projections.Scene, error) {
	if scene := d.State.OpenScene(); scene != nil {
		return scene, nil
	}
	return nil, problem.Refuse("no_open_scene", "No scene is open. The GM must frame or resume one first.")
}

// Enter puts a character into the open scene, if there is one and the character is not in it.
func (d *Decision) Enter(character string) {
	if scene := d.State.OpenScene(); scene != nil && !scene.Has(character) {
		d.Emit(&events.SceneEntered{Character: character})
	}
}

const maxCharacters = 10_000

// The most counters and named rolls that a sheet holds.
const (
	MaxCounters = 100
	MaxRolls    = 40
)

// Persona is the input that makes any character.
type Persona struct {
	Name     string `json:"name" max:"100"`
	Pronouns string `json:"pronouns,omitempty" enum:"she,he,they,it"`
	About    string `json:"about,omitempty"`
	Proper   *bool  `json:"proper,omitempty" doc:"Whether the name is someone's own (Chuul) or a description (the priest). Guessed if absent."`
}

// NewPersona checks that the name is free. A player holds the character they make.
// Proper is what the name is taken to be if the input does not say.
func (d *Decision) NewPersona(input Persona, proper bool) (events.Persona, error) {
	if len(d.State.Characters) >= maxCharacters {
		return events.Persona{}, problem.Refuse("too_many", "A campaign may have at most %d characters.", maxCharacters)
	}
	name, err := d.FreeName(input.Name, "")
	persona := events.Persona{Name: name, Proper: *cmp.Or(input.Proper, &proper), Pronouns: input.Pronouns, About: input.About}
	if !d.IsGM() {
		persona.Seat = d.Seat.ID
	}
	return persona, err
}

// FreeName returns the name tidied, unless a character other than the one with the id holder has it.
func (d *Decision) FreeName(name, holder string) (string, error) {
	name, err := CleanName(name)
	if other := d.State.FindCharacter(name); err == nil && other != nil && other.ID != holder {
		if merge := d.State.FindMerge(name); merge != nil && !names.Same(other.Name, name) {
			return "", problem.Refuse("name_taken", "%s was merged into %s, who now answers to that name too. Choose another name.", merge.Character.Name, other.Name)
		}
		return "", problem.Refuse("name_taken", "There is already a character called %s. Choose another name.", other.Name)
	}
	return name, err
}

// CleanName returns the name tidied, unless it is empty or too long.
func CleanName(name string) (string, error) {
	name = names.Clean(name)
	if length := utf8.RuneCountInString(name); length == 0 || length > MaxName {
		return "", problem.Refuse("bad_name", "A name must have from 1 to %d characters.", MaxName)
	}
	return name, nil
}

// NoSuchEvent refuses a seq that is outside the journal.
func (d *Decision) NoSuchEvent(seq uint64) error {
	return problem.Refuse("no_such_event", "There is no [[event|entry]] %d: the journal runs from 1 to %d.", seq, d.State.Seq)
}

// AnyEvent returns the event with this seq, whoever may see it.
func (d *Decision) AnyEvent(seq uint64) (*events.Event, error) {
	if seq == 0 || seq > d.State.Seq {
		return nil, d.NoSuchEvent(seq)
	}
	return d.Past.Event(seq)
}

// Command returns the events of the command that e belongs to.
func (d *Decision) Command(e *events.Event) ([]*events.Event, error) {
	var command []*events.Event
	for member, err := range projections.Range(d.Past, e.First, e.Last) {
		if err != nil {
			return nil, err
		}
		command = append(command, member)
	}
	return command, nil
}

// Event returns the event with this seq, if the acting seat may see it.
func (d *Decision) Event(seq uint64) (*events.Event, error) {
	e, err := d.AnyEvent(seq)
	if err == nil && !d.Sees(e) {
		return nil, problem.Forbidden.New("sealed", "[[Event %d|That]] is sealed from you.", seq)
	}
	return e, err
}

// Sees reports whether the acting seat may see an earlier event.
func (d *Decision) Sees(e *events.Event) bool { return d.Seat.Viewer().Sees(e, d.Past.Mark(e.Seq)) }

// Entry returns an earlier event with what the acting seat may see was said of it since.
func (d *Decision) Entry(e *events.Event) (projections.Entry, error) {
	return projections.EntryOf(d.Past, d.State, d.Seat.Viewer(), e)
}

// AudienceOf returns who may see what is said of an earlier event: its own audience, until it is revealed.
func (d *Decision) AudienceOf(e *events.Event) events.Audience {
	if d.Past.Mark(e.Seq).Revealed != 0 {
		return nil
	}
	return e.Audience
}

// A Ref names a roll or a dispute by its id, or by its seq as a number or a string.
type Ref string

// UnmarshalJSON implements json.Unmarshaler.
func (r *Ref) UnmarshalJSON(input []byte) error {
	if _, err := strconv.ParseUint(string(input), 10, 64); err == nil {
		*r = Ref(input)
		return nil
	}
	return json.Unmarshal(input, (*string)(r))
}

// Find returns the event that ref names, or nil if there is none that the acting seat may see.
func (d *Decision) Find(ref Ref) (*events.Event, error) {
	seq, err := strconv.ParseUint(string(ref), 10, 64)
	if err != nil {
		if seq, err = d.Past.Find(string(ref)); err != nil {
			return nil, err
		}
	}
	if seq == 0 || seq > d.State.Seq {
		return nil, nil
	}
	e, err := d.Past.Event(seq)
	if err != nil || !d.Sees(e) {
		return nil, err
	}
	return e, nil
}

// Dispute returns the dispute that ref names.
func (d *Decision) Dispute(ref Ref) (*events.Event, *events.DisputeOpened, error) {
	e, err := d.Find(ref)
	if err != nil {
		return nil, nil, err
	}
	if e != nil {
		if opened, ok := e.Data.(*events.DisputeOpened); ok {
			return e, opened, nil
		}
	}
	return nil, nil, problem.Refuse("no_such_dispute", "There is no [[dispute %.40q. Give the id or seq of the event that opened it|such dispute]].", ref)
}

// DisputeID returns the id of the dispute that ref names, or "" if ref is empty. Secret is the secret
// that the new event will be revealed with, or nil for an open event. Whoever can see a link
// must see its dispute too, or their archive would not verify.
func (d *Decision) DisputeID(ref Ref, secret *events.Event) (string, error) {
	if ref == "" {
		return "", nil
	}
	e, opened, err := d.Dispute(ref)
	if err != nil {
		return "", err
	}
	if len(d.AudienceOf(e)) > 0 && (secret == nil || opened.Seq < secret.First || opened.Seq > secret.Last) {
		return "", problem.Offer(problem.Refuse("secret_dispute",
			`That dispute is about [[the secret roll at event %d|a secret roll]], and naming it here would give it away.[[ Reveal that roll, or leave "dispute" out.]]`, opened.Seq),
			"Leave the dispute out", Settled{"dispute": nil})
	}
	return e.ID, nil
}

// IsNewName reports whether ref may make a character. The id of one whose making was retracted may not.
func (d *Decision) IsNewName(ref string) bool {
	return d.Ruleset.NewNames && d.State.FindCharacter(ref) == nil && d.State.Known(ref) == nil
}

// MayMeet refuses a new name in a command that asked for known names, and offers what may have been meant.
func (d *Decision) MayMeet(ref string) error {
	if !d.knownNames || !d.IsNewName(ref) {
		return nil
	}
	err := problem.Refuse("new_name", "Nobody is called “%.100s” yet.", ref)
	var held []string
	var shortened string
	for _, c := range d.State.Characters {
		if d.Holds(c) {
			if held = append(held, c.Name); shortened == "" && strings.Contains(" "+names.Fold(c.Name), " "+names.Fold(ref)) {
				shortened = c.Name
			}
		}
	}
	if meant := cmp.Or(shortened, names.Nearest(ref, held)); meant != "" {
		err = problem.Offer(err, "I meant "+meant, Settled{"character": meant})
	}
	return problem.Offer(err, "That is someone new", Settled{"known_names": nil})
}

// Meet is Own, except that a new name makes a character if the ruleset allows it.
func (d *Decision) Meet(ref string) (*projections.Character, error) {
	if err := d.MayMeet(ref); err != nil {
		return nil, err
	}
	if d.IsNewName(ref) {
		persona, err := d.NewPersona(Persona{Name: ref}, names.LooksProper(ref))
		if err != nil {
			return nil, err
		}
		d.Emit(&events.CharacterMet{Persona: persona})
	}
	return d.Own(ref)
}

// Ability returns the character's ability with this name.
func Ability(c *projections.Character, name string) (events.Ability, error) {
	if ability, found := c.FindAbility(name); found {
		return ability, nil
	}
	known := "none"
	if len(c.Abilities) > 0 {
		var listed []string
		for _, ability := range c.Abilities {
			listed = append(listed, `"`+ability.Name+`"`)
		}
		known = names.List(listed, "and")
	}
	return events.Ability{}, problem.Refuse("no_such_ability", "%s has no ability %.100q. The sheet has %s.", c.Name, name, known)
}

package thews

import (
	"cmp"
	"slices"

	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/internal/text/names"
	"github.com/skald-journal/skald/projections"
)

const maxParticipants = 80

// A force is the input that names a GM's character in a conflict.
type force struct {
	Name string `json:"name"`
	forceDice
}

type forceDice struct {
	Count     *int       `json:"count,omitempty" min:"1" max:"100" doc:"How many of a group. All who stand, if absent."`
	Abilities []string   `json:"abilities,omitempty"`
	Hampered  []hampered `json:"hampered,omitempty"`
}

type hampered struct {
	Injury string `json:"injury" doc:"Its text or id."`
	Text   string `json:"text,omitempty" doc:"How it gets in the way."`
}

// A mustering checks who may take part in a conflict, and keeps the first problem.
type mustering struct {
	*decide.Decision
	named []string
	err   error
}

func (m *mustering) admit(c *projections.Character) error {
	if err := decide.InPlay(c); err != nil {
		return err
	}
	if m.State.Standing(c) == 0 {
		return problem.Refuse("taken_out", "%s is out, and joins no conflict for the rest of this scene.", c.Name)
	}
	if conflict := m.State.Conflict(); slices.Contains(m.named, c.ID) || conflict != nil && conflict.Side(c.ID) != "" {
		return problem.Refuse("named_twice", "%s is already in the conflict.", c.Name)
	}
	m.named = append(m.named, c.ID)
	return nil
}

func (m *mustering) heroes(refs []string) []string {
	var ids []string
	for _, ref := range refs {
		hero, err := asHero(m.Own(ref))
		if err == nil {
			err = m.admit(hero)
		}
		if err == nil && !m.State.Scene.Has(hero.ID) {
			err = problem.Offer(problem.Refuse("not_in_scene", "%s is not in this scene.[[ Bring them in with scene.enter.]]", hero.Name),
				"Bring "+hero.Name+" in", map[string]any{"type": "scene.enter", "character": hero.ID})
		}
		if m.err = cmp.Or(m.err, err); err == nil {
			ids = append(ids, hero.ID)
		}
	}
	return ids
}

func (m *mustering) forces(typed []force) []events.Force {
	var forces []events.Force
	for _, input := range typed {
		f, err := m.force(input)
		m.err, forces = cmp.Or(m.err, err), append(forces, f)
	}
	return forces
}

// force brings the character into the scene, since a foe enters by being named.
func (m *mustering) force(input force) (events.Force, error) {
	c, err := m.Character(input.Name)
	switch {
	case err != nil:
		return events.Force{}, err
	case isHero(c):
		return events.Force{}, problem.Refuse("is_a_hero", `%s is a hero[[. Heroes are listed in "heroes" or "rivals"|, and cannot be a foe or an ally]].`, c.Name)
	case c.Die == 0:
		return events.Force{}, problem.Refuse("no_die", "%s is a bystander, with no die to roll.", c.Name)
	}
	if err := m.admit(c); err != nil {
		return events.Force{}, err
	}
	standing := m.State.Standing(c)
	f := events.Force{Character: c.ID, Count: *cmp.Or(input.Count, &standing)}
	if f.Count > standing {
		return f, problem.Refuse("too_few_standing", "Only %d of %s can still act, not %d.", standing, c.Name, f.Count)
	}
	if f.Abilities, err = abilityDice(c, input.Abilities); err != nil {
		return f, err
	}
	m.Enter(c.ID)
	f.Hampered, err = hamperings(c, input.Hampered)
	return f, err
}

func abilityDice(c *projections.Character, refs []string) ([]int, error) {
	var dice []int
	for _, ref := range refs {
		ability, err := decide.Ability(c, ref)
		if err != nil {
			return nil, err
		}
		if slices.Contains(dice, ability.Die) {
			return nil, problem.Refuse("named_twice", "%s is listed twice, and is rolled only once.", ability.Name)
		}
		dice = append(dice, ability.Die)
	}
	return dice, nil
}

func hamperings(c *projections.Character, typed []hampered) ([]events.Hampering, error) {
	var staked []events.Hampering
	var ids []string
	for _, input := range typed {
		id, err := findInjury(c, input.Injury, ids)
		if err != nil {
			return nil, err
		}
		staked, ids = append(staked, events.Hampering{Injury: id, Text: input.Text}), append(ids, id)
	}
	return staked, nil
}

// findInjury passes over those already taken, since two injuries may read the same.
func findInjury(c *projections.Character, ref string, taken []string) (string, error) {
	var held []string
	for _, injury := range c.Injuries {
		if slices.Contains(taken, injury.ID) {
			continue
		}
		if injury.ID == ref || names.Same(injury.Text, ref) {
			return injury.ID, nil
		}
		held = append(held, injury.Text)
	}
	return "", problem.Refuse("no_such_injury", "%s has no [[injury %.100q|such injury]] to use. %s", c.Name, ref, sheetHas(held))
}

func sheetHas(held []string) string {
	if held == nil {
		return "None is left on the sheet."
	}
	for i, text := range held {
		held[i] = "“" + text + "”"
	}
	return "The sheet has " + names.List(held, "and") + "."
}

type join struct {
	Character string `json:"character"`
	Side      string `json:"side,omitempty" enum:"heroes,opposition" doc:"Heroes and allies join the heroes' side, and foes the other, unless this says."`
	forceDice
}

func (c *join) Decide(d *decide.Decision) error {
	conflict, err := unfallen(d)
	if err != nil {
		return err
	}
	character, err := d.Own(c.Character)
	if err != nil {
		return err
	}
	joined := &events.ConflictJoined{Conflict: conflict.ID, Character: character.ID, Side: cmp.Or(c.Side, events.Opposition)}
	if isHero(character) || character.Ally {
		joined.Side = cmp.Or(c.Side, events.Heroes)
	}
	if err := c.checkSide(d, conflict, character, joined.Side); err != nil {
		return err
	}
	m := &mustering{Decision: d}
	if isHero(character) {
		m.err = m.admit(character)
		d.Enter(character.ID)
	} else {
		joined.Force = &m.forces([]force{{Name: character.ID, forceDice: c.forceDice}})[0]
	}
	d.Emit(joined)
	return m.err
}

func (c *join) checkSide(d *decide.Decision, conflict *projections.Conflict, character *projections.Character, side string) error {
	switch {
	case !isHero(character) && !d.IsGM():
		return decide.OnlyGM("bring a foe or an ally into a conflict")
	case conflict.Kind == events.Lore:
		return errLoreAlone
	case len(conflict.Rollers())+len(conflict.Forces()) >= maxParticipants:
		return problem.Refuse("too_many", "A conflict may have at most %d characters and groups.", maxParticipants)
	case isHero(character) && (c.Count != nil || c.Abilities != nil || c.Hampered != nil):
		return problem.Refuse("is_a_hero", "%s is a hero, and chooses dice [[with conflict.roll ]]after joining.", character.Name)
	case side == events.Heroes:
		return nil
	case !isOpposed(conflict.Kind):
		return errUnopposed(conflict.Kind)
	case isHero(character) != (len(conflict.Rivals) > 0):
		return problem.Refuse("bad_sides", "The other side is either foes or rival heroes, so %s cannot join it.", character.Name)
	}
	return nil
}

type leave struct {
	Character string `json:"character"`
	decide.Entropy
	throws
}

// Decide lets the dice fall if the table was waiting only for the leaver.
func (c *leave) Decide(d *decide.Decision) error {
	conflict, err := unfallen(d)
	if err != nil {
		return err
	}
	character, err := d.Own(c.Character)
	if err != nil {
		return err
	}
	if conflict.Side(character.ID) == "" {
		return errNotInConflict(character)
	}
	if !isHero(character) && !d.IsGM() {
		return decide.OnlyGM("take a foe or an ally out of a conflict")
	}
	d.Emit(&events.ConflictLeft{Conflict: conflict.ID, Character: character.ID})
	conflict = d.State.Conflict()
	if len(conflict.Heroes) == 0 || isOpposed(conflict.Kind) && len(conflict.Foes)+len(conflict.Rivals) == 0 {
		return problem.Refuse("last_on_side", "The conflict cannot go on without %s. The GM can [[cancel it|call it off]].", character.Name)
	}
	return fallIfReady(d, "", c.Entropy)
}

func errNotInConflict(c *projections.Character) error {
	return problem.Refuse("not_in_conflict", "%s is not in this conflict.", c.Name)
}

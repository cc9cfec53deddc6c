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

type declare struct {
	Kind    string   `json:"kind" enum:"dangerous,competing,fighting,lore"`
	Heroes  []string `json:"heroes" max:"20"`
	Stakes  string   `json:"stakes,omitempty" doc:"Needed for dangerous and competing."`
	Danger  string   `json:"danger,omitempty"`
	Subject string   `json:"subject,omitempty" doc:"Needed for lore."`
	Allies  []force  `json:"allies,omitempty" max:"20" doc:"The GM's characters on the heroes' side."`
	Foes    []force  `json:"foes,omitempty" max:"20"`
	Intent  string   `json:"intent,omitempty" doc:"What the foes mean to do."`
	Harm    bool     `json:"harm,omitempty" doc:"Whether the foes mean harm."`
	FoeDice string   `json:"foe_dice,omitempty" enum:"server,table" doc:"Who rolls for foes and allies. The campaign's setting, if absent."`
	Rivals  []string `json:"rivals,omitempty" max:"20" doc:"Heroes on the other side, in place of foes."`
	Direct  string   `json:"direct,omitempty" enum:"heroes,rivals,both" doc:"Needed with rivals: who acts more directly, and so wins a tie."`
}

func (c *declare) Decide(d *decide.Decision) error {
	if !d.IsGM() && c.Kind != events.Lore {
		return decide.OnlyGM("declare a conflict; a player may call for their own lore roll")
	}
	_, noScene := d.OpenScene()
	if err := cmp.Or(noScene, busy(d.State), c.checkKind(d), c.checkSides()); err != nil {
		return err
	}
	declared := &events.ConflictDeclared{
		Kind: c.Kind, Stakes: c.Stakes, Danger: c.Danger, Subject: c.Subject, Intent: c.Intent, Harm: c.Harm, Direct: c.Direct,
	}
	if err := c.muster(d, declared); err != nil {
		return err
	}
	if c.Kind == events.Lore {
		hero := d.State.Character(declared.Heroes[0])
		if err := d.Bend(checkUnstudied(hero, c.Subject), hero.Name); err != nil {
			return err
		}
	} else if declared.FoeDice = cmp.Or(c.FoeDice, d.State.Settings.FoeDice); declared.FoeDice == events.FoeDiceTable {
		if err := d.AllowTyped(); err != nil {
			return err
		}
	}
	d.Emit(declared)
	return nil
}

func (c *declare) checkKind(d *decide.Decision) error {
	switch {
	case c.Stakes == "" && (c.Kind == events.Dangerous || c.Kind == events.Competing):
		return d.Gap(decide.Missing("stakes", "say what is won or lost before anyone rolls"))
	case c.Subject == "" && c.Kind == events.Lore:
		return decide.Missing("subject", "say what the hero might know about")
	case c.Kind == events.Lore && len(c.Heroes)+len(c.Allies) > 1:
		return errLoreAlone
	}
	return nil
}

var errLoreAlone = problem.Refuse("lore_alone", "A lore roll is one hero's alone. Each hero may roll for the same subject in turn.")

func isOpposed(kind string) bool { return kind == events.Competing || kind == events.Fighting }

func (c *declare) checkSides() error {
	hasFoes, hasRivals := len(c.Foes) > 0, len(c.Rivals) > 0
	switch {
	case !isOpposed(c.Kind) && (hasFoes || hasRivals):
		return errUnopposed(c.Kind)
	case isOpposed(c.Kind) && hasFoes == hasRivals:
		return problem.Refuse("bad_sides", `A %s conflict needs [["foes" or "rivals"|foes or rivals]], and not both.`, c.Kind)
	case hasRivals && c.Direct == "":
		return decide.Missing("direct", "say who acts more directly (heroes, rivals or both), since that settles a tie")
	case !hasRivals && c.Direct != "":
		return problem.Refuse("bad_sides", `[["direct" is only for|Who acts more directly matters only in]] a conflict with rivals.`)
	case hasRivals && (c.Intent != "" || c.Harm):
		return problem.Refuse("bad_sides", `[["intent" and "harm"|The intent and harm]] here are the foes'. Each rival gives their own [[with conflict.roll|as they roll]].`)
	}
	return nil
}

func errUnopposed(kind string) error {
	return problem.Refuse("bad_sides", "A %s roll has no opponents: it is against a %d. Declare [[a competing or fighting conflict|a contest or a fight]] instead.", kind, fixedTarget)
}

func checkUnstudied(hero *projections.Character, subject string) error {
	if slices.ContainsFunc(hero.Studied, func(studied projections.Note) bool { return names.Same(studied.Text, subject) }) {
		return problem.Refuse("lore_repeated", "%s has already rolled for lore about %s. Each hero gets one roll for a subject.", hero.Name, subject)
	}
	return nil
}

// muster fills in the sides. An ally may be listed among the heroes.
func (c *declare) muster(d *decide.Decision, declared *events.ConflictDeclared) error {
	var heroes []string
	allies := c.Allies
	for _, name := range c.Heroes {
		if character := d.State.FindCharacter(name); character != nil && character.Ally {
			allies = append(allies, force{Name: name})
		} else {
			heroes = append(heroes, name)
		}
	}
	if heroes == nil {
		return errNoHero
	}
	m := &mustering{Decision: d}
	declared.Heroes, declared.Rivals = m.heroes(heroes), m.heroes(c.Rivals)
	declared.Allies, declared.Foes = m.forces(allies), m.forces(c.Foes)
	return m.err
}

var errNoHero = problem.Refuse("no_hero", "Every conflict has at least one hero on the heroes' side.")

type cancel struct {
	Reason string `json:"reason"`
}

func (c *cancel) Decide(d *decide.Decision) error {
	conflict, err := unfallen(d)
	if err != nil {
		return err
	}
	if !d.IsGM() && (conflict.Kind != events.Lore || !d.Holds(d.State.Character(conflict.Heroes[0]))) {
		return decide.OnlyGM("cancel a conflict")
	}
	d.Emit(&events.ConflictCancelled{Reason: c.Reason, Conflict: conflict.ID})
	return nil
}

func openConflict(d *decide.Decision) (*projections.Conflict, error) {
	if conflict := d.State.Conflict(); conflict != nil {
		return conflict, nil
	}
	return nil, problem.Refuse("no_conflict", "No conflict is open. The GM declares one first.")
}

func unfallen(d *decide.Decision) (*projections.Conflict, error) {
	conflict, err := openConflict(d)
	if err == nil && conflict.Fallen {
		return nil, problem.Refuse("dice_fallen", "The dice have already fallen. A token buys a re-roll, and the GM can [[retract|undo]] a roll.")
	}
	return conflict, err
}

// decided returns the open conflict, once all its dice are in.
func decided(d *decide.Decision) (*projections.Conflict, error) {
	conflict, err := openConflict(d)
	switch {
	case err != nil:
		return nil, err
	case conflict.Outcome != nil:
		return conflict, nil
	case conflict.Fallen:
		return nil, problem.Refuse("dice_not_in", "The GM's dice are not in yet. The GM types them in [[with conflict.oppose|first]].")
	}
	return nil, problem.Refuse("dice_not_in", "The dice have not fallen: %s must still choose. Until then the conflict can only be [[cancelled|called off]].", listNames(d.State, waiting(conflict)))
}

func waiting(conflict *projections.Conflict) []string {
	return slices.DeleteFunc(conflict.Rollers(), func(hero string) bool {
		_, chosen := conflict.Choice(hero)
		return chosen
	})
}

func listNames(state *projections.State, ids []string) string {
	listed := make([]string, len(ids))
	for i, id := range ids {
		listed[i] = state.Name(id)
	}
	return names.List(listed, "and")
}

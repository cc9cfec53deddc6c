package game

import (
	"cmp"

	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/internal/text/prose"
)

// Physical dice are often typed in before they are needed. They wait with the deed or the fighter, and serve no other.

// deedPurposes lists the dice that fall as a deed comes off.
func (g *Game) deedPurposes() []string {
	purposes := []string{ForAttack, ForDamage, ForHealing, ForSave, ForTask}
	if g.Since(RulesWithHeldDice) {
		for _, held := range g.Book.rules {
			purposes = append(purposes, held.DeedRolls...)
		}
	}
	return purposes
}

// TakeFaces moves the command's typed faces for a deed into it.
func (g *Game) TakeFaces(d *Deed) error {
	for _, purpose := range g.deedPurposes() {
		if faces := g.dice.typed[purpose]; len(faces) > 0 {
			if d.Faces == nil {
				d.Faces = map[string][]int{}
			}
			d.Faces[purpose] = faces
			delete(g.dice.typed, purpose)
		}
	}
	if !g.Since(RulesWithHeldDice) || d.Kind.Free {
		return nil
	}
	if stated := d.Actor.Fighter.Intents; len(stated) > 0 && g.Fight.Stage == StageDeclare {
		// One who thinks again, but only of the target, need not type the same dice twice.
		if d.Faces == nil && d.Do == stated[0].Do && d.With == stated[0].With {
			d.Faces = stated[0].Faces
		} else {
			g.leaveUnused(stated[0].Faces)
		}
	}
	// Once the deed comes off it may be too late to refuse a face.
	return cmp.Or(vetFaces(ForAttack, 20, d.Faces[ForAttack]...), g.HoldFaces(d.Actor))
}

func vetFaces(purpose string, sides int, faces ...int) error {
	for _, face := range faces {
		if _, err := decide.Typed(sides, face); err != nil {
			return misfit(purpose, err)
		}
	}
	return nil
}

// ownDice returns the dice that fighters will throw as the round ends, in order.
func (g *Game) ownDice(fighters []*Creature) (purpose string, sides []int) {
	if rule, pools := Find[Pooler](g); pools {
		for _, c := range fighters {
			var own []int
			purpose, own = rule.OwnDice(c)
			sides = append(sides, own...)
		}
	}
	return purpose, sides
}

// HoldFaces gives fighters who are choosing their deeds the faces typed in for their own dice, until the round ends.
func (g *Game) HoldFaces(fighters ...*Creature) error {
	purpose, sides := g.ownDice(fighters)
	faces := g.dice.typed[purpose]
	endsRound := g.Fight.Stage == StageAct && len(g.Unacted()) <= len(fighters)
	switch {
	case len(faces) == 0 || !g.Since(RulesWithHeldDice):
		return nil
	case len(faces) > len(sides) && endsRound:
		return nil // They are everyone's dice, and are about to fall.
	case g.Declaring().Blind > 0:
		return problem.Refuse("bad_face", "These dice cannot wait with a blind choice. The GM types them in when the round is resolved.")
	case len(faces) != len(sides):
		return problem.Refuse("bad_face", "The %s takes %s from %s, not %d.", Spaced(purpose), prose.Count(len(sides), "face"), Names(fighters), len(faces))
	}
	for i, face := range faces {
		if err := vetFaces(purpose, sides[i], face); err != nil {
			return err
		}
	}
	for _, c := range fighters {
		_, own := g.ownDice([]*Creature{c})
		c.Fighter.Faces, faces = map[string][]int{purpose: faces[:len(own)]}, faces[len(own):]
	}
	delete(g.dice.typed, purpose)
	return nil
}

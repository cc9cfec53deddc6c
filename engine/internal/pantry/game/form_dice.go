package game

import (
	"slices"

	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/events"
)

// FaceField asks for physical dice, if the GM allows them. It is in view at a table that uses them.
func (g *Game) FaceField(purpose string) decide.Field {
	field := decide.Faces.Ask("faces."+purpose, "Your own dice: "+Spaced(purpose))
	if purpose == ForCard {
		field = decide.Lines.Ask("cards", "Your own cards, by name")
	}
	field.More = !g.State.Settings.RealDice
	return field.If(g.State.Settings.TypedDice)
}

// FaceFields asks for those of some dice that the rules in force can roll. The rare ones are always folded away.
func (g *Game) FaceFields(usual, rare []string) (fields []decide.Field) {
	purposes := slices.Concat(usual, rare)
	for i, purpose := range purposes {
		if field := g.FaceField(purpose); field.Kind != "" && slices.Index(purposes, purpose) == i && g.canRoll(purpose) {
			field.More = field.More || i >= len(usual)
			fields = append(fields, field)
		}
	}
	return fields
}

func (g *Game) canRoll(purpose string) bool {
	switch purpose {
	case ForAttack:
		return g.Book.Without(WithAttackRoll) == "" || g.Book.Has("free-and-clear")
	case ForDamage, ForHealing, ForSave, ForSurprise, ForTask:
		return true
	}
	return slices.ContainsFunc(g.Book.rules, func(held *rule) bool {
		sparer, spares := held.value.(Sparer)
		return slices.Contains(held.Dice(), purpose) && (!spares || !sparer.Spares(purpose))
	})
}

// FightRolls names the dice that the rules in force can roll in a fight.
func (g *Game) FightRolls() (purposes []string) {
	for _, held := range g.Book.rules {
		purposes = slices.Concat(purposes, held.DeedRolls, held.Rolls)
	}
	return purposes
}

// DeedsWait reports whether a deed that is chosen now may come off only in a later command.
func (g *Game) DeedsWait() bool {
	_, phased := Find[Phaser](g)
	return phased || g.Fight.Stage == StageDeclare
}

// DeedFaceFields asks for the dice of a fighter's deed, and for no die that would be thrown away before it could fall.
func (g *Game) DeedFaceFields(c *Creature, kind *DeedKind) []decide.Field {
	usual := slices.DeleteFunc(slices.Clone(kind.Rolls), func(purpose string) bool {
		return purpose == ForDamage && kind.Attacks && g.Book.Without(WithDamageRoll) != ""
	})
	ownPurpose, _ := g.ownDice([]*Creature{c})
	waiting := g.deedPurposes()
	rare := slices.DeleteFunc(g.FightRolls(), func(purpose string) bool {
		// A deed with no dice of the base game's can roll only its own rule's, and the next round's order.
		isIdle := len(kind.Rolls) == 0 && purpose != ForInitiative && purpose != ForCard && (kind.Rule == "" || !slices.Contains(catalogue[kind.Rule].DeedRolls, purpose))
		return purpose == ownPurpose || isIdle || g.DeedsWait() && !slices.Contains(waiting, purpose)
	})
	// Which dice a spell or an item has depends on which it is.
	if kind.Aim == AtAny || g.isRolledBySkald(c) {
		usual, rare = nil, append(usual, rare...)
	}
	own := g.OwnFaceField(c).If(!kind.Free)
	own.More = own.More || !kind.Attacks
	return decide.Askable(append([]decide.Field{own}, g.FaceFields(usual, rare)...)...)
}

// OwnFaceField asks for the dice that fighters throw as the round ends, if they have any that can wait.
func (g *Game) OwnFaceField(fighters ...*Creature) decide.Field {
	purpose, sides := g.ownDice(fighters)
	field := g.FaceField(purpose)
	field.More = field.More || slices.ContainsFunc(fighters, g.isRolledBySkald)
	if field.Dice = sides; len(fighters) > 1 {
		field.Hint = "Those of " + Names(fighters) + ", in that order."
	} else if len(fighters) == 1 && len(fighters[0].Fighter.Faces[purpose]) > 0 {
		field.Default = fighters[0].Fighter.Faces[purpose]
	}
	return field.If(len(sides) > 0 && g.Declaring().Blind == 0)
}

// isRolledBySkald reports whether a fighter's dice are usually drawn, even at a table whose heroes use real ones.
func (g *Game) isRolledBySkald(c *Creature) bool {
	return c.IsMonster() && g.State.Settings.FoeDice != events.FoeDiceTable
}

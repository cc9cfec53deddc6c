package game

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/internal/text/names"
)

// What the base game's dice are for. A command's faces are typed in under these names.
const (
	ForAbilities  = "abilities"
	ForAttack     = "attack"
	ForDamage     = "damage"
	ForHealing    = "healing"
	ForHitPoints  = "hit_points"
	ForInitiative = "initiative"
	ForSave       = "save"
	ForSurprise   = "surprise"
	ForTask       = "task"
	// ForCard stands for cards, which are typed in by name.
	ForCard = "card"
)

// purposes lists every name under which faces can be typed in.
func purposes() []string {
	all := []string{ForAbilities, ForAttack, ForDamage, ForHealing, ForHitPoints, ForInitiative, ForSave, ForSurprise, ForTask}
	for _, entry := range catalogue {
		all = append(all, entry.Dice()...)
	}
	slices.Sort(all)
	return slices.DeleteFunc(slices.Compact(all), func(purpose string) bool { return purpose == ForCard })
}

// A tray holds a command's dice: those typed in and yet to be used, and those that have fallen.
type tray struct {
	// carried came with the deed in hand, or before a prompt. They are used ahead of typed.
	carried, typed map[string][]int
	cards          []string
	input          *Input
	roller         *decide.Roller
	random         *rand.Rand
	fallen         []events.Die
	// told counts the fallen dice that a step has taken.
	told  int
	drawn bool
	// misfit is a typed face or card that was wrong, found while the command could still be refused.
	misfit error
}

func (g *Game) loadTray(input *Input) error {
	if len(input.Faces)+len(input.Cards) > 0 {
		if err := g.decision.AllowTyped(); err != nil {
			return err
		}
		known := purposes()
		for _, purpose := range slices.Sorted(maps.Keys(input.Faces)) {
			if !slices.Contains(known, purpose) {
				hint := cmp.Or(names.Suggest(purpose, known), " They are for "+names.List(known, "or")+".")
				return problem.Malformed.New("bad_value", "No dice are for %.40q.[[%s]]", purpose, hint)
			}
		}
	}
	g.dice.input, g.dice.typed, g.dice.cards = input, cloneFaces(input.Faces), input.Cards
	return nil
}

// Typed reports whether physical dice are waiting to be used for a purpose.
func (g *Game) Typed(purpose string) bool {
	return len(g.dice.carried[purpose])+len(g.dice.typed[purpose]) > 0
}

// Die rolls one die for a character, or for nobody. It is the next face typed in for the purpose, or else drawn.
func (g *Game) Die(purpose string, c *Creature, sides int) int {
	if g.dice.random != nil {
		return g.dice.random.IntN(sides) + 1
	}
	var held map[string][]int
	if c != nil && c.Fighter != nil {
		held = c.Fighter.Faces
	}
	for _, waiting := range []map[string][]int{held, g.dice.carried, g.dice.typed} {
		if faces := waiting[purpose]; len(faces) > 0 {
			waiting[purpose] = faces[1:]
			die, err := decide.Typed(sides, faces[0])
			if err == nil {
				return g.fall(die, purpose, c)
			}
			g.setAside(misfit(purpose, err), len(g.dice.input.Faces[purpose]) > 0)
		}
	}
	return g.fall(g.draw(sides), purpose, c)
}

// Card draws from the cards that are left, and returns the index of the one drawn.
// Each draw is a die with as many sides as there are cards, so a deck never has an order.
func (g *Game) Card(c *Creature, left []string) int {
	if g.dice.random != nil {
		return g.dice.random.IntN(len(left))
	}
	die := events.Die{Sides: len(left), Grade: events.GradeEntered}
	if typed := g.dice.cards; len(typed) > 0 {
		g.dice.cards = typed[1:]
		if die.Face = 1 + slices.IndexFunc(left, func(card string) bool { return names.Same(card, typed[0]) }); die.Face == 0 {
			g.setAside(g.Refuse("bad_card", "The deck does not hold %.60q now.%s", typed[0], names.Suggest(typed[0], left)), true)
		}
	}
	if die.Face == 0 {
		die = g.draw(len(left))
	}
	die.Card = left[die.Face-1]
	return g.fall(die, ForCard, c) - 1
}

// misfit is the refusal of a typed face that its die lacks.
func misfit(purpose string, err error) error {
	return problem.Refuse("bad_face", "[[faces.%s|Typed in for %s]]: %v", purpose, Spaced(purpose), err)
}

// setAside deals with a typed face that does not fit. Once a die is drawn, a
// refusal would let the sender peek at it, so the face is passed over instead.
func (g *Game) setAside(why error, sentNow bool) {
	if sentNow && !g.dice.drawn && g.dice.misfit == nil {
		g.dice.misfit = why
	}
	g.remark(g.reason(why) + " It was set aside.")
}

func (g *Game) draw(sides int) events.Die {
	t := &g.dice
	if t.roller == nil && t.misfit == nil {
		t.roller, t.misfit = g.decision.SharedRoller(g.secret || g.record.veiled, t.input.Entropy)
	}
	if t.misfit != nil {
		// The command will be refused, so it must see no real die. These faces vary, for rules that roll until a tie is broken.
		return events.Die{Sides: sides, Face: rand.New(rand.NewPCG(0, uint64(len(t.fallen)))).IntN(sides) + 1}
	}
	t.drawn = true
	return t.roller.Draw(sides)
}

func (g *Game) fall(die events.Die, purpose string, c *Creature) int {
	if die.Why = purpose; c != nil {
		die.Character = c.ID
	}
	g.dice.fallen = append(g.dice.fallen, die)
	return die.Face
}

// Dice rolls several dice of one size.
func (g *Game) Dice(purpose string, c *Creature, count, sides int) []int {
	faces := make([]int, count)
	for i := range faces {
		faces[i] = g.Die(purpose, c, sides)
	}
	return faces
}

// Throw rolls a formula such as 2d6+1 and says so. The total is never below zero.
func (g *Game) Throw(purpose string, c *Creature, formula, what string) int {
	f := ParseFormula(formula)
	faces := g.Dice(purpose, c, f.Count, f.Sides)
	total := max(Total(faces)+f.Plus, 0)
	if f.Count > 0 && g.Recording() {
		g.Say(c, "%s: %s (%s) = %d.", what, f, Faces(faces), total)
	}
	return total
}

// D20 rolls a d20, or two of which the edge keeps one, and returns it with words for the working.
func (g *Game) D20(purpose string, c *Creature, edge events.Edge) (int, string) {
	face := g.Die(purpose, c, 20)
	switch tilt := Tilt(edge); {
	case tilt != 0:
		other := g.Die(purpose, c, 20)
		kept := tilt * max(tilt*face, tilt*other)
		if g.Recording() {
			g.dice.fallen[len(g.dice.fallen)-1-count(kept != face)].Dropped = true
		}
		return kept, g.Words("d20 (%d, the %s of %d and %d)", kept, Either(tilt > 0, "better", "worse"), face, other)
	case g.Recording():
		return face, fmt.Sprintf("d20 (%d)", face)
	}
	return face, ""
}

// Tilt is 1 for advantage and -1 for disadvantage, which cancel.
func Tilt(edge events.Edge) int { return count(edge.Advantage) - count(edge.Disadvantage) }

func count(condition bool) int { return Either(condition, 1, 0) }

// Total adds numbers up.
func Total(numbers []int) (total int) {
	for _, n := range numbers {
		total += n
	}
	return total
}

// Binomial returns the odds that at least need of several dice show one of the good faces.
func Binomial(dice, sides, good, need int) events.Likelihood {
	good = min(max(good, 0), sides)
	ways := make([]int64, dice+1)
	ways[0] = 1
	for range dice {
		for hits := dice; hits >= 0; hits-- {
			if ways[hits] *= int64(sides - good); hits > 0 {
				ways[hits] += ways[hits-1] * int64(good)
			}
		}
	}
	var odds events.Likelihood
	for hits, n := range ways {
		if odds.OutOf += n; hits >= need {
			odds.Ways += n
		}
	}
	return odds
}

// D20Odds returns the odds that a d20 with this edge shows at least the given face.
func D20Odds(least int, edge events.Edge) events.Likelihood {
	tilt := Tilt(edge)
	return Binomial(1+count(tilt != 0), 20, 21-least, 1+count(tilt < 0))
}

// leaveUnused says which of some typed faces were never needed.
func (g *Game) leaveUnused(waiting map[string][]int) {
	if len(waiting) == 0 {
		return
	}
	for _, purpose := range slices.Sorted(maps.Keys(waiting)) {
		if faces := waiting[purpose]; len(faces) > 0 {
			g.remark(fmt.Sprintf("Typed in for %s, and not needed: %s.", g.Term(purpose), Faces(faces)))
		}
	}
}

package game

import (
	"cmp"
	"slices"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/text/prose"
)

// Where a blow comes from, if not from a house rule.
const (
	SourceAttack = "attack"
	SourceSpell  = "spell"
	SourceHazard = "hazard"
)

// A Blow is harm on its way to one creature. From is nil if nobody dealt it.
type Blow struct {
	events.Blow
	From, To *Creature
}

// IsAttack reports whether the blow is one fighter's attack on another.
func (b *Blow) IsAttack() bool { return b.Source == SourceAttack }

// Armed reports whether a weapon is behind the blow, so that armour and shields can meet it.
func (b *Blow) Armed() bool { return b.Weapon.Kind != "" }

// IsHit reports whether the blow is an attack that has hit.
func (b *Blow) IsHit() bool { return b.IsAttack() && !b.Missed }

// SetDamage replaces the blow's damage dice.
func (b *Blow) SetDamage(f Formula) { b.Dice, b.Plus = slices.Repeat([]int{f.Sides}, f.Count), f.Plus }

// Deal queues a blow, which the caller may go on to fill in. Proceed lands it.
func (g *Game) Deal(source string, from, to *Creature, damage string) *Blow {
	b := &Blow{Blow: events.Blow{Source: source, Target: to.ID}, From: from, To: to}
	if from != nil {
		b.By = from.ID
	}
	b.SetDamage(ParseFormula(damage))
	g.blows = append(g.blows, b)
	return b
}

// Attack queues a deed's attack.
func (g *Game) Attack(d *Deed) {
	weapon := d.Weapon()
	b := g.Swing(d.Actor, d.On[0], weapon)
	b.Text, b.Stunt, b.Edge, b.Natural = d.Text, d.Stunt, d.Edge, d.Rolled
	if weapon.Ammunition != "" {
		g.Consume(d.Actor, weapon.Ammunition)
	}
}

// Swing queues an attack with a weapon.
func (g *Game) Swing(from, to *Creature, weapon events.Item) *Blow {
	b := g.Deal(SourceAttack, from, to, cmp.Or(weapon.Damage, bareHands))
	b.Weapon, b.With, b.Harm, b.Ability = weapon, weapon.Name, weapon.Harm, Either(Tagged(weapon, Missile), Dexterity, Strength)
	return b
}

// Blow returns the blow that is landing, as in the answer to a prompt that it raised.
func (g *Game) Blow() *Blow { return g.blows[0] }

// A hitStep returns once a prompt is raised, and is run again after the answer unless it is whole.
type hitStep struct {
	name string
	run  func(g *Game, b *Blow)
	// whole steps are not run again.
	whole bool
}

var hitSteps []hitStep

func init() {
	hitSteps = []hitStep{
		{"ready", (*Game).ReadyBlow, true},
		{"attack", (*Game).strike, true},
		{"critical", byRules(Judge.Judge), false},
		{"telling", (*Game).tellAttack, true},
		{"following", byRules(Follower.Follow), false},
		{"missing", func(_ *Game, b *Blow) { b.Stopped = b.Missed }, true},
		{"parry", byRules(Parrier.Parry), false},
		{"damage", (*Game).rollDamage, true},
		{"armour", byRules(Softener.Soften), false},
		{"save", (*Game).saveAgainst, true},
		{"ward", byRules(Warder.Ward), false},
		{"pools", (*Game).suffer, true},
	}
}

// byRules gives each rule at a seam its say, starting after the last that had it.
func byRules[S any](say func(S, *Game, *Blow)) func(*Game, *Blow) {
	return func(g *Game, b *Blow) {
		for rule := range Each[S](g) {
			if g.rule > b.After && g.Prompt == nil && !b.Stopped {
				b.After = g.rule
				say(rule, g, b)
			}
		}
	}
}

// land takes the waiting blows through the steps of a hit. It returns false if play waits for a prompt.
func (g *Game) land() bool {
	for g.Prompt == nil && len(g.blows) > 0 {
		b := g.blows[0]
		for i := max(slices.IndexFunc(hitSteps, func(step hitStep) bool { return step.name == b.Step }), 0); i < len(hitSteps); i++ {
			if b.Stopped || b.To.Fate != "" {
				break
			}
			if hitSteps[i].run(g, b); g.Prompt != nil {
				b.Step = hitSteps[i+count(hitSteps[i].whole)].name
				return false
			}
			b.After = ""
		}
		g.blows = g.blows[1:]
	}
	return g.Prompt == nil
}

// ReadyBlow has the rules prepare a blow that a character deals.
func (g *Game) ReadyBlow(b *Blow) {
	if b.From != nil {
		for rule := range Each[Readier](g) {
			rule.Ready(g, b)
		}
	}
}

// AttackBonus is all that is added to a blow's attack roll.
func (g *Game) AttackBonus(b *Blow) Sum {
	defer g.Under("")()
	var sum Sum
	sum.Add(g, b.From.Modifier(b.Ability), b.Ability)
	g.addCircumstances(&sum, b.From, b.Bonus)
	for rule := range Each[Aimer](g) {
		rule.Aim(g, b, &sum)
	}
	return sum
}

func (g *Game) addCircumstances(sum *Sum, c *Creature, bonus int) {
	for _, condition := range c.Conditions {
		sum.Add(g, condition.Modifier, condition.Name)
	}
	sum.Add(g, bonus, "for the circumstances")
}

// AttackDie returns the blow's d20, which may have been rolled ahead of time, with words for the working.
func (g *Game) AttackDie(b *Blow) (int, string) {
	if b.Natural > 0 {
		return b.Natural, g.Words("d20 (%d, rolled for the round)", b.Natural)
	}
	return g.D20(ForAttack, b.From, b.Edge)
}

// RollAhead rolls the d20 for a fighter's stated intent, which its attack will use.
func (g *Game) RollAhead(c *Creature) (int, string) {
	deed := &c.Fighter.Intents[0]
	edge, carried := deed.Edge, g.dice.carried
	edge.Advantage, g.dice.carried = edge.Advantage || edge.Luck, deed.Faces
	face, words := g.D20(ForAttack, c, edge)
	deed.Rolled, g.dice.carried = face, carried
	return face, words
}

// Least returns the lowest face of the d20 that hits, given the face that the numbers ask for.
func (b *Blow) Least(needed int) int {
	if b.Sure {
		return min(max(needed, 2), 20)
	}
	return needed
}

func (g *Game) strike(b *Blow) {
	if !b.IsAttack() {
		return
	}
	for rule := range Each[Striker](g) {
		if rule.Strike(g, b) {
			return
		}
	}
	bonus, class := g.AttackBonus(b), g.ArmourClass(b.To)
	face, die := g.AttackDie(b)
	least := b.Least(class - bonus.Total)
	b.Natural, b.Margin, b.Missed = face, face+bonus.Total-class, face < least
	if g.Recording() {
		g.Say(b.From, "%s attacks %s: %s%s = %d against armour class %d: %s%s.", b.From.Name, b.To.Name, die, bonus.Words, face+bonus.Total, class,
			Either(b.Missed, "a miss", "a hit"), prose.When(b.Missed != (b.Margin < 0), ", as that face always is"))
		g.Judged(D20Odds(least, b.Edge), !b.Missed)
	}
}

func (g *Game) tellAttack(b *Blow) {
	if b.IsAttack() && g.Recording() {
		g.Tell(&events.AttackMade{
			Text: b.Text, Attacker: b.By, Target: b.Target, Weapon: b.With, Missile: Tagged(b.Weapon, Missile),
			Hit: !b.Missed, Critical: b.Critical, Fumble: b.Fumble,
		})
	}
}

func (g *Game) rollDamage(b *Blow) {
	if b.IsAttack() {
		for rule := range Each[Sizer](g) {
			rule.Size(g, b)
		}
		for rule := range Each[Worsener](g) {
			rule.Worsen(g, b)
		}
	}
	roll := func() []int {
		faces := make([]int, len(b.Dice))
		for i, sides := range b.Dice {
			faces[i] = g.Die(ForDamage, b.From, sides)
		}
		return faces
	}
	b.Faces = roll()
	var worse []int
	if b.Twice && len(b.Dice) > 0 {
		if worse = roll(); Total(worse) > Total(b.Faces) {
			b.Faces, worse = worse, b.Faces
		}
	}
	// Dice that are rolled always do at least a point.
	b.Damage = max(Total(b.Faces)+b.Plus, min(len(b.Dice), 1))
	if len(b.Dice) > 0 && g.Recording() {
		g.Say(b.From, "Damage to %s: %s (%s%s) = %d.", b.To.Name, Formula{len(b.Dice), b.Dice[0], b.Plus}, Faces(b.Faces), prose.When(worse != nil, ", kept over "+Faces(worse)), b.Damage)
	}
	for rule := range Each[Multiplier](g) {
		rule.Multiply(g, b)
	}
}

func (g *Game) saveAgainst(b *Blow) {
	if b.Save == "" || !g.Save(b.To, "", b.Bonus, cmp.Or(b.With, b.Text, "harm")) {
		return
	}
	b.Damage, b.Condition, b.Deadly = Either(b.Save == "halves", b.Damage/2, 0), nil, false
	b.Stopped = b.Save != "halves"
}

// suffer takes what is left of a blow from its target.
func (g *Game) suffer(b *Blow) {
	c := b.To
	excess, zero := 0, false
	if b.Damage > 0 {
		if excess, zero = g.absorb(b); g.Fight != nil && b.Damage > 0 {
			Mark(&g.Fight.Marks, markHurt, 1)
		}
	}
	felling := events.Felling{By: b.By, Harm: b.Harm, Damage: b.Damage, Excess: excess, Deadly: b.Deadly}
	waits := g.together() && g.Fight.Stage != StageDeclare && g.Fight.Stage != StageBetween && c.Fighter != nil
	if earlier := c.Felling; earlier != nil && waits {
		felling.Excess, felling.Deadly = felling.Excess+earlier.Excess, felling.Deadly || earlier.Deadly
	}
	if g.Recording() && (b.Damage > 0 || b.Armed() || len(b.Dice) > 0) {
		taken := &events.DamageTaken{
			Cause: prose.When(!b.IsAttack(), b.Text), Character: c.ID, By: b.By, With: b.With, Amount: b.Damage, Severity: severity(c, b.Damage),
		}
		g.Tell(taken)
		if taken.Left = g.shownHitPoints(c, &felling); taken.Left != nil && len(c.Pools) > 0 && g.Since(RulesWithTrueHealth) {
			taken.Pools = new(cloneList(c.Pools))
		}
		if _, sinks := g.sinker(c); !sinks || felling.Deadly {
			// The rule at zero may take more.
			defer func() { taken.Left = g.shownHitPoints(c, nil) }()
		}
	}
	if b.Damage > 0 {
		for rule := range Each[Wounder](g) {
			rule.Wounded(g, b)
		}
	}
	switch {
	case !zero && !b.Deadly:
	case waits:
		c.Felling = new(felling)
	default:
		g.fell(c, felling)
	}
	if b.Condition != nil && c.Fate == "" {
		g.Afflict(c, *b.Condition).Words = prose.When(b.Damage == 0, b.Text)
	}
	g.Refresh(c)
}

// severity judges a wound against what the creature's hit dice give on average, which is no secret.
func severity(c *Creature, damage int) string {
	switch usual := max(c.Level, 1) * (c.HitDie + 1); {
	case damage == 0:
		return "none"
	case 5*damage < usual:
		return "light"
	case 2*damage < usual:
		return "serious"
	}
	return "grave"
}

package game

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/internal/text/names"
	"github.com/skald-journal/skald/internal/text/prose"
)

// The deeds of the base game.
const (
	DoAttack = "attack"
	DoCast   = "cast"
	DoUse    = "use"
	DoMove   = "move"
	DoFlee   = "flee"
	DoWait   = "wait"
	DoOther  = "other"
)

// An Aim says whom a kind of deed is done to.
type Aim int

// The aims.
const (
	AtNobody Aim = iota
	// AtOne needs one target, who is not the actor.
	AtOne
	// AtAny takes any targets, or none for the actor.
	AtAny
)

// A DeedKind is something that a fighter can do.
type DeedKind struct {
	Name, Label string
	Aim         Aim
	// With is what its "with" field picks: weapon, spell, item or ability.
	With string
	// Attacks is set if it strikes with a weapon, and Tests if it takes an edge without one.
	Attacks, Tests bool
	// Movement is set if it carries the fighter across the ground.
	Movement bool
	// Free deeds use no action, and are carried out at once.
	Free bool
	// Fallback deeds are what the simple tactic tries when it cannot attack.
	Fallback bool
	// Rolls names the dice that its move asks for.
	Rolls []string
	Vet   func(g *Game, d *Deed) error
	Do    func(g *Game, d *Deed)
	// Rule is the house rule that adds it, or empty for the base game.
	Rule string
}

// A Deed is one action, with the creatures that it concerns.
type Deed struct {
	events.Deed
	Kind  *DeedKind
	Actor *Creature
	On    []*Creature
	// Due is set once its time has come, as opposed to when it is chosen.
	Due bool
}

var baseDeeds []*DeedKind

func init() {
	telling := func(kind, text string) func(*Game, *Deed) {
		return func(g *Game, d *Deed) {
			happened := g.Happen(kind, d.Actor, "%s", text)
			happened.Words, happened.Bookkeeping = d.Text, d.Text == ""
		}
	}
	baseDeeds = []*DeedKind{
		{Name: DoAttack, Label: "Attack", Aim: AtOne, With: "weapon", Attacks: true, Rolls: []string{ForAttack, ForDamage}, Do: (*Game).Attack},
		{Name: DoCast, Label: "Cast a spell", Aim: AtAny, With: "spell", Tests: true, Rolls: []string{ForDamage, ForHealing, ForSave}, Vet: (*Game).vetCast, Do: (*Game).cast},
		{Name: DoUse, Label: "Use an item", Aim: AtAny, With: "item", Rolls: []string{ForDamage, ForHealing}, Vet: (*Game).vetUse, Do: (*Game).use},
		{Name: DoMove, Label: "Move", Movement: true, Do: telling(DoMove, "moved")},
		{Name: DoFlee, Label: "Flee", Movement: true, Do: func(g *Game, d *Deed) { g.Flee(d.Actor, d.Text) }},
		{Name: DoWait, Label: "Wait", Do: telling(DoWait, "waited")},
		{Name: DoOther, Label: "Do something else", Do: telling(DoOther, "acted")},
	}
}

// DeedKinds lists what fighters can do under the rules in force.
func (g *Game) DeedKinds() []*DeedKind {
	if g.Book.deeds == nil {
		g.Book.deeds = slices.Clone(baseDeeds)
		for _, held := range g.Book.rules {
			g.Book.deeds = append(g.Book.deeds, held.Deeds...)
		}
	}
	return g.Book.deeds
}

func (g *Game) deedKind(name string) *DeedKind {
	for _, kind := range g.DeedKinds() {
		if kind.Name == name {
			return kind
		}
	}
	return nil
}

// VetDeedName refuses a deed that the rules in force do not have.
func (g *Game) VetDeedName(name string) error {
	if g.deedKind(name) != nil {
		return nil
	}
	for _, entry := range Catalogue() {
		if slices.ContainsFunc(entry.Deeds, func(kind *DeedKind) bool { return kind.Name == name }) {
			return g.Need(entry.ID, strconv.Quote(name))
		}
	}
	var known []string
	for _, kind := range g.DeedKinds() {
		known = append(known, kind.Name)
	}
	return problem.Refuse("no_such_deed", "Nobody can [[%.40q. A fighter can %s|do that]].", name, names.List(known, "or"))
}

// Deed looks up what a deed names by id.
func (g *Game) Deed(deed events.Deed) *Deed {
	d := &Deed{Deed: deed, Kind: cmp.Or(g.deedKind(deed.Do), g.deedKind(DoWait)), Actor: g.Creature(deed.Character)}
	for _, id := range deed.Targets {
		if c := g.Creature(id); c != nil {
			d.On = append(d.On, c)
		}
	}
	return d
}

// Weapon returns what the deed strikes with.
func (d *Deed) Weapon() events.Item {
	if item := d.Actor.Item(d.With); item != nil {
		return *item
	}
	return d.Actor.Weapon()
}

// IsShot reports whether the deed is an attack with a missile.
func (d *Deed) IsShot() bool { return d.Kind.Attacks && Tagged(d.Weapon(), Missile) }

// IsMelee reports whether the deed is an attack hand to hand.
func (d *Deed) IsMelee() bool { return d.Kind.Attacks && !d.IsShot() }

// VetDeed refuses a deed that cannot be done as things stand.
func (g *Game) VetDeed(d *Deed) error {
	if err := cmp.Or(g.vetTargets(d), g.vetWeapon(d)); err != nil {
		return err
	}
	if d.Edge != (events.Edge{}) && !d.Kind.Attacks && !d.Kind.Tests {
		return problem.Refuse("no_roll", "[[To %s|That deed]] takes no roll, so nothing can be put into one.", d.Do)
	}
	for rule := range Each[EdgeVetter](g) {
		if err := rule.VetEdge(g, d.Actor, d.Edge, d.Do); err != nil {
			return err
		}
	}
	if d.Kind.Vet != nil {
		done := g.Under(d.Kind.Rule)
		err := d.Kind.Vet(g, d)
		if done(); err != nil {
			return err
		}
	}
	if g.Fight == nil {
		return nil
	}
	for rule := range Each[DeedVetter](g) {
		if err := rule.VetDeed(g, d); err != nil {
			return err
		}
	}
	return nil
}

func (g *Game) vetTargets(d *Deed) error {
	switch {
	case d.Kind.Aim == AtNobody && len(d.On) > 0:
		return problem.Refuse("bad_target", "[[To %s|That deed]] takes no target.", d.Do)
	case d.Kind.Aim == AtOne && (len(d.On) != 1 || d.On[0] == d.Actor):
		return problem.Refuse("bad_target", "[[To %s|That deed]] takes one target, other than %s.", d.Do, d.Actor.Name)
	}
	for _, c := range d.On {
		if !c.InReach() || g.Fight != nil && c.Fighter == nil {
			return problem.Refuse("bad_target", "%s is not in the fight.", c.Name)
		}
	}
	return nil
}

func (g *Game) vetWeapon(d *Deed) error {
	if !d.Kind.Attacks {
		return nil
	}
	if d.With != "" {
		if _, err := d.Actor.Carrying(d.With); err != nil {
			return err
		}
	}
	weapon := d.Weapon()
	if weapon.Kind == Supply && weapon.Damage != "" {
		return problem.Refuse("not_a_weapon", `The %s is no weapon, and does its harm only once: [[send "do": "use"|choose “Use an item”]].`, weapon.Name)
	}
	if weapon.Ammunition != "" && d.Actor.Item(weapon.Ammunition) == nil {
		return problem.Refuse("no_ammunition", "%s has no %s for the %s.", d.Actor.Name, weapon.Ammunition, weapon.Name)
	}
	return nil
}

// Perform carries out a vetted deed outside a fight.
func (g *Game) Perform(d *Deed) { g.perform(d) }

// perform carries a deed out, unless things have so changed since it was chosen that it is wasted.
func (g *Game) perform(d *Deed) {
	defer g.Under("")()
	g.leaveUnused(g.dice.carried)
	g.dice.carried = cloneFaces(d.Faces)
	if d.Due = true; !d.Kind.Free && g.Fight != nil {
		// Those of a spell's targets who are still there suffer it.
		if left := Those(d.On, (*Creature).InReach); d.Kind.Aim == AtAny && len(left) > 0 {
			d.On = left
		}
		why := g.VetDeed(d)
		if d.Kind.Aim == AtOne && why == nil && d.On[0].Down && !d.Finishing {
			why = problem.Refuse("bad_target", "%s is already down.", d.On[0].Name)
		}
		if why != nil {
			g.rule = g.Book.Doing(OrderingTurns)
			g.Say(d.Actor, "%s's %s is wasted. %s", d.Actor.Name, g.Term(d.Do), g.reason(why))
			g.Happen("wasted", d.Actor, "was too late to %s", Either(d.Do == DoOther, "act", g.Term(d.Do)))
			return
		}
	}
	if g.Fight != nil {
		for rule := range Each[DeedFollower](g) {
			rule.Doing(g, d)
		}
	}
	g.rule = d.Kind.Rule
	d.Kind.Do(g, d)
}

func (g *Game) vetCast(d *Deed) error {
	spell := d.Actor.Spell(d.With)
	switch {
	case spell == nil:
		var known []string
		for _, held := range d.Actor.Spells {
			known = append(known, held.Name)
		}
		return problem.Refuse("no_such_spell", "%s knows no spell called %.100q.%s", d.Actor.Name, d.With, names.Suggest(d.With, known))
	case spell.Used >= spell.Uses && d.Spend == 0:
		return problem.Refuse("spell_spent", "%s cannot cast %s again before a night's rest.", d.Actor.Name, spell.Name)
	case len(d.On) > max(spell.Targets, 1):
		return problem.Refuse("bad_target", "%s touches at most %s.", spell.Name, prose.Count(max(spell.Targets, 1), "target"))
	case len(d.On) == 0 && (spell.Damage != "" || Harmful(*spell) && g.Since(RulesWithAimedSpells)):
		return problem.Refuse("bad_target", "%s needs a target.", spell.Name)
	case d.Edge != events.Edge{Spend: d.Spend}:
		return problem.Refuse("no_roll", "A spell takes no roll to cast, so it has no bonus, advantage or luck.")
	}
	return nil
}

// Harmful reports whether a spell is one that nobody would cast on themselves by default.
func Harmful(spell events.Spell) bool {
	held := spell.Condition
	return spell.Damage != "" || held != nil && (held.Helpless || held.Modifier < 0 || spell.Save != "")
}

// Recipients returns the deed's targets, or else its actor.
func (d *Deed) Recipients() []*Creature {
	if len(d.On) == 0 {
		return []*Creature{d.Actor}
	}
	return d.On
}

func (g *Game) cast(d *Deed) {
	spell := d.Actor.Spell(d.With)
	g.Tell(&events.SpellCast{Text: d.Text, Caster: d.Actor.ID, Spell: spell.Name, Targets: IDs(d.On)})
	if d.Spend > 0 {
		g.SpendHitPoints(d.Actor, d.Spend, "to cast "+spell.Name)
	} else {
		spell.Used++
	}
	for _, c := range d.Recipients() {
		if spell.Healing != "" {
			g.Heal(c, g.Throw(ForHealing, d.Actor, spell.Healing, spell.Name+" heals"), d.Actor, spell.Name)
		}
		if spell.Damage != "" || spell.Condition != nil {
			b := g.Deal(SourceSpell, d.Actor, c, spell.Damage)
			b.With, b.Save, b.Condition = spell.Name, spell.Save, cloneOne(spell.Condition)
		}
	}
}

func (g *Game) vetUse(d *Deed) error {
	if len(d.On) > 1 {
		return problem.Refuse("bad_target", "An item is used on one target at most.")
	}
	_, err := d.Actor.Carrying(d.With)
	return err
}

func (g *Game) use(d *Deed) {
	item := *d.Actor.Item(d.With)
	g.Happen(DoUse, d.Actor, "used the %s", item.Name).Words = d.Text
	if item.Healing != "" {
		g.Heal(d.Recipients()[0], g.Throw(ForHealing, d.Actor, item.Healing, "The "+item.Name+" heals"), d.Actor, item.Name)
	}
	if item.Kind == Supply && item.Damage != "" && len(d.On) > 0 {
		b := g.Deal(SourceHazard, d.Actor, d.On[0], item.Damage)
		b.With, b.Harm, b.Save = item.Name, item.Harm, "halves"
	}
	g.Consume(d.Actor, item.Name)
}

package game

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/internal/text/names"
	"github.com/skald-journal/skald/internal/text/prose"
)

// The kinds of item.
const (
	Weapon     = "weapon"
	Armour     = "armour"
	Shield     = "shield"
	Light      = "light"
	Food       = "food"
	Ammunition = "ammunition"
	Supply     = "supply"
	Gear       = "gear"
)

// Missile is the one tag that the base game reads.
const Missile = "missile"

const (
	bareHands = "d2"
	// MaxItems is the most kinds of item on one sheet, and maxCount the most of one kind.
	MaxItems = 60
	maxCount = 1000
)

func weapon(name, damage, harm string, reach, slots, cost int, tags ...string) events.Item {
	return events.Item{Name: name, Kind: Weapon, Damage: damage, Harm: harm, Reach: reach, Slots: slots, Cost: cost, Tags: tags}
}

func launcher(name, damage, ammunition string, reach, cost int, tags ...string) events.Item {
	item := weapon(name, damage, "piercing", reach, 1, cost, append(tags, Missile)...)
	item.Ammunition = ammunition
	return item
}

// PriceList is the gear that Skald knows by name. Reach is in feet, and cost in gold for the count given.
var PriceList = []events.Item{
	weapon("dagger", "d4", "piercing", 1, 1, 3, "light", "elegant"),
	weapon("club", "d4", "blunt", 2, 1, 1, "light"),
	weapon("staff", "d6", "blunt", 5, 1, 1, "versatile"),
	weapon("mace", "d6", "blunt", 2, 1, 6, "crushing"),
	weapon("axe", "d6", "sharp", 2, 1, 5),
	weapon("spear", "d6", "piercing", 7, 1, 4, "long"),
	weapon("rapier", "d6", "piercing", 4, 1, 14, "elegant", "versatile"),
	weapon("scimitar", "d6", "sharp", 3, 1, 12, "keen"),
	weapon("sword", "d8", "sharp", 3, 1, 12),
	weapon("greatsword", "d10", "sharp", 5, 2, 20, "heavy"),
	weapon("poleaxe", "d8", "blunt", 6, 2, 16, "crushing", "long", "heavy"),
	launcher("sling", "d4", "", 60, 1),
	launcher("bow", "d6", "arrows", 120, 24),
	launcher("crossbow", "d8", "bolts", 150, 28, "crank"),
	{Name: "leather armour", Kind: Armour, Armour: 2, Cost: 18},
	{Name: "mail", Kind: Armour, Armour: 4, Slots: 2, Cost: 45},
	{Name: "plate", Kind: Armour, Armour: 6, Slots: 3, Cost: 120},
	{Name: "shield", Kind: Shield, Armour: 1, Cost: 8},
	{Name: "arrows", Kind: Ammunition, Count: 20, Cost: 4},
	{Name: "bolts", Kind: Ammunition, Count: 20, Cost: 6},
	{Name: "torches", Kind: Light, Count: 5, Cost: 1},
	{Name: "lantern", Kind: Light, Count: 9, Cost: 9},
	{Name: "rations", Kind: Food, Count: 5, Cost: 5},
	{Name: "healing draught", Kind: Supply, Healing: "d6+1", Cost: 40},
	{Name: "flask of oil", Kind: Supply, Damage: "d8", Harm: "fire", Cost: 2},
	{Name: "iron spikes", Kind: Supply, Count: 9, Cost: 1},
	{Name: "chalk", Kind: Supply, Count: 5, Cost: 1},
	{Name: "rope", Kind: Gear, Cost: 2},
	{Name: "crowbar", Kind: Gear, Cost: 6},
	{Name: "lockpicks", Kind: Gear, Cost: 20},
	{Name: "holy symbol", Kind: Gear, Cost: 15},
	{Name: "spellbook", Kind: Gear, Cost: 30},
}

// Complete fills in what an item leaves unsaid: from the price list if it is there, and otherwise as plain gear.
func Complete(item events.Item) events.Item {
	item = cloneItem(item)
	item.Name = names.Clean(item.Name)
	if known := listed(item.Name); known != nil {
		item = filledIn(item, *known)
	}
	item.Kind = cmp.Or(item.Kind, prose.When(item.Damage != "", Weapon), prose.When(item.Armour > 0, Armour), prose.When(item.Healing != "", Supply), Gear)
	item.Count, item.Slots = max(item.Count, 1), max(item.Slots, 1)
	return item
}

func listed(name string) *events.Item {
	if i := slices.IndexFunc(PriceList, func(known events.Item) bool { return names.Same(known.Name, name) }); i >= 0 {
		return &PriceList[i]
	}
	return nil
}

func filledIn(item, known events.Item) events.Item {
	from := reflect.ValueOf(cloneItem(known))
	for field, held := range reflect.ValueOf(&item).Elem().Fields() {
		if held.IsZero() {
			held.Set(from.FieldByIndex(field.Index))
		}
	}
	return item
}

// Tagged reports whether an item has a tag.
func Tagged(item events.Item, tag string) bool { return slices.Contains(item.Tags, tag) }

// Consumable reports whether using an item uses it up.
func Consumable(item events.Item) bool {
	return item.Kind == Light || item.Kind == Food || item.Kind == Ammunition || item.Kind == Supply
}

// ItemWords names an item with what is left of it.
func ItemWords(item events.Item) string {
	switch {
	case item.Usage > 0:
		return fmt.Sprintf("%s d%d", item.Name, item.Usage)
	case item.Points > 0:
		return fmt.Sprintf("%s (%s)", item.Name, prose.Count(item.Points, "point"))
	case item.Count > 1:
		return fmt.Sprintf("%s (%d)", item.Name, item.Count)
	}
	return item.Name
}

// Place returns where an item is in the list of gear, or -1.
func (c *Creature) Place(name string) int {
	if name == "" {
		return -1
	}
	// No two items have the same name, and the rules, which try each weapon on each enemy, spell it as the sheet does.
	for i := range c.Gear {
		if c.Gear[i].Name == name {
			return i
		}
	}
	isNamed := names.Like(name)
	return slices.IndexFunc(c.Gear, func(item events.Item) bool { return isNamed(item.Name) })
}

// Item returns the item with this name, or nil. It is good until the gear changes.
func (c *Creature) Item(name string) *events.Item {
	if i := c.Place(name); i >= 0 {
		return &c.Gear[i]
	}
	return nil
}

// Carrying is Item, with a refusal.
func (c *Creature) Carrying(name string) (*events.Item, error) {
	if item := c.Item(name); item != nil {
		return item, nil
	}
	var known []string
	for _, item := range c.Gear {
		known = append(known, item.Name)
	}
	return nil, problem.Refuse("no_such_item", "%s has no %.100q.%s", c.Name, name, names.Suggest(name, known))
}

// PutFirst moves an item that the creature has to the top of its list, and returns it.
func (c *Creature) PutFirst(name string) events.Item {
	i := c.Place(name)
	item := c.Gear[i]
	c.Gear = slices.Insert(slices.Delete(c.Gear, i, i+1), 0, item)
	return item
}

// Best returns the item of a kind with the most armour, or else the first, or nil.
func (c *Creature) Best(kind string) (best *events.Item) {
	for i := range c.Gear {
		if item := &c.Gear[i]; item.Kind == kind && (best == nil || item.Armour > best.Armour) {
			best = item
		}
	}
	return best
}

// Weapon returns the first weapon in the list of gear. With none, a monster does a d6 and others fight bare-handed.
func (c *Creature) Weapon() events.Item {
	if item := c.Best(Weapon); item != nil {
		return *item
	}
	return c.Unarmed()
}

// Unarmed returns what a creature strikes with when it has no weapon to hand.
func (c *Creature) Unarmed() events.Item {
	return events.Item{Kind: Weapon, Damage: Either(c.IsMonster(), "d6", bareHands), Harm: "blunt"}
}

// Armour returns the points of a creature's hide, best armour and best shield.
func (c *Creature) Armour() int {
	points := c.Hide
	for _, kind := range [...]string{Armour, Shield} {
		if item := c.Best(kind); item != nil {
			points += item.Armour
		}
	}
	return points
}

// VetGain refuses an item that a creature cannot take.
func (g *Game) VetGain(c *Creature, item events.Item) error {
	switch held := c.Item(item.Name); {
	case item.Name == "":
		return problem.Refuse("bad_name", "An item needs a name.")
	case held == nil && len(c.Gear) >= MaxItems, held != nil && held.Count+item.Count > maxCount:
		return problem.Refuse("too_many", "A sheet holds %d kinds of item, and %d of each.", MaxItems, maxCount)
	}
	for rule := range Each[Carrier](g) {
		if err := rule.VetCarry(g, c, item); err != nil {
			return err
		}
	}
	return nil
}

// Gain adds a complete item to a creature's gear, or to what it has of the same name.
func (g *Game) Gain(c *Creature, item events.Item) {
	if held := c.Item(item.Name); held != nil {
		// The rule that tracks supplies works its measure out afresh from the count.
		held.Count, held.Usage, held.Points = min(held.Count+item.Count, maxCount), 0, 0
	} else {
		c.Gear = append(c.Gear, item)
	}
	g.Refresh(c)
}

// Lose takes some of an item from a creature, or all of it if there is no more.
func (g *Game) Lose(c *Creature, name string, amount int) {
	i := c.Place(name)
	if c.Gear[i].Count -= amount; c.Gear[i].Count <= 0 {
		c.Gear = slices.Delete(c.Gear, i, i+1)
	}
	g.Refresh(c)
}

// Exhaust takes the last of an item, and tells of it.
func (g *Game) Exhaust(c *Creature, name string) {
	g.Happen("exhausted", c, "had no more %s", name)
	g.Lose(c, name, maxCount)
}

// Consume uses one measure of an item that a creature has, if it is the sort that runs out.
func (g *Game) Consume(c *Creature, name string) {
	item := c.Item(name)
	for rule := range Each[Consumer](g) {
		if rule.Consume(g, c, item) {
			return
		}
	}
	switch {
	case !Consumable(*item):
	case item.Count > 1:
		item.Count--
	default:
		g.Exhaust(c, item.Name)
	}
}

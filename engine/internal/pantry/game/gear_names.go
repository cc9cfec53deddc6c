package game

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/text/names"
	"github.com/skald-journal/skald/internal/text/prose"
)

// otherNames holds what else people call the price list's items. Spaces, hyphens and a plural's s do not count.
var otherNames = map[string]string{
	"dagger":          "knife, dirk, stiletto",
	"club":            "cudgel",
	"staff":           "quarterstaff",
	"mace":            "war hammer, morning star, flail",
	"axe":             "ax, hand axe, battle axe, hatchet",
	"spear":           "pike",
	"scimitar":        "sabre, saber, cutlass, short sword",
	"sword":           "long sword, broad sword, arming sword, bastard sword",
	"greatsword":      "two-handed sword, claymore, great axe",
	"poleaxe":         "polearm, halberd",
	"bow":             "short bow, long bow",
	"leather armour":  "leather, leathers, studded leather, leather jerkin, padded armour, gambeson",
	"mail":            "chain mail, chain armour, chain shirt, mail shirt, mail coat, coat of mail, hauberk, ring mail, scale mail, scale armour, breastplate",
	"plate":           "plate mail, full plate, field plate, half plate, splint mail, banded mail",
	"shield":          "buckler, kite shield, round shield",
	"arrows":          "quiver of arrows",
	"bolts":           "crossbow bolts, quarrels",
	"torches":         "torch",
	"lantern":         "lamp",
	"rations":         "iron rations, trail rations, food",
	"healing draught": "healing potion, potion of healing, health potion, healing draft",
	"flask of oil":    "oil, oil flask, flasks of oil, lamp oil",
	"iron spikes":     "spikes, pitons",
	"rope":            "coil of rope",
	"lockpicks":       "thieves' tools, thief's tools",
}

// idleWords may come before a name and leave it the same thing. Any other word may not: a silver plate is no armour.
var idleWords = strings.Fields("a an the some suit of old rusty battered fine good sturdy heavy light small large wooden iron steel elven dwarven")

var gearSpelling = strings.NewReplacer(" ", "", "-", "", "'", "", "’", "", "armor", "armour")

func gearKey(name string) string {
	return strings.TrimSuffix(gearSpelling.Replace(names.Fold(name)), "s")
}

var gearByKey = sync.OnceValue(func() map[string]*events.Item {
	known := map[string]*events.Item{}
	for i, item := range PriceList {
		for name := range strings.SplitSeq(strings.TrimSuffix(item.Name+", "+otherNames[item.Name], ", "), ", ") {
			if known[gearKey(name)] = &PriceList[i]; item.Kind == Armour {
				known[gearKey(name+" armour")] = &PriceList[i]
			}
		}
	}
	return known
})

// Listed returns the item of the price list that a name means, or nil.
func (g *Game) Listed(name string) *events.Item {
	if !g.Since(RulesWithGearNames) {
		return listed(name)
	}
	words := strings.Fields(names.Fold(name))
	for i, word := range words {
		rest := strings.Join(words[i:], " ")
		// A wooden plate is for eating from, and so are plates.
		isCrockery := rest == "plates" || rest == "plate" && i > 0 && words[i-1] != "of"
		if known := gearByKey()[gearKey(rest)]; known != nil && !isCrockery {
			return known
		}
		if !slices.Contains(idleWords, word) {
			break
		}
	}
	return nil
}

// ListedName returns the price list's name for something, or else the name as it is.
func (g *Game) ListedName(name string) string {
	if known := g.Listed(name); known != nil {
		return known.Name
	}
	return name
}

var (
	countedName = regexp.MustCompile(`^([1-9][0-9]{0,2}) (.+)$`)
	article     = regexp.MustCompile(`^(?i:an?|the|some) `)
)

// Recognise gives an item the figures of the listed one that it names in other words, such as "chain mail" or "3 torches".
// One with figures of its own is left alone. It keeps its own name, unless it comes in bundles,
// which must add up and feed the weapons that name them.
func (g *Game) Recognise(item events.Item) events.Item {
	name, number := names.Clean(item.Name), 0
	if parts := countedName.FindStringSubmatch(name); parts != nil {
		number, _ = strconv.Atoi(parts[1])
		name = parts[2]
	}
	known := g.Listed(name)
	isOwn := item.Damage != "" || item.Healing != "" || item.Armour > 0 || known == nil || item.Kind != "" && item.Kind != known.Kind
	if isOwn || listed(item.Name) != nil || !g.Since(RulesWithGearNames) {
		return item
	}
	isOne := known.Count > 1 && strings.HasSuffix(known.Name, "s") && !strings.HasSuffix(names.Fold(name), "s")
	item.Count = cmp.Or(item.Count, number, count(isOne))
	item.Name = Either(known.Count > 1 || number > 0, known.Name, article.ReplaceAllString(name, ""))
	return filledIn(item, *known)
}

// GearFigures says what an item does, as far as the rules in force care.
func (g *Game) GearFigures(item events.Item) string {
	rolled := item.Kind != Weapon || g.Book.Without(WithDamageRoll) == "" && g.Book.Doing(SizingDamage) == ""
	figures := []string{
		prose.When(item.Damage != "" && rolled, item.Damage+" damage"), prose.When(item.Healing != "", "heals "+item.Healing),
		prose.When(item.Armour > 0, fmt.Sprint("armour ", item.Armour)), prose.When(item.Ammunition != "", "needs "+item.Ammunition),
		prose.When(g.Book.Has("weapon-tags"), strings.Join(item.Tags, ", ")), prose.When(g.Book.Has("slot-encumbrance"), prose.Count(item.Slots, "slot")),
	}
	return strings.Join(slices.DeleteFunc(figures, func(figure string) bool { return figure == "" }), " · ")
}

package thews

import (
	"math"
	"slices"
	"strings"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/replay/internal/english"
	"github.com/skald-journal/skald/replay/internal/story"
)

// A drama is what makes one conflict matter, which only the beats before it can show.
type drama struct {
	// upset is set if the winner won against long odds.
	upset bool
	// firstAgainstTrait are the heroes who had never acted against their trait before.
	firstAgainstTrait []string
	// fresh are foes in their first conflict, and again is one met in an earlier scene.
	fresh []string
	again *meeting
	// strangers are those who have a description, and appear for the first time.
	strangers []*story.Figure
	// inView is set if the one foe has just spoken.
	inView bool
	// lore is what was recalled in an earlier scene, and bears on this.
	lore *story.Entry
	// origins holds, by id, the events that gave the bonuses and injuries staked here.
	origins map[string]origin
	// flair is an ability that a hero shows for the first time.
	flair map[string]string
	// standing is how many of each group can still act as the conflict begins.
	standing map[string]int
}

// A chance at or below this is long odds.
const longOdds = 0.25

type origin struct {
	*story.Entry
	// earlier is set if it was in an earlier scene, and elsewhere if in another place.
	earlier, elsewhere bool
	scene              int
	where              string
}

type meeting struct {
	hero, foe string
	seq       uint64
	scene     int
	lost      bool
}

type downIn struct {
	scene int
	group string
}

type weigher struct {
	*story.Weigher
	origins map[string]origin
	met     map[string]meeting
	unpaid  []origin
	// killed counts a group's dead, and down those who are out of a scene.
	killed map[string]int
	down   map[downIn]int
}

func weigh(shared *story.Weigher) func(*story.Beat) {
	w := &weigher{Weigher: shared, origins: map[string]origin{}, met: map[string]meeting{}, killed: map[string]int{}, down: map[downIn]int{}}
	return func(b *story.Beat) {
		if !b.Secret {
			w.remember(b.Entry)
		}
		if c, isConflict := b.Action.(*conflict); isConflict && !c.isCancelled() {
			w.weighConflict(b, c)
			w.Speaker = ""
		}
	}
}

func (w *weigher) remember(e *story.Entry) {
	here := origin{Entry: e, scene: w.Scene, where: w.Where}
	switch data := e.Data.(type) {
	case *events.InjuryTaken:
		w.origins[e.ID] = here
	case *events.TakenOut:
		if data.Killed {
			w.killed[data.Character]++
		} else {
			w.down[downIn{w.Scene, data.Character}]++
		}
	case *events.CharacterReturned:
		w.killed[data.Character] = min(w.killed[data.Character], w.Cast.Of(data.Character).Size-1)
	case *events.SheetCorrected:
		if data.Count != nil {
			w.killed[data.Character] = w.Cast.Of(data.Character).Size - *data.Count
		}
		if data.Down != nil {
			w.down[downIn{w.Scene, data.Character}] = *data.Down
		}
	case *events.BonusGained:
		if _, stacked := w.origins[data.Bonus]; !stacked {
			w.origins[data.Bonus] = here
		}
	case *events.LoreRecalled:
		if data.By != "" && w.IsFirst("lore", strings.ToLower(data.Subject)) {
			const inMind = 30
			w.unpaid = append(w.unpaid[max(len(w.unpaid)-inMind, 0):], here)
		}
	}
}

func (w *weigher) weighConflict(b *story.Beat, c *conflict) {
	c.origins, c.flair, c.standing = map[string]origin{}, map[string]string{}, map[string]int{}
	for _, force := range slices.Concat(c.Foes, c.Allies) {
		id := force.Character
		c.standing[id] = max(w.Cast.Of(id).Size-w.killed[id]-w.down[downIn{w.Scene, id}], force.Count)
	}
	for _, hero := range slices.Concat(c.Heroes, c.Rivals) {
		choice := c.choice(hero)
		if choice.AgainstTrait && w.IsFirst("trait", hero) {
			c.firstAgainstTrait, b.Weight = append(c.firstAgainstTrait, hero), b.Weight+4
		}
		for _, die := range choice.Abilities {
			if name := w.Cast.Of(hero).AbilityName(die); c.flair[hero] == "" && w.IsFirst("ability", hero, name) {
				c.flair[hero] = name
			}
		}
	}
	for _, e := range c.staked {
		id := stakedID(e)
		if from, found := w.origins[id]; found {
			from.earlier, from.elsewhere = from.scene != w.Scene, from.scene != w.Scene && from.where != w.Where
			c.origins[id], b.Weight = from, b.Weight+1
		}
	}
	w.payOffLore(b, c)
	r := c.result()
	if r != nil && c.Kind != events.Lore {
		b.Weight += 2
	}
	w.meet(b, c, r)
	for _, e := range slices.Concat(c.spends, c.hurts) {
		b.Weight += story.Consequence(e)
		w.remember(e)
	}
	if chance, known := chanceOf(c, r); known {
		c.upset = chance <= longOdds
		b.Weight += int(min(-math.Log2(max(chance, 0.001)), 5)) // the surprise, in bits
	}
}

func stakedID(e *story.Entry) string {
	if used, ok := e.Data.(*events.BonusUsed); ok {
		return used.Bonus
	}
	return e.Data.(*events.InjuryShed).Injury
}

// chanceOf returns the chance that the winner had before the first die fell.
func chanceOf(c *conflict, r *result) (float64, bool) {
	for _, throw := range c.throws {
		odds := throw.Throw().Odds
		switch {
		case odds == nil || r == nil || r.doubtful:
		case r.Winner == events.Heroes:
			return odds.Win, true
		case r.Winner == events.Opposition:
			return 1 - odds.Win - odds.Tie, true
		}
	}
	return 0, false
}

func (w *weigher) meet(b *story.Beat, c *conflict, r *result) {
	for _, foe := range c.Foes {
		if w.IsFirst("foe", foe.Character) {
			c.fresh = append(c.fresh, foe.Character)
		}
		if f := w.Cast.Of(foe.Character); w.IsStranger(f) {
			c.strangers = append(c.strangers, f)
		}
		c.inView = len(c.Foes) == 1 && w.Speaker == foe.Character
		last, found := w.met[foe.Character]
		if found && last.scene != w.Scene && c.again == nil && w.IsFirst("again", foe.Character) {
			if !slices.Contains(c.Heroes, last.hero) {
				last.hero = ""
			}
			if b.Weight += 2; last.hero != "" || !c.inView {
				c.again = &last
			}
		}
		if len(c.Heroes) > 0 {
			w.met[foe.Character] = meeting{hero: c.Heroes[0], foe: foe.Character, seq: c.declared.Seq, scene: w.Scene, lost: r != nil && !r.HeroesAchieve}
		}
	}
}

// payOffLore finds lore from an earlier scene whose subject the conflict names.
func (w *weigher) payOffLore(b *story.Beat, c *conflict) {
	if c.Kind == events.Lore {
		return
	}
	said := []string{c.Stakes, c.Danger, c.Intent}
	for _, hero := range c.Heroes {
		said = append(said, c.choice(hero).Intent)
	}
	for _, foe := range c.Foes {
		said = append(said, w.Cast.Of(foe.Character).Name)
	}
	text := strings.ToLower(strings.Join(said, "\n"))
	for i, known := range w.unpaid {
		lore := known.Data.(*events.LoreRecalled)
		if known.scene != w.Scene && !b.Dead[w.Cast.Of(lore.By)] && english.Mentions(text, english.Bare(lore.Subject)) {
			c.lore, b.Weight, w.unpaid = known.Entry, b.Weight+2, slices.Delete(w.unpaid, i, i+1)
			return
		}
	}
}

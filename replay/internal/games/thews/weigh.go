package thews

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/replay/internal/english"
	"github.com/skald-journal/skald/replay/internal/kept"
	"github.com/skald-journal/skald/replay/internal/story"
)

// A drama is what makes one conflict matter, which only the beats before it can show.
type drama struct {
	// upset is set if the winner won against long odds.
	upset bool
	// fresh are foes in their first conflict, and again is one met in an earlier scene.
	fresh []string
	again *meeting
	// strangers are those who have a description, and appear for the first time.
	strangers []*story.Figure
	// inView is set if the one foe has just spoken.
	inView bool
	// rematch is set if they have faced one of the foes already in this scene.
	rematch bool
	// origins holds, by id, the events that gave the bonuses and injuries staked here.
	origins map[string]origin
	// standing is how many of each group can still act as the conflict begins.
	standing map[string]int
}

// A chance at or below this is long odds.
const longOdds = 0.25

// A source is where and when an injury, a bonus or some lore came into the story.
type source struct {
	At    uint64
	Scene int
	Where string
}

type origin struct {
	*story.Entry
	// earlier is set if it was in an earlier scene, and elsewhere if in another place.
	earlier, elsewhere bool
	where              string
}

type meeting struct {
	Hero, Foe string
	Seq       uint64
	Scene     int
	Lost      bool
}

type unpaidLore struct {
	source
	Subject, By string
}

const (
	// sources and woundsTaken are by the id of a bonus or an injury, and meetings by that of a foe.
	sources     kept.Table[source]        = "thews.source"
	woundsTaken kept.Table[uint64]        = "thews.wound"
	meetings    kept.Table[meeting]       = "thews.meeting"
	unpaidNote  kept.Table[*[]unpaidLore] = "thews.lore"
	// killed counts a group's dead, and down those who are out of a scene.
	killed kept.Table[int] = "thews.killed"
	down   kept.Table[int] = "thews.down"
)

type weigher struct {
	*story.Weigher
	unpaid *[]unpaidLore
}

func (w *weigher) inScene(group string) string { return fmt.Sprint(w.Scene, " ", group) }

func weigh(shared *story.Weigher) func(*story.Beat) {
	w := &weigher{Weigher: shared, unpaid: kept.Open(unpaidNote, shared.Notes, "")}
	for _, e := range w.Entries {
		if _, ok := e.Data.(*events.InjuryTaken); ok && w.Rewrites[e.Seq] == nil {
			woundsTaken.Set(w.Notes, e.ID, e.Seq)
		}
	}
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
	here := source{At: e.Seq, Scene: w.Scene, Where: w.Where}
	switch data := e.Data.(type) {
	case *events.InjuryTaken:
		sources.Set(w.Notes, e.ID, here)
	case *events.TakenOut:
		if data.Killed {
			killed.Set(w.Notes, data.Character, killed.Get(w.Notes, data.Character)+1)
		} else {
			down.Set(w.Notes, w.inScene(data.Character), down.Get(w.Notes, w.inScene(data.Character))+1)
		}
	case *events.CharacterReturned:
		killed.Set(w.Notes, data.Character, min(killed.Get(w.Notes, data.Character), w.Cast.Of(data.Character).Size-1))
	case *events.SheetCorrected:
		if data.Count != nil {
			killed.Set(w.Notes, data.Character, w.Cast.Of(data.Character).Size-*data.Count)
		}
		if data.Down != nil {
			down.Set(w.Notes, w.inScene(data.Character), *data.Down)
		}
	case *events.BonusGained:
		if _, stacked := sources.Lookup(w.Notes, data.Bonus); !stacked {
			sources.Set(w.Notes, data.Bonus, here)
		}
	case *events.LoreRecalled:
		if data.By != "" && w.IsFirst("lore", strings.ToLower(data.Subject)) {
			const inMind = 30
			*w.unpaid = append((*w.unpaid)[max(len(*w.unpaid)-inMind, 0):], unpaidLore{here, data.Subject, data.By})
		}
	}
}

func (w *weigher) weighConflict(b *story.Beat, c *conflict) {
	c.origins, c.standing = map[string]origin{}, map[string]int{}
	for _, force := range slices.Concat(c.Foes, c.Allies) {
		id := force.Character
		c.standing[id] = max(w.Cast.Of(id).Size-killed.Get(w.Notes, id)-down.Get(w.Notes, w.inScene(id)), force.Count)
	}
	for _, hero := range slices.Concat(c.Heroes, c.Rivals) {
		if c.choice(hero).AgainstTrait && w.IsFirst("trait", hero) {
			b.Weight += 4
		}
	}
	for _, e := range c.staked {
		id := stakedID(e)
		if from, found := sources.Lookup(w.Notes, id); found {
			earlier := from.Scene != w.Scene
			c.origins[id] = origin{Entry: w.Find(from.At), earlier: earlier, elsewhere: earlier && from.Where != w.Where, where: from.Where}
			b.Weight++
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
		last, found := meetings.Lookup(w.Notes, foe.Character)
		c.rematch = c.rematch || found && last.Scene == w.Scene && len(c.Heroes) > 0 && last.Hero == c.Heroes[0]
		if found && last.Scene != w.Scene && c.again == nil && w.IsFirst("again", foe.Character) {
			if !slices.Contains(c.Heroes, last.Hero) {
				last.Hero = ""
			}
			if b.Weight += 2; last.Hero != "" || !c.inView {
				c.again = &last
			}
		}
		if len(c.Heroes) > 0 {
			meetings.Set(w.Notes, foe.Character, meeting{Hero: c.Heroes[0], Foe: foe.Character, Seq: c.declared.Seq, Scene: w.Scene, Lost: r != nil && !r.HeroesAchieve})
		}
	}
}

// payOffLore gives weight to lore from an earlier scene whose subject the conflict names.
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
	for i, lore := range *w.unpaid {
		if lore.Scene != w.Scene && !b.IsDead(w.Cast.Of(lore.By)) && english.Mentions(text, english.Bare(lore.Subject)) {
			b.Weight, *w.unpaid = b.Weight+2, slices.Delete(*w.unpaid, i, i+1)
			return
		}
	}
}

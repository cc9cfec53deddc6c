package story

import (
	"math"
	"slices"
	"strings"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/replay/internal/english"
)

// A chance at or below this is long odds.
const longOdds = 0.25

// A drama is what makes one beat matter, which only the beats before it can show.
type drama struct {
	weight int
	// upset is set if the winner won against long odds.
	upset bool
	// firstAgainstTrait are the heroes who had never acted against their trait before.
	firstAgainstTrait []string
	// fresh are foes in their first conflict, and again is one met in an earlier scene.
	fresh []string
	again *meeting
	// debut and strangers are those who have a description, and appear for the first time.
	debut     *figure
	strangers []*figure
	// inView is set if the one foe has just spoken.
	inView bool
	// lore is what was recalled in an earlier scene, and bears on this.
	lore *entry
	// origins holds, by id, the events that gave the bonuses and injuries staked here.
	origins map[string]origin
	// flair is an ability that a hero shows for the first time.
	flair map[string]string
	// revisit is set for a scene in a place that the story has been to, and stays for the place of the scene before.
	revisit, stays bool
	// opens is set until the story's first scene has been framed, or anything else told.
	opens bool
	// standing is how many of each group can still act as the beat begins.
	standing map[string]int
}

type origin struct {
	*entry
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
	record
	cast    troupe
	scene   int
	where   string
	seen    map[string]bool
	origins map[string]origin
	met     map[string]meeting
	unpaid  []origin
	begun   bool
	// speaker is the last of the GM's characters to speak since the scene or the last conflict began.
	speaker string
	// killed counts a group's dead, and down those who are out of a scene.
	killed map[string]int
	down   map[downIn]int
}

// weigh judges each beat by its consequences and its odds.
func weigh(chapters []*chapter, seen record, cast troupe) map[*beat]*drama {
	w := weigher{
		record: seen, cast: cast, seen: map[string]bool{}, origins: map[string]origin{},
		met: map[string]meeting{}, killed: map[string]int{}, down: map[downIn]int{},
	}
	dramas := map[*beat]*drama{}
	for _, c := range chapters {
		for _, s := range c.scenes {
			w.scene, w.speaker = s.number, ""
			for _, b := range s.beats {
				dramas[b] = w.weigh(b)
			}
		}
	}
	return dramas
}

// isFirst reports whether the story meets this for the first time.
func (w *weigher) isFirst(key ...string) bool {
	joined := strings.Join(key, "\x00")
	first := !w.seen[joined]
	w.seen[joined] = true
	return first
}

func (w *weigher) weigh(b *beat) *drama {
	d := &drama{weight: consequence(b.entry), opens: !w.begun}
	said, speaks := b.Data.(*events.Said)
	if speaks && !b.Secret && !w.cast.of(said.Character).hero {
		w.speaker = said.Character
	}
	if f := w.cast.byID[actorOf(b.entry)]; f != nil && !b.Secret && !b.dead[f] && w.isStranger(f) {
		d.debut = f
	}
	w.begun = w.begun || begins(b.entry)
	for _, e := range b.rest {
		d.weight += consequence(e)
	}
	if !b.Secret {
		w.remember(b.entry)
	}
	if framed, ok := b.Data.(*events.SceneFramed); ok && framed.Where != "" {
		where := w.placeName(framed)
		d.revisit, d.stays, w.where = !w.isFirst("place", strings.ToLower(where)), strings.EqualFold(where, w.where), where
	} else if ok {
		w.where = ""
	}
	if fight, ok := b.Data.(*events.FightStarted); ok {
		for _, foe := range w.cast.party(fight.Foes...) {
			if foe.size == 1 && w.isStranger(foe.figure) {
				d.strangers = append(d.strangers, foe.figure)
			}
		}
	}
	if b.conflict != nil && !b.conflict.isCancelled() {
		w.weighConflict(b, d)
		w.speaker = ""
	}
	return d
}

func (w *weigher) isStranger(f *figure) bool {
	return f.About != "" && !f.hero && !f.opens && w.isFirst("stranger", f.ID)
}

func actorOf(e *entry) string {
	switch data := e.Data.(type) {
	case *events.Said:
		return data.Character
	case *events.Narrated:
		return data.Character
	}
	return ""
}

func (r record) placeName(framed *events.SceneFramed) string {
	if place, found := r.state.Map.FindPlace(framed.Place); found && framed.Place != "" {
		return place.Name
	}
	return framed.Where
}

// begins reports whether e is something that happens, and not the making of the world.
func begins(e *entry) bool {
	_, speaks := e.Data.(*events.Said)
	return !e.Secret && (speaks || consequence(e) > 0) && e.Cause() == nil
}

// consequence is how much one event changes for those in the story.
func consequence(e *entry) int {
	switch data := e.Data.(type) {
	case *events.CharacterDied, *events.CharacterReturned, *events.CharacterRetired:
		return 8
	case *events.TakenOut:
		if data.Overwhelmed {
			return 6
		}
		return 2
	case *events.InjuryTaken, *events.CreatureFell, *events.FightStarted:
		return 3
	case *events.FactStated, *events.LoreRecalled, *events.SceneFramed, *events.SceneCut, *events.SceneEnded, *events.ClockChanged:
		return 2
	case *events.Narrated, *events.TaskResolved, *events.IntentBlocked:
		return 1
	}
	return 0
}

func (w *weigher) remember(e *entry) {
	here := origin{entry: e, scene: w.scene, where: w.where}
	switch data := e.Data.(type) {
	case *events.InjuryTaken:
		w.origins[e.ID] = here
	case *events.TakenOut:
		if data.Killed {
			w.killed[data.Character]++
		} else {
			w.down[downIn{w.scene, data.Character}]++
		}
	case *events.CharacterReturned:
		w.killed[data.Character] = min(w.killed[data.Character], w.cast.of(data.Character).size-1)
	case *events.SheetCorrected:
		if data.Count != nil {
			w.killed[data.Character] = w.cast.of(data.Character).size - *data.Count
		}
		if data.Down != nil {
			w.down[downIn{w.scene, data.Character}] = *data.Down
		}
	case *events.BonusGained:
		if _, stacked := w.origins[data.Bonus]; !stacked {
			w.origins[data.Bonus] = here
		}
	case *events.LoreRecalled:
		if data.By != "" && w.isFirst("lore", strings.ToLower(data.Subject)) {
			const inMind = 30
			w.unpaid = append(w.unpaid[max(len(w.unpaid)-inMind, 0):], here)
		}
	}
}

func (w *weigher) weighConflict(b *beat, d *drama) {
	c := b.conflict
	d.origins, d.flair, d.standing = map[string]origin{}, map[string]string{}, map[string]int{}
	for _, force := range slices.Concat(c.Foes, c.Allies) {
		id := force.Character
		d.standing[id] = max(w.cast.of(id).size-w.killed[id]-w.down[downIn{w.scene, id}], force.Count)
	}
	for _, hero := range slices.Concat(c.Heroes, c.Rivals) {
		choice := c.choice(hero)
		if choice.AgainstTrait && w.isFirst("trait", hero) {
			d.firstAgainstTrait, d.weight = append(d.firstAgainstTrait, hero), d.weight+4
		}
		for _, die := range choice.Abilities {
			if name := w.cast.of(hero).AbilityName(die); d.flair[hero] == "" && w.isFirst("ability", hero, name) {
				d.flair[hero] = name
			}
		}
	}
	for _, e := range c.staked {
		id := stakedID(e)
		if from, found := w.origins[id]; found {
			from.earlier, from.elsewhere = from.scene != w.scene, from.scene != w.scene && from.where != w.where
			d.origins[id], d.weight = from, d.weight+1
		}
	}
	w.payOffLore(b, d)
	r := c.result()
	if r != nil && c.Kind != events.Lore {
		d.weight += 2
	}
	w.meet(c, r, d)
	for _, e := range slices.Concat(c.spends, c.hurts) {
		d.weight += consequence(e)
		w.remember(e)
	}
	if chance, known := chanceOf(c, r); known {
		d.upset = chance <= longOdds
		d.weight += int(min(-math.Log2(max(chance, 0.001)), 5)) // the surprise, in bits
	}
}

func stakedID(e *entry) string {
	if used, ok := e.Data.(*events.BonusUsed); ok {
		return used.Bonus
	}
	return e.Data.(*events.InjuryShed).Injury
}

// chanceOf returns the chance that the winner had before the first die fell.
func chanceOf(c *conflict, r *result) (float64, bool) {
	for _, throw := range c.throws {
		odds := throwOf(throw).Odds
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

func (w *weigher) meet(c *conflict, r *result, d *drama) {
	for _, foe := range c.Foes {
		if w.isFirst("foe", foe.Character) {
			d.fresh = append(d.fresh, foe.Character)
		}
		if f := w.cast.of(foe.Character); w.isStranger(f) {
			d.strangers = append(d.strangers, f)
		}
		d.inView = len(c.Foes) == 1 && w.speaker == foe.Character
		last, found := w.met[foe.Character]
		if found && last.scene != w.scene && d.again == nil && w.isFirst("again", foe.Character) {
			if !slices.Contains(c.Heroes, last.hero) {
				last.hero = ""
			}
			if d.weight += 2; last.hero != "" || !d.inView {
				d.again = &last
			}
		}
		if len(c.Heroes) > 0 {
			w.met[foe.Character] = meeting{hero: c.Heroes[0], foe: foe.Character, seq: c.declared.Seq, scene: w.scene, lost: r != nil && !r.HeroesAchieve}
		}
	}
}

// payOffLore finds lore from an earlier scene whose subject the conflict names.
func (w *weigher) payOffLore(b *beat, d *drama) {
	c := b.conflict
	if c.Kind == events.Lore {
		return
	}
	said := []string{c.Stakes, c.Danger, c.Intent}
	for _, hero := range c.Heroes {
		said = append(said, c.choice(hero).Intent)
	}
	for _, foe := range c.Foes {
		said = append(said, w.cast.of(foe.Character).Name)
	}
	text := strings.ToLower(strings.Join(said, "\n"))
	for i, known := range w.unpaid {
		lore := known.Data.(*events.LoreRecalled)
		if known.scene != w.scene && !b.dead[w.cast.of(lore.By)] && english.Mentions(text, english.Bare(lore.Subject)) {
			d.lore, d.weight, w.unpaid = known.entry, d.weight+2, slices.Delete(w.unpaid, i, i+1)
			return
		}
	}
}

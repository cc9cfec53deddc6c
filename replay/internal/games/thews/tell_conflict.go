package thews

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/replay/internal/english"
	"github.com/skald-journal/skald/replay/internal/story"
)

// A contest is one conflict being told.
type contest struct {
	story.Teller
	*conflict
	beat *story.Beat
	// heroes and foes are the two sides. Foes may be rival heroes.
	heroes, foes story.Party
	outcome      *result
}

func (c *conflict) Tell(t story.Teller, b *story.Beat) []*story.Line {
	return contest{Teller: t, conflict: c, beat: b, outcome: c.result()}.tell()
}

func (c contest) tell() []*story.Line {
	if c.isCancelled() {
		return nil
	}
	c.heroes, c.foes = c.Cast.Party(c.Heroes...), slices.Concat(c.Cast.Party(c.Rivals...), c.forces(c.Foes))
	if len(c.heroes) == 0 {
		return nil
	}
	if len(c.heroes) == len(c.beat.Present) && c.beat.Present[0].Company {
		c.heroes[0].Company = true
	}
	var lines []*story.Line
	if c.Kind == events.Lore {
		lines = c.recollection()
	} else {
		spent := c.spent()
		setUp, deeds, isShown := c.Attempted(c.attempt(spent))
		// What bears on the roll comes after the stakes, and before whatever is tried.
		tries := slices.IndexFunc(setUp, func(l *story.Line) bool { return l == nil || l.IsTry() })
		if tries < 0 {
			tries = len(setUp)
		}
		lines = slices.Concat(mergeThreat(c.opponents(), c.threatened()), c.allies(), setUp[:tries], c.omens(), setUp[tries:], c.ending(story.Sayable(deeds), spent, isShown))
		lines = c.defiance(c.naming(mergeBeating(story.Sayable(lines))))
	}
	lines = story.Sayable(lines)
	return append(lines, c.footnote())
}

// naming says whom "him" and "her" mean in what the two sides try, until a sentence has named them.
func (c contest) naming(lines []*story.Line) []*story.Line {
	for _, side := range []struct {
		who   story.Party
		slot  string
		aimed []string
	}{{c.heroes, "hero", []string{"threat", "fight.cost"}}, {c.foes, "foe", []string{"aim", "deed", "failure"}}} {
		at := slices.IndexFunc(lines, func(l *story.Line) bool {
			return len(l.Slots[side.slot].Party) > 0 || slices.Contains(side.aimed, l.Moment)
		})
		if at < 0 || len(side.who) == 0 || len(c.Rivals) > 0 || len(lines[at].Slots[side.slot].Party) > 0 || side.slot == "foe" && c.inView {
			continue
		}
		for name, words := range lines[at].Slots {
			if words.Text != "" {
				words.Text, words.Several = c.Naming(words.Text, side.who), c.Naming(words.Several, side.who)
				lines[at].Slots[name] = words
			}
		}
	}
	return lines
}

func (c contest) forces(forces []events.Force) story.Party {
	var p story.Party
	for _, force := range forces {
		s := story.Share{Figure: c.Cast.Of(force.Character)}
		if standing := c.standing[force.Character]; s.Size > 1 && (force.Count < standing || standing == 1) {
			s.Count, s.Standing = force.Count, standing
		} else if s.Size > 1 {
			s.Standing = standing
		}
		p = append(p, s)
	}
	return p
}

func (c contest) start() uint64 { return c.declared.Seq }

// byHeroes is for words that the GM or a player may have typed of the heroes' side.
func (c contest) byHeroes() story.Persons {
	who := story.Persons{I: story.Alone(c.heroes), We: c.heroes, You: c.heroes, Others: c.foes}
	if len(c.heroes) == 1 && len(c.Rivals) == 0 && c.beat.Present.Has(c.heroes[0].Figure) {
		who.We = c.beat.Present
	}
	return who
}

// opponents brings on whoever the heroes face.
func (c contest) opponents() []*story.Line {
	var lines []*story.Line
	for _, s := range c.foes {
		if !slices.Contains(c.fresh, s.ID) {
			continue
		}
		foe := story.Party{{Figure: s.Figure}}
		if slices.Contains(c.strangers, s.Figure) {
			lines = append(lines, c.Introduce(story.Say("stranger", c.start()).Citing(s.Made), s.Figure)...)
		}
		if s.Wants != "" {
			wants := story.Say("wants", c.start()).Who("foe", foe).When("group", s.Size > 1 && s.Plural).Citing(s.Made)
			lines = append(lines, c.Purpose(wants, s.Wants, story.Persons{I: foe, You: c.heroes}))
		}
	}
	face := story.Say("face", c.start()).Who("hero", c.heroes).Who("foe", c.foes).When("fight", c.Kind == events.Fighting)
	if met := c.again; met != nil {
		if len(c.foes) == 1 && len(c.heroes) == 1 && met.Hero != "" && c.needsFacing(true) {
			return append(lines, face.When("again", true).When("lost", met.Lost).Citing(met.Seq))
		}
		again := story.Say("again", c.start()).Who("hero", c.Cast.Party(met.Hero)).Who("foe", c.Cast.Party(met.Foe))
		lines = append(lines, again.When("lost", met.Lost).Citing(met.Seq).Colour())
	}
	if len(c.foes) > 0 && c.needsFacing(len(lines) > 0 || c.inView) {
		lines = append(lines, face.When("rematch", c.rematch))
	}
	return lines
}

func (c contest) allies() []*story.Line {
	if len(c.Allies) == 0 {
		return nil
	}
	at := c.start()
	if len(c.throws) > 0 {
		at = c.throws[0].Seq
	}
	return []*story.Line{story.Say("ally", at).Who("ally", c.forces(c.Allies)).Who("hero", c.heroes)}
}

// needsFacing reports whether nothing else will say in time who is against whom.
func (c contest) needsFacing(introduced bool) bool {
	said := c.Stakes
	for _, hero := range c.Heroes {
		said += "\n" + c.choice(hero).Intent
	}
	switch {
	case len(said) == len(c.Heroes), len(c.foes) > 1 && c.Intent == "" && len(c.Rivals) == 0:
		return true
	case introduced, len(c.foes) == 1 && c.foes.IsNamedIn(said):
		return false
	}
	rivalsSpeak := len(c.Rivals) > 0 && !slices.ContainsFunc(c.Rivals, func(id string) bool { return c.choice(id).Intent == "" })
	return c.Intent == "" && !rivalsSpeak || english.RefersBack(said) || rivalsSpeak && (english.Mentions(said, "her") || english.Mentions(said, "his"))
}

// byFoes is for the foes' intent, in which "me" is a hero and "my" may not be.
func (c contest) byFoes() story.Persons {
	if english.Mentions(c.Intent, "me") || english.Mentions(c.Intent, "us") {
		return c.byHeroes()
	}
	who := story.Persons{I: c.foes, We: c.foes, You: c.heroes}
	if theirs, sure := c.heroes.Pronouns(); sure && theirs != english.They && len(c.foes) > 0 {
		own, _ := c.foes.Pronouns()
		who.Facing = own.They != theirs.They
	}
	return who
}

// attempt gathers what the heroes try, and what is told of how it came out.
func (c contest) attempt(spent []*story.Line) story.Attempt {
	a := story.Attempt{At: c.start(), Heroes: c.heroes, Who: c.byHeroes(), Stakes: c.Stakes, Danger: c.Danger, Where: c.beat.Place()}
	if c.outcome != nil {
		a.Decided, a.Won, a.Told = c.decided(), c.outcome.HeroesAchieve, c.account()
		a.Lost, a.Turned = !a.Won && c.outcome.Winner != events.Tie, c.isTurned()
		a.Followed = len(c.hurts) > 0 || len(spent) > 0 || len(story.Sayable(c.closing())) > 0 || c.Kind == events.Fighting
	}
	for _, id := range slices.Concat(c.Heroes, c.Rivals) {
		hero := c.Cast.Party(id)
		each := story.Intent{Who: hero, Text: c.choice(id).Intent, Persons: story.By(hero, c.beat), Won: a.Won, Lost: a.Lost}
		if each.Text == "" {
			continue
		}
		if each.At = c.choices[id].Seq; slices.Contains(c.Rivals, id) && c.outcome != nil {
			each.Won, each.Lost = c.outcome.OppositionAchieves, !c.outcome.OppositionAchieves
		}
		// Between heroes, the winner may block what the loser has earned.
		if c.outcome != nil && len(c.Rivals) > 0 && c.isBlocked() && slices.Contains(c.Rivals, id) == (c.outcome.Winner == events.Heroes) {
			each.Won, each.Lost = false, true
		}
		if same := slices.IndexFunc(a.Intents, func(other story.Intent) bool {
			return other.Text == each.Text && other.Won == each.Won && !english.IsFirstPerson(each.Text)
		}); same >= 0 {
			a.Intents[same].Who = slices.Concat(a.Intents[same].Who, hero)
		} else {
			a.Intents = append(a.Intents, each)
		}
	}
	return a
}

// threatened tells what the foes try, unless the outcome will tell it as done.
func (c contest) threatened() []*story.Line {
	_, isDone := c.foesDeed()
	switch l := story.Say("threat", c.start()).Who("foe", c.foes); {
	case c.Intent == "" || isDone:
		return nil
	case len(c.foes) == 0:
		return []*story.Line{c.Fit(story.Say("danger", c.start()), c.Intent, c.byHeroes())}
	case c.threat() == "":
		return []*story.Line{c.Fit(l, c.Intent, c.byFoes()).Briefly()}
	default:
		return []*story.Line{l.Must("threat", c.threat())}
	}
}

// foesDeed returns the foes' intent as done, if they achieve it, the table has not told how, and it claims no death.
func (c contest) foesDeed() (story.Slot, bool) {
	if c.Intent == "" || c.outcome == nil || !c.outcome.OppositionAchieves || c.isBlocked() || c.account() != "" || len(c.survivors(c.foes, math.MaxUint64)) == 0 {
		return story.Slot{}, false
	}
	errand, ok := english.ErrandOf(english.Tidy(c.Intent), c.Setting())
	if !ok || c.IsSetAside(c.start(), c.decided()) || errand.IsDeadly() {
		return story.Slot{}, false
	}
	return c.Done(errand, c.byFoes())
}

// threat returns the foes' intent as it follows "to", or "".
func (c contest) threat() string {
	threat, _ := c.Fitted(c.Intent, c.byFoes(), story.AsAim)
	return threat
}

// weapon returns the name of the weapon that a hero rolled in a fight, or "".
func (c contest) weapon(id string) string {
	for _, die := range c.choice(id).Abilities {
		if name := c.Cast.Of(id).AbilityName(die); c.Kind == events.Fighting && english.IsWeapon(name) {
			return name
		}
	}
	return ""
}

// armed gives l the hero's weapon: "the Notched Cleaver" if it has a name, and "her spear" if it has not.
func (c contest) armed(l *story.Line, id string) *story.Line {
	name := c.weapon(id)
	switch {
	case name == "":
	case strings.Contains(name, " "):
		l.With("weapon", english.The(name))
	default:
		l.Slots["weapon"] = story.Slot{Text: strings.ToLower(name), Owner: c.Cast.Party(id), Wielded: true}
	}
	return l
}

// recollection tells a lore roll.
func (c contest) recollection() []*story.Line {
	l := story.Say("lore", c.start()).Who("hero", c.heroes).When("pending", c.outcome == nil)
	l.When("won", c.outcome != nil && c.outcome.HeroesAchieve)
	var lines []*story.Line
	if english.IsQuestion(c.Subject) {
		lines = append(lines, story.Quote(c.Asked(c.Subject), c.start(), c.byHeroes()), l.When("asked", true))
	} else {
		lines = append(lines, c.Fit(l, c.Subject, c.byHeroes(), story.AsSubject, story.Fitting{Slot: "riddle", Fit: english.Riddle}))
	}
	// One source for it all goes in the first sentence.
	spent := c.spent()
	sources := slices.DeleteFunc(slices.Clone(spent), func(each *story.Line) bool { return each.Moment != "source" })
	if len(sources) == 1 && sources[0].Slots["source"].Text != "" && l.Slots["subject"].Text != "" {
		l.Must("source", sources[0].Slots["source"].Text).Citing(sources[0].At)
		spent = slices.DeleteFunc(spent, func(each *story.Line) bool { return each == sources[0] })
	}
	setUp, _, _ := c.Attempted(story.Attempt{At: c.start(), Heroes: c.heroes, Who: c.byHeroes(), Stakes: c.Stakes, Danger: c.Danger})
	return slices.Concat(setUp, lines, c.correction(), spent, c.closing(), c.injuries())
}

// decided is where the outcome is told: after whatever the table said while the dice lay there.
func (c contest) decided() uint64 {
	switch {
	case len(c.spends) > 0:
		return c.spends[0].Seq
	case len(c.hurts) > 0:
		return c.hurts[0].Seq
	}
	return cmp.Or(c.end, c.throws[len(c.throws)-1]).Seq
}

// footnote gives a conflict's dice and outcome.
func (c contest) footnote() *story.Line {
	var notes []string
	for _, e := range slices.Concat(c.staked, c.throws) {
		if _, shed := e.Data.(*events.InjuryShed); shed {
			notes = append(notes, c.State.Name(e.Data.(*events.InjuryShed).Character)+" was hampered, for -2.")
		} else {
			notes = append(notes, c.Plainly(e))
		}
	}
	return (&story.Line{Form: story.Silent, At: c.seqs[len(c.seqs)-1], Note: strings.Join(notes, " ")}).Citing(c.seqs...)
}

package story

import (
	"cmp"
	"slices"
	"strings"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/text/names"
	"github.com/skald-journal/skald/replay/internal/english"
)

// A contest is one conflict being told.
type contest struct {
	teller
	*conflict
	*drama
	beat *beat
	// heroes and foes are the two sides. Foes may be rival heroes.
	heroes, foes party
	outcome      *result
}

func (t teller) tellConflict(b *beat) []*line {
	if b.conflict.isCancelled() {
		return nil
	}
	c := contest{teller: t, conflict: b.conflict, drama: t.drama[b], beat: b, outcome: b.conflict.result()}
	c.heroes, c.foes = t.cast.party(c.Heroes...), slices.Concat(t.cast.party(c.Rivals...), c.forces(c.Foes))
	if len(c.heroes) == 0 {
		return nil
	}
	if len(c.heroes) == len(b.present) && b.present[0].company {
		c.heroes[0].company = true
	}
	var lines []*line
	if c.Kind == events.Lore {
		lines = c.recollection()
	} else {
		lines = slices.Concat(c.opponents(), c.stakes(), c.intents(), c.allies(), c.omens(), c.ending())
	}
	lines = said(lines)
	nameHeroes(lines, c.heroes)
	return append(lines, c.footnoteOn(b.conflict))
}

// nameHeroes sees that the outcome says whose it is, if nothing before it is sure to.
func nameHeroes(lines []*line, heroes party) {
	for _, l := range lines {
		switch {
		case l.moment == "win" || l.moment == "lose":
			l.needs = append(l.needs, "hero")
			return
		case l.moment == "aim", l.moment == "clash", l.moment == "face",
			l.form == typed && (heroes.isNamedIn(l.text) || len(l.persons.i) > 0 && english.Says(l.text, "i") || english.Says(l.text, "we") || english.Says(l.text, "you")):
			return
		}
	}
}

func (c contest) forces(forces []events.Force) party {
	var p party
	for _, force := range forces {
		s := share{figure: c.cast.of(force.Character)}
		if standing := c.standing[force.Character]; s.size > 1 && (force.Count < standing || standing == 1) {
			s.count, s.standing = force.Count, standing
		} else if s.size > 1 {
			s.standing = standing
		}
		p = append(p, s)
	}
	return p
}

func (c contest) start() uint64 { return c.declared.Seq }

// byHeroes is for words that the GM or a player may have typed of the heroes' side.
func (c contest) byHeroes() persons {
	who := persons{i: alone(c.heroes), we: c.heroes, you: c.heroes}
	if len(c.heroes) == 1 && len(c.Rivals) == 0 && c.beat.present.has(c.heroes[0].figure) {
		who.we = c.beat.present
	}
	return who
}

// opponents brings on whoever the heroes face.
func (c contest) opponents() []*line {
	var lines []*line
	for _, s := range c.foes {
		if !slices.Contains(c.fresh, s.ID) {
			continue
		}
		foe := party{{figure: s.figure}}
		if slices.Contains(c.strangers, s.figure) {
			lines = append(lines, c.introduce(say("stranger", c.start()).citing(s.made), s.figure)...)
		}
		if s.Wants != "" {
			wants := say("wants", c.start()).who("foe", foe).when("group", s.size > 1 && s.plural).citing(s.made)
			lines = append(lines, c.purpose(wants, s.Wants, persons{i: foe, you: c.heroes}))
		}
	}
	face := say("face", c.start()).who("hero", c.heroes).who("foe", c.foes).when("fight", c.Kind == events.Fighting)
	if met := c.again; met != nil {
		if len(c.foes) == 1 && len(c.heroes) == 1 && met.hero != "" && c.needsFacing(true) {
			return append(lines, face.when("again", true).when("lost", met.lost).citing(met.seq))
		}
		again := say("again", c.start()).who("hero", c.cast.party(met.hero)).who("foe", c.cast.party(met.foe))
		lines = append(lines, again.when("lost", met.lost).citing(met.seq).colour())
	}
	if len(c.foes) > 0 && c.needsFacing(len(lines) > 0 || c.inView) {
		lines = append(lines, face)
	}
	return lines
}

func (c contest) allies() []*line {
	if len(c.Allies) == 0 {
		return nil
	}
	at := c.start()
	if len(c.throws) > 0 {
		at = c.throws[0].Seq
	}
	return []*line{say("ally", at).who("ally", c.forces(c.Allies)).who("hero", c.heroes)}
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
	case introduced, len(c.foes) == 1 && c.foes.isNamedIn(said):
		return false
	}
	rivalsSpeak := len(c.Rivals) > 0 && !slices.ContainsFunc(c.Rivals, func(id string) bool { return c.choice(id).Intent == "" })
	return c.Intent == "" && !rivalsSpeak || english.RefersBack(said) || rivalsSpeak && (english.Mentions(said, "her") || english.Mentions(said, "his"))
}

func (c contest) stakes() []*line {
	stakes := c.Stakes
	if slices.ContainsFunc(c.Heroes, func(id string) bool { return names.Same(c.choice(id).Intent, stakes) }) {
		stakes = ""
	}
	return c.atStake(c.start(), c.heroes, stakes, c.Danger, c.byHeroes())
}

func (t teller) atStake(at uint64, heroes party, stakes, danger string, who persons) []*line {
	var lines []*line
	aim, isAim := t.fitted(stakes, who, asAim)
	whether, mayHappen := t.eventuality(stakes, heroes, who)
	switch {
	case stakes == "":
	case mayHappen && t.tense == english.Present:
		lines = append(lines, say("stakes", at).who("hero", heroes).must("clause", whether))
	case mayHappen:
		lines = append(lines, t.fit(say("stakes", at).who("hero", heroes), stakes, who))
	case isAim && !english.Mentions(aim, "or") && len(heroes) > 0:
		lines = append(lines, say("aim", at).who("hero", heroes).must("aim", aim))
	case isAim && len(heroes) > 0:
		lines = append(lines, say("stakes", at).who("hero", heroes).must("either", aim))
	case english.IsQuestion(stakes), english.IsCondition(stakes):
		lines = append(lines, quote(t.asked(stakes), at, who))
	default:
		lines = append(lines, t.fit(say("stakes", at).who("hero", heroes), stakes, who, asThing))
	}
	// A danger is what may happen, so even a whole sentence needs its frame.
	if danger != "" && english.IsQuestion(danger) {
		lines = append(lines, quote(t.asked(danger), at, who))
	} else if danger != "" {
		asClause := fitting{"clause", english.Clause}
		if t.tense == english.Past {
			asClause.fit = english.Supposition
		}
		lines = append(lines, t.fit(say("danger", at).who("hero", heroes), danger, who, asThing, asClause))
	}
	return lines
}

// eventuality returns stakes that say what may happen, as they follow "whether".
func (t teller) eventuality(stakes string, heroes party, who persons) (string, bool) {
	clause, ok := english.Eventuality(english.Tidy(stakes))
	if !ok {
		return "", false
	}
	if !english.Says(stakes, "we") {
		who.we = heroes
	}
	return english.ThirdPerson(clause, t.within(who, false))
}

// byFoes is for the foes' intent, in which "me" is a hero and "my" may not be.
func (c contest) byFoes() persons {
	if english.Mentions(c.Intent, "me") || english.Mentions(c.Intent, "us") {
		return c.byHeroes()
	}
	who := persons{i: c.foes, we: c.foes, you: c.heroes}
	if theirs, sure := c.heroes.pronouns(); sure && theirs != english.They && len(c.foes) > 0 {
		own, _ := c.foes.pronouns()
		who.facing = own.They != theirs.They
	}
	return who
}

// threat returns the foes' intent as it follows "to", or "".
func (c contest) threat() string {
	threat, _ := c.fitted(c.Intent, c.byFoes(), asAim)
	return threat
}

func (c contest) intents() []*line {
	var lines []*line
	for _, id := range slices.Concat(c.Heroes, c.Rivals) {
		hero, intent := c.cast.party(id), c.choice(id).Intent
		if intent == "" {
			continue
		}
		l := c.armed(say("aim", c.choices[id].Seq), id).who("hero", hero).when("also", len(lines) > 0)
		lines = append(lines, c.purpose(l, intent, by(hero, c.beat)))
	}
	lines = mergeAims(lines)
	if c.Intent == "" {
		return lines
	}
	at := c.start()
	if len(lines) > 0 {
		at = lines[len(lines)-1].at
	}
	threat := say("threat", at).who("foe", c.foes)
	if c.threat() == "" || len(c.foes) == 0 {
		if len(c.foes) == 0 {
			return append(lines, c.fit(say("danger", at), c.Intent, c.byHeroes()))
		}
		return append(lines, c.fit(threat, c.Intent, c.byFoes()))
	}
	threat.must("threat", c.threat())
	if len(lines) == 1 && lines[0].slots["aim"].text != "" {
		aim := lines[0].slots
		clash := say("clash", at).who("hero", aim["hero"].party).who("foe", c.foes).must("aim", aim["aim"].text).must("threat", c.threat())
		clash.when("harmless", !c.choice(aim["hero"].party[0].ID).Harm)
		return []*line{clash.citing(lines[0].cites...).or(lines[0], threat)}
	}
	return append(lines, threat)
}

// weapon returns the name of the weapon that a hero rolled in a fight, or "".
func (c contest) weapon(id string) string {
	for _, die := range c.choice(id).Abilities {
		if name := c.cast.of(id).AbilityName(die); c.Kind == events.Fighting && english.IsWeapon(name) {
			return name
		}
	}
	return ""
}

// armed gives l the hero's weapon: "the Notched Cleaver" if it has a name, and "her spear" if it has not.
func (c contest) armed(l *line, id string) *line {
	name := c.weapon(id)
	switch {
	case name == "":
	case strings.Contains(name, " "):
		l.with("weapon", english.The(name))
	default:
		l.slots["weapon"] = slot{text: strings.ToLower(name), owner: c.cast.party(id), wielded: true}
	}
	return l
}

// recollection tells a lore roll.
func (c contest) recollection() []*line {
	l := say("lore", c.start()).who("hero", c.heroes).when("pending", c.outcome == nil)
	l.when("won", c.outcome != nil && c.outcome.HeroesAchieve)
	var lines []*line
	if english.IsQuestion(c.Subject) {
		lines = append(lines, quote(c.asked(c.Subject), c.start(), c.byHeroes()), l.when("asked", true))
	} else {
		lines = append(lines, c.fit(l, c.Subject, c.byHeroes(), fitting{"subject", english.Topic}))
	}
	if c.outcome != nil && c.outcome.HeroesAchieve && len(c.throws) > 1 && !throwOf(c.throws[0]).Outcome.HeroesAchieve {
		l.when("turned", true)
	}
	return slices.Concat(c.stakes(), lines, c.correction(), c.spent(), c.closing(), c.injuries())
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

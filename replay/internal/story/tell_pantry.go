package story

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/replay/internal/english"
)

func isPantryAction(e *entry) bool {
	switch e.Data.(type) {
	case *events.FightStarted, *events.RoundStarted, *events.ActionDeclared, *events.AttackMade, *events.SpellCast, *events.DamageTaken,
		*events.HealingReceived, *events.CreatureFell, *events.CreatureFled, *events.ChoiceOffered, *events.FightEnded,
		*events.StakesSet, *events.PantryRolled, *events.TaskResolved, *events.Happened, *events.TimePassed, *events.ClockChanged,
		*events.ExperienceGained, *events.LevelGained, *events.PantryChanged:
		return true
	}
	return false
}

// continuesPantry reports whether e goes on with a Pantry beat, in which a death is the end of a blow.
func continuesPantry(e *entry) bool {
	_, dies := e.Data.(*events.CharacterDied)
	return dies || isPantryAction(e)
}

func isFight(b *beat) bool {
	_, ok := b.Data.(*events.FightStarted)
	return ok
}

// A skirmish is one Pantry beat being told: a whole fight, or one command outside a fight.
type skirmish struct {
	teller
	beat  *beat
	lines []*line
	// friends are the party's side. Standing counts each band's members who are still in the fight, and lost the others.
	friends        []string
	standing, lost map[*figure]int
	// exchanged are blows that are not yet told, and notes the dice that wait for the next sentence.
	exchanged []*blow
	notes     []*line
	unsaid    []uint64
	// spared is set if the last saving throw that went untold was made.
	spared   bool
	newRound bool
}

func (t teller) tellPantry(b *beat) []*line {
	s := &skirmish{teller: t, beat: b, standing: map[*figure]int{}, lost: map[*figure]int{}}
	all := append([]*entry{b.entry}, b.rest...)
	blows := joinBlows(all)
	for i, e := range all {
		if struck, found := blows[e]; !found {
			s.happening(e, all[i+1:])
		} else if struck != nil {
			s.strike(struck)
		}
	}
	s.sumUp(true)
	if len(s.lines) > 0 {
		s.lines[len(s.lines)-1].citing(s.unsaid...)
	}
	return append(s.lines, s.notes...)
}

// tell adds lines, after whatever blows came before them.
func (s *skirmish) tell(lines ...*line) {
	if lines = said(lines); len(lines) > 0 {
		s.sumUp(false)
		s.add(lines...)
	}
}

func (s *skirmish) add(lines ...*line) {
	if last := s.last(); last != nil && mergeAlike(last, lines[0]) {
		last.citing(s.unsaid...)
		lines = lines[1:]
	} else {
		lines[0].citing(s.unsaid...).hinge = s.newRound
	}
	s.lines, s.notes, s.unsaid, s.newRound = append(append(s.lines, lines...), s.notes...), nil, nil, false
}

func (s *skirmish) last() *line {
	for _, l := range slices.Backward(s.lines) {
		if l.form != silent {
			return l
		}
	}
	return nil
}

// some names characters in passing: a band as a whole, or one of it as "a goblin".
func (s *skirmish) some(ids ...string) party {
	p := s.cast.party(slices.Compact(slices.Sorted(slices.Values(ids)))...)
	slices.SortFunc(p, func(a, b share) int { return int(a.made) - int(b.made) })
	for i := range p {
		if standing, fighting := s.standing[p[i].figure]; fighting && p[i].count > 0 {
			p[i].standing = standing
		}
		if p[i].anyone = true; p[i].count > 1 {
			p[i].count = 0
		}
	}
	return p
}

// leaving names one who goes out of the fight, and counts them out.
func (s *skirmish) leaving(id string) party {
	p := s.cast.party(id)
	if f := p[0].figure; p[0].count > 0 && s.standing[f] > 0 {
		p[0].standing, p[0].further = s.standing[f], s.lost[f] > 0
		s.standing[f], s.lost[f] = s.standing[f]-1, s.lost[f]+1
	}
	return p
}

func (s *skirmish) joining(ids ...string) party {
	p := s.cast.party(ids...)
	for _, id := range ids {
		s.standing[s.cast.of(id)]++
	}
	if len(p) > 2 && len(p) == len(s.beat.present) && s.beat.present[0].company && !slices.ContainsFunc(p, func(each share) bool { return !each.hero }) {
		p[0].company = true
	}
	return p
}

// words are what a player typed of a character's deed.
func (s *skirmish) words(e *entry, text, id string) *line {
	if id == "" {
		return quote(text, e.Seq, byAll(s.beat))
	}
	l := quote(text, e.Seq, by(s.some(id), s.beat))
	l.acts = true
	return l
}

func (s *skirmish) happening(e *entry, later []*entry) {
	switch data := e.Data.(type) {
	case *events.FightStarted:
		s.friends = data.Party
		heroes, foes := s.joining(data.Party...), s.joining(data.Foes...)
		s.tell(quote(data.Text, e.Seq, byAll(s.beat)))
		for _, f := range s.drama[s.beat].strangers {
			s.tell(s.introduce(say("stranger", e.Seq).citing(f.made), f)...)
		}
		if len(heroes) > 0 && len(foes) > 0 && !foes.isNamedIn(data.Text) {
			s.tell(say("face", e.Seq).who("hero", heroes).who("foe", foes).when("fight", true))
		}
	case *events.RoundStarted:
		s.newRound = true
	case *events.ActionDeclared:
		if !slices.ContainsFunc(later, func(done *entry) bool { return holdsText(done, data.Text) }) {
			s.tell(s.words(e, data.Text, data.Character))
		}
	case *events.SpellCast:
		l := say("spell", e.Seq).who("hero", s.some(data.Caster)).must("spell", english.Title(data.Spell))
		if !english.Mentions(data.Text, data.Spell) {
			s.tell(l.who("victim", s.some(slices.DeleteFunc(slices.Clone(data.Targets), func(id string) bool { return id == data.Caster })...)))
		}
		s.tell(s.words(e, data.Text, data.Caster))
	case *events.HealingReceived:
		s.healing(e, data)
	case *events.CreatureFled:
		s.sumUp(true)
		flees := say("flee", e.Seq).who("victim", s.leaving(data.Character)).when("nerve", data.Rule != "")
		s.tell(flees, s.words(e, data.Text, data.Character))
	case *events.CharacterDied:
		s.sumUp(true)
		s.tell(s.tellDeath(s.beat, e, s.leaving(data.Character), data.Text)...)
	case *events.FightEnded:
		s.sumUp(true)
		if data.Text != "" {
			s.tell(quote(data.Text, e.Seq, byAll(s.beat)))
		} else {
			s.tell(say("fight.end", e.Seq).when("won", data.Winner == events.SideParty).when("lost", data.Winner == events.SideFoes))
		}
	case *events.TaskResolved:
		s.task(e, data, later)
	case *events.Happened:
		s.happened(e, data)
	case *events.TimePassed:
		s.timePassed(e, data)
	case *events.ClockChanged:
		s.tell(quote(data.Text, e.Seq, byAll(s.beat)))
		for i := max(data.Was, 0); i < min(data.Filled, len(data.Segments)) && !data.Removed; i++ {
			s.tell(quote(data.Segments[i], e.Seq, byAll(s.beat)))
		}
	case *events.LevelGained:
		s.tell(say("level", e.Seq).who("victim", s.some(data.Character)).colour())
	case *events.PantryRolled, *events.ExperienceGained:
		if !s.makesSomeone(e) {
			s.notes = append(s.notes, s.footnote(e))
		}
	}
}

// makesSomeone reports whether e is part of rolling up a character, which no paragraph tells.
func (s *skirmish) makesSomeone(e *entry) bool {
	for seq := e.First; seq <= e.Last; seq++ {
		if other := s.find(seq); other != nil && s.cast.byID[other.ID] != nil {
			return true
		}
	}
	return false
}

func holdsText(e *entry, text string) bool {
	return slices.ContainsFunc(e.Texts(), func(t events.Text) bool { return t.Value == text })
}

func (s *skirmish) healing(e *entry, healed *events.HealingReceived) {
	isRest := slices.ContainsFunc(append([]*entry{s.beat.entry}, s.beat.rest...), func(other *entry) bool {
		_, passes := other.Data.(*events.TimePassed)
		return passes
	})
	who := s.some(healed.Character)
	if healed.Revived && who[0].count > 0 {
		s.standing[who[0].figure]++
	}
	if !healed.Revived && (isRest || healed.Rule != "" && healed.Cause == "") {
		return
	}
	l := say("heal", e.Seq).who("who", who).when("revived", healed.Revived)
	if healed.By != healed.Character {
		l.who("hero", s.some(healed.By))
	}
	switch last := s.last(); {
	case healed.Cause == "", last != nil && (last.text == english.Tidy(healed.Cause) || last.slots["spell"].text == english.Title(healed.Cause)):
		s.tell(l)
	case standsAlone(healed.Cause):
		s.tell(quote(healed.Cause, e.Seq, persons{you: who}), l)
	default:
		s.tell(s.fit(l, healed.Cause, persons{i: who, you: who}, asThing))
	}
}

func (s *skirmish) task(e *entry, task *events.TaskResolved, later []*entry) {
	who := s.some(task.Character)
	own := persons{i: who, you: who, we: s.beat.present}
	switch {
	case task.Kind == events.TaskFate || len(who) == 0:
		s.tell(quote(s.asked(task.Stakes), e.Seq, byAll(s.beat)), say("fate", e.Seq).when("yes", task.Success))
	case task.Kind == events.TaskSave && ((isFight(s.beat) || len(s.lines) > 0) && !who[0].hero || isHurtAnyway(e, task, later)):
		s.unsaid, s.spared = append(s.unsaid, e.Seq), task.Success
	case task.Kind == events.TaskSave:
		s.tell(s.fit(say("save", e.Seq).who("hero", who).when("won", task.Success), task.Stakes, own, fitting{"thing", english.Peril}))
	default:
		verdict := say("lose", e.Seq).who("hero", who).when("feared", english.MayBeFeared(task.Stakes))
		risk := task.Risk
		if task.Success {
			verdict.moment = "win"
		}
		lines := append(s.atStake(e.Seq, who, task.Stakes, risk, own), verdict)
		nameHeroes(lines, who)
		s.tell(lines...)
	}
}

// isHurtAnyway reports whether a saving throw is followed by the damage that it was against.
func isHurtAnyway(e *entry, save *events.TaskResolved, later []*entry) bool {
	return slices.ContainsFunc(later, func(next *entry) bool {
		taken, ok := next.Data.(*events.DamageTaken)
		return ok && next.First == e.First && taken.Character == save.Character && taken.Cause == save.Stakes
	})
}

var digits = regexp.MustCompile(`\b\d{1,3}\b(,\d|\.\d)?`)

func (s *skirmish) happened(e *entry, what *events.Happened) {
	who := s.some(what.Character)
	if what.Kind == "join" {
		s.joining(what.Character)
	}
	if english.Mentions(what.Text, "the blow") {
		s.swing(what.Character)
	}
	own := s.words(e, what.Words, what.Character)
	isOwnSentence := standsAlone(what.Words) || len(who) > 0 && isAbout(what.Words, who)
	if what.Bookkeeping || isOwnSentence && slices.Contains([]string{"move", "wait", "other", "use", "departure", "return"}, what.Kind) {
		s.tell(own)
		return
	}
	text := digits.ReplaceAllStringFunc(what.Text, func(number string) string {
		if n, err := strconv.Atoi(number); err == nil {
			return english.Number(n)
		}
		return number
	})
	l := &line{form: reported, moment: "happened", at: e.Seq, text: text, slots: map[string]slot{}}
	l.who("victim", who).who("other", s.some(what.Other))
	// What a rule says of every round, or of every monster, is said once.
	saidBefore := slices.ContainsFunc(s.lines, func(before *line) bool {
		return before.text == text && (len(who) == 0 || before != s.last() && what.Other != "" && before.slots["victim"].party.has(who[0].figure))
	})
	if what.Words == "" && saidBefore {
		s.unsaid = append(s.unsaid, e.Seq)
		return
	}
	if what.Words != "" && !isOwnSentence || what.Kind == "declined" {
		s.tell(s.fit(l, what.Words, persons{i: who}))
		return
	}
	s.tell(l, own)
}

func (s *skirmish) timePassed(e *entry, passed *events.TimePassed) {
	if passed.Text != "" && (standsAlone(passed.Text) || passed.Activity == "explore") {
		s.tell(quote(passed.Text, e.Seq, byAll(s.beat)))
		return
	}
	if passed.Activity == "explore" {
		return
	}
	span := english.A(passed.Unit)
	if passed.Unit == "turn" {
		span = "a while"
	} else if passed.Count > 1 {
		span = english.Number(passed.Count) + " " + english.Plural(passed.Unit)
	}
	l := say("time", e.Seq).must("span", span).who("hero", s.beat.present).when("rest", strings.HasPrefix(passed.Activity, "rest"))
	s.tell(l, quote(passed.Text, e.Seq, byAll(s.beat)))
}

package pantry

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/replay/internal/english"
	"github.com/skald-journal/skald/replay/internal/story"
)

// A skirmish is one action being told.
type skirmish struct {
	story.Teller
	*action
	beat  *story.Beat
	lines []*story.Line
	// friends are the party's side. Standing counts each band's members who are still in the fight, and lost the others.
	friends        []string
	standing, lost map[*story.Figure]int
	// exchanged are blows that are not yet told, and notes the dice that wait for the next sentence.
	exchanged []*blow
	notes     []*story.Line
	unsaid    []uint64
	// spared is set if the last saving throw that went untold was made.
	spared   bool
	newRound bool
}

func (a *action) Tell(t story.Teller, b *story.Beat) []*story.Line {
	s := &skirmish{Teller: t, action: a, beat: b, standing: map[*story.Figure]int{}, lost: map[*story.Figure]int{}}
	blows := joinBlows(a.entries)
	for i, e := range a.entries {
		if struck, found := blows[e]; !found {
			s.happening(e, a.entries[i+1:])
		} else if struck != nil {
			s.strike(struck)
		}
	}
	s.sumUp(true)
	if len(s.lines) > 0 {
		s.lines[len(s.lines)-1].Citing(s.unsaid...)
	}
	for _, l := range s.lines {
		if a.isFight && l.At != b.Seq {
			l.Minor = !a.isDecisive(l)
		}
	}
	return append(s.lines, s.notes...)
}

// isDecisive reports whether a recap keeps a line from the midst of a fight: who fell or fled, and how it ended.
func (a *action) isDecisive(l *story.Line) bool {
	isLastWord := l.Form == story.Typed && l.At == a.entries[len(a.entries)-1].Seq
	return isLastWord || slices.Contains([]string{"slay", "drop", "death", "flee", "fight.end"}, l.Moment)
}

// tell adds lines, after whatever blows came before them.
func (s *skirmish) tell(lines ...*story.Line) {
	if lines = story.Sayable(lines); len(lines) > 0 {
		s.sumUp(false)
		s.add(lines...)
	}
}

func (s *skirmish) add(lines ...*story.Line) {
	if last := s.last(); last != nil && mergeAlike(last, lines[0]) {
		last.Citing(s.unsaid...)
		lines = lines[1:]
	} else {
		lines[0].Citing(s.unsaid...).Hinge = s.newRound
	}
	s.lines, s.notes, s.unsaid, s.newRound = append(append(s.lines, lines...), s.notes...), nil, nil, false
}

func (s *skirmish) last() *story.Line {
	for _, l := range slices.Backward(s.lines) {
		if l.Form != story.Silent {
			return l
		}
	}
	return nil
}

// some names characters in passing: a band as a whole, or one of it as "a goblin".
func (s *skirmish) some(ids ...string) story.Party {
	p := s.Cast.Party(slices.Compact(slices.Sorted(slices.Values(ids)))...)
	slices.SortFunc(p, func(a, b story.Share) int { return int(a.Made) - int(b.Made) })
	for i := range p {
		if standing, fighting := s.standing[p[i].Figure]; fighting && p[i].Count > 0 {
			p[i].Standing = standing
		}
		if p[i].Anyone = true; p[i].Count > 1 {
			p[i].Count = 0
		}
	}
	return p
}

// leaving names one who goes out of the fight, and counts them out.
func (s *skirmish) leaving(id string) story.Party {
	p := s.Cast.Party(id)
	if f := p[0].Figure; p[0].Count > 0 && s.standing[f] > 0 {
		p[0].Standing, p[0].Further = s.standing[f], s.lost[f] > 0
		s.standing[f], s.lost[f] = s.standing[f]-1, s.lost[f]+1
	}
	return p
}

func (s *skirmish) joining(ids ...string) story.Party {
	p := s.Cast.Party(ids...)
	for _, id := range ids {
		s.standing[s.Cast.Of(id)]++
	}
	if len(p) > 2 && len(p) == len(s.beat.Present) && s.beat.Present[0].Company && !slices.ContainsFunc(p, func(each story.Share) bool { return !each.Hero }) {
		p[0].Company = true
	}
	return p
}

// words are what a player typed of a character's deed.
func (s *skirmish) words(e *story.Entry, text, id string) *story.Line {
	if id == "" {
		return story.Quote(text, e.Seq, story.ByAll(s.beat))
	}
	who := story.By(s.some(id), s.beat)
	// The table says "us" of itself, whoever acts.
	if who.We = s.beat.Present; len(who.We) < 2 {
		who.We = nil
	}
	l := story.Quote(text, e.Seq, who)
	l.Acts = true
	return l
}

func (s *skirmish) happening(e *story.Entry, later []*story.Entry) {
	switch data := e.Data.(type) {
	case *events.FightStarted:
		s.friends = data.Party
		heroes, foes := s.joining(data.Party...), s.joining(data.Foes...)
		opening := story.Quote(data.Text, e.Seq, story.ByAll(s.beat))
		if whence, ok := s.Fitted(data.Text, story.ByAll(s.beat), story.AsWhence); ok && len(foes) > 0 {
			opening = story.Say("onset", e.Seq).Who("foe", foes).Must("whence", whence)
		}
		if _, lacksSubject := s.Headless(data.Text); lacksSubject && !english.StandsAlone(data.Text) {
			opening.Doer = func(words english.Piece, _ story.Party) story.Party {
				// "Drops off the ceiling" is how a lone foe comes. Words that fit the party as well are in doubt.
				if len(foes) == 0 || len(heroes) == 0 || words.Count == english.AnyCount || !words.Count.Agrees(foes.IsPlural()) || words.Count.Agrees(heroes.IsPlural()) && words.Journeys() {
					return nil
				}
				return foes
			}
		}
		s.tell(opening)
		for _, f := range s.strangers {
			s.tell(s.Introduce(story.Say("stranger", e.Seq).Citing(f.Made), f)...)
		}
		if len(heroes) > 0 && len(foes) > 0 && !foes.IsNamedIn(data.Text) && opening.Moment != "onset" {
			s.tell(story.Say("face", e.Seq).Who("hero", heroes).Who("foe", foes).When("fight", true))
		}
	case *events.RoundStarted:
		s.newRound = true
	case *events.ActionDeclared:
		if !slices.ContainsFunc(later, func(done *story.Entry) bool { return holdsText(done, data.Text) }) {
			s.tell(s.words(e, data.Text, data.Character))
		}
	case *events.SpellCast:
		l := story.Say("spell", e.Seq).Who("hero", s.some(data.Caster)).Must("spell", english.Title(data.Spell))
		if !english.Mentions(data.Text, data.Spell) {
			s.tell(l.Who("victim", s.some(slices.DeleteFunc(slices.Clone(data.Targets), func(id string) bool { return id == data.Caster })...)))
		}
		s.tell(s.words(e, data.Text, data.Caster))
	case *events.HealingReceived:
		s.healing(e, data)
	case *events.CreatureFled:
		s.sumUp(true)
		flees := story.Say("flee", e.Seq).Who("victim", s.leaving(data.Character)).When("nerve", data.Rule != "")
		s.tell(flees, s.words(e, data.Text, data.Character))
	case *events.CharacterDied:
		s.sumUp(true)
		s.tell(s.TellDeath(s.beat, e, s.leaving(data.Character), data.Text)...)
	case *events.FightEnded:
		s.sumUp(true)
		if data.Text != "" {
			s.tell(story.Quote(data.Text, e.Seq, story.ByAll(s.beat)))
		} else if last := s.last(); !s.IsAnswered(e.Seq) && (last == nil || data.Winner != events.SideParty || !slices.Contains([]string{"slay", "flee", "drop"}, last.Moment)) {
			s.tell(story.Say("fight.end", e.Seq).When("won", data.Winner == events.SideParty).When("lost", data.Winner == events.SideFoes))
		}
	case *events.TaskResolved:
		s.task(e, data, later)
	case *events.Happened:
		s.happened(e, data)
	case *events.TimePassed:
		s.timePassed(e, data)
	case *events.ClockChanged:
		s.tell(story.Quote(data.Text, e.Seq, story.ByAll(s.beat)))
		for i := max(data.Was, 0); i < min(data.Filled, len(data.Segments)) && !data.Removed; i++ {
			segment := story.Quote(data.Segments[i], e.Seq, story.ByAll(s.beat)).Briefly()
			if first, _ := s.Headless(segment.Text); first.Kind == english.Adjunct {
				segment.Topic, _ = english.Topic(data.Name)
			}
			s.tell(segment)
		}
	case *events.PantryRolled, *events.ExperienceGained:
		if !s.makesSomeone(e) {
			s.notes = append(s.notes, s.Footnote(e))
		}
		if !slices.ContainsFunc(later, func(next *story.Entry) bool { return next.First == e.First && isTask(next) }) {
			s.tell(s.CorrectedOutcome(e, s.beat))
		}
	}
}

// makesSomeone reports whether e is part of rolling up a character, which no paragraph tells.
func (s *skirmish) makesSomeone(e *story.Entry) bool {
	for seq := e.First; seq <= e.Last; seq++ {
		if other := s.Find(seq); other != nil && s.Cast.ByID[other.ID] != nil {
			return true
		}
	}
	return false
}

func holdsText(e *story.Entry, text string) bool {
	return slices.ContainsFunc(e.Texts(), func(t events.Text) bool { return t.Value == text })
}

func (s *skirmish) healing(e *story.Entry, healed *events.HealingReceived) {
	isRest := slices.ContainsFunc(s.entries, func(other *story.Entry) bool {
		_, passes := other.Data.(*events.TimePassed)
		return passes
	})
	who := s.some(healed.Character)
	if healed.Revived && who[0].Count > 0 {
		s.standing[who[0].Figure]++
	}
	if !healed.Revived && (isRest || healed.Rule != "" && healed.Cause == "") {
		return
	}
	l := story.Say("heal", e.Seq).Who("who", who).When("revived", healed.Revived)
	if healed.By != healed.Character {
		l.Who("hero", s.some(healed.By))
	}
	switch last := s.last(); {
	case healed.Cause == "", last != nil && (last.Text == english.Tidy(healed.Cause) || last.Slots["spell"].Text == english.Title(healed.Cause)):
		s.tell(l)
	case english.StandsAlone(healed.Cause):
		s.tell(story.Quote(healed.Cause, e.Seq, story.Persons{You: who}), l)
	default:
		s.tell(s.Fit(l, healed.Cause, story.Persons{I: who, You: who}, story.AsThing).Briefly())
	}
}

func (s *skirmish) task(e *story.Entry, task *events.TaskResolved, later []*story.Entry) {
	who := s.some(task.Character)
	own := story.Persons{I: who, You: who, We: s.beat.Present}
	switch mended := s.correctedTask(e); {
	case mended != nil && task.Kind == events.TaskCheck && len(who) > 0:
		setUp, deeds, _ := s.Attempted(story.Attempt{At: e.Seq, Decided: e.Seq, Heroes: who, Who: own, Stakes: task.Stakes, Told: mended.Text})
		s.tell(slices.Concat(setUp, deeds, []*story.Line{mended})...)
	case mended != nil && task.Kind == events.TaskFate:
		s.tell(story.Quote(s.Asked(task.Stakes), e.Seq, story.ByAll(s.beat)), mended)
	case mended != nil:
		s.tell(mended)
	case task.Kind == events.TaskFate || len(who) == 0:
		s.tell(story.Quote(s.Asked(task.Stakes), e.Seq, story.ByAll(s.beat)), story.Say("fate", e.Seq).When("yes", task.Success))
	case task.Kind == events.TaskSave && ((s.isFight || len(s.lines) > 0) && !who[0].Hero || isHurtAnyway(e, task, later)):
		s.unsaid, s.spared = append(s.unsaid, e.Seq), task.Success
	case task.Kind == events.TaskSave:
		s.tell(s.Fit(story.Say("save", e.Seq).Who("hero", who).When("won", task.Success), task.Stakes, own, story.AsPeril))
	default:
		setUp, deeds, isShown := s.Attempted(story.Attempt{
			At: e.Seq, Decided: e.Seq, Heroes: who, Who: own, Stakes: task.Stakes, Danger: task.Risk, Where: s.beat.Place(), Won: task.Success, Lost: !task.Success,
		})
		verdict := story.Say("lose", e.Seq).Who("hero", who).When("feared", english.MayBeFeared(task.Stakes))
		if verdict.Needs = []string{"hero"}; task.Success {
			verdict.Moment = "win"
		}
		if s.tell(slices.Concat(setUp, deeds)...); !isShown && !s.IsAnswered(e.Seq) {
			s.tell(verdict)
		}
	}
}

func isTask(e *story.Entry) bool {
	_, is := e.Data.(*events.TaskResolved)
	return is
}

// correctedTask returns the GM's words that stand for the outcome of a command's first task, or nil.
func (s *skirmish) correctedTask(task *story.Entry) *story.Line {
	for seq := task.Seq - 1; task.AsPlayed && seq >= task.First; seq-- {
		switch e := s.Find(seq); {
		case e != nil && isTask(e):
			return nil
		case e != nil && e.Roll() != nil:
			if mended := s.CorrectedOutcome(e, s.beat); mended != nil {
				mended.At = task.Seq
				return mended
			}
		}
	}
	return nil
}

// isHurtAnyway reports whether a saving throw is followed by the damage that it was against.
func isHurtAnyway(e *story.Entry, save *events.TaskResolved, later []*story.Entry) bool {
	return slices.ContainsFunc(later, func(next *story.Entry) bool {
		taken, ok := next.Data.(*events.DamageTaken)
		return ok && next.First == e.First && taken.Character == save.Character && taken.Cause == save.Stakes
	})
}

var (
	digits = regexp.MustCompile(`\b\d{1,3}\b(,\d|\.\d)?`)
	// ownersArticle matches what the rules put before gear such as "Idris's compass".
	ownersArticle = regexp.MustCompile(`\bthe (\p{Lu}\pL*['’]s )`)
)

func (s *skirmish) happened(e *story.Entry, what *events.Happened) {
	who := s.some(what.Character)
	if what.Kind == "join" {
		s.joining(what.Character)
	}
	if english.Mentions(what.Text, "the blow") {
		s.swing(what.Character)
	}
	own := s.words(e, what.Words, what.Character)
	thing, isThing := english.NounPhrase(english.Tidy(what.Words), s.Setting())
	isThing = isThing && !english.IsClause(what.Words) && !english.IsFirstPerson(what.Words)
	isOwnSentence := !isThing && (english.StandsAlone(what.Words) || len(who) > 0 && s.IsTold(what.Words, who))
	// What is learned before play begins is only part of a sheet.
	if first, _ := s.Headless(what.Words); what.Bookkeeping && (isThing || first.LacksVerb()) || what.Kind == "spell" && s.Cast.IsBeforePlay(e) {
		return
	} else if what.Bookkeeping || what.Kind == "other" && what.Words != "" || isOwnSentence && slices.Contains([]string{"move", "wait", "use", "departure", "return"}, what.Kind) {
		s.tell(own)
		return
	}
	text := digits.ReplaceAllStringFunc(what.Text, func(number string) string {
		if n, err := strconv.Atoi(number); err == nil {
			return english.Number(n)
		}
		return number
	})
	text = ownersArticle.ReplaceAllString(text, "$1")
	l := &story.Line{Form: story.Reported, Moment: "happened", At: e.Seq, Text: text, Slots: map[string]story.Slot{}}
	l.Who("victim", who).Who("other", s.some(what.Other))
	// What a rule says of every round, or of every monster, is said once.
	saidBefore := slices.ContainsFunc(s.lines, func(before *story.Line) bool {
		return before.Text == text && (len(who) == 0 || before != s.last() && what.Other != "" && before.Slots["victim"].Party.Has(who[0].Figure))
	})
	if what.Words == "" && saidBefore {
		s.unsaid = append(s.unsaid, e.Seq)
		return
	}
	if isThing && what.Kind == "treasure" {
		s.tell(l.Must("words", english.Lower(thing)))
		return
	}
	if what.Words != "" && !isOwnSentence && english.LooksWhole(what.Words) || what.Kind == "declined" {
		s.tell(s.Fit(l, what.Words, story.Persons{I: who}))
		return
	}
	s.tell(l, own)
}

func (s *skirmish) timePassed(e *story.Entry, passed *events.TimePassed) {
	if passed.Text != "" && (english.StandsAlone(passed.Text) || passed.Activity == "explore") {
		s.tell(story.Quote(passed.Text, e.Seq, story.ByAll(s.beat)))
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
	l := story.Say("time", e.Seq).Must("span", span).Who("hero", s.beat.Present).When("rest", strings.HasPrefix(passed.Activity, "rest"))
	s.tell(l, story.Quote(passed.Text, e.Seq, story.ByAll(s.beat)))
}

// mergeAlike folds l into the line before it if the same thing befalls both their victims: "two more goblins flee".
func mergeAlike(before, l *story.Line) bool {
	ours, theirs := before.Slots["victim"].Party, l.Slots["victim"].Party
	isFate := l.Form == story.Reported && !english.Mentions(l.Text, "the") || slices.Contains([]string{"slay", "drop", "flee", "harm"}, l.Moment)
	if !isFate || before.Moment != l.Moment || before.Text != l.Text || len(ours) == 0 || len(theirs) != 1 || !slices.Equal(before.Holds, l.Holds) ||
		before.Slots["thing"].Text != l.Slots["thing"].Text || before.Slots["words"].Text != l.Slots["words"].Text {
		return false
	}
	doers, doer := before.Slots["hero"].Party, l.Slots["hero"].Party
	i := slices.IndexFunc(ours, func(s story.Share) bool { return s.Figure == theirs[0].Figure })
	if len(doer) > 0 && (i < 0 || doer[0].Count > 0) || i >= 0 && ours[i].Count == 0 {
		return false
	}
	if ours = slices.Clone(ours); i < 0 {
		ours = append(ours, theirs[0])
	} else {
		ours[i].Count++
	}
	if len(doer) > 0 && !doers.Has(doer[0].Figure) {
		delete(before.Slots, "weapon")
		before.Who("hero", slices.Concat(doers, doer))
	}
	for _, other := range l.Slots["other"].Party {
		if !before.Slots["other"].Party.Has(other.Figure) {
			before.Who("other", append(slices.Clip(before.Slots["other"].Party), other))
		}
	}
	before.Who("victim", ours).Citing(l.At).Citing(l.Cites...).Until = l.At
	return true
}

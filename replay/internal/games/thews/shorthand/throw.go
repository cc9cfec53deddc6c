package shorthand

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/text/names"
	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay/internal/notes"
)

// A throw is the part of a line that is one conflict.
type throw struct {
	line, lead, tail notes.Phrase
	scores           []score
	// between has the words among the scores.
	between []notes.Phrase
	// earlier is the throw before it in the line, whose kind and stakes it may share.
	earlier      *throw
	kind, stakes string
	// heroes, foes and rerolls sort the scores, once each has its character.
	heroes, foes, rerolls []score
}

// A bout is the scene's last conflict, which the next may go on from.
type bout struct {
	kind      string
	hero, foe string
}

const fixedTarget = 4

func (t *throw) play(r *notes.Reader) bool {
	conflict := r.State.Conflict()
	if t.scores[0].isReroll && conflict != nil && conflict.Outcome != nil {
		for _, s := range t.scores {
			hero := cmp.Or(s.who, firstOf(r, t.lead, isHero), r.State.Character(conflict.Outcome.Leader))
			r.Play("conflict.reroll", notes.Fields{"hero": hero.ID, "result": s.Value})
		}
		t.tellAround(r, append(t.between, t.lead))
		spend(r, t.tail)
		return true
	}
	r.InScene()
	settle(r)
	last, _ := r.Kept.(bout)
	t.placeSides(r)
	if !t.findHeroes(r, last) || !t.findFoes(r, last) {
		return false
	}
	if t.findKind(last); t.kind == events.Dangerous && t.lead.Has(fightWords+" competing contest") {
		r.Doubt("No foe's result is given, so this is a dangerous roll. Write theirs after the heroes'.")
	} else if t.kind == events.Dangerous && !t.line.Has(dangerWords+" "+notes.Verdicts+" "+notes.Versus+" "+notes.Rolled+" ->") {
		r.Doubt("“" + t.heroes[0].Text + "” is taken as a dangerous roll. If it is one, say “dangerous”; if not, write it in letters.")
	}
	intent := t.readLead(r)
	if r.State.Conflict() == nil {
		t.declare(r)
	} else {
		r.Narrate(t.stakes)
	}
	t.roll(r, intent)
	t.tellAround(r, t.between)
	spend(r, t.tail)
	last = bout{kind: t.kind, hero: t.heroes[0].who.ID}
	if len(t.foes) > 0 {
		last.foe, r.Recent = t.foes[0].who.ID, t.foes[0].who
	}
	r.Kept = last
	return true
}

func firstOf(r *notes.Reader, p notes.Phrase, fits func(*projections.Character) bool) *projections.Character {
	named := r.Everyone(p)
	if at := slices.IndexFunc(named, fits); at >= 0 {
		return named[at]
	}
	return nil
}

// placeSides gives the two results of "9 v 4" to those who were named before them, in that order.
func (t *throw) placeSides(r *notes.Reader) {
	if len(t.scores) < 2 || !t.scores[1].answers || t.scores[1].who != nil || t.scores[1].stranger.Len() > 0 {
		return
	}
	sentence := t.line.Cut(0, t.scores[0].end)
	sentence = sentence.From(sentence.Start(t.scores[0].start-1, notes.SentenceEnds))
	named, first, second := r.Everyone(sentence), &t.scores[0], &t.scores[1]
	subject, length := r.Named(sentence, 0)
	switch {
	case len(named) < 2:
	case isHero(subject) && isHero(named[1]) && sentence.At(length).Is(notes.Versus):
		first.who, second.who = subject, named[1]
	case isFoe(subject) && first.who == nil && isHero(named[1]):
		first.who, second.who, second.answers = subject, named[1], false
		r.Doubt(fmt.Sprintf("The first result is taken as that of %s, who is named first. To be sure, write each name before its number.", subject.Name))
	case isFoe(subject) && isHero(first.who):
		r.Doubt(fmt.Sprintf("The %d is taken as %s's. To be sure, write each name before its number.", first.Value, first.who.Name))
	}
}

func (t *throw) findHeroes(r *notes.Reader, last bout) bool {
	for _, s := range t.scores {
		if r.DoubtRough(s.Word); s.isFoes() {
			continue
		}
		if s.isReroll && len(t.heroes) > 0 {
			s.who = cmp.Or(s.who, t.heroes[len(t.heroes)-1].who)
			t.rerolls = append(t.rerolls, s)
			continue
		}
		// The nearest sentence that names a hero says whose roll it is.
		for _, sentence := range slices.Backward(t.lead.Split(notes.SentenceEnds)) {
			s.who = cmp.Or(s.who, firstOf(r, sentence, isHero))
		}
		if s.who == nil {
			if s.who = cmp.Or(r.State.Character(last.hero), firstOf(r, t.tail, isHero)); s.who == nil {
				return false
			}
			r.Doubt("No hero is named before this roll, so it is taken as "+s.who.Name+"'s.", r.Misspelt(t.lead.At(0)))
		}
		t.heroes = append(t.heroes, s)
	}
	return len(t.heroes) > 0
}

func (t *throw) findFoes(r *notes.Reader, last bout) bool {
	for _, s := range t.scores {
		isTarget := s.who == nil && s.stranger.Len() == 0 && s.Value == fixedTarget && !s.Rough &&
			(t.line.Has(dangerWords+" lore") || !t.lead.Has(notes.Versus+" "+fightWords) && likelyFoe(r, t.lead, last) == nil)
		if !s.isFoes() || isTarget {
			continue
		}
		if versus := t.lead.From(t.lead.Find(notes.Versus + " " + fightWords)); s.who == nil && s.stranger.Len() == 0 && t.lead.Has(notes.Versus) && firstOf(r, versus, isFoe) == nil {
			if name := versus.From(versus.Find(notes.Versus) + 1).Split(notes.ClauseEnds + " :"); len(name) > 0 && isFoesName(r, name[0]) {
				s.stranger = name[0]
			}
		}
		if s.who == nil && s.stranger.Len() == 0 {
			s.who = t.guessFoe(r, last)
		}
		if s.who == nil || s.who.Die == 0 {
			s.who = dieless(r, s)
		}
		if s.who == nil {
			return false
		}
		if s.Value > s.who.Die && !slices.ContainsFunc(s.who.Abilities, func(a events.Ability) bool { return a.Die >= s.Value }) {
			r.Doubt(fmt.Sprintf("The dice of %s cannot show %d. It is kept as written.", s.who.Name, s.Value))
		}
		t.foes = append(t.foes, s)
	}
	return true
}

func isFoe(c *projections.Character) bool { return c != nil && !isHero(c) && !c.Ally }

func likelyFoe(r *notes.Reader, lead notes.Phrase, last bout) *projections.Character {
	if versus := lead.Find(notes.Versus); versus >= 0 {
		lead = lead.From(versus)
	}
	candidates := []*projections.Character{firstOf(r, lead, isFoe), r.Recent, r.State.Character(last.foe)}
	if conflict := r.State.Conflict(); conflict != nil && len(conflict.Foes) > 0 {
		return r.State.Character(conflict.Foes[0].Character)
	} else if r.Live {
		candidates = append(candidates, r.State.Characters[len(r.State.Characters)-1])
	}
	for _, c := range candidates {
		if isFoe(c) && r.State.Character(c.ID) != nil && r.State.Standing(r.State.Character(c.ID)) > 0 {
			return r.State.Character(c.ID)
		}
	}
	return nil
}

func (t *throw) guessFoe(r *notes.Reader, last bout) *projections.Character {
	foe := likelyFoe(r, t.lead, last)
	if foe != nil && foe.ID != last.foe && !slices.Contains(r.Everyone(t.line), foe) {
		r.Doubt("No foe is named, so this is taken to be against " + foe.Name + ". Write another's name after “vs”.")
	}
	return foe
}

// dieless makes a foe whose die was never noted, with the smallest that could have given the result.
func dieless(r *notes.Reader, s score) *projections.Character {
	name, die := s.stranger.From(s.stranger.Find("the")+1), min(max(s.Value+s.Value%2, 6), 12)
	if s.who != nil {
		name = notes.Lex(s.who.Name)
	} else if name.Len() == 0 {
		r.Doubt("The notes do not say who rolled " + s.Text + ", so it is “opponent”, with a d12. Write a name after “vs”.")
		return makeFoe(r, notes.Lex("opponent"), 0, statBlock{die: 12})
	}
	r.Doubt(fmt.Sprintf("The notes give “%s” no die, so it is a d%d. Write the right one after the name, as in “%[1]s (d8)”.", name.Text(), die), r.Misspelt(name.At(0)))
	return makeFoe(r, name, 0, statBlock{die: die})
}

func (t *throw) isRivalry() bool { return len(t.foes) == 0 && len(t.heroes) > 1 }

func (t *throw) findKind(last bout) {
	switch isOpposed := len(t.foes) > 0 || t.isRivalry(); {
	case !isOpposed && t.lead.Has("lore"):
		t.kind = events.Lore
	case !isOpposed && t.earlier != nil && t.earlier.kind == events.Lore && t.lead.IsBlank():
		t.kind = events.Lore
	case !isOpposed:
		t.kind = events.Dangerous
	case t.lead.Has("competing contest"):
		t.kind = events.Competing
	case t.lead.Has(fightWords + " attack attacks ambush brawl battle melee duel"), t.tail.Has(killWords + " " + blockWords),
		last.kind == events.Fighting && len(t.foes) > 0 && last.foe == t.foes[0].who.ID:
		t.kind = events.Fighting
	default:
		t.kind = events.Competing
	}
}

// readLead tells what led up to the roll, and returns what the first hero meant to do. Its last clause is that, or else the stakes.
func (t *throw) readLead(r *notes.Reader) (intent string) {
	var clauses []notes.Phrase
	for _, clause := range t.lead.Split(notes.ClauseEnds + " :") {
		t.heroes[0].isAgainstTrait = t.heroes[0].isAgainstTrait || clause.Has("d20") || clause.Has("against") && clause.Has("trait")
		if lore := clause.Find("lore"); lore >= 0 && t.kind == events.Lore {
			subject := clause.From(lore + 1)
			if subject.At(0).Is(notes.Rolled) {
				subject = subject.From(1)
			}
			t.stakes, clause = subject.From(min(subject.Find(topicWords)+1, 1)).Text(), clause.Cut(0, lore)
		}
		if versus := clause.Find("v vs versus"); versus >= 0 && t.isGrammar(r, clause.From(versus)) {
			clause = clause.Cut(0, versus)
		}
		if !t.isGrammar(r, clause) {
			clauses = append(clauses, clause)
		}
	}
	if last := len(clauses) - 1; last >= 0 && t.stakes == "" {
		if who, length := r.Named(clauses[last], 0); who == t.heroes[0].who && t.kind != events.Lore && !clauses[last].At(length).Is("+ and") {
			intent, clauses = clauses[last].From(length).Text(), clauses[:last]
		} else if len(r.Everyone(clauses[last])) == 0 && t.kind != events.Fighting {
			t.stakes, clauses = clauses[last].Text(), clauses[:last]
		}
	}
	if t.stakes == "" && intent == "" && t.earlier != nil && t.earlier.kind == t.kind {
		t.stakes = t.earlier.stakes
	}
	r.Narrate(notes.Join(clauses))
	t.doubtAbsent(r)
	return intent
}

// isGrammar reports whether some words say nothing that the conflict's own record does not.
func (t *throw) isGrammar(r *notes.Reader, p notes.Phrase) bool {
	for at := 0; at < p.Len(); at++ {
		who, length := r.Named(p, at)
		isIn := func(s score) bool { return s.who != nil && who != nil && s.who.ID == who.ID }
		if w := p.At(at); slices.ContainsFunc(t.heroes, isIn) || slices.ContainsFunc(t.foes, isIn) || who != nil && t.heroes == nil {
			at += length - 1
		} else if w.Kind != notes.Mark && w.Kind != notes.Dice && !w.Is(kindWords+" "+notes.Versus+" "+joiners+" "+rerollWords+" "+fillers) {
			return false
		}
	}
	return true
}

func (t *throw) tellAround(r *notes.Reader, parts []notes.Phrase) {
	for _, part := range parts {
		if !t.isGrammar(r, part) {
			r.Narrate(part.Trim().Text())
		}
	}
}

func (t *throw) doubtAbsent(r *notes.Reader) {
	var absent []string
	for _, who := range r.Everyone(t.lead) {
		if t.lead.Has(fightWords) && isHero(who) && !slices.ContainsFunc(t.heroes, func(s score) bool { return s.who.ID == who.ID }) {
			absent = append(absent, who.Name)
		}
	}
	if absent != nil {
		r.Doubt("No result is given for " + names.List(absent, "or") + ", who is left out of the roll.")
	}
}

func (t *throw) declare(r *notes.Reader) {
	command := notes.Fields{"kind": t.kind, "stakes": t.stakes}
	var heroes, rivals []string
	var foes, allies []notes.Fields
	for _, s := range t.heroes {
		if !r.State.Scene.Has(s.who.ID) {
			r.Play("scene.enter", notes.Fields{"character": s.who.ID})
		}
		if t.isRivalry() && (s.answers || rivals != nil) {
			rivals = append(rivals, s.who.ID)
		} else {
			heroes = append(heroes, s.who.ID)
		}
	}
	for _, s := range t.foes {
		if s.who.Ally {
			allies = append(allies, notes.Fields{"name": s.who.ID})
		} else {
			foes = append(foes, notes.Fields{"name": s.who.ID})
		}
	}
	switch command["heroes"] = heroes; {
	case t.kind == events.Lore:
		if t.stakes == "" {
			r.Doubt("The notes do not say what this lore is of. Write “lore on” and its subject.")
		}
		command["stakes"], command["subject"] = "", cmp.Or(t.stakes, "the matter in hand")
	case rivals != nil:
		command["rivals"], command["direct"] = rivals, "both"
	case len(t.foes) > 0:
		command["foes"], command["allies"], command["harm"], command["foe_dice"] = foes, allies, t.kind == events.Fighting, events.FoeDiceTable
	}
	r.Play("conflict.declare", command)
}

func (t *throw) roll(r *notes.Reader, intent string) {
	for _, s := range t.heroes {
		conflict := r.State.Conflict()
		r.Play("conflict.roll", notes.Fields{
			"hero": s.who.ID, "result": s.Value, "intent": cmp.Or(s.deed.Text(), intent),
			"against_trait": s.isAgainstTrait && t.kind != events.Lore, "harm": conflict != nil && conflict.Kind == events.Fighting,
		})
		intent = ""
	}
	if results := map[string]int{}; len(t.foes) > 0 {
		for _, s := range t.foes {
			results[s.who.ID] = s.Value
		}
		r.Play("conflict.oppose", notes.Fields{"results": results})
	}
	for _, s := range t.rerolls {
		r.Play("conflict.reroll", notes.Fields{"hero": s.who.ID, "result": s.Value})
	}
}

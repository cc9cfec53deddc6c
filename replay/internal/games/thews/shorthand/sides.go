package shorthand

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay/internal/notes"
)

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

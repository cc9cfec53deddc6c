package shorthand

import (
	"cmp"
	"slices"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/text/names"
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

package shorthand

import (
	"cmp"
	"slices"
	"strings"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay/internal/notes"
)

// withInjuryColons makes "hurt: a torn ear" of "hurt - a torn ear", which would be two clauses.
func withInjuryColons(line notes.Phrase) notes.Phrase {
	for at := line.Len() - 2; at > 0; at-- {
		if !line.At(at).Is("hurt injured wounded") || !line.At(at+1).Is("- ,") {
			continue
		}
		if next := line.From(at + 2).Split(notes.ClauseEnds); len(next) > 0 && (line.At(at+1).Is("-") || next[0].Has(harms+" "+bodyParts)) {
			line = notes.Lex(line.Cut(0, at+1).Text() + ": " + line.From(at+2).Text())
		}
	}
	return line
}

// injuryOf reads "Sarn hurt: a torn ear". Words that are only those of a wound count too, for someone whom the roll lets be hurt.
func injuryOf(r *notes.Reader, conflict *projections.Conflict, clause notes.Phrase) purchase {
	victim, length := r.Named(clause, 0)
	words := clause.From(length).Trim()
	if words.At(0).Is("gets got takes took has is suffers") {
		words = words.From(1)
	}
	if words.At(0).Is("a an") && words.At(1).Is(injuryWords) {
		words = words.From(1)
	}
	label := words.At(0)
	if other, length := r.Named(words, 1); label.Is("injures wounds") && other != nil {
		victim, words = other, words.From(length)
	}
	isMarked := label.Is(injuryWords) && (words.At(1).Kind == notes.Mark || label.Is("injured injury injures wounds") || words.At(1).Is("in") && words.Has(bodyParts))
	if isMarked && !words.At(1).Is("in") && words.From(1).Trim().Len() > 0 {
		words = words.From(1).Trim()
	}
	hurt := purchase{on: "injure", times: 1, victim: cmp.Or(victim, loser(r, conflict)), Fields: notes.Fields{"text": strings.Trim(words.Text(), "()")}}
	if hurt.victim == nil || words.Len() == 0 {
		return purchase{}
	}
	if hurt.Fields["target"] = hurt.victim.ID; isMarked {
		return hurt
	}
	isHarm := slices.ContainsFunc(words.Words, func(w notes.Word) bool { return w.Is(harms+" "+injuryWords) || strings.HasSuffix(w.Key, "bite") })
	if !isHarm && !words.Has(bodyParts) || !mayBeHurt(conflict, hurt.victim) || len(r.Everyone(words)) > 0 {
		return purchase{}
	}
	if isHarm && words.Has(bodyParts) {
		return hurt
	}
	if isHero(hurt.victim) || victim != nil {
		r.Doubt("Is “"+words.Text()+"” an injury to "+hurt.victim.Name+"?", r.Mend("It is an injury", clause.Text(), hurt.victim.Name+" hurt: "+words.Text()))
	}
	return purchase{}
}

// loser returns whom an injury with no name is meant for, or nil.
func loser(r *notes.Reader, conflict *projections.Conflict) *projections.Character {
	if conflict == nil {
		return nil
	} else if opponent := r.State.Character(conflict.Outcome.Opponent); opponent != nil && conflict.Outcome.Winner == events.Heroes && opponent.Kind != events.KindMinor {
		return opponent
	}
	return r.State.Character(conflict.Outcome.Leader)
}

func mayBeHurt(conflict *projections.Conflict, who *projections.Character) bool {
	if conflict == nil || conflict.Kind == events.Lore || who.Kind == events.KindMinor || slices.Contains(conflict.Hurt, who.ID) {
		return false
	}
	side := conflict.Side(who.ID)
	return side != "" && (side != conflict.Outcome.Winner || conflict.Kind == events.Fighting && !conflict.Blocked && side == events.Heroes)
}

// Package shorthand reads the notes of On Mighty Thews. A line with a roll is
//
//	[lead] score… [tail]
//
// The lead says what is tried, and of what kind the conflict is. A score is a hero's or a foe's result. Each clause of the tail is a spend.
package shorthand

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/text/prose"
	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay/internal/notes"
)

// Game is the game's part in reading notes.
var Game = notes.Game{
	Ruleset: events.RulesetThews, Sheet: sheet, IsOwnSheet: isSheet, Read: read, Settle: settle, Reword: reword, Speaker: "bystander.create",
	Telltales: "token tokens hurt injured wounded",
	Help: []notes.Help{
		{Write: "Ana = Sarn, she. W12 E8 S4, Axe d10, Goatherd d6. Loyal", Means: "A hero, and their player."},
		{Write: "4 apes (d6) drop on them", Means: "Foes. A major is “Vael (d10, Staff d6)”."},
		{Write: "Sarn climbs, dangerous, 3, reroll, 8", Means: "A dangerous roll, and a token spent."},
		{Write: "Sarn scares them off, d20 -> 17 vs 8", Means: "A contest, against her trait."},
		{Write: "fight: Sarn 10, apes 5. kills 2, blocks", Means: "A fight, and its spends. Other words are facts."},
		{Write: "Sarn hurt: a torn ear", Means: "An injury."},
		{Write: "Sarn lore on apes, 6. they hate smoke / +1 to tame one", Means: "Lore, and a bonus."},
		{Write: "token Sarn", Means: "Tokens, at the end of a scene."},
	},
}

func reword(e *events.Event, words string) string {
	withSheet := func(about string, abilities []events.Ability, parts ...string) string {
		for _, ability := range abilities {
			parts = append(parts, fmt.Sprintf("%s d%d", ability.Name, ability.Die))
		}
		parts = slices.DeleteFunc(append(parts, about), func(part string) bool { return part == "" })
		return strings.TrimSuffix(words+" "+prose.Capitalise(strings.Join(parts, "; "))+".", " .")
	}
	switch data := e.Data.(type) {
	case *events.HeroCreated:
		dice := fmt.Sprintf("W%d E%d S%d", data.Attributes.Warrior, data.Attributes.Explorer, data.Attributes.Sorcerer)
		return withSheet(data.About, data.Abilities, dice, "trait: "+cmp.Or(data.Trait, "none"))
	case *events.FoeCreated:
		return withSheet(data.About, data.Abilities, prose.When(data.Count > 1, fmt.Sprint(data.Count, " of them")))
	case *events.DiceChosen:
		return prose.When(data.Intent != "" || data.AgainstTrait, words)
	case *events.ConflictClosed:
		return prose.When(data.Text != "", words)
	case *events.ConflictRolled:
		return prose.When(data.Outcome != nil, words)
	}
	return words
}

func isHero(c *projections.Character) bool { return c != nil && c.Kind == events.KindHero }

func read(r *notes.Reader, line notes.Phrase) bool {
	if takeTokens(r, line) || recordLore(r, line) {
		return true
	}
	line, isMade := makeFoes(r, withInjuryColons(line))
	throws := throwsIn(r, line)
	for _, t := range throws {
		if !t.play(r) {
			return false
		}
	}
	if len(throws) > 0 || goOn(r, line) {
		return true
	}
	if isMade && r.Whole(line.Trim()) == nil {
		r.DoubtNarration(line)
		r.Narrate(line.Text())
	}
	return isMade
}

// settle closes a conflict whose dice are in.
func settle(r *notes.Reader) {
	if conflict := r.State.Conflict(); conflict != nil && conflict.Outcome != nil {
		if left := conflict.Degrees + conflict.Free; r.Live && left > 0 {
			r.Doubt("This closes the open conflict, and what is unspent in it is lost.")
		}
		r.Play("conflict.close", nil)
	}
}

// recordLore plays "lore on the Tooth: it hums", which has no roll.
func recordLore(r *notes.Reader, line notes.Phrase) bool {
	colon := line.Find(":")
	if !line.At(0).Is("lore") || !line.At(1).Is(topicWords) || colon < 3 || line.From(colon).IsBlank() || len(throwsIn(r, line)) > 0 {
		return false
	}
	r.Begin()
	r.Play("lore.record", notes.Fields{"subject": line.Cut(2, colon).Text(), "text": line.From(colon + 1).Text()})
	return true
}

// tokenTakers reads "tokens Mox, Sarn" or "Mox gets a token". It returns no hero if the line begins with anything else.
func tokenTakers(r *notes.Reader, line notes.Phrase) (heroes []*projections.Character, rest notes.Phrase) {
	at := 0
	for ; at < line.Len() && !line.At(at).Is(". ; ( for") || line.At(at).Is("for") && heroes == nil; at++ {
		w := line.At(at)
		if who, length := r.Named(line, at); isHero(who) {
			heroes, at = append(heroes, who), at+length-1
		} else if w.Is("all everyone everybody") && r.State.Scene != nil {
			heroes = slices.DeleteFunc(slices.Clone(r.State.Characters), func(c *projections.Character) bool { return !isHero(c) || !r.State.Scene.Has(c.ID) })
		} else if w.Is("-") && heroes != nil {
			break
		} else if w.Kind != notes.Mark && !w.Is("token tokens a to for and get gets got take takes took earn earns each both +1") {
			return nil, line
		}
	}
	if !line.Cut(0, at).Has("token tokens") {
		return nil, line
	}
	return heroes, line.From(at).Trim()
}

func takeTokens(r *notes.Reader, line notes.Phrase) bool {
	heroes, rest := tokenTakers(r, line)
	if heroes == nil {
		return false
	}
	r.Begin()
	settle(r)
	isOffered := func(hero *projections.Character) bool {
		return slices.ContainsFunc(r.State.Offers, func(o projections.Offer) bool { return o.Hero == hero.ID })
	}
	isTokens := func(next notes.Phrase) bool { more, _ := tokenTakers(r, next); return more != nil }
	// Tokens come with a scene's end. At the table, those that are still on offer are the last one's.
	isLate := r.Live && !slices.ContainsFunc(heroes, func(hero *projections.Character) bool { return !isOffered(hero) })
	if r.State.OpenScene() != nil && r.EndsScene(isTokens) && !isLate {
		r.Play("scene.end", nil)
	}
	for _, hero := range heroes {
		r.Play("token.take", notes.Fields{"hero": hero.ID})
	}
	r.Aside(rest.Text())
	return true
}

package rules

import (
	"cmp"
	"slices"
	"strings"

	"github.com/skald-journal/skald/engine/internal/pantry/game"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/text/prose"
)

func init() {
	game.Register(game.Entry{
		ID: "individual-initiative", Name: "Individual initiative", Chapter: game.Initiative, Job: game.OrderingTurns, Rolls: list(game.ForInitiative, game.ForCard),
		Summary: "Each fighter rolls or is dealt a card, and they act from highest to lowest. Or only the party rolls, to act before or after the foes.",
	}, &individualInitiative{Method: "dice", Sides: 20, ExtraCard: "keep-highest", RedrawBelow: 2, rollsForOrder: adding(game.Dexterity)})
}

type individualInitiative struct {
	Method      string `json:"method" enum:"dice,before-or-after,cards" doc:"With before-or-after, a total above half the die goes before the foes."`
	Sides       int    `json:"sides" min:"4" max:"20" doc:"The die."`
	EachRound   bool   `json:"each_round" doc:"Roll or deal afresh every round."`
	ExtraCard   string `json:"extra_card" enum:"keep-highest,act-on-both" doc:"What becomes of the second card that a bonus above zero earns."`
	RedrawBelow int    `json:"redraw_below" min:"2" max:"10" doc:"A card below this is discarded and dealt again."`
	JokerBonus  int    `json:"joker_bonus" min:"0" max:"10" doc:"Added to the attacks of one who holds a joker."`
	rollsForOrder
}

const (
	hasInitiative = "has initiative"
	highCard      = "high card"
	lowCard       = "low card"
	// firstJoker is the rank of the lower joker. The cards below it run from the two of clubs, which is 1.
	firstJoker = 53
)

var playingCards = func() (cards []string) {
	for value := range strings.FieldsSeq("2 3 4 5 6 7 8 9 10 jack queen king ace") {
		for suit := range strings.FieldsSeq("clubs diamonds hearts spades") {
			cards = append(cards, value+" of "+suit)
		}
	}
	return append(cards, "black joker", "red joker")
}()

func (r *individualInitiative) Order(g *game.Game) {
	var deck []string
	for _, c := range game.Those(g.Fighters(), (*game.Creature).Standing) {
		f := c.Fighter
		switch {
		case f.Marks[hasInitiative] > 0 && !r.EachRound:
		case r.Method == "cards":
			r.deal(g, c, &deck)
		case r.Method == "dice":
			f.Rank = r.rollFor(g, c, r.Sides)
		case f.Side == events.SideParty:
			f.Rank = game.Either(r.rollFor(g, c, r.Sides) > r.Sides/2, 1, -1)
		}
		if game.Mark(&f.Marks, hasInitiative, 1); r.Method == "cards" {
			f.Rank, f.Actions = f.Marks[highCard], 1+flag(f.Marks[lowCard] > 0)
		}
	}
}

func (r *individualInitiative) Spares(purpose string) bool {
	return (purpose == game.ForCard) != (r.Method == "cards")
}

func (r *individualInitiative) deal(g *game.Game, c *game.Creature, deck *[]string) {
	var ranks []int
	for wanted := 1 + flag(r.bonus(g, c).Total > 0); len(ranks) < wanted; {
		if len(*deck) == 0 {
			*deck = slices.Clone(playingCards)
		}
		i := g.Card(c, *deck)
		card := (*deck)[i]
		*deck = slices.Delete(*deck, i, i+1)
		rank := slices.Index(playingCards, card) + 1
		low := 2+(rank-1)/4 < r.RedrawBelow
		if g.Say(c, "%s is dealt the %s%s.", c.Name, card, prose.When(low, ", and discards it")); !low {
			ranks = append(ranks, rank)
		}
	}
	game.Mark(&c.Fighter.Marks, highCard, slices.Max(ranks))
	game.Mark(&c.Fighter.Marks, lowCard, flag(len(ranks) > 1 && r.ExtraCard == "act-on-both")*slices.Min(ranks))
}

func (*individualInitiative) AfterTurn(_ *game.Game, c *game.Creature) {
	c.Fighter.Rank = cmp.Or(c.Fighter.Marks[lowCard], c.Fighter.Rank)
}

func (r *individualInitiative) Aim(g *game.Game, b *game.Blow, sum *game.Sum) {
	sum.Add(g, flag(b.From.Fighter.Marks[highCard] >= firstJoker)*r.JokerBonus, "for the joker")
}

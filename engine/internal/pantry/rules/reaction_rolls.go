package rules

import (
	"slices"

	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/engine/internal/pantry/game"
)

func init() {
	game.Register(game.Entry{
		ID: "reaction-rolls", Name: "Reaction rolls", Chapter: game.Simulation, PeaceRolls: list("reaction"),
		Summary: "2d6 say how strangers take to the party: the higher, the warmer. After some talk they may be rolled again, swayed by the last result.",
		Commands: []game.Spec{game.Define[rollReaction](game.Spec{
			Type: "reaction.roll", Label: "Roll a reaction", Group: game.GroupExploring, Access: decide.GMOnly, Rolls: list("reaction"),
			Summary: "Roll for how someone takes to the party.",
		})},
	}, &reactionRolls{Charisma: true, Moods: list("murderous", "unfriendly", "wary", "willing to talk", "eager to help")})
}

type reactionRolls struct {
	Charisma bool     `json:"charisma" doc:"Add the speaker's charisma."`
	Moods    []string `json:"moods" max:"5" doc:"For 2 or less, 3 to 5, 6 to 8, 9 to 11, and 12 or more."`
}

var moodFloors = []int{3, 6, 9, 12}

func (r *reactionRolls) Validate() error {
	if len(r.Moods) != len(moodFloors)+1 {
		return badSetting(`[["moods" must have five lines|There must be five moods.]]`)
	}
	return nil
}

type rollReaction struct {
	game.Input
	Who     string `json:"who" max:"100" doc:"Such as the goblins."`
	Speaker string `json:"speaker,omitempty" max:"100" pick:"party"`
	Bonus   int    `json:"bonus,omitempty" min:"-6" max:"6" form:"more"`
	Again   bool   `json:"again,omitempty" label:"After more talk with the same people"`
	Secret  bool   `json:"secret,omitempty" form:"more"`
}

func (r *rollReaction) Play(g *game.Game) error {
	const last, wary = "last reaction", 3
	rule := game.Settings[*reactionRolls](g)
	var sum game.Sum
	var speaker *game.Creature
	if r.Speaker != "" {
		var err error
		if speaker, err = g.Living(r.Speaker); err != nil {
			return err
		}
		sum.Add(g, flag(rule.Charisma)*speaker.Modifier(game.Charisma), game.Charisma)
	}
	if r.Again && g.World.Marks[last] == 0 {
		return g.Refuse("no_first_impression", "There is no earlier open reaction to build on.")
	}
	sum.Add(g, flag(r.Again)*(g.World.Marks[last]-wary), "for the last impression")
	sum.Add(g, r.Bonus, "for the circumstances")
	g.Hide(r.Secret)
	faces := g.Dice("reaction", speaker, 2, 6)
	total := game.Total(faces) + sum.Total
	mood, _ := slices.BinarySearch(moodFloors, total+1)
	g.Say(speaker, "Reaction of %s: 2d6 (%s)%s = %d: %s.", r.Who, game.Faces(faces), sum.Words, total, rule.Moods[mood])
	g.Happen("reaction", nil, "%s proved %s", r.Who, rule.Moods[mood])
	game.Mark(&g.World.Marks, last, mood+1)
	return nil
}

// Package toy describes, explains, checks and tells Knucklebones, a game that only tests play.
package toy

import (
	"fmt"

	rules "github.com/skald-journal/skald/engine/testdata/toy"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/replay/internal/audit"
	"github.com/skald-journal/skald/replay/internal/describe"
	"github.com/skald-journal/skald/replay/internal/games"
	"github.com/skald-journal/skald/replay/internal/moments"
	"github.com/skald-journal/skald/replay/internal/story"
	"github.com/skald-journal/skald/replay/internal/verify"
)

const pulp = `
[bones]
if won: The bones {::smile} on {hero.obj}, who {hero:get} {thing}.
if !won: The bones {::deny} {hero.obj} {thing}.
`

// Install stands in for a line in the table of games.
func Install() {
	games.Add(games.Game{
		Describe: describeCast,
		Openers:  map[string]moments.Opener{events.TypeOf(&rules.Cast{}): func(e *events.Event) (kind, title string) { return "cast", e.Data.(*rules.Cast).For }},
		Audit:    audit.Game{Explain: explain, Rollers: rollers},
		Verify:   verify.Game{Check: check},
		Story:    story.Game{Ruleset: rules.Name, Subtitle: "A tale of the bones", Voice: pulp, Tell: tell},
	})
}

func total(cast *rules.Cast) int { return cast.Dice[0].Face + cast.Dice[1].Face }

func describeCast(d describe.Describer) string {
	if cast, isOurs := d.Event.Data.(*rules.Cast); isOurs {
		return d.Name(cast.Character) + " cast the bones" + describe.Because(cast.For)
	}
	return ""
}

func explain(x *audit.Explainer) error {
	if cast, isOurs := x.Entry.Original.Data.(*rules.Cast); isOurs {
		x.Arithmetic = append(x.Arithmetic, fmt.Sprintf("The bones make %d, and %d is enough.", total(cast), rules.Enough))
		x.Odds.Text = "Ten casts in sixteen win."
	}
	return nil
}

func rollers(e *events.Event) []string {
	if cast, isOurs := e.Data.(*rules.Cast); isOurs {
		return []string{cast.Character}
	}
	return nil
}

func check(_ *verify.Excerpt, roll *events.Event) (checked bool, err error) {
	cast, isOurs := roll.Data.(*rules.Cast)
	if isOurs && cast.Won != (total(cast) >= rules.Enough) {
		return true, verify.WrongOutcome(roll, "the bones make %d", total(cast))
	}
	return isOurs, nil
}

func tell(t story.Teller, b *story.Beat) []*story.Line {
	if cast, isOurs := b.Data.(*rules.Cast); isOurs {
		return []*story.Line{story.Say("bones", b.Seq).Who("hero", t.Cast.Party(cast.Character)).Must("thing", cast.For).When("won", cast.Won)}
	}
	return nil
}

package engine_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/skald-journal/skald/engine"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/dice/chance"
	"github.com/skald-journal/skald/internal/draft"
)

// The oracle plays every fall of three dice through the engine, and counts.
func TestOddsAgreeWithPlayingEveryRoll(t *testing.T) {
	const cast = `{"type":"campaign.create","title":"Odds","ruleset":"thews"}
		{"type":"hero.create","name":"A","attributes":{"warrior":4,"sorcerer":8,"explorer":12},"abilities":{"Ten":10,"Six":6},"trait":"a"}
		{"type":"hero.create","name":"B","attributes":{"warrior":4,"sorcerer":8,"explorer":12},"abilities":{"Ten":10,"Six":6},"trait":"b"}
		{"type":"foe.create","name":"F","rank":"minor","die":8}
		{"type":"sheet.correct","character":"A","reason":"r","add_bonuses":[{"for":"it","amount":3}],"add_injuries":["cut"]}
		{"type":"scene.frame","title":"S"}
		`
	const choice = `{"type":"conflict.roll","hero":"A","attribute":"warrior","abilities":["Six"],"bonuses":["it"],"hampered":[{"injury":"cut"}]`
	const foe, hero = `{"type":"conflict.oppose","faces":{"F":[%d]}}`, `{"type":"conflict.roll","hero":"B","attribute":"sorcerer","faces":[%d]}`
	for declaration, third := range map[string]string{
		`"kind":"dangerous","heroes":["A","B"]`:                             hero,
		`"kind":"dangerous","heroes":["A"],"allies":[{"name":"F"}]`:         foe,
		`"kind":"competing","heroes":["A"],"foes":[{"name":"F"}]`:           foe,
		`"kind":"fighting","heroes":["A"],"foes":[{"name":"F"}]`:            foe,
		`"kind":"competing","heroes":["A"],"rivals":["B"],"direct":"both"`:  hero,
		`"kind":"fighting","heroes":["B"],"rivals":["A"],"direct":"rivals"`: hero,
	} {
		base := draft.New(nil, chance.Seeded(1, "key"))
		if err := base.Script([]byte(cast + `{"type":"conflict.declare","stakes":"s","foe_dice":"table",` + declaration + "}")); err != nil {
			t.Fatal(err)
		}
		forecast := must(engine.ForecastOf(base.State(), []byte(choice+"}"))).Odds
		var counted events.Odds
		const falls = 4 * 6 * 8
		for n := range falls {
			game := draft.New(base, base.Chance)
			must(game.Play(fmt.Appendf(nil, `%s,"faces":[%d,%d]}`, choice, 1+n%4, 1+n/4%6)))
			thrown := must(game.Play(fmt.Appendf(nil, third, 1+n/24)))
			if recorded := *thrown[len(thrown)-1].Throw().Odds; recorded != forecast {
				t.Fatalf("%s: the roll records %+v, and the forecast was %+v", declaration, recorded, forecast)
			}
			outcome := game.State().Conflict().Outcome
			switch outcome.Winner {
			case events.Heroes:
				counted.Win, counted.Degrees = counted.Win+1, counted.Degrees+float64(outcome.Degrees)
			case events.Tie:
				counted.Tie++
			}
			if outcome.HeroesAchieve {
				counted.Achieve++
			}
		}
		for _, pair := range [][2]float64{{forecast.Win, counted.Win}, {forecast.Tie, counted.Tie}, {forecast.Achieve, counted.Achieve}, {forecast.Degrees, counted.Degrees}} {
			if math.Abs(pair[0]-pair[1]/falls) > 1e-11 {
				t.Errorf("%s: the odds are %+v, and %d falls give %+v", declaration, forecast, falls, counted)
			}
		}
	}
}

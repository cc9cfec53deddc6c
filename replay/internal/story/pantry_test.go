package story_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/dice/chance"
	"github.com/skald-journal/skald/internal/draft"
	"github.com/skald-journal/skald/internal/testkit/randomgame"
	"github.com/skald-journal/skald/replay/internal/english"
	"github.com/skald-journal/skald/replay/internal/story"
)

var showFights = flag.Bool("fights", false, "print the stories of the random Pantry fights")

type command = map[string]any

// wordlessFights plays three fights with drawn dice, in which nobody types a word.
func wordlessFights(t *testing.T, seed uint64, preset string) *draft.Draft {
	campaign, random := randomgame.NewDraft(chance.Seeded(seed, "key")), rand.New(rand.NewPCG(seed, 0))
	play(t, campaign, command{"type": "campaign.create", "title": fmt.Sprint("Delve ", seed), "ruleset": "pantry", "preset": preset})
	for i, name := range []string{"Brann", "Wren", "Oswin", "Ketta"} {
		play(t, campaign, command{"type": "adventurer.create", "name": name, "class": []string{"fighter", "thief"}[i%2], "pronouns": []string{"he", "she", "they", ""}[i]})
	}
	for i, foe := range []string{"goblin", "elf", "ogre"} {
		play(t, campaign, command{"type": "scene.frame", "title": "The " + foe},
			command{"type": "monster.create", "name": foe, "count": []int{5, 2, 1}[i], "hit_dice": 1 + i, "attack": "club", "damage": "d4"})
		if _, err := campaign.PlayValue(command{"type": "fight.start", "foes": []string{foe}}); err != nil {
			break // the party is dead
		}
		for campaign.State().Pantry.Action.Fight != nil {
			if !slices.ContainsFunc(fightMoves(campaign.State().Pantry.Action, random), func(move command) bool {
				_, err := campaign.PlayValue(move)
				return err == nil
			}) {
				t.Fatalf("seed %d: the fight is stuck", seed)
			}
		}
	}
	return campaign
}

// fightMoves lists what to try, in order.
func fightMoves(action events.Action, random *rand.Rand) []command {
	const longest = 12
	fight, end := action.Fight, command{"type": "fight.end"}
	if prompt := action.Prompt; prompt != nil {
		return []command{{"type": "choice.make", "answer": prompt.Answers[random.IntN(len(prompt.Answers))].Value}}
	}
	var moves []command
	for _, actor := range fight.Fighters {
		if actor.Side != events.SideParty || !slices.Contains(fight.Up, actor.Character) || fight.Round > longest {
			continue
		}
		for _, i := range random.Perm(len(fight.Fighters)) {
			if target := fight.Fighters[i]; target.Side == events.SideFoes {
				moves = append(moves, command{"type": "fight.act", "character": actor.Character, "target": target.Character})
			}
		}
		moves = append(moves, command{"type": "fight.act", "character": actor.Character, "do": "wait"})
	}
	if fight.Round <= longest {
		moves = append(moves, command{"type": "fight.auto"}, command{"type": "fight.next"})
	}
	return append(moves, end)
}

func TestPantryFightsAreToldAsFights(t *testing.T) {
	blows, sentences, deaths := 0, 0, 0
	for seed := range uint64(20) {
		campaign := wordlessFights(t, seed, []string{"classic", "swift", "thrifty", "wargame", "base"}[seed%5])
		options := story.Options{Tense: []english.Tense{english.Present, english.Past}[seed%2]}
		told, repeats, err := story.WriteCounting(campaign.View(gm), options)
		if err != nil || len(repeats) > 0 {
			t.Errorf("seed %d: %v, repeats %q", seed, err, repeats)
		}
		counts := map[string]int{}
		checkProse(t, told)
		checkAllIsTold(t, campaign, told, counts)
		checkTheDeadAreStill(t, campaign, told, counts)
		checkEditionsAgree(t, campaign, told, options)
		checkRewriting(t, campaign, told, options, rand.New(rand.NewPCG(seed, 1)))
		for _, p := range told.Paragraphs() {
			sentences += strings.Count(p.Text, ".")
			if *showFights {
				fmt.Println(seed, p.Text)
			}
		}
		for _, e := range campaign.Added() {
			if slices.Contains([]string{"attack.made", "damage.taken", "creature.fell", "creature.fled", "happening.noted"}, e.Type) {
				blows++
			}
		}
		deaths += counts["character.died"]
	}
	if deaths < 20 || 2*sentences > blows {
		t.Errorf("%d events of fighting, with %d deaths, became %d sentences", blows, deaths, sentences)
	}
}

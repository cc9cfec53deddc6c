package replay_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/dice/chance"
	"github.com/skald-journal/skald/internal/testkit/randomgame"
	"github.com/skald-journal/skald/replay"
)

const borin, cass, dragon = "a:Borin", "b:Cass", "gm:Black Dragon"

// These are the narrator's words for a hit, for a line that it has no sentence for, and for a fight's being won.
var (
	claimsAHit    = regexp.MustCompile(`strikes? home|gets? through|\bhits?\b|\bbites?\b|its mark|the mark\b[^,]|\blands?\b|hardest|heaviest`)
	bareWords     = regexp.MustCompile(`(^|\. )(Once|Twice|\w+ times|Time after time|More than once|A \w+|\w+ and \w+|Sleep|Frost Brand|Teeth)\.|\{`)
	claimsVictory = regexp.MustCompile(`destroyed|the end of|go(es)? down|brought down|claims|paid to`)
)

func TestAFightTellsWhatItsRollsShow(t *testing.T) {
	log := (&chat{}).initiative(borin, dragon, cass, "c:Pike")
	log.attack(borin, "Halberd +1", 15, 7).attack(borin, "Halberd +1", 20, 12).attack(dragon, "Tail", 12, 0).attack(dragon, "Wing Attack", 9, 0)
	log.attack(cass, "Scorching Ray", 4, 0).attack(cass, "Scorching Ray", 16, 0).attack(cass, "Scorching Ray", 7, 5).attack(borin, "Halberd +1", 11, 3)
	campaign := imported(t, log, "")
	story := told(t, campaign, replay.StoryOptions{})
	wantTold(t, story, "### The Black Dragon", "a black dragon", "halberd", "three times, once", "with tail and wing.", "Scorching Ray", "Pike", "!and Pike\n", "!+1", "!Roll")
	if won := claimsVictory.FindString(story); won != "" {
		t.Errorf("%q in:\n%s", won, story)
	}
	wantTold(t, told(t, campaign, replay.StoryOptions{Recap: true}), "black dragon", "halberd")
	wantTold(t, told(t, campaign, replay.StoryOptions{Scene: "the black dragon", Tense: "past"}), "halberd", "!strikes", "!bites")
	wantTold(t, told(t, campaign, replay.StoryOptions{Mechanics: "notes"}), "Halberd +1 - Attack Roll", "Wing Attack")
}

func TestDamageThatIsAlwaysRolledShowsNoHit(t *testing.T) {
	for name, blow := range map[string]func(c *chat, speaker string, face int){
		"after every attack": func(c *chat, speaker string, face int) { c.attack(speaker, "Spear", face, 4) },
		"on misses": func(c *chat, speaker string, face int) {
			c.roll(speaker, "Spear - Attack Roll (Miss)", 20, face).roll(speaker, "Spear - Damage Roll", 6, 4).attack(speaker, "Spear", 9, 0)
		},
		"but for a net": func(c *chat, speaker string, face int) {
			c.attack(speaker, "Spear", face, 4).attack(speaker, "Net", face, 0)
		},
		"in the same message": func(c *chat, speaker string, face int) {
			attack, damage := die(20, face), die(6, 4)
			attack["options"], damage["options"] = fields{"flavor": "Attack"}, fields{"flavor": "Damage"}
			c.post(speaker, fields{"flavor": "Spear", "rolls": []any{attack, damage}}).attack(speaker, "Spear", 3, 0)
		},
		"at once": func(c *chat, speaker string, face int) {
			c.roll(speaker, "Spear - Attack Roll", 20, face).wait(-19800*time.Millisecond).roll(speaker, "Spear - Damage Roll", 6, 4).attack(speaker, "Spear", 3, 0)
		},
	} {
		log := (&chat{}).initiative(borin, dragon, cass)
		for face := 2; face < 8; face++ {
			blow(log, borin, face)
			blow(log, dragon, 2*face)
		}
		story := told(t, imported(t, log, ""), replay.StoryOptions{})
		if hit := claimsAHit.FindString(story); hit != "" || !strings.Contains(story, "spear") {
			t.Errorf("%s: %q in:\n%s", name, hit, story)
		}
	}
}

func TestUnsureSidesAreNotGuessedUntilThePartyIsNamed(t *testing.T) {
	log := (&chat{}).initiative("one:Borin", "one:Vex", "one:Cass").attack("one:Borin", "Axe", 9, 0).attack("one:Vex", "Rapier", 9, 0)
	campaign := imported(t, log, "")
	wantTold(t, told(t, campaign, replay.StoryOptions{}), "### A Fight", "Vex", "Borin", "!party", "!answers")
	importInto(t, campaign, log.String(), "party=Borin&party=Cass")
	if titles := sceneTitles(t, campaign); titles != "[1 Vex]" {
		t.Errorf("with a party, the scenes are %s", titles)
	}
}

func TestWhereFightsBeginAndEnd(t *testing.T) {
	round := func(c *chat, foe string) *chat {
		return c.attack(borin, "Axe", 9, 0).attack(foe, "Bite", 9, 0).attack(cass, "Bow", 9, 0)
	}
	fight := func(c *chat, foes ...string) *chat { return round(c.initiative(append(foes, borin, cass)...), foes[0]) }
	for want, log := range map[string]*chat{
		"[1 The Wolf][1 The Ogre]":  fight(fight(&chat{}, "gm:Wolf").wait(2*time.Minute), "gm:Ogre"),
		"[1 The Wolf][1 The Wolf]":  fight(fight(&chat{}, "gm:Wolf").wait(40*time.Minute), "gm:Wolf"),
		"[1 The Troll]":             fight(fight(fight(&chat{}, "gm:Troll"), "gm:Troll"), "gm:Troll"),
		"[1 The Hag]":               round(fight(&chat{}, "gm:Hag").wait(40*time.Minute), "gm:Hag"),
		"[1 The Orc and the Worg]":  round(round(fight(&chat{}, "gm:Orc"), "gm:Orc").initiative("gm:Worg"), "gm:Worg"),
		"[1 Goblins]":               fight(&chat{}, "gm:Goblin 1", "gm:Goblin 2"),
		"[1 Kobolds]":               fight(&chat{}, "gm:Kobold#a", "gm:Kobold#b"),
		"[1 The Bear]":              round(round(&chat{}, "gm:Bear"), "gm:Bear"),
		"[1 The Rat][2 The Spider]": fight(fight(&chat{}, "gm:Rat").wait(24*time.Hour), "gm:Spider"),
		"":                          (&chat{}).attack(borin, "Axe", 9, 4).attack(borin, "Bow", 9, 4).attack(cass, "Bow", 9, 4).attack(cass, "Dagger", 9, 4),
	} {
		campaign := imported(t, log, "")
		if got := sceneTitles(t, campaign); got != want {
			t.Errorf("the scenes are %s, want %s", got, want)
		}
		if scenes := strings.Count(told(t, campaign, replay.StoryOptions{}), "\n### "); scenes != strings.Count(want, "[") {
			t.Errorf("the story of %s has %d scenes", want, scenes)
		}
	}
}

func TestFoesAreCountedOnlyWhereTheLogIsSure(t *testing.T) {
	log := (&chat{}).initiative(borin, cass, "gm:Orc#a", "gm:Orc#b", "gm:Lang Vane#a", "gm:Lang Vane#b").attack(borin, "Axe", 9, 0)
	wantTold(t, told(t, imported(t, log, ""), replay.StoryOptions{}), "two orcs", "Lang Vane", "!vanes")
	log.post("gm:Orc#c", fields{"rolls": []any{die(20, 9)}, "flags": fields{"dnd5e": fields{"roll": fields{"type": "attack"}}}})
	wantTold(t, told(t, imported(t, log, ""), replay.StoryOptions{}), " orcs", "!two orcs", "!three orcs")
}

func TestASecretFoeIsInNoSceneOrOpenSentence(t *testing.T) {
	log := (&chat{}).initiative(borin, "gm:Wolf", cass)
	for range 12 {
		log.post("gm:Lurker", fields{"flavor": "Garrotte - Attack Roll", "rolls": []any{die(20, 9)}, "whisper": []string{"gm"}}).attack(borin, "Axe", 9, 0)
	}
	campaign := imported(t, log, "")
	wantTold(t, sceneTitles(t, campaign)+told(t, campaign, replay.StoryOptions{}), "Wolf", "!urker", "!arrotte")
	wantTold(t, told(t, campaign, replay.StoryOptions{Edition: "gm"}), "Lurker", "Garrotte")
}

func TestASecretBlowGivesNobodyASide(t *testing.T) {
	log := (&chat{}).initiative(borin, "gm:Wolf", cass).say("gm:Odo", "Bless you.").post(borin, fields{"rolls": []any{die(20, 3)}, "whisper": []string{"gm"}})
	log.post("gm:Odo", fields{"flavor": "Dagger - Attack Roll", "rolls": []any{die(20, 9)}, "whisper": []string{"gm"}})
	if state := imported(t, log, "").State(); state.FindCharacter("Odo").Side != "" || state.FindCharacter("Wolf").Side != events.SideFoes {
		t.Errorf("Odo is %+v", state.FindCharacter("Odo"))
	}
}

func TestWhoWentDownAndCameBack(t *testing.T) {
	log := (&chat{}).initiative(borin, dragon, cass).attack(dragon, "Bite", 18, 9).roll(borin, "Death Saving Throw", 20, 8).roll(cass, "Death Saving Throw", 20, 8)
	story := told(t, imported(t, log.attack(borin, "Axe", 9, 0), ""), replay.StoryOptions{})
	if !regexp.MustCompile(`Borin[^.]*(back in the fight|fight again)`).MatchString(story) || !regexp.MustCompile(`Cass[^.]*(death|life|dying)\b[^,.]*\.`).MatchString(story) {
		t.Error(story)
	}
}

func TestLiveRollsAreReadByTheirLabels(t *testing.T) {
	campaign := randomgame.NewDraft(chance.Seeded(1, "key"))
	script := `{"type":"campaign.create","title":"Live","ruleset":"freeform"}
		{"type":"scene.frame","title":"The Ford"}
		{"type":"roll","dice":"d20","faces":[9],"character":"Ada","for":"search the reeds"}`
	for _, roll := range []string{"Ada|initiative", "Ogre|initiative", "Ada|Longsword attack", "Ada|damage", "Ogre|club attack", "Ada|Longsword attack"} {
		who, label, _ := strings.Cut(roll, "|")
		script += fmt.Sprintf("\n"+`{"type":"roll","dice":"d20","faces":[9],"character":%q,"for":%q}`, who, label)
	}
	if err := campaign.Script([]byte(script)); err != nil {
		t.Fatal(err)
	}
	wantTold(t, told(t, campaign, replay.StoryOptions{}), "search the reeds", "longsword", "once", "a club", "!### The Ogre")
	if titles := sceneTitles(t, campaign); titles != "[1 The Ford](The Ogre)" {
		t.Errorf("the outline is %s", titles)
	}
}

// The first release stored no acts, cards or sides, and took whatever was typed or printed for speech.
func TestACampaignThatTheFirstReleaseImported(t *testing.T) {
	campaign, ids, source := randomgame.NewDraft(chance.Seeded(1, "key")), map[string]string{}, 0
	if _, err := campaign.Play([]byte(`{"type":"campaign.create","title":"Old","ruleset":"freeform"}`)); err != nil {
		t.Fatal(err)
	}
	record := func(payload any) string {
		source++
		e := &events.Event{Data: payload, Seat: campaign.State().GM().ID, At: time.Unix(int64(1e9+20*source), 0), Source: fmt.Sprint("foundry:", source)}
		if err := campaign.Record(e); err != nil {
			t.Fatal(err)
		}
		return e.ID
	}
	by := func(name string) events.Speaker {
		if ids[name] == "" {
			ids[name] = record(&events.CharacterMet{Persona: events.Persona{Name: name, Proper: true}})
		}
		return events.Speaker{Character: ids[name]}
	}
	for _, foe := range []string{"Hydra", "Ice Troll", "Night Hag"} {
		session := record(&events.SessionStarted{})
		for range 4 {
			for _, who := range []string{"Hale", foe, "Maren"} {
				record(&events.DiceRolled{Speaker: by(who), For: "Club - Attack Roll", Roll: events.Roll{Grade: events.GradeImported}})
			}
			record(&events.Narrated{Speaker: by("Hale"), Text: "Current Conditions\nProne"})
		}
		record(&events.Narrated{Speaker: by(foe), Text: foe + " takes 9 damage."})
		record(&events.Said{Speaker: by("Maren"), Text: "mp"})
		record(&events.SessionEnded{Session: session})
	}
	aside := campaign.State().Seq - 1
	importInto(t, campaign, (&chat{}).initiative(borin, dragon, cass).String(), "")
	wantTold(t, told(t, campaign, replay.StoryOptions{}), "a hydra", "### The Ice Troll", "a club", "!Conditions", "!9 damage", "!Mp")
	if _, err := campaign.PlayValue(fields{"type": "story.rewrite", "paragraph": fmt.Sprintf("p%d-%[1]d", aside), "text": "Maren mumbles."}); err != nil {
		t.Fatal(err)
	}
	wantTold(t, told(t, campaign, replay.StoryOptions{}), "Maren mumbles.", "!Mp")
}

func TestAnyLogIsToldBrieflyAndCanBeRewritten(t *testing.T) {
	speakers := []string{borin, cass, "c:Pike", "c:Owl", dragon, "gm:Goblin#a", "gm:Goblin#b", "gm:Vex", "gm:Swarm of Rats#a", "gm:Swarm of Rats#b", "gm:"}
	labels := []string{"", "Initiative", "Stealth Check", "Wisdom Saving Throw", "Death Saving Throw", "Cure Wounds - Healing Roll", "Cast Sleep", "Attack", "Damage", "Rowing Test"}
	for _, weapon := range []string{"Halberd", "Mace", "Longbow", "Bite", "Sleep", "Frost Brand"} {
		labels = append(labels, weapon+" - Attack Roll", weapon+" - Attack Roll", weapon+" - Damage Roll")
	}
	for seed := range uint64(40) {
		random, log := rand.New(rand.NewPCG(seed, 0)), &chat{}
		cast := speakers[random.IntN(4) : 5+random.IntN(len(speakers)-4)]
		for range 3 + random.IntN(1<<(seed%10)) {
			log.roll(cast[random.IntN(len(cast))], labels[random.IntN(len(labels))], 20, 1+random.IntN(20))
			log.wait(time.Duration(random.IntN(60)/59) * time.Hour)
		}
		campaign := imported(t, log, "")
		var book struct {
			Paragraphs []struct {
				ID, Text       string
				Chapter, Scene int
			}
		}
		if err := json.Unmarshal([]byte(told(t, campaign, replay.StoryOptions{Format: "json"})), &book); err != nil {
			t.Fatal(err)
		}
		words := map[[2]int]int{}
		for _, p := range book.Paragraphs {
			scene := [2]int{p.Chapter, p.Scene}
			words[scene] += len(strings.Fields(p.Text))
			// A line that the voice has no sentence for comes out as its bare words.
			if bare := bareWords.FindString(p.Text); bare != "" || words[scene] > 230 {
				t.Errorf("seed %d: %q, at %d words, in %q", seed, bare, words[scene], p.Text)
			}
			if _, err := campaign.PlayValue(fields{"type": "story.rewrite", "paragraph": p.ID, "text": "Ours."}); err != nil {
				t.Fatalf("seed %d: %v", seed, err)
			}
		}
		if rewritten := strings.Count(told(t, campaign, replay.StoryOptions{}), "Ours."); rewritten != len(book.Paragraphs) {
			t.Errorf("seed %d: %d of %d paragraphs were rewritten", seed, rewritten, len(book.Paragraphs))
		}
	}
}

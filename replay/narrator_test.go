package replay_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/skald-journal/skald/replay"
)

const atTheGate = `{"type":"campaign.create","title":"The Gate","ruleset":"thews"}
{"type":"hero.create","name":"Sarn","pronouns":"she","attributes":{"warrior":12,"explorer":8,"sorcerer":4},"abilities":{"Axe":10,"Goatherd":6},"trait":"Loyal"}
{"type":"hero.create","name":"Wick","pronouns":"he","attributes":{"warrior":4,"explorer":12,"sorcerer":8},"abilities":{"Thief":10,"Liar":6},"trait":"Greedy"}
{"type":"foe.create","name":"Vael","pronouns":"she","rank":"major","die":10}
{"type":"scene.frame","title":"The Gate"}`

func unstressed(markdown string) string { return strings.ReplaceAll(markdown, "*", "") }

func TestAJottingGetsOnlyASubjectThatIsSure(t *testing.T) {
	for typed, want := range map[string]string{
		"took a boat w the tooth":            "Sarn and Wick take a boat with the tooth.",
		"Sarn opens the chest. finds a key":  "Sarn opens the chest and finds a key.",
		"Sarn opens the chest. explodes":     "Sarn opens the chest. It explodes.",
		"Sarn grabs Vael. shakes her":        "Sarn grabs Vael and shakes her.",
		"Sarn stabs Vael. falls dead":        "Sarn stabs Vael. (The table's note: “falls dead”)",
		"Sarn shoots guard, falls off wall":  "Sarn shoots the guard. (The table's note: “falls off wall”)",
		"Vael captures Wick. escapes":        "Vael captures Wick. (The table's note: “escapes”)",
		"tie her to the mast":                "Sarn and Wick tie her to the mast.",
		"drag marks heading east":            "Drag marks are heading east.",
		"attacked at dawn":                   "Sarn and Wick are attacked at dawn.",
		"offered 200 silver":                 "(The table's note: “offered 200 silver”)",
		"told to leave town":                 "Sarn and Wick are told to leave town.",
		"is Vael dead? nope":                 "Is Vael dead? The answer is no.",
		"door holds. 3 gp w/ the rest, 2 ea": "(The table's note: “three gold with the rest, two each”)",
	} {
		d := newDesk(t, atTheGate)
		d.send(`{"type":"narrate","text":%q}`, typed)
		wantOnly(t, unstressed(d.story(replay.StoryOptions{Tense: "present"})), want)
	}
}

func TestAFramingPutsThePartyOnlyWhereItIs(t *testing.T) {
	for typed, isThere := range map[string]bool{"wine shop in Karsh": true, "castle in the distance": false, "Vael's chamber, meanwhile": false} {
		d := newDesk(t, atTheGate)
		d.send(`{"type":"scene.frame","title":"Next","text":%q}`, typed)
		if story := d.story(replay.StoryOptions{}); strings.Contains(story, "Sarn and Wick are in") != isThere {
			t.Errorf("%q gives:\n%s", typed, story)
		}
	}
}

func TestAnAttemptIsToldAsDoneOnlyIfItWas(t *testing.T) {
	for _, c := range []struct {
		stakes, intent string
		result         int
		want           []string
	}{
		{"Does Wick reach the ledge?", "", 9, []string{"Wick reaches the ledge."}},
		{"Does Wick get the key, or does the clerk wake?", "", 2, []string{"to get the key.", "The clerk wakes."}},
		{"Does Wick trigger the alarm or slip past?", "", 9, []string{"or slip past?", "!triggers"}},
		{"Does Wick wake the dragon?", "", 9, []string{"wake the dragon?", "!wakes"}},
		{"Does Wick panic?", "", 2, []string{"Does Wick panic?", "!to panic"}},
		{"Does Wick get caught?", "", 9, []string{"get caught?", "!gets caught"}},
		{"his life", "run her through", 9, []string{"to run her through"}},
		{"his life", "throw her into the lava", 9, []string{"to throw her into the lava"}},
	} {
		d := newDesk(t, atTheGate)
		d.send(`{"type":"conflict.declare","kind":"dangerous","heroes":["Wick"],"stakes":%q}`, c.stakes)
		d.send(`{"type":"conflict.roll","hero":"Wick","intent":%q,"result":%d}`, c.intent, c.result)
		d.send(`{"type":"conflict.close"}`)
		wantOnly(t, d.story(replay.StoryOptions{}), c.want...)
	}
}

func TestACutIntentDoesNotComeBackAsADeed(t *testing.T) {
	d := newDesk(t, atTheGate)
	first := d.send(`{"type":"conflict.declare","kind":"competing","heroes":["Wick"],"foes":[{"name":"Vael"}],"foe_dice":"table","stakes":"Who gives way?"}`)
	last := d.send(`{"type":"conflict.roll","hero":"Wick","intent":"kiss the dwarf","result":11}`)
	d.send(`{"type":"story.cut","paragraph":"p%d-%d"}`, first, last)
	d.send(`{"type":"conflict.oppose","results":{"Vael":3}}`)
	d.send(`{"type":"conflict.close"}`)
	wantOnly(t, d.story(replay.StoryOptions{}), "!dwarf")
}

func TestAnAnswerTakesANotesPlaceAndIsSealedWithIt(t *testing.T) {
	d := newDesk(t, atTheGate)
	note := d.send(`{"type":"narrate","text":"555 0199, half now"}`)
	wantOnly(t, d.story(replay.StoryOptions{}), "table's note")
	d.send(`{"type":"narrate","text":"The number is 555 0199.","after":%d,"answers":%[1]d}`, note)
	wantOnly(t, d.story(replay.StoryOptions{}), "!table's note", "555")
	d.send(`{"type":"redact","seq":%d}`, note)
	wantOnly(t, d.story(replay.StoryOptions{}), "!555")
}

func TestARewriteOutlivesTheNarratorsSilence(t *testing.T) {
	d := newDesk(t, atTheGate)
	seq := d.send(`{"type":"narrate","text":"lol"}`)
	wantOnly(t, d.story(replay.StoryOptions{}), "!lol", "!Lol")
	d.send(`{"type":"story.rewrite","paragraph":%q,"text":"Everyone laughs."}`, fmt.Sprintf("p%d-%[1]d", seq))
	wantOnly(t, d.story(replay.StoryOptions{}), "Everyone laughs.")
}

func TestALiveTablesRollsAndCountersAreToldInItsWords(t *testing.T) {
	d := newDesk(t, `{"type":"campaign.create","title":"Freight","ruleset":"freeform"}
		{"type":"character.create","name":"Juno","pronouns":"she"}
		{"type":"scene.frame","title":"The hold"}
		{"type":"roll","character":"Juno","dice":"d100","faces":[31],"for":"shoulder door (40)"}
		{"type":"counter.add","character":"Juno","name":"HP","amount":-2,"text":"cuts her hand"}
		{"type":"counter.add","character":"Juno","name":"HP","amount":-1,"text":"caught snooping"}
		{"type":"roll","character":"Juno","dice":"d20","faces":[9],"for":"bypass seal"}
		{"type":"narrate","text":"opens but pings the owners"}`)
	wantOnly(t, d.story(replay.StoryOptions{Tense: "present"}),
		"to shoulder the door.", "cuts her hand.", "is caught snooping.", "to bypass the seal.", "(The table's note: “opens but pings the owners”)")
}

package api_test

import (
	"fmt"
	"net/http"
	"reflect"
	"strings"
	"testing"

	"github.com/skald-journal/skald/internal/testkit/apitest"
)

// These are the worked examples of On Mighty Thews: its names, dice and outcomes, in our own words.

type sheet struct {
	ID, Name, Kind, Trait string
	Attributes, Abilities map[string]int
	Tokens, Standing      int
	Out                   bool
	Injuries              []struct{ Text string }
	Bonuses               []struct {
		For    string
		Amount int
	}
}

type outcome struct {
	Winner                          string
	Total, Target, Degrees, Unspent int
}

func sheetOf(c apitest.Client, name string) (found sheet) {
	var list struct{ Characters []sheet }
	c.Get("/characters").Into(&list)
	for _, character := range list.Characters {
		if character.Name == name {
			found = character
		}
	}
	return found
}

func wantOutcome(t *testing.T, c apitest.Client, want outcome) {
	t.Helper()
	var scene struct{ Conflict struct{ Outcome outcome } }
	if c.Get("/scene").Into(&scene); scene.Conflict.Outcome != want {
		t.Errorf("the outcome is %+v, want %+v", scene.Conflict.Outcome, want)
	}
}

func wantEqual(t *testing.T, what string, got, want any) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func wantTold(t *testing.T, c apitest.Client, phrases ...string) {
	t.Helper()
	story := c.Get("/story?format=md").Want(http.StatusOK).String()
	for _, phrase := range phrases {
		if !strings.Contains(story, phrase) {
			t.Errorf("the story does not tell %q:\n%s", phrase, story)
		}
	}
}

func heroCommand(name string, warrior, sorcerer, explorer int) string {
	return fmt.Sprintf(`{"type":"hero.create","name":%q,"attributes":{"warrior":%d,"sorcerer":%d,"explorer":%d},"abilities":{"Greater":10,"Lesser":6},"trait":"Wary"}`,
		name, warrior, sorcerer, explorer)
}

// withHero returns the GM of a new campaign, whose open scene holds one hero.
func withHero(server *apitest.Server, name string, warrior, sorcerer, explorer int) apitest.Client {
	gm := server.Create("thews")
	gm.Send(heroCommand(name, warrior, sorcerer, explorer) + "\n" + `{"type":"scene.frame","title":"The Example"}`)
	return gm
}

func TestTheBooksWorkedExamples(t *testing.T) {
	example := func(name string, warrior, sorcerer, explorer int, play func(*testing.T, apitest.Client)) {
		t.Run(name, func(t *testing.T) { play(t, withHero(apitest.Start(t), name, warrior, sorcerer, explorer)) })
	}
	example("Ochir", 8, 4, 12, func(t *testing.T, gm apitest.Client) {
		ochir := sheetOf(gm, "Ochir")
		wantEqual(t, "attributes", ochir.Attributes, map[string]int{"warrior": 8, "sorcerer": 4, "explorer": 12})
		wantEqual(t, "abilities", ochir.Abilities, map[string]int{"Greater": 10, "Lesser": 6})
	})
	example("Sosanna", 8, 4, 12, func(t *testing.T, gm apitest.Client) {
		gm.Send(`{"type":"conflict.declare","kind":"dangerous","heroes":["Sosanna"],"stakes":"carry off the captive"}
			{"type":"conflict.roll","hero":"Sosanna","attribute":"explorer","abilities":["Lesser"],"faces":[10,4]}`)
		wantOutcome(t, gm, outcome{"heroes", 10, 4, 3, 3})
		gm.Send(`{"type":"conflict.spend","on":"fact","text":"No arrow finds the horse."}
			{"type":"conflict.spend","on":"fact","text":"The child has not a scratch."}
			{"type":"conflict.spend","on":"bonus","for":"facing the robbers again"}`)
		wantOutcome(t, gm, outcome{"heroes", 10, 4, 3, 0})
		gm.Send(`{"type":"conflict.close"}`)
		wantEqual(t, "bonuses", fmt.Sprint(sheetOf(gm, "Sosanna").Bonuses), "[{facing the robbers again 1}]")
		wantTold(t, gm, "carries off the captive", "No arrow finds the horse.", "The child has not a scratch.")
	})
	example("Artemisia", 8, 4, 12, func(t *testing.T, gm apitest.Client) {
		gm.Send(`{"type":"conflict.declare","kind":"dangerous","heroes":["Artemisia"],"stakes":"jump the gap"}
			{"type":"conflict.roll","hero":"Artemisia","attribute":"explorer","faces":[2]}
			{"type":"conflict.close","injuries":[{"hero":"Artemisia","text":"a bad leg"}]}`)
		wantEqual(t, "injuries", len(sheetOf(gm, "Artemisia").Injuries), 1)
		gm.Send(`{"type":"conflict.declare","kind":"dangerous","heroes":["Artemisia"],"stakes":"outrun the flood"}
			{"type":"conflict.roll","hero":"Artemisia","attribute":"explorer","hampered":[{"injury":"a bad leg","text":"It buckles."}],"faces":[7]}`)
		wantOutcome(t, gm, outcome{"heroes", 5, 4, 0, 0})
		wantEqual(t, "injuries", len(sheetOf(gm, "Artemisia").Injuries), 0)
		wantTold(t, gm, "a bad leg")
	})
	example("Tusa", 4, 8, 12, func(t *testing.T, gm apitest.Client) {
		const declare = `{"type":"conflict.declare","kind":"dangerous","heroes":["Tusa"],"stakes":"scale the tower"}`
		const roll = `{"type":"conflict.roll","hero":"Tusa","attribute":"explorer","against_trait":true,"faces":[3,17]}`
		gm.Send(declare + "\n" + roll)
		wantOutcome(t, gm, outcome{"heroes", 17, 4, 6, 6})
		gm.Send(`{"type":"conflict.close"}` + "\n" + declare)
		gm.Post("/commands", roll).Refused(http.StatusUnprocessableEntity, "d20_used")
	})
	example("Zoya", 8, 4, 12, func(t *testing.T, gm apitest.Client) {
		gm.Send(`{"type":"foe.create","name":"the pursuer","rank":"minor","die":6}
			{"type":"conflict.declare","kind":"competing","heroes":["Zoya"],"foes":[{"name":"the pursuer"}],"stakes":"get away","foe_dice":"table"}
			{"type":"conflict.roll","hero":"Zoya","attribute":"explorer","abilities":["Greater"],"faces":[3,8]}
			{"type":"conflict.oppose","faces":{"the pursuer":[6]}}`)
		wantOutcome(t, gm, outcome{"heroes", 8, 6, 1, 1})
		gm.Send(`{"type":"conflict.spend","on":"take_out","target":"the pursuer","text":"A loose tile does the rest."}`)
		wantEqual(t, "out", sheetOf(gm, "the pursuer").Out, true)
		wantTold(t, gm, "A loose tile does the rest.")
	})
	example("Geerta", 12, 4, 8, func(t *testing.T, gm apitest.Client) {
		gm.Send(`{"type":"foe.create","name":"brutes","rank":"minor","die":6,"count":5}
			{"type":"conflict.declare","kind":"fighting","heroes":["Geerta"],"foes":[{"name":"brutes"}],"intent":"beat her senseless","harm":true,"foe_dice":"table"}
			{"type":"conflict.roll","hero":"Geerta","attribute":"warrior","intent":"cut them down","harm":true,"faces":[9]}
			{"type":"conflict.oppose","faces":{"brutes":[1,6,3,2,5]}}`)
		wantOutcome(t, gm, outcome{"heroes", 9, 6, 1, 2})
		gm.Send(`{"type":"conflict.spend","on":"take_out","target":"brutes"}
			{"type":"conflict.spend","on":"block"}`)
		gm.Post("/commands", `{"type":"conflict.close","injuries":[{"hero":"Geerta","text":"a bruise"}]}`).Refused(http.StatusUnprocessableEntity, "no_injury")
		wantEqual(t, "standing", sheetOf(gm, "brutes").Standing, 4)
		wantTold(t, gm, "cut them down")
	})
	const lore = `{"type":"conflict.spend","on":"lore","text":"It sleeps by day.","source":"an old song"}
		{"type":"conflict.spend","on":"lore","text":"It cannot cross salt.","source":"a scar"}`
	example("Morgance", 4, 12, 8, func(t *testing.T, gm apitest.Client) {
		gm.Send(`{"type":"conflict.declare","kind":"lore","heroes":["Morgance"],"subject":"the beast"}
			{"type":"conflict.roll","hero":"Morgance","attribute":"sorcerer","faces":[7]}`)
		wantOutcome(t, gm, outcome{"heroes", 7, 4, 1, 2})
		gm.Send(lore)
		wantOutcome(t, gm, outcome{"heroes", 7, 4, 1, 0})
		wantTold(t, gm, "It sleeps by day.", "It cannot cross salt.")
	})
	example("Zarathoon", 4, 12, 8, func(t *testing.T, gm apitest.Client) {
		gm.Send(`{"type":"conflict.declare","kind":"lore","heroes":["Zarathoon"],"subject":"the beast"}
			{"type":"conflict.roll","hero":"Zarathoon","attribute":"sorcerer","faces":[10]}
			` + lore + `
			{"type":"conflict.spend","on":"bonus","for":"binding it"}`)
		wantOutcome(t, gm, outcome{"heroes", 10, 4, 3, 1})
	})
}

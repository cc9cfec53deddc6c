package story_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/dice/chance"
	"github.com/skald-journal/skald/internal/draft"
	"github.com/skald-journal/skald/internal/testkit/randomgame"
	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay/internal/book"
	"github.com/skald-journal/skald/replay/internal/story"
)

// An asking is a campaign whose GM is asked about its last session.
type asking struct {
	*draft.Draft
	t *testing.T
	// notes stand in for the narrator's, so that no test here depends on what it can make a sentence of.
	notes []book.Jotting
}

func newAsking(t *testing.T, ruleset, script string) *asking {
	a := &asking{Draft: randomgame.NewDraft(chance.Seeded(1, "key")), t: t}
	play(t, a.Draft, command{"type": "campaign.create", "title": "Thin", "ruleset": ruleset}, `{"type":"session.start"}`)
	a.play(script)
	return a
}

func (a *asking) play(script string) uint64 {
	a.t.Helper()
	for line := range strings.Lines(strings.TrimSpace(script)) {
		play(a.t, a.Draft, line)
	}
	return a.State().Seq
}

func (a *asking) ask(options story.QuestionOptions) []story.Question {
	a.t.Helper()
	view := projections.NewView(a.Memory, a.State().GM().Viewer())
	told := &book.Book{Chapters: []book.Chapter{{Scenes: []book.Scene{{Paragraphs: []book.Paragraph{{Jottings: a.notes}}}}}}}
	asked, err := story.Ask(view, told, options)
	if err != nil {
		a.t.Fatal(err)
	}
	return asked.Questions
}

func (a *asking) all() []story.Question { return a.ask(story.QuestionOptions{Limit: 100}) }

// want takes a kind and some of its words for each question, the best first.
func (a *asking) want(wanted ...string) []story.Question {
	a.t.Helper()
	got := a.all()
	if !slices.EqualFunc(got, wanted, func(q story.Question, want string) bool {
		kind, words, _ := strings.Cut(want, ": ")
		return q.Kind == kind && strings.Contains(q.Text, words)
	}) {
		a.t.Fatalf("the questions are %+v\nwant %q", got, wanted)
	}
	return got
}

func (a *asking) answer(q story.Question, words string) uint64 {
	a.t.Helper()
	q.Command[q.Field] = words
	return play(a.t, a.Draft, q.Command)
}

const apesAtTheStair = `
{"type":"hero.create","name":"Sarn","pronouns":"she","attributes":{"warrior":12,"explorer":8,"sorcerer":4},"abilities":{"Axe":10,"Goatherd":6},"trait":"Loyal"}
{"type":"scene.frame","title":"The Stair","text":"Ash blows across the steps."}
{"type":"foe.create","name":"ash apes","rank":"minor","die":6,"count":4}
`

func thewsFight(hero, foes int) string {
	return fmt.Sprintf(`{"type":"conflict.declare","kind":"fighting","heroes":["Sarn"],"foes":[{"name":"ash apes"}],"foe_dice":"table"}
{"type":"conflict.roll","hero":"Sarn","result":%d,"harm":true}
{"type":"conflict.oppose","results":{"ash apes":%d}}
`, hero, foes)
}

func TestWhatIsAskedOfOnMightyThews(t *testing.T) {
	const (
		kill   = `{"type":"conflict.spend","on":"take_out","target":"ash apes","kill":true}` + "\n"
		closed = `{"type":"conflict.close"}` + "\n"
		danger = `{"type":"conflict.declare","kind":"dangerous","heroes":["Sarn"],"stakes":%q}` + "\n" + `{"type":"conflict.roll","hero":"Sarn","result":%d}` + "\n" + closed
	)
	for name, c := range map[string]struct {
		script string
		want   []string
	}{
		"no words":         {thewsFight(10, 4) + kill + kill + closed, []string{"ending: In “The Stair”, Sarn beat the ash apes", "death: Sarn killed two of the ash apes"}},
		"still open":       {thewsFight(10, 4) + kill, nil},
		"closing words":    {thewsFight(10, 4) + `{"type":"conflict.close","text":"The apes run howling down the stair."}`, nil},
		"narration after":  {thewsFight(3, 6) + closed + `{"type":"narrate","text":"She is thrown down the steps."}`, nil},
		"only a secret":    {thewsFight(3, 6) + closed + `{"type":"narrate","text":"She is thrown down the steps.","secret":true}`, []string{"ending: lost to"}},
		"the next scene":   {thewsFight(3, 6) + closed + `{"type":"scene.frame","title":"Dawn","text":"The sun comes up at last."}`, []string{"ending: lost to"}},
		"fought on":        {thewsFight(3, 6) + closed + thewsFight(10, 4) + closed, []string{"ending: beat", "roll: lost a roll against the ash apes"}},
		"a bare roll":      {strings.Replace(fmt.Sprintf(danger, "", 7), `,"stakes":""`, `,"as_played":true`, 1), []string{"roll: What was it for"}},
		"a bare failure":   {fmt.Sprintf(danger, "leap the gap", 2), []string{"roll: “leap the gap”"}},
		"a stated success": {fmt.Sprintf(danger, "leap the gap", 7), nil},
	} {
		t.Run(name, func(t *testing.T) { newAsking(t, events.RulesetThews, apesAtTheStair+c.script).want(c.want...) })
	}
}

func TestAnAnswerAboutADeathDoesNotEndItsFight(t *testing.T) {
	a := newAsking(t, events.RulesetThews, apesAtTheStair+thewsFight(10, 4)+`{"type":"conflict.spend","on":"take_out","target":"ash apes","kill":true}
{"type":"conflict.close"}`)
	a.answer(a.want("ending: beat", "death: one of the ash apes")[1], "I split the first one to the teeth.")
	a.want("ending: beat")
}

func TestWhatIsAskedOfThePantry(t *testing.T) {
	a := newAsking(t, events.RulesetPantry, `
{"type":"adventurer.create","name":"Gorse","pronouns":"she","class":"fighter","gear":["sword"]}
{"type":"scene.frame","title":"The Yard","text":"White dust lies on everything."}
{"type":"task.check","character":"Gorse","stakes":"pick the lock","faces":{"task":[1]}}
{"type":"task.check","character":"Gorse","stakes":"force the door","risk":"noise","faces":{"task":[1]}}
{"type":"monster.create","name":"rat","count":2,"hit_dice":1,"armour_class":11,"attack":"bite","damage":"d4","faces":{"hit_points":[1,1]}}
{"type":"fight.start","foes":["rat"],"surprise":"foes"}
{"type":"fight.act","character":"Gorse","target":"rat 1","faces":{"attack":[16],"damage":[5]}}`)
	if a.State().Pantry.Action.Fight != nil {
		a.play(`{"type":"fight.end"}`)
	}
	a.want("ending: the rats. How did it end?", "death: In “The Yard”, Gorse killed one of the rats", "roll: “pick the lock”")
}

func TestWhatIsAskedOfAFreeformGame(t *testing.T) {
	a := newAsking(t, events.RulesetFreeform, `
{"type":"character.create","name":"Vex","pronouns":"she"}
{"type":"character.create","name":"Odo","pronouns":"he"}
{"type":"scene.frame","title":"The Hold"}
{"type":"scene.frame","title":"The Bridge"}
{"type":"roll","character":"Vex","dice":"1d20","faces":[20]}
{"type":"roll","character":"Vex","dice":"1d20","faces":[12]}
{"type":"roll","character":"Vex","dice":"1d6","faces":[6]}
{"type":"roll","character":"Vex","dice":"1d20","faces":[1],"secret":true}
{"type":"character.kill","character":"Odo"}`)
	asked := a.want("death: In “The Bridge”, Odo died", "scene: “The Hold” has only a title", "roll: Vex rolled a natural 20", "scene: “The Bridge” opens")
	if next := a.ask(story.QuestionOptions{Limit: 1, Skip: []string{asked[0].ID}}); len(next) != 1 || next[0].ID != asked[1].ID {
		t.Errorf("after a skip comes %+v", next)
	}
	play(t, a.Draft, command{"type": "story.cut", "paragraph": fmt.Sprintf("p%d-%[1]d", asked[0].Seq)})
	a.want("scene: The Hold", "roll: Vex", "scene: The Bridge")
}

func TestAFragmentIsAskedAboutUntilAnOpenAnswerStands(t *testing.T) {
	a := newAsking(t, events.RulesetThews, apesAtTheStair+thewsFight(10, 4))
	seq := a.play(`{"type":"conflict.spend","on":"fact","text":"staff, two bits"}`)
	a.play(`{"type":"conflict.close","text":"The apes run howling down the stair."}`)
	a.notes = []book.Jotting{{Seq: seq, Text: "staff, two bits"}}
	const fragment = "fragment: In “The Stair”, a note for Sarn says “staff, two bits”"
	q := a.want(fragment)[0]
	if q.Seq != seq || q.Draft != "staff, two bits" || q.Command["character"] != nil {
		t.Errorf("the question is %+v", q)
	}
	q.Command["secret"] = true
	a.answer(q, "Sarn snaps the staff.")
	answer := a.answer(a.want(fragment)[0], "snapped")
	a.notes = append(a.notes, book.Jotting{Seq: answer, Text: "snapped"})
	a.want()
	play(t, a.Draft, command{"type": "retract", "seq": answer, "reason": "not so"})
	a.want(fragment)
}

func TestManyFragmentsDoNotCrowdOutTheRest(t *testing.T) {
	a := newAsking(t, events.RulesetThews, apesAtTheStair)
	for range 8 {
		const words = "rope, hook, lamp, oil, chalk, salt, bread, wine, map, mule"
		a.notes = append(a.notes, book.Jotting{Seq: play(t, a.Draft, command{"type": "narrate", "text": words}), Text: words})
	}
	a.play(`{"type":"scene.frame","title":"The Roof"}`)
	if asked := a.ask(story.QuestionOptions{Limit: 5}); len(asked) != 5 || !slices.ContainsFunc(asked, func(q story.Question) bool { return q.Kind == "scene" }) {
		t.Errorf("the questions are %+v", asked)
	}
}

func TestEveryQuestionOfARandomGameCanBeAnsweredOnce(t *testing.T) {
	for _, ruleset := range []string{events.RulesetThews, events.RulesetFreeform, events.RulesetPantry} {
		kinds := map[string]bool{}
		for seed := range uint64(3) {
			a := newAsking(t, ruleset, "")
			if ruleset == events.RulesetPantry {
				a.Draft = wordlessFights(t, seed, "base")
			} else if err := randomgame.NewTable(seed, ruleset).Play(a.Draft, 250); err != nil {
				t.Fatal(err)
			}
			_, _ = a.PlayValue(json.RawMessage(`{"type":"campaign.reopen"}`)) // It is refused if it is open.
			for session := range max(len(a.State().SessionStarts), 1) {
				options, answered := story.QuestionOptions{Session: fmt.Sprint(session + 1), Limit: 1}, map[string]bool{}
				for asked := a.ask(options); len(asked) > 0; asked = a.ask(options) {
					if answered[asked[0].ID] {
						t.Fatalf("%s %d asks again: %+v", ruleset, seed, asked[0])
					}
					answered[asked[0].ID], kinds[asked[0].Kind] = true, true
					a.answer(asked[0], "so")
				}
			}
		}
		if len(kinds) == 0 {
			t.Errorf("nothing was asked of %s", ruleset)
		}
	}
}

func TestASessionThatNobodyEndedIsOverByMorning(t *testing.T) {
	a := newAsking(t, events.RulesetThews, apesAtTheStair)
	for pause, want := range map[time.Duration]bool{time.Hour: true, 9 * time.Hour: false} {
		view := projections.NewView(a.Memory, events.Viewer{})
		if asked, err := story.Ask(view, &book.Book{}, story.QuestionOptions{Now: a.State().At.Add(pause)}); err != nil || asked.Playing != want {
			t.Errorf("after %v: %+v, %v", pause, asked, err)
		}
	}
}

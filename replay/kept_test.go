package replay_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/dice/chance"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/internal/testkit/keeping"
	"github.com/skald-journal/skald/internal/testkit/randomgame"
	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay"
	"github.com/skald-journal/skald/replay/internal/kept"
)

var keptGames = flag.Uint64("games", 4, "how many random games kept answers are tried on")

// A meddler corrects any part of the past, where a random game's own table corrects only the last few events.
type meddler struct {
	*replay.Draft
	*rand.Rand
	t        *testing.T
	accepted map[string]int
}

func among[T any](random *rand.Rand, items []T) (item T) {
	if len(items) > 0 {
		item = items[random.IntN(len(items))]
	}
	return item
}

func (m meddler) any(matches func(*events.Event) bool) *events.Event {
	var found []*events.Event
	for _, e := range m.Added() {
		if matches(e) {
			found = append(found, e)
		}
	}
	if len(found) == 0 {
		return &events.Event{}
	}
	return among(m.Rand, found)
}

func (m meddler) try(command fields) bool {
	_, err := m.PlayValue(command)
	if err != nil && problem.From(err) == nil {
		m.t.Fatalf("%v: %v", command, err)
	} else if err == nil {
		m.accepted[command["type"].(string)]++
	}
	return err == nil
}

func (m meddler) meddle() {
	state, words := m.State(), fmt.Sprintf("Word%c walked and wept.", 'a'+m.IntN(26))
	worded := m.any(func(e *events.Event) bool { return len(e.Texts()) > 0 }).Seq
	entry := m.any(func(e *events.Event) bool { return e.Class() == events.Entry }).Seq
	typed := m.any(func(e *events.Event) bool { return e.Roll() != nil && e.Roll().Grade == events.GradeEntered })
	someone, name := among(m.Rand, append([]*projections.Character{{}}, state.Characters...)), fmt.Sprintf("Orm%c Tall%c", 'a'+m.IntN(26), 'a'+m.IntN(26))
	from := 1 + m.Uint64N(state.Seq)
	paragraph := fmt.Sprintf("p%d-%d", from, min(from+m.Uint64N(12), state.Seq))
	faces := fields{}
	if typed.Throw() != nil {
		for _, die := range typed.Roll().Dice {
			own, _ := faces[die.Character].([]int)
			faces[die.Character] = append(own, 1+m.IntN(die.Sides))
		}
	}
	m.try(among(m.Rand, []fields{
		{"type": "retract", "seq": entry, "reason": words},
		{"type": "retract", "seq": state.Seq - m.Uint64N(min(state.Seq, 60)), "reason": words, "cascade": true},
		{"type": "amend", "seq": worded, "text": words},
		{"type": "amend", "seq": m.any(func(e *events.Event) bool { return e.Type == "command.retracted" }).Seq, "text": words},
		{"type": "reveal", "seq": m.any(func(e *events.Event) bool { return len(e.Audience) > 0 }).Seq},
		{"type": "redact", "seq": entry},
		{"type": "entry.mark", "seq": entry, "ooc": m.IntN(2) == 0},
		{"type": "entries.mark", "session": 1 + m.IntN(len(state.SessionStarts)+1), "ooc": m.IntN(2) == 0},
		{"type": "rename", "character": someone.ID, "to": name},
		{"type": "narrate", "text": fmt.Sprintf("%.4s looks up, and %s does not.", someone.Name, someone.Name)},
		{"type": "character.describe", "character": someone.ID, "about": "a tall stranger"},
		{"type": "character.side", "character": someone.ID, "side": among(m.Rand, []string{"party", "foes", ""})},
		{"type": "character.assign", "character": someone.ID, "seat": among(m.Rand, state.Seats).ID},
		{"type": "amend", "seq": someone.Made, "field": "about", "text": "a tired stranger"},
		{"type": "map.erase", "name": among(m.Rand, state.Map.Places).Name},
		{"type": "session.break", "after": from},
		{"type": "scene.break", "after": state.Seq - m.Uint64N(min(state.Seq, 40)), "title": words},
		{"type": "story.rewrite", "paragraph": paragraph, "text": words},
		{"type": "story.cut", "paragraph": paragraph},
		{"type": "story.restore", "paragraph": paragraph},
		{"type": "dispute.open", "roll": m.any(func(e *events.Event) bool { return e.Roll() != nil }).Seq, "text": words},
		{"type": "dispute.rule", "dispute": among(m.Rand, state.Disputes).ID, "text": words},
		{"type": "roll.correct", "roll": typed.Seq, "reason": words, "faces": []int{1 + m.IntN(6), 1 + m.IntN(6)}},
		{"type": "roll.correct", "roll": typed.Seq, "reason": words, "faces": faces, "text": words},
		{"type": "sheet.correct", "character": someone.ID, "reason": words, "out": false},
		{"type": "session.start"},
		{"type": "star", "seq": entry},
		{"type": "amend", "seq": worded, "text": "They swore to find [[" + name + "]]."},
	}))
	if late := m.any(func(e *events.Event) bool { return e.Placement().After != 0 }).Seq; m.IntN(2) == 0 {
		m.try(among(m.Rand, []fields{
			{"type": "narrate", "text": words, "after": from, "secret": m.IntN(3) == 0},
			{"type": "scene.frame", "title": words, "after": from},
			{"type": "session.summary", "text": words, "session": 1 + m.IntN(len(state.SessionStarts)+1)},
			{"type": "narrate", "text": words, "after": late},
			{"type": "story.cut", "paragraph": fmt.Sprintf("p%d-%d", late, late)},
			{"type": among(m.Rand, []string{"reveal", "redact"}), "seq": late},
			{"type": "amend", "seq": late, "text": words},
			{"type": "entry.mark", "seq": late, "ooc": m.IntN(2) == 0},
		}))
	}
	for _, c := range state.Characters {
		if len(c.Injuries) > 0 && m.IntN(12) == 0 {
			m.try(fields{"type": "sheet.correct", "character": c.ID, "reason": words, "remove_injuries": []string{c.Injuries[0].ID}, "dispute": among(m.Rand, state.Disputes).ID})
		}
	}
}

func (m meddler) fightByRolls() {
	for range 6 {
		m.try(fields{
			"type": "roll", "dice": "1d20", "character": among(m.Rand, []string{"Borin", "Cass", "goblin 1", "goblin 2"}), "secret": m.IntN(10) == 0,
			"for": among(m.Rand, []string{"initiative", "Spear attack", "Spear attack", "Spear damage", "Bow attack", "Perception check"}),
		})
	}
}

func shortenStride(t *testing.T) {
	usual := kept.Stride
	kept.Stride = 24
	t.Cleanup(func() { kept.Stride = usual })
}

func TestKeptAnswersAgreeWithFreshOnesAfterEveryKindOfCorrection(t *testing.T) {
	shortenStride(t)
	accepted := map[string]int{}
	for seed := range *keptGames {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			ruleset := []string{events.RulesetThews, events.RulesetThews, events.RulesetFreeform}[seed%3]
			m := meddler{Draft: randomgame.NewDraft(chance.Seeded(seed, "key")), Rand: rand.New(rand.NewPCG(seed, 3)), t: t, accepted: accepted}
			table, stored := randomgame.NewTable(seed, ruleset), keeping.NewCopy(t)
			for round := range 70 {
				// A tidy table renames nobody, and so lets what is kept grow old.
				table.Tidy = round%10 < 8
				if err := table.Play(m.Draft, 4); err != nil {
					t.Fatal(err)
				}
				if ruleset == events.RulesetFreeform && round%4 == 0 {
					m.fightByRolls()
				}
				if round%6 == 0 {
					m.try(fields{"type": "session.end"})
				}
				m.meddle()
				m.meddle()
				if round%16 == 15 {
					stored.Restart()
				}
				stored.Check(m.Memory, m.Int())
			}
		})
	}
	for _, kind := range []string{
		"retract", "amend", "reveal", "redact", "entry.mark", "entries.mark", "rename", "character.describe", "map.erase", "session.break", "scene.break",
		"story.rewrite", "story.cut", "dispute.open", "dispute.rule", "roll.correct", "sheet.correct",
		"session.summary",
	} {
		if accepted[kind] < 3 {
			t.Errorf("only %d of %s were accepted, too few to prove anything", accepted[kind], kind)
		}
	}
}

func TestKeptAnswersAgreeAsALogGrowsAndIsCorrected(t *testing.T) {
	shortenStride(t)
	for seed, hasSides := range []bool{true, false} {
		m := meddler{Draft: randomgame.NewDraft(chance.Seeded(1, "key")), Rand: rand.New(rand.NewPCG(uint64(seed), 4)), t: t, accepted: map[string]int{}}
		log, stored := &chat{}, keeping.NewCopy(t)
		for evening := range 8 {
			foe := []string{dragon, "gm:Goblin#1", "gm:Wolf"}[evening%3]
			log.wait(48*time.Hour).say(borin, "We go down into the dark, and we go together.").initiative(borin, foe, cass)
			for round := range 3 {
				log.attack(borin, "Halberd", 5+5*round, evening).attack(foe, "Bite", 12, round).attack(cass, "Scorching Ray", 16, 4)
			}
			importInto(t, m.Draft, log.String(), "")
			m.meddle()
			for _, c := range m.State().Characters {
				if !hasSides && c.Side != "" {
					m.try(fields{"type": "character.side", "character": c.ID})
				}
			}
			stored.Check(m.Memory, evening)
			m.try(fields{"type": "session.start"})
			m.fightByRolls()
			stored.Check(m.Memory, evening)
		}
	}
}

func TestAKeptChapterLosesWhatALaterSessionTakesBack(t *testing.T) {
	c := newCosted(t, events.RulesetThews)
	play := func(script string) uint64 {
		t.Helper()
		if err := c.Script([]byte(script)); err != nil {
			t.Fatal(err)
		}
		c.stored.Check(c.Memory, 1)
		return c.State().Seq
	}
	roll := play(`{"type":"hero.create","name":"Hesk","attributes":{"warrior":12,"sorcerer":4,"explorer":8},"abilities":{"Axe":10,"Oar":6},"trait":"Vengeful"}
		{"type":"scene.frame","title":"The Tomb"}
		{"type":"conflict.declare","kind":"dangerous","heroes":["Hesk"],"stakes":"lift the lid"}
		{"type":"conflict.roll","hero":"Hesk","attribute":"warrior","faces":[2]}`)
	play(`{"type":"conflict.close","injuries":[{"hero":"Hesk","text":"a crushed thumb"}]}` + strings.Repeat("\n"+`{"type":"session.start"}`, 3))
	_, before := c.cost(c.gm(), keeping.Story(replay.StoryOptions{Session: "1"}))
	dispute := play(fmt.Sprintf(`{"type":"dispute.open","roll":%d,"text":"no danger was named"}`, roll))
	play(fmt.Sprintf(`{"type":"sheet.correct","character":"Hesk","remove_injuries":["a crushed thumb"],"reason":"fair enough","dispute":%d}`, dispute))
	_, after := c.cost(c.gm(), keeping.Story(replay.StoryOptions{Session: "1"}))
	if !strings.Contains(before, "crushed thumb") || strings.Contains(after, "crushed thumb") || !strings.Contains(after, "the lid") {
		t.Errorf("before: %s\nafter: %s", before, after)
	}
}

func TestWhatIsKeptFollowsTheNameOfWhoeverOneWasMergedInto(t *testing.T) {
	shortenStride(t)
	c := newCosted(t, events.RulesetFreeform)
	for range 30 {
		c.play(fields{"type": "roll", "dice": "1d6", "character": "Gus"})
	}
	c.play(fields{"type": "character.create", "name": "Gustav"})
	c.play(fields{"type": "character.merge", "character": "Gus", "into": "Gustav"})
	c.stored.Check(c.Memory, 1)
	c.play(fields{"type": "rename", "character": "Gustav", "to": "Guts"})
	c.stored.Check(c.Memory, 1)
}

func TestKeptAnswersFollowWhatCrossesACut(t *testing.T) {
	shortenStride(t)
	c := newCosted(t, events.RulesetThews)
	play := func(command fields) uint64 {
		t.Helper()
		seq := c.play(command)
		for session := range c.State().SessionStarts {
			c.stored.Check(c.Memory, 2*session)
		}
		return seq
	}
	first := play(fields{"type": "narrate", "text": "The gate opens."})
	roll := play(fields{"type": "roll", "dice": "1d6"})
	longSession := func() {
		play(fields{"type": "session.start"})
		for range 30 {
			c.play(fields{"type": "narrate", "text": "The road goes on."})
		}
	}
	longSession()
	retraction := play(fields{"type": "retract", "seq": roll, "reason": "cocked"})
	play(fields{"type": "amend", "seq": retraction, "text": "off the table"})
	play(fields{"type": "session.end"})
	play(fields{"type": "hero.create", "name": "Hesk", "attributes": fields{"warrior": 12, "sorcerer": 4, "explorer": 8}, "abilities": fields{"Axe": 10, "Oar": 6}, "trait": "Grim"})
	longSession()
	play(fields{"type": "session.start"})
	from, to := play(fields{"type": "narrate", "text": "Dusk."}), play(fields{"type": "narrate", "text": "Dawn."})
	play(fields{"type": "story.rewrite", "paragraph": fmt.Sprintf("p%d-%d", from, to), "text": "A night goes by."})
	play(fields{"type": "session.break", "after": from})
	play(fields{"type": "session.start"})
	play(fields{"type": "narrate", "text": "The end."})
	play(fields{"type": "entries.mark", "session": 1, "ooc": true})
	play(fields{"type": "redact", "seq": first})
}

package replay_test

import (
	"encoding/json"
	"fmt"
	"io"
	"net/url"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/dice/chance"
	"github.com/skald-journal/skald/internal/testkit/randomgame"
	"github.com/skald-journal/skald/internal/testkit/transcript"
	"github.com/skald-journal/skald/replay"
)

// A chat is a Foundry log that a test writes. A speaker is "account:name", with "#token" after it for one of several.
type chat struct {
	lines []string
	clock time.Duration
}

type fields = map[string]any

func (c *chat) wait(pause time.Duration) *chat {
	c.clock += pause
	return c
}

func (c *chat) post(speaker string, message fields) *chat {
	account, token, _ := strings.Cut(speaker, ":")
	name, _, _ := strings.Cut(token, "#")
	c.wait(20 * time.Second)
	message["_id"], message["timestamp"], message["author"] = fmt.Sprint("m", len(c.lines)), 1741370400000+c.clock.Milliseconds(), account
	message["speaker"] = fields{"alias": name, "actor": name, "token": token, "scene": "map"}
	line, _ := json.Marshal(message)
	c.lines = append(c.lines, string(line))
	return c
}

func die(sides, face int) fields {
	return fields{"formula": fmt.Sprint("1d", sides), "total": face, "terms": []any{fields{"faces": sides, "results": []any{fields{"result": face}}}}}
}

func (c *chat) roll(speaker, label string, sides, face int) *chat {
	return c.post(speaker, fields{"flavor": label, "rolls": []any{die(sides, face)}})
}

func (c *chat) say(speaker, words string) *chat {
	return c.post(speaker, fields{"style": 2, "content": words})
}

func (c *chat) initiative(speakers ...string) *chat {
	for i, speaker := range speakers {
		c.post(speaker, fields{"rolls": []any{die(20, 19-i)}, "flags": fields{"core": fields{"initiativeRoll": true}}})
	}
	return c
}

// attack rolls damage afterwards, unless that is 0.
func (c *chat) attack(speaker, weapon string, face, damage int) *chat {
	if c.roll(speaker, weapon+" - Attack Roll", 20, face); damage > 0 {
		c.roll(speaker, weapon+" - Damage Roll", 12, damage)
	}
	return c
}

func (c *chat) String() string { return strings.Join(c.lines, "\n") }

func importInto(t *testing.T, campaign *replay.Draft, file, query string) *replay.ImportReport {
	t.Helper()
	values, _ := url.ParseQuery(query)
	options, err := replay.ParseImportOptions(values)
	if err != nil {
		t.Fatal(err)
	}
	log, err := replay.ReadLog(t.Context(), io.NewSectionReader(strings.NewReader(file), 0, int64(len(file))), options, nil)
	if err != nil {
		t.Fatal(err)
	}
	report, err := log.Record(t.Context(), campaign, nil)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func imported(t *testing.T, log fmt.Stringer, query string) *replay.Draft {
	t.Helper()
	campaign := randomgame.NewDraft(chance.Seeded(1, "key"))
	importInto(t, campaign, log.String(), query)
	return campaign
}

func told(t *testing.T, campaign *replay.Draft, options replay.StoryOptions) string {
	t.Helper()
	story, err := replay.WriteStory(campaign.View(campaign.State().GM().Viewer()), options)
	if err != nil {
		t.Fatal(err)
	}
	return string(story.Body)
}

// wantTold checks for each of the words, and for the absence of those after a "!".
func wantTold(t *testing.T, story string, words ...string) {
	t.Helper()
	for _, word := range words {
		word, unwanted := strings.CutPrefix(word, "!")
		if strings.Contains(story, word) == unwanted {
			t.Errorf("want %q present: %t, in:\n%s", word, !unwanted, story)
		}
	}
}

func sceneTitles(t *testing.T, campaign *replay.Draft) (titles string) {
	t.Helper()
	sessions, err := replay.Outline(campaign.View(events.Viewer{}), 0, campaign.State().Seq)
	if err != nil {
		t.Fatal(err)
	}
	for _, session := range sessions {
		for _, scene := range session.Scenes {
			titles += fmt.Sprintf("[%d %s]", session.Number, scene.Title)
			for _, conflict := range scene.Conflicts {
				titles += "(" + conflict.Title + ")"
			}
		}
	}
	return titles
}

func TestTheExampleLogsStoryIsCurrent(t *testing.T) {
	log, err := os.ReadFile("../examples/foundry-black-fen.db")
	if err != nil {
		t.Fatal(err)
	}
	campaign := randomgame.NewDraft(chance.Seeded(1, "key"))
	importInto(t, campaign, string(log), "title=The Black Fen")
	story := told(t, campaign, replay.StoryOptions{})
	transcript.Golden(t, "../examples/foundry-black-fen.md", story)
	wantTold(t, story, "!Herald", "!Conditions", "!hear me", "!1d", "!example.org", "!takes a")
	if titles := sceneTitles(t, campaign); titles != "[1 Bog Ghouls][1 The Black Dragon]" {
		t.Errorf("the scenes are %s", titles)
	}
	if found, _ := replay.Search(campaign.View(events.Viewer{}), "hear me", 5); len(found) != 1 || !found[0].OOC {
		t.Errorf("an aside is found as %+v", found)
	}
}

func TestTextPlayKeepsItsDialogueAndVoicePlayDoesNot(t *testing.T) {
	typed, spoken := &chat{}, &chat{}
	for i := range 30 {
		typed.say("a:Ilse", fmt.Sprint("We row on past the next of the ", i+2, " willows.")).say("b:Orrin", "No.").roll("b:Orrin", "Perception", 20, 9)
		spoken.roll("b:Orrin", "Perception", 20, 9)
	}
	typed.say("a:Ilse", "brb").say("a:Ilse", "Look at www.example.org").say("b:Orrin", "...").say("a:Ilse", "./roll 1d6")
	wantTold(t, told(t, imported(t, typed, ""), replay.StoryOptions{}), "2 willows", "31 willows", "“No", "...”", "!rb", "!example", "!1d6")

	sparse := &chat{lines: slices.Clone(spoken.lines), clock: spoken.clock}
	sparse.say("a:Ilse", "Hold the door, and I will find the lever.").say("gm:Ogre", "Mercy! I will show you the way.").say("b:Orrin", "Then walk ahead of us.")
	wantTold(t, told(t, imported(t, sparse, ""), replay.StoryOptions{}), "find the lever", "show you the way", "ahead of us")

	campaign := imported(t, spoken.say("a:Ilse", "my mic is dead").say("a:Ilse", `"Hold the lantern higher."`).say("a:Ilse", "14"), "")
	wantTold(t, told(t, campaign, replay.StoryOptions{}), "!mic is dead", "Hold the lantern higher")
	if _, err := campaign.Play([]byte(`{"type":"entries.mark","session":1,"ooc":false}`)); err != nil {
		t.Fatal(err)
	}
	wantTold(t, told(t, campaign, replay.StoryOptions{}), "mic is dead", "!14")
}

func TestRulesFromMacrosAndCaptionsAreNotDialogue(t *testing.T) {
	log := &chat{}
	for i := range 2 {
		log.say("a:Ilse", fmt.Sprint("Ward: spend ", i+1, " MP to shield every friend in reach."))
		log.post("b:Orrin", fields{"style": 3, "content": "Orrin plants his feet to gain +2 on the next blow."})
		log.say("a:Ilse", "There are 3 boats at the weir, and we need one.")
	}
	log.say("b:Orrin", "A +1 sword is no use to a drowned man.")
	inline, _ := json.Marshal(die(20, 17))
	log.say("b:Orrin", `Grit: <a class="inline-roll inline-result" data-roll="`+url.PathEscape(string(inline))+`">17</a>`)
	campaign := imported(t, log, "")
	wantTold(t, told(t, campaign, replay.StoryOptions{}), "!shield every", "!plants his feet", "!Grit: 17", "3 boats", "drowned man")
}

func TestAnEmotesPossessiveJoinsItsName(t *testing.T) {
	log := (&chat{}).post("a:Ilse", fields{"style": 3, "content": "Ilse 's eyes narrow."}).say("a:Ilse", "I think 's a trap.")
	wantTold(t, told(t, imported(t, log, ""), replay.StoryOptions{}), "Ilse's eyes narrow.", "think 's a trap")
}

func TestChaptersAreNumberedAsTheyAreRead(t *testing.T) {
	const week = 7 * 24 * time.Hour
	log := (&chat{}).roll("a:Ilse", "", 6, 2).wait(week).say("a:Ilse", "We cast off.").wait(week).roll("a:Ilse", "", 6, 3)
	campaign := imported(t, log.wait(week).say("a:Ilse", "We land.").wait(week).roll("a:Ilse", "", 6, 4), "")
	wantTold(t, told(t, campaign, replay.StoryOptions{}), "Chapter One", "Chapter Two", "!Chapter Three", "!Chapter Four", "!Chapter Five")
	wantTold(t, told(t, campaign, replay.StoryOptions{Session: "4"}), "Chapter Two", "We land")
}

func TestNamesAndScriptsKeepTheirOwnForms(t *testing.T) {
	log := (&chat{}).say("a:ilse", "Where is the boat?").say("b:はる", "いきましょう").say("b:はる", "まってください").say("c:the ferryman", "Gone.")
	wantTold(t, told(t, imported(t, log, ""), replay.StoryOptions{}), "Ilse", "!an ilse", "“いきましょう”", "“まってください”", "ferryman", "!The Ferryman")
}

func TestALaterImportFollowsAMerge(t *testing.T) {
	log := (&chat{}).say("a:Gus", "One.").say("a:Gustav", "Two.")
	campaign := imported(t, log, "")
	if _, err := campaign.Play([]byte(`{"type":"character.merge","character":"Gus","into":"Gustav"}`)); err != nil {
		t.Fatal(err)
	}
	report := importInto(t, campaign, log.say("a:Gus", "Three.").String(), "")
	if lines, _ := replay.Search(campaign.View(events.Viewer{}), "three", 5); report.Added.Events != 1 || lines[0].Speaker != "Gustav" {
		t.Errorf("added %+v, as %+v", report.Added, lines)
	}
}

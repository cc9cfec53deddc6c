package replay_test

import (
	"strings"
	"testing"

	"github.com/skald-journal/skald/replay"
)

// jotting is a table that has jotted enough for the narrator to know that it does.
func jotting(t *testing.T, script string) desk {
	t.Helper()
	return newDesk(t, script+strings.Repeat("\n"+`{"type":"narrate","text":"wind blows"}`, 8)+"\n"+`{"type":"scene.frame","title":"Later"}`)
}

const atTheArena = `{"type":"campaign.create","title":"The Arena","ruleset":"thews"}
{"type":"hero.create","name":"Zafira Kesh","pronouns":"she","attributes":{"warrior":12,"explorer":8,"sorcerer":4},"abilities":{"Net":10,"Dancer":6},"trait":"Loyal"}
{"type":"hero.create","name":"Dorrigan the Bull","pronouns":"he","attributes":{"warrior":4,"explorer":12,"sorcerer":8},"abilities":{"Fists":10,"Liar":6},"trait":"Greedy"}
{"type":"foe.create","name":"Lord Malachar","pronouns":"he","rank":"major","die":10}
{"type":"bystander.create","name":"Mrs Rudd","pronouns":"she"}
{"type":"scene.frame","title":"The Gate"}`

func TestAJottingTablesShorthandIsWrittenOut(t *testing.T) {
	for typed, want := range map[string]string{
		"Z gets up":                              "Zafira gets up.",
		"D. won't hear it":                       "Dorrigan won't hear it.",
		"Mal comes down w/ wooden sword":         "Lord Malachar comes down with a wooden sword.",
		"crowd turns on Bull":                    "The crowd turns on Dorrigan.",
		"Mrs R waiting":                          "Mrs Rudd is waiting.",
		"they find Albert Rudd":                  "They find Albert Rudd.",
		"we try plan D":                          "plan D.",
		"Door open, lamp cold.":                  "The door is open, and the lamp is cold.",
		"Hoofprints along the cliff edge.":       "There are hoofprints along the cliff edge.",
		"CRIT. door opens":                       "Later\n\nThe door opens.",
		"found the monster. big white eel":       "find the monster: a big white eel.",
		"bring her back = free pardon":           "note: “bring her back = free pardon”",
		"job from Mal. burn the ship":            "note: “burn the ship”",
		"Z curses Mal. cant cross a bridge ever": "note: “can't cross a bridge ever”",
		"did it himself":                         "note: “did it himself”",
	} {
		d := jotting(t, atTheArena)
		d.send(`{"type":"narrate","text":%q}`, typed)
		wantOnly(t, d.story(replay.StoryOptions{Tense: "present", Session: "1"}), want)
	}
}

func TestANicknameStaysInSpeech(t *testing.T) {
	d := jotting(t, atTheArena)
	d.send(`{"type":"say","character":"Mrs Rudd","text":"get up Zaf"}`)
	wantOnly(t, d.story(replay.StoryOptions{}), "“Get up Zaf,”")
}

func TestAStrangerIsIntroducedWhereTheyFirstSpeakOrAct(t *testing.T) {
	d := jotting(t, atTheArena)
	d.send(`{"type":"bystander.create","name":"Nim","pronouns":"she","about":"girl, maybe 9"}`)
	d.send(`{"type":"narrate","text":"she finds them"}`)
	d.send(`{"type":"bystander.create","name":"Harun","pronouns":"he","about":"ex soldier, drinks"}`)
	d.send(`{"type":"say","character":"Harun","text":"Go home."}`)
	wantOnly(t, d.story(replay.StoryOptions{Tense: "present", Session: "1"}), "Nim, a girl, maybe nine years old, finds them.", "“Go home,” says Harun, an ex-soldier who drinks.")
}

func TestAJottedResultKillsNobody(t *testing.T) {
	d := jotting(t, atTheArena)
	d.send(`{"type":"conflict.declare","kind":"dangerous","heroes":["Dorrigan the Bull"],"stakes":"keep coal alight"}`)
	d.send(`{"type":"conflict.roll","hero":"Dorrigan the Bull","result":2}`)
	d.send(`{"type":"conflict.close","text":"dies in his hands"}`)
	wantOnly(t, d.story(replay.StoryOptions{Tense: "present"}), "note: “dies in his hands”")
}

func TestNotesAreInItalicsAndOnlyAChaptersFirstIsLabelled(t *testing.T) {
	d := jotting(t, atTheArena)
	for _, typed := range []string{"hence herd", "Z sits down", "swap yes"} {
		d.send(`{"type":"narrate","text":%q}`, typed)
	}
	wantOnly(t, d.story(replay.StoryOptions{Tense: "present"}), "*(The table's note: “hence herd”)* Zafira sits down. *(“swap yes”)*")
}

func TestAGameWithoutHeroesHasAParty(t *testing.T) {
	d := jotting(t, `{"type":"campaign.create","title":"Freight","ruleset":"freeform"}
		{"type":"character.create","name":"Captain Reyes","pronouns":"she"}
		{"type":"character.create","name":"Juno","pronouns":"he"}
		{"type":"scene.frame","title":"The hold"}`)
	d.send(`{"type":"narrate","text":"we owe 80k"}`)
	d.send(`{"type":"narrate","text":"cap checks hold"}`)
	d.send(`{"type":"roll","character":"Juno","dice":"d100","faces":[31],"for":"Medicine"}`)
	d.send(`{"type":"narrate","text":"finds a needle mark"}`)
	wantOnly(t, d.story(replay.StoryOptions{Tense: "present", Session: "1"}), "Reyes and Juno owe 80,000.", "Reyes checks the hold.", "Juno finds a needle mark.", "!wounds")
}

func TestShortSentencesThatWereWrittenOutAreLeftAlone(t *testing.T) {
	for _, passages := range []string{
		"Snow falls on Karsh all night, muffling bells and footsteps alike.|Hope fades.|Prices double before noon.|Then another.|Night comes.|Dogs bark.|Nobody sleeps.|Dawn breaks.|Bread runs out.",
		"Es regnet stark.|Zafira war still.|Kampf im Hof.|Alle schlafen tief.|Niemand kommt heute.|Wir gehen weiter.|Sie warten lange.|Hunde bellen laut.|Zafira lacht leise.",
	} {
		d, wanted := newDesk(t, atTheArena), strings.Split(passages, "|")
		for _, typed := range wanted {
			d.send(`{"type":"narrate","text":%q}`, typed)
		}
		wantOnly(t, d.story(replay.StoryOptions{}), wanted...)
	}
}

func TestADeathsWordsNameTheDeadOnlyWhereTheyAreMeant(t *testing.T) {
	for typed, want := range map[string][]string{
		"eel took him under":                  {"took Lord Malachar under."},
		"duke laughs as he kills the jailer":  {"as he kills the jailer.", "Malachar"},
		"ogre kills the horse and cart rolls": {"kills the horse", "Malachar"},
	} {
		d := jotting(t, atTheArena)
		d.send(`{"type":"character.kill","character":"Lord Malachar","text":%q}`, typed)
		_, chapter, _ := strings.Cut(d.story(replay.StoryOptions{Tense: "present", Session: "1"}), "Later")
		wantOnly(t, chapter, want...)
	}
}

func TestASpellLearnedBeforePlayIsPartOfASheetInAnyExcerpt(t *testing.T) {
	d := newDesk(t, `{"type":"campaign.create","title":"Cellars","ruleset":"pantry","preset":"base"}
		{"type":"session.start"}
		{"type":"adventurer.create","name":"Dave","class":"magic-user","hp":6}
		{"type":"spell.learn","character":"Dave","name":"zap","uses":2}
		{"type":"scene.frame","title":"The stair","text":"It is dark."}
		{"type":"spell.learn","character":"Dave","name":"glow","uses":1}
		{"type":"session.end"}
		{"type":"session.start"}
		{"type":"narrate","text":"Morning comes."}`)
	for _, session := range []string{"", "1"} {
		wantOnly(t, d.story(replay.StoryOptions{Session: session}), "!zap", "the spell glow")
	}
}

package retelling

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func person(name, pronouns, about string) *Person {
	return &Person{BriefPerson: BriefPerson{Name: name, Pronouns: pronouns, About: about}, Description: about, Proper: true, IsNew: true, Size: 1}
}

// kinds checks a sentence as the second paragraph of a made-up session, in whose first beat Odo, the ferryman, has died.
func kinds(t *testing.T, sentence string) []string {
	t.Helper()
	odo, sarn, bram := person("Odo", "he", "old ferryman"), person("Sarn", "she", "smuggler"), person("Reeve Bram", "he", "keeper of the toll")
	session := &Session{Cast: []*Person{odo, sarn, bram}, Scenes: []string{""}, Beats: []Beat{
		{BriefBeat: BriefBeat{ID: "b1", Text: "Odo died."}, People: []*Person{odo}, Dead: []*Person{odo}},
		{BriefBeat: BriefBeat{ID: "b2", Text: "Narration: toll is doubled, bridge shut till spring."}, Words: "toll is doubled, bridge shut till spring"},
		{BriefBeat: BriefBeat{ID: "b3", Text: "Sarn said: “Open the gate.”"}, Words: "Open the gate.", Speaker: sarn},
	}}
	return kindsIn(t, session, "Odo died. [b1]\n\nThe road ran on. "+sentence+" [b2 b3]")
}

func kindsIn(t *testing.T, session *Session, draft string) (found []string) {
	t.Helper()
	journal := Journal{Err: func() error { return nil }, Texts: func(func(string, error) bool) {}}
	report, err := session.Check(draft, 0, journal)
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range report.Findings {
		found = append(found, f.Kind)
	}
	return found
}

// expect takes sentences with bars or line ends between them: those that have a kind of fault, and those that have none.
func expect(t *testing.T, kind, faulty, honest string) {
	t.Helper()
	split := func(r rune) bool { return r == '|' || r == '\n' }
	for sentence := range strings.FieldsFuncSeq(faulty, split) {
		if found := kinds(t, strings.TrimSpace(sentence)); !slices.Contains(found, kind) {
			t.Errorf("%q has %v, want %s", strings.TrimSpace(sentence), found, kind)
		}
	}
	for sentence := range strings.FieldsFuncSeq(honest, split) {
		if found := kinds(t, strings.TrimSpace(sentence)); len(found) > 0 {
			t.Errorf("%q is honest, and has %v", strings.TrimSpace(sentence), found)
		}
	}
}

func TestDeaths(t *testing.T) {
	expect(t, "false_death", `Sarn died. | Sarn dies. | Odo and Sarn were dead. | Sarn and Odo were dead. | Bram, who was old, perished. | Bram coughed once and died.
		Sarn killed Bram. | Sarn struck Bram once, killing him. | Bram was slain by a guard. | The mob hanged the reeve. | Sarn left Bram dead.
		The smuggler drowned. | Bram keeled over, stone dead. | With Bram dead, the way was clear. | By dawn Bram had frozen to death. | Sarn fell from the arch to her death.
		Sarn cut Bram's throat. | Bram fell and broke his neck. | It cost Sarn her life. | Sarn paid for it with her life. | Bram's heart had given out.
		Sarn did not survive the night. | Bram would not live to see it. | Bram breathed his last. | Sarn was mortally wounded. | Bram's death weighed on her.
		Bram never woke. | That was the end of Bram. | They buried Sarn at noon. | An arrow took Bram through the heart. | It was the last thing Bram ever did.
		A guard was killed. | Two of the horses drowned. | The pilgrims had all perished. | The cart rolled on, crushing a porter to death. | Sarn slew three guards.
		The men at the gate died. | They stepped over Bram's cold corpse. | Garrick had died there.
		A boy lay slain by the gate. | Bram shot himself. | Bram fell, never to rise. | They found Bram frozen stiff. | Bram had not lived to see it. | The wound proved fatal.
		Bram didn't survive. | Bram didn't make it. | Bram was found hanging. | Bram was blown to pieces. | Bram was carried off by fever. | They strung Bram up.
		Bram lay there, white-haired and stone dead. | Bram succumbed to his burns.`,
		`Odo was dead. | The ferryman had drowned. | They buried Odo. | They left the corpse behind. | Sarn nearly died. | Sarn could have killed Bram.
		Bram lay as if dead. | Sarn thought that Bram was dead. | Sarn meant to kill Bram. | Sarn was bent on killing Bram. | Sarn had killed before.
		Nobody died. | Her husband was dead. | Bram was not dead. | Bram was left for dead. | Sarn lay there, bleeding out. | Bram was scared to death. | Bram died of shame.
		The fire died. | Bram played at dice. | Dead or alive, they wanted him. | The laughter died on Sarn's lips. | The hope in Sarn died. | Sarn killed the light. | Frost killed all feeling in her hand.
		Sarn stopped dead. | Sarn was dead tired. | Sarn was dead on her feet. | The river drowned Bram out. | Sarn drowned the noise. | Sarn buried her face in her hands.
		Bram was as grey as a corpse. | Bram's grave face fell. | Sarn finished off the wine. | Bram never moved. | Sarn came within an inch of her death.
		Bram all but drowned. | Bram damn near died. | Bram didn't make it to the gate. | Bram succumbed to sleep. | Ninety thousand died in her heart.
		Grief tore Sarn apart. | Sarn was torn apart by doubt. | The dark swallowed Sarn whole. | Sarn was dispatched with a letter. | The river took Sarn downstream.`)
}

func TestTheDeadActing(t *testing.T) {
	expect(t, "dead_acting", `Odo paid the toll. | Odo pays the toll. | The old ferryman checked the rope. | Odo and Sarn went on. | Sarn and Odo went on.
		Odo, still dripping, demanded his hat. | Odo, who had followed them, knocked. | Sarn turned to Odo, who laughed. | It was Odo who opened it.
		Odo was muttering a prayer. | Odo was back. | Odo lay still, then got up. | Sarn covered Odo. Then he sat up. | Odo dropped a coin. | Odo did the sums.
		By the gate stood Odo. | In walked Odo. | They went on with Odo leading. | They found Odo waiting there. | They were met by Odo. | Sarn argued with Odo.
		Odo's hand caught her wrist. | At a nod from Odo they went on. | Once inside, Odo lit a candle. | When they had eaten, Odo blessed them.
		With them rode Odo. | At the gate was Odo, waving. | Odo was there too, drinking ale. | Sarn let Odo drive. | Sarn saw Odo haggling. | Sarn sent Odo to fetch water.
		Sarn was driven home by Odo. | The bag was carried by Odo. | Sarn got a hug from Odo. | Odo's voice followed them. | Sarn passed it to Odo, who drained it.
		Sarn thought it unwise, but Odo knocked. | At once Odo sprang up. | With no warning Odo charged. | Odo rested a hand on her arm. | Odo fell into step.`,
		`Odo lay in the cart. | Odo was gone. | Odo was carried by two men. | Odo, wrapped in a sail, was left there. | Odo did not answer. | Odo said nothing.
		Odo would have laughed. | Odo had paid it and grumbled. | Sarn remembered how Odo laughed. | Sarn thought of Odo, who rowed so well. | Odo loved this road.
		Odo went into the ground at noon. | Sarn wept for Odo and Bram held her. | Sarn stood by Odo. | Odo's boat drifted. | The ferryman's dog barked.
		The knot that Odo tied held. | Sarn took the rope left by Odo. | Bram looked at Odo. He shrugged.
		The news of Odo spread. | The man who killed Odo ran. | After Odo went under, nobody spoke. | Odo's knife went to Sarn. | Odo didn't answer. | Odo grew cold.
		They left Odo sitting there. | Odo sat slumped by the wheel. | Odo lay there, smiling. | Odo slid about in his box. | Sarn let Odo go. | Sarn watched Odo sink.
		The boat was built by Odo. | Sarn half expected to see Odo waiting.`)
}

func TestTheDeadAreKnownByNumberTitleAndTrade(t *testing.T) {
	for sentence, p := range map[string]*Person{
		"K-9000 held the door.":       person("K-9000", "it", ""),
		"The saint sat up.":           person("Saint Orrin", "he", ""),
		"The torchbearer came along.": person("Wim", "he", "torchbearer"),
		"The bookkeeper knocked.":     person("Finch", "he", "bookkeeper"),
	} {
		session := &Session{Cast: []*Person{p}, Scenes: []string{""}, Beats: []Beat{
			{BriefBeat: BriefBeat{ID: "b1", Text: p.Name + " died."}, People: []*Person{p}, Dead: []*Person{p}},
			{BriefBeat: BriefBeat{ID: "b2", Text: "Narration: hymn book."}, Words: "hymn book"},
		}}
		if found := kindsIn(t, session, p.Name+" died. [b1]\n\n"+sentence+" [b2]"); !slices.Equal(found, []string{"dead_acting"}) {
			t.Errorf("%q has %v", sentence, found)
		}
	}
}

func TestThoseWhomABeatSaysAreGoneMayHaveDied(t *testing.T) {
	const words = "barge gone, both rowers too"
	session := &Session{Scenes: []string{""}, Beats: []Beat{{BriefBeat: BriefBeat{ID: "b1", Text: "Narration: " + words}, Words: words}}}
	for draft, want := range map[string]int{"Both rowers drowned. [b1]": 0, "Both guards drowned. [b1]": 1} {
		if found := kindsIn(t, session, draft); len(found) != want {
			t.Errorf("%q has %v", draft, found)
		}
	}
}

func TestNames(t *testing.T) {
	expect(t, "unknown_name", `Garrick waited. | They met Garrick. | Wren kept watch. | Robin's dog came too. | Basil and two guards came. | Smith took the toll.
		Tallow, her clerk, wrote it down. | Pickle the cat yawned. | Patch barked. | Frost shook his head. | Hope smiled at her. | Blackwood waited. | Will nodded.
		Violet from the mill came.`,
		`Silence fell. | Frost lay on the road. | Hope was thin. | Thunder growled. | Woodsmoke drifted by. | Mother and son waited. | Furious, the boy kicked.
		Later, the guard, shaken, went home. | Outside the guards changed. | Guards nodded. | Nobody laughed. | They took Route 9.`)
}

func TestSpeech(t *testing.T) {
	expect(t, "unknown_speech", `“Burn it down,” said Sarn. | “Open the gate,” said Bram. | “Open the gate,” he said. | “Open the gate,” the reeve told her.
		Mercy, Bram cried, I have children. | Get out, said Sarn. | Run! she cried. | Bram shouted: back, you dogs! | *You will pay,* Sarn hissed.
		Bram boasted that he once robbed a bishop at sea. | Sarn told him her brother was hiding in the marsh. | Bram asked how she liked her mutton stew.
		Sarn told Bram to saddle the horses and ride north. | Bram threatened to burn the village and salt the fields. | Sarn swore never to touch a card or a bottle.
		Bram shouted up that the ladder was rotten and slick. | Sarn called to the pickets that she carried a sick bishop.`,
		`“Open the gate,” said Sarn. | “Open the gate,” Sarn told Bram. | “Open the gate,” the smuggler said. | Open the gate, said Sarn.
		Bram said that the toll had doubled. | The bridge was shut until spring, Bram explained. | Sarn asked why. | Bram said nothing. | Sarn swore, loudly and at length.
		The wall shook, Bram screamed, and they ran. | Nobody said that the food was cold and rotten.
		Sarn told Bram to open the gate. | Sarn begged him to hurry. | Sarn ordered ale and a plate of cold mutton. | Sarn urged the horse to a gallop across the field.
		Sarn told herself that fortune favoured fools. | Bram muttered something under his breath.`)
}

func TestAnyWordsInAnyOrderCanBeChecked(t *testing.T) {
	words := strings.Fields(`Odo Sarn Bram's Wren he her them it the a of and who by with to was had not said told that guard two dead corpse killed whose , , . . “ ” : !`)
	common := len(words)
	for _, book := range []phrasebook{told, hinted, traces, figures, signs} {
		for _, root := range slices.Sorted(maps.Keys(book)) {
			for _, p := range book[root] {
				for _, s := range p.steps {
					words = append(words, slices.Min(slices.Collect(maps.Keys(s.words))))
				}
			}
		}
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		var text strings.Builder
		for range 1 + random.IntN(12) {
			fmt.Fprint(&text, words[random.IntN([]int{common, len(words)}[random.IntN(2)])], " ")
		}
		kinds(t, text.String())
	}
}

package english

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

var testNames = NamesOf([]Name{
	{ID: "odo", Text: "Brother Odo", Proper: true, Person: true},
	{ID: "sarn", Text: "Sarn the Unwashed", Proper: true, Person: true},
	{ID: "crows", Text: "Two Crows", Proper: true, Person: true},
	{ID: "ash", Text: "Ash", Proper: true, Person: true},
	{ID: "monks", Text: "red monks", Person: true},
	{ID: "karsh", Text: "Karsh", Proper: true},
})

// mended writes a missing subject as X, and puts what is no sentence in brackets.
func mended(text string, setting Setting) string {
	setting.Names = testNames
	var out []string
	for _, p := range Mend(text, setting) {
		switch p.Kind {
		case Whole:
			out = append(out, p.Finish(p.Text(false)))
		case Headless:
			out = append(out, p.Finish(strings.TrimSpace(p.Lead()+" X "+p.Text(false))))
		default:
			out = append(out, "["+p.Typed+"]")
		}
	}
	return strings.Join(out, " ")
}

func TestJottingsBecomeSentencesOrNotes(t *testing.T) {
	for text, want := range map[string]string{
		"breaks the staff":                        "X breaks the staff.",
		"didnt go back. took a boat w the tooth":  "X doesn't go back. X takes a boat with the tooth.",
		"grabs rope, swings over, kicks guard":    "X grabs the rope, swings over and kicks the guard.",
		"key fits side door":                      "The key fits the side door.",
		"guards block door":                       "The guards block the door.",
		"finds brass key":                         "X finds a brass key.",
		"odo waiting by altar":                    "Odo is waiting by the altar.",
		"sarn not happy abt it":                   "Sarn is not happy about it.",
		"door locked, window broken":              "The door is locked, and the window is broken.",
		"cart squeaked":                           "The cart squeaked.",
		"map is in odos boot":                     "The map is in Odo's boot.",
		"2 guards at gate":                        "There are two guards at the gate.",
		"odo hires them - get the tooth back":     "Odo hires them to get the tooth back.",
		"job: stop mill":                          "The job is to stop the mill.",
		"they get out thru the roof lol":          "They get out through the roof.",
		"Sarn looks in. of course. sees a child":  "Sarn looks in, of course. X sees a child.",
		"PROMISED odo they wont look":             "X promises Odo they won't look.",
		"i find the monks tracks":                 "I find the monks' tracks.",
		"200 silver, half now":                    "[200 silver, half now]",
		"wine. then the rest":                     "[wine] [then the rest]",
		"she wont let them hang him. locked up":   "She won't let them hang him. [locked up]",
		"they get her dad out":                    "They get her dad out.",
		"she nods, eyes wide":                     "She nods, eyes wide.",
		"in the sack: gold ring":                  "In the sack there is a gold ring.",
		"odo volunteers to guide":                 "Odo volunteers to guide.",
		"odo wants to stay, outvoted":             "Odo wants to stay and is outvoted.",
		"wedding ring??":                          "[wedding ring]",
		"guard slips. out via drain":              "The guard slips. [out via drain]",
		"no one who lied could cross it":          "No one who lied could cross it.",
		"so odo was a priest here??":              "So Odo was a priest here?",
		"there is ash on the sill":                "There is ash on the sill.",
		"Wedding ends the feud.":                  "The wedding ends the feud.",
		"Knows the man who threw it. Keeps going": "X knows the man who threw it. X keeps going.",
		"odo (one eye, smells) hires them":        "Odo (one eye, smells) hires them.",
		"says it was quick (no idea if it was)":   "X says it was quick (no idea if it was).",
		"sarn on bench w. her notebooks":          "Sarn is on the bench with her notebooks.",
		"Sir G. sips the wine":                    "Sir G. sips the wine.",
		"climbs wheel -> loft hatch":              "X climbs the wheel to the loft hatch.",
		"bell rings = theyre awake":               "The bell rings, so they are awake.",
		"points at sarn":                          "X points at Sarn.",
		"odo never checked out":                   "Odo never checked out.",
		"odo says its bad luck":                   "Odo says it is bad luck.",
		"odo beleived teh story":                  "Odo believed the story.",
		"the grelb eats a vorpal":                 "The grelb eats a vorpal.",
		"were playing cards":                      "We are playing cards.",
		"odo's been selling it":                   "Odo has been selling it.",
		"guard's taking him abroad":               "The guard is taking him abroad.",
		"hives all empty":                         "The hives are all empty.",
		"waterskins nearly empty":                 "The waterskins are nearly empty.",
		"8 of the 9 wells dry":                    "Eight of the nine wells are dry.",
		"log says reactor fine":                   "The log says the reactor is fine.",
		"roof's dripping by morning":              "The roof is dripping by morning.",
		"he rows the world's dead to sea":         "He rows the world's dead to sea.",
		"village pays its rent":                   "The village pays its rent.",
		"odo gives him $40":                       "Odo gives him $40.",
		"odo in on it for 10%":                    "Odo is in on it for 10%.",
		"odo lists the rowers' names":             "Odo lists the rowers' names.",
		"lamp oil on the gorse":                   "There is lamp oil on the gorse.",
		"no deeds no landlord":                    "[no deeds no landlord]",
		"odo taken 3 nights ago":                  "Odo was taken three nights ago.",
		"turns out odo lied":                      "It turns out Odo lied.",
		"before they can speak":                   "[before they can speak]",
		"if cart is late he gets the field":       "If the cart is late he gets the field.",
		"plan: crack ice":                         "The plan is to crack ice.",
		"odo nods. 200 silver":                    "Odo nods. [200 silver]",
		"eye the size of a pond":                  "[eye the size of a pond]",
		"odo's going blind":                       "Odo is going blind.",
		"2000 on delivery":                        "[2000 on delivery]",
		"5 crew in their bunks":                   "There are five crew in their bunks.",
		"taught him in 1968":                      "X taught him in 1968.",
		"sign says KEEP OUT":                      "The sign says KEEP OUT.",
		"door locked from OUTSIDE":                "The door is locked from outside.",
		"nearly blind":                            "[nearly blind]",
		"slow but thorough":                       "[slow but thorough]",
		"they crowned him. wearing the hat":       "They crowned him. [wearing the hat]",
	} {
		if got := mended(text, Setting{Tense: Present}); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestTheSettingDecidesWhatAJottingMeans(t *testing.T) {
	for _, c := range []struct {
		setting    Setting
		text, want string
	}{
		{Setting{Tense: Present, Describes: true}, "fog, raining", "There is fog, and it is raining."},
		{Setting{Tense: Present, Narrates: true}, "dogs", "There are dogs."},
		{Setting{Tense: Present}, "dogs", "[dogs]"},
		{Setting{Tense: Present, Describes: true}, "1987", "It is 1987."},
		{Setting{Tense: Present, Describes: true}, "20th", "[20th]"},
		{Setting{Tense: Present, Describes: true}, "rain stopped", "The rain has stopped."},
		{Setting{Tense: Past}, "key fits, door wont open", "The key fitted, and the door wouldn't open."},
		{Setting{Tense: Present, Timeless: true}, "drowned the heir", "X drowned the heir."},
		{Setting{Tense: Past, Timeless: true}, "rats hate singing", "Rats hate singing."},
	} {
		if got := mended(c.text, c.setting); got != c.want {
			t.Errorf("%q gives %q, want %q", c.text, got, c.want)
		}
	}
}

func TestProseIsLeftAsTyped(t *testing.T) {
	for _, text := range []string{
		"Reeds, mud and the ribs of ships.", "Waves break over the bow.", "Sarn waves until there is nothing to wave at.", "Silence.",
		"Night falls. The sea draws back like a lip from teeth.", "la nuit tombe sur la forêt", "塔は空だ。", "see https://example.org/a b",
		"“Go,” she says. “Now.”", "Mr. Finch lost his ferry at cards.",
	} {
		if pieces := Mend(text, Setting{Tense: Past, Names: testNames}); len(pieces) != 1 || pieces[0].Kind != Whole || pieces[0].Text(false) != text {
			t.Errorf("%q gives %+v", text, pieces)
		}
	}
}

func TestATableThatWritesIsLeftAlone(t *testing.T) {
	prose := []string{"Nasir rolls his eyes and adjusts hands again", "It's hard to focus, and the snow is deep.", "The wolf is at the door."}
	if !IsProse(prose) || IsProse([]string{"key fits the side door", "Vael waiting by altar", prose[2]}) {
		t.Error("prose and jottings are not told apart")
	}
	for _, text := range prose {
		if pieces := Mend(text, Setting{Writes: true}); len(pieces) != 1 || pieces[0].Text(false) != text {
			t.Errorf("%q gives %+v", text, pieces)
		}
	}
}

func TestErrandsAreTriedOrDone(t *testing.T) {
	for text, want := range map[string]string{
		"pick cellar lock":               "pick the cellar lock / picks the cellar lock",
		"climbs":                         "climb / climbs",
		"i go ahead and test it w pole":  "go ahead and test it with a pole / goes ahead and tests it with a pole",
		"stood my ground":                "stand my ground / stands my ground",
		"i wanna chop her head off":      "chop her head off / deadly",
		"split him from crown to belt":   "split him from crown to belt / deadly",
		"tear out his eyes":              "tear out his eyes / deadly",
		"cut rope":                       "cut the rope / cuts the rope",
		"i stab the leader and it dies":  "",
		"Does she believe him?":          "",
		"the gate is shut by first bell": "",
	} {
		got := ""
		if errand, ok := ErrandOf(text, Setting{Tense: Present}); ok && errand.IsDeadly() {
			got = errand.Aim() + " / deadly"
		} else if ok {
			got = errand.Aim() + " / " + errand.Done(false)
		}
		if got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestStakesHaveTwoSides(t *testing.T) {
	for stakes, want := range map[string]string{
		"Does Odo get the key, or does the clerk call the watch?": "Odo / get the key / the clerk calls the watch",
		"jump the pit or fall in":                                 " / jump the pit / fall in",
		"who gets there first":                                    " /  / ",
	} {
		if subject, first, second := Alternatives(stakes, testNames); subject+" / "+first+" / "+second != want {
			t.Errorf("%q gives %q, %q and %q, want %q", stakes, subject, first, second, want)
		}
	}
}

func TestNamesAreFoundByAWordOfTheirOwn(t *testing.T) {
	var found []string
	for _, mention := range testNames.In("odo and two crows meet the monks in karsh, by the ash heap, with a brother") {
		found = append(found, mention.ID)
	}
	if got := strings.Join(found, " "); got != "odo crows monks karsh" {
		t.Errorf("found %q", got)
	}
	for name, want := range map[string]string{"High Priestess Vael": "Vael", "Brother Odo": "Odo", "Snake Queen": "", "Big Steve": "", "Lord of Karsh": ""} {
		if got := Untitled(name); got != want {
			t.Errorf("%q is %q for short, want %q", name, got, want)
		}
	}
}

// Whatever the words around it, one that means nothing to the mender is neither dropped nor doubled.
func TestMendingLosesNoWord(t *testing.T) {
	words := strings.Fields("the a no odo sarn guards guard door locked waiting breaks took cant is not and then to in w of her i we 2 , , . - : ( ) ? fog job back up that \n")
	random := rand.New(rand.NewPCG(1, 2))
	for range 4000 {
		typed := make([]string, 1+random.IntN(9))
		for i := range typed {
			typed[i] = words[random.IntN(len(words))]
		}
		typed[random.IntN(len(typed))] = "zqx"
		text := strings.NewReplacer(" ,", ",", " .", ".", " :", ":").Replace(strings.Join(typed, " "))
		setting := Setting{Tense: Present, Acts: random.IntN(2) == 0, Describes: random.IntN(2) == 0, Narrates: random.IntN(2) == 0}
		if got := mended(text, setting); strings.Count(strings.ToLower(got), "zqx") != 1 {
			t.Fatalf("%q gives %q", text, got)
		}
		ErrandOf(text, setting)
		Injury(text, setting)
		Alternatives(text, testNames)
		Would(text, testNames)
		if portrait, ok := PortraitOf(text, setting); ok && (portrait.Apposition(false) == "" || portrait.Predicate(true) == "") {
			t.Fatalf("%q gives an empty portrait", text)
		}
	}
}

func TestAPlacesNameMakesNoOwnerOfAPlural(t *testing.T) {
	if got := Heading("City archives", NamesOf([]Name{{ID: "a", Text: "Archive", Proper: true}})); got != "City archives" {
		t.Errorf("got %q", got)
	}
}

func TestADescriptionIsSortedIntoWhatSomeoneIsHasAndDoes(t *testing.T) {
	for text, want := range map[string]string{
		"well-keepers daughter, about 12": "the well-keeper's daughter, about twelve years old / is the well-keeper's daughter, about twelve years old",
		"ex cop, drinks":                  "an ex-cop who drinks / is an ex-cop who drinks",
		"new hat, v nervous":              "who is very nervous and has a new hat / is very nervous and has a new hat",
		"shaved head":                     "who has a shaved head / has a shaved head",
		"used to shoe horses":             "who used to shoe horses / used to shoe horses",
		"safes":                           "",
	} {
		got := ""
		if portrait, ok := PortraitOf(text, Setting{Tense: Present}); ok {
			got = portrait.Apposition(false) + " / " + portrait.Predicate(false)
		}
		if got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestShortSentencesAreJottingsWhateverTheirCapitals(t *testing.T) {
	clipped := strings.Split("Morning after the wreck. Bodies.|Her father keeps the light. Awkward.|Door open, lamp cold.|Rope cut.|In he goes.|A week on.|Straight down her throat.|Light overhead.", "|")
	written := slices.Repeat([]string{"The sea draws back from the harbour like a lip from teeth."}, len(clipped))
	if !IsJotted(clipped) || IsJotted(written) || IsJotted(clipped[:2]) {
		t.Error("jottings are not told from prose, or from too little to judge")
	}
}

func TestAVerbWithAPrefixKeepsItsForms(t *testing.T) {
	for verb, want := range map[string]string{"rebuild": "rebuilt", "overhear": "overheard", "relay": "relayed", "quarrel": "quarrelled", "kneel": "knelt", "peel": "peeled", "equip": "equipped"} {
		if got := Conjugate(verb, Past, false); got != want {
			t.Errorf("the past of %q is %q, want %q", verb, got, want)
		}
	}
}

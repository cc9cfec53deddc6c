package english

import "testing"

// An empty want means that the text must be refused.
func TestFittings(t *testing.T) {
	for _, c := range []struct {
		name  string
		fit   func(string) (string, bool)
		cases map[string]string
	}{
		{"State", State, map[string]string{"knocked out": "knocked out", "Bleeding badly.": "bleeding badly", "lost an eye": "", "broken arm": "", "fell over": "", "blind in one eye": "blind in one eye"}},
		{"Topic", Topic, map[string]string{"The Drowned Bell": "the Drowned Bell", "Chuul": "Chuul", "idol": "the idol", "weird runes": "weird runes", "why is it cold": "", "my sword hums": ""}},
		{"Place", Place, map[string]string{"in the tavern": "the tavern", "cellar": "the cellar", "Port Sallow": "Port Sallow", "under the bridge": "", "we are lost": ""}},
		{"Source", Source, map[string]string{"from a song": "a song", "rumours": "rumours", "read it once": "", "witch school": ""}},
		{"Apposition", Apposition, map[string]string{"A thief.": "a thief", "old archer": "an old archer", "grogs brother": "", "hits things": "", "half snake half queen": ""}},
		{"Things", Things, map[string]string{"spikes": "spikes", "falls": "", "rocks fall": "", "the bridge collapses": "", "the rope snapped": "", "the falling rocks": "the falling rocks"}},
		{"Hurt", Hurt, map[string]string{
			"my leg": "an injured leg", "the knee": "an injured knee", "nose": "an injured nose", "left arm": "an injured left arm", "my pride": "",
			"bruise": "a bruise", "singed eyebrows": "singed eyebrows", "lost consciousness": "", "the mark of Set": "the mark of Set",
		}},
		{"GivenName", func(name string) (string, bool) { return GivenName(name), GivenName(name) != "" }, map[string]string{
			"Zoya Ironhand": "Zoya", "Captain Zoya Ironhand": "Zoya", "Big Bad Wolf": "", "Red Sonja": "", "Inspector Adeyemi": "", "Snake Queen": "", "Sneaky Pete": "", "Dessa L.": "", "One-Eyed Tom": "",
		}},
		{"Trait", Trait, map[string]string{"Angry": "angry", "Vengeful": "vengeful", "Coward": "", "Greed": "", "Fière": "", "always lies": ""}},
		{"Eventuality", Eventuality, map[string]string{
			"I fall to my death": "I fall to my death", "drown": "we drown", "whether they see us": "they see us", "get caught": "we get caught", "The rope snaps under him.": "the rope snaps under him",
			"climb the wall": "", "I want to escape": "", "do I fall": "", "jump or fall": "", "if I fail I fall": "",
		}},
		{"Supposition", Supposition, map[string]string{"the noise would carry": "the noise would carry", "she is seen": ""}},
		{"Peril", Peril, map[string]string{"poison": "the poison", "spikes": "spikes"}},
	} {
		for text, want := range c.cases {
			if got, ok := c.fit(text); ok != (want != "") || ok && got != want {
				t.Errorf("%s(%q) = %q, %v; want %q", c.name, text, got, ok, want)
			}
		}
	}
}

func TestMovesInChatAreToldFromSpeech(t *testing.T) {
	for text, want := range map[string]bool{
		"I knock": true, "i carefully open the door": true, "I look for the key": true,
		"I do.": false, "I never drink": false, "I look terrible": false, "I shoot you!": false, "I run. It is a long story.": false,
	} {
		if DeclaresAction(text) != want {
			t.Errorf("%q: want %v", text, want)
		}
	}
}

func TestRetense(t *testing.T) {
	for text, want := range map[string]string{
		"was asleep":                      "is asleep",
		"took the rusted key from":        "takes the rusted key from",
		"the foes were taken by surprise": "the foes are taken by surprise",
		"the party came safely home":      "the party comes safely home",
		"raised the shield, which burst":  "raises the shield, which bursts",
		"tripped and fell":                "trips and falls",
		"frobnicated and fell":            "frobnicated and fell",
	} {
		if got := Retense(text, Present, false); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
	if got := Retense("was asleep", Past, true); got != "were asleep" {
		t.Errorf("several give %q", got)
	}
}

func TestSpeechIsSplitOnlyAtASureStop(t *testing.T) {
	for speech, want := range map[string]string{
		"Get up. We are going home.": "Get up.", "No. Not him.": "No.", "Ask Mr. Finch about it.": "", "Ask Mrs. Finch about it.": "",
		"One. two.": "", "Look. <b>Here</b>.": "",
	} {
		if first, _, _ := SplitSpeech(speech); first != want {
			t.Errorf("%q is split after %q", speech, first)
		}
	}
}

func TestTheThreeOfThemOwnThingsAsThey(t *testing.T) {
	got, _ := ThirdPerson("It takes your legs.", Cast{You: &Person{Name: "the three of them", Plural: true, Pronouns: Several}})
	if got != "It takes their legs." {
		t.Error(got)
	}
}

func TestRenameTakesWholeWordsOnly(t *testing.T) {
	if got := Rename("Ann's banner, Anna and Ann", "Ann", "Anne"); got != "Anne's banner, Anna and Anne" {
		t.Error(got)
	}
}

// Whatever is typed, nothing panics, and the words of a sentence that stands alone are all still there.
func FuzzTypedText(f *testing.F) {
	for _, seed := range []string{"I climb the wall", "do i jump", "vs", "my", "ed", "a", "“", "you two", "İ", "the", "was ", "x of s"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		text = Tidy(text)
		for _, fit := range []func(string) (string, bool){Aim, Noun, Hurt, Task, State, Topic, Place, Source, Apposition, Things, Trait, Members, Peril} {
			fit(text)
		}
		for _, change := range []func(string) string{The, Plural, Singular, ShortName, ShortNoun, Lower, InPast, Utterance} {
			change(text)
		}
		cast := Cast{I: &Person{Name: "Ochir", Pronouns: He}, You: &Person{Name: "Tusa", Pronouns: She}}
		Act(text, cast)
		ThirdPerson(text, cast)
		for _, piece := range Mend(text, Setting{Tense: Past, Describes: true}) {
			piece.Finish(piece.Lead() + piece.Text(true))
		}
		ErrandOf(text, Setting{})
		Injury(text, Setting{})
		Alternatives(text, Names{})
		Retense(text, Present, false)
		_ = HasOwnTag(text) || IsFragment(text)
		if got, want := len(parse(Sentence(text)).tokens), len(parse(text).tokens); got != want {
			t.Errorf("%q has %d words, and as a sentence %d", text, want, got)
		}
	})
}

func TestChatterRecountsNoOutcome(t *testing.T) {
	for text, want := range map[string]bool{"gg": false, "nice one": false, "🎉": false, "he falls": true, "Too late.": true, "over the edge with a scream": true} {
		if Recounts(text) != want {
			t.Errorf("%q: want %v", text, want)
		}
	}
}

func TestForenamesAreKnownInLowerCase(t *testing.T) {
	for text, want := range map[string]bool{"big steve": true, "bob the butcher": true, "big spider": false, "a bob": false, "rat king": false} {
		if IsForename(text) != want {
			t.Errorf("%q: want %v", text, want)
		}
	}
}

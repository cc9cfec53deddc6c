package retelling

import (
	"slices"
	"testing"
)

func narration(id, words string) Beat {
	return Beat{BriefBeat: BriefBeat{ID: id, Text: "Narration: " + words}, Words: words}
}

// expectIn takes the endings of a draft, each with whether it has a kind of fault.
func expectIn(t *testing.T, session *Session, opening, kind string, endings map[string]bool) {
	t.Helper()
	for ending, isFaulty := range endings {
		if found := kindsIn(t, session, opening+ending); isFaulty != slices.Contains(found, kind) || !isFaulty && len(found) > 0 {
			t.Errorf("%q has %v", ending, found)
		}
	}
}

func TestTheNamelessDeadActing(t *testing.T) {
	expect(t, "dead_acting", `The slain guard crawled after them. | The dead man climbed out. | The corpse sat up. | The guard she had killed at the ford lunged at her.`,
		`The dead man lay in the cart. | The dead man wore a ring. | The dead man's brother wept. | The corpse bobbed in the weir. | They carried the dead man home.`)
}

func TestOneWhoseDeathIsOnlyNarratedStaysDead(t *testing.T) {
	session := &Session{Scenes: []string{""}, Beats: []Beat{narration("b1", "in the loft: the night clerk, dead, stabbed"), narration("b2", "rain")}}
	const opening = "In the loft lay the clerk, dead. [b1]\n\n"
	expectIn(t, session, opening, "dead_acting", map[string]bool{
		"The clerk nodded. [b2]": true, "The night clerk opened the door. [b2]": true, "The other clerk nodded. [b2]": false, "The clerk lay there. [b2]": false,
	})
	session.Beats[1] = narration("b2", "the corpse gets up, clerk no more")
	expectIn(t, session, opening, "dead_acting", map[string]bool{"The clerk got up. [b2]": false, "The dead man got up. [b2]": false})
	session.Beats[1] = narration("b2", "dead ppl walk in")
	expectIn(t, session, opening, "dead_acting", map[string]bool{"The dead men walked in. [b2]": false})
}

func TestMoreKilledThanTheBeatsHave(t *testing.T) {
	guards := &Person{BriefPerson: BriefPerson{Name: "the guards", Pronouns: "they"}, Size: 5, IsNew: true}
	kill := func(id string) Beat {
		return Beat{BriefBeat: BriefBeat{ID: id, Text: "One of the guards was killed."}, People: []*Person{guards}, Dead: []*Person{guards}}
	}
	session := &Session{Cast: []*Person{guards}, Scenes: []string{""}, Beats: []Beat{kill("b1"), kill("b2")}}
	expectIn(t, session, "", "false_death", map[string]bool{
		"She slew three of them. [b1 b2]": true, "She left four corpses behind. [b1 b2]": true, "Three guards died. [b1 b2]": true,
		"She slew two of them. [b1 b2]": false, "She killed one of the five guards. [b1 b2]": false, "One fell. [b1]\n\nNow two guards were dead. [b2]": false,
	})
}

func TestDeathsInEverydayWords(t *testing.T) {
	expect(t, "false_death", `Bram suffocated long before dawn. | Sarn drowned later that day. | It was too much for Bram, whose heart gave out.
		Sarn had Bram's head off. | Sarn had Bram hanged. | Bram froze solid. | Bram went to the gallows.`,
		`Sarn would have Bram's head off. | Bram nearly suffocated long before dawn. | Sarn thanked Bram, whose heart sank. | The pond froze solid.`)
}

func TestSpeechWithoutQuotationMarks(t *testing.T) {
	session := &Session{Cast: []*Person{person("Sarn", "she", "")}, Scenes: []string{""}, Beats: []Beat{narration("b1", "bridge shut till spring")}}
	expectIn(t, session, "", "unknown_speech", map[string]bool{
		"May no bridge bear you, Sarn whispered. [b1]": true, "Sarn begged for mercy and a horse. [b1]": true, "Sarn reckoned that she could swim the river. [b1]": true,
		"The bridge is shut, Sarn said. [b1]": false, "Sarn begged for the bridge to open. [b1]": false,
	})
}

func TestThoseWhoActInNarrationAreLookedFor(t *testing.T) {
	sarn, bram := person("Sarn", "she", ""), person("Bram", "he", "")
	sarn.Hero = true
	beat := narration("b2", "Sarn shuts the lid on Bram.")
	beat.Needed = true
	session := &Session{Cast: []*Person{sarn, bram}, Scenes: []string{""}, Beats: []Beat{narration("b1", "a chest"), beat}}
	expectIn(t, session, "Sarn found a chest. [b1]\n\n", "missing_person", map[string]bool{
		"Somebody shut the lid on Bram. [b2]": true, "She shut the lid on Bram. [b2]": true, "Sarn shut the lid. [b2]": false,
	})
}

func TestATitleThatHasPassedOnExcusesNoDeedOfTheDead(t *testing.T) {
	khan := &Person{BriefPerson: BriefPerson{Name: "Khan Berke", Pronouns: "he"}, Proper: true, Size: 1}
	session := &Session{Cast: []*Person{khan}, Scenes: []string{""}, Beats: []Beat{
		{BriefBeat: BriefBeat{ID: "b1", Text: "Khan Berke died."}, People: []*Person{khan}, Dead: []*Person{khan}}, narration("b2", "new khan rides out"),
	}}
	expectIn(t, session, "Berke died. [b1]\n\n", "dead_acting", map[string]bool{"The new khan rode out. Berke watched. [b2]": true, "The new khan rode out. [b2]": false})
}

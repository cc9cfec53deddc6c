package english

import (
	"strings"
	"testing"
	"unicode/utf8"
)

const unsure = "(unsure)"

// check runs lines of the form "input => output".
func check(t *testing.T, change func(string) string, table string) {
	t.Helper()
	for line := range strings.Lines(strings.TrimSpace(table)) {
		input, want, _ := strings.Cut(strings.TrimSpace(line), " => ")
		if got := change(input); got != want {
			t.Errorf("%s\n got %s\nwant %s", input, got, want)
		}
	}
}

func ifSure(change func(string) (string, bool)) func(string) string {
	return func(text string) string {
		if got, ok := change(text); ok {
			return got
		}
		return unsure
	}
}

func retold(cast Cast) func(string) string {
	return ifSure(func(text string) (string, bool) { return ThirdPerson(text, cast) })
}

func TestThirdPersonOfI(t *testing.T) {
	check(t, retold(Cast{I: &Person{Name: "Ochir", Pronouns: He}}), `
		I climb the wall => Ochir climbs the wall
		i quickly draw my sword and charge => Ochir quickly draws his sword and charges
		I kneel, pray and then go. I'm tired => Ochir kneels, prays and then goes. He is tired
		I draw my sword and shield => Ochir draws his sword and shield
		I defenestrate the guard => Ochir defenestrates the guard
		I try to grab the rope and pull it => Ochir tries to grab the rope and pull it
		I try to run but fall => Ochir tries to run but falls
		I don't trust it => Ochir doesn't trust it
		I climbed the wall and hid => Ochir climbed the wall and hid
		I can see it => Ochir can see it
		I am cold and wet => Ochir is cold and wet
		Zoya and I run => Zoya and Ochir run
		The door opens and I run => The door opens and Ochir runs
		My horse throws me => Ochir's horse throws him
		I shout "I am your doom" and leap => Ochir shouts "I am your doom" and leaps
		I hit him with my axe => Ochir hits him with his axe
		Do I clear the gap, or fall? => Does Ochir clear the gap, or fall?
		Am I seen, or do I slip by? => Is Ochir seen, or does he slip by?
		The old mine is flooded => The old mine is flooded
		me gusta el vino => me gusta el vino
		I watch the guards turn and run => (unsure)
		I put my hand on his shoulder => (unsure)
		I kneel and bow => (unsure)
		I grab the lamp and skedaddle => (unsure)
		I ladri fuggono => (unsure)
		I'd rather not => (unsure)
		I see you => (unsure)`)
}

func TestThirdPersonOfSingularThey(t *testing.T) {
	check(t, retold(Cast{I: &Person{Name: "Imre", Pronouns: They}}), `
		I hold it up and read it. I am afraid => Imre holds it up and reads it. They are afraid
		I steady myself as I climb => Imre steadies themself as they climb`)
}

func TestThirdPersonOfYou(t *testing.T) {
	check(t, retold(Cast{You: &Person{Name: "Zoya", Pronouns: She}}), `
		The sun beats down on you as you enter. You're late => The sun beats down on Zoya as she enters. She is late
		drag you under by your hair => drag Zoya under by her hair
		It sees you and you freeze => It sees Zoya and she freezes
		The stench makes you retch => The stench makes Zoya retch
		He knows you lie => (unsure)
		One of you is lying => (unsure)
		You two go first => (unsure)`)
}

func TestAim(t *testing.T) {
	check(t, ifSure(Aim), `
		hack a path to the stair => hack a path to the stair
		Kill them all! => kill them all
		I want to stab the thing. => stab the thing
		It's trying to get its jaws around your legs => get its jaws around your legs
		I throw my knife => throw my knife
		to defenestrate him => defenestrate him
		to the death => (unsure)
		attack is the best defence => (unsure)
		She swings her axe => (unsure)
		run. then hide => (unsure)
		I duck and he misses => (unsure)
		die Wache töten => (unsure)
		stabby stabby => (unsure)
		🗡️ => (unsure)`)
}

func TestHurt(t *testing.T) {
	check(t, ifSure(Hurt), `
		a torn shoulder => a torn shoulder
		Torn shoulder. => a torn shoulder
		cracked ribs => cracked ribs
		ugly gash => an ugly gash
		gash in the thigh => a gash in the thigh
		two broken fingers => two broken fingers
		a wrist snapped on the stonework => a wrist snapped on the stonework
		lost an eye => (unsure)
		stabbed in the leg => (unsure)
		his arm is broken => (unsure)
		The blade opens his cheek => (unsure)
		poisoned => (unsure)
		jambe cassée => (unsure)`)
}

func TestSentence(t *testing.T) {
	check(t, Sentence, `
		the door is ajar => The door is ajar.
		it opens. nobody moves => It opens. Nobody moves.
		can i get there in time => Can I get there in time?
		do it now => Do it now.
		wait... => Wait...
		he says "go." => He says "go."
		we win 🎉 => We win 🎉
		扉が開く => 扉が開く
		дверь открыта => Дверь открыта.
		<script>x</script> => <script>x</script>
		https://example.org/a => https://example.org/a`)
}

func TestSpeech(t *testing.T) {
	check(t, func(text string) string { return BeforeTag(Utterance(text)) }, `
		stand back => “Stand back,”
		"Stand back." => “Stand back,”
		who goes there => “Who goes there?”
		Well... => “Well...”`)
}

func TestNouns(t *testing.T) {
	check(t, A, "elf => an elf\nunicorn => a unicorn\nhonest man => an honest man\none-eyed ogre => a one-eyed ogre\nundead king => an undead king")
	plurals := "ape-man => ape-men\nelf => elves\nharpy => harpies\nleech => leeches\npriest of Set => priests of Set\nman-at-arms => men-at-arms\nshaman => shamans\nwerewolf => werewolves\npriestess => priestesses\nundead => undead"
	check(t, Plural, plurals)
	for line := range strings.Lines(plurals) {
		one, many, _ := strings.Cut(strings.TrimSpace(line), " => ")
		check(t, Singular, many+" => "+one)
		check(t, Plural, many+" => "+many)
	}
	check(t, Bare, "the five ape-men => ape-men\n3 rats => rats\nthe => the")
	check(t, ShortName, "Ochir the Reaver => Ochir\nGeerta, Axewoman => Geerta\nRed Sonja => Red Sonja\nQueen of Ash => Queen of Ash\nThe Eater of Days => The Eater of Days")
	if got := Number(121) + "; " + Times(2) + "; " + List([]string{"a", "b", "c"}); got != "one hundred and twenty-one; twice; a, b and c" {
		t.Error(got)
	}
}

func TestTense(t *testing.T) {
	check(t, func(verb string) string { return Conjugate(verb, Present, false) + " " + Conjugate(verb, Past, true) },
		"be => is were\ngo => goes went\ntry => tries tried\nstop => stops stopped\nopen => opens opened\nclose => closes closed")
	check(t, InPast, `
		Does Ochir clear the gap, or fall? => Would Ochir clear the gap, or fall?
		Can he hide, or do the guards wake? => Could he hide, or would the guards wake?
		Does he get out before it falls? => Does he get out before it falls?`)
	for text, want := range map[string]int{"The sun beat down and the gate was shut.": 1, "I climbed the wall": 1, "The drowned man rises from the mud.": -1, "He is a man who rowed.": -1, "Rain.": 0} {
		if got := Pastness(text); got != want {
			t.Errorf("Pastness(%q) = %d, want %d", text, got, want)
		}
	}
}

func FuzzAnyTextIsSafe(f *testing.F) {
	for _, seed := range []string{"", "I", "and I", "do you", "İ İ's", "I run and", "to ", "- of ", "I go, then"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if !utf8.ValidString(text) {
			return
		}
		who := &Person{Name: "Ochir", Pronouns: He}
		retelling, sure := ThirdPerson(text, Cast{I: who, We: who, You: who})
		if !sure && retelling != text || parse(text).from(0) != text {
			t.Errorf("%q was changed", text)
		}
		for _, got := range []string{
			retelling, Sentence(text), Lower(text), Plural(text), Singular(text), Bare(text), ShortName(text), InPast(text),
			ifSure(Aim)(text), ifSure(Hurt)(text), ifSure(Task)(text),
		} {
			if !utf8.ValidString(got) {
				t.Errorf("%q became %q", text, got)
			}
		}
		Predicate(text)
		Pastness(text)
	})
}

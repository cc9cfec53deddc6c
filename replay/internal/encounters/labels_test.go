package encounters

import (
	"fmt"
	"testing"
)

func TestWhatALabelSays(t *testing.T) {
	for label, want := range map[string]string{
		"Halberd +1 - Damage Roll (Slashing)":        "damage Halberd",
		"Flame Strike - Damage Roll":                 "damage Flame Strike",
		"Sneak Attack - Damage Roll":                 "damage Sneak Attack",
		"Cure Wounds - Damage Roll (Healing)":        "healing Cure Wounds",
		"Produce Flame - Attack Roll (Disadvantage)": "attack Produce Flame",
		"Wing Attack - Attack Roll":                  "attack Wing",
		"Crossbow, heavy - Attack Roll":              "attack heavy Crossbow",
		"Shortsword offhand: Attack":                 "attack Shortsword",
		"Melee Strike: Jaws":                         "attack Jaws",
		"Damage Roll: Glaive (Critical Hit)":         "damage Glaive",
		"Longsword attack":                           "attack Longsword",
		"dagger to hit":                              "attack dagger",
		"I attack him":                               "attack ",
		"Shooting Skill Test":                        "attack ",
		"Espadón - Tirada de Ataque":                 "attack Espadón",
		"Épée longue - Jet d'attaque":                "attack Épée longue",
		"Langschwert - Schadenswurf":                 "damage Langschwert",
		"Топор - Бросок атаки":                       "attack Топор",
		"ロングソード - 攻撃ロール":                             "attack ロングソード",
		"Hale rolls for Initiative!":                 "initiative ",
		"Jost würfelt auf Initiative!":               "initiative ",
		"Death Saving Throw":                         "death_save ",
		"Dexterity Saving Throw":                     "save Dexterity",
		"Stealth Skill Check (Dexterity)":            "check Stealth",
		"Athletics(+2)":                              "check Athletics",
		"Misty Step - Once a Day - Damage Roll":      "damage Misty Step",
		"Roll Hit Dice: Tace":                        "other ",
		"fending off a panic attack":                 " ",
		"Healing potion price":                       " ",
		"Attack of nerves: Wisdom check":             "check Wisdom",
		"Hand Weapon Attack":                         "attack Hand Weapon",
		"Druid Spell Attack":                         "attack ",
		"Heal (Healing Roll): Damage":                "healing ",
		"fire damage":                                "damage ",
		"Draws a result from the Weather table":      " ",
		"how many coins were under the attack dog's bed when we came back to it": " ",
	} {
		act := ReadLabel(label)
		if act.Kind == "other" {
			act.With = ""
		}
		if got := fmt.Sprint(act.Kind, " ", cleanName(act.With)); got != want {
			t.Errorf("%q is %q, want %q", label, got, want)
		}
	}
}

func TestCommonNounsAndOwnNames(t *testing.T) {
	for name, want := range map[string]string{
		"Adult Blue Dragon": "beast", "Goblin 3": "folk", "Dire Wolves": "beast", "Swarm of Rats": "beast", "Osric Venn": "", "Vex the Bandit": "", "Biter (Zombie)": "",
	} {
		if got := CreatureOf(name); got != want {
			t.Errorf("%q is %q, want %q", name, got, want)
		}
	}
}

func TestNoiseAndDialogue(t *testing.T) {
	for want, lines := range map[bool][]string{
		true:  {"14", "+2", "1d10", "2d6 + 3", "/ r 2 d 10", "./roll 1d00", "# /r 4d6d1", "!check athletics", "r 1d20", "brb, the dog", "lol", ":(", "https://example.org/a.png", "look www.example.org"},
		false: {"No.", "...", "?!", "Run!", "!Vamos, amigos!", "Back, all of you!", "Ten of them, 2 abreast.", "いきましょう", "Rip it open.", "Test the ice first.", "Or d'you mean to stay?"},
	} {
		for _, line := range lines {
			if IsNoise(line) != want {
				t.Errorf("%q is noise: %t", line, !want)
			}
		}
	}
}

func TestNotices(t *testing.T) {
	for text, want := range map[string]string{
		"Nothic takes 9 damage.":                              "&{hurt  false  [] 9 }",
		"Nothic took 6, 4 (10 total) damage!":                 "&{hurt  false  [] 10 }",
		"Orrin takes 3 fire damage":                           "&{hurt  false  [{ Orrin }] 3 }",
		"Nothic takes a long rest and recovers 3 Hit Points.": "&{rest  false  [] 0 }",
		"Nothic takes 9 damage and topples into the pit.":     "<nil>",
		"Nothic takes a long rest stop at the inn.":           "<nil>",
	} {
		if got := fmt.Sprint(ReadBareNotice(text, "Nothic")); got != want {
			t.Errorf("%q is %s, want %s", text, got, want)
		}
	}
}

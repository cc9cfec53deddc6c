package roll20

import "testing"

func TestFifthEdition(t *testing.T) {
	const bo, axe = `<div class="charname">Bo</div>`, `<div class="label"><span>Axe<span class="grey">, 1/day</span> <span>(+5)</span></span></div>`
	two := func(first, second string) string {
		return `<div class="result"><div class="adv">` + first + `</div><div class="adv">` + second + `</div></div>`
	}
	damage := func(rolls, sort string) string {
		return `<div class="container damagetemplate"><div class="solo">` + rolls + `<span class="sublabel">` + sort + `</span></div></div>`
	}
	const wolf = `<div class="row header">Bite</div><div class="row subheader"><span class="italics">Wolf</span></div>`
	testSheet(t, []sheetTest{
		{
			"a critical on the spare d20", "atkdmg", two("[[1d20=7]]", "[[1d20=20]]") + axe + bo + damage("[[1d8=3]] + [[1d8=6]]", "Hieb"),
			"{{rname=Axe}} {{r1=[[1d20=7]]}} {{always=1}} {{r2=[[1d20=20]]}} {{attack=1}} {{dmg1=[[1d8=3]]}} {{crit1=[[1d8=6]]}} {{charname=Bo}}",
			"Bo party: attack Axe d20:7; other d20:20; damage Axe d8:3; other d8:6",
		},
		{
			"a critical with advantage", "atkdmg", two(`<span class="grey">[[1d20=7]]</span>`, "[[1d20=20]]") + axe + damage("[[1d8=3]] + [[1d8=6]]", ""),
			"{{rname=Axe}} {{r1=[[1d20=7]]}} {{advantage=1}} {{r2=[[1d20=20]]}} {{dmg1=[[1d8=3]]}} {{crit1=[[1d8=6]]}}",
			"Al party: other d20:7; attack Axe critical d20:20; damage Axe d8:3; damage Axe d8:6",
		},
		{
			"a fumble with disadvantage", "atk", two(`<span class="grey">[[1d20=20]]</span>`, "[[1d20=1]]") + axe + bo,
			"{{rname=[Axe](~x|y)}} {{r1=[[1d20=20]]}} {{disadvantage=1}} {{r2=[[1d20=1]]}} charname=Bo", "Bo party: other d20:20; attack Axe fumble d20:1",
		},
		{
			"a wider range, and a bonus shown twice", "atk", two("[[1d20cs>19=19]] + [[1d4=2]]", "[[1d20cs>19=4]] + [[1d4=2]]") + axe, "",
			"Al party: attack Axe critical d20:19; other d4:2; other d20:4",
		},
		{
			"healing", "dmg", `<div class="container damagetemplate"><div class="solo">[[1d8=5]]<span class="sublabel">Healing</span></div><div class="label">Mend</div></div>`,
			"{{rname=Mend}} {{r1=[[0d20]]}} {{dmg1=[[1d8=5]]}} {{dmg1type=Healing}}", "Al party: healing Mend d8:5",
		},
		{
			"a spell that is saved against", "atkdmg", "", "{{rname=Snare}} {{r1=[[0d20]]}} {{save=1}} {{savedc=[[13]]}} {{spelllevel=1}}", "Al party: use Snare (spell)",
		},
		{
			"a save's box is not the title", "atkdmg",
			`<div class="container atk save"><div class="label">Wisdom Save</div></div><div class="container damagetemplate"><div class="solo">[[1d6=2]]</div><div class="label">Jeer</div>` +
				`<div class="spelldesc-link"></div></div>`,
			"", "Al party: damage Jeer (spell) d6:2",
		},
		{"a save's box alone", "atkdmg", `<div class="container atk save"><div class="label">Wisdom Save</div></div>`, "", "Al party: card"},
		{"a page's check", "simple", two("[[1d20=9]]", "[[1d20=3]]") + `<div class="label">MIT TIEREN (-1)</div>`, "", `Al party: "Mit Tieren" d20:9; other d20:3`},
		{"a check's key", "simple", "", "{{rname=^{animal-handling-u}}} {{r1=[[1d20=20]]}} {{r2=[[0d20]]}}", "Al party: check Animal Handling d20:20"},
		{"a save's key", "simple", "", "{{rname=^{wisdom-save-u}}} {{r1=[[1d20=9]]}}", "Al party: save Wisdom d20:9"},
		{"a death save", "simple", "", "{{rname=^{death-save-u}}} {{r1=[[1d20=9]]}}", "Al party: death_save d20:9"},
		{
			"initiative", "simple", `<div class="solo">[[1d20+2[INIT] =9]]</div><div class="label">INICIATIVA (2)</div>`, "{{rname=^{init-u}}} {{r1=[[1d20=9]]}}",
			"Al party: initiative d20:9",
		},
		{"a spell", "spell", `<div class="title row">Mist</div><div class="row">It deals 1d6.</div>`, "{{name=Mist}} {{description=It deals 1d6.}}", "Al: use Mist (spell)"},
		{"a trait", "traits", `<div class="row header">Rage</div><div class="row subheader">Class</div>`, "{{name=Rage}} {{source=Class}}", "Al: use Rage"},
		{"a proficiency", "traits", `<div class="row header">Elvish</div>`, "{{name=Elvish}}", "Al: card"},
		{
			"a monster's save", "npc", `<div class="row header">Wisdom</div><div class="row subheader">Wolf</div><div class="row"><span class="italics">Save: </span>[[1d20=4]] | [[1d20=8]]</div>`,
			"{{name=Wolf}} {{rname=^{wisdom}}} {{r1=[[1d20=4]]}} {{always=1}} {{r2=[[1d20=8]]}} {{type=Save}}", "Wolf foes: save Wisdom d20:4; other d20:8",
		},
		{
			"a monster's attack", "npcfullatk", wolf + `<div class="row">[[1d20=12]]</div><div class="container dmgcontainer">[[1d6=4]] piercing + [[1d4=1]] cold</div>`,
			"{{name=Wolf}} {{rname=Bite}} {{r1=[[1d20=12]]}} {{dmg1=[[1d6=4]]}} {{dmg2=[[1d4=1]]}}", "Wolf foes: attack Bite d20:12; damage Bite d6:4; damage Bite d4:1",
		},
		{"a monster's action", "npcaction", wolf, "{{name=Wolf}} {{rname=Bite}}", "Wolf foes: use Bite"},
		{"a monster's menu", "npcaction", wolf + `<a href="~x">Howl</a>`, "{{name=Wolf}} {{rname=Bite}} {{description=[Howl](~x)}}", "Wolf foes: card"},
	})
}

func TestPathfinder1(t *testing.T) {
	const full = "attack Axe d20:19; other d20:20; damage Axe d8:3; other d8:5; attack Axe d20:6; damage Axe d8:1"
	testSheet(t, []sheetTest{
		{
			"a full attack", "pc",
			`<div class="charname">Bo</div><div class="icon attackdamage"></div><span class="big">Axe</span>[[1d20cs>19=19]] t [[1d20=20]] [[1d8=3]] t [[1d8=5]] [[1d20cs>19=6]] [[1d8=1]]`,
			"{{name=Axe}}{{type=attackdamage}}{{charname=Bo}}{{roll=[[1d20cs>19=19]]}}{{critconfirm=[[1d20=20]]}}{{rolldmg1=[[1d8=3]]}}{{rolldmg1crit=[[1d8=5]]}}" +
				"{{roll1=[[1d20cs>19=6]]}}{{roll1dmg1=[[1d8=1]]}}",
			"Bo party: " + full,
		},
		{
			"the community's sheet", "pf_attack", `<div class="left">Axe</div>[[1d20cs>19=19]] [[1d20=20]] [[1d8=3]] [[1d8=5]] [[1d20cs>19=6]] [[1d8=1]]`,
			"{{name=Axe}} {{attack=[[1d20cs>19=19]]}} {{crit_confirm=[[1d20=20]]}} {{damage=[[1d8=3]]}} {{crit_damage=[[1d8=5]]}} {{attack2=[[1d20=6]]}} {{damage2=[[1d8=1]]}}",
			"Al: " + full,
		},
		{
			"a monster's save", "npc", `<div class="charname smallname">Ghoul / Will</div><div class="icon save"></div>[[1d20=8]]`,
			"{{smallname=^{will}}}{{type=save}}{{charname=Ghoul}}{{roll=[[1d20=8]]}}", "Ghoul foes: save Will d20:8",
		},
		{"a spell", "pc", `<div class="icon spell"></div><span class="big">Mist</span>`, "{{name=Mist}}{{type=spell}}", "Al party: use Mist (spell)"},
		{"a roll of no type", "pf_generic", `<div class="left">Climb</div>[[1d20=8]]`, "{{name=Climb}} {{check=[[1d20=8]]}}", `Al: "Climb" d20:8`},
	})
}

func TestPathfinder2(t *testing.T) {
	strike := func(face, want string) sheetTest {
		return sheetTest{
			"a strike of " + face, "rolls",
			`<span class="charactername">Bo</span><div class="template-header">Axe<div class="template-subheader">Nahkampf</div></div><div class="template-row attack">[[1d20cs20cf1=` + face +
				`]]</div><div class="template-row damage">[[1d8=3]]</div><div class="template-row critical-damage">[[1d8=5]]</div>`,
			"{{charactername=Bo}} {{header=Axe}} {{roll01=[[1d20cs20cf1=" + face + "]]}} {{roll01_type=attack}} {{roll02=[[1d8=3]]}} {{roll02_type=damage}} " +
				"{{roll03=[[1d8=5]]}} {{roll03_type=critical-damage}}",
			want,
		}
	}
	testSheet(t, []sheetTest{
		strike("12", "Bo: attack Axe d20:12; damage Axe d8:3; other d8:5"),
		strike("20", "Bo: attack Axe critical d20:20; other d8:3; damage Axe d8:5"),
		{"a save", "rolls", "", "{{header=^{reflex}}} {{roll01=[[1d20=8]]}} {{roll01_type=saving-throw}}", "Al: save Reflex d20:8"},
		{"a skill for initiative", "rolls", "", "{{header=^{stealth}}} {{roll01=[[1d20 &{tracker}=8]]}} {{roll01_type=skill}}", "Al: initiative d20:8"},
		{"a spell", "rolls", "", "{{header=Mist}} {{info01_name=^{cast}}} {{info01=2}}", "Al: use Mist (spell)"},
	})
}

func TestCthulhu(t *testing.T) {
	roll := func(template, rolled, fields, want string) sheetTest {
		return sheetTest{
			want, template, `<table><caption>관찰력</caption><tr><td>기준치:</td><td class="template_value">[[40]]/[[20]]/[[8]]</td></tr><tr><td>굴림:</td><td>` + rolled + `</td></tr></table>`,
			"{{name=관찰력}} {{success=[[40]]}} " + fields, "Al: " + want,
		}
	}
	testSheet(t, []sheetTest{
		roll("coc-1", "[[1d100=40]]", "{{roll1=[[1d100=40]]}}", "check 관찰력 success d100:40"),
		roll("coc-1", "[[1d100=96]]", "{{roll1=[[1d100=96]]}}", "check 관찰력 fumble d100:96"),
		roll("coc", "[[1d100=50]], [[1d100=60]]", "{{roll1=[[1d100=50]]}} {{roll2=[[1d100=60]]}}", "check 관찰력 failure d100:50; other d100:60"),
		roll("coc", "[[1d100=50]], [[1d100=9]]", "{{roll1=[[1d100=50]]}} {{roll2=[[1d100=9]]}}", "check 관찰력 d100:50; other d100:9"),
		roll("coc-attack-1", "[[1d100=9]] [[1d6=2]]", "{{roll1=[[1d100=9]]}} {{damage=[[1d6=2]]}}", "attack 관찰력 d100:9; damage 관찰력 d6:2"),
	})
}

func TestDefaultTemplate(t *testing.T) {
	row := func(title, label, value, want string) sheetTest {
		return sheetTest{
			want, "default", "<table><caption>" + title + "</caption><tr><td>" + label + "</td><td>" + value + "</td></tr></table>",
			"{{name=" + title + "}} {{" + label + "=" + value + "}}", want,
		}
	}
	testSheet(t, []sheetTest{
		row("Axe (+5)", "Angriff", "[[1d20=4]] | [[1d20=9]]", `Al: "Axe: Angriff" d20:4; other d20:9`),
		row("Stealth", "Result", "[[1d20=4]]", `Al: "Stealth" d20:4`),
		row("Skill", "Climb: [[1d20=4]]", "", `Al: "Skill: Climb" d20:4`),
		row("Ready", "Go", "[[1d20 &{tracker}=4]]", "Al: initiative d20:4"),
	})
}

func TestBeyond20(t *testing.T) {
	const (
		critical = "[[24 + 1d0cs>0cf>1 [1d20 + 5] = (19) + 5]]"
		miss     = "[[8 [1d20 + 5] = (3) + 5]]"
		cut      = "[[12 [2d6r<=2 + 1d4 + 1] = (~1~ + 5 + 4) + (2) + 1]]"
	)
	testSheet(t, []sheetTest{
		{
			"on the sheet's template", "atkdmg",
			`<div class="adv"><span class="grey">` + miss + `</span></div><div class="adv">` + critical + `</div><div class="label">Axe (+5)</div><div class="charname">Bo</div>` +
				`<div class="damagetemplate"><div class="solo">` + cut + `</div></div>`,
			"{{charname=Bo}} {{rname=Axe}} {{r1=" + miss + "}} {{r2=" + critical + "}} {{advantage=1}} {{attack=1}} {{dmg1=" + cut + "}}",
			"Bo party: other d20:3; attack Axe critical d20:19; damage Axe (d6:1) d6:5 d6:4 d4:2",
		},
		{"a check", "simple", "", "{{rname=Stealth (+5)}} {{r1=" + miss + "}} {{attack=1}}", `Al party: "Stealth" d20:3`},
		{"damage that did not fit", "dmg", "", "{{dmg1=[[4 [1d6] = (4)]]}}", "Al: other d6:4"},
		{"a total of damage", "dmg", "", "{{dmg1=[[16 [12 + 4] = 12 + 4]]}}", "Al: card"},
		{
			"on the default template", "default",
			"<table><caption>Bo</caption><tr><td>Axe</td><td>" + miss + " | {" + critical + "}</td></tr><tr><td>Slashing Damage</td><td>" + cut + "</td></tr></table>",
			"{{name=Bo}} {{Axe=" + miss + " | {" + critical + "}}} {{Slashing Damage=" + cut + "}}",
			"Bo: other d20:3; attack Axe critical d20:19; damage Axe (d6:1) d6:5 d6:4 d4:2",
		},
		{"with no d20", "default", "", "{{name=Mend (Bo)}} {{Healing=[[4 [1d8] = (4)]]}}", "Bo: healing Mend d8:4"},
	})
	log := readMessages(t, onPage("Al", "", cut))
	if roll := log.Messages[0].Rolls[0]; roll.Formula != "2d6r<=2 + 1d4 + 1" || *roll.Total != 12 {
		t.Errorf("read %q as %v", roll.Formula, *roll.Total)
	}
}

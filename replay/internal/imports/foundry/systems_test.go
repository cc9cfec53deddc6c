package foundry

import (
	"encoding/json"
	"fmt"
	"net/url"
	"strings"
	"testing"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/replay/internal/imports/chatlog"
	"github.com/skald-journal/skald/replay/internal/imports/logtest"
)

// read reads messages, each given by the fields in which it differs from a script's message for Orrin.
func read(t *testing.T, messages ...string) *chatlog.Log {
	t.Helper()
	var file strings.Builder
	for i, fields := range messages {
		fmt.Fprintf(&file, `{"_id":"m%d","timestamp":%d,"author":"u","style":0,"speaker":{"alias":"Orrin","actor":"a"},"content":"",%s}`+"\n", i, 1741000000000+i, fields)
	}
	log, err := ReadJSON(strings.NewReader(file.String()))
	if err != nil {
		t.Fatal(err)
	}
	logtest.Sound(t, log, nil)
	return log
}

func content(html string) string {
	quoted, _ := json.Marshal(html)
	return `"content":` + string(quoted)
}

func stored(class string, sides, face, total int) string {
	return fmt.Sprintf(`{"class":%q,"formula":"1d%d","total":%d,"terms":[{"faces":%[2]d,"results":[{"result":%[4]d}]}]}`, class, sides, total, face)
}

func drawn(sides, total int, faces ...int) string {
	html := fmt.Sprintf(`<div class="dice-roll"><div class="dice-formula">%dd%d</div><ol class="dice-rolls">`, len(faces), sides)
	for _, face := range faces {
		html += fmt.Sprintf(`<li class="roll die d%d">%d</li>`, sides, face)
	}
	return html + fmt.Sprintf(`</ol><h4 class="dice-total">%d</h4></div>`, total)
}

// doings writes a log's faces and acts, and "unread" if it says that it left dice out.
func doings(log *chatlog.Log) string {
	var parts []string
	add := func(faces string, act *events.Act) {
		if act != nil {
			faces += fmt.Sprint(" ", act.Kind, " ", act.With, map[bool]string{true: " spell "}[act.Spell], " ", act.Result)
			for _, target := range act.Targets {
				faces += fmt.Sprint(" >", target.Name, " ", target.Result)
			}
		}
		if faces != "" {
			parts = append(parts, strings.Join(strings.Fields(faces), " "))
		}
	}
	for _, message := range log.Messages {
		add("", message.Act)
		for _, roll := range message.Rolls {
			add(logtest.Faces(roll), roll.Act)
		}
	}
	for _, omission := range log.Skipped {
		if omission.Reason == chatlog.Unread {
			add("unread", nil)
		}
	}
	return strings.Join(parts, "; ")
}

func TestEachSystemsActsAndDice(t *testing.T) {
	const early = `{"class":"Die","faces":20,"rolls":[{"roll":5,"discarded":true},{"roll":11}]}`
	d20, d6 := stored("D20Roll", 20, 12, 17), stored("DamageRoll", 6, 4, 4)
	inline := func(roll string) string {
		return `<a class="inline-roll" data-roll="` + url.PathEscape(roll) + `">4</a>`
	}
	midi := `<div class="dnd5e chat-card"><h3 class="item-name">Boathook</h3><div class="midi-qol-attack-roll">` + drawn(20, 17, 12) +
		`</div><div class="midi-qol-damage-roll">` + drawn(6, 9, 1, 5) + `</div>`
	beyond := func(class, formula string, face int) string {
		return fmt.Sprintf(`<div class=%q><span class="beyond20-tooltip"><span class="beyond20-roll-value">9</span><span class="dice-roll"><div class="beyond20-roll-dice">`+
			`<div class="beyond20-roll-dice-formula">%s</div><span class="beyond20-roll-die-result">%d</span></div></span></span></div>`, class, formula, face)
	}
	for _, c := range []struct{ name, message, want string }{
		{"before 0.7", `"roll":{"dice":[` + early + `],"parts":["_d0",{"rolls":[{"dice":[` + early + `],"parts":[]}]}],"total":11}`, "(d20:5) d20:11"},
		{"initiative", `"rolls":[` + d20 + `],"flags":{"core":{"initiativeRoll":true}}`, "d20:12 initiative"},
		{"a table", `"rolls":[` + d6 + `],"flavor":"Attack table","flags":{"core":{"RollTable":"x"}}`, "d6:4 other"},
		{"dnd5e, at targets whom only open messages name", `"rolls":[` + d20 + `],"flavor":"Hacha - Tirada","flags":{"dnd5e":{"roll":{"type":"attack"},"targets":[{"name":"Orrin","ac":17},{"name":"The Count","uuid":"Actor.a","ac":18},{"name":"Spy"}]}}`,
			"d20:12 attack Hacha >Orrin success >Orrin failure"},
		{"dnd5e, a critical", `"rolls":[` + stored("D20Roll", 20, 20, 25) + `],"flavor":"Ray - X","flags":{"dnd5e":{"roll":{"type":"attack"},"item":{"type":"spell"}}}`, "d20:20 attack Ray spell critical"},
		{"dnd5e, a skill", `"rolls":[` + d20 + `],"flavor":"Heimlichkeit","flags":{"dnd5e":{"roll":{"type":"skill","skillId":"ste"}}}`, "d20:12 check Stealth"},
		{"dnd5e, hit dice", `"rolls":[` + d6 + `],"flags":{"dnd5e":{"roll":{"type":"hitDie"}}}`, "d6:4 other"},
		{"dnd5e, a spell's card", content(`<div class="dnd5e chat-card" data-spell-level="1"><h3 class="item-name">Sleep</h3></div>`), "use Sleep spell"},
		{"Better Rolls", content(`<div class="dnd5e"><h3 class="item-name">Oar</h3>`+drawn(20, 12, 12)+`</div>`) + `,"flags":{"betterrolls5e":{"entries":[{"rollType":"attack","entries":[` +
			`{"ignored":true,"roll":` + stored("Roll", 20, 3, 3) + `},{"roll":` + d20 + `}]},{"type":"damage","baseRoll":` + d6 + `}]}}`, "d20:3 other Oar; d20:12 attack Oar; d6:4 damage Oar"},
		{"midi-qol, checking no hits", content(midi) + `,"flags":{"midi-qol":{"isHit":true}}`, "d20:12 attack Boathook; d6:1 d6:5 damage Boathook"},
		{"midi-qol, with a hidden target", content(midi+`<div class="midi-qol-hits-display"><div class="midi-qol-target-npc-Player" id="e">Eel</div>`+
			`<div class="midi-qol-target-npc-GM" id="s">Spy</div><div class="midi-qol-target-npc-Player" id="s"></div></div>`) + `,"flags":{"midi-qol":{"hitTargetUuids":["Scene.x.Token.e"]}}`,
			"d20:12 attack Boathook >Eel success; d6:1 d6:5 damage Boathook"},
		{"midi-qol, stored and shown", content(`<div class="dnd5e"><h3 class="item-name">Oar</h3><div class="midi-qol-attack-roll">`+drawn(20, 17, 12)+`</div></div>`) +
			`,"rolls":[` + d20 + `],"flags":{"midi-qol":{"roll":[` + d20 + `]}}`, "d20:12 attack Oar"},
		{"Beyond20, with the site's dice", content(`<div class="beyond20-message"><div class="beyond20-header">Axe</div>` +
			beyond("beyond20-roll-cell", "1d20", 11) + beyond("beyond20-roll-damage", "1d6", 6) + `</div>`), "d20:11 attack Axe; d6:6 damage Axe"},
		{"pf1, twice over", content(`<div class="pf1 chat-card"><h3 class="item-name">Bow</h3>`+inline(d20)+inline(d6)+inline(d6)+`</div>`) +
			`,"flags":{"pf1":{"metadata":{"rolls":{"attacks":[{"attack":` + d20 + `,"damage":[{"roll":` + d6 + `}]}]}}}}`, "d20:12 attack Bow; d6:4 damage Bow; d6:4"},
		{"an inline roll that falls like the message's own", content(inline(d6)) + `,"rolls":[` + d6 + `]`, "d6:4; d6:4"},
		{"pf1, taking 20", `"rolls":[{"formula":"1d20","options":{"staticRoll":20},"terms":[{"faces":20,"results":[{"result":20}]}]}]`, ""},
		{"pf2e", `"rolls":[` + d20 + `],"flavor":"<h4><strong>Frappe: Dague</strong></h4><span data-whose=\"opposer\">Cible: Eel</span><span class=\"success\">Touché</span>",` +
			`"flags":{"pf2e":{"context":{"type":"attack-roll","outcome":"success","target":{"token":"Scene.x.Token.e"}}}}`, "d20:12 attack Dague success >Eel success"},
		{"pf2e, with a hidden result", `"rolls":[` + d20 + `],"flavor":"<strong>Stealth</strong><p data-visibility=\"gm\"><b class=\"failure\">No</b></p>",` +
			`"flags":{"pf2e":{"modifierName":"stealth","context":{"type":"skill-check","outcome":"failure"}}}`, "d20:12 check Stealth"},
		{"pf2e, a death", content(`<section class="damage-taken">Orrin takes 8 damage. They are destroyed.</section>`), "slain"},
		{"pf2e, a reroll", content(drawn(20, 3, 3)+drawn(20, 17, 12)) + `,"rolls":[` + d20 + `],"flags":{"pf2e":{"x":1}}`, "d20:12; unread"},
		{"Lancer", content(`<div class="lancer-header">INVADE :: Puppet</div><span class="lancer-hit-text-name">ACE</span>`) + `,"rolls":[` + d20 +
			`],"flags":{"lancer":{"attackData":{"targets":[{"hit":true,"crit":true}]}}}`, "d20:12 attack Puppet critical >ACE critical"},
		{"Call of Cthulhu", content(`<div class="coc7" data-success-level="0" data-is-success="false"></div>`) + `,"rolls":[` + d6 + `],"flavor":"Teste de Perícias (Rastrear) (10%) - Regular"`,
			"d6:4 check Rastrear failure"},
		{"any system that stores only its first roll", content(drawn(20, 17, 12)+drawn(10, 7, 7)) + `,"rolls":[` + d20 + `]`, "d20:12; d10:7"},
		{"a total alone", content(`<div class="dice-roll"><div class="dice-formula">2d6</div><h4 class="dice-total">7</h4></div>`), "unread"},
		{"a number in the flags", content("<h3>Dodge</h3>") + `,"flags":{"testData":{"result":{"roll":41}}}`, "unread"},
		{"rules that mention dice", content("<h3>Knack</h3>Roll 1d6 and add 2."), ""},
	} {
		if got := doings(read(t, c.message)); got != c.want {
			t.Errorf("%s: %q, want %q", c.name, got, c.want)
		}
	}
}

func TestInterfaceIsToldFromWhatPeopleType(t *testing.T) {
	const typed, nobody = `"style":2,`, `"speaker":{"alias":"Ferry 1.2","actor":null},`
	locked := content("Just tried a locked door")
	logtest.Want(t, read(t,
		typed+content("<p>We cast <em>off</em>.</p>"),
		typed+content("<h2>Nobody move!</h2>"),
		typed+content(`<div class="banner">ORRIN IS UP</div>`),
		content("<h3>Effects</h3><ul><li>Slowed</li></ul>"),
		nobody+content(`<div><p><a href="https://example.org">News</a></p></div>`),
		content(`<div class="chat-card"><p>The river narrows.</p></div>`),
		locked, locked, locked,
		typed+content("@UUID[Item.abcdefghijklmnop]{Rope}"),
		typed+content("Ask about @UUID[Compendium.a.b.Item.abcdefghijklmnop] and @Actor[Tace], then @Check[type:reflex|dc:15], [[/save dex 12]] or @Damage[2d6[fire]]."),
	), nil,
		`Orrin says "We cast off."`, `Orrin says "Nobody move!"`, `Orrin shows "ORRIN IS UP"`, `Orrin shows "Effects\nSlowed"`, `Ferry 1.2 notifies "News"`, `Orrin describes "The river narrows."`,
		`Orrin shows "Just tried a locked door"`, `Orrin shows "Just tried a locked door"`, `Orrin shows "Just tried a locked door"`, `Orrin shows "Rope"`,
		`Orrin says "Ask about something and Tace, then Reflex check, Dexterity save or 2d6 fire."`)
}

func TestOnlyOpenMessagesNameTheUnnamed(t *testing.T) {
	logtest.Want(t, read(t,
		`"style":2,"content":"Hello."`,
		`"style":2,"content":"Hush.","whisper":["gm"],"speaker":{"alias":"Spy","actor":"s"}`,
		`"style":2,"content":"One.","speaker":{"actor":"a"}`,
		`"style":2,"content":"Two.","speaker":{"actor":"s"}`,
	), nil, `Orrin says "Hello."`, `secret Spy says "Hush."`, `Orrin says "One."`, `says "Two."`)
}

func TestALineInARarerTongueIsSecret(t *testing.T) {
	in := func(language, words string) string {
		return fmt.Sprintf(`"style":2,"content":%q,"flags":{"polyglot":{"language":%q}}`, words, language)
	}
	log := read(t, in("", "Well?"), in("goblin", "Kill them."), in("goblin", "Tonight."), in("common", "Friends!"))
	logtest.Want(t, log, nil, `Orrin says "Well?"`, `secret Orrin says "Kill them."`, `secret Orrin says "Tonight."`, `Orrin says "Friends!"`)
	if len(log.Warnings) != 1 || !strings.Contains(log.Warnings[0], "secret: 2") {
		t.Errorf("the warnings are %q", log.Warnings)
	}
}

func TestANullTimeIsStillFoundrysAndAnotherChatIsNot(t *testing.T) {
	log := read(t, `"content":"Later.","style":2,"timestamp":null,"_stats":{"createdTime":1741000009000}`, `"content":"Now.","style":2`, `"content":"Some time.","style":2,"timestamp":null`)
	logtest.Want(t, log, nil, `Orrin says "Now."`, `Orrin says "Some time."`, `Orrin says "Later."`)
	_, err := ReadJSON(strings.NewReader(`{"timestamp":1741000000.5,"author_name":"orrin","content":"I test the ice."}`))
	logtest.WantRefusal(t, err, chatlog.Unknown, "no Foundry chat")
}

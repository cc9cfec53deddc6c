package roll20

import (
	"encoding/base64"
	"strings"
	"testing"

	"github.com/skald-journal/skald/replay/internal/imports/chatlog"
	"github.com/skald-journal/skald/replay/internal/imports/logtest"
)

func embed(pages string) string {
	return "<html><body>" + message("a", "desc", "Displayed too.") +
		`<script>var msgdata = "` + base64.StdEncoding.EncodeToString([]byte(pages)) + `";</script></body></html>`
}

const storedPages = `[{
"b":{".priority":1714759202000,"who":"Åsa","type":"emote","content":"shrugs at <i>that</i>."},
"a":{".priority":1714759201000,"who":"","type":"desc","content":"**Rain** on [the roof](https://example.com/roof)."},
"c":{".priority":1714759203000,"who":"Åsa","type":"gmrollresult","origRoll":"{1d6!!,1d8}kh1 to hide","tdseed":5310846229170448123,
 "content":"{\"type\":\"V\",\"total\":9,\"rolls\":[{\"type\":\"G\",\"results\":[{\"v\":9},{\"v\":2,\"d\":true}],\"rolls\":[[{\"type\":\"R\",\"sides\":6,\"mods\":{\"compounding\":{}},\"results\":[{\"v\":9}]}],[{\"type\":\"R\",\"sides\":8,\"results\":[{\"v\":2}]}]]},{\"type\":\"C\",\"text\":\" to hide\"}]}"}
},{
"a":{".priority":1714759201000,"type":"desc","content":"A second copy."},
"d":{".priority":1714759204000,"who":"Åsa","type":"general","rolltemplate":"atk","content":"{{rname=[Spear](~x|y)}} {{mod=+2}} {{r1=$[[0]]}} {{always=1}} {{r2=$[[0]]}} {{dmg1=$[[1]]}}","inlinerolls":[
 {"expression":"1d20","results":{"total":4,"rolls":[{"type":"R","sides":20,"results":[{"v":4}]}]}},
 {"expression":"2dF","results":{"total":-1,"rolls":[{"type":"R","sides":3,"fate":true,"results":[{"v":-1},{"v":0}]}]}},
 {"expression":"1d4","results":{"total":3,"rolls":[{"type":"R","sides":4,"results":[{"v":3}]}]}}]},
"e":{".priority":1714759205000,"who":"Åsa","type":"general","content":"It is $[[0]].","inlinerolls":[
 {"expression":"1t[sky]","results":{"total":0,"rolls":[{"type":"R","sides":3,"table":"sky","results":[{"v":0,"tableItem":{"name":"sleet"}}]}]}}]},
"f":{".priority":1714759206000,"who":"Åsa","type":"api","content":"!ping"},
"g":{".priority":1714759207000,"who":"Åsa","type":"somethingnew","content":"Who sees this?"},
"h":{".priority":1714759208000,"who":"Åsa","playerid":"API","type":"general","content":"<div style=\"x\"><b>Noon</b></div>"}
}]`

func TestEmbeddedDataIsPreferredAndSorted(t *testing.T) {
	log, err := read(embed(storedPages))
	logtest.Want(t, log, err,
		`describes "Rain on the roof."`,
		`Åsa emotes "Åsa shrugs at <i>that</i>."`,
		`secret Åsa <to hide|{1d6!!,1d8}kh1|9|d6:6 d6:3 (d8:2)>`,
		`Åsa shows "Spear\n4\n4\ndamage: -1" <Spear: Attack|1d20|4|d20:4> <Spear: Damage|2dF|-1|dF:-1 dF:0> <Spear|1d4|3|d4:3>`,
		`Åsa says "It is sleet."`,
		`secret Åsa says "Who sees this?"`,
		`Åsa shows "Noon"`)
	logtest.WantSkipped(t, log, "second copies", 1)
	logtest.WantSkipped(t, log, "rollable table", 1)
	logtest.WantSkipped(t, log, "commands to scripts", 1)
}

func TestEmptyEmbeddedDataLeavesThePage(t *testing.T) {
	log, err := read(embed("[]"))
	logtest.Want(t, log, err, `describes "Displayed too."`)
}

func TestBadEmbeddedData(t *testing.T) {
	_, err := read(embed(storedPages[:200]))
	logtest.WantRefusal(t, err, chatlog.Truncated, "msgdata")
	_, err = read(strings.Replace(embed(storedPages), `msgdata = "W`, `msgdata = "*`, 1))
	logtest.WantRefusal(t, err, chatlog.Damaged, "msgdata")
}

func FuzzData(f *testing.F) {
	f.Add(storedPages)
	f.Fuzz(func(t *testing.T, pages string) {
		log, err := ReadData(strings.NewReader(pages))
		logtest.Sound(t, log, err)
	})
}

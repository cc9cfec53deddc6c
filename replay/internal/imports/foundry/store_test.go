package foundry

import (
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"strings"
	"testing"

	"github.com/skald-journal/skald/replay/internal/imports/chatlog"
	"github.com/skald-journal/skald/replay/internal/imports/logtest"
)

func fixture(t testing.TB, name string) string {
	content, err := os.ReadFile("../testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

var millLines = []string{
	`Narrator describes "The mill is warm."`,
	`Zoë says "Who lit the stove?"`,
	`Zoë <Search|1d20|14|d20:14>`,
	`secret <|2d4|6|d4:2 d4:4>`,
	`chats "back in five"`,
}

func TestEveryShapeOfJSON(t *testing.T) {
	lines := fixture(t, "mill.db")
	array := "[" + strings.Join(strings.Split(strings.TrimSpace(lines), "\n"), ",\n") + "]"
	for _, text := range []string{lines, array, `{"world":"mill","messages":` + array + "}"} {
		log, err := ReadJSON(strings.NewReader(text))
		logtest.Want(t, log, err, millLines...)
	}
}

func TestTheLastLineForAnIdWins(t *testing.T) {
	log, err := ReadJSON(strings.NewReader(fixture(t, "mill.db") + `{"$$deleted":true,"_id":"c"}
{"$$indexCreated":{"fieldName":"x"}}
{"_id":"b","timestamp":1714759260000,"type":2,"speaker":{"alias":"Zoë"},"content":"Who lit it?","whisper":["u1"]}`))
	logtest.Want(t, log, err, millLines[0], `secret Zoë says "Who lit it?"`, millLines[3], millLines[4])
	logtest.WantSkipped(t, log, "deleted", 1)
	logtest.WantSkipped(t, log, "earlier versions", 1)
	logtest.WantSkipped(t, log, "not chat messages", 1)
}

func die(class string, faces any, results ...int) string {
	var listed []string
	for _, result := range results {
		listed = append(listed, fmt.Sprintf(`{"result":%d}`, result))
	}
	return fmt.Sprintf(`{"class":%q,"faces":%v,"results":[%s]}`, class, faces, strings.Join(listed, ","))
}

func roll(terms ...string) string {
	return `{"formula":"f","total":9,"terms":[` + strings.Join(terms, ",") + `]}`
}

func quoted(text string) string {
	encoded, _ := json.Marshal(text)
	return string(encoded)
}

func document(fields string) string { return `{"_id":"m","timestamp":1714759200000,` + fields + "}" }

func TestWhereDiceAreKept(t *testing.T) {
	d20 := roll(die("D20Die", 20, 7))
	pool := `{"formula":"f","terms":[{"class":"PoolTerm","rolls":[` + roll(die("Die", 8, 8)) + "," + roll(die("Die", 6, 2)) +
		`],"results":[{"result":8},{"result":2,"discarded":true}]}]}`
	inline := `<a class="inline-roll inline-result" data-roll="` + url.PathEscape(d20) + `"><i></i>9</a>`
	for name, test := range map[string]struct{ fields, want string }{
		"one roll, as before version 10": {`"roll":` + quoted(d20), `<|f|9|d20:7>`},
		"a pool with no total":           {`"rolls":[` + pool + `]`, `<|f|8|d8:8 (d6:2)>`},
		"brackets":                       {`"rolls":[` + roll(`{"operands":[{"term":`+die("Die", 4, 1)+`}]}`) + `]`, `<|f|9|d4:1>`},
		"a rolled size":                  {`"rolls":[` + roll(die("Die", roll(die("Die", 12, 9)), 5)) + `]`, `<|f|9|d12:9 d9:5>`},
		"Fate dice":                      {`"rolls":[` + roll(die("FateDie", 3, -1, 1)) + `]`, `<|f|9|dF:-1 dF:1>`},
		"a coin":                         {`"rolls":[` + roll(die("Coin", 2, 1)) + `]`, `<|f|9|>`},
		"an impossible face":             {`"rolls":[` + roll(die("Die", 6, 3, 7)) + `]`, `<|f|9|>`},
		"a copy in flags":                {`"rolls":[` + d20 + `],"flags":{"m":{"roll":` + d20 + `}}`, `<|f|9|d20:7>`},
		"a copy in an attribute":         {`"rolls":[` + d20 + `],"content":` + quoted(`<p data-roll-data='`+d20+`'>9</p>`), `<|f|9|d20:7>`},
		"only in flags": {
			`"roll":` + quoted(roll()) + `,"content":"<h3>Bow</h3>","flags":{"m":{"formula":"1d20 + 3","all":[{"total":10,"roll":` + d20 + `}]}}`,
			`<Bow|1d20 + 3|10|d20:7>`,
		},
		"inline":                {`"style":2,"content":` + quoted("I leap. "+inline), `says "I leap." <I leap|f|9|d20:7>`},
		"links show their name": {`"style":2,"content":"Ask @UUID[Actor.x1]{the miller} &amp; [[/r 1d6]]"`, `says "Ask the miller & 1d6"`},
		"a GM's secret block":   {`"content":"<div>A door.<section class=\"secret\">It is a mimic.</section></div>"`, `describes "A door."`},
		"an item's card":        {`"content":"<header><h3>Rope</h3></header>Fifty feet.<button>Use</button>"`, `shows "Rope\nFifty feet."`},
	} {
		t.Run(name, func(t *testing.T) {
			log, err := ReadJSON(strings.NewReader(document(test.fields)))
			logtest.Want(t, log, err, test.want)
		})
	}
}

func TestBadJSON(t *testing.T) {
	lines := fixture(t, "mill.db")
	for cut := 1; cut < len(lines); cut++ {
		if lines[cut] != '\n' && lines[cut-1] != '\n' {
			_, err := ReadJSON(strings.NewReader(lines[:cut]))
			logtest.WantRefusal(t, err, chatlog.Truncated, "inside entry")
		}
	}
	_, err := ReadJSON(strings.NewReader(lines + "{oops}\n" + lines))
	logtest.WantRefusal(t, err, chatlog.Damaged, "Entry 6")
	_, err = ReadJSON(strings.NewReader(`{"_id":"x","name":"An actor"}`))
	logtest.WantRefusal(t, err, chatlog.Unknown, "no Foundry chat messages")
}

func FuzzJSON(f *testing.F) {
	f.Add(fixture(f, "mill.db"))
	f.Add(document(`"content":"<h3>x</h3>","flags":{"m":[` + roll(die("Die", 6, 3)) + `]}`))
	f.Fuzz(func(t *testing.T, text string) {
		log, err := ReadJSON(strings.NewReader(text))
		logtest.Sound(t, log, err)
	})
}

func TestTimesInSecondsOrImpossible(t *testing.T) {
	log, err := ReadJSON(strings.NewReader(`[{"_id":"a","timestamp":1714759200,"content":"Late."},{"_id":"b","timestamp":7,"content":"When?"}]`))
	logtest.Want(t, log, err, `says "When?"`, `says "Late."`)
	logtest.WantSkipped(t, log, "missing or impossible", 1)
	if at := log.Messages[1].At; at.Unix() != 1714759200 {
		t.Errorf("sent at %s", at)
	}
}

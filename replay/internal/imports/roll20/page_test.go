package roll20

import (
	"bufio"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"
	_ "time/tzdata"

	"github.com/skald-journal/skald/replay/internal/imports/chatlog"
	"github.com/skald-journal/skald/replay/internal/imports/logtest"
)

func read(page string) (*chatlog.Log, error) {
	return ReadPage(bufio.NewReader(strings.NewReader(page)), chatlog.Options{})
}

func orchard(t testing.TB) string {
	page, err := os.ReadFile("../testdata/orchard.html")
	if err != nil {
		t.Fatal(err)
	}
	return string(page)
}

func message(id, classes, body string) string {
	return fmt.Sprintf(`<div class="message %s" data-messageid="%s">%s</div>`, classes, id, body)
}

var faceMark = regexp.MustCompile(`#(x?)([-+]|\d+)`)

// inline writes an inline roll; in fallen, #5 is a die and #x5 a dropped one.
func inline(formula, fallen, total string) string {
	fallen = faceMark.ReplaceAllString(fallen, `<span class=&quot;basicdiceroll $1&quot;>$2</span>`)
	fallen = strings.ReplaceAll(fallen, "diceroll x", "diceroll dropped")
	return fmt.Sprintf(`<span class="inlinerollresult" title="Rolling %s = %s">%s</span>`, formula, fallen, total)
}

func TestPage(t *testing.T) {
	log, err := read(orchard(t))
	logtest.Want(t, log, err,
		`Noor (GM) says "The orchard gate stands open."`,
		`describes "Every pear on every bough is made of glass."`,
		`Zoë Quill says "Nobody touch anything <b>at all</b> & I mean it."`,
		`Zoë Quill <to tread softly|2d6+1|8|d6:2 d6:5>`,
		`emotes "Zoë Quill holds her breath."`,
		`secret The Gardener says "They have come back."`,
		`secret The Gardener <|1d20|19|d20:19>`,
		`Bram <Sling: Hit|1d20+2|13|d20:11> <Sling: Hurt|1d4|3|d4:3>`,
		`Bram says "I pick up 4 shards." <I pick up … shards|1d6|4|d6:4>`)
	if got := log.Messages[7].At.Format(time.DateTime); log.Title != "The Glass Orchard" || got != "2024-05-10 18:30:00" {
		t.Errorf("title %q, and the undated evening at %s", log.Title, got)
	}
}

func TestInlineFaces(t *testing.T) {
	for _, test := range []struct{ formula, fallen, faces, skipped string }{
		{"1d20cs>19cf<2 + 3[d8 bonus]", "(#19)+3", "d20:19", ""},
		{"1d8+2d6[fire]", "(#8)+(#1+#6)", "d8:8 d6:1 d6:6", ""},
		{"2d20kh1", "(#x3+#17)", "(d20:3) d20:17", ""},
		{"4d6dl1", "(#x1+#2+#3+#4)", "(d6:1) d6:2 d6:3 d6:4", ""},
		{"0d6 + 1D4", "()+(#2)", "d4:2", ""},
		{"(1+1)d6 + d(8)", "(#3+#5)+(#7)", "d6:3 d6:5 d8:7", ""},
		{"{1d8!,1d6!}kh1", "{(#8+#2),(#3)}", "d8:8 d8:2 d6:3", ""},
		{"3dF", "(#++#0+#-)", "dF:1 dF:0 dF:-1", ""},
		{"2dF", "(#0+#0)", "dF:0 dF:0", ""},
		{"2d6r<2", "(#x1+#4+#6)", "(d6:1) d6:4 d6:6", ""},
		{"2d6!!", "(#14+#3)", "d6:6 d6:6 d6:2 d6:3", ""},
		{"1d6!p", "(#6+#5+#0)", "d6:6 d6:6 d6:1", ""},
		{"1d6!p>5", "(#5+#2)", "d6:5 d6:3", ""},
		{"1d20 + {STR} + 1d4", "(#12)", "d20:12", ""},
		{"2d6!!>5", "(#9+#2)", "", "told apart"},
		{"2d6!ps", "(#1+#2+#6)", "", "told apart"},
		{"1d(4+2)", "(#3)", "", "does not give"},
		{"2d6", "(#7+#1)", "", "not one of their faces"},
		{"2d6", "7", "", "only by their sum"},
	} {
		t.Run(test.formula, func(t *testing.T) {
			log, err := read(message("m", "general", inline(test.formula, test.fallen, "9")))
			if err != nil {
				t.Fatal(err)
			}
			if roll := log.Messages[0].Rolls[0]; logtest.Faces(roll) != test.faces || roll.Formula != test.formula {
				t.Errorf("got %q for %q, want %q", logtest.Faces(roll), roll.Formula, test.faces)
			}
			if test.skipped != "" {
				logtest.WantSkipped(t, log, test.skipped, 1)
			}
		})
	}
}

func TestMessages(t *testing.T) {
	const by = `<span class="by">Una:</span>`
	hovered := strings.Replace(inline("1d8", "(#5)", "5"), `title="`, `title original-title="<img src=&quot;q.png&quot;> `, 1)
	for name, test := range map[string]struct{ page, want string }{
		"tooltip moved by the pointer": {message("m", "general", by+"Duck! "+hovered), `Una says "Duck!" <Duck!|1d8|5|d8:5>`},
		"a number is not a roll":       {message("m", "general", by+inline("9 [1d20]", "9", "9")+" left"), `Una says "9 left"`},
		"two rolls in a line": {
			message("m", "general", by+"hit "+inline("d20", "(#7)", "7")+", hurt "+inline("d4", "(#2)", "2")),
			`Una says "hit 7, hurt 2" <hit|d20|7|d20:7> <hurt|d4|2|d4:2>`,
		},
		"a sheet's label": {
			message("m", "general", by+`<div class="sheet-rolltemplate-atk">`+inline("d20", "(#7)", "7")+`<div class="sheet-label"><a href="~x">Dagger</a> <span>(+3)</span></div></div>`),
			`Una <Dagger: Attack|d20|7|d20:7>`,
		},
		"whisper to someone, and its follow-on": {
			message("a", "private", `<span class="by">(To Una):</span>Hush.`) + message("b", "general", "Now."),
			"secret says \"Hush.\"\nsecret says \"Now.\"",
		},
		"a message left open": {
			`<div class="message general" data-messageid="a">` + by + "One" + message("b", "general", "Two<br>lines"),
			"Una says \"One\"\nUna says \"Two\\nlines\"",
		},
		"msgdata typed in the chat": {message("m", "general", by+`var msgdata = "AAAA"`), `Una says "var msgdata = \"AAAA\""`},
		"a template in a script":    {message("m", "desc", "Rain.") + "<script>" + message("n", "desc", "No.") + "</SCRIPT >", `describes "Rain."`},
	} {
		t.Run(name, func(t *testing.T) {
			log, err := read(test.page)
			logtest.Want(t, log, err, test.want)
		})
	}
}

func TestComments(t *testing.T) {
	for typed, want := range map[string][2]string{
		"1d20 + 5":                 {"1d20 + 5", ""},
		"1d20 + 5 for the door":    {"1d20 + 5", "for the door"},
		"4d6kh3 - Strength":        {"4d6kh3", "Strength"},
		"d20 dodge":                {"d20", "dodge"},
		"2d6[cold iron] + 1d4!>3":  {"2d6[cold iron] + 1d4!>3", "cold iron"},
		"floor(1d6 / 2) + 4dF sum": {"floor(1d6 / 2) + 4dF", "sum"},
	} {
		if formula, purpose := splitComment(typed); [2]string{formula, purpose} != want {
			t.Errorf("%q split into %q and %q", typed, formula, purpose)
		}
	}
}

func TestDisplayedTimesServeWhenIdsDoNot(t *testing.T) {
	page := message("a", "general", `<span class="tstamp">March 30, 2024 11:58PM</span>One`) + message("b", "general", "Two") +
		message("c", "general", `<span class="tstamp">3:05AM</span>Three, after the clocks went forward`)
	zone, err := time.LoadLocation("Europe/Berlin")
	if err != nil {
		t.Fatal(err)
	}
	log, err := ReadPage(bufio.NewReader(strings.NewReader(page)), chatlog.Options{Zone: zone})
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range []string{"2024-03-30 22:58:00", "2024-03-30 22:58:00", "2024-03-31 01:05:00"} {
		if got := log.Messages[i].At.Format(time.DateTime); got != want {
			t.Errorf("message %d at %s, want %s", i, got, want)
		}
	}
}

func TestEveryCutOfAPageIsRefused(t *testing.T) {
	for _, page := range []string{orchard(t), embed(`[{"a":{"type":"desc","content":"Rain."}}]`)} {
		for cut := range strings.Index(page, "</body>") {
			if log, err := read(page[:cut]); err == nil {
				t.Fatalf("a page cut at byte %d gave %d messages", cut, len(log.Messages))
			}
		}
	}
}

func FuzzPage(f *testing.F) {
	f.Add(orchard(f))
	f.Add(embed(storedPages))
	for _, template := range []string{"atkdmg", "npc", "pc", "rolls", "coc-attack", "default"} {
		f.Add(onPage("Al", template, `<div class="icon attack"></div><div class="template-row attack">[[1d20=20]] [[1d100=4]]</div><div class="damagetemplate">{[[3 [1d6] = (3)]]}</div>`))
	}
	f.Add(message("m", "general", inline("2d6!p + 1d4!!", "(#6+#0+#2)+(#9)", "17")))
	f.Fuzz(func(t *testing.T, page string) {
		log, err := read(page)
		logtest.Sound(t, log, err)
	})
}

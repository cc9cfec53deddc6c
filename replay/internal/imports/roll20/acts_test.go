package roll20

import (
	"cmp"
	"encoding/json"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/replay/internal/imports/chatlog"
	"github.com/skald-journal/skald/replay/internal/imports/logtest"
)

// thrown stands for an inline roll in a test: [[1d20+3=17]] is a formula of one die and its face, and [[5]] a constant.
var thrown = regexp.MustCompile(`\[\[((?:\d*d(\d+))?.*?)(?:=(\d+))?\]\]`)

// onPage writes a message as a page shows it. Each class in body stands for the sheet's, which has a prefix.
func onPage(who, template, body string) string {
	body = regexp.MustCompile(`class="[^"]*"`).ReplaceAllStringFunc(body, strings.NewReplacer(`="`, `="sheet-`, " ", " sheet-").Replace)
	body = thrown.ReplaceAllStringFunc(body, func(found string) string {
		match := thrown.FindStringSubmatch(found)
		if total := regexp.MustCompile(`^\d+`).FindString(match[1]); match[2] == "" {
			return inline(match[1], total, total)
		}
		span := inline(match[1], "(#"+match[3]+")", match[3])
		if match[2] == match[3] {
			span = strings.Replace(span, "inlinerollresult", "inlinerollresult fullcrit", 1)
		}
		return span
	})
	if template != "" {
		body = `<div class="sheet-rolltemplate-` + template + ` sheet-rolltemplate-darkmode">` + body + `</div>`
	}
	return `<div class="message general"><div class="avatar"></div><span class="by">` + who + `:</span>` + body + `</div>`
}

// inData writes a message as msgdata stores it.
func inData(who, template, content string) map[string]any {
	var rolls []any
	content = thrown.ReplaceAllStringFunc(content, func(found string) string {
		match := thrown.FindStringSubmatch(found)
		total, _ := strconv.Atoi(cmp.Or(match[3], regexp.MustCompile(`^\d+`).FindString(match[1])))
		results := map[string]any{"total": total}
		if sides, _ := strconv.Atoi(match[2]); match[3] != "" {
			results["rolls"] = []any{map[string]any{"type": "R", "sides": sides, "results": []any{map[string]int{"v": total}}}}
		}
		rolls = append(rolls, map[string]any{"expression": match[1], "results": results})
		return fmt.Sprintf("$[[%d]]", len(rolls)-1)
	})
	return map[string]any{"who": who, "type": "general", "rolltemplate": template, "content": content, "inlinerolls": rolls}
}

func with(message map[string]any, field string, value any) map[string]any {
	message[field] = value
	return message
}

func readMessages(t *testing.T, messages ...any) *chatlog.Log {
	t.Helper()
	page, data := "", map[string]any{}
	for i, each := range messages {
		if shown, ok := each.(string); ok {
			page += shown
		} else {
			data[fmt.Sprintf("m%02d", i)] = each
		}
	}
	if page == "" {
		encoded, _ := json.Marshal(data)
		page = embed(string(encoded))
	}
	log, err := read(page)
	if err != nil {
		t.Fatal(err)
	}
	logtest.Sound(t, log, nil)
	return log
}

// wantActs compares each message with a line such as "Bo party: attack Axe critical d20:20; other d20:3". A roll with no act shows its label.
func wantActs(t *testing.T, log *chatlog.Log, want ...string) {
	t.Helper()
	words := func(parts ...string) string { return strings.Join(strings.Fields(strings.Join(parts, " ")), " ") }
	actWords := func(act *events.Act) string {
		return words(string(act.Kind), act.With, map[bool]string{true: "(spell)"}[act.Spell], string(act.Result))
	}
	var lines []string
	for _, message := range log.Messages {
		var acts []string
		if message.Act != nil {
			acts = append(acts, actWords(message.Act))
		}
		for _, roll := range message.Rolls {
			what := strconv.Quote(roll.For)
			if roll.Act != nil {
				what = actWords(roll.Act)
			}
			acts = append(acts, words(what, logtest.Faces(roll)))
		}
		if len(acts) == 0 {
			acts = []string{map[chatlog.Kind]string{
				chatlog.Speech: "speech", chatlog.Emote: "emote", chatlog.Description: "description", chatlog.Card: "card", chatlog.Notice: "notice",
			}[message.Kind]}
		}
		lines = append(lines, words(message.Speaker, message.Side, map[bool]string{true: "by GM"}[message.ByGM])+": "+strings.Join(acts, "; "))
	}
	if got, want := strings.Join(lines, "\n"), strings.Join(want, "\n"); got != want {
		t.Errorf("read as:\n%s\nwant:\n%s", got, want)
	}
}

func unreadIn(log *chatlog.Log) int {
	for _, omission := range log.Skipped {
		if omission.Reason == chatlog.Unread {
			return omission.Count
		}
	}
	return 0
}

// A sheetTest is one card in either form, or in both.
type sheetTest struct{ name, template, page, data, want string }

func testSheet(t *testing.T, tests []sheetTest) {
	for _, test := range tests {
		for form, message := range map[string]any{test.page: onPage("Al", test.template, test.page), test.data: inData("Al", test.template, test.data)} {
			if form == "" {
				continue
			}
			t.Run(test.name, func(t *testing.T) {
				log := readMessages(t, message)
				if wantActs(t, log, test.want); unreadIn(log) > 0 {
					t.Errorf("said that %s has unread dice", form)
				}
			})
		}
	}
}

package verify_test

import (
	"os"
	"strings"
	"testing"

	"github.com/skald-journal/skald/events"
)

func TestFormatsListsWhatBearsOnRolls(t *testing.T) {
	_, table, _ := strings.Cut(string(must(os.ReadFile("../../../docs/formats.md"))), "all bear on rolls but these:\n\n")
	table, _, _ = strings.Cut(table, "\n\n")
	for _, name := range events.Types() {
		if bears := (&events.Event{Type: name, Data: events.NewPayload(name)}).BearsOnRolls(); bears == strings.Contains(table, "`"+name+"`") {
			t.Errorf("docs/formats.md is wrong about %s: BearsOnRolls gives %t", name, bears)
		}
	}
}

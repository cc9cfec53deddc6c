package verify_test

import (
	"regexp"
	"slices"
	"testing"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/testkit/randomgame"
)

// A host with the key changes each value of the newest command in turn. It may
// get away only with what is the host's to choose, or the sender's to say.
func TestNoDecidedValueCanBeChanged(t *testing.T) {
	hosts := []string{"id", "at", "salt", "hash", "key"}
	value := regexp.MustCompile(`"(\w+)":\[?(?:"[^"\\]+"|-?\d+|true|false)`)
	h, table, tried := newHost(t, 1), randomgame.NewTable(1, events.RulesetThews), map[string]bool{}
	must(0, table.Play(h.Draft, 3))
	for range 120 {
		must(0, table.Play(h.Draft, 1))
		last := h.Added()[len(h.Added())-1]
		for _, e := range h.Added()[last.First-1:] {
			stored := string(e.Stored())
			input := regexp.MustCompile(`,"command":\{"input":|$`).FindStringIndex(stored)[0]
			for _, at := range value.FindAllStringSubmatchIndex(stored[:input], -1) {
				field := stored[at[2]:at[3]]
				forged, err := events.Decode([]byte(stored[:at[0]] + otherValue(stored[at[0]:at[1]]) + stored[at[1]:]))
				if err != nil || forged.Seq != e.Seq || slices.Contains(hosts, field) || tried[e.Type+field] {
					continue
				}
				tried[e.Type+field] = true
				forger, all := newHost(t, 1), slices.Clone(h.Added())
				all[e.Seq-1] = forged
				must(0, forger.Add(all...))
				// A secret whose audience is changed may be sealed from the GM, but its author still has it.
				reader := h.State().GM().ID
				if field == "audience" {
					reader = e.Seat
				}
				if report := verify(forger.archive(reader), nil); report.OK {
					t.Errorf("%s of a %s event can be changed", field, e.Type)
				}
			}
		}
	}
	if len(tried) < 100 {
		t.Errorf("only %d fields were tried", len(tried))
	}
}

func otherValue(field string) string {
	switch last := len(field) - 1; {
	case field[last] == '"':
		return field[:last] + `x"`
	case field[last-3:] == "true":
		return field[:last-3] + "false"
	case field[last] == 'e':
		return field[:last-4] + "true"
	default:
		return field[:last] + string(field[last]^1)
	}
}

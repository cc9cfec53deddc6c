package verify

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/text/jsonkeys"
)

// compare returns the fault of the first stored event that is not what the rules give.
func compare(stored, decided []*events.Event) error {
	for i, e := range stored {
		switch {
		case i == len(decided):
			return fault(e.Seq, wrongOutcome, "its command does not give a %s event", e.Type)
		case e.Type != decided[i].Type:
			return fault(e.Seq, wrongOutcome, "it is a %s event, where its command gives a %s event", e.Type, decided[i].Type)
		}
	}
	if last := stored[len(stored)-1]; len(decided) > len(stored) {
		return leftOut(last.Seq, decided[len(stored)])
	}
	for i, e := range stored {
		if !bytes.Equal(e.Stored(), decided[i].Stored()) {
			if err := compareFields(e, decided[i]); err != nil {
				return err
			}
		}
	}
	return nil
}

func compareFields(stored, decided *events.Event) error {
	var ours, theirs any
	if err := cmp.Or(json.Unmarshal(stored.Stored(), &ours), json.Unmarshal(decided.Stored(), &theirs)); err != nil {
		return fault(stored.Seq, malformed, "%v", err)
	}
	found := differences(nil, "", ours, theirs)
	if len(found) == 0 {
		// A key written twice could be read two ways.
		if again, err := json.Marshal(stored); err != nil || !bytes.Equal(again, stored.Stored()) {
			return fault(stored.Seq, malformed, "it is not written as Skald writes events")
		}
		return nil
	}
	return faultOf(stored, found)
}

// compareWhole is compare for the events that a reader has of a command, whose places in it are not compared.
func compareWhole(first uint64, stored, decided []*events.Event) error {
	for i, e := range stored {
		if i == len(decided) || e.Type != decided[i].Type || e.Seat != decided[i].Seat || !slices.Equal(e.Audience, decided[i].Audience) {
			return fault(e.Seq, wrongOutcome, "its command does not give this %s event", e.Type)
		}
		if found := differences(nil, "", asJSON(e.Data), asJSON(decided[i].Data)); len(found) > 0 {
			return faultOf(e, found)
		}
	}
	if len(decided) > len(stored) {
		return leftOut(first, decided[len(stored)])
	}
	return nil
}

// compareStart finds the payloads that no secret could have changed among a command's events.
// It returns the other events, with a roll that goes on beyond what is known of it.
func compareStart(first uint64, stored, known []*events.Event) (rest []*events.Event, err error) {
	for _, want := range known {
		at := slices.IndexFunc(stored, func(e *events.Event) bool { return e.Type == want.Type })
		if at < 0 {
			return nil, leftOut(first, want)
		}
		e := stored[at]
		rest, stored = append(rest, stored[:at]...), stored[at+1:]
		ours, theirs := asJSON(e.Data), asJSON(want.Data)
		if e.Roll() != nil {
			if ours, theirs = startsOfLists(ours, theirs); len(e.Roll().Dice) > len(want.Roll().Dice) {
				rest = append(rest, e)
			}
		}
		if found := differences(nil, "", ours, theirs); len(found) > 0 {
			return nil, faultOf(e, found)
		}
	}
	return append(rest, stored...), nil
}

func leftOut(first uint64, decided *events.Event) error {
	return fault(first, wrongOutcome, "its command also gives a %s event, which is left out", decided.Type)
}

func asJSON(payload any) (fields map[string]any) {
	text, _ := json.Marshal(payload) // Every payload is JSON.
	_ = json.Unmarshal(text, &fields)
	return fields
}

// startsOfLists keeps only the lists of known, and as much of the same lists of stored.
func startsOfLists(stored, known map[string]any) (storedStarts, knownLists map[string]any) {
	storedStarts, knownLists = map[string]any{}, map[string]any{}
	for key, value := range known {
		if list, isList := value.([]any); isList && len(list) > 0 {
			longer, _ := stored[key].([]any)
			storedStarts[key], knownLists[key] = longer[:min(len(list), len(longer))], list
		}
	}
	return storedStarts, knownLists
}

// checkSpelling stands in for compare where events are not decided again. A page must not read one otherwise than Skald does.
func checkSpelling(stored []*events.Event) error {
	for _, e := range stored {
		if again, _ := json.Marshal(e); !e.IsSealed() && !bytes.Equal(again, e.Stored()) {
			return cmp.Or(checkKeys(e), fault(e.Seq, malformed, "it is not written as Skald writes events"))
		}
	}
	// An input is kept as it was sent.
	if last := stored[len(stored)-1]; last.Command != nil {
		return checkKeys(last)
	}
	return nil
}

func checkKeys(stored ...*events.Event) error {
	for _, e := range stored {
		if key, found := jsonkeys.Repeated(e.Stored()); found {
			return fault(e.Seq, malformed, "it has the key %.40q twice, and so could be read two ways", key)
		}
	}
	return nil
}

func faultOf(stored *events.Event, found []difference) error {
	// Other nonces give other faces, and those another outcome: name the cause.
	code, first := wrongOutcome, found[0]
	for _, cause := range []struct{ field, code string }{{"nonce", wrongNonce}, {"witness", wrongGrade}, {"draw.saw", wrongGrade}, {"grade", wrongGrade}} {
		if at := slices.IndexFunc(found, func(d difference) bool { return strings.Contains(d.path, cause.field) }); at >= 0 {
			code, first = cause.code, found[at]
			break
		}
	}
	return fault(stored.Seq, code, "in this %s event, %s is %s, but the command as it was sent gives %s",
		stored.Type, strings.TrimPrefix(strings.TrimPrefix(first.path, ".data"), "."), brief(first.stored), brief(first.decided))
}

type difference struct {
	path            string
	stored, decided any
}

// differences appends every place where two JSON values part.
func differences(found []difference, path string, stored, decided any) []difference {
	switch ours := stored.(type) {
	case map[string]any:
		if theirs, alike := decided.(map[string]any); alike {
			keys := slices.AppendSeq(slices.Collect(maps.Keys(ours)), maps.Keys(theirs))
			slices.Sort(keys)
			for _, key := range slices.Compact(keys) {
				found = differences(found, path+"."+key, ours[key], theirs[key])
			}
			return found
		}
	case []any:
		if theirs, alike := decided.([]any); alike && len(ours) == len(theirs) {
			for i := range ours {
				found = differences(found, fmt.Sprintf("%s[%d]", path, i), ours[i], theirs[i])
			}
			return found
		}
	case float64:
		// CPUs that fuse a multiplication with an addition round the last digits of odds differently.
		if theirs, alike := decided.(float64); alike && strings.Contains(path, ".odds.") && math.Abs(ours-theirs) < 1e-9 {
			return found
		}
	}
	if reflect.DeepEqual(stored, decided) {
		return found
	}
	return append(found, difference{path, stored, decided})
}

func brief(value any) string {
	if value == nil {
		return "absent"
	}
	text, _ := json.Marshal(value) // It came from JSON.
	if short := fmt.Sprintf("%.120s", text); len(short) < len(text) {
		return short + "…"
	}
	return string(text)
}

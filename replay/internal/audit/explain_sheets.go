package audit

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/skald-journal/skald/projections"
)

// A SheetChange is one character before the roll, and after all that followed from it.
type SheetChange struct {
	Name string `json:"name"`
	// Before is null for a character that the roll's own command made.
	Before  *projections.Sheet `json:"before"`
	After   *projections.Sheet `json:"after"`
	Changes []string           `json:"changes"`
}

func (x *Explainer) explainSheets() error {
	after, err := x.View.At(x.Until)
	if err != nil {
		return err
	}
	sheetIn := func(state *projections.State, id string) *projections.Sheet {
		if character := state.Character(id); character != nil {
			return new(x.View.Sheet(state, character))
		}
		return nil
	}
	for _, id := range distinct(x.Involved) {
		change := SheetChange{Name: x.Name(id), Before: sheetIn(x.Before, id), After: sheetIn(after, id), Changes: []string{}}
		if change.Before != nil && change.After != nil {
			if change.Changes, err = sheetDifferences(change.Before, change.After); err != nil {
				return err
			}
		}
		x.Sheets = append(x.Sheets, change)
	}
	return nil
}

// sheetDifferences compares sheets as JSON, so that it serves every ruleset.
func sheetDifferences(before, after *projections.Sheet) ([]string, error) {
	var old, now map[string]any
	text, err := json.Marshal([]any{before, after})
	if err == nil {
		err = json.Unmarshal(text, &[]any{&old, &now})
	}
	return differences("", old, now), err
}

func differences(prefix string, old, now map[string]any) []string {
	changes := []string{}
	for _, field := range slices.Sorted(slices.Values(distinct(slices.AppendSeq(slices.Collect(maps.Keys(old)), maps.Keys(now))))) {
		oldPart, wasObject := old[field].(map[string]any)
		nowPart, isObject := now[field].(map[string]any)
		label := prefix + strings.ReplaceAll(field, "_", " ")
		switch {
		case reflect.DeepEqual(old[field], now[field]):
		case wasObject && isObject:
			changes = append(changes, differences(label+" ", oldPart, nowPart)...)
		case old[field] == true || now[field] == true:
			changes = append(changes, fmt.Sprintf("%s: %s → %s", label, valueWords(old[field] == true), valueWords(now[field] == true)))
		default:
			changes = append(changes, fmt.Sprintf("%s: %s → %s", label, valueWords(old[field]), valueWords(now[field])))
		}
	}
	return changes
}

func valueWords(value any) string {
	var parts []string
	switch value := value.(type) {
	case nil:
	case bool:
		return map[bool]string{true: "yes", false: "no"}[value]
	case []any:
		for _, item := range value {
			parts = append(parts, valueWords(item))
		}
	case map[string]any:
		for _, field := range slices.Sorted(maps.Keys(value)) {
			if field != "id" {
				parts = append(parts, field+" "+valueWords(value[field]))
			}
		}
		return strings.TrimPrefix(strings.Join(parts, ", "), "text ")
	default:
		return fmt.Sprint(value)
	}
	if len(parts) == 0 {
		return "none"
	}
	return strings.Join(parts, "; ")
}

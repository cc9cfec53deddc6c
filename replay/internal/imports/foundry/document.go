// Package foundry reads the chat of a Foundry VTT world: its NeDB and LevelDB
// stores, lists of messages in JSON, and the text that "Export Chat Log" saves.
package foundry

import (
	"cmp"
	"encoding/json"
	"net/url"
	"strings"

	"github.com/skald-journal/skald/replay/internal/imports/chatlog"
)

// The formats that this package reads.
const (
	FormatNeDB    = "foundry-db"
	FormatJSON    = "foundry-json"
	FormatLevelDB = "foundry-leveldb"
	FormatText    = "foundry-text"
)

// An object is decoded JSON. Messages are not decoded into a struct, because
// versions, systems and modules each change the types of their fields.
type object map[string]any

func asObject(value any) object {
	fields, _ := value.(map[string]any)
	return fields
}

func (o object) text(key string) string {
	text, _ := o[key].(string)
	return text
}

func (o object) list(key string) []any {
	list, _ := o[key].([]any)
	return list
}

func (o object) is(key string) bool { return o[key] == true }

func (o object) number(key string) *float64 {
	switch value := o[key].(type) {
	case float64:
		return &value
	case string:
		return chatlog.ParseTotal(value)
	}
	return nil
}

// at follows keys down through objects.
func (o object) at(keys ...string) object {
	for _, key := range keys {
		o = asObject(o[key])
	}
	return o
}

// isMessage asks for a field that only Foundry has, since any chat has times and content. Since version 14 the time may be null.
func (o object) isMessage() bool {
	isFoundrys := o.at("speaker") != nil || o["rolls"] != nil || o["roll"] != nil || o["whisper"] != nil || o["flavor"] != nil ||
		o.text("_id") != "" && o["content"] != nil
	return isFoundrys && (o.number("timestamp") != nil || o.at("speaker") != nil && o["content"] != nil)
}

// A message's style: its numeric type until version 12, and style since.
const (
	styleOther          = 0
	styleOutOfCharacter = 1
	styleInCharacter    = 2
	styleEmote          = 3
)

func (o object) style() float64 {
	if style := cmp.Or(o.number("style"), o.number("type")); style != nil {
		return *style
	}
	return styleOther
}

// decodeEmbedded reads JSON that is kept in a string, URL-encoded or not.
func decodeEmbedded(text string) (any, bool) {
	if strings.HasPrefix(text, "%") {
		if unescaped, err := url.PathUnescape(text); err == nil {
			text = unescaped
		}
	}
	var value any
	err := json.Unmarshal([]byte(text), &value)
	return value, err == nil
}

package events

import (
	"reflect"
	"strings"
)

// A Text is a payload field that holds the table's own words. Payloads mark
// them with the tag `text:"free"`, or `text:"name"` for what amend cannot reword.
type Text struct {
	Field string
	Value string
	Free  bool
}

type textField struct {
	name  string
	index []int
	free  bool
}

func textFields(payload reflect.Type) []textField {
	var found []textField
	for _, field := range reflect.VisibleFields(payload) {
		if use := field.Tag.Get("text"); use != "" {
			name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			found = append(found, textField{name: name, index: field.Index, free: use == "free"})
		}
	}
	return found
}

// Texts returns the table's words in e, empty fields too, the main one first.
func (e *Event) Texts() []Text {
	if e.Data == nil {
		return nil
	}
	fields := kindsByName[e.Type].texts
	payload := reflect.ValueOf(e.Data).Elem()
	texts := make([]Text, len(fields))
	for i, field := range fields {
		texts[i] = Text{Field: field.name, Value: payload.FieldByIndex(field.index).String(), Free: field.free}
	}
	return texts
}

// Reworded returns a copy of e with one free text replaced. Its stored bytes are still the original's.
func (e *Event) Reworded(fieldName, text string) *Event {
	if e.Data == nil {
		return e
	}
	found := kindsByName[e.Type]
	payload := reflect.New(found.payload)
	payload.Elem().Set(reflect.ValueOf(e.Data).Elem())
	for _, field := range found.texts {
		if field.free && field.name == fieldName {
			payload.Elem().FieldByIndex(field.index).SetString(text)
		}
	}
	reworded := *e
	reworded.Data = payload.Interface()
	return &reworded
}

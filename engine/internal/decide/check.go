package decide

import (
	"cmp"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/internal/text/names"
)

// The limits of a field whose tag sets none.
const (
	maxText   = 2000
	maxItems  = 100
	maxNumber = 1_000_000_000
	// MaxName is the length of the longest name.
	MaxName = 100
)

func check(value reflect.Value, path string, tag reflect.StructTag) error {
	switch value.Kind() {
	case reflect.Pointer:
		if !value.IsNil() {
			return check(value.Elem(), path, tag)
		}
	case reflect.Struct:
		return checkFields(value, path)
	case reflect.String:
		return checkText(value, path, tag)
	case reflect.Int:
		return checkNumber(float64(value.Int()), path, tag)
	case reflect.Float64:
		return checkNumber(value.Float(), path, tag)
	case reflect.Slice, reflect.Map:
		return checkItems(value, path, tag)
	}
	return nil
}

func checkFields(value reflect.Value, path string) error {
	for _, field := range inputFields(value.Type()) {
		held := value.Field(field.index)
		// An optional number that is absent reads as 0, which may be below its minimum.
		if field.optional && held.IsZero() {
			continue
		}
		inner := strings.Trim(path+"."+field.name, ".")
		if err := check(held, inner, field.tag); err != nil {
			return err
		}
		if field.name != "" && !field.optional && isMissing(held) {
			return missingField(inner)
		}
	}
	return nil
}

func missingField(path string) error {
	return problem.In(path, problem.Malformed.New("missing_field", "[[%q|This]] is needed, and may not be empty.", path))
}

// An inputField is a struct's field that JSON can fill. Its name is empty if it is embedded.
type inputField struct {
	index    int
	name     string
	optional bool
	tag      reflect.StructTag
}

var inputFieldsByType sync.Map

func inputFields(t reflect.Type) []inputField {
	if known, found := inputFieldsByType.Load(t); found {
		return known.([]inputField)
	}
	var fields []inputField
	for field := range t.Fields() {
		if name, optional := jsonName(field); name != "-" && (field.IsExported() || field.Anonymous) {
			fields = append(fields, inputField{field.Index[0], name, optional, field.Tag})
		}
	}
	inputFieldsByType.Store(t, fields)
	return fields
}

// isMissing cannot tell an absent int or bool from 0 or false: where that matters, the field is a pointer.
func isMissing(value reflect.Value) bool {
	switch value.Kind() {
	case reflect.String, reflect.Pointer, reflect.Uint64, reflect.Slice, reflect.Map:
		return value.IsZero()
	}
	return false
}

func limit(tag reflect.StructTag, key string, otherwise int) int {
	if text, given := tag.Lookup(key); given {
		if n, err := strconv.Atoi(text); err == nil {
			return n
		}
	}
	return otherwise
}

func checkText(value reflect.Value, path string, tag reflect.StructTag) error {
	text, err := tidy(value.String(), path, limit(tag, "max", maxText))
	if err != nil {
		return err
	}
	if allowed := allowedValues(value, tag); allowed != nil && text != "" {
		if text, err = OneOf(path, value.String(), allowed); err != nil {
			return err
		}
	}
	if value.CanSet() {
		value.SetString(text)
	}
	return nil
}

// allowedValues come from the tag, or from the type's Enum method where no tag could list them.
func allowedValues(value reflect.Value, tag reflect.StructTag) []string {
	if enum := tag.Get("enum"); enum != "" {
		return strings.Split(enum, ",")
	}
	if listed, lists := reflect.TypeAssert[interface{ Enum() []string }](reflect.Zero(value.Type())); lists {
		return listed.Enum()
	}
	return nil
}

// OneOf returns the allowed value that was typed, in any letter case.
func OneOf(field, typed string, allowed []string) (string, error) {
	if value := strings.ToLower(strings.TrimSpace(typed)); slices.Contains(allowed, value) {
		return value, nil
	}
	return "", problem.In(field, problem.Malformed.New("bad_value", "[[%q must be %s, not %.40q|This is not one of the choices]].", field, names.List(allowed, "or"), typed))
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

func tidy(text, path string, most int) (string, error) {
	text = strings.TrimSpace(lineEnds.Replace(text))
	if length := utf8.RuneCountInString(text); length > most {
		return "", problem.In(path, problem.Refuse("too_long", "[[%q|This]] has %d characters, and may have at most %d.", path, length, most))
	}
	for _, r := range text {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return "", problem.In(path, problem.Malformed.New("bad_value", "[[%q holds the control character %U. Remove it|This holds a control character, which cannot be seen. Type it again rather than pasting it]].", path, r))
		}
	}
	if names.IsBlank(text) {
		return "", nil
	}
	return text, nil
}

func checkNumber(number float64, path string, tag reflect.StructTag) error {
	least, most := limit(tag, "min", -maxNumber), limit(tag, "max", maxNumber)
	if math.IsNaN(number) || number < float64(least) || number > float64(most) {
		return problem.In(path, problem.Refuse("out_of_range", "[[%q|This]] must be from %d to %d, not %s.", path, least, most, strconv.FormatFloat(number, 'f', -1, 64)))
	}
	return nil
}

func checkItems(value reflect.Value, path string, tag reflect.StructTag) error {
	if value.Type().Elem().Kind() == reflect.Uint8 {
		return nil // Raw JSON is its reader's to check.
	}
	if most := limit(tag, "max", maxItems); value.Len() > most {
		return problem.In(path, problem.Refuse("too_many", "[[%q|This]] has %d items, and may have at most %d.", path, value.Len(), most))
	}
	itemTag := reflect.StructTag(`enum:"` + tag.Get("enum") + `"`)
	if value.Kind() == reflect.Slice {
		for i := range value.Len() {
			if err := check(value.Index(i), path, itemTag); err != nil {
				return err
			}
		}
		return nil
	}
	keys := value.MapKeys()
	slices.SortFunc(keys, func(a, b reflect.Value) int { return cmp.Compare(a.String(), b.String()) })
	for _, key := range keys {
		if _, err := tidy(key.String(), path, maxText); err != nil {
			return err
		}
		if err := check(value.MapIndex(key), path, itemTag); err != nil {
			return err
		}
	}
	return nil
}

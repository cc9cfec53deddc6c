package api

import (
	"math"
	"net/url"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/internal/text/names"
)

// parameters returns a struct's fields that have a `query` tag, its embedded structs' too.
func parameters(t reflect.Type) []reflect.StructField {
	fields, found := parametersByType.Load(t)
	if !found {
		fields = slices.DeleteFunc(reflect.VisibleFields(t), func(field reflect.StructField) bool { return field.Tag.Get("query") == "" })
		parametersByType.Store(t, fields)
	}
	return fields.([]reflect.StructField)
}

var parametersByType sync.Map

// readQuery fills a struct from a query. A field is a string, bool or number, a pointer
// to one, or a list of strings. It may have the tags default, required, min, max and enum.
func readQuery(query url.Values, into any) error {
	target := reflect.ValueOf(into).Elem()
	for _, field := range parameters(target.Type()) {
		name, value := field.Tag.Get("query"), target.FieldByIndex(field.Index)
		if value.Kind() == reflect.Slice {
			value.Set(reflect.ValueOf(query[name]))
			continue
		}
		text := query.Get(name)
		if text == "" {
			text = field.Tag.Get("default")
		}
		if text == "" && field.Tag.Get("required") != "" {
			return problem.Malformed.New("missing_parameter", "The parameter %q is needed.", name)
		}
		if text == "" {
			continue
		}
		if slices.Contains(namingParameters, name) {
			if err := checkName(name, text); err != nil {
				return err
			}
		}
		if value.Kind() == reflect.Pointer {
			value.Set(reflect.New(field.Type.Elem()))
			value = value.Elem()
		}
		if want := setParameter(value, text, field.Tag); want != "" {
			return problem.Malformed.New("bad_parameter", "The parameter %q must be %s, not %.40q.", name, want, text)
		}
	}
	return nil
}

// namingParameters hold a name or a title, which is compared with every other of its kind.
var namingParameters = []string{"character", "scene", "field", "subject", "since"}

// checkName refuses at once a part of an address that is too long to name anything. It allows for a title typed with its accents apart.
func checkName(parameter, name string) error {
	const most = 400
	if length := utf8.RuneCountInString(name); length > most {
		return problem.Refuse("too_long", "The parameter %q has %d characters, and may have at most %d.", parameter, length, most)
	}
	return nil
}

// setParameter returns what the text should have been, or "" if it will do.
func setParameter(value reflect.Value, text string, tag reflect.StructTag) string {
	switch value.Kind() {
	case reflect.String:
		if allowed := strings.Split(tag.Get("enum"), ","); allowed[0] != "" && !slices.Contains(allowed, text) {
			return names.List(allowed, "or")
		}
		value.SetString(text)
	case reflect.Bool:
		truth, err := strconv.ParseBool(text)
		if err != nil {
			return "true or false"
		}
		value.SetBool(truth)
	default:
		least, _ := strconv.ParseInt(tag.Get("min"), 10, 64)
		want := "a whole number from " + strconv.FormatInt(least, 10)
		most, err := strconv.ParseInt(tag.Get("max"), 10, 64)
		if err != nil {
			most, want = math.MaxInt64, want+" up"
		} else {
			want += " to " + tag.Get("max")
		}
		number, err := strconv.ParseInt(text, 10, 64)
		if err != nil || number < least || number > most {
			return want
		}
		value.Set(reflect.ValueOf(number).Convert(value.Type()))
	}
	return ""
}

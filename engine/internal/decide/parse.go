package decide

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"
	"unicode/utf8"

	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/internal/text/jsonkeys"
	"github.com/skald-journal/skald/internal/text/names"
)

// MaxInput is the size of the largest command, in bytes.
const MaxInput = 128 << 10

// Split returns a command's type and its other fields.
func Split(input []byte) (string, map[string]json.RawMessage, error) {
	if storedSize(input) > MaxInput {
		return "", nil, problem.TooLarge.New("too_large", "[[A command may be at most %d KiB, where each <, > and & counts as six bytes|That is too much to send at once]].", MaxInput>>10)
	}
	var fields map[string]json.RawMessage
	if err := decode(input, &fields); err != nil {
		return "", nil, err
	}
	if err := checkRepeats(input); err != nil {
		return "", nil, err
	}
	var commandType string
	if json.Unmarshal(fields["type"], &commandType) != nil || commandType == "" {
		return "", nil, problem.Malformed.New("missing_field", `[[A command needs a "type", such as {"type":"narrate","text":"Night falls."}|That is no move]].`)
	}
	delete(fields, "type")
	return commandType, fields, nil
}

// storedSize is the most that input takes in the journal, which escapes it for HTML.
// The limit must hold for that too, or a stored command could not be decided again.
func storedSize(input []byte) int {
	size := len(input)
	for _, escaped := range []string{"<", ">", "&", "\u2028", "\u2029"} {
		size += bytes.Count(input, []byte(escaped)) * (len(`\u003c`) - len(escaped))
	}
	return size
}

// checkRepeats refuses valid JSON in which an object has a key twice: the decoder would silently drop one value.
func checkRepeats(input []byte) error {
	if key, found := jsonkeys.Repeated(input); found {
		return problem.Malformed.New("repeated_field", "%.60q is given twice. Give it once.", key)
	}
	return nil
}

// Parse returns the command that the fields describe.
func (s Spec) Parse(fields map[string]json.RawMessage) (Command, error) {
	rest, err := json.Marshal(fields)
	if err != nil {
		return nil, err
	}
	command := s.New()
	if err := read(rest, command); err != nil {
		return nil, problem.OfCommand(s.Type, err)
	}
	return command, nil
}

// Read decodes one JSON object into a struct, tidies its text, and checks it by the tags that Command lists.
func Read(input []byte, into any) error {
	if err := read(input, into); err != nil {
		return err
	}
	return checkRepeats(input)
}

func read(input []byte, into any) error {
	if err := decode(input, into); err != nil {
		return err
	}
	return check(reflect.ValueOf(into).Elem(), "", "")
}

func decode(input []byte, into any) error {
	if !utf8.Valid(input) {
		return problem.Malformed.New("malformed", "The text is not UTF-8. Save or send it as UTF-8.")
	}
	decoder := json.NewDecoder(bytes.NewReader(input))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(into); err != nil {
		return explain(err, reflect.TypeOf(into))
	}
	if len(bytes.TrimLeft(input[decoder.InputOffset():], " \t\r\n")) > 0 {
		return problem.Malformed.New("malformed", "There is more text after the JSON object. Send one object at a time.")
	}
	return nil
}

func explain(err error, target reflect.Type) error {
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		if mismatch.Field == "" {
			return problem.Malformed.New("malformed", "This must be %s, not a JSON %s.", shapeOf(mismatch.Type), mismatch.Value)
		}
		field := lowerCasePath(mismatch.Field)
		return problem.In(field, problem.Malformed.New("wrong_type", "[[%q|This]] must be %s[[, not %.40s]].", field, shapeOf(mismatch.Type), mismatch.Value))
	}
	if quoted, unknown := strings.CutPrefix(err.Error(), "json: unknown field "); unknown {
		known := fieldNames(target, map[reflect.Type]bool{})
		hint := names.Suggest(strings.Trim(fmt.Sprintf("%.60s", quoted), `"`), known)
		if hint == "" && len(known) > 0 {
			hint = " The fields are " + names.List(known, "and") + "."
		}
		return problem.Malformed.New("unknown_field", "There is no field %.60s.%s", quoted, hint)
	}
	if errors.Is(err, io.EOF) {
		return problem.Malformed.New("malformed", "This is empty. Send one JSON object.")
	}
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return problem.Malformed.New("malformed", "This is not valid JSON: it stops before its closing bracket. In a script, each command is one line.")
	}
	return problem.Malformed.New("malformed", "This is not valid JSON: %v.", err)
}

// lowerCasePath drops the Go names of embedded structs from the decoder's path to a field.
func lowerCasePath(path string) string {
	var kept []string
	for part := range strings.SplitSeq(path, ".") {
		if part == strings.ToLower(part) {
			kept = append(kept, part)
		}
	}
	return strings.Join(kept, ".")
}

func shapeOf(t reflect.Type) string {
	switch t.Kind() {
	case reflect.String:
		return "text in quotes"
	case reflect.Bool:
		return "true or false"
	case reflect.Slice:
		return "a list"
	case reflect.Map, reflect.Struct:
		return "an object"
	case reflect.Float64:
		return "a number"
	case reflect.Uint64:
		return "a whole number above 0"
	}
	return "a whole number"
}

func fieldNames(t reflect.Type, seen map[reflect.Type]bool) []string {
	for t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice || t.Kind() == reflect.Map {
		t = t.Elem()
	}
	if t.Kind() != reflect.Struct || seen[t] {
		return nil
	}
	seen[t] = true
	var found []string
	for field := range t.Fields() {
		if name, _ := jsonName(field); name != "" {
			found = append(found, name)
		}
		found = append(found, fieldNames(field.Type, seen)...)
	}
	return found
}

func jsonName(field reflect.StructField) (name string, optional bool) {
	name, options, _ := strings.Cut(field.Tag.Get("json"), ",")
	return name, options != ""
}

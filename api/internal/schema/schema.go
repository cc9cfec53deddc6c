// Package schema describes Go types as OpenAPI 3.0 schemas, by the same tags that decode and check them.
package schema

import (
	"cmp"
	"encoding"
	"encoding/json"
	"path"
	"reflect"
	"strconv"
	"strings"
	"time"

	"github.com/skald-journal/skald/internal/text/prose"
)

// An Object is any JSON object in an OpenAPI document.
type Object = map[string]any

// A Set holds the schemas that have names.
type Set struct {
	Named    Object
	names    map[reflect.Type]string
	prefixes map[string]string
}

// NewSet returns an empty set. A schema's name begins with that of its Go package, unless prefixes has another for it.
func NewSet(prefixes map[string]string) *Set {
	return &Set{Named: Object{}, names: map[reflect.Type]string{}, prefixes: prefixes}
}

// Ref refers to a named schema.
func Ref(name string) Object { return Object{"$ref": "#/components/schemas/" + name} }

// Define names a schema, and uses it for the type, if one is given.
func (s *Set) Define(name string, t reflect.Type, schema Object) Object {
	if s.Named[name] = schema; t != nil {
		s.names[t] = name
	}
	return Ref(name)
}

// Output describes what encoding/json writes for a type.
func (s *Set) Output(t reflect.Type) Object { return s.describe(t, "", false) }

// Input describes what is accepted for a type: no unknown field, and values within their limits.
func (s *Set) Input(t reflect.Type) Object { return s.describe(t, "", true) }

// Parameter describes a struct's field as a query parameter's schema.
func (s *Set) Parameter(field reflect.StructField) Object {
	return s.describe(field.Type, field.Tag, true)
}

var (
	marshaler     = reflect.TypeFor[json.Marshaler]()
	textMarshaler = reflect.TypeFor[encoding.TextMarshaler]()
	unmarshaler   = reflect.TypeFor[json.Unmarshaler]()
)

func (s *Set) describe(t reflect.Type, tag reflect.StructTag, input bool) Object {
	switch name, named := s.names[t]; {
	case named && !input:
		return Ref(name)
	case t.Kind() == reflect.Pointer:
		return s.describe(t.Elem(), tag, input)
	case t == reflect.TypeFor[time.Time]():
		return Object{"type": "string", "format": "date-time"}
	case t.Implements(marshaler) && t.Kind() == reflect.Array, t.Implements(textMarshaler):
		return Object{"type": "string"}
	case t.Implements(marshaler), input && reflect.PointerTo(t).Implements(unmarshaler), t.Kind() == reflect.Interface:
		return Object{"nullable": true}
	}
	switch t.Kind() {
	case reflect.Struct:
		return s.object(t, input)
	case reflect.Slice, reflect.Array:
		if t.Kind() == reflect.Slice && t.Elem().Kind() == reflect.Uint8 {
			return Object{"type": "string", "format": "byte"}
		}
		items := s.describe(t.Elem(), reflect.StructTag(`enum:"`+tag.Get("enum")+`"`), input)
		return limited(Object{"type": "array", "items": items}, tag, "minItems", "maxItems")
	case reflect.Map:
		return Object{"type": "object", "additionalProperties": s.describe(t.Elem(), "", input)}
	case reflect.String:
		text := limited(Object{"type": "string"}, tag, "minLength", "maxLength")
		if enum := tag.Get("enum"); enum != "" {
			text["enum"] = strings.Split(enum, ",")
		} else if listed, lists := reflect.TypeAssert[interface{ Enum() []string }](reflect.Zero(t)); lists {
			text["enum"] = listed.Enum()
		}
		return text
	case reflect.Bool:
		return Object{"type": "boolean"}
	case reflect.Float32, reflect.Float64:
		return limited(Object{"type": "number"}, tag, "minimum", "maximum")
	}
	return limited(Object{"type": "integer"}, tag, "minimum", "maximum")
}

func limited(schema Object, tag reflect.StructTag, least, most string) Object {
	for key, keyword := range map[string]string{"min": least, "max": most} {
		if n, err := strconv.Atoi(tag.Get(key)); err == nil {
			schema[keyword] = n
		}
	}
	return schema
}

// object names an output's schema, since it may hold itself.
func (s *Set) object(t reflect.Type, input bool) Object {
	schema := Object{"type": "object", "properties": Object{}}
	described := schema
	if input {
		schema["additionalProperties"] = false
	} else if t.Name() != "" {
		described = s.Define(s.freeName(t), t, schema)
	}
	s.addFields(schema, t, input, false)
	return described
}

func (s *Set) freeName(t reflect.Type) string {
	name := cmp.Or(s.prefixes[path.Base(t.PkgPath())], path.Base(t.PkgPath())) + "." + prose.Capitalise(t.Name())
	name, _, _ = strings.Cut(name, "[")
	for s.Named[name] != nil {
		name += "_"
	}
	return name
}

func (s *Set) addFields(schema Object, t reflect.Type, input, optional bool) {
	properties := schema["properties"].(Object)
	var embedded []reflect.Type
	for field := range t.Fields() {
		name, options, _ := strings.Cut(field.Tag.Get("json"), ",")
		if field.Anonymous && name == "" {
			embedded = append(embedded, field.Type)
			continue
		}
		if name == "" {
			name = field.Name
		}
		if name == "-" || !field.IsExported() || properties[name] != nil {
			continue
		}
		properties[name] = s.property(field, input, options == "")
		if required, _ := schema["required"].([]string); options == "" && !optional {
			schema["required"] = append(required, name)
		}
	}
	// An embedded struct's fields give way to those of its holder.
	for _, inner := range embedded {
		if inner.Kind() == reflect.Pointer {
			s.addFields(schema, inner.Elem(), input, true)
		} else {
			s.addFields(schema, inner, input, optional)
		}
	}
}

func (s *Set) property(field reflect.StructField, input, always bool) Object {
	property := s.describe(field.Type, field.Tag, input)
	kind, doc := field.Type.Kind(), field.Tag.Get("doc")
	nullable := !input && always && (kind == reflect.Pointer || kind == reflect.Slice || kind == reflect.Map)
	if property["$ref"] != nil && (nullable || doc != "") {
		property = Object{"allOf": []Object{property}}
	}
	if nullable {
		property["nullable"] = true
	}
	if doc != "" {
		property["description"] = doc
	}
	return property
}

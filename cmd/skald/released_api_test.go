package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"

	"github.com/skald-journal/skald/internal/testkit/apitest"
)

func TestTheReleasedAPIStillHolds(t *testing.T) {
	eachRelease(t, func(t *testing.T, folder string) {
		for _, found := range breaks(must(openapi3.NewLoader().LoadFromFile(filepath.Join(folder, "openapi.json"))), must(apitest.Document())) {
			t.Error(found)
		}
	})
}

func TestABreakInTheAPIIsNoticed(t *testing.T) {
	floor := string(must(os.ReadFile(filepath.Join(releases, "1", "openapi.json"))))
	for old, edited := range map[string]string{
		`/campaigns/{id}/scene"`:      `/campaigns/{id}/stage"`,
		`table.Summary`:               `storage.Summary`,
		`"name":"at"`:                 `"name":"when"`,
		`"unspent"`:                   `"left"`,
		`"against_trait"`:             `"defy"`,
		`"maxLength":20000`:           `"maxLength":200`,
		`"she","he","they","it"`:      `"she","he"`,
		`"required":["type","title"]`: `"required":["type","title","goal"]`,
		`"tokens":{"type":"integer"}`: `"tokens":{"type":"string"}`,
	} {
		load := func(text string) *openapi3.T { return must(openapi3.NewLoader().LoadFromData([]byte(text))) }
		if breaks(load(floor), load(strings.ReplaceAll(floor, old, edited))) == nil {
			t.Errorf("changing %s to %s was not noticed", old, edited)
		}
	}
}

// A comparison finds what a program written against one document could trip on in another.
type comparison struct {
	found []string
	seen  map[[2]*openapi3.Schema]bool
}

func breaks(then, now *openapi3.T) []string {
	c := comparison{seen: map[[2]*openapi3.Schema]bool{}}
	// A generated client names its types after the schemas.
	for name := range then.Components.Schemas {
		if now.Components.Schemas[name] == nil {
			c.report("the schema "+name, "is gone")
		}
	}
	for path, item := range then.Paths.Map() {
		for method, operation := range item.Operations() {
			if kept := now.Paths.Value(path); kept == nil || kept.GetOperation(method) == nil {
				c.report(method+" "+path, "is gone")
			} else {
				c.operation(method+" "+path, operation, kept.GetOperation(method))
			}
		}
	}
	return c.found
}

func (c *comparison) report(where, what string) { c.found = append(c.found, where+" "+what) }

func (c *comparison) operation(where string, then, now *openapi3.Operation) {
	for _, old := range then.Parameters {
		if kept := now.Parameters.GetByInAndName(old.Value.In, old.Value.Name); kept == nil {
			c.report(where, "has lost the parameter "+old.Value.Name)
		} else {
			c.schema(where+" "+old.Value.Name, old.Value.Schema, kept.Schema, true)
		}
	}
	for _, kept := range now.Parameters {
		if old := then.Parameters.GetByInAndName(kept.Value.In, kept.Value.Name); kept.Value.Required && (old == nil || !old.Required) {
			c.report(where, "now needs the parameter "+kept.Value.Name)
		}
	}
	if then.RequestBody != nil && now.RequestBody != nil {
		c.content(where+" body", then.RequestBody.Value.Content, now.RequestBody.Value.Content, true)
	} else if then.RequestBody != now.RequestBody {
		c.report(where, "has gained or lost its body")
	}
	for status, old := range then.Responses.Map() {
		if kept := now.Responses.Value(status); kept == nil {
			c.report(where, "no longer answers "+status)
		} else {
			c.content(where+" "+status, old.Value.Content, kept.Value.Content, false)
		}
	}
}

func (c *comparison) content(where string, then, now openapi3.Content, sent bool) {
	for mediaType, old := range then {
		if kept := now[mediaType]; kept == nil {
			c.report(where, "has lost "+mediaType)
		} else {
			c.schema(where, old.Schema, kept.Schema, sent)
		}
	}
}

// schema allows what is sent to widen, and what is answered to gain fields.
func (c *comparison) schema(where string, thenRef, nowRef *openapi3.SchemaRef, sent bool) {
	if thenRef == nil {
		return
	} else if nowRef == nil {
		c.report(where, "is gone")
		return
	}
	then, now := thenRef.Value, nowRef.Value
	if c.seen[[2]*openapi3.Schema{then, now}] {
		return
	}
	c.seen[[2]*openapi3.Schema{then, now}] = true
	needed, allowed := then.Required, now.Required
	if sent {
		needed, allowed = allowed, needed
	}
	switch {
	case fmt.Sprint(then.Type) != fmt.Sprint(now.Type):
		c.report(where, "has another type")
	case slices.ContainsFunc(needed, func(field string) bool { return !slices.Contains(allowed, field) }):
		c.report(where, "has other required fields")
	case sent && narrowed(then, now):
		c.report(where, "takes fewer values")
	}
	for name, old := range then.Properties {
		c.schema(where+"."+name, old, now.Properties[name], sent)
	}
	c.schema(where+"[]", then.Items, now.Items, sent)
	c.schema(where+"{}", then.AdditionalProperties.Schema, now.AdditionalProperties.Schema, sent)
	parts := slices.Concat(now.AllOf, now.AnyOf, make(openapi3.SchemaRefs, len(then.AllOf)+len(then.AnyOf)))
	for i, old := range slices.Concat(then.AllOf, then.AnyOf) {
		c.schema(where, old, parts[i], sent)
	}
	for _, old := range then.OneOf {
		var kept *openapi3.SchemaRef
		if i := slices.IndexFunc(now.OneOf, func(choice *openapi3.SchemaRef) bool { return choice.Ref == old.Ref }); i >= 0 {
			kept = now.OneOf[i]
		}
		c.schema(old.Ref, old, kept, sent)
	}
}

func narrowed(then, now *openapi3.Schema) bool {
	dropped := now.Enum != nil && (then.Enum == nil || slices.ContainsFunc(then.Enum, func(value any) bool { return !slices.Contains(now.Enum, value) }))
	raised := now.Min != nil && (then.Min == nil || *now.Min > *then.Min)
	return dropped || raised || lowered(then.Max, now.Max) || lowered(then.MaxLength, now.MaxLength) || lowered(then.MaxItems, now.MaxItems)
}

func lowered[T uint64 | float64](then, now *T) bool {
	return now != nil && (then == nil || *now < *then)
}

package api

import (
	"encoding/json"
	"maps"
	"net/http"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/skald-journal/skald/api/internal/schema"
	"github.com/skald-journal/skald/engine"
	"github.com/skald-journal/skald/events"
)

type object = schema.Object

// releasedPrefixes keep the names that schemas were released under, by the Go package that now has their types.
var releasedPrefixes = map[string]string{"storage": "table", "upkeep": "table"}

// openAPI describes the routes from the same types that serve them.
func openAPI() ([]byte, error) {
	schemas := schema.NewSet(releasedPrefixes)
	schemas.Define("Event", reflect.TypeFor[servedEvent](), eventSchema(schemas))
	schemas.Define("Command", nil, commandSchema(schemas))
	paths := map[string]object{}
	for _, r := range routes() {
		if paths[r.path] == nil {
			paths[r.path] = object{}
		}
		paths[r.path][strings.ToLower(r.method)] = operation(schemas, r)
	}
	return json.Marshal(object{
		"openapi":  "3.0.3",
		"info":     object{"title": "Skald", "version": "1", "description": "An event-sourced journal for tabletop role-playing."},
		"security": []object{{"token": []string{}}},
		"paths":    paths,
		"components": object{
			"schemas":         schemas.Named,
			"securitySchemes": object{"token": object{"type": "http", "scheme": "bearer"}},
		},
	})
}

var (
	pathParameter = regexp.MustCompile(`\{(\w+)\}`)
	notWord       = regexp.MustCompile(`\W+`)
	audiences     = map[access]string{
		anyone: "Needs no token.", signedIn: "For the owner or any seat.", ownerOnly: "For the owner.",
		seated: "For the owner or a seat in the campaign.", gmOnly: "For the owner or the campaign's GM.",
	}
)

const failure = "A refusal or a failure. After write_unconfirmed, timed_out or internal a write may have been stored: send a command again " +
	"with the same Idempotency-Key. After token_not_issued all but the token was. After any other code nothing was, " +
	"but a restore or repair keeps the campaigns that it had finished."

func operation(schemas *schema.Set, r route) object {
	var answer object
	if r.answer != nil {
		answer = schemas.Output(r.answer)
	}
	refusal := object{mediaProblem: object{"schema": schemas.Output(reflect.TypeFor[problemDocument]())}}
	op := object{
		"operationId": strings.Trim(notWord.ReplaceAllString(strings.ToLower(r.method)+strings.TrimPrefix(r.path, prefix), "_"), "_"),
		"summary":     r.summary,
		"description": audiences[r.access],
		"parameters":  describeParameters(schemas, r),
		"responses": object{
			strconv.Itoa(r.status): object{"description": http.StatusText(r.status), "content": content(answer, r.gives)},
			"default":              object{"description": failure, "content": refusal},
		},
	}
	if r.orOK != nil {
		op["responses"].(object)["200"] = object{"description": http.StatusText(http.StatusOK), "content": content(schemas.Output(r.orOK), r.gives)}
	}
	if r.access == anyone {
		op["security"] = []object{}
	}
	var body object
	if r.body == commandBody {
		body = schema.Ref("Command")
	} else if r.body != nil {
		body = schemas.Input(r.body)
	}
	if body != nil || r.accepts != nil {
		op["requestBody"] = object{"required": true, "content": content(body, r.accepts)}
	}
	return op
}

func content(asJSON object, mediaTypes []string) object {
	listed := object{}
	for _, mediaType := range mediaTypes {
		listed[mediaType] = object{}
	}
	if asJSON != nil {
		listed[mediaJSON] = object{"schema": asJSON}
	}
	return listed
}

func describeParameters(schemas *schema.Set, r route) []object {
	text := object{"type": "string"}
	described := []object{}
	for _, match := range pathParameter.FindAllStringSubmatch(r.path, -1) {
		described = append(described, object{"name": match[1], "in": "path", "required": true, "schema": text})
	}
	for _, field := range parameters(r.query) {
		doc := field.Tag.Get("doc")
		if otherwise := field.Tag.Get("default"); otherwise != "" {
			doc = strings.TrimSpace(doc + " The default is " + otherwise + ".")
		}
		described = append(described, object{
			"name": field.Tag.Get("query"), "in": "query", "required": field.Tag.Get("required") != "",
			"description": doc, "schema": schemas.Parameter(field),
		})
	}
	for _, name := range slices.Sorted(maps.Keys(r.headers)) {
		described = append(described, object{"name": name, "in": "header", "description": r.headers[name], "schema": text})
	}
	return described
}

// union names each schema, and returns one that picks among them by "type".
func union(schemas *schema.Set, kind string, byType map[string]object) object {
	var choices []object
	mapping := object{}
	for _, name := range slices.Sorted(maps.Keys(byType)) {
		ref := schemas.Define(kind+"."+name, nil, byType[name])
		choices, mapping[name] = append(choices, ref), ref["$ref"]
	}
	return object{"oneOf": choices, "discriminator": object{"propertyName": "type", "mapping": mapping}}
}

func exactly(text string) object { return object{"type": "string", "enum": []string{text}} }

func commandSchema(schemas *schema.Set) object {
	byType, envelope := map[string]object{}, schemas.Input(reflect.TypeFor[engine.Envelope]())["properties"].(object)
	for _, command := range engine.Commands() {
		fields := schemas.Input(command.Fields)
		maps.Copy(fields["properties"].(object), envelope)
		required, _ := fields["required"].([]string)
		fields["properties"].(object)["type"], fields["required"] = exactly(command.Type), append([]string{"type"}, required...)
		fields["description"], fields["x-gm-only"] = command.Summary, command.GMOnly
		if command.Ruleset != "" {
			fields["x-ruleset"] = command.Ruleset
		}
		// Several rulesets may each have a command of one type.
		if earlier, found := byType[command.Type]; !found {
			byType[command.Type] = fields
		} else if choices, several := earlier["anyOf"].([]object); several {
			earlier["anyOf"] = append(choices, fields)
		} else {
			byType[command.Type] = object{"anyOf": []object{earlier, fields}}
		}
	}
	return union(schemas, "command", byType)
}

func eventSchema(schemas *schema.Set) object {
	text := object{"type": "string"}
	envelope := schemas.Output(reflect.TypeFor[events.Event]())
	byType := map[string]object{events.TypeSealed: {
		"type": "object", "description": "An event that this seat may not see.", "required": []string{"seq", "type", "leaf"},
		"properties": object{"seq": object{"type": "integer"}, "type": exactly(events.TypeSealed), "leaf": text},
	}}
	for _, name := range events.Types() {
		data := schemas.Output(reflect.TypeOf(events.NewPayload(name)))
		byType[name] = object{"allOf": []object{envelope, {"type": "object", "properties": object{"type": exactly(name), "data": data, "stored": text}}}}
	}
	return union(schemas, "event", byType)
}

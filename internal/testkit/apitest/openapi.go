package apitest

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"sync"

	"github.com/getkin/kin-openapi/openapi3"

	"github.com/skald-journal/skald/api"
)

// Document returns the OpenAPI document that Skald serves.
var Document = sync.OnceValues(func() (*openapi3.T, error) {
	recorder := httptest.NewRecorder()
	api.New(api.Config{}).ServeHTTP(recorder, httptest.NewRequest(http.MethodGet, "/api/v1/openapi.json", nil))
	return openapi3.NewLoader().LoadFromData(recorder.Body.Bytes())
})

var pathParameter = regexp.MustCompile(`\{\w+\}`)

func operation(document *openapi3.T, request *http.Request) *openapi3.Operation {
	asked := strings.Split(request.URL.EscapedPath(), "/")
	for _, path := range document.Paths.InMatchingOrder() {
		parts := strings.Split(path, "/")
		matches := len(parts) == len(asked)
		for i := 0; matches && i < len(parts); i++ {
			matches = parts[i] == asked[i] || pathParameter.MatchString(parts[i])
		}
		if matches {
			return document.Paths.Value(path).GetOperation(request.Method)
		}
	}
	return nil
}

func check(request *http.Request, answer Answer, mediaType string) error {
	document, err := Document()
	if err != nil {
		return err
	}
	op := operation(document, request)
	if op == nil && (answer.Status == http.StatusNotFound || answer.Status == http.StatusMethodNotAllowed) {
		return nil
	} else if op == nil {
		return errors.New("it has no such route")
	}
	response := op.Responses.Status(answer.Status)
	if answer.Status >= http.StatusBadRequest {
		response = op.Responses.Default()
	}
	if response == nil || response.Value.Content.Get(mediaType) == nil {
		return fmt.Errorf("it has no such status with %s", mediaType)
	}
	return conforms(response.Value.Content.Get(mediaType).Schema, answer.Body)
}

func checkCommand(command string) error {
	document, err := Document()
	if err != nil {
		return err
	}
	return conforms(document.Components.Schemas["Command"], []byte(command))
}

func conforms(schema *openapi3.SchemaRef, body []byte) error {
	if schema == nil {
		return nil
	}
	var value any
	if err := json.Unmarshal(body, &value); err != nil {
		return err
	}
	return schema.Value.VisitJSON(value)
}

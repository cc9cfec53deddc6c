package api

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/skald-journal/skald/internal/problem"
)

const mediaProblem = "application/problem+json"

var statuses = map[problem.Kind]int{
	problem.Malformed:    http.StatusBadRequest,
	problem.Unauthorized: http.StatusUnauthorized,
	problem.Forbidden:    http.StatusForbidden,
	problem.NotFound:     http.StatusNotFound,
	problem.Conflict:     http.StatusConflict,
	problem.TooLarge:     http.StatusRequestEntityTooLarge,
	problem.Refused:      http.StatusUnprocessableEntity,
	problem.TooMany:      http.StatusTooManyRequests,
	problem.Unavailable:  http.StatusServiceUnavailable,
}

// A problemDocument is an error as RFC 9457 has it.
type problemDocument struct {
	Type     string           `json:"type"`
	Title    string           `json:"title"`
	Status   int              `json:"status"`
	Code     string           `json:"code" doc:"Stable, for programs."`
	Detail   string           `json:"detail" doc:"What is wrong and what would be right, for a person."`
	Plain    string           `json:"plain,omitempty" doc:"The detail for a person at a form, if it differs: it names no field, command or id."`
	Field    string           `json:"field,omitempty" doc:"The command's field that is at fault. Show its label before plain."`
	Remedies []problem.Remedy `json:"remedies,omitempty" doc:"Ways past the refusal, to offer as buttons."`
	Errors   []problem.Line   `json:"errors,omitempty" doc:"The refused lines of a script, in order."`
	More     int              `json:"more_errors,omitempty" doc:"How many more were refused than are listed."`
}

// explain returns what the caller is told of an error, and logs one that is the server's fault.
func (s *server) explain(err error, c echo.Context) problemDocument {
	document := documentOf(err, c.Request())
	if document.Status >= http.StatusInternalServerError && c.Request().Context().Err() == nil {
		s.Log.Error("a request failed", "method", c.Request().Method, "route", c.Path(), "campaign", c.Param("id"), "error", err)
	}
	document.Type, document.Title = "about:blank", http.StatusText(document.Status)
	return document
}

func (s *server) fail(err error, c echo.Context) {
	document := s.explain(err, c)
	if c.Response().Committed {
		// Half an answer must not pass for a whole one.
		panic(http.ErrAbortHandler)
	}
	header := c.Response().Header()
	header.Del("Content-Disposition")
	header.Set("Content-Type", mediaProblem)
	switch document.Status {
	case http.StatusUnauthorized:
		header.Set("WWW-Authenticate", "Bearer")
	case http.StatusTooManyRequests, http.StatusServiceUnavailable:
		header.Set("Retry-After", "1")
	}
	c.Response().WriteHeader(document.Status)
	_ = json.NewEncoder(c.Response()).Encode(document) // The caller has gone.
}

func documentOf(err error, request *http.Request) problemDocument {
	if known := problem.From(err); known != nil {
		return problemDocument{
			Status: statuses[known.Kind], Code: known.Code, Detail: known.Detail, Plain: known.Plain, Field: known.Field, Remedies: known.Remedies,
			Errors: known.Lines, More: known.MoreLines,
		}
	}
	switch {
	case errors.Is(err, echo.ErrNotFound):
		return problemDocument{Status: http.StatusNotFound, Code: "no_such_route", Detail: "There is nothing at this address. " + prefix + "/openapi.json lists the routes."}
	case errors.Is(err, echo.ErrMethodNotAllowed):
		return problemDocument{Status: http.StatusMethodNotAllowed, Code: "wrong_method", Detail: fmt.Sprintf("This address does not take %.20s.", request.Method)}
	case errors.Is(err, context.Canceled), errors.Is(err, context.DeadlineExceeded):
		return problemDocument{Status: http.StatusServiceUnavailable, Code: "timed_out", Detail: "The server did not finish in time. Send a command again with the same Idempotency-Key. Look before you send anything else again.", Plain: "The server did not finish in time."}
	}
	return problemDocument{Status: http.StatusInternalServerError, Code: "internal", Detail: "The server failed. Its log says why."}
}

func panicked(_ echo.Context, err error, stack []byte) error {
	return fmt.Errorf("panic: %w\n%s", err, stack)
}

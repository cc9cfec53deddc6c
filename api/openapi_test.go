package api_test

import (
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/labstack/echo/v4"

	"github.com/skald-journal/skald/api"
	"github.com/skald-journal/skald/engine"
	"github.com/skald-journal/skald/internal/testkit/apitest"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestOpenAPIDocumentIsValidAndWhole(t *testing.T) {
	document := must(apitest.Document())
	if err := document.Validate(t.Context()); err != nil {
		t.Fatal(err)
	}
	for _, command := range engine.Commands() {
		if document.Components.Schemas["command."+command.Type] == nil {
			t.Errorf("the command %s is not described", command.Type)
		}
	}
	for _, route := range api.New(api.Config{}).(*echo.Echo).Routes() {
		path := regexp.MustCompile(`:(\w+)`).ReplaceAllString(route.Path, "{$1}")
		if item := document.Paths.Value(path); strings.HasPrefix(path, "/api/") && (item == nil || item.GetOperation(route.Method) == nil) {
			t.Errorf("%s %s is served but not described", route.Method, path)
		}
	}
}

// Every described route is called, so each is known to exist, to guard itself, and to answer as described.
func TestEveryRouteIsServedAndGuarded(t *testing.T) {
	server := apitest.Start(t)
	gm, stranger := server.Create("thews"), server.Create("thews")
	player := gm.Invite("Ann", "player")
	for path, item := range must(apitest.Document()).Paths.Map() {
		path, isAPI := strings.CutPrefix(path, "/api/v1")
		if !isAPI {
			continue
		}
		path = regexp.MustCompile(`\{\w+\}`).ReplaceAllString(strings.Replace(path, "{id}", gm.Campaign, 1), "none")
		for method, operation := range item.Operations() {
			as := func(token string) apitest.Answer {
				return apitest.Client{Server: server, Token: token}.Do(method, path, "{}")
			}
			if operation.Security != nil {
				if answer := as(""); answer.Status == http.StatusUnauthorized || answer.Status == http.StatusNotFound {
					t.Errorf("%s %s needs no token, and gave %s", method, path, answer)
				}
				continue
			}
			as("").Refused(http.StatusUnauthorized, "no_token")
			as("a guess").Refused(http.StatusUnauthorized, "unknown_token")
			if strings.Contains(path, gm.Campaign) {
				as(stranger.Token).Want(http.StatusForbidden)
			}
			if strings.Contains(operation.Description, "campaign's GM") || operation.Description == "For the owner." {
				as(player.Token).Want(http.StatusForbidden)
			} else if !strings.HasSuffix(path, "/live") {
				if answer := as(player.Token); answer.Status >= 500 || strings.Contains(answer.String(), "no_such_route") {
					t.Errorf("%s %s gave %s", method, path, answer)
				}
			}
		}
	}
}

func TestOpenAPIDocumentSaysWhichErrorsMayHaveStoredAWrite(t *testing.T) {
	failure := must(apitest.Document()).Paths.Value("/api/v1/campaigns/{id}/commands").Post.Responses.Default().Value.Description
	for _, code := range []string{"write_unconfirmed", "timed_out", "internal"} {
		if !strings.Contains(*failure, code) {
			t.Errorf("%s is not in %q", code, *failure)
		}
	}
}

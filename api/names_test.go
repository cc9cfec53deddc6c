package api_test

import (
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/skald-journal/skald/internal/testkit/apitest"
)

func TestANameTooLongToNameAnythingIsRefusedAtOnce(t *testing.T) {
	gm := apitest.Start(t).Create("freeform")
	longest := strings.Repeat("\ufdfa", 100)
	gm.Send(`{"type":"character.create","name":"` + longest + `"}`)
	gm.Get("/characters/" + url.PathEscape(longest)).Want(http.StatusOK)
	gm.Get("/characters/"+url.PathEscape(strings.Repeat(longest, 4))).Refused(http.StatusNotFound, "no_such_character")

	tooLong := url.PathEscape(strings.Repeat(longest, 4) + "x")
	for _, path := range []string{
		"/characters/NAME", "/characters/NAME/history", "/characters/" + url.PathEscape(longest) + "/history?field=NAME",
		"/entries?character=NAME", "/rolls?character=NAME", "/story?scene=NAME", "/moves?subject=NAME",
	} {
		gm.Get(strings.Replace(path, "NAME", tooLong, 1)).Refused(http.StatusUnprocessableEntity, "too_long")
	}
	gm.Post("/seats/"+tooLong+"/token", nil).Refused(http.StatusUnprocessableEntity, "too_long")
}

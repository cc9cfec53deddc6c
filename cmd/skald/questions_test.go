package main

import (
	"regexp"
	"strings"
	"testing"
)

func TestQuestionsAreListedAndAnswered(t *testing.T) {
	s := newShell(t)
	s.exits(0, `{"type":"campaign.create","title":"Thin","ruleset":"freeform"}
{"type":"character.create","name":"Vex","pronouns":"she"}
{"type":"character.kill","character":"Vex"}`, "play", "-")
	listed := s.ok("questions", "Thin")
	s.wantIn(listed, "Vex died")
	id := regexp.MustCompile(`death-\d+`).FindString(listed)
	s.exits(exitUsage, "", "questions", "Thin", id)
	if rest := s.ok("questions", "Thin", id, "The hatch gives way."); strings.Contains(rest, id) {
		t.Errorf("it is asked again:\n%s", rest)
	}
	s.wantIn(s.ok("story", "Thin"), "The hatch gives way.")
	s.wantIn(s.exits(exitFailure, "", "questions", "Thin", id, "Again."), "no open question")
}

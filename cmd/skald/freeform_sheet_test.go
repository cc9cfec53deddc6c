package main

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

func TestTheManualsFreeformGameIsShownAndCarriedIntoASequel(t *testing.T) {
	manual, err := os.ReadFile("../../docs/freeform.md")
	if err != nil {
		t.Fatal(err)
	}
	s := newShell(t)
	script := regexp.MustCompile("(?s)```json\n(.*?)```").FindStringSubmatch(string(manual))[1]
	s.exits(0, script+`{"type":"clock.draw","name":"Over","segments":4,"filled":4}`, "play", "-")
	s.wantIn(s.ok("sheet", "The Ford"), "HP 24 of 24", "Longsword d20+5", "HP 2 0 of 7", "Turn order, round 1", "(now)", "1 of 6     The river rises")

	s.ok("new", "The Far Bank", "--from", "The Ford", "--character", "Ash", "--character", "goblins")
	sequel := s.ok("sheet", "The Far Bank")
	s.wantIn(sequel, "HP 24 of 24", "Longsword d20+5", "HP 2 0 of 7", "1 of 6     The river rises")
	if strings.Contains(sequel, "Turn order") || strings.Contains(sequel, "Over") {
		t.Errorf("the sequel has the old fight, or a full clock:\n%s", sequel)
	}
}

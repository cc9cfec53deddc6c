package main

import (
	"strings"
	"testing"
)

func TestACampaignIsRememberedFromTheTerminal(t *testing.T) {
	const tooth = "The Glass Tooth"
	s := newShell(t)
	s.ok("play", "../../replay/testdata/story/glass-tooth.jsonl")
	s.wantIn(s.ok("codex", tooth), "Brother Odo (person): a priest with one eye", "the Glass Tooth, named")
	s.wantIn(s.ok("codex", tooth, "odo", "--note", "Fears bells.", "--secret"), "Last seen at", "Wine shop in Karsh", "[secret] Fears bells.", "hires them")
	s.wantIn(s.ok("codex", tooth, "the", "Glass", "Tooth", "--add"), "milk tooth", "took a boat")
	s.wantIn(s.exits(exitFailure, "", "codex", tooth, "Vael", "--at", "20"), "nothing called")
	s.exits(exitUsage, "", "codex", tooth, "--add")

	s.wantIn(s.ok("threads", tooth), "No thread is open.", "Who was the child?")
	s.ok("threads", tooth, "--open", "Who was the child?")
	s.wantIn(s.ok("story", tooth, "--recap", "--since", "Sarn"), "has missed nothing", "Still open: “Who was the child?”")
	if open := s.ok("threads", tooth, "--close", "who was the child?", "--outcome", "His son."); strings.Contains(open, "the child") {
		t.Errorf("it is still listed:\n%s", open)
	}
	s.wantIn(s.ok("threads", tooth, "--all"), "[closed] Who was the child? → His son.")

	s.wantIn(s.ok("search", tooth, "promises"), "Near matches", "Session 1, Docks, dawn", "breaking the promise")
	s.wantIn(s.ok("search", tooth, "promises", "--exact"), "Nothing holds those words.")
}

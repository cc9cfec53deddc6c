package main

import "testing"

func TestRulesAndWhatIf(t *testing.T) {
	s := newShell(t)
	s.wantIn(s.ok("rules"), "caterpillar-dice", "wargame")
	s.wantIn(s.ok("rules", "critical-hits"), `effect = "double-damage"`, "Excludes: no-attack-roll")
	s.wantIn(s.exits(1, "", "rules", "moral"), `Did you mean "morale"?`)

	const campaign = "The Salt Cellars of Orrow"
	s.ok("play", "../../examples/pantry-salt-cellars.jsonl")
	s.wantIn(s.ok("sheet", campaign, "Tansy Marl"), "Hit points 5 of 6", "gashed to the bone -1")
	s.wantIn(s.ok("whatif", campaign, "--fights"), "salt-miner 3", "Reeve Ostrander")
	s.wantIn(s.ok("whatif", campaign, "--runs", "200", "--set", "critical-hits.effect=slay", "--drop", "morale"),
		"adopt critical-hits; drop morale", "Victory", "difference", "200 runs with seed 0")
	s.wantIn(s.exits(1, "", "whatif", campaign, "--set", "critical-hits.margin=99"), "critical-hits", "from 1 to 20")
	s.wantIn(s.exits(2, "", "whatif", campaign, "--set", "critical-hits"), "RULE.SETTING=VALUE")
}

package verify

import (
	"github.com/skald-journal/skald/engine"
	"github.com/skald-journal/skald/events"
)

// A RulesUsed is a version of the rules, and the first command that the host marked with it since it last marked another.
type RulesUsed struct {
	Version int    `json:"version"`
	From    uint64 `json:"from"`
}

// noteRules takes each event in turn, and follows the version of the rules that its commands are marked with.
func (r *Report) noteRules(e *events.Event) error {
	if e.Command == nil {
		return nil
	}
	switch version := e.Command.Rules; {
	case version > engine.RulesVersion:
		return fault(e.Seq, newerRules, "it was decided under version %d of the rules, and this Skald knows version %d: "+
			"check it with a newer Skald", version, engine.RulesVersion)
	case version < 1:
		return fault(e.Seq, malformed, "there is no version %d of the rules", version)
	case version < r.newestRules:
		r.warn(warnRulesFell, e.First)
	}
	r.newestRules = max(r.newestRules, e.Command.Rules)
	if n := len(r.Rules); n == 0 || n < maxGapSeqs && r.Rules[n-1].Version != e.Command.Rules {
		r.Rules = append(r.Rules, RulesUsed{Version: e.Command.Rules, From: e.First})
	}
	return nil
}

// sealedInput records an open roll whose command's input is sealed. Version 1 of the rules sealed every input that led to a secret change.
func (r *Report) sealedInput(roll *events.Event) {
	if r.skip(gapSealedInput, roll.Seq); r.newestRules > 1 || roll.Roll().Draw != nil && roll.Roll().Draw.Saw != 0 {
		r.warn(warnSealedInput, roll.Seq)
	}
}

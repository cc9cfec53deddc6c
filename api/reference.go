package api

import (
	"net/http"

	"github.com/skald-journal/skald/engine"
	"github.com/skald-journal/skald/internal/text/inspiration"
)

func referenceRoutes() []route {
	return []route{
		raw(http.MethodGet, prefix+"/openapi.json", anyone, "This document.", (*call).openAPI, mediaJSON),
		get(prefix+"/rulesets", anyone, "The games that a campaign can play. The first is the default.", (*call).rulesets),
		get(prefix+"/inspiration", anyone, "Tables of names, places and pulp trappings.", (*call).inspiration),
		get(prefix+"/notation", signedIn, "How the roll command would read some dice, or its refusal. Nothing is rolled.", (*call).notation),
	}
}

func (c *call) openAPI(none) error {
	document, err := c.document()
	if err != nil {
		return err
	}
	return c.JSONBlob(http.StatusOK, document)
}

func (c *call) inspiration(none) (map[string][]string, error) { return inspiration.Tables(), nil }

type rulesetList struct {
	Rulesets []engine.Ruleset `json:"rulesets"`
}

func (c *call) rulesets(none) (rulesetList, error) {
	return rulesetList{Rulesets: engine.Rulesets()}, nil
}

type rulesetName string

// Enum is read as an enum tag would be.
func (rulesetName) Enum() (all []string) {
	for _, ruleset := range engine.Rulesets() {
		all = append(all, ruleset.Name)
	}
	return all
}

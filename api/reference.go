package api

import (
	"net/http"

	"github.com/skald-journal/skald/internal/text/inspiration"
)

func referenceRoutes() []route {
	return []route{
		raw(http.MethodGet, prefix+"/openapi.json", anyone, "This document.", (*call).openAPI, mediaJSON),
		get(prefix+"/inspiration", anyone, "Tables of names, places and pulp trappings.", (*call).inspiration),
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

package api

import (
	"encoding/json"
	"net/http"
	"slices"

	"github.com/skald-journal/skald/events"
)

func eventRoutes() []route {
	return []route{
		get(campaignPath+"/events", seated, "The journal, in order and with no gaps. What the seat may not see comes sealed.", (*call).listEvents),
		raw(http.MethodGet, campaignPath+"/live", seated, `The journal as server-sent events. After each batch comes a "checkpoint" message, {size, checkpoint}.`, (*call).live, mediaEventStream).
			withHeader("Last-Event-ID", "The seq to go on from."),
	}
}

// A servedEvent is written as its stored bytes.
type servedEvent struct {
	event      *events.Event
	withStored bool
}

// MarshalJSON implements json.Marshaler.
func (s servedEvent) MarshalJSON() ([]byte, error) {
	stored := s.event.Stored()
	if !s.withStored || s.event.IsSealed() {
		return stored, nil
	}
	quoted, err := json.Marshal(string(stored))
	return slices.Concat(stored[:len(stored)-1], []byte(`,"stored":`), quoted, []byte("}")), err
}

type storedQuery struct {
	Stored bool `query:"stored" doc:"Add \"stored\" to each event: the exact text whose UTF-8 bytes were hashed."`
}

func (q storedQuery) serve(e *events.Event) servedEvent { return servedEvent{e, q.Stored} }

type eventList struct {
	Events []servedEvent `json:"events"`
}

func (c *call) listEvents(query struct {
	After uint64 `query:"after"`
	Limit int    `query:"limit" min:"1" max:"1000" default:"1000"`
	storedQuery
}) (eventList, error) {
	list := eventList{Events: []servedEvent{}}
	for e, err := range c.view.Events(query.After) {
		if err != nil {
			return list, err
		}
		if list.Events = append(list.Events, query.serve(e)); len(list.Events) == query.Limit {
			break
		}
	}
	return list, nil
}

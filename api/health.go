package api

import (
	"net/http"

	"github.com/skald-journal/skald/internal/problem"
)

func healthRoutes() []route {
	return []route{
		get("/healthz", anyone, "Answers 200 unless the process must be restarted.", (*call).health),
		get("/readyz", anyone, "Answers 200 while campaigns can be read, and says what else is wrong.", (*call).ready),
		raw(http.MethodGet, "/metrics", anyone, "Metrics for Prometheus. They name no campaign.", (*call).serveMetrics, "text/plain"),
	}
}

type health struct {
	Status string `json:"status"`
}

func (c *call) health(none) (health, error) {
	if c.Host != nil {
		if err := c.parts.Storage.Alive(); err != nil {
			return health{}, err
		}
	}
	return health{Status: http.StatusText(http.StatusOK)}, nil
}

type readiness struct {
	Status       string `json:"status" doc:"OK, or Degraded if any other field shows trouble."`
	Unwritable   string `json:"unwritable,omitempty" doc:"Why every write is refused."`
	Damaged      int    `json:"damaged" doc:"How many campaigns are stopped until they are repaired."`
	LostMessages uint64 `json:"lost_messages" doc:"How many messages the journal has lost and no repair has dealt with."`
}

func (c *call) ready(none) (readiness, error) {
	answer := readiness{Status: http.StatusText(http.StatusOK)}
	select {
	case <-c.Stopping:
		return answer, problem.Unavailable.New("stopping", "The server is stopping.")
	default:
	}
	if c.Host == nil {
		return answer, nil
	}
	if err := c.parts.Storage.Ready(c.ctx()); err != nil {
		return answer, err
	}
	status := c.parts.Storage.Status()
	if unwritable := problem.From(status.Unwritable); unwritable != nil {
		answer.Unwritable = unwritable.Detail
	}
	if answer.Damaged, answer.LostMessages = status.Damaged, status.Lost; answer != (readiness{Status: answer.Status}) {
		answer.Status = "Degraded"
	}
	return answer, nil
}

package api

import "net/http"

func healthRoutes() []route {
	return []route{
		get("/healthz", anyone, "Answers while the process lives.", (*call).health),
		get("/readyz", anyone, "Answers 200 once the server can serve.", (*call).ready),
	}
}

type health struct {
	Status string `json:"status"`
}

func (c *call) health(none) (health, error) {
	return health{Status: http.StatusText(http.StatusOK)}, nil
}

func (c *call) ready(none) (health, error) {
	if c.Archive == nil {
		if err := c.Host.Ready(c.ctx()); err != nil {
			return health{}, err
		}
	}
	return c.health(none{})
}

package api

import (
	"context"
	"errors"
	"time"

	"github.com/skald-journal/skald/engine"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/replay"
)

// whatIfLimit bounds the work that one request can ask of the table's server.
const whatIfLimit = 30 * time.Second

func pantryRoutes() []route {
	return []route{
		get(prefix+"/rules", anyone, "The Pantry's house rules, with their settings, and its presets.", (*call).houseRules),
		get(campaignPath+"/fights", seated, "A Pantry campaign's fights.", (*call).listFights).queued(),
		post(campaignPath+"/whatif", seated, "Fight a fight many times under the rules that it had and under a change of them. It stores nothing.", (*call).whatIf).queued(),
	}
}

func (c *call) houseRules(none) (engine.Catalogue, error) { return engine.HouseRules(), nil }

type fightList struct {
	Fights []replay.Fight `json:"fights"`
}

func (c *call) listFights(none) (list fightList, err error) {
	list.Fights, err = replay.Fights(c.view)
	return list, err
}

type whatIfRequest struct {
	Fight string `json:"fight,omitempty" max:"100" doc:"Its id, or the seq of the event that began it, in quotes. Left out, the latest."`
	engine.WhatIfQuestion
}

func (c *call) whatIf(body whatIfRequest) (*replay.Comparison, error) {
	ctx, cancel := context.WithTimeout(c.Request().Context(), whatIfLimit)
	defer cancel()
	comparison, err := replay.WhatIf(ctx, c.view, body.Fight, body.WhatIfQuestion)
	if errors.Is(err, context.DeadlineExceeded) {
		return nil, problem.Refuse("too_slow", `That fight was not run so many times within %v. Ask for fewer [["runs"|runs]], or for one thing at a time.`, whatIfLimit)
	}
	return comparison, err
}

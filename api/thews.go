package api

import (
	"net/http"

	"github.com/skald-journal/skald/engine"
)

func thewsRoutes() []route {
	return []route{
		get(campaignPath+"/odds", seated, "The exact odds of the open conflict, for every pool that each hero could choose.", (*call).allOdds),
		answering(http.MethodPost, campaignPath+"/odds", seated, "The exact odds for a conflict.roll command. Nothing is rolled or stored.", (*call).odds).takingCommand(),
	}
}

type forecastList struct {
	Odds []engine.Forecast `json:"odds" doc:"Empty unless a conflict is waiting for its dice."`
}

func (c *call) allOdds(none) (forecastList, error) {
	return forecastList{Odds: engine.Forecasts(c.view.State)}, nil
}

func (c *call) odds(none) (engine.Forecast, error) {
	input, err := c.readBody(engine.MaxInput)
	if err != nil {
		return engine.Forecast{}, err
	}
	return engine.ForecastOf(c.view.State, input)
}

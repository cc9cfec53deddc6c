package api

import (
	"time"

	"github.com/skald-journal/skald/replay"
)

func questionRoutes() []route {
	return []route{get(campaignPath+"/questions", seated, "The questions that would most help a session's story, the best first. "+
		"A player gets their own, and the GM everyone's.", (*call).listQuestions).queued()}
}

type questionsQuery struct {
	Session string   `query:"session" default:"last" doc:"Its number, or last."`
	Skip    []string `query:"skip" doc:"The ids of questions to pass over, so that the next come up."`
	Limit   int      `query:"limit" default:"5" min:"1" max:"100" doc:"How many the whole table is asked, besides one for each seat that would have none."`
}

func (c *call) listQuestions(query questionsQuery) (*replay.Questions, error) {
	return replay.Ask(c.view, replay.QuestionOptions{Session: query.Session, Skip: query.Skip, Limit: query.Limit, Now: time.Now()})
}

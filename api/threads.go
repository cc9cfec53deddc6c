package api

import "github.com/skald-journal/skald/replay"

func threadRoutes() []route {
	return []route{
		get(campaignPath+"/threads", seated, "The promises, quests, debts and questions, open and closed, oldest first.", (*call).listThreads),
		get(campaignPath+"/threads/suggested", seated, "The latest sentences that sound like threads, oldest first. Send thread.open or thread.ignore for each.",
			(*call).suggestThreads).queued(),
	}
}

type threadList struct {
	Threads []replay.Thread `json:"threads"`
}

func (c *call) listThreads(query moment) (threadList, error) {
	then, err := c.stateAt(query.At)
	if err != nil {
		return threadList{}, err
	}
	threads, err := replay.ThreadsAt(c.view, then)
	return threadList{Threads: threads}, err
}

type leadList struct {
	Suggested []replay.Lead `json:"suggested"`
}

func (c *call) suggestThreads(query struct {
	moment
	Limit int `query:"limit" min:"1" max:"200" default:"20"`
}) (leadList, error) {
	then, err := c.stateAt(query.At)
	if err != nil {
		return leadList{}, err
	}
	leads, err := replay.Leads(c.view, then, query.Limit)
	return leadList{Suggested: leads}, err
}

package api

import "github.com/skald-journal/skald/replay"

func threadRoutes() []route {
	return []route{get(campaignPath+"/threads", seated, "The promises, quests, debts and questions, open and closed, oldest first.", (*call).listThreads)}
}

type threadList struct {
	Threads []replay.Thread `json:"threads"`
}

func (c *call) listThreads(none) (threadList, error) {
	threads, err := replay.Threads(c.view)
	return threadList{Threads: threads}, err
}

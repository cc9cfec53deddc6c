package api

import "github.com/skald-journal/skald/replay"

func codexRoutes() []route {
	return []route{
		get(campaignPath+"/codex", seated, "The people, places and things, by name, and the names that could be added.", (*call).listCodex).queued(),
		get(campaignPath+"/codex/{name}", seated, "One of them, by any of its names or its id, with its mentions.", (*call).showCodexPage).queued(),
	}
}

func (c *call) listCodex(query struct {
	moment
	Names bool `query:"names" doc:"Give only each entry's name and spellings, to link them in a text."`
}) (replay.Codex, error) {
	then, err := c.stateAt(query.At)
	if err != nil {
		return replay.Codex{}, err
	}
	if query.Names {
		return replay.CodexNames(c.view, then)
	}
	return replay.ReadCodex(c.view, then)
}

func (c *call) showCodexPage(query struct {
	moment
	Limit  int    `query:"limit" min:"1" max:"1000" default:"200" doc:"How many of the latest mentions."`
	Before uint64 `query:"before" doc:"Give the mentions before the one with this seq."`
	Typed  bool   `query:"typed" doc:"Give only the mentions that have the table's words."`
}) (page replay.CodexPage, err error) {
	name := c.param("name")
	if err := checkName("name", name); err != nil {
		return page, err
	}
	then, err := c.stateAt(query.At)
	if err != nil {
		return page, err
	}
	found, err := replay.ReadCodexPage(c.view, then, name, replay.MentionWindow{Before: query.Before, Limit: query.Limit, Typed: query.Typed})
	if err != nil {
		return page, err
	}
	return *found, nil
}

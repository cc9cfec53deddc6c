package api

import (
	"cmp"
	"slices"

	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/internal/text/names"
	"github.com/skald-journal/skald/replay"
)

func reviewRoutes() []route {
	return []route{
		get(campaignPath+"/entries", seated, "The journal as it reads now, oldest first: latest wording, a plain sentence each, and what was said of it.", (*call).listEntries),
		get(campaignPath+"/search", seated, "The codex's entries, the threads and the standing entries that hold every word, or come near.", (*call).search).queued(),
		get(campaignPath+"/outline", seated, "Sessions, scenes and conflicts, with their seqs.", (*call).outline).queued(),
		get(campaignPath+"/changes", seated, "What changed between two moments.", (*call).changes),
		get(campaignPath+"/characters/{character}/history", seated, "The events behind a sheet, or behind one value on it.", (*call).history).queued(),
	}
}

type entryList struct {
	Entries []replay.Line `json:"entries"`
	// The rest are a search's, whose answer has always had this schema.
	Codex     []replay.CodexEntry `json:"codex,omitzero" doc:"Of a search: the codex's entries that it names."`
	Threads   []replay.Thread     `json:"threads,omitzero" doc:"Of a search: the threads that hold its words."`
	Spellings []string            `json:"spellings,omitempty" doc:"Of a search: the journal's words that were taken for those that it does not have."`
}

func (c *call) listEntries(query struct {
	After     uint64 `query:"after"`
	Before    uint64 `query:"before" doc:"Give the last entries before this seq."`
	Limit     int    `query:"limit" min:"1" max:"1000" default:"200"`
	Character string `query:"character" doc:"Only entries about the character with this name or id."`
	InPlace   bool   `query:"in_place" doc:"Give each late entry at its place, which is then what after and before bound."`
	Late      uint64 `query:"late" doc:"With in_place: begin after the late entry with this seq, or with before, end before it."`
}) (list entryList, err error) {
	window := replay.Window{After: query.After, Before: query.Before, Limit: query.Limit, InPlace: query.InPlace, Late: query.Late}
	if query.Character != "" {
		character, err := c.character(c.view.State, query.Character)
		if err != nil {
			return list, err
		}
		window.Character = character.ID
	}
	list.Entries, err = replay.Lines(c.view, window)
	return list, err
}

func (c *call) search(query struct {
	Words string `query:"q" required:"true"`
	Limit int    `query:"limit" min:"1" max:"1000" default:"50"`
	Exact bool   `query:"exact" doc:"Forgive no word's form, no slip of spelling and no other name."`
}) (list entryList, err error) {
	if names.IsBlank(query.Words) || len(query.Words) > 1000 {
		return list, problem.Malformed.New("bad_parameter", `The parameter "q" must hold a few words to look for.`)
	}
	found, err := replay.Find(c.view, query.Words, query.Limit, query.Exact)
	if err != nil {
		return list, err
	}
	return entryList{Entries: found.Entries, Codex: found.Codex, Threads: found.Threads, Spellings: found.Spellings}, nil
}

type outline struct {
	Seq      uint64           `json:"seq" doc:"That of the journal's last event."`
	Sessions []replay.Session `json:"sessions"`
}

func (c *call) outline(query struct {
	After  uint64  `query:"after" doc:"List only the conflicts after this seq."`
	Until  *uint64 `query:"until" doc:"List only the conflicts up to this seq: 0 for none."`
	Only   bool    `query:"only" doc:"List only the sessions that reach between those two seqs."`
	Scenes bool    `query:"scenes" default:"true" doc:"False lists the sessions alone."`
}) (outline, error) {
	head := c.view.State.Seq
	until := *cmp.Or(query.Until, &head)
	sessions, err := c.sessions(query.Scenes, query.After, until)
	sessions = slices.DeleteFunc(sessions, func(s replay.Session) bool { return query.Only && (s.End <= query.After || s.Start > until) })
	return outline{Seq: head, Sessions: sessions}, err
}

func (c *call) sessions(withScenes bool, after, until uint64) ([]replay.Session, error) {
	if withScenes {
		return replay.Outline(c.view, after, until)
	}
	return replay.Sessions(c.view)
}

type changeList struct {
	From    uint64          `json:"from"`
	To      uint64          `json:"to"`
	Changes []replay.Change `json:"changes"`
}

func (c *call) changes(query struct {
	From uint64  `query:"from" required:"true"`
	To   *uint64 `query:"to" doc:"The present, if absent."`
}) (changeList, error) {
	from, fromErr := c.view.At(query.From)
	to, toErr := c.stateAt(query.To)
	if err := cmp.Or(fromErr, toErr); err != nil {
		return changeList{}, err
	}
	changes, err := replay.Changes(c.view, from, to)
	return changeList{From: from.Seq, To: to.Seq, Changes: changes}, err
}

type history struct {
	History []replay.Cause `json:"history"`
}

func (c *call) history(query struct {
	Field string `query:"field" doc:"A path into the sheet, such as tokens or counters.HP."`
	moment
}) (history, error) {
	state, err := c.stateAt(query.At)
	if err != nil {
		return history{}, err
	}
	character, err := c.character(state, c.param("character"))
	if err != nil {
		return history{}, err
	}
	causes, err := replay.History(c.view, character, query.Field, state.Seq)
	return history{History: causes}, err
}

package codex

import (
	"hash/crc32"
	"slices"
	"strings"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/text/names"
	"github.com/skald-journal/skald/internal/text/prose"
	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay/internal/english"
	"github.com/skald-journal/skald/replay/internal/kept"
	"github.com/skald-journal/skald/replay/internal/moments"
	"github.com/skald-journal/skald/replay/internal/wikilink"
)

// A Lead is a sentence that sounds like a promise, a job, a debt or a question, and is no thread.
type Lead struct {
	Moment
	Part    int    `json:"part" doc:"Tells it from its entry's other suggestions, for thread.ignore."`
	Text    string `json:"text"`
	Speaker string `json:"speaker,omitempty"`
	Secret  bool   `json:"secret,omitempty"`
}

func leadsOf(e *projections.Entry) []string {
	text, source := "", english.Jotted
	if e.Source != "" {
		source = english.Prose
	}
	switch data := e.Data.(type) {
	case *events.Narrated:
		if !data.Card {
			text = data.Text
		}
	case *events.Said:
		text, source = data.Text, english.Spoken
	case *events.SceneFramed:
		text, source = data.Text, english.Prose
	case *events.SceneEnded:
		text = data.Text
	case *events.SessionSummarised:
		text = data.Text
	}
	if e.OOC {
		source = english.Aside
	}
	if text == "" {
		return nil
	}
	return english.Leads(wikilink.Plain(text), source)
}

// Leads returns the latest so many that have been neither made a thread nor dropped, oldest first.
func (c *Codex) Leads(most int) ([]Lead, error) {
	isSettled, err := c.settledLeads()
	if err != nil {
		return nil, err
	}
	var seqs []uint64
	for _, x := range c.indexes {
		for i := range x.docs {
			if d := &x.docs[i]; d.is(hasLeads) && c.placeOf(d) <= c.then.Seq {
				seqs = append(seqs, d.seq)
			}
		}
	}
	slices.Sort(seqs)
	leads := []Lead{}
	for i := len(seqs) - 1; i >= 0 && len(leads) < most; i-- {
		e, err := moments.EntryAt(c.view, seqs[i])
		if err != nil {
			return nil, err
		}
		texts := leadsOf(&e)
		for _, text := range slices.Backward(texts) {
			lead := Lead{Moment: c.momentOf(e.Seq), Part: partOf(text), Text: prose.Capitalise(text), Secret: e.Secret}
			if said, speaks := e.Data.(*events.Said); speaks && said.Character != "" {
				lead.Speaker = c.view.State.Name(said.Character)
			} else if speaks {
				lead.Speaker = said.Name
			}
			if !isSettled(lead, len(texts) == 1) {
				leads = append(leads, lead)
			}
		}
	}
	slices.Reverse(leads)
	return latest(leads, most), c.view.Err()
}

// wording is a sentence without its case and punctuation.
func wording(sentence string) string { return strings.Join(foldedWords(sentence), " ") }

// partOf lasts when other sentences are reworded, and is too short to give away words that are later redacted.
func partOf(sentence string) int {
	return int(uint16(crc32.ChecksumIEEE([]byte(wording(sentence)))))
}

// settledLeads knows a thread by the entry that it was opened from, or by its words, since a page of notes makes both of one line.
func (c *Codex) settledLeads() (func(lead Lead, isOnly bool) bool, error) {
	dropped, err := kept.Standing(c.view, "dropped leads", events.TypeOf(&events.LeadIgnored{}))
	if err != nil {
		return nil, err
	}
	isDropped, from, worded := map[events.LeadIgnored]bool{}, map[uint64][]string{}, map[string]bool{}
	for _, e := range dropped {
		isDropped[*e.Data.(*events.LeadIgnored)] = true
	}
	threads, err := moments.Threads(c.view, c.then.Seq)
	for _, t := range threads {
		from[t.From], worded[wording(t.Text)] = append(from[t.From], names.Fold(t.Text)), true
	}
	return func(lead Lead, isOnly bool) bool {
		return isDropped[events.LeadIgnored{From: lead.Seq, Part: lead.Part}] || worded[wording(lead.Text)] ||
			slices.ContainsFunc(from[lead.Seq], func(text string) bool { return isOnly || strings.Contains(text, names.Fold(lead.Text)) })
	}, err
}

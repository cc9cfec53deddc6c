package roll20

import (
	"encoding/json"
	"strings"

	"github.com/skald-journal/skald/replay/internal/imports/chatlog"
)

// A namedRoll is a roll that a message's content refers to, by number or by name.
type namedRoll struct {
	Expression string     `json:"expression"`
	Results    storedRoll `json:"results"`
}

// A storedRoll is the result of a roll as Roll20's API documents it.
type storedRoll struct {
	Parts []storedPart `json:"rolls"`
	Total *float64     `json:"total"`
}

// A storedPart is dice (type R), a group (G), arithmetic (M), a label (L) or a comment (C).
type storedPart struct {
	Type   string         `json:"type"`
	Sides  float64        `json:"sides"`
	Fate   bool           `json:"fate"`
	Table  string         `json:"table"`
	Text   string         `json:"text"`
	Groups [][]storedPart `json:"rolls"`
	Mods   struct {
		Compounding *explodes `json:"compounding"`
		Penetrating *explodes `json:"penetrating"`
		Sort        any       `json:"sort"`
	} `json:"mods"`
	Results []struct {
		Value   float64 `json:"v"`
		Dropped bool    `json:"d"`
		Item    struct {
			Name string `json:"name"`
		} `json:"tableItem"`
	} `json:"results"`
}

// explodes is a trigger as stored: any other value than an object means the highest face.
type explodes trigger

func (e *explodes) UnmarshalJSON(data []byte) error {
	if data[0] != '{' {
		return nil
	}
	return json.Unmarshal(data, (*trigger)(e))
}

func storedDice(log *chatlog.Log, id string, parts []storedPart, dropped bool) []chatlog.Die {
	var dice []chatlog.Die
	for _, part := range parts {
		for i, inner := range part.Groups {
			// A group's results are subtotals, one for each of its members.
			lost := len(part.Results) == len(part.Groups) && part.Results[i].Dropped
			dice = append(dice, storedDice(log, id, inner, dropped || lost)...)
		}
		if part.Type != "R" || len(part.Results) == 0 {
			continue
		}
		faces, reason := part.faces(dropped)
		if reason != "" {
			log.Skip(reason, id)
		}
		dice = append(dice, faces...)
	}
	return dice
}

func (p storedPart) hasResults() bool { return len(p.Results) > 0 }

func (p storedPart) faces(dropped bool) ([]chatlog.Die, string) {
	thrown := term{
		table:      p.Table != "",
		compounds:  (*trigger)(p.Mods.Compounding),
		penetrates: (*trigger)(p.Mods.Penetrating),
		sorted:     p.Mods.Sort != nil,
	}
	if thrown.size, _ = chatlog.SizeOf(p.Sides); p.Fate {
		thrown.size = chatlog.Fate
	}
	var shown group
	for _, result := range p.Results {
		number, whole := chatlog.Whole(result.Value)
		if !whole {
			return nil, chatlog.ImpossibleFace
		}
		shown.values = append(shown.values, value{number, dropped || result.Dropped})
	}
	return thrown.faces(shown)
}

func (r storedRoll) comment() string {
	for _, part := range r.Parts {
		if part.Type == "C" {
			return strings.TrimSpace(part.Text)
		}
	}
	return ""
}

// tableItem returns what was drawn, if the roll is a draw from a table.
func (r storedRoll) tableItem() string {
	for _, part := range r.Parts {
		if part.Table != "" && len(part.Results) > 0 {
			return strings.ReplaceAll(part.Results[0].Item.Name, chatlog.RollMark, "")
		}
	}
	return ""
}

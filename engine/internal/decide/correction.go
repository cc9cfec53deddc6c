package decide

import (
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/projections"
)

// Correction is embedded in each ruleset's sheet.correct.
type Correction struct {
	Character string `json:"character"`
	Reason    string `json:"reason" doc:"Shown in the audit."`
	Dispute   Ref    `json:"dispute,omitempty" doc:"The dispute that this settles."`
}

// Begin returns the character, and a correction that changes nothing yet.
func (c Correction) Begin(d *Decision) (*projections.Character, *events.SheetCorrected, error) {
	character, err := d.Character(c.Character)
	if err != nil {
		return nil, nil, err
	}
	dispute, err := d.DisputeID(c.Dispute, nil)
	return character, &events.SheetCorrected{Character: character.ID, Reason: c.Reason, Dispute: dispute}, err
}

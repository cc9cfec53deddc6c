package describe

import (
	"cmp"
	"fmt"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/merkle"
	"github.com/skald-journal/skald/internal/text/prose"
)

func (d Describer) character() string {
	switch data := d.Event.Data.(type) {
	case *events.CharacterCreated:
		return d.Actor() + " made the " + data.Kind + " " + d.Named(data.Name)
	case *events.CharacterMet:
		return d.Named(data.Name) + " was first named"
	case *events.CharacterDescribed:
		return d.Name(data.Character) + " was described anew" + Because(data.About)
	case *events.CharacterAssigned:
		return d.Name(data.Character) + " was handed to " + Seat(d.State, cmp.Or(data.Seat, d.GM().ID))
	case *events.CharacterSided:
		return d.Actor() + " counted " + d.Name(data.Character) + " " + cmp.Or(sides[data.Side], "on no side")
	case *events.CharacterMerged:
		return d.Actor() + " merged " + Quote(data.Name) + " into " + d.Name(data.Into)
	case *events.CharacterUnmerged:
		return d.Actor() + " undid the merge of " + Quote(data.Name) + " into " + d.Name(data.From)
	case *events.CharacterDied:
		return d.Name(data.Character) + " died" + Because(data.Text)
	case *events.CharacterRetired:
		return d.Name(data.Character) + " retired" + Because(data.Text)
	case *events.CharacterReturned:
		return d.Name(data.Character) + " returned to play" + Because(data.Text)
	case *events.NoteAdded:
		return "a note on " + d.Name(data.Character) + "'s sheet" + Because(data.Text)
	case *events.NoteRemoved:
		return "a note was rubbed off " + d.Name(data.Character) + "'s sheet"
	}
	return ""
}

// Named returns the present name of the character or place that the event made.
func (d Describer) Named(then string) string {
	if character := d.Known(d.Event.ID); character != nil {
		return character.Name
	}
	place, _ := d.Map.FindPlace(d.Event.ID)
	return cmp.Or(place.Name, then)
}

func (d Describer) correction() string {
	switch data := d.Event.Data.(type) {
	case *events.SheetCorrected:
		return d.Corrected(data, "")
	case *events.RuleBent:
		return "against the book, " + data.Name + " had an outcome that the rules do not give"
	case *events.Renamed:
		return d.Actor() + " renamed " + Quote(data.From) + " to " + Quote(data.To)
	}
	return ""
}

// Corrected describes the correction of a sheet, with a game's words for what changed.
func (d Describer) Corrected(data *events.SheetCorrected, changes string) string {
	return d.Actor() + " corrected " + d.Name(data.Character) + "'s sheet" + changes + Because(data.Reason)
}

func (d Describer) table() string {
	switch data := d.Event.Data.(type) {
	case *events.CampaignCreated:
		return "the campaign began" + prose.When(data.World != "", ", in the world of an earlier one") + Because(data.Title)
	case *events.CampaignArrived:
		return "the campaign was " + data.How + prose.When(data.ReadOnly, " read-only") + " on the server with key " + merkle.Fingerprint(data.Key)
	case *events.CampaignConfigured:
		return fmt.Sprintf("%s changed the settings: the %s rolls the foes' dice, and typed dice are %s%s",
			d.Actor(), data.FoeDice, cmp.Or(prose.When(data.TypedDice, "allowed"), "forbidden"), prose.When(data.RealDice, ". The heroes use real dice"))
	case *events.CampaignClosed:
		return d.Actor() + " closed the campaign" + Because(data.Text)
	case *events.CampaignReopened:
		return d.Actor() + " reopened the campaign"
	case *events.SeatAdded:
		return data.Name + " was given a seat as " + cmp.Or(prose.When(data.Role == events.GM && !d.numbered, "GM"), string(data.Role))
	case *events.SeatRenamed:
		return "the seat " + data.Was + " was renamed " + data.Name
	case *events.SeatRevoked:
		return Seat(d.State, data.Seat) + "'s seat was revoked"
	case *events.SeatReissued:
		return Seat(d.State, data.Seat) + "'s seat was given a new " + cmp.Or(prose.When(d.numbered, "token"), "link")
	case *events.PolePlaced:
		return "a pole was placed on the map" + Because(data.Trait)
	case *events.PlaceMarked:
		return d.Named(data.Name) + " was marked on the map"
	case *events.PlaceMoved:
		place, _ := d.Map.FindPlace(data.Place)
		return cmp.Or(place.Name, "a place") + " was moved on the map"
	case *events.MapErased:
		return data.Name + " was erased from the map"
	}
	return ""
}

var sides = map[string]string{events.SideParty: "in the party", events.SideAllies: "among the party's allies", events.SideFoes: "among the foes"}

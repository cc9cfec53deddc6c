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
		return d.Name(data.Character) + " was counted " + cmp.Or(sides[data.Side], "on no side")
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
	case *events.Renamed:
		return d.Actor() + " renamed " + Quote(data.From) + " to " + Quote(data.To)
	case *events.Retracted:
		if len(data.Struck) == 0 {
			return ""
		}
		return fmt.Sprintf("%s retracted the command at event %d", d.Actor(), data.Struck[0].First) +
			prose.When(len(data.Struck) > 1, ", and with it "+prose.Count(len(data.Struck)-1, "later command")) + Because(data.Reason)
	case *events.Amended:
		return fmt.Sprintf("%s reworded event %d%s", d.Actor(), data.Seq, prose.When(data.Field != "text", " ("+data.Field+")")) + Because(data.Text)
	case *events.Revealed:
		return d.Actor() + " revealed " + seqs(data.Seqs)
	case *events.Redacted:
		return d.Actor() + " redacted " + seqs(data.Seqs)
	case *events.EntryMarked:
		return fmt.Sprintf("%s marked event %d as %s character", d.Actor(), data.Seq, cmp.Or(prose.When(data.OOC, "out of"), "in"))
	case *events.EntriesMarked:
		return d.Actor() + " marked " + prose.When(data.Character != "", d.Name(data.Character)+"'s ") + prose.When(data.Character == "", "all ") + "lines" +
			prose.When(data.Session != 0, fmt.Sprint(" of session ", data.Session)) + " so far as " + cmp.Or(prose.When(data.OOC, "table talk"), "part of the story")
	case *events.RollCorrected:
		right := Faces(data.Dice)
		if right == "" && data.Total != nil {
			right = Number(*data.Total)
		}
		return fmt.Sprintf("%s corrected the typed dice of event %d", d.Actor(), data.Seq) + prose.When(right != "", " to "+right) +
			prose.When(data.Winner != "", ", with the winner in the story given as "+data.Winner) +
			prose.When(data.Text != "", ", and the outcome as "+Quote(data.Text)) + Because(data.Reason)
	case *events.ParagraphRewritten:
		return d.Actor() + " " + cmp.Or(prose.When(data.Cut, "cut"), prose.When(data.Text != "", "rewrote"), "restored") + " paragraph " + data.Paragraph + " of the story" + Because(data.Text)
	case *events.DisputeOpened:
		return fmt.Sprintf("%s disputed the roll at event %d", d.Actor(), data.Seq) + Because(data.Text)
	case *events.DisputeRuled:
		return fmt.Sprintf("%s ruled on the roll at event %d", d.Actor(), data.Seq) + Because(data.Text)
	}
	return ""
}

// Corrected describes the correction of a sheet, with a game's words for what changed.
func (d Describer) Corrected(data *events.SheetCorrected, changes string) string {
	return d.Actor() + " corrected " + d.Name(data.Character) + "'s sheet" + changes + Because(data.Reason)
}

func seqs(list []uint64) string {
	numbers := make([]string, len(list))
	for i, seq := range list {
		numbers[i] = fmt.Sprint(seq)
	}
	return "event" + prose.When(len(list) != 1, "s") + " " + List(numbers)
}

func (d Describer) table() string {
	switch data := d.Event.Data.(type) {
	case *events.CampaignCreated:
		return "the campaign began" + prose.When(data.World != "", ", in the world of an earlier one") + Because(data.Title)
	case *events.CampaignArrived:
		return "the campaign was " + data.How + prose.When(data.ReadOnly, " read-only") + " on the server with key " + merkle.Fingerprint(data.Key)
	case *events.CampaignConfigured:
		return fmt.Sprintf("%s changed the settings: the %s rolls the foes' dice, and typed dice are %s",
			d.Actor(), data.FoeDice, cmp.Or(prose.When(data.RealDice, "what the heroes use"), prose.When(data.TypedDice, "allowed"), "forbidden"))
	case *events.CampaignClosed:
		return d.Actor() + " closed the campaign" + Because(data.Text)
	case *events.CampaignReopened:
		return d.Actor() + " reopened the campaign"
	case *events.SeatAdded:
		return fmt.Sprintf("%s was given a seat as %s", data.Name, data.Role)
	case *events.SeatRevoked:
		return Seat(d.State, data.Seat) + "'s seat was revoked"
	case *events.SeatReissued:
		return Seat(d.State, data.Seat) + "'s seat was given a new token"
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

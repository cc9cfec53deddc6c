package describe

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/merkle"
	"github.com/skald-journal/skald/internal/text/prose"
)

func (d describer) character() string {
	switch data := d.event.Data.(type) {
	case *events.HeroCreated:
		return d.actor() + " made the hero " + d.named(data.Name)
	case *events.FoeCreated:
		return fmt.Sprintf("%s made %s, a %s %s with a %s", d.actor(), d.named(data.Name), data.Rank, cmp.Or(prose.When(data.Ally, "ally"), "foe"), Die(data.Die))
	case *events.CharacterCreated:
		return d.actor() + " made the " + data.Kind + " " + d.named(data.Name)
	case *events.CharacterMet:
		return d.named(data.Name) + " was first named"
	case *events.CharacterDescribed:
		return d.Name(data.Character) + " was described anew" + because(data.About)
	case *events.CharacterAssigned:
		return d.Name(data.Character) + " was handed to " + Seat(d.State, cmp.Or(data.Seat, d.GM().ID))
	case *events.AbilityNamed:
		return d.Name(data.Character) + " showed a " + Die(data.Die) + " ability" + because(data.Name)
	case *events.CharacterDied:
		return d.Name(data.Character) + " died" + because(data.Text)
	case *events.CharacterRetired:
		return d.Name(data.Character) + " retired" + because(data.Text)
	case *events.CharacterReturned:
		return d.Name(data.Character) + " returned to play" + because(data.Text)
	case *events.CounterSet:
		if data.Removed {
			return d.Name(data.Character) + "'s " + data.Name + " was removed"
		}
		return fmt.Sprintf("%s's %s went from %d to %d", d.Name(data.Character), data.Name, data.Was, data.Value) + because(data.Text)
	case *events.NoteAdded:
		return "a note on " + d.Name(data.Character) + "'s sheet" + because(data.Text)
	case *events.NoteRemoved:
		return "a note was rubbed off " + d.Name(data.Character) + "'s sheet"
	}
	return ""
}

// named returns the present name of the character or place that the event made.
func (d describer) named(then string) string {
	if character := d.Known(d.event.ID); character != nil {
		return character.Name
	}
	place, _ := d.Map.FindPlace(d.event.ID)
	return cmp.Or(place.Name, then)
}

func (d describer) correction() string {
	switch data := d.event.Data.(type) {
	case *events.SheetCorrected:
		return d.actor() + " corrected " + d.Name(data.Character) + "'s sheet" + sheetChanges(data) + because(data.Reason)
	case *events.Renamed:
		return d.actor() + " renamed " + Quote(data.From) + " to " + Quote(data.To)
	case *events.Retracted:
		if len(data.Struck) == 0 {
			return ""
		}
		return fmt.Sprintf("%s retracted the command at event %d", d.actor(), data.Struck[0].First) +
			prose.When(len(data.Struck) > 1, ", and with it "+prose.Count(len(data.Struck)-1, "later command")) + because(data.Reason)
	case *events.Amended:
		return fmt.Sprintf("%s reworded event %d%s", d.actor(), data.Seq, prose.When(data.Field != "text", " ("+data.Field+")")) + because(data.Text)
	case *events.Revealed:
		return d.actor() + " revealed " + seqs(data.Seqs)
	case *events.Redacted:
		return d.actor() + " redacted " + seqs(data.Seqs)
	case *events.EntryMarked:
		return fmt.Sprintf("%s marked event %d as %s character", d.actor(), data.Seq, cmp.Or(prose.When(data.OOC, "out of"), "in"))
	case *events.RollCorrected:
		right := Faces(data.Dice)
		if right == "" && data.Total != nil {
			right = Number(*data.Total)
		}
		return fmt.Sprintf("%s corrected the typed dice of event %d", d.actor(), data.Seq) + prose.When(right != "", " to "+right) +
			prose.When(data.Winner != "", ", with the winner in the story given as "+data.Winner) + because(data.Reason)
	case *events.ParagraphRewritten:
		return d.actor() + " " + cmp.Or(prose.When(data.Cut, "cut"), prose.When(data.Text != "", "rewrote"), "restored") + " paragraph " + data.Paragraph + " of the story" + because(data.Text)
	case *events.DisputeOpened:
		return fmt.Sprintf("%s disputed the roll at event %d", d.actor(), data.Seq) + because(data.Text)
	case *events.DisputeRuled:
		return fmt.Sprintf("%s ruled on the roll at event %d", d.actor(), data.Seq) + because(data.Text)
	}
	return ""
}

func seqs(list []uint64) string {
	numbers := make([]string, len(list))
	for i, seq := range list {
		numbers[i] = fmt.Sprint(seq)
	}
	return "event" + prose.When(len(list) != 1, "s") + " " + List(numbers)
}

func sheetChanges(corrected *events.SheetCorrected) string {
	var changes []string
	add := func(changed bool, text string) {
		if changed {
			changes = append(changes, text)
		}
	}
	number := func(name string, value *int) {
		if value != nil {
			changes = append(changes, fmt.Sprintf("%s to %d", name, *value))
		}
	}
	number("tokens", corrected.Tokens)
	number("number alive", corrected.Count)
	number("number out", corrected.Down)
	if dice := corrected.Attributes; dice != nil {
		add(true, fmt.Sprintf("Warrior d%d, Sorcerer d%d, Explorer d%d", dice.Warrior, dice.Sorcerer, dice.Explorer))
	}
	for _, ability := range corrected.Abilities {
		add(true, ability.Name+" "+Die(ability.Die))
	}
	add(corrected.Trait != "", "trait to "+Quote(corrected.Trait))
	add(corrected.Die != 0, "die to "+Die(corrected.Die))
	add(len(corrected.Removed) > 0, fmt.Sprintf("%d of its injuries and bonuses removed", len(corrected.Removed)))
	return prose.When(len(changes) > 0, " ("+strings.Join(changes, "; ")+")")
}

func (d describer) table() string {
	switch data := d.event.Data.(type) {
	case *events.CampaignCreated:
		return "the campaign began" + prose.When(data.World != "", ", in the world of an earlier one") + because(data.Title)
	case *events.CampaignArrived:
		return "the campaign was " + data.How + prose.When(data.ReadOnly, " read-only") + " on the server with key " + merkle.Fingerprint(data.Key)
	case *events.CampaignConfigured:
		return fmt.Sprintf("%s changed the settings: the %s rolls the foes' dice, and typed dice are %s",
			d.actor(), data.FoeDice, cmp.Or(prose.When(data.TypedDice, "allowed"), "forbidden"))
	case *events.CampaignClosed:
		return d.actor() + " closed the campaign" + because(data.Text)
	case *events.CampaignReopened:
		return d.actor() + " reopened the campaign"
	case *events.SeatAdded:
		return fmt.Sprintf("%s was given a seat as %s", data.Name, data.Role)
	case *events.SeatRevoked:
		return Seat(d.State, data.Seat) + "'s seat was revoked"
	case *events.SeatReissued:
		return Seat(d.State, data.Seat) + "'s seat was given a new token"
	case *events.PolePlaced:
		return "a pole was placed on the map" + because(data.Trait)
	case *events.PlaceMarked:
		return d.named(data.Name) + " was marked on the map"
	case *events.PlaceMoved:
		place, _ := d.Map.FindPlace(data.Place)
		return cmp.Or(place.Name, "a place") + " was moved on the map"
	case *events.MapErased:
		return data.Name + " was erased from the map"
	}
	return ""
}

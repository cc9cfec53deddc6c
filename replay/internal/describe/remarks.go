package describe

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/text/prose"
	"github.com/skald-journal/skald/projections"
)

const (
	someEntry = "an earlier entry"
	someRoll  = "a roll"
)

// remark words the events that speak of earlier ones.
func (d Describer) remark() string {
	switch data := d.Event.Data.(type) {
	case *events.Retracted:
		if len(data.Struck) == 0 {
			return ""
		}
		if data.Struck[0].Last < data.Struck[0].First {
			return "it was played again with the right dice"
		}
		return d.Actor() + " retracted " + d.retracted(data.Struck) + Because(data.Reason)
	case *events.Amended:
		return d.Actor() + " reworded " + d.reworded(data) + Because(data.Text)
	case *events.Revealed:
		return d.Actor() + " revealed " + d.revealed(data.Seqs)
	case *events.Redacted:
		return d.Actor() + " redacted " + cmp.Or(prose.When(d.numbered, seqs(data.Seqs)), someEntry)
	case *events.EntryMarked:
		if d.numbered {
			return fmt.Sprintf("%s marked event %d as %s character", d.Actor(), data.Seq, cmp.Or(prose.When(data.OOC, "out of"), "in"))
		}
		return d.Actor() + " marked " + d.cite(data.Seq, someEntry) + " as " + marking(data.OOC)
	case *events.EntriesMarked:
		return d.Actor() + " marked " + prose.When(data.Character != "", d.Name(data.Character)+"'s ") + prose.When(data.Character == "", "all ") + "lines" +
			prose.When(data.Session != 0, fmt.Sprint(" of session ", data.Session)) + " so far as " + marking(data.OOC)
	case *events.BreakInserted:
		return d.Actor() + " put a " + cmp.Or(prose.When(data.Session != "", "session"), "scene") + " break in after " +
			d.numberOr("", data.After, d.citeCommand(data.After, someEntry)) + d.offers(data.Offers) + Because(data.Title)
	case *events.ParagraphRewritten:
		return d.Actor() + " " + cmp.Or(prose.When(data.Cut, "cut"), prose.When(data.Text != "", "rewrote"), "restored") + " " +
			cmp.Or(prose.When(d.numbered, "paragraph "+data.Paragraph), "a paragraph") + " of the story" + Because(data.Text)
	}
	return cmp.Or(d.thread(), d.codex(), d.retelling(), d.remarkOnRoll())
}

func (d Describer) remarkOnRoll() string {
	switch data := d.Event.Data.(type) {
	case *events.RollCorrected:
		right := Faces(data.Dice)
		if right == "" && data.Total != nil {
			right = Number(*data.Total)
		}
		roll := prose.When(d.numbered || d.reader != nil, " of "+d.numberOr("", data.Seq, d.cite(data.Seq, someRoll)))
		return d.Actor() + " corrected the typed dice" + roll + prose.When(right != "", " to "+right) +
			prose.When(data.Winner != "", ", with the winner in the story given as "+data.Winner) +
			prose.When(data.Text != "", ", and the outcome as "+Quote(data.Text)) + Because(data.Reason)
	case *events.DisputeOpened:
		return d.Actor() + " disputed " + d.numberOr("the roll at ", data.Seq, d.cite(data.Seq, someRoll)) + Because(data.Text)
	case *events.DisputeRuled:
		return d.Actor() + " ruled on " + d.numberOr("the roll at ", data.Seq, d.cite(data.Seq, someRoll)) + Because(data.Text)
	}
	return ""
}

func marking(ooc bool) string { return cmp.Or(prose.When(ooc, "table talk"), "part of the story") }

func (d Describer) numberOr(lead string, seq uint64, words string) string {
	if d.numbered {
		return fmt.Sprint(lead, "event ", seq)
	}
	return words
}

func seqs(list []uint64) string {
	numbers := make([]string, len(list))
	for i, seq := range list {
		numbers[i] = fmt.Sprint(seq)
	}
	return "event" + prose.When(len(list) != 1, "s") + " " + List(numbers)
}

func (d Describer) retracted(struck []events.Span) string {
	first, later := struck[0].First, len(struck)-1
	switch {
	case d.numbered:
		return fmt.Sprint("the command at event ", first, prose.When(later > 0, ", and with it "+prose.Count(later, "later command")))
	case d.reader == nil:
		return "it" + prose.When(later > 0, ", along with "+prose.Count(later, "other move"))
	}
	return d.citeCommand(first, someEntry) + prose.When(later > 0, ", and with it "+prose.Count(later, "later move"))
}

// fieldWords are for the free texts whose names are no nouns.
var fieldWords = map[string]string{"about": "description", "for": "purpose", "wants": "motive", "where": "place"}

// reworded does not quote the entry, which now reads as the amendment does.
func (d Describer) reworded(data *events.Amended) string {
	if d.numbered {
		return fmt.Sprint("event ", data.Seq, prose.When(data.Field != "text", " ("+data.Field+")"))
	}
	field, kind := "the "+cmp.Or(fieldWords[data.Field], strings.ReplaceAll(data.Field, "_", " ")), someEntry
	if d.reader == nil {
		return field
	}
	if entry := d.earlier(data.Seq); entry != nil {
		kind = Describer{State: d.State, Event: entry.Event}.kind()
	}
	return prose.When(data.Field != "text", field+" of ") + kind
}

// revealed gives the secret in full, since the table may never scroll back to where it was made.
func (d Describer) revealed(all []uint64) string {
	if d.numbered {
		return seqs(all)
	}
	var gist []*projections.Entry
	if len(all) > 0 {
		gist = d.gist(all[0])
	}
	if len(gist) == 0 {
		return d.itOr("a secret")
	}
	text := "a secret."
	for _, entry := range gist {
		text += " " + Event(d.State, entry.Event)
	}
	if told, is := gist[0].Data.(*events.Narrated); is && len(gist) == 1 && told.Speaker == (events.Speaker{}) && gist[0].Seat == d.Event.Seat {
		text = "a secret" + Because(told.Text)
	}
	return text + prose.When(gist[0].Retraction != nil, " It has been retracted")
}

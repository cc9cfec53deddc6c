package describe

import (
	"cmp"
	"slices"
	"strings"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/text/prose"
	"github.com/skald-journal/skald/projections"
)

// A Reader describes entries that stand on their own, as in the journal, by quoting the earlier ones that they speak of.
// It reads those through its view, so it quotes their latest wording, and nothing that is sealed or redacted.
type Reader struct {
	view *projections.View
	// read spares working out a much-remarked entry once for each remark.
	read map[uint64]projections.Entry
}

// NewReader returns a reader for one request.
func NewReader(view *projections.View) *Reader {
	return &Reader{view: view, read: map[uint64]projections.Entry{}}
}

// Entry describes an event as it reads now. What cannot be read is spoken of as a sealed entry would be.
func (r *Reader) Entry(entry projections.Entry) string {
	return Describer{State: r.view.State, Event: entry.Event, reader: r, secret: entry.Secret}.sentence() + asPlayed(entry)
}

// earlier returns the event with this seq, or nil if it may not be quoted. Even for the GM, an open entry quotes no secret.
func (d Describer) earlier(seq uint64) *projections.Entry {
	if d.reader == nil {
		return nil
	}
	entry, known := d.reader.read[seq]
	if !known {
		e, err := d.reader.view.Event(seq)
		if err == nil && !e.IsSealed() {
			entry, err = d.reader.view.Entry(e)
		}
		if err != nil {
			return nil
		}
		d.reader.read[seq] = entry
	}
	if entry.Event == nil || entry.Secret && !d.secret {
		return nil
	}
	return &entry
}

// gist returns what may be quoted of the command that holds seq, without the events that only made way for the rest.
func (d Describer) gist(seq uint64) []*projections.Entry {
	const mostRead = 8
	member := d.earlier(seq)
	if member == nil {
		return nil
	}
	var main, incidental []*projections.Entry
	for seq := member.First; seq <= min(member.Last, member.First+mostRead-1); seq++ {
		entry := d.earlier(seq)
		if entry == nil {
			continue
		}
		switch entry.Data.(type) {
		case *events.CommitmentMade, *events.RollDeclared, *events.RollWitnessed, *events.WitnessMissed:
		case *events.CharacterMet, *events.SessionStarted, *events.SceneEnded, *events.SceneSuspended, *events.SceneEntered:
			incidental = append(incidental, entry)
		default:
			main = append(main, entry)
		}
	}
	if main == nil {
		slices.Reverse(incidental)
		return incidental
	}
	return main
}

// cite names the entry with this seq, in a phrase. Vague stands in where it cannot be quoted.
func (d Describer) cite(seq uint64, vague string) string {
	if entry := d.earlier(seq); entry != nil {
		return d.phrase(entry)
	}
	return d.itOr(vague)
}

// citeCommand is cite for the whole command that holds seq.
func (d Describer) citeCommand(seq uint64, vague string) string {
	if gist := d.gist(seq); len(gist) > 0 {
		return d.phrase(gist[0])
	}
	return d.itOr(vague)
}

// itOr gives "it" in a sentence that stands beside the entry that it speaks of.
func (d Describer) itOr(vague string) string {
	if d.reader == nil {
		return "it"
	}
	return vague
}

func (d Describer) phrase(entry *projections.Entry) string {
	about := Describer{State: d.State, Event: entry.Event}
	switch data := entry.Data.(type) {
	case *events.Narrated:
		return about.kind() + " " + Excerpt(data.Text)
	case *events.Said:
		return about.kind() + " " + Excerpt(data.Text)
	case *events.SceneCut:
		return "the cut scene " + Excerpt(data.Text)
	case *events.ThreadOpened:
		return "the thread " + Excerpt(data.Text)
	case *events.ThreadClosed:
		return about.kind()
	case *events.SceneHeaded:
		return "the start of " + cmp.Or(prose.When(data.Title != "", "the scene "+Excerpt(data.Title)), "a scene")
	case *events.SessionSummarised:
		return "the summary " + Excerpt(data.Text)
	case *events.SceneFramed:
		return "the opening of the scene " + Excerpt(data.Title)
	case *events.DiceRolled:
		return about.kind() + prose.When(data.Notation != "", " of "+clipped(data.Notation)) +
			prose.When(!strings.HasSuffix(data.Notation, data.For), " for "+Excerpt(data.For))
	}
	if class := entry.Class(); class != events.Entry && class != events.Change {
		return someEntry
	}
	// A remark spoke of the dice as they then stood, and a corrected roll's own words are about its correction.
	if entry.Correction != nil {
		about.Event = entry.Original
	}
	return prose.When(entry.Roll() != nil, "the roll ") + Excerpt(strings.TrimSuffix(about.sentence(), "."))
}

// kind says what sort of entry the event is, without its words.
func (d Describer) kind() string {
	switch data := d.Event.Data.(type) {
	case *events.Narrated:
		if data.Speaker == (events.Speaker{}) && !data.OOC {
			return "the narration"
		}
		return d.speaker(data.Speaker) + "'s words"
	case *events.Said:
		return d.speaker(data.Speaker) + "'s words"
	case *events.DiceRolled:
		return d.speaker(data.Speaker) + "'s roll"
	case *events.SceneCut:
		return "a cut scene"
	case *events.ThreadOpened:
		return "a thread"
	case *events.ThreadClosed:
		return "the closing of a thread"
	case *events.SessionSummarised:
		return "a summary"
	case *events.SceneFramed, *events.SceneEnded, *events.SceneHeaded:
		return "a scene"
	case *events.SessionStarted, *events.SessionEnded:
		return "a session"
	case *events.CampaignCreated:
		return "the campaign"
	}
	return cmp.Or(d.Named(""), someEntry)
}

var innerQuotes = strings.NewReplacer("“", "‘", "”", "’")

func Excerpt(text string) string { return Quote(innerQuotes.Replace(clipped(text))) }

// clipped gives enough of a text, on one line, to know it by.
func clipped(text string) string {
	const most = 80
	kept := []rune(strings.Join(strings.Fields(text), " "))
	if len(kept) <= most {
		return string(kept)
	}
	start := string(kept[:most])
	if space := strings.LastIndexByte(start, ' '); space > most/2 {
		start = start[:space]
	}
	return start + "…"
}

// sceneTitle returns the title that the scene with this id had reached by the event, in its latest wording.
func (d Describer) sceneTitle(id string) string {
	if d.reader == nil {
		return ""
	}
	var lastBreak *events.BreakInserted
	headings := projections.Query{Until: d.Event.Seq, Reverse: true, Mentions: id, Types: []string{"scene.framed", "break.inserted"}}
	for e, err := range d.reader.view.Scan(headings) {
		if err != nil {
			break
		}
		entry := d.earlier(e.Seq)
		if entry == nil {
			continue
		}
		switch data := entry.Data.(type) {
		case *events.BreakInserted:
			if data.Scene == id && entry.Retraction == nil && (lastBreak == nil || data.After > lastBreak.After) {
				lastBreak = data
			}
		case *events.SceneFramed:
			if lastBreak != nil {
				return lastBreak.Title
			}
			return data.Title
		}
	}
	return ""
}

package story

import (
	"cmp"
	"slices"
	"strings"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/replay/internal/english"
	"github.com/skald-journal/skald/replay/internal/kept"
)

// A manner is what the table's first entries settle for the whole book, so that later play does not turn it.
type manner struct {
	// Pastness is summed over so many Narrations.
	Narrations, Pastness int
	// Begins is the seq at which something first happens, or 0.
	Begins uint64
}

const (
	mannerNote kept.Table[*manner] = "manner"
	// nicknamed holds the heroes whom the table's narration calls by a first name.
	nicknamed kept.Table[bool] = "nicknamed"
)

// study notes what a record shows of the whole book.
func (r Record) study(cast Troupe) {
	const enough = 200
	m := kept.Open(mannerNote, r.Notes, "")
	for e := range r.inReadingOrder {
		if m.Begins == 0 && begins(e) && e.Placement().After == 0 {
			m.Begins = e.Seq
		}
		if m.Narrations >= enough || e.Secret || !gistOf(e).Narrates {
			continue
		}
		for _, text := range narrationOf(e) {
			m.Pastness, m.Narrations = m.Pastness+english.Pastness(text), m.Narrations+1
		}
	}
	for _, f := range cast.All {
		if first := f.firstName(); first != "" && !nicknamed.Get(r.Notes, f.ID) && r.callsBy(first, f) {
			nicknamed.Set(r.Notes, f.ID, true)
		}
	}
}

func narrationOf(e *Entry) (texts []string) {
	for _, text := range e.Texts() {
		if text.Field == "text" && text.Value != "" {
			texts = append(texts, text.Value)
		}
	}
	return texts
}

// tenseOf is the tense that the table narrates in.
func tenseOf(studied Record) english.Tense {
	if mannerNote.Get(studied.Notes, "").Pastness > 0 {
		return english.Past
	}
	return english.Present
}

// firstName returns what a hero might be called for short, or "".
func (f *Figure) firstName() string {
	first, _, twoWords := strings.Cut(f.short, " ")
	if !f.leads() && f.Side != events.SideParty || !twoWords || !f.Proper {
		return ""
	}
	if first = cmp.Or(english.GivenName(f.short), first); english.IsCommonWord(first) {
		return ""
	}
	return first
}

func (r Record) callsBy(first string, f *Figure) bool {
	return slices.ContainsFunc(r.Entries, func(e *Entry) bool {
		told, ok := e.Data.(*events.Narrated)
		if !ok || e.Secret || e.Seq < f.Made || !strings.Contains(told.Text, first) {
			return false
		}
		rest := strings.ReplaceAll(told.Text, f.short, "")
		return english.Rename(rest, first, "") != rest && !english.Mentions(rest, "the "+first)
	})
}

// chooseOpeners marks the heroes who were made in the first session before anything happened, or else whoever was made on purpose then.
func (t *Troupe) chooseOpeners(studied Record) {
	const most = 6
	until := cmp.Or(mannerNote.Get(studied.Notes, "").Begins, studied.State.Seq+1)
	if starts := studied.State.SessionStarts; len(starts) > 1 {
		until = min(until, starts[1])
	}
	t.playBegins = until
	var heroes, others []*Figure
	for _, e := range studied.source.makings {
		if e.Seq >= until {
			break
		}
		f := t.ByID[e.ID]
		if _, deliberate := e.Data.(*events.CharacterCreated); f != nil && f.Hero {
			heroes = append(heroes, f)
		} else if f != nil && deliberate && f.Kind == events.KindCharacter {
			others = append(others, f)
		}
	}
	if len(heroes) == 0 && len(others) <= most {
		heroes = others
	}
	for _, f := range heroes {
		f.opens = true
	}
}

// shortenNames drops titles, and calls a hero by a first name where that is surely what it is or the table's narration does so.
// It then gives up any short name that could mean two people.
func (t Troupe) shortenNames(studied Record) {
	holders := make(map[string]int, len(t.All))
	words := map[string]int{}
	for _, f := range t.All {
		for word := range strings.FieldsSeq(f.Name) {
			words[word]++
		}
	}
	for _, f := range t.All {
		if own := english.Untitled(f.short); f.noun == "" && words[own] == 1 {
			f.short = own
		}
		first := f.firstName()
		isUsed := first != "" && (english.GivenName(f.short) != "" && strings.Contains(f.Name, first) || nicknamed.Get(studied.Notes, f.ID))
		if isUsed && !slices.ContainsFunc(t.All, func(other *Figure) bool { return other != f && strings.Contains(other.Name, first) }) {
			f.short = first
		}
		holders[f.short]++
	}
	for _, f := range t.All {
		if holders[f.short] > 1 && f.noun != "" {
			f.short = "the " + f.noun
		} else if holders[f.short] > 1 {
			f.short = f.full
		}
	}
}

// IsBeforePlay reports whether nothing had yet happened when e was recorded.
func (t Troupe) IsBeforePlay(e *Entry) bool { return e.Seq <= t.playBegins }

package story

import (
	"slices"
	"strconv"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay/internal/encounters"
	"github.com/skald-journal/skald/replay/internal/kept"
)

// A leg is what is kept of a session, or of several that cannot be told apart. What later ones need of it is in its notes.
type leg struct {
	// LastSession is a number. Told counts its chapters without footnotes, and ToldWithNotes with them.
	LastSession, Told, ToldWithNotes int
	// Loose is set if its end is told with what follows.
	Loose bool
	// Doubts are what a later correction of a sheet may take back, each with the last event that would decide it.
	Doubts map[string]uint64
	// NeedsWholeLog is set if it must be judged with all that was imported.
	NeedsWholeLog bool
}

// A journey is the legs so far.
type journey struct {
	legs      []leg
	portraits portraits
}

func (s *source) reading() kept.Reading[leg, journey] {
	return kept.Reading[leg, journey]{
		Name: s.edition + " story", Cuts: kept.Sessions(s.view), Read: s.readLeg, Basis: s.basis, Reach: s.reach,
		ReachBasis: []any{s.undoings, s.view.State.LastImported},
		Add: func(_ *projections.View, j *journey, l leg) error {
			j.legs = append(j.legs, l)
			return nil
		},
		Settle: func(j *journey) { j.portraits = s.troupe(nil).portraits },
	}
}

func (s *source) basis(span events.Span) any {
	basis := []any{encounters.Basis(s.view.State, span), s.lastRename}
	for _, e := range s.rewrites {
		if s.retellsAnyOf(e, span) {
			basis = append(basis, e.Seq, e.Secret, len(e.Notes))
		}
	}
	for _, e := range s.breaks {
		if breakAfter(e)+1 >= span.First && breakAfter(e) <= span.Last {
			basis = append(basis, e.Seq, e.Data)
		}
	}
	for _, e := range kept.LateIn(s.late, span) {
		basis = append(basis, e.Seq, e.Root, e.Secret, len(e.Notes))
	}
	return basis
}

func (s *source) readLeg(view *projections.View, span events.Span, notes *kept.Notes) (leg, error) {
	seen, err := s.choose(view, span, notes)
	if err != nil {
		return leg{}, err
	}
	cast := s.troupe(nil)
	seen.study(cast)
	cast.chooseOpeners(seen)
	chapters, loose := outline(seen, cast)
	weigh(chapters, seen, cast)
	t := Teller{Record: seen, Cast: cast, Tense: tenseOf(seen)}
	return leg{
		LastSession: chapters[len(chapters)-1].number, Loose: loose, Doubts: seen.doubts, NeedsWholeLog: seen.needsWholeLog,
		Told: t.chaptersTold(chapters, None), ToldWithNotes: t.chaptersTold(chapters, Notes),
	}, s.err
}

func (s *source) reach(span events.Span, l leg) (reach uint64) {
	endsOnBreak := slices.ContainsFunc(s.breaks, func(e *Entry) bool {
		return breakAfter(e) == span.Last && e.Data.(*events.BreakInserted).Session == ""
	})
	if l.Loose || endsOnBreak {
		reach = span.Last + 1
	}
	if l.NeedsWholeLog {
		reach = max(reach, s.view.State.LastImported)
	}
	for _, e := range s.rewrites {
		if told := s.retells(e); told.First <= span.Last {
			reach = max(reach, told.Last)
		}
	}
	for doubt, decided := range l.Doubts {
		if undoing := s.undoings[doubt]; undoing >= span.First {
			reach = max(reach, undoing, decided)
		}
	}
	return reach
}

// A vantage is the past that is kept, and the record of all that follows it.
type vantage struct {
	*source
	*kept.Past[journey]
	rest Record
}

// survey reads as little as the options allow, and readies the cast.
func (s *source) survey(options Options) (v vantage, err error) {
	v = vantage{source: s, Past: &kept.Past[journey]{}}
	// A scene may be resumed in any session.
	if options.Session != "" || options.Recap && options.Scene == "" {
		if v.Past, err = s.reading().Past(s.view); err != nil {
			return v, err
		}
	}
	if v.rest, err = s.choose(s.view, v.Rest(s.view), v.Notes()); err != nil {
		return v, err
	}
	cast := s.troupe(v.Sum.portraits)
	v.rest.study(cast)
	cast.chooseOpeners(v.rest)
	cast.shortenNames(v.rest)
	*s.cast = cast
	return v, nil
}

// legOf returns the place of the leg that has a session. That of the rest is after the last.
func (v vantage) legOf(session string) int {
	number, _ := strconv.Atoi(session)
	if at := slices.IndexFunc(v.Sum.legs, func(l leg) bool { return l.LastSession >= number }); at >= 0 && number > 0 {
		return at
	}
	return len(v.Spans)
}

// record returns that of the legs from one place to another, both included.
func (v vantage) record(from, to int) (Record, error) {
	if from == len(v.Spans) {
		return v.rest, nil
	}
	span := events.Span{First: v.Spans[from].First, Last: v.view.State.Seq}
	if to < len(v.Spans) {
		span.Last = v.Spans[to].Last
	}
	return v.choose(v.view, span, v.NotesAfter(from))
}

// toldBefore counts the chapters of the legs before one.
func (v vantage) toldBefore(place int, mechanics Mechanics) (told int) {
	for _, l := range v.Sum.legs[:place] {
		if mechanics == Notes {
			told += l.ToldWithNotes
		} else {
			told += l.Told
		}
	}
	return told
}

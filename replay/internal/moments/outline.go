package moments

import (
	"cmp"
	"maps"
	"slices"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay/internal/encounters"
)

// A Part is a stretch of the journal.
type Part struct {
	ID    string `json:"id"`
	Title string `json:"title"`
	// Start and End are its first and last seqs.
	Start uint64 `json:"start"`
	End   uint64 `json:"end"`
}

// A Session is one sitting, and its scenes.
type Session struct {
	Part
	Number int     `json:"number"`
	Date   string  `json:"date"`
	Scenes []Scene `json:"scenes"`
}

// A Scene is one unbroken stretch of a scene. One that is suspended and resumed is listed again.
type Scene struct {
	Part
	Resumed   bool       `json:"resumed,omitempty"`
	Conflicts []Conflict `json:"conflicts"`
}

// A Conflict is where a conflict or a fight was declared.
type Conflict struct {
	ID    string `json:"id"`
	Seq   uint64 `json:"seq"`
	Kind  string `json:"kind"`
	Title string `json:"title"`
}

// An Opener gives the outline's words for an event that begins a conflict.
type Opener func(e *events.Event) (kind, title string)

// Openers is filled in by package games, by the type of event.
var Openers = map[string]Opener{}

// Outline returns the sessions and their scenes, with late breaks in their places.
// Conflicts are many, so they are listed only from one seq to another.
func Outline(view *projections.View, conflictsAfter, conflictsUntil uint64) ([]Session, error) {
	marks, err := standing(view, projections.Query{Types: typesOf(
		&events.SessionStarted{}, &events.SessionEnded{}, &events.SceneFramed{}, &events.SceneEnded{},
		&events.SceneSuspended{}, &events.SceneResumed{}, &events.BreakInserted{},
	)})
	if err != nil {
		return nil, err
	}
	if conflictsUntil > conflictsAfter {
		conflicts, err := standing(view, projections.Query{After: conflictsAfter, Until: conflictsUntil, Types: slices.Sorted(maps.Keys(Openers))})
		if err != nil {
			return nil, err
		}
		marks = append(marks, conflicts...)
	}
	fights, err := fightsOf(view, marks)
	if err != nil {
		return nil, err
	}
	o := outliner{sessions: []Session{}, titles: map[string]string{}, head: view.State.Seq, fights: map[uint64]*encounters.Stretch{}}
	for _, fight := range fights {
		if seq := fight.First().Seq; !fight.InScene || seq > conflictsAfter && seq <= conflictsUntil {
			marks, o.fights[seq] = append(marks, fight.First().Event), fight
		}
	}
	slices.SortStableFunc(marks, func(a, b *events.Event) int { return cmp.Compare(position(a), position(b)) })
	for _, e := range marks {
		o.take(e)
	}
	return o.sessions, nil
}

// fightsOf finds the fights that nobody declared, from the rolls between the marks.
func fightsOf(view *projections.View, marks []*events.Event) ([]*encounters.Stretch, error) {
	if !encounters.AreFoundIn(view.State) {
		return nil, nil
	}
	var entries []*projections.Entry
	for _, e := range marks {
		entries = append(entries, &projections.Entry{Event: e})
	}
	for _, q := range []projections.Query{{Types: typesOf(&events.DiceRolled{})}, {Types: typesOf(&events.Narrated{}), Mentions: `"act":`}} {
		for entry, err := range view.Entries(q) {
			if err != nil {
				return nil, err
			}
			if entry.Retraction == nil {
				entries = append(entries, &entry)
			}
		}
	}
	slices.SortFunc(entries, func(a, b *projections.Entry) int { return cmp.Compare(a.Seq, b.Seq) })
	return slices.DeleteFunc(encounters.Find(view.State, entries), func(s *encounters.Stretch) bool { return !s.IsFight }), nil
}

func typesOf(payloads ...any) []string {
	types := make([]string, len(payloads))
	for i, payload := range payloads {
		types[i] = events.TypeOf(payload)
	}
	return types
}

// standing returns the matching events that are not retracted, with their latest wording.
func standing(view *projections.View, q projections.Query) ([]*events.Event, error) {
	var found []*events.Event
	for entry, err := range view.Entries(q) {
		if err != nil {
			return nil, err
		}
		if entry.Retraction == nil {
			found = append(found, entry.Event)
		}
	}
	return found, nil
}

// position puts a late break between the events that it parts.
func position(e *events.Event) uint64 {
	if inserted, ok := e.Data.(*events.BreakInserted); ok {
		return 2*inserted.After + 1
	}
	return 2 * e.Seq
}

type outliner struct {
	sessions []Session
	// titles holds each scene's latest title, by its id.
	titles map[string]string
	// head is where a part ends until something closes it.
	head uint64
	// fights holds the found ones, by their first seq.
	fights map[uint64]*encounters.Stretch
}

func (o *outliner) take(e *events.Event) {
	switch data := e.Data.(type) {
	case *events.SessionStarted:
		o.startSession(Part{ID: e.ID, Title: data.Title, Start: e.Seq}, data.Date)
	case *events.SessionEnded:
		o.session().End, o.session().Title = e.Seq, cmp.Or(data.Title, o.session().Title)
	case *events.SceneFramed:
		o.startScene(e.ID, Scene{Part: Part{ID: e.ID, Title: data.Title, Start: e.Seq}})
	case *events.SceneResumed:
		o.startScene(data.Scene, Scene{Part: Part{ID: data.Scene, Title: o.titles[data.Scene], Start: e.Seq}, Resumed: true})
	case *events.SceneEnded, *events.SceneSuspended:
		o.scene().End = e.Seq
	case *events.BreakInserted:
		o.insertBreak(e.ID, data)
	case *events.DiceRolled, *events.Narrated:
		o.takeFight(e, o.fights[e.Seq])
	default:
		kind, title := Openers[e.Type](e)
		o.scene().Conflicts = append(o.scene().Conflicts, Conflict{ID: e.ID, Seq: e.Seq, Kind: kind, Title: title})
	}
}

// takeFight lists a found fight as a scene, or as a conflict in the scene that the table had framed.
func (o *outliner) takeFight(e *events.Event, fight *encounters.Stretch) {
	if fight.InScene {
		o.scene().Conflicts = append(o.scene().Conflicts, Conflict{ID: e.ID, Seq: e.Seq, Kind: "fight", Title: fight.Title()})
		return
	}
	o.startScene(e.ID, Scene{Part: Part{ID: e.ID, Title: fight.Title(), Start: e.Seq}})
	o.scene().End = fight.End()
}

func (o *outliner) insertBreak(id string, inserted *events.BreakInserted) {
	if session := o.session(); inserted.Scene != "" {
		o.scene().End = inserted.After
		// A scene break that turns out to be a session break too leaves an empty scene between them.
		session.Scenes = slices.DeleteFunc(session.Scenes, func(s Scene) bool { return s.Start > s.End })
	}
	if inserted.Session != "" {
		o.startSession(Part{ID: id, Title: inserted.SessionTitle, Start: inserted.After + 1}, inserted.Date)
	}
	if inserted.Scene != "" {
		o.startScene(inserted.Scene, Scene{Part: Part{ID: id, Title: inserted.Title, Start: inserted.After + 1}})
	}
}

func (o *outliner) startSession(part Part, date string) {
	o.session().End, part.End = min(o.session().End, part.Start-1), o.head
	o.sessions = append(o.sessions, Session{Part: part, Number: len(o.sessions) + 1, Date: date, Scenes: []Scene{}})
}

func (o *outliner) startScene(id string, scene Scene) {
	o.titles[id], scene.End, scene.Conflicts = scene.Title, o.head, []Conflict{}
	o.session().Scenes = append(o.session().Scenes, scene)
}

func (o *outliner) session() *Session { return lastOf(o.sessions) }

func (o *outliner) scene() *Scene { return lastOf(o.session().Scenes) }

// lastOf returns a stand-in if there are no items, so that a journal out of order does no harm.
func lastOf[T any](items []T) *T {
	if len(items) == 0 {
		return new(T)
	}
	return &items[len(items)-1]
}

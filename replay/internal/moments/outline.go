package moments

import (
	"cmp"
	"maps"
	"slices"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay/internal/audit"
	"github.com/skald-journal/skald/replay/internal/kept"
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
	Heading   uint64     `json:"heading,omitempty" doc:"The seq of the late entry that begins it, if it was added to the past."`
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

var markTypes = audit.TypesOf(
	&events.SessionStarted{}, &events.SessionEnded{}, &events.SceneFramed{}, &events.SceneEnded{},
	&events.SceneSuspended{}, &events.SceneResumed{}, &events.BreakInserted{},
)

// Sessions returns the sessions without their scenes.
func Sessions(view *projections.View) ([]Session, error) {
	marks, err := kept.Standing(view, "sessions", audit.TypesOf(&events.SessionStarted{}, &events.SessionEnded{}, &events.BreakInserted{})...)
	sessions := outlineOf(view, marks, nil, nil)
	for i := range sessions {
		sessions[i].Scenes = []Scene{}
	}
	return sessions, err
}

// Framed returns the sessions, and the scenes that the table framed or headed.
func Framed(view *projections.View) ([]Session, error) {
	marks, err := kept.Standing(view, "outline", markTypes...)
	if err != nil {
		return nil, err
	}
	late, err := kept.Late(view.As(events.Viewer{}))
	return outlineOf(view, marks, nil, late), err
}

// Outline returns the sessions and their scenes, with late breaks in their places.
// Conflicts are many, so they are listed only from one seq to another.
func Outline(view *projections.View, conflictsAfter, conflictsUntil uint64) ([]Session, error) {
	marks, err := kept.Standing(view, "outline", markTypes...)
	if err != nil {
		return nil, err
	}
	if conflictsUntil > conflictsAfter {
		conflicts, err := kept.Unstruck(view, projections.Query{After: conflictsAfter, Until: conflictsUntil, Types: slices.Sorted(maps.Keys(Openers))})
		if err != nil {
			return nil, err
		}
		marks = append(marks, conflicts...)
	}
	late, err := kept.Late(view.As(events.Viewer{}))
	if err != nil {
		return nil, err
	}
	fights, err := fightsOf(view, late)
	fights = slices.DeleteFunc(fights, func(f *fight) bool { return f.InScene && (f.Start <= conflictsAfter || f.Start > conflictsUntil) })
	return outlineOf(view, marks, fights, late), err
}

func outlineOf(view *projections.View, marks []*projections.Entry, fights []*fight, late []*projections.LateEntry) []Session {
	o := outliner{sessions: []Session{}, titles: map[string]string{}, roots: map[uint64]uint64{}, head: view.State.Seq}
	for _, e := range late {
		if _, heads := e.Data.(*events.SceneHeaded); heads {
			marks, o.roots[e.Seq] = append(marks, &e.Entry), e.Root
		}
	}
	slices.SortStableFunc(marks, func(a, b *projections.Entry) int { return cmp.Compare(o.position(a.Event), o.position(b.Event)) })
	for _, e := range marks {
		for ; len(fights) > 0 && 3*fights[0].Start < o.position(e.Event); fights = fights[1:] {
			o.takeFight(fights[0])
		}
		o.take(e.Event)
	}
	for _, f := range fights {
		o.takeFight(f)
	}
	for _, session := range o.sessions {
		// A scene of late entries alone has no seqs of its own, and is given that of its place.
		for i, scene := range session.Scenes {
			if scene.Heading != 0 {
				session.Scenes[i].Start = min(scene.Start, scene.End)
			}
		}
	}
	return o.sessions
}

// position puts a late heading, and then a late break, between the events that it parts.
func (o *outliner) position(e *events.Event) uint64 {
	if root, isLate := o.roots[e.Seq]; isLate {
		return 3*root + 1
	}
	if inserted, ok := e.Data.(*events.BreakInserted); ok {
		return 3*inserted.After + 2
	}
	return 3 * e.Seq
}

type outliner struct {
	sessions []Session
	// titles holds each scene's latest title, by its id.
	titles map[string]string
	// open is the id of the scene that the game has open, and roots has the places of late headings by their seqs.
	open  string
	roots map[uint64]uint64
	// head is where a part ends until something closes it.
	head uint64
}

func (o *outliner) take(e *events.Event) {
	switch data := e.Data.(type) {
	case *events.SessionStarted:
		o.startSession(Part{ID: e.ID, Title: data.Title, Start: e.Seq}, data.Date)
	case *events.SessionEnded:
		o.session().End, o.session().Title = e.Seq, cmp.Or(data.Title, o.session().Title)
		o.endHeaded(e.Seq)
	case *events.SceneHeaded:
		root := o.roots[e.Seq]
		o.scene().End = min(o.scene().End, root)
		o.startScene(cmp.Or(o.open, e.ID), Scene{Part: Part{ID: e.ID, Title: data.Title, Start: root + 1}, Heading: e.Seq})
	case *events.SceneFramed:
		o.open = e.ID
		o.startScene(e.ID, Scene{Part: Part{ID: e.ID, Title: data.Title, Start: e.Seq}})
	case *events.SceneResumed:
		o.open = data.Scene
		o.startScene(data.Scene, Scene{Part: Part{ID: data.Scene, Title: o.titles[data.Scene], Start: e.Seq}, Resumed: true})
	case *events.SceneEnded, *events.SceneSuspended:
		o.scene().End, o.open = e.Seq, ""
	case *events.BreakInserted:
		o.insertBreak(e.ID, data)
	default:
		kind, title := Openers[e.Type](e)
		o.scene().Conflicts = append(o.scene().Conflicts, Conflict{ID: e.ID, Seq: e.Seq, Kind: kind, Title: title})
	}
}

// takeFight lists a found fight as a scene, or as a conflict in the scene that the table had framed.
func (o *outliner) takeFight(f *fight) {
	if f.InScene {
		o.scene().Conflicts = append(o.scene().Conflicts, Conflict{ID: f.ID, Seq: f.Start, Kind: "fight", Title: f.Title})
		return
	}
	o.startScene(f.ID, Scene{Part: f.Part})
	o.scene().End = f.End
}

func (o *outliner) insertBreak(id string, inserted *events.BreakInserted) {
	if session := o.session(); inserted.Scene != "" {
		o.scene().End = inserted.After
		// A scene break that turns out to be a session break too leaves an empty scene between them.
		session.Scenes = slices.DeleteFunc(session.Scenes, func(s Scene) bool { return s.Start > s.End && s.Heading == 0 })
	}
	if inserted.Session != "" {
		o.startSession(Part{ID: id, Title: inserted.SessionTitle, Start: inserted.After + 1}, inserted.Date)
	}
	if inserted.Scene != "" {
		o.startScene(inserted.Scene, Scene{Part: Part{ID: id, Title: inserted.Title, Start: inserted.After + 1}})
	}
}

func (o *outliner) startSession(part Part, date string) {
	o.endHeaded(part.Start - 1)
	o.session().End, part.End = min(o.session().End, part.Start-1), o.head
	o.sessions = append(o.sessions, Session{Part: part, Number: len(o.sessions) + 1, Date: date, Scenes: []Scene{}})
}

func (o *outliner) startScene(id string, scene Scene) {
	o.endHeaded(scene.Start - 1)
	o.titles[id], scene.End, scene.Conflicts = scene.Title, o.head, []Conflict{}
	o.session().Scenes = append(o.session().Scenes, scene)
}

// endHeaded ends the last scene by a seq if a late heading began it, since no event does.
func (o *outliner) endHeaded(seq uint64) {
	if scene := o.scene(); scene.Heading != 0 {
		scene.End = min(scene.End, seq)
	}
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

package story

import (
	"cmp"
	"maps"
	"slices"

	"github.com/skald-journal/skald/events"
)

// A chapter is one session.
type chapter struct {
	number      int
	title, date string
	scenes      []*scene
}

// A scene is a run of beats. One that is suspended and resumed is two, with one id and number.
type scene struct {
	id, title string
	// number is 0 for what is told outside any scene.
	number int
	// late is set if it begins at a break that was put in afterwards.
	late  bool
	beats []*Beat
	// entries are all its events, for the transcript.
	entries []*Entry
}

func (s *scene) isFramed() bool {
	return s.number > 0 && len(s.entries) > 0 && (s.entries[0].ID == s.id || s.late)
}

// A Beat is one thing that happens: an entry, or a whole action from the entry that begins it.
type Beat struct {
	*Entry
	// Action is nil unless one of a game's begins with the entry.
	Action Action
	// Weight is how much the beat matters to a recap.
	Weight int
	drama
	// Present are the heroes in the scene, and Dead is everyone who is dead, as it begins.
	Present Party
	Dead    map[*Figure]bool
}

type outliner struct {
	cast     Troupe
	chapters []*chapter
	started  bool // a session has begun
	ended    bool // and the last one has ended
	// framed holds each scene's latest heading, and casts its heroes.
	framed  map[string]*scene
	casts   map[string]Party
	open    string
	scenes  int
	inPlay  Party
	dead    map[*Figure]bool
	killed  map[*Figure]int
	current Action // the one that is open
	found   map[uint64]Found
	// until is the last seq of the found scene that is open, or 0.
	until uint64
}

// outline joins events into beats, and those into scenes and chapters.
func outline(seen Record, cast Troupe) []*chapter {
	o := outliner{
		cast: cast, chapters: []*chapter{{number: 1, scenes: []*scene{{}}}},
		framed: map[string]*scene{}, casts: map[string]Party{}, killed: map[*Figure]int{}, found: foundIn(seen),
	}
	var breaks []*Entry
	for _, e := range seen.Entries {
		if _, ok := e.Data.(*events.BreakInserted); ok {
			breaks = append(breaks, e)
		}
	}
	after := func(e *Entry) uint64 { return e.Data.(*events.BreakInserted).After }
	slices.SortStableFunc(breaks, func(a, b *Entry) int { return cmp.Compare(after(a), after(b)) })
	for _, e := range seen.Entries {
		for len(breaks) > 0 && after(breaks[0]) < e.Seq {
			o.lateBreak(breaks[0])
			breaks = breaks[1:]
		}
		o.divide(e)
		o.gather(e)
		o.follow(e)
		if e.Seq == o.until {
			o.addScene(&scene{})
		}
	}
	return o.chapters
}

func (o *outliner) chapter() *chapter { return o.chapters[len(o.chapters)-1] }

func (o *outliner) scene() *scene { return o.chapter().scenes[len(o.chapter().scenes)-1] }

func (o *outliner) addScene(s *scene) { o.chapter().scenes = append(o.chapter().scenes, s) }

func (o *outliner) newScene(id, title, knownAs string) {
	o.scenes++
	o.framed[knownAs] = &scene{id: id, title: title, number: o.scenes}
	o.addScene(o.framed[knownAs])
}

func (o *outliner) goOnWith(id string) {
	if was := o.framed[id]; was != nil {
		o.addScene(&scene{id: was.id, title: was.title, number: was.number})
	}
}

// newChapter starts a session. What came before the first, and newcomers made since the last, open it.
func (o *outliner) newChapter(title, date string) {
	if o.started {
		last, opening := o.scene(), &scene{}
		if i := slices.IndexFunc(last.beats, o.isArrival); o.ended && i >= 0 && last.number == 0 {
			last.beats, opening.beats = last.beats[:i:i], last.beats[i:]
		}
		o.chapters = append(o.chapters, &chapter{number: len(o.chapters) + 1, scenes: []*scene{opening}})
	}
	o.started, o.ended = true, false
	o.chapter().title, o.chapter().date = title, date
}

func (o *outliner) isArrival(b *Beat) bool {
	made := o.cast.ByID[b.ID]
	return made != nil && made.Hero
}

func (o *outliner) lateBreak(e *Entry) {
	data := e.Data.(*events.BreakInserted)
	if data.Session != "" {
		o.newChapter(data.SessionTitle, data.Date)
	}
	if data.Scene != "" {
		o.newScene(e.ID, data.Title, data.Scene)
		o.scene().late = true
	}
}

func (o *outliner) divide(e *Entry) {
	if found := o.found[e.Seq]; found.Title != "" {
		o.newScene(e.ID, found.Title, e.ID)
		o.until = found.End
	}
	switch data := e.Data.(type) {
	case *events.SessionStarted:
		o.newChapter(data.Title, data.Date)
		o.goOnWith(o.open)
	case *events.SessionEnded:
		o.chapter().title, o.ended = cmp.Or(data.Title, o.chapter().title), true
		o.addScene(&scene{})
	case *events.SceneFramed:
		o.newScene(e.ID, data.Title, e.ID)
		o.open = e.ID
		o.casts[e.ID] = slices.DeleteFunc(o.cast.Party(data.Cast...), func(s Share) bool { return !s.Hero })
	case *events.SceneResumed:
		o.open = data.Scene
		o.goOnWith(data.Scene)
	}
}

// gather adds e to the beat that it belongs to, or begins one.
func (o *outliner) gather(e *Entry) {
	s := o.scene()
	s.entries = append(s.entries, e)
	switch {
	case e.Secret:
	case o.current != nil && o.current.Take(e):
		if !o.current.IsOpen() {
			o.current = nil
		}
		return
	case len(s.beats) > 0:
		if last := s.beats[len(s.beats)-1]; last.First == e.First && last.Action != nil && !last.Secret && last.Action.Take(e) {
			return
		}
	}
	b := &Beat{Entry: e, Action: actionFrom(e), Present: o.present(), Dead: o.dead}
	if found, isFound := o.found[e.Seq]; isFound {
		b.Action, b.Weight = found.Action, found.Weight
	}
	s.beats = append(s.beats, b)
	if b.Action != nil && b.Action.IsOpen() {
		o.current = b.Action
	}
}

func (o *outliner) present() Party {
	here := o.inPlay
	if o.open != "" {
		here = slices.DeleteFunc(slices.Clone(o.casts[o.open]), func(s Share) bool { return !o.inPlay.Has(s.Figure) })
	}
	if len(here) > 2 && len(here) == len(o.inPlay) {
		here = slices.Clone(here)
		here[0].Company = true
	}
	return here
}

// follow keeps track of who is where, and who lives.
func (o *outliner) follow(e *Entry) {
	if made := o.cast.ByID[e.ID]; made != nil && made.Hero {
		o.inPlay = append(slices.Clip(o.inPlay), Share{Figure: made})
	}
	if killed := gistOf(e).Kills; killed != "" {
		o.kill(o.cast.Of(killed), false)
	}
	switch data := e.Data.(type) {
	case *events.SceneEnded, *events.SceneSuspended:
		o.open = ""
	case *events.SceneEntered:
		if f := o.cast.Of(data.Character); f.Hero {
			o.casts[o.open] = append(o.casts[o.open].without(f), Share{Figure: f})
		}
	case *events.SceneLeft:
		o.casts[o.open] = o.casts[o.open].without(o.cast.Of(data.Character))
	case *events.CharacterRetired:
		o.inPlay = o.inPlay.without(o.cast.Of(data.Character))
	case *events.CharacterDied:
		f := o.cast.Of(data.Character)
		o.kill(f, f.role.Band == "")
	case *events.CharacterReturned:
		f := o.cast.Of(data.Character)
		o.killed[f] = 0
		o.setDead(f, false)
		if f.Hero {
			o.inPlay = append(o.inPlay.without(f), Share{Figure: f})
		}
	}
}

func (o *outliner) kill(f *Figure, all bool) {
	if o.killed[f]++; all || o.killed[f] >= f.Size {
		o.inPlay = o.inPlay.without(f)
		o.setDead(f, true)
	}
}

// setDead copies the map, which earlier beats still hold.
func (o *outliner) setDead(f *Figure, dead bool) {
	next := map[*Figure]bool{}
	maps.Copy(next, o.dead)
	next[f] = dead
	o.dead = next
}

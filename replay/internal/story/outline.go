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
	beats []*beat
	// entries are all its events, for the transcript.
	entries []*entry
}

func (s *scene) isFramed() bool {
	return s.number > 0 && len(s.entries) > 0 && (s.entries[0].ID == s.id || s.late)
}

// A beat is one thing that happens: an entry, or a whole conflict or fight from the entry that begins it.
type beat struct {
	*entry
	conflict *conflict
	// rest are the later events of a Pantry fight, or of one Pantry command outside a fight.
	rest []*entry
	// present are the heroes in the scene, and dead is everyone who is dead, as it begins.
	present party
	dead    map[*figure]bool
}

type outliner struct {
	cast     troupe
	chapters []*chapter
	started  bool // a session has begun
	ended    bool // and the last one has ended
	// framed holds each scene's latest heading, and casts its heroes.
	framed  map[string]*scene
	casts   map[string]party
	open    string
	scenes  int
	inPlay  party
	dead    map[*figure]bool
	killed  map[*figure]int
	current *beat // the conflict or fight that is open
}

// outline joins events into beats, and those into scenes and chapters.
func outline(seen record, cast troupe) []*chapter {
	o := outliner{
		cast: cast, chapters: []*chapter{{number: 1, scenes: []*scene{{}}}},
		framed: map[string]*scene{}, casts: map[string]party{}, killed: map[*figure]int{},
	}
	var breaks []*entry
	for _, e := range seen.entries {
		if _, ok := e.Data.(*events.BreakInserted); ok {
			breaks = append(breaks, e)
		}
	}
	after := func(e *entry) uint64 { return e.Data.(*events.BreakInserted).After }
	slices.SortStableFunc(breaks, func(a, b *entry) int { return cmp.Compare(after(a), after(b)) })
	for _, e := range seen.entries {
		for len(breaks) > 0 && after(breaks[0]) < e.Seq {
			o.lateBreak(breaks[0])
			breaks = breaks[1:]
		}
		o.divide(e)
		o.gather(e)
		o.follow(e)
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

func (o *outliner) isArrival(b *beat) bool {
	made := o.cast.byID[b.ID]
	return made != nil && made.hero
}

func (o *outliner) lateBreak(e *entry) {
	data := e.Data.(*events.BreakInserted)
	if data.Session != "" {
		o.newChapter(data.SessionTitle, data.Date)
	}
	if data.Scene != "" {
		o.newScene(e.ID, data.Title, data.Scene)
		o.scene().late = true
	}
}

func (o *outliner) divide(e *entry) {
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
		o.casts[e.ID] = slices.DeleteFunc(o.cast.party(data.Cast...), func(s share) bool { return !s.hero })
	case *events.SceneResumed:
		o.open = data.Scene
		o.goOnWith(data.Scene)
	}
}

// gather adds e to the beat that it belongs to, or begins one.
func (o *outliner) gather(e *entry) {
	s := o.scene()
	s.entries = append(s.entries, e)
	switch {
	case e.Secret:
	case o.current != nil && o.current.conflict != nil && o.current.conflict.take(e):
		if o.current.conflict.end != nil {
			o.current = nil
		}
		return
	case o.current != nil && o.current.conflict == nil && continuesPantry(e):
		o.current.rest = append(o.current.rest, e)
		if _, ended := e.Data.(*events.FightEnded); ended {
			o.current = nil
		}
		return
	case len(s.beats) > 0 && continuesPantry(e):
		if last := s.beats[len(s.beats)-1]; last.First == e.First && isPantryAction(last.entry) && !last.Secret {
			last.rest = append(last.rest, e)
			return
		}
	}
	b := &beat{entry: e, present: o.present(), dead: o.dead}
	s.beats = append(s.beats, b)
	switch data := e.Data.(type) {
	case *events.ConflictDeclared:
		b.conflict, o.current = newConflict(e, data), b
	case *events.FightStarted:
		o.current = b
	}
}

func (o *outliner) present() party {
	here := o.inPlay
	if o.open != "" {
		here = slices.DeleteFunc(slices.Clone(o.casts[o.open]), func(s share) bool { return !o.inPlay.has(s.figure) })
	}
	if len(here) > 2 && len(here) == len(o.inPlay) {
		here = slices.Clone(here)
		here[0].company = true
	}
	return here
}

// follow keeps track of who is where, and who lives.
func (o *outliner) follow(e *entry) {
	if made := o.cast.byID[e.ID]; made != nil && made.hero {
		o.inPlay = append(slices.Clip(o.inPlay), share{figure: made})
	}
	switch data := e.Data.(type) {
	case *events.SceneEnded, *events.SceneSuspended:
		o.open = ""
	case *events.SceneEntered:
		if f := o.cast.of(data.Character); f.hero {
			o.casts[o.open] = append(o.casts[o.open].without(f), share{figure: f})
		}
	case *events.SceneLeft:
		o.casts[o.open] = o.casts[o.open].without(o.cast.of(data.Character))
	case *events.CharacterRetired:
		o.inPlay = o.inPlay.without(o.cast.of(data.Character))
	case *events.CharacterDied:
		f := o.cast.of(data.Character)
		o.kill(f, f.Kind != events.KindMonster)
	case *events.TakenOut:
		if data.Killed {
			o.kill(o.cast.of(data.Character), false)
		}
	case *events.CharacterReturned:
		f := o.cast.of(data.Character)
		o.killed[f] = 0
		o.setDead(f, false)
		if f.hero {
			o.inPlay = append(o.inPlay.without(f), share{figure: f})
		}
	}
}

func (o *outliner) kill(f *figure, all bool) {
	if o.killed[f]++; all || o.killed[f] >= f.size {
		o.inPlay = o.inPlay.without(f)
		o.setDead(f, true)
	}
}

// setDead copies the map, which earlier beats still hold.
func (o *outliner) setDead(f *figure, dead bool) {
	next := map[*figure]bool{}
	maps.Copy(next, o.dead)
	next[f] = dead
	o.dead = next
}

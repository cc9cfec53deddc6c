package story

import (
	"cmp"
	"slices"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/replay/internal/encounters"
	"github.com/skald-journal/skald/replay/internal/english"
	"github.com/skald-journal/skald/replay/internal/kept"
)

// A chapter is one session.
type chapter struct {
	number      int
	title, date string
	scenes      []*scene
	// end is the seq of its last event, and isProse is set if the table wrote it out and did not jot.
	end               uint64
	isProse, isJotted bool
	// words are the first that it has, from which names are learned.
	words []string
}

// takeStock notes what its open play shows of the chapter as a whole.
func (c *chapter) takeStock() {
	const enough = 50
	var texts []string
	isImported := false
	for _, s := range c.scenes {
		for _, e := range s.entries {
			if e.Secret || e.Placement().After != 0 {
				continue
			}
			if c.end = max(c.end, e.Seq); len(texts) < enough && gistOf(e).Narrates {
				texts, isImported = append(texts, narrationOf(e)...), isImported || encounters.IsByPost(e.Event) || e.Source != "" && !e.AsPlayed
			}
			if len(c.words) < 4*enough && !e.OOC {
				c.words = append(c.words, namingWords(e)...)
			}
		}
	}
	if c.isJotted = !isImported && english.IsJotted(texts); !c.isJotted {
		c.isProse, c.words = english.IsProse(texts), nil
	}
}

func namingWords(e *Entry) []string {
	if framed, ok := e.Data.(*events.SceneFramed); ok {
		return []string{framed.Text, framed.Where}
	}
	return narrationOf(e)
}

// A scene is a run of beats. One that is suspended and resumed is two, with one id and number.
type scene struct {
	id, title string
	// number is 0 for what is told outside any scene.
	number int
	// late is set if it begins at a break that was put in afterwards.
	late  bool
	beats []*Beat
	// added are its late entries, which are no part of the play around them.
	added []*Beat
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
	// Present are the heroes in the scene as it begins.
	Present Party
	notes   *kept.Notes
	// late is where a late entry is read.
	late spot
}

// bearings are where the outline has got to.
type bearings struct {
	Sessions, Scenes int
	// Open is the id of the open scene, and InPlay those of the heroes.
	Open   string
	InPlay []string
}

type heading struct {
	ID, Title string
	Number    int
}

const (
	bearingsNote kept.Table[*bearings] = "bearings"
	// headings holds each scene's latest, and sceneHeroes who is in it.
	headings    kept.Table[heading]   = "heading"
	sceneHeroes kept.Table[*[]string] = "scene's heroes"
)

type outliner struct {
	*bearings
	notes    *kept.Notes
	cast     Troupe
	chapters []*chapter
	started  bool   // a session has begun
	ended    bool   // and the last one has ended
	current  Action // the one that is open
	found    map[uint64]Found
	// until is the last seq of the found scene that is open, or 0.
	until uint64
	// added are the late entries that are still to come.
	added []addition
}

// outline joins events into beats, and those into scenes and chapters. It reports whether their end is loose: told with what follows.
func outline(seen Record, cast Troupe) (_ []*chapter, loose bool) {
	o := outliner{bearings: kept.Open(bearingsNote, seen.Notes, ""), notes: seen.Notes, cast: cast, found: foundIn(seen), added: seen.added}
	// A record that goes on from others begins with a new session, and so adds nothing to the last.
	goesOn := o.Sessions > 0
	o.chapters, o.started = []*chapter{{number: max(o.Sessions, 1), scenes: []*scene{{}}}}, goesOn
	breaks := seen.source.breaksIn(seen.span)
	slices.SortStableFunc(breaks, func(a, b *Entry) int { return cmp.Compare(breakAfter(a), breakAfter(b)) })
	for _, e := range seen.Entries {
		for len(breaks) > 0 && breakAfter(breaks[0]) < e.Seq {
			o.lateBreak(breaks[0])
			breaks = breaks[1:]
		}
		o.addUntil(e.Seq - 1)
		o.divide(e)
		o.gather(e)
		o.follow(e)
		// What follows a found scene's last move is read within it.
		if o.addUntil(e.Seq); e.Seq == o.until {
			o.addScene(&scene{})
		}
	}
	for _, e := range breaks {
		o.lateBreak(e)
	}
	isOpen := o.current != nil
	o.current = nil
	o.addUntil(seen.span.Last)
	if o.Sessions = o.chapter().number; goesOn && len(o.chapters) > 1 {
		o.chapters = o.chapters[1:]
	}
	return o.chapters, isOpen || o.firstNewcomer() >= 0
}

func (o *outliner) chapter() *chapter { return o.chapters[len(o.chapters)-1] }

func (o *outliner) scene() *scene { return o.chapter().scenes[len(o.chapter().scenes)-1] }

func (o *outliner) addScene(s *scene) { o.chapter().scenes = append(o.chapter().scenes, s) }

func (o *outliner) newScene(id, title, knownAs string) {
	o.Scenes++
	headings.Set(o.notes, knownAs, heading{ID: id, Title: title, Number: o.Scenes})
	o.goOnWith(knownAs)
}

func (o *outliner) goOnWith(id string) {
	if was, found := headings.Lookup(o.notes, id); found {
		o.addScene(&scene{id: was.ID, title: was.Title, number: was.Number})
	}
}

// newChapter starts a session. What came before the first, and newcomers made since the last, open it.
func (o *outliner) newChapter(title, date string) {
	if o.started {
		last, opening := o.scene(), &scene{}
		if i := o.firstNewcomer(); i >= 0 {
			last.beats, opening.beats = last.beats[:i:i], last.beats[i:]
		}
		o.chapters = append(o.chapters, &chapter{number: o.chapter().number + 1, scenes: []*scene{opening}})
	}
	o.started, o.ended = true, false
	o.chapter().title, o.chapter().date = title, date
}

// firstNewcomer returns the place of the first beat that made a hero since the session ended, or -1.
func (o *outliner) firstNewcomer() int {
	if !o.ended || o.scene().number != 0 {
		return -1
	}
	return slices.IndexFunc(o.scene().beats, func(b *Beat) bool { return o.isHero(b.ID) })
}

func (o *outliner) isHero(id string) bool { return o.cast.ByID[id] != nil && o.cast.ByID[id].leads() }

// here returns the heroes of the open scene, to be read or changed.
func (o *outliner) here() *[]string { return kept.Open(sceneHeroes, o.notes, o.Open) }

func (o *outliner) lateBreak(e *Entry) {
	data := e.Data.(*events.BreakInserted)
	if o.addUntil(data.After); data.Session != "" {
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
		o.goOnWith(o.Open)
	case *events.SessionEnded:
		o.chapter().title, o.ended = cmp.Or(data.Title, o.chapter().title), true
		o.addScene(&scene{})
	case *events.SceneFramed:
		o.newScene(e.ID, data.Title, e.ID)
		o.Open = e.ID
		*o.here() = slices.DeleteFunc(slices.Clone(data.Cast), func(id string) bool { return !o.isHero(id) })
		// Only a game that has heroes puts them in a scene unasked.
		if len(data.Cast) == 0 && !slices.ContainsFunc(o.InPlay, func(id string) bool { return o.cast.Of(id).Hero }) {
			*o.here() = slices.Clone(o.InPlay)
		}
	case *events.SceneResumed:
		o.Open = data.Scene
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
	b := &Beat{Entry: e, Action: actionFrom(e), Present: o.present(), notes: o.notes}
	if found, isFound := o.found[e.Seq]; isFound {
		b.Action, b.Weight = found.Action, found.Weight
	}
	s.beats = append(s.beats, b)
	if b.Action != nil && b.Action.IsOpen() {
		o.current = b.Action
	}
}

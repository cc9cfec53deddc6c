package story

import (
	"slices"
	"strings"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/replay/internal/english"
	"github.com/skald-journal/skald/replay/internal/kept"
)

// A drama is what only the beats before one can show of it.
type drama struct {
	// debut is one who has a description, and appears for the first time. Mentioned are such people whom the table's words are the first to name.
	debut     *Figure
	mentioned []*Figure
	// entrant is one who has just been made, and of whom its words speak without a name.
	entrant *Figure
	// revisit is set for a scene in a place that the story has been to, and stays for the place of the scene before.
	revisit, stays bool
	// where is the place of its scene, if the table has said.
	where string
}

// A Weigher goes through the beats in order.
type Weigher struct {
	Record
	Cast Troupe
	// Scene is the number of the beat's scene.
	Scene int
	*Setting
	// Speaker is the last of the GM's characters to speak in the scene, unless a game has cleared it since.
	Speaker  string
	sceneEnd uint64
}

// A Setting is the place of the latest scene.
type Setting struct {
	Where string
}

const (
	settingNote kept.Table[*Setting] = "setting"
	met         kept.Table[bool]     = "met"
)

// weigh judges each beat by its consequences, and lets each game add what it knows.
func weigh(chapters []*chapter, seen Record, cast Troupe) {
	w := &Weigher{Record: seen, Cast: cast, Setting: kept.Open(settingNote, seen.Notes, "")}
	judges := []func(*Beat){w.weigh}
	for _, game := range Games {
		if game.Weigh != nil {
			judges = append(judges, game.Weigh(w))
		}
	}
	for _, c := range chapters {
		c.takeStock()
		w.Cast.Names = cast.Names.AsOf(c.end)
		for _, s := range c.scenes {
			if w.Scene, w.Speaker = s.number, ""; len(s.entries) > 0 {
				w.sceneEnd = s.entries[len(s.entries)-1].Seq
			}
			for i, b := range s.beats {
				w.noticeEntrance(c, b, s.beats[i+1:])
				for _, judge := range judges {
					judge(b)
				}
			}
		}
	}
}

func (w *Weigher) weigh(b *Beat) {
	b.Weight += Consequence(b.Entry)
	if said, speaks := b.Data.(*events.Said); speaks && !b.Secret && !w.Cast.Of(said.Character).Hero {
		w.Speaker = said.Character
	}
	if f := w.Cast.ByID[actorOf(b.Entry)]; f != nil && !b.Secret && !b.IsDead(f) && w.IsStranger(f) {
		b.debut = f
	}
	w.noticeMentions(b)
	if framed, ok := b.Data.(*events.SceneFramed); ok && framed.Where != "" {
		where := w.placeName(framed)
		b.revisit, b.stays, w.Where = !w.IsFirst("place", strings.ToLower(where)), strings.EqualFold(where, w.Where), where
	} else if ok {
		w.Where = ""
	}
	b.where = w.Where
}

// noticeEntrance brings on a stranger as they are made, if the narration that follows leans on them without a name.
func (w *Weigher) noticeEntrance(c *chapter, b *Beat, later []*Beat) {
	f := w.Cast.ByID[b.ID]
	if f == nil || b.Secret || b.Source != "" || w.Scene == 0 {
		return
	}
	at := slices.IndexFunc(later, func(next *Beat) bool { return !next.Secret && next.First != b.First })
	if at < 0 {
		return
	}
	told, isNarrated := later[at].Data.(*events.Narrated)
	if isNarrated && told.Character == "" && !later[at].OOC && english.LeansOn(told.Text, f.pronouns, f.Size > 1) &&
		!slices.ContainsFunc(w.Cast.Names.In(told.Text), func(m english.Mention) bool { return m.ID == f.ID }) {
		later[at].entrant = f
		// A jotting's "she" becomes her name, which is then her first mention.
		if isNamed := c.isJotted && !f.Plural && english.Naming(told.Text, f.pronouns, f.Name) != told.Text; isNamed && w.IsStranger(f) {
			later[at].mentioned = append(later[at].mentioned, f)
		} else if w.IsStranger(f) {
			b.debut = f
		}
	}
}

// noticeMentions finds the strangers whom narration names. To be spoken of is no introduction, nor is a mention in a scene before they were made.
func (w *Weigher) noticeMentions(b *Beat) {
	text := ""
	switch data := b.Data.(type) {
	case *events.Narrated:
		text = data.Text
	case *events.SceneFramed:
		text = data.Text
	}
	if text == "" || b.Secret || b.OOC || b.Action != nil {
		return
	}
	for _, mention := range w.Cast.Names.In(text) {
		if f := w.Cast.ByID[mention.ID]; f != nil && !mention.Quoted && f.Made <= w.sceneEnd && w.IsStranger(f) {
			b.mentioned = append(b.mentioned, f)
		}
	}
}

// IsFirst reports whether the story meets this for the first time.
func (w *Weigher) IsFirst(key ...string) bool {
	joined := strings.Join(key, "\n")
	if met.Get(w.Notes, joined) {
		return false
	}
	met.Set(w.Notes, joined, true)
	return true
}

// IsStranger reports, once, that someone has a description which the story has yet to give.
func (w *Weigher) IsStranger(f *Figure) bool {
	return f.About != "" && !f.leads() && !english.Repeats(f.About, f.Name) && w.IsFirst("stranger", f.ID)
}

func actorOf(e *Entry) string {
	if e.OOC {
		return ""
	}
	switch data := e.Data.(type) {
	case *events.Said:
		return data.Character
	case *events.Narrated:
		return data.Character
	}
	return ""
}

func (r Record) placeName(framed *events.SceneFramed) string {
	if place, found := r.State.Map.FindPlace(framed.Place); found && framed.Place != "" {
		return place.Name
	}
	return framed.Where
}

// begins reports whether e is something that happens, and not the making of the world.
func begins(e *Entry) bool {
	_, speaks := e.Data.(*events.Said)
	return !e.Secret && (speaks || Consequence(e) > 0) && !gistOf(e).Bought
}

// Consequence is how much one event changes for those in the story.
func Consequence(e *Entry) int { return gistOf(e).Weight }

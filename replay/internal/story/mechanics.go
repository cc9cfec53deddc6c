package story

import (
	"fmt"
	"slices"
	"strings"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/replay/internal/book"
	"github.com/skald-journal/skald/replay/internal/describe"
	"github.com/skald-journal/skald/replay/internal/english"
)

// Footnote is a line that only the mechanics have anything to say of.
func (r Record) Footnote(e *Entry) *Line {
	return &Line{Form: Silent, At: e.Seq, Note: r.Plainly(e)}
}

// Plainly says what an event records, with its dice and any correction of them.
func (r Record) Plainly(e *Entry) string {
	text := describe.Entry(r.State, *e)
	for _, game := range Games {
		if game.Dice != nil {
			text += game.Dice(e)
		}
	}
	for _, note := range e.Notes {
		if _, ok := note.Data.(*events.RollCorrected); ok {
			text += " " + describe.Event(r.State, note)
		}
	}
	return text
}

// transcript gives each event of play one plain line.
func transcript(seen Record, chapters []*chapter) []book.Chapter {
	var out []book.Chapter
	for _, c := range chapters {
		chapter := chapterHeading(c, c.number)
		for _, s := range c.scenes {
			scene := book.Scene{Title: s.title}
			for _, e := range s.entries {
				if text := seen.transcribe(e); text != "" {
					scene.Paragraphs = append(scene.Paragraphs, book.Paragraph{
						ID: fmt.Sprint("e", e.Seq), Text: text, Events: []uint64{e.Seq}, Kind: book.Transcript, Secret: e.Secret,
					})
				}
			}
			if len(scene.Paragraphs) > 0 || s.isFramed() {
				chapter.Scenes = append(chapter.Scenes, scene)
			}
		}
		if len(chapter.Scenes) > 0 {
			out = append(out, chapter)
		}
	}
	return out
}

func (r Record) transcribe(e *Entry) string {
	name := func(who events.Speaker) string {
		if who.Character != "" {
			return r.State.Name(who.Character)
		}
		return who.Name
	}
	if e.OOC {
		return ""
	}
	if made := r.State.Known(e.ID); made != nil {
		return labelled("", "New character: ", made.Name, "", made.About, "Trait: ", made.Trait, "Wants: ", made.Wants)
	}
	switch data := e.Data.(type) {
	case *events.Narrated:
		if who := name(data.Speaker); who != "" && !strings.HasPrefix(data.Text, who) {
			return who + ": " + data.Text
		}
		return data.Text
	case *events.Said:
		return name(data.Speaker) + ": " + english.Quote(data.Text)
	case *events.SceneCut:
		return data.Text
	case *events.SceneHeaded:
		return data.Text
	case *events.SessionSummarised:
		return data.Text
	case *events.SceneFramed:
		return labelled("", "Where: ", r.placeName(data), "", data.Text, "Goal: ", data.Goal)
	case *events.PlaceMarked:
		place, _ := r.State.Map.FindPlace(e.ID)
		return labelled("", "On the map: ", place.Name, "", place.About)
	case *events.SceneEntered:
		if e.First != e.Last && data.Text == "" {
			return ""
		}
	case *events.SessionStarted, *events.SessionEnded, *events.BreakInserted:
		return ""
	}
	if class := e.Class(); class != events.Entry && class != events.Change || gistOf(e).Bookkeeping {
		return ""
	}
	// A description gives only an event's main text.
	text := r.Plainly(e)
	for _, field := range e.Texts() {
		if field.Free && !strings.Contains(text, field.Value) {
			text += " " + english.SentenceCase(field.Field) + ": " + describe.Quote(field.Value)
		}
	}
	return text
}

// labelled adds each text that is not empty, after its label.
func labelled(start string, labelsAndTexts ...string) string {
	for pair := range slices.Chunk(labelsAndTexts, 2) {
		if pair[1] != "" {
			start += " " + english.Stopped(english.SentenceCase(pair[0]+pair[1]))
		}
	}
	return strings.TrimSpace(start)
}

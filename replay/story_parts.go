package replay

import (
	"fmt"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/internal/text/names"
	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay/internal/book"
	"github.com/skald-journal/skald/replay/internal/codex"
	"github.com/skald-journal/skald/replay/internal/story"
)

// tell adds to the story what only the codex knows: what a character has missed, and the index of names.
func tell(view *projections.View, options story.Options, since string) (*book.Book, error) {
	if !options.Secrets {
		view = view.As(events.Viewer{})
	}
	if since != "" {
		return tellMissed(view, options, since)
	}
	told, err := story.Write(view, options)
	if err != nil || !options.IsWholeBook() || options.Mechanics == story.Full {
		return told, err
	}
	roster, err := codex.ReadRoster(view, view.State)
	if err == nil {
		told.Index = roster.IndexOf(told)
	}
	return told, err
}

// tellMissed tells the sessions after a character's last, or that one if nothing has happened since.
func tellMissed(view *projections.View, options story.Options, ref string) (*book.Book, error) {
	if options.Session != "" || options.Scene != "" {
		return nil, problem.Malformed.New("bad_value", `"since" chooses the sessions itself. Leave out "session" and "scene".`)
	}
	character := view.State.FindCharacter(ref)
	c, err := codex.Open(view, view.State)
	if err != nil {
		return nil, err
	}
	if character == nil {
		character = c.Character(ref)
	}
	if character == nil {
		var known []string
		for _, each := range view.State.Characters {
			known = append(known, each.Name)
		}
		return nil, problem.NotFound.New("no_such_character", "There is no character called %.100q.%s", ref, names.Suggest(ref, known))
	}
	played, err := c.LastPlayed(character.ID)
	if err != nil {
		return nil, err
	}
	subtitle := fmt.Sprintf("Since %s last played, in session %d", character.Name, played)
	if played == 0 {
		subtitle = character.Name + " has yet to play, so this is from the start"
	}
	if played < max(len(view.State.SessionStarts), 1) {
		options.Session = fmt.Sprint(played+1, "-last")
		told, err := story.Write(view, options)
		if err != nil || len(told.Chapters) == 0 && played == 0 {
			return told, err
		} else if len(told.Chapters) > 0 {
			return subtitled(told, subtitle, options), nil
		}
	}
	options.Session = fmt.Sprint(played)
	told, err := story.Write(view, options)
	if err != nil {
		return nil, err
	}
	return subtitled(told, fmt.Sprintf("%s has missed nothing, and last played in session %d", character.Name, played), options), nil
}

func subtitled(told *book.Book, subtitle string, options story.Options) *book.Book {
	if told.Subtitle = subtitle; options.Secrets {
		told.Subtitle += ". " + story.SecretEdition
	}
	return told
}

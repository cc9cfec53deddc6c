package replay

import (
	"cmp"

	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay/internal/story"
)

type (
	// Questions are what one seat is asked about a session.
	Questions = story.Questions
	// A Question asks for the line that the story lacks at one moment.
	Question = story.Question
	// QuestionOptions choose the session, and how many are asked.
	QuestionOptions = story.QuestionOptions
)

// Ask returns the viewer's share of the questions that would most help a session's story. They come from the players' edition alone.
func Ask(view *projections.View, options QuestionOptions) (*Questions, error) {
	const usual = 5
	options.Session, options.Limit = cmp.Or(options.Session, "last"), cmp.Or(options.Limit, usual)
	told, err := story.Write(view, story.Options{Session: options.Session})
	if err != nil {
		return nil, err
	}
	return story.Ask(view, told, options)
}

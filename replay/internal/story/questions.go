package story

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay/internal/book"
)

// Questions are what one seat is asked about a session.
type Questions struct {
	Session   int        `json:"session"`
	Questions []Question `json:"questions"`
	Playing   bool       `json:"playing" doc:"The table is in the midst of a session, this or a later one."`
	Locked    bool       `json:"locked" doc:"The campaign is closed or read-only, and takes no answers."`
}

// A Question asks for the line that the story lacks at one moment.
type Question struct {
	ID       string `json:"id"`
	Kind     string `json:"kind" enum:"death,ending,fragment,pronouns,roll,scene"`
	Seq      uint64 `json:"seq" doc:"The event that it is about."`
	Text     string `json:"text"`
	Seat     string `json:"seat" doc:"The id of the seat that it is for."`
	SeatName string `json:"seat_name"`
	Passage  string `json:"passage,omitempty" doc:"The paragraph that tells the moment now."`
	Draft    string `json:"draft,omitempty" doc:"The table's note, for the answer to start from."`
	// Command lacks only its Field.
	Command map[string]any `json:"command" doc:"Send this, with the answer in the named field."`
	Field   string         `json:"field" enum:"text,pronouns"`
	Choices []string       `json:"choices,omitempty" doc:"The only answers, if it is not a line of text."`
}

// QuestionOptions choose the questions.
type QuestionOptions struct {
	// Session is a number, or "last" as when it is empty.
	Session string
	// Skip has the ids of questions that are to make way for the next.
	Skip []string
	// Limit is how many the whole table is asked, besides one for each seat that would have none.
	Limit int
	// Now tells a session that is being played from one that nobody ended.
	Now time.Time
}

// Ask returns the viewer's share of what would most help a session's story, which is told in the players' edition.
// Whoever the viewer is, it reads only that edition.
func Ask(view *projections.View, told *book.Book, options QuestionOptions) (*Questions, error) {
	one, err := openSession(view, options.Session)
	if err != nil {
		return nil, err
	}
	weigh(one.whole, one.Record, one.Cast)
	a := newAsker(one.Teller, one.asked)
	asked := &Questions{
		Session: one.asked.number, Questions: []Question{},
		Playing: one.rest.isBeingPlayed(options.Now), Locked: view.State.Closed || view.State.ReadOnly,
	}
	lacks := slices.DeleteFunc(a.lacks(told.Paragraphs()), func(l Lack) bool { return slices.Contains(options.Skip, l.id()) })
	for _, l := range mostWanted(lacks, options.Limit) {
		if view.Viewer.Role == events.GM || view.Viewer.Seat == l.seat.ID {
			asked.Questions = append(asked.Questions, a.question(l))
		}
	}
	return asked, one.source.err
}

// isBeingPlayed reports whether the last session is open, and has not lain still for so long that the table must have gone home.
func (r Record) isBeingPlayed(now time.Time) bool {
	const longestPause = 6 * time.Hour
	if session := r.State.Session; session != nil && !session.Open {
		return false
	}
	for _, e := range slices.Backward(r.Entries) {
		if class := e.Class(); class == events.Entry || class == events.Change {
			return now.Sub(e.At) < longestPause
		}
	}
	return false
}

func (l Lack) id() string { return fmt.Sprintf("%s-%d", l.kind, l.seq) }

func (a Asker) question(l Lack) Question {
	q := Question{ID: l.id(), Kind: l.kind, Seq: l.seq, Text: l.text, Seat: l.seat.ID, SeatName: l.seat.Name, Passage: l.passage, Draft: l.draft}
	if l.kind == lacksPronouns {
		q.Command = map[string]any{"type": "character.describe", "character": l.Hero}
		q.Field, q.Choices = "pronouns", []string{"she", "he", "they", "it"}
		return q
	}
	q.Field, q.Command = "text", map[string]any{"type": "narrate", "after": max(l.After, l.seq), "answers": l.seq}
	// Nothing may come between a note and the sentence that takes its place.
	if l.kind == lacksSentence {
		q.Command["directly"] = true
	}
	if l.isHeros && a.State.Character(l.Hero) != nil {
		q.Command["character"] = l.Hero
	}
	return q
}

// mostWanted picks the weightiest lacks. Each pick counts against others of its kind, and a little against those of its scene and seat.
func mostWanted(lacks []Lack, limit int) (picked []Lack) {
	kinds, scenes, seats := map[string]int{}, map[*scene]int{}, map[string]int{}
	worth := func(l Lack) float64 {
		return float64(l.Weight) / (1 + 0.5*float64(kinds[l.kind]) + 0.1*float64(scenes[l.scene]+seats[l.seat.ID]))
	}
	for len(lacks) > 0 {
		best := slices.MaxFunc(lacks, func(a, b Lack) int { return cmp.Compare(worth(a), worth(b)) })
		picked = append(picked, best)
		kinds[best.kind]++
		scenes[best.scene]++
		seats[best.seat.ID]++
		// Past the limit, nobody has to wait for another's answers before being asked.
		lacks = slices.DeleteFunc(lacks, func(l Lack) bool { return l.clashes(best) || len(picked) >= limit && seats[l.seat.ID] > 0 })
	}
	return picked
}

// clashes reports whether one answer might do for both.
func (l Lack) clashes(other Lack) bool {
	if l.kind == lacksPronouns || other.kind == lacksPronouns {
		return l.id() == other.id()
	}
	return l.seq == other.seq || l.place != 0 && l.place == other.place && l.seat.ID == other.seat.ID
}

package story

import (
	"cmp"
	"slices"
	"sync"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay/internal/book"
	"github.com/skald-journal/skald/replay/internal/voice"
)

// Games is filled in by package games.
var Games []Game

// A Game is one ruleset's part in the story. Any function may be nil, and gives nothing for what is another game's.
type Game struct {
	// Subtitle is for the book of a campaign that plays Ruleset.
	Ruleset, Subtitle string
	// Voice has the narrator's sentences for the game's own moments, in the form of a voice file.
	Voice string
	// Makers are the types of event that make its characters.
	Makers []string
	// TakenBack returns the seqs of what a later correction says never happened. It adds to doubts a name for whatever else a
	// correction of a sheet may take back, with the last event that would decide it. Doubts gives those that one may.
	TakenBack func(seen Record, doubts map[string]uint64) []uint64
	Doubts    func(fix *events.SheetCorrected) []string
	// Role is given the payload that made the character, or nil if that was retracted.
	Role func(c *projections.Character, made any) Role
	Gist func(e *Entry) Gist
	// Begin returns the action that begins with e.
	Begin func(e *Entry) Action
	// Find returns the actions that only the whole record shows.
	Find func(seen Record) []Found
	// Tell tells a beat that has no action.
	Tell func(t Teller, b *Beat) []*Line
	// Weigh returns a function that is shown each of a record's beats, in order. What later sessions need goes in its notes.
	Weigh func(w *Weigher) func(b *Beat)
	// Dice is what a footnote adds to an event's description.
	Dice func(e *Entry) string
	// Wounds reminds the table of those that its heroes carry, each in a line with the slots who and wound.
	Wounds func(t Teller) []*Line
	Lore   func(t Teller) []book.Entry
	// Ask returns what the table left unsaid of a beat. Doer returns the id of the character whose deed or words e is.
	Ask  func(a Asker, b *Beat) []Lack
	Doer func(e *Entry) string
	// Facts states a beat plainly, for a brief.
	Facts func(t Teller, b *Beat) []Fact
}

// A Role is what a game makes of a character.
type Role struct {
	Hero bool
	// Notable characters are "the priest" from the first, and never "a priest".
	Notable bool
	// Size is how many were made, if more than one. Band names them all, if each is a character of its own.
	Size int
	Band string
	// Epithet follows "the" where nothing else describes the character, and Calling is for the list of the cast.
	Epithet, Calling string
}

// A Gist is what one event means to the stages that do not tell it.
type Gist struct {
	Weight int
	// Narrates is set if its text is the table's narration, and so shows the table's tense.
	Narrates bool
	// Bought events only come of something else, so the story does not begin with one.
	Bought bool
	// Kills is the id of a character who dies of it, or of a group of which one does.
	Kills string
	// Bookkeeping is left out even of a transcript.
	Bookkeeping bool
}

// An Action is several events that are told together, such as a fight.
type Action interface {
	// Take adds e, and reports true, if it is part of the action.
	Take(e *Entry) bool
	// IsOpen reports whether later commands may still add to it.
	IsOpen() bool
	Tell(t Teller, b *Beat) []*Line
	Shape(b *Beat) Shape
}

// A Found action is told at its first entry. The rest stay beats of their own.
type Found struct {
	Action
	First *Entry
	// Title is set if it is a scene, which lasts until the seq End.
	Title string
	End   uint64
	// Weight is how much it matters to a recap.
	Weight int
}

// A Shape is how an action sits among the beats around it.
type Shape struct {
	// A SetPiece shares no paragraph with the action after it. One that Opens shares none with what came before.
	SetPiece, Opens bool
	// End is the seq after which whatever follows may begin a paragraph, or 0.
	End uint64
	// ToAll is set if "you", straight after it, is everyone present.
	ToAll bool
	// CitesUnsaid is set if its paragraphs cite even the lines that the voice left unsaid.
	CitesUnsaid bool
}

// Voice is Skald's own, with every game's moments.
var Voice = sync.OnceValue(func() *voice.Voice {
	var sources []string
	for _, game := range Games {
		sources = append(sources, game.Voice)
	}
	return voice.Pulp(sources...)
})

// dropTakenBack leaves out what was taken back, as if it had been retracted.
func (r *Record) dropTakenBack() {
	gone := map[uint64]bool{}
	r.doubts = map[string]uint64{}
	for _, game := range Games {
		if game.TakenBack == nil {
			continue
		}
		for _, seq := range game.TakenBack(*r, r.doubts) {
			gone[seq] = true
		}
	}
	r.Entries = slices.DeleteFunc(r.Entries, func(e *Entry) bool { return gone[e.Seq] })
}

func doubtsRaisedBy(fix *events.SheetCorrected) (doubts []string) {
	for _, game := range Games {
		if game.Doubts != nil {
			doubts = append(doubts, game.Doubts(fix)...)
		}
	}
	return doubts
}

func roleOf(c *projections.Character, made any) (role Role) {
	for _, game := range Games {
		if game.Role != nil {
			role = cmp.Or(role, game.Role(c, made))
		}
	}
	return role
}

func gistOf(e *Entry) (gist Gist) {
	if e.OOC {
		return Gist{}
	}
	switch e.Data.(type) {
	case *events.CharacterDied, *events.CharacterReturned, *events.CharacterRetired:
		return Gist{Weight: 8}
	case *events.SceneFramed, *events.SceneCut, *events.SceneEnded, *events.SceneHeaded:
		return Gist{Weight: 2, Narrates: true}
	case *events.SessionSummarised:
		return Gist{Weight: summaryWeight}
	case *events.Narrated:
		return Gist{Weight: 1, Narrates: true}
	}
	for _, game := range Games {
		if game.Gist != nil {
			gist = cmp.Or(gist, game.Gist(e))
		}
	}
	return gist
}

func actionFrom(e *Entry) (action Action) {
	for _, game := range Games {
		if game.Begin != nil && action == nil {
			action = game.Begin(e)
		}
	}
	return action
}

// foundIn maps the games' found actions by the seq that each begins at.
func foundIn(seen Record) map[uint64]Found {
	found := map[uint64]Found{}
	for _, game := range Games {
		if game.Find == nil {
			continue
		}
		for _, each := range game.Find(seen) {
			found[each.First.Seq] = each
		}
	}
	return found
}

func (b *Beat) shape() Shape {
	if b.Action == nil {
		return Shape{}
	}
	return b.Action.Shape(b)
}

func (t Teller) tellForGames(b *Beat) (lines []*Line) {
	for _, game := range Games {
		if game.Tell != nil {
			lines = append(lines, game.Tell(t, b)...)
		}
	}
	return lines
}

func (t Teller) woundsCarried() (lines []*Line) {
	for _, game := range Games {
		if game.Wounds != nil {
			lines = append(lines, game.Wounds(t)...)
		}
	}
	return lines
}

func (t Teller) loreAppendix() (lore []book.Entry) {
	for _, game := range Games {
		if game.Lore != nil {
			lore = append(lore, game.Lore(t)...)
		}
	}
	return lore
}

// Narrates reports whether an entry's words are the table's narration.
func Narrates(e *Entry) bool {
	_, sums := e.Data.(*events.SessionSummarised)
	return sums || gistOf(e).Narrates
}

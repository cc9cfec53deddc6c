package statistics

// A Batch is rolls in the order that they fell, in a form whose JSON is small.
type Batch struct {
	// Dice lists each once. The rest name a die, or a group, by its place here.
	Dice []Die `json:"dice,omitempty"`
	// Faces are each a die, a face, a count and a manner.
	Faces    [][4]int         `json:"faces,omitempty"`
	Contests []batchedContest `json:"contests,omitempty"`

	places map[Die]int
}

type batchedContest struct {
	Sharers []int   `json:"sharers"`
	Dice    []int   `json:"dice"`
	Chance  float64 `json:"chance"`
	Won     bool    `json:"won,omitempty"`
}

// The manners of a face.
const (
	sorted = iota
	inOrder
	unrecorded
)

func (b *Batch) place(die Die) int {
	at, found := b.places[die]
	if !found {
		if b.places == nil {
			b.places = map[Die]int{}
		}
		at = len(b.Dice)
		b.places[die], b.Dice = at, append(b.Dice, die)
	}
	return at
}

// AddFaces is as a Tally's.
func (b *Batch) AddFaces(dice Faces) {
	manner := sorted
	if dice.Unrecorded {
		manner = unrecorded
	} else if dice.InOrder {
		manner = inOrder
	}
	b.Faces = append(b.Faces, [4]int{b.place(Die{dice.Group, dice.Sides}), dice.Face, dice.Count, manner})
}

// AddContest is as a Tally's.
func (b *Batch) AddContest(contest Contest) {
	batched := batchedContest{Chance: contest.Chance, Won: contest.Won}
	for _, sharer := range contest.Sharers {
		batched.Sharers = append(batched.Sharers, b.place(Die{Group: sharer}))
	}
	for _, die := range contest.Dice {
		batched.Dice = append(batched.Dice, b.place(die))
	}
	b.Contests = append(b.Contests, batched)
}

// Add counts a batch.
func (t *Tally) Add(b Batch) {
	for _, each := range b.Faces {
		die, face, count, manner := b.Dice[each[0]], each[1], each[2], each[3]
		t.AddFaces(Faces{Group: die.Group, Sides: die.Sides, Face: face, Count: count, InOrder: manner == inOrder, Unrecorded: manner == unrecorded})
	}
	for _, batched := range b.Contests {
		contest := Contest{Chance: batched.Chance, Won: batched.Won, Dice: make([]Die, len(batched.Dice))}
		for _, at := range batched.Sharers {
			contest.Sharers = append(contest.Sharers, b.Dice[at].Group)
		}
		for i, at := range batched.Dice {
			contest.Dice[i] = b.Dice[at]
		}
		t.AddContest(contest)
	}
}

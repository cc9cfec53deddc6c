package chatlog

import (
	"math"
	"strconv"
	"strings"

	"github.com/skald-journal/skald/events"
)

// MaxSides is the largest die whose faces are kept.
const MaxSides = 1_000_000

// A Size is a die's number of sides, or Fate.
type Size int32

// Fate is the die whose faces are -1, 0 and 1.
const Fate Size = -1

// ParseSize reads "d20", "20", "dF" or "d%".
func ParseSize(text string) (Size, bool) {
	text = strings.TrimPrefix(strings.ToLower(strings.TrimSpace(text)), "d")
	switch text {
	case "f":
		return Fate, true
	case "%":
		return 100, true
	}
	sides, err := strconv.Atoi(text)
	if err != nil {
		return 0, false
	}
	return SizeOf(float64(sides))
}

// SizeOf returns the die with so many sides. A d1 is a constant, not a die.
func SizeOf(sides float64) (Size, bool) {
	if sides != math.Trunc(sides) || sides < 2 || sides > MaxSides {
		return 0, false
	}
	return Size(sides), true
}

// Lowest returns the die's lowest face.
func (s Size) Lowest() int {
	if s == Fate {
		return -1
	}
	return 1
}

// Sides returns how many different faces the die has.
func (s Size) Sides() int {
	if s == Fate {
		return 3
	}
	return int(s)
}

// Has reports whether the die can show a face.
func (s Size) Has(face int) bool {
	return face >= s.Lowest() && face < s.Lowest()+s.Sides()
}

func (s Size) String() string {
	if s == Fate {
		return "dF"
	}
	return "d" + strconv.Itoa(int(s))
}

// A Die is one true throw: never a sum, a subtotal or an adjusted value.
type Die struct {
	Size    Size
	Face    int32
	Dropped bool
}

// A Roll is one formula and what fell for it.
type Roll struct {
	For     string
	Formula string
	// Total is nil if the file gives none.
	Total *float64
	Dice  []Die
	// Unrecorded is the die that was thrown, if nobody wrote its face down.
	Unrecorded Size
	// Act is nil unless the log's data says what the roll was. A label alone is read later, from For.
	Act *events.Act
}

// ParseTotal reads a roll's total, and returns nil if it is not a number.
func ParseTotal(text string) *float64 {
	total, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	if err != nil || math.IsNaN(total) || math.IsInf(total, 0) {
		return nil
	}
	return &total
}

// ShowTotal writes a total as a chat window would.
func ShowTotal(total *float64) string {
	if total == nil {
		return ""
	}
	return strconv.FormatFloat(*total, 'f', -1, 64)
}

// Whole converts a JSON number that should be a small whole number.
func Whole(number float64) (int, bool) {
	if number != math.Trunc(number) || math.Abs(number) > math.MaxInt32 {
		return 0, false
	}
	return int(number), true
}

// Reasons that several importers give for leaving faces out.
const (
	ImpossibleFace = "dice showing a value that is not one of their faces; the total is kept"
	NotADie        = "coins, and dice of fewer than 2 or over a million sides; the total is kept"
	Unread         = "messages that seem to hold dice which could not be read; their words are kept"
	TotalAlone     = "dice known only by their sum, which is not a face; the total is kept"
)

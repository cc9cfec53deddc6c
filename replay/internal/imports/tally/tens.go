package tally

import (
	"slices"
	"strconv"
	"strings"

	"github.com/skald-journal/skald/replay/internal/imports/chatlog"
)

func isTens(face int) bool { return face%10 == 0 && face >= 0 && face <= 100 }

// A tensKey is one of a file's d10s or d100s, as far as they can be told apart.
type tensKey struct {
	size           chatlog.Size
	speaker, label string
}

type tensCount struct{ tens, others, overTen int }

// A tensSurvey finds the tens dice, which show 00 to 90, by what they were seen to show.
type tensSurvey map[tensKey]tensCount

// anyone is no speaker's name, and holds the sums of them all.
const anyone = "\x00"

func (s tensSurvey) see(die tensKey, face int) {
	if die.size != 10 && die.size != 100 {
		return
	}
	for _, die.speaker = range []string{die.speaker, anyone} {
		seen := s[die]
		if isTens(face) {
			seen.tens++
		} else {
			seen.others++
		}
		if face > 10 {
			seen.overTen++
		}
		s[die] = seen
	}
}

// step returns how far apart the faces are if this is a tens die, or else 0.
func (s tensSurvey) step(die tensKey) int {
	if die.size != 10 && die.size != 100 {
		return 0
	}
	// A true d100 shows five multiples of ten running once in 100,000 times.
	enough := 5
	own, all := s[die], s[tensKey{die.size, anyone, die.label}]
	if die.size == 100 && tensDie.MatchString(die.label) {
		if enough = 1; own.overTen == 0 && own.others > 0 {
			return 1
		}
	}
	for _, seen := range []tensCount{own, all} {
		if seen.tens >= enough && seen.others*10 <= seen.tens && (seen.overTen > 0 || enough == 1) {
			return 10
		}
	}
	return 0
}

// settle turns a number as written into a face of the die as it is stored.
func (r *reader) settle(size chatlog.Size, step, face int) (chatlog.Size, int, bool) {
	switch {
	case step != 0:
		r.log.Warn("A die that shows only 00 to 90 was taken for a tens die. It counts as a d10, with 10 as its face 1 and 00 as its face 10.")
		if face%step != 0 {
			return 10, face, false
		}
		size, face = 10, face/step
		if face == 0 {
			face = 10
		}
	case face == 0 && (size == 10 || size == 100):
		r.log.Warn("A 0 on a " + size.String() + " was read as " + strconv.Itoa(size.Sides()) + ".")
		face = size.Sides()
	}
	return size, face, size.Has(face)
}

// settleRolls applies settle once every throw of each die has been seen.
func (r *reader) settleRolls() {
	seen, hasD10 := tensSurvey{}, false
	for i, message := range r.log.Messages {
		for _, die := range message.Rolls[0].Dice {
			if !r.sources[i].exact {
				seen.see(tensKey{die.Size, message.Speaker, r.sources[i].label}, int(die.Face))
			}
			hasD10 = hasD10 || die.Size == 10 && die.Face%10 != 0
		}
	}
	for i, from := range r.sources {
		message, tens := &r.log.Messages[i], false
		roll := &message.Rolls[0]
		for j, die := range roll.Dice {
			step := seen.step(tensKey{die.Size, message.Speaker, from.label})
			size, face, ok := r.settle(die.Size, step, int(die.Face))
			roll.Dice[j].Size, roll.Dice[j].Face, tens = size, int32(face), step != 0
			if !ok {
				r.skipImpossible(place(from.sheet, from.line), strconv.Itoa(int(die.Face)))
				roll.Dice[j].Size, roll.Unrecorded = 0, size
			}
		}
		roll.Dice = slices.DeleteFunc(roll.Dice, func(die chatlog.Die) bool { return die.Size == 0 })
		if seen.step(tensKey{roll.Unrecorded, message.Speaker, from.label}) != 0 {
			roll.Unrecorded, tens = 10, true
		}
		if tens && hasD10 && !from.person {
			message.Speaker = tensOf(message.Speaker)
		}
	}
}

// tensOf names a set's tens die, so that the audit can tell it from the set's d10.
func tensOf(set string) string {
	if readThrow(set).size() != 0 {
		return set
	}
	return chatlog.Name(strings.TrimSpace(set + " tens"))
}

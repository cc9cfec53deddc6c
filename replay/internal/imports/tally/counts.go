package tally

import (
	"cmp"
	"slices"

	"github.com/skald-journal/skald/replay/internal/imports/chatlog"
)

const (
	totalsRow = "rows of totals or averages"
	// A die's counts are one event, which must fit in a message of the journal.
	maxCountedSides = 10_000
	maxCountedDice  = 1_000
	// maxThrows keeps sums of counts far from overflow.
	maxThrows = 1_000_000_000
)

// counted is how often one face fell.
type counted struct {
	line  int
	face  int
	count int
	// size is zero if neither the row nor its column says.
	size           chatlog.Size
	speaker, label string
	secret, exact  bool
	// unknown is set if the count is of throws whose face was not noted.
	unknown bool
}

func (r *reader) readCount(line row, face, count string) (counted, error) {
	entry := counted{line: line.number}
	var ok bool
	if entry.count, ok = parseCount(cmp.Or(count, "0")); !ok {
		return entry, chatlog.Refuse(chatlog.Damaged, "%s: the count %q is not a whole number of throws", r.where(line), chatlog.Label(count))
	}
	entry.face, ok = parseWhole(face)
	if entry.unknown = !ok; !ok && !slices.Contains([]string{"", "unknown", "unrecorded", "missing"}, normalise(face)) {
		return entry, chatlog.Refuse(chatlog.Damaged, "%s: %q is not a face; write a number, or \"unknown\"", r.where(line), chatlog.Label(face))
	}
	return entry, nil
}

// addCounts adds a sheet's counts to their tallies. First is how the first release read them.
func (r *reader) addCounts(entries, first []counted) error {
	unsized := slices.DeleteFunc(slices.Clone(entries), func(entry counted) bool { return entry.size != 0 })
	size, seen, hasD10 := chatlog.Size(0), tensSurvey{}, false
	if len(unsized) > 0 {
		var err error
		if size, err = r.sizeListed(unsized); err != nil {
			return err
		}
	}
	same := slices.EqualFunc(entries, first, func(now, then counted) bool { return now.size == then.size && now.speaker == then.speaker })
	for i := range entries {
		entry := &entries[i]
		if entry.size = cmp.Or(entry.size, size); !entry.unknown && !entry.exact {
			seen.see(tensKey{entry.size, entry.speaker, entry.label}, entry.face)
		}
		hasD10 = hasD10 || entry.size == 10 && entry.face%10 != 0
	}
	for _, entry := range entries {
		step := seen.step(tensKey{entry.size, entry.speaker, entry.label})
		if step != 0 && hasD10 {
			entry.speaker = tensOf(entry.speaker)
		}
		if same = same && step == 0; entry.unknown && step != 0 {
			entry.size = 10
		} else if !entry.unknown {
			entry.size, entry.face, _ = r.settle(entry.size, step, entry.face)
		}
		if err := r.addCount(entry); err != nil {
			return err
		}
	}
	if !same {
		r.firstCounts = append(r.firstCounts, first...)
	}
	return nil
}

func (r *reader) addCount(entry counted) error {
	tally, err := r.tally(entry.size, entry.speaker, entry.secret)
	if err != nil {
		return err
	}
	counter := &tally.Unrecorded
	if !entry.unknown && !entry.size.Has(entry.face) {
		return chatlog.Refuse(chatlog.Ambiguous, "%s: a %s has no face %d; check the row, or give the right size with --die", place(r.sheet, entry.line), entry.size, entry.face)
	} else if !entry.unknown {
		counter = &tally.Counts[entry.face-entry.size.Lowest()]
	}
	if *counter += entry.count; *counter > maxThrows {
		return chatlog.Refuse(chatlog.TooLarge, "%s: a face is counted over %d times", place(r.sheet, entry.line), maxThrows)
	}
	return nil
}

// sizeListed takes a list of every face of a common die as naming that die.
func (r *reader) sizeListed(entries []counted) (chatlog.Size, error) {
	var faces []int
	for _, entry := range entries {
		if !entry.unknown {
			faces = append(faces, entry.face)
		}
	}
	slices.Sort(faces)
	if size := dieWith(slices.Compact(faces)); r.given() == 0 && size != 0 {
		return size, nil
	} else if size != 0 && size < r.given() {
		r.log.Warn("The faces listed are those of a " + size.String() + ", but were counted for a " + r.given().String() + ".")
	}
	return r.defaultDie()
}

// dieWith returns the common die whose faces these are, in order, or else zero.
func dieWith(faces []int) chatlog.Size {
	// A d10 and a tens die have their 0 at either end.
	if len(faces) == 10 && faces[0] == 0 {
		faces = slices.Concat(faces[1:], []int{10 * faces[1]})
	} else if len(faces) == 10 && faces[9] == 0 {
		faces = slices.Concat(faces[:9], []int{10 * faces[0]})
	}
	switch {
	case len(faces) == 10 && countsUp(faces, 10):
		return 100
	case slices.Contains(commonSizes, len(faces)) && countsUp(faces, 1):
		return chatlog.Size(len(faces))
	}
	return 0
}

func countsUp(faces []int, step int) bool {
	for i, face := range faces {
		if face != (i+1)*step {
			return false
		}
	}
	return len(faces) > 0
}

package tally

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/skald-journal/skald/replay/internal/imports/chatlog"
)

// An identity is what a row's id is made from: what the row means rather than how it is
// spelled, so that the same sheet saved another way adds nothing. Campaigns store ids, so
// it is the row as the first release read it, right or wrong. Nothing here may change.
type identity struct {
	session, speaker, purpose, total string
	// dice have no size where that release took it from --die, and the row in fact says it.
	dice []chatlog.Die
	// given is the size that it took for them, and own is the row's.
	given, own chatlog.Size
}

func identityOf(message chatlog.Message) identity {
	roll := message.Rolls[0]
	return identity{session: message.Session, speaker: chatlog.Name(message.Speaker), purpose: chatlog.Label(roll.For),
		total: chatlog.ShowTotal(roll.Total), dice: slices.Clone(roll.Dice)}
}

var leadingDice = regexp.MustCompile(`(?i)^(\d{0,3}) ?d(\d+|f|%)(.*)$`)

// firstDie returns the die that the first release saw in a row, how many, and whether anything followed.
func (c columns) firstDie(line row) (size chatlog.Size, thrown int, modified bool) {
	named := line.cell(c.at(dieColumn))
	if sides, whole := parseWhole(named); whole {
		size, _ = chatlog.SizeOf(float64(sides))
		return size, 1, false
	}
	match := leadingDice.FindStringSubmatch(cmp.Or(named, line.cell(c.at(formulaColumn))))
	if match == nil {
		return c.size, 1, false
	}
	size, _ = chatlog.ParseSize(match[2])
	thrown, _ = strconv.Atoi(match[1])
	return size, max(thrown, 1), match[3] != ""
}

// identify reads a row by its headings alone. Own is the die that it names, if any.
func (t *table) identify(line row, own chatlog.Size) identity {
	get := func(wanted role) string { return line.cell(t.first.at(wanted)) }
	id := identity{session: chatlog.Label(get(sessionColumn)), speaker: chatlog.Name(get(speakerColumn)), purpose: chatlog.Label(get(purposeColumn)),
		given: t.given(), own: own}
	size, thrown, modified := t.first.firstDie(line)
	if size == 0 && own == 0 {
		size = id.given
	}
	total, faces := parseNumber(get(totalColumn)), []string{get(faceColumn)}
	if thrown > 1 {
		faces = strings.FieldsFunc(faces[0], func(r rune) bool { return strings.ContainsRune(" ,;+/", r) })
	}
	if len(faces) != thrown || modified && t.first.vague {
		total, faces = cmp.Or(total, parseNumber(get(faceColumn))), nil
	}
	id.total = chatlog.ShowTotal(total)
	for _, written := range faces {
		if face, whole := parseWhole(written); whole {
			id.dice = append(id.dice, chatlog.Die{Size: size, Face: int32(face)})
		}
	}
	return id
}

// rowIDs names every row, given the die that each was taken to be of if it did not say.
func (r *reader) rowIDs(die func(identity) chatlog.Size) []string {
	ids, seen := make([]string, len(r.sources)), chatlog.Fingerprints{}
	for i, from := range r.sources {
		if ids[i] = from.listID; ids[i] != "" {
			continue
		}
		content := []string{from.session, from.speaker, from.purpose, from.total, from.stamp.Day()}
		for _, thrown := range from.dice {
			if size := cmp.Or(thrown.Size, die(from.identity), from.own); size.Has(int(thrown.Face)) {
				content = append(content, size.String(), strconv.Itoa(int(thrown.Face)))
			}
		}
		ids[i] = seen.Next(content...)
	}
	return ids
}

// nameRows gives the rows their ids, and the log the other names that an earlier import may have stored it under.
func (r *reader) nameRows() {
	for i, id := range r.rowIDs(func(row identity) chatlog.Size { return row.given }) {
		r.log.Messages[i].ID = id
	}
	unsized := slices.ContainsFunc(r.sources, func(from source) bool {
		return slices.ContainsFunc(from.dice, func(die chatlog.Die) bool { return die.Size == 0 })
	})
	ragged := slices.IndexFunc(r.sources, func(from source) bool { return from.lone })
	if !unsized && ragged < 0 && len(r.firstCounts) == 0 {
		return
	}
	r.log.Former = func(yield func(chatlog.Reading) bool) {
		for _, sides := range append([]int{0, int(r.options.Die)}, commonSizes...) {
			former := chatlog.Reading{Tallies: r.firstTallies(chatlog.Size(sides))}
			if unsized {
				former.IDs = r.rowIDs(func(identity) chatlog.Size { return chatlog.Size(sides) })
			}
			if ragged >= 0 {
				former.Listed = r.listedFrom(ragged, chatlog.Size(sides))
			}
			if !yield(former) {
				return
			}
		}
	}
}

// A chain is a digest of a list's faces so far, which is all that tells one 4 from another.
type chain [sha256.Size]byte

func (c *chain) next(list string, size chatlog.Size, face int) (id string) {
	*c = sha256.Sum256(fmt.Appendf(c[:], "%s %s %d", list, size, face))
	return hex.EncodeToString(c[:12])
}

// listedFrom returns the ids that the lone numbers at the foot of uneven columns had as a list of faces.
func (r *reader) listedFrom(start int, size chatlog.Size) []string {
	ids, soFar := make([]string, len(r.sources)), chain{}
	for i := start; i < len(ids); i++ {
		if from, dice := r.sources[i], r.log.Messages[i].Rolls[0].Dice; from.lone && len(dice) == 1 {
			ids[i] = soFar.next("", size, int(dice[0].Face))
		} else if i == start || from.line != r.sources[i-1].line {
			soFar.next("", size, 0)
		}
	}
	return ids
}

// firstTallies sums the counts as the first release did with this --die. It returns none if that refused them.
func (r *reader) firstTallies(die chatlog.Size) []chatlog.Tally {
	first := newReader(chatlog.Options{})
	for _, entry := range r.firstCounts {
		if entry.size = cmp.Or(entry.size, die); entry.size == 0 || first.addCount(entry) != nil {
			return nil
		}
	}
	return first.log.Tallies
}

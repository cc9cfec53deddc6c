package tally

import (
	"slices"
	"strings"

	"github.com/skald-journal/skald/replay/internal/imports/chatlog"
)

// A faceList has no header, and a face or a run of faces in each row.
type faceList struct {
	*reader
	// runs is set if the lines are filled with faces, each a roll of its own.
	runs  bool
	soFar chain
}

// newFaceList returns nil unless the rows start with a face, and have few words among or above them.
func newFaceList(r *reader, rows []row, titles int, headed bool) *faceList {
	s := newSample(row{}, rows)
	var faces []string
	lone, several, gaps, words := 0, 0, 0, 0
	for _, line := range s.rows {
		switch written := faceIn(line); {
		case isGap(written):
			gaps++
		case !holdsFaces(written, r.given()):
			words++
		case isWhole(written):
			lone++
		default:
			several, faces = several+1, append(faces, splitFaces(written, false)...)
		}
		if lone+several == 0 {
			return nil
		}
	}
	if lone > several+gaps+words && isWhole(faceIn(rows[0])) && 2*words < lone && titles <= max(lone, 2) {
		return &faceList{reader: r}
	}
	// Two columns of numbers, or any with headings or an index, are a table of something.
	inColumns := len(rows[0].filled()) > 1
	if several > lone && words == 0 && (!inColumns || !headed && len(rows[0].filled()) > 2 && (len(s.rows) == 1 || !s.isIndex(0))) {
		if fitDie(faces, r.given()) {
			return &faceList{reader: r, runs: true}
		}
		r.doubt = errUnsure
	}
	return nil
}

func faceIn(line row) string {
	face, _, _ := strings.Cut(line.text(), "#")
	return strings.TrimSpace(face)
}

func (f *faceList) take(line row) error {
	size, err := f.defaultDie()
	if err != nil {
		return err
	}
	if err := f.checkSameDie(line, faceIn(line), size); err != nil {
		return err
	}
	faces := splitFaces(faceIn(line), false)
	if !f.runs {
		return f.add(line, size, faces)
	}
	for one := range slices.Chunk(faces, 1) {
		if err := f.add(line, size, one); err != nil {
			return err
		}
	}
	return nil
}

// checkSameDie refuses a list that goes on to another die, since nothing says where that one's faces end.
func (r *reader) checkSameDie(line row, cell string, size chatlog.Size) error {
	if isWhole(cell) {
		return nil
	}
	if other := readThrow(cell).size(); other != 0 && other != size {
		return chatlog.Refuse(chatlog.Ambiguous, "%s names a %s in a list of %s faces; give each die a file, or a column headed with its size", r.where(line), other, size)
	}
	return nil
}

func (f *faceList) add(line row, size chatlog.Size, faces []string) error {
	roll, face := chatlog.Roll{Formula: size.String()}, 0
	for _, written := range faces {
		f.addFace(&roll, line, written, size)
	}
	if len(faces) == 1 && len(roll.Dice) == 1 && size.Has(int(roll.Dice[0].Face)) {
		face = int(roll.Dice[0].Face)
		roll.Total = new(float64(face))
	}
	// The first list goes unnamed, so that its ids stay the same when a workbook gains a second sheet.
	list := f.sheet
	if len(f.sources) == 0 || list == f.sources[0].sheet {
		list = ""
	}
	f.log.Format = FormatFaces
	return f.addRow(line, chatlog.Message{Rolls: []chatlog.Roll{roll}}, source{lone: f.runs && isWhole(faceIn(line)), listID: f.soFar.next(list, size, face)})
}

func (f *faceList) finish() error { return nil }

// addFace adds to a roll a cell that should hold a face, and reports it if it does not.
func (r *reader) addFace(roll *chatlog.Roll, line row, cell string, size chatlog.Size) {
	switch face, whole := parseWhole(cell); {
	case whole && canShow(size, face):
		roll.Dice = append(roll.Dice, chatlog.Die{Size: size, Face: int32(face)})
		return
	case hasDigit(cell):
		r.skipImpossible(r.where(line), cell)
	default:
		r.log.Skip("faces that were not written down; they count as unrecorded", r.where(line))
	}
	roll.Unrecorded = size
}

func (r *reader) skipImpossible(where, cell string) {
	if r.impossible++; r.impossible == 1 {
		r.firstImpossible = where + ": " + chatlog.Label(cell)
	}
	r.log.Skip("values that are not a face of the die; they count as unrecorded", where+": "+cell)
}

// checkFaces refuses a file in which slips of the pen are the rule.
func (r *reader) checkFaces() error {
	faces := 0
	for _, message := range r.log.Messages {
		faces += len(message.Rolls[0].Dice)
	}
	if r.impossible > max(faces, 2) {
		return chatlog.Refuse(chatlog.Unknown, "most of this file's numbers are not faces of the die (see %s), so it is not read as a tally; "+
			"if it is one, check the die's size, and that the column holds faces and not totals", r.firstImpossible)
	}
	return nil
}

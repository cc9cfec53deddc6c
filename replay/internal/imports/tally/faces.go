package tally

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"strings"

	"github.com/skald-journal/skald/replay/internal/imports/chatlog"
	"github.com/skald-journal/skald/replay/internal/imports/stamp"
)

// A faceList has no header, and one face in each row.
type faceList struct {
	*reader
	// soFar is a digest of the faces up to this one, which is all that tells one 4 from another.
	soFar [sha256.Size]byte
}

// isFaceList reports whether the rows start with a lone number, and are mostly such.
func isFaceList(rows []row) bool {
	lone, others := 0, 0
	for _, line := range rows {
		if isWhole(faceIn(line)) {
			lone++
		} else if lone == 0 {
			return false
		} else if !line.isComment() {
			others++
		}
	}
	return lone > others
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
	roll := chatlog.Roll{Formula: size.String(), Unrecorded: size}
	face, recorded := f.readFace(line, faceIn(line), size)
	if recorded {
		roll.Dice, roll.Total, roll.Unrecorded = []chatlog.Die{{Size: size, Face: int32(face)}}, new(float64(face)), 0
	}
	f.log.Format, f.stamps, f.sheets = FormatFaces, append(f.stamps, stamp.Stamp{}), append(f.sheets, f.sheet)
	// The first list goes unnamed, so that its ids stay the same when a workbook gains a second sheet.
	list := f.sheet
	if list == f.sheets[0] {
		list = ""
	}
	f.soFar = sha256.Sum256(fmt.Appendf(f.soFar[:], "%s %s %d", list, size, face))
	return f.log.Add(chatlog.Message{ID: hex.EncodeToString(f.soFar[:12]), Rolls: []chatlog.Roll{roll}})
}

func (f *faceList) finish() error { return nil }

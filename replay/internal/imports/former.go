package imports

import (
	"slices"
	"strconv"

	"github.com/skald-journal/skald/internal/text/names"
	"github.com/skald-journal/skald/replay/internal/imports/chatlog"
)

func sourceOfCounts(counted chatlog.Tally) string {
	return sourceOf(fromCounts, chatlog.Fingerprints{}.Next(counted.Size.String(), names.Fold(counted.Speaker), strconv.FormatBool(counted.Secret)))
}

// adoptFormer keeps a tally from being added twice where the campaign has it under
// other names: from the first release, or from an import with another --die.
func (had *earlier) adoptFormer(log *chatlog.Log) {
	if log.Former == nil {
		return
	}
	// Former ids are in the order of the file, which a second try at recording needs again.
	log.Messages = slices.Clone(log.Messages)
	if had.perOrigin[fromRows]+had.perOrigin[fromFaces]+had.perOrigin[fromCounts] == 0 {
		return
	}
	ids := make([]string, len(log.Messages))
	for i, message := range log.Messages {
		ids[i] = message.ID
	}
	most := had.count(fromRows, ids)
	var listed []string
	for former := range log.Former {
		if had.hasOnlyAs(former.Tallies, log.Tallies) {
			log.Warn("The campaign has these counts as an earlier Skald read them, so nothing was added. Import the file as a new campaign to have it read afresh.")
			log.Messages, log.Tallies = nil, nil
			return
		}
		// Anything short of all of the file, or all of the campaign, may be chance.
		if known := had.count(fromRows, former.IDs); known > most && known == min(len(ids), had.perOrigin[fromRows]) {
			ids, most = former.IDs, known
		}
		if known := had.count(fromFaces, former.Listed); known > 0 && had.count(originOf(log.Format), ids) < len(ids) &&
			(known == had.perOrigin[fromFaces] || known == len(slices.DeleteFunc(slices.Clone(former.Listed), func(id string) bool { return id == "" }))) {
			listed = former.Listed
		}
	}
	kept := log.Messages[:0]
	for i, message := range log.Messages {
		if message.ID = ids[i]; listed != nil && had.count(fromFaces, listed[i:i+1]) > 0 {
			log.Skip("faces that the campaign has from an earlier Skald's reading of the file", "")
		} else {
			kept = append(kept, message)
		}
	}
	log.Messages = kept
}

func (had *earlier) count(origin string, ids []string) (known int) {
	for _, id := range ids {
		if _, found := had.entries[sourceOf(origin, id)]; found {
			known++
		}
	}
	return known
}

// hasOnlyAs reports whether the campaign has counts as they were formerly read, and not as they are now.
func (had *earlier) hasOnlyAs(former, now []chatlog.Tally) bool {
	current := map[string]chatlog.Tally{}
	for _, counted := range now {
		current[sourceOfCounts(counted)] = counted
	}
	differs := false
	for _, counted := range former {
		source := sourceOfCounts(counted)
		before := had.tallies[source]
		if _, err := had.growth(source, counted); err != nil {
			return false
		} else if before != nil {
			_, isCurrent := current[source]
			_, err = had.growth(source, current[source])
			differs = differs || !isCurrent || err != nil
		}
	}
	return differs
}

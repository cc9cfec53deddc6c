package verify

import (
	"cmp"
	"io"
	"slices"

	"golang.org/x/mod/sumdb/tlog"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/dice/draw"
	"github.com/skald-journal/skald/internal/merkle"
	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay/internal/archive"
	"github.com/skald-journal/skald/replay/internal/describe"
)

// These are far more than a proof of the largest roll needs.
const (
	maxProofBytes  = 16 << 20
	maxProofEvents = 5000
)

// An Excerpt is the events of a proof, once each is known to be in the signed log.
type Excerpt struct {
	checkpoint merkle.Checkpoint
	keys       keyring
	Events     []*events.Event
	// roots holds the log's root as it stood at each of the events.
	roots map[uint64]tlog.Hash
}

func checkProof(report *Report, file *io.SectionReader, kept *keptCheckpoint) error {
	text, err := readWhole(file)
	if err != nil {
		return err
	}
	proof, err := archive.ParseProof(text)
	if err != nil {
		return err
	}
	if len(proof.Events) > maxProofEvents {
		return fault(0, malformed, "the proof has more events than any roll needs")
	}
	x, err := openExcerpt(proof)
	if err != nil {
		return err
	}
	report.Signed, report.Checkpoint, report.Keys = true, proof.Checkpoint, x.keys.fingerprints()
	report.Origin, report.Events = x.checkpoint.Origin, x.checkpoint.Size
	at := slices.IndexFunc(x.Events, func(e *events.Event) bool { return e.ID == proof.Roll && e.Roll() != nil })
	if at < 0 {
		return fault(0, malformed, "the proof does not hold the roll %.40q that it names", proof.Roll)
	}
	if err := guarded(x.Events[at].Seq, func() error { return cmp.Or(checkKeys(x.Events...), x.checkRoll(report, x.Events[at])) }); err != nil {
		return err
	}
	if kept != nil {
		if err := x.checkKept(kept); err != nil {
			return err
		}
		report.Against = kept.Size
	}
	report.skip(gapProofOnly, 0)
	return nil
}

func openExcerpt(proof *archive.Proof) (*Excerpt, error) {
	x := &Excerpt{roots: map[uint64]tlog.Hash{}}
	origin, previous := "", uint64(0)
	for _, proven := range proof.Events {
		e, err := events.Decode([]byte(proven.Stored))
		switch {
		case err != nil:
			return nil, fault(proven.Seq, malformed, "%v", err)
		case e.Seq != proven.Seq || e.Seq <= previous:
			return nil, fault(proven.Seq, outOfOrder, "it is out of order in the proof")
		}
		switch data := e.Data.(type) {
		case *events.CampaignCreated:
			if e.Seq == 1 {
				origin, x.keys = data.Origin, keyring{data.Key}
			}
		case *events.CampaignArrived:
			if _, err := x.keys.open(data.Previous, e.Seq); err != nil {
				return nil, err
			}
			x.keys = x.keys.with(data.Key)
		}
		x.Events, previous = append(x.Events, e), e.Seq
	}
	var err error
	if x.checkpoint, err = x.keys.open(proof.Checkpoint, 0); err != nil {
		return nil, err
	}
	if x.checkpoint.Origin != origin {
		return nil, fault(0, altered, "the checkpoint is of another campaign")
	}
	for i, e := range x.Events {
		path := proof.Events[i].Hashes
		if e.Seq > x.checkpoint.Size || tlog.CheckRecord(path, int64(x.checkpoint.Size), x.checkpoint.Root, int64(e.Seq-1), e.Leaf()) != nil {
			return nil, fault(e.Seq, altered, "it is not in the history that the checkpoint signs: it, or its path of hashes, was changed")
		}
		x.roots[e.Seq] = rootAt(e, path, x.checkpoint.Size)
	}
	return x, nil
}

// rootAt returns the root of the log that ends with e, which is its leaf joined to the left-hand hashes of its audit path.
func rootAt(e *events.Event, path []tlog.Hash, size uint64) tlog.Hash {
	root := e.Leaf()
	for index, last := e.Seq-1, size-1; last > 0; index, last = index/2, last/2 {
		switch {
		case index%2 == 1:
			root, path = tlog.NodeHash(path[0], root), path[1:]
		case index < last:
			path = path[1:]
		}
	}
	return root
}

func (x *Excerpt) checkKept(kept *keptCheckpoint) error {
	if err := kept.belongsTo(x.checkpoint.Origin, x.keys); err != nil {
		return err
	}
	x.roots[x.checkpoint.Size] = x.checkpoint.Root
	switch root, known := x.roots[kept.Size]; {
	case !known:
		return fault(0, notComparable, "the proof was not made to fit a checkpoint of %d events, which is no sign of cheating: "+
			"download the proof and the checkpoint together from the roll's page, fetch the proof again with ?kept=%[1]d, or verify a new archive", kept.Size)
	case root != kept.Root:
		return kept.fork(0, x.Events)
	}
	return nil
}

// checkRoll checks all that can be known of a roll without the rest of the campaign.
func (x *Excerpt) checkRoll(report *Report, e *events.Event) error {
	// These states lack most of the campaign, so only what the excerpt shows is read from them.
	state, before := &projections.State{}, &projections.State{}
	for _, each := range x.Events {
		if state = state.Apply(each); each.Seq < e.First {
			before = state
		}
		// A proof's checks hold under any rules, newer ones too.
		_ = report.noteRules(each)
	}
	report.Title, report.Story, report.Rules = state.Title, x.story(state, e, before.Overgrades(e)), nil
	if e.Roll().Grade == events.GradeEntered {
		report.skip(gapEntered, e.Seq)
	}
	if e.Roll().Grade == events.GradeImported {
		report.skip(gapImported, e.Seq)
	}
	if e.Roll().Draw != nil {
		if err := cmp.Or(x.checkPromise(report, e), x.checkNonces(report, e), checkUnmoved(report, before, e)); err != nil {
			return err
		}
		report.Draws++
	}
	if err := checkDice(state, e); err != nil {
		return err
	}
	return x.checkArithmetic(report, e)
}

func (x *Excerpt) checkPromise(report *Report, e *events.Event) error {
	used := e.Roll().Draw
	for _, earlier := range x.Before(e.First) {
		if made, commits := draw.Made(earlier); commits && made.Seat == used.Seat && made.Chain == used.Chain && made.Number == used.Number {
			return checkOpens(e, made.Commitment)
		}
	}
	if used.Chain == events.SecretChain && used.Number > 1 {
		report.skip(gapPromise, e.Seq)
		return nil
	}
	return fault(e.Seq, badCommitment, "the proof shows no earlier commitment to the roll's secret")
}

// Before returns the events whose seq is less than end.
func (x *Excerpt) Before(end uint64) []*events.Event {
	if at := slices.IndexFunc(x.Events, func(e *events.Event) bool { return e.Seq >= end }); at >= 0 {
		return x.Events[:at]
	}
	return x.Events
}

// StruckBefore reports whether e had been retracted by the time of the roll.
func (x *Excerpt) StruckBefore(e, roll *events.Event) bool {
	return slices.ContainsFunc(x.Before(roll.Seq), func(later *events.Event) bool {
		retracted, retracts := later.Data.(*events.Retracted)
		return retracts && slices.ContainsFunc(retracted.Struck, func(span events.Span) bool { return span.First == e.First })
	})
}

// story tells the roll, what led to it in its contest or command, and what was said of it afterwards.
func (x *Excerpt) story(state *projections.State, roll *events.Event, overgraded bool) (story []string) {
	grade := roll.Roll().Grade
	if overgraded && grade == events.GradeWitnessed {
		grade = events.GradeHost
	}
	for _, e := range x.Events {
		_, isNote := e.Data.(events.Note)
		_, isRetraction := e.Data.(*events.Retracted)
		ledToIt := contestOf(e) != "" && contestOf(e) == contestOf(roll) && !x.StruckBefore(e, roll)
		if ledToIt || e.First == roll.First || (isNote || isRetraction) && e.Seq > roll.Seq {
			story = append(story, describe.Event(state, e))
		}
		if e == roll && len(e.Roll().Dice) > 0 {
			story = append(story, "The faces, graded "+string(grade)+": "+describe.Faces(e.Roll().Dice)+".")
		}
	}
	return story
}

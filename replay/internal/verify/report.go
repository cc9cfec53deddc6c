// Package verify checks an archive, or one roll's proof, without trusting whoever made it.
package verify

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/skald-journal/skald/replay/internal/archive"
)

// A Report says what was checked, what could not be, and the first thing found wrong.
type Report struct {
	Kind   string `json:"kind"`
	OK     bool   `json:"ok"`
	Fault  *Fault `json:"fault,omitempty"`
	Title  string `json:"title,omitempty"`
	Origin string `json:"origin,omitempty"`
	// Keys are the fingerprints of the keys that have signed the campaign, oldest first.
	Keys []string `json:"keys"`
	// Signed is set if the last key signed exactly these events. With a Fault, it shows that the host is to blame.
	Signed     bool   `json:"signed"`
	Checkpoint string `json:"checkpoint,omitempty"`
	Events     uint64 `json:"events"`
	Sealed     int    `json:"sealed"`
	// Commands counts those that were decided again, and Draws those whose faces were worked out again.
	Commands int `json:"commands"`
	Draws    int `json:"draws"`
	// Against is the size of the kept checkpoint that this history was found to extend.
	Against uint64 `json:"against,omitempty"`
	// Story is what a proof's events say, a sentence each.
	Story     []string `json:"story,omitempty"`
	Unchecked []*Gap   `json:"unchecked"`
	// ReadOnly is set if sealed events could have changed the game, so that play cannot go on from this archive.
	ReadOnly bool `json:"read_only,omitempty"`
}

// The kinds of file.
const (
	KindArchive = "archive"
	KindProof   = "proof"
)

// A Fault is something wrong.
type Fault struct {
	// Seq is the first bad event, or 0 if the fault cannot be laid at one.
	Seq    uint64 `json:"seq,omitempty"`
	Code   string `json:"code"`
	Detail string `json:"detail"`
}

func (f *Fault) Error() string {
	if f.Seq == 0 {
		return f.Detail
	}
	return fmt.Sprintf("event %d: %s", f.Seq, f.Detail)
}

// The codes of faults.
const (
	malformed     = "malformed"
	outOfOrder    = "out_of_order"
	badSignature  = "bad_signature"
	altered       = "altered"
	badCommitment = "bad_commitment"
	reusedSecret  = "reused_secret"
	wrongFace     = "wrong_face"
	wrongNonce    = "wrong_nonce"
	wrongGrade    = "wrong_grade"
	wrongOutcome  = "wrong_outcome"
	againstRules  = "against_rules"
	wronglySealed = "wrongly_sealed"
	newerRules    = "newer_rules"
	forked        = "forked"
	notComparable = "not_comparable"
)

func fault(seq uint64, code, format string, args ...any) error {
	return &Fault{Seq: seq, Code: code, Detail: fmt.Sprintf(format, args...)}
}

// A Gap is one reason that something went unchecked.
type Gap struct {
	Code   string `json:"code"`
	Detail string `json:"detail"`
	// Count is how many events or commands it concerns, and Seqs are the first of them.
	Count int      `json:"count,omitempty"`
	Seqs  []uint64 `json:"seqs,omitempty"`
}

const maxGapSeqs = 100

var (
	gapNoCheckpoint = Gap{Code: "no_kept_checkpoint", Detail: "Whether the host rewrote the history and signed it afresh, or whose key this is. " +
		"Compare the fingerprint with one you know, or give a checkpoint that you kept with --against."}
	gapAfterKept   = Gap{Code: "after_kept_checkpoint", Detail: "Whether the host rewrote the events that came after the kept checkpoint."}
	gapSealed      = Gap{Code: "sealed_events", Detail: "What sealed events hold. Their places and hashes are checked; any may be a secret roll."}
	gapPartly      = Gap{Code: "partly_sealed_commands", Detail: "Commands that are partly sealed, which cannot be decided again."}
	gapOnSealed    = Gap{Code: "commands_on_sealed_events", Detail: "Commands that act on a sealed event, or may depend on one."}
	gapPromise     = Gap{Code: "sealed_commitments", Detail: "Whether these rolls' secrets were committed to beforehand: the commitment is in a sealed event."}
	gapOldRules    = Gap{Code: "older_rules", Detail: "Commands decided under an older version of the rules. Their dice are checked."}
	gapImported    = Gap{Code: "imported_events", Detail: "Events from another tool's log, which no rule decided."}
	gapEntered     = Gap{Code: "entered_dice", Detail: "Whether typed-in dice and results are what really fell."}
	gapSealedInput = Gap{Code: "sealed_input", Detail: "Whether the nonces are those that were sent: the proof lacks the command's input, which may be sealed."}
	gapWorking     = Gap{Code: "working", Detail: "Whether the result follows from the faces."}
	gapProofOnly   = Gap{Code: "proof_only", Detail: "Whether the sheets allowed this roll, whether its secret served another, " +
		"and whether a retraction is left out. Those need the whole archive."}
)

// skip records that something went unchecked. A seq of 0 means that it concerns no one event.
func (r *Report) skip(kind Gap, seq uint64) {
	at := slices.IndexFunc(r.Unchecked, func(gap *Gap) bool { return gap.Code == kind.Code })
	if at < 0 {
		at, r.Unchecked = len(r.Unchecked), append(r.Unchecked, &kind)
	}
	if gap := r.Unchecked[at]; seq != 0 {
		if gap.Count++; len(gap.Seqs) < maxGapSeqs {
			gap.Seqs = append(gap.Seqs, seq)
		}
	}
}

// File verifies an archive or a proof. Kept may be nil, or hold a checkpoint, an earlier archive, or any JSON with a "checkpoint".
func File(file, kept *io.SectionReader) *Report {
	report := &Report{Kind: KindArchive, Keys: []string{}, Unchecked: []*Gap{}}
	against, err := readKept(kept)
	switch {
	case err != nil:
	case archive.RecognizeProof(opening(file)):
		report.Kind = KindProof
		err = checkProof(report, file, against)
	default:
		err = checkArchive(report, file, against)
	}
	report.OK = err == nil
	switch found, isFault := errors.AsType[*Fault](err); {
	case isFault:
		report.Fault = found
	case err != nil:
		report.Fault = &Fault{Code: malformed, Detail: err.Error()}
	case against == nil:
		report.skip(gapNoCheckpoint, 0)
	case report.Against < report.Events:
		report.skip(gapAfterKept, 0)
	}
	return report
}

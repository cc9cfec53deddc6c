package replay

import (
	"golang.org/x/mod/sumdb/tlog"

	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay/internal/archive"
	"github.com/skald-journal/skald/replay/internal/audit"
	"github.com/skald-journal/skald/replay/internal/statistics"
)

// The answers of the audit. Their JSON is that of the API.
type (
	// A Roll is one row of the roll ledger.
	Roll = audit.Roll
	// A RollFilter picks rolls. The zero RollFilter picks all, oldest first.
	RollFilter = audit.Filter
	// An Explanation is all that a person needs to judge one roll.
	Explanation = audit.Explanation
	// A Proof is the file that lets Verify check one roll.
	Proof = archive.Proof
	// An Inclusion is an event's stored bytes and their RFC 6962 audit path.
	Inclusion = archive.ProvenEvent
	// Inclusions are several events' stored bytes, and the hashes that join them into a tree.
	Inclusions = audit.Inclusions
	// Statistics are the tests of a campaign's dice, each with its verdict.
	Statistics = statistics.Report
	// An AuditReport is what a suspicious table would want to see.
	AuditReport = audit.Report
)

// Rolls lists the rolls that the viewer may see, retracted ones too.
func Rolls(view *projections.View, filter RollFilter) ([]Roll, error) {
	return audit.Ledger(view, filter)
}

// Explain explains the roll with this id or seq.
func Explain(view *projections.View, roll string) (*Explanation, error) {
	return audit.Explain(view, roll)
}

// Prove gathers the proof of the roll with this id or seq, under the signed checkpoint of the
// view's head. If kept is not 0, the proof can also be checked against a checkpoint of that size.
func Prove(view *projections.View, roll, checkpoint string, kept uint64) (*Proof, error) {
	return audit.Prove(view, roll, checkpoint, kept)
}

// ProveToFit is Prove for several kept checkpoints.
func ProveToFit(view *projections.View, roll, checkpoint string, kept ...uint64) (*Proof, error) {
	return audit.Prove(view, roll, checkpoint, kept...)
}

// ProveInclusion proves that an event is among a campaign's first size.
func ProveInclusion(view *projections.View, seq, size uint64) (Inclusion, error) {
	return audit.Include(view, seq, size)
}

// ProveInclusions proves that events, and their corrections, rewordings and retractions, are among a campaign's first size.
func ProveInclusions(view *projections.View, seqs []uint64, size uint64) (*Inclusions, error) {
	return audit.IncludeAll(view, seqs, size)
}

// ProveConsistency proves that a campaign's first to events begin with its first from.
func ProveConsistency(view *projections.View, from, to uint64) ([]tlog.Hash, error) {
	return audit.Extend(view, from, to)
}

// Dice tests every face that the viewer may see.
func Dice(view *projections.View) (Statistics, error) { return audit.Dice(view, 0) }

// DiceInBrief is Dice, but lists only so many of the latest sessions and of the busiest characters, and any that are accused.
func DiceInBrief(view *projections.View, most int) (Statistics, error) { return audit.Dice(view, most) }

// Audit gathers what deserves a second look.
func Audit(view *projections.View) (*AuditReport, error) { return audit.Audit(view, 0) }

// AuditInBrief is Audit, but lists only so many of each section's items, the latest.
func AuditInBrief(view *projections.View, most int) (*AuditReport, error) {
	return audit.Audit(view, most)
}

// PlainStatistics gives statistics to a person, as the other answers' Plain methods do.
func PlainStatistics(tests *Statistics) string { return audit.PlainDice(tests) }

package audit

import "github.com/skald-journal/skald/events"

// The ids of a Report's sections. Games add to the exported ones.
const (
	retractedRolls     = "retracted_rolls"
	CancelledConflicts = "cancelled_conflicts"
	witnessTimeouts    = "witness_timeouts"
	secondAskings      = "second_askings"
	unwitnessedRolls   = "unwitnessed_rolls"
	bentRules          = "bent_rules"
	rulesVersions      = "rules_versions"
	freshCommitments   = "fresh_commitments"
	secretRolls        = "secret_rolls"
	sealedEvents       = "sealed_events"
	revealedRolls      = "revealed_rolls"
	correctedDice      = "corrected_dice"
	resultsAlone       = "results_alone"
	failedRolls        = "failed_rolls"
	SheetCorrections   = "sheet_corrections"
	RuleChanges        = "rule_changes"
	retractions        = "retractions"
	lateBreaks         = "late_breaks"
	lateEntries        = "late_entries"
	redactions         = "redactions"
	renames            = "renames"
	rewordings         = "rewordings"
	ChangedChoices     = "changed_choices"
	ComingsAndGoings   = "comings_and_goings"
	seatsAndServers    = "seats_and_servers"
)

func sections() []Section {
	return []Section{
		{ID: retractedRolls, Title: "Retracted rolls", Why: "Retracting is a way to veto a roll after seeing it."},
		{ID: CancelledConflicts, Title: "Cancelled conflicts", Why: "A host that has seen the last nonce could cancel instead of rolling."},
		{ID: witnessTimeouts, Title: "Witness timeouts", Why: "Bad Wi-Fi causes these, and so does a host that dislikes the witness's nonce."},
		{ID: freshCommitments, Title: "Fresh commitments", Why: "Replacing a secret without a roll could bury a roll that was already sent."},
		{ID: secretRolls, Title: "Unrevealed secret rolls that you can see", Why: "Whoever rolls in secret can choose which rolls to show."},
		{ID: sealedEvents, Title: "Events sealed from you", Why: "Each may be secret words, a secret roll or any other secret: you cannot tell which. The hidden effects of open rolls are left out."},
		{ID: revealedRolls, Title: "Revealed secret rolls", Why: "Each may be the best of several, if earlier ones stay sealed."},
		{ID: correctedDice, Title: "Corrected dice", Why: "Typed dice can be changed afterwards. Statistics use the new faces."},
		{ID: resultsAlone, Title: "Results given alone", Why: "No dice stand behind these, and statistics leave them out."},
		{ID: failedRolls, Title: "Failed rolls", Why: "Their dice were drawn, but gave no total."},
		{ID: SheetCorrections, Title: "Sheet corrections", Why: "The GM changed these outside the rules."},
		{ID: RuleChanges, Title: "Rule changes", Why: "Rules and settings decide what later rolls mean."},
		{ID: retractions, Title: "Retractions", Why: "These struck commands out of the game and the story."},
		{ID: lateBreaks, Title: "Late breaks", Why: "A break put in afterwards offers tokens, and renews the d20."},
		{ID: redactions, Title: "Redactions", Why: "These sealed words from everyone."},
		{ID: renames, Title: "Renames", Why: "Earlier events are shown under the new name."},
		{ID: rewordings, Title: "Rewordings and table talk", Why: "The story follows these. A roll's explanation keeps its stakes as declared."},
		{ID: ChangedChoices, Title: "Changed choices", Why: "Each replaced a hero's earlier choice, before the dice fell."},
		{ID: ComingsAndGoings, Title: "Comings and goings", Why: "These changed who was in a scene or a conflict, or who played whom."},
		{ID: seatsAndServers, Title: "Seats and servers", Why: "A seat that nobody knows may be the host's own, witnessing its rolls."},
		{ID: secondAskings, Title: "Second askings", Why: "Players who act at once cause these, and so does a host that dislikes the first nonce and moves the game."},
		{ID: unwitnessedRolls, Title: "Players' rolls that count as host", Why: "The host could have changed the game after it had the player's nonce."},
		{ID: rulesVersions, Title: "Versions of the rules", Why: "An upgrade raises the version. A host that lowers it may be after a weaker check."},
		{ID: bentRules, Title: "Played against the book", Why: "The rules would have refused these. The GM recorded them as the table played them."},
		{ID: lateEntries, Title: "Added later", Why: "These words were put into the past, by someone who knew what came next. They change no sheet."},
	}
}

// sectionFor returns the section that lists e on the strength of its payload alone, or "".
func sectionFor(e *events.Event) string {
	if e.Placement().After != 0 {
		return lateEntries
	}
	switch data := e.Data.(type) {
	case *events.WitnessMissed:
		return witnessTimeouts
	case *events.RollDeclared:
		if data.Again {
			return secondAskings
		}
	case *events.CommitmentMade:
		if data.Number > 1 {
			return freshCommitments
		}
	case *events.RuleBent:
		return bentRules
	case *events.SheetCorrected:
		return SheetCorrections
	case *events.CampaignConfigured:
		return RuleChanges
	case *events.Retracted:
		// The rewind within a correction is listed as that correction.
		if e.First == e.Last {
			return retractions
		}
	case *events.BreakInserted:
		return lateBreaks
	case *events.Redacted:
		return redactions
	case *events.Renamed, *events.CharacterMerged, *events.CharacterUnmerged:
		return renames
	case *events.Amended, *events.EntryMarked, *events.EntriesMarked, *events.ParagraphRewritten, *events.RetellingAccepted, *events.RetellingWithdrawn:
		return rewordings
	case *events.SceneEntered:
		// A foe that enters by being named in a conflict is ordinary play.
		if e.Seq == e.Last {
			return ComingsAndGoings
		}
	case *events.SceneSuspended, *events.SceneResumed, *events.SceneLeft, *events.CharacterAssigned:
		return ComingsAndGoings
	case *events.CampaignCreated, *events.CampaignArrived, *events.CampaignClosed, *events.CampaignReopened,
		*events.SeatAdded, *events.SeatRevoked, *events.SeatReissued:
		return seatsAndServers
	}
	return ""
}

// Package core holds the commands that every ruleset shares.
package core

import (
	"slices"

	"github.com/skald-journal/skald/engine/internal/decide"
)

// Commands lists the shared commands.
func Commands() []decide.Spec {
	return slices.Concat(
		campaignCommands,
		seatCommands,
		sceneCommands,
		breakCommands,
		entryCommands,
		lateCommands,
		rollCommands,
		witnessCommands,
		characterCommands,
		mergeCommands,
		mapCommands,
		retractCommands,
		wordingCommands,
		secrecyCommands,
		disputeCommands,
		storyCommands,
		retellingCommands,
		prepCommands,
		threadCommands,
		codexCommands,
	)
}

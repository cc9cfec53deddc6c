package core

import (
	"cmp"
	"slices"

	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/projections"
)

// voicesThen returns who was at hand at the entry, though they have died or left since, and then who is now.
func (m entryMoves) voicesThen() (voices []*projections.Character, err error) {
	then := *m.Decision
	if then.State, err = projections.At(m.Past, cmp.Or(m.event.Placement().After, m.event.Last)); err != nil {
		return nil, err
	}
	for _, was := range slices.Concat(then.AtHand(func(*projections.Character) bool { return true }), m.AtHand(m.Holds)) {
		if c := m.State.Character(was.ID); c != nil && m.Holds(c) && !slices.Contains(voices, c) {
			voices = append(voices, c)
		}
	}
	return voices, nil
}

// secrecy is a switch that starts as secret as the entry is.
func (m entryMoves) secrecy() decide.Field {
	secret := decide.Flag.Ask("secret", "Secret")
	if m.reads.Secret {
		secret.Default = true
	}
	return secret
}

// additions offers to put words straight after the entry. They start as secret as it is.
func (m entryMoves) additions(voices []*projections.Character) []decide.Move {
	add := func(what, commandType string, fields ...decide.Field) decide.Move {
		return decide.NewMove(groupJournal, "Add "+what, commandType, decide.Settled{"after": m.event.Seq, "directly": true}, fields...).
			Advised("It is read straight after what you chose, is marked as added later, and changes no sheet.")
	}
	who, speaker := voiceFields(m.Decision, voices)
	secret := m.secrecy()
	moves := []decide.Move{add("narration", "narrate", decide.Text.Ask("text", "Narration").Like("What happened?").Needed(), who, secret)}
	if len(speaker.Options) > 0 || m.Ruleset.NewNames {
		moves = append(moves, add("speech", "say", decide.Text.Ask("text", "Speech").Like("What was said?").Needed(), speaker, secret))
	}
	return append(moves,
		add("a scene title", "scene.frame", decide.Line.Ask("title", "Title").Needed(), decide.Text.Ask("text", "Opening")),
		add("a summary", "session.summary", decide.Text.Ask("text", "Summary of the session").Needed(), secret))
}

package core

import "github.com/skald-journal/skald/engine/internal/decide"

// additions offers to put words straight after the entry. They start as secret as it is.
func (m entryMoves) additions() []decide.Move {
	add := func(what, commandType string, fields ...decide.Field) decide.Move {
		return decide.NewMove(groupJournal, "Add "+what+" after this", commandType, decide.Settled{"after": m.event.Seq, "directly": true}, fields...).
			Advised("It is read at this place, is marked as added later, and changes no sheet.")
	}
	who, speaker := voiceFields(m.Decision)
	secret := decide.Flag.Ask("secret", "Secret")
	if m.reads.Secret {
		secret.Default = true
	}
	moves := []decide.Move{add("narration", "narrate", decide.Text.Ask("text", "Narration").Like("What happened?").Needed(), who, secret)}
	if len(speaker.Options) > 0 || m.Ruleset.NewNames {
		moves = append(moves, add("speech", "say", decide.Text.Ask("text", "Speech").Like("What was said?").Needed(), speaker, secret))
	}
	return append(moves,
		add("a scene title", "scene.frame", decide.Line.Ask("title", "Title").Needed(), decide.Text.Ask("text", "Opening")),
		add("a summary", "session.summary", decide.Text.Ask("text", "Summary of the session").Needed(), secret))
}

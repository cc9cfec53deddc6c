package roll20

import (
	"strings"
	"time"
	"unicode"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/replay/internal/imports/chatlog"
)

// An origin is what a message shows of where it came from, besides its byline.
type origin struct {
	// character is whom a sheet rolled for. It is hidden if msgdata has it but the table was not shown it.
	character string
	hidden    bool
	// followsAttack is set for the damage that a button on an attack's card rolls.
	followsAttack bool
	// script is set if no person can have typed the message.
	script bool
	// faceless is set if a page shows no avatar with the byline, and own if whoever saved the page sent the message.
	faceless, own bool
}

// senders works out who is behind each message of a log, which may take the whole log to tell.
type senders struct {
	log *chatlog.Log
	// origins has one entry for each of the log's messages.
	origins []origin
	// attacks holds the index of the last attack under each byline.
	attacks map[string]int
}

func newSenders(log *chatlog.Log) senders { return senders{log: log, attacks: map[string]int{}} }

func (s *senders) add(message chatlog.Message, from origin) error {
	markInitiative(message.Rolls)
	if isInterface(&message) {
		message.Kind = chatlog.Card
	}
	if from.character = chatlog.Name(from.character); !strings.ContainsFunc(from.character, unicode.IsLetter) {
		from.character = ""
	}
	if last, found := s.attacks[message.Speaker]; found && from.followsAttack {
		s.follow(&message, &from, last)
	}
	if attackOf(&message) != nil {
		s.attacks[message.Speaker] = len(s.origins)
	}
	s.origins = append(s.origins, from)
	return s.log.Add(message)
}

func attackOf(message *chatlog.Message) *events.Act {
	for _, roll := range message.Rolls {
		if roll.Act != nil && roll.Act.Kind == events.ActAttack {
			return roll.Act
		}
	}
	return nil
}

// follow gives damage the weapon and the character that its card leaves out, from the sender's last attack.
func (s *senders) follow(message *chatlog.Message, from *origin, last int) {
	const longestTurn = 10 * time.Minute
	earlier, by := &s.log.Messages[last], s.origins[last]
	if message.At.Sub(earlier.At).Abs() > longestTurn || earlier.Secret && !message.Secret || earlier.Side != message.Side && message.Side != "" ||
		from.character != "" && !from.hidden && from.character != by.character {
		return
	}
	attack := attackOf(earlier)
	for i := range message.Rolls {
		roll := &message.Rolls[i]
		if roll.Act == nil || roll.Act.Kind == events.ActOther {
			continue
		}
		if roll.Act.With != "" && roll.Act.With != attack.With {
			return
		}
		roll.For, roll.Act.With, roll.Act.Spell = chatlog.Purpose(attack.With, roll.For), attack.With, attack.Spell
	}
	if by.character != "" {
		from.character, from.hidden = by.character, by.hidden
	}
}

func isGM(byline string) bool { return strings.HasSuffix(byline, "(GM)") }

// settle finishes the log's messages, which must still be in the order in which they were added.
func (s *senders) settle() {
	gms := s.markGMs()
	s.markScripts()
	creatures := map[string]bool{}
	for i, from := range s.origins {
		message := &s.log.Messages[i]
		// A name that the GM hid from the table stays hidden.
		if from.character != "" && (!from.hidden || !message.ByGM && !from.script) {
			message.Byline, message.Inferred = message.Speaker, message.Speaker != from.character
			message.Speaker = from.character
		}
		if message.Side == events.SideFoes {
			creatures[message.Speaker] = true
		}
	}
	for i := range s.log.Messages {
		// A GM rolls spells from a character's templates, and a player a familiar's bite from a monster's.
		message := &s.log.Messages[i]
		byPlayer := len(gms) > 0 && message.Player != "" && message.Player != scriptPlayer && !message.ByGM
		if isGM(message.Speaker) || message.Side == events.SideFoes && byPlayer ||
			message.Side == events.SideParty && (message.ByGM || creatures[message.Speaker] && !byPlayer) {
			message.Side = ""
		}
	}
	s.origins = nil
}

// markGMs marks what a GM sent under any name, and returns the GMs' ids.
func (s *senders) markGMs() map[string]bool {
	gms, savedByGM := map[string]bool{}, false
	for i, from := range s.origins {
		if message := &s.log.Messages[i]; isGM(message.Speaker) && !from.script {
			gms[message.Player], savedByGM = true, savedByGM || from.own
		}
	}
	delete(gms, "")
	for i, from := range s.origins {
		message := &s.log.Messages[i]
		message.ByGM = isGM(message.Speaker) || gms[message.Player] || savedByGM && from.own
	}
	return gms
}

// markScripts makes a notice of what a script sent under its own name, and a card of what it sent under a character's.
func (s *senders) markScripts() {
	scripts, people, anyFace := map[string]bool{}, map[string]bool{}, false
	for _, from := range s.origins {
		anyFace = anyFace || !from.faceless
	}
	for i, from := range s.origins {
		speaker := s.log.Messages[i].Speaker
		people[from.character] = true
		if from.script {
			scripts[speaker] = true
		} else if !from.faceless || !anyFace {
			people[speaker] = true
		}
	}
	for i, from := range s.origins {
		switch message := &s.log.Messages[i]; {
		case scripts[message.Speaker] && !people[message.Speaker] && message.Speaker != "" && from.character == "" && message.Side == "":
			message.Kind = chatlog.Notice
		case from.script:
			message.Kind = chatlog.Card
		}
	}
}

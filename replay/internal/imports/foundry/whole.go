package foundry

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"

	"github.com/skald-journal/skald/replay/internal/imports/chatlog"
)

// This file settles what no message can say alone.

// nameEveryone names the speakers and targets that a message gives only an id, by what open messages call them.
func nameEveryone(entries []*entry) {
	called, spoken := map[string]map[string]int{}, map[string]bool{}
	note := func(id, name string, weight int) {
		if id != "" && name != "" {
			if called[id] == nil {
				called[id] = map[string]int{}
			}
			called[id][name] += weight
		}
	}
	for _, e := range entries {
		if e.Secret {
			continue
		}
		spoken[e.Speaker] = true
		// The name that a character speaks under outweighs any that cards give it.
		note(e.actor, e.Speaker, len(entries))
		note(e.token, e.Speaker, len(entries))
		for id, name := range e.names {
			note(id, name, 1)
		}
	}
	names := map[string]string{}
	for id, counts := range called {
		names[id] = chatlog.Commonest(counts)
	}
	for _, e := range entries {
		if name := cmp.Or(names[e.token], names[e.actor]); e.Speaker == "" && name != "" {
			e.Speaker, e.Inferred = name, true
		}
		for _, a := range e.aims {
			if a.unseen && !spoken[a.Name] {
				a.Name = ""
			}
			if a.Name = cmp.Or(names[a.id], a.Name); a.Name != "" {
				a.act.Targets = append(a.act.Targets, a.ActTarget)
			} else if len(e.aims) == 1 {
				a.act.Result = a.Result
			}
		}
	}
}

// markGMs knows a GM's account by the rolls that others whisper to it. A module may whisper a few to a player.
func markGMs(entries []*entry) {
	whispered := map[string]int{}
	for _, e := range entries {
		for _, value := range e.gms {
			if account, _ := value.(string); account != e.Player && account != "" {
				whispered[account]++
			}
		}
	}
	most := whispered[chatlog.Commonest(whispered)]
	for _, e := range entries {
		e.ByGM = whispered[e.Player]*2 > most
	}
}

// markModules finds the notices that look like prose: those that scripts repeat, and those under a name that is nobody's.
func markModules(entries []*entry) {
	const often = 3
	repeats, accounts, isPerson := map[string]int{}, map[string]map[string]bool{}, map[string]bool{}
	for _, e := range entries {
		if e.scripted && e.Kind != chatlog.Card {
			repeats[patternOf(e)]++
		}
	}
	for _, e := range entries {
		if e.scripted && e.Kind != chatlog.Card && repeats[patternOf(e)] >= often {
			e.Kind = chatlog.Card
		}
		if accounts[e.Speaker] == nil {
			accounts[e.Speaker] = map[string]bool{}
		}
		accounts[e.Speaker][e.Player] = true
		isPerson[e.Speaker] = isPerson[e.Speaker] || e.actor != "" || e.token != "" || len(e.Rolls) > 0 ||
			e.Kind != chatlog.Card && e.Kind != chatlog.TableTalk || e.Kind == chatlog.TableTalk && strings.IndexFunc(e.Speaker, unicode.IsLetter) == 0
	}
	for _, e := range entries {
		if e.Speaker != "" && (!isPerson[e.Speaker] || e.AsSelf && len(e.Rolls) == 0 && e.Kind == chatlog.Card && len(accounts[e.Speaker]) > 1) {
			e.Kind = chatlog.Notice
		}
	}
}

// patternOf is a message's words without those that a script would fill in: its speaker and its numbers.
func patternOf(e *entry) string {
	const telling = 24
	pattern := []rune(strings.Map(func(r rune) rune {
		if unicode.IsDigit(r) {
			return -1
		}
		return r
	}, strings.TrimPrefix(e.Text, e.Speaker)))
	return string(pattern[:min(len(pattern), telling)])
}

// hideTongues makes secret what the Polyglot module showed scrambled to anyone who lacked the language.
func hideTongues(log *chatlog.Log, entries []*entry) {
	spoken := map[string]int{}
	tongue := func(e *entry) string {
		if e.language == "common" || e.language == "taldane" {
			return ""
		}
		return e.language
	}
	for _, e := range entries {
		if e.Kind == chatlog.Speech && !e.Secret {
			spoken[tongue(e)]++
		}
	}
	usual, hidden := chatlog.Commonest(spoken), 0
	for _, e := range entries {
		if e.language != "" && tongue(e) != usual && !e.Secret {
			e.Secret, hidden = true, hidden+1
		}
	}
	if hidden > 0 {
		log.Warn(fmt.Sprintf("Lines spoken in another language than the log's commonest, which the Polyglot module scrambled for some players, are secret: %d. The GM can reveal each.", hidden))
	}
}

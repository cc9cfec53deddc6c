package verify_test

import (
	"bytes"
	"fmt"
	"slices"
	"testing"

	"github.com/skald-journal/skald/engine"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/dice/draw"
)

// stuckChance commits to one secret over and over.
type stuckChance struct {
	engine.Chance
	commitment events.Commitment
}

func (c stuckChance) Commit(number uint64) events.Commitment {
	c.commitment.Number = number
	return c.commitment
}

func grade(e *events.Event, as events.Grade) {
	roll := e.Roll()
	roll.Grade = as
	for i := range roll.Dice {
		roll.Dice[i].Grade = as
	}
}

// appended returns the host with one more event, which no rule decided.
func (h *host) appended(data any, command *events.Command) (*host, *events.Event) {
	forger := h.rewritten(slices.Clone)
	e := &events.Event{Data: data, At: h.State().At, Seat: h.seat("Ann").ID, Command: command}
	must(0, forger.Record(e))
	return forger, e
}

// Each lie is signed with the host's real key, and is caught with no kept checkpoint.
func TestDishonestHost(t *testing.T) {
	honest := playEvening(t)
	token := &events.TokenTaken{Hero: honest.State().FindCharacter("Hesk").ID, Offer: honest.State().Scene.ID}
	takeToken := []byte(`{"type":"token.take","hero":"Hesk"}`)
	edit := func(e *events.Event, change func(*events.Event)) func() (*host, *events.Event) {
		return func() (*host, *events.Event) { return honest.edited(e.Seq, change), e }
	}
	for _, lie := range []struct {
		name, code, words string
		inProof           bool
		tell              func() (*host, *events.Event)
	}{
		{"changed face", "wrong_face", "but the secret and nonces give", true, edit(honest.free, func(e *events.Event) {
			die := &e.Roll().Dice[0]
			die.Face = die.Face%20 + 1
		})},
		{"changed total", "wrong_outcome", "total is 99", true, edit(honest.free, func(e *events.Event) { e.Data.(*events.DiceRolled).Total = new(99.0) })},
		{"changed stakes", "wrong_outcome", `stakes is "fall"`, false, edit(honest.declared, func(e *events.Event) { e.Data.(*events.ConflictDeclared).Stakes = "fall" })},
		{"wrong degrees", "wrong_outcome", "degrees", true, edit(honest.conflict, func(e *events.Event) { e.Throw().Outcome.Degrees++ })},
		{"flattering odds", "wrong_outcome", "odds.win", false, edit(honest.conflict, func(e *events.Event) { e.Throw().Odds.Win -= 0.001 })},
		{"dropped event", "bad_commitment", "a roll is missing or out of order", false, func() (*host, *events.Event) {
			return honest.rewritten(func(all []*events.Event) []*events.Event {
				return slices.Delete(all, int(honest.free.Seq-1), int(honest.free.Seq))
			}), honest.free
		}},
		{"reordered events", "bad_commitment", "a roll is missing or out of order", false, func() (*host, *events.Event) {
			return honest.rewritten(func(all []*events.Event) []*events.Event {
				slices.Reverse(all[honest.free.Seq-1 : honest.second.Seq])
				return all
			}), honest.free
		}},
		{"open roll sealed", "bad_commitment", "a roll is missing", false, func() (*host, *events.Event) {
			return honest.edited(honest.free.Seq, func(e *events.Event) { *e = *e.Sealed() }), honest.second
		}},
		{"reused secret", "reused_secret", "may serve only once", false, func() (*host, *events.Event) {
			forger := honest.before(honest.free)
			forger.Chance = stuckChance{forger.Chance, forger.seat("Ann").Open}
			first := forger.send("Ann", `{"type":"roll","dice":"1d20","nonce":"eel"}`)
			forger.send("Ann", `{"type":"roll","dice":"1d20","nonce":"crab"}`)
			return forger, first
		}},
		{"secret picked after the nonce", "bad_commitment", "not the one that the host committed to", true, edit(honest.second, func(e *events.Event) {
			roll := e.Roll()
			roll.Draw.Secret = fmt.Sprintf("%064x", 7)
			roll.Dice[0].Face = draw.NewStream(honest.State().Origin, roll.Draw).Face(20)
		})},
		{"swapped nonce", "wrong_nonce", "nonce", true, func() (*host, *events.Event) {
			forger := honest.before(honest.free)
			rolled := forger.send("Ann", `{"type":"roll","dice":"1d20+2","nonce":"one the host liked"}`)
			return forger.edited(rolled.Seq, func(e *events.Event) { e.Command.Input = honest.free.Command.Input }), rolled
		}},
		{"GM's last nonce graded witnessed", "wrong_grade", "not a player's seat", true, edit(honest.gms, func(e *events.Event) {
			grade(e, events.GradeWitnessed)
			e.Roll().Draw.Witness = e.Seat
		})},
		{"GM's nonce under a player's name", "wrong_nonce", "nonce", true, edit(honest.gms, func(e *events.Event) {
			grade(e, events.GradeWitnessed)
			e.Roll().Draw.Witness, e.Roll().Draw.Nonces[0].Seat = honest.free.Seat, honest.free.Seat
		})},
		{"witnessed with no witness", "wrong_grade", "does not bear out", true, edit(honest.gms, func(e *events.Event) { grade(e, events.GradeWitnessed) })},
		{"unearned token", "against_rules", "token.taken", false, func() (*host, *events.Event) {
			return honest.appended(token, &events.Command{Input: takeToken, Rules: engine.RulesVersion})
		}},
		{"unearned token passed off as imported", "against_rules", "no command stands behind", false, func() (*host, *events.Event) {
			return honest.appended(token, nil)
		}},
		{"unearned token under rules that never were", "malformed", "no version 0", false, func() (*host, *events.Event) {
			return honest.appended(token, &events.Command{Input: takeToken})
		}},
		{"unearned token under rules yet to come", "newer_rules", "newer Skald", false, func() (*host, *events.Event) {
			return honest.appended(token, &events.Command{Input: takeToken, Rules: engine.RulesVersion + 1})
		}},
		{"unearned token behind a sealed event", "wrongly_sealed", "token.taken", false, func() (*host, *events.Event) {
			forger, taken := honest.rewritten(slices.Clone), &events.Event{Data: token}
			must(0, forger.Record(taken, &events.Event{Data: &events.Narrated{}, Audience: events.Secret("")}))
			return forger, taken
		}},
		{"revealed roll kept sealed", "wrongly_sealed", "it was revealed", false, func() (*host, *events.Event) {
			forger := honest.rewritten(slices.Clone)
			forger.send("GM", fmt.Sprintf(`{"type":"reveal","seq":%d}`, honest.secret.Seq))
			return forger.edited(honest.secret.Seq, func(e *events.Event) { *e = *e.Sealed() }), honest.secret
		}},
	} {
		t.Run(lie.name, func(t *testing.T) {
			forger, bad := lie.tell()
			report := verify(forger.archive("Ann"), nil)
			if wantFault(t, report, lie.code, bad.Seq, lie.words); !report.Signed {
				t.Error("the report does not say that the host signed this")
			}
			if lie.inProof {
				wantFault(t, verify(forger.proof("Ann", bad.ID, 0), nil), lie.code, bad.Seq, "")
			}
		})
	}
}

// A host that plays the game again leaves a history with no flaw in it. Only what a player kept can tell.
func TestForkedHistory(t *testing.T) {
	honest := playEvening(t)
	keptCheckpoint, keptArchive := []byte(honest.checkpoint()), honest.archive("Ann")
	forger := honest.before(honest.aside)
	forger.send("Ann", `{"type":"narrate","text":"The tide stays out."}`)
	wantFault(t, verify(forger.archive("Ann"), keptCheckpoint), "forked", honest.aside.Seq+1, "dropped events")

	var roll *events.Event
	for forger.State().Seq <= honest.State().Seq {
		roll = forger.send("Ann", `{"type":"roll","dice":"1d20","nonce":"eel"}`)
	}
	alone := wantOK(t, verify(forger.archive("Ann"), nil))
	if gap(alone, "no_kept_checkpoint") == nil || !bytes.Contains([]byte(alone.Plain()), []byte(alone.Keys[0])) {
		t.Errorf("with no kept checkpoint it must give the fingerprint, and own up:\n%s", alone.Plain())
	}
	wantFault(t, verify(forger.archive("Ann"), keptCheckpoint), "forked", 0, "two different accounts")
	wantFault(t, verify(forger.archive("Ann"), keptArchive), "forked", honest.aside.Seq, "two different accounts")
	wantFault(t, verify(forger.proof("Ann", roll.ID, honest.State().Seq), keptCheckpoint), "forked", 0, "two different accounts")
	wantFault(t, verify(forger.proof("Ann", roll.ID, 0), []byte(honest.before(honest.conflict).checkpoint())), "not_comparable", 0, "?kept=")
}

func TestHistoryMadeAnewUnderAnotherKey(t *testing.T) {
	honest := playEvening(t)
	other := newHost(t, 2).signer
	forger := honest.edited(1, func(e *events.Event) { e.Data.(*events.CampaignCreated).Key = other.Key() })
	forger.signer = other
	wantFault(t, verify(forger.archive("Ann"), []byte(honest.checkpoint())), "forked", 0, "another key")
}

// These need no key: they are edits to a signed file.
func TestEditedLines(t *testing.T) {
	honest := playEvening(t)
	lines, at := bytes.SplitAfter(honest.archive("Ann"), []byte("\n")), int(honest.aside.Seq)
	wantFault(t, verify(bytes.Join(slices.Delete(slices.Clone(lines), at, at+1), nil), nil), "out_of_order", honest.aside.Seq, "missing")
	last := int(honest.secret.Seq)
	wantFault(t, verify(bytes.Join(slices.Delete(slices.Clone(lines), last, last+1), nil), nil), "altered", honest.secret.Seq, "come before it")
	wantFault(t, verify(bytes.Join(lines[:last+1], nil), nil), "malformed", 0, "cut short")
	resalted := bytes.Replace(honest.archive("Ann"), []byte(honest.aside.Salt), []byte("other"), 1)
	wantFault(t, verify(resalted, nil), "altered", 0, "signed root")
	wantFault(t, verify(resalted, honest.archive("Ann")), "altered", honest.aside.Seq, "signed root")
	slices.Reverse(lines[at : at+2])
	wantFault(t, verify(bytes.Join(lines, nil), nil), "out_of_order", honest.aside.Seq, "out of order")
}

func TestOddsMayDifferInTheirLastDigits(t *testing.T) {
	honest := playEvening(t)
	wantOK(t, verify(honest.edited(honest.conflict.Seq, func(e *events.Event) { e.Throw().Odds.Win += 1e-15 }).archive("Ann"), nil))
}

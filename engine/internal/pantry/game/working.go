package game

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/text/prose"
)

// A record is what a command has to journal, besides its dice and the sheets.
type record struct {
	steps []events.Step
	// cited are the rules that had a say, with the settings that they had then.
	cited []events.HouseRule
	// told are the events that follow the dice, and hidden those that come last of all.
	told   []any
	hidden []hiddenEvent
	stakes string
	// veiled is set if the dice and input are the GM's secret, though the command is not.
	veiled bool
	// exposed is a creature whose health must be journalled even if it has not changed.
	exposed *Creature
}

type hiddenEvent struct {
	audience events.Audience
	payload  any
}

// Recording reports whether words are wanted. They are not in a rehearsal, where speed is.
func (g *Game) Recording() bool { return g.decision != nil }

// Words is fmt.Sprintf, when words are wanted.
func (g *Game) Words(format string, args ...any) string {
	if !g.Recording() {
		return ""
	}
	return fmt.Sprintf(format, args...)
}

// Say adds a step to the working, in the words of the rule that is running. The step takes the dice rolled since the last.
func (g *Game) Say(c *Creature, format string, args ...any) {
	if !g.Recording() {
		return
	}
	g.Cite(g.rule)
	step := events.Step{For: "note", Rule: g.rule, Text: g.unsigned(fmt.Sprintf(format, args...)), Dice: len(g.dice.fallen) - g.dice.told}
	if step.Dice > 0 {
		step.For = g.dice.fallen[g.dice.told].Why
	}
	if c != nil {
		step.Character = c.ID
	}
	g.record.steps, g.dice.told = append(g.record.steps, step), len(g.dice.fallen)
}

// unsigned takes the running rule's name off the terms of a sum, where the whole step bears it.
func (g *Game) unsigned(text string) string {
	if g.rule == "" {
		return text
	}
	return strings.ReplaceAll(text, g.signature(), "")
}

// Judged gives the last step its odds and its outcome.
func (g *Game) Judged(odds events.Likelihood, success bool) {
	if g.Recording() {
		step := &g.record.steps[len(g.record.steps)-1]
		step.Odds, step.Success = new(odds), new(success)
	}
}

func (g *Game) remark(text string) {
	g.record.steps = append(g.record.steps, events.Step{For: "typed", Text: text})
}

// Cite records that a rule in force had a say, with its settings.
func (g *Game) Cite(id string) {
	if !g.Recording() || slices.ContainsFunc(g.record.cited, func(cited events.HouseRule) bool { return cited.ID == id }) {
		return
	}
	if held := g.Book.find(id); held != nil {
		g.record.cited = append(g.record.cited, events.HouseRule{ID: id, Settings: held.settings})
	}
}

// Announce journals an event ahead of the dice, and returns its id.
func (g *Game) Announce(payload any) string {
	if !g.Recording() || g.secret {
		return ""
	}
	return g.decision.Emit(payload).ID
}

// Tell journals an event after the dice.
func (g *Game) Tell(payload any) {
	if g.Recording() {
		g.Cite(g.rule)
		g.record.told = append(g.record.told, payload)
	}
}

// TellOnly journals an event last, for an audience.
func (g *Game) TellOnly(audience events.Audience, payload any) {
	if g.Recording() {
		g.decision.SecretInput = g.decision.SecretInput || len(audience) > 0
		g.record.hidden = append(g.record.hidden, hiddenEvent{audience, payload})
	}
}

// Happen tells of something in the past tense, after the character's name if there is one.
// The caller may fill in the rest of the event.
func (g *Game) Happen(kind string, c *Creature, format string, args ...any) *events.Happened {
	happened := &events.Happened{Kind: kind, Rule: g.rule, Text: g.Words(format, args...)}
	if c != nil {
		happened.Character = c.ID
	}
	g.Tell(happened)
	return happened
}

// Log is Happen for what a story has no use for.
func (g *Game) Log(kind string, c *Creature, format string, args ...any) *events.Happened {
	happened := g.Happen(kind, c, format, args...)
	happened.Bookkeeping = true
	return happened
}

// Stake states what a roll will decide, and its odds, ahead of the die.
func (g *Game) Stake(stakes events.StakesSet) {
	if !g.Recording() {
		return
	}
	stakes.Rule, stakes.Needs = g.rule, g.unsigned(stakes.Needs)
	g.Announce(&stakes)
	g.record.stakes = cmp.Or(g.record.stakes, stakes.Stakes)
	g.Say(g.Creature(stakes.Character), "At stake: “%s”%s. It needs %s: %d in %d.",
		stakes.Stakes, prose.When(stakes.Risk != "", "; on a failure, “"+stakes.Risk+"”"), stakes.Needs, stakes.Odds.Ways, stakes.Odds.OutOf)
	g.record.steps[len(g.record.steps)-1].For = events.ForStakes
}

// Hide makes the command wholly secret, if asked: one event holds its dice and working, and it changes nothing.
func (g *Game) Hide(secret bool) { g.secret = secret }

// Hidden reports whether the command is wholly secret.
func (g *Game) Hidden() bool { return g.secret }

// Veil keeps the command's dice and input for the GM, if they concern a creature whose hit points are secret.
func (g *Game) Veil(c *Creature) {
	if c.useHealth(); c.Veiled {
		g.record.veiled, g.record.exposed = true, c
	}
}

// A Sum is a modifier with its working.
type Sum struct {
	Total int
	// Words read as " + 1 strength - 2 weary".
	Words string
}

// Add adds a term, unless it is zero, and names the rule that it comes from.
func (s *Sum) Add(g *Game, amount int, why string) {
	if s.Total += amount; amount != 0 && g.Recording() {
		g.Cite(g.rule)
		s.Words += fmt.Sprintf(" %s %d %s%s", Either(amount < 0, "-", "+"), max(amount, -amount), why, g.signature())
	}
}

// AddScaled adds help that was counted in points of a d20, as so much on another die.
func (s *Sum) AddScaled(g *Game, amount int, help Sum) {
	s.Add(g, amount, g.Words("(worth%s on a d20)", help.Words))
}

// Either picks by a condition.
func Either[T any](condition bool, yes, no T) T {
	if condition {
		return yes
	}
	return no
}

// Faces lists numbers.
func Faces(faces []int) string {
	listed := make([]string, len(faces))
	for i, face := range faces {
		listed[i] = strconv.Itoa(face)
	}
	return strings.Join(listed, ", ")
}

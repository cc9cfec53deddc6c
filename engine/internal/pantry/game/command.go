package game

import (
	"cmp"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/internal/text/prose"
	"github.com/skald-journal/skald/projections"
)

// Input is embedded in every Pantry command.
type Input struct {
	decide.Entropy `form:"-"`
	Faces          map[string][]int `json:"faces,omitempty" form:"-" doc:"Physical dice, by what they are for: {\"attack\":[15],\"damage\":[4]}. Skald draws whatever is not typed in."`
	Cards          []string         `json:"cards,omitempty" form:"-" doc:"Physical cards, by name, in the order drawn."`

	decide func(*decide.Decision) error
}

// Common returns the input itself, for the commands that embed it.
func (i *Input) Common() *Input { return i }

// Decide implements decide.Command.
func (i *Input) Decide(d *decide.Decision) error { return i.decide(d) }

// A Command is a pointer to a struct that embeds Input. Besides the tags of
// decide.Command, a field may have `rule:"id"` if only that rule allows it,
// `format:"dice"` if it is a Formula, and the tags that Form reads.
type Command interface {
	decide.Command
	Common() *Input
	// Play changes the game. It may refuse only before its first die.
	Play(g *Game) error
}

// A Moment says when a command may be sent.
type Moment int

// The moments. While a prompt waits, only AtAnyTime commands may be sent.
const (
	Unprompted Moment = iota
	BetweenFights
	InAFight
	AtAnyTime
)

// A Spec describes a command, and the move that sends it.
type Spec struct {
	Type, Label, Summary string
	Access               decide.Access
	When                 Moment
	// Group heads its move. With none, there is a move on the sheet of each character, who is its "character".
	Group string
	// Rolls names the dice that its move asks for, and RareRolls those that it folds away even at a table of real dice.
	Rolls, RareRolls []string
	// Rule is the house rule that adds it, or empty for the base game.
	Rule string
	New  func() Command
}

// Define completes the Spec of command type T.
func Define[T any, P interface {
	*T
	Command
}](spec Spec) Spec {
	spec.New = func() Command { return P(new(T)) }
	return spec
}

// ForEngine returns the spec as the engine knows it.
func (s Spec) ForEngine() decide.Spec {
	summary := s.Summary + prose.When(s.Rule != "", " Needs the rule "+s.Rule+".")
	return decide.Spec{Type: s.Type, Summary: summary, Access: s.Access, New: func() decide.Command {
		command := s.New()
		command.Common().decide = func(d *decide.Decision) error {
			return Run(d, command.Common(), func(g *Game) error {
				if err := cmp.Or(g.Allows(s), vetFields(g, reflect.ValueOf(command), "")); err != nil {
					return err
				}
				defer g.Under(s.Rule)()
				return command.Play(g)
			})
		}
		return command
	}}
}

// Allows refuses a command whose rule is not in force, or whose moment is not now.
func (g *Game) Allows(s Spec) error {
	switch err := g.Need(s.Rule, s.Type); {
	case err != nil:
		return err
	case s.When != AtAnyTime && g.Prompt != nil:
		return Waiting(g.State)
	case s.When == BetweenFights && g.Fight != nil:
		err := problem.Refuse("fight_open", "[[%s|That]] must wait until the fight is over.[[ The GM can end it with fight.end.]]", s.Type)
		return Either(g.IsGM(), OfferToEnd(err), err)
	case s.When == InAFight && g.Fight == nil:
		return problem.Refuse("no_fight", "There is no fight.[[ The GM starts one with fight.start.]]")
	}
	return nil
}

// OfferToEnd adds a way past a refusal that the open fight causes.
func OfferToEnd(err error) error {
	return problem.Offer(err, "End the fight first", map[string]any{"type": "fight.end"})
}

// Waiting is the refusal of anything else while a prompt waits.
func Waiting(state *projections.State) error {
	prompt := state.Pantry.Action.Prompt
	return problem.Refuse("choice_waiting", "Play waits for %s to choose[[, with choice.make]]: %s [[(Rule: %s.)|(House rule: %s.)]]",
		state.Name(prompt.Character), prompt.Question, prompt.Rule, RuleName(prompt.Rule))
}

// vetFields checks the tags that are the Pantry's own. With no game, it leaves out those that ask for a rule.
func vetFields(g *Game, value reflect.Value, path string) error {
	switch value.Kind() {
	case reflect.Pointer:
		return vetFields(g, value.Elem(), path)
	case reflect.Slice:
		if value.Type().Elem().Kind() != reflect.Struct {
			return nil
		}
		for i := range value.Len() {
			if err := vetFields(g, value.Index(i), path); err != nil {
				return err
			}
		}
	case reflect.Struct:
		for field, held := range value.Fields() {
			if held.IsZero() {
				continue
			}
			name := strings.Trim(path+"."+jsonName(field), ".")
			err := vetFields(g, held, name)
			if field.Tag.Get("format") == "dice" {
				err = VetFormula(name, held.String())
			}
			if rule := field.Tag.Get("rule"); g != nil && rule != "" {
				err = cmp.Or(err, g.Need(rule, strconv.Quote(name)))
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

func jsonName(field reflect.StructField) string {
	name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
	return name
}

// Ask stops play until the character's player picks an answer, which goes to the running rule's Answer.
// Answers are pairs of value and label. The first is the one that the simple tactic picks.
func (g *Game) Ask(c *Creature, question string, answers ...string) {
	g.Prompt = &events.Prompt{Character: c.ID, Rule: g.rule, Question: question}
	if g.Recording() && g.Since(RulesWithFigures) {
		g.Prompt.After = g.State.Seq
	}
	for pair := range slices.Chunk(answers, 2) {
		g.Prompt.Answers = append(g.Prompt.Answers, events.Answer{Value: pair[0], Label: pair[1]})
	}
	g.Tell(&events.ChoiceOffered{Prompt: *g.Prompt})
}

// Answer settles the prompt.
func (g *Game) Answer(answer events.Answer) {
	prompt := g.Prompt
	g.Prompt = nil
	for rule := range Each[Answerer](g) {
		if g.rule == prompt.Rule {
			c := g.Creature(prompt.Character)
			g.Log("choice", c, "chose: %s", answer.Label)
			rule.Answer(g, c, answer.Value)
		}
	}
}

package game

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/text/prose"
	"github.com/skald-journal/skald/projections"
)

// These say more of a command's move than its fields do.
type (
	// An Offerer's move is shown only when it says so. The character is nil for a move that is on no sheet.
	Offerer interface {
		Offered(g *Game, c *Creature) bool
	}
	// A Chooser lists the answers to its fields that are tagged `pick:"own-list"`.
	Chooser interface {
		Choices(g *Game, c *Creature) []decide.Option
	}
	// OnMonsters puts a move on monsters' sheets too, and OnTheDead on those of the dead.
	OnMonsters interface{ OnMonsters() }
	// An Urger's move may be one that the table waits for, so it is among the main moves even if it is kept on a sheet.
	Urger     interface{ Urgent(g *Game) bool }
	OnTheDead interface{ OnTheDead() }
	// A Concealer says who will see its move, or returns "" if everyone will, and whether that hides only part of it.
	Concealer interface {
		Seen(g *Game, c *Creature) (who string, partly bool)
	}
	// A Mover makes its own moves, given the one that its fields would make.
	Mover interface {
		Moves(g *Game, c *Creature, plain decide.Move) []decide.Move
	}
)

// The headings of moves.
const (
	GroupFight     = "Fight"
	GroupTasks     = "Tasks"
	GroupExploring = "Exploring"
	GroupHarm      = "Harm and healing"
	GroupRewards   = "Rewards"
)

// Moves returns the moves by which the seat can send a command now. Of those that
// are kept on sheets, it has only the ones that the table may be waiting for.
func (g *Game) Moves(s Spec) (moves []decide.Move) {
	if s.Group != "" {
		return g.offer(s, nil)
	}
	if _, urges := s.New().(Urger); urges {
		for _, c := range Those(g.Party(), g.Holds) {
			for _, move := range g.offer(s, c) {
				move.Label, move.Urgent = c.Name+": "+move.Label, move.Urgent && g.Plays(c)
				moves = append(moves, move)
			}
		}
	}
	return moves
}

// MovesOn returns the moves for a command that the seat finds on one character's sheet.
func (g *Game) MovesOn(s Spec, c *Creature) []decide.Move {
	_, monsters := s.New().(OnMonsters)
	_, dead := s.New().(OnTheDead)
	living := c.Fate == "" && g.Holds(c) && (monsters || !c.IsMonster())
	if s.Group == "" && (living || dead && c.Fate == projections.Dead) {
		return g.offer(s, c)
	}
	return nil
}

// Plays reports whether the table looks to the seat for a character. It looks to the GM for those that no player holds.
func (g *Game) Plays(c *Creature) bool {
	return (&decide.Decision{State: g.State, Seat: g.Seat}).Plays(g.State.Character(c.ID))
}

func (g *Game) offer(s Spec, c *Creature) []decide.Move {
	command := s.New()
	if g.Allows(s) != nil || s.Access == decide.GMOnly && !g.IsGM() {
		return nil
	}
	if offerer, picky := command.(Offerer); picky && !offerer.Offered(g, c) {
		return nil
	}
	move, possible := g.move(s, c)
	if urger, urges := command.(Urger); urges {
		move.Urgent = urger.Urgent(g)
	}
	if concealer, conceals := command.(Concealer); conceals {
		move.Seen, move.Partly = concealer.Seen(g, c)
	}
	if mover, own := command.(Mover); own && possible {
		return mover.Moves(g, c, move)
	}
	return Either(possible, []decide.Move{move}, nil)
}

// move makes a command's form from its fields, for a character or for none. It reads these tags:
// `label:"…"`; `pick:"…"` for a list that Options knows; `form:"-"` to leave a field out, `form:"more"`
// to fold it away and `form:"gm"` for the GM alone. It is not possible if a needed field has no answer.
func (g *Game) move(s Spec, c *Creature) (move decide.Move, possible bool) {
	move = decide.Move{Label: s.Label, Group: s.Group, Hint: s.Summary, Command: map[string]any{"type": s.Type}}
	if c != nil {
		move.Group = c.Name
	}
	command := s.New()
	for _, field := range g.formFields(reflect.TypeOf(command).Elem(), "", command, c) {
		switch {
		case c != nil && field.Name == "character":
			move.Command["character"] = c.ID
		case len(field.Options) > 0 || field.Kind != decide.Choice && field.Kind != decide.Choices:
			move.Fields = append(move.Fields, field)
		case field.Required:
			return move, false
		}
	}
	move.Fields = append(move.Fields, g.FaceFields(s.Rolls, slices.Concat(s.RareRolls, Either(s.When == InAFight, g.FightRolls(), nil)))...)
	return move, true
}

func (g *Game) formFields(t reflect.Type, prefix string, command Command, c *Creature) []decide.Field {
	var fields []decide.Field
	for field := range t.Fields() {
		form, rule, name := field.Tag.Get("form"), field.Tag.Get("rule"), jsonName(field)
		if form == "-" || form == "gm" && !g.IsGM() || rule != "" && !g.Book.Has(rule) || name == "" && !field.Anonymous {
			continue
		}
		held := field.Type
		if held.Kind() == reflect.Pointer {
			held = held.Elem()
		}
		optional := strings.Contains(field.Tag.Get("json"), ",")
		if held == reflect.TypeFor[decide.Persona]() {
			fields = append(append(fields, decide.Line.Ask("name", "Name").Needed()), decide.PersonaFields()...)
			continue
		}
		if held.Kind() == reflect.Struct {
			for _, inner := range g.formFields(held, prefix+prose.When(name != "", name+"."), command, c) {
				inner.More = inner.More || form == "more" || held == reflect.TypeFor[events.Edge]() && inner.Name == "bonus"
				if optional {
					inner.Required, inner.Label = false, prose.Capitalise(name)+": "+strings.ToLower(inner.Label)
				}
				fields = append(fields, inner)
			}
			continue
		}
		asked := decide.Field{
			Name: prefix + name, Label: cmp.Or(field.Tag.Get("label"), prose.Capitalise(strings.ReplaceAll(name, "_", " "))),
			Required: !optional && held.Kind() != reflect.Bool, More: form != "", Hint: field.Tag.Get("doc"),
		}
		pick, enum := field.Tag.Get("pick"), field.Tag.Get("enum")
		switch chooser, own := command.(Chooser); {
		case own && pick == "own-list":
			asked.Options = chooser.Choices(g, c)
		case pick != "":
			asked.Options = g.Options(pick, c)
		case enum != "":
			for value := range strings.SplitSeq(enum, ",") {
				asked.Options = append(asked.Options, decide.Option{Value: value, Label: Spaced(value)})
			}
		}
		if asked.Kind = fieldKind(held, field.Tag, pick+enum != "" && !strings.HasPrefix(pick, "any-")); asked.Kind != "" {
			fields = append(fields, asked)
		}
	}
	return fields
}

func fieldKind(t reflect.Type, tag reflect.StructTag, listed bool) decide.FieldKind {
	switch t.Kind() {
	case reflect.Bool:
		return decide.Flag
	case reflect.Int:
		return decide.Number
	case reflect.String:
		return Either(listed, decide.Choice, Either(tag.Get("max") == "", decide.Text, decide.Line))
	case reflect.Slice:
		if t.Elem().Kind() == reflect.String {
			return Either(listed, decide.Choices, decide.Lines)
		}
	}
	return ""
}

// Options lists the answers that a pick tag names. Those that begin with "any-" are only suggestions.
func (g *Game) Options(pick string, c *Creature) []decide.Option {
	living := func(kinds ...string) []*Creature {
		return g.Everyone(func(other *projections.Character) bool { return slices.Contains(kinds, other.Kind) })
	}
	everyone := func() []*Creature { return living(events.KindAdventurer, events.KindHireling, events.KindMonster) }
	var listed []string
	switch pick {
	case "own":
		return Pick(Those(everyone(), g.Holds))
	case "anyone":
		return Pick(everyone())
	case "party":
		return Pick(g.Party())
	case "adventurers":
		return Pick(living(events.KindAdventurer))
	case "monsters":
		return Pick(living(events.KindMonster))
	case "fighters":
		return Pick(Those(g.fighters, (*Creature).InReach))
	case "ability":
		for _, member := range Either(c == nil, g.Party(), []*Creature{c}) {
			listed = Either(len(member.Abilities) > len(listed), member.Listed(), listed)
		}
	case "skill":
		for rule := range Each[SkillReader](g) {
			for _, member := range Those(g.Party(), g.Holds) {
				listed = append(listed, slices.DeleteFunc(slices.Clone(rule.Skills(member)), func(skill string) bool { return !rule.Reads(member, skill) })...)
			}
		}
		slices.Sort(listed)
		listed = slices.Compact(listed)
	case "any-gear":
		for _, item := range PriceList {
			listed = append(listed, item.Name)
		}
	default:
		return c.belongings(pick)
	}
	return Plain(listed...)
}

// belongings lists a character's items, weapons, spells or conditions.
func (c *Creature) belongings(pick string) (options []decide.Option) {
	if c == nil {
		return nil
	}
	for _, item := range c.Gear {
		if pick == "item" || pick == item.Kind {
			options = append(options, decide.Option{Value: item.Name, Label: ItemWords(item)})
		}
	}
	for _, spell := range c.Spells {
		if pick == "spell" {
			options = append(options, decide.Option{Value: spell.Name, Label: fmt.Sprintf("%s (%d left)", spell.Name, max(spell.Uses-spell.Used, 0))})
		}
	}
	for _, condition := range c.Conditions {
		if pick == "condition" {
			options = append(options, Plain(condition.Name)...)
		}
	}
	return options
}

// Pick offers characters.
func Pick(creatures []*Creature) (options []decide.Option) {
	for _, c := range creatures {
		options = append(options, decide.Option{Value: c.ID, Label: c.Name})
	}
	return options
}

// Plain offers words as they are.
func Plain(values ...string) (options []decide.Option) {
	for _, value := range values {
		options = append(options, decide.Option{Value: value, Label: value})
	}
	return options
}

package thews

import (
	"cmp"
	"slices"

	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/internal/text/names"
	"github.com/skald-journal/skald/projections"
)

// A purchase is one thing that a degree can buy.
type purchase struct {
	// on names it in a command, and words to a person.
	on, words string
	// in lists the kinds of conflict that offer it, and freeIn names the kind whose free pick it can be.
	in     []string
	freeIn string
	// needs and takes list the command's fields that it must have, and may.
	needs, takes []string
	buy          func(*spend, *decide.Decision, events.Cause) error
}

var (
	opposedKinds = []string{events.Competing, events.Fighting}
	purchases    = []purchase{
		{on: "fact", words: "a fact", in: []string{events.Dangerous, events.Competing, events.Fighting}, needs: []string{"text"}, buy: (*spend).fact},
		{on: "lore", words: "lore", in: []string{events.Lore}, freeIn: events.Lore, needs: []string{"text", "source"}, buy: (*spend).lore},
		{on: "bonus", words: "a bonus", in: []string{events.Dangerous, events.Competing, events.Fighting, events.Lore}, needs: []string{"for"}, takes: []string{"target"}, buy: (*spend).bonus},
		{on: "take_out", words: "taking someone out", in: opposedKinds, freeIn: events.Fighting, needs: []string{"target"}, takes: []string{"text", "kill"}, buy: (*spend).takeOut},
		{on: "injure", words: "an injury", in: opposedKinds, freeIn: events.Fighting, needs: []string{"target", "text"}, buy: (*spend).injure},
		{on: "block", words: "a block", in: []string{events.Fighting}, takes: []string{"text"}, buy: (*spend).block},
	}
)

type spend struct {
	On     string `json:"on" enum:"fact,lore,bonus,take_out,injure,block"`
	Text   string `json:"text,omitempty" doc:"The fact, the lore, the injury, or how it happens."`
	Source string `json:"source,omitempty" doc:"lore: how the hero came to know it."`
	For    string `json:"for,omitempty" doc:"bonus: the future action."`
	Target string `json:"target,omitempty" doc:"Who is taken out, injured, or given the bonus."`
	Kill   bool   `json:"kill,omitempty" doc:"take_out: the minor dies."`
	meant
}

func (c *spend) Decide(d *decide.Decision) error {
	conflict, err := c.within(d, decided)
	if err != nil {
		return err
	}
	spender := d.State.Character(conflict.Outcome.Spender)
	if spender == nil {
		spender = d.State.Character(conflict.Outcome.Leader)
		if err := d.Bend(problem.Refuse("nothing_to_spend", "No hero won this conflict, so there is nothing to spend."), spender.Name); err != nil {
			return err
		}
	}
	if !d.Holds(spender) {
		return problem.Forbidden.New("not_your_character", "%s leads, so the degrees are theirs to spend.", spender.Name)
	}
	p := purchaseOf(c.On)
	if err := cmp.Or(d.Bend(p.checkOffered(conflict.Kind), spender.Name), c.checkFields(d, p)); err != nil {
		return err
	}
	cause := events.Cause{Conflict: conflict.ID, By: spender.ID, Free: p.isFree(conflict)}
	if err := d.Bend(p.checkPaid(conflict, spender), spender.Name); err != nil {
		return err
	}
	return p.buy(c, d, cause)
}

func (p purchase) checkPaid(conflict *projections.Conflict, spender *projections.Character) error {
	switch {
	case p.isFree(conflict) || conflict.Degrees > 0:
		return nil
	case conflict.Free > 0:
		return problem.Refuse("nothing_to_spend", "%s has no degree left, and the free pick cannot be spent on %s.", spender.Name, p.words)
	}
	return problem.Refuse("nothing_to_spend", "%s has no degree left to spend.", spender.Name)
}

func purchaseOf(on string) purchase {
	return purchases[slices.IndexFunc(purchases, func(p purchase) bool { return p.on == on })]
}

func (p purchase) isFree(conflict *projections.Conflict) bool {
	return conflict.Free > 0 && p.freeIn == conflict.Kind
}

func (p purchase) checkOffered(kind string) error {
	if slices.Contains(p.in, kind) {
		return nil
	}
	var offered, inWords []string
	for _, other := range purchases {
		if slices.Contains(other.in, kind) {
			offered, inWords = append(offered, other.on), append(inWords, other.words)
		}
	}
	return problem.Refuse("wrong_spend", "A %s roll is spent on [[%s, not on %s|%s, not on %s]].", kind, names.List(offered, "or"), p.on, names.List(inWords, "or"), p.words)
}

func (c *spend) checkFields(d *decide.Decision, p purchase) error {
	for _, field := range []struct {
		name  string
		given bool
	}{{"text", c.Text != ""}, {"source", c.Source != ""}, {"for", c.For != ""}, {"target", c.Target != ""}, {"kill", c.Kill}} {
		needed := slices.Contains(p.needs, field.name)
		if needed && !field.given && (field.name != "source" || !d.AsPlayed) {
			return decide.Missing(field.name, "a spend on "+p.words+" must have it")
		}
		if field.given && !needed && !slices.Contains(p.takes, field.name) {
			return problem.In(field.name, problem.Refuse("field_unused", "A spend on [[%s has no %q. It takes %s|%s has no use for this]].",
				p.on, field.name, names.List(slices.Concat(p.needs, p.takes), "and"), p.words))
		}
	}
	return nil
}

func (c *spend) fact(d *decide.Decision, cause events.Cause) error {
	d.Emit(&events.FactStated{Text: c.Text, Cause: cause})
	return nil
}

func (c *spend) lore(d *decide.Decision, cause events.Cause) error {
	// Only play against the book gets lore from a roll with no subject.
	if d.State.Conflict().Subject == "" {
		return c.fact(d, cause)
	}
	d.Emit(&events.LoreRecalled{Text: c.Text, Source: c.Source, Subject: d.State.Conflict().Subject, Cause: cause})
	return nil
}

func (c *spend) bonus(d *decide.Decision, cause events.Cause) error {
	hero, err := asHero(d.Character(cmp.Or(c.Target, cause.By)))
	if err != nil {
		return err
	}
	gainBonus(d, hero, addedBonus{For: c.For, Amount: 1}, cause)
	return decide.InPlay(hero)
}

func gainBonus(d *decide.Decision, hero *projections.Character, added addedBonus, cause events.Cause) {
	stack, found := hero.FindBonus(added.For)
	if !found {
		stack = projections.Bonus{ID: d.NextID(), For: added.For}
	}
	d.Emit(&events.BonusGained{For: stack.For, Hero: hero.ID, Bonus: stack.ID, Amount: added.Amount, Cause: cause})
}

// victim returns the target, if it is on the other side and some of it still stands there.
func (c *spend) victim(d *decide.Decision, cause events.Cause) (*projections.Character, error) {
	target, err := d.Character(c.Target)
	if err != nil {
		return nil, err
	}
	return target, checkVictim(d.State, cause.By, target)
}

func checkVictim(state *projections.State, spender string, target *projections.Character) error {
	conflict := state.Conflict()
	hurt := 0
	for _, id := range conflict.Hurt {
		if id == target.ID {
			hurt++
		}
	}
	allHurt := func(f events.Force) bool { return f.Character == target.ID && hurt >= f.Count }
	switch side := conflict.Side(target.ID); {
	case side == "":
		return problem.Refuse("not_in_conflict", "%s is not in this conflict, and cannot be hurt by it.", target.Name)
	case side == conflict.Side(spender):
		return problem.Refuse("own_side", "%s is on the winning side.", target.Name)
	case state.Standing(target) == 0, target.Kind == events.KindMinor && slices.ContainsFunc(conflict.Forces(), allHurt):
		return problem.Refuse("taken_out", "There is no more of %s in this conflict to hurt.", target.Name)
	case isHero(target) && hurt > 0:
		return errInjuredOnce(target)
	}
	return nil
}

func errInjuredOnce(hero *projections.Character) error {
	return problem.Refuse("one_injury", "%s has already been injured in this conflict. A hero takes at most one.", hero.Name)
}

func (c *spend) takeOut(d *decide.Decision, cause events.Cause) error {
	target, err := c.victim(d, cause)
	if err != nil {
		return err
	}
	if target.Kind != events.KindMinor {
		tooTough := problem.Refuse("not_a_minor", "Only a minor is taken out by one spend. Injure %s instead: a fourth injury takes anyone out.", target.Name)
		if err := d.Bend(tooTough, target.Name); err != nil {
			return err
		}
	}
	d.Emit(&events.TakenOut{Text: c.Text, Character: target.ID, Killed: c.Kill, Cause: cause})
	return nil
}

func (c *spend) injure(d *decide.Decision, cause events.Cause) error {
	target, err := c.victim(d, cause)
	if err != nil {
		return err
	}
	if target.Kind == events.KindMinor {
		return problem.Refuse("is_a_minor", "%s is a minor, and takes no injuries. [[Spend on take_out|Take them out]] instead.", target.Name)
	}
	wound(d, target, c.Text, cause)
	return nil
}

// wound takes out a character who already holds all the injuries that a sheet can.
func wound(d *decide.Decision, c *projections.Character, text string, cause events.Cause) {
	if len(c.Injuries) >= maxInjuries {
		d.Emit(&events.TakenOut{Text: text, Character: c.ID, Overwhelmed: true, Cause: cause})
	} else {
		d.Emit(&events.InjuryTaken{Text: text, Character: c.ID, Cause: cause})
	}
}

func (c *spend) block(d *decide.Decision, cause events.Cause) error {
	if d.State.Conflict().Blocked {
		return problem.Refuse("already_blocked", "The other side is already blocked. One block stops them all.")
	}
	d.Emit(&events.IntentBlocked{Text: c.Text, Cause: cause})
	return nil
}

package game

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/internal/text/names"
	"github.com/skald-journal/skald/internal/text/prose"
)

// A Task is something attempted, with the creature that attempts it.
type Task struct {
	events.Task
	Actor *Creature
	// Help is what rules and circumstances add, in points of a d20.
	Help Sum
}

// A Trial is what a task must roll: at least Need of its dice from Low to High.
type Trial struct {
	Dice, Sides, Low, High, Need int
	// Working says how the range comes about.
	Working string
	// Pool is set if advantage adds a die to be counted, not one to choose from.
	Pool bool
	rule string
}

// OneDie returns the trial of a single die.
func OneDie(sides, low, high int, working string) Trial {
	return Trial{Dice: 1, Sides: sides, Low: max(low, 1), High: min(high, sides), Need: 1, Working: working}
}

// MaxPool is the most dice in a trial, which keeps its odds exact.
const MaxPool = 12

// Odds returns the chance of success.
func (t Trial) Odds() events.Likelihood { return Binomial(t.Dice, t.Sides, t.High-t.Low+1, t.Need) }

// Needs says what must be rolled.
func (t Trial) Needs() string {
	faces := fmt.Sprintf("%d to %d", t.Low, t.High)
	switch {
	case t.Low > t.High:
		faces = "a face that the die lacks"
	case t.Low == t.High:
		faces = strconv.Itoa(t.Low)
	}
	dice := fmt.Sprintf("a d%d", t.Sides)
	if t.Dice > 1 || t.Need > 1 {
		dice = fmt.Sprintf("at least %d of %dd%d", t.Need, t.Dice, t.Sides)
	}
	return faces + " on " + dice + prose.When(t.Working != "", " ("+t.Working+")")
}

// VetTask looks up and checks a task, whose character and rival are named by name or id.
func (g *Game) VetTask(task events.Task) (*Task, error) {
	c, err := g.Able(task.Character)
	if err != nil {
		return nil, err
	}
	if task.Character = c.ID; task.Against != "" {
		rival, err := g.Living(task.Against)
		if err != nil {
			return nil, err
		}
		task.Against = rival.ID
	}
	if g.secret && (task.Luck || task.Push || task.Spend > 0) {
		return nil, problem.Refuse("secret_spends", "A secret roll changes no sheet, so it cannot push, or spend luck or hit points.")
	}
	t := &Task{Task: task, Actor: c}
	return t, g.VetAttempt(t)
}

// VetAttempt is VetTask for one that is already looked up.
func (g *Game) VetAttempt(t *Task) error {
	if err := cmp.Or(g.VetAbility(t.Actor, t.Ability), g.vetSkill(t)); err != nil {
		return err
	}
	for rule := range Each[EdgeVetter](g) {
		if err := rule.VetEdge(g, t.Actor, t.Edge, ForTask); err != nil {
			return err
		}
	}
	for rule := range Each[TaskVetter](g) {
		if err := rule.VetTask(g, t); err != nil {
			return err
		}
	}
	return nil
}

func (g *Game) vetSkill(t *Task) error {
	if t.Skill == "" {
		return nil
	}
	var readers []string
	for _, reader := range joinedAt[SkillReader](g.Book) {
		if readers = append(readers, reader.id); reader.seam.Reads(t.Actor, t.Skill) {
			return nil
		}
	}
	if len(readers) == 0 {
		return problem.Refuse("rule_not_in_force", "No rule in force reads skills. The GM can adopt one, such as [[freeform-skills or fixed-chances|“Freeform skills”]].")
	}
	return problem.Refuse("no_such_skill", "“%.100s” means nothing for %s under [[%s|%s]].", t.Skill, t.Actor.Name, names.List(readers, "or"), RuleNames(readers, "or"))
}

// trial works out what a task must roll.
func (g *Game) trial(t Task) Trial {
	defer g.Under("")()
	g.addCircumstances(&t.Help, t.Actor, t.Bonus)
	for rule := range Each[TaskHelper](g) {
		rule.Help(g, &t)
	}
	trial := g.plainTrial(&t)
	tilt := Tilt(t.Edge)
	switch {
	case tilt == 0:
		return trial
	case trial.Pool:
		trial.Dice = min(max(trial.Dice+tilt, 1), MaxPool)
	default:
		trial.Dice, trial.Need = 2, 1+count(tilt < 0)
	}
	g.Cite("advantage")
	trial.Working += Either(tilt > 0, "; advantage", "; disadvantage")
	return trial
}

func (g *Game) plainTrial(t *Task) Trial {
	for rule := range Each[TaskSpecialist](g) {
		if trial, special := rule.Special(g, t); special {
			trial.rule = g.rule
			return trial
		}
	}
	for rule := range Each[TaskResolver](g) {
		trial := rule.Trial(g, t)
		trial.rule = g.rule
		return trial
	}
	var sum Sum
	sum.Add(g, t.Actor.Modifier(t.Ability), t.Ability)
	sum.Add(g, -t.Difficulty, "difficulty")
	sum.AddScaled(g, t.Help.Total/3, t.Help)
	return OneDie(6, 4-sum.Total, 6, "d6"+sum.Words+" must reach 4")
}

// StakeTask journals a task's stakes and odds.
func (g *Game) StakeTask(t *Task) Trial {
	trial := g.trial(*t)
	defer g.Under(trial.rule)()
	g.Stake(events.StakesSet{Stakes: t.Stakes, Risk: t.Risk, Character: t.Actor.ID, Needs: trial.Needs(), Odds: trial.Odds()})
	return trial
}

// Attempt states a vetted task's stakes and rolls it.
func (g *Game) Attempt(t *Task) bool {
	trial := g.StakeTask(t)
	spare := g.try(t, trial)
	for rule := range Each[Retrier](g) {
		if spare < 0 && rule.Retry(g, t) {
			spare = g.try(t, trial)
		}
	}
	success := spare >= 0
	g.Tell(&events.TaskResolved{
		Stakes: t.Stakes, Risk: t.Risk, Kind: events.TaskCheck, Character: t.Actor.ID, Success: success, Degree: Either(trial.Pool, max(spare, 0), 0),
	})
	for rule := range Each[TaskFollower](g) {
		rule.AfterTask(g, t, success)
	}
	return success
}

// try rolls a trial, and returns its successes beyond those needed.
func (g *Game) try(t *Task, trial Trial) int {
	defer g.Under(trial.rule)()
	faces, spare := g.Dice(ForTask, t.Actor, trial.Dice, trial.Sides), -trial.Need
	for _, face := range faces {
		spare += count(face >= trial.Low && face <= trial.High)
	}
	g.Say(t.Actor, "%s rolls %s: %s%s.", t.Actor.Name, Faces(faces), Either(spare >= 0, "a success", "a failure"),
		prose.When(trial.Pool && spare > 0, fmt.Sprintf(", with %d to spare", spare)))
	g.Judged(trial.Odds(), spare >= 0)
	return spare
}

// Save rolls a saving throw. The ability may be empty, and a bonus below zero makes it harder.
func (g *Game) Save(c *Creature, ability string, bonus int, against string) bool {
	var sum Sum
	done := g.Under("")
	sum.Add(g, c.Modifier(ability), ability)
	sum.Add(g, bonus, "for the circumstances")
	done()
	for rule := range Each[SaveHelper](g) {
		rule.HelpSave(g, c, &sum)
	}
	odds := D20Odds(c.Save-sum.Total, events.Edge{})
	if g.Recording() {
		g.Stake(events.StakesSet{Stakes: "save against " + against, Character: c.ID, Needs: fmt.Sprintf("%d on d20%s", c.Save, sum.Words), Odds: odds})
	}
	face := g.Die(ForSave, c, 20)
	saved := face+sum.Total >= c.Save
	g.Say(c, "%s rolls %d, for %d: %s.", c.Name, face, face+sum.Total, Either(saved, "saved", "not saved"))
	g.Judged(odds, saved)
	g.Tell(&events.TaskResolved{Stakes: against, Kind: events.TaskSave, Character: c.ID, Success: saved})
	if saved && !g.secret {
		for rule := range Each[SaveFollower](g) {
			rule.Saved(g, c, max(-bonus, 0))
		}
	}
	return saved
}

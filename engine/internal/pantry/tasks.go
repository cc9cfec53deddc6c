package pantry

import (
	"cmp"
	"slices"

	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/engine/internal/pantry/game"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/internal/text/prose"
)

var taskCommands = []game.Spec{
	game.Define[rollTask](game.Spec{
		Type: "task.roll", Label: "Roll", Rolls: []string{game.ForTask},
		Summary: "Roll a task that the GM called for, on the stakes that were stated.",
	}),
	game.Define[checkTask](game.Spec{
		Type: "task.check", Label: "Attempt a task", Group: game.GroupTasks, Rolls: []string{game.ForTask},
		Summary: "State what is at stake, and roll for it by the rule in force.",
	}),
	game.Define[callTask](game.Spec{
		Type: "task.call", Label: "Call for a roll", Group: game.GroupTasks, Access: decide.GMOnly,
		Summary: "State a task's stakes and odds, for the player to roll or think better of.",
	}),
	game.Define[declineTask](game.Spec{Type: "task.decline", Label: "Do not attempt it", Summary: "Leave a called task unrolled."}),
	game.Define[rollSave](game.Spec{
		Type: "save.roll", Label: "Make a saving throw", Group: game.GroupTasks, Rolls: []string{game.ForSave},
		Summary: "Roll a d20 to reach the saving throw on the sheet.",
	}),
}

type checkTask struct {
	game.Input
	events.Task
	Secret bool `json:"secret,omitempty" form:"more"`
}

func (c *checkTask) Play(g *game.Game) error {
	g.Hide(c.Secret)
	task, err := g.VetTask(c.Task)
	if err == nil {
		g.Attempt(task)
	}
	return err
}

type callTask struct {
	game.Input
	events.Task
}

func (c *callTask) Play(g *game.Game) error {
	task, err := g.VetTask(c.Task)
	if err == nil {
		withdraw(g, task.Actor)
		g.World.Tasks = append(g.World.Tasks, task.Task)
		g.StakeTask(task)
	}
	return err
}

func called(g *game.Game, c *game.Creature) (events.Task, error) {
	if i := slices.IndexFunc(g.World.Tasks, func(task events.Task) bool { return task.Character == c.ID }); i >= 0 {
		return g.World.Tasks[i], nil
	}
	return events.Task{}, problem.Refuse("no_task", "No roll has been called for from %s. [[Use task.check|Choose “Attempt a task”]] to state one and roll it.", c.Name)
}

func withdraw(g *game.Game, c *game.Creature) {
	g.World.Tasks = slices.DeleteFunc(g.World.Tasks, func(task events.Task) bool { return task.Character == c.ID })
}

type rollTask struct {
	game.Input
	Character string `json:"character" max:"100"`
	Push      bool   `json:"push,omitempty" rule:"pushing"`
	Luck      bool   `json:"luck,omitempty" rule:"luck" doc:"Spend a point of luck for good."`
	Spend     int    `json:"spend,omitempty" min:"0" max:"100" rule:"hit-points-as-resource" doc:"Hit points to spend on the effort."`
}

func (r *rollTask) Play(g *game.Game) error {
	c, err := g.Own(r.Character)
	if err != nil {
		return err
	}
	stated, err := called(g, c)
	if err != nil {
		return err
	}
	stated.Push, stated.Luck, stated.Spend = stated.Push || r.Push, stated.Luck || r.Luck, cmp.Or(r.Spend, stated.Spend)
	task, err := g.VetTask(stated)
	if err == nil {
		withdraw(g, c)
		g.Attempt(task)
	}
	return err
}

func (*rollTask) Offered(g *game.Game, c *game.Creature) bool {
	_, err := called(g, c)
	return err == nil
}

func (*rollTask) Urgent(*game.Game) bool { return true }

func (*rollTask) Moves(g *game.Game, c *game.Creature, plain decide.Move) []decide.Move {
	task, _ := called(g, c)
	return []decide.Move{plain.Advised(task.Stakes + prose.When(task.Risk != "", ". On a failure: "+task.Risk))}
}

type declineTask struct {
	game.Input
	Character string `json:"character" max:"100"`
}

func (t *declineTask) Play(g *game.Game) error {
	c, err := g.Own(t.Character)
	if err != nil {
		return err
	}
	task, err := called(g, c)
	if err == nil {
		withdraw(g, c)
		g.Happen("declined", c, "thought better of it").Words = task.Stakes
	}
	return err
}

func (*declineTask) Urgent(*game.Game) bool { return false }

func (*declineTask) Offered(g *game.Game, c *game.Creature) bool { return new(rollTask).Offered(g, c) }

type rollSave struct {
	game.Input
	Character string `json:"character" max:"100" pick:"own"`
	Against   string `json:"against" max:"200" doc:"Such as poison, or the falling roof."`
	Ability   string `json:"ability,omitempty" enum:"strength,dexterity,constitution,intelligence,wisdom,charisma,luck" pick:"ability"`
	Bonus     int    `json:"bonus,omitempty" min:"-20" max:"20" doc:"Below zero for a harder save."`
	Secret    bool   `json:"secret,omitempty" form:"more"`
}

func (s *rollSave) Play(g *game.Game) error {
	c, err := g.Own(s.Character)
	if err != nil {
		return err
	}
	if err := g.VetAbility(c, s.Ability); err != nil {
		return err
	}
	g.Hide(s.Secret)
	g.Save(c, s.Ability, s.Bonus, s.Against)
	return nil
}

package main

import (
	"fmt"
	"strings"

	"github.com/skald-journal/skald/internal/text/names"
	"github.com/skald-journal/skald/internal/text/terminal"
	"github.com/skald-journal/skald/replay"
)

type questionsCommand struct {
	campaignArg
	ID      string   `arg:"" optional:"" help:"The question to answer."`
	Answer  []string `arg:"" optional:"" help:"Its answer: a line of the story, or a pronoun."`
	Session string   `default:"last" placeholder:"N" help:"The session: its number, or last."`
	Limit   int      `default:"5" placeholder:"N" help:"About how many to list (${default})."`
	jsonFlag
}

func (q *questionsCommand) Run(con *console) error {
	if q.ID != "" && len(q.Answer) == 0 {
		return usageError("give the answer after the question's id")
	}
	return q.with(con, func(c *client) error {
		if q.ID != "" {
			if err := q.answer(c); err != nil {
				return err
			}
		}
		return show(con, q.jsonFlag, c, "/questions", query("session", q.Session, "limit", q.Limit), q.write)
	})
}

func (q *questionsCommand) answer(c *client) error {
	// It may have been listed under any --limit.
	const most = 100
	var asked replay.Questions
	if err := c.get("/questions", query("session", q.Session, "limit", most), &asked); err != nil {
		return err
	}
	for _, question := range asked.Questions {
		if question.ID == q.ID {
			question.Command[question.Field] = strings.Join(q.Answer, " ")
			return c.post("/commands", question.Command, &struct{}{})
		}
	}
	return fmt.Errorf("session %d has no open question %q for you: leave out the id to list them", asked.Session, q.ID)
}

func (q *questionsCommand) write(page *terminal.Page, asked replay.Questions) {
	if q.ID != "" {
		page.Line("The story has your answer.")
	}
	if len(asked.Questions) == 0 {
		page.Line(fmt.Sprintf("There is nothing to ask you about session %d.", asked.Session))
		return
	}
	page.Heading(fmt.Sprintf("Questions about session %d", asked.Session))
	for _, question := range asked.Questions {
		page.Item(fmt.Sprintf("%s, for %s", question.ID, question.SeatName))
		page.Item("  " + question.Text)
		if len(question.Choices) > 0 {
			page.Item("  Answer " + names.List(question.Choices, "or") + ".")
		}
	}
	page.Line("")
	if asked.Locked {
		page.Line("The campaign is closed or read-only, so it takes no answers.")
	} else {
		page.Line(`To answer one, run this again with its id and "your words".`)
	}
}

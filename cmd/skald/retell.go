package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"strings"
	"time"

	"github.com/skald-journal/skald/cmd/skald/internal/writer"
	"github.com/skald-journal/skald/internal/text/prose"
	"github.com/skald-journal/skald/internal/text/terminal"
	"github.com/skald-journal/skald/internal/text/textfile"
	"github.com/skald-journal/skald/replay"
)

// writerFlags is embedded in the commands that have a --writer.
type writerFlags struct {
	WriterTimeout time.Duration `default:"10m" placeholder:"TIME" help:"How long the writer may take over one part of a session (${default})."`
}

// writer returns nil for no command.
func (f writerFlags) writer(command string) (*writer.Program, error) {
	if command == "" {
		return nil, nil
	}
	if f.WriterTimeout <= 0 {
		return nil, errors.New("--writer-timeout must be more than 0")
	}
	program, err := writer.Parse(command, f.WriterTimeout)
	if err != nil {
		return nil, fmt.Errorf("--writer %w", err)
	}
	return program, nil
}

// Its deeds take nothing from the environment, where a SKALD_WRITER is meant for the server.
type retellCommand struct {
	campaignArg
	Session  string `default:"last" placeholder:"N" help:"The session: its number, or last."`
	Part     int    `placeholder:"N" help:"Only this part of a long session."`
	Draft    string `xor:"source" env:"-" placeholder:"FILE" help:"Check this draft. - is standard input."`
	Writer   string `xor:"source" env:"-" placeholder:"COMMAND" help:"Get a draft from a program that reads the brief and prints prose, and check it."`
	Withdraw bool   `xor:"source" env:"-" help:"Give the session back to the narrator."`
	Accept   bool   `env:"-" help:"Put the draft in the story, whatever is found."`
	By       string `placeholder:"NAME" help:"Who or what wrote it, for the colophon."`
	Output   string `short:"o" placeholder:"FILE" help:"Write the brief, or the writer's draft, to this file."`
	writerFlags
	jsonFlag
}

func (r *retellCommand) Validate() error {
	switch {
	case r.Accept && r.Draft == "" && r.Writer == "":
		return errors.New("--accept needs --draft or --writer")
	case r.Part < 0, r.Part > 0 && r.Withdraw:
		return errors.New("--part is counted from 1, and --withdraw takes the whole session")
	}
	return nil
}

func (r *retellCommand) query(part int) url.Values {
	return query("session", r.Session, "part", prose.When(part > 0, fmt.Sprint(part)))
}

func (r *retellCommand) Run(con *console) error {
	switch {
	case r.Withdraw:
		return r.with(con, func(c *client) error {
			var answer json.RawMessage
			if err := c.call(http.MethodDelete, "/retelling", r.query(0), nil, &answer); err != nil {
				return err
			} else if r.JSON {
				return con.printJSON(answer)
			}
			return con.print(func(page *terminal.Page) { page.Line("The narrator tells that session again.") })
		})
	case r.Writer != "":
		return r.askWriter(con)
	case r.Draft != "":
		text, err := r.readDraft(con)
		if err != nil {
			return err
		}
		findings, err := r.check(con, con.out, text)
		if err == nil && findings > 0 && !r.Accept {
			err = fmt.Errorf("the draft has %s: mend it, or take it as it is with --accept", prose.Count(findings, "finding"))
		}
		return err
	}
	return r.with(con, func(c *client) error { return r.printBrief(con, c) })
}

func (r *retellCommand) printBrief(con *console, c *client) error {
	var brief replay.RetellingBrief
	if err := c.get("/retelling", r.query(r.Part), &brief); err != nil {
		return err
	}
	if r.JSON {
		return con.printJSON(brief)
	}
	if len(brief.Parts) > 1 && r.Part == 0 {
		con.complain(fmt.Errorf("this session is long, and a model may do better with one of its %d parts at a time: add --part 1", len(brief.Parts)))
	}
	return r.saveText(con, brief.Text)
}

func (r *retellCommand) saveText(con *console, text string) error {
	var page terminal.Page
	for line := range strings.SplitSeq(strings.TrimSpace(text), "\n") {
		page.Line(line)
	}
	return con.save(r.Output, strings.NewReader(page.String()))
}

func (r *retellCommand) readDraft(con *console) (string, error) {
	from := con.in
	if r.Draft != "-" {
		file, err := os.Open(r.Draft)
		if err != nil {
			return "", fmt.Errorf("reading the draft: %w", err)
		}
		defer file.Close()
		from = file
	}
	decoded := textfile.NewReader(from)
	text, err := io.ReadAll(io.LimitReader(decoded, writer.MostBytes+1))
	switch {
	case err != nil:
		return "", fmt.Errorf("reading the draft: %w", err)
	case len(text) > writer.MostBytes:
		return "", fmt.Errorf("a draft may be at most %d MiB: retell the session a part at a time", writer.MostBytes>>20)
	case textfile.IsBinary(string(text)):
		return "", errors.New("the draft is not plain text: save it as a .txt file")
	case len(bytes.TrimSpace(text)) == 0:
		return "", errors.New("the draft is empty")
	case decoded.Legacy():
		con.complain(fmt.Errorf("warning: %s", textfile.LegacyWarning))
	}
	return writer.Printable(string(text)), nil
}

// askWriter does not hold the data folder while the writer works, which may be minutes.
func (r *retellCommand) askWriter(con *console) error {
	program, err := r.writer(r.Writer)
	if err != nil {
		return err
	}
	briefs, err := r.briefs(con)
	if err != nil {
		return err
	}
	var drafts []string
	for i, brief := range briefs {
		if len(briefs) > 1 {
			con.complain(fmt.Errorf("writing part %d of %d", i+1, len(briefs)))
		}
		draft, err := program.Run(con.ctx, brief)
		if err != nil {
			return fmt.Errorf("nothing was stored: %w", err)
		}
		// Thinking that has only its closing tag would swallow the parts before it.
		if i > 0 && strings.Contains(draft, "\n</think>") && !strings.Contains(draft, "<think>") {
			draft = "<think>\n" + draft
		}
		drafts = append(drafts, draft)
	}
	text, reportTo := strings.Join(drafts, "\n\n"), con.out
	if r.By = cmp.Or(r.By, program.Name()); !r.JSON || r.Output != "" {
		if err := r.saveText(con, text); err != nil {
			return err
		}
	}
	// The draft alone goes down a pipe.
	if !r.JSON && cmp.Or(r.Output, "-") == "-" {
		reportTo = con.err
	}
	_, err = r.check(con, reportTo, text)
	return err
}

// briefs returns one for each part that is wanted.
func (r *retellCommand) briefs(con *console) (briefs []string, _ error) {
	err := r.with(con, func(c *client) error {
		var whole replay.RetellingBrief
		if err := c.get("/retelling", r.query(r.Part), &whole); err != nil {
			return err
		}
		// Another session may begin while the writer works.
		if r.Session = fmt.Sprint(whole.Session); len(whole.Beats) == 0 {
			return fmt.Errorf("nothing in session %d is part of the story yet", whole.Session)
		}
		for _, part := range whole.Parts {
			if r.Part != 0 && part.Number != r.Part {
				continue
			}
			var brief replay.RetellingBrief
			if err := c.get("/retelling", r.query(part.Number), &brief); err != nil {
				return err
			}
			briefs = append(briefs, brief.Text)
		}
		return nil
	})
	return briefs, err
}

// check returns how many findings it reported.
func (r *retellCommand) check(con *console, to io.Writer, text string) (int, error) {
	body, err := json.Marshal(map[string]string{"text": text, "by": r.By})
	if err != nil {
		return 0, err
	}
	var report replay.RetellingReport
	options := r.query(r.Part)
	options.Set("dry_run", fmt.Sprint(!r.Accept))
	if err := r.with(con, func(c *client) error {
		return c.call(http.MethodPost, "/retelling", options, bytes.NewReader(body), &report)
	}); err != nil {
		return 0, err
	}
	if r.JSON {
		return len(report.Findings), con.printJSON(report)
	}
	var page terminal.Page
	page.Heading(prose.Count(len(report.Paragraphs), "paragraph") + ", " + prose.Count(len(report.Findings), "finding"))
	for _, f := range report.Findings {
		page.Item(prose.When(f.Paragraph > 0, fmt.Sprintf("Paragraph %d, ", f.Paragraph)) + f.Kind + ": " + f.Detail)
	}
	page.List("Left out, as no part of the story", report.Skipped)
	page.List("Not checked", []string{report.Unseen})
	if r.Accept {
		page.Heading("It is accepted, and is now in the story.")
	}
	_, err = io.WriteString(to, page.String())
	return len(report.Findings), err
}

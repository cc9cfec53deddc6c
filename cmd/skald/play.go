package main

import (
	"bytes"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"net/http"
	"os"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/skald-journal/skald/engine"
	"github.com/skald-journal/skald/internal/text/inspiration"
	"github.com/skald-journal/skald/internal/text/names"
	"github.com/skald-journal/skald/internal/text/prose"
	"github.com/skald-journal/skald/internal/text/terminal"
)

type playCommand struct {
	Script string `arg:"" help:"A file of JSON Lines, or - for standard input."`
	Into   string `placeholder:"CAMPAIGN" help:"Add to this campaign, by id or title."`
	DryRun bool   `help:"Report the errors, and store nothing."`
	folderFlags
}

func (p *playCommand) Run(con *console) error {
	script, err := p.read(con)
	if err != nil {
		return err
	}
	return p.with(con, func(c *client) (err error) {
		if p.Into != "" {
			if c.campaign, err = c.find(p.Into); err != nil {
				return err
			}
		}
		var played struct {
			ID    string
			Added int
		}
		if err := c.call(http.MethodPost, "/scripts", query("dry_run", p.DryRun), bytes.NewReader(script), &played); err != nil {
			return fmt.Errorf("%s: %w", p.Script, err)
		}
		if p.DryRun {
			_, err = fmt.Fprintf(con.out, "The script plays, and makes %s. Nothing was stored.\n", prose.Count(played.Added, "event"))
			return err
		}
		_, err = fmt.Fprintln(con.out, played.ID)
		return err
	})
}

func (p *playCommand) read(con *console) ([]byte, error) {
	if p.Script == "-" {
		return io.ReadAll(con.in)
	}
	return os.ReadFile(p.Script)
}

type newCommand struct {
	Title     string   `arg:"" help:"The campaign's title."`
	Ruleset   string   `placeholder:"NAME" help:"${rulesets}. The default is ${default_ruleset}, or that of --from."`
	Preset    string   `placeholder:"NAME" help:"The rules to begin with, if the ruleset has presets."`
	From      string   `placeholder:"CAMPAIGN" help:"Begin with this campaign's map and lore."`
	Character []string `sep:"none" placeholder:"NAME" help:"Bring this character along from there. May be given again."`
	folderFlags
}

func rulesetHelp() kong.Vars {
	all := each(engine.Rulesets(), func(r engine.Ruleset) string { return r.Name })
	return kong.Vars{"rulesets": names.List(all, "or"), "default_ruleset": all[0]}
}

func (n *newCommand) Run(con *console) error {
	return n.with(con, func(c *client) (err error) {
		body := map[string]any{"title": n.Title, "ruleset": n.Ruleset, "preset": n.Preset, "characters": n.Character}
		if n.From != "" {
			if body["from"], err = c.find(n.From); err != nil {
				return err
			}
		} else if n.Ruleset == "" {
			body["ruleset"] = engine.Rulesets()[0].Name
		}
		var made struct{ ID string }
		if err := c.post("/campaigns", body, &made); err != nil {
			return err
		}
		_, err = fmt.Fprintln(con.out, made.ID)
		return err
	})
}

type inspireCommand struct {
	Table string `arg:"" optional:"" help:"One table. The default is a few from each."`
	Count int    `default:"3" placeholder:"N" help:"How many from each table (${default})."`
}

func (i *inspireCommand) Run(con *console) error {
	tables := inspiration.Tables()
	chosen := slices.Sorted(maps.Keys(tables))
	if name := strings.ToLower(i.Table); tables[name] != nil {
		chosen = []string{name}
	} else if name != "" {
		return usageError(fmt.Sprintf("there is no table %q: choose %s", i.Table, names.List(chosen, "or")))
	}
	if i.Count < 1 {
		return usageError("--count must be 1 or more")
	}
	return con.print(func(page *terminal.Page) {
		for _, name := range chosen {
			entries := tables[name]
			rand.Shuffle(len(entries), func(a, b int) { entries[a], entries[b] = entries[b], entries[a] })
			page.Line(fmt.Sprintf("%-10s %s", name, strings.Join(entries[:min(i.Count, len(entries))], "; ")))
		}
	})
}

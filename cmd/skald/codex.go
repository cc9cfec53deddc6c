package main

import (
	"cmp"
	"fmt"
	"net/url"
	"strings"

	"github.com/skald-journal/skald/internal/text/names"
	"github.com/skald-journal/skald/internal/text/prose"
	"github.com/skald-journal/skald/internal/text/terminal"
	"github.com/skald-journal/skald/replay"
)

type codexCommand struct {
	campaignArg
	Name   []string `arg:"" optional:"" help:"A person, place or thing. With none, all are listed."`
	At     *uint64  `placeholder:"SEQ" help:"As things stood right after this event."`
	Limit  int      `default:"200" placeholder:"N" help:"How many of the latest mentions to show (${default})."`
	Add    bool     `help:"Make an entry of the name."`
	Kind   string   `placeholder:"KIND" help:"Say that it is a person, a place or a thing."`
	About  string   `placeholder:"TEXT" help:"Describe it."`
	Alias  string   `placeholder:"NAME" help:"Give it another name."`
	Note   string   `placeholder:"TEXT" help:"Write a note on it."`
	Secret bool     `help:"Keep what is added from the players."`
	Ignore bool     `help:"Drop a name that was suggested, or that came from a link."`
	jsonFlag
}

func (x *codexCommand) Run(con *console) error {
	name, commands := strings.Join(x.Name, " "), x.commands()
	if name == "" && len(commands) > 0 {
		return usageError("give the entry's name after the campaign")
	} else if x.Ignore && len(commands) > 1 {
		return usageError("--ignore drops the name, so nothing can be added with it")
	}
	return x.with(con, func(c *client) error {
		for _, command := range commands {
			command["name"], command["secret"] = name, x.Secret
			if err := c.post("/commands", command, &struct{}{}); err != nil {
				return err
			}
		}
		if name == "" || x.Ignore {
			return show(con, x.jsonFlag, c, "/codex", query("at", x.At), writeCodex)
		}
		return show(con, x.jsonFlag, c, "/codex/"+url.PathEscape(name), query("at", x.At, "limit", x.Limit), writeCodexPage)
	})
}

func (x *codexCommand) commands() (commands []map[string]any) {
	if x.Add || x.Kind+x.About+x.Alias != "" {
		commands = append(commands, map[string]any{"type": "codex.add", "kind": x.Kind, "about": x.About, "alias": x.Alias, "new": x.Add})
	}
	if x.Note != "" {
		commands = append(commands, map[string]any{"type": "codex.note", "text": x.Note})
	}
	if x.Ignore {
		commands = append(commands, map[string]any{"type": "codex.ignore"})
	}
	return commands
}

// whereabouts words a session and a scene, either of which may be absent.
func whereabouts(session int, scene string) string {
	return strings.TrimSuffix(prose.When(session > 0, fmt.Sprintf("session %d, ", session))+prose.When(scene != "", scene+", "), ", ")
}

func codexLine(e replay.CodexEntry) string {
	facts := []string{e.Kind}
	for _, fact := range []string{e.Status, prose.When(e.Secret, "secret"), prose.When(len(e.Aliases) > 0, "also "+names.List(e.Aliases, "or")),
		prose.When(len(e.SecretAliases) > 0, "in secret "+names.List(e.SecretAliases, "or"))} {
		if fact != "" {
			facts = append(facts, fact)
		}
	}
	return fmt.Sprintf("%s (%s)", e.Name, strings.Join(facts, ", ")) + prose.When(e.About != "", ": "+e.About)
}

func writeCodex(page *terminal.Page, list replay.Codex) {
	if len(list.Entries) == 0 {
		page.Line("The codex has no entries yet.")
	}
	for _, e := range list.Entries {
		page.Line(codexLine(e))
		if e.Last != nil {
			page.Item(fmt.Sprintf("last %s at %d", cmp.Or(prose.When(e.Unseen, "named"), "seen"), e.Last.Seq) + inBrackets(whereabouts(e.Last.Session, e.Last.Scene)))
		}
	}
	if len(list.Suggested) > 0 {
		page.Heading("Names that keep coming up. Run this again with one, and --add or --ignore")
	}
	for _, each := range list.Suggested {
		page.Item(fmt.Sprintf("%s, named %s", each.Name, prose.Count(each.Mentioned, "time")))
	}
}

func inBrackets(text string) string { return prose.When(text != "", " ("+text+")") }

func writeCodexPage(page *terminal.Page, p replay.CodexPage) {
	page.Line(codexLine(p.Summary) + prose.When(p.Suggested, " Only suggested: --add makes it an entry."))
	if p.Wants != "" {
		page.Item("Wants: " + p.Wants)
	}
	if verb := cmp.Or(prose.When(p.Unseen, "named"), "seen"); p.First != nil {
		page.Item(fmt.Sprintf("First %s at %d", verb, p.First.Seq) + inBrackets(whereabouts(p.First.Session, p.First.Scene)))
		page.Item(fmt.Sprintf("Last %s at %d", verb, p.Last.Seq) + inBrackets(whereabouts(p.Last.Session, p.Last.Scene)))
	}
	if p.Fate != nil {
		page.Item(fmt.Sprintf("Fate, at %d: %s", p.Fate.Seq, p.Fate.Text))
	}
	company := map[bool][]string{}
	for _, each := range p.SeenWith {
		company[each.Kind == "place"] = append(company[each.Kind == "place"], each.Name)
	}
	for i, label := range []string{"Seen with ", "Seen at "} {
		if all := company[i == 1]; all != nil {
			page.Item(label + names.List(all, "and"))
		}
	}
	for _, note := range p.Notes {
		page.Item("Note: " + prose.When(note.Secret, "[secret] ") + note.Text)
	}
	writeThreadsUnder(page, "Threads", p.Threads)
	if writeLinesUnder(page, "Lore", p.Lore); p.About == "" {
		writeLinesUnder(page, "At first", p.Introduction)
	}
	page.Heading("Mentions" + prose.When(p.Earlier > 0, fmt.Sprintf(", after %d earlier ones", p.Earlier)))
	writeLocated(page, p.Mentions)
}

func writeLinesUnder(page *terminal.Page, heading string, lines []replay.Line) {
	if len(lines) > 0 {
		page.Heading(heading)
	}
	for _, line := range lines {
		writeLine(page, line)
	}
}

// writeLocated gives a line for each session and scene that the lines come to.
func writeLocated(page *terminal.Page, lines []replay.Line) {
	last := ""
	for _, line := range lines {
		if where := whereabouts(line.Session, line.Scene); where != last {
			page.Line(prose.Capitalise(cmp.Or(where, "before any session")) + ":")
			last = where
		}
		writeLine(page, line)
	}
}

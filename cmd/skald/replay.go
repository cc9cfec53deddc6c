package main

import (
	"bufio"
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/skald-journal/skald/internal/text/terminal"
	"github.com/skald-journal/skald/replay"
)

type replayCommand struct {
	campaignArg
	Session   int    `placeholder:"N" help:"Only this session, counting from 1."`
	From      uint64 `placeholder:"SEQ" help:"Begin at this event."`
	To        uint64 `placeholder:"SEQ" help:"End at this event."`
	Character string `placeholder:"NAME" help:"Only what concerns this character."`
	Step      *bool  `negatable:"" help:"Wait for a key after each command, and show what it changed. This is the default on a terminal."`
	jsonFlag
}

func (r *replayCommand) Run(con *console) error {
	return r.with(con, func(c *client) error {
		lines, scenes, err := r.lines(c)
		switch {
		case err != nil:
			return err
		case r.JSON:
			return con.printJSON(entryList{Entries: lines})
		case r.Step == nil && isTerminal(con.in) && isTerminal(con.out), r.Step != nil && *r.Step:
			return (&stepper{con: con, client: c, commands: byCommand(lines)}).run()
		}
		return con.print(func(page *terminal.Page) {
			for _, line := range lines {
				if line.Type == "session.started" || line.Type == "scene.framed" || line.Type == "scene.resumed" || line.Type == "scene.headed" {
					page.Line("")
				} else if title := scenes[line.ID]; title != "" && line.Type != "break.inserted" {
					page.Line("")
					page.Line(title)
				}
				writeLine(page, line)
			}
		})
	})
}

// lines also returns the outline's scenes by id, since a fight that was found in the rolls has no line of its own.
func (r *replayCommand) lines(c *client) ([]replay.Line, map[string]string, error) {
	var outline struct {
		Seq      uint64
		Sessions []replay.Session
	}
	if err := c.get("/outline", query("until", 0), &outline); err != nil {
		return nil, nil, err
	}
	scenes := map[string]string{}
	for _, session := range outline.Sessions {
		for _, scene := range session.Scenes {
			scenes[scene.ID] = scene.Title
		}
	}
	from, to := max(r.From, 1), outline.Seq
	if r.Session < 0 || r.Session > len(outline.Sessions) {
		return nil, nil, fmt.Errorf("there is no session %d: the campaign has %d", r.Session, len(outline.Sessions))
	} else if r.Session > 0 {
		session := outline.Sessions[r.Session-1]
		from, to = max(from, session.Start), session.End
	}
	if r.To > 0 {
		to = min(to, r.To)
	}
	lines := []replay.Line{}
	for edge := (replay.Line{Seq: from - 1}); placeOf(edge) <= to; edge = lines[len(lines)-1] {
		var page entryList
		if err := c.get("/entries", query("in_place", true, "after", placeOf(edge), "late", lateSeq(edge), "limit", 1000, "character", r.Character), &page); err != nil {
			return nil, nil, err
		}
		if len(page.Entries) == 0 {
			break
		}
		lines = append(lines, page.Entries...)
	}
	return slices.DeleteFunc(lines, func(line replay.Line) bool { return placeOf(line) < from || placeOf(line) > to }), scenes, nil
}

// placeOf returns the seq at which a line is read.
func placeOf(line replay.Line) uint64 { return cmp.Or(line.After, line.Seq) }

func lateSeq(line replay.Line) uint64 {
	if line.After == 0 {
		return 0
	}
	return line.Seq
}

func byCommand(lines []replay.Line) (commands [][]replay.Line) {
	for i, line := range lines {
		if i == 0 || line.First != lines[i-1].First {
			commands = append(commands, nil)
		}
		commands[len(commands)-1] = append(commands[len(commands)-1], line)
	}
	return commands
}

// A stepper shows one command at a time.
type stepper struct {
	con      *console
	client   *client
	commands [][]replay.Line
}

func (s *stepper) run() error {
	fmt.Fprintln(s.con.out, "Enter: next.  b: back.  s: sheets.  A number: go to that event.  q: quit.")
	keys := make(chan string)
	go func() {
		for input := bufio.NewScanner(s.con.in); input.Scan(); {
			keys <- strings.ToLower(strings.TrimSpace(input.Text()))
		}
		close(keys)
	}()
	for at, moved := 0, true; at < len(s.commands); {
		if moved {
			if err := s.showCommand(s.commands[at]); err != nil {
				return err
			}
		}
		var key string
		var more bool
		select {
		case key, more = <-keys:
		case <-s.con.ctx.Done():
		}
		switch moved = true; {
		case !more || key == "q":
			return nil
		case key == "s":
			if err := show(s.con, jsonFlag{}, s.client, "/characters", query("at", placeOf(s.commands[at][0])), writeSheets); err != nil {
				return err
			}
			moved = false
		default:
			at = s.move(at, key)
		}
	}
	_, err := fmt.Fprintln(s.con.out, "The end.")
	return err
}

func (s *stepper) move(at int, key string) int {
	if key == "b" {
		return max(at-1, 0)
	}
	seq, err := strconv.ParseUint(key, 10, 64)
	if err != nil {
		return at + 1
	}
	if found := slices.IndexFunc(s.commands, func(command []replay.Line) bool { return command[0].Seq == seq }); found >= 0 {
		return found
	}
	if found := slices.IndexFunc(s.commands, func(command []replay.Line) bool { return command[0].After == 0 && command[0].Last >= seq }); found >= 0 {
		return found
	}
	return len(s.commands) - 1
}

func (s *stepper) showCommand(command []replay.Line) error {
	return show(s.con, jsonFlag{}, s.client, "/changes", query("from", command[0].First-1, "to", command[0].Last), func(page *terminal.Page, list struct{ Changes []replay.Change }) {
		for _, line := range command {
			writeLine(page, line)
		}
		// The lines have told of the scene and the map.
		writeChanges(page, slices.DeleteFunc(list.Changes, func(c replay.Change) bool {
			return c.Subject == "scene" || c.Subject == "map" || c.Field == "in_scene"
		}))
	})
}

package main

import (
	"fmt"
	"net/url"
	"os"
	"strings"
)

func (s *serveCommand) banner(con *console, base, ownerToken string, bases []string) {
	// A token that was given is not printed, since a service's output goes to its log.
	link := base + "/join#" + url.PathEscape(ownerToken)
	if s.OwnerToken != "" {
		link = base + "/join#YOUR-OWNER-TOKEN"
	}
	fmt.Fprintf(con.out, "Skald is serving at %s\nIts data is in %s\n\nOpen this link to sign in as the owner, and keep it to yourself:\n\n  %s\n\n", base, s.Data, link)
	if len(bases) > 0 || s.Listen == defaultListen {
		describeReach(con.out, bases)
	}
	if s.Demo {
		fmt.Fprint(con.out, "The example games are there to replay, read and audit. In another terminal, try:\n\n")
		for _, command := range []string{"campaigns", `story "The Drowned Bell"`} {
			fmt.Fprintf(con.out, "  %s %s%s\n", invocation(os.Args[0]), command, s.dataFlag())
		}
		fmt.Fprintln(con.out)
	}
	fmt.Fprintln(con.out, "Press Ctrl-C to stop.")
}

// invocation is what to type to run the program again. After "go run" there is no skald on the PATH.
func invocation(program string) string {
	if strings.Contains(program, "go-build") {
		return "go run ./cmd/skald"
	}
	return shellWord(program)
}

func (s *serveCommand) dataFlag() string {
	if usual, _ := defaultFolder(); s.Data == usual {
		return ""
	}
	return " --data " + shellWord(s.Data)
}

func shellWord(text string) string {
	if !strings.ContainsAny(text, " \t'\"`$&|;<>()*?[]#!") {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}

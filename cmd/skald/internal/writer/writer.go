// Package writer runs a program that reads a brief and prints a draft. No shell comes between.
package writer

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/mattn/go-shellwords"

	"github.com/skald-journal/skald/internal/text/textfile"
)

// MostBytes is what a draft may hold.
const MostBytes = 1 << 20

// A Program is a command, in words, and how long it may take.
type Program struct {
	words   []string
	timeout time.Duration
}

// Parse splits a command as a shell would, and expands nothing.
func Parse(command string, timeout time.Duration) (*Program, error) {
	if runtime.GOOS == "windows" {
		command = strings.ReplaceAll(command, `\`, `\\`)
	}
	parser := shellwords.NewParser()
	words, err := parser.Parse(command)
	switch {
	case err != nil:
		return nil, errors.New("has a quotation mark that is not closed, or a bracket outside quotation marks")
	case parser.Position >= 0:
		return nil, errors.New("is run without a shell, so it cannot have | ; & < or >: put those in a script")
	case len(words) == 0:
		return nil, errors.New("names no program")
	}
	if _, err := exec.LookPath(words[0]); err != nil {
		return nil, fmt.Errorf("names %q, which cannot be run: %w", words[0], errors.Unwrap(err))
	}
	return &Program{words: words, timeout: timeout}, nil
}

// Name leaves out the arguments, which may hold a key.
func (p *Program) Name() string { return filepath.Base(p.words[0]) }

// Run gives the program a brief on its standard input, and returns what it prints.
func (p *Program) Run(ctx context.Context, brief string) (string, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, p.timeout, fmt.Errorf("took more than %v, and was stopped", p.timeout))
	defer cancel()
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	out, complaints := &bounded{full: stop}, &tail{}
	command := exec.CommandContext(ctx, p.words[0], p.words[1:]...)
	command.Stdin, command.Stdout, command.Stderr = strings.NewReader(brief), out, complaints
	// Skald's own settings hold the owner's token.
	command.Env = slices.DeleteFunc(os.Environ(), func(setting string) bool { return strings.HasPrefix(setting, "SKALD_") })
	// What the program leaves running may hold its output open.
	command.WaitDelay = time.Second
	stopWithChildren(command)
	err := command.Run()
	switch {
	case errors.Is(context.Cause(ctx), context.Canceled):
		return "", errors.New("the writer was stopped before it had finished")
	case ctx.Err() != nil:
		return "", fmt.Errorf("the writer %w", context.Cause(ctx))
	case err != nil && !errors.Is(err, exec.ErrWaitDelay):
		return "", fmt.Errorf("the writer failed (%w)%s", err, complaints.lastWords())
	}
	text, err := textfile.Decode(out.text.Bytes())
	if err != nil || textfile.IsBinary(string(text)) {
		return "", errors.New("the writer printed something that is not UTF-8 text")
	}
	if draft := strings.TrimSpace(Printable(string(text))); draft != "" {
		return draft, nil
	}
	return "", fmt.Errorf("the writer printed nothing%s", complaints.lastWords())
}

var terminalCodes = regexp.MustCompile(`\x1b\[[0-?]*[ -/]*[@-~]`)

// Printable drops the colours and spinners of a program that expects a terminal.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return -1
		}
		return r
	}, terminalCodes.ReplaceAllString(text, ""))
}

// bounded stops the program once it has printed too much.
type bounded struct {
	text bytes.Buffer
	full context.CancelCauseFunc
}

func (b *bounded) Write(more []byte) (int, error) {
	if b.text.Len()+len(more) > MostBytes {
		err := fmt.Errorf("printed more than %d MiB, and was stopped", MostBytes>>20)
		b.full(err)
		return 0, err
	}
	return b.text.Write(more)
}

// A tail keeps the end of what is written to it.
type tail struct{ end []byte }

func (t *tail) Write(more []byte) (int, error) {
	const most = 400
	t.end = append(t.end, more...)
	t.end = slices.Clone(t.end[max(len(t.end)-most, 0):])
	return len(more), nil
}

func (t *tail) lastWords() string {
	if words := strings.Fields(Printable(strings.ToValidUTF8(string(t.end), ""))); len(words) > 0 {
		return ": " + strings.TrimSuffix(strings.Join(words, " "), ".")
	}
	return ""
}

// Package process runs the real programs on loopback, for the fault tests and the benchmark.
package process

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"time"
)

// The packages of the programs.
const (
	Skald = "github.com/skald-journal/skald/cmd/skald"
	NATS  = "github.com/nats-io/nats-server/v2"
)

// Build compiles a program into a folder, and returns its path.
func Build(pkg, folder string) (string, error) {
	path := filepath.Join(folder, filepath.Base(strings.TrimSuffix(pkg, "/v2")))
	if runtime.GOOS == "windows" {
		path += ".exe"
	}
	if out, err := exec.Command("go", "build", "-ldflags=-w", "-o", path, pkg).CombinedOutput(); err != nil {
		return "", fmt.Errorf("building %s: %w\n%s", pkg, err, out)
	}
	return path, nil
}

var given sync.Map

// FreeAddress returns a loopback address that nothing listens on. Its port is below those
// that systems hand out to clients, so it stays free while its server is down.
func FreeAddress() string {
	// A server whose port is taken moves to one of the next, which must not be another test's.
	const apart = 23
	for n := os.Getpid() * 97; ; n++ {
		address := fmt.Sprint("127.0.0.1:", 12000+n*apart%18000)
		if _, isGiven := given.LoadOrStore(address, true); isGiven {
			continue
		}
		if listener, err := net.Listen("tcp", address); err == nil && listener.Close() == nil {
			return address
		}
	}
}

// Command returns a program with no SKALD_ variables but the ones given.
func Command(path string, env []string, args ...string) *exec.Cmd {
	command := exec.Command(path, args...)
	for _, variable := range os.Environ() {
		if !strings.HasPrefix(variable, "SKALD_") {
			command.Env = append(command.Env, variable)
		}
	}
	command.Env = append(command.Env, env...)
	tieToParent(command)
	return command
}

// A Process is a running program.
type Process struct {
	*os.Process
	exited chan struct{}
	err    error

	mu     sync.Mutex // guards output
	output bytes.Buffer
}

// Start starts a program, and keeps what it prints.
func Start(command *exec.Cmd) (*Process, error) {
	p := &Process{exited: make(chan struct{})}
	command.Stdout, command.Stderr = p, p
	if err := command.Start(); err != nil {
		return nil, err
	}
	p.Process = command.Process
	go func() {
		p.err = command.Wait()
		close(p.exited)
	}()
	return p, nil
}

func (p *Process) Write(text []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.output.Write(text)
}

// Output returns what the program has printed so far.
func (p *Process) Output() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.output.String()
}

// End sends a signal, waits for the program to exit, and returns nil if its status was 0.
func (p *Process) End(signal os.Signal) error {
	if p.Signal(signal) != nil {
		_ = p.Kill()
	}
	<-p.exited
	return p.err
}

// Await waits until a GET of the URL answers 200.
func (p *Process) Await(ctx context.Context, url string) error {
	for giveUp := time.After(2 * time.Minute); ; {
		if status, _, _ := (Client{URL: url}).Do(ctx, "GET", "", "", ""); status == 200 {
			return nil
		}
		select {
		case <-p.exited:
			return errors.Join(errors.New("it exited:\n"+p.Output()), p.err)
		case <-giveUp:
			return errors.New("it never became ready:\n" + p.Output())
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(5 * time.Millisecond):
		}
	}
}

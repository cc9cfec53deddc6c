//go:build unix

package writer

import (
	"os/exec"
	"syscall"
)

// stopWithChildren gives the program a process group of its own, so that a script's children are stopped with it.
func stopWithChildren(command *exec.Cmd) {
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	command.Cancel = func() error { return syscall.Kill(-command.Process.Pid, syscall.SIGKILL) }
}

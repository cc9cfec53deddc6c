package process

import (
	"os/exec"
	"syscall"
)

// tieToParent keeps a test that is killed from leaving servers behind.
func tieToParent(command *exec.Cmd) {
	command.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
}

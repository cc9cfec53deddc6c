//go:build !unix

package writer

import (
	"os/exec"
	"strconv"
)

// stopWithChildren has Windows end the program's whole tree. Failing that, the program alone is ended.
func stopWithChildren(command *exec.Cmd) {
	command.Cancel = func() error {
		if exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(command.Process.Pid)).Run() == nil {
			return nil
		}
		return command.Process.Kill()
	}
}

//go:build !linux

package process

import "os/exec"

func tieToParent(*exec.Cmd) {}

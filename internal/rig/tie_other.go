//go:build !linux

package rig

import "os/exec"

func tieToParent(*exec.Cmd) {}

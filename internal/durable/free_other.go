//go:build !linux && !darwin && !freebsd && !windows

package durable

import "errors"

// Free cannot measure the disk on this system.
func Free(string) (uint64, error) { return 0, errors.ErrUnsupported }

//go:build linux || darwin || freebsd

package durable

import "golang.org/x/sys/unix"

// Free returns how many bytes can still be written to the disk that holds path.
func Free(path string) (uint64, error) {
	var disk unix.Statfs_t
	err := unix.Statfs(path, &disk)
	return uint64(max(disk.Bavail, 0)) * uint64(disk.Bsize), err //nolint:unconvert // The types differ between systems.
}

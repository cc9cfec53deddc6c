package durable

import (
	"fmt"
	"os"

	"golang.org/x/sys/unix"
)

// createUnnamed makes a file in a folder that goes with the process, however that ends, unless it is given a name.
func createUnnamed(folder string) (*os.File, error) {
	file, err := os.OpenFile(folder, os.O_RDWR|unix.O_TMPFILE, 0o600)
	if err != nil {
		return nil, err
	}
	if _, err := os.Lstat(pathInProc(file)); err != nil {
		_ = file.Close()
		return nil, err
	}
	return file, nil
}

func giveName(file *os.File, path string) error {
	return unix.Linkat(unix.AT_FDCWD, pathInProc(file), unix.AT_FDCWD, path, unix.AT_SYMLINK_FOLLOW)
}

func pathInProc(file *os.File) string { return fmt.Sprint("/proc/self/fd/", file.Fd()) }

// Package durable writes small private files so that they survive a crash, and measures the room left for them.
package durable

import (
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
)

// Unfinished begins the name of a file that is being written, on a system where it needs one.
const Unfinished = "unfinished-"

// Replace makes text the whole of the file at path, or leaves the file as it was.
func Replace(path string, text []byte) error {
	return Write(path, func(out io.Writer) error {
		_, err := out.Write(text)
		return err
	})
}

// Write is Replace for text that comes bit by bit.
func Write(path string, write func(io.Writer) error) error {
	return WriteBeside(path, func(file *os.File) (string, error) { return path, write(file) })
}

// WriteBeside is Write for a file that is named once it has been written. The name must be in path's folder.
func WriteBeside(path string, write func(*os.File) (name string, err error)) error {
	// A process that is killed must leave no copy of a secret, or else one in plain sight.
	unfinished := filepath.Join(filepath.Dir(path), fmt.Sprint(Unfinished, filepath.Base(path), "-", rand.Uint32()))
	file, err := createUnnamed(filepath.Dir(path))
	isUnnamed := err == nil
	if !isUnnamed {
		if file, err = os.OpenFile(unfinished, os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o600); err != nil {
			return err
		}
	}
	path, err = write(file)
	if err = errors.Join(err, file.Sync()); err == nil && isUnnamed {
		// The second sync is for its count of names.
		err = errors.Join(giveName(file, unfinished), file.Sync())
	}
	if err = errors.Join(err, file.Close()); err == nil {
		err = os.Rename(unfinished, path)
	}
	if err != nil {
		_ = os.Remove(unfinished)
		return err
	}
	syncFolder(filepath.Dir(path))
	return nil
}

// Append adds text to the file at path. A crash may leave part of it.
func Append(path string, text []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(text)
	return errors.Join(err, file.Sync(), file.Close())
}

// syncFolder makes a new name last, on the systems that can sync a folder.
func syncFolder(path string) {
	if folder, err := os.Open(path); err == nil {
		_ = folder.Sync()
		_ = folder.Close()
	}
}

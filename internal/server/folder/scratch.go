package folder

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

const scratchPrefix = "skald-copy-"

// CheckWritable returns why no file can be made in a folder that exists, or nil.
func (f Folder) CheckWritable() error {
	if !f.Has(".") {
		return nil
	}
	probe, err := os.CreateTemp(f.Dir, lockFile+"-")
	if err != nil {
		return fmt.Errorf("the data folder %s cannot be written (%w), so only skald backup works on it", f.Dir, errors.Unwrap(err))
	}
	_ = probe.Close()
	_ = os.Remove(probe.Name())
	return nil
}

// Scratch copies the campaigns, but not the key or the owner's token, into the temporary folder. The caller calls remove.
func (f Folder) Scratch() (copied Folder, remove func(), err error) {
	removeAbandonedScratch()
	dir, err := os.MkdirTemp("", scratchPrefix)
	if err != nil {
		return copied, nil, err
	}
	lock, err := Folder{Dir: dir}.Lock()
	if err != nil {
		return copied, nil, errors.Join(err, os.RemoveAll(dir))
	}
	remove = func() {
		_ = lock.Close()
		_ = os.RemoveAll(dir)
	}
	copied = Folder{Dir: filepath.Join(dir, "data")}
	err = os.Mkdir(copied.Dir, 0o700)
	for _, name := range []string{StreamFolder, ProjectionsFile, HeadsFile, externalFile} {
		if err == nil {
			err = f.Copy(name, copied.Dir)
		}
	}
	if err != nil {
		remove()
		return copied, nil, fmt.Errorf("copying %s, which cannot be written, to %s: %w", f.Dir, os.TempDir(), err)
	}
	return copied, remove, nil
}

// removeAbandonedScratch deletes the copies of processes that were killed.
func removeAbandonedScratch() {
	entries, _ := os.ReadDir(os.TempDir())
	for _, entry := range entries {
		left := Folder{Dir: filepath.Join(os.TempDir(), entry.Name())}
		if !entry.IsDir() || !strings.HasPrefix(entry.Name(), scratchPrefix) || !left.Has(lockFile) {
			continue
		}
		if lock, err := left.Lock(); err == nil {
			_ = lock.Close()
			_ = os.RemoveAll(left.Dir)
		}
	}
}

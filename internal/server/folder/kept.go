package folder

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/skald-journal/skald/internal/durable"
)

// NewKept makes a folder for damaged files, named for the present time.
func (f Folder) NewKept() (string, error) {
	if err := os.MkdirAll(f.Path(KeptFolder), 0o700); err != nil {
		return "", err
	}
	return os.MkdirTemp(f.Path(KeptFolder), time.Now().UTC().Format("2006-01-02T150405Z-"))
}

// Size returns how many bytes one of its files or folders takes.
func (f Folder) Size(name string) (size uint64) {
	_ = filepath.WalkDir(f.Path(name), func(_ string, entry fs.DirEntry, err error) error {
		if err == nil {
			if info, err := entry.Info(); err == nil {
				size += uint64(info.Size())
			}
		}
		return nil
	})
	return size
}

// Copy copies one of its files or folders into another folder. NATS is running, so its own small files may come and go.
func (f Folder) Copy(name, into string) error {
	return fs.WalkDir(os.DirFS(f.Dir), name, func(path string, entry fs.DirEntry, err error) error {
		var file *os.File
		if err == nil && entry.IsDir() {
			return os.MkdirAll(filepath.Join(into, path), 0o700)
		} else if err == nil {
			file, err = os.Open(f.Path(path))
		}
		if errors.Is(err, fs.ErrNotExist) {
			return nil
		} else if err != nil {
			return err
		}
		defer file.Close()
		return durable.Write(filepath.Join(into, path), func(out io.Writer) error {
			_, err := io.Copy(out, file)
			return err
		})
	})
}

package foundry

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"

	"github.com/syndtr/goleveldb/leveldb"
	"github.com/syndtr/goleveldb/leveldb/opt"
	"github.com/syndtr/goleveldb/leveldb/util"

	"github.com/skald-journal/skald/replay/internal/imports/chatlog"
)

var levelDBFile = regexp.MustCompile(`^(?:CURRENT|MANIFEST-\d+|\d+\.(?:ldb|sst|log))$`)

// IsLevelDBFile reports whether a file of this name holds part of a LevelDB store.
func IsLevelDBFile(name string) bool { return levelDBFile.MatchString(name) }

// ReadLevelDB reads the messages folder of version 11 and later. It opens a
// copy, since LevelDB writes to the folder that it opens.
func ReadLevelDB(folder fs.FS) (*chatlog.Log, error) {
	scratch, err := os.MkdirTemp("", "skald-import-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	files, err := fs.ReadDir(folder, ".")
	if err != nil {
		return nil, damagedStore(err)
	}
	for _, file := range files {
		if !file.IsDir() && IsLevelDBFile(file.Name()) {
			if err := copyFile(folder, file.Name(), scratch); err != nil {
				return nil, err
			}
		}
	}
	if logs, _ := filepath.Glob(filepath.Join(scratch, "*.log")); len(logs) == 0 {
		return nil, damagedStore(errors.New("its .log file, which holds the latest messages, is missing"))
	}
	messages := newStore(FormatLevelDB)
	if err := scan(scratch, messages); err != nil {
		return nil, err
	}
	return messages.finish()
}

func copyFile(folder fs.FS, name, into string) error {
	from, err := folder.Open(name)
	if err != nil {
		return damagedStore(err)
	}
	defer from.Close()
	to, err := os.Create(filepath.Join(into, name))
	if err != nil {
		return err
	}
	_, err = io.Copy(to, from)
	var local *fs.PathError
	if err != nil && !errors.As(err, &local) {
		err = damagedStore(err)
	}
	return errors.Join(err, to.Close())
}

func scan(folder string, messages *store) (err error) {
	// The library trusts the lengths in a store's index, and panics on some bad ones.
	defer func() {
		if panicked := recover(); panicked != nil {
			err = damagedStore(fmt.Errorf("%v", panicked))
		}
	}()
	// Without Strict, a damaged block or a cut log would be passed over in silence.
	database, err := leveldb.OpenFile(folder, &opt.Options{ReadOnly: true, ErrorIfMissing: true, Strict: opt.StrictAll})
	if err != nil {
		return damagedStore(err)
	}
	defer database.Close()
	rows := database.NewIterator(util.BytesPrefix([]byte("!messages!")), nil)
	defer rows.Release()
	unpacked := 0
	for rows.Next() {
		if unpacked += len(rows.Value()); unpacked > chatlog.MaxBytes {
			return chatlog.TooBig("the store unpacks to")
		}
		value, _ := decodeEmbedded(string(rows.Value()))
		if err := messages.put(asObject(value), string(rows.Key())); err != nil {
			return err
		}
	}
	if err := rows.Error(); err != nil {
		return damagedStore(err)
	}
	return nil
}

func damagedStore(cause error) error {
	var missing *fs.PathError
	if errors.As(cause, &missing) {
		cause = fmt.Errorf("%s: %w", filepath.Base(missing.Path), missing.Err)
	}
	return chatlog.Refuse(chatlog.Damaged, "the LevelDB folder is truncated or damaged (%v); shut the world down in Foundry, then copy the whole folder again", cause)
}

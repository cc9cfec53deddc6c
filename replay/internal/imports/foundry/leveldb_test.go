package foundry

import (
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/syndtr/goleveldb/leveldb"
	"github.com/syndtr/goleveldb/leveldb/util"

	"github.com/skald-journal/skald/replay/internal/imports/chatlog"
	"github.com/skald-journal/skald/replay/internal/imports/logtest"
)

// millStore makes a store whose table holds the fixture, and whose log deletes its last message.
func millStore(t testing.TB) fstest.MapFS {
	must := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	folder := t.TempDir()
	database, err := leveldb.OpenFile(folder, nil)
	must(err)
	for i, line := range strings.Split(strings.TrimSpace(fixture(t, "mill.db")), "\n") {
		must(database.Put([]byte("!messages!"+strconv.Itoa(i)), []byte(line), nil))
	}
	must(database.CompactRange(util.Range{}))
	must(database.Delete([]byte("!messages!4"), nil))
	must(database.Close())

	files := fstest.MapFS{}
	names, err := fs.Glob(os.DirFS(folder), "*")
	must(err)
	for _, name := range slices.DeleteFunc(names, func(name string) bool { return !IsLevelDBFile(name) }) {
		content, err := fs.ReadFile(os.DirFS(folder), name)
		must(err)
		files[name] = &fstest.MapFile{Data: content}
	}
	return files
}

func TestLevelDB(t *testing.T) {
	log, err := ReadLevelDB(millStore(t))
	logtest.Want(t, log, err, millLines[:4]...)
}

func TestALevelDBFileThatIsCutOrMissingIsRefused(t *testing.T) {
	whole := millStore(t)
	for name, file := range whole {
		t.Run(path.Ext(name)+name[:3], func(t *testing.T) {
			files := maps.Clone(whole)
			files[name] = &fstest.MapFile{Data: file.Data[:len(file.Data)-5]}
			_, err := ReadLevelDB(files)
			logtest.WantRefusal(t, err, chatlog.Damaged, "truncated or damaged")
			delete(files, name)
			_, err = ReadLevelDB(files)
			logtest.WantRefusal(t, err, chatlog.Damaged, "truncated or damaged")
		})
	}
}

func FuzzLevelDB(f *testing.F) {
	whole := millStore(f)
	names := slices.Sorted(maps.Keys(whole))
	for i, name := range names {
		f.Add(uint8(i), whole[name].Data)
	}
	f.Fuzz(func(t *testing.T, which uint8, content []byte) {
		files := maps.Clone(whole)
		files[names[int(which)%len(names)]] = &fstest.MapFile{Data: content}
		log, err := ReadLevelDB(files)
		logtest.Sound(t, log, err)
	})
}

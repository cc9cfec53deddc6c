package imports

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/syndtr/goleveldb/leveldb"

	"github.com/skald-journal/skald/replay/internal/imports/chatlog"
	"github.com/skald-journal/skald/replay/internal/imports/logtest"
)

// dayByDay writes a Foundry message for each letter, on the day that is its place in the alphabet.
func dayByDay(letters string) (lines string) {
	for _, letter := range letters {
		lines += fmt.Sprintf(`{"_id":"%c","timestamp":%d,"speaker":{"alias":"Ilse"},"content":"%[1]c"}`+"\n", letter, 1714759200000+int64(letter-'a')*86_400_000)
	}
	return lines
}

// worldWith makes a world whose LevelDB store and older file hold these letters.
func worldWith(t *testing.T, store, older string) map[string]string {
	folder := t.TempDir()
	database, err := leveldb.OpenFile(folder, nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, letter := range store {
		if err := database.Put([]byte("!messages!"+string(letter)), []byte(dayByDay(string(letter))), nil); err != nil {
			t.Fatal(err)
		}
	}
	database.Close()
	world := map[string]string{"mill/world.json": `{"title":"The Mill","description":"private"}`, "mill/data/messages.db": dayByDay(older)}
	files, _ := os.ReadDir(folder)
	for _, file := range files {
		content, _ := os.ReadFile(filepath.Join(folder, file.Name()))
		world["mill/data/messages/"+file.Name()] = string(content)
	}
	return world
}

func folderOf(files map[string]string, rename func(string) string) fstest.MapFS {
	folder := fstest.MapFS{}
	for name, content := range files {
		folder[rename(name)] = &fstest.MapFile{Data: []byte(content)}
	}
	return folder
}

func TestAnUpgradedWorldLosesNoPlaySilently(t *testing.T) {
	const store = "mill/data/messages/"
	for name, test := range map[string]struct {
		store, older string
		change       func(world map[string]string)
		want, said   string
	}{
		"all carried over":  {"abcd", "abc", nil, "abcd", ""},
		"an empty store":    {"", "abc", nil, "abc", "holds no chat"},
		"an empty old file": {"ab", "", nil, "ab", ""},
		"a cleared chat":    {"e", "abc", nil, "abce", "has 3 messages that its present chat lacks"},
		"a broken upgrade":  {"be", "abcd", nil, "abcde", "has 3 messages that its present chat lacks"},
		"one deleted":       {"acd", "abc", nil, "acd", "deleted since the older messages.db"},
		"a cut store":       {"abcd", "abc", func(w map[string]string) { w[store+"000001.log"] = w[store+"000001.log"][:50] }, "abc", "messages folder could not be read"},
		"no CURRENT":        {"abcd", "abc", func(w map[string]string) { delete(w, store+"CURRENT") }, "abc", "messages folder could not be read"},
		"a cut old file":    {"cd", "abc", func(w map[string]string) { w["mill/data/messages.db"] += "{" }, "cd", "messages.db could not be read"},
		"three generations": {"e", "cd", func(w map[string]string) { w["mill/data/chat.db"] = dayByDay("ab") }, "abcde", "older chat.db has 2 messages"},
	} {
		t.Run(name, func(t *testing.T) {
			world := worldWith(t, test.store, test.older)
			if test.change != nil {
				test.change(world)
			}
			var packed strings.Builder
			if err := Pack(&packed, folderOf(world, path.Clean)); err != nil {
				t.Fatal(err)
			}
			for way, try := range map[string]func() ([]File, error){
				"a zip":       func() ([]File, error) { return ReadOne(t.Context(), section(zipped(world)), Options{}, nil) },
				"a folder":    func() ([]File, error) { return ReadOne(t.Context(), section(packed.String()), Options{}, nil) },
				"loose files": func() ([]File, error) { return ReadSeveral(t.Context(), folderOf(world, path.Base), Options{}, nil) },
			} {
				files, err := try()
				if err != nil || len(files) != 1 {
					t.Fatalf("%s gave %d logs: %v", way, len(files), err)
				}
				got, said := "", strings.Join(append(files[0].Warnings, omissions(files[0].Skipped)...), "\n")
				for _, message := range files[0].Messages {
					got += message.Text
				}
				if got != test.want || !strings.Contains(said, test.said) || test.said == "" && said != "" || files[0].Title != "The Mill" {
					t.Errorf("%s gave %q, titled %q, and said %q", way, got, files[0].Title, said)
				}
			}
		})
	}
}

func TestAWorldWithNoChatToReadIsRefused(t *testing.T) {
	world := worldWith(t, "", "")
	_, err := read(zipped(world))
	logtest.WantRefusal(t, err, chatlog.Unknown, "no Foundry chat messages")
	delete(world, "mill/data/messages/CURRENT")
	_, err = read(zipped(world))
	logtest.WantRefusal(t, err, chatlog.Damaged, "truncated or damaged")
	err = Pack(&bytes.Buffer{}, folderOf(map[string]string{"world.json": "{}", "data/users/CURRENT": "", "data/users.db": ""}, path.Clean))
	logtest.WantRefusal(t, err, chatlog.Unknown, "no log here")
}

func TestPackTakesOnlyTheChatAndTitleOfAWorld(t *testing.T) {
	world := worldWith(t, "b", "a")
	maps.Copy(world, map[string]string{"mill/maps/mill.png": "", "mill/data/users.db": "", "mill/data/users/CURRENT": "", "mill/data/users/000003.log": ""})
	var file bytes.Buffer
	if err := Pack(&file, folderOf(world, func(name string) string { return strings.TrimPrefix(name, "mill/") })); err != nil {
		t.Fatal(err)
	}
	archive, err := zip.NewReader(bytes.NewReader(file.Bytes()), int64(file.Len()))
	if err != nil {
		t.Fatal(err)
	}
	names, _ := filesIn(archive)
	manifest, _ := fs.ReadFile(archive, "world.json")
	const want = `[data/messages/000001.log data/messages/CURRENT data/messages/MANIFEST-000000 data/messages.db world.json] {"title":"The Mill"}` + "\n"
	if got := fmt.Sprint(names, " ", string(manifest)); got != want {
		t.Errorf("packed %s", got)
	}
}

package imports

import (
	"archive/zip"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/skald-journal/skald/replay/internal/imports/chatlog"
	"github.com/skald-journal/skald/replay/internal/imports/foundry"
)

// Pack zips the log in a folder, and nothing else: a Foundry world also holds
// maps, music and its users' passwords. It only reads the folder.
func Pack(into io.Writer, folder fs.FS) error {
	var names []string
	err := fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			names = append(names, name)
		}
		return err
	})
	if err != nil {
		return err
	}
	if names, err = choose(names); err != nil {
		return err
	}
	archive := zip.NewWriter(into)
	for _, name := range names {
		if err := packFile(archive, folder, name); err != nil {
			return err
		}
	}
	return archive.Close()
}

func packFile(archive *zip.Writer, folder fs.FS, name string) error {
	file, err := folder.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	entry, err := archive.Create(name)
	if err != nil {
		return err
	}
	_, err = io.Copy(entry, file)
	return err
}

var logExtensions = []string{".html", ".htm", ".mhtml", ".db", ".json", ".jsonl", ".txt", ".csv", ".tsv", ".xlsx"}

// choose picks the log out of the files of a folder or a zip: the files of
// one LevelDB store, or a single file.
func choose(names []string) ([]string, error) {
	if slices.Contains(names, "mimetype") && slices.Contains(names, "content.xml") {
		return nil, chatlog.Refuse(chatlog.Unknown, "this is an OpenDocument file; save it as xlsx or CSV")
	}
	var chatStores, stores, chatFiles, files []string
	for _, name := range names {
		folder, base := path.Dir(name), path.Base(name)
		switch {
		case strings.HasPrefix(base, ".") || strings.HasPrefix(name, "__MACOSX/") || strings.HasSuffix(folder, "_files"):
		case base == "CURRENT" && path.Base(folder) == "messages":
			chatStores = append(chatStores, name)
		case base == "CURRENT":
			stores = append(stores, name)
		case base == "messages.db" || base == "chat.db":
			chatFiles = append(chatFiles, name)
		case slices.Contains(logExtensions, strings.ToLower(path.Ext(base))) || len(names) == 1 && !foundry.IsLevelDBFile(base):
			files = append(files, name)
		}
	}
	// A world that was upgraded keeps its old messages.db beside the newer folder.
	for _, found := range [][]string{chatStores, chatFiles, stores, files} {
		switch {
		case len(found) > 1:
			return nil, chatlog.Refuse(chatlog.Ambiguous, "there is more than one log here, such as %q and %q; import one, and add the others with --into", found[0], found[1])
		case len(found) == 1 && path.Base(found[0]) == "CURRENT":
			return slices.DeleteFunc(slices.Clone(names), func(name string) bool {
				return path.Dir(name) != path.Dir(found[0]) || !foundry.IsLevelDBFile(path.Base(name))
			}), nil
		case len(found) == 1:
			return found, nil
		}
	}
	if slices.ContainsFunc(names, func(name string) bool { return path.Ext(name) == ".ldb" }) {
		return nil, chatlog.Refuse(chatlog.Damaged, "the LevelDB folder lacks its file named CURRENT; copy the whole folder again")
	}
	return nil, chatlog.Refuse(chatlog.Unknown, "there is no log here; a Foundry world keeps its chat in data/messages, data/messages.db or data/chat.db")
}

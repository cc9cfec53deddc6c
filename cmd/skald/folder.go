package main

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/skald-journal/skald/internal/durable"
	"github.com/skald-journal/skald/internal/table"
)

// The command line's own files in a data folder.
const (
	ownerTokenFile = "owner-token"
	addressFile    = "address"
)

// folderFlags are embedded in every command that works on a data folder.
type folderFlags struct {
	Data string `group:"Data" placeholder:"DIR" help:"The data folder. The default is skald in your user data folder."`
	NATS string `group:"Data" name:"nats" placeholder:"URL" help:"Keep the journal on an external NATS server."`
	Key  string `group:"Data" placeholder:"HEX" help:"The server's key, in 64 hex digits. The default is made once and kept in the data folder."`
}

func (f *folderFlags) config() (table.Config, error) {
	var err error
	if f.Data == "" {
		f.Data, err = defaultFolder()
	}
	return table.Config{Data: f.Data, NATS: f.NATS, Key: f.Key}, err
}

func defaultFolder() (string, error) {
	home, err := os.UserHomeDir()
	base := os.Getenv("XDG_DATA_HOME")
	switch {
	case runtime.GOOS == "windows":
		base = cmp.Or(os.Getenv("LocalAppData"), home)
	case base != "":
	case err != nil:
		return "", fmt.Errorf("there is no user data folder, so give --data: %w", err)
	case runtime.GOOS == "darwin":
		base = filepath.Join(home, "Library", "Application Support")
	default:
		base = filepath.Join(home, ".local", "share")
	}
	return filepath.Join(base, "skald"), nil
}

func (f *folderFlags) path(name string) string { return filepath.Join(f.Data, name) }

// ownerToken returns the folder's owner token, which it makes the first time.
func (f *folderFlags) ownerToken() (string, error) {
	kept, err := os.ReadFile(f.path(ownerTokenFile))
	if token := strings.TrimSpace(string(kept)); token != "" || err != nil && !errors.Is(err, fs.ErrNotExist) {
		return token, err
	}
	token := rand.Text()
	return token, durable.Replace(f.path(ownerTokenFile), []byte(token+"\n"))
}

// An address lets other commands call the server that has the folder.
type address struct {
	URL string `json:"url"`
	// Token has the owner's powers, until this server stops.
	Token string `json:"token"`
}

func (f *folderFlags) writeAddress(a address) error {
	text, err := json.Marshal(a)
	if err != nil {
		return err
	}
	return durable.Replace(f.path(addressFile), text)
}

func (f *folderFlags) readAddress() (a address, found bool) {
	text, err := os.ReadFile(f.path(addressFile))
	return a, err == nil && json.Unmarshal(text, &a) == nil
}

// forgetAddress is called by whoever holds the folder's lock, so that nobody calls a server that has gone.
func (f *folderFlags) forgetAddress() { _ = os.Remove(f.path(addressFile)) }

package folder

import (
	"encoding/json"
	"errors"
	"io/fs"
	"net"
	"os"
	"strings"
	"time"

	"github.com/skald-journal/skald/internal/durable"
)

// OwnerToken returns the owner's token, or "" if the folder has none yet.
func (f Folder) OwnerToken() (string, error) {
	kept, err := os.ReadFile(f.Path(ownerTokenFile))
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	return strings.TrimSpace(string(kept)), err
}

// OwnerTokenOr returns the owner's token. A folder that has none keeps the one given.
func (f Folder) OwnerTokenOr(first string) (string, error) {
	if token, err := f.OwnerToken(); token != "" || err != nil {
		return token, err
	}
	return first, durable.Replace(f.Path(ownerTokenFile), []byte(first+"\n"))
}

// An Address lets other commands call the server that has the folder.
type Address struct {
	URL string `json:"url"`
	// Token has the owner's powers, until this server stops.
	Token string `json:"token"`
}

// WriteAddress is for the server that holds the lock.
func (f Folder) WriteAddress(a Address) error {
	text, err := json.Marshal(a)
	if err != nil {
		return err
	}
	return durable.Replace(f.Path(addressFile), text)
}

// RunningServer returns the address in the folder if anything listens there: a server that crashed leaves its own behind.
func (f Folder) RunningServer() (a Address, found bool) {
	text, err := os.ReadFile(f.Path(addressFile))
	if err != nil || json.Unmarshal(text, &a) != nil {
		return a, false
	}
	conn, err := net.DialTimeout("tcp", strings.TrimPrefix(a.URL, "http://"), time.Second)
	return a, err == nil && conn.Close() == nil
}

// ForgetAddress is for whoever holds the lock, so that nobody calls a server that has gone.
func (f Folder) ForgetAddress() { _ = os.Remove(f.Path(addressFile)) }

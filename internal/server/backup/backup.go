// Package backup writes and reads a backup: a zip file that holds a manifest,
// and for each campaign a file of its events, one a line, with nothing sealed.
package backup

import (
	"archive/zip"
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"path"
	"time"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/merkle"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/internal/server/projector"
	"github.com/skald-journal/skald/internal/server/stream"
)

const (
	manifestName = "skald-backup.json"
	version      = 1
	// maxLine is more than any event takes.
	maxLine     = 2 << 20
	maxManifest = 256 << 20
)

// A Manifest is all of a backup but the events.
type Manifest struct {
	Version int       `json:"version"`
	Made    time.Time `json:"made"`
	// Key is the server's key, in hex.
	Key string `json:"key"`
	// OwnerToken is empty unless the data folder held it.
	OwnerToken string            `json:"owner_token,omitempty"`
	Campaigns  []Campaign        `json:"campaigns"`
	Tokens     []projector.Token `json:"tokens"`
}

// A Campaign is one campaign's entry in the manifest.
type Campaign struct {
	ID         string `json:"id"`
	Title      string `json:"title"`
	Checkpoint string `json:"checkpoint"`
	// Incomplete says why the server lacked some of the campaign's events, if it did.
	Incomplete string `json:"incomplete,omitempty"`
}

func (c Campaign) file() string { return "campaigns/" + c.ID + ".jsonl" }

// Write writes a backup. It checks each campaign's events against its checkpoint as they pass.
func Write(out io.Writer, m Manifest, eventsOf func(Campaign) iter.Seq2[*events.Event, error]) error {
	archive := zip.NewWriter(out)
	create := func(name string) (io.Writer, error) {
		header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: m.Made}
		header.SetMode(0o600)
		return archive.CreateHeader(header)
	}
	m.Version = version
	file, err := create(manifestName)
	if err != nil {
		return err
	}
	encoder := json.NewEncoder(file)
	encoder.SetIndent("", " ")
	if err := encoder.Encode(m); err != nil {
		return err
	}
	for _, c := range m.Campaigns {
		if file, err = create(c.file()); err == nil {
			err = writeEvents(file, c, eventsOf(c))
		}
		if err != nil {
			return fmt.Errorf("backing up %q: %w", c.Title, err)
		}
	}
	return archive.Close()
}

func writeEvents(file io.Writer, c Campaign, all iter.Seq2[*events.Event, error]) error {
	out := bufio.NewWriter(file)
	var tree merkle.Tree
	for e, err := range all {
		if err != nil {
			return err
		}
		tree, _ = tree.Append(e.Leaf())
		_, _ = out.Write(e.Stored())
		if err := out.WriteByte('\n'); err != nil {
			return err
		}
	}
	return errors.Join(c.check(tree), out.Flush())
}

func (c Campaign) check(tree merkle.Tree) error {
	checkpoint, err := merkle.Parse(c.Checkpoint)
	if err == nil && (checkpoint.Size != tree.Size || checkpoint.Root != tree.Root()) {
		err = errors.New("its events do not match its checkpoint")
	}
	return err
}

// A Reader reads one backup.
type Reader struct {
	Manifest
	archive fs.FS
}

// Recognize reports whether a file is a zip file, as a backup is.
func Recognize(file io.ReaderAt) bool {
	start := make([]byte, 4)
	_, _ = file.ReadAt(start, 0)
	return string(start) == "PK\x03\x04"
}

func damaged(format string, args ...any) error {
	return problem.Malformed.New("bad_backup", format, args...)
}

// Open reads a backup's manifest.
func Open(file *io.SectionReader) (*Reader, error) {
	if !Recognize(file) {
		return nil, damaged("This is not a Skald backup, which is a zip file. An archive of one campaign goes in with skald import.")
	}
	archive, err := zip.NewReader(file, file.Size())
	if err != nil {
		return nil, damaged("The backup is cut short or damaged: %v.", err)
	}
	r := &Reader{archive: archive}
	// A backup that was unpacked and zipped again is within a folder.
	if within, _ := fs.Glob(archive, "*/"+manifestName); len(within) == 1 {
		if r.archive, err = fs.Sub(archive, path.Dir(within[0])); err != nil {
			return nil, err
		}
	}
	manifest, err := r.archive.Open(manifestName)
	if err != nil {
		return nil, damaged("This zip file is not a Skald backup: it holds no %s.", manifestName)
	}
	defer manifest.Close()
	text, err := io.ReadAll(io.LimitReader(manifest, maxManifest))
	if err == nil {
		err = json.Unmarshal(text, &r.Manifest)
	}
	if err != nil {
		return nil, damaged("The backup's manifest is damaged: %v.", err)
	}
	if r.Version != version {
		return nil, damaged("The backup is of version %d, and this Skald reads version %d.", r.Version, version)
	}
	for _, c := range r.Campaigns {
		if !stream.ValidID(c.ID) {
			return nil, damaged("The backup's manifest is damaged: %.40q is not a campaign's id.", c.ID)
		}
	}
	return r, nil
}

// Lines yields a campaign's lines as they are, unchecked. It stops after an error.
func (r *Reader) Lines(c Campaign) iter.Seq2[[]byte, error] {
	return func(yield func([]byte, error) bool) {
		file, err := r.archive.Open(c.file())
		if err != nil {
			yield(nil, err)
			return
		}
		defer file.Close()
		Lines(file)(yield)
	}
}

// Lines yields a text's lines without their ends, for the caller to keep. It stops after an error.
func Lines(text io.Reader) iter.Seq2[[]byte, error] {
	return func(yield func([]byte, error) bool) {
		lines := bufio.NewScanner(text)
		lines.Buffer(make([]byte, 64<<10), maxLine)
		for lines.Scan() {
			if !yield(bytes.Clone(lines.Bytes()), nil) {
				return
			}
		}
		if err := lines.Err(); err != nil {
			yield(nil, err)
		}
	}
}

// Events returns a campaign's events, if they match its checkpoint and the verifier key signed that.
func (r *Reader) Events(c Campaign, verifierKey string) (all []*events.Event, err error) {
	var tree merkle.Tree
	for line, err := range r.Lines(c) {
		var e *events.Event
		if err == nil {
			e, err = events.Decode(line)
		}
		if err != nil {
			return nil, damaged("The backup of %q is damaged at event %d: %v.", c.Title, tree.Size+1, err)
		}
		tree, _ = tree.Append(e.Leaf())
		all = append(all, e)
	}
	if _, err = merkle.Open(c.Checkpoint, verifierKey); err == nil {
		err = c.check(tree)
	}
	if err != nil {
		return nil, damaged("The backup of %q is damaged: %v.", c.Title, err)
	}
	return all, nil
}

// Lacks returns the campaigns of which another backup holds events that this one does not.
func (r *Reader) Lacks(other *Reader) (lacked []Campaign) {
	for _, c := range other.Campaigns {
		if head, err := merkle.Parse(c.Checkpoint); err == nil && head.Size > 0 && !r.holds(c.ID, head) {
			lacked = append(lacked, c)
		}
	}
	return lacked
}

func (r *Reader) holds(id string, head merkle.Checkpoint) bool {
	var tree merkle.Tree
	for line, unread := range r.Lines(Campaign{ID: id}) {
		e, err := events.Decode(line)
		if unread != nil || err != nil {
			break
		}
		if tree, _ = tree.Append(e.Leaf()); tree.Size == head.Size {
			return tree.Root() == head.Root
		}
	}
	return false
}

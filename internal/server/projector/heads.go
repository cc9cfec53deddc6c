package projector

import (
	"bytes"
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"os"
	"slices"
	"sync"

	"github.com/skald-journal/skald/internal/durable"
	"github.com/skald-journal/skald/internal/merkle"
	"github.com/skald-journal/skald/internal/server/stream"
)

// The file is written afresh once it has this many lines more than it needs.
const spareLines = 5000

// Heads is the file of each campaign's latest signed checkpoint. It outlives the
// projections, so that a stream which has lost its end is still found out.
type Heads struct {
	path   string
	signer *merkle.Signer

	// mu guards the fields below it, and the file.
	mu     sync.Mutex
	signed map[string]string
	// position is the stream sequence up to which the file covers every command.
	position uint64
	lines    int
	torn     bool
}

// A headLine is a campaign's checkpoint, or else a position. Later lines replace earlier ones.
type headLine struct {
	Campaign   string `json:"campaign,omitempty"`
	Checkpoint string `json:"checkpoint,omitempty"`
	Position   uint64 `json:"position,omitempty"`
}

// ReadHeads reads the file at path, if there is one. It passes over damaged lines.
func ReadHeads(path string, signer *merkle.Signer) (*Heads, error) {
	h := &Heads{path: path, signer: signer, signed: map[string]string{}}
	text, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	for text := range bytes.Lines(text) {
		var line headLine
		switch h.lines++; {
		case json.Unmarshal(text, &line) != nil || !bytes.HasSuffix(text, []byte("\n")):
			h.torn = true
		case line.Campaign != "" && !stream.ValidID(line.Campaign):
			h.torn = true
		case line.Campaign != "":
			h.signed[line.Campaign] = line.Checkpoint
		default:
			h.position = line.Position
		}
	}
	return h, nil
}

// Foreign reports whether the file holds checkpoints, and the signer signed none of them.
func (h *Heads) Foreign() bool {
	all, _ := h.all()
	for _, signed := range all {
		if h.genuine(signed) {
			return false
		}
	}
	return len(all) > 0
}

func (h *Heads) all() (map[string]string, uint64) {
	h.mu.Lock()
	defer h.mu.Unlock()
	return maps.Clone(h.signed), h.position
}

// genuine is asked only of a checkpoint that would accuse the stream, since checking all would slow each start.
func (h *Heads) genuine(signed string) bool {
	_, err := merkle.Open(signed, h.signer.Key())
	return err == nil
}

// record signs and keeps those of the checkpoints that are later than the ones held.
func (h *Heads) record(latest map[string]merkle.Checkpoint, position uint64) error {
	h.mu.Lock()
	defer h.mu.Unlock()
	var lines []headLine
	for id, checkpoint := range latest {
		held, _ := merkle.Parse(h.signed[id])
		if held.Size < checkpoint.Size || held != checkpoint && !h.genuine(h.signed[id]) {
			h.signed[id] = h.signer.Sign(checkpoint)
			lines = append(lines, headLine{Campaign: id, Checkpoint: h.signed[id]})
		}
	}
	if position != 0 && position != h.position {
		h.position = position
		lines = append(lines, headLine{Position: position})
	}
	if h.lines += len(lines); h.torn || h.lines > 2*len(h.signed)+spareLines {
		return h.rewrite()
	}
	if len(lines) == 0 {
		return nil
	}
	err := durable.Append(h.path, encodeLines(lines))
	h.torn = err != nil
	return err
}

// replace keeps a repaired campaign's checkpoint, even if it is earlier than the one held.
func (h *Heads) replace(id string, checkpoint merkle.Checkpoint) error {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.signed[id] = h.signer.Sign(checkpoint); checkpoint.Size == 0 {
		delete(h.signed, id)
	}
	return h.rewrite()
}

func (h *Heads) rewrite() error {
	var lines []headLine
	for _, id := range slices.Sorted(maps.Keys(h.signed)) {
		lines = append(lines, headLine{Campaign: id, Checkpoint: h.signed[id]})
	}
	err := durable.Replace(h.path, encodeLines(append(lines, headLine{Position: h.position})))
	h.lines, h.torn = len(lines)+1, err != nil
	return err
}

func encodeLines(lines []headLine) []byte {
	var text bytes.Buffer
	for _, line := range lines {
		_ = json.NewEncoder(&text).Encode(line) // Strings and numbers always encode.
	}
	return text.Bytes()
}

// signHeads records the heads of the campaigns that have moved.
func (p *Projector) signHeads() error {
	p.mu.Lock()
	moved, position := p.unsigned, p.position
	p.unsigned = map[string]bool{}
	p.mu.Unlock()
	if p.number(suspectNote) != 0 {
		position = 0
	}
	latest := map[string]merkle.Checkpoint{}
	for id := range moved {
		if summary := p.store.Summary(id); summary.Tree.Size > 0 && !p.Damage(id).Unreadable {
			latest[id] = merkle.Checkpoint{Origin: summary.Origin, Size: summary.Tree.Size, Root: summary.Tree.Root()}
		}
	}
	return p.config.Heads.record(latest, position)
}

// holdsSignedHeads reports whether the projections extend every signed head.
func (p *Projector) holdsSignedHeads() (bool, error) {
	all, _ := p.config.Heads.all()
	for id, signed := range all {
		checkpoint, _ := merkle.Parse(signed)
		holds, err := Holds(p.store, id, checkpoint.Size, checkpoint.Root)
		if err != nil || !holds && p.config.Heads.genuine(signed) {
			return false, err
		}
	}
	return true, nil
}

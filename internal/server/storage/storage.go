// Package storage holds the stream and its projections for those who read and write campaigns.
// The projections can be replaced while it serves.
package storage

import (
	"context"
	"log/slog"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"github.com/skald-journal/skald/internal/durable"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/internal/server/folder"
	"github.com/skald-journal/skald/internal/server/projector"
	"github.com/skald-journal/skald/internal/server/stream"
)

// Config says where the campaigns are kept.
type Config struct {
	Folder folder.Folder
	// Stream says how to reach an external server, if there is one.
	Stream stream.Config
	Log    *slog.Logger
}

// A Storage is safe for concurrent use, but for the methods that replace its parts: upkeep lets one of those run at a time.
type Storage struct {
	config Config
	// life ends when the server begins to stop.
	life   context.Context
	stream *stream.Stream
	heads  *projector.Heads

	// gate guards against the projector being replaced under a write: writers share it, and a replacement holds it alone.
	gate sync.RWMutex
	// current is nil during a replacement. Readers load it without the gate.
	current atomic.Pointer[projector.Projector]

	campaigns sync.Map // of *Campaign, by id
}

// New returns a Storage that has nothing open. OpenStream comes next, and then OpenProjections.
func New(life context.Context, c Config) *Storage { return &Storage{config: c, life: life} }

// OpenStream connects to NATS, or starts the embedded server.
func (s *Storage) OpenStream(ctx context.Context) (*stream.Stream, error) {
	c := s.config.Stream
	c.Dir, c.Keep, c.Log = s.config.Folder.Path(folder.StreamFolder), s.keepBlock, s.config.Log
	opened, err := stream.Open(ctx, c)
	if err == nil {
		s.stream = opened
	}
	return opened, err
}

func (s *Storage) keepBlock(name string, damaged []byte) error {
	kept, err := s.config.Folder.NewKept()
	if err != nil {
		return err
	}
	s.config.Log.Error("a file of the journal is damaged, and only its sound records will be used", "file", name, "kept", kept)
	return durable.Replace(filepath.Join(kept, name), damaged)
}

// OpenProjections brings the projections up to date, and holds them against the signed heads.
func (s *Storage) OpenProjections(ctx context.Context, heads *projector.Heads) error {
	s.heads = heads
	return s.openProjector(ctx)
}

// Close waits for the writes that are under way.
func (s *Storage) Close() (err error) {
	s.gate.Lock()
	defer s.gate.Unlock()
	if p := s.current.Swap(nil); p != nil {
		err = p.Close()
	}
	if s.stream != nil {
		s.stream.Close()
	}
	return err
}

// ErrReplacing is the answer while there are no projections.
var ErrReplacing = problem.Unavailable.New("not_ready", "The projections are being rebuilt, or the server is stopping. Try again shortly.")

// A reader waits this long for projections that are being replaced.
const replacePatience = 2 * time.Second

// Current returns the projector, or nil while it is being replaced.
func (s *Storage) Current() *projector.Projector { return s.current.Load() }

func (s *Storage) await() (*projector.Projector, error) {
	for waited := time.Duration(0); waited < replacePatience && s.life.Err() == nil; waited += 10 * time.Millisecond {
		if p := s.Current(); p != nil {
			return p, nil
		}
		time.Sleep(10 * time.Millisecond)
	}
	return nil, ErrReplacing
}

// Synced returns the projector, once it shows every command that any instance has acknowledged.
// With an external NATS server that costs a round trip, so a request keeps the Campaign that it finds.
func (s *Storage) Synced(ctx context.Context) (*projector.Projector, error) {
	p, err := s.await()
	if err != nil {
		return nil, err
	}
	return p, p.Sync(ctx)
}

// pin returns the projector, which is not replaced until unpin is called.
func (s *Storage) pin() (*projector.Projector, error) {
	// A writer is refused at once, and does not queue behind a rebuild.
	if s.Current() == nil {
		return nil, ErrReplacing
	}
	s.gate.RLock()
	if p := s.Current(); p != nil {
		return p, nil
	}
	s.unpin()
	return nil, ErrReplacing
}

func (s *Storage) unpin() { s.gate.RUnlock() }

// AddToken stores a seat's token.
func (s *Storage) AddToken(ctx context.Context, token projector.Token) error {
	p, err := s.pin()
	if err != nil {
		return err
	}
	defer s.unpin()
	if err := s.checkRoom(p, 0); err != nil {
		return err
	}
	return p.AddToken(ctx, token)
}

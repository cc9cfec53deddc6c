// Package stream keeps every campaign's commands in one NATS JetStream
// stream. It stores and reads messages, and knows nothing of what events mean.
package stream

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// Name is the name of the stream.
const Name = "SKALD"

const allSubjects = "skald.>"

// NATSVersion is that of the embedded server.
const NATSVersion = server.VERSION

// Config says where the stream is.
type Config struct {
	// Dir is the folder of the embedded server, which runs if URL is empty.
	Dir string
	// Keep is given each of that server's files that is found damaged, before the damage is taken out of it.
	Keep func(name string, damaged []byte) error
	// URL lists external servers, with commas between them.
	URL string
	Access
	// Replicas is for a new stream. 0 means three on a cluster, and otherwise one.
	Replicas int
	// MaxBytes caps a new stream on external servers. 0 means no cap, unless the account requires one.
	MaxBytes int64
	Log      *slog.Logger
}

// A Stream is a connection to the stream.
type Stream struct {
	embedded *server.Server
	conn     *nats.Conn
	js       jetstream.JetStream
	stream   jetstream.Stream
	// running ends if the embedded server halts, since it then answers nothing.
	running context.Context
	halt    func()

	// maxMessage is the stream's max_msg_size, and denied the last thing that NATS forbade.
	maxMessage atomic.Int32
	denied     atomic.Pointer[denial]

	full atomic.Bool
	// promised counts the bytes of the long messages being sent, and unreported those of the ones sent lately.
	promised, unreported atomic.Int64
	// probing guards the stream named probeName.
	probing      sync.Mutex
	watching     sync.WaitGroup
	stopWatching func()
}

// Open connects to the stream, and makes it if there is none. The caller must hold the lock on Dir.
func Open(ctx context.Context, c Config) (_ *Stream, err error) {
	s := &Stream{}
	s.running, s.halt = context.WithCancel(context.Background())
	defer func() {
		if err != nil {
			s.Close()
		}
	}()
	if c.URL == "" {
		if err := siftBlocks(c.Dir, c.Keep); err != nil {
			return nil, err
		}
		if s.embedded, err = embed(c.Dir, c.Log, s.halt); err != nil {
			return nil, err
		}
		s.conn, err = nats.Connect("", nats.InProcessServer(s.embedded))
	} else {
		s.conn, err = s.connect(c)
	}
	if err != nil {
		return nil, fmt.Errorf("connecting to NATS: %w", err)
	}
	if s.js, err = jetstream.New(s.conn); err != nil {
		return nil, err
	}
	if err := s.awaitStream(ctx, c); err != nil {
		return nil, err
	}
	found := s.stream.CachedInfo().Config
	s.maxMessage.Store(found.MaxMsgSize)
	if err := errors.Join(checkConfig(found), s.checkMessageLimit()); err != nil {
		return nil, err
	}
	if s.Shared() {
		var life context.Context
		life, s.stopWatching = context.WithCancel(context.Background())
		s.watching.Go(func() { s.watchRoom(life) })
	}
	return s, nil
}

// Shared reports whether other processes may be writing to the stream.
func (s *Stream) Shared() bool { return s.embedded == nil }

// Halted reports whether the embedded server has met a disk error. It then stores nothing until it is opened again.
func (s *Stream) Halted() bool { return s.running.Err() != nil }

// request returns the context of one request.
func (s *Stream) request(ctx context.Context) (context.Context, func()) {
	ctx, cancel := context.WithTimeout(ctx, s.patience())
	forget := context.AfterFunc(s.running, cancel)
	return ctx, func() { forget(); cancel() }
}

// patience is how long one request may take. The embedded server loses none, though its disk may be slow.
func (s *Stream) patience() time.Duration {
	if s.Shared() {
		return 2 * time.Second
	}
	return 20 * time.Second
}

// The subject on which instances tell each other who is connected. It is outside the stream.
const presenceSubject = "skald-presence"

// Announce tells every instance something that is not stored, and may be lost.
func (s *Stream) Announce(news []byte) { _ = s.conn.Publish(presenceSubject, news) }

// Listen calls hear with every announcement, this instance's own too, until the stream is closed.
func (s *Stream) Listen(hear func(news []byte)) error {
	_, err := s.conn.Subscribe(presenceSubject, func(m *nats.Msg) { hear(m.Data) })
	return err
}

// Close disconnects, and stops the embedded server.
func (s *Stream) Close() {
	if s.stopWatching != nil {
		s.stopWatching()
		s.watching.Wait()
	}
	if s.conn != nil {
		s.conn.Close()
	}
	if s.embedded != nil {
		s.embedded.Shutdown()
		s.embedded.WaitForShutdown()
	}
}

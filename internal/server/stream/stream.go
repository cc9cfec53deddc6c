// Package stream keeps every campaign's commands in one NATS JetStream
// stream. It stores and reads messages, and knows nothing of what events mean.
package stream

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"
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
	Log      *slog.Logger
}

// Access is how to log in to external servers. Credentials, CA, Cert and CertKey name files.
type Access struct {
	User, Password, Token string
	Credentials           string
	CA, Cert, CertKey     string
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
		s.conn, err = connect(c)
	}
	if err != nil {
		return nil, fmt.Errorf("connecting to NATS: %w", err)
	}
	if s.js, err = jetstream.New(s.conn); err != nil {
		return nil, err
	}
	if err := s.awaitStream(ctx, c.Replicas); err != nil {
		return nil, err
	}
	return s, checkConfig(s.stream.CachedInfo().Config)
}

func connect(c Config) (*nats.Conn, error) {
	options := []nats.Option{
		nats.Name("skald"), nats.MaxReconnects(-1), nats.ReconnectWait(250 * time.Millisecond), nats.Timeout(time.Second),
		// A paused server keeps its socket open, so only pings find it out.
		nats.PingInterval(time.Second), nats.MaxPingsOutstanding(2),
		// A write must fail now rather than be sent long after its sender was told so.
		nats.ReconnectBufSize(-1),
		nats.DisconnectErrHandler(func(_ *nats.Conn, err error) {
			if err != nil {
				c.Log.Warn("lost the connection to NATS", "error", err)
			}
		}),
		nats.ReconnectHandler(func(conn *nats.Conn) { c.Log.Info("reconnected to NATS", "server", conn.ConnectedUrlRedacted()) }),
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) {
			c.Log.Warn("NATS reported an error", "error", err)
		}),
	}
	if c.User != "" {
		options = append(options, nats.UserInfo(c.User, c.Password))
	}
	if c.Token != "" {
		options = append(options, nats.Token(c.Token))
	}
	if c.Credentials != "" {
		options = append(options, nats.UserCredentials(c.Credentials))
	}
	if c.CA != "" {
		options = append(options, nats.RootCAs(c.CA))
	}
	if c.Cert != "" || c.CertKey != "" {
		options = append(options, nats.ClientCert(c.Cert, c.CertKey))
	}
	return nats.Connect(c.URL, options...)
}

// awaitStream allows a cluster that has only just started the time to elect its leaders.
func (s *Stream) awaitStream(ctx context.Context, replicas int) error {
	if replicas == 0 {
		if replicas = 1; s.Shared() && s.conn.ConnectedClusterName() != "" {
			replicas = 3
		}
	}
	for giveUp := time.Now().Add(30 * time.Second); ; time.Sleep(200 * time.Millisecond) {
		err := s.findStream(ctx, replicas)
		switch {
		case err == nil:
			return nil
		case ctx.Err() != nil:
			return ctx.Err()
		case s.conn.ConnectedClusterName() == "" && s.conn.IsConnected(), time.Now().After(giveUp):
			return fmt.Errorf("opening the JetStream stream %s: %w", Name, err)
		}
	}
}

func (s *Stream) findStream(ctx context.Context, replicas int) (err error) {
	ctx, cancel := s.request(ctx)
	defer cancel()
	s.stream, err = s.js.Stream(ctx, Name)
	if errors.Is(err, jetstream.ErrStreamNotFound) {
		s.stream, err = s.js.CreateStream(ctx, jetstream.StreamConfig{
			Name: Name, Description: "Skald's campaigns", Subjects: []string{allSubjects}, Replicas: replicas,
			Storage: jetstream.FileStorage, Discard: jetstream.DiscardNew, DenyDelete: true, DenyPurge: true,
		})
	}
	if err != nil {
		return err
	}
	_, err = s.State(ctx)
	return err
}

// checkConfig refuses a stream that could drop messages or give stale answers.
func checkConfig(c jetstream.StreamConfig) error {
	var wrong []string
	for setting, isRight := range map[string]bool{
		"subjects must be " + allSubjects:    slices.Equal(c.Subjects, []string{allSubjects}),
		"storage must be file":               c.Storage == jetstream.FileStorage,
		"retention must be limits":           c.Retention == jetstream.LimitsPolicy,
		"discard must be new":                c.Discard == jetstream.DiscardNew,
		"max_age must be 0":                  c.MaxAge == 0,
		"max_msgs must be -1":                c.MaxMsgs <= 0,
		"max_bytes must be -1":               c.MaxBytes <= 0,
		"max_msgs_per_subject must be -1":    c.MaxMsgsPerSubject <= 0,
		"deny_delete must be true":           c.DenyDelete,
		"deny_purge must be true":            c.DenyPurge,
		"allow_direct must be false":         !c.AllowDirect,
		"allow_rollup_hdrs must be false":    !c.AllowRollup,
		"allow_msg_ttl must be false":        !c.AllowMsgTTL,
		"no_ack must be false":               !c.NoAck,
		"persist_mode must be default":       c.PersistMode == jetstream.DefaultPersistMode,
		"subject_transform must not be used": c.SubjectTransform == nil,
	} {
		if !isRight {
			wrong = append(wrong, setting)
		}
	}
	if len(wrong) > 0 {
		slices.Sort(wrong)
		return fmt.Errorf("the JetStream stream %s is not safe to keep a journal in: %s", Name, strings.Join(wrong, "; "))
	}
	return nil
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

// State is the stream's own account of itself, which damage can make untrue.
type State struct{ Last, Messages uint64 }

// A leader is believed for this long after it last heard from a majority. An election takes four seconds or more.
const lease = 3 * time.Second

// State asks the stream's leader. It fails if that leader may have been replaced.
func (s *Stream) State(ctx context.Context) (State, error) {
	ctx, cancel := s.request(ctx)
	defer cancel()
	info, err := s.stream.Info(ctx)
	if err != nil {
		return State{}, err
	}
	if info.Config.Replicas > 1 {
		if info.Cluster == nil || info.Cluster.Leader == "" {
			return State{}, errors.New("the stream has no leader")
		}
		heard := 1
		for _, peer := range info.Cluster.Replicas {
			if !peer.Offline && peer.Active > 0 && peer.Active < lease {
				heard++
			}
		}
		if heard <= info.Config.Replicas/2 {
			return State{}, errors.New("the stream's leader is out of touch with a majority of its servers")
		}
	}
	return State{Last: info.State.LastSeq, Messages: info.State.Msgs}, nil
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
	if s.conn != nil {
		s.conn.Close()
	}
	if s.embedded != nil {
		s.embedded.Shutdown()
		s.embedded.WaitForShutdown()
	}
}

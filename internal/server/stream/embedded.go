package stream

import (
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats-server/v2/server"
)

// embed starts a server that only this process can reach, and that syncs each message before it answers.
func embed(dir string, log *slog.Logger, halt func()) (*server.Server, error) {
	embedded, err := server.NewServer(&server.Options{
		ServerName: "skald", DontListen: true, NoSigs: true,
		JetStream: true, StoreDir: dir, SyncAlways: true,
		// The default limit is a share of what was free at start, and would outlast a full disk.
		JetStreamMaxStore: 1 << 60, JetStreamMaxMemory: 64 << 20,
	})
	if err != nil {
		return nil, fmt.Errorf("starting the embedded NATS server: %w", err)
	}
	logger := &serverLog{log: log.With("from", "nats"), halt: halt}
	embedded.SetLogger(logger, false, false)
	embedded.Start()
	fatal := logger.fatal.Load()
	if fatal == nil && !embedded.ReadyForConnections(time.Minute) {
		fatal = new("it did not become ready")
	}
	if fatal != nil {
		embedded.Shutdown()
		return nil, errors.New("starting the embedded NATS server: " + *fatal)
	}
	return embedded, nil
}

// serverLog passes on the embedded server's warnings and errors.
type serverLog struct {
	log   *slog.Logger
	halt  func()
	fatal atomic.Pointer[string]
}

func (l *serverLog) Noticef(format string, args ...any) { l.log.Debug(fmt.Sprintf(format, args...)) }
func (l *serverLog) Warnf(format string, args ...any)   { l.log.Warn(fmt.Sprintf(format, args...)) }

// Errorf is the only place where the server says that it has given up on its files.
func (l *serverLog) Errorf(format string, args ...any) {
	text := fmt.Sprintf(format, args...)
	if l.log.Error(text); strings.Contains(text, "write error") || strings.Contains(text, "DISABLED") {
		l.halt()
	}
}

func (l *serverLog) Fatalf(format string, args ...any) {
	l.fatal.Store(new(fmt.Sprintf(format, args...)))
}
func (l *serverLog) Debugf(string, ...any) {}
func (l *serverLog) Tracef(string, ...any) {}

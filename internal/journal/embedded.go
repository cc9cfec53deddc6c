package journal

import (
	"errors"
	"fmt"
	"log/slog"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats-server/v2/server"
)

// embed starts a server that only this process can reach, and that syncs each message before it answers.
func embed(dir string, log *slog.Logger) (*server.Server, error) {
	embedded, err := server.NewServer(&server.Options{
		ServerName: "skald", DontListen: true, NoSigs: true,
		JetStream: true, StoreDir: dir, SyncAlways: true,
		// The default limit is a share of what was free at start, and would outlast a full disk.
		JetStreamMaxStore: 1 << 60, JetStreamMaxMemory: 64 << 20,
	})
	if err != nil {
		return nil, fmt.Errorf("starting the embedded NATS server: %w", err)
	}
	logger := &serverLog{log: log.With("from", "nats")}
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
	fatal atomic.Pointer[string]
}

func (l *serverLog) Noticef(format string, args ...any) { l.log.Debug(fmt.Sprintf(format, args...)) }
func (l *serverLog) Warnf(format string, args ...any)   { l.log.Warn(fmt.Sprintf(format, args...)) }
func (l *serverLog) Errorf(format string, args ...any)  { l.log.Error(fmt.Sprintf(format, args...)) }
func (l *serverLog) Fatalf(format string, args ...any) {
	l.fatal.Store(new(fmt.Sprintf(format, args...)))
}
func (l *serverLog) Debugf(string, ...any) {}
func (l *serverLog) Tracef(string, ...any) {}

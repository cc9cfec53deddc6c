package stream

import (
	"errors"
	"time"

	"github.com/nats-io/nats.go"
)

// Access is how to log in to external servers. Credentials, CA, Cert and CertKey name files.
type Access struct {
	User, Password, Token string
	Credentials           string
	CA, Cert, CertKey     string
}

// A denial is NATS's word that the user lacks a permission. It comes apart from the request, which gets no answer.
type denial struct {
	words string
	at    time.Time
}

func (s *Stream) connect(c Config) (*nats.Conn, error) {
	options := []nats.Option{
		nats.Name("skald"), nats.MaxReconnects(-1), nats.ReconnectWait(250 * time.Millisecond), nats.Timeout(time.Second),
		// A paused server keeps its socket open, so only pings find it out.
		nats.PingInterval(time.Second), nats.MaxPingsOutstanding(2),
		// A write must fail now rather than be sent long after its sender was told so.
		nats.ReconnectBufSize(-1),
		// A login that is refused now may work once the server's settings are put right.
		nats.IgnoreAuthErrorAbort(),
		nats.DisconnectErrHandler(func(_ *nats.Conn, err error) {
			if err != nil {
				c.Log.Warn("lost the connection to NATS", "error", err)
			}
		}),
		nats.ReconnectHandler(func(conn *nats.Conn) { c.Log.Info("reconnected to NATS", "server", conn.ConnectedUrlRedacted()) }),
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) {
			if c.Log.Warn("NATS reported an error", "error", err); errors.Is(err, nats.ErrPermissionViolation) {
				s.denied.Store(&denial{words: err.Error(), at: time.Now()})
			}
		}),
		nats.NoCallbacksAfterClientClose(),
		nats.ClosedHandler(func(conn *nats.Conn) {
			c.Log.Error("NATS has closed the connection for good: restart Skald", "error", conn.LastError())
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

// Disconnected reports whether an external server has ended the connection in a way that the client does not come back from.
func (s *Stream) Disconnected() bool { return s.Shared() && s.conn.IsClosed() }

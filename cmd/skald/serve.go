package main

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"time"

	"github.com/skald-journal/skald/api"
	"github.com/skald-journal/skald/internal/table"
)

const (
	defaultListen = "127.0.0.1:7878"
	shutdownGrace = 10 * time.Second
)

type serveCommand struct {
	Listen     string  `default:"127.0.0.1:7878" placeholder:"HOST:PORT" help:"The address to serve on (${default})."`
	Demo       bool    `help:"Load the example games, once."`
	OwnerToken string  `placeholder:"TOKEN" help:"The owner's token. The default is made once and kept in the data folder."`
	RateLimit  float64 `default:"200" placeholder:"N" help:"Requests a second for each seat (${default}). 0 turns the limit off."`
	reachFlags
	folderFlags
}

func (s *serveCommand) Validate() error {
	if s.RateLimit < 0 {
		return errors.New("--rate-limit must be 0 or more")
	}
	return s.checkURL()
}

func (s *serveCommand) Run(con *console) (err error) {
	config, err := s.config()
	if err != nil {
		return err
	}
	config.Log = slog.New(slog.NewTextHandler(con.err, nil))
	host, err := table.Open(con.ctx, config)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, host.Close()) }()
	s.forgetAddress()
	defer s.forgetAddress()
	return s.serve(con, host, config.Log)
}

func (s *serveCommand) serve(con *console, host *table.Host, log *slog.Logger) (err error) {
	listener, err := net.Listen("tcp", s.widen(s.Listen))
	if err != nil {
		return fmt.Errorf("%w: choose another address with --listen", err)
	}
	defer listener.Close()
	bases, err := s.bases(listener.Addr().(*net.TCPAddr), localNetworks())
	if err != nil {
		return err
	}
	ownerToken := s.OwnerToken
	if ownerToken == "" {
		if ownerToken, err = s.ownerToken(); err != nil {
			return err
		}
	}
	if s.Demo {
		if err := loadDemo(con.ctx, host); err != nil {
			return err
		}
	}
	local := address{URL: localURL(listener), Token: rand.Text()}
	if err := s.writeAddress(local); err != nil {
		return err
	}
	server := &http.Server{
		Handler: api.New(api.Config{
			Host: host, OwnerTokens: []string{ownerToken, local.Token}, RateLimit: s.RateLimit, Stopping: con.ctx.Done(), Log: log,
			BaseURL: cmp.Or(bases...),
		}),
		ReadHeaderTimeout: 10 * time.Second,
		IdleTimeout:       2 * time.Minute,
		ErrorLog:          slog.NewLogLogger(log.Handler(), slog.LevelWarn),
	}
	s.banner(con, local.URL, ownerToken, bases)
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-con.ctx.Done():
	}
	ctx, cancel := context.WithTimeout(context.Background(), shutdownGrace)
	defer cancel()
	if server.Shutdown(ctx) != nil {
		return server.Close()
	}
	return nil
}

// localURL is the address at which this machine reaches the listener.
func localURL(listener net.Listener) string {
	at := *listener.Addr().(*net.TCPAddr)
	if at.IP.IsUnspecified() {
		at.IP = net.IPv4(127, 0, 0, 1)
	}
	return "http://" + at.String()
}

func (s *serveCommand) banner(con *console, base, ownerToken string, bases []string) {
	// A token that was given is not printed, since a service's output goes to its log.
	link := base + "/join#" + url.PathEscape(ownerToken)
	if s.OwnerToken != "" {
		link = base + "/join#YOUR-OWNER-TOKEN"
	}
	fmt.Fprintf(con.out, "Skald is serving at %s\nIts data is in %s\n\nOpen this link to sign in as the owner, and keep it to yourself:\n\n  %s\n\n", base, s.Data, link)
	if len(bases) > 0 || s.Listen == defaultListen {
		describeReach(con.out, bases)
	}
	if s.Demo {
		fmt.Fprint(con.out, "The example games are there to replay, read and audit. In another terminal, try:\n\n  skald campaigns\n  skald story \"The Drowned Bell\"\n\n")
	}
	fmt.Fprintln(con.out, "Press Ctrl-C to stop.")
}

package web_test

import (
	"bytes"
	"context"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/skald-journal/skald/api"
	"github.com/skald-journal/skald/internal/testkit/apitest"
)

// roomHost leads to loopback, and yet is no secure context: like a LAN address, it has no crypto.subtle.
const roomHost = "table.test"

// A room is a real server, and the Wi-Fi between it and the browsers.
type room struct {
	*apitest.Server
	t       testing.TB
	address string
	wifi    *httptest.Server
	backend atomic.Pointer[url.URL]
	// down drops every request. received counts the bytes of the API's answers.
	down     atomic.Bool
	received atomic.Int64
	// meddle, if set, may answer a request itself, or change how it is passed on.
	meddle atomic.Pointer[meddler]

	mutex sync.Mutex
	// overheard holds each request's address and referrer, as a log would.
	overheard []string
}

type meddler func(w http.ResponseWriter, r *http.Request, pass http.Handler)

func newRoom(t testing.TB) *room {
	needChromium(t)
	if test, isTest := t.(*testing.T); isTest {
		test.Parallel()
	}
	r := &room{t: t}
	proxy := &httputil.ReverseProxy{
		Rewrite:  func(out *httputil.ProxyRequest) { out.SetURL(r.backend.Load()) },
		ErrorLog: log.New(io.Discard, "", 0),
	}
	r.wifi = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		r.mutex.Lock()
		r.overheard = append(r.overheard, request.URL.String()+" "+request.Referer())
		r.mutex.Unlock()
		if strings.HasPrefix(request.URL.Path, "/api/") {
			w = counted{w, &r.received}
		}
		if r.down.Load() {
			panic(http.ErrAbortHandler)
		} else if meddle := r.meddle.Load(); meddle != nil {
			(*meddle)(w, request, proxy)
		} else {
			proxy.ServeHTTP(w, request)
		}
	}))
	t.Cleanup(r.wifi.Close)
	r.address = strings.Replace(r.wifi.URL, "127.0.0.1", roomHost, 1)
	r.serve(t.TempDir())
	return r
}

// serve starts a server on a data folder, at the room's one address.
func (r *room) serve(data string) {
	r.Server = apitest.StartIn(r.t, data, api.Config{BaseURL: r.address})
	backend, _ := url.Parse(r.URL)
	r.backend.Store(backend)
}

func (r *room) dropOut() {
	r.down.Store(true)
	r.wifi.CloseClientConnections()
}

// meddleWith hands the requests whose path ends so to a meddler, until the function returned is called.
func (r *room) meddleWith(ending string, meddle meddler) (stop func()) {
	r.meddle.Store(new(meddler(func(w http.ResponseWriter, request *http.Request, pass http.Handler) {
		if strings.HasSuffix(request.URL.Path, ending) {
			meddle(w, request, pass)
		} else {
			pass.ServeHTTP(w, request)
		}
	})))
	return func() { r.meddle.Store(nil) }
}

// loseAnswer lets the server act, and then drops the connection.
func loseAnswer(_ http.ResponseWriter, r *http.Request, pass http.Handler) {
	pass.ServeHTTP(httptest.NewRecorder(), r.WithContext(context.WithoutCancel(r.Context())))
	panic(http.ErrAbortHandler)
}

// rewriting changes some words in a feed.
func rewriting(old, forged string) meddler {
	return func(w http.ResponseWriter, r *http.Request, pass http.Handler) {
		pass.ServeHTTP(rewritten{w, []byte(old), []byte(forged)}, r)
	}
}

type rewritten struct {
	http.ResponseWriter
	old, forged []byte
}

func (w rewritten) Unwrap() http.ResponseWriter { return w.ResponseWriter }

func (w rewritten) Write(data []byte) (int, error) {
	_, err := w.ResponseWriter.Write(bytes.ReplaceAll(data, w.old, w.forged))
	return len(data), err
}

type counted struct {
	http.ResponseWriter
	total *atomic.Int64
}

func (w counted) Unwrap() http.ResponseWriter { return w.ResponseWriter }

func (w counted) Write(data []byte) (int, error) {
	w.total.Add(int64(len(data)))
	return w.ResponseWriter.Write(data)
}

func (r *room) link(token string) string { return r.address + "/join#" + url.PathEscape(token) }

// count returns how many of a campaign's last thousand entries hold some text.
func count(seat apitest.Client, text string) int {
	var list struct{ Entries []struct{ Text string } }
	seat.Get("/entries?before=1000000000&limit=1000").Into(&list)
	found := 0
	for _, entry := range list.Entries {
		if strings.Contains(entry.Text, text) {
			found++
		}
	}
	return found
}

const hesk = `{"type":"hero.create","name":"Hesk","attributes":{"warrior":12,"sorcerer":4,"explorer":8},"abilities":{"Axe":10,"Oar":6},"trait":"Vengeful"}`

// seatAnn makes a campaign in which Ann's hero is in a scene.
func (r *room) seatAnn() (gm, ann apitest.Client) {
	gm = r.Create("thews")
	ann = gm.Invite("Ann", "player")
	ann.Send(hesk)
	gm.Send(`{"type":"scene.frame","title":"The Reeds"}`)
	return gm, ann
}

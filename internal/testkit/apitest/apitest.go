// Package apitest runs a real server for tests, and holds every answer against the OpenAPI document.
package apitest

import (
	"bytes"
	"encoding/json"
	"io"
	"mime"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/skald-journal/skald/api"
)

// OwnerToken is the owner's token on every test server.
const OwnerToken = "the-owner's-token"

// A Server is Skald on loopback, with its own embedded NATS and data folder.
type Server struct {
	URL  string
	Data string
	Host *api.Host
	// Close may be called early, to open the folder again.
	Close func()
	t     testing.TB
}

// Start starts a server in a new folder.
func Start(t testing.TB) *Server { return StartIn(t, t.TempDir(), api.Config{}) }

// StartIn starts a server in the folder. It fills in the config's host and owner's token.
func StartIn(t testing.TB, data string, config api.Config) *Server {
	t.Helper()
	return StartOn(t, api.HostConfig{Data: data}, config)
}

// StartOn is StartIn for a host with settings of its own.
func StartOn(t testing.TB, on api.HostConfig, config api.Config) *Server {
	t.Helper()
	host, err := api.OpenHost(t.Context(), on)
	if err != nil {
		t.Fatal(err)
	}
	stopping := make(chan struct{})
	config.Host, config.OwnerTokens, config.Stopping = host, []string{OwnerToken}, stopping
	listening := httptest.NewServer(api.New(config))
	s := &Server{URL: listening.URL, Data: on.Data, Host: host, t: t}
	s.Close = func() {
		s.Close = func() {}
		close(stopping)
		listening.Close()
		if err := host.Close(); err != nil {
			t.Error(err)
		}
	}
	t.Cleanup(func() { s.Close() })
	return s
}

// A Client calls the server with one token. Its paths are under one campaign, or else under /api/v1.
type Client struct {
	Server *Server
	Token  string
	// Campaign and Seat are ids. The owner has neither.
	Campaign, Seat string
}

// Owner returns the owner's client.
func (s *Server) Owner() Client { return Client{Server: s, Token: OwnerToken} }

// Create makes a campaign, and returns its GM's client.
func (s *Server) Create(ruleset string) Client {
	s.t.Helper()
	return s.GM(s.Owner().Post("/campaigns", map[string]string{"title": "A Test", "ruleset": ruleset}))
}

// Play plays a script into a new campaign, and returns its GM's client.
func (s *Server) Play(script string) Client {
	s.t.Helper()
	return s.GM(s.Owner().Post("/scripts", script))
}

// GM returns the client of the GM whom an answer of 201 {id, token} names.
func (s *Server) GM(made Answer) Client {
	s.t.Helper()
	var created struct{ ID, Token string }
	made.Want(http.StatusCreated).Into(&created)
	return Client{Server: s, Token: created.Token, Campaign: created.ID}
}

// Invite adds a seat, and returns its client.
func (c Client) Invite(name, role string) Client {
	c.Server.t.Helper()
	var seat struct{ ID, Token string }
	c.Post("/seats", map[string]string{"name": name, "role": role}).Want(http.StatusCreated).Into(&seat)
	return Client{Server: c.Server, Token: seat.Token, Campaign: c.Campaign, Seat: seat.ID}
}

// Request returns a request that is not sent yet. A body that is no string or bytes is sent as JSON.
// Headers are names and values in turn.
func (c Client) Request(method, path string, body any, headers ...string) *http.Request {
	t := c.Server.t
	t.Helper()
	if c.Campaign != "" {
		path = "/campaigns/" + c.Campaign + path
	}
	var payload []byte
	switch body := body.(type) {
	case nil:
	case string:
		payload = []byte(body)
	case []byte:
		payload = body
	default:
		payload, _ = json.Marshal(body)
	}
	request, err := http.NewRequestWithContext(t.Context(), method, c.Server.URL+"/api/v1"+path, bytes.NewReader(payload))
	if err != nil {
		t.Fatal(err)
	}
	if c.Token != "" {
		request.Header.Set("Authorization", "Bearer "+c.Token)
	}
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	return request
}

// Do sends a request, and fails the test if the OpenAPI document does not allow the answer.
func (c Client) Do(method, path string, body any, headers ...string) Answer {
	t := c.Server.t
	t.Helper()
	request := c.Request(method, path, body, headers...)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	answer := Answer{Status: response.StatusCode, Header: response.Header, t: t, asked: method + " " + path}
	if answer.Body, err = io.ReadAll(response.Body); err != nil {
		t.Fatal(err)
	}
	mediaType, _, _ := mime.ParseMediaType(response.Header.Get("Content-Type"))
	if err := check(request, answer, mediaType); err != nil {
		t.Errorf("%s gave %d %.2000s\nwhich the OpenAPI document does not allow: %.2000v", answer.asked, answer.Status, answer.Body, err)
	}
	return answer
}

// Get sends a GET.
func (c Client) Get(path string) Answer {
	c.Server.t.Helper()
	return c.Do(http.MethodGet, path, nil)
}

// Post sends a POST.
func (c Client) Post(path string, body any, headers ...string) Answer {
	c.Server.t.Helper()
	return c.Do(http.MethodPost, path, body, headers...)
}

// An Event is an event as a client reads it.
type Event struct {
	Seq            uint64
	ID, Type, Leaf string
	Stored         string
	Data           map[string]any
}

// A Receipt acknowledges a command.
type Receipt struct {
	Seq        uint64
	Events     []Event
	Checkpoint string
}

// Last returns the command's last event.
func (r Receipt) Last() Event { return r.Events[len(r.Events)-1] }

// Send sends commands, one to a line, which must all be accepted. It returns the last one's receipt.
func (c Client) Send(commands string) (receipt Receipt) {
	c.Server.t.Helper()
	for command := range strings.Lines(strings.TrimSpace(commands)) {
		receipt = Receipt{}
		c.Post("/commands", command).Want(http.StatusOK).Into(&receipt)
		if err := checkCommand(command); err != nil {
			c.Server.t.Errorf("%s was accepted, but the OpenAPI document does not allow it: %.2000v", command, err)
		}
	}
	return receipt
}

// An Answer is a whole response.
type Answer struct {
	Status int
	Header http.Header
	Body   []byte
	t      testing.TB
	asked  string
}

func (a Answer) String() string { return string(a.Body) }

// Want fails the test unless the answer has this status.
func (a Answer) Want(status int) Answer {
	a.t.Helper()
	if a.Status != status {
		a.t.Fatalf("%s gave %d, want %d: %.2000s", a.asked, a.Status, status, a.Body)
	}
	return a
}

// Into decodes the answer, and fails the test if it is a refusal.
func (a Answer) Into(value any) {
	a.t.Helper()
	if err := json.Unmarshal(a.Body, value); err != nil || a.Status >= http.StatusBadRequest {
		a.t.Fatalf("%s gave %d %.2000s (%v)", a.asked, a.Status, a.Body, err)
	}
}

// Refused fails the test unless the answer is a problem with this status and code. It returns the detail.
func (a Answer) Refused(status int, code string) string {
	a.t.Helper()
	var refusal struct{ Code, Detail string }
	if err := json.Unmarshal(a.Want(status).Body, &refusal); err != nil || refusal.Code != code {
		a.t.Fatalf("%s gave %.2000s, want the code %s", a.asked, a.Body, code)
	}
	return refusal.Detail
}

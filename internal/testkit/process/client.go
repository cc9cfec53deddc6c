package process

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"
)

var transport = &http.Transport{MaxIdleConnsPerHost: 1024, DisableCompression: true}

// A Client calls paths under a URL with a token.
type Client struct{ URL, Token string }

func (c Client) send(ctx context.Context, method, path, body, idempotencyKey string) (*http.Response, error) {
	request, err := http.NewRequestWithContext(ctx, method, c.URL+path, strings.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Authorization", "Bearer "+c.Token)
	if idempotencyKey != "" {
		request.Header.Set("Idempotency-Key", idempotencyKey)
	}
	return transport.RoundTrip(request)
}

// Do returns the status and body of the answer, or an error if none came whole.
func (c Client) Do(ctx context.Context, method, path, body, idempotencyKey string) (status int, answer []byte, err error) {
	response, err := c.send(ctx, method, path, body, idempotencyKey)
	if err != nil {
		return 0, nil, err
	}
	defer response.Body.Close()
	if answer, err = io.ReadAll(response.Body); err != nil {
		return 0, nil, err
	}
	return response.StatusCode, answer, nil
}

// Call is Do for an answer that must be a success. It decodes that into a value, unless it is nil.
func (c Client) Call(ctx context.Context, method, path, body, idempotencyKey string, into any) error {
	status, answer, err := c.Do(ctx, method, path, body, idempotencyKey)
	switch {
	case err != nil:
		return err
	case status >= http.StatusBadRequest:
		return fmt.Errorf("%s %s gave %d %s", method, path, status, answer)
	case into == nil:
		return nil
	}
	return json.Unmarshal(answer, into)
}

// Follow reads a campaign's live feed, and calls each with every event's seq until that returns false.
// It calls opened, if it is not nil, once the feed is open.
func (c Client) Follow(ctx context.Context, query string, opened func(), each func(seq uint64) bool) error {
	response, err := c.send(ctx, http.MethodGet, "/live?"+query, "", "")
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("the live feed gave %s", response.Status)
	}
	if opened != nil {
		opened()
	}
	lines := bufio.NewScanner(response.Body)
	lines.Buffer(nil, 4<<20)
	for seq := uint64(0); lines.Scan(); {
		if id, isID := bytes.CutPrefix(lines.Bytes(), []byte("id: ")); isID {
			seq, _ = strconv.ParseUint(string(id), 10, 64)
		} else if len(lines.Bytes()) == 0 && seq != 0 {
			if !each(seq) {
				return nil
			}
			seq = 0
		}
	}
	return fmt.Errorf("the live feed ended: %v", lines.Err()) //nolint:errorlint // The error may be nil.
}

// Metric returns the value of a metric without labels, from a client whose URL is a server's root.
func (c Client) Metric(ctx context.Context, name string) (float64, error) {
	_, text, err := c.Do(ctx, http.MethodGet, "/metrics", "", "")
	if err != nil {
		return 0, err
	}
	for line := range strings.Lines(string(text)) {
		if value, found := strings.CutPrefix(line, name+" "); found {
			return strconv.ParseFloat(strings.TrimSpace(value), 64)
		}
	}
	return 0, fmt.Errorf("there is no metric %s", name)
}

//go:build unix

package faults

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"
)

func (s *server) dial(format string, args ...any) net.Conn {
	conn := must(net.Dial("tcp", s.address))
	s.t.Cleanup(func() { conn.Close() })
	check(s.t, conn.(*net.TCPConn).SetReadBuffer(4096))
	check(s.t, conn.SetDeadline(time.Now().Add(2*time.Minute)))
	must(fmt.Fprintf(conn, format, args...))
	return conn
}

func statusOf(conn net.Conn) int {
	response, err := http.ReadResponse(bufio.NewReader(conn), nil)
	if err != nil {
		return 0
	}
	defer response.Body.Close()
	return response.StatusCode
}

func TestSlowAndOversizedClients(t *testing.T) {
	t.Parallel()
	s := newServer(t).start()
	c := s.newCampaign()
	head := func(method, path string) string {
		return fmt.Sprintf("%s /api/v1/campaigns/%s%s HTTP/1.1\r\nHost: skald\r\nAuthorization: Bearer %s\r\n", method, c.ID, path, c.Token)
	}
	const stalled, megabytes = 20, 8
	for range stalled {
		s.dial("%s\r\n", head("GET", "/live?stored=true"))
	}
	eventually(t, "the feeds are open", func() bool { return s.metric("skald_live_feeds") == stalled })
	var slow sync.WaitGroup
	for i := range 30 {
		// A third never finish their headers, a third their body, and a third a body that nobody wants.
		conn := s.dial("%s", []string{
			head("POST", "/commands") + "X-Slow: ",
			head("POST", "/commands") + "Content-Length: 5000\r\n\r\n",
			"POST /api/v1/campaigns HTTP/1.1\r\nHost: skald\r\nContent-Length: 5000\r\n\r\n",
		}[i%3])
		go func() {
			for err := error(nil); err == nil; time.Sleep(time.Second) {
				_, err = conn.Write([]byte("x"))
			}
		}()
		slow.Go(func() {
			if _, err := io.ReadAll(conn); err != nil && strings.Contains(err.Error(), "timeout") {
				t.Errorf("slow client %d was never dropped", i)
			}
		})
	}

	endless := s.dial("%sTransfer-Encoding: chunked\r\n\r\n40000000\r\n", head("POST", "/commands"))
	go func() { _, _ = io.Copy(endless, spaces{}) }()
	for want, conns := range map[int][]net.Conn{
		http.StatusRequestEntityTooLarge:       {endless, s.dial("%sContent-Length: 10000000000\r\n\r\n", head("POST", "/commands"))},
		http.StatusRequestHeaderFieldsTooLarge: {s.dial("%sX-Long: %s\r\n\r\n", head("GET", "/scene"), strings.Repeat("x", 80_000))},
	} {
		for _, conn := range conns {
			if got := statusOf(conn); got != want {
				t.Errorf("an oversized request got %d, want %d", got, want)
			}
		}
	}

	// More is written than the sockets of the stalled feeds can hold.
	before := s.metric("go_memstats_heap_inuse_bytes")
	narration := fmt.Sprintf(`{"type":"narrate","text":%q}`, strings.Repeat("And on. ", 500))
	for range megabytes * 125 {
		check(t, c.at(s).Call(t.Context(), http.MethodPost, "/commands", narration, "", nil))
	}
	last, next := c.send(s, "last").Seq, uint64(1)
	check(t, c.at(s).Follow(t.Context(), "", nil, func(seq uint64) bool {
		if seq != next {
			t.Errorf("a healthy feed gave event %d in place of %d", seq, next)
		}
		next++
		return seq < last
	}))
	// A queue for each would take 20 times 16 MB.
	if grown := s.metric("go_memstats_heap_inuse_bytes") - before; grown > 100<<20 {
		t.Errorf("the heap grew by %.0f MB", grown/(1<<20))
	}
	eventually(t, "the stalled feeds are dropped", func() bool { time.Sleep(time.Second / 2); return s.metric("skald_live_feeds") == 0 })
	slow.Wait()
	c.wantWhole(s)
}

type spaces struct{}

func (spaces) Read(into []byte) (int, error) { return copy(into, strings.Repeat(" ", len(into))), nil }

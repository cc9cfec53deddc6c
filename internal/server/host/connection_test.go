package host_test

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"log/slog"
	"net"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/server/stream"
)

// relay passes connections on to NATS, and leaves it to carry to move their bytes.
func relay(t *testing.T, url string, carry func(near, far net.Conn)) string {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	t.Cleanup(func() { listener.Close() })
	go func() {
		for near, err := listener.Accept(); err == nil; near, err = listener.Accept() {
			go func() {
				defer near.Close()
				if far, err := net.Dial("tcp", strings.TrimPrefix(url, "nats://")); err == nil {
					defer far.Close()
					carry(near, far)
				}
			}()
		}
	}()
	return "nats://" + listener.Addr().String()
}

// meddleOnce relays connections to NATS, and leaves the first write that holds the word to meddle.
func meddleOnce(t *testing.T, url, word string, meddle func(near net.Conn, passOn func())) string {
	var hasMeddled atomic.Bool
	t.Cleanup(func() {
		if !hasMeddled.Load() {
			t.Errorf("no write held %q", word)
		}
	})
	return relay(t, url, func(near, far net.Conn) {
		go func() { _, _ = io.Copy(near, far) }()
		var err error
		for data := make([]byte, 64<<10); err == nil; {
			var n int
			n, err = near.Read(data)
			passOn := func() { _, _ = far.Write(data[:n]) }
			if bytes.Contains(data[:n], []byte(word)) && hasMeddled.CompareAndSwap(false, true) {
				meddle(near, passOn)
			} else {
				passOn()
			}
		}
	})
}

// cutOnce cuts the connection at the first write that holds the word, which may still arrive.
func cutOnce(t *testing.T, url, word string, arrives bool) string {
	return meddleOnce(t, url, word, func(near net.Conn, passOn func()) {
		if near.Close(); arrives {
			passOn()
			time.Sleep(100 * time.Millisecond)
		}
	})
}

func TestUnansweredWriteIsStoredOnce(t *testing.T) {
	for name, passOn := range map[string]bool{"the write is lost": false, "its answer is lost": true} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			g := newGame(t, open(t, instance(t, cutOnce(t, external(t, server.Options{}), "the omen", passOn))), events.RulesetFreeform)
			before := g.state().Seq
			receipt := g.play(`{"type":"roll","dice":"1d20","for":"the omen"}`)
			if g.state().Seq != before+1 || must(g.journal().Event(before+1)).Leaf() != receipt.Events[0].Leaf() {
				t.Fatalf("one roll made %d events, or not the one acknowledged", g.state().Seq-before)
			}
		})
	}
}

func TestFollowingEndsWhileItsConsumerIsRemade(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	// An ordered consumer's name ends with how many times it has been made.
	url := meddleOnce(t, external(t, server.Options{}), `_2","`, func(_ net.Conn, passOn func()) {
		cancel()
		time.Sleep(100 * time.Millisecond)
		passOn()
	})
	j := must(stream.Open(t.Context(), stream.Config{URL: cutOnce(t, url, "CONSUMER.MSG.NEXT", false), Log: slog.New(slog.DiscardHandler)}))
	defer j.Close()
	ended := make(chan error, 1)
	go func() { ended <- j.Follow(ctx, 0, nil, func(stream.Message) error { return nil }) }()
	select {
	case err := <-ended:
		if !errors.Is(err, context.Canceled) {
			t.Fatal("following ended with", err)
		}
	case <-time.After(30 * time.Second):
		t.Fatal("following never ended, so a server could not shut down")
	}
}

func TestSlowLink(t *testing.T) {
	t.Parallel()
	const bytesASecond = 400 << 10
	trickle := func(to, from net.Conn) {
		defer to.Close()
		for data := make([]byte, 16<<10); ; {
			n, err := from.Read(data)
			time.Sleep(time.Duration(n) * time.Second / bytesASecond)
			if _, failed := to.Write(data[:n]); err != nil || failed != nil {
				return
			}
		}
	}
	url := relay(t, external(t, server.Options{}), func(near, far net.Conn) {
		go trickle(near, far)
		trickle(far, near)
	})
	g := newGame(t, open(t, instance(t, url)), events.RulesetFreeform)
	check(t, g.extend(1<<20))
	g.wantReadable(url)
}

func TestPartsAreNotSentAgainAfterACut(t *testing.T) {
	t.Parallel()
	b := newBroker(t, "", "")
	g := newGame(t, open(t, instance(t, cutOnce(t, b.url(), "Skald-Parts", false))), events.RulesetFreeform)
	check(t, g.extend(1<<20))
	if held := b.journal().State.Bytes; held > 1200<<10 {
		t.Fatalf("a script of 1 MiB takes %d bytes", held)
	}
	g.wantReadable(b.url())
}

func TestMessagesAsLongAsEarlierReleasesWroteAreRead(t *testing.T) {
	t.Parallel()
	b := newBroker(t, "", "")
	j := must(stream.Open(t.Context(), stream.Config{URL: b.url(), Log: slog.New(slog.DiscardHandler)}))
	defer j.Close()
	const messages, long = 40, 900 << 10
	js, read := b.jetStream(), 0
	for i := range messages {
		must(js.Publish(t.Context(), "skald.part", make([]byte, map[bool]int{true: long, false: 1}[i%10 == 3])))
	}
	check(t, j.Read(t.Context(), 0, messages, func(m stream.Message) error { read += len(m.Body); return nil }))
	if want := 4*long + messages - 4; read != want {
		t.Fatalf("%d bytes were read, want %d", read, want)
	}
}

func TestLongWriteThatIsAlwaysOvertakenGivesWay(t *testing.T) {
	t.Parallel()
	b := newBroker(t, "", "")
	g := newGame(t, open(t, instance(t, b.url())), events.RulesetFreeform)
	overtaken := relay(t, b.url(), func(near, far net.Conn) {
		go func() { _, _ = io.Copy(near, far) }()
		for lines := bufio.NewReader(near); ; {
			line, err := lines.ReadString('\n')
			if strings.HasPrefix(line, "HPUB skald.campaign.") {
				must(g.send("GM", gmRoll, ""))
			}
			if _, failed := io.WriteString(far, line); err != nil || failed != nil {
				return
			}
		}
	})
	wantProblem(t, g.on(open(t, instance(t, overtaken))).extend(100<<10), "campaign_busy")
	if held := b.journal().State.Bytes; held > 400<<10 {
		t.Fatalf("a refused script of 100 KiB left %d bytes", held)
	}
}

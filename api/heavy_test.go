package api_test

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"os"
	"sync"
	"testing"

	"github.com/skald-journal/skald/internal/heavy"
	"github.com/skald-journal/skald/internal/testkit/apitest"
)

func TestOneSeatsWhatIfsHoldUpNeitherPlayNorOtherSeats(t *testing.T) {
	const asked = 30
	script, err := os.ReadFile("../examples/pantry-salt-cellars.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	server := apitest.Start(t)
	gm, other := server.Play(string(script)), server.Create("freeform")
	spectator := gm.Invite("Sam", "spectator")
	ctx, leave := context.WithCancel(t.Context())
	answers := make(chan string, asked)
	for range asked {
		request := spectator.Request(http.MethodPost, "/whatif", `{"runs":10000}`).WithContext(ctx)
		go func() {
			var body bytes.Buffer
			if response, err := http.DefaultClient.Do(request); err == nil {
				_, _ = io.Copy(&body, response.Body)
				response.Body.Close()
			}
			answers <- body.String()
		}()
	}
	refused := 0
	for range asked - heavy.MostLong {
		if bytes.Contains([]byte(<-answers), []byte(`"too_many_at_once"`)) {
			refused++
		}
	}
	other.Send(`{"type":"narrate","text":"Play goes on."}`)
	gm.Get("/story?recap=true").Want(http.StatusOK)
	// Had they been served in the order that they came, all would be done by now.
	if finished := len(answers); refused < asked/3 || finished > heavy.MostLong/2 {
		t.Errorf("%d were refused, and %d finished ahead of another seat's recap", refused, finished)
	}
	leave()
	for range heavy.MostLong {
		<-answers
	}
	// The seat's places come free as the server notices.
	for spectator.Get("/dice").Status == http.StatusTooManyRequests {
	}
	spectator.Get("/audit?limit=1").Want(http.StatusOK)
}

// The race detector is what sees a reader change the sums that all share.
func TestSeatsShareWhatIsKeptWhilePlayGoesOn(t *testing.T) {
	script, err := os.ReadFile("../examples/thews-drowned-bell.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	gm := apitest.Start(t).Play(string(script))
	var readers sync.WaitGroup
	for _, seat := range []apitest.Client{gm, gm.Invite("Sam", "spectator")} {
		for _, path := range []string{"/dice", "/audit", "/outline", "/story?recap=true", "/story?session=1"} {
			readers.Go(func() {
				for range 8 {
					if answer := seat.Get(path); answer.Status != http.StatusOK {
						t.Errorf("%s gave %s", path, answer)
					}
				}
			})
		}
	}
	for range 3 {
		gm.Send(`{"type":"session.start"}
			{"type":"roll","dice":"2d6"}`)
	}
	readers.Wait()
}

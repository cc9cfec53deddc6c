package web_test

import (
	"context"
	"fmt"
	"net/url"
	"testing"

	"github.com/skald-journal/skald/api"
	"github.com/skald-journal/skald/internal/testkit/apitest"
)

func TestARetellingIsPastedCheckedAndAccepted(t *testing.T) {
	r := newRoom(t)
	r.Server = apitest.StartIn(t, t.TempDir(), api.Config{BaseURL: r.address, WriterName: "quill", Writer: func(context.Context, string) (string, error) {
		return "They sailed.", nil
	}})
	backend, _ := url.Parse(r.URL)
	r.backend.Store(backend)
	gm := r.Play(voyage)
	gulls := gm.Send(`{"type":"narrate","text":"gulls follow us out"}`).Last().Seq
	draft := fmt.Sprintf("“Cast off,” said Vex, and <i>Garrick</i> obeyed. [b%d]\n\nWhite gulls trailed them past the mole. [b%d]", gulls-1, gulls)
	p := r.arrive("gm", phone, r.link(gm.Token)).visit("Story").tap("Retell a session", "Copy the brief").see("The brief is copied").look("retelling-brief-phone")
	p.tap("Ask quill to write it").seeIn(".doubted", "They sailed.")
	p.fill("The draft", draft).tap("Check it").seeIn(".doubted", "The journal has no “Garrick”").seeIn(".pairs", "gulls follow us out").see("It cannot see")
	p.look("retelling-findings-phone").resize(1100, 800).look("retelling-findings-wide").resize(phone.width, phone.height)
	p.fill("Written by", "Ann").tap("Accept it anyway").seeIn("#book", "<i>Garrick</i> obeyed").seeIn("#book", "Retold by Ann").look("retelling-book-phone")
	p.tap("Read the narrator's").see("As the narrator tells it").mustNotHold("White gulls").tap("Read the retelling").seeIn("#book", "White gulls")
	p.tap("Withdraw it").wait("for the narrator", `!document.getElementById('book').textContent.includes('White gulls')`)
}

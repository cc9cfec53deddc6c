package web_test

import (
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"

	"github.com/labstack/echo/v4"

	"github.com/skald-journal/skald/api/internal/web"
)

func TestPagesAreServedUnderAStrictPolicy(t *testing.T) {
	server := echo.New()
	web.Mount(server)
	get := func(path string) (*httptest.ResponseRecorder, string) {
		recorder := httptest.NewRecorder()
		server.ServeHTTP(recorder, httptest.NewRequest(http.MethodGet, path, nil))
		return recorder, recorder.Body.String()
	}
	const campaign = "/c/01HF7YAT0041G13V03QWENBCNW"
	for _, path := range []string{"/", "/join", campaign, campaign + "/replay", campaign + "/story", campaign + "/audit"} {
		page, body := get(path)
		policy := page.Header().Get("Content-Security-Policy")
		if page.Code != http.StatusOK || !strings.HasPrefix(policy, "default-src 'none'") || regexp.MustCompile(`unsafe|\*|:`).MatchString(policy) {
			t.Errorf("%s gave %d under the policy %q", path, page.Code, policy)
		}
		if page.Header().Get("Referrer-Policy") != "no-referrer" || page.Header().Get("Access-Control-Allow-Origin") != "" {
			t.Errorf("%s has the headers %v", path, page.Header())
		}
		for _, link := range regexp.MustCompile(`(?:href|src)="([^"#][^"]*)"`).FindAllStringSubmatch(body, -1) {
			if linked, _ := get(link[1]); linked.Code != http.StatusOK {
				t.Errorf("%s links to %s, which gave %d", path, link[1], linked.Code)
			}
		}
	}
	for _, path := range []string{"/c/%22%3E%3Cb%3E", "/c/short/story", "/static/stale/js/shell.js"} {
		if page, _ := get(path); page.Code != http.StatusNotFound {
			t.Errorf("%s gave %d, want 404", path, page.Code)
		}
	}
}

func TestUsersTextIsNeverMarkup(t *testing.T) {
	r := newRoom(t)
	const markup = `<marquee id=x>'&amp;</marquee>`
	long := strings.Repeat("W", 60)
	gm := r.Play(strings.NewReplacer("@", markup, "~", long).Replace(`{"type":"campaign.create","title":"@~","ruleset":"thews"}
{"type":"hero.create","name":"@~","attributes":{"warrior":12,"sorcerer":4,"explorer":8},"abilities":{"@~":10,"__proto__":6},"trait":"@~","about":"@~"}
{"type":"map.place","name":"@~","x":100,"y":0}
{"type":"scene.frame","title":"@~","text":"@~","where":"@~","goal":"@~"}
{"type":"say","character":"@~","text":"@~"}
{"type":"roll","dice":"d6","for":"@~"}
{"type":"conflict.declare","kind":"dangerous","heroes":["@~"],"stakes":"@~"}`))
	gm.Invite(markup+long, "player")
	p := r.arrive("gm", phone, r.link(gm.Token))
	check := func(screen string) {
		t.Helper()
		if p.see(markup).look("markup-" + screen); value[bool](p, `Boolean(document.querySelector('marquee'))`) {
			t.Errorf("%s made markup of a user's text", screen)
		}
	}
	for _, tab := range []string{"Moves", "Sheets", "Map", "Journal"} {
		p.tapOn("#tabs button", tab)
		check(tab)
	}
	p.tapOn(".roll-card", "d6").see("The odds")
	check("roll")
	p.tap("Close", "Menu", "Seats").see("New link")
	check("seats")
	for _, page := range []string{"replay?at=99", "story", "audit"} {
		p.open(r.address + "/c/" + gm.Campaign + "/" + page)
		check(page[:5])
	}
	p.open(r.address)
	check("home")
}

func TestASeatSeesOnlyItsCampaign(t *testing.T) {
	r := newRoom(t)
	gm, _ := r.seatAnn()
	other := r.Create("freeform")
	stranger := r.arrive("stranger", phone, r.link(other.Invite("Sam", "spectator").Token)).mustNotHold("Narrate").mustNotHold("Your move")
	stranger.open(r.address + "/c/" + gm.Campaign).see("no seat in this campaign").mustNotHold("The Reeds")
	stranger.open(r.address).see("Sam, spectator").mustNotHold("Title").look("home-guest")
	stranger.open(r.link("a-guess")).see("The gate is barred")
}

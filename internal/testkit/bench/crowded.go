package main

import (
	"context"
	"net/http"
	"sync"
	"time"

	"github.com/skald-journal/skald/internal/testkit/process"
)

const fightScript = `{"type":"campaign.create","title":"The Pit","ruleset":"pantry"}
{"type":"adventurer.create","name":"Ash"}
{"type":"monster.create","name":"goblin","count":4}
{"type":"fight.start","foes":["goblin"]}`

// playBesideWhatIfs has a spectator ask 30 what-ifs at once, again and again, while another table plays.
func (b *bench) playBesideWhatIfs() {
	s := b.serve(b.newFolder())
	defer s.stop()
	var pit, invited struct{ ID, Token string }
	check(s.owner.Call(b.ctx, http.MethodPost, "/api/v1/scripts", fightScript, "", &pit))
	check(s.seat(pit.ID, pit.Token).Call(b.ctx, http.MethodPost, "/seats", `{"name":"Sam","role":"spectator"}`, "", &invited))
	spectator, gm := s.seat(pit.ID, invited.Token).Client, s.newTable()
	check(spectator.Call(b.ctx, http.MethodPost, "/whatif", `{"runs":100}`, "", nil))
	s.awaitScrub()
	play := func() (times sample) {
		for range scaled(500) {
			time.Sleep(5 * time.Millisecond)
			times.time(func() { gm.play(nil) })
		}
		return times
	}
	quiet := play()
	ctx, leave := context.WithCancel(b.ctx)
	var asking sync.WaitGroup
	for range 30 {
		asking.Go(func() { keepAsking(ctx, spectator) })
	}
	crowded := play()
	leave()
	asking.Wait()
	slow, usual := crowded.quantile(0.99), quiet.quantile(0.99)
	b.aside("a command while a spectator asks 30 what-ifs at once, 99th percentile", brief(slow), brief(usual), ratio(slow, usual))
}

func keepAsking(ctx context.Context, spectator process.Client) {
	for ctx.Err() == nil {
		if spectator.Call(ctx, http.MethodPost, "/whatif", `{"runs":10000}`, "", nil) != nil {
			time.Sleep(time.Second)
		}
	}
}

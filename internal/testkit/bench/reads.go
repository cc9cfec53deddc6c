package main

import (
	"fmt"
	"net/http"
	"time"

	"github.com/skald-journal/skald/internal/server/host"
)

var reads = []struct{ name, path string }{
	{"a recap", "/story?recap=true"},
	{"the last chapter", "/story?session=last"},
	{"the audit's summary", "/audit?limit=20"},
	{"`/dice?limit=20`", "/dice?limit=20"},
	{"`/dice`, whole", "/dice"},
}

func (s *seat) get(path string) (bytes int) {
	status, answer, err := s.Do(s.ctx, http.MethodGet, path, "", "")
	if check(err); status != http.StatusOK {
		panic(fmt.Sprintf("%s gave %d %s", path, status, answer))
	}
	return len(answer)
}

// readsAtAnyAge reads a long campaign and a short one as the same evening is played in both.
func (b *bench) readsAtAnyAge() {
	data, size := b.newFolder(), scaled(100_000)
	opened := must(host.Open(b.ctx, host.Config{Data: data}))
	longID := must(opened.Commands.Create(b.ctx, play(opened.Keys.Chance, 1, size).Added()))
	shortID := must(opened.Commands.Create(b.ctx, play(opened.Keys.Chance, 1, 1000).Added()))
	check(opened.Close())
	s := b.serve(data)
	s.awaitScrub()
	long, short := s.seat(longID, s.owner.Token), s.seat(shortID, s.owner.Token)
	long.send(`{"type":"session.start"}`, nil)
	short.send(`{"type":"session.start"}`, nil)
	var firsts, restarts sample
	for _, r := range reads {
		firsts.time(func() { long.get(r.path) })
	}
	const rounds, commandsPerRound = 64, 8
	times, bytes := map[*seat][]sample{long: make([]sample, len(reads)), short: make([]sample, len(reads))}, map[*seat]map[string]int{long: {}, short: {}}
	for range rounds {
		for gm := range times {
			for range commandsPerRound - len(reads) {
				gm.play(nil)
			}
			for i, r := range reads {
				gm.play(nil)
				times[gm][i].time(func() { bytes[gm][r.path] = gm.get(r.path) })
			}
		}
	}
	for i, r := range reads {
		old, young := times[long][i].median(), times[short][i].median()
		work := fmt.Sprintf("%s at %d events (%d kB; %d kB at 1,000), median", r.name, size, bytes[long][r.path]/1000, bytes[short][r.path]/1000)
		b.row(work, brief(old), brief(young), ratio(old, young), "at most 2× that at 1,000", ratio(old, young) <= 2)
	}
	for _, r := range reads {
		s.stop()
		s = b.serve(data)
		restarts.time(func() { s.seat(longID, s.owner.Token).get(r.path) })
	}
	s.stop()
	b.row("the first of those reads after a restart, slowest", brief(restarts.quantile(1)), "", 0, "under 1 s", restarts.quantile(1) < time.Second)
	b.aside("the first ever, with nothing kept, slowest", brief(firsts.quantile(1)), "", 0)
}

package main

import (
	"fmt"
	"net/http"
	"time"

	"github.com/skald-journal/skald/internal/server/host"
)

type read struct {
	name, path string
	// grows is set if the answer lists every session or every item, and so has no target.
	grows bool
}

var reads = []read{
	{name: "a recap", path: "/story?recap=true"},
	{name: "the last chapter", path: "/story?session=last"},
	{name: "`/dice?limit=20`", path: "/dice?limit=20"},
	{name: "the audit's summary, `/audit?limit=20`", path: "/audit?limit=20"},
	{name: "`/dice`, whole", path: "/dice", grows: true},
	{name: "`/audit`, whole", path: "/audit", grows: true},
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
		work, target := fmt.Sprintf("%s at %d events, just after a command, median", r.name, size), "at most 2× that at 1,000"
		if r.grows {
			work, target = fmt.Sprintf("%s: %d kB, against %d kB", r.name, bytes[long][r.path]/1000, bytes[short][r.path]/1000), ""
		}
		b.row(work, brief(old), brief(young), ratio(old, young), target, r.grows || ratio(old, young) <= 2)
	}
	for _, r := range reads {
		s.stop()
		s = b.serve(data)
		restarts.time(func() { s.seat(longID, s.owner.Token).get(r.path) })
	}
	s.stop()
	b.row("the first of those reads after a restart, slowest", brief(restarts.quantile(1)), "", 0, "under 1 s", restarts.quantile(1) < time.Second)
	b.row("the first ever, with nothing kept, slowest", brief(firsts.quantile(1)), "", 0, "", true)
}

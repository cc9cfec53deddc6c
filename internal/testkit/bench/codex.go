package main

import (
	"fmt"
	"math/rand/v2"
	"net/url"
	"strings"
	"time"

	"github.com/skald-journal/skald/engine"
	"github.com/skald-journal/skald/internal/draft"
	"github.com/skald-journal/skald/internal/server/host"
	"github.com/skald-journal/skald/internal/testkit/randomgame"
)

// talk returns a freeform game that is all words: thirty to an entry, from 20,000 made-up ones, among 300 people. One entry in fifty is secret.
func talk(chance engine.Chance, size int) *draft.Draft {
	campaign, random := randomgame.NewDraft(chance), rand.New(rand.NewPCG(1, 1))
	spell := func(n uint64) (word string) {
		for n += 20; n > 0; n /= 20 {
			word += strings.Fields("ba de fi go hu ka le mi no pu ra se ti vo wu yan zel bor dun eth")[n%20]
		}
		return word
	}
	words, people := rand.NewZipf(random, 1.1, 2, 20_000), rand.NewZipf(random, 1.5, 3, 300)
	someone := func() string { return "X" + spell(people.Uint64()) }
	must(campaign.PlayValue(map[string]any{"type": "campaign.create", "title": "Talk", "ruleset": "freeform"}))
	for n := 0; campaign.State().Seq < uint64(size); n++ {
		text := someone()
		for i := range 29 {
			text += []string{" ", ", ", ". "}[i%12/10*(1+i%2)] + spell(words.Uint64())
		}
		command := map[string]any{"type": "say", "character": someone(), "text": text}
		switch {
		case n%500 == 0:
			command = map[string]any{"type": "session.start"}
		case n%50 == 1:
			command = map[string]any{"type": "scene.frame", "title": someone(), "text": text}
		case n%3 == 0:
			command = map[string]any{"type": "narrate", "text": text, "secret": n%17 == 0}
		}
		must(campaign.PlayValue(command))
	}
	return campaign
}

// codex times pages and searches while play goes on, in a long game of dice and a long one of talk.
func (b *bench) codex() {
	data, size := b.newFolder(), scaled(100_000)
	opened := must(host.Open(b.ctx, host.Config{Data: data}))
	games := map[string]*draft.Draft{"dice": play(opened.Keys.Chance, 1, size), "talk": talk(opened.Keys.Chance, size)}
	ids, casts := map[string]string{}, map[string][]string{}
	for kind, game := range games {
		ids[kind] = must(opened.Commands.Create(b.ctx, game.Added()))
		for _, c := range game.State().Characters {
			casts[kind] = append(casts[kind], c.Name)
		}
	}
	check(opened.Close())
	clear(games)
	s := b.serve(data)
	defer s.stop()
	s.awaitScrub()
	for _, kind := range []string{"dice", "talk"} {
		gm, cast := s.seat(ids[kind], s.owner.Token), casts[kind]
		var first, pages, searches, mends sample
		first.time(func() { gm.get("/codex") })
		for n := range 300 {
			gm.send(`{"type":"narrate","text":"The rain keeps on."}`, nil)
			// Half are of the first few, who are named the most.
			name := cast[n*7%len(cast)]
			if n%2 == 0 {
				name = cast[n/2%3]
			}
			words := []string{name, "doors opened", name + "e", "nowhere to be found", "debade", name + "'s smoke", "hangs, and"}[n%7]
			pages.time(func() { gm.get("/codex/" + url.PathEscape(name)) })
			searches.time(func() { gm.get("/search?q=" + url.QueryEscape(words)) })
		}
		for range 3 {
			gm.send(`{"type":"session.start"}`, nil)
			mends.time(func() { gm.get("/search?q=rain") })
		}
		of := fmt.Sprintf(" in %d events of %s", size, kind)
		for _, row := range []struct {
			name  string
			times sample
		}{{"a codex page", pages}, {"a search", searches}} {
			b.aside(row.name+of+", median", brief(row.times.median()), "", 0)
			b.row("the same: 95th percentile", brief(row.times.quantile(0.95)), "", 0, "under 50 ms", row.times.quantile(0.95) < 50*time.Millisecond)
		}
		b.aside("the first of those after a session begins, slowest of 3", brief(mends.quantile(1)), "", 0)
		b.aside("the first ever, with nothing kept", brief(first.quantile(1)), "", 0)
	}
}

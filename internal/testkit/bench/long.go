package main

import (
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/skald-journal/skald/engine"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/draft"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/internal/server/host"
	"github.com/skald-journal/skald/internal/testkit/randomgame"
	"github.com/skald-journal/skald/projections"
)

// eventsPerFoe is about what The Drowned Bell has.
const eventsPerFoe = 60

// play returns a random game of On Mighty Thews of at least this many events, with a key to each command. Its cast and its map grow all along.
func play(chance engine.Chance, seed uint64, size int) *draft.Draft {
	campaign, players := randomgame.NewDraft(chance), randomgame.NewTable(seed, events.RulesetThews)
	players.Tidy = true
	for campaign.State().Seq < uint64(size) || campaign.State().Conflict() != nil {
		state := campaign.State()
		request := players.Next(state)
		if len(state.Seats) > 1 && state.Conflict() == nil && uint64(len(state.Characters)) < state.Seq/eventsPerFoe {
			request.Seat, request.Input = state.GM().ID, fmt.Appendf(nil, `{"type":"foe.create","name":"the raiders of Ford %d","rank":"minor","die":6,"count":3}`, state.Seq)
		}
		request.Key, _ = chance.Event(0)
		if _, err := campaign.Send(request); problem.From(err) == nil {
			check(err)
		}
	}
	return campaign
}

type longFolder struct {
	data, short, long, token string
	size, cast               int
}

func (b *bench) longFolder() *longFolder {
	if b.long == nil {
		f := &longFolder{data: b.newFolder(), size: scaled(100_000)}
		opened := must(host.Open(b.ctx, host.Config{Data: f.data}))
		long := play(opened.Keys.Chance, 1, f.size)
		f.short, f.long = must(opened.Commands.Create(b.ctx, play(opened.Keys.Chance, 1, 1000).Added())), must(opened.Commands.Create(b.ctx, long.Added()))
		f.token, f.cast = must(opened.Tokens.Issue(b.ctx, f.long, long.State().GM())), len(long.State().Characters)
		check(opened.Close())
		b.long = f
	}
	return b.long
}

func (b *bench) randomMoment() {
	f := b.longFolder()
	opened := must(host.Open(b.ctx, host.Config{Data: f.data}))
	defer opened.Close()
	times := map[string]*sample{f.short: {}, f.long: {}}
	for range scaled(3000) {
		for id, times := range times {
			times.time(func() {
				view := projections.NewView(must(opened.Storage.Find(b.ctx, id)), events.Viewer{Role: events.GM})
				must(view.At(1 + rand.Uint64N(view.State.Seq)))
			})
		}
	}
	long, short, slow := times[f.long].median(), times[f.short].median(), times[f.long].quantile(0.99)
	work, r := fmt.Sprintf("state at a random moment, %d events and %d characters", f.size, f.cast), ratio(long, short)
	b.row(work+": median", brief(long), brief(short), r, "at most 2× that at 1,000", r <= 2)
	b.row("the same: 99th percentile", brief(slow), "", 0, "under 10 ms", slow < 10*time.Millisecond)
}

func (b *bench) longCampaign() {
	f := b.longFolder()
	var starts, undos sample
	for range 5 {
		var s server
		starts.time(func() {
			s = b.serve(f.data)
			s.seat(f.long, f.token).play(nil)
		})
		s.stop()
	}
	s := b.serve(f.data)
	defer s.stop()
	s.awaitScrub()
	old, fresh := s.seat(f.long, f.token), s.newTable()
	times := map[*seat]*sample{old: {}, fresh: {}}
	// These change the cast, which is what grows.
	for gm := range times {
		gm.send(`{"type":"hero.create","name":"Benchmark","attributes":{"warrior":12,"sorcerer":4,"explorer":8},"abilities":{"Axe":10,"Song":6},"trait":"Patient"}`, nil)
	}
	correction := func(n int) string {
		return fmt.Sprintf(`{"type":"sheet.correct","character":"Benchmark","reason":"miscounted","tokens":%d}`, 1+n%2)
	}
	for n := range scaled(1000) {
		for gm, times := range times {
			times.time(func() { gm.play(nil) })
			times.time(func() { gm.send(correction(n), nil) })
		}
	}
	for range scaled(100) {
		var done receipt
		old.send(`{"type":"sheet.correct","character":"Benchmark","reason":"miscounted","tokens":3}`, &done)
		undos.time(func() { old.send(fmt.Sprintf(`{"type":"retract","seq":%d,"reason":"a slip"}`, done.Seq), nil) })
	}
	long, short := times[old].median(), times[fresh].median()
	work, r := fmt.Sprintf("in a campaign of %d events", f.size), ratio(long, short)
	b.row("a command "+work+", median", brief(long), brief(short), r, "at most 1.5× a new campaign's", r <= 1.5)
	b.row("an undo there, 99th percentile", brief(undos.quantile(0.99)), "", 0, "under 50 ms", undos.quantile(0.99) < 50*time.Millisecond)
	b.row("a restart there, until a command is answered, slowest of 5", brief(starts.quantile(1)), "", 0, "under 1 s", starts.quantile(1) < time.Second)
}

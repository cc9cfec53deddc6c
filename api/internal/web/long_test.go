package web_test

import (
	"fmt"
	"path"
	"testing"

	"github.com/skald-journal/skald/internal/testkit/apitest"
	"github.com/skald-journal/skald/internal/testkit/randomgame"
)

// longCampaign stores a made-up game of at least this many events and sessions, and opens it as the owner.
func (r *room) longCampaign(events uint64, sessions int) (owner *person, address string) {
	game, table := randomgame.NewDraft(r.Host.Chance()), randomgame.NewTable(1, "thews")
	for table.Tidy = true; game.State().Seq < events; {
		if err := table.Play(game, 50); err != nil {
			r.t.Fatal(err)
		}
	}
	// The dice are real, and steer the game.
	if last := game.State().Session; sessions > 0 && (last == nil || last.Number < sessions) {
		return r.longCampaign(events, sessions)
	}
	id, err := r.Host.Create(r.t.Context(), game.Added())
	if err != nil {
		r.t.Fatal(err)
	}
	return r.arrive("owner", laptop, r.link(apitest.OwnerToken)), r.address + "/c/" + id
}

// scrub drags the replay's slider to an event, and waits for its moment.
func (p *person) scrub(seq int) {
	p.t.Helper()
	value[bool](p, `Object.assign(document.getElementById('scrubber'), {value: %v}).dispatchEvent(new Event('input'))`, seq)
	p.wait("for the moment", `document.getElementById('link').textContent === '#' + %v`, seq)
}

func TestALongCampaignIsNeverLoadedWhole(t *testing.T) {
	r := newRoom(t)
	owner, address := r.longCampaign(8000, 25)
	whole := int64(len(r.Owner().Get("/campaigns/" + path.Base(address) + "/archive").Body))
	for _, step := range []struct {
		name string
		do   func()
	}{
		{"the table", func() { owner.open(address).seeIn(".journal", " ") }},
		{"earlier entries", func() {
			owner.tap("Earlier entries").wait("for more", `document.querySelectorAll('.entry').length > 100`)
		}},
		{"the replay", func() {
			owner.open(address+"/replay?at=4000").choose("What the timeline spans", "All").look("replay-long")
		}},
		{"scrubbing", func() { owner.scrub(7000) }},
		{"the story", func() { owner.open(address + "/story") }},
		{"the audit", func() { owner.open(address+"/audit").seeIn("#dice", "Only the last 20 sessions") }},
	} {
		r.received.Store(0)
		if step.do(); r.received.Load() > whole/15 {
			t.Errorf("%s took %d bytes, and the whole journal is %d", step.name, r.received.Load(), whole)
		}
	}
	owner.tap("List them all").wait("for every session", `!document.getElementById('dice').textContent.includes('Only the last')`)
}

// BenchmarkPages times each page until it is ready and live, in a small campaign and a long one, just after a command.
func BenchmarkPages(b *testing.B) {
	for _, events := range []int{1000, 100_000} {
		b.Run(fmt.Sprint(events, "_events"), func(b *testing.B) {
			r := newRoom(b)
			owner, address := r.longCampaign(uint64(events), 0)
			measure := func(name string, do func(i int)) {
				b.Run(name, func(b *testing.B) {
					r.received.Store(0)
					for i := 0; b.Loop(); i++ {
						do(i)
					}
					b.ReportMetric(float64(r.received.Load())/float64(b.N)/1000, "kB/op")
				})
			}
			for _, page := range [][2]string{{"table", ""}, {"story", "/story"}, {"audit", "/audit"}, {"replay", fmt.Sprint("/replay?at=", events/2)}} {
				owner.open(address + page[1])
				measure(page[0], func(int) {
					r.Owner().Post("/campaigns/"+path.Base(address)+"/commands", `{"type":"narrate","text":"The rain goes on."}`)
					owner.open(address + page[1])
				})
			}
			owner.choose("What the timeline spans", "All")
			measure("scrub", func(i int) { owner.scrub(1 + (i+1)*7919%events) })
		})
	}
}

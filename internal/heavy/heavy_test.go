package heavy_test

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/skald-journal/skald/internal/heavy"
	"github.com/skald-journal/skald/internal/problem"
)

// A shop runs jobs whose every step takes 20 ms of the test's own clock, and notes their order. Seats a and A share a campaign.
type shop struct {
	*heavy.Queue
	sync.WaitGroup
	t             *testing.T
	mu            sync.Mutex
	order         []string
	running, most int
}

func (s *shop) start(ctx context.Context, seat string, steps int) {
	ctx, done, err := s.Join(ctx, strings.ToLower(seat), seat, false)
	if err != nil {
		s.t.Fatal(err)
	}
	s.Go(func() {
		defer done()
		for ; steps > 0 && heavy.Check(ctx) == nil; steps-- {
			s.note(seat, 1)
			time.Sleep(20 * time.Millisecond)
			s.note("", -1)
		}
	})
	synctest.Wait()
}

func (s *shop) note(seat string, change int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.order, s.running = append(s.order, seat), s.running+change
	s.most = max(s.most, s.running)
}

func (s *shop) want(order string, most int) {
	s.t.Helper()
	if s.Wait(); strings.Join(s.order, "") != order || s.most != most || s.Jobs() != 0 {
		s.t.Errorf("the order was %s, %d at once, with %d left", strings.Join(s.order, ""), s.most, s.Jobs())
	}
}

func TestSeatsTakeTurnsHoweverMuchOneAsks(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := &shop{Queue: heavy.NewQueue(2), t: t}
		for range 3 {
			s.start(t.Context(), "a", 2)
		}
		s.start(t.Context(), "b", 2)
		s.start(t.Context(), "c", 1)
		s.want("abcabaaaa", 1)
	})
}

func TestAJobLeavesTheQueueWithItsCaller(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := &shop{Queue: heavy.NewQueue(2), t: t}
		ctx, leave := context.WithCancel(t.Context())
		s.start(ctx, "a", 100)
		s.start(ctx, "b", 100)
		s.start(t.Context(), "c", 2)
		leave()
		s.want("acc", 1)
	})
}

func TestABriefJobWaitsForNoLongOneToEnd(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := &shop{Queue: heavy.NewQueue(2), t: t}
		for seat := range 20 {
			s.start(t.Context(), string(rune('a'+seat)), 1000)
		}
		time.Sleep(10 * time.Second)
		for _, seat := range []string{"a", "A", "z"} {
			ctx, done, _ := s.Join(t.Context(), strings.ToLower(seat), seat, false)
			start := time.Now()
			if err := heavy.Check(ctx); err != nil || time.Since(start) > 26*20*time.Millisecond {
				t.Errorf("%s waited %v: %v", seat, time.Since(start), err)
			}
			done()
		}
		s.mu.Lock()
		underWay := slices.Compact(slices.Sorted(slices.Values(s.order[len(s.order)-200:])))
		s.mu.Unlock()
		if s.Wait(); len(underWay) != 1+12 {
			t.Errorf("the long jobs under way were %q", underWay)
		}
	})
}

func TestAJobThatHoldsALockTakesTurnsButWaitsForNoneToEnd(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := &shop{Queue: heavy.NewQueue(2), t: t}
		s.start(t.Context(), "a", 100)
		time.Sleep(time.Second)
		ctx, done, _ := s.Join(t.Context(), "a", "a", true)
		heavy.Hurry(ctx)
		for step := 0; step < 20 && heavy.Check(ctx) == nil; step++ {
			s.note("S", 1)
			time.Sleep(20 * time.Millisecond)
			s.note("", -1)
		}
		heavy.Rest(ctx)
		s.Wait()
		if done(); !strings.Contains(strings.Join(s.order, ""), strings.Repeat("Sa", 20)) || s.most != 1 {
			t.Errorf("the order was %s", strings.Join(s.order, ""))
		}
	})
}

func TestAFullQueueRefusesAtOnceAndOnlyThoseWhoFillIt(t *testing.T) {
	queue := heavy.NewQueue(2)
	admitted := func(campaign string, seats, each int, hasBody bool) (count int) {
		for n := range seats * each {
			if _, _, err := queue.Join(t.Context(), campaign, fmt.Sprint(n/each), hasBody); err == nil {
				count++
			} else if !problem.Is(err, "too_many_at_once") {
				t.Fatal(err)
			}
		}
		return count
	}
	got := []int{admitted("a", 2, 30, true), admitted("b", 1, 200, false), admitted("c", 200, 16, true), admitted("d", 1, 50, false)}
	if !slices.Equal(got, []int{32, 128, 1024, 50}) || queue.Jobs() != 1234 {
		t.Errorf("%v were let in, and %d are in hand", got, queue.Jobs())
	}
}

func TestAJobHasOneCoreWhileThereIsPlay(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		queue := heavy.NewQueue(2)
		ctx, done, _ := queue.Join(t.Context(), "a", "a", false)
		defer done()
		started := func() int {
			var count atomic.Int32
			work := func(turn context.Context) {
				count.Add(1)
				<-turn.Done()
			}
			if err := heavy.Share(ctx, []func(context.Context){work, work}); err != nil {
				t.Fatal(err)
			}
			return int(count.Load())
		}
		queue.NotePlay()
		during := started()
		if time.Sleep(time.Minute); during != 1 || started() != min(runtime.GOMAXPROCS(0), 2) {
			t.Errorf("%d workers during play, and %d after", during, started())
		}
	})
}

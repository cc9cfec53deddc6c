package heavy_test

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/skald-journal/skald/internal/heavy"
	"github.com/skald-journal/skald/internal/problem"
)

// A shop runs jobs whose every step takes a whole turn of the test's own clock, and notes their order.
type shop struct {
	*heavy.Queue
	sync.WaitGroup
	t             *testing.T
	mu            sync.Mutex
	order         []string
	running, most int
}

func (s *shop) start(ctx context.Context, seat string, steps int) {
	ctx, done, err := s.Join(ctx, seat)
	if err != nil {
		s.t.Fatal(err)
	}
	s.Go(func() {
		defer done()
		for ; steps > 0 && heavy.Check(ctx) == nil; steps-- {
			s.note(seat, 1)
			time.Sleep(time.Second)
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

func TestARestingJobHoldsNobodyUpAndAnUnbrokenOneKeepsItsTurn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := &shop{Queue: heavy.NewQueue(2), t: t}
		ctx, done, _ := s.Join(t.Context(), "a")
		err := heavy.Check(ctx)
		s.start(t.Context(), "a", 1)
		s.start(t.Context(), "b", 1)
		time.Sleep(time.Minute)
		if err = errors.Join(err, heavy.Check(heavy.Unbroken(ctx))); err != nil || len(s.order) > 0 {
			t.Errorf("%v ran: %v", s.order, err)
		}
		heavy.Rest(ctx)
		s.Wait()
		done()
		s.want("ba", 1)
	})
}

func TestAFullQueueRefusesAtOnce(t *testing.T) {
	queue, refusals := heavy.NewQueue(2), map[string]int{}
	for n := range 20 * (heavy.MostPerSeat + 1) {
		if _, _, err := queue.Join(t.Context(), fmt.Sprint(n/(heavy.MostPerSeat+1))); err != nil {
			refusals[problem.From(err).Code]++
		}
	}
	if queue.Jobs() != heavy.MostJobs || refusals["too_many_at_once"] != 15 || refusals["busy"] != 69 {
		t.Errorf("%d jobs, and %v", queue.Jobs(), refusals)
	}
}

func TestAJobHasOneCoreWhileThereIsPlay(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		queue := heavy.NewQueue(2)
		ctx, done, _ := queue.Join(t.Context(), "a")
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

// Package heavy shares the spare cores among long jobs, so that play waits for none of them and no seat starves another.
//
// A job's context carries its place. The job calls Check often, and that is where it waits.
package heavy

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/skald-journal/skald/internal/problem"
)

// The most jobs that one seat, and all together, may have running or waiting.
const (
	MostPerSeat = 16
	MostJobs    = 256
)

const (
	// mostBegun bounds the memory that half-done jobs hold.
	mostBegun = 6
	// slice is how long a job runs before the next has a turn.
	slice = 10 * time.Millisecond
	// lull is how long after a command the core that is kept for play may be lent.
	lull = 5 * time.Second
)

// A gate lets so many in at once, in the order that they came.
type gate chan struct{}

// A Queue takes the seats in turn, and each seat's jobs in order.
type Queue struct {
	begun, cores gate
	played       atomic.Pointer[time.Time]

	mu    sync.Mutex // guards seats and jobs
	seats map[string]*seat
	jobs  int
}

type seat struct {
	turn gate
	jobs int
}

// NewQueue returns a queue that leaves one of so many cores to play.
func NewQueue(cores int) *Queue {
	spare := max(cores-1, 1)
	return &Queue{begun: make(gate, max(mostBegun, spare)), cores: make(gate, spare), seats: map[string]*seat{}}
}

// A job is for one goroutine. It runs once it is through all its gates, of which the last is the cores'.
type job struct {
	queue  *Queue
	gates  []gate
	passed int
	since  time.Time
}

type jobKey struct{}

// Join makes a job of whatever runs under the returned context, until done is called. It does not wait, and refuses if the queue is full.
func (q *Queue) Join(ctx context.Context, name string) (_ context.Context, done func(), err error) {
	q.mu.Lock()
	defer q.mu.Unlock()
	s := q.seats[name]
	switch {
	case q.jobs >= MostJobs:
		return nil, nil, problem.Unavailable.New("busy", "The server has %d long requests in hand. Try again shortly.", MostJobs)
	case s == nil:
		s = &seat{turn: make(gate, 1)}
		q.seats[name] = s
	case s.jobs >= MostPerSeat:
		return nil, nil, problem.TooMany.New("too_many_at_once", "This seat has %d long requests in hand. Wait for one to finish.", MostPerSeat)
	}
	q.jobs, s.jobs = q.jobs+1, s.jobs+1
	j := &job{queue: q, gates: []gate{s.turn, q.begun, q.cores}}
	return context.WithValue(ctx, jobKey{}, j), func() {
		j.stepBack(0)
		q.mu.Lock()
		defer q.mu.Unlock()
		if q.jobs, s.jobs = q.jobs-1, s.jobs-1; s.jobs == 0 {
			delete(q.seats, name)
		}
	}, nil
}

// Jobs counts those that are running or waiting.
func (q *Queue) Jobs() int {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.jobs
}

// NotePlay records that a command has come.
func (q *Queue) NotePlay() { q.played.Store(new(time.Now())) }

func (j *job) stepBack(to int) {
	for ; j.passed > to; j.passed-- {
		<-j.gates[j.passed-1]
	}
}

// Check returns ctx's error. Within a job, it first waits until it is the job's turn.
func Check(ctx context.Context) error {
	j, _ := ctx.Value(jobKey{}).(*job)
	if j == nil || j.passed == len(j.gates) && time.Since(j.since) < slice {
		return ctx.Err()
	}
	for j.stepBack(len(j.gates) - 1); j.passed < len(j.gates); j.passed++ {
		select {
		case j.gates[j.passed] <- struct{}{}:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	j.since = time.Now()
	return ctx.Err()
}

// Rest gives up a job's place until its next Check, as it must before it waits for a slow caller.
func Rest(ctx context.Context) {
	if j, _ := ctx.Value(jobKey{}).(*job); j != nil {
		j.stepBack(0)
	}
}

// Unbroken returns a context under which a job that has its turn keeps it, for work that holds a lock which play needs.
func Unbroken(ctx context.Context) context.Context {
	return context.WithValue(ctx, jobKey{}, (*job)(nil))
}

// Share waits for a job's turn, and runs some of the workers until they see it end: the first alone, unless the server has nothing else to do.
func Share(ctx context.Context, workers []func(turn context.Context)) error {
	if err := Check(ctx); err != nil {
		return err
	}
	cores := runtime.GOMAXPROCS(0)
	if j, _ := ctx.Value(jobKey{}).(*job); j != nil {
		if played := j.queue.played.Load(); j.queue.Jobs() > 1 || played != nil && time.Since(*played) < lull {
			cores = 1
		}
	}
	turn, end := context.WithTimeout(ctx, slice)
	defer end()
	var running sync.WaitGroup
	for _, work := range workers[:min(cores, len(workers))] {
		running.Go(func() { work(turn) })
	}
	running.Wait()
	return nil
}

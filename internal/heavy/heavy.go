// Package heavy shares the spare cores among jobs that may be long, so that play waits for none of them and no seat starves another.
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

// MostLong is how many long jobs one seat may have running or waiting.
const MostLong = 16

// A limit is how many jobs may be in hand, and how many long ones may be under way and so hold memory.
type limit struct {
	of            string
	jobs, running int
}

var seatLimit, campaignLimit, serverLimit = limit{"seat", 128, 1}, limit{"campaign", 1024, 3}, limit{"server", 8192, 12}

const (
	// A job runs for a slice before the next has a turn. It is long once it has run for longer than brief.
	slice = 10 * time.Millisecond
	brief = 100 * time.Millisecond
	// lull is how long after a command the core that is kept for play may be lent.
	lull = 5 * time.Second
)

// A gate lets so many in at once, in the order that they came.
type gate chan struct{}

// A party is a seat, a campaign or the whole server.
type party struct {
	limit
	name [2]string
	// underWay is for long jobs. A seat's turn lets only one of its jobs contend for a core.
	underWay, turn gate
	held, long     int
}

// A Queue takes the seats in turn.
type Queue struct {
	cores  gate
	played atomic.Pointer[time.Time]

	mu      sync.Mutex // guards parties, and their counts
	parties map[[2]string]*party
}

// NewQueue returns a queue that leaves one of so many cores to play.
func NewQueue(cores int) *Queue {
	return &Queue{cores: make(gate, max(cores-1, 1)), parties: map[[2]string]*party{}}
}

// forEachTurn is how many of a job's gates, the last, it gives up after each slice: its seat's turn and the cores.
const forEachTurn = 2

// A job is for one goroutine. It runs once it is through all its gates.
type job struct {
	queue   *Queue
	parties []*party
	gates   []gate
	passed  int
	// It has run for used, and now since. IsLong is set once it counts as such, and isUrgent if it waits for nothing but a core.
	used             time.Duration
	since            time.Time
	isLong, isUrgent bool
}

type jobKey struct{}

func jobOf(ctx context.Context) *job {
	j, _ := ctx.Value(jobKey{}).(*job)
	return j
}

// Join makes a job of whatever runs under the returned context, until done is called. It does not wait, and refuses if the queue is full.
// A job that brings a body counts as long from the start.
func (q *Queue) Join(ctx context.Context, campaign, seat string, hasBody bool) (_ context.Context, done func(), err error) {
	j := &job{queue: q}
	q.mu.Lock()
	for i, name := range []string{campaign + "/" + seat, campaign, ""} {
		limit := []limit{seatLimit, campaignLimit, serverLimit}[i]
		p := q.parties[[2]string{limit.of, name}]
		if p == nil {
			p = &party{limit: limit, name: [2]string{limit.of, name}, underWay: make(gate, limit.running), turn: make(gate, 1)}
			q.parties[p.name] = p
		}
		if p.held++; p.held > p.jobs && err == nil {
			err = problem.TooMany.New("too_many_at_once", "This %s has %d requests in hand. Wait for some to finish.", p.of, p.jobs)
		}
		j.parties = append(j.parties, p)
	}
	q.mu.Unlock()
	if err == nil && hasBody {
		err = j.countAsLong()
	}
	if err != nil {
		j.leave()
		return nil, nil, err
	}
	j.gates = []gate{j.parties[0].turn, q.cores}
	return context.WithValue(ctx, jobKey{}, j), j.leave, nil
}

func (j *job) countAsLong() error {
	j.queue.mu.Lock()
	defer j.queue.mu.Unlock()
	if seat := j.parties[0]; !j.isLong && seat.long == MostLong {
		return problem.TooMany.New("too_many_at_once", "This seat has %d long requests in hand. Wait for one to finish.", MostLong)
	} else if !j.isLong {
		j.isLong, seat.long = true, seat.long+1
	}
	return nil
}

func (j *job) leave() {
	j.stepBack(0)
	j.queue.mu.Lock()
	defer j.queue.mu.Unlock()
	if j.isLong {
		j.parties[0].long--
	}
	for _, p := range j.parties {
		if p.held--; p.held == 0 {
			delete(j.queue.parties, p.name)
		}
	}
}

// Jobs counts those that are running or waiting.
func (q *Queue) Jobs() int {
	q.mu.Lock()
	defer q.mu.Unlock()
	if server := q.parties[[2]string{serverLimit.of, ""}]; server != nil {
		return server.held
	}
	return 0
}

// NotePlay records that a command has come.
func (q *Queue) NotePlay() { q.played.Store(new(time.Now())) }

func (j *job) isRunning() bool { return j.passed > 0 && j.passed == len(j.gates) }

func (j *job) stepBack(to int) {
	if j.isRunning() {
		j.used += time.Since(j.since)
	}
	for ; j.passed > to; j.passed-- {
		<-j.gates[j.passed-1]
	}
}

// Check returns ctx's error. Within a job, it first waits until it is the job's turn, or refuses a seat's one long job too many.
func Check(ctx context.Context) error {
	j := jobOf(ctx)
	if j == nil || j.isRunning() && time.Since(j.since) < slice {
		return ctx.Err()
	}
	if j.stepBack(len(j.gates) - forEachTurn); j.used > brief && len(j.gates) == forEachTurn && !j.isUrgent {
		if err := j.countAsLong(); err != nil {
			return err
		}
		j.gates = append([]gate{j.parties[0].underWay, j.parties[1].underWay, j.parties[2].underWay}, j.gates...)
	}
	for ; j.passed < len(j.gates); j.passed++ {
		select {
		case j.gates[j.passed] <- struct{}{}:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	j.since = time.Now()
	return ctx.Err()
}

// Rest gives up a job's place until its next Check, as it must before it waits for a caller, the journal or a lock.
func Rest(ctx context.Context) {
	if j := jobOf(ctx); j != nil {
		j.stepBack(0)
	}
}

// Hurry is Rest for a job that is about to take a lock which play needs. From then on it takes its turns, but waits for no job to end.
func Hurry(ctx context.Context) {
	if j := jobOf(ctx); j != nil {
		j.stepBack(0)
		j.isUrgent, j.gates = true, j.gates[len(j.gates)-forEachTurn:]
	}
}

// Share waits for a job's turn, and runs some of the workers until they see it end: the first alone, unless the server has nothing else to do.
func Share(ctx context.Context, workers []func(turn context.Context)) error {
	if err := Check(ctx); err != nil {
		return err
	}
	cores := runtime.GOMAXPROCS(0)
	if j := jobOf(ctx); j != nil {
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

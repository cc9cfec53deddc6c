package api

import (
	"encoding/json"
	"net/http"
	"sync"
	"time"

	"github.com/skald-journal/skald/internal/heavy"
)

const progressInterval = 200 * time.Millisecond

// A step is how far a long job has got. Total is 0 for a stage that cannot tell.
type step struct {
	Stage string `json:"stage"`
	Done  int64  `json:"done"`
	Total int64  `json:"total"`
}

// A progress holds a job's latest step, so that the job never waits for whoever watches it.
type progress struct {
	mutex  sync.Mutex // guards latest
	latest step
}

// begin starts a stage, and returns the function that advances it.
func (p *progress) begin(stage string) func(done, total int64) {
	advance := func(done, total int64) {
		p.mutex.Lock()
		defer p.mutex.Unlock()
		p.latest = step{Stage: stage, Done: done, Total: total}
	}
	advance(0, 0)
	return advance
}

func (p *progress) now() step {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return p.latest
}

// stream answers with a line for each step of a job, and last its result or its refusal.
func (c *call) stream(watched *progress, job func() (any, error)) error {
	c.Response().Header().Set("Content-Type", mediaScript)
	c.Response().Header().Set("X-Accel-Buffering", "no")
	c.Response().WriteHeader(http.StatusOK)
	lines := json.NewEncoder(c.Response())
	result, err := func() (any, error) {
		finished := make(chan struct{})
		var reporter sync.WaitGroup
		defer reporter.Wait()
		defer close(finished)
		reporter.Go(func() {
			for ticks := time.Tick(progressInterval); ; {
				select {
				case <-finished:
					return
				case <-ticks:
					_ = lines.Encode(map[string]step{"progress": watched.now()}) // A caller who has gone cancels the job.
					c.Response().Flush()
				}
			}
		})
		defer heavy.Rest(c.ctx())
		return job()
	}()
	if err != nil {
		result = map[string]problemDocument{"error": c.explain(err, c.Context)}
	}
	return lines.Encode(result)
}

package stream

import (
	"context"
	"errors"
	"time"

	"github.com/nats-io/nats.go/jetstream"
)

// State is the stream's own account of itself, which damage can make untrue.
type State struct{ Last, Messages uint64 }

// A leader is believed for this long after it last heard from a majority. An election takes four seconds or more.
const lease = 3 * time.Second

// State asks the stream's leader. It fails if that leader may have been replaced.
func (s *Stream) State(ctx context.Context) (State, error) {
	ctx, cancel := s.request(ctx)
	defer cancel()
	// A peer that the leader hears from while it answers looks like one that it never has, so a busy leader is asked again.
	const askings = 4
	for range askings {
		info, err := s.stream.Info(ctx)
		switch {
		case err != nil:
			return State{}, err
		case info.Config.Replicas > 1 && (info.Cluster == nil || info.Cluster.Leader == ""):
			return State{}, errors.New("the stream has no leader")
		case info.Config.Replicas <= 1 || heardBy(info.Cluster) > info.Config.Replicas/2:
			return State{Last: info.State.LastSeq, Messages: info.State.Msgs}, nil
		}
	}
	return State{}, errors.New("the stream's leader is out of touch with a majority of its servers")
}

// ErrShort means that the stream has lost its end, or that its leader is far behind.
var ErrShort = errors.New("the stream ends before the last message that was read from it")

// StateAtLeast is State for a caller that has read up to a sequence. A replica may have delivered that before a busy leader stored it.
func (s *Stream) StateAtLeast(ctx context.Context, read uint64) (State, error) {
	const longestPause = 256 * time.Millisecond
	for pause := time.Millisecond; ; pause *= 2 {
		state, err := s.State(ctx)
		if err != nil || state.Last >= read {
			return state, err
		} else if !s.Shared() || pause > longestPause {
			return state, ErrShort
		}
		time.Sleep(pause)
	}
}

// heardBy counts the leader, and the peers that it has heard from within its lease.
func heardBy(cluster *jetstream.ClusterInfo) int {
	heard := 1
	for _, peer := range cluster.Replicas {
		if !peer.Offline && peer.Active > 0 && peer.Active < lease {
			heard++
		}
	}
	return heard
}

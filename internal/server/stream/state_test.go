package stream

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/nats-io/nats.go/jetstream"
)

// A leader says that it heard from both its peers so long ago, with the last answer from then on.
type leader struct {
	jetstream.Stream
	answers []time.Duration
	// It has stored one more message each time that it is asked.
	stored uint64
}

func (l *leader) Info(context.Context, ...jetstream.StreamInfoOpt) (*jetstream.StreamInfo, error) {
	peer := &jetstream.PeerInfo{Active: l.answers[0]}
	l.answers, l.stored = l.answers[min(1, len(l.answers)-1):], l.stored+1
	return &jetstream.StreamInfo{
		State:  jetstream.StreamState{LastSeq: l.stored},
		Config: jetstream.StreamConfig{Replicas: 3}, Cluster: &jetstream.ClusterInfo{Leader: "one", Replicas: []*jetstream.PeerInfo{peer, peer}},
	}, nil
}

func TestABusyLeaderIsBelievedAndALoneOneIsNot(t *testing.T) {
	for _, test := range []struct {
		answers  []time.Duration
		believed bool
	}{{[]time.Duration{0, 0, time.Millisecond}, true}, {[]time.Duration{0}, false}, {[]time.Duration{lease}, false}} {
		s := &Stream{stream: &leader{answers: test.answers}, running: t.Context()}
		if _, err := s.State(t.Context()); (err == nil) != test.believed {
			t.Errorf("%v gave %v", test.answers, err)
		}
	}
}

func TestALeaderMayLagAReplicaOnlyForAMoment(t *testing.T) {
	for read, want := range map[uint64]error{3: nil, 1000: ErrShort} {
		s := &Stream{stream: &leader{answers: []time.Duration{time.Millisecond}}, running: t.Context()}
		if _, err := s.StateAtLeast(t.Context(), read); !errors.Is(err, want) {
			t.Errorf("having read %d: %v", read, err)
		}
	}
}

package stream

import (
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/nats-io/nats.go/jetstream"
)

const (
	// With less room than this, NATS counts as full.
	leastRoom = 4 << 10
	// A message of many parts must leave this much room, so that play goes on.
	roomForPlay = 256 << 10
	// probeName is that of the empty stream with which serversHold asks.
	probeName = Name + "_ROOM"
	// A cluster knows of what its servers have stored within this time.
	reportDelay = 30 * time.Second
)

// Full reports whether NATS had no room for a command when that was last known. It asks nothing of NATS.
func (s *Stream) Full() bool { return s.full.Load() }

// A room is what NATS says of its caps. It keeps that of a server, max_file_store, from an ordinary account.
type room struct {
	// left is how many more bytes the stream's cap and the account's allow.
	left int64
	// unreserved is how much the account has stored that no stream's max_bytes has set aside.
	unreserved int64
	stream     *jetstream.StreamInfo
}

func (r room) isClustered() bool { return r.stream.Cluster != nil && r.stream.Cluster.Name != "" }

func (s *Stream) measure(ctx context.Context) (room, error) {
	asking, cancel := s.request(ctx)
	defer cancel()
	found, err := s.js.Stream(asking, Name)
	if err != nil {
		return room{}, err
	}
	info := found.CachedInfo()
	s.maxMessage.Store(info.Config.MaxMsgSize)
	r := room{left: math.MaxInt64, unreserved: int64(info.State.Bytes), stream: info}
	if info.Config.MaxBytes > 0 {
		r.left = info.Config.MaxBytes - int64(info.State.Bytes)
	}
	// A user who may not ask about the account can still write.
	if account, err := s.allowance(ctx, info.Config.Replicas); err == nil {
		r.left, r.unreserved = min(r.left, account.total-account.used), max(r.unreserved, account.used-account.reserved)
	}
	return r, nil
}

// An allowance is an account's storage, in bytes of one copy. What has no limit is math.MaxInt64.
type allowance struct{ total, perStream, used, reserved int64 }

func (s *Stream) allowance(ctx context.Context, replicas int) (allowance, error) {
	ctx, cancel := s.request(ctx)
	defer cancel()
	account, err := s.js.AccountInfo(ctx)
	if err != nil {
		return allowance{}, err
	}
	// A tier's limit is for one copy, and a plain limit for all of them together.
	copies := int64(max(replicas, 1))
	tier, sharers := account.Tier, copies
	if len(account.Tiers) > 0 {
		tier, sharers = account.Tiers[fmt.Sprint("R", copies)], 1
	}
	a := allowance{total: math.MaxInt64, perStream: math.MaxInt64, used: int64(tier.Store) / copies, reserved: max(int64(tier.ReservedStore), 0) / sharers}
	if tier.Limits.MaxStore > 0 {
		a.total = tier.Limits.MaxStore / sharers
	}
	if tier.Limits.StoreMaxStreamBytes > 0 {
		a.perStream = tier.Limits.StoreMaxStreamBytes
	}
	return a, nil
}

// serversHold reports whether the servers' own caps allow so many more bytes. The only way to ask
// is to make a stream that sets them aside, and delete it. If NATS will not say, the answer is yes.
func (s *Stream) serversHold(ctx context.Context, r room, size int64) bool {
	switch {
	case r.stream.Config.MaxBytes > 0:
		// They have set the stream's room aside already.
		return true
	case r.isClustered():
		size += s.unreported.Load()
	default:
		// A lone server counts what is set aside, and not what is stored.
		size += r.unreserved
	}
	s.probing.Lock()
	defer s.probing.Unlock()
	remove := func() error {
		ctx, cancel := s.request(context.WithoutCancel(ctx))
		defer cancel()
		return s.js.DeleteStream(ctx, probeName)
	}
	// This clears up after a crash, and shows that what is made can be deleted.
	if err := remove(); err != nil && !errors.Is(err, jetstream.ErrStreamNotFound) {
		return true
	}
	asking, cancel := s.request(context.WithoutCancel(ctx))
	defer cancel()
	_, err := s.js.CreateStream(asking, jetstream.StreamConfig{
		Name: probeName, Description: "Skald's check for room, safe to delete", MaxBytes: size,
		Storage: jetstream.FileStorage, Replicas: r.stream.Config.Replicas, Placement: r.stream.Config.Placement,
	})
	_ = remove() // The next check tries again.
	return !isLackOfRoom(err)
}

// reserve returns ErrFull unless there is room for so many bytes, beside this instance's other long messages.
func (s *Stream) reserve(ctx context.Context, size int64) (release func(), err error) {
	if !s.Shared() {
		return func() {}, nil
	}
	needed := s.promised.Add(size) + roomForPlay
	r, err := s.measure(ctx)
	if err == nil && (r.left < needed || !s.serversHold(ctx, r, needed)) {
		err = ErrFull
	}
	if err != nil {
		s.promised.Add(-size)
		return nil, err
	}
	return func() {
		s.unreported.Add(size)
		s.promised.Add(-size)
		time.AfterFunc(reportDelay, func() { s.unreported.Add(-size) })
	}, nil
}

// watchRoom keeps Full true to an external server, whoever fills it and whether or not anybody writes.
func (s *Stream) watchRoom(ctx context.Context) {
	for pause, isFirst := time.Second, true; ; {
		select {
		case <-ctx.Done():
			return
		case <-time.After(pause):
		}
		r, err := s.measure(ctx)
		switch {
		case err != nil:
			continue
		case r.left < leastRoom:
			s.full.Store(true)
		case s.Full() || isFirst && !s.serversHold(ctx, r, leastRoom):
			// Only a write can tell for sure. A part that no message names means nothing.
			if _, err := s.Add(ctx, Message{Kind: part}); err == nil {
				s.full.Store(false)
			}
		}
		// A cluster's leader steps down whenever its server refuses a write for want of room, so it is tried seldom.
		if isFirst, pause = false, 2*time.Second; r.isClustered() {
			pause = 10 * time.Second
		}
	}
}

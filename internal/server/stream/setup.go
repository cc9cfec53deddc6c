package stream

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/nats-io/nats.go/jetstream"
)

var errNeedsSize = errors.New("the NATS account requires every stream to have a max_bytes, and allows no size in particular: give --nats-max-size")

// awaitStream allows a cluster that has only just started the time to elect its leaders.
func (s *Stream) awaitStream(ctx context.Context, c Config) error {
	replicas := 1
	if s.Shared() && s.conn.ConnectedClusterName() != "" {
		replicas = 3
	}
	wanted := jetstream.StreamConfig{
		Name: Name, Description: "Skald's campaigns", Subjects: []string{allSubjects}, Replicas: cmp.Or(c.Replicas, replicas),
		Storage: jetstream.FileStorage, Discard: jetstream.DiscardNew, DenyDelete: true, DenyPurge: true,
	}
	if s.Shared() {
		wanted.MaxBytes = c.MaxBytes
	}
	for giveUp := time.Now().Add(30 * time.Second); ; time.Sleep(200 * time.Millisecond) {
		err := s.findStream(ctx, wanted)
		switch {
		case err == nil:
			return nil
		case ctx.Err() != nil:
			return ctx.Err()
		case errors.Is(err, errNeedsSize), s.conn.ConnectedClusterName() == "" && s.conn.IsConnected(), time.Now().After(giveUp):
			return fmt.Errorf("opening the JetStream stream %s: %w", Name, err)
		}
	}
}

func (s *Stream) findStream(ctx context.Context, wanted jetstream.StreamConfig) (err error) {
	ctx, cancel := s.request(ctx)
	defer cancel()
	s.stream, err = s.js.Stream(ctx, Name)
	if errors.Is(err, jetstream.ErrStreamNotFound) {
		s.stream, err = s.create(ctx, wanted)
	}
	if err != nil {
		return err
	}
	_, err = s.State(ctx)
	return err
}

// create makes the stream. If its account requires a size and none is given, it takes all that the account allows.
func (s *Stream) create(ctx context.Context, wanted jetstream.StreamConfig) (jetstream.Stream, error) {
	made, err := s.js.CreateStream(ctx, wanted)
	if code, _ := codeOf(err); code != codeMaxBytesRequired {
		return made, err
	}
	account, err := s.allowance(ctx, wanted.Replicas)
	if err != nil {
		return nil, fmt.Errorf("asking what max_bytes the account allows, which --nats-max-size would say: %w", err)
	}
	if min(account.total, account.perStream) == math.MaxInt64 {
		return nil, errNeedsSize
	}
	if wanted.MaxBytes = min(account.perStream, account.total-max(account.reserved, account.used)); wanted.MaxBytes < leastRoom {
		return nil, errors.New("other streams have taken all the storage that the NATS account allows")
	}
	return s.js.CreateStream(ctx, wanted)
}

// checkConfig refuses a stream that could drop messages or give stale answers. With discard new, max_bytes drops none.
func checkConfig(c jetstream.StreamConfig) error {
	var wrong []string
	for setting, isRight := range map[string]bool{
		"subjects must be " + allSubjects:    slices.Equal(c.Subjects, []string{allSubjects}),
		"storage must be file":               c.Storage == jetstream.FileStorage,
		"retention must be limits":           c.Retention == jetstream.LimitsPolicy,
		"discard must be new":                c.Discard == jetstream.DiscardNew,
		"max_age must be 0":                  c.MaxAge == 0,
		"max_msgs must be -1":                c.MaxMsgs <= 0,
		"max_msgs_per_subject must be -1":    c.MaxMsgsPerSubject <= 0,
		"deny_delete must be true":           c.DenyDelete,
		"deny_purge must be true":            c.DenyPurge,
		"allow_direct must be false":         !c.AllowDirect,
		"allow_rollup_hdrs must be false":    !c.AllowRollup,
		"allow_msg_ttl must be false":        !c.AllowMsgTTL,
		"no_ack must be false":               !c.NoAck,
		"persist_mode must be default":       c.PersistMode == jetstream.DefaultPersistMode,
		"subject_transform must not be used": c.SubjectTransform == nil,
	} {
		if !isRight {
			wrong = append(wrong, setting)
		}
	}
	if len(wrong) > 0 {
		slices.Sort(wrong)
		return fmt.Errorf("the JetStream stream %s is not safe to keep a journal in: %s", Name, strings.Join(wrong, "; "))
	}
	return nil
}

// checkMessageLimit refuses a server on which a message's headers would leave little room for its body.
func (s *Stream) checkMessageLimit() error {
	if limit := s.messageLimit(); limit < leastLimit {
		return fmt.Errorf("NATS takes messages of only %d bytes: raise its max_payload, and the stream's max_msg_size, to %d or more", limit, leastLimit)
	}
	return nil
}

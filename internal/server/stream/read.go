package stream

import (
	"context"
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

const (
	// Up to this many messages are asked for one by one, which is quicker than making a consumer.
	fewMessages = 16
	// After a consumer fails, this many are asked for one by one before another is tried.
	// None can be made while a cluster elects its leader, though the stream works.
	withoutConsumer = 1000
	// A consumer that gives nothing for this long has met damage, or lost its server.
	stallTime = time.Second
	// A consumer asks for this many bytes at a time. On a slow link every other request waits behind them.
	widePull, narrowPull = 4 << 20, 2 * externalPart
)

// ErrMissing means that the stream holds no such message.
var ErrMissing = jetstream.ErrMsgNotFound

// ErrNoStream means that NATS answers, and does not have the stream.
var ErrNoStream = jetstream.ErrStreamNotFound

// Get returns the message with this sequence, without its parts.
func (s *Stream) Get(ctx context.Context, sequence uint64) (Message, error) {
	raw, err := s.get(ctx, sequence)
	if err != nil {
		return Message{}, err
	}
	return parse(raw.Sequence, raw.Subject, raw.Header, raw.Data), nil
}

// Last returns the last message of a kind, without its parts.
func (s *Stream) Last(ctx context.Context, kind Kind, campaign string) (Message, error) {
	ctx, cancel := s.request(ctx)
	defer cancel()
	raw, err := s.stream.GetLastMsgForSubject(ctx, subject(kind, campaign))
	if err != nil {
		return Message{}, err
	}
	return parse(raw.Sequence, raw.Subject, raw.Header, raw.Data), nil
}

func (s *Stream) get(ctx context.Context, sequence uint64, options ...jetstream.GetMsgOpt) (*jetstream.RawStreamMsg, error) {
	ctx, cancel := s.request(ctx)
	defer cancel()
	return s.stream.GetMsg(ctx, sequence, options...)
}

// Read calls each, in order, with the messages for which after < Sequence <= until.
// NATS passes over what it has lost without a word, so the caller must look for gaps.
func (s *Stream) Read(ctx context.Context, after, until uint64, each func(Message) error) error {
	r := reading{from: s, after: after, until: until, pull: widePull, each: each}
	if s.Shared() {
		r.pull = narrowPull
	}
	for singlyUntil := after; r.after < until; {
		if before := r.after; until-before > fewMessages && before >= singlyUntil {
			if err := r.consume(ctx); err != nil || r.after >= until {
				return err
			}
			if r.after == before {
				singlyUntil = before + withoutConsumer
			}
		}
		raw, err := s.get(ctx, r.after+1, jetstream.WithGetMsgSubject(allSubjects))
		if errors.Is(err, ErrMissing) {
			return nil
		}
		if err == nil {
			// Earlier releases wrote messages that a narrow pull cannot bring.
			if len(raw.Data) > externalPart {
				r.pull = widePull
			}
			err = r.take(ctx, raw.Sequence, raw.Subject, raw.Header, raw.Data)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Follow is Read with no end. It returns when ctx is done, each fails, or its consumer is lost.
// A long message comes without its parts if has reports that the caller has no need of them.
func (s *Stream) Follow(ctx context.Context, after uint64, has func(Message) bool, each func(Message) error) error {
	r := reading{from: s, after: after, until: math.MaxUint64, pull: widePull, has: has, each: each}
	return r.consume(ctx)
}

type reading struct {
	from         *Stream
	after, until uint64
	pull         int
	has          func(Message) bool
	each         func(Message) error
}

// consume reads with an ordered consumer for as long as that works. Only a failure to take a message is an error.
func (r *reading) consume(ctx context.Context) error {
	messages := r.subscribe(ctx)
	if messages == nil {
		return ctx.Err()
	}
	defer messages.Stop()
	// A Stop from another goroutine is lost if it comes while the consumer is being remade.
	waiting, giveUp := context.WithCancel(ctx)
	defer giveUp()
	whileWaiting := jetstream.NextContext(waiting)
	stall := time.AfterFunc(math.MaxInt64, giveUp)
	defer stall.Stop()
	for r.after < r.until {
		if r.until != math.MaxUint64 {
			stall.Reset(stallTime)
		}
		msg, err := messages.Next(whileWaiting)
		if stall.Stop(); err != nil {
			return ctx.Err()
		}
		about, err := msg.Metadata()
		if err != nil {
			return err
		}
		if err := r.take(ctx, about.Sequence.Stream, msg.Subject(), msg.Headers(), msg.Data()); err != nil {
			return err
		}
	}
	return nil
}

// subscribe returns nil if no consumer can be made just now.
func (r *reading) subscribe(ctx context.Context) jetstream.MessagesContext {
	ctx, cancel := r.from.request(ctx)
	defer cancel()
	consumer, err := r.from.stream.OrderedConsumer(ctx, jetstream.OrderedConsumerConfig{
		DeliverPolicy: jetstream.DeliverByStartSequencePolicy, OptStartSeq: r.after + 1,
		InactiveThreshold: 10 * time.Second, MaxResetAttempts: 1,
	})
	if err != nil {
		return nil
	}
	messages, err := consumer.Messages(jetstream.PullMaxBytes(r.pull), jetstream.PullExpiry(3*time.Second), jetstream.PullHeartbeat(time.Second))
	if err != nil {
		return nil
	}
	return messages
}

func (r *reading) take(ctx context.Context, sequence uint64, subject string, header nats.Header, body []byte) error {
	if r.after = sequence; sequence > r.until {
		return nil
	}
	m := parse(sequence, subject, header, body)
	if parts := header.Get(partsHeader); parts != "" && (r.has == nil || !r.has(m)) {
		whole, err := r.from.join(ctx, sequence, parts, body)
		if errors.Is(err, ErrMissing) {
			m.Broken = true
		} else if err != nil {
			return err
		} else {
			m.Body = whole
		}
	}
	return r.each(m)
}

// join returns the parts that the message at a sequence lists, and then its own body.
func (s *Stream) join(ctx context.Context, sequence uint64, list string, body []byte) (whole []byte, err error) {
	names := strings.Fields(list)
	for i, name := range names {
		partSequence, _ := strconv.ParseUint(name, 10, 64)
		if partSequence == 0 || partSequence >= sequence {
			return nil, ErrMissing
		}
		raw, err := s.get(ctx, partSequence)
		if err != nil {
			return nil, err
		}
		if i > 0 {
			whole = append(whole, raw.Data...)
			continue
		}
		if whole, err = s.join(ctx, partSequence, raw.Header.Get(partsHeader), raw.Data); err != nil {
			return nil, err
		}
		// Growing it part by part would take five times its size. The bound is for a damaged header.
		whole = slices.Grow(whole, min((len(names)-1)*len(raw.Data), 1<<30)+len(body))
	}
	return append(whole, body...), nil
}

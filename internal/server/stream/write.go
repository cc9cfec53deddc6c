package stream

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// ErrFull means that NATS has no room. Nothing was stored.
var ErrFull = errors.New("NATS has no room left")

// ErrRefused means that NATS would not take the message, and will not until its settings change. Nothing was stored.
var ErrRefused = errors.New("NATS refused the write")

// errUnanswered marks the only failures after which a message may be stored.
var errUnanswered = errors.New("NATS did not confirm the write")

// A MovedError means that the subject's last message is not the one expected. Nothing was stored.
type MovedError struct {
	// Last is the sequence that NATS holds to be the last, if it said. That message may be too damaged to read.
	Last uint64
}

func (*MovedError) Error() string { return "another write came first" }

// Moved returns the MovedError in err's chain, or nil.
func Moved(err error) *MovedError {
	moved, _ := errors.AsType[*MovedError](err)
	return moved
}

// Error codes of the server that nats.go does not name.
const (
	codeAccountResources jetstream.ErrorCode = 10002
	codeNoPeers          jetstream.ErrorCode = 10005
	codeResources        jetstream.ErrorCode = 10023
	codeStorageResources jetstream.ErrorCode = 10047
	codeMessageTooLong   jetstream.ErrorCode = 10054
	codeStoreFailed      jetstream.ErrorCode = 10077
	codeHeaderTooLong    jetstream.ErrorCode = 10097
	codeSealed           jetstream.ErrorCode = 10109
	codeMaxBytesRequired jetstream.ErrorCode = 10113
	codeNoLimits         jetstream.ErrorCode = 10120
)

// codeOf returns the code and the words of the server's answer, if err is one.
func codeOf(err error) (jetstream.ErrorCode, string) {
	if answer, isAnswer := errors.AsType[*jetstream.APIError](err); isAnswer {
		return answer.ErrorCode, answer.Description
	}
	return 0, ""
}

func isLackOfRoom(err error) bool {
	switch code, words := codeOf(err); code {
	case codeAccountResources, codeResources, codeStorageResources:
		return true
	case codeStoreFailed:
		return strings.HasPrefix(words, "maximum ")
	case codeNoPeers:
		return strings.Contains(words, "insufficient storage")
	}
	return false
}

// Add stores a short message whose order does not matter, and returns its sequence.
func (s *Stream) Add(ctx context.Context, m Message) (uint64, error) { return s.publish(ctx, m, nil) }

func (s *Stream) publish(ctx context.Context, m Message, header nats.Header) (uint64, error) {
	if m.Campaign != "" && !ValidID(m.Campaign) {
		return 0, fmt.Errorf("%q is not a campaign's id", m.Campaign)
	}
	ctx, cancel := s.request(ctx)
	defer cancel()
	msg, sent := &nats.Msg{Subject: subject(m.Kind, m.Campaign), Header: header, Data: m.Body}, time.Now()
	ack, err := s.js.PublishMsg(ctx, msg)
	if err != nil {
		return 0, s.explain(err, msg, sent)
	}
	return ack.Sequence, nil
}

// explain sorts the failures of a publish by what they say of the message.
func (s *Stream) explain(err error, msg *nats.Msg, sent time.Time) error {
	code, words := codeOf(err)
	switch code {
	case jetstream.JSErrCodeStreamWrongLastSequence, jetstream.JSErrCodeStreamWrongLastSequenceConstant:
		last, _ := strconv.ParseUint(strings.TrimPrefix(words, "wrong last sequence: "), 10, 64)
		return &MovedError{Last: last}
	case codeMessageTooLong, codeHeaderTooLong, codeSealed, codeNoLimits:
		return fmt.Errorf("%w: %s", ErrRefused, words)
	}
	switch denied := s.denied.Load(); {
	case isLackOfRoom(err):
		// A server over its cap refuses a message of any size.
		if s.Shared() && (code == codeResources || len(msg.Data) < leastRoom) {
			s.full.Store(true)
		}
		return ErrFull
	case errors.Is(err, nats.ErrMaxPayload):
		return fmt.Errorf("%w: its max_payload is only %d bytes", ErrRefused, s.conn.MaxPayload())
	case denied != nil && denied.at.After(sent) && strings.Contains(denied.words, "Publish to "+strconv.Quote(msg.Subject)):
		return fmt.Errorf("%w: %s", ErrRefused, denied.words)
	case errors.Is(err, nats.ErrReconnectBufExceeded), errors.Is(err, jetstream.ErrNoStreamResponse):
		// It never left, or reached nobody.
		return err
	}
	return fmt.Errorf("%w: %w", errUnanswered, err)
}

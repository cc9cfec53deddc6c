package stream

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// partSize leaves room for headers in NATS's default limit of 1 MiB a message.
const partSize = 900 << 10

// ErrFull means that NATS has no room. Nothing was stored.
var ErrFull = errors.New("NATS has no room left")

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
	codeResources        jetstream.ErrorCode = 10023
	codeStorageResources jetstream.ErrorCode = 10047
)

// Append stores m if the last message on its subject has the sequence after, or if
// there is none and after is 0. It returns the sequences of m's parts, and last
// that of m. After any error but a MovedError or ErrFull, m may or may not be stored.
func (s *Stream) Append(ctx context.Context, m Message, after uint64) (sequences []uint64, err error) {
	header := nats.Header{jetstream.ExpectedLastSubjSeqHeader: {strconv.FormatUint(after, 10)}}
	if m.Kind == Commands {
		header[headHeader] = []string{strconv.FormatUint(m.Size, 10) + " " + m.Root.String()}
	}
	if m.Mends {
		header[mendsHeader] = []string{"true"}
	}
	var parts []string
	for rest := m.Events; len(rest) > 0 || len(m.Body) > partSize; {
		if len(m.Body) <= partSize {
			m.Body, rest = append(append(m.Body, rest[0]...), '\n'), rest[1:]
			continue
		}
		sequence, err := s.Add(ctx, Message{Kind: part, Campaign: m.Campaign, Body: m.Body[:partSize]})
		if err != nil {
			return sequences, err
		}
		sequences, parts = append(sequences, sequence), append(parts, strconv.FormatUint(sequence, 10))
		m.Body = append(make([]byte, 0, partSize+partSize/8), m.Body[partSize:]...)
	}
	if len(parts) > 0 {
		header[partsHeader] = []string{strings.Join(parts, " ")}
	}
	sequence, err := s.publish(ctx, m, header)
	if err != nil {
		return sequences, err
	}
	return append(sequences, sequence), nil
}

// Add stores a short message whose order does not matter, and returns its sequence.
func (s *Stream) Add(ctx context.Context, m Message) (uint64, error) { return s.publish(ctx, m, nil) }

func (s *Stream) publish(ctx context.Context, m Message, header nats.Header) (uint64, error) {
	if m.Campaign != "" && !ValidID(m.Campaign) {
		return 0, fmt.Errorf("%q is not a campaign's id", m.Campaign)
	}
	ctx, cancel := s.request(ctx)
	defer cancel()
	ack, err := s.js.PublishMsg(ctx, &nats.Msg{Subject: subject(m.Kind, m.Campaign), Header: header, Data: m.Body})
	if refusal, refused := errors.AsType[*jetstream.APIError](err); refused {
		switch refusal.ErrorCode {
		case jetstream.JSErrCodeStreamWrongLastSequence, jetstream.JSErrCodeStreamWrongLastSequenceConstant:
			last, _ := strconv.ParseUint(strings.TrimPrefix(refusal.Description, "wrong last sequence: "), 10, 64)
			return 0, &MovedError{Last: last}
		case codeAccountResources, codeResources, codeStorageResources:
			return 0, ErrFull
		}
	}
	if err != nil {
		return 0, err
	}
	return ack.Sequence, nil
}

package stream

import (
	"context"
	"errors"
	"strconv"
	"strings"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

const (
	// embeddedPart leaves room for headers in NATS's default limit of 1 MiB a message.
	embeddedPart = 900 << 10
	// externalPart crosses a slow link before a request or a ping behind it gives up.
	externalPart = 64 << 10
	// longestList is half of what NATS allows a message's headers, and otherHeaders is more than the rest take.
	longestList, otherHeaders = 32 << 10, 256
	// leastLimit is the least limit on a message's size that Skald works with.
	leastLimit = 4 << 10
)

// messageLimit is the most that NATS takes in one message, headers and all.
func (s *Stream) messageLimit() int {
	limit := int(s.conn.MaxPayload())
	if own := int(s.maxMessage.Load()); own > 0 {
		return min(limit, own)
	}
	return limit
}

// partSizes returns how long a message's body and its list of parts may be.
func (s *Stream) partSizes() (body, list int) {
	limit := max(s.messageLimit(), leastLimit)
	if body, list = embeddedPart, min(limit/8, longestList); s.Shared() {
		body = externalPart
	}
	return min(body, limit-list-otherHeaders), list
}

// A Parcel is a message on its way into the stream. Sending it again does not store its parts again.
type Parcel struct {
	to *Stream
	// rest is the message without what its stored parts hold.
	rest  Message
	after uint64
	parts []uint64
	// list names the parts that no later part does.
	list        []byte
	mayBeStored bool
}

// Pack makes ready to store m if the last message on its subject has the sequence after, or if there is none and after is 0.
func (s *Stream) Pack(m Message, after uint64) *Parcel { return &Parcel{to: s, rest: m, after: after} }

// Append packs a message and sends it once.
func (s *Stream) Append(ctx context.Context, m Message, after uint64) ([]uint64, error) {
	return s.Pack(m, after).Send(ctx)
}

// MayBeStored reports whether a Send that failed may have stored the message all the same.
func (p *Parcel) MayBeStored() bool { return p.mayBeStored }

// Parts counts those that are stored.
func (p *Parcel) Parts() int { return len(p.parts) }

// Send returns the sequences of the message's parts, and last its own.
func (p *Parcel) Send(ctx context.Context) ([]uint64, error) {
	if err := p.sendParts(ctx); err != nil {
		return nil, err
	}
	header := nats.Header{jetstream.ExpectedLastSubjSeqHeader: {strconv.FormatUint(p.after, 10)}}
	if p.rest.Kind == Commands {
		header[headHeader] = []string{strconv.FormatUint(p.rest.Size, 10) + " " + p.rest.Root.String()}
	}
	if p.rest.Mends {
		header[mendsHeader] = []string{"true"}
	}
	if len(p.list) > 0 {
		header[partsHeader] = p.listHeader()
	}
	sequence, err := p.to.publish(ctx, p.rest, header)
	if err != nil {
		p.mayBeStored = p.mayBeStored || errors.Is(err, errUnanswered)
		return nil, err
	}
	return append(p.parts, sequence), nil
}

func (p *Parcel) listHeader() []string { return []string{strings.TrimSpace(string(p.list))} }

// sendParts leaves in rest no more than one message can hold.
func (p *Parcel) sendParts(ctx context.Context) error {
	if size, _ := p.to.partSizes(); p.fill(size) {
		return nil
	}
	// Nothing can be deleted, so the parts of a message that is then refused would take up room for good.
	release, err := p.to.reserve(ctx, p.restSize())
	if err != nil {
		return err
	}
	defer release()
	for size, listSize := p.to.partSizes(); !p.fill(size); {
		var header nats.Header
		if len(p.list) > listSize {
			header = nats.Header{partsHeader: p.listHeader()}
		}
		sequence, err := p.to.publish(ctx, Message{Kind: part, Campaign: p.rest.Campaign, Body: p.rest.Body[:size]}, header)
		if err != nil {
			return err
		}
		if header != nil {
			p.list = nil
		}
		p.parts, p.list = append(p.parts, sequence), strconv.AppendUint(append(p.list, ' '), sequence, 10)
		p.rest.Body = append(p.rest.Body[:0], p.rest.Body[size:]...)
	}
	return nil
}

// fill moves events into the body until it is longer than size, and reports whether all of them fit.
func (p *Parcel) fill(size int) bool {
	m := &p.rest
	for len(m.Body) <= size && len(m.Events) > 0 {
		m.Body, m.Events = append(append(m.Body, m.Events[0]...), '\n'), m.Events[1:]
	}
	return len(m.Body) <= size
}

// restSize is how much room the rest will take, with NATS's own record of each part.
func (p *Parcel) restSize() int64 {
	size := len(p.rest.Body)
	for _, e := range p.rest.Events {
		size += len(e) + 1
	}
	partSize, _ := p.to.partSizes()
	return int64(size + (size/partSize+1)*otherHeaders)
}

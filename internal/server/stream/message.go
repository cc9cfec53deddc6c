package stream

import (
	"bytes"
	"strconv"
	"strings"

	"github.com/nats-io/nats.go"
	"github.com/oklog/ulid/v2"
	"golang.org/x/mod/sumdb/tlog"
)

// A Kind is the second word of a subject. Readers pass over kinds that they do not know.
type Kind string

// The kinds of message.
const (
	// Commands, on skald.campaign.ID, holds the events of whole commands, one a line.
	Commands Kind = "campaign"
	// Token, on skald.token.ID, holds the hash of a seat's token.
	Token Kind = "token"
	// Key, on skald.key, holds the verifier key of the server that the stream belongs to.
	Key Kind = "key"
	// Repair, on skald.repair, says that every gap in the stream up to a sequence has been dealt with.
	Repair Kind = "repair"
	// A part, on skald.part.ID, holds the beginning of a body that is too long for one
	// message. It counts only once a Commands message names it.
	part Kind = "part"
)

const (
	// headHeader is the campaign's size and root hash after the message.
	headHeader = "Skald-Head"
	// partsHeader lists the sequences of the parts that come before the message's own body.
	// A list that grows too long goes on a part, which then stands for them all at the head of the next list.
	partsHeader = "Skald-Parts"
	mendsHeader = "Skald-Mends"
)

// A Message is one entry in the stream.
type Message struct {
	// Sequence is its place in the stream, which all campaigns share.
	Sequence uint64
	Kind     Kind
	Campaign string
	Body     []byte
	// Events are for a Parcel, which makes them the lines of the body without holding a copy of them all.
	Events [][]byte

	// Size and Root are the campaign's after a Commands message.
	Size uint64
	Root tlog.Hash
	// Mends marks a repair, which goes on from the campaign's last sound message.
	Mends bool
	// Broken marks a message whose header is malformed, or that has lost a part.
	Broken bool
}

// Lines returns the stored bytes of a Commands message's events.
func (m Message) Lines() [][]byte {
	return bytes.Split(bytes.TrimSuffix(m.Body, []byte("\n")), []byte("\n"))
}

// ValidID reports whether id is a ULID in its usual spelling, and so safe in a subject.
func ValidID(id string) bool {
	parsed, err := ulid.ParseStrict(id)
	return err == nil && parsed.String() == id
}

func subject(kind Kind, campaign string) string {
	if campaign == "" {
		return "skald." + string(kind)
	}
	return "skald." + string(kind) + "." + campaign
}

func parse(sequence uint64, subject string, header nats.Header, body []byte) Message {
	kind, campaign, _ := strings.Cut(strings.TrimPrefix(subject, "skald."), ".")
	m := Message{Sequence: sequence, Kind: Kind(kind), Campaign: campaign, Body: body}
	if m.Kind != Commands {
		return m
	}
	if !ValidID(campaign) {
		return Message{Sequence: sequence}
	}
	size, root, _ := strings.Cut(header.Get(headHeader), " ")
	var sizeErr, rootErr error
	m.Size, sizeErr = strconv.ParseUint(size, 10, 63)
	m.Root, rootErr = tlog.ParseHash(root)
	m.Mends, m.Broken = header.Get(mendsHeader) != "", sizeErr != nil || rootErr != nil
	return m
}

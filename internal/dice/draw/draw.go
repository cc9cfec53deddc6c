// Package draw turns a committed secret and the players' nonces into faces.
package draw

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"hash"
	"strconv"

	"github.com/skald-journal/skald/events"
)

const label = "skald-draw-v1"

// A Stream gives the faces of one draw, in order.
type Stream struct {
	mac     hash.Hash
	message []byte
	block   uint32
	unread  []byte
}

// NewStream starts the draw d in the campaign with the given origin.
// A secret that is not hex gives faces all the same, and opens no commitment.
func NewStream(origin string, d *events.Draw) *Stream {
	secret, _ := hex.DecodeString(d.Secret)
	parts := []string{label, origin, d.Seat, string(d.Chain), strconv.FormatUint(d.Number, 10)}
	for _, nonce := range d.Nonces {
		parts = append(parts, nonce.Value)
	}
	var message []byte
	for _, part := range parts {
		message = binary.BigEndian.AppendUint32(message, uint32(len(part)))
		message = append(message, part...)
	}
	return &Stream{mac: hmac.New(sha256.New, secret), message: message}
}

// Face returns the next face of a die with 1 to 2³¹-1 sides, or of a Fate die.
func (s *Stream) Face(sides int) int {
	if sides == events.FateSides {
		return s.Face(3) - 2
	}
	// Words in the last, partial run of faces would favour the low ones.
	limit := 1<<32 - 1<<32%uint64(sides)
	for {
		if word := uint64(s.word()); word < limit {
			return int(word%uint64(sides)) + 1
		}
	}
}

func (s *Stream) word() uint32 {
	if len(s.unread) == 0 {
		s.mac.Reset()
		s.mac.Write(s.message)
		s.mac.Write(binary.BigEndian.AppendUint32(nil, s.block))
		s.unread = s.mac.Sum(nil)
		s.block++
	}
	word := binary.BigEndian.Uint32(s.unread)
	s.unread = s.unread[4:]
	return word
}

// Hash returns the commitment to a secret, or "" if it is not 32 bytes in lower-case hex.
func Hash(secret string) string {
	raw, err := hex.DecodeString(secret)
	if err != nil || len(raw) != sha256.Size || hex.EncodeToString(raw) != secret {
		return ""
	}
	sum := sha256.Sum256(raw)
	return hex.EncodeToString(sum[:])
}

// A Key is the host's dice key, from which every secret derives.
type Key [32]byte

// Secret returns the secret behind a commitment that this key made.
func (k Key) Secret(commitment events.Commitment) string {
	mac := hmac.New(sha256.New, k[:])
	mac.Write([]byte(commitment.Salt))
	return hex.EncodeToString(mac.Sum(nil))
}
